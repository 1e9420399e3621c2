/* The table of commands, the command line and --help. */
#include "cli/alloc.h"
#include "cli/command.h"
#include "cli/data.h"
#include "cli/desktop.h"
#include "cli/number.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* Each X(name) is a `const struct command name_command`, in a file of that name. */
/* clang-format off */
#define COMMANDS(X) \
    X(list) \
    X(info) \
    X(render) \
    X(export) \
    X(import) \
    X(new) \
    X(convert) \
    X(add) \
    X(diff) \
    X(fields) \
    X(set) \
    X(check) \
    X(unwrap) \
    X(wrap) \
    X(serve) \
    /* the end */
/* clang-format on */

#define DECLARE(name) extern const struct command name##_command;
#define ADDRESS(name) &name##_command,
COMMANDS(DECLARE)
static const struct command *const commands[] = {COMMANDS(ADDRESS) NULL};

static const struct command_option common_options[] = {
    {"data", "DIR", "the data folder (default: $POD_DATA, else the current one)"},
    {"max-input", "SIZE", "the largest file to read (default: 256M)"},
    {"max-memory", "SIZE", "the most memory for a file (default: 16 x its size + 16M)"},
    {"help", NULL, "show this help"},
    {"version", NULL, "show the version"},
    {0}};

static void print_options(const struct command_option *options)
{
    for (; options && options->name; options++) {
        char *form = format_text("--%s %s", options->name, options->value ? options->value : "");
        printf("  %-19s %s\n", form, options->help);
        free(form);
    }
}

static void print_overview(void)
{
    puts("Usage: pod-viewer COMMAND [ARGUMENT...] [OPTION...]\n\n"
         "Shows and edits the files of POD: Planet of Death and of Live for Speed.\n\nCommands:");
    for (const struct command *const *each = commands; *each; each++) {
        char *form = format_text("%s %s", (*each)->name, (*each)->arguments);
        printf("  %-29s %s\n", form, (*each)->summary);
        free(form);
    }
    puts("\nNAME is a path, - for standard input, or a file anywhere under the data folder,\n"
         "in any letter case, with or without its folders and extension.\n\nOptions:");
    print_options(common_options);
    puts("\nExample:\n  pod-viewer --data ~/games/pod info scorp\n\n"
         "'pod-viewer COMMAND --help' tells more about a command.");
}

static void print_help(const struct command *command)
{
    printf("Usage: pod-viewer %s %s%s[OPTION...]\n\n", command->name, command->arguments,
           *command->arguments ? " " : "");
    if (command->details)
        printf("%s\nOptions:\n", command->details);
    else
        printf("%s\n\nOptions:\n", command->summary);
    print_options(command->options);
    print_options(common_options);
    printf("\nExample:\n  pod-viewer %s\n", command->example);
}

static bool has_option(const struct command_option *options, const char *name)
{
    for (; options && options->name; options++)
        if (strcmp(options->name, name) == 0)
            return true;
    return false;
}

enum {
    ARGUMENT = 1,
    LONG_OPTION = 256
};

static void add_options(struct option **table, size_t *count, const struct command_option *options)
{
    for (; options && options->name; options++) {
        *table = resize(*table, *count + 2, sizeof **table);
        (*table)[(*count)++] = (struct option){
            options->name, options->value ? required_argument : no_argument, NULL, LONG_OPTION};
        (*table)[*count] = (struct option){0};
    }
}

/* The options of all commands, since the command may come last. */
static struct option *every_option(void)
{
    struct option *table = NULL;
    size_t count = 0;
    add_options(&table, &count, common_options);
    for (const struct command *const *each = commands; *each; each++)
        add_options(&table, &count, (*each)->options);
    return table;
}

/* An abbreviation is refused: it would stop working when a later version adds an option. */
static bool is_spelled_out(const char *word, const char *name)
{
    size_t length = strlen(name);
    return strcspn(word + 2, "=") == length && strncmp(word + 2, name, length) == 0;
}

/* From the table, since each getopt_long has its own way to tell these apart. */
static char *explain_option(const char *word, const struct option *table)
{
    for (; table->name && word[1] == '-'; table++)
        if (is_spelled_out(word, table->name))
            return format_text("--%s %s", table->name,
                               table->has_arg ? "needs a value" : "takes no value");
    return format_text("there is no option %s", word);
}

/* Sorts the words into options and arguments. Returns what is wrong with the first bad one. */
static char *read_words(struct call *call, int count, char **words)
{
    struct option *table = every_option();
    char *fault = NULL;
    for (int found = 0, code; optind < count;) {
        const char *word = words[optind];
        if ((code = getopt_long(count, words, "-:h", table, &found)) == -1)
            break;
        if (code == ARGUMENT)
            call->arguments[call->argument_count++] = optarg;
        else if (code == 'h' && strcmp(word, "-h") == 0)
            call->given[call->given_count++] = (struct given_option){"help", ""};
        else if (code == LONG_OPTION && is_spelled_out(word, table[found].name))
            call->given[call->given_count++] =
                (struct given_option){table[found].name, optarg ? optarg : ""};
        else if (!fault)
            fault = explain_option(word, table);
    }
    while (optind < count)
        call->arguments[call->argument_count++] = words[optind++];
    free(table);
    return fault;
}

