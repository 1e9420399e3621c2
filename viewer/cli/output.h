/* Files and folders that are written whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/command.h"

/* For the options of a command that calls save_game_file or open_output_folder. */
#define FORCE_OPTION                                                                               \
    {                                                                                              \
        "force", NULL, "replace what is already there"                                             \
    }

/* Bytes gathered in memory. Start with {0}, and free `data`. */
struct buffer {
    uint8_t *data;
    size_t size, room;
};

/* A podfmt_write_fn for a struct buffer. It always returns 0. */
int append_bytes(void *buffer, const void *data, size_t size);

/* Both print why, the first by errno, and return STATUS_FAILED. */
enum status cannot_write(const char *path);
enum status refuse_to_replace(const char *path);

/* Writes a temporary file and renames it to `path`. Standard output ("-"), a pipe or a device is
 * written directly. A file that exists is refused unless `replace`. */
enum status write_file(const char *path, const void *data, size_t size, bool replace);

/* Writes a game file: checks the extension, honors --force, and prints check's warnings. */
enum status save_one_version(const struct call *call, const podfmt_file *file, const char *path);

/* Also reminds the user of a car's or a track's other versions beside `path`. */
enum status save_game_file(const struct call *call, const podfmt_file *file, const char *path);

/* A folder's files are written under `staging`, and arrive together. */
struct output_folder {
    char *path, *staging;
    bool replace;
    const char
        *seal; /* NULL, or one of its files that must never lie beside others of another run */
};

/* `path` and its parents need not exist. If this succeeds, close_output_folder must follow, and
 * Ctrl-C waits for that. */
enum status open_output_folder(const struct call *call, const char *path,
                               struct output_folder *folder);

/* Adds a file. `name` may hold folders, which are made; it never comes from a game file. */
enum status write_into_folder(const struct output_folder *folder, const char *name,
                              const void *data, size_t size);

/* If `status` is STATUS_OK, moves the files into place; other files there stay. Without --force it
 * moves none if one would replace another. Otherwise it discards them. Returns the outcome. */
enum status close_output_folder(struct output_folder *folder, enum status status);

#endif
