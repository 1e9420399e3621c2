#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

#define BODY "objects[0]"
#define NODE "object0_layer0"

struct bench {
    podfmt_file *vob;
    podfmt_scene *scene;
    struct draft draft;
};

/* A side and a roof that meet at a sharp edge, stored on the car's left and mirrored. */
static struct bench *start(void **state)
{
    static struct bench b;
    b = (struct bench){.vob = painted_vob()};
    struct item_path side =
        add_vob_triangle(b.vob, BODY, POINT(-1, 1, 1), POINT(-1, 1, 0), POINT(-1, 0, 1));
    put(b.vob, side.text, "flags", 1 | 4);
    put(b.vob, side.text, "normal_weight", 3);
    put(b.vob, side.text, "group", 5);
    struct item_path roof =
        add_vob_triangle(b.vob, BODY, POINT(-1, 0, 1), POINT(0, 1, 1), POINT(-1, 1, 1));
    put(b.vob, roof.text, "flags", 1);
    put(b.vob, roof.text, "group", 5);
    return *state = &b;
}

static int stop(void **state)
{
    struct bench *b = *state;
    finish(b->vob, b->scene);
    return 0;
}

static const podfmt_node *look_again(struct bench *b, const char *name)
{
    podfmt_scene_free(b->scene);
    b->scene = scene_with(b->vob, 0, 0);
    draft_node(&b->draft, b->scene, name);
    return node_named(b->scene, name);
}

static void assert_written(struct bench *b, int32_t changed)
{
    assert_int_equal(write_back(b->vob, b->scene, &b->draft), PODFMT_OK);
    assert_int_equal(b->draft.changed, changed);
}

static void unchanged_node_keeps_its_bytes_also_without_a_repeated_triangle(void **state)
{
    struct bench *b = start(state);
    add_vob_triangle(b->vob, BODY, POINT(-1, 0, 1), POINT(0, 1, 1), POINT(-1, 1, 1));
    look_again(b, NODE);
    b->draft.node.triangle_count--;
    assert_written(b, 0);
    assert_string_equal(b->draft.warnings, "");
    b->draft.uvs[0] += 0.1f;
    assert_written(b, 0);
    assert_says(b->draft.warnings, "texture coordinates that are not stored");
}

static void white_under_a_skin_is_no_new_color(void **state)
{
    struct bench *b = start(state);
    look_again(b, NODE);
    for (size_t i = 0; i < b->draft.material_count; i++)
        b->draft.palette[i] =
            (podfmt_material){b->draft.palette[i].name, "", {1, 1, 1, 1}, .image = 0};
    assert_written(b, 0);
    scale_draft(&b->draft, 2, 1.5f);
    assert_written(b, 1);
    assert_int_equal(got_count(b->vob, BODY, "colors"), 1);
}

static void twins_are_stored_once_on_their_old_side(void **state)
{
    struct bench *b = start(state);
    look_again(b, NODE);
    scale_draft(&b->draft, 2, 1.5f);
    assert_written(b, 1);
    assert_int_equal(got_count(b->vob, BODY, "triangles"), 2);
    assert_int_equal(got_count(b->vob, BODY, "points"), 4);
    assert_int_equal(got_count(b->vob, BODY, "colors"), 1);
    assert_int_equal(got(b->vob, BODY, "triangles[0].flags"), 1 | 4);
    assert_int_equal(got(b->vob, BODY, "triangles[0].normal_weight"), 3);
    assert_int_equal(got(b->vob, BODY, "points[0].flags"), 1);
    assert_int_equal(got(b->vob, BODY, "points[3].flags"), 2);
    assert_corner(look_again(b, NODE), 0, POINT(1, 1, 1.5));
}

static void smoothing_groups_follow_the_normals(void **state)
{
    struct bench *b = start(state);
    look_again(b, NODE);
    scale_draft(&b->draft, 2, 1.5f);
    assert_written(b, 1);
    assert_int_equal(got(b->vob, BODY, "triangles[0].group"), 5);
    assert_int_equal(got(b->vob, BODY, "triangles[1].group"), 0);
    assert_int_equal(got(b->vob, BODY, "group_count"), 6);

    look_again(b, NODE);
    for (size_t v = 0; v < b->draft.node.vertex_count; v++)
        memcpy(b->draft.normals + 3 * v, (float[]){b->draft.positions[3 * v], 1, 0}, 12);
    assert_written(b, 1);
    assert_int_equal(got(b->vob, BODY, "triangles[1].group"), 5);

    look_again(b, NODE);
    b->draft.node.normals = NULL;
    assert_written(b, 0);
    scale_draft(&b->draft, 2, 2);
    assert_written(b, 1);
    assert_int_equal(got(b->vob, BODY, "triangles[1].group"), 0);
}

