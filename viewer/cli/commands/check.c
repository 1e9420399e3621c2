#include "cli/data.h"
#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

enum verdict {
    PASSED,
    FAILED,
    SKIPPED,
    VERDICTS
};

enum {
    WARNINGS_SHOWN = 10
};

struct result {
    const char *name;
    enum verdict verdict;
    podfmt_layout layout; /* only the kind, unless the file was loaded */
    int64_t size;         /* -1 if it was not read */
    char *error;
    char *reason; /* for skipping a file of Live for Speed; otherwise NULL */
    struct texts warnings;
};

struct checker {
    struct call *call;
    json_t *files; /* NULL without --json */
    size_t counts[VERDICTS], warned;
};

/* Judging */

static int keep_warning(void *warnings, const podfmt_error *found)
{
    add_text(warnings, copy_text(found->message));
    return 0;
}

/* What went wrong in writing the file back, or NULL. */
static char *rewrite_fault(const struct input *input)
{
    struct buffer copy = {0};
    podfmt_error error;
    char *fault = NULL;
    if (podfmt_save_stream(input->file, append_bytes, &copy, &error) != PODFMT_OK) {
        fault = explain(&error);
    } else if (copy.size != input->size || memcmp(copy.data, input->bytes, copy.size) != 0) {
        size_t at = 0;
        while (at < copy.size && at < input->size && copy.data[at] == input->bytes[at])
            at++;
        fault = format_text("written back, it has %zu bytes and differs from byte %zu on",
                            copy.size, at);
    }
    free(copy.data);
    return fault;
}

static void judge(const struct call *call, const char *path, struct result *result)
{
    struct input input;
    podfmt_error error;
    if (try_load_input(call, path, &input, &error)) {
        result->layout = *podfmt_file_layout(input.file);
        bool checked = !podfmt_check_whole(input.file, &error) &&
                       !podfmt_check(input.file, keep_warning, &result->warnings, &error);
        result->error = checked ? rewrite_fault(&input) : explain(&error);
    } else {
        result->error = explain(&error);
        podfmt_options *options = library_options(call);
        podfmt_options_set_name(options, path);
        podfmt_detect_memory(input.bytes, input.size, options, &result->layout.kind, NULL);
        podfmt_options_free(options);
    }
    if (input.bytes)
        result->size = (int64_t)input.size;
    result->verdict = result->error ? FAILED : PASSED;
    close_input(&input);
}

/* Reporting */

static json_t *result_as_json(const struct result *result)
{
    static const char *const names[] = {"ok", "failed", "skipped"};
    json_t *entry =
        json_pack("{so ss}", "path", json_text(result->name), "result", names[result->verdict]);
    add_layout(entry, &result->layout);
    json_t *warnings = json_array();
    for (size_t i = 0; i < result->warnings.count; i++)
        json_array_append_new(warnings, json_text(result->warnings.items[i]));
    json_object_set_new(entry, "size", result->size < 0 ? json_null() : json_integer(result->size));
    json_object_set_new(entry, "error", result->error ? json_text(result->error) : json_null());
    if (result->reason)
        json_object_set_new(entry, "reason", json_text(result->reason));
    json_object_set_new(entry, "warnings", warnings);
    return entry;
}

static void print_result(const struct result *result)
{
    char *layout = layout_text(&result->layout);
    size_t count = result->warnings.count;
    if (result->verdict == PASSED)
        print_line("ok       %s: %s", result->name, layout);
    else if (result->verdict == SKIPPED)
        print_line("skipped  %s: %s", result->name,
                   result->reason ? result->reason : "not a file of either game");
    else if (result->size < 0 || result->layout.kind == PODFMT_KIND_UNKNOWN)
        print_line("FAILED   %s: %s", result->name, result->error);
    else
        print_line("FAILED   %s: %s, %lld bytes: %s", result->name, layout, (long long)result->size,
                   result->error);
    for (size_t i = 0; i < count && i < WARNINGS_SHOWN; i++)
        print_line("         warning: %s", result->warnings.items[i]);
    if (count > WARNINGS_SHOWN)
        print_line("         and %zu more, which --json lists", count - WARNINGS_SHOWN);
    free(layout);
}

