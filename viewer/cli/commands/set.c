#include "cli/input.h"
#include "cli/number.h"
#include "cli/output.h"
#include "cli/pattern.h"
#include "cli/print.h"
#include "cli/value.h"
#include "core/words.h"

#include <stdlib.h>
#include <string.h>

struct state {
    uint32_t type;
    char *value;
};

static int keep_state(void *user, const podfmt_field *field)
{
    *(struct state *)user = (struct state){field->type, value_text(field, 16)};
    return 0;
}

/* Free its value. It is all zeros if an earlier edit has removed the field. */
static struct state state_of(const podfmt_file *file, const char *path)
{
    struct state state = {0};
    podfmt_visit(file, path, PODFMT_VISIT_ITSELF, keep_state, &state, NULL);
    return state;
}

static enum status set_number(const struct input *input, const char *path, const char *text)
{
    double number;
    podfmt_error error;
    if (!parse_real(text, &number))
        return fail("%s: %s takes a number%s, not '%s'", input->label, path,
                    strchr(text, ',') ? ", with a point for decimals and no comma" : "", text);
    if (podfmt_set_real(input->file, path, number, &error) != PODFMT_OK)
        return fail_with(input->label, &error);
    return STATUS_OK;
}

static enum status set_bytes(const struct input *input, const char *path, const char *text)
{
    size_t size = strlen(text) / 2;
    if (text[2 * size] || text[strspn(text, "0123456789abcdefABCDEF")])
        return fail("%s: %s takes two hexadecimal digits for each byte, not '%s'", input->label,
                    path, text);
    uint8_t *bytes = allocate(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    podfmt_error error;
    bool done = podfmt_set_bytes(input->file, path, bytes, size, &error) == PODFMT_OK;
    free(bytes);
    return done ? STATUS_OK : fail_with(input->label, &error);
}

/* All the numbers under a list or a record, with commas between them. */
static enum status set_numbers(const struct input *input, const char *path, const char *text)
{
    double *numbers = allocate(strlen(text) + 1, sizeof *numbers);
    size_t count = 0;
    enum status status = STATUS_OK;
    for (const char *rest = text; rest && status == STATUS_OK;) {
        struct word word = next_word(&rest);
        char *one = format_text("%.*s", word.length, word.start);
        if (!parse_real(one, &numbers[count++]))
            status = fail("%s: %s takes numbers with commas between them, not '%s'", input->label,
                          path, one);
        free(one);
    }
    podfmt_error error;
    if (status == STATUS_OK && podfmt_set_numbers(input->file, path, numbers, count, &error))
        status = fail_with(input->label, &error);
    free(numbers);
    return status;
}

static enum status set_field(const struct input *input, const char *path, const char *text)
{
    struct state state = state_of(input->file, path);
    free(state.value);
    podfmt_error error;
    if (state.type >= PODFMT_TYPE_LIST && strchr(text, ','))
        return set_numbers(input, path, text);
    switch (state.type) {
    case PODFMT_TYPE_LIST:
        return fail("%s: %s is a list; set one item, such as %s[0], or all with %s[*]",
                    input->label, path, path, path);
    case PODFMT_TYPE_RECORD:
        return fail("%s: %s is a record; 'pod-viewer fields' shows the fields under it",
                    input->label, path);
    case PODFMT_TYPE_BYTES:
        return set_bytes(input, path, text);
    case PODFMT_TYPE_STR:
    case PODFMT_TYPE_CHARS:
        if (podfmt_set_text(input->file, path, text, &error) != PODFMT_OK)
            return fail_with(input->label, &error);
        return STATUS_OK;
    default:
        return set_number(input, path, text);
    }
}

/* Adds a line that tells what changed to `report`. */
static enum status assign(const struct input *input, const char *pattern, const char *text,
                          struct texts *report)
{
    struct texts paths = {0};
    podfmt_error error;
    if (!match_paths(input->file, pattern, &paths, &error))
        return fail_with(input->label, &error);
    struct state before = state_of(input->file, paths.items[0]);
    enum status status = STATUS_OK;
    for (size_t i = 0; i < paths.count && status == STATUS_OK; i++)
        status = set_field(input, paths.items[i], text);
    struct state after = state_of(input->file, paths.items[0]);
    if (after.type >= PODFMT_TYPE_LIST)
        add_text(report, format_text("%s = %s", pattern, text));
    else if (before.value && after.value && paths.count == 1)
        add_text(report,
                 format_text("%s = %s (was %s)", paths.items[0], after.value, before.value));
    else if (after.value)
        add_text(report, format_text("%s = %s (%zu fields)", pattern, after.value, paths.count));
    free(before.value);
    free(after.value);
    free_texts(&paths);
    return status;
}

static enum status edit_and_save(const struct call *call, const struct input *input)
{
    struct texts report = {0};
    enum status status = STATUS_OK;
    for (int i = 2; i < call->argument_count && status == STATUS_OK; i++) {
        const char *word = call->arguments[i];
        size_t length = strcspn(word, "=");
        char *pattern = format_text("%.*s", (int)length, word);
        status = assign(input, pattern, word + length + 1, &report);
        free(pattern);
    }
    if (status == STATUS_OK)
        status = save_game_file(call, input->file, call->arguments[1]);
    for (size_t i = 0; i < report.count && status == STATUS_OK; i++)
        note("%s", report.items[i]);
    free_texts(&report);
    return status;
}

/* Whether a word in the place of OUT sets one of the file's fields, so that OUT was forgotten. */
static bool is_assignment(const podfmt_file *file, const char *word)
{
    char *pattern = format_text("%.*s", (int)strcspn(word, "="), word);
    struct texts paths = {0};
    podfmt_error error;
    bool found = strchr(word, '=') && match_paths(file, pattern, &paths, &error);
    free_texts(&paths);
    free(pattern);
    return found;
}

static enum status run(struct call *call)
{
    for (int i = 2; i < call->argument_count; i++)
        if (call->arguments[i][0] == '=' || !strchr(call->arguments[i], '='))
            return wrong_call(
                call, "'%s' is not PATH=VALUE, with no space around the =", call->arguments[i]);
    struct input input;
    enum status status;
    if (!load_input(call, call->arguments[0], &input))
        status = STATUS_FAILED;
    else if (is_assignment(input.file, call->arguments[1]))
        status =
            wrong_call(call, "OUT, the file to write, is missing before '%s'", call->arguments[1]);
    else
        status = edit_and_save(call, &input);
    close_input(&input);
    return status;
}

static const struct command_option options[] = {FORCE_OPTION, {0}};

const struct command set_command = {
    .name = "set",
    .arguments = "NAME OUT PATH=VALUE...",
    .summary = "change fields",
    .details = "Changes fields, in the order given, and writes the result to OUT. 'fields' shows\n"
               "the paths; [*] means every item that has the field, and some items have names:\n"
               "params.wheels[front_left]. A VALUE is a number, a text, two hexadecimal digits\n"
               "for each byte, or all the numbers of a list or a record with commas between\n"
               "them. Counts, sizes and offsets follow.\n",
    .example = "set scorp FAST.BV4 ratings.speed=90 'params.wheels[*].radius=0.55'",
    .min_arguments = 3,
    .max_arguments = ANY_NUMBER,
    .options = options,
    .run = run};