static void copy_that_loses_its_twin_keeps_its_texture(void **state)
{
    struct bench *b = start(state);
    put(b->vob, BODY, "mappings[0].direction", 5);
    const podfmt_node *node = look_again(b, NODE);
    const float *uv = node->uvs + 2 * (size_t)node->indices[3];
    double u = uv[0], v = uv[1];
    b->draft.positions[3 * (size_t)b->draft.indices[1] + 1] -= 0.5f;
    assert_written(b, 1);
    assert_int_equal(got_count(b->vob, BODY, "triangles"), 3);
    assert_int_equal(got(b->vob, BODY, "triangles[1].flags"), 4);
    assert_uv(look_again(b, NODE), 3, u, v);
}

static void triangles_stored_apart_stay_apart_if_a_copy_would_look_otherwise(void **state)
{
    struct bench *b = start(state);
    add_vob_triangle(b->vob, BODY, POINT(2, 0, 0), POINT(2, 1, 0), POINT(2, 1, 1));
    add_vob_triangle(b->vob, BODY, POINT(-2, 1, 1), POINT(-2, 1, 0), POINT(-2, 0, 0));
    for (int mirror_cutout = 1; mirror_cutout >= 0; mirror_cutout--) {
        put(b->vob, BODY, "mappings[0].mirror_cutout", mirror_cutout);
        look_again(b, NODE);
        scale_draft(&b->draft, 2, 2);
        assert_written(b, 1);
        assert_int_equal(got_count(b->vob, BODY, "triangles"), mirror_cutout ? 4 : 3);
    }
}

static void other_layers_and_lods_are_kept(void **state)
{
    struct bench *b = start(state);
    struct item_path other =
        add_vob_triangle(b->vob, BODY, POINT(7, 7, 7), POINT(3, 0, 0), POINT(3, 1, 0));
    put(b->vob, other.text, "layer", 2);
    put(b->vob, other.text, "points[0]", 0x8000);
    other = add_vob_triangle(b->vob, BODY, POINT(4, 0, 0), POINT(5, 0, 0), POINT(5, 1, 0));
    put(b->vob, other.text, "lod", 2);
    look_again(b, NODE);
    b->draft.node.triangle_count = 0;
    assert_written(b, 1);
    assert_says(b->draft.warnings, "keeps its old shape in the collision hull; --rebuild");
    assert_int_equal(got_count(b->vob, BODY, "triangles"), 2);
    assert_int_equal(got_count(b->vob, BODY, "points"), 7);
    const podfmt_node *node = look_again(b, "object0_layer2");
    assert_corner(node, 0, POINT(-1, 1, 1));
    assert_corner(node, 2, POINT(-3, 0, 1));
}

static void materials_become_colors(void **state)
{
    struct bench *b = start(state);
    look_again(b, NODE);
    b->draft.palette[0].color[0] = b->draft.palette[1].color[0] = 1;
    b->draft.palette[2] = (podfmt_material){.name = "Cr\xC3\xA8me", .color = {0, 1, 0, 1}};
    b->draft.material_count = 3;
    b->draft.materials[2] = b->draft.materials[3] = 2;
    assert_int_equal(write_back(b->vob, b->scene, &b->draft), PODFMT_ERROR_VALUE);
    assert_says(b->draft.error.message, "unknown material");

    b->draft.palette[2].image = -1;
    assert_written(b, 1);
    assert_says(b->draft.warnings, "becomes a plain color");
    assert_int_equal(got_count(b->vob, BODY, "triangles"), 2);
    const podfmt_node *node = look_again(b, NODE);
    assert_string_equal(material_on(b->scene, node, 1)->name, "object0_mirror1_M1_side");
    assert_near(material_on(b->scene, node, 1)->color[0], 1);
    assert_string_equal(material_on(b->scene, node, 2)->name, "object0_color2_Cr_me");
    assert_near(material_on(b->scene, node, 2)->color[1], 1);
    assert_string_equal(material_on(b->scene, node, 2)->texture, "");
}

