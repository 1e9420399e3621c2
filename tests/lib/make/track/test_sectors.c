/* podfmt_set_scene on sectors. A POD (x, y, z) is the scene's (y, z, x). */
#include "support/scene_model.h"

#include <math.h>

#define FACES "sectors[0].mesh.faces"
#define GROUND "ground_texgou_page0_flags9"

static const float ramp[12] = {2002, 500, 1002, 2002, 501, 1008, 2006, 501, 1008, 2006, 500, 1002};
static const float wall[12] = {2002, 500, 1002, 2002, 503, 1002, 2006, 503, 1002, 2006, 500, 1002};
static const float roof[12] = {2006, 503, 1002, 2006, 503, 1008, 2002, 503, 1008, 2002, 503, 1002};

static struct model *two_sectors(void)
{
    return model_of(two_sector_track(4, PODFMT_RELEASE_RETAIL), NULL);
}

static void raised_vertex_changes_one_coordinate(void **state)
{
    (void)state;
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
        set_number(track, FACES "[3].normal[0]", 0.25);
        set_number(track, "sectors[0].mesh.normals[8][0]", 0.5);
        struct model *model = model_of(track, NULL);
        node_raise(model_node(model, "sector0"), 2000, 1010, 2);
        if (shuffled)
            node_reverse_order(model_node(model, "sector0"));
        assert_ok(model_store(model));
        assert_string_equal(model->notes.data, "sector0 changed: 2 faces moved\n");
        assert_list(track, "sectors[0].mesh.vertices[1]", 1010 + LOW_BIT, 2000 + LOW_BIT, 502);
        assert_count(track, "sectors[0].mesh.vertices", 9);
        assert_count(track, FACES, 4);
        assert_numbers(track, FACES "[1]", {"corner_count", 4}, {"reserved", 101},
                       {"uvs[1][0]", 63});
        assert_true(number_at(track, FACES "[1].normal[0]") > 0.05);
        assert_number(track, FACES "[3].normal[0]", 0.25);
        assert_number(track, "sectors[0].mesh.normals[8][0]", 0.5);
        assert_number(track, "sectors[0].max[2]", 502);
    }
}

static void sector_moved_far_is_seen_from_everywhere(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    node_shift(model_node(model, "sector1"), 0, 50, 0);
    assert_ok(model_store(model));
    assert_count(model->file, "sectors[1].mesh.faces", 4);
    assert_list(model->file, "zones[0].visible", 1);
    assert_list(model->file, "zones[1].visible", 0);
}

static void quad_split_the_other_way_is_the_same_quad(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    uint32_t *at = (uint32_t *)model_node(model, "sector0")->indices;
    memcpy(at, (uint32_t[]){at[0], at[1], at[5], at[1], at[2], at[5]}, 6 * sizeof *at);
    assert_unchanged(model);
}

static void half_a_quad_becomes_a_triangle_and_lone_vertices_go(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    podfmt_node *node = model_node(model, "sector0");
    for (size_t t = 0; t < 3; t++)
        node_drop_triangle(node, 0);
    assert_ok(model_store(model));
    assert_noted(model, "1 face added, 2 removed");
    assert_count(model->file, "sectors[0].mesh.vertices", 7);
    assert_numbers(model->file, FACES "[0]", {"corner_count", 3}, {"reserved", 101},
                   {"uvs[1][0]", 63}, {"uvs[1][1]", 63}, {"uvs[2][0]", 0});
}

static void corner_pulled_from_its_neighbors_gets_a_vertex(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    podfmt_node *node = model_node(model, "sector0");
    ((float *)node->positions)[3 * (size_t)node->indices[1] + 1] += 1;
    assert_ok(model_store(model));
    assert_list(model->file, "sectors[0].mesh.vertices[9]", 1010 + LOW_BIT, 2000 + LOW_BIT, 501);
    assert_list(model->file, FACES "[0].vertices", 0, 9, 4, 3);
    assert_list(model->file, FACES "[1].vertices", 1, 2, 5, 4);
}

