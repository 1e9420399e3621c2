/* Exporting and importing in memory: the folder, failed allocations, and a listener that stops. */
#include "support/expect.h"
#include "support/pile.h"
#include "support/stand_ins.h"

#include <podfmt/exchange.h>

static struct bytes in_folder(podfmt_folder *folder, const char *name)
{
    const uint8_t *data;
    size_t size;
    assert_ok(podfmt_folder_get(folder, name, &data, &size, &failure));
    return bytes_of(data, size);
}

/* Changes the first place where the buffer has `old`, to a text of the same length. */
static void edit(podfmt_folder *folder, const char *name, const char *old, const char *edited)
{
    struct bytes bytes = in_folder(folder, name);
    size_t at = 0, size = strlen(old);
    while (at + size <= bytes.size && memcmp(bytes.data + at, old, size) != 0)
        at++;
    assert_true(at + size <= bytes.size);
    memcpy(bytes.data + at, edited, size);
    assert_ok(podfmt_folder_put(folder, name, bytes.data, bytes.size, &failure));
}

static void paint_red(podfmt_folder *folder, const char *name)
{
    struct bytes old = in_folder(folder, name);
    podfmt_image *image = podfmt_read_picture(old.data, old.size, NULL, &failure);
    assert_non_null(image);
    memcpy((uint8_t *)image->rgba, "\xFF\0\0\xFF", 4);
    struct pile png = {0};
    assert_ok(podfmt_write_picture(image, pile_add, &png, NULL, &failure));
    assert_ok(podfmt_folder_put(folder, name, png.data, png.size, &failure));
    pile_free(&png);
    podfmt_image_free(image);
}

static podfmt_status fetch_one(void *calls, const char *name, const void **data, size_t *size,
                               podfmt_error *error)
{
    ++*(int *)calls;
    *data = "text";
    *size = 4;
    if (strcmp(name, "locked") == 0)
        memcpy(error->message, "no entry", sizeof "no entry");
    return *error->message          ? PODFMT_ERROR_IO
           : strcmp(name, "Listed") ? PODFMT_ERROR_PATH
                                    : PODFMT_OK;
}

static void folder_finds_names_in_any_case_and_fetches_once(void **state)
{
    (void)state;
    int calls = 0;
    const uint8_t *data;
    size_t size;
    podfmt_folder *folder = podfmt_folder_new(fetch_one, &calls, NULL, &failure);
    assert_ok(podfmt_folder_put(folder, "Listed", NULL, 0, &failure));
    for (int i = 0; i < 100; i++)
        assert_ok(
            podfmt_folder_put(folder, spelled("%c%d", "aA"[i % 2], i / 2), &i, sizeof i, &failure));
    assert_same_bytes(in_folder(folder, "A7"), bytes_of(&(int){15}, sizeof(int)));
    assert_same_bytes(in_folder(folder, "a7"), bytes_of(&(int){14}, sizeof(int)));
    assert_same_bytes(in_folder(folder, "LISTED"), in_folder(folder, "listed"));
    assert_int_equal(calls, 1);
    assert_string_equal(podfmt_folder_name(folder, 2), "A0");
    assert_null(podfmt_folder_name(folder, 101));
    assert_fails(podfmt_folder_get(folder, "other", &data, &size, &failure), PATH,
                 "other: there is no");
    assert_fails(podfmt_folder_get(folder, "locked", &data, &size, &failure), IO,
                 "locked: no entry");
    podfmt_folder_free(folder);
}

static int keep_note(void *notes, podfmt_level level, const podfmt_error *message)
{
    return level == PODFMT_LEVEL_NOTE &&
           pile_add(notes, message->message, strlen(message->message));
}

static void repainted_page_comes_back_with_a_note(void **state)
{
    (void)state;
    struct pile notes = {0};
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_listener(options, keep_note, &notes);
    podfmt_folder *folder = podfmt_export(load_data("car-v4-retail.BV4"), options, &failure);
    assert_saves_as(lasting_file(podfmt_import(folder, options, &failure)),
                    data_bytes("car-v4-retail.BV4"));
    assert_int_equal(notes.size, 0);

    paint_red(folder, "page-0.png");
    podfmt_file *car = lasting_file(podfmt_import(folder, options, &failure));
    assert_memory_equal(bytes_at(car, "textures.pages[0].pixels").data, "\x00\xF8", 2);
    pile_add_text(&notes, "");
    assert_string_equal(notes.data, "applied page-0.png: textures.pages[0], 1 pixel");
    pile_free(&notes);
    podfmt_folder_free(folder);
    podfmt_options_free(options);
}

static void memory_limit_covers_file_json(void **state)
{
    (void)state;
    const podfmt_file *replay = load_data("replay.SEQ");
    podfmt_folder *folder = podfmt_export(replay, NULL, &failure);
    const podfmt_options *tight =
        options_with(PODFMT_OPTION_MAX_MEMORY, (int64_t)in_folder(folder, "file.json").size / 2);
    assert_no_handle(podfmt_export(replay, tight, &failure), LIMIT, "PODFMT_OPTION_MAX_MEMORY");
    assert_no_handle(podfmt_import(folder, tight, &failure), LIMIT, "PODFMT_OPTION_MAX_MEMORY");
    podfmt_folder_free(folder);
}

/* Sweeps */

