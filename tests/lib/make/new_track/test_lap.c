/* How a new track's line becomes a lap. */
#include "made_track.h"

static double height_of(struct spot at)
{
    return at.y;
}

static void sparse_line_is_led_around_the_void(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    add_line(&toy, 3, 3, RADIUS, 7);
    podfmt_file *track = track_of(&toy, NULL);
    assert_string_equal(warnings, "");
    assert_lap_on_ring(track);
    assert_about(line_range(track, 0, height_of).high, 0, 0.001);
    assert_true(text_has(notes, "along lap, on a road about 10 m wide"));
}

static void sparse_line_keeps_off_the_lawn(void **state)
{
    (void)state;
    for (int alike = 0; alike < 2; alike++) {
        struct toy toy = ring_toy();
        add_sheet(&toy, "lawn", TOY_BLUE, 80, -0.05);
        /* Without an MTL, only their names tell materials apart. */
        if (alike)
            memcpy(toy.palette[TOY_BLUE].color, toy.palette[TOY_RED].color, sizeof(float[4]));
        add_line(&toy, 5, 5, RADIUS, 2);
        assert_lap_on_ring(track_of(&toy, NULL));
        assert_string_equal(warnings, "");
    }
}

static void copies_of_a_material_are_one_road(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    toy.palette[TOY_BLUE] = toy.palette[TOY_RED];
    toy.palette[TOY_BLUE].name = "red.001";
    add_sheet(&toy, "square", TOY_BLUE, 80, -0.05);
    add_line(&toy, 4, 4, RADIUS, 2);
    assert_about(lap_length(track_of(&toy, NULL)), 4 * RADIUS * sqrt(2), 8);
}

static void line_along_an_edge_is_moved_onto_the_road(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        struct toy toy = ring_toy();
        if (i >= 2)
            add_sheet(&toy, "lawn", TOY_BLUE, 80, -0.05);
        struct spot points[40];
        for (int k = 0; k < 40; k++) {
            double aside = i < 2 || k % 20 == 7 ? 5.4 : 4.8;
            points[k] = on_ring(k / 40.0, RADIUS + (i % 2 ? aside : -aside), -0.5);
        }
        toy_line(&toy, "edge", points, 40);
        assert_lap_on_ring(track_of(&toy, NULL));
    }
}

/* It crosses itself at the origin: on the ground, and later 6 m higher. */
static struct spot on_eight(double share, double bridge, double over)
{
    double angle = share * RING_LENGTH / RADIUS;
    return SPOT(40 * sin(2 * angle), over + bridge * fmax(0, -sin(angle) * 2 - 1), 80 * cos(angle));
}

static podfmt_file *eight(double bridge, double over, int count)
{
    struct toy toy = toy_start();
    struct spot points[96];
    for (int i = 0; i < 96; i++)
        points[i] = on_eight(i / 96.0, bridge, 0);
    toy_node(&toy, "eight");
    toy_road(&toy, points, 96, 96, 8);
    add_sheet(&toy, "land", TOY_BLUE, 100, -0.05);
    for (int i = 0; i < count; i++)
        points[i] = on_eight((double)i / count, over > 0 ? bridge : 0, fabs(over));
    toy_line(&toy, "lap", points, (size_t)count);
    podfmt_file *track = track_of(&toy, NULL);
    assert_string_equal(warnings, "");
    assert_about(lap_length(track), 485, 15);
    return track;
}

static void lap_goes_under_a_bridge_and_then_over_it(void **state)
{
    (void)state;
    /* The second floats at the deck's height where it is meant to pass under it. */
    const podfmt_file *tracks[] = {eight(6, 1, 12), eight(6, 6, 96)};
    for (size_t i = 0; i < 2; i++) {
        const char *points = "directions[0].levels[0].lines.points";
        size_t count = count_at(tracks[i], points);
        assert_about(spot_at(tracks[i], spelled("%s[%zu]", points, count / 4)).y, 0, 0.01);
        assert_about(spot_at(tracks[i], spelled("%s[%zu]", points, count * 3 / 4)).y, 6, 0.3);
    }
}

