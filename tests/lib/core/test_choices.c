/* Choices by name, the traits of kinds, and scenes of the caller's own parts. */
#include "support/expect.h"

#include <math.h>

static void choice_is_kept_copied_and_taken_back(void **state)
{
    (void)state;
    podfmt_options *options = podfmt_options_new();
    assert_null(podfmt_options_chosen(options, "yaw"));
    assert_ok(podfmt_options_choose(options, "yaw", "-.5e-1", &failure));
    assert_ok(podfmt_options_choose(options, "set", "Wrecked", &failure));
    podfmt_options *copy = podfmt_options_copy(options);
    assert_ok(podfmt_options_choose(options, "yaw", NULL, &failure));
    assert_null(podfmt_options_chosen(options, "yaw"));
    podfmt_options_free(options);
    assert_string_equal(podfmt_options_chosen(copy, "yaw"), "-.5e-1");
    podfmt_context context;
    podfmt_options_get_context(copy, &context);
    assert_int_equal(context.body_set, 2);
    assert_int_equal(context.max_input, 256 << 20);
    podfmt_options_free(copy);
}

static void wrong_choice_is_named_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {{"yaw", "0,9"},
                                           {"yaw", ""},
                                           {"yaw", "1e"},
                                           {"yaw", "nan"},
                                           {"yaw", "1e999999"},
                                           {"pitch", "2"},
                                           {"size", "800"},
                                           {"size", "0x5"},
                                           {"size", "5x-5"},
                                           {"eye", "1,2"},
                                           {"eye", "1,2,3,4"},
                                           {"pages", "1.5"},
                                           {"show", "grid,all,x"},
                                           {"background", "12345"},
                                           {"up", "w"},
                                           {"yaw", "1e+"},
                                           {"yaw", "1e99999999999999999999999"},
                                           {"pages", "0"},
                                           {"size", "5x0"},
                                           {"background", "fffg"},
                                           {"set", "0,1"}};
    podfmt_options *options = podfmt_options_new();
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_fails(podfmt_options_choose(options, wrong[i][0], wrong[i][1], &failure), ARGUMENT,
                     spelled("--%s takes", wrong[i][0]));
        assert_string_equal(failure.path, wrong[i][0]);
        assert_null(podfmt_options_chosen(options, wrong[i][0]));
    }
    assert_fails(podfmt_options_choose(options, "jaw", "1", &failure), PATH, "jaw");
    assert_fails(podfmt_options_choose(NULL, "yaw", "1", &failure), ARGUMENT, "NULL");
    podfmt_options_free(options);
}

static void number_may_have_a_sign_an_exponent_and_any_count_of_digits(void **state)
{
    (void)state;
    struct bytes long_one = bytes_of("1", 1);
    add_filler(&long_one, '0', 1000);
    add_bytes(&long_one, "e-1000", 6);
    podfmt_options *options = options_for_name("");
    assert_ok(podfmt_options_choose(options, "pages", (char *)long_one.data, &failure));
    assert_ok(podfmt_options_choose(options, "pages", "+2.55E+2", &failure));
    assert_fails(podfmt_options_choose(options, "pages", "+2.56E+2", &failure), ARGUMENT, "255");
    assert_null(podfmt_options_chosen(options, NULL));
}

static void lod_is_both_a_choice_and_an_option(void **state)
{
    (void)state;
    podfmt_options *options = options_for_name("");
    podfmt_context context;
    assert_ok(podfmt_options_choose(options, "lod", "collision", &failure));
    podfmt_options_get_context(options, &context);
    assert_int_equal(context.lod, 2);
}

static void name_that_only_starts_like_an_extension_claims_nothing(void **state)
{
    (void)state;
    static const char *const names[] = {"A.BVX", "A.BV44", "A.IMGS"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        podfmt_name_info info;
        podfmt_about_name(names[i], &info);
        assert_int_equal(info.kind, PODFMT_KIND_UNKNOWN);
    }
}

