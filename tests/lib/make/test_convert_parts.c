/* What a version lacks and where it comes from, by docs/versions.md. */
#include "converting.h"

static void any_light_or_animation_keeps_its_section_before_version_8(void **state)
{
    (void)state;
    static const char *const values[] = {"limits[0][1]", "limits[1][1]", "limits[2][1]",
                                         "track_dark", "direction[2]"};
    for (size_t i = 0; i < LENGTH(values); i++) {
        podfmt_file *track = plain_track(9, RETAIL);
        put(track, "lighting", values[i], 1);
        podfmt_file *early = converted(track, 4, NULL, NULL, NULL);
        assert_number(early, spelled("lighting.%s", values[i]), 1);
        assert_text(early, "animation.source", "NEANT");
    }
    podfmt_file *track = plain_track(9, RETAIL);
    insert_items(track, "animation.events", 0, 1);
    podfmt_file *early = converted(track, 4, NULL, NULL, NULL);
    assert_count(early, "animation.events", 1);
    assert_text(early, "lighting.source", "NEANT");
    assert_heard(w, "source names of lighting and animation are made up");
}

static void track_takes_the_plain_letters_of_its_files_name(void **state)
{
    (void)state;
    struct bytes bytes = saved_bytes(plain_track(9, RETAIL));
    assert_text(converted(load_bytes(bytes, "C\xC3\x94TE\x7F.BL9"), 4, NULL, NULL, NULL), "name",
                "CTE");
}

static void donor_gives_only_what_its_own_version_has(void **state)
{
    (void)state;
    podfmt_file *shallow = plain_track(3, RETAIL), *flagless = plain_track(7, RETAIL);
    assert_number(converted(shallow, 4, NULL, shallow, NULL), FACE ".reflection", 0);
    assert_heard(w, "the lens flare as a white glow");
    assert_heard(w, "the reflection of 1 face is made up");
    assert_number(converted(flagless, 9, NULL, flagless, NULL), FACE ".flags",
                  PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD);
    assert_heard(w, "! the flags of 1 face are made up");
    podfmt_file *oem = plain_track(4, OEM);
    converted(oem, 4, "retail", oem, NULL);
    assert_heard(w, "limits are made up");
    podfmt_file *car = striped_car(4, 1, 2, 2);
    converted(car, 4, "oem", car, NULL);
    assert_heard(w, "reserved_490 are made up");
}

static void first_of_the_donors_faces_in_one_place_gives_the_flags(void **state)
{
    (void)state;
    podfmt_file *donor = plain_track(4, RETAIL);
    insert_items(donor, "sectors[0].mesh.faces", 1, 2);
    set_numbers(donor, "sectors[0].mesh", {"faces[1].vertices[1]", 1}, {"faces[1].vertices[2]", 2},
                {"faces[2].vertices[0]", 99});
    assert_number(converted(plain_track(7, RETAIL), 4, NULL, donor, NULL), FACE ".flags", 0x40020);
}

static void params_grow_with_zeros_to_the_size_of_the_oem_release(void **state)
{
    (void)state;
    podfmt_file *track = plain_track(4, RETAIL);
    insert_items(track, "event_types", 0, 14);
    set_numbers(track, "", {"event_types[1].param_size", 2}, {"event_types[1].param_count", 1},
                {"event_types[13].param_count", 1 << 30});
    set_bytes(track, "event_types[1].params", "ab", 2);
    podfmt_file *oem = converted(track, 4, "oem", NULL, NULL);
    assert_bytes(oem, "event_types[1].params", "ab\0\0");
    assert_number(oem, "event_types[13].param_count", 0);
}

static void shadow_with_a_corner_out_of_range_is_still_cut(void **state)
{
    (void)state;
    for (int corner = 0; corner < 2; corner++) {
        podfmt_file *car = new_file(PODFMT_KIND_CAR, 4, OEM);
        put_face(car, "shadows[0]", (podfmt_face){.corner_count = 4});
        set_number(car, spelled("shadows[0].faces[0].vertices[%d]", corner), 99);
        podfmt_file *retail = converted(car, 4, "retail", NULL, NULL);
        assert_count(retail, "shadows", 4);
        assert_null(strstr(warnings_of(retail), "vertices["));
    }
}

/* Carrying edits */

