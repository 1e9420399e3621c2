/* podfmt_set_scene on markers. */
#include "places.h"

#define LEVEL "directions[0].levels[0]"
#define TIMING "directions[0].timing"

/* A square lap of 400 m from (1000, 2000), first along x, in two trails of five points. */
static void add_lap(podfmt_file *track)
{
    static const double lap[9][2] = {{0, 0},    {50, 0},  {100, 0}, {100, 50}, {100, 100},
                                     {50, 100}, {0, 100}, {0, 50},  {0, 0}};
    set_text(track, LEVEL ".lines.source", "map");
    set_text(track, LEVEL ".graph.source", "graph");
    set_number(track, LEVEL ".graph.length", 400);
    for (int i = 0; i < 9; i++)
        put_place(track, add_item(track, LEVEL, "lines.points").text, 1000 + lap[i][0],
                  2000 + lap[i][1]);
    for (int i = 0; i < 2; i++) {
        struct item_path stretch = add_item(track, LEVEL, "lines.stretches");
        set_numbers(track, add_item(track, stretch.text, "trails").text, {"first_point", 4 * i},
                    {"point_count", 5});
        struct item_path node = add_item(track, LEVEL, "graph.nodes"),
                         arc = add_item(track, LEVEL, "graph.arcs");
        set_numbers(track, node.text, {"distance", 200 * i}, {"position[0]", 1000 + 100 * i},
                    {"position[1]", 2000 + 100 * i});
        set_numbers(track, arc.text, {"from_node", 1 + i}, {"to_node", 2 - i});
        put(track, add_item(track, arc.text, "trails").text, "", i);
        for (int d = 0; d < (i ? 2 : 5); d++)
            put(track, add_item(track, arc.text, "distances").text, "", 50 * d);
    }
}

static void add_gate(podfmt_file *track, const char *path, double x)
{
    put_all(track, path, "corners[0]", POINT(x, 1990, 500), 3);
    put_all(track, path, "corners[1]", POINT(x, 2010, 500), 3);
    put_all(track, path, "corners[2]", POINT(x, 2010, 506), 3);
    put_all(track, path, "corners[3]", POINT(x, 1990, 506), 3);
}

static struct model *race(void)
{
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    add_lap(track);
    set_text(track, TIMING ".source", "beacons");
    for (int i = 0; i < 2; i++) {
        struct item_path slot = add_item(track, "directions[0]", "grid.slots"),
                         beacon = add_item(track, TIMING, "beacons");
        put_place(track, spelled("%s.position", slot.text), 1005, 2005 + 10 * i);
        set_numbers(track, slot.text, {"x_axis[0]", 1}, {"y_axis[1]", 1});
        add_gate(track, beacon.text, 1010 + 60 * i);
        put(track, beacon.text, "normal[0]", -1);
        set_numbers(track, add_item(track, TIMING, "checkpoints").text, {"beacon", i},
                    {"distance_to_next", i ? 340 : 60}, {"map_to[0]", 1010 + 60 * i},
                    {"map_to[1]", 2010}, {"map_to[2]", 500});
    }
    set_text(track, "lighting.source", "lamps");
    insert_items(track, "lighting.by_sector", 0, 2 - count_at(track, "lighting.by_sector"));
    put_place(track, spelled("%s.position", add_item(track, "lighting.by_sector[0]", "items").text),
              1005, 2005);
    put_all(track, "lighting.by_sector[0].items[0]", "rotation", UPRIGHT, 9);
    put_all(track, add_item(track, "lighting.global", "items").text, "rotation", UPRIGHT, 9);
    set_text(track, "speakers.source", "noise");
    add_item(track, "speakers", "items");
    set_text(track, "repair.source", "pits");
    add_gate(track, add_item(track, "repair", "areas").text, 1030);
    return model_of(track, "all");
}

static podfmt_node *emptied(podfmt_node *node)
{
    node->vertex_count = node->triangle_count = 0;
    return node;
}

