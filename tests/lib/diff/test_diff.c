#include "support/by_page.h"

#include <podfmt/choices.h>
#include <podfmt/diff.h>

#define MESH "sectors[0].mesh"

static podfmt_difference last;
static double last_values[2];

static int note_difference(void *lines, const podfmt_difference *d)
{
    bool moved = strcmp(d->old_path, d->new_path) != 0;
    const char *line =
        spelled("%s%s%s: %s\n", d->old_path, moved ? " = " : "", moved ? d->new_path : "", d->text);
    add_bytes(lines, line, strlen(line));
    last = *d;
    last_values[0] = d->old_field ? d->old_field->real : -1;
    last_values[1] = d->new_field ? d->new_field->real : -1;
    return 0;
}

static const char *differences(const podfmt_file *a, const podfmt_file *b, const char *choice)
{
    struct bytes lines = bytes_of("", 0);
    podfmt_options *options = options_for_name(NULL);
    if (choice)
        assert_ok(podfmt_options_choose(options, choice, "", &failure));
    assert_ok(podfmt_diff(a, b, options, note_difference, &lines, &failure));
    return lines.size ? (const char *)lines.data : "";
}

#define assert_differ(a, b, lines) assert_string_equal(differences(a, b, NULL), lines)

static podfmt_file *design(const char *name)
{
    return load_bytes(bytes_from_path(spelled("examples/data/%s", name)), name);
}

/* One sector, whose vertex i lies at (i, 0, 0) and has the brightness i. */
static podfmt_file *row(int32_t version, int count)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, version, PODFMT_RELEASE_RETAIL);
    insert_items(track, "sectors", 0, 1);
    insert_items(track, MESH ".vertices", 0, (size_t)count);
    for (int i = 0; i < count; i++) {
        set_number(track, spelled(MESH ".vertices[%d][0]", i), i);
        set_number(track, spelled("sectors[0].brightness[%d]", i), i);
    }
    return track;
}

static void numbers_and_texts_come_with_both_values(void **state)
{
    (void)state;
    podfmt_file *a = design("COMET.BV4"), *b = design("COMET.BV4");
    assert_differ(a, b, "");
    set_numbers(a, "", {"params.wheels[2].radius", 0.5}, {"ratings.grip", -3});
    set_numbers(b, "", {"params.wheels[2].radius", 0.55}, {"ratings.grip", 70});
    set_text(b, "name", "A\x1B");
    assert_differ(a, b,
                  "name: \"COMET\" -> \"A?\"\nparams.wheels[2].radius: 0.5 -> 0.55\n"
                  "ratings.grip: -3 -> 70\n");
    assert_int_equal(last.change, PODFMT_CHANGE_VALUE);
    assert_true(last_values[0] == -3 && last_values[1] == 70);

    a = load_bytes(srpath_by_page(), NULL), b = reloaded(a);
    set_number(a, "pole_heading", 0.1);
    set_number(b, "pole_heading", -2.5);
    assert_differ(a, b, "pole_heading: 0.1 -> -2.5\n");
}

static void derived_and_reserved_fields_come_on_request(void **state)
{
    (void)state;
    podfmt_file *a = row(4, 1), *b = row(4, 1);
    insert_items(a, MESH ".faces", 0, 1);
    insert_items(b, MESH ".faces", 0, 1);
    set_numbers(b, "sectors[0]", {"mesh.quad_count", 7}, {"mesh.normals[0][1]", 1},
                {"mesh.radius", 2}, {"max[0]", 3}, {"mesh.faces[0].reserved", 9});
    assert_differ(a, b, "");
    assert_string_equal(differences(a, b, "derived"),
                        MESH ".quad_count: 0 -> 7\n" MESH ".normals[0][1]: 0 -> 1\n" MESH
                             ".radius: 0 -> 2\nsectors[0].max[0]: 0 -> 3\n");
    assert_string_equal(differences(a, b, "reserved"), MESH ".faces[0].reserved: 0 -> 9\n");
}

static void short_bytes_are_shown_and_long_ones_counted(void **state)
{
    (void)state;
    podfmt_file *a = load_bytes(smx_by_page(), NULL), *b = reloaded(a);
    const char name[32] = "Autocross\0\0junk", clean[32] = "Autocross";
    set_bytes(a, "name", clean, 32);
    set_bytes(b, "name", name, 32);
    set_bytes(b, "reserved_0c", "\1\2\3\xFF", 4);
    set_number(b, "objects[0].triangles[0].reserved", 78);
    assert_differ(a, b, "");
    assert_string_equal(differences(a, b, "reserved"),
                        "reserved_0c: 666f7572 -> 010203ff\nname: 4 of 32 bytes, from byte 11 on\n"
                        "objects[0].triangles[0].reserved: 77 -> 78\n");
    struct bytes longer = smx_by_page();
    add_chars(&longer, "m", 1);
    b = load_bytes(longer, NULL);
    assert_differ(a, b, "trailing: added: 6d\n");
    a = reloaded(b);
    set_text(b, "name", "Other");
    set_bytes(b, "trailing", "more than sixteen bytes", 23);
    assert_differ(a, b,
                  "name: \"Autocross\" -> \"Other\"\n"
                  "trailing: 1 -> 23 bytes, which differ from byte 1 on\n");
    assert_int_equal(last.count, 22);
    set_bytes(b, "trailing", "ab", 2);
    assert_true(text_has(differences(a, b, NULL), "trailing: 6d -> 6162\n"));
}

