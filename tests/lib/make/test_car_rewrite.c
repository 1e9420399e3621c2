#include "support/scenes.h"

#include <math.h>
#include <string.h>

#define FRONT_LEFT "body_sets[0].pieces[5].mesh"

struct bench {
    podfmt_file *car;
    podfmt_scene *scene;
    struct draft piece, wheel;
};

static struct bench *start(void **state)
{
    static struct bench b;
    b.car = blank_model(PODFMT_KIND_CAR, 4);
    add_item(b.car, "textures", "pages");
    put(b.car, "named_faces", "", 1);
    put_face(b.car, FRONT_LEFT,
             (podfmt_face){.material = "hood",
                           .corner_count = 4,
                           .shading = PODFMT_SHADING_TEXGOU,
                           .uvs = {{2, 64}, {127, 64}, {127, 255}, {2, 255}},
                           .flags = PODFMT_FACE_METALLIC});
    put_face(b.car, "wheels[1].mesh", (podfmt_face){.corner_count = 4, .paint = 0x102030});
    put_all(b.car, "params.wheels[1]", "position", POINT(-1.5, -1.25, 0), 3);
    put(b.car, "params.wheels[1]", "radius", 0.5);
    b.scene = scene_with(b.car, 0, 0);
    draft_node(&b.piece, b.scene, "front_left");
    draft_node(&b.wheel, b.scene, "wheel_rear_right");
    return *state = &b;
}

static int stop(void **state)
{
    struct bench *b = *state;
    finish(b->car, b->scene);
    return 0;
}

static void assert_written(struct bench *b, struct draft *draft, int32_t changed)
{
    assert_int_equal(write_back(b->car, b->scene, draft), PODFMT_OK);
    assert_int_equal(draft->changed, changed);
}

static void assert_refused(struct bench *b, podfmt_status code, const char *words)
{
    assert_int_equal(write_back(b->car, b->scene, &b->piece), code);
    assert_says(b->piece.error.message, b->piece.node.name);
    assert_says(b->piece.error.message, words);
}

static void same_triangles_in_another_order_and_frame_change_nothing(void **state)
{
    struct bench *b = start(state);
    const uint32_t *old = node_named(b->scene, "front_left")->indices;
    memcpy(b->piece.indices, (uint32_t[]){old[4], old[5], old[3], old[2], old[0], old[1]}, 24);
    b->piece.node.transform[3] = 5;
    for (size_t v = 0; v < b->piece.node.vertex_count; v++)
        b->piece.positions[3 * v] -= 5.00005f;
    assert_written(b, &b->piece, 0);
    assert_string_equal(b->piece.warnings, "");
}

static void stretched_piece_keeps_its_texels_material_and_name(void **state)
{
    struct bench *b = start(state);
    scale_draft(&b->piece, 2, 1.5f);
    assert_written(b, &b->piece, 1);
    const podfmt_face *faces;
    size_t count;
    assert_int_equal(podfmt_get_faces(b->car, FRONT_LEFT ".faces", &faces, &count, NULL), 0);
    assert_int_equal(count, 1);
    assert_memory_equal(faces[0].uvs, ((int32_t[]){2, 64, 127, 64, 127, 255, 2, 255}), 32);
    assert_int_equal(faces[0].shading, PODFMT_SHADING_TEXGOU);
    assert_int_equal(faces[0].flags, PODFMT_FACE_METALLIC);
    assert_string_equal(faces[0].material, "hood");
    assert_int_equal(got_count(b->car, FRONT_LEFT, "vertices"), 4);
    assert_near(got(b->car, "body_sets[0].pieces[5]", "box.extent[0]"), 1.5);
    assert_int_equal(got_count(b->car, "body_sets[1].pieces[5]", "mesh.faces"), 0);
    assert_says(b->piece.warnings, "front_left keeps its old shape in the damaged");
    assert_says(b->piece.warnings, "proxies and shadows; --rebuild");
}

static void all_sets_get_the_piece_when_asked(void **state)
{
    struct bench *b = start(state);
    scale_draft(&b->piece, 2, 1.5f);
    b->piece.flags = PODFMT_SET_ALL_SETS;
    assert_written(b, &b->piece, 1);
    assert_int_equal(got_count(b->car, "body_sets[2].pieces[5]", "mesh.faces"), 1);
    assert_null(strstr(b->piece.warnings, "damaged"));
}

