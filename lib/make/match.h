/* Which triangle of a changed shape is which of the old one, so that a face that did not change can
 * keep its bytes, and one that did can keep the rest of them.
 *
 * Both shapes number their materials alike: equal numbers are equal paint. Their `materials` are
 * not read. A uv that is not a number equals any other. */
#ifndef MAKE_MATCH_H
#define MAKE_MATCH_H

#include "make/shape.h"

enum link_kind {
    UNLINKED,
    LINK_SAME,      /* in place, with the same material and uvs */
    LINK_REPAINTED, /* in place */
    LINK_MOVED,     /* with the same material and uvs */
    LINK_SPARE      /* it has no area, or repeats a linked one; editors drop these */
};

/* Corner i of the own facet is corner (i + turn) % 3 of the given one. */
struct link {
    uint32_t facet; /* in the other shape */
    uint8_t kind, turn;
};

struct match {
    struct pool *pool;
    const struct shape *own, *given;
    double slack;                   /* meters that places may differ by, beyond a float's noise */
    struct link *of_own, *of_given; /* one for each facet */
};

/* Links the facets that lie in the same place. `of_own` and `of_given` are made if they are NULL;
 * facets that they show as linked are passed over. False after a failure of the pool. */
bool match_in_place(struct match *match);

/* After that, links those that seem to have been moved. This is a guess, by their order or else by
 * their distance: rely on it for no geometry. */
bool match_moved(struct match *match);

/* Whether every facet of both is LINK_SAME or LINK_SPARE. */
bool match_is_same(const struct match *match);

/* How far a coordinate near `point` may come back from an editor without having been changed. */
double place_tolerance(struct vec point);

static inline bool same_place(struct vec a, struct vec b, double tolerance)
{
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance &&
           fabs(a.z - b.z) <= tolerance;
}

#endif