static void start_slots_are_moved_added_and_removed(void **state)
{
    (void)state;
    for (int baked = 0; baked < 2; baked++) {
        struct model *model = race();
        podfmt_node *pole = model_node(model, "start0");
        node_shift(model_copy(model, "start1", "start2"), 0, 0, -8);
        node_turn(pole, QUARTER);
        node_shift(pole, 0, 0, 4);
        if (baked)
            node_bake(pole);
        else
            emptied(pole);
        model_remove(model, "start1");
        assert_ok(model_store(model));
        assert_count(model->file, "directions[0].grid.slots", 2);
        assert_numbers(model->file, "directions[0].grid", {"slots[0].position[1]", 2005 + LOW_BIT},
                       {"slots[1].position[0]", 997});
        assert_near(number_at(model->file, "directions[0].grid.slots[0].x_axis[1]"), 1);
        assert_near(number_at(model->file, "directions[0].grid.slots[0].y_axis[0]"), -1);
    }
}

static void lights_speakers_and_repair_areas_are_stored(void **state)
{
    (void)state;
    struct model *model = race();
    node_shift(emptied(model_node(model, "light1")), 0, 0, 25);
    node_turn(emptied(model_node(model, "light0")), QUARTER);
    node_shift(emptied(model_copy(model, "speaker0", "speaker0.001")), 1, 2, 3);
    node_shift(model_copy(model, "repair0", "repair0.001"), 0, 0, 5);
    assert_ok(model_store(model));
    assert_count(model->file, "lighting.by_sector[0].items", 0);
    assert_number(model->file, "lighting.by_sector[1].items[0].position[0]", 1030);
    assert_rotation(model->file, "lighting.global.items[0]", QUARTER_LEFT);
    assert_list(model->file, "speakers.items[1].position", 3, 1, 2);
    assert_list(model->file, "repair.areas[1].corners[2]", 1035, 2010, 506);
    assert_list(model->file, "repair.areas[1].center", 5, 0, 0);
}

static void pit_of_the_oem_release_is_a_place(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_OEM);
    set_text(track, "pits.source", "pits");
    insert_items(track, "pits.positions", 0, 1);
    struct model *model = model_of(track, "all");
    node_shift(model_node(model, "pit0"), 1, 2, 3);
    assert_ok(model_store(model));
    assert_list(track, "pits.positions[0]", 3, 1, 2);
}

static void moved_checkpoint_takes_its_normal_map_and_distances_along(void **state)
{
    (void)state;
    struct model *model = race();
    podfmt_node *gate = model_node(model, "checkpoint1");
    node_shift(gate, 0, 0, 20);
    node_reverse_order(gate);
    assert_ok(model_store(model));
    assert_list(model->file, TIMING ".beacons[1].corners[1]", 1090, 2010, 500);
    assert_list(model->file, TIMING ".beacons[1].normal", -1, 0, 0);
    assert_numbers(model->file, TIMING, {"checkpoints[1].map_to[0]", 1090},
                   {"checkpoints[0].distance_to_next", 80},
                   {"checkpoints[1].distance_to_next", 320});

    model = race();
    gate = model_node(model, "checkpoint1");
    node_turn(gate, 2 * QUARTER);
    node_shift(gate, 4000, 0, 2140);
    assert_ok(model_store(model));
    assert_list(model->file, TIMING ".beacons[1].corners[1]", 1070, 1990, 500);
    assert_list(model->file, TIMING ".beacons[1].normal", 1, 0, 0);
}

static void moved_line_point_changes_lengths_and_distances(void **state)
{
    (void)state;
    struct model *model = race();
    /* 50 m to the side of 50 m along: two steps of 50 become two of 70.71. */
    ((float *)model_node(model, "trail_easy0")->positions)[3 * 3 + 2] += 50;
    assert_ok(model_store(model));
    assert_list(model->file, LEVEL ".lines.points[3]", 1150, 2050 + LOW_BIT, 500);
    assert_true(fabs(number_at(model->file, LEVEL ".graph.length") - 441.42) < 0.01);
    assert_true(fabs(number_at(model->file, LEVEL ".graph.nodes[1].distance") - 241.42) < 0.01);
    assert_true(fabs(number_at(model->file, LEVEL ".graph.arcs[0].distances[3]") - 170.71) < 0.01);
    assert_numbers(model->file, TIMING, {"checkpoints[0].distance_to_next", 60},
                   {"checkpoints[1].distance_to_next", 381});
}