static void mirroring_transform_keeps_the_outside_out(void **state)
{
    struct bench *b = start(state);
    scale_draft(&b->piece, 0, -1);
    assert_written(b, &b->piece, 1);
    assert_near(got(b->car, FRONT_LEFT, "faces[0].normal[2]"), 1);
}

static void material_is_what_its_name_says(void **state)
{
    struct bench *b = start(state);
    b->piece.palette[0] = (podfmt_material){.name = "gouraud_00FF7f", .color = {1, 1, 1, 1}};
    assert_written(b, &b->piece, 1);
    assert_int_equal(got(b->car, FRONT_LEFT, "faces[0].color"), 0x00FF7F);
    assert_int_equal(got(b->car, FRONT_LEFT, "faces[0].flags"), PODFMT_FACE_DRAWN);
}

static void new_color_is_stored_but_not_on_a_texture(void **state)
{
    struct bench *b = start(state);
    b->wheel.palette[1].color[0] = 1;
    assert_written(b, &b->wheel, 1);
    assert_int_equal(got(b->car, "wheels[1].mesh", "faces[0].color"), 0xFF2030);
    b->piece.palette[0].color[0] = 0.5f;
    assert_written(b, &b->piece, 0);
    assert_says(b->piece.warnings, "has a color on the texture");
}

static void moved_wheel_changes_only_its_record(void **state)
{
    struct bench *b = start(state);
    b->wheel.node.transform[3] -= 0.25f;
    b->wheel.node.transform[11] += 0.5f;
    assert_written(b, &b->wheel, 1);
    assert_near(got(b->car, "params.wheels[1]", "position[0]"), -1);
    assert_near(got(b->car, "params.wheels[1]", "position[1]"), -1.5);
    assert_int_equal(got(b->car, "wheels[1].mesh", "quad_count"), 1);
    assert_string_equal(b->wheel.warnings, "");
}

static void resized_wheel_changes_its_radius_and_its_mesh(void **state)
{
    struct bench *b = start(state);
    for (size_t axis = 0; axis < 3; axis++)
        scale_draft(&b->wheel, axis, 1.5f);
    assert_written(b, &b->wheel, 1);
    assert_near(got(b->car, "params.wheels[1]", "radius"), 0.75);
    assert_near(got(b->car, "params.wheels[1]", "position[0]"), -1.5);
    assert_near(got(b->car, "wheels[1].mesh", "vertices[1][0]"), 3);
    assert_string_equal(b->wheel.warnings, "");
}

static void what_is_not_stored_gives_a_warning(void **state)
{
    struct bench *b = start(state);
    b->wheel.node.transform[7] += 0.1f;
    assert_written(b, &b->wheel, 0);
    assert_says(b->wheel.warnings, "wheel_rear_right was moved up or down");
    b->piece.normals[0] = 9;
    b->piece.node.colors = b->piece.positions;
    assert_written(b, &b->piece, 0);
    assert_says(b->piece.warnings, "other normals");
    assert_says(b->piece.warnings, "vertex colors");
}

static void node_without_triangles_empties_the_piece(void **state)
{
    struct bench *b = start(state);
    b->piece.node = (podfmt_node){.name = "front_left"};
    assert_written(b, &b->piece, 1);
    assert_int_equal(got_count(b->car, FRONT_LEFT, "vertices"), 0);
}

static void what_a_car_cannot_hold_is_refused(void **state)
{
    struct bench *b = start(state);
    const char *unknown[] = {"Material", "flat_f00", "texgou_page0_flags", "texgou_page0x",
                             "texgou_page4294967296"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        b->piece.palette[0].name = unknown[i];
        assert_refused(b, PODFMT_ERROR_VALUE, "unknown material");
    }
    b->piece.palette[0].name = "texture_page1";
    assert_refused(b, PODFMT_ERROR_VALUE, "the car has 1 page");
    b->piece.palette[0].name = "texture_page0";
    b->piece.uvs[0] = 1.01f;
    assert_refused(b, PODFMT_ERROR_VALUE,
                   "outside the page: u 1.01 and v 0.25 from the top, in triangle 0 of "
                   "texture_page0, at the corner 0, 0, 0");
    b->piece.node.uvs = NULL;
    assert_refused(b, PODFMT_ERROR_VALUE, "without texture coordinates");
    b->piece.palette[0].name = "flat_000000";
    b->piece.positions[0] = 40000;
    assert_refused(b, PODFMT_ERROR_VALUE, "too large");
    b->piece.positions[0] = NAN;
    assert_refused(b, PODFMT_ERROR_VALUE, "not a finite number");
    b->piece.positions[0] = 0;
    b->piece.node.name = "spoiler";
    assert_refused(b, PODFMT_ERROR_PATH, "wheel_rear_left");
    b->piece.indices[4] = 64;
    assert_refused(b, PODFMT_ERROR_ARGUMENT, "out of range");
}

