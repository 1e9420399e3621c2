#include "lib/make/made_car.h"

#include <podfmt/exchange.h>

/* 4 m long and 1.3 m high, on the toy's wheels. */
static struct toy lump_on_wheels(uint32_t material, int rings)
{
    struct toy toy = toy_start();
    toy.simplify = podfmt_simplify;
    toy.material = material;
    toy_node(&toy, "body");
    toy_lump(&toy, SPOT(0, 0.8, 0), SPOT(0.8, 0.5, 2), rings);
    toy_wheels(&toy, (const char *[]){"wheels", NULL, NULL, NULL}, 32);
    return toy;
}

/* Each triangle of the body gets another material than its neighbors, which looks the same. */
static void riddle_with_seams(struct toy *toy)
{
    uint32_t *materials = (void *)toy->materials[0].data;
    const struct spot *at = (const void *)toy->positions[0].data;
    toy->palette[TOY_GLASS] = toy->palette[TOY_RED];
    for (size_t t = 0; t < toy->nodes[0].triangle_count; t++)
        materials[t] = t % 2 ? TOY_GLASS : TOY_RED;
    for (size_t t = 0; t < toy->nodes[0].triangle_count; t++)
        materials[t] = at[3 * t].z < 0 ? TOY_BLUE : materials[t];
}

static podfmt_file *assert_simplified(struct toy *toy, int most)
{
    podfmt_file *car = car_of(toy, CHOICES("scale", "1", "triangles", spelled("%d", most)));
    assert_string_equal(warnings, "");
    assert_in_range(all_faces(car), most * 8 / 10, most);
    assert_toy_wheels(car, 0.06);
    assert_about(number_at(car, "proxies[0].box.extent[0]"), 2, 0.1);
    assert_about(number_at(car, "proxies[0].box.extent[1]"), 0.8, 0.08);
    return car;
}

static void smooth_model_keeps_its_texture(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_PICTURE, 30);
    podfmt_file *car = assert_simplified(&toy, 600);
    assert_false(strstr(notes, "baked"));
    assert_top_color(car, 0.1, -0.4, 0x00FF00);
    assert_top_color(car, 0.1, 0.4, 0xFFFF00);
}

static void flat_shaded_model_gets_there_too(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 30);
    memset(toy.normals[0].data, 0, toy.normals[0].size);
    assert_top_color(assert_simplified(&toy, 600), 0.1, 1, 0xFF0000);
}

static void model_full_of_seams_is_baked(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 30);
    riddle_with_seams(&toy);
    toy_node(&toy, "wing");
    toy.material = TOY_PICTURE;
    toy_box(&toy, SPOT(-0.7, 1.5, 0.7), SPOT(0.7, 1.6, 1.9));
    podfmt_file *car = assert_simplified(&toy, 600);
    assert_true(text_has(notes, "baked"));
    assert_top_color(car, 0.1, 0.3, 0xFF0000);
    assert_top_color(car, 0.1, -0.4, 0x0000FF);
    assert_top_color(car, 0.1, 1.2, 0xFFFF00);
}

static void stripes_in_vertex_colors_are_baked(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 40);
    const struct spot *at = (const void *)toy.positions[0].data;
    struct pile colors = {0};
    for (size_t v = 0; v < 3 * (size_t)toy.nodes[0].triangle_count; v++)
        pile_add(&colors, (const float[]){fabsf(at[v].z - 0.5f) > 0.2f ? 1.0f : 0.0f, 1, 1},
                 3 * sizeof(float));
    toy.nodes[0].colors = (const void *)colors.data;
    podfmt_file *car = assert_simplified(&toy, 300);
    pile_free(&colors);
    assert_top_color(car, 0.1, 0.05, 0xFF0000);
    assert_top_color(car, 0.1, 0.5, 0x000000);
    assert_top_color(car, 0.1, 0.95, 0xFF0000);
}

static void small_parts_go_before_the_body_does(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 16);
    toy_node(&toy, "rivets");
    for (int i = 0; i < 300; i++) {
        double x = i % 10 * 0.1 - 0.5, z = i * 0.01 - 1.5;
        toy_box(&toy, SPOT(x, 1.3, z), SPOT(x + 0.01, 1.31, z + 0.01));
    }
    assert_top_color(assert_simplified(&toy, 700), 0.05, 1.7, 0xFF0000);
}

