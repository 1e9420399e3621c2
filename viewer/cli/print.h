/* Results and messages. Each function prints one line, and adds its newline. Control characters
 * and bytes that are not UTF-8 come out as \xNN, so any text from a file may be passed. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "cli/command.h"

#include <jansson.h>
#include <stdio.h>

/* To standard output. */
void print_line(const char *format, ...) LIKE_PRINTF(1, 2);

/* To standard error: as it is, after "pod-viewer: warning: ", and after "pod-viewer: ".
 * `fail` returns STATUS_FAILED. */
void note(const char *format, ...) LIKE_PRINTF(1, 2);
void warning(const char *format, ...) LIKE_PRINTF(1, 2);
enum status fail(const char *format, ...) LIKE_PRINTF(1, 2);

/* One of those, by the level of a message of the library. `label` may be NULL. */
void print_at_level(podfmt_level level, const char *label, const char *text);

/* A line on standard error, if that is a terminal, until the next one or end_progress: the file
 * that comes after `done` of `count`, or how far one long call is. */
void show_progress(const char *name, size_t done, size_t count);
void show_step(const char *step, unsigned percent);
void end_progress(void);

/* Prints the library's error about the file `label`. Returns STATUS_FAILED. */
enum status fail_with(const char *label, const podfmt_error *error);

/* The error's message for a user of the command: one about a limit names the option that raises
 * it. Free it. */
char *explain(const podfmt_error *error);

/* Prints podfmt_check's warnings about the file `label`. */
void print_warnings(const char *label, const podfmt_file *file);

/* `text` as the functions above print it. Free it. */
char *printable(const char *text);

/* A JSON string of any bytes, such as a file's name: what is not UTF-8 becomes U+FFFD. */
json_t *json_text(const char *text);

/* Such as "car, version 4, retail". Free it. */
char *layout_text(const podfmt_layout *layout);

/* Gives a JSON object "kind", "version" and "release"; the last two may be null. */
void add_layout(json_t *object, const podfmt_layout *layout);

/* Prints `value` to standard output, in ASCII, and releases it. */
void print_json(json_t *value);

#endif