static void faces_that_editors_drop_stay(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_numbers(track, FACES "[1]", {"vertices[0]", 0}, {"vertices[1]", 1}, {"vertices[2]", 4},
                {"vertices[3]", 3});
    set_numbers(track, FACES "[2]", {"vertices[3]", 7});
    struct model *model = model_of(track, NULL);
    podfmt_node *node = model_node(model, "sector0");
    node_drop_triangle(node, 5);
    node_drop_triangle(node, 3);
    node_drop_triangle(node, 2);
    assert_unchanged(model);
    node_raise(node, 2020, 1010, 1);
    assert_ok(model_store(model));
    assert_string_equal(model->notes.data, "sector0 changed: 2 faces moved\n");
    assert_count(track, FACES, 4);
}

static void material_name_gives_shading_paint_and_flags(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double flags;
    } cases[] = {{"ground_flat_123456_flags50021.002", 0x50021},
                 {"flat_123456", 9},
                 {"prop3_flat_123456_flags401", 0x409},
                 {"StoneWall", 0x21},
                 {"ice road surface12", 0xC0009},
                 {"hidden_walls", 0x20},
                 {"Scenery", 1},
                 {"railroad surface300", 9}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct model *model = two_sectors();
        node_paint(model_node(model, "sector0"),
                   model_add_material(model, cases[i].name, 0x123456, 0));
        assert_ok(model_store(model));
        assert_noted(model, "4 faces repainted");
        assert_numbers(model->file, FACES "[2]", {"color", 0x123456}, {"flags", cases[i].flags},
                       {"reserved", 102});
        assert_text(model->file, FACES "[2].shading", i < 3 ? "FLAT" : "GOURAUD");
    }
}

static void exported_material_takes_another_color(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_text(track, FACES "[0].shading", "FLAT");
    struct model *model = model_of(track, NULL);
    model->materials[model_material(model, "ground_flat_000000_flags9")].color[0] = 1;
    model->materials[model_material(model, GROUND)].color[0] = 0.5F;
    assert_ok(model_store(model));
    assert_number(track, FACES "[0].color", 0xFF0000);
    assert_warned(model, "sector0 has a color on the texture of " GROUND);
}

static void vertex_colors_give_brightness(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_numbers(track, "sectors[0]", {"brightness[0]", 100}, {"min[2]", 400});
    struct model *model = model_of(track, NULL);
    podfmt_node *node = model_node(model, "sector0");
    float *colors = (float *)node->colors;
    colors[0] = colors[1] = colors[2] = 1;
    model->flags = PODFMT_SET_CLAMPED_COLORS;
    assert_unchanged(model);
    model->flags = 0;
    for (size_t i = 0; i < 3 * (size_t)node->vertex_count; i++)
        colors[i] = i % 3 ? 0 : 3;
    assert_ok(model_store(model));
    assert_list(track, "sectors[0].brightness", 127, 127, 127, 127, 127, 127, 127, 127, 127);
    assert_warned(model, "sector0 has vertex colors, of which only the brightness");
    assert_number(track, "sectors[0].min[2]", 400);
}

static void model_without_colors_keeps_brightness(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_number(track, "sectors[0].brightness[4]", 20);
    struct model *model = model_of(track, NULL);
    model_node(model, "sector0")->colors = NULL;
    node_raise(model_node(model, "sector0"), 2010, 1010, 30);
    assert_ok(model_store(model));
    assert_number(track, "sectors[0].brightness[4]", 20);
}

static void hidden_faces_stay_unless_they_were_shown(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_number(track, FACES "[0].flags", PODFMT_FACE_WALL);
    struct model *model = model_of(track, NULL);
    model_remove(model, "sector0");
    assert_ok(model_store(model));
    assert_warned(model, "sector0 keeps 1 hidden face in place");
    assert_count(track, FACES, 1);

    size_t count;
    const podfmt_error *warnings = podfmt_scene_warnings(model_of(track, NULL)->exported, &count);
    assert_true(count == 1 && text_has(warnings->message, "--show hidden"));
    model = model_of(track, "all");
    node_shift(model_node(model, "hidden0"), 0, 1, 0);
    model_add_quad(model, "hidden fence", wall, model_add_material(model, "any", 0, 0), 1);
    assert_ok(model_store(model));
    assert_numbers(track, "sectors[0].mesh", {"vertices[0][2]", 501}, {"faces[0].flags", 0x20},
                   {"faces[1].flags", 0x20});
    model = model_of(track, "all");
    model_remove(model, "hidden0");
    assert_ok(model_store(model));
    assert_count(track, FACES, 0);
}

