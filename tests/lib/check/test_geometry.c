#include "support/expect.h"

#define ROAD (PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD)
#define LINES "directions[0].levels[0].lines"
#define TIMING "directions[0].timing"

static podfmt_file *design(const char *name)
{
    return load_bytes(bytes_from_path(spelled("examples/data/%s", name)), name);
}

static void assert_silent_on(const podfmt_file *file, const char *words)
{
    const char *warnings = warnings_of(file);
    if (strstr(warnings, words))
        fail_msg("%s", warnings);
}

static void set_point(podfmt_file *file, const char *path, double x, double y, double z)
{
    set_number(file, spelled("%s[0]", path), x);
    set_number(file, spelled("%s[1]", path), y);
    set_number(file, spelled("%s[2]", path), z);
}

static void add_to(podfmt_file *file, const char *path, double amount)
{
    set_number(file, path, number_at(file, path) + amount);
}

/* One quad of 2 * `half` meters around the origin, at a height. */
static void set_square(podfmt_file *file, const char *path, double half, double z, uint32_t flags)
{
    const podfmt_vec3 corners[] = {{FX(-half), FX(-half), FX(z)},
                                   {FX(half), FX(-half), FX(z)},
                                   {FX(half), FX(half), FX(z)},
                                   {FX(-half), FX(half), FX(z)}};
    const podfmt_face face = {NULL, 4, {0, 1, 2, 3}, .flags = flags};
    assert_ok(podfmt_set_mesh(file, path, corners, 4, &face, 1, &failure));
}

static podfmt_file *plain(int32_t version, podfmt_release release)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, version, release);
    insert_items(track, "sectors", 0, 1);
    set_square(track, "sectors[0].mesh", 200, 0, ROAD);
    return track;
}

static void own_designs_give_no_warning(void **state)
{
    (void)state;
    static const char *const names[] = {"COMET.BV3", "COMET.BV4", "ISLAND.BL4", "MENU.IMG",
                                        "SWIFT.vob"};
    for (size_t i = 0; i < LENGTH(names); i++)
        assert_no_warnings(design(names[i]));
}

static int keep_path(void *path, const podfmt_error *warning)
{
    strcpy(path, warning->path);
    return 1;
}

static void warnings_of_one_kind_are_said_once_with_a_count(void **state)
{
    (void)state;
    podfmt_file *car = design("COMET.BV4");
    for (int i = 1; i < 4; i++)
        set_number(car, spelled("params.wheels[%d].radius", i), 0);
    assert_string_equal(
        warnings_of(car),
        "params.wheels[1].radius is 0: the wheel has no size (and 2 more like it)\n");
    set_numbers(car, "", {"wheels[0].mesh.quad_count", 999}, {"wheels[3].mesh.quad_count", 999},
                {"wheels[3].mesh.triangle_count", 999});
    assert_warns(car, "(and 1 more like it)\nwheels[3].mesh.triangle_count is 999");
    assert_silent_on(car, "wheels[3].mesh.quad_count");

    char path[sizeof failure.path];
    assert_fails(podfmt_check(car, keep_path, path, &failure), STOPPED, "stopped");
    assert_string_equal(path, "wheels[0].mesh.quad_count");
}

static void tilted_face_has_a_stale_normal(void **state)
{
    (void)state;
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    set_numbers(track, "sectors[0].mesh", {"vertices[2][2]", 40}, {"vertices[3][2]", 40});
    assert_silent_on(track, "normal");
    set_numbers(track, "sectors[0].mesh", {"vertices[2][2]", 400}, {"vertices[3][2]", 400});
    assert_warns(track, "sectors[0].mesh.faces[0].normal is stale: it is 45 degrees off");
    set_point(track, "sectors[0].mesh.faces[0].normal", 3, -7, 11);
    assert_silent_on(track, "normal");
}

