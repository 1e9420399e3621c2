/* The browser, Windows' shells, and a start from its Explorer in place of a terminal. */
#ifndef CLI_DESKTOP_H
#define CLI_DESKTOP_H

#include "cli/command.h"

/* Does not wait for the browser. False if none could be started. */
bool open_browser(const char *address);

/* Makes a Windows console show UTF-8 until the program ends. */
void prepare_console(void);
/* Call it after a line. A Windows console gets whole lines, as it takes no letter byte by byte. */
void flush_console(void);

/* Adds the paths that `word` stands for, in order, or else a copy of it. Windows' shells leave
 * * and ? to the program; elsewhere the shell has done it. */
void expand_wildcards(const char *word, struct texts *paths);

/* If the program was double-clicked, or had a file or a folder dropped on it, serves that until
 * its window is closed and returns true. */
bool serve_for_desktop(int count, char **words, enum status *status);

/* As `serve --open`, on `file` of the folder unless that is NULL. */
enum status serve_and_open(const char *folder, const char *file);

#endif