static void hidden_face_keeps_the_color_that_a_drawn_one_has_too(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    for (int face = 0; face < 2; face++) {
        set_text(track, spelled(FACES "[%d].shading", face), "GOURAUD");
        set_number(track, spelled(FACES "[%d].color", face), 0x336699);
    }
    set_number(track, FACES "[1].flags", PODFMT_FACE_WALL);
    struct model *model = model_of(track, "all");
    assert_unchanged(model);
}

static void version_7_has_no_hidden_faces(void **state)
{
    (void)state;
    struct model *model = model_of(two_sector_track(7, PODFMT_RELEASE_RETAIL), NULL);
    model_add_quad(model, "fence", wall, model_add_material(model, "hidden wall", 0, 0), 1);
    assert_fails(model_store(model), VALUE, "fence has hidden faces");
}

static void animated_surfaces_follow_their_faces(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    insert_items(track, "surface_animations", 0, 2);
    set_text(track, "surface_animations[1].source", "ANIME SECTEUR");
    insert_items(track, "surface_animations[1].morphs", 0, 1);
    insert_items(track, "surface_animations[0].flipbooks", 0, 1);
    insert_items(track, "surface_animations[0].flipbooks[0].keys", 0, 1);
    insert_items(track, "surface_animations[0].uses", 0, 1);
    insert_items(track, "surface_animations[0].uses[0].sectors", 0, 1);
    const char *used = "surface_animations[0].uses[0].sectors[0].faces";
    insert_items(track, used, 0, 2);
    set_numbers(track, spelled("%s[0]", used), {"corner_count", 4}, {"index", 0});
    set_numbers(track, spelled("%s[1]", used), {"corner_count", 4}, {"index", 3});
    struct model *model = model_of(track, NULL);
    node_drop_triangle(model_node(model, "sector0"), 0);
    node_raise(model_node(model, "sector0"), 2020, 1020, 1);
    assert_ok(model_store(model));
    assert_count(track, used, 1);
    assert_number(track, spelled("%s[0].index", used), 2);
    assert_number(track, FACES "[3].reserved", 103);
    assert_warned(model, "sector0 had 1 animated face that is gone");
    assert_warned(model, "sector0 keeps its old shape in the keys");
}

static void new_object_joins_the_nearest_sector_as_road_or_wall(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    uint32_t red = model_add_material(model, "Material.001", 0xFF0000, 0);
    node_shift(model_add_quad(model, "Ramp", ramp, red, 1), 0, 0, 20);
    node_shift(model_add_quad(model, "Fence", wall, red, 1), 0, 0, 20);
    node_shift(model_add_quad(model, "Roof", roof, red, 1), 0, 0, 20);
    assert_ok(model_store(model));
    assert_noted(model, "Ramp is new, and has joined sector1");
    assert_numbers(model->file, "sectors[1].mesh", {"faces[4].flags", 9}, {"faces[6].flags", 0x21},
                   {"faces[8].flags", 1}, {"faces[4].color", 0xFF0000});
    assert_list(model->file, "zones[0].visible", 1);
    assert_no_warning(model);
}

