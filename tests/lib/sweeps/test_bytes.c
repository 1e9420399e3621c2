/* Each file cut at every byte, and altered in every byte of its structure. */
#include "sweep.h"

#include <podfmt/container.h>
#include <string.h>

/* A copy of just this size, so that a sanitizer sees a read past its end. Whether it loaded. */
static bool try_bytes(const struct subject *subject, const uint8_t *data, size_t size, size_t at)
{
    uint8_t *copy = malloc(size + !size);
    assert_non_null(copy);
    memcpy(copy, data, size);
    podfmt_file *file;
    keep_promise(subject, load_broken_promise(copy, size, subject->options, &file), at);
    bool loaded = file != NULL;
    podfmt_file_free(file);
    /* The cars and the tracks are too many to go through all of it. */
    if (!subject->specimen->layout.version || at % 509 == 0)
        keep_promise(subject, bytes_broken_promise(copy, size, subject->options), at);
    free(copy);
    return loaded;
}

static bool unwrap(const struct subject *subject, podfmt_cipher *cipher, struct pile *payload)
{
    return !podfmt_unwrap(subject->bytes.data, subject->bytes.size, cipher, pile_add, payload, NULL,
                          NULL);
}

static bool try_payload(const struct subject *subject, const podfmt_cipher *cipher,
                        const uint8_t *payload, size_t size, size_t at)
{
    struct pile sealed = {0};
    assert_int_equal(podfmt_wrap(payload, size, cipher, pile_add, &sealed, NULL, NULL), PODFMT_OK);
    bool loaded = try_bytes(subject, sealed.data, sealed.size, at);
    pile_free(&sealed);
    return loaded;
}

static uint8_t alteration(size_t at)
{
    static const uint8_t masks[] = {0xFF, 0x01, 0x80, 0x04, 0x7F};
    return masks[at % sizeof masks];
}

enum {
    RUN_EDGE = 8
};

static int mark_run(void *marks, const podfmt_field *field)
{
    if (field->type == PODFMT_TYPE_BYTES && field->offset >= 0 && field->size > 2 * RUN_EDGE)
        memset((bool *)marks + field->offset + RUN_EDGE, true, field->size - 2 * RUN_EDGE);
    return 0;
}

/* For each byte of a car's or a track's payload, whether it lies deep in a run of pixels or of
 * reserved bytes. Those are most of the file, and are only copied. Free it. */
static bool *find_runs(const struct subject *subject)
{
    bool *marks = calloc(subject->bytes.size, sizeof *marks);
    podfmt_reader *reader = podfmt_reader_new(subject->options);
    podfmt_reader_on_field(reader, mark_run);
    assert_non_null(marks);
    if (subject->specimen->layout.version)
        assert_int_equal(
            podfmt_reader_run_memory(reader, subject->bytes.data, subject->bytes.size, marks, NULL),
            PODFMT_OK);
    podfmt_reader_free(reader);
    return marks;
}

SWEEP(a_cut_file_is_refused_or_kept)
{
    podfmt_cipher cipher;
    struct pile payload = {0};
    bool is_container = unwrap(subject, &cipher, &payload);
    for (size_t size = subject->first; size < subject->bytes.size; size += subject->step)
        assert_false(try_bytes(subject, subject->bytes.data, size, size) && is_container);

    /* The writer fills the last block, so these are all the lengths that a payload can have. */
    size_t step = is_container ? (cipher.block_size - 4) * subject->step : 0;
    for (size_t size = step; size < payload.size; size += step)
        try_payload(subject, &cipher, payload.data, size, size);
    pile_free(&payload);
}

SWEEP(an_altered_file_is_refused_or_kept)
{
    podfmt_cipher cipher;
    struct pile payload = {0};
    bool is_container = unwrap(subject, &cipher, &payload);
    struct pile *bytes = is_container ? &payload : &subject->bytes;
    bool *in_run = find_runs(subject);
    size_t loaded = 0;
    for (size_t at = subject->first; at < bytes->size; at += subject->step) {
        if (in_run[at])
            continue;
        bytes->data[at] ^= alteration(at);
        loaded += is_container ? try_payload(subject, &cipher, bytes->data, bytes->size, at)
                               : try_bytes(subject, bytes->data, bytes->size, at);
        bytes->data[at] ^= alteration(at);
    }
    assert_true(loaded > 0);
    free(in_run);
    pile_free(&payload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_is_refused_or_kept),
        cmocka_unit_test(an_altered_file_is_refused_or_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
