/* What the disk must know of an exported folder's record. */
#ifndef CLI_RECORDED_H
#define CLI_RECORDED_H

#include "cli/disk.h"

#include <jansson.h>

/* A member of the "export" record of the folder's file.json, or NULL. Release it. */
json_t *recorded(const struct disk_folder *disk, const char *key);

/* Gives the options the choice "other-versions", of the names at these paths. */
void choose_other_versions(podfmt_options *options, const struct texts *paths);

#endif
