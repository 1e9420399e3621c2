/* Reading and loading what the user names. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/command.h"

struct input {
    char *path;        /* "-" for standard input */
    const char *label; /* what messages call it */
    uint8_t *bytes;    /* the whole file, and a NUL after it */
    size_t size;
    podfmt_file *file; /* NULL until it is loaded */
};

/* Each fills `input`. Call close_input afterwards, whether it succeeded or not. */

/* Finds NAME, reads it and loads it. Prints why if it returns false, and where reading
 * stopped if the command loads partly. */
bool load_input(struct call *call, const char *name, struct input *input);

/* Reads any file by its path, or standard input for "-", up to --max-input. It does not load it.
 * Prints why if it returns false. */
bool read_input(const struct call *call, const char *path, struct input *input);

/* The same, but it prints nothing. */
bool try_read_input(const struct call *call, const char *path, struct input *input,
                    podfmt_error *error);

/* read_input for a NAME. */
bool find_and_read_input(struct call *call, const char *name, struct input *input);

/* Reads and loads a path, and prints nothing. */
bool try_load_input(const struct call *call, const char *path, struct input *input,
                    podfmt_error *error);

void close_input(struct input *input);

/* For an 8-bit car whose palette is all zeros: the 16-bit version beside it that gives a palette.
 * Otherwise NULL. Prints nothing. Free it with podfmt_file_free. */
podfmt_file *load_twin(const struct call *call, const struct input *car);

#endif