static podfmt_file *carried(const podfmt_file *original, const podfmt_file *edited,
                            const podfmt_file *other)
{
    podfmt_file *made = podfmt_carry_edits(original, edited, other, NULL, &failure);
    assert_ok(made ? PODFMT_OK : failure.code);
    return reloaded(lasting_file(made));
}

static void new_faces_and_sectors_get_flags_and_old_ones_keep_theirs(void **state)
{
    (void)state;
    podfmt_file *original = plain_track(7, RETAIL), *edited = reloaded(original);
    insert_items(edited, "sectors[0].mesh.faces", 0, 1);
    insert_items(edited, "sectors", 1, 1);
    put_face(edited, "sectors[1].mesh", (podfmt_face){.corner_count = 3});
    set_number(edited, "sectors[1].mesh.vertices[0][0]", -1);
    podfmt_file *made = carried(original, edited, plain_track(4, RETAIL));
    assert_numbers(made, "", {"sectors[0].mesh.faces[1].flags", 0x40020},
                   {"sectors[1].mesh.faces[0].flags", PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD});
}

static void new_prop_comes_along_with_its_page(void **state)
{
    (void)state;
    podfmt_file *original = plain_track(4, RETAIL), *edited = reloaded(original);
    set_text(edited, "scenery.source", "props");
    insert_items(edited, "scenery.props", 0, 1);
    insert_items(edited, "scenery.props[0].textures.pages", 0, 1);
    podfmt_file *made = carried(original, edited, plain_track(3, RETAIL));
    assert_int_equal(bytes_at(made, "scenery.props[0].textures.pages[0].pixels").size, 256 * 256);
}

static void change_of_a_texels_high_byte_alone_is_carried(void **state)
{
    (void)state;
    podfmt_file *other = converted(striped_car(4, 0x07E0, 0x07E0, 2), 7, NULL, NULL, NULL);
    podfmt_file *made = carried(striped_car(4, 0, 0, 2), striped_car(4, 0, 0xF800, 2), other);
    assert_int_equal(color_at(made, 0), 0x00FF00);
    assert_int_equal(color_at(made, 1), 0xFF0000);
}

static void versions_with_one_palette_share_a_change_to_it(void **state)
{
    (void)state;
    podfmt_file *original = striped_car(3, 0, 1, 1);
    set_palette(original, "\1\2\3\4\5\6", 6);
    podfmt_file *edited = reloaded(original), *other = converted(original, 5, NULL, NULL, NULL);
    set_palette(edited, "\1\2\3\xFF\0\0", 6);
    assert_int_equal(color_at(carried(original, edited, other), 1), 0xFF0000);
    set_palette(other, "\xF0\0\0\1\2\3", 6);
    assert_int_equal(color_at(carried(original, original, other), 0), 0xF00000);
}

static void edits_fit_only_a_car_or_a_track_of_the_same_build(void **state)
{
    (void)state;
    podfmt_file *track = plain_track(4, RETAIL), *vob = new_file(PODFMT_KIND_VOB, 0, 0),
                *empty = new_file(PODFMT_KIND_TRACK, 9, RETAIL);
    assert_no_handle(podfmt_carry_edits(track, track, empty, NULL, &failure), VALUE,
                     "other pages or sectors");
    assert_no_handle(podfmt_carry_edits(vob, vob, vob, NULL, &failure), VALUE, "POD car or track");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_light_or_animation_keeps_its_section_before_version_8),
        cmocka_unit_test(track_takes_the_plain_letters_of_its_files_name),
        cmocka_unit_test(donor_gives_only_what_its_own_version_has),
        cmocka_unit_test(first_of_the_donors_faces_in_one_place_gives_the_flags),
        cmocka_unit_test(params_grow_with_zeros_to_the_size_of_the_oem_release),
        cmocka_unit_test(shadow_with_a_corner_out_of_range_is_still_cut),
        cmocka_unit_test(new_faces_and_sectors_get_flags_and_old_ones_keep_theirs),
        cmocka_unit_test(new_prop_comes_along_with_its_page),
        cmocka_unit_test(change_of_a_texels_high_byte_alone_is_carried),
        cmocka_unit_test(versions_with_one_palette_share_a_change_to_it),
        cmocka_unit_test(edits_fit_only_a_car_or_a_track_of_the_same_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
