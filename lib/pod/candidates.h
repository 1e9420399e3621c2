/* The layouts that a car or a track under one key may have. */
#ifndef POD_CANDIDATES_H
#define POD_CANDIDATES_H

#include "pod/car.h"
#include "pod/cipher.h"

enum {
    MOST_LAYOUTS = 5 * (1 + OEM_VARIANTS)
};

struct candidates {
    const struct key *key;
    int32_t named_version; /* or 0 */
    bool is_oem_track;
    podfmt_layout layouts[MOST_LAYOUTS]; /* the preferred first */
    uint32_t count;
};

/* `name` is the file's, in upper case, and `offset_count` its header's. */
void list_candidates(struct candidates *choice, const struct key *key, const char *name,
                     uint32_t offset_count);

#endif
