/* A new track's race, and what it takes from a donor. */
#include "made_track.h"

#define TIMING "directions[0].timing"

static podfmt_file *ring_like(const podfmt_file *donor)
{
    struct toy toy = lapped_ring();
    return track_like(&toy, bl4, donor, NULL);
}

static void grid_stands_behind_the_first_point_in_both_directions(void **state)
{
    (void)state;
    podfmt_file *track = ring_like(NULL);
    for (int direction = 0; direction < 2; direction++) {
        const char *slots = spelled("directions[%d].grid.slots", direction);
        double way = direction ? -1 : 1;
        assert_count(track, slots, 8);
        for (int i = 0; i < 8; i++) {
            struct spot at = spot_at(track, spelled("%s[%d].position", slots, i));
            struct spot ahead = spot_at(track, spelled("%s[%d].x_axis", slots, i));
            struct spot left = spot_at(track, spelled("%s[%d].y_axis", slots, i));
            assert_about(fabs(share_of(at) - !direction) * RING_LENGTH, 6 * (i + 1), 0.7);
            assert_about(radius_of(at), RADIUS + way * (i % 2 ? 2 : -2), 0.3);
            assert_about((ahead.x * at.z - ahead.z * at.x) / radius_of(at), way, 0.01);
            assert_about(left.x * ahead.z - left.z * ahead.x, 1, 0.001);
        }
    }
}

static void without_a_donor_the_race_is_that_of_island(void **state)
{
    (void)state;
    podfmt_file *track = ring_like(NULL);
    assert_true(text_has(notes, "those of our own ISLAND"));
    assert_true(text_has(notes, "a new track has never been raced in the game"));
    assert_text(track, "name", "TOY");
    assert_text(track, "opponents[2].name", "HARD");
    assert_text(track, "opponents[2].drivers.items[6].name", "TERN");
    assert_number(track, "fog.distance", 500);
    assert_about(number_at(track, "directions[1].par_times.lap_mean"), 24 * RING_LENGTH / 675, 0.1);
    for (size_t i = 0; i < 4; i++) {
        assert_about(share_of(beacon_at(track, 0, i)), (double)i / 4, 0.005);
        assert_about(share_of(beacon_at(track, 1, i)), (double)((4 - i) % 4) / 4, 0.005);
        assert_about(number_at(track, spelled(TIMING ".checkpoints[%zu].distance_to_next", i)),
                     RING_LENGTH / 4, 2);
    }
    assert_true(radius_of(spot_at(track, TIMING ".checkpoints[1].map_from")) < RADIUS - 5);
    assert_true(radius_of(spot_at(track, TIMING ".checkpoints[1].map_to")) > RADIUS + 5);
}

static void reverse_swaps_the_directions(void **state)
{
    (void)state;
    struct toy toy = lapped_ring();
    podfmt_file *track = track_of(&toy, CHOICES("reverse", ""));
    assert_about(share_of(beacon_at(track, 0, 0)), 0, 0.005);
    assert_about(share_of(beacon_at(track, 0, 1)), 0.75, 0.005);
    assert_about(share_of(beacon_at(track, 1, 1)), 0.25, 0.005);
}

/* A ring with a fifth beacon, which fires an event, faces backward and is no checkpoint. */
static podfmt_file *rich_donor(void)
{
    podfmt_file *donor = ring_like(NULL);
    insert_items(donor, "event_types", 0, 2);
    set_text(donor, "event_types[1].name", "HORN\u00e9");
    insert_items(donor, TIMING ".events", 0, 1);
    insert_items(donor, TIMING ".phases", 0, 1);
    set_text(donor, TIMING ".phases[0].name", "START");
    insert_items(donor, TIMING ".beacons", 4, 1);
    struct spot at = on_ring(0.1, RADIUS, 0);
    for (int i = 0; i < 8; i++)
        set_number(donor, spelled(TIMING ".beacons[4].corners[%d][%d]", i / 2, i % 2),
                   i % 2 ? at.x : at.z);
    set_numbers(donor, TIMING, {"events[0].type", 1}, {"phases[0].event", -1},
                {"beacons[4].forward_event", 0}, {"beacons[4].backward_event", -1},
                {"beacons[4].normal[1]", -1});
    set_text(donor, "opponents[1].drivers.items[0].name", "ZED");
    set_text(donor, "lighting.source", "SUN");
    insert_items(donor, "lighting.by_sector", 0, 4);
    insert_items(donor, "lighting.global.items", 0, 1);
    insert_items(donor, "sky.textures.pages", 0, 1);
    set_numbers(donor, "", {"fog.intensity", 7}, {"sky.speed", 8}, {"detail_levels[3]", 9},
                {"lighting.track_dark", 10}, {"directions[0].par_times.lap_best", 100});
    return donor;
}

