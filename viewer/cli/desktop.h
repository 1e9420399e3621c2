/* The browser, and a start from Windows' Explorer in place of a terminal. */
#ifndef CLI_DESKTOP_H
#define CLI_DESKTOP_H

#include "cli/command.h"

/* Does not wait for the browser. False if none could be started. */
bool open_browser(const char *address);

/* Makes a Windows console show UTF-8 until the program ends. */
void prepare_console(void);

/* If the program was double-clicked, or had a file or a folder dropped on it, serves that until
 * its window is closed and returns true. */
bool serve_for_desktop(int count, char **words, enum status *status);

/* As `serve --open`, on `file` of the folder unless that is NULL. */
enum status serve_and_open(const char *folder, const char *file);

#endif