static void moved_end_of_a_trail_keeps_the_lap_closed(void **state)
{
    (void)state;
    struct model *model = race();
    ((float *)model_node(model, "trail_easy1")->positions)[3 * 4 + 1] += 1;
    assert_ok(model_store(model));
    assert_numbers(model->file, LEVEL, {"lines.points[0][2]", 501}, {"lines.points[8][2]", 501},
                   {"graph.nodes[0].position[2]", 1});
    assert_true(number_at(model->file, LEVEL ".graph.arcs[1].distances[1]") > 50);
}

static void trail_may_come_back_reversed_with_more_points(void **state)
{
    (void)state;
    static const float back[] = {2100, 500, 1100, 2050, 500, 1100, 2000, 500, 1100,
                                 2000, 500, 1075, 2000, 500, 1050, 2000, 500, 1000};
    struct model *model = race();
    podfmt_node *trail = model_node(model, "trail_easy0");
    trail->positions = back;
    trail->vertex_count = 6;
    assert_ok(model_store(model));
    assert_numbers(model->file, LEVEL, {"lines.points[2][0]", 1075},
                   {"lines.points[3][0]", 1100 + LOW_BIT},
                   {"lines.stretches[0].trails[0].point_count", 6},
                   {"lines.stretches[1].trails[0].first_point", 5});
    assert_count(model->file, LEVEL ".graph.arcs[0].distances", 6);
    assert_true(fabs(number_at(model->file, LEVEL ".graph.length") - 400) < 0.001);
}

static void ring_may_come_back_from_any_point(void **state)
{
    (void)state;
    podfmt_file *track = race()->file;
    set_number(track, LEVEL ".lines.stretches[0].trails[0].point_count", 9);
    struct model *model = model_of(track, "all");
    const float *old = model_node(model, "trail_easy0")->positions;
    podfmt_node *ring = model_node(model, "trail_easy0");
    for (size_t i = 0; i < 9; i++)
        memcpy((float *)ring->positions + 3 * i, old + 3 * ((11 - i) % 8), sizeof(float[3]));
    assert_unchanged(model);
    ring->vertex_count = 4;
    assert_fails(model_store(model), VALUE, "trail_easy0 shares its points");
}

static void markers_that_cannot_be_stored_are_named(void **state)
{
    (void)state;
    struct model *model = race();
    model_copy(model, "checkpoint0", "checkpoint2");
    model_copy(model, "trail_easy0", "trail_easy0.001");
    emptied(model_node(model, "trail_easy0"));
    node_shift(model_node(model, "lines_easy"), 1, 0, 0);
    node_bake(model_node(model, "light1"));
    node_drop_triangle(model_node(model, "light1"), 0);
    static const char *const gone[] = {"checkpoint1", "trail_easy1", "start0", "start1"};
    for (size_t i = 0; i < LENGTH(gone); i++)
        model_remove(model, gone[i]);
    assert_unchanged(model);
    static const char *const warnings[] = {"checkpoint2 is not stored",
                                           "trail_easy0.001 is not stored",
                                           "Loose Edges",
                                           "lines_easy has changed",
                                           "checkpoint1 is gone, but stays",
                                           "trail_easy1 is gone, but stays",
                                           "start0 is gone with all of its grid",
                                           "light1 has another shape"};
    for (size_t i = 0; i < LENGTH(warnings); i++)
        assert_warned(model, warnings[i]);

    model = race();
    model_copy(model, "trail_easy0", "trail_easy0");
    assert_fails(model_store(model), VALUE, "trail_easy0 must stay one line");
    node_drop_triangle(model_node(model, "checkpoint0"), 0);
    assert_fails(model_store(model), VALUE, "checkpoint0 must stay a plane");
    node_shift(emptied(model_node(model, "start0")), 1e6F, 0, 0);
    assert_fails(model_store(model), VALUE, "start0 has a coordinate that is too large");
}

