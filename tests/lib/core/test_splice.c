#include "support/by_page.h"
#include "support/specimen.h"

#define splice(file, ...) assert_ok(podfmt_splice(file, __VA_ARGS__, &failure))
#define assert_cannot_splice(file, path, index, removed, inserted, words)                          \
    assert_edit_fails(file, podfmt_splice(file, path, index, removed, inserted, &failure), VALUE,  \
                      words)
#define LINES "directions[0].levels[0].lines"
#define GRAPH "directions[0].levels[0].graph"

static podfmt_file *track_with_sectors(size_t count)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 9, PODFMT_RELEASE_RETAIL);
    set_text(track, "scenery.source", "S");
    splice(track, "sectors", 0, 0, count);
    return track;
}

static void sector_brings_its_lists_and_zones_follow(void **state)
{
    (void)state;
    static const char *const lists[] = {"sectors", "zones", "scenery.by_sector",
                                        "animation.by_sector", "lighting.by_sector"};
    podfmt_file *track = track_with_sectors(3);
    insert_items(track, "zones[2].visible", 0, 4);
    assert_ok(podfmt_set_numbers(track, "zones[2].visible", ARRAY(double, 0, 1, 2, 99), &failure));
    insert_items(track, "lighting.by_sector[2].items", 0, 5);
    for (size_t i = 0; i < LENGTH(lists); i++) {
        splice(track, lists[i], 1, 0, 2);
        for (size_t j = 0; j < LENGTH(lists); j++)
            assert_count(track, lists[j], 5);
        assert_list(track, "zones[4].visible", 0, 3, 4, 99);
        assert_count(track, "lighting.by_sector[4].items", 5);
        splice(track, lists[i], 1, 2, 0);
    }
    splice(track, "sectors", 1, 1, 0);
    assert_list(reloaded(track), "zones[1].visible", 0, 1, 99);
    assert_number(track, "zones[1].visible_count", 3);
}

static void list_that_was_short_already_moves_as_far_as_it_reaches(void **state)
{
    (void)state;
    podfmt_file *track = track_with_sectors(4);
    remove_items(track, "zones", 0, 2);
    remove_items(track, "lighting.by_sector", 0, 4);
    splice(track, "sectors", 3, 1, 0);
    assert_count(track, "zones", 2);
    splice(track, "sectors", 1, 2, 0);
    assert_count(track, "zones", 1);
    splice(track, "sectors", 0, 0, 1);
    assert_count(track, "lighting.by_sector", 0);
}

static void prop_that_is_placed_stays(void **state)
{
    (void)state;
    podfmt_file *track = track_with_sectors(2);
    splice(track, "scenery.props", 0, 0, 3);
    insert_items(track, "scenery.by_sector[1].items", 0, 1);
    set_number(track, "scenery.by_sector[1].items[0].prop", 2);
    splice(track, "scenery.props", 0, 1, 0);
    assert_number(track, "scenery.by_sector[1].items[0].prop", 1);
    assert_cannot_splice(track, "scenery.props", 1, 1, 0, "still refers to item 1 of the props");
    assert_string_equal(failure.path, "scenery.by_sector[1].items[0].prop");
    splice(track, "sectors", 1, 1, 0);
    splice(track, "scenery.props", 1, 1, 0);
}

static void clip_counts_the_pages_of_the_set_that_it_names(void **state)
{
    (void)state;
#define PART "animation.clips[0].mesh_parts[0]"
    static const char *const sets[] = {"textures", "scenery.props[1].textures",
                                       "background.textures", "sky.textures",
                                       "animation.clips[1].sprite_parts[1].textures"};
    podfmt_file *track = track_with_sectors(1);
    insert_items(track, "scenery.props", 0, 2);
    insert_items(track, "animation.clips", 0, 2);
    insert_items(track, "animation.clips[1].sprite_parts", 0, 2);
    insert_items(track, "animation.clips[0].mesh_parts", 0, 1);
    insert_items(track, PART ".meshes", 0, 1);
    insert_items(track, PART ".meshes[0].faces", 0, 1);
    set_text(track, PART ".meshes[0].faces[0].shading", "TEXTURE");
    for (size_t i = 0; i < LENGTH(sets); i++) {
        set_text(track, spelled("%s.name", sets[i]), sets[i]);
        set_text(track, PART ".textures_name", sets[i]);
        set_number(track, PART ".meshes[0].faces[0].page", 0);
        insert_items(track, spelled("%s.pages", sets[i]), 0, 1);
        splice(track, spelled("%s.pages", sets[i]), 0, 0, 1);
        assert_number(track, PART ".meshes[0].faces[0].page", 1);
    }
    assert_cannot_splice(track, "animation.clips", 1, 1, 0, "textures_name still refers");
    set_text(track, PART ".textures_name", sets[1]);
    splice(track, "scenery.props", 0, 1, 0);
    assert_cannot_splice(track, "scenery.props", 0, 1, 0, "textures_name still refers");
}

