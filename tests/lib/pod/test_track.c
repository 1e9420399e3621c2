#include "support/by_page.h"

#define RETAIL "track-v6-retail.BL6"

/* What the offsets from 1 on point at, by the marks of track.md. */
static const char *const oem_marks[] = {"levels[0].name", "levels[1].name", "levels[2].name", NULL};
static const char *const retail_marks[] = {"directions[0].levels[1].name",
                                           "directions[0].levels[2].name",
                                           "directions[1].par_times.has_lap",
                                           "directions[1].levels[1].name",
                                           "directions[1].levels[2].name",
                                           "opponents[0].name",
                                           "opponents[1].name",
                                           "opponents[2].name",
                                           "container.tail",
                                           NULL};

static void assert_offsets_right(const podfmt_file *track)
{
    struct bytes bytes = saved_bytes(track), payload = unwrapped(bytes);
    uint32_t block_size = (uint32_t)number_at(track, "container.block_size"),
             count = word_at(payload, 4);
    const char *const *marks =
        podfmt_file_layout(track)->release == PODFMT_RELEASE_OEM ? oem_marks : retail_marks;
    assert_int_equal(word_at(payload, 0), bytes.size);
    assert_int_equal(count, marks == oem_marks ? 4 : 10);
    assert_int_equal(word_at(payload, 8), 8 + 4 * count);
    for (size_t i = 0; marks[i]; i++) {
        uint32_t offset = word_at(payload, 12 + 4 * i);
        assert_int_equal(offset - 4 * (offset / block_size), offset_of_field(bytes, marks[i]));
    }
}

static podfmt_file *blank_track(int32_t version)
{
    return new_file(PODFMT_KIND_TRACK, version, PODFMT_RELEASE_RETAIL);
}

static void version_and_release_are_told_without_the_name(void **state)
{
    (void)state;
    const struct {
        const char *name;
        podfmt_layout layout;
    } tracks[] = {
        {"track-v3-oem.BL3", {PODFMT_KIND_TRACK, 3, PODFMT_RELEASE_OEM, 0}},
        {"track-v4-arcade.BL4", {PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_ARCADE, 0}},
        {"track-key-5ca8.BL4", {PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL, 1}},
        {RETAIL, {PODFMT_KIND_TRACK, 6, PODFMT_RELEASE_RETAIL, 0}},
        {"track-v9-retail.BL9", {PODFMT_KIND_TRACK, 9, PODFMT_RELEASE_RETAIL, 0}},
    };
    for (size_t i = 0; i < LENGTH(tracks); i++)
        assert_layout(load_bytes(data_bytes(tracks[i].name), "x"), tracks[i].layout);
}

static void offsets_are_right_after_an_edit_that_changes_the_length(void **state)
{
    (void)state;
    const char *const names[] = {"track-v3-oem.BL3", "track-v9-retail.BL9"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        podfmt_file *track = load_data(names[i]);
        insert_items(track, "sectors[0].mesh.vertices", 0, 1500);
        assert_offsets_right(track);
    }
}

static void offsets_are_right_around_the_start_of_a_block(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(4);
    set_number(track, "container.block_size", 256);
    size_t short_of_a_block = 252 - offset_of_field(saved_bytes(track), retail_marks[0]) % 252;
    for (size_t i = 0; i < 3; i++) {
        size_t length = (short_of_a_block + 251 + i) % 252;
        char *name = memset(lasting_zeros(length), 'N', length);
        set_text(track, "name", name);
        assert_offsets_right(track);
    }
}

static void both_spellings_of_an_offset_at_a_block_are_right(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(4);
    set_number(track, "container.block_size", 52); /* the header has 48 bytes */
    for (int offset = 48; offset <= 52; offset += 4) {
        podfmt_file *read = load_bytes(with_word(saved_bytes(track), 8, (uint32_t)offset), "T.BL4");
        assert_no_new_warnings(read);
        set_text(read, "name", "longer");
        assert_number(read, "container.offsets[0]", offset);
    }
}