static void donor_gives_its_events_drivers_sky_and_fog(void **state)
{
    (void)state;
    podfmt_file *donor = rich_donor();
    struct toy toy = lapped_ring();
    podfmt_file *track = track_like(&toy, bl4, donor, CHOICES("scale", "2", "name", "BIG"));
    assert_true(
        text_has(notes, "from the donor: event types, timing, phases, drivers, sky and fog"));
    assert_null(strstr(notes, "ISLAND"));
    assert_text(track, "name", "BIG");
    assert_text(track, "event_types[1].name", "HORN\u00e9");
    assert_text(track, TIMING ".phases[0].name", "START");
    assert_text(track, "opponents[1].drivers.items[0].name", "ZED");
    assert_numbers(track, "", {"fog.intensity", 7}, {"sky.speed", 8}, {"detail_levels[3]", 9},
                   {"lighting.track_dark", 10}, {TIMING ".events[0].type", 1},
                   {TIMING ".beacons[4].forward_event", 0});
    assert_count(track, "sky.textures.pages", 1);
    assert_count(track, "lighting.global.items", 0);
    assert_about(number_at(track, "directions[0].par_times.lap_best"), 200, 1);
    assert_about(share_of(beacon_at(track, 0, 4)), 0.1, 0.005);
    assert_about(share_of(beacon_at(track, 0, 3)), 0.75, 0.005);
    assert_true(number_at(track, TIMING ".beacons[4].normal[1]") < -0.7);
}

static void set_checkpoints(podfmt_file *donor, const double *beacons, size_t count)
{
    remove_items(donor, TIMING ".checkpoints", 0, 4);
    insert_items(donor, TIMING ".checkpoints", 0, count);
    for (size_t i = 0; i < count; i++)
        set_numbers(donor, spelled(TIMING ".checkpoints[%zu]", i), {"beacon", beacons[i]},
                    {"forward", i != 1});
}

static void beacons_are_spread_in_the_order_of_the_checkpoints_where_lines_cannot_tell(void **state)
{
    (void)state;
    for (int flaw = 0; flaw < 4; flaw++) {
        podfmt_file *donor = rich_donor();
        set_checkpoints(donor, ARRAY(double, 2, 0, 9, 2, 3, 1, 2));
        if (flaw == 1)
            remove_items(donor, "directions[0].grid.slots", 0, 8);
        for (int level = 0; level < 3 && flaw == 2; level++) {
            set_text(donor, spelled("directions[0].levels[%d].lines.source", level), "NEANT");
            set_text(donor, spelled("directions[0].levels[%d].graph.source", level), "NEANT");
        }
        for (int i = 0; i < 4 && flaw == 3; i++)
            set_number(
                donor,
                spelled("directions[0].levels[0].lines.stretches[%d].trails[0].point_count", i), 1);
        podfmt_file *track = ring_like(donor);
        assert_count(track, TIMING ".checkpoints", 5);
        static const double shares[] = {0.2, 0.6, 0, 0.4, 0.8};
        for (size_t i = 0; i < 5; i++)
            assert_about(share_of(beacon_at(track, 0, i)), shares[i], 0.005);
    }
}

