/* The rules of base.h that hold for every function, and the static names. */
#include "support/by_page.h"

#include <math.h>

/* Without an error, the status is the same. */
#define assert_wrong_call(function, ...)                                                           \
    do {                                                                                           \
        assert_fails(podfmt_##function(__VA_ARGS__, &failure), ARGUMENT, "");                      \
        assert_int_equal(podfmt_##function(__VA_ARGS__, NULL), PODFMT_ERROR_ARGUMENT);             \
    } while (0)
#define assert_wrong_making(function, ...)                                                         \
    do {                                                                                           \
        assert_no_handle(podfmt_##function(__VA_ARGS__, &failure), ARGUMENT, "");                  \
        assert_null(podfmt_##function(__VA_ARGS__, NULL));                                         \
    } while (0)

static int stop_at_field(void *user, const podfmt_field *field)
{
    (void)user;
    (void)field;
    return -1;
}

static int stop_at_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    (void)warning;
    return 2;
}

static int stop_giving(void *user, const podfmt_field *field, podfmt_value *value)
{
    (void)value;
    return stop_at_field(user, field);
}

static const podfmt_layout vob_layout = {.kind = PODFMT_KIND_VOB};

static void null_is_a_wrong_call_where_files_come_and_go(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-retail.BV4");
    podfmt_kind kind;
    podfmt_cipher cipher = {1, 12};
    size_t size;
    assert_wrong_call(options_set, NULL, PODFMT_OPTION_LOD, 0);
    assert_wrong_call(detect_path, NULL, NULL, &kind);
    assert_wrong_call(detect_memory, NULL, 1, NULL, &kind);
    assert_wrong_call(detect_memory, "a", 1, NULL, NULL);
    assert_wrong_call(detect_stream, NULL, tap_seek, NULL, NULL, &kind);
    assert_wrong_making(load_path, NULL, NULL);
    assert_wrong_making(load_memory, NULL, 1, NULL);
    assert_wrong_making(load_stream, NULL, NULL, NULL, NULL);
    assert_wrong_making(file_new, NULL, NULL);
    assert_wrong_making(build, NULL, stop_giving, NULL, NULL);
    assert_wrong_making(build, &vob_layout, NULL, NULL, NULL);
    assert_wrong_call(check, NULL, stop_at_warning, NULL);
    assert_wrong_call(check, car, NULL, NULL);
    assert_wrong_call(save_path, NULL, "never written");
    assert_wrong_call(save_path, car, NULL);
    assert_wrong_call(save_memory, NULL, NULL, 0, &size);
    assert_wrong_call(save_memory, car, NULL, 0, NULL);
    assert_wrong_call(save_stream, NULL, write_to_bytes, NULL);
    assert_wrong_call(save_stream, car, NULL, NULL);
    assert_wrong_call(unwrap, NULL, 1, &cipher, NULL, NULL, NULL);
    assert_wrong_call(unwrap, "a", 1, NULL, NULL, NULL, NULL);
    assert_wrong_call(wrap, NULL, 8, &cipher, write_to_bytes, NULL, NULL);
    assert_wrong_call(wrap, "12345678", 8, NULL, write_to_bytes, NULL, NULL);
    assert_wrong_call(wrap, "12345678", 8, &cipher, NULL, NULL, NULL);
}

static void null_is_a_wrong_call_for_the_reader(void **state)
{
    (void)state;
    podfmt_reader *reader = podfmt_reader_new(NULL);
    assert_wrong_call(reader_run_memory, NULL, "a", 1, NULL);
    assert_wrong_call(reader_run_memory, reader, NULL, 1, NULL);
    assert_wrong_call(reader_run_path, reader, NULL, NULL);
    assert_wrong_call(reader_run_stream, reader, NULL, NULL, NULL, NULL);
    assert_wrong_call(reader_run_file, reader, NULL, NULL);
    podfmt_reader_free(reader);
}

static void null_is_a_wrong_call_for_fields(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-retail.BV4");
    const uint8_t *bytes;
    size_t size;
    assert_wrong_call(get_count, NULL, "wheels", &size);
    assert_wrong_call(get_count, car, NULL, &size);
    assert_wrong_call(get_count, car, "wheels", NULL);
    assert_wrong_call(get_int, car, "params.drive", NULL);
    assert_wrong_call(get_real, car, "params.drive", NULL);
    assert_wrong_call(get_text, car, "name", NULL, 99);
    assert_wrong_call(get_bytes, car, "container.tail", NULL, &size);
    assert_wrong_call(get_bytes, car, "container.tail", &bytes, NULL);
    assert_wrong_call(visit, NULL, "", PODFMT_VISIT_ITSELF, stop_at_field, NULL);
    assert_wrong_call(visit, car, "", PODFMT_VISIT_ITSELF, NULL, NULL);
    assert_wrong_call(set_int, NULL, "params.drive", 1);
    assert_wrong_call(set_real, car, NULL, 1);
    assert_wrong_call(set_text, car, "name", NULL);
    assert_wrong_call(set_bytes, car, "params.reserved_514", NULL, 4);
    assert_wrong_call(insert, NULL, "params.engine_curve", 0, 1);
    assert_wrong_call(remove, car, NULL, 0, 1);
    assert_saves_as(car, data_bytes("car-v4-retail.BV4"));
}

static void null_is_a_wrong_call_for_views(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-retail.BV4");
    const podfmt_vec3 *vertices;
    podfmt_picture page;
    podfmt_string string;
    size_t count;
    uint8_t bytes[768] = {0};
    assert_wrong_call(get_vertices, NULL, "shadows[0].vertices", &vertices, &count);
    assert_wrong_call(get_vertices, car, "shadows[0].vertices", NULL, &count);
    assert_wrong_call(get_vertices, car, "shadows[0].vertices", &vertices, NULL);
    assert_wrong_call(get_wheel, car, "params.wheels[0]", NULL);
    assert_wrong_call(get_string, NULL, 0, &string);
    assert_wrong_call(get_string, car, 0, NULL);
    assert_wrong_call(get_poses, car, "frames", 0, NULL, 0, NULL);
    assert_ok(podfmt_get_picture(car, "textures.pages[0]", &page, &failure));
    assert_wrong_call(picture_to_rgba, NULL, bytes, sizeof bytes);
    assert_wrong_call(picture_to_rgba, &page, NULL, SIZE_MAX);
    assert_wrong_call(sound_to_pcm, NULL, (int16_t[1]){0}, 1);
    assert_wrong_call(sound_to_pcm, &(podfmt_sound){bytes, .count = 1, .bits = 8}, NULL, 1);
    assert_wrong_call(recover_palette, NULL, car, bytes);
    assert_wrong_call(recover_palette, car, NULL, bytes);
    assert_wrong_call(recover_palette, car, car, NULL);
    assert_wrong_call(set_mesh, NULL, "shadows[0]", NULL, 0, NULL, 0);
    assert_wrong_call(set_mesh, car, "shadows[0]", NULL, 1, NULL, 0);
    assert_wrong_call(set_mesh, car, "shadows[0]", NULL, 0, NULL, 1);
    assert_wrong_call(set_picture, car, "textures.pages[0]", NULL, 128, 128, NULL);
    assert_wrong_call(set_sound, car, "", NULL, 1);
    assert_wrong_call(set_string, NULL, 0, "");
    assert_wrong_call(set_string, car, 0, NULL);
}

static void null_is_a_wrong_call_for_scenes_and_what_takes_them(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-retail.BV4");
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    podfmt_stage *stage = podfmt_stage_new(scene, NULL, 0, NULL, NULL);
    podfmt_ground ground;
    podfmt_layers layers;
    assert_wrong_call(options_choose, options_for_name(""), NULL, "1");
    assert_wrong_call(get_layers, NULL, NULL, &layers);
    assert_wrong_call(get_layers, car, NULL, NULL);
    assert_wrong_call(draw_map, car, NULL, 0, NULL, NULL, NULL);
    assert_wrong_call(stage_ground, NULL, (double[3]){0}, &ground);
    assert_wrong_call(stage_ground, stage, NULL, &ground);
    assert_wrong_call(stage_ground, stage, (double[3]){0}, NULL);
    for (size_t axis = 0; axis < 3; axis++) {
        double point[3] = {0};
        point[axis] = NAN;
        assert_wrong_call(stage_ground, stage, point, &ground);
    }
    assert_wrong_making(stage_new, scene, NULL, 1, NULL);
    assert_wrong_making(stage_new, scene, (const podfmt_scene *[2]){NULL}, 2, NULL);
    assert_wrong_making(image_new, 1, 1, NULL, NULL);
    assert_wrong_making(make, NULL, scene, NULL, NULL, NULL);
    assert_wrong_making(carry_edits, NULL, car, car, NULL);
    assert_wrong_making(carry_edits, car, car, NULL, NULL);
    podfmt_stage_free(stage);
    podfmt_scene_free(scene);
}

static void node_that_lacks_an_array_or_points_past_one_is_a_wrong_call(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-retail.BV4");
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    const podfmt_material gray = {.name = "flat_808080", .image = -1}, nameless = {.image = -1};
    const podfmt_node sound = {"front_left",
                               .positions = (float[9]){[3] = 1, [7] = 1},
                               .indices = (uint32_t[]){0, 1, 2},
                               .materials = (uint32_t[]){0},
                               .vertex_count = 3,
                               .triangle_count = 1};
    podfmt_node wrong[] = {sound, sound, sound, sound, sound, sound, sound, sound};
    wrong[0].positions = NULL;
    wrong[1].indices = NULL;
    wrong[2].materials = NULL;
    wrong[3].indices = (uint32_t[]){3, 1, 2};
    wrong[4].indices = (uint32_t[]){0, 3, 2};
    wrong[5].indices = (uint32_t[]){0, 1, 3};
    wrong[6].materials = (uint32_t[]){1};
    wrong[7].name = NULL;
    for (const podfmt_node *node = wrong; node < wrong + LENGTH(wrong); node++) {
        podfmt_scene_parts parts = {node, &gray, .node_count = 1, .material_count = 1};
        assert_wrong_call(set_node, car, scene, node, &gray, 1, 0, NULL, NULL, NULL);
        if (node->name)
            assert_wrong_making(scene_compose, &parts, NULL);
    }
    assert_wrong_call(set_node, NULL, scene, &sound, &gray, 1, 0, NULL, NULL, NULL);
    assert_wrong_call(set_node, car, NULL, &sound, &gray, 1, 0, NULL, NULL, NULL);
    assert_wrong_call(set_node, car, scene, NULL, &gray, 1, 0, NULL, NULL, NULL);
    assert_wrong_call(set_node, car, scene, &sound, &nameless, 1, 0, NULL, NULL, NULL);
    assert_saves_as(car, data_bytes("car-v4-retail.BV4"));
    assert_ok(podfmt_set_node(car, scene, &sound, &gray, 1, 0, NULL, NULL, NULL, &failure));
    podfmt_scene_free(scene);
}

static void parts_without_their_content_make_no_scene(void **state)
{
    (void)state;
    const uint8_t pixel[4] = {0};
    const podfmt_scene_parts wrong[] = {
        {.node_count = 1},
        {.nodes = &(podfmt_node){0}, .node_count = (size_t)INT32_MAX + 1},
        {.materials = &(podfmt_material){.image = -2}, .material_count = 1},
        {.images = &(podfmt_image){"", "", NULL, 1, 1}, .image_count = 1},
        {.images = &(podfmt_image){"", "", pixel, 0, 1}, .image_count = 1},
        {.images = &(podfmt_image){"", "", pixel, 1, 0}, .image_count = 1}};
    for (size_t i = 0; i < LENGTH(wrong); i++)
        assert_wrong_making(scene_compose, &wrong[i], NULL);
}

static void function_without_an_error_ignores_null(void **state)
{
    (void)state;
    podfmt_options_free(NULL);
    podfmt_options_set_name(NULL, "a");
    podfmt_options_set_allocator(NULL, NULL, NULL, NULL);
    podfmt_options_set_twin(NULL, NULL);
    podfmt_reader_on_field(NULL, stop_at_field);
    podfmt_reader_free(NULL);
    podfmt_file_free(NULL);
    podfmt_scene_free(NULL);
    podfmt_options_set_listener(NULL, NULL, NULL);
    podfmt_options_set_textures(NULL, NULL, NULL);
    podfmt_options_get_context(NULL, NULL);
    podfmt_about_name("A.BV4", NULL);
    assert_null(podfmt_file_layout(NULL));
    assert_null(podfmt_options_chosen(NULL, "yaw"));
    size_t counts[] = {1, 1, 1};
    assert_null(podfmt_scene_nodes(NULL, NULL));
    assert_null(podfmt_scene_materials(NULL, &counts[0]));
    assert_null(podfmt_scene_images(NULL, &counts[1]));
    assert_null(podfmt_scene_warnings(NULL, &counts[2]));
    assert_int_equal(counts[0] + counts[1] + counts[2], 0);
}

static void error_is_filled_only_on_failure(void **state)
{
    (void)state;
    podfmt_error error, untouched;
    memset(&error, 0x5A, sizeof error);
    memset(&untouched, 0x5A, sizeof untouched);
    /* This car is found after layouts that fail. */
    podfmt_file *car = lasting_file(podfmt_load_path("tests/data/car-v7-oem.BV7", NULL, &error));
    podfmt_reader *reader = podfmt_reader_new(NULL);
    struct bytes bytes = {0};
    podfmt_kind kind;
    podfmt_wheel wheel;
    assert_ok(podfmt_set_text(car, "name", "new", &error));
    assert_ok(podfmt_insert(car, "params.engine_curve", 0, 1, &error));
    assert_ok(podfmt_get_wheel(car, "params.wheels[0]", &wheel, &error));
    assert_ok(podfmt_save_stream(car, write_to_bytes, &bytes, &error));
    assert_ok(podfmt_reader_run_memory(reader, bytes.data, bytes.size, NULL, &error));
    assert_ok(podfmt_detect_memory(bytes.data, bytes.size - 1, NULL, &kind, &error));
    podfmt_reader_free(reader);
    assert_memory_equal(&error, &untouched, sizeof error);
}

static void any_result_but_zero_stops_a_call(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    set_bytes(vob, "tail", "odd", 3);
    assert_fails(podfmt_visit(vob, "", PODFMT_VISIT_LEAVES, stop_at_field, NULL, &failure), STOPPED,
                 "a callback stopped");
    assert_fails(podfmt_check(vob, stop_at_warning, NULL, &failure), STOPPED, "a callback stopped");
    assert_no_handle(podfmt_build(&vob_layout, stop_giving, NULL, NULL, &failure), STOPPED,
                     "a callback stopped");
}

static void counting_up_lists_the_names(void **state)
{
    (void)state;
    const char *const kinds[] = {"unknown",  "container",  "car",        "track",
                                 "pictures", "still",      "dictionary", "track-list",
                                 "car-list", "sound-bank", "replay",     "ghosts",
                                 "vob",      "smx",        "pth",        "lyt"};
    const char *const releases[] = {"", "retail", "oem", "arcade"};
    const char *const types[] = {"u8",  "i8",  "u16",   "i16",   "u32",  "i32",   "fx",
                                 "f32", "str", "chars", "bytes", "list", "record"};
    for (size_t i = 0; i < LENGTH(kinds); i++)
        assert_string_equal(podfmt_kind_name((podfmt_kind)i), kinds[i]);
    for (size_t i = 0; i < LENGTH(releases); i++)
        assert_string_equal(podfmt_release_name((podfmt_release)i), releases[i]);
    for (uint32_t i = 0; i < LENGTH(types); i++)
        assert_string_equal(podfmt_type_name(PODFMT_TYPE_U8 + i), types[i]);
    assert_true(!podfmt_kind_name(-1) && !podfmt_kind_name(LENGTH(kinds)));
    assert_true(!podfmt_release_name(-1) && !podfmt_release_name(LENGTH(releases)));
    assert_true(!podfmt_type_name(0) && !podfmt_type_name(PODFMT_TYPE_RECORD + 1));
    assert_string_equal(podfmt_version(), PODFMT_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_a_wrong_call_where_files_come_and_go),
        cmocka_unit_test(null_is_a_wrong_call_for_the_reader),
        cmocka_unit_test(null_is_a_wrong_call_for_fields),
        cmocka_unit_test(null_is_a_wrong_call_for_views),
        cmocka_unit_test(null_is_a_wrong_call_for_scenes_and_what_takes_them),
        cmocka_unit_test(node_that_lacks_an_array_or_points_past_one_is_a_wrong_call),
        cmocka_unit_test(parts_without_their_content_make_no_scene),
        cmocka_unit_test(function_without_an_error_ignores_null),
        cmocka_unit_test(error_is_filled_only_on_failure),
        cmocka_unit_test(any_result_but_zero_stops_a_call),
        cmocka_unit_test(counting_up_lists_the_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
