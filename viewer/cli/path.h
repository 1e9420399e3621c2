/* Paths and folders. */
#ifndef CLI_PATH_H
#define CLI_PATH_H

#include "cli/alloc.h"

#include <stdbool.h>

/* Both point into `path`: its last part, and that part's extension with the dot, or "". */
const char *base_name(const char *path);
const char *extension_of(const char *path);

/* Both give a new text. The folder of a bare name is ".", and joining "." leaves the name bare. */
char *folder_of(const char *path);
char *join_path(const char *folder, const char *name);

/* Compares `size` bytes, or all, as Windows would: in any letter case, and with \ for /. */
bool same_letters(const char *a, const char *b, size_t size);
bool same_name(const char *a, const char *b);

/* A new text that is the same for all names that are the same in that way. */
char *folded(const char *name);

/* Whether it starts at a root or a drive. */
bool is_whole_path(const char *path);

/* A new text, whether or not anything is there. */
char *whole_path(const char *path);

bool path_exists(const char *path);
bool is_folder(const char *path);

/* Adds the names in a folder to `names`, sorted. Returns false, with errno, if it cannot. */
bool read_folder(const char *path, struct texts *names);

#endif