static void many_moved_vertices_are_summed_up(void **state)
{
    (void)state;
    podfmt_file *a = row(4, 100), *b = row(4, 100);
    set_number(b, MESH ".vertices[3][2]", 0.3);
    assert_differ(a, b, MESH ".vertices[3][2]: 0 -> 0.3\n");
    for (int i = 10; i < 49; i++) {
        set_number(b, spelled(MESH ".vertices[%d][1]", i), 0.1);
        set_number(b, spelled("sectors[0].brightness[%d]", i), 65);
    }
    assert_differ(a, b,
                  MESH ".vertices: 40 of 100 moved, by up to 0.3\n"
                       "sectors[0].brightness: 39 of 100 changed\n");
    assert_int_equal(last.change, PODFMT_CHANGE_SUMMARY);
    assert_int_equal(last.count, 39);
    remove_items(b, MESH ".vertices", 60, 2);
    insert_items(b, MESH ".vertices", 80, 1);
    assert_true(text_has(differences(a, b, NULL),
                         "vertices: 40 of 100 moved, by up to 0.3; 2 of 100 removed; 1 added\n"));
}

static void summary_names_the_members_that_changed(void **state)
{
    (void)state;
    podfmt_file *a = load_bytes(srpath_by_page(), NULL);
    remove_items(a, "nodes", 0, count_at(a, "nodes"));
    insert_items(a, "nodes", 0, 8);
    podfmt_file *b = reloaded(a);
    for (int i = 0; i < 6; i++)
        set_numbers(b, spelled("nodes[%d]", i), {"center[0]", 1.0 / 256},
                    {"road_left", i < 5 ? -2 : 0}, {"flags", i == 3});
    assert_differ(a, b,
                  "nodes: 6 of 8 moved, by up to 0.00391; 5 of 8 changed, in road_left, flags\n");

    a = new_file(PODFMT_KIND_VOB, 0, 0);
    insert_items(a, "objects[0].cutouts", 0, 5);
    b = reloaded(a);
    for (int i = 0; i < 5; i++)
        set_numbers(b, spelled("objects[0].cutouts[%d]", i), {"matt", 1}, {"orientation", 1},
                    {"page", 1}, {"transparency", 1}, {"width", 1}, {"height", 1}, {"x", 1},
                    {"y", 1});
    assert_true(text_has(differences(a, b, NULL), "transparency, width, height, and more\n"));
}

static void inserted_and_removed_items_do_not_shift_the_rest(void **state)
{
    (void)state;
    podfmt_file *a = row(4, 120), *b = row(4, 120);
    remove_items(b, MESH ".vertices", 5, 50);
    set_number(b, MESH ".vertices[60][2]", 1);
    assert_differ(a, b,
                  MESH ".vertices[5]: 50 items removed, from this one on\n" MESH
                       ".vertices[110][2] = " MESH ".vertices[60][2]: 0 -> 1\n"
                       "sectors[0].brightness[5]: 50 items removed, from this one on\n");
    assert_int_equal(last.change, PODFMT_CHANGE_REMOVED);
    assert_int_equal(last.count, 50);

    b = row(4, 120);
    insert_items(b, MESH ".vertices", 2, 1);
    remove_items(b, MESH ".vertices", 120, 1);
    assert_differ(a, b,
                  MESH ".vertices[2]: added\n" MESH ".vertices[119]: removed\n"
                       "sectors[0].brightness[2]: added: 65\n"
                       "sectors[0].brightness[119]: removed: 119\n");
    assert_true(last_values[0] == 119 && last_values[1] == -1);
}

static void large_items_are_never_summed_up(void **state)
{
    (void)state;
    podfmt_file *a = design("ISLAND.BL4"), *b = design("ISLAND.BL4");
    for (int i = 0; i < 6; i++)
        set_number(b, spelled("sectors[%d].brightness[0]", i), 1);
    for (int i = 0; i < 6; i++)
        assert_true(text_has(differences(a, b, NULL), spelled("sectors[%d].brightness[0]: ", i)));
}

static void repaint(podfmt_file *file, const char *path, size_t pixels)
{
    podfmt_picture picture;
    assert_ok(podfmt_get_picture(file, path, &picture, &failure));
    size_t size = (size_t)picture.width * picture.height * 4;
    uint8_t *rgba = lasting_zeros(size);
    assert_ok(podfmt_picture_to_rgba(&picture, rgba, size, &failure));
    for (size_t i = 0; i < 4 * pixels; i++)
        rgba[i] ^= 0x80;
    assert_ok(podfmt_set_picture(file, path, rgba, picture.width, picture.height, NULL, &failure));
}