struct subject {
    const podfmt_file *file;
    podfmt_folder *folder;
};

/* Whether the call succeeded. It frees the result. */
typedef bool attempt_fn(const struct subject *subject, const podfmt_options *options);

static bool try_export(const struct subject *subject, const podfmt_options *options)
{
    podfmt_folder *folder = podfmt_export(subject->file, options, &failure);
    podfmt_folder_free(folder);
    return folder != NULL;
}

static bool try_import(const struct subject *subject, const podfmt_options *options)
{
    podfmt_file *file = podfmt_import(subject->folder, options, &failure);
    podfmt_file_free(file);
    return file != NULL;
}

static bool try_info(const struct subject *subject, const podfmt_options *options)
{
    struct pile text = {0};
    podfmt_status status = podfmt_info(subject->file, pile_add, &text, options, &failure);
    pile_free(&text);
    return status == PODFMT_OK;
}

static int count_down(void *left, podfmt_level level, const podfmt_error *message)
{
    (void)level, (void)message;
    return --*(size_t *)left == 0;
}

/* Fails each allocation in turn, or of very many some hundred; and then stops at each message. */
static void sweep(attempt_fn *attempt, const struct subject *subject, const char *format)
{
    struct heap heap = {0};
    size_t left = SIZE_MAX;
    podfmt_options *options = podfmt_options_new();
    heap_serve(&heap, options);
    podfmt_options_set_listener(options, count_down, &left);
    assert_ok(podfmt_options_choose(options, "format", format, &failure));
    assert_ok(podfmt_options_choose(options, "size", "16x16", &failure));
    assert_true(attempt(subject, options));
    size_t calls = heap.calls, messages = SIZE_MAX - left;
    for (size_t at = 1; at <= calls; at += 1 + calls / 200) {
        heap = (struct heap){.fails_at = at};
        assert_false(attempt(subject, options));
        assert_fails(failure.code, MEMORY, "out of memory");
        assert_int_equal(heap.blocks, 0);
    }
    for (size_t at = 1; at <= messages; at++) {
        heap = (struct heap){0};
        left = at;
        assert_false(attempt(subject, options));
        assert_fails(failure.code, STOPPED, "");
        assert_int_equal(heap.blocks, 0);
    }
    podfmt_options_free(options);
}

static struct subject exported(const podfmt_file *file, const char *format)
{
    podfmt_options *options = podfmt_options_new();
    assert_ok(podfmt_options_choose(options, "format", format, &failure));
    struct subject subject = {file, podfmt_export(file, options, &failure)};
    assert_non_null(subject.folder);
    podfmt_options_free(options);
    return subject;
}

static void sweep_both_ways(struct subject subject, const char *format)
{
    sweep(try_export, &subject, format);
    sweep(try_import, &subject, format);
    sweep(try_info, &subject, format);
    podfmt_folder_free(subject.folder);
}

static void car_survives_each_failure(void **state)
{
    (void)state;
    struct subject car = exported(load_data("car-v4-retail.BV4"), "glb");
    paint_red(car.folder, "page-0.png");
    edit(car.folder, "model.glb", "pod-viewer", "any editor");
    sweep_both_ways(car, "glb");
}

static void vob_with_a_new_object_survives_each_failure(void **state)
{
    (void)state;
    static const char fin[] = "o fin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no fin\nf 1 3 2\n";
    struct subject vob = exported(new_file(PODFMT_KIND_VOB, 0, 0), "obj");
    assert_ok(podfmt_folder_put(vob.folder, "model.obj", fin, strlen(fin), &failure));
    sweep_both_ways(vob, "obj");
}

static void pictures_sounds_and_text_survive_each_failure(void **state)
{
    (void)state;
    struct subject set = exported(load_data("pictures.IMG"), "glb");
    paint_red(set.folder, "picture-1.png");
    sweep_both_ways(set, "glb");

    struct subject bank = exported(load_data("sounds.MEG"), "glb");
    struct bytes wav = in_folder(bank.folder, "sound-0-0.wav");
    assert_ok(podfmt_folder_put(bank.folder, "sound-1-0.wav", wav.data, wav.size, &failure));
    sweep_both_ways(bank, "glb");

    struct subject dictionary = exported(load_data("DIC_MNU.BMD"), "glb");
    edit(dictionary.folder, "text.txt", "Freinage", "Brakes  ");
    sweep_both_ways(dictionary, "glb");
}

static void null_is_a_wrong_call(void **state)
{
    (void)state;
    assert_no_handle(podfmt_export(NULL, NULL, &failure), ARGUMENT, "NULL");
    assert_no_handle(podfmt_import(NULL, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_info(NULL, pile_add, NULL, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_folder_put(NULL, "a", "", 0, &failure), ARGUMENT, "NULL");
    assert_null(podfmt_folder_name(NULL, 0));
    podfmt_folder_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folder_finds_names_in_any_case_and_fetches_once),
        cmocka_unit_test(repainted_page_comes_back_with_a_note),
        cmocka_unit_test(memory_limit_covers_file_json),
        cmocka_unit_test(car_survives_each_failure),
        cmocka_unit_test(vob_with_a_new_object_survives_each_failure),
        cmocka_unit_test(pictures_sounds_and_text_survive_each_failure),
        cmocka_unit_test(null_is_a_wrong_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