static void face_without_an_area_or_its_vertices_has_any_normal(void **state)
{
    (void)state;
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    set_point(track, "sectors[0].mesh.faces[0].normal", 1, 0, 0);
    assert_warns(track, "90 degrees off");
    set_numbers(track, "sectors[0].mesh", {"vertices[2][1]", -199.9999},
                {"vertices[3][1]", -199.9999});
    assert_silent_on(track, "normal");
    set_number(track, "sectors[0].mesh.faces[0].vertices[0]", 4);
    assert_silent_on(track, "normal");
}

static void random_normals_are_left_alone(void **state)
{
    (void)state;
    assert_silent_on(load_data("car-v4-retail.BV4"), "degrees off");
    assert_silent_on(load_data("track-v6-retail.BL6"), "degrees off");
}

static void radius_and_box_follow_the_vertices(void **state)
{
    (void)state;
    static const char *const parts[] = {"extent[2]", "center[0]", "flat_radius"};
    for (size_t i = 0; i < LENGTH(parts); i++) {
        podfmt_file *car = design("COMET.BV4");
        add_to(car, spelled("wheels[2].box.%s", parts[i]), 0.01);
        assert_no_warnings(car);
        add_to(car, spelled("wheels[2].box.%s", parts[i]), 0.49);
        assert_warns(car, "wheels[2].box is stale: it is 0.5 m off its mesh");
    }
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    set_number(track, "sectors[0].mesh.radius", 100);
    assert_warns(track, "sectors[0].mesh.radius is 100, but the vertices make it 282.84");
}

static void bounds_may_have_headroom_and_no_more(void **state)
{
    (void)state;
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    set_square(track, "sectors[0].mesh", 10, 0, ROAD);
    set_numbers(track, "sectors[0]", {"min[2]", -2}, {"max[2]", 10});
    assert_silent_on(track, "min and max");
    set_number(track, "sectors[0].max[2]", 30);
    assert_warns(track, "sectors[0] has a stale min and max: they reach 30 m past");
    set_numbers(track, "sectors[0]", {"max[2]", 0}, {"min[0]", -15});
    assert_warns(track, "they reach 5 m past");
}

static void smx_object_lies_within_its_radius(void **state)
{
    (void)state;
    podfmt_file *smx = new_file(PODFMT_KIND_SMX, 0, 0);
    insert_items(smx, "objects", 0, 1);
    insert_items(smx, "objects[0].points", 0, 1);
    set_numbers(smx, "objects[0]", {"center[0]", 1}, {"points[0].position[0]", 4},
                {"points[0].position[1]", 4}, {"radius", 5});
    assert_no_warnings(smx);
    set_number(smx, "objects[0].radius", 4);
    assert_warns(smx, "objects[0].radius is 4, but a point lies 5 m from the center");
}

