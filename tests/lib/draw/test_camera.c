/* Where the camera stands, and what the options of a view accept. */
#include "stage.h"

#include "core/vector.h"

#include <stdio.h>
#include <string.h>

/* Four floors around the origin: red toward the nose, green to the left, blue behind. */
static void add_compass(struct stage *stage)
{
    add_floor(stage, RED, -1, 1, 2, 4, 0);
    add_floor(stage, GREEN, 2, 4, -1, 1, 0);
    add_floor(stage, BLUE, -1, 1, -4, -2, 0);
    add_floor(stage, WHITE, -4, -2, -1, 1, 0);
}

/* A slot at the origin, turned so that its car faces +x or -x. */
static void add_slot(struct stage *stage, uint32_t role, uint32_t color, float facing)
{
    podfmt_node *node = add_floor(stage, color, -1, 1, -1, 1, -1)->node;
    node->role = role;
    memcpy(node->transform, (float[]){0, 0, facing, 0, 0, 1, 0, 0, -facing, 0, 0, 0},
           sizeof node->transform);
}

static podfmt_camera camera_of(struct stage *stage, const char *options)
{
    draw(stage, options);
    return stage->camera;
}

static void assert_laid_out(struct stage *stage, uint32_t top, uint32_t right, uint32_t bottom,
                            uint32_t left)
{
    assert_in_range(patch_of(stage, top).bottom, 0, patch_of(stage, bottom).top);
    assert_in_range(patch_of(stage, left).right, 0, patch_of(stage, right).left);
}

static void angles_agree_with_the_c_library(void **state)
{
    (void)state;
    for (int i = -700; i <= 700; i++) {
        double angle = i / 53.0, y = 3 * sin(angle), x = 3 * cos(angle);
        assert_true(fabs(3 * sine(angle) - y) < 1e-12);
        assert_true(fabs(3 * cosine(angle) - x) < 1e-12);
        assert_true(fabs(angle_of(y, x) - atan2(y, x)) < 1e-12);
    }
}

static void yaw_0_faces_the_nose_and_more_goes_to_the_left_side(void **state)
{
    add_compass(*state);
    draw(*state, "yaw=0 pitch=1");
    assert_laid_out(*state, BLUE, GREEN, RED, WHITE);
    draw(*state, "yaw=1.57 pitch=1");
    assert_laid_out(*state, WHITE, BLUE, GREEN, RED);
    draw(*state, "pitch=-0.5");
    assert_int_equal(patch_of(*state, BLACK).count, SIDE * SIDE);
}

static void the_whole_model_is_in_the_picture_and_fills_it(void **state)
{
    add_floor(*state, RED, 500, 600, -900, -600, 40);
    const char *views[] = {"", "yaw=2 pitch=0.2", "yaw=-1 pitch=1.5", "view=top", "view=top yaw=1"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        draw(*state, views[i]);
        struct patch patch = patch_of(*state, RED);
        assert_true(patch.left > 0 && patch.top > 0);
        assert_true(patch.right < SIDE - 1 && patch.bottom < SIDE - 1);
        assert_true(patch.right - patch.left > 80 || patch.bottom - patch.top > 80);
    }
}

static void a_car_stays_at_one_distance_as_it_turns(void **state)
{
    struct stage *stage = *state;
    stage->parts.kind = PODFMT_KIND_CAR;
    add_floor(stage, RED, -1, 1, -2, 2, 0);
    assert_true(fabs(camera_of(stage, "yaw=0").pixel - camera_of(stage, "yaw=1").pixel) < 1e-9);
}

static void a_car_darkens_the_ground_under_it(void **state)
{
    struct stage *stage = *state;
    stage->parts.kind = PODFMT_KIND_CAR;
    add_floor(stage, RED, -1, 1, -2, 2, 1);
    add_floor(stage, RED, -0.1F, 0.1F, -0.1F, 0.1F, 0);
    draw(stage, "eye=0,6,0.5 yaw=1.5708 pitch=0.1 background=white");
    assert_in_range(color_at(stage, 70, 47), 0x404040, 0xA0A0A0);
    assert_int_equal(color_at(stage, 70, 95), WHITE);
}

