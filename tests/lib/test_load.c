#include "support/by_page.h"

static podfmt_file *load_tap(struct tap *tap, podfmt_seek_fn seek)
{
    return lasting_file(podfmt_load_stream(tap_read, seek, tap, NULL, &failure));
}

static int64_t refuse_to_seek(void *user, int64_t offset, int whence)
{
    (void)user;
    (void)offset;
    (void)whence;
    return -1;
}

static void every_kind_is_told_without_its_name_and_under_a_wrong_one(void **state)
{
    (void)state;
    const char *const names[] = {NULL, "x", "CIRCUITS.BIN", "POD.MEG", "MENU.IMG"};
    for (const struct example *example = all_examples(); example->name; example++)
        for (size_t i = 0; i < LENGTH(names); i++)
            assert_int_equal(detected_kind(example->bytes, names[i]), example->kind);
}

/* Each has the size of a list of one track, and a 0x50 that would end that track's file name. */
static void file_that_fits_its_name_is_no_list_by_chance(void **state)
{
    (void)state;
    struct bytes set = {0}, bank = {0};
    ADD_32(&set, 1, 0x50, 0);
    add_filler(&set, 0, 144 - set.size);
    ADD_32(&bank, 1, 0, 0x50);
    add_filler(&bank, 0, 144 - bank.size);
    assert_int_equal(detected_kind(set, NULL), PODFMT_KIND_TRACK_LIST);
    assert_int_equal(detected_kind(set, "MENU.IMG"), PODFMT_KIND_PICTURES);
    assert_int_equal(detected_kind(bank, NULL), PODFMT_KIND_TRACK_LIST);
    assert_int_equal(detected_kind(bank, "POD.MEG"), PODFMT_KIND_SOUND_BANK);
}

static void whole_list_is_no_damaged_container(void **state)
{
    (void)state;
    /* Under a dictionary's key, its first words are a size of 0xEA00 and one offset. */
    struct bytes list = {0};
    ADD_32(&list, 30, 0xEA1F);
    add_filler(&list, 0x50, 4 + 30 * 140 - list.size);
    assert_int_equal(detected_kind(list, NULL), PODFMT_KIND_TRACK_LIST);
}

static void every_kind_loads_from_a_pipe_and_from_reads_of_one_byte(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++) {
        struct bytes bytes = example->bytes;
        assert_saves_as(load_tap(tap_of(bytes, SIZE_MAX), NULL), bytes);
        assert_saves_as(load_tap(tap_of(bytes, 1000), refuse_to_seek), bytes);
        assert_saves_as(load_tap(tap_of(bytes, 1), tap_seek), bytes);
        podfmt_kind kind;
        assert_ok(
            podfmt_detect_stream(tap_read, NULL, tap_of(bytes, SIZE_MAX), NULL, &kind, &failure));
        assert_int_equal(kind, example->kind);
    }
}

static void file_begins_where_the_source_stands(void **state)
{
    (void)state;
    struct bytes car = data_bytes("car-v4-retail.BV4"), archive = bytes_of("before", 6);
    add_bytes(&archive, car.data, car.size);
    struct tap *tap = tap_of(archive, SIZE_MAX);
    tap->position = 6;
    assert_saves_as(load_tap(tap, tap_seek), car);
    tap->position = archive.size + 1;
    assert_no_handle(podfmt_load_stream(tap_read, tap_seek, tap, NULL, &failure), UNKNOWN, "empty");
}

static void loaded_file_does_not_use_what_it_was_given(void **state)
{
    (void)state;
    struct bytes bytes = smx_by_page();
    podfmt_options *options = podfmt_options_new();
    podfmt_file *file = lasting_file(podfmt_load_memory(bytes.data, bytes.size, options, &failure));
    podfmt_options_free(options);
    memset(bytes.data, 0, bytes.size);
    assert_saves_as(file, smx_by_page());
}

static void name_in_the_options_takes_the_place_of_the_paths(void **state)
{
    (void)state;
    const char *path = "tests/data/car-v3-oem.BV3";
    podfmt_options *options = options_for_name(spelled("%0600d.BV5", 0));
    assert_int_equal(
        podfmt_file_layout(lasting_file(podfmt_load_path(path, options, &failure)))->version, 5);
    podfmt_options_set_name(options, "");
    assert_int_equal(
        podfmt_file_layout(lasting_file(podfmt_load_path(path, options, &failure)))->version, 3);
}

static void empty_file_is_named_as_such(void **state)
{
    (void)state;
    assert_refused(bytes_of("", 0), UNKNOWN, "the file is empty");
    assert_no_handle(podfmt_load_memory(NULL, 0, NULL, &failure), UNKNOWN, "the file is empty");
    assert_int_equal(detected_kind(bytes_of("", 0), "ARC.BV4"), PODFMT_KIND_UNKNOWN);
}