static void stretch(podfmt_file *car, const char *mesh, double x, double z)
{
    const podfmt_vec3 *old;
    const podfmt_face *faces;
    size_t count, face_count;
    assert_ok(podfmt_get_vertices(car, spelled("%s.vertices", mesh), &old, &count, &failure));
    assert_ok(podfmt_get_faces(car, spelled("%s.faces", mesh), &faces, &face_count, &failure));
    podfmt_vec3 *vertices = lasting_zeros(count * sizeof *vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = (podfmt_vec3){(int32_t)(old[i].x * x), old[i].y, (int32_t)(old[i].z * z)};
    assert_ok(podfmt_set_mesh(car, mesh, vertices, count, faces, face_count, &failure));
}

static void stretch_body(podfmt_file *car, double x, double z)
{
    for (int i = 0; i < 6; i++)
        stretch(car, spelled("body_sets[0].pieces[%d].mesh", i), x, z);
}

static void reshaped_body_outgrows_its_proxies_and_shadow(void **state)
{
    (void)state;
    podfmt_file *car = design("COMET.BV4");
    stretch_body(car, 1.1, 1);
    assert_no_warnings(car);
    stretch_body(car, 1, 4);
    assert_warns(car, "proxies[0] no longer fits the body");
    assert_warns(car, "import --rebuild builds it anew (and 1 more like it)");
    assert_silent_on(car, "shadows");
    stretch_body(car, 3, 1);
    assert_warns(car, "shadows has an outline that no longer fits the body");

    car = design("COMET.BV4");
    stretch(car, "proxies[1].mesh", 2, 1);
    assert_warns(car, "proxies[1] no longer fits the body");
}

static void car_without_a_body_needs_a_size_only_for_wheels_that_it_has(void **state)
{
    (void)state;
    podfmt_file *car = new_file(PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL);
    set_square(car, "proxies[0].mesh", 2, 0, 0);
    assert_silent_on(car, "no size");
    assert_silent_on(car, "fits");
    set_square(car, "wheels[3].mesh", 1, 0, 0);
    assert_warns(car, "params.wheels[3].radius is 0: the wheel has no size\n");
}

/* Adds a triangle that reaches from the origin to (1, length, height). */
static void add_vob_face(podfmt_file *vob, int object, int lod, double length, double height)
{
    const char *at = spelled("objects[%d]", object);
    size_t point = count_at(vob, spelled("%s.points", at));
    insert_items(vob, spelled("%s.points", at), point, 2);
    set_point(vob, spelled("%s.points[%zu].position", at, point + 1), 1, length, height);
    insert_items(vob, spelled("%s.triangles", at), 0, 1);
    set_numbers(vob, spelled("%s.triangles[0]", at), {"lod", lod}, {"points[0]", (double)point},
                {"points[1]", (double)point + 1}, {"points[2]", 9999});
}

static void vob_outgrows_its_shadow_and_hull_but_not_by_an_aerial(void **state)
{
    (void)state;
    podfmt_file *vob = new_file(PODFMT_KIND_VOB, 0, 0);
    for (int lod = 0; lod < 4; lod++)
        add_vob_face(vob, 0, lod, 4, lod ? 1 : 1.6);
    assert_silent_on(vob, "fits");
    add_vob_face(vob, 0, 0, 4, 3);
    assert_warns(vob, "collision hull that no longer fits the body: a side is 2 m off; import");
    assert_silent_on(vob, "shadow");
    add_vob_face(vob, 0, 1, 8, 1);
    assert_warns(vob, "shadow mesh that no longer fits the body: a side is 4 m off");

    insert_items(vob, "objects", 1, 1);
    add_vob_face(vob, 1, 0, 4, 1);
    set_number(vob, "objects[1].position[1]", 4);
    assert_silent_on(vob, "shadow");
    for (int axis = 2; axis >= 0; axis--) {
        set_number(vob, spelled("objects[1].rotation[%d]", axis), 100);
        assert_warns(vob, "shadow mesh");
    }
}

static void start_slot_needs_road_close_under_it(void **state)
{
    (void)state;
    static const struct {
        double x, z;
        bool fine;
    } places[] = {{0, 1, true},    {200, 9, true}, {0, -1.5, true},
                  {201, 1, false}, {0, 11, false}, {0, -3, false}};
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    insert_items(track, "directions[1].grid.slots", 0, 2);
    for (size_t i = 0; i < LENGTH(places); i++) {
        set_point(track, "directions[1].grid.slots[1].position", places[i].x, 5, places[i].z);
        const char *said = strstr(warnings_of(track), "directions[1].grid.slots[1] has no road");
        assert_int_equal(said == NULL, places[i].fine);
    }
    set_square(track, "sectors[0].mesh", 200, 0, PODFMT_FACE_DRAWN);
    assert_warns(track, "slots[0] has no road under it (and 1 more like it)");

    track = plain(7, PODFMT_RELEASE_RETAIL);
    insert_items(track, "directions[0].grid.slots", 0, 1);
    set_number(track, "directions[0].grid.slots[0].position[0]", 999);
    assert_silent_on(track, "no road");
}

static void oem_track_has_its_grid_at_the_top(void **state)
{
    (void)state;
    podfmt_file *track = plain(4, PODFMT_RELEASE_OEM);
    set_text(track, "grid.source", "A.DEP");
    insert_items(track, "grid.slots", 0, 1);
    set_number(track, "grid.slots[0].position[0]", 999);
    assert_warns(track, "grid.slots[0] has no road");
    assert_silent_on(track, "directions");
    set_text(track, "grid.source", "NEANT");
    assert_silent_on(track, "no road");
}

static void add_trail(podfmt_file *track, int first, int count)
{
    size_t at = count_at(track, LINES ".stretches");
    insert_items(track, LINES ".stretches", at, 1);
    insert_items(track, spelled(LINES ".stretches[%zu].trails", at), 0, 1);
    set_numbers(track, spelled(LINES ".stretches[%zu].trails[0]", at), {"first_point", first},
                {"point_count", count});
}

/* Points 0 to 39 run anticlockwise around a square of 100 m, from (0, 0). Point 40 is point 0. */
static podfmt_file *circuit(void)
{
    podfmt_file *track = plain(4, PODFMT_RELEASE_RETAIL);
    set_text(track, LINES ".source", "A.MAP");
    insert_items(track, LINES ".points", 0, 41);
    for (int i = 0; i < 40; i++) {
        double along = i % 10 * 10, x[] = {along, 100, 100 - along, 0};
        set_point(track, spelled(LINES ".points[%d]", i), x[i / 10], x[(i / 10 + 3) % 4], 0);
    }
    return track;
}

static void line_point_needs_road_under_it(void **state)
{
    (void)state;
    podfmt_file *track = circuit();
    assert_silent_on(track, "lines");
    set_number(track, LINES ".points[7][1]", -250);
    assert_warns(track, LINES ".points[7] has no road under it\n");
}

static void trails_must_make_a_loop(void **state)
{
    (void)state;
    podfmt_file *track = circuit();
    add_trail(track, 0, 21);
    assert_warns(track, LINES ".stretches[0].trails[0] ends 141.4 m from the nearest start of a "
                              "trail, so the line does not close");
    add_trail(track, 20, 16);
    assert_warns(track, "stretches[1].trails[0] ends 50 m from");
    add_trail(track, 35, 5);
    assert_silent_on(track, "close");
    add_trail(track, 3, 4); /* a branch that ends nowhere */
    add_trail(track, 15, 1);
    assert_silent_on(track, "close");

    track = circuit();
    add_trail(track, 0, 2);
    assert_warns(track, "does not close");
    set_number(track, LINES ".stretches[0].trails[0].point_count", 40);
    assert_silent_on(track, "close");
}

static void trail_without_its_points_is_passed_over(void **state)
{
    (void)state;
    podfmt_file *track = circuit();
    add_trail(track, -1, 5);
    add_trail(track, 5, 0);
    add_trail(track, 5, INT32_MAX);
    assert_silent_on(track, "close");
}

/* A beacon across x at (x, y), whose corners are not in order around it. */
static void add_checkpoint(podfmt_file *track, double x, double y, double normal)
{
    size_t at = count_at(track, TIMING ".beacons");
    insert_items(track, TIMING ".beacons", at, 1);
    insert_items(track, TIMING ".checkpoints", at, 1);
    for (int i = 0; i < 4; i++)
        set_point(track, spelled(TIMING ".beacons[%zu].corners[%d]", at, i), x,
                  i % 2 ? y + 8 : y - 8, i < 2 ? 0.5 : 6);
    set_point(track, spelled(TIMING ".beacons[%zu].normal", at), normal, 0, 0);
    set_numbers(track, spelled(TIMING ".checkpoints[%zu]", at), {"beacon", (double)at},
                {"forward", 1});
}

static podfmt_file *race(void)
{
    podfmt_file *track = circuit();
    add_trail(track, 20, 21);
    add_trail(track, 0, 21);
    set_text(track, TIMING ".source", "A.BAL");
    add_checkpoint(track, 30, 0, 1);
    add_checkpoint(track, 65, 0, 1);
    add_checkpoint(track, 50, 100, -1);
    add_checkpoint(track, 15, 0, 1);
    return track;
}

static void lap_crosses_each_checkpoint_in_order(void **state)
{
    (void)state;
    podfmt_file *track = race();
    add_checkpoint(track, 30, 0, 1);
    assert_silent_on(track, "checkpoint");
    set_numbers(track, TIMING, {"checkpoints[1].beacon", 2}, {"checkpoints[2].beacon", 1});
    assert_warns(track, LINES " crosses checkpoint 2 out of order\n");
    set_number(track, TIMING ".checkpoints[2].beacon", 99);
    assert_silent_on(track, "out of order");

    track = race();
    add_checkpoint(track, 50, 50, 1);
    assert_warns(track, LINES " does not cross checkpoint 4\n");
    set_text(track, TIMING ".source", "NEANT");
    assert_silent_on(track, "checkpoint");
}

static void lap_crosses_each_checkpoint_from_the_right_side(void **state)
{
    (void)state;
    podfmt_file *track = race();
    set_number(track, TIMING ".beacons[0].normal[0]", -1);
    assert_warns(track, LINES " crosses checkpoint 0 from the wrong side\n");
    assert_silent_on(track, "out of order");
    set_number(track, TIMING ".checkpoints[0].forward", 0);
    assert_silent_on(track, "checkpoint");
}

static void graph_leads_on_from_each_node(void **state)
{
    (void)state;
    podfmt_file *track = design("ISLAND.BL4");
    set_number(track, "directions[1].levels[2].graph.arcs[2].from_node", 0);
    assert_warns(track, "directions[1].levels[2].graph.nodes[2] is a dead end");
}

static int count_warning(void *count, const podfmt_error *warning)
{
    (void)warning;
    ++*(int *)count;
    return 0;
}

static void endless_trails_meet_the_limit(void **state)
{
    (void)state;
    podfmt_file *track = circuit();
    int count = 0;
    insert_items(track, LINES ".points", 41, 20000);
    add_trail(track, 0, 20000);
    insert_items(track, LINES ".stretches[0].trails", 1, 1000);
    for (int i = 1; i <= 1000; i++)
        set_number(track, spelled(LINES ".stretches[0].trails[%d].point_count", i), 20000);
    assert_fails(podfmt_check(reloaded(track), count_warning, &count, &failure), LIMIT,
                 "PODFMT_OPTION_MAX_MEMORY");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_designs_give_no_warning),
        cmocka_unit_test(warnings_of_one_kind_are_said_once_with_a_count),
        cmocka_unit_test(tilted_face_has_a_stale_normal),
        cmocka_unit_test(face_without_an_area_or_its_vertices_has_any_normal),
        cmocka_unit_test(random_normals_are_left_alone),
        cmocka_unit_test(radius_and_box_follow_the_vertices),
        cmocka_unit_test(bounds_may_have_headroom_and_no_more),
        cmocka_unit_test(smx_object_lies_within_its_radius),
        cmocka_unit_test(reshaped_body_outgrows_its_proxies_and_shadow),
        cmocka_unit_test(car_without_a_body_needs_a_size_only_for_wheels_that_it_has),
        cmocka_unit_test(vob_outgrows_its_shadow_and_hull_but_not_by_an_aerial),
        cmocka_unit_test(start_slot_needs_road_close_under_it),
        cmocka_unit_test(oem_track_has_its_grid_at_the_top),
        cmocka_unit_test(line_point_needs_road_under_it),
        cmocka_unit_test(trails_must_make_a_loop),
        cmocka_unit_test(trail_without_its_points_is_passed_over),
        cmocka_unit_test(lap_crosses_each_checkpoint_in_order),
        cmocka_unit_test(lap_crosses_each_checkpoint_from_the_right_side),
        cmocka_unit_test(graph_leads_on_from_each_node),
        cmocka_unit_test(endless_trails_meet_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
