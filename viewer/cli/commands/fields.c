#include "cli/desktop.h"
#include "cli/input.h"
#include "cli/pattern.h"
#include "cli/print.h"
#include "cli/system.h"
#include "cli/value.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LISTS = 20
};

struct listing {
    const podfmt_file *file;
    bool to_terminal, with_names;
    bool is_one_field;            /* the path that is being listed is no list or record */
    char last[256];               /* the path that was printed before */
    bool is_nameless[MOST_LISTS]; /* for each list on that path */
};

/* The path with names in the place of numbers, as `set` takes it. Free it. */
static char *named_path(struct listing *listing, const char *path)
{
    char *named = copy_text("");
    const char *rest = path;
    for (size_t i = 0; strchr(rest, '[') && i < MOST_LISTS; i++) {
        const char *open = strchr(rest, '['), *close = strchr(open, ']');
        podfmt_field_info info = {.item_name = ""};
        if (!listing->is_nameless[i] ||
            strncmp(path, listing->last, (size_t)(open + 1 - path)) != 0) {
            char *item = format_text("%.*s", (int)(close + 1 - path), path);
            podfmt_about_field(listing->file, item, &info, NULL);
            free(item);
        }
        listing->is_nameless[i] = !*info.item_name;
        const char *kept_until = *info.item_name ? open + 1 : close;
        char *longer =
            format_text("%s%.*s%s]", named, (int)(kept_until - rest), rest, info.item_name);
        free(named);
        named = longer;
        rest = close + 1;
    }
    snprintf(listing->last, sizeof listing->last, "%s", path);
    char *whole = format_text("%s%s", named, rest);
    free(named);
    for (char *space = whole; (space = strchr(space, ' '));)
        *space = '_';
    return whole;
}

static int print_field(void *user, const podfmt_field *field)
{
    struct listing *listing = user;
    char *value = value_text(field, listing->is_one_field ? SIZE_MAX : 32);
    char *named = listing->with_names ? named_path(listing, field->path) : NULL;
    print_line("%s = %s", named ? named : field->path, value);
    free(named);
    free(value);
    return 0;
}

static int note_type(void *user, const podfmt_field *field)
{
    ((struct listing *)user)->is_one_field = field->type < PODFMT_TYPE_LIST;
    return 0;
}

static bool has_item_name(const char *pattern)
{
    for (const char *open = pattern; (open = strchr(open, '['));)
        if (!strchr("*0123456789", *++open))
            return true;
    return false;
}

static int print_raw_field(void *user, const podfmt_field *field)
{
    const struct listing *listing = user;
    char *value = raw_value_text(field);
    /* A listing leaves the control characters from 0x7F up as they are. */
    char *safe = listing->to_terminal ? printable(value) : NULL;
    printf("%s\t%s\t%s\n", field->path, podfmt_type_name(field->type), safe ? safe : value);
    flush_console();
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

static enum status list_fields(const struct input *input, const char *pattern, bool raw, bool names)
{
    struct texts paths = {0};
    podfmt_error error;
    bool done = match_paths(input->file, pattern, &paths, &error);
    if (done && raw)
        print_raw_heading(podfmt_file_layout(input->file));
    struct listing listing = {input->file, .to_terminal = is_terminal(stdout)};
    /* Scripts read the numbers. */
    listing.with_names = names || listing.to_terminal || has_item_name(pattern);
    for (size_t i = 0; i < paths.count && done; i++) {
        podfmt_visit(input->file, paths.items[i], PODFMT_VISIT_ITSELF, note_type, &listing, NULL);
        done = podfmt_visit(input->file, paths.items[i], PODFMT_VISIT_LEAVES,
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
                             option(call, "raw") != NULL, option(call, "names") != NULL);
    close_input(&input);
    return status;
}

static const struct command_option options[] = {
    {"raw", NULL, "print types and stored values, as a listing of the format reference"},
    {"names", NULL, "give items by name, as a terminal gets them: wheels[front_left]"},
    {0}};

const struct command fields_command = {
    .name = "fields",
    .arguments = "NAME [PATH]",
    .summary = "every field, or those under PATH",
    .details = "Prints every field of a file, or those under PATH, in which [*] means every item.\n"
               "A fixed-point value is the shortest decimal that gives the same bits. More than\n"
               "32 bytes are shown only if PATH names them. An item that has a name also goes\n"
               "by it: params.wheels[front_left].\n",
    .example = "fields scorp 'params.wheels[*].radius'",
    .min_arguments = 1,
    .max_arguments = 2,
    .loads_partly = true,
    .options = options,
    .run = run};