static void drop_argument(struct call *call)
{
    call->argument_count--;
    for (int i = 0; i <= call->argument_count; i++)
        call->arguments[i] = call->arguments[i + 1];
}

static void take_command(struct call *call)
{
    if (call->argument_count > 0 && strcmp(call->arguments[0], "help") == 0) {
        call->given[call->given_count++] = (struct given_option){"help", ""};
        drop_argument(call);
    }
    for (const struct command *const *each = commands; *each && call->argument_count > 0; each++)
        if (strcmp((*each)->name, call->arguments[0]) == 0) {
            call->command = *each;
            drop_argument(call);
            return;
        }
}

/* An option's value is left alone: there a * matches the names of nodes, not those of files.
 * Returns the texts that the call's arguments then point to. */
static struct texts expand_arguments(struct call *call)
{
    struct texts all = {0};
    for (int i = 0; i < call->argument_count; i++)
        expand_wildcards(call->arguments[i], &all);
    call->argument_count = (int)all.count;
    call->arguments = resize(call->arguments, all.count + 1, sizeof *call->arguments);
    for (size_t i = 0; i <= all.count; i++)
        call->arguments[i] = i < all.count ? all.items[i] : NULL;
    return all;
}

static bool take_limit(const struct call *call, const char *name, int64_t max, int64_t *limit)
{
    const char *text = option(call, name);
    if (!text || (parse_size(text, limit) && *limit > 0 && *limit <= max))
        return true;
    wrong_call(call, "--%s takes a size%s, such as 65536, 500K, 512M or 1G, not '%s'", name,
               max == INT32_MAX ? " under 2G" : "", text);
    return false;
}

static enum status refuse_argument(const struct call *call, const char *word)
{
    return wrong_call(call, "'%s' is one argument too many for %s%s", word, call->command->name,
                      is_folder(word) ? "; give the folder to look in with --data" : "");
}

static enum status run_command(struct call *call)
{
    const struct command *command = call->command;
    for (int i = 0; i < call->given_count; i++) {
        const char *name = call->given[i].name;
        if (!has_option(common_options, name) && !has_option(command->options, name))
            return wrong_call(call, "%s has no option --%s", command->name, name);
    }
    if (call->argument_count < command->min_arguments)
        return wrong_call(call, "%s needs %s", command->name, command->arguments);
    if (command->max_arguments != ANY_NUMBER && call->argument_count > command->max_arguments)
        return refuse_argument(call, call->arguments[command->max_arguments]);
    if (!take_limit(call, "max-input", INT32_MAX, &call->max_input) ||
        !take_limit(call, "max-memory", INT64_MAX, &call->max_memory))
        return STATUS_WRONG_CALL;
    call->data = option(call, "data") ? option(call, "data") : getenv("POD_DATA");
    if (!call->data || !*call->data)
        call->data = ".";
    enum status status = take_choices(call);
    return status == STATUS_OK ? command->run(call) : status;
}

static enum status dispatch(struct call *call, const char *fault)
{
    if (!call->command && call->argument_count > 0)
        return wrong_call(call, "there is no command '%s'", call->arguments[0]);
    if (option(call, "help") && call->command)
        print_help(call->command);
    else if (option(call, "help"))
        print_overview();
    else if (fault)
        return wrong_call(call, "%s", fault);
    else if (option(call, "version"))
        printf("pod-viewer %s\n", podfmt_version());
    else if (!call->command)
        return wrong_call(call, "a command is needed");
    else
        return run_command(call);
    return STATUS_OK;
}

int main(int count, char **words)
{
    prepare_process();
    prepare_console();
    enum status served;
    if (serve_for_desktop(count, words, &served))
        return (int)served;
    struct call call = {.arguments = allocate((size_t)count + 1, sizeof *call.arguments),
                        .given = allocate((size_t)count, sizeof *call.given),
                        .max_input = INT64_C(256) << 20};
    char *fault = read_words(&call, count, words);
    take_command(&call);
    struct texts arguments = expand_arguments(&call);
    enum status status = dispatch(&call, fault);
    end_progress();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_OK)
        status = fail("cannot write to standard output: %s", strerror(errno));
    free(fault);
    podfmt_options_free(call.options);
    free_texts(&arguments);
    free(call.arguments);
    free(call.given);
    free_data_folder(call.folder);
    return (int)status;
}