static void checkpoints_keep_clear_of_a_crossing(void **state)
{
    (void)state;
    podfmt_file *track = eight(0, 1, 24);
    for (size_t i = 1; i < 4; i += 2)
        assert_true(radius_of(beacon_at(track, 0, i)) > 5);
    /* A high bridge is out of their reach. */
    track = eight(10, 1, 24);
    for (size_t i = 1; i < 4; i += 2)
        assert_true(radius_of(beacon_at(track, 0, i)) < 5);
}

static void lap_goes_around_a_crate(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    toy_box(&toy, SPOT(RADIUS - 6, -1, -2), SPOT(RADIUS + 1, 3, 2));
    add_line(&toy, 250, 250, RADIUS, 0.5);
    podfmt_file *track = track_of(&toy, NULL);
    assert_true(text_has(warnings, "has no way by road to its point 62 ("));
    assert_true(text_has(warnings, "and 3 more; the lap goes past"));
    const char *points = "directions[0].levels[2].lines.points";
    for (size_t count = count_at(track, points), i = count / 5; i < count / 3; i++) {
        struct spot at = spot_at(track, spelled("%s[%zu]", points, i));
        assert_true(fabsf(at.z) > 2 || at.x > RADIUS + 1);
    }
}

static void spur_to_a_point_is_cut_off(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    struct spot points[50];
    for (int i = 0; i < 48; i++)
        points[i + 2 * (i > 12)] = on_ring(i / 48.0, RADIUS, 1);
    points[13] = on_ring(0.25, RADIUS + 3.5, 1);
    points[14] = points[12];
    toy_line(&toy, "lap", points, 50);
    podfmt_file *track = track_of(&toy, NULL);
    assert_about(lap_length(track), RING_LENGTH, 1);
    assert_true(line_range(track, 0, radius_of).high < RADIUS + 0.5);
}

static void short_gap_is_a_jump_and_a_long_one_no_road(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    add_ring(&toy, PIECES - 1);
    add_line(&toy, 12, 12, RADIUS, 1);
    assert_lap_on_ring(track_of(&toy, NULL));
    assert_true(
        text_has(warnings, "a gap after its point 12 (-25, 1, 43.3); the lap goes straight"));

    for (size_t closed = 0; closed < 2; closed++) {
        toy = toy_start();
        add_ring(&toy, PIECES - 3);
        add_line(&toy, 12 + closed, 12, RADIUS, 1);
        assert_no_track(&toy, NULL, VALUE,
                        spelled("%s: no road leads from its point 12 (-25, 1, 43.3) to its point 1",
                                closed ? "leaves the road" : "does not close"));
    }
}

static void line_may_end_on_its_start_or_past_it(void **state)
{
    (void)state;
    for (size_t count = 100; count < 104; count++) {
        struct toy toy = ring_toy();
        add_line(&toy, count, 100, RADIUS, 1);
        assert_about(lap_length(track_of(&toy, NULL)), RING_LENGTH, 1);
    }
}