static void donor_with_only_a_finish_line_keeps_just_that(void **state)
{
    (void)state;
    podfmt_file *donor = rich_donor();
    set_checkpoints(donor, ARRAY(double, 0));
    podfmt_file *track = ring_like(donor);
    assert_true(text_has(notes, "1 checkpoint and"));
    assert_about(share_of(beacon_at(track, 0, 4)), 0.1, 0.005);
    assert_about(number_at(track, TIMING ".checkpoints[0].distance_to_next"), lap_length(track), 1);
}

static void what_a_donor_lacks_is_made_up(void **state)
{
    (void)state;
    podfmt_file *track = ring_like(new_file(PODFMT_KIND_TRACK, 3, PODFMT_RELEASE_RETAIL));
    assert_true(
        text_has(notes, "the donor has no timing and no drivers, so those of our own ISLAND"));
    assert_count(track, TIMING ".checkpoints", 4);

    podfmt_file *donor = rich_donor();
    set_text(donor, "directions[1].timing.source", "NEANT");
    remove_items(donor, TIMING ".checkpoints", 0, 4);
    for (int level = 0; level < 3; level++)
        set_text(donor, spelled("opponents[%d].drivers.source", level), "NEANT");
    track = ring_like(donor);
    assert_true(text_has(notes, "the donor has no drivers"));
    assert_count(track, "directions[1].timing.checkpoints", 5);
    assert_text(track, "directions[1].timing.phases[0].name", "START");

    donor = rich_donor();
    for (int i = 0; i < 2; i++) {
        remove_items(donor, spelled("directions[%d].timing.checkpoints", i), 0, 4);
        remove_items(donor, spelled("directions[%d].timing.beacons", i), 0, 5 - (size_t)i);
    }
    track = ring_like(donor);
    assert_true(text_has(notes, "the donor has no timing beacons"));
    assert_text(track, TIMING ".phases[0].name", "START");
}

static void every_version_and_release_can_be_made_of_any_donor(void **state)
{
    (void)state;
    static const char *const releases[] = {"retail", "oem", "arcade"};
    const podfmt_file *donor = rich_donor();
    for (int32_t i = 0; i < 21; i++) {
        const podfmt_layout layout = {.kind = PODFMT_KIND_TRACK, .version = 3 + i / 3};
        struct toy toy = lapped_ring();
        podfmt_file *track =
            try_making(&toy, layout, donor, choose(CHOICES("release", releases[i % 3])));
        assert_non_null(track);
        donor = reloaded(track);
        assert_no_warnings(donor);
        assert_layout(donor, (podfmt_layout){PODFMT_KIND_TRACK, layout.version,
                                             PODFMT_RELEASE_RETAIL + i % 3, 0});
        assert_int_equal(strstr(warnings, "the donor is of another release") != NULL, i % 3 != 0);
        assert_number(donor, "fog.intensity", 7);
        assert_count(donor, i % 3 == 1 ? "timing.beacons" : TIMING ".beacons", 5);
    }
}

static void any_failure_leaves_nothing_behind(void **state)
{
    (void)state;
    /* A narrow road is soon measured. Its line cuts one bend, for a search. */
    struct toy toy = toy_start();
    struct spot middle[PIECES];
    for (size_t i = 0; i < PIECES; i++)
        middle[i] = on_ring((double)i / PIECES, RADIUS, 0);
    toy_node(&toy, "path");
    toy_road(&toy, middle, PIECES, PIECES, 0.8f);
    middle[1] = middle[2] = middle[0];
    toy_line(&toy, "lap", middle, PIECES);
    assert_fails_cleanly(&toy, rich_donor(), NULL, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_stands_behind_the_first_point_in_both_directions),
        cmocka_unit_test(without_a_donor_the_race_is_that_of_island),
        cmocka_unit_test(reverse_swaps_the_directions),
        cmocka_unit_test(donor_gives_its_events_drivers_sky_and_fog),
        cmocka_unit_test(
            beacons_are_spread_in_the_order_of_the_checkpoints_where_lines_cannot_tell),
        cmocka_unit_test(donor_with_only_a_finish_line_keeps_just_that),
        cmocka_unit_test(what_a_donor_lacks_is_made_up),
        cmocka_unit_test(every_version_and_release_can_be_made_of_any_donor),
        cmocka_unit_test(any_failure_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