static void file_of_another_program_is_unknown_under_any_name(void **state)
{
    (void)state;
    const struct bytes others[] = {data_bytes("replay.SEQ.tsv.gz"), bytes_from_path("LICENSE"),
                                   bytes_of("SRE", 3), bytes_of("LFSXYZ\0\1", 8)};
    const char *const names[] = {NULL, "ARC.BV4", "XR.vob", "CIRCUITS.BIN", "POD.MEG", "MENU.IMG"};
    for (size_t i = 0; i < LENGTH(others); i++)
        for (size_t n = 0; n < LENGTH(names); n++) {
            assert_int_equal(detected_kind(others[i], names[n]), PODFMT_KIND_UNKNOWN);
            assert_true(is_refused(others[i], names[n], PODFMT_ERROR_UNKNOWN,
                                   "not a file of POD or Live for Speed"));
        }
}

static void folder_and_missing_file_are_named_as_such(void **state)
{
    (void)state;
    podfmt_kind kind;
    assert_no_handle(podfmt_load_path("tests/data", NULL, &failure), IO, "this is a folder");
    assert_no_handle(podfmt_load_path("tests/data/nothing", NULL, &failure), IO, "no such file");
    assert_fails(podfmt_detect_path("tests/data", NULL, &kind, &failure), IO, "this is a folder");
    assert_ok(podfmt_detect_path("tests/data/ghosts.GHO", NULL, &kind, &failure));
    assert_int_equal(kind, PODFMT_KIND_GHOSTS);
}

/* A source of `size` bytes that are all alike, of which only `budget` can be read. */
struct video {
    int64_t size, budget, position;
};

static int64_t read_video(void *user, void *buffer, size_t size)
{
    struct video *video = user;
    if ((int64_t)size > video->budget)
        return 0;
    memset(buffer, 0x5A, size);
    video->budget -= (int64_t)size;
    video->position += (int64_t)size;
    return (int64_t)size;
}

static int64_t seek_video(void *user, int64_t offset, int whence)
{
    struct video *video = user;
    video->position = offset + (whence == 0 ? 0 : whence == 1 ? video->position : video->size);
    return video->position;
}

static void detection_reads_little_of_a_huge_file(void **state)
{
    (void)state;
    podfmt_kind kind;
    for (int64_t size = 1 << 30; size < (int64_t)1 << 40; size *= 5) {
        assert_ok(podfmt_detect_stream(read_video, seek_video,
                                       &(struct video){size, .budget = 4 << 20}, NULL, &kind,
                                       &failure));
        assert_int_equal(kind, PODFMT_KIND_UNKNOWN);
    }
}

static void file_past_the_default_limit_is_refused_unread(void **state)
{
    (void)state;
    assert_no_handle(podfmt_load_stream(read_video, seek_video,
                                        &(struct video){.size = (256 << 20) + 1}, NULL, &failure),
                     LIMIT, "limit of 268435456 bytes");
}

static void source_that_ends_early_is_an_io_error(void **state)
{
    (void)state;
    assert_no_handle(
        podfmt_load_stream(read_video, seek_video, &(struct video){.size = 100}, NULL, &failure),
        IO, "became shorter");
}

static int64_t read_too_much(void *user, void *buffer, size_t size)
{
    (void)user;
    (void)buffer;
    return (int64_t)size + 1;
}

static void read_that_claims_more_than_was_asked_is_an_io_error(void **state)
{
    (void)state;
    assert_no_handle(podfmt_load_stream(read_too_much, NULL, NULL, NULL, &failure), IO,
                     "reading failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_told_without_its_name_and_under_a_wrong_one),
        cmocka_unit_test(file_that_fits_its_name_is_no_list_by_chance),
        cmocka_unit_test(whole_list_is_no_damaged_container),
        cmocka_unit_test(every_kind_loads_from_a_pipe_and_from_reads_of_one_byte),
        cmocka_unit_test(file_begins_where_the_source_stands),
        cmocka_unit_test(loaded_file_does_not_use_what_it_was_given),
        cmocka_unit_test(name_in_the_options_takes_the_place_of_the_paths),
        cmocka_unit_test(empty_file_is_named_as_such),
        cmocka_unit_test(file_of_another_program_is_unknown_under_any_name),
        cmocka_unit_test(folder_and_missing_file_are_named_as_such),
        cmocka_unit_test(detection_reads_little_of_a_huge_file),
        cmocka_unit_test(file_past_the_default_limit_is_refused_unread),
        cmocka_unit_test(source_that_ends_early_is_an_io_error),
        cmocka_unit_test(read_that_claims_more_than_was_asked_is_an_io_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