static void lengthen_first_trail(podfmt_file *track)
{
    struct model *model = model_of(track, "all");
    ((float *)model_node(model, "trail_easy0")->positions)[3 * 3 + 2] += 50;
    assert_ok(model_store(model));
    assert_list(track, LEVEL ".lines.points[3]", 1150, 2050 + LOW_BIT, 500);
}

static void graph_is_left_alone_where_it_does_not_lead_to_the_trail(void **state)
{
    (void)state;
    static const struct member faults[] = {{"from_node", 0}, {"to_node", 9}, {"trails[0]", 9}};
    for (size_t i = 0; i <= LENGTH(faults); i++) {
        podfmt_file *track = race()->file;
        if (i < LENGTH(faults))
            set_members(track, LEVEL ".graph.arcs[0]", &faults[i], 1);
        else
            remove_items(track, LEVEL ".graph.arcs[0].trails", 0, 1);
        set_number(track, LEVEL ".graph.arcs[0].measured_trail", -1);
        lengthen_first_trail(track);
        assert_numbers(track, LEVEL ".graph", {"length", 400}, {"arcs[0].distances[3]", 150});
    }
    podfmt_file *track = race()->file;
    set_text(track, LEVEL ".graph.source", "NEANT");
    lengthen_first_trail(track);
}

static void trails_without_their_points_are_passed_over(void **state)
{
    (void)state;
    podfmt_file *track = race()->file;
    insert_items(track, LEVEL ".lines.stretches[1].trails", 1, 2);
    set_numbers(track, LEVEL ".lines.stretches[1]", {"trails[1].first_point", 7},
                {"trails[1].point_count", 99});
    struct model *model = model_of(track, "all");
    podfmt_node *trail = model_node(model, "trail_easy0");
    ((float *)trail->positions)[1] += 1;
    trail->vertex_count--;
    assert_ok(model_store(model));
    assert_numbers(track, LEVEL ".lines", {"stretches[0].trails[0].point_count", 4},
                   {"stretches[1].trails[0].first_point", 3},
                   {"stretches[1].trails[1].first_point", 7});
}

static void trail_that_was_edited_since_the_scene_is_refused(void **state)
{
    (void)state;
    static const int counts[] = {4, 99};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        struct model *model = race();
        node_shift(model_node(model, "trail_easy0"), 0, 1, 0);
        set_number(model->file, LEVEL ".lines.stretches[0].trails[0].point_count", counts[i]);
        assert_int_not_equal(model_store(model), PODFMT_OK);
        assert_true(text_has(failure.message, "edit"));
    }
}

static void trail_with_a_face_is_refused(void **state)
{
    (void)state;
    struct model *model = race();
    model_node(model, "trail_easy0")->triangle_count = 1;
    assert_fails(model_store(model), VALUE, "must stay one line");
}

static void turned_pit_is_no_change(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_OEM);
    set_text(track, "pits.source", "pits");
    put_place(track, add_item(track, "pits", "positions").text, 1005, 2005);
    struct model *model = model_of(track, "all");
    node_turn(model_node(model, "pit0"), 1);
    assert_unchanged(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(start_slots_are_moved_added_and_removed),
        cmocka_unit_test(lights_speakers_and_repair_areas_are_stored),
        cmocka_unit_test(pit_of_the_oem_release_is_a_place),
        cmocka_unit_test(moved_checkpoint_takes_its_normal_map_and_distances_along),
        cmocka_unit_test(moved_line_point_changes_lengths_and_distances),
        cmocka_unit_test(moved_end_of_a_trail_keeps_the_lap_closed),
        cmocka_unit_test(trail_may_come_back_reversed_with_more_points),
        cmocka_unit_test(ring_may_come_back_from_any_point),
        cmocka_unit_test(markers_that_cannot_be_stored_are_named),
        cmocka_unit_test(graph_is_left_alone_where_it_does_not_lead_to_the_trail),
        cmocka_unit_test(trails_without_their_points_are_passed_over),
        cmocka_unit_test(trail_that_was_edited_since_the_scene_is_refused),
        cmocka_unit_test(trail_with_a_face_is_refused),
        cmocka_unit_test(turned_pit_is_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
