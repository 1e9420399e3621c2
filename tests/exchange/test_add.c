#include "support/calls.h"

#include <podfmt/exchange.h>

#define CARS "DATA/BINARY/SCRIPTS/VOITURES.BIN"
#define TRACKS "DATA/BINARY/SCRIPTS/CIRCUITS.BIN"
#define RETAIL PODFMT_RELEASE_RETAIL

struct trial {
    struct witness *w;
    podfmt_folder *game;
    podfmt_file *file;
    const char *name;
    uint32_t flags;
};

static void free_folder(void *folder)
{
    podfmt_folder_free(folder);
}

static void put_file(struct trial *t, const char *name, const podfmt_file *file)
{
    struct bytes bytes = saved_bytes(file);
    assert_ok(podfmt_folder_put(t->game, name, bytes.data, bytes.size, &failure));
}

/* Its files are called N0, N1 and so on. */
static podfmt_file *list_of(podfmt_kind kind, size_t count)
{
    podfmt_file *list = new_file(kind, 0, PODFMT_RELEASE_NONE);
    insert_items(list, "entries", 0, count);
    for (size_t i = 0; i < count; i++) {
        set_text(list, spelled("entries[%zu].file", i), spelled("N%zu", i));
        set_text(list, spelled("entries[%zu].title", i), spelled("Title %zu", i));
        bool of_cars = kind == PODFMT_KIND_CAR_LIST;
        set_text(list, spelled("entries[%zu].%s", i, of_cars ? "pictures[2]" : "label"),
                 spelled("N%zu.TGA", i));
        if (!of_cars)
            set_numbers(list, spelled("entries[%zu]", i), {"id", (double)i + 1}, {"laps", 5},
                        {"meters", 99}, {"flags", 3});
    }
    return list;
}

/* Each byte of its page's upper half is `byte`. */
static podfmt_file *car_of(int32_t version, uint8_t byte)
{
    podfmt_file *car = new_file(PODFMT_KIND_CAR, version, RETAIL);
    insert_items(car, "textures.pages", 0, 1);
    size_t size = version == 3 ? 65536 : 32768;
    set_bytes(car, "textures.pages[0].pixels", memset(lasting_zeros(size), byte, size / 2), size);
    return car;
}

static struct trial trial_of(podfmt_kind kind)
{
    struct trial t = {new_witness(), .name = "mine/new.x"};
    t.game = kept_until_exit(podfmt_folder_new(NULL, NULL, NULL, NULL), free_folder);
    t.file = kind == PODFMT_KIND_CAR ? car_of(4, 0xFF) : new_file(kind, 4, RETAIL);
    put_file(&t, "pod/data/binary/scripts/voitures.bin", list_of(PODFMT_KIND_CAR_LIST, 2));
    put_file(&t, "VOITURES.BIN", list_of(PODFMT_KIND_CAR_LIST, 8));
    put_file(&t, TRACKS, list_of(PODFMT_KIND_TRACK_LIST, 2));
    put_file(&t, "BINARY/voitures/N1.BV3", car_of(3, 42));
    put_file(&t, "BINARY/voitures/N1.BV4", car_of(4, 0xFF));
    put_file(&t, "N1.BV9", car_of(9, 0));
    put_file(&t, "N0.BL7", new_file(PODFMT_KIND_TRACK, 7, PODFMT_RELEASE_OEM));
    return t;
}

static podfmt_folder *attempt(struct trial *t)
{
    podfmt_folder *made =
        podfmt_add_to_game(t->game, t->file, t->name, t->flags, t->w->options, &failure);
    return made ? kept_until_exit(made, free_folder) : NULL;
}

static podfmt_file *added(struct trial *t, const char *name)
{
    podfmt_folder *made = attempt(t);
    assert_ok(made ? PODFMT_OK : failure.code);
    const uint8_t *data;
    size_t size;
    assert_ok(podfmt_folder_get(made, name, &data, &size, &failure));
    return load_bytes(bytes_of(data, size), name);
}

static uint8_t first_byte(struct trial *t, int version)
{
    const char *name = spelled("DATA/BINARY/VOITURES/NEW.BV%d", version);
    return bytes_at(added(t, name), "textures.pages[0].pixels").data[0];
}

static void car_takes_the_palette_and_the_pictures_of_another(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_CAR);
    assert_text(added(&t, CARS), "entries[2].pictures[2]", "N0.TGA");
    assert_heard(t.w, "! NEW.BV3: the palette was built");
    choose(t.w, "like", "title 1");
    assert_text(added(&t, CARS), "entries[2].pictures[2]", "N1.TGA");
    assert_int_equal(first_byte(&t, 3), 42);
    podfmt_folder *made = attempt(&t);
    assert_string_equal(podfmt_folder_name(made, 1), "DATA/BINARY/voitures/NEW.BV4");
    assert_string_equal(podfmt_folder_name(made, 2), "data/binary/scripts/voitures.bin");
    assert_null(podfmt_folder_name(made, 3));
}

static void car_without_a_palette_gets_its_colors_from_the_game_or_its_twin(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_CAR);
    t.file = car_of(3, 42);
    choose(t.w, "replace", "n1.bv4");
    assert_int_equal(first_byte(&t, 4), 0xFF);
    podfmt_options_set_twin(t.w->options, car_of(4, 0x18));
    assert_int_equal(first_byte(&t, 4), 0x18);
    assert_text(added(&t, CARS), "entries[1].file", "NEW");
}

