#include "support/scenes.h"

#include <string.h>

#define FRONT_LEFT "body_sets[0].pieces[5].mesh"

static const podfmt_face orange_quad = {.corner_count = 4, .paint = 0xFF8000};
static const podfmt_face textured = {
    .corner_count = 3, .shading = PODFMT_SHADING_TEXGOU, .uvs = {{0, 64}, {127, 64}, {127, 255}}};

static const podfmt_image *only_image(const podfmt_scene *scene)
{
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    assert_int_equal(count, 1);
    return images;
}

static void lopsided_quad_keeps_its_front_left_and_top(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    put_face(car, FRONT_LEFT, orange_quad);
    podfmt_scene *scene = scene_with(car, 0, 0);
    podfmt_file_free(car);

    const podfmt_node *node = node_named(scene, "front_left");
    assert_string_equal(node->path, FRONT_LEFT);
    assert_int_equal(node->triangle_count, 2);
    const double corners[6][3] = {{0, 0, 0}, {0, 0, 2}, {1, 0, 2},
                                  {0, 0, 0}, {1, 0, 2}, {1, 0.5, 0}};
    for (size_t i = 0; i < 6; i++)
        assert_corner(node, i, corners[i]);
    assert_int_equal(node->faces[1], 0);
    /* Newell's normal is (0.5, -1, 4) in the file. */
    assert_normal(node, 5, POINT(-0.240772, 0.963087, 0.120386));
    const podfmt_material *material = material_on(scene, node, 0);
    assert_string_equal(material->name, "flat_ff8000_flags0");
    assert_near(material->color[1], 128 / 255.0);
    assert_int_equal(material->flags, 0);
    podfmt_scene_free(scene);
}

static void body_set_is_chosen(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    put_face(car, FRONT_LEFT, orange_quad);
    put_face(car, "body_sets[2].pieces[0].mesh", orange_quad);
    podfmt_scene *scene = scene_with(car, PODFMT_OPTION_BODY_SET, 2);
    assert_int_equal(node_count(scene), 10);
    assert_int_equal(node_named(scene, "front_left")->triangle_count, 0);
    assert_int_equal(node_named(scene, "rear_right")->triangle_count, 2);
    finish(car, scene);
}

static double wheel_height(const podfmt_file *car)
{
    podfmt_scene *scene = scene_with(car, 0, 0);
    const podfmt_node *wheel = node_named(scene, "wheel_front_left");
    assert_int_equal(wheel->role, PODFMT_ROLE_WHEEL);
    assert_near(wheel->transform[3], 1.25);
    assert_near(wheel->transform[11], 1.5);
    double height = wheel->transform[7];
    podfmt_scene_free(scene);
    return height;
}

static void wheel_stands_on_the_shadow_if_that_is_near_below(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    put_face(car, FRONT_LEFT, orange_quad);
    put_all(car, "params.wheels[2]", "position", POINT(1.5, 1.25, 9), 3);
    put(car, "params.wheels[2]", "radius", 0.25);
    put(car, "params.wheels[1]", "radius", 0.5);
    assert_near(wheel_height(car), -0.45 * 0.5 + 0.25);

    put_face(car, "shadows[0]", orange_quad);
    put(car, "shadows[0]", "vertices[0][2]", -1);
    assert_near(wheel_height(car), -1 + 0.25);
    put(car, "shadows[0]", "vertices[0][2]", -1.01);
    assert_near(wheel_height(car), -0.45 * 0.5 + 0.25);
    put(car, "shadows[0]", "vertices[0][2]", 0.1);
    assert_near(wheel_height(car), -0.45 * 0.5 + 0.25);
    podfmt_file_free(car);
}

static void odd_texel_reaches_its_far_edge(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    add_item(car, "textures", "pages");
    put_face(car, FRONT_LEFT, textured);
    podfmt_scene *scene = scene_with(car, 0, 0);
    const podfmt_node *node = node_named(scene, "front_left");
    assert_uv(node, 0, 0, 0.25);
    assert_uv(node, 2, 0.5, 1);
    assert_int_equal(material_on(scene, node, 0)->flags, PODFMT_MATERIAL_SMOOTH);
    assert_int_equal(material_on(scene, node, 0)->image, 0);
    assert_int_equal(only_image(scene)->width, 128);
    assert_string_equal(only_image(scene)->path, "textures.pages[0]");
    assert_int_equal(only_image(scene)->rgba[3], 0xFF);
    finish(car, scene);
}

static void black_is_clear_only_under_its_flag(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    add_item(car, "textures", "pages");
    podfmt_face face = textured;
    face.flags = PODFMT_FACE_BLACK_IS_CLEAR | PODFMT_FACE_TWO_SIDED;
    put_face(car, FRONT_LEFT, face);
    podfmt_scene *scene = scene_with(car, 0, 0);
    const podfmt_material *material = material_on(scene, node_named(scene, "front_left"), 0);
    assert_string_equal(material->name, "texgou_page0_flags500");
    assert_int_equal(material->flags,
                     PODFMT_MATERIAL_SMOOTH | PODFMT_MATERIAL_CUTOUT | PODFMT_MATERIAL_TWO_SIDED);
    assert_int_equal(only_image(scene)->rgba[3], 0);
    finish(car, scene);
}

