/* Which pixels a face covers, and in what color. */
#include "stage.h"

#include <float.h>
#include <stdlib.h>

static const uint8_t four_colors[16] = {255, 0, 0,   255, 0,   255, 0,   255,
                                        0,   0, 255, 255, 255, 255, 255, 0};

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

static struct quad *add_square(struct stage *stage, uint32_t color, float half, float z)
{
    float meters = half * z / ONE_TO_ONE;
    return add_wall(stage, color, -meters, meters, -meters, meters, z);
}

static void make_glass(struct quad *quad)
{
    quad->material->flags |= PODFMT_MATERIAL_BLEND;
    quad->material->color[3] = 0.5F;
}

static void a_face_covers_the_pixels_whose_centers_it_holds(void **state)
{
    add_wall(*state, RED, 10.4F, 30.6F, 5, 15, ONE_TO_ONE);
    draw(*state, FROM_THE_ORIGIN);
    assert_memory_equal(&((struct patch){21 * 10, 60, 80, 35, 44}),
                        (struct patch[]){patch_of(*state, RED)}, sizeof(struct patch));
}

static void the_nearer_face_shows_in_either_order(void **state)
{
    add_square(*state, RED, 10, -10);
    add_square(*state, GREEN, 20, -20);
    add_square(*state, BLUE, 5, -5);
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, BLUE).count, 100);
    assert_int_equal(patch_of(*state, RED).count, 400 - 100);
    assert_int_equal(patch_of(*state, GREEN).count, 1600 - 400);
}

static void a_decal_shows_whole_on_the_face_before_it(void **state)
{
    struct quad *road = add_floor(*state, RED, -500, 500, -900, 10, -2);
    add_floor(*state, GREEN, -1, 2, -9, -4, -2);
    draw(*state, "eye=0,0,0 yaw=0.2 pitch=0.3");
    int on_the_road = patch_of(*state, GREEN).count;
    road->node->triangle_count = 0;
    draw(*state, "eye=0,0,0 yaw=0.2 pitch=0.3");
    assert_in_range(on_the_road, 100, SIDE * SIDE);
    assert_int_equal(on_the_road, patch_of(*state, GREEN).count);
}

static void a_back_shows_only_if_two_sided(void **state)
{
    add_wall(*state, RED, -10, -20, 0, 10, ONE_TO_ONE);
    add_wall(*state, GREEN, 20, 10, 0, 10, ONE_TO_ONE)->material->flags |=
        PODFMT_MATERIAL_TWO_SIDED;
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, RED).count, 0);
    assert_int_equal(patch_of(*state, GREEN).count, 100);
}

static void a_mirroring_transform_keeps_the_front(void **state)
{
    add_wall(*state, RED, 10, 20, 0, 10, ONE_TO_ONE)->node->transform[0] = -1;
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, RED).left, 30);
}

/* In glass, a missed pixel stays black and one drawn twice is brighter. The corners lie on pixel
 * centers from the origin, and the other views clip the mesh. */
static void neighbors_cover_each_pixel_once(void **state)
{
    enum {
        CELLS = 12
    };
    float at[CELLS + 1][CELLS + 1][2];
    uint32_t seed = 1;
    for (int y = 0; y <= CELLS; y++)
        for (int x = 0; x <= CELLS; x++)
            for (int c = 0; c < 2; c++) {
                int n = (c ? y : x) - CELLS / 2;
                int meters = (abs(n) == CELLS / 2 ? 5000 : 9) * n + (int)(next_random(&seed) % 3);
                at[y][x][c] = (float)meters + 0.5F;
            }
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            const float *a = at[y][x], *b = at[y][x + 1], *c = at[y + 1][x + 1], *d = at[y + 1][x];
            const float corners[4][3] = {{a[0], a[1], ONE_TO_ONE},
                                         {b[0], b[1], ONE_TO_ONE},
                                         {c[0], c[1], ONE_TO_ONE},
                                         {d[0], d[1], ONE_TO_ONE}};
            make_glass(add_quad(*state, WHITE, corners));
        }
    const char *views[] = {FROM_THE_ORIGIN, "eye=0,0,0 yaw=0.7 pitch=0.3 samples=16",
                           "eye=-86,3,4 yaw=-0.6 pitch=0.5",
                           "eye=0,0.5,0.5 yaw=0 pitch=0 zoom=900"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        draw(*state, views[i]);
        assert_int_equal(patch_of(*state, 0x808080).count, SIDE * SIDE);
    }
}

static void a_floor_that_runs_behind_the_camera_reaches_the_picture_s_foot(void **state)
{
    add_floor(*state, RED, -9000, 9000, -9000, 9000, -1);
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, RED).count, SIDE * SIDE / 2);
    assert_int_equal(patch_of(*state, RED).top, SIDE / 2);
}