static void vertices_and_pages_of_a_car(void **state)
{
    (void)state;
#define MESH "body_sets[intact].pieces[0].mesh"
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){4, .name = "CAR"}), "C.BV4");
    assert_ok(
        podfmt_set_numbers(car, MESH ".faces[1].vertices", ARRAY(double, 3, 0, 2, 2), &failure));
    splice(car, MESH ".vertices", 1, 0, 2);
    assert_list(car, MESH ".faces[1].vertices", 5, 0, 4, 2); /* a triangle's fourth is junk */
    assert_count(car, MESH ".normals", 6);
    assert_cannot_splice(car, MESH ".vertices", 0, 1, 0, "mesh.faces[0].vertices[");
    splice(car, "textures.pages", 0, 0, 1);
    assert_number(car, MESH ".faces[0].page", 1);
    assert_cannot_splice(car, "textures.pages", 1, 1, 0, "faces[0].page still refers");
}

static void vob_keeps_its_mirror_bit_and_its_widths(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    assert_ok(podfmt_set_numbers(vob, "objects[0].triangles[0].points", ARRAY(double, 0, 0x8001, 0),
                                 &failure));
    splice(vob, "objects[0].points", 1, 0, 1);
    assert_list(vob, "objects[0].triangles[0].points", 0, 0x8002, 0);
    assert_cannot_splice(vob, "objects[0].colors", 0, 0, 256, "cannot be more than 255");
    assert_cannot_splice(vob, "objects[0].points", 0, 0, 16384, "cannot be more than 16383");
}

static podfmt_file *track_with_two_trails(void)
{
    podfmt_file *track = track_with_sectors(1);
    set_text(track, LINES ".source", "L");
    set_text(track, GRAPH ".source", "G");
    insert_items(track, LINES ".points", 0, 6);
    insert_items(track, LINES ".stretches", 0, 2);
    insert_items(track, LINES ".stretches[0].trails", 0, 1);
    insert_items(track, LINES ".stretches[1].trails", 0, 1);
    assert_ok(podfmt_set_numbers(track, LINES ".stretches", ARRAY(double, 0, 3, 0, 0, 0, 3, 3, 0),
                                 &failure));
    return track;
}

#define assert_trails(track, first, count, second, second_count)                                   \
    assert_numbers(track, LINES, {"stretches[0].trails[0].first_point", first},                    \
                   {"stretches[0].trails[0].point_count", count},                                  \
                   {"stretches[1].trails[0].first_point", second},                                 \
                   {"stretches[1].trails[0].point_count", second_count})

static void trail_grows_and_shrinks_with_its_points(void **state)
{
    (void)state;
    podfmt_file *track = track_with_two_trails();
    splice(track, LINES ".points", 1, 0, 2);
    assert_trails(track, 0, 5, 5, 3);
    splice(track, LINES ".points", 5, 0, 1);
    assert_trails(track, 0, 5, 6, 3);
    splice(track, LINES ".points", 4, 3, 0);
    assert_trails(track, 0, 4, 4, 2);
    splice(track, LINES ".points", 4, 2, 7);
    assert_trails(track, 0, 4, 4, 7);
    /* Points that replace those of two trails go to the first. */
    splice(track, LINES ".points", 3, 2, 1);
    assert_trails(track, 0, 4, 4, 6);
}

static void graph_counts_nodes_from_1_and_trails_through_all_stretches(void **state)
{
    (void)state;
    podfmt_file *track = track_with_two_trails();
    insert_items(track, GRAPH ".nodes", 0, 2);
    insert_items(track, GRAPH ".arcs", 0, 1);
    insert_items(track, GRAPH ".arcs[0].trails", 0, 1);
    set_numbers(track, GRAPH ".arcs[0]", {"from_node", 1}, {"to_node", 2}, {"trails[0]", 1});
    splice(track, GRAPH ".nodes", 1, 0, 1);
    splice(track, LINES ".stretches[1].trails", 0, 0, 2);
    assert_numbers(track, GRAPH ".arcs[0]", {"from_node", 1}, {"to_node", 3}, {"trails[0]", 3});
    splice(track, LINES ".stretches", 0, 1, 1);
    assert_number(track, GRAPH ".arcs[0].trails[0]", 2);
    assert_cannot_splice(track, LINES ".stretches", 1, 1, 0, "trails[0] still refers");
}