static void a_map_has_the_file_s_y_up_and_its_x_to_the_right(void **state)
{
    struct stage *stage = *state;
    add_compass(stage);
    draw(stage, "view=top");
    assert_laid_out(stage, GREEN, RED, WHITE, BLUE);
    stage->parts.kind = PODFMT_KIND_SMX;
    draw(stage, "view=top");
    assert_laid_out(stage, RED, WHITE, BLUE, GREEN);
}

static void an_eye_is_in_the_file_s_frame(void **state)
{
    struct stage *stage = *state;
    add_compass(stage);
    draw(stage, "eye=3,0,1 pitch=1.57");
    assert_int_equal(patch_of(stage, RED).count, SIDE * SIDE);
    draw(stage, "view=top eye=0,3,0 zoom=9");
    assert_int_equal(patch_of(stage, GREEN).count, SIDE * SIDE);
    stage->parts.kind = PODFMT_KIND_SMX;
    draw(stage, "eye=3,0,1 pitch=1.57");
    assert_int_equal(color_at(stage, 50, 50), WHITE);
}

static void an_eye_without_angles_looks_at_the_middle(void **state)
{
    add_floor(*state, RED, 99, 101, 199, 201, 0);
    draw(*state, "eye=230,120,25");
    assert_int_equal(color_at(*state, 50, 50), RED);
}

static void the_start_is_seen_from_behind_the_pole_position(void **state)
{
    add_compass(*state);
    add_slot(*state, PODFMT_ROLE_START, 0x111111, 1);
    add_slot(*state, PODFMT_ROLE_START, 0x222222, -1);
    draw(*state, "view=start");
    assert_laid_out(*state, GREEN, RED, WHITE, BLUE);
    draw(*state, "view=start reverse=1");
    assert_laid_out(*state, WHITE, BLUE, GREEN, RED);
}

static void the_reverse_start_has_its_own_slots(void **state)
{
    struct stage *stage = *state;
    add_slot(stage, PODFMT_ROLE_START, RED, 1);
    add_slot(stage, PODFMT_ROLE_REVERSE_START, GREEN, 1);
    stage->nodes[1].transform[3] = 100;
    podfmt_camera camera = camera_of(stage, "view=start reverse=1");
    assert_true(camera.eye[1] > 90 && camera.eye[1] < 100 && camera.forward[1] > 0.9);
    draw(stage, "view=start reverse=1 show=grid");
    assert_true(patch_of(stage, GREEN).count > 0);
}

static void without_a_slot_there_is_no_start(void **state)
{
    podfmt_error error;
    assert_int_equal(try_to_draw(*state, "view=start", &error), PODFMT_ERROR_VALUE);
}

static void a_map_shows_the_chosen_markers_through_a_roof(void **state)
{
    add_floor(*state, WHITE, -5, 5, -5, 5, 0);
    add_slot(*state, PODFMT_ROLE_START, RED, 1);
    add_floor(*state, GREEN, 2, 3, 2, 3, -1)->node->role = PODFMT_ROLE_CHECKPOINT;
    add_floor(*state, BLUE, -3, -2, 2, 3, -1)->node->role = PODFMT_ROLE_LINE;
    const char *views[] = {"view=top show=grid", "view=top show=checkpoints", "view=top show=lines",
                           "view=top"};
    const uint32_t colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < 4; i++) {
        draw(*state, views[i]);
        for (int c = 0; c < 3; c++)
            assert_int_equal(patch_of(*state, colors[c]).count > 0, c == i);
    }
}

static void a_map_shows_a_thin_line_and_a_gate_seen_edge_on(void **state)
{
    add_floor(*state, WHITE, -500, 500, -500, 500, 0);
    add_floor(*state, BLUE, 100, 100.5F, -400, 400, 1)->node->role = PODFMT_ROLE_LINE;
    add_wall(*state, GREEN, -200, -100, 0, 5, 0)->node->role = PODFMT_ROLE_CHECKPOINT;
    draw(*state, "view=top show=lines,checkpoints");
    assert_in_range(patch_of(*state, BLUE).count, 73, 2 * 76);
    assert_in_range(patch_of(*state, GREEN).count, 2 * 9, 4 * 13);
}