static void a_texture_stands_upright_and_is_not_filtered(void **state)
{
    add_texture(*state, add_square(*state, WHITE, 20, -10), four_colors, 2, 2);
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(color_at(*state, 49, 49), RED);
    assert_int_equal(color_at(*state, 50, 49), GREEN);
    assert_int_equal(color_at(*state, 49, 50), BLUE);
    assert_int_equal(patch_of(*state, WHITE).count, 400);
}

/* The texture's halves meet at z = -6, which is 86.6 * 2 / 6 = 28.9 rows below the horizon. */
static void a_texture_keeps_its_perspective_when_clipped(void **state)
{
    add_texture(*state, add_floor(*state, WHITE, -40, 40, -26, 14, -2), four_colors, 2, 2);
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, RED).bottom, 78);
    assert_int_equal(patch_of(*state, BLUE).top, 79);
}

static void a_texture_tiles(void **state)
{
    struct quad *quad = add_square(*state, WHITE, 20, -10);
    add_texture(*state, quad, four_colors, 2, 2);
    quad->uvs[0][0] = quad->uvs[3][0] = -1;
    draw(*state, FROM_THE_ORIGIN);
    for (int i = 0; i < 4; i++)
        assert_int_equal(color_at(*state, 35 + 10 * i, 40), i % 2 ? GREEN : RED);
}

static void a_cutout_shows_what_is_behind_its_clear_texels(void **state)
{
    struct quad *fence = add_square(*state, WHITE, 20, -10);
    add_texture(*state, fence, four_colors, 2, 2);
    fence->material->flags |= PODFMT_MATERIAL_CUTOUT;
    add_square(*state, 0x123456, 20, -20);
    add_square(*state, 0x654321, 5, -5);
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, 0x123456).count, 400 - 25);
    assert_int_equal(patch_of(*state, RED).count, 400 - 25);
}

static void glass_is_mixed_from_back_to_front(void **state)
{
    make_glass(add_square(*state, RED, 20, -5));
    make_glass(add_square(*state, GREEN, 20, -10));
    add_square(*state, BLUE, 20, -20);
    make_glass(add_square(*state, WHITE, 20, -30));
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(color_at(*state, 50, 50), 0x804040);
}

static void a_texture_of_any_size_paints_only_what_takes_it(void **state)
{
    struct stage *stage = *state;
    add_wall(stage, 0x404040, -30, 30, -10, 0, ONE_TO_ONE);
    uint8_t stripes[12] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0};
    add_texture(stage, add_wall(stage, 0x404040, -30, 30, 0, 10, ONE_TO_ONE), stripes, 3, 1);
    draw(stage, FROM_THE_ORIGIN);
    assert_int_equal(color_at(stage, 30, 45), RED);
    assert_int_equal(color_at(stage, 50, 45), GREEN);
    assert_int_equal(color_at(stage, 70, 45), BLUE);
    assert_int_equal(patch_of(stage, 0x404040).count, 600);
}

static void vertex_colors_multiply_and_stop_at_white(void **state)
{
    struct quad *quad = add_square(*state, 0x808080, 20, -10);
    for (int i = 0; i < 4; i++) {
        quad->colors[i][0] = 0.5F;
        quad->colors[i][1] = 1.5F;
        quad->colors[i][2] = 3;
    }
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, 0x40C0FF).count, 1600);
}

static void light_is_even_on_a_flat_face_and_grows_toward_a_normal_that_points_up(void **state)
{
    struct quad *quad = add_square(*state, 0x808080, 20, -10);
    quad->material->flags = 0;
    draw(*state, FROM_THE_ORIGIN);
    assert_int_equal(patch_of(*state, color_at(*state, 50, 50)).count, 1600);
    for (int i = 2; i < 4; i++) {
        quad->normals[i][1] = 1;
        quad->normals[i][2] = 0;
    }
    draw(*state, FROM_THE_ORIGIN);
    assert_true(color_at(*state, 50, 32) > color_at(*state, 50, 50));
    assert_true(color_at(*state, 50, 50) > color_at(*state, 50, 68));
}

static void an_edge_pixel_has_the_share_that_is_covered(void **state)
{
    struct stage *stage = *state;
    add_wall(stage, RED, -10, 0.33F, -10, 10, ONE_TO_ONE);
    draw(stage, FROM_THE_ORIGIN " samples=9");
    assert_int_equal(color_at(stage, 50, 50), 0x550000);
    draw(stage, FROM_THE_ORIGIN " samples=9 background=transparent");
    assert_memory_equal(stage->rgba + (size_t)(50 * SIDE + 49) * 4,
                        "\xFF\0\0\xFF\xFF\0\0\x55\0\0\0\0", 12);
}