static void wrong_offset_is_kept_until_its_section_moves(void **state)
{
    (void)state;
    struct bytes bytes = with_field(data_bytes(RETAIL), "container.offsets[6]", 5);
    podfmt_file *track = load_bytes(bytes, NULL);
    assert_warns(track, "container.offsets[6] is 5");
    set_text(track, "opponents[1].name", "after that section");
    assert_number(track, "container.offsets[6]", 5);
    set_text(track, "name", "before that section");
    assert_offsets_right(track);
}

static void only_an_oem_track_has_four_offsets(void **state)
{
    (void)state;
    podfmt_file *track = load_data("track-v3-oem.BL3");
    assert_edit_fails(track, podfmt_insert(track, "container.offsets", 0, 1, &failure), VALUE,
                      "4 items in an OEM track");
}

static void section_appears_with_its_source_and_goes_with_neant(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(4);
    insert_items(track, "sectors", 0, 2);
    struct bytes without = saved_bytes(track);
    assert_text(track, "scenery.source", "NEANT");
    assert_false(has_field(track, "scenery.props"));

    set_text(track, "scenery.source", "");
    assert_count(reloaded(track), "scenery.by_sector", 2);
    set_text(track, "scenery.source", "neAnt");
    assert_false(has_field(reloaded(track), "scenery.props"));
    set_text(track, "scenery.source", "NEANT");
    assert_saves_as(track, without);
}

static void lists_by_sector_follow_the_sectors(void **state)
{
    (void)state;
    podfmt_file *track = load_data(RETAIL);
    insert_items(track, "sectors", 1, 2);
    assert_count(track, "scenery.by_sector", 6);
    assert_count(track, "scenery.by_sector[1].items", 0);
    assert_count(track, "scenery.by_sector[5].items", 2);
    assert_warns(track, "zones has 4 items, and not one for each of the 6 sectors");
    remove_items(track, "animation.by_sector", 0, 3);
    track = reloaded(track);
    assert_count(track, "sectors", 3);
    assert_count(track, "scenery.by_sector[2].items", 2);
    assert_number(track, "animation.actor_count", 12 - 4);
}

static void normals_and_brightness_follow_the_vertices(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(4);
    insert_items(track, "sectors", 0, 1);
    insert_items(track, "sectors[0].mesh.vertices", 0, 2);
    set_numbers(track, "sectors[0]", {"brightness[0]", 1}, {"brightness[1]", 2},
                {"mesh.normals[1][2]", 1});
    insert_items(track, "sectors[0].mesh.normals", 1, 1);
    assert_list(track, "sectors[0].brightness", 1, 65, 2);
    remove_items(track, "sectors[0].brightness", 0, 1);
    track = reloaded(track);
    assert_count(track, "sectors[0].mesh.vertices", 2);
    assert_list(track, "sectors[0].mesh.normals[1]", 0, 0, 1);
}

static void sector_faces_have_reflection_and_flags_by_version(void **state)
{
    (void)state;
    for (int32_t version = 3; version <= 9; version++) {
        podfmt_file *track = blank_track(version);
        insert_items(track, "sectors", 0, 1);
        insert_items(track, "sectors[0].mesh.faces", 0, 2);
        set_number(track, "sectors[0].mesh.faces[1].normal[2]", 1);
        track = reloaded(track);
        assert_false(has_field(track, "sectors[0].mesh.faces[0].reflection"));
        assert_int_equal(has_field(track, "sectors[0].mesh.faces[1].reflection"),
                         version == 4 || version == 7);
        assert_int_equal(has_field(track, "sectors[0].mesh.faces[1].flags"), version != 7);
    }
}