static void the_camera_of_a_view_draws_the_same_picture(void **state)
{
    struct stage *stage = *state;
    static uint8_t first[sizeof stage->rgba];
    add_compass(stage);
    add_slot(stage, PODFMT_ROLE_START, RED, 1);
    const char *views[] = {"", "view=start", "view=top", "eye=9,8,7 zoom=2"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        draw(stage, views[i]);
        memcpy(first, stage->rgba, sizeof first);
        podfmt_camera camera = camera_of(stage, views[i]);
        char again[256];
        snprintf(again, sizeof again, "view=%s eye=%.17g,%.17g,%.17g yaw=%.17g pitch=%.17g zoom=%g",
                 strstr(views[i], "top") ? "top" : "overview", camera.eye[0], camera.eye[1],
                 camera.eye[2], camera.yaw, camera.pitch, camera.zoom);
        draw(stage, again);
        assert_memory_equal(stage->rgba, first, sizeof first);
    }
}

static void earlier_frames_leave_no_trace(void **state)
{
    struct stage *stage = *state;
    add_compass(stage);
    draw(stage, "");
    podfmt_stage *made = set_up(stage, NULL);
    const podfmt_image *image = NULL;
    const char *views[] = {"size=7x90 yaw=3", "view=top samples=16", ""};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        podfmt_options *view = view_with(views[i]);
        assert_non_null(image = podfmt_stage_draw(made, view, NULL, NULL));
        podfmt_options_free(view);
    }
    assert_memory_equal(stage->rgba, image->rgba, sizeof stage->rgba);
    podfmt_stage_free(made);
}

static void options_take_what_people_type(void **state)
{
    struct stage *stage = *state;
    draw(stage, "size=100X100 set=Wrecked show=Lines,grid view=TOP background=#1aF");
    assert_memory_equal(stage->rgba, "\x11\xAA\xFF\xFF", 4);
    assert_true(stage->camera.pitch > 1.57);
    draw(stage, "eye=1,-2.5,3e1 background=ff00ff80");
    assert_memory_equal(stage->camera.eye, ((double[]){1, -2.5, 30}), sizeof stage->camera.eye);
    assert_memory_equal(stage->rgba, "\xFF\0\xFF\x80", 4);
}

static void a_wrong_text_names_its_option_and_changes_nothing(void **state)
{
    (void)state;
    const char *wrong[][2] = {{"size", "8193x1"},      {"size", "0x5"},
                              {"size", "80"},          {"size", "8x6x4"},
                              {"size", "-8x6"},        {"size", ""},
                              {"samples", "2"},        {"yaw", "0,9"},
                              {"yaw", "nan"},          {"yaw", ""},
                              {"pitch", "30"},         {"zoom", "0"},
                              {"eye", "1,2"},          {"eye", "1,2,3,4"},
                              {"eye", "1,,3"},         {"view", "top,start"},
                              {"show", "grid,,"},      {"set", "3"},
                              {"lod", "-1"},           {"reverse", "2"},
                              {"background", "#"},     {"background", "12345"},
                              {"size", "4294967297x1"}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        podfmt_options *view = podfmt_options_new();
        podfmt_error error;
        assert_int_equal(podfmt_options_choose(view, wrong[i][0], wrong[i][1], &error),
                         PODFMT_ERROR_ARGUMENT);
        assert_string_equal(error.path, wrong[i][0]);
        assert_null(podfmt_options_chosen(view, wrong[i][0]));
        podfmt_options_free(view);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(angles_agree_with_the_c_library),
        STAGE_TEST(yaw_0_faces_the_nose_and_more_goes_to_the_left_side),
        STAGE_TEST(the_whole_model_is_in_the_picture_and_fills_it),
        STAGE_TEST(a_car_stays_at_one_distance_as_it_turns),
        STAGE_TEST(a_car_darkens_the_ground_under_it),
        STAGE_TEST(a_map_has_the_file_s_y_up_and_its_x_to_the_right),
        STAGE_TEST(an_eye_is_in_the_file_s_frame),
        STAGE_TEST(an_eye_without_angles_looks_at_the_middle),
        STAGE_TEST(the_start_is_seen_from_behind_the_pole_position),
        STAGE_TEST(the_reverse_start_has_its_own_slots),
        STAGE_TEST(without_a_slot_there_is_no_start),
        STAGE_TEST(a_map_shows_the_chosen_markers_through_a_roof),
        STAGE_TEST(a_map_shows_a_thin_line_and_a_gate_seen_edge_on),
        STAGE_TEST(the_camera_of_a_view_draws_the_same_picture),
        STAGE_TEST(earlier_frames_leave_no_trace),
        STAGE_TEST(options_take_what_people_type),
        STAGE_TEST(a_wrong_text_names_its_option_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
