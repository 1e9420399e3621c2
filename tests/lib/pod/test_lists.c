#include "support/by_page.h"

static struct bytes masked(struct bytes list, uint8_t mask)
{
    for (size_t i = 4; i < list.size; i++)
        list.data[i] ^= mask;
    return list;
}

static struct bytes track_list(int counted, int held)
{
    struct bytes list = {0};
    ADD_32(&list, counted);
    for (int i = 0; i < held; i++) {
        add_chars(&list, spelled("TRACK%d", i), 20);
        add_chars(&list, "Plan\xE8te", 64);
        add_chars(&list, "PICTURE.TGA", 13);
        add_chars(&list, "LABEL.TGA", 13);
        add_chars(&list, "FOURTEEN.CHARS", 14);
        ADD_8(&list, 3, 4, i, 0);
        ADD_32(&list, 5457);
        ADD_8(&list, 8, 6, 0, 0, 0, 0, 0, 0);
    }
    return masked(list, 0x50);
}

static struct bytes car_list(int counted, int held)
{
    struct bytes list = {0};
    ADD_32(&list, counted);
    for (int i = 0; i < held; i++) {
        add_chars(&list, "Scorpion \x80", 64);
        add_chars(&list, spelled("CAR%d", i), 20);
        for (int picture = 0; picture < 3; picture++)
            add_chars(&list, spelled("%d.TGA", picture), 13);
        add_filler(&list, 0, 5);
    }
    return masked(list, 0x68);
}

static podfmt_entry entry_at(const podfmt_file *list, const char *path)
{
    podfmt_entry entry;
    assert_ok(podfmt_get_entry(list, path, &entry, &failure));
    return entry;
}

static void track_entry_has_every_field_in_utf8(void **state)
{
    (void)state;
    podfmt_file *list = load_bytes(track_list(2, 3), NULL);
    podfmt_entry entry = entry_at(list, "entries[1]");
    assert_string_equal(entry.file, "TRACK1");
    assert_string_equal(entry.title, "Plan\xC3\xA8te");
    assert_string_equal(entry.pictures[0], "PICTURE.TGA");
    assert_string_equal(entry.pictures[1], "LABEL.TGA");
    assert_string_equal(entry.pictures[2], "FOURTEEN.CHARS");
    assert_true(entry.flags == 3 && entry.version == 4 && entry.id == 1 && entry.meters == 5457);
    assert_true(entry.laps == 8 && entry.splits == 6 && entry.surplus == 0);
    assert_count(list, "surplus", 1);
    assert_int_equal(entry_at(list, "surplus[0]").surplus, 1);
    assert_no_warnings(list);
}

static void car_entry_has_only_a_file_a_title_and_pictures(void **state)
{
    (void)state;
    podfmt_entry entry = entry_at(load_bytes(car_list(1, 2), NULL), "surplus[0]");
    assert_string_equal(entry.file, "CAR1");
    assert_string_equal(entry.title, "Scorpion \xE2\x82\xAC");
    assert_string_equal(entry.pictures[2], "2.TGA");
    assert_true(entry.surplus == 1 && entry.flags == 0 && entry.laps == 0);
}

static void lists_of_one_size_are_told_apart_by_their_content(void **state)
{
    (void)state;
    assert_int_equal(track_list(32, 32).size, car_list(32, 35).size);
    assert_int_equal(detected_kind(track_list(32, 32), "VOITURES.BIN"), PODFMT_KIND_TRACK_LIST);
    assert_int_equal(detected_kind(car_list(32, 35), "CIRCUITS.BIN"), PODFMT_KIND_CAR_LIST);

    struct bytes endless = track_list(1, 1);
    memset(endless.data + 4, 'A' ^ 0x50, 20);
    assert_int_equal(detected_kind(endless, NULL), PODFMT_KIND_UNKNOWN);
    assert_warns(load_bytes(endless, "CIRCUITS.BIN"), "has 20 characters");
}

