/* What a command declares, and the call that it is given. The table of commands is in main.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/alloc.h"

#include <podfmt/podfmt.h>
#include <stdbool.h>

/* The exit statuses. A function that returns one has printed why, unless it is STATUS_OK. */
enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_WRONG_CALL = 2
};

/* Options may stand before the command, so a name that takes a value takes one in every command. */
struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
};

#define ANY_NUMBER (-1)

struct call;

struct command {
    const char *name;
    const char *arguments; /* such as "NAME OUT.png" */
    const char *summary;   /* for the list of commands */
    const char *details;   /* for its own --help: whole lines of up to 80 columns, or NULL */
    const char *example;   /* what follows "pod-viewer " */
    int min_arguments, max_arguments;
    const struct command_option *options; /* ended by {0}; NULL if it has none */
    bool loads_partly; /* it makes do with what can be read of a car or a track */
    enum status (*run)(struct call *call);
};

struct given_option {
    const char *name, *value;
};

struct call {
    const struct command *command;
    char **arguments; /* after the command's name, without the options; as many as it allows */
    int argument_count;
    const char *data;              /* the data folder's path */
    int64_t max_input, max_memory; /* as the library's options of these names */
    podfmt_options *options; /* those limits, and each option that is a choice of the library */
    struct given_option *given;
    int given_count;
    struct data_folder *folder; /* filled by the first call of data_folder() */
};

/* The last value given for an option; "" for one that takes none; NULL if it was not given. */
const char *option(const struct call *call, const char *name);

/* Leaves `*value` as it is if the option was not given. For a value that is no number from `min` to
 * `max` it prints why and returns false: return STATUS_WRONG_CALL then. */
bool option_int(const struct call *call, const char *name, int64_t min, int64_t max,
                int64_t *value);

/* Prints the message and where to find help. Returns STATUS_WRONG_CALL. */
enum status wrong_call(const struct call *call, const char *format, ...) LIKE_PRINTF(2, 3);

/* New options for the library, with the call's limits. Free them with podfmt_options_free. */
podfmt_options *library_options(const struct call *call);

/* Fills the call's `options`, whose listener prints what it hears. */
enum status take_choices(struct call *call);

/* Makes the listener start each line with `label`, which must last while it is used; or NULL. */
void print_messages(podfmt_options *options, const char *label);

/* Prints the library's error, after `label` unless that is NULL. A wrong choice is a wrong call. */
enum status call_failed(const struct call *call, const char *label, const podfmt_error *error);

#endif
