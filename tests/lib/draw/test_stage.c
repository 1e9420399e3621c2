/* Composed scenes, the ground, and the library's rules. */
#include "stage.h"

#include "support/expect.h"
#include "support/pile.h"
#include "support/stand_ins.h"

#include <math.h>

static void a_missing_normal_is_the_triangle_s_own(void **state)
{
    struct stage *stage = *state;
    struct quad *quad = add_wall(stage, 0x808080, -20, 20, -20, 20, ONE_TO_ONE);
    quad->material->flags = 0;
    draw(stage, FROM_THE_ORIGIN);
    uint32_t lit = color_at(stage, 50, 50);
    quad->normals[0][2] = 0;
    draw(stage, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(stage, lit).count, 1600);
    quad->node->normals = quad->node->uvs = quad->node->colors = NULL;
    draw(stage, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(stage, lit).count, 1600);
}

static void color_multiplies_an_image_and_stands_alone_without_uvs(void **state)
{
    struct stage *stage = *state;
    struct quad *quad = add_wall(stage, WHITE, -20, 20, -20, 20, ONE_TO_ONE);
    add_texture(stage, quad, (const uint8_t[]){255, 255, 0, 255}, 1, 1);
    quad->material->color[0] = 0;
    quad->uvs[1][0] = NAN;
    draw(stage, FROM_THE_ORIGIN);
    assert_int_equal(color_at(stage, 35, 35), GREEN);
    assert_int_equal(color_at(stage, 65, 65), GREEN | BLUE);
    quad->node->uvs = NULL;
    draw(stage, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(stage, GREEN | BLUE).count, 1600);
}

static void a_node_without_triangles_is_a_line(void **state)
{
    struct stage *stage = *state;
    add_wall(stage, RED, -20, 20, -20.5F, 20.5F, ONE_TO_ONE)->node->triangle_count = 0;
    draw(stage, FROM_THE_ORIGIN " background=white");
    assert_int_not_equal(color_at(stage, 50, 70), WHITE);
    assert_int_not_equal(color_at(stage, 70, 50), WHITE);
    assert_int_equal(color_at(stage, 50, 50), WHITE);
    assert_int_equal(color_at(stage, 30, 50), WHITE);
}

static void new_markers_show_unasked_but_only_one_way_round(void **state)
{
    add_floor(*state, WHITE, -5, 5, -5, 5, 0);
    add_floor(*state, RED, 0, 1, 0, 1, 1)->node->role = PODFMT_ROLE_REPAIR;
    add_floor(*state, GREEN, 2, 3, 2, 3, 1)->node->role = PODFMT_ROLE_LINE;
    add_floor(*state, BLUE, -3, -2, 2, 3, 1)->node->role = PODFMT_ROLE_REVERSE_LINE;
    for (int reverse = 0; reverse < 2; reverse++) {
        draw(*state, reverse ? "show=lines reverse=1" : "show=lines");
        assert_true(patch_of(*state, RED).count > 0);
        assert_int_equal(patch_of(*state, GREEN).count > 0, !reverse);
        assert_int_equal(patch_of(*state, BLUE).count > 0, reverse);
    }
}

static void assert_ground(const podfmt_stage *stage, const double from[3], const double at[3],
                          int under)
{
    podfmt_ground ground;
    assert_ok(podfmt_stage_ground(stage, from, &ground, &failure));
    for (size_t i = 0; i < 3; i++)
        assert_true(fabs(ground.point[i] - at[i]) < 1e-6);
    assert_true(ground.normal[2] > 0.5);
    assert_int_equal(ground.under, under);
}

/* POD's x, y and z are the scene's z, x and y. */
static void the_ground_is_the_first_under_a_point_or_else_the_nearest(void **state)
{
    podfmt_stage *stage = set_up(*state, NULL);
    podfmt_ground none;
    assert_fails(podfmt_stage_ground(stage, (double[]){0, 0, 0}, &none, &failure), VALUE, "ground");
    podfmt_stage_free(stage);

    add_quad(*state, RED, (const float[4][3]){{0, 2, 20}, {10, 2, 20}, {10, 0, 0}, {0, 0, 0}});
    add_floor(*state, GREEN, 0, 10, 8, 12, 6);
    add_floor(*state, BLUE, 0, 10, 0, 20, 8)->node->role = PODFMT_ROLE_PROP;
    add_wall(*state, WHITE, 0, 10, 0, 5, -2);
    stage = set_up(*state, NULL);
    assert_ground(stage, (double[]){10, 5, 3}, (double[]){10, 5, 1}, 1);
    assert_ground(stage, (double[]){10, 5, 9}, (double[]){10, 5, 6}, 1);
    assert_ground(stage, (double[]){-3, 4, 0}, (double[]){0, 4, 0}, 0);
    assert_ground(stage, (double[]){10.1, 5, 0}, (double[]){10, 5, 1}, 0);
    podfmt_stage_free(stage);
}