static void far_object_becomes_a_sector_with_its_zone_and_lists(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_text(track, "scenery.source", "trees");
    set_text(track, "lighting.source", "lamps");
    insert_items(track, "lighting.by_sector", 0, 2 - count_at(track, "lighting.by_sector"));
    set_number(track, "zones[0].visible_count", -1);
    struct model *model = model_of(track, NULL);
    node_shift(model_copy(model, "sector1", "sector1.001"), 0, 0, 500);
    model_add_quad(model, "sector9", ramp, model_material(model, GROUND), 1);
    assert_ok(model_store(model));
    assert_noted(model, "sector1.001 is new, and has become sector2");
    assert_count(track, "sectors[2].mesh.faces", 8);
    assert_count(track, "scenery.by_sector", 4);
    assert_count(track, "lighting.by_sector", 4);
    assert_number(track, "zones[0].visible_count", -1);
    assert_list(track, "zones[1].visible", 0, 2, 3);
    assert_count(track, "zones[3].visible", 3);
}

static void pieces_and_endings_are_no_change(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    podfmt_node *piece = model_copy(model, "sector0", "sector0.001");
    podfmt_node *child = model_copy(model, "sector0", "sector0_1"),
                *whole = model_node(model, "sector0");
    piece->triangle_count = 3;
    whole->triangle_count = whole->vertex_count = 0;
    for (size_t t = 0; t < 3; t++)
        node_drop_triangle(child, 0);
    child->path = "world/sector0/";
    model_node(model, "sector1")->name = "sector1.003";
    model->materials[model_material(model, GROUND)].name = GROUND ".001";
    model->nodes[model->node_count++] = (podfmt_node){.name = "world"};
    model->nodes[model->node_count++] = (podfmt_node){.name = "Camera"};
    assert_unchanged(model);
    assert_string_equal(
        model->warnings.data,
        "Camera has no faces and is none of the track's markers, so it is not stored\n");
}

/* The area of the sector's triangles from `first` on, and how much of it is red on its page. */
static void measure_red(podfmt_file *track, size_t first, double *area, double *red)
{
    struct model *model = model_of(track, NULL);
    const podfmt_node *node = model_node(model, "sector0");
    *area = *red = 0;
    for (size_t t = first; t < node->triangle_count; t++) {
        const podfmt_image *page = &model->images[model->materials[node->materials[t]].image];
        const uint32_t *at = node->indices + 3 * t;
        const float *a = node->positions + 3 * (size_t)at[0],
                    *b = node->positions + 3 * (size_t)at[1],
                    *c = node->positions + 3 * (size_t)at[2];
        double size = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
        *area += size;
        for (int i = 0; i < 400; i++) {
            double p = (i % 20 + 0.3) / 20, q = (floor(i / 20.0) + 0.6) / 20, uv[2];
            double shares[3] = {fabs(1 - p - q), p + q > 1 ? 1 - p : p, p + q > 1 ? 1 - q : q};
            for (size_t axis = 0; axis < 2; axis++) {
                uv[axis] = 0;
                for (size_t corner = 0; corner < 3; corner++)
                    uv[axis] += 256 * shares[corner] * node->uvs[2 * (size_t)at[corner] + axis];
                assert_true(uv[axis] >= 0 && uv[axis] < 256);
            }
            const uint8_t *texel = page->rgba + 4 * (256 * (size_t)uv[1] + (size_t)uv[0]);
            *red += texel[0] > 200 && texel[1] < 128 ? size / 400 : 0;
        }
    }
}

static void new_picture_gets_room_and_its_tiles_are_cut(void **state)
{
    (void)state;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        struct model *model = two_sectors();
        podfmt_node *node = model_add_quad(model, "Ramp", ramp,
                                           model_add_material(model, "bricks", 0xFF0000, 32), 2.5F);
        node->transform[0] = mirrored ? -1 : 1;
        node->transform[3] = mirrored ? 4008 : 0;
        assert_ok(model_store(model));
        assert_noted(model, "has new pictures");
        double area, red;
        measure_red(model->file, 8, &area, &red);
        assert_true(fabs(area - 24) < 0.01 && fabs(red / area - 0.6) < 0.05);
        measure_red(model->file, 0, &area, &red);
        assert_true(fabs(red / 24 - 0.6) < 0.05);
    }
}