static void empty_list_is_of_tracks_unless_its_name_says_cars(void **state)
{
    (void)state;
    assert_int_equal(detected_kind(car_list(0, 0), NULL), PODFMT_KIND_TRACK_LIST);
    assert_int_equal(detected_kind(car_list(0, 0), "C:\\Pod\\voireset.bin"), PODFMT_KIND_CAR_LIST);
    assert_int_equal(detected_kind(car_list(0, 0), "voitures/x"), PODFMT_KIND_TRACK_LIST);
    struct bytes as_long_as_a_track = car_list(0, 0);
    add_filler(&as_long_as_a_track, 0, 140);
    assert_int_equal(detected_kind(as_long_as_a_track, "VOITURES.BIN"), PODFMT_KIND_CAR_LIST);
}

static void list_that_is_cut_or_added_to_is_known_by_its_name(void **state)
{
    (void)state;
    struct bytes list = car_list(2, 2);
    add_chars(&list, "\r\n", 2);
    podfmt_file *file = load_bytes(list, "VOITURES.BIN");
    assert_bytes(file, "trailing", "\r\n");
    assert_saves_as(file, list);
    list.size -= 12;
    assert_true(is_refused(list, "VOITURES.BIN", PODFMT_ERROR_DAMAGED, "10 bytes are missing"));
    assert_int_equal(detected_kind(list, "VOITURES.TXT"), PODFMT_KIND_UNKNOWN);
    assert_int_equal(detected_kind(bytes_of("some plain text", 15), "CIRCUITS.BIN"),
                     PODFMT_KIND_UNKNOWN);
}

static void removing_entries_gives_the_shorter_list(void **state)
{
    (void)state;
    podfmt_file *list = load_bytes(track_list(40, 41), NULL);
    remove_items(list, "surplus", 0, 1);
    assert_saves_as(list, track_list(40, 40));
    remove_items(list, "entries", 3, 37);
    assert_saves_as(list, track_list(3, 3));
}

static void more_entries_than_the_game_takes_give_a_warning(void **state)
{
    (void)state;
    assert_no_warnings(load_bytes(track_list(96, 97), NULL));
    assert_warns(load_bytes(track_list(97, 97), NULL),
                 "97 items; the game crashes with more than 96");
    assert_no_warnings(load_bytes(car_list(8, 9), "VOITURES.BIN"));
    assert_warns(load_bytes(car_list(9, 9), "VOITURES.BIN"),
                 "9 items; the game crashes with more than 8");
    assert_no_warnings(load_bytes(car_list(32, 32), "data/voiture2.bin"));
    assert_warns(load_bytes(car_list(33, 33), "VOITURE2.BIN"), "more than 32");
}

static void entry_that_would_crash_the_game_gives_a_warning_unless_it_is_surplus(void **state)
{
    (void)state;
    podfmt_file *list = load_bytes(track_list(3, 4), NULL);
    set_numbers(list, "surplus[0]", {"laps", 9}, {"id", 0});
    set_text(list, "entries[0].file", "AB");
    set_text(list, "entries[1].file", "ABCDEFGH");
    assert_no_warnings(list);

    set_numbers(list, "entries[2]", {"laps", 9}, {"id", 0});
    set_text(list, "entries[0].file", "A");
    set_text(list, "entries[1].file", "ABCDEFGHI");
    assert_warns(list, "entries[2].laps is 9; the game crashes with more than 8 laps");
    assert_warns(list, "the id 0 twice, in items 0 and 2");
    assert_warns(list, "entries[0].file has 1 character");
    set_text(list, "entries[0].file", "AB");
    assert_warns(list, "entries[1].file has 9 characters");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(track_entry_has_every_field_in_utf8),
        cmocka_unit_test(car_entry_has_only_a_file_a_title_and_pictures),
        cmocka_unit_test(lists_of_one_size_are_told_apart_by_their_content),
        cmocka_unit_test(empty_list_is_of_tracks_unless_its_name_says_cars),
        cmocka_unit_test(list_that_is_cut_or_added_to_is_known_by_its_name),
        cmocka_unit_test(removing_entries_gives_the_shorter_list),
        cmocka_unit_test(more_entries_than_the_game_takes_give_a_warning),
        cmocka_unit_test(entry_that_would_crash_the_game_gives_a_warning_unless_it_is_surplus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