static void every_kind_is_described(void **state)
{
    (void)state;
    podfmt_kind kind = 0;
    for (; podfmt_kind_name(kind); kind++)
        assert_true(*podfmt_about_kind(kind)->title && *podfmt_about_kind(kind)->group);
    assert_null(podfmt_about_kind(kind));
    assert_true(podfmt_about_kind(PODFMT_KIND_VOB)->traits & PODFMT_TRAIT_LAYERS);
    assert_false(podfmt_about_kind(PODFMT_KIND_VOB)->traits & PODFMT_TRAIT_POD);
}

static void name_tells_kind_version_and_family(void **state)
{
    (void)state;
    podfmt_name_info info;
    for (int version = 3; version <= 9; version++) {
        podfmt_about_name(spelled("C:\\pod.d/arc.bv%d", version), &info);
        assert_true(info.kind == PODFMT_KIND_CAR && info.version == version);
        assert_int_equal(info.bits, strchr("479", '0' + version) ? 16 : 8);
        assert_string_equal(info.family, "ARC.BV");
    }
    podfmt_about_name("XR.VOB", &info);
    assert_true(info.kind == PODFMT_KIND_VOB && info.version == 0 && !*info.family);
    const char *const silent[] = {"CIRCUITS.BIN", "ARC.BV2", "ARC.BV44", "ARC.BV", "ARC", NULL};
    for (size_t i = 0; i < sizeof silent / sizeof *silent; i++) {
        podfmt_about_name(silent[i], &info);
        assert_int_equal(info.kind, PODFMT_KIND_UNKNOWN);
    }
}

static void composed_scene_copies_shares_and_checks(void **state)
{
    (void)state;
    float positions[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint32_t indices[3] = {0, 1, 2}, first = 0;
    podfmt_node nodes[2] = {{.name = "a",
                             .positions = positions,
                             .indices = indices,
                             .materials = &first,
                             .vertex_count = 3,
                             .triangle_count = 1}};
    nodes[1] = nodes[0];
    nodes[1].name = NULL;
    podfmt_material material = {.image = -1};
    const podfmt_scene_parts parts = {nodes, &material, .node_count = 2, .material_count = 1};
    podfmt_scene *scene = podfmt_scene_compose(&parts, NULL, &failure);
    size_t count;
    const podfmt_node *kept = podfmt_scene_nodes(scene, &count);
    assert_true(count == 2 && kept[0].positions != positions &&
                kept[0].positions == kept[1].positions);
    assert_memory_equal(kept[1].positions, positions, sizeof positions);
    assert_true(!*kept[1].name && kept[1].transform[10] == 1);
    podfmt_scene_free(scene);

    material.image = 0;
    assert_no_handle(podfmt_scene_compose(&parts, NULL, &failure), ARGUMENT,
                     "an image out of range");
    positions[4] = INFINITY;
    assert_no_handle(podfmt_scene_compose(&parts, NULL, &failure), VALUE,
                     "a has a value that is not");
    indices[2] = 3;
    assert_no_handle(podfmt_scene_compose(&parts, NULL, &failure), ARGUMENT, "out of range");
    assert_no_handle(podfmt_scene_compose(NULL, NULL, &failure), ARGUMENT, "NULL");
    uint8_t *rgba;
    assert_no_handle(podfmt_image_new(UINT32_MAX, UINT32_MAX, &rgba, NULL, &failure), LIMIT,
                     "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choice_is_kept_copied_and_taken_back),
        cmocka_unit_test(wrong_choice_is_named_and_changes_nothing),
        cmocka_unit_test(number_may_have_a_sign_an_exponent_and_any_count_of_digits),
        cmocka_unit_test(lod_is_both_a_choice_and_an_option),
        cmocka_unit_test(name_that_only_starts_like_an_extension_claims_nothing),
        cmocka_unit_test(every_kind_is_described),
        cmocka_unit_test(name_tells_kind_version_and_family),
        cmocka_unit_test(composed_scene_copies_shares_and_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
