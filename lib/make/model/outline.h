/* The convex outline of points in a plane, as a polygon of those that lie furthest in 64
 * directions. A point is a vec whose z is 0. */
#ifndef MAKE_MODEL_OUTLINE_H
#define MAKE_MODEL_OUTLINE_H

#include "core/vector.h"

enum {
    OUTLINE_DIRECTIONS = 64
};

struct outline {
    struct vec corners[OUTLINE_DIRECTIONS]; /* anticlockwise */
    uint32_t count;                         /* once it is closed */
    struct vec directions[OUTLINE_DIRECTIONS];
    double reaches[OUTLINE_DIRECTIONS];
};

void outline_start(struct outline *outline);
void outline_add(struct outline *outline, double x, double y);

/* Drops the corners that add no area, and then those that add least until `most` are left. */
void outline_close(struct outline *outline, uint32_t most);

/* The area of a closed outline, and its center of gravity. */
double outline_area(const struct outline *outline, struct vec *center);

#endif
