/* Six-sided ribs across a body, each of which holds its slice of it. */
#ifndef MAKE_MODEL_RIBS_H
#define MAKE_MODEL_RIBS_H

#include "make/model/model.h"

enum {
    RIB_SIDES = 6,
    MOST_RIBS = 24
};

/* From the rear. The corners go anticlockwise as seen from the front: the left shoulder, the roof,
 * the right shoulder and the floor. */
struct ribs {
    struct vec corners[MOST_RIBS][RIB_SIDES];
    uint32_t count;
};

/* At 2 or more places along z, but for those where the body has a gap. With `even`, each is its own
 * mirror image. */
void ribs_around(struct ribs *ribs, const struct model *body, uint32_t stations, bool even);

#endif