static void zero_palette_is_gray_unless_a_twin_gives_it(void **state)
{
    (void)state;
    static uint8_t indexes[256 * 256], red[128 * 128 * 2];
    memset(indexes, 77, sizeof indexes);
    for (size_t i = 1; i < sizeof red; i += 2)
        red[i] = 0xF8;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 3), *twin = blank_model(PODFMT_KIND_CAR, 4);
    add_item(car, "textures", "pages");
    add_item(twin, "textures", "pages");
    const char *pixels = "textures.pages[0].pixels";
    assert_int_equal(podfmt_set_bytes(car, pixels, indexes, sizeof indexes, NULL), PODFMT_OK);
    assert_int_equal(podfmt_set_bytes(twin, pixels, red, sizeof red, NULL), PODFMT_OK);

    podfmt_scene *scene = scene_with(car, 0, 0);
    assert_scene_warns(scene, "palette of zeros");
    assert_memory_equal(only_image(scene)->rgba, ((uint8_t[]){77, 77, 77, 255}), 4);
    podfmt_scene_free(scene);

    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_twin(options, twin);
    scene = podfmt_scene_new(car, options, NULL);
    size_t warnings;
    podfmt_scene_warnings(scene, &warnings);
    assert_int_equal(warnings, 0);
    assert_memory_equal(only_image(scene)->rgba, ((uint8_t[]){255, 0, 0, 255}), 4);
    podfmt_options_free(options);
    podfmt_file_free(twin);
    finish(car, scene);
}

static void indexes_out_of_range_give_warnings(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    add_item(car, "textures", "pages");
    put_face(car, FRONT_LEFT, textured);
    put(car, FRONT_LEFT, "faces[0].page", 9);
    put_face(car, "wheels[0].mesh", orange_quad);
    put(car, "wheels[0].mesh", "faces[0].vertices[3]", 4);
    podfmt_scene *scene = scene_with(car, 0, 0);
    assert_scene_warns(scene, "page 9");
    assert_int_equal(material_on(scene, node_named(scene, "front_left"), 0)->image, -1);
    assert_scene_warns(scene, "wheels[0].mesh has no vertex");
    assert_int_equal(node_named(scene, "wheel_front_right")->triangle_count, 0);
    finish(car, scene);
}

static void what_has_no_model_has_no_scene(void **state)
{
    (void)state;
    podfmt_error error;
    size_t count = 1;
    podfmt_file *list = blank_model(PODFMT_KIND_CAR_LIST, 0);
    assert_null(podfmt_scene_new(list, NULL, &error));
    assert_int_equal(error.code, PODFMT_ERROR_VALUE);
    assert_null(podfmt_scene_new(NULL, NULL, &error));
    assert_int_equal(error.code, PODFMT_ERROR_ARGUMENT);
    assert_null(podfmt_scene_nodes(NULL, &count));
    assert_int_equal(count, 0);
    finish(list, NULL);
}

static void proxies_and_shadows_follow_the_wheels_on_request(void **state)
{
    (void)state;
    podfmt_file *car = blank_model(PODFMT_KIND_CAR, 4);
    put_face(car, "proxies[1].mesh", orange_quad);
    put_face(car, "shadows[3]", orange_quad);
    put(car, "shadows[3]", "faces[0].vertices[3]", 9);
    podfmt_options *options = podfmt_options_new();
    podfmt_options_choose(options, "show", "proxies,shadows", NULL);
    podfmt_options_choose(options, "set", "wrecked", NULL);
    podfmt_scene *scene = podfmt_scene_new(car, options, NULL);
    podfmt_options_free(options);
    assert_int_equal(node_count(scene), 10 + 2 + 2);
    assert_int_equal(node_named(scene, "proxy1")->role, PODFMT_ROLE_PROXY);
    assert_corner(node_named(scene, "proxy1"), 5, POINT(1, 0.5, 0));
    assert_int_equal(node_named(scene, "shadow3")->role, PODFMT_ROLE_SHADOW);
    assert_int_equal(node_named(scene, "shadow3")->triangle_count, 1);

    struct draft draft;
    draft_node(&draft, scene, "proxy1");
    scale_draft(&draft, 0, 2);
    assert_int_equal(write_back(car, scene, &draft), PODFMT_OK);
    assert_says(draft.warnings, "proxy1 is only shown");
    finish(car, scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lopsided_quad_keeps_its_front_left_and_top),
        cmocka_unit_test(body_set_is_chosen),
        cmocka_unit_test(wheel_stands_on_the_shadow_if_that_is_near_below),
        cmocka_unit_test(odd_texel_reaches_its_far_edge),
        cmocka_unit_test(black_is_clear_only_under_its_flag),
        cmocka_unit_test(zero_palette_is_gray_unless_a_twin_gives_it),
        cmocka_unit_test(indexes_out_of_range_give_warnings),
        cmocka_unit_test(proxies_and_shadows_follow_the_wheels_on_request),
        cmocka_unit_test(what_has_no_model_has_no_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