static void face_that_tiles_a_page_is_cut_at_its_edges(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    uint32_t same_picture = model_add_material(model, "my road", 0xFFFFFF, 0);
    model->materials[same_picture].image = 0;
    model_add_quad(model, "Ramp", ramp, same_picture, 2);
    assert_ok(model_store(model));
    assert_count(model->file, "textures.pages", 1);
    assert_count(model->file, FACES, 4 + 8);
    assert_count(model->file, "sectors[0].mesh.vertices", 9 + 9);
    assert_text(model->file, FACES "[4].material", "tar");
    double area, red;
    measure_red(model->file, 8, &area, &red);
    assert_true(fabs(area - 24) < 0.01);
}

static void page_painted_in_the_model_is_a_warning(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    model_add_material(model, "unused", 0xFF0000, 256);
    model->images[0].rgba = model->images[1].rgba;
    assert_unchanged(model);
    assert_warned(model, "sector0 has page 0 painted over");
    model->images[0].name = "bricks";
    assert_ok(model_store(model));
    assert_noted(model, "sector1 changed: ");
}

static void what_cannot_be_stored_is_refused_by_name(void **state)
{
    (void)state;
    struct model *model = two_sectors();
    node_shift(model_node(model, "sector0"), 0, 1, 0);
    podfmt_node *node = model_add_quad(model, "Ramp", ramp, model_material(model, GROUND), 100);
    assert_fails(model_store(model), VALUE, "repeats its page more than 4096 times");
    node->uvs = NULL;
    assert_fails(model_store(model), VALUE, "has a textured face without texture coordinates");
    node_paint(node, model_add_material(model, "texture_page7", 0, 0));
    assert_fails(model_store(model), VALUE,
                 "Ramp has the material texture_page7 without a picture");
    node_paint(node, model_add_material(model, "plain", 0, 0));
    node_shift(node, 40000, 0, 0);
    assert_fails(model_store(model), VALUE, "Ramp has a coordinate that is too large");
    model_node(model, "sector0")->name = "a";
    model_node(model, "sector1")->name = "b";
    assert_fails(model_store(model), VALUE, "such as sector0");
}

static void face_without_its_vertex_is_lost_with_a_warning(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_number(track, FACES "[0].vertices[0]", 99);
    struct model *model = model_of(track, NULL);
    assert_unchanged(model);
    node_raise(model_node(model, "sector0"), 2020, 1020, 1);
    assert_ok(model_store(model));
    assert_warned(model, "sector0 had faces that lacked a vertex");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raised_vertex_changes_one_coordinate),
        cmocka_unit_test(sector_moved_far_is_seen_from_everywhere),
        cmocka_unit_test(quad_split_the_other_way_is_the_same_quad),
        cmocka_unit_test(half_a_quad_becomes_a_triangle_and_lone_vertices_go),
        cmocka_unit_test(corner_pulled_from_its_neighbors_gets_a_vertex),
        cmocka_unit_test(faces_that_editors_drop_stay),
        cmocka_unit_test(material_name_gives_shading_paint_and_flags),
        cmocka_unit_test(exported_material_takes_another_color),
        cmocka_unit_test(vertex_colors_give_brightness),
        cmocka_unit_test(model_without_colors_keeps_brightness),
        cmocka_unit_test(hidden_faces_stay_unless_they_were_shown),
        cmocka_unit_test(hidden_face_keeps_the_color_that_a_drawn_one_has_too),
        cmocka_unit_test(version_7_has_no_hidden_faces),
        cmocka_unit_test(animated_surfaces_follow_their_faces),
        cmocka_unit_test(new_object_joins_the_nearest_sector_as_road_or_wall),
        cmocka_unit_test(far_object_becomes_a_sector_with_its_zone_and_lists),
        cmocka_unit_test(pieces_and_endings_are_no_change),
        cmocka_unit_test(new_picture_gets_room_and_its_tiles_are_cut),
        cmocka_unit_test(face_that_tiles_a_page_is_cut_at_its_edges),
        cmocka_unit_test(page_painted_in_the_model_is_a_warning),
        cmocka_unit_test(what_cannot_be_stored_is_refused_by_name),
        cmocka_unit_test(face_without_its_vertex_is_lost_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
