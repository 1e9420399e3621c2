/* Each allocation, read, seek and write fails in turn. */
#include "sweep.h"

#include "support/edit_script.h"
#include "support/stand_ins.h"
#include "support/transcript.h"
#include <podfmt/diff.h>
#include <string.h>

enum {
    MOST_FAULTS = 32
};

/* Input and output that fail in the call numbered `fails_at`, from 1. */
struct device {
    size_t fails_at, calls;
    struct tap tap;
};

static bool strikes(struct device *device)
{
    return ++device->calls == device->fails_at;
}

static int64_t read_device(void *user, void *buffer, size_t size)
{
    struct device *device = user;
    return strikes(device) ? -1 : tap_read(&device->tap, buffer, size);
}

static int64_t seek_device(void *user, int64_t offset, int whence)
{
    struct device *device = user;
    return strikes(device) ? -1 : tap_seek(&device->tap, offset, whence);
}

static int write_device(void *user, const void *data, size_t size)
{
    (void)data;
    (void)size;
    return strikes(user);
}

/* Jobs. Each frees what it makes. */

struct job {
    const struct subject *subject;
    struct device device;
    podfmt_seek_fn seek;
    podfmt_error error;
};

typedef podfmt_status job_fn(struct job *job);

static podfmt_status with_file(struct job *job, podfmt_status (*use)(struct job *, podfmt_file *))
{
    podfmt_file *file = podfmt_load_stream(read_device, job->seek, &job->device,
                                           job->subject->options, &job->error);
    podfmt_status status = file ? use(job, file) : job->error.code;
    podfmt_file_free(file);
    return status;
}

static podfmt_status save(struct job *job, podfmt_file *file)
{
    struct pile saved = {0};
    podfmt_status status = pile_save(&saved, file, &job->error);
    assert_true(status || pile_holds(&saved, job->subject->bytes.data, job->subject->bytes.size));
    pile_free(&saved);
    return status ? status : podfmt_save_stream(file, write_device, &job->device, &job->error);
}

static podfmt_status make_scene(struct job *job, podfmt_file *file)
{
    podfmt_scene *scene = podfmt_scene_new(file, job->subject->options, &job->error);
    podfmt_scene_free(scene);
    return scene || job->error.code == PODFMT_ERROR_VALUE ? PODFMT_OK : job->error.code;
}

static podfmt_status rebuild(struct job *job, podfmt_file *file)
{
    podfmt_file *rebuilt = file_rebuilt(file, job->subject->options, &job->error);
    podfmt_file_free(rebuilt);
    return rebuilt ? PODFMT_OK : job->error.code;
}

static int hear_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    return error_broken_promise(PODFMT_OK, warning) != NULL;
}

static podfmt_status check(struct job *job, podfmt_file *file)
{
    return podfmt_check(file, hear_warning, NULL, &job->error);
}

static int hear_difference(void *user, const podfmt_difference *difference)
{
    (void)user;
    return *difference->text == '\0';
}

static podfmt_status compare(struct job *job, podfmt_file *file)
{
    const podfmt_options *options = job->subject->options;
    podfmt_file *blank = podfmt_file_new(podfmt_file_layout(file), options, &job->error);
    podfmt_status status =
        blank ? podfmt_diff(blank, file, options, hear_difference, NULL, &job->error)
              : job->error.code;
    podfmt_file_free(blank);
    return status;
}

static podfmt_status copy(struct job *job, podfmt_file *file)
{
    podfmt_file *second = podfmt_file_copy(file, NULL, &job->error);
    podfmt_status status = second ? save(job, second) : job->error.code;
    podfmt_file_free(second);
    return status;
}

static podfmt_status load_and_check(struct job *job)
{
    return with_file(job, check);
}

static podfmt_status load_and_compare(struct job *job)
{
    return with_file(job, compare);
}

static podfmt_status load_and_copy(struct job *job)
{
    return with_file(job, copy);
}

static podfmt_status load_and_save(struct job *job)
{
    return with_file(job, save);
}

static podfmt_status load_a_scene(struct job *job)
{
    return with_file(job, make_scene);
}

static podfmt_status load_and_rebuild(struct job *job)
{
    return with_file(job, rebuild);
}

static podfmt_status stream(struct job *job)
{
    struct transcript transcript = {0};
    podfmt_reader *reader = podfmt_reader_new(job->subject->options);
    if (!reader) {
        job->error = (podfmt_error){.code = PODFMT_ERROR_MEMORY, .message = "no reader"};
        return job->error.code;
    }
    transcript_take_records(reader);
    podfmt_status status = podfmt_reader_run_stream(reader, read_device, job->seek, &job->device,
                                                    &transcript, &job->error);
    podfmt_reader_free(reader);
    pile_free(&transcript.pile);
    return status;
}

static podfmt_status detect(struct job *job)
{
    podfmt_kind kind;
    podfmt_status status = podfmt_detect_stream(read_device, job->seek, &job->device,
                                                job->subject->options, &kind, &job->error);
    assert_true(status || kind == job->subject->specimen->layout.kind);
    return status;
}

