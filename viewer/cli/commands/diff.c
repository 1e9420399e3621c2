#include "cli/input.h"
#include "cli/print.h"

#include <math.h>
#include <podfmt/diff.h>
#include <string.h>

/* The exit statuses of diff(1). */
#define SAME STATUS_OK
#define DIFFERENT STATUS_FAILED
#define TROUBLE STATUS_WRONG_CALL

struct report {
    json_t *list; /* NULL without --json */
    size_t count;
};

static json_t *value_as_json(const podfmt_field *field)
{
    if (!field || !isfinite(field->real))
        return json_null();
    if (field->text)
        return json_stringn(field->text, field->text_size);
    return field->type < PODFMT_TYPE_FX ? json_integer(field->integer) : json_real(field->real);
}

static json_t *difference_as_json(const podfmt_difference *d)
{
    static const char *const changes[] = {"value", "added", "removed", "summary", "layout"};
    return json_pack("{ss ss ss so so sI ss}", "change", changes[d->change], "old_path",
                     d->old_path, "new_path", d->new_path, "old", value_as_json(d->old_field),
                     "new", value_as_json(d->new_field), "count", (json_int_t)d->count, "text",
                     d->text);
}

static int take(void *user, const podfmt_difference *d)
{
    struct report *report = user;
    report->count++;
    if (report->list)
        json_array_append_new(report->list, difference_as_json(d));
    else if (strcmp(d->old_path, d->new_path) != 0)
        print_line("%s (now %s): %s", d->old_path, d->new_path, d->text);
    else
        print_line("%s: %s", *d->old_path ? d->old_path : "the file", d->text);
    return 0;
}

static enum status compare(const struct call *call, const struct input *a, const struct input *b)
{
    struct report report = {option(call, "json") ? json_array() : NULL, 0};
    podfmt_error error;
    if (podfmt_diff(a->file, b->file, call->options, take, &report, &error)) {
        json_decref(report.list);
        call_failed(call, NULL, &error);
        return TROUBLE;
    }
    bool identical = a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
    if (report.list)
        print_json(json_pack("{sb so}", "identical", identical, "differences", report.list));
    else if (report.count == 0 && !identical)
        note("The bytes differ, but only in derived or reserved fields: --derived and --reserved "
             "show those.");
    return report.count ? DIFFERENT : SAME;
}

static enum status run(struct call *call)
{
    if (strcmp(call->arguments[0], "-") == 0 && strcmp(call->arguments[1], "-") == 0)
        return wrong_call(call, "only one of the two files can be standard input");
    struct input a = {0}, b = {0};
    bool loaded =
        load_input(call, call->arguments[0], &a) && load_input(call, call->arguments[1], &b);
    enum status status = loaded ? compare(call, &a, &b) : TROUBLE;
    close_input(&a);
    close_input(&b);
    return status;
}

static const struct command_option options[] = {
    {"derived", NULL, "also compare totals, offsets, normals, boxes and bounds"},
    {"reserved", NULL, "also compare reserved bytes"},
    {"json", NULL, "print JSON"},
    {0}};

const struct command diff_command = {
    .name = "diff",
    .arguments = "A B",
    .summary = "print the fields that differ between two files",
    .details =
        "Prints a line for each field that differs, with its value in A and in B. Long runs\n"
        "of vertices, faces, bytes and pixels are summed up. The exit status is 0 if\n"
        "nothing differs, 1 if something does, and 2 if a file cannot be read.\n",
    .example = "diff SCORP.BV4.bak SCORP.BV4",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