static void pictures_differ_by_pixels(void **state)
{
    (void)state;
    podfmt_file *a = design("COMET.BV4"), *b = design("COMET.BV4");
    repaint(b, "textures.pages[0]", 212);
    assert_differ(a, b, "textures.pages[0]: 212 pixels\n");
    assert_int_equal(last.count, 212);
    a = design("MENU.IMG"), b = design("MENU.IMG");
    repaint(b, "pictures[1]", 1);
    assert_differ(a, b, "pictures[1]: 1 pixel\n");

    /* Bytes that make no picture in one of the files are told as bytes. */
    set_number(b, "pictures[1].offset", 9999999);
    assert_true(text_has(differences(a, b, NULL), " bytes, from byte "));
    assert_true(text_has(differences(b, a, NULL), " bytes, from byte "));
    remove_items(b, "pictures", 1, 1);
    assert_true(text_has(differences(a, b, NULL), "pictures[1]: removed\n"));
    b = design("MENU.IMG");
    repaint(b, "pictures[1]", 1);
    set_number(b, "pictures[0].height", 1);
    assert_true(text_has(differences(a, b, NULL), " x 1 of "));
}

static void layouts_are_compared_by_names_and_kinds_not_at_all(void **state)
{
    (void)state;
    assert_differ(design("COMET.BV4"), design("MENU.IMG"),
                  ": car, version 4, retail -> picture set\n");
    assert_int_equal(last.change, PODFMT_CHANGE_LAYOUT);
    const char *lines = differences(design("COMET.BV3"), design("COMET.BV4"), NULL);
    assert_true(text_has(lines, "pages[0]: 256 x 256 pixels of 8 bits -> 128 x 128 of 16\n"));
    assert_true(text_has(lines, "textures.palette: removed: 768 bytes\n"));
    assert_null(strstr(lines, "body_sets"));

    podfmt_file *a = row(4, 3), *b = row(9, 3);
    for (int side = 0; side < 2; side++) {
        insert_items(side ? b : a, MESH ".faces", 0, 5);
        for (int i = 0; i < 5; i++)
            set_numbers(side ? b : a, spelled(MESH ".faces[%d]", i), {"vertices[1]", 1},
                        {"vertices[2]", 2}, {"flags", side});
    }
    assert_true(text_has(differences(a, b, NULL), "faces: 5 of 5 changed, in flags\n"));
    podfmt_layout chained = {PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL, 1};
    b = lasting_file(podfmt_file_new(&chained, NULL, &failure));
    assert_true(text_has(differences(a, b, NULL), "-> track, version 4, retail, variant 1\n"));
}

static void section_that_appears_adds_its_fields(void **state)
{
    (void)state;
    podfmt_file *a = row(4, 1), *b = row(4, 1);
    set_text(b, "repair.source", "A.REP");
    assert_differ(a, b,
                  "repair.source: \"NEANT\" -> \"A.REP\"\nrepair.areas: added\n"
                  "repair.seconds: added: 0\n");
    assert_int_equal(last.change, PODFMT_CHANGE_ADDED);
}

static int stop(void *calls, const podfmt_difference *difference)
{
    (void)difference;
    return ++*(int *)calls;
}

static void call_can_be_stopped_and_keeps_its_limit(void **state)
{
    (void)state;
    podfmt_file *a = design("COMET.BV3"), *b = design("COMET.BV4");
    int calls = 0;
    assert_fails(podfmt_diff(a, b, NULL, stop, &calls, &failure), STOPPED, "stopped");
    assert_int_equal(calls, 1);
    podfmt_file *other = design("COMET.BV4");
    set_numbers(other, "ratings", {"grip", 1}, {"speed", 1});
    assert_fails(podfmt_diff(b, other, NULL, stop, &calls, &failure), STOPPED, "stopped");
    assert_int_equal(calls, 2);
    podfmt_options *tight = options_with(PODFMT_OPTION_MAX_MEMORY, 1000);
    assert_fails(podfmt_diff(a, a, tight, stop, &calls, &failure), LIMIT, "MAX_MEMORY");
    assert_fails(podfmt_diff(NULL, b, NULL, stop, &calls, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_diff(a, NULL, NULL, stop, &calls, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_diff(a, b, NULL, NULL, &calls, &failure), ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_and_texts_come_with_both_values),
        cmocka_unit_test(derived_and_reserved_fields_come_on_request),
        cmocka_unit_test(short_bytes_are_shown_and_long_ones_counted),
        cmocka_unit_test(many_moved_vertices_are_summed_up),
        cmocka_unit_test(summary_names_the_members_that_changed),
        cmocka_unit_test(inserted_and_removed_items_do_not_shift_the_rest),
        cmocka_unit_test(large_items_are_never_summed_up),
        cmocka_unit_test(pictures_differ_by_pixels),
        cmocka_unit_test(layouts_are_compared_by_names_and_kinds_not_at_all),
        cmocka_unit_test(section_that_appears_adds_its_fields),
        cmocka_unit_test(call_can_be_stopped_and_keeps_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
