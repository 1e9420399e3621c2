/* Small files, written byte by byte after the pages of docs/formats/. */
#ifndef TESTS_BY_PAGE_H
#define TESTS_BY_PAGE_H

#include "expect.h"

/* Retail, unless a flag gives it one of the OEM release's two differences. */
struct car_plan {
    int32_t version;
    const char *name;
    bool one_shadow, long_params, untextured;
};

/* Each word of the parameters holds its own offset, but for 5 gears and a drive of 3; and each
 * mesh's radius its number from 1. The first mesh has four vertices, a quad and a triangle; the
 * others have one vertex. */
struct bytes car_payload_by_page(struct car_plan plan);
struct bytes car_by_page(struct car_plan plan);

/* A container's first two words, for a file without offsets. */
struct bytes bare_payload(void);

struct bytes dictionary_by_page(const void *pool, size_t size);
struct bytes still_by_page(struct bytes bitmap);

/* Two frames, of a delta channel and the transforms of the players 0 and 5. */
struct bytes replay_by_page(int32_t frame_count);

/* A body and one more object. Bit n of `group_tables` gives object n one. */
struct bytes vob_by_page(uint8_t revision, unsigned group_tables);
struct bytes smx_by_page(void);
struct bytes lfspth_by_page(void);
struct bytes srpath_by_page(void);

/* A file of every kind and most layouts: those of tests/data, then some of the above. */
struct example {
    const char *name; /* NULL after the last */
    podfmt_kind kind;
    struct bytes bytes;
};
const struct example *all_examples(void);

#endif
