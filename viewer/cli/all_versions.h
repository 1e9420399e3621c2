/* import --all-versions: the edits of one version of a car or a track, for each of the others. */
#ifndef CLI_ALL_VERSIONS_H
#define CLI_ALL_VERSIONS_H

#include "cli/disk.h"

struct versions {
    struct texts sources, outs; /* the other versions as they are, and where each is to go */
    podfmt_file **files;        /* with the edits; one for each of those */
};

/* Finds those that lie beside `out`, or else those that the folder's file.json names. It prints why
 * if there are none, or if one could not be written. Call free_versions either way. */
enum status find_versions(struct call *call, const struct disk_folder *folder, const char *out,
                          struct versions *versions);

/* Fills `files`, and writes nothing. */
enum status carry_to_versions(const struct call *call, const podfmt_file *edited,
                              struct versions *versions);

enum status save_versions(const struct call *call, const struct versions *versions);
void free_versions(struct versions *versions);

#endif