/* Frees what `result` holds. */
static void report(struct checker *checker, struct result *result)
{
    end_progress();
    checker->counts[result->verdict]++;
    checker->warned += result->warnings.count > 0;
    if (checker->files)
        json_array_append_new(checker->files, result_as_json(result));
    else
        print_result(result);
    free(result->error);
    free(result->reason);
    free_texts(&result->warnings);
}

static void summarize(const struct checker *checker)
{
    const size_t *counts = checker->counts;
    if (checker->files)
        print_json(json_pack("{so sI sI sI}", "files", checker->files, "ok",
                             (json_int_t)counts[PASSED], "failed", (json_int_t)counts[FAILED],
                             "skipped", (json_int_t)counts[SKIPPED]));
    else
        print_line("%zu ok, %zu failed, %zu skipped; %zu with warnings (pod-viewer %s)",
                   counts[PASSED], counts[FAILED], counts[SKIPPED], checker->warned,
                   podfmt_version());
}

/* Choosing the files */

static void check_name(struct checker *checker, const char *name)
{
    char *why, *path = try_find_name(checker->call, name, &why);
    struct result result = {
        .name = path ? path : name, .verdict = FAILED, .size = -1, .error = why};
    if (path)
        judge(checker->call, path, &result);
    report(checker, &result);
    free(path);
}

/* For a file of no known kind: the library's words if it is one of the game's all the same. */
static char *reason_to_skip(const char *path)
{
    podfmt_error error = {0};
    podfmt_file_free(podfmt_load_path(path, NULL, &error));
    return strstr(error.message, "does not read that kind") ? copy_text(error.message) : NULL;
}

/* Only POD uses a car's or a track's extension, so such a file is ours however little is left of
 * it. Other programs write .IMG, .vob and the rest too. */
static void check_found(struct checker *checker, const struct data_file *file)
{
    struct result result = {.name = file->name, .verdict = SKIPPED, .size = file->size};
    podfmt_kind kind, claimed = kind_by_extension(file->path);
    if (podfmt_detect_path(file->path, NULL, &kind, NULL) != PODFMT_OK ||
        kind != PODFMT_KIND_UNKNOWN || version_by_extension(file->path).kind)
        judge(checker->call, file->path, &result);
    else
        result.reason = reason_to_skip(file->path);
    if (result.verdict == SKIPPED && claimed && !result.reason)
        add_text(&result.warnings,
                 format_text("its extension %s is that of the kind '%s', but its bytes are not",
                             extension_of(file->path), podfmt_kind_name(claimed)));
    report(checker, &result);
}

static enum status run(struct call *call)
{
    const struct data_folder *folder = NULL;
    if (call->argument_count == 0 && !(folder = data_folder(call)))
        return STATUS_FAILED;
    struct checker checker = {.call = call, .files = option(call, "json") ? json_array() : NULL};
    for (size_t i = 0; folder && i < folder->count; i++) {
        show_progress(folder->files[i].name, i, folder->count);
        check_found(&checker, &folder->files[i]);
    }
    for (int i = 0; i < call->argument_count; i++) {
        show_progress(call->arguments[i], (size_t)i, (size_t)call->argument_count);
        check_name(&checker, call->arguments[i]);
    }
    summarize(&checker);
    if (checker.counts[PASSED] + checker.counts[FAILED] == 0)
        warning("no file of either game lies under %s; --data DIR looks elsewhere", call->data);
    return checker.counts[FAILED] ? STATUS_FAILED : STATUS_OK;
}

static const struct command_option options[] = {{"json", NULL, "print JSON"}, {0}};

const struct command check_command = {
    .name = "check",
    .arguments = "[NAME...]",
    .summary = "read, validate, rewrite and compare",
    .details = "Reads each file, warns of what is odd in it, writes it back to memory and\n"
               "compares. Without a NAME it takes the whole data folder, and skips the files of\n"
               "other programs. It changes nothing. The exit status is 1 if a file cannot be read\n"
               "to its end, or comes back changed: please put its line in a bug report.\n",
    .example = "check --data ~/games/pod",
    .max_arguments = ANY_NUMBER,
    .options = options,
    .run = run};