static void faces_that_did_not_change_keep_their_bytes(void **state)
{
    struct bench *b = start(state);
    const podfmt_vec3 vertices[] = {
        {0, 0, 1}, {65537, 0, 0}, {65536, 65536, 3}, {0, 65536, 0}, {0, 0, 65536}};
    const podfmt_face given[] = {{.corner_count = 4,
                                  .vertices = {1, 2, 3, 0},
                                  .reserved = 7,
                                  .quad_reserved = {9},
                                  .uvs = {{5, 6}}},
                                 {.corner_count = 3, .vertices = {0, 3, 4, 77}, .reserved = 8}};
    assert_int_equal(podfmt_set_mesh(b->car, FRONT_LEFT, vertices, 5, given, 2, NULL), 0);
    put(b->car, FRONT_LEFT, "faces[0].normal[0]", 0.5);
    podfmt_scene_free(b->scene);
    b->scene = scene_with(b->car, 0, 0);
    draft_node(&b->piece, b->scene, "front_left");
    const podfmt_face *faces;
    size_t count;
    assert_int_equal(podfmt_get_faces(b->car, FRONT_LEFT ".faces", &faces, &count, NULL), 0);
    podfmt_face quad = faces[0];
    for (size_t v = 0; v < b->piece.node.vertex_count; v++)
        b->piece.positions[3 * v + 1] += b->piece.positions[3 * v + 1] == 1 ? 0.25f : 0;
    assert_written(b, &b->piece, 1);
    assert_int_equal(podfmt_get_faces(b->car, FRONT_LEFT ".faces", &faces, &count, NULL), 0);
    assert_int_equal(count, 2);
    assert_memory_equal(&faces[0], &quad, offsetof(podfmt_face, flags));
    assert_int_equal(faces[1].reserved, 8);
    assert_near(got(b->car, FRONT_LEFT, "vertices[4][2]"), 1.25);
}

static void uv_within_half_a_texel_of_the_page_is_clamped(void **state)
{
    struct bench *b = start(state);
    b->piece.uvs[0] = 1.002f;
    b->piece.uvs[1] = -0.002f;
    assert_written(b, &b->piece, 1);
    assert_int_equal(got(b->car, FRONT_LEFT, "faces[0].uvs[0][0]"), 255);
    assert_int_equal(got(b->car, FRONT_LEFT, "faces[0].uvs[0][1]"), 0);
    assert_null(strstr(b->piece.warnings, "proxies"));
}

static void wheel_where_there_was_none_gives_the_record_its_place(void **state)
{
    struct bench *b = start(state);
    const float square[] = {0.9f, 0, 2, 0.9f, 0.5f, 1.5f, 0.9f, 1, 2, 0.9f, 0.5f, 2.5f};
    b->wheel.node = (podfmt_node){.name = "wheel_front_left",
                                  .positions = square,
                                  .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                                  .materials = b->wheel.materials,
                                  .vertex_count = 4,
                                  .triangle_count = 2};
    assert_written(b, &b->wheel, 1);
    assert_near(got(b->car, "params.wheels[2]", "position[0]"), 2);
    assert_near(got(b->car, "params.wheels[2]", "position[1]"), 0.9);
    assert_near(got(b->car, "params.wheels[2]", "radius"), 0.5);
    assert_near(got(b->car, "wheels[2]", "box.center[0]"), 0);
    assert_near(got(b->car, "wheels[2]", "box.center[2]"), 0);
}

static void scene_serves_its_file_and_a_copy_but_no_other(void **state)
{
    struct bench *b = start(state);
    scale_draft(&b->piece, 2, 1.5f);
    for (int i = 0; i < 3; i++) {
        podfmt_file *other = blank_model(PODFMT_KIND_CAR, i == 0 ? 3 : 4);
        add_item(other, "textures", "pages");
        put_text(other, "", "name", i == 1 ? "OTHER" : "");
        assert_int_equal(write_back(other, b->scene, &b->piece),
                         i < 2 ? PODFMT_ERROR_ARGUMENT : PODFMT_OK);
        podfmt_file_free(other);
    }
    podfmt_scene *composed =
        podfmt_scene_compose(&(podfmt_scene_parts){.kind = PODFMT_KIND_CAR}, NULL, NULL);
    assert_int_equal(write_back(b->car, composed, &b->piece), PODFMT_ERROR_ARGUMENT);
    podfmt_scene_free(composed);
    put_text(b->car, "", "name", "RENAMED");
    assert_written(b, &b->piece, 1);
}