static void totals_follow_what_they_count(void **state)
{
    (void)state;
    podfmt_file *track = load_data(RETAIL);
    insert_items(track, "directions[0].levels[0].graph.nodes[0].arcs_in", 0, 3);
    insert_items(track, "surface_animations[0].uses", 0, 1);
    insert_items(track, "surface_animations[0].uses[0].sectors", 0, 1);
    insert_items(track, "surface_animations[0].uses[0].sectors[0].faces", 0, 2);
    insert_items(track, "surface_animations", 2, 1);
    insert_items(track, "animation.global.items", 0, 1);
    insert_items(track, "animation.global.items[0].triggers", 0, 1);
    set_numbers(track, "", {"animation.global.items[0].triggers[0][0]", 1},
                {"event_types[3].param_count", 4});
    assert_numbers(reloaded(track), "", {"directions[0].levels[0].graph.list_words", 13 + 3},
                   {"surface_animations[0].face_count", 17 + 2}, {"surface_animation_slots", 6},
                   {"animation.actor_count", 12 + 1}, {"animation.global.event_count", 1 + 2},
                   {"event_param_bytes", 152 + 44});
    assert_int_equal(bytes_at(track, "event_types[3].params").size, 4 * 44);
}

static void odd_number_of_slots_is_rounded_up(void **state)
{
    (void)state;
    struct bytes bytes = with_field(data_bytes(RETAIL), "surface_animation_slots", 3);
    podfmt_file *track = load_bytes(bytes, NULL);
    assert_count(track, "surface_animations", 2);
    set_number(track, "fog.intensity", number_at(track, "fog.intensity"));
    assert_saves_as(track, bytes);
}

static void negative_visible_count_stays_while_the_list_is_empty(void **state)
{
    (void)state;
    podfmt_file *track = load_data(RETAIL);
    insert_items(track, "zones[2].visible", 0, 1);
    assert_numbers(track, "", {"zones[2].visible_count", 1}, {"zones[3].visible_count", -1});
    insert_items(track, "zones[3].visible", 0, 2);
    assert_number(reloaded(track), "zones[3].visible_count", 2);
    assert_edit_fails(track, podfmt_set_int(track, "zones[3].visible_count", -1, &failure), VALUE,
                      "which make it 2");
}

static void oem_parameter_sizes_follow_from_the_index(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_OEM);
    assert_count(track, "event_types", 43);
    for (int i = 0; i < 43; i++) {
        set_number(track, spelled("event_types[%d].param_count", i), 1);
        assert_int_equal(bytes_at(track, spelled("event_types[%d].params", i)).size,
                         i == 6 || i == 15 || i == 20                                      ? 44
                         : i == 12                                                         ? 12
                         : i == 14 || i == 21 || i == 29                                   ? 8
                         : i == 1 || i == 13 || i == 19 || (i >= 30 && i <= 34) || i == 37 ? 4
                                                                                           : 0);
    }
}

static void placement_record_has_the_fields_of_a_prop_or_an_actor(void **state)
{
    (void)state;
    podfmt_file *track = load_data(RETAIL);
    const char *const paths[] = {"scenery.global.items[0]", "animation.by_sector[1].items[0]"};
    for (size_t animated = 0; animated < 2; animated++) {
        podfmt_placement placement;
        assert_ok(podfmt_get_placement(track, paths[animated], &placement, &failure));
        assert_int_equal(placement.animated, animated);
        assert_int_equal(placement.model, 1);
        assert_numbers(track, paths[animated], {"position[0]", placement.position.x / 65536.0},
                       {"position[2]", placement.position.z / 65536.0},
                       {"rotation[1]", placement.rotation[1] / 65536.0},
                       {"rotation[8]", placement.rotation[8] / 65536.0});
    }
}

static void parameter_bytes_that_overflow_are_refused(void **state)
{
    (void)state;
    struct bytes bytes = with_field(data_bytes(RETAIL), "event_types[3].param_size", 0x10000);
    size_t count = offset_of_field(data_bytes(RETAIL), "event_types[3].param_count");
    assert_refused(with_word(bytes, count, 0x10000), DAMAGED,
                   "event_types[3].params needs 4294967296 bytes");
    podfmt_file *track = load_data(RETAIL);
    assert_edit_fails(track, podfmt_set_int(track, "event_types[3].param_count", 1 << 30, &failure),
                      VALUE, "cannot have 47244640256 bytes");
}

