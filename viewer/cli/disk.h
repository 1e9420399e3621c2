/* The disk as the library's folders. */
#ifndef CLI_DISK_H
#define CLI_DISK_H

#include "cli/command.h"

#include <podfmt/exchange.h>

#define MANIFEST_NAME "file.json"

/* A folder that reads each file when it is asked for, up to --max-input. Its names are paths from
 * `root`, or whole ones, and are found in any letter case. It lists none until you put them. */
struct disk_folder {
    podfmt_folder *folder;
    const struct call *call;
    char *root;
    struct texts contents;
};

/* `disk` must not move until it is closed. */
void open_disk_folder(const struct call *call, const char *root, struct disk_folder *disk);
void close_disk_folder(struct disk_folder *disk);

/* The model at `path`, read with the call's options. Prints why if it returns NULL. */
podfmt_scene *load_model(const struct call *call, const char *path);

/* Writes all of `folder` under `path`, or nothing. It honors --force. */
enum status write_folder(const struct call *call, podfmt_folder *folder, const char *path);

#endif