static void add_doubled_part(struct bench *b)
{
    struct item_path part = add_item(b->vob, "", "objects");
    add_item(b->vob, part.text, "colors");
    add_vob_triangle(b->vob, part.text, POINT(0, 0, 0), POINT(0.5, 0, 0), POINT(0, 0.25, 0.5));
    put_all(b->vob, part.text, "rotation", POINT(1000, 2000, 3000), 3);
    put_all(b->vob, part.text, "position", POINT(-2, 1, 1), 3);
    put(b->vob, part.text, "flags", 1);
    look_again(b, "object1_layer0");
}

static void doubled_object_stores_one_half(void **state)
{
    struct bench *b = start(state);
    add_doubled_part(b);
    b->draft.node.transform[7] += 1;
    assert_written(b, 1);
    assert_int_equal(got_count(b->vob, "", "objects"), 2);
    assert_int_equal(got_count(b->vob, "objects[1]", "triangles"), 1);
    assert_corner(look_again(b, "object1_layer0"), 0, POINT(2, 2, 1));
}

static void halves_that_differ_become_objects_of_their_own(void **state)
{
    struct bench *b = start(state);
    add_doubled_part(b);
    b->draft.node.transform[3] += 0.5f;
    double stored[3], mirrored[3];
    corner_of(&b->draft.node, 1, stored);
    corner_of(&b->draft.node, 3, mirrored);
    assert_written(b, 1);
    assert_says(b->draft.warnings, "from objects[2] on");
    assert_int_equal(got_count(b->vob, "objects[1]", "triangles"), 0);
    assert_corner(look_again(b, "object2_layer0"), 1, stored);
    assert_corner(look_again(b, "object3_layer0"), 0, mirrored);
    assert_int_equal(b->draft.node.triangle_count, 1);
}

static void new_node_becomes_an_object_with_the_bodys_paint(void **state)
{
    struct bench *b = start(state);
    put(b->vob, "revision", "", 250);
    put(b->vob, BODY, "position[2]", 0.5);
    look_again(b, NODE);
    b->draft.node.name = "object0_layer9";
    assert_int_equal(write_back(b->vob, b->scene, &b->draft), PODFMT_ERROR_PATH);
    b->draft.node.name = "wing";
    b->draft.node.layer = 32;
    assert_int_equal(write_back(b->vob, b->scene, &b->draft), PODFMT_ERROR_ARGUMENT);
    b->draft.node.layer = 4;
    assert_written(b, 1);
    assert_int_equal(got(b->vob, BODY, "child_count"), 1);
    assert_int_equal(got(b->vob, "objects[1]", "type"), 3);
    const podfmt_node *wing = look_again(b, "object1_layer4"), *body = node_named(b->scene, NODE);
    for (size_t corner = 0; corner < 12; corner++) {
        double place[3];
        const float *uv = body->uvs + 2 * (size_t)body->indices[corner];
        corner_of(body, corner, place);
        assert_corner(wing, corner, place);
        assert_uv(wing, corner, uv[0], uv[1]);
    }
}

/* Writes a sheet of side * side points, with each triangle `copies` times. */
static void write_sheet(struct bench *b, const char *name, uint32_t side, uint32_t copies)
{
    size_t points = (size_t)side * side, count = 0;
    float *positions = calloc(points, 3 * sizeof *positions);
    uint32_t *indices = calloc(points * copies, 6 * sizeof *indices);
    uint32_t *materials = calloc(points * copies, 2 * sizeof *materials);
    for (uint32_t p = 0; p < points; p++) {
        uint32_t row = p / side, column = p % side;
        memcpy(positions + 3 * (size_t)p, (float[]){(float)column / 64, 2, (float)row / 64}, 12);
        for (uint32_t c = 0; c < copies && row && column; c++, count += 2)
            memcpy(indices + 3 * count,
                   (uint32_t[]){p, p - side, p - 1, p - 1, p - side, p - side - 1}, 24);
    }
    look_again(b, NODE);
    b->draft.node = (podfmt_node){.name = name,
                                  .positions = positions,
                                  .indices = indices,
                                  .materials = materials,
                                  .vertex_count = (uint32_t)points,
                                  .triangle_count = (uint32_t)count};
    assert_written(b, 1);
    free(positions);
    free(indices);
    free(materials);
}