static void line_that_is_no_lap_is_refused(void **state)
{
    (void)state;
    static const struct {
        size_t count, in_a_lap;
        double radius;
        const char *words;
    } cases[] = {
        {1, 24, RADIUS, "lap has only one point"},
        {2, 24, RADIUS, "lap has only two points"},
        {3, 2, RADIUS, "lap has only two points"},
        {18, 24, RADIUS, "lap does not close: it ends at point 18 (-48.3, 1, -12.94), 79.3 m from"},
        {3, 12, RADIUS, "lap is no lap: it turns back at its point"},
        {24, 24, 60,
         "lap leaves the road: no face that is flat enough and looks up lies under its "
         "point 1 (0, 1, 60)"},
        {4, 4, 5, "lap is 28.3 m long, and a lap has 50 to 32767 m; see --scale"},
        {4, 4, 10000, "lap is 56568.5 m long"},
        {4, 4, 40000, "point 1 (0, 1, 40000) is too far out"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct toy toy = ring_toy();
        add_line(&toy, cases[i].count, cases[i].in_a_lap, cases[i].radius, 1);
        assert_no_track(&toy, NULL, VALUE, cases[i].words);
    }
}

static void point_on_the_lawn_is_named(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    add_sheet(&toy, "lawn", TOY_BLUE, 80, -0.05);
    struct spot points[16];
    for (int i = 0; i < 16; i++)
        points[i] = on_ring(i / 16.0, i == 4 ? 60 : RADIUS, 1);
    toy_line(&toy, "C:\\laps/lap.csv", points, 16);
    track_of(&toy, NULL);
    assert_string_equal(warnings, "lap.csv may leave the road: its point 5 (60, 1, 0) lies on "
                                  "\"blue\", unlike most of it\n");
}

static void line_is_chosen_by_name_among_several(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {
        {NULL, "--line must name the lap in the model; its polylines are lap, pit, pit,"},
        {"ring", "names \"ring\", but the model has no such line"},
        {"p*", "is 9 lines, but a lap is one without gaps or branches"},
        {"pit", "pit, and more"},
        {"LAP", NULL}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        struct toy toy = lapped_ring();
        for (int k = 0; k < 9; k++)
            toy_line(&toy, "pit", (const struct spot[]){{0, 0, 0}, {1, 0, 0}}, 2);
        if (wrong[i][1])
            assert_no_track(&toy, CHOICES("line", wrong[i][0]), ARGUMENT, wrong[i][1]);
        else
            assert_lap_on_ring(track_of(&toy, CHOICES("line", wrong[i][0])));
    }
    struct toy toy = ring_toy();
    assert_no_track(&toy, NULL, ARGUMENT, "it has no polyline: export a mesh of edges");
}

static struct toy placed_ring(const float transform[12])
{
    struct toy toy = lapped_ring();
    for (size_t i = 0; i < toy.node_count; i++)
        memcpy(toy.nodes[i].transform, transform, sizeof(float[12]));
    return toy;
}

static void up_and_scale_fit_the_model_and_its_line(void **state)
{
    (void)state;
    static const float z_up[12] = {10, 0, 0, 0, 0, 0, -10, 0, 0, 10, 0, 0};
    static const float x_up[12] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0};
    struct toy toy = placed_ring(z_up);
    assert_lap_on_ring(track_of(&toy, CHOICES("up", "z", "scale", "0.1")));
    toy = placed_ring(z_up);
    assert_no_track(&toy, NULL, VALUE, "lap stands on its side; try --up z");
    toy = placed_ring(x_up);
    assert_no_track(&toy, NULL, VALUE, "try --up x");
    toy = lapped_ring();
    assert_no_track(&toy, CHOICES("up", "z"), VALUE, "try --up y");
    toy = lapped_ring();
    track_of(&toy, CHOICES("scale", "0.25"));
    assert_true(text_has(warnings, "the road is only 2.5 m wide, and a car about 2; --scale 1."));
}

static void upright_line_is_no_lap(void **state)
{
    (void)state;
    struct toy toy = ring_toy();
    toy_line(&toy, "", (const struct spot[]){{0, 0, 50}, {0, 30, 50}, {0, 60, 50}}, 3);
    assert_no_track(&toy, NULL, VALUE, "the line is 120 m long, but on the road it comes to 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparse_line_is_led_around_the_void),
        cmocka_unit_test(sparse_line_keeps_off_the_lawn),
        cmocka_unit_test(copies_of_a_material_are_one_road),
        cmocka_unit_test(line_along_an_edge_is_moved_onto_the_road),
        cmocka_unit_test(lap_goes_under_a_bridge_and_then_over_it),
        cmocka_unit_test(checkpoints_keep_clear_of_a_crossing),
        cmocka_unit_test(lap_goes_around_a_crate),
        cmocka_unit_test(spur_to_a_point_is_cut_off),
        cmocka_unit_test(short_gap_is_a_jump_and_a_long_one_no_road),
        cmocka_unit_test(line_may_end_on_its_start_or_past_it),
        cmocka_unit_test(line_that_is_no_lap_is_refused),
        cmocka_unit_test(point_on_the_lawn_is_named),
        cmocka_unit_test(line_is_chosen_by_name_among_several),
        cmocka_unit_test(up_and_scale_fit_the_model_and_its_line),
        cmocka_unit_test(upright_line_is_no_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