static void what_is_hidden_goes_first(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    size_t outside = all_faces(car_of(&toy, AS_MODELED));
    toy = whole_toy();
    toy.simplify = podfmt_simplify;
    toy_node(&toy, "engine");
    toy_lump(&toy, SPOT(0, 0.6, 1), SPOT(0.3, 0.2, 0.5), 25);
    assert_int_equal(all_faces(car_of(&toy, AS_MODELED)), outside);
    assert_true(text_has(notes, "2400 were hidden"));
}

/* Sheets that cross at every point leave no edge that may collapse. */
static void tangle_is_wrapped(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy.simplify = podfmt_simplify;
    toy_node(&toy, "voxels");
    for (int i = 0; i < 6 * 4 * 16; i++) {
        int x = i % 6 - 3, y = i / 6 % 4, z = i / 24 - 8;
        if ((x + y + z) % 2 == 0)
            toy_box(&toy, SPOT(x, y, z), SPOT(x + 1, y + 1, z + 1));
    }
    podfmt_file *car = car_of(&toy, CHOICES("length", "4", "triangles", "100"));
    assert_in_range(all_faces(car), 12, 100);
    assert_about(number_at(car, "proxies[0].box.extent[0]"), 2, 0.5);
}

static void windows_of_a_baked_vob_stay_glass(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 20);
    riddle_with_seams(&toy);
    toy.palette[TOY_PICTURE] = toy_start().palette[TOY_GLASS];
    toy.material = TOY_PICTURE;
    toy_node(&toy, "dome");
    toy_lump(&toy, SPOT(0, 1.4, 0), SPOT(0.4, 0.3, 0.6), 10);
    podfmt_file *donor = lasting_file(toy_donor());
    podfmt_file *car = try_making(&toy, *podfmt_file_layout(donor), donor,
                                  choose(CHOICES("triangles", "400", "size", "128x128")));
    assert_true(text_has(notes, "baked"));
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    size_t count, glass = 0;
    const podfmt_node *node = podfmt_scene_nodes(scene, &count);
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    for (size_t t = 0; t < node->triangle_count; t++)
        glass += !!(materials[node->materials[t]].flags & PODFMT_MATERIAL_BLEND);
    assert_in_range(node->triangle_count, 300, 400);
    assert_in_range(glass, 30, 60);
    podfmt_scene_free(scene);
}

static size_t without_memory(uint32_t *indices, size_t index_count, const float *positions,
                             size_t vertex_count, size_t target, float error)
{
    (void)indices, (void)index_count, (void)positions, (void)vertex_count, (void)target,
        (void)error;
    return SIZE_MAX;
}

static void failed_or_stopped_call_leaves_nothing(void **state)
{
    (void)state;
    struct toy toy = lump_on_wheels(TOY_RED, 12);
    toy.simplify = without_memory;
    assert_not_made(&toy, CHOICES("triangles", "300"), MEMORY, "out of memory");
    toy = lump_on_wheels(TOY_RED, 12);
    riddle_with_seams(&toy);
    assert_fails_cleanly(&toy, NULL, CHOICES("triangles", "300", "pages", "1"), 11);
}

static void wrong_triangles_are_left_alone(void **state)
{
    (void)state;
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const float positions[9] = {0};
    assert_int_equal(podfmt_simplify(indices, 6, positions, 3, 3, 1), 6);
    assert_int_equal(podfmt_simplify(indices, 5, positions, 3, 3, 1), 5);
    assert_int_equal(podfmt_simplify(NULL, 6, positions, 3, 3, 1), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smooth_model_keeps_its_texture),
        cmocka_unit_test(flat_shaded_model_gets_there_too),
        cmocka_unit_test(model_full_of_seams_is_baked),
        cmocka_unit_test(stripes_in_vertex_colors_are_baked),
        cmocka_unit_test(small_parts_go_before_the_body_does),
        cmocka_unit_test(what_is_hidden_goes_first),
        cmocka_unit_test(tangle_is_wrapped),
        cmocka_unit_test(windows_of_a_baked_vob_stay_glass),
        cmocka_unit_test(failed_or_stopped_call_leaves_nothing),
        cmocka_unit_test(wrong_triangles_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