static void track_entry_has_a_free_id_and_the_length(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_TRACK);
    podfmt_file *list = list_of(PODFMT_KIND_TRACK_LIST, 2);
    insert_items(list, "surplus", 0, 1);
    set_number(list, "surplus[0].id", 3);
    put_file(&t, TRACKS, list);
    assert_numbers(added(&t, TRACKS), "entries[2]", {"id", 4}, {"meters", 0}, {"laps", 5},
                   {"flags", 1});
    assert_heard(t.w, "! the track has neither a graph nor checkpoints");
    set_text(t.file, "directions[0].timing.source", "T");
    insert_items(t.file, "directions[0].timing.checkpoints", 0, 2);
    set_numbers(t.file, "directions[0].timing", {"checkpoints[0].distance_to_next", 300},
                {"checkpoints[1].distance_to_next", 50});
    insert_items(t.file, "directions[1].grid.slots", 0, 1);
    assert_numbers(added(&t, TRACKS), "entries[2]", {"meters", 350}, {"flags", 3});
    assert_int_equal(podfmt_file_layout(added(&t, "DATA/BINARY/CIRCUITS/NEW.BL7"))->release,
                     PODFMT_RELEASE_OEM);
    t.file = new_file(PODFMT_KIND_TRACK, 3, PODFMT_RELEASE_OEM);
    set_text(t.file, "levels[1].graph.source", "G");
    set_number(t.file, "levels[1].graph.length", 1234.6);
    assert_number(added(&t, TRACKS), "entries[2].meters", 1235);
}

static void listed_track_keeps_its_entry_and_a_backup(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_TRACK);
    t.name = "n0";
    t.flags = PODFMT_ADD_IN_PLACE;
    put_file(&t, "n0.bl7.BAK", t.file);
    podfmt_file *list = added(&t, TRACKS);
    assert_count(list, "entries", 2);
    assert_text(list, "entries[0].title", "Title 0");
    assert_numbers(list, "entries[0]", {"id", 1}, {"meters", 99});
    assert_saves_as(added(&t, "N0.BL7.bak2"),
                    saved_bytes(new_file(PODFMT_KIND_TRACK, 7, PODFMT_RELEASE_OEM)));
}

static void empty_game_gets_the_files_own_version(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_TRACK);
    put_file(&t, TRACKS, list_of(PODFMT_KIND_TRACK_LIST, 0));
    assert_saves_as(added(&t, "DATA/BINARY/CIRCUITS/NEW.BL4"), saved_bytes(t.file));
    assert_heard(t.w, "! the list has no entry to borrow");
    assert_numbers(added(&t, TRACKS), "entries[0]", {"laps", 3}, {"id", 1});
}

static void wrong_call_says_what_to_do(void **state)
{
    (void)state;
    static const char *const choices[][3] = {
        {"like", "N7", "must name a car of the data folder"},
        {"replace", "N7", "must name a car of the game's list"},
        {"title", "\xE2\x98\x83", "does not fit"}};
    struct trial t = trial_of(PODFMT_KIND_CAR);
    for (size_t i = 0; i < LENGTH(choices); i++) {
        choose(t.w, choices[i][0], choices[i][1]);
        assert_no_handle(attempt(&t), ARGUMENT, choices[i][2]);
        choose(t.w, choices[i][0], NULL);
    }
    static const char *const names[] = {"x.bv4", "ninechars", "a b", ".."};
    for (size_t i = 0; i < LENGTH(names); i++) {
        t.name = names[i];
        assert_no_handle(attempt(&t), VALUE, "2 to 8");
    }
    t.name = "n0";
    choose(t.w, "replace", "n1");
    assert_no_handle(attempt(&t), ARGUMENT, "twice");
    t.file = load_data("pictures.IMG");
    assert_no_handle(attempt(&t), VALUE, "only a POD car or track");
    t.file = NULL;
    assert_no_handle(attempt(&t), ARGUMENT, "NULL");
}

static void game_without_a_usable_list_is_refused(void **state)
{
    (void)state;
    struct trial t = trial_of(PODFMT_KIND_TRACK);
    put_file(&t, TRACKS, list_of(PODFMT_KIND_TRACK_LIST, 96));
    assert_no_handle(attempt(&t), VALUE, "is full: it has 96 tracks");
    put_file(&t, TRACKS, t.file);
    assert_no_handle(attempt(&t), VALUE, "this is not a");
    assert_ok(podfmt_folder_put(t.game, TRACKS, "text", 4, &failure));
    assert_no_handle(attempt(&t), UNKNOWN, TRACKS);
    t.game = kept_until_exit(podfmt_folder_new(NULL, NULL, NULL, NULL), free_folder);
    assert_no_handle(attempt(&t), PATH, "has no track list");
}

static bool run_trial(void *user)
{
    struct trial *t = user;
    podfmt_folder *made =
        podfmt_add_to_game(t->game, t->file, t->name, t->flags, t->w->options, &failure);
    podfmt_folder_free(made);
    return made != NULL;
}

static void each_failed_allocation_and_each_stop_is_an_error(void **state)
{
    (void)state;
    struct trial car = trial_of(PODFMT_KIND_CAR), track = trial_of(PODFMT_KIND_TRACK);
    choose(car.w, "like", "n1");
    choose(car.w, "title", "Taxi");
    car.flags = PODFMT_ADD_IN_PLACE;
    sweep_call(car.w, run_trial, &car);
    sweep_call(track.w, run_trial, &track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(car_takes_the_palette_and_the_pictures_of_another),
        cmocka_unit_test(car_without_a_palette_gets_its_colors_from_the_game_or_its_twin),
        cmocka_unit_test(track_entry_has_a_free_id_and_the_length),
        cmocka_unit_test(listed_track_keeps_its_entry_and_a_backup),
        cmocka_unit_test(empty_game_gets_the_files_own_version),
        cmocka_unit_test(wrong_call_says_what_to_do),
        cmocka_unit_test(game_without_a_usable_list_is_refused),
        cmocka_unit_test(each_failed_allocation_and_each_stop_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