static int refuse_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    (void)warning;
    return 1;
}

static void wrong_or_stopped_call_changes_nothing(void **state)
{
    struct bench *b = start(state);
    const podfmt_node *node = &b->piece.node;
    const podfmt_material *palette = b->piece.palette;
    scale_draft(&b->piece, 2, 1.5f);
    assert_int_equal(
        podfmt_set_node(b->car, b->scene, node, palette, 2, 0, refuse_warning, NULL, NULL, NULL),
        PODFMT_ERROR_STOPPED);
    assert_int_equal(podfmt_set_node(b->car, b->scene, node, NULL, 2, 0, NULL, NULL, NULL, NULL),
                     PODFMT_ERROR_ARGUMENT);
    assert_int_equal(podfmt_set_node(b->car, b->scene, node, palette, 2, 2, NULL, NULL, NULL, NULL),
                     PODFMT_ERROR_ARGUMENT);
    podfmt_file *vob = painted_vob();
    assert_int_equal(podfmt_set_node(vob, b->scene, node, palette, 2, 0, NULL, NULL, NULL, NULL),
                     PODFMT_ERROR_ARGUMENT);
    podfmt_file_free(vob);
    assert_int_equal(got(b->car, FRONT_LEFT, "quad_count"), 1);
}

static void edit_of_a_damaged_piece_warns_only_if_it_reaches_the_intact_one(void **state)
{
    struct bench *b = start(state);
    put_face(b->car, "body_sets[1].pieces[5].mesh", (podfmt_face){.corner_count = 3});
    podfmt_scene_free(b->scene);
    b->scene = scene_with(b->car, PODFMT_OPTION_BODY_SET, 1);
    draft_node(&b->piece, b->scene, "front_left");
    scale_draft(&b->piece, 2, 2);
    assert_written(b, &b->piece, 1);
    assert_string_equal(b->piece.warnings, "");
    b->piece.flags = PODFMT_SET_ALL_SETS;
    assert_written(b, &b->piece, 1);
    assert_says(b->piece.warnings, "--rebuild");
    assert_int_equal(got(b->car, FRONT_LEFT, "triangle_count"), 1);
}

static void node_past_the_files_reach_is_refused(void **state)
{
    struct bench *b = start(state);
    b->piece.node.transform[3] = 40000;
    assert_refused(b, PODFMT_ERROR_VALUE, "up to 32767 meters");
    b->wheel.node.transform[3] = 40000;
    assert_int_equal(write_back(b->car, b->scene, &b->wheel), PODFMT_ERROR_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(same_triangles_in_another_order_and_frame_change_nothing, stop),
        cmocka_unit_test_teardown(stretched_piece_keeps_its_texels_material_and_name, stop),
        cmocka_unit_test_teardown(all_sets_get_the_piece_when_asked, stop),
        cmocka_unit_test_teardown(mirroring_transform_keeps_the_outside_out, stop),
        cmocka_unit_test_teardown(material_is_what_its_name_says, stop),
        cmocka_unit_test_teardown(new_color_is_stored_but_not_on_a_texture, stop),
        cmocka_unit_test_teardown(moved_wheel_changes_only_its_record, stop),
        cmocka_unit_test_teardown(resized_wheel_changes_its_radius_and_its_mesh, stop),
        cmocka_unit_test_teardown(what_is_not_stored_gives_a_warning, stop),
        cmocka_unit_test_teardown(node_without_triangles_empties_the_piece, stop),
        cmocka_unit_test_teardown(what_a_car_cannot_hold_is_refused, stop),
        cmocka_unit_test_teardown(faces_that_did_not_change_keep_their_bytes, stop),
        cmocka_unit_test_teardown(uv_within_half_a_texel_of_the_page_is_clamped, stop),
        cmocka_unit_test_teardown(wheel_where_there_was_none_gives_the_record_its_place, stop),
        cmocka_unit_test_teardown(scene_serves_its_file_and_a_copy_but_no_other, stop),
        cmocka_unit_test_teardown(wrong_or_stopped_call_changes_nothing, stop),
        cmocka_unit_test_teardown(edit_of_a_damaged_piece_warns_only_if_it_reaches_the_intact_one,
                                  stop),
        cmocka_unit_test_teardown(node_past_the_files_reach_is_refused, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