static podfmt_image *any_texture(void *user, const char *name, int32_t skin,
                                 const podfmt_options *options, podfmt_error *error)
{
    (void)user, (void)name, (void)skin;
    uint8_t *rgba;
    return podfmt_image_new(2, 2, &rgba, options, error);
}

static podfmt_status draw_somehow(const podfmt_file *file, bool as_map,
                                  const podfmt_options *options)
{
    struct pile map = {0};
    podfmt_image *image = as_map ? NULL : podfmt_draw(file, NULL, 0, options, &failure);
    bool drawn = as_map ? !podfmt_draw_map(file, &file, 1, pile_add, &map, options, &failure)
                        : image != NULL;
    podfmt_image_free(image);
    pile_free(&map);
    return drawn ? PODFMT_OK : failure.code;
}

static int stop(void *user, podfmt_level level, const podfmt_error *message)
{
    (void)user, (void)message;
    return level == PODFMT_LEVEL_PROGRESS;
}

static podfmt_file *example(const char *name)
{
    return lasting_file(podfmt_load_path(spelled("examples/data/%s", name), NULL, &failure));
}

static void each_allocation_may_fail_and_leaves_nothing(void **state)
{
    (void)state;
    const char *names[] = {"SWIFT.vob", "MENU.IMG", "ISLAND.BL4"};
    for (size_t i = 0; i < 3; i++) {
        const podfmt_file *file = example(names[i]);
        podfmt_options *options = view_with("size=8x8");
        podfmt_options_set_textures(options, any_texture, NULL);
        struct heap heap = {0};
        heap_serve(&heap, options);
        assert_ok(draw_somehow(file, i == 2, options));
        /* Under AddressSanitizer there are thousands. */
        for (size_t calls = heap.calls, at = calls; at > 0;
             at -= at + 40 > calls || at < 40 ? 1 : at / 10) {
            heap = (struct heap){.fails_at = at};
            assert_fails(draw_somehow(file, i == 2, options), MEMORY, "memory");
            assert_int_equal(heap.blocks, 0);
        }
        podfmt_options_free(options);
    }
}

static void a_frame_keeps_to_the_limit_and_can_be_stopped(void **state)
{
    add_floor(*state, RED, 0, 1, 0, 1, 0);
    podfmt_scene *scene = podfmt_scene_compose(&((struct stage *)*state)->parts, NULL, NULL);
    podfmt_stage *stage =
        podfmt_stage_new(scene, NULL, 0, options_with(PODFMT_OPTION_MAX_MEMORY, 1 << 20), NULL);
    podfmt_options *small = view_with(""), *large = view_with("size=1000x1000");
    assert_no_handle(podfmt_stage_draw(stage, large, NULL, &failure), LIMIT, "1048576 bytes");
    assert_non_null(podfmt_stage_draw(stage, small, NULL, &failure));
    podfmt_options_set_listener(small, stop, NULL);
    assert_no_handle(podfmt_stage_draw(stage, small, NULL, &failure), STOPPED, "");
    podfmt_options_free(small);
    podfmt_options_free(large);
    podfmt_stage_free(stage);
    podfmt_scene_free(scene);
}

static void null_is_refused(void **state)
{
    (void)state;
    assert_no_handle(podfmt_draw(NULL, NULL, 0, NULL, &failure), ARGUMENT, "NULL");
    assert_no_handle(podfmt_draw(example("COMET.BV4"), NULL, 1, NULL, &failure), ARGUMENT, "NULL");
    assert_no_handle(podfmt_stage_new(NULL, NULL, 0, NULL, &failure), ARGUMENT, "NULL");
    assert_no_handle(podfmt_stage_draw(NULL, NULL, NULL, &failure), ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_missing_normal_is_the_triangle_s_own),
        STAGE_TEST(color_multiplies_an_image_and_stands_alone_without_uvs),
        STAGE_TEST(a_node_without_triangles_is_a_line),
        STAGE_TEST(new_markers_show_unasked_but_only_one_way_round),
        STAGE_TEST(the_ground_is_the_first_under_a_point_or_else_the_nearest),
        STAGE_TEST(each_allocation_may_fail_and_leaves_nothing),
        STAGE_TEST(a_frame_keeps_to_the_limit_and_can_be_stopped),
        STAGE_TEST(null_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
