/* What differs between POSIX and Windows. A function that returns false has set errno. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Makes the standard streams carry bytes unchanged, and a write past a quota fail like any other.
 */
void prepare_process(void);

bool is_terminal(FILE *stream);

bool make_folder(const char *path);

/* Renames `from`, over the file `to` if there is one. */
bool rename_over(const char *from, const char *to);

bool is_link(const char *path);

/* The whole path of what exists at `path`, with its links resolved, or NULL. Free it. */
char *real_path(const char *path);

/* `path` with its links resolved, or a copy of it if that fails. Free it. */
char *resolve_links(const char *path);

/* The running program's own file, or NULL. Free it. */
char *program_path(void);

/* After the first, which must come before any thread, Ctrl-C and a request to end only make the
 * second return. */
void hold_interrupts(void);
void wait_for_interrupt(void);

/* While `deferred`, they wait, so that no temporary file stays behind. */
void defer_interrupts(bool deferred);

#endif