static podfmt_status unwrap_and_wrap(struct job *job)
{
    const struct pile *bytes = &job->subject->bytes;
    podfmt_cipher cipher;
    podfmt_status status = podfmt_unwrap(bytes->data, bytes->size, &cipher, write_device,
                                         &job->device, job->subject->options, &job->error);
    if (status)
        return status == PODFMT_ERROR_UNKNOWN ? PODFMT_OK : status;
    return podfmt_wrap(bytes->data, bytes->size, &cipher, write_device, &job->device,
                       job->subject->options, &job->error);
}

/* A job ends well, or else in the error that the fault calls for; and nothing stays allocated. */
static podfmt_status run(struct job *job, job_fn *work, struct heap *heap, podfmt_status expected)
{
    heap_serve(heap, job->subject->options);
    job->device.tap = (struct tap){job->subject->bytes.data, job->subject->bytes.size, 0, 4000};
    podfmt_status status = work(job);
    if (status)
        keep_promise(job->subject, error_broken_promise(expected, &job->error),
                     heap->fails_at + job->device.fails_at);
    assert_int_equal(heap->held, 0);
    assert_int_equal(heap->blocks, 0);
    return status;
}

SWEEP(each_allocation_may_fail)
{
    static job_fn *const jobs[] = {load_and_save,  load_a_scene,     load_and_rebuild,
                                   load_and_check, load_and_compare, load_and_copy,
                                   stream,         detect,           unwrap_and_wrap};
    for (size_t i = 0; i < 2 * sizeof jobs / sizeof jobs[0]; i++) {
        const struct job fresh = {subject, .seek = i % 2 ? seek_device : NULL};
        struct job job = fresh;
        struct heap plenty = {0};
        assert_int_equal(run(&job, jobs[i / 2], &plenty, PODFMT_OK), PODFMT_OK);
        /* Only where each piece is a block of its own are they too many. Then files take turns. */
        size_t step = subject->step;
        if (subject->specimen->layout.version && plenty.calls / MOST_FAULTS > step)
            step = plenty.calls / MOST_FAULTS;
        for (size_t n = 1 + (subject->number + i) % step; n <= plenty.calls; n += step) {
            job = fresh;
            assert_int_equal(
                run(&job, jobs[i / 2], &(struct heap){.fails_at = n}, PODFMT_ERROR_MEMORY),
                PODFMT_ERROR_MEMORY);
        }
    }
}

/* Memory is taken in large blocks, so a rising limit reaches places that the allocator cannot. */
SWEEP(each_memory_limit_is_kept)
{
    static job_fn *const jobs[] = {load_and_save, load_a_scene, stream};
    for (size_t i = 0; i < sizeof jobs / sizeof jobs[0]; i++)
        for (int64_t limit = 1;; limit += (8 + limit / 256) * (int64_t)subject->step) {
            struct job job = {subject, .seek = seek_device};
            podfmt_options_set(subject->options, PODFMT_OPTION_MAX_MEMORY, limit, NULL);
            if (!run(&job, jobs[i], &(struct heap){0}, PODFMT_ERROR_LIMIT))
                break;
            assert_non_null(strstr(job.error.message, "PODFMT_OPTION_MAX_MEMORY"));
        }
}

SWEEP(each_read_seek_and_write_may_fail)
{
    static job_fn *const jobs[] = {load_and_save, stream, detect, unwrap_and_wrap};
    for (size_t i = 0; i < 2 * sizeof jobs / sizeof jobs[0]; i++)
        for (size_t n = 1 + subject->first;; n += subject->step) {
            struct job job = {subject, {.fails_at = n}, .seek = i % 2 ? seek_device : NULL};
            podfmt_status status = run(&job, jobs[i / 2], &(struct heap){0}, PODFMT_ERROR_IO);
            if (job.device.calls < n)
                break;
            /* A source whose first seek fails is read as a pipe. */
            assert_true(status || (job.seek && n == 1));
        }
}

/* Each edit is tried with less and less memory missing, until it has enough. */
SWEEP(an_edit_without_memory_changes_nothing)
{
    struct heap heap = {0};
    heap_serve(&heap, subject->options);
    podfmt_file *file =
        podfmt_load_memory(subject->bytes.data, subject->bytes.size, subject->options, NULL);
    uint32_t random = (uint32_t)subject->bytes.size;
    size_t failures = 0;
    for (size_t n = 0; n < 20 + 100 / subject->step; n++) {
        uint8_t edit[EDIT_SIZE];
        edit_at_random(edit, &random);
        /* The first allocation is that of the check's own save. */
        podfmt_status status = PODFMT_ERROR_MEMORY;
        for (size_t fails_at = 2; status == PODFMT_ERROR_MEMORY; fails_at++) {
            heap.fails_at = heap.calls + fails_at;
            keep_promise(subject, edit_broken_promise(file, edit, &status), n);
            failures += status == PODFMT_ERROR_MEMORY;
        }
    }
    assert_true(failures > 0);
    podfmt_file_free(file);
    assert_int_equal(heap.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(each_memory_limit_is_kept),
        cmocka_unit_test(each_read_seek_and_write_may_fail),
        cmocka_unit_test(an_edit_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