static float wild_number(uint32_t *seed)
{
    static const float sizes[] = {0, FLT_MIN, 1e-9F, 1, 1, 30, 30, 1e6F, 1e20F, FLT_MAX};
    float size = sizes[next_random(seed) % (sizeof sizes / sizeof *sizes)];
    return size * ((float)(next_random(seed) % 201) / 100 - 1);
}

static void make_wild(float *numbers, size_t size, uint32_t *seed)
{
    for (size_t i = 0; i < size / sizeof *numbers; i++)
        numbers[i] = wild_number(seed);
}

/* Under the sanitizers, this also finds overflows and stray accesses. */
static void wild_numbers_draw_an_opaque_picture(void **state)
{
    struct stage *stage = *state;
    const char *views[] = {"show=lines", "view=top zoom=1000 show=lines", FROM_THE_ORIGIN,
                           "eye=1e12,-1e12,1 zoom=0.01"};
    for (uint32_t round = 0, seed = 7; round < 200; round++) {
        stage->parts.node_count = 0;
        stage->parts.kind = round % 13 ? PODFMT_KIND_SMX : PODFMT_KIND_VOB;
        for (int i = 0; i < 6; i++) {
            struct quad *quad = add_square(stage, WHITE, 1, -1);
            make_wild((float *)quad->positions, sizeof quad->positions, &seed);
            make_wild((float *)quad->uvs, sizeof quad->uvs, &seed);
            make_wild((float *)quad->colors, sizeof quad->colors, &seed);
            make_wild(quad->material->color, sizeof quad->material->color, &seed);
            if (i == 0)
                make_wild(quad->node->transform, sizeof quad->node->transform, &seed);
            if (i % 2)
                add_texture(stage, quad, four_colors, 2, 2);
            quad->material->flags = next_random(&seed) % 64;
            quad->node->role = i < 4 ? PODFMT_ROLE_GROUND : PODFMT_ROLE_LINE;
        }
        draw(stage, views[round % 4]);
        for (size_t i = 3; i < sizeof stage->rgba; i += 4)
            assert_int_equal(stage->rgba[i], 255);
    }
}

static void placements_past_the_limit_are_refused(void **state)
{
    struct stage *stage = *state;
    static const uint32_t zeros[3 * 50000];
    podfmt_node *first = add_square(stage, RED, 1, -1)->node;
    first->indices = first->materials = zeros;
    first->triangle_count = 50000;
    for (int i = 0; i < 100; i++)
        *add_square(stage, RED, 1, -1)->node = *first;
    podfmt_error error;
    assert_null(set_up(stage, &error));
    assert_int_equal(error.code, PODFMT_ERROR_LIMIT);
}

static void a_picture_covered_over_and_over_is_refused(void **state)
{
    enum {
        TRIANGLES = 20000
    };
    static uint32_t indices[TRIANGLES * 3], materials[TRIANGLES];
    for (uint32_t i = 0; i < TRIANGLES * 3; i++)
        indices[i] = i % 3;
    struct quad *quad = add_wall(*state, RED, -30, 10, -10, 30, -1);
    quad->node->indices = indices;
    quad->node->materials = materials;
    quad->node->triangle_count = TRIANGLES;
    podfmt_error error;
    assert_int_equal(try_to_draw(*state, FROM_THE_ORIGIN, &error), PODFMT_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_face_covers_the_pixels_whose_centers_it_holds),
        STAGE_TEST(the_nearer_face_shows_in_either_order),
        STAGE_TEST(a_decal_shows_whole_on_the_face_before_it),
        STAGE_TEST(a_back_shows_only_if_two_sided),
        STAGE_TEST(a_mirroring_transform_keeps_the_front),
        STAGE_TEST(neighbors_cover_each_pixel_once),
        STAGE_TEST(a_floor_that_runs_behind_the_camera_reaches_the_picture_s_foot),
        STAGE_TEST(a_texture_stands_upright_and_is_not_filtered),
        STAGE_TEST(a_texture_keeps_its_perspective_when_clipped),
        STAGE_TEST(a_texture_tiles),
        STAGE_TEST(a_cutout_shows_what_is_behind_its_clear_texels),
        STAGE_TEST(glass_is_mixed_from_back_to_front),
        STAGE_TEST(a_texture_of_any_size_paints_only_what_takes_it),
        STAGE_TEST(vertex_colors_multiply_and_stop_at_white),
        STAGE_TEST(light_is_even_on_a_flat_face_and_grows_toward_a_normal_that_points_up),
        STAGE_TEST(an_edge_pixel_has_the_share_that_is_covered),
        STAGE_TEST(wild_numbers_draw_an_opaque_picture),
        STAGE_TEST(placements_past_the_limit_are_refused),
        STAGE_TEST(a_picture_covered_over_and_over_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