static void points_past_16383_go_into_further_objects(void **state)
{
    struct bench *b = start(state);
    write_sheet(b, "sheet", 200, 1);
    assert_int_equal(got_count(b->vob, "", "objects"), 4);
    assert_in_range(got_count(b->vob, "objects[1]", "points"), 16381, 16383);
    assert_int_equal(got_count(b->vob, "objects[1]", "triangles") +
                         got_count(b->vob, "objects[2]", "triangles") +
                         got_count(b->vob, "objects[3]", "triangles"),
                     2 * 199 * 199);
}

static void triangles_past_65535_go_into_a_further_object(void **state)
{
    struct bench *b = start(state);
    write_sheet(b, NODE, 101, 4);
    assert_int_equal(got_count(b->vob, BODY, "triangles"), 65535);
    assert_int_equal(got_count(b->vob, "objects[1]", "triangles"), 80000 - 65535);
    assert_says(b->draft.warnings, "does not all fit");
}

static void assert_refused(struct bench *b, podfmt_status code, const char *words)
{
    assert_int_equal(write_back(b->vob, b->scene, &b->draft), code);
    assert_says(b->draft.error.message, words);
}

static void new_object_needs_a_name_of_its_own_and_a_layer_that_there_is(void **state)
{
    struct bench *b = start(state);
    look_again(b, NODE);
    b->draft.node.name = "object0_layer3";
    assert_refused(b, PODFMT_ERROR_PATH, "give a new object a name of its own");
    b->draft.node.name = "Fl\xC3\xBCgel\t";
    b->draft.node.layer = 32;
    assert_refused(b, PODFMT_ERROR_ARGUMENT, "from 0 to 31");
    b->draft.node.layer = -2;
    assert_refused(b, PODFMT_ERROR_ARGUMENT, "from 0 to 31");
    b->draft.node.layer = -1;
    b->draft.node.transform[3] = 40000;
    assert_refused(b, PODFMT_ERROR_VALUE, "too large");
    b->draft.node.transform[3] = 0;
    assert_written(b, 1);
    char name[PODFMT_TEXT_SIZE];
    assert_int_equal(podfmt_get_text(b->vob, "objects[1].name", name, sizeof name, NULL),
                     PODFMT_OK);
    assert_string_equal(name, "Fl_gel_");
    assert_int_equal(got(b->vob, "objects[1]", "triangles[0].layer"), 0);
}

static void name_of_a_color_that_there_is_not_makes_a_plain_one(void **state)
{
    struct bench *b = start(state);
    static const char *const names[] = {"object9_color0", "object0_color999", "object0_color200",
                                        "object0_color",  "object0_color0x",  "object0_paint0"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        look_again(b, NODE);
        for (size_t m = 0; m < b->draft.material_count; m++)
            b->draft.palette[m] =
                (podfmt_material){names[i], "", {(float)i / 5, 1, 0, 1}, .image = -1};
        assert_written(b, 1);
        const podfmt_node *node = look_again(b, NODE);
        assert_near(material_on(b->scene, node, 0)->color[0], (double)i / 5);
        assert_false(material_on(b->scene, node, 0)->flags & PODFMT_MATERIAL_SKIN);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(unchanged_node_keeps_its_bytes_also_without_a_repeated_triangle,
                                  stop),
        cmocka_unit_test_teardown(white_under_a_skin_is_no_new_color, stop),
        cmocka_unit_test_teardown(twins_are_stored_once_on_their_old_side, stop),
        cmocka_unit_test_teardown(smoothing_groups_follow_the_normals, stop),
        cmocka_unit_test_teardown(copy_that_loses_its_twin_keeps_its_texture, stop),
        cmocka_unit_test_teardown(triangles_stored_apart_stay_apart_if_a_copy_would_look_otherwise,
                                  stop),
        cmocka_unit_test_teardown(other_layers_and_lods_are_kept, stop),
        cmocka_unit_test_teardown(materials_become_colors, stop),
        cmocka_unit_test_teardown(doubled_object_stores_one_half, stop),
        cmocka_unit_test_teardown(halves_that_differ_become_objects_of_their_own, stop),
        cmocka_unit_test_teardown(new_node_becomes_an_object_with_the_bodys_paint, stop),
        cmocka_unit_test_teardown(points_past_16383_go_into_further_objects, stop),
        cmocka_unit_test_teardown(triangles_past_65535_go_into_a_further_object, stop),
        cmocka_unit_test_teardown(new_object_needs_a_name_of_its_own_and_a_layer_that_there_is,
                                  stop),
        cmocka_unit_test_teardown(name_of_a_color_that_there_is_not_makes_a_plain_one, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
