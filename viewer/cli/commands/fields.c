#include "cli/input.h"
#include "cli/pattern.h"
#include "cli/print.h"
#include "cli/value.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct listing {
    const char *path; /* what is being listed */
    bool to_terminal;
};

static int print_field(void *user, const podfmt_field *field)
{
    const struct listing *listing = user;
    char *value = value_text(field, strcmp(field->path, listing->path) == 0 ? SIZE_MAX : 32);
    print_line("%s = %s", field->path, value);
    free(value);
    return 0;
}

static int print_raw_field(void *user, const podfmt_field *field)
{
    const struct listing *listing = user;
    char *value = raw_value_text(field);
    /* A listing leaves the control characters from 0x7F up as they are. */
    char *safe = listing->to_terminal ? printable(value) : NULL;
    printf("%s\t%s\t%s\n", field->path, podfmt_type_name(field->type), safe ? safe : value);
    free(safe);
    free(value);
    return 0;
}

static void print_raw_heading(const podfmt_layout *layout)
{
    if (layout->version)
        print_line("# %s %d %s", podfmt_kind_name(layout->kind), (int)layout->version,
                   podfmt_release_name(layout->release));
    else
        print_line("# %s - -", podfmt_kind_name(layout->kind));
}

static enum status list_fields(const struct input *input, const char *pattern, bool raw)
{
    struct texts paths = {0};
    podfmt_error error;
    bool done = match_paths(input->file, pattern, &paths, &error);
    if (done && raw)
        print_raw_heading(podfmt_file_layout(input->file));
    struct listing listing = {.to_terminal = isatty(fileno(stdout))};
    for (size_t i = 0; i < paths.count && done; i++) {
        listing.path = paths.items[i];
        done = podfmt_visit(input->file, listing.path, PODFMT_VISIT_LEAVES,
                            raw ? print_raw_field : print_field, &listing, &error) == PODFMT_OK;
    }
    free_texts(&paths);
    return done ? STATUS_OK : fail_with(input->label, &error);
}

static enum status run(struct call *call)
{
    struct input input;
    enum status status = STATUS_FAILED;
    if (load_input(call, call->arguments[0], &input))
        status = list_fields(&input, call->argument_count > 1 ? call->arguments[1] : "",
                             option(call, "raw") != NULL);
    close_input(&input);
    return status;
}

static const struct command_option options[] = {
    {"raw", NULL, "print types and stored values, as a listing of the format reference"}, {0}};

const struct command fields_command = {
    .name = "fields",
    .arguments = "NAME [PATH]",
    .summary = "every field, or those under PATH",
    .details = "Prints every field of a file, or those under PATH, in which [*] means every item.\n"
               "A fixed-point value is the shortest decimal that gives the same bits. More than\n"
               "32 bytes are shown only if PATH names them.\n",
    .example = "fields scorp 'params.wheels[*].radius'",
    .min_arguments = 1,
    .max_arguments = 2,
    .options = options,
    .run = run};