static void huge_count_of_empty_items_is_refused(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(8);
    insert_items(track, "animation.clips", 0, 1);
    insert_items(track, "animation.clips[0].mesh_parts", 0, 1);
    const char *frames = "animation.clips[0].mesh_parts[0].frames";
    struct bytes bytes = saved_bytes(track);
    size_t count = offset_of_field(bytes, "animation.clips[0].mesh_parts[0].first_frame") + 4;
    assert_count(load_bytes(with_word(bytes, count, 1000), NULL), frames, 1000);
    assert_refused(with_word(bytes, count, UINT32_MAX), LIMIT, "PODFMT_OPTION_MAX_MEMORY");
    assert_string_equal(failure.path, frames);
    assert_edit_fails(track, podfmt_insert(track, frames, 0, 1 << 30, &failure), LIMIT,
                      "PODFMT_OPTION_MAX_MEMORY");
}

static void event_chain_that_loops_loads_with_a_warning(void **state)
{
    (void)state;
    struct bytes bytes = with_field(data_bytes(RETAIL), "animation.events[2].next", 1);
    podfmt_file *track = load_bytes(bytes, NULL);
    assert_warns(track, "animation.events has a chain that loops");
    set_number(track, "fog.intensity", number_at(track, "fog.intensity"));
    assert_saves_as(track, bytes);
}

static void indexes_that_drawing_needs_are_checked(void **state)
{
    (void)state;
    podfmt_file *track = load_data(RETAIL);
    set_numbers(track, "", {"scenery.global.items[1].prop", 2},
                {"animation.global.items[0].clip", 9});
    assert_warns(track,
                 "scenery.global.items[1].prop is 2, out of range: the number of props is 2");
    assert_warns(track,
                 "animation.global.items[0].clip is 9, out of range: the number of clips is 2");
}

static void vertex_outside_its_sector_gives_a_warning(void **state)
{
    (void)state;
    podfmt_file *track = blank_track(4);
    insert_items(track, "sectors", 0, 1);
    insert_items(track, "zones", 0, 1);
    insert_items(track, "sectors[0].mesh.vertices", 0, 1);
    for (int side = 0; side < 6; side++) {
        const char *coordinate = spelled("sectors[0].mesh.vertices[0][%d]", side / 2);
        assert_no_new_warnings(track);
        set_number(track, coordinate, side % 2 ? 1 : -1);
        assert_warns(track, "sectors[0] has vertices outside its min and max");
        set_number(track, coordinate, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_and_release_are_told_without_the_name),
        cmocka_unit_test(offsets_are_right_after_an_edit_that_changes_the_length),
        cmocka_unit_test(offsets_are_right_around_the_start_of_a_block),
        cmocka_unit_test(both_spellings_of_an_offset_at_a_block_are_right),
        cmocka_unit_test(wrong_offset_is_kept_until_its_section_moves),
        cmocka_unit_test(only_an_oem_track_has_four_offsets),
        cmocka_unit_test(section_appears_with_its_source_and_goes_with_neant),
        cmocka_unit_test(lists_by_sector_follow_the_sectors),
        cmocka_unit_test(normals_and_brightness_follow_the_vertices),
        cmocka_unit_test(sector_faces_have_reflection_and_flags_by_version),
        cmocka_unit_test(totals_follow_what_they_count),
        cmocka_unit_test(odd_number_of_slots_is_rounded_up),
        cmocka_unit_test(negative_visible_count_stays_while_the_list_is_empty),
        cmocka_unit_test(oem_parameter_sizes_follow_from_the_index),
        cmocka_unit_test(placement_record_has_the_fields_of_a_prop_or_an_actor),
        cmocka_unit_test(parameter_bytes_that_overflow_are_refused),
        cmocka_unit_test(huge_count_of_empty_items_is_refused),
        cmocka_unit_test(event_chain_that_loops_loads_with_a_warning),
        cmocka_unit_test(indexes_that_drawing_needs_are_checked),
        cmocka_unit_test(vertex_outside_its_sector_gives_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
