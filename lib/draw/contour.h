/* The contour of flat triangles. Each is turned the same way round, so an edge that two share is
 * run once in each direction and drops out. What is left closes into loops, and filling those by
 * the nonzero rule gives the triangles' union, however they overlap. */
#ifndef DRAW_CONTOUR_H
#define DRAW_CONTOUR_H

#include "core/pool.h"

struct map_point {
    float x, y;
};

struct contour {
    struct pool *pool;
    struct key_set points, edges;
    struct list runs;  /* for each edge, how much more often it is run up its points than down */
    struct list first; /* for each point, the last of the steps that leave it, plus 1 */
    struct list steps;
};

void contour_start(struct contour *contour, struct pool *pool);

/* False for a triangle of no area, which is left out. */
bool contour_add(struct contour *contour, const struct map_point corners[3]);

/* `starts` is true for the first point of each loop, which is not given again at its end. */
typedef void contour_fn(void *user, struct map_point point, bool starts);

/* Leaves the contour empty. */
void contour_trace(struct contour *contour, contour_fn *visit, void *user);

#endif