static void flipbook_counts_triangles_and_quads_apart(void **state)
{
    (void)state;
#define USE "surface_animations[0].uses[0].sectors[0]"
    podfmt_file *track = track_with_sectors(2);
    insert_items(track, "sectors[1].mesh.faces", 0, 4);
    set_numbers(track, "sectors[1].mesh", {"faces[0].corner_count", 4},
                {"faces[2].corner_count", 4});
    insert_items(track, "surface_animations", 0, 1);
    insert_items(track, "surface_animations[0].uses", 0, 1);
    insert_items(track, "surface_animations[0].uses[0].sectors", 0, 1);
    insert_items(track, USE ".faces", 0, 2);
    assert_ok(podfmt_set_numbers(track, USE, ARRAY(double, 1, 0, 3, 1, 0, 4, 1), &failure));
    splice(track, "sectors[1].mesh.faces", 0, 1, 2);
    assert_numbers(track, USE, {"faces[0].index", 3}, {"faces[1].index", 0});
    assert_cannot_splice(track, "sectors[1].mesh.faces", 3, 1, 0, "of the sector's quads");
    assert_cannot_splice(track, "sectors", 1, 1, 0, USE ".index still refers");
    splice(track, "sectors", 0, 1, 0);
    assert_number(track, USE ".index", 0);
}

static void events_that_are_removed_together_may_refer_to_each_other(void **state)
{
    (void)state;
    podfmt_file *track = track_with_sectors(1);
    insert_items(track, "macros.events", 0, 3);
    set_number(track, "macros.events[0].next", 1);
    assert_cannot_splice(track, "macros.events", 1, 1, 0, "macros.events[0].next still refers");
    splice(track, "macros.events", 0, 2, 0);
    assert_number(track, "macros.events[0].next", -1);
}

static int note_list(void *lists, const podfmt_field *field)
{
    if (field->type == PODFMT_TYPE_LIST && field->size > 0 && !field->flags &&
        !strstr(field->path, "[1]"))
        add_bytes(lists, field->path, strlen(field->path) + 1);
    return 0;
}

static void removing_what_was_inserted_gives_the_same_fields_again(void **state)
{
    (void)state;
    static const char *const names[] = {"track-v9-retail.BL9", "track-v3-oem.BL3", "pictures.IMG"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        podfmt_file *file = load_data(names[i]);
        struct bytes lists = {0}, before = saved_bytes(file);
        assert_ok(podfmt_visit(file, "", PODFMT_VISIT_ALL, note_list, &lists, &failure));
        for (char *path = (char *)lists.data; *path; path += strlen(path) + 1) {
            splice(file, path, 0, 0, 2);
            splice(file, path, 0, 2, 0);
        }
        assert_saves_as(file, before);
    }
}

static void splice_refuses_what_insert_does(void **state)
{
    (void)state;
    podfmt_file *track = track_with_sectors(1);
    assert_cannot_splice(track, "directions", 0, 1, 0, "always has 2 items");
    assert_edit_fails(track, podfmt_splice(track, "zones", 1, 1, 0, &failure), PATH, "no item 1");
    assert_fails(podfmt_splice(NULL, "zones", 0, 0, 0, &failure), ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sector_brings_its_lists_and_zones_follow),
        cmocka_unit_test(list_that_was_short_already_moves_as_far_as_it_reaches),
        cmocka_unit_test(prop_that_is_placed_stays),
        cmocka_unit_test(clip_counts_the_pages_of_the_set_that_it_names),
        cmocka_unit_test(vertices_and_pages_of_a_car),
        cmocka_unit_test(vob_keeps_its_mirror_bit_and_its_widths),
        cmocka_unit_test(trail_grows_and_shrinks_with_its_points),
        cmocka_unit_test(graph_counts_nodes_from_1_and_trails_through_all_stretches),
        cmocka_unit_test(flipbook_counts_triangles_and_quads_apart),
        cmocka_unit_test(events_that_are_removed_together_may_refer_to_each_other),
        cmocka_unit_test(removing_what_was_inserted_gives_the_same_fields_again),
        cmocka_unit_test(splice_refuses_what_insert_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
