/* What a line of sight meets in a model. The triangles are sorted into a tree of boxes. */
#ifndef MAKE_MODEL_RAYS_H
#define MAKE_MODEL_RAYS_H

#include "make/model/model.h"

struct rays {
    struct pool *pool;
    struct ray_target *targets;
    struct ray_box *boxes;
    uint32_t box_count;
};

/* Leaves out the triangles whose material has one of the flags `clear`. It does not depend on the
 * model afterwards. */
bool rays_start(struct rays *rays, struct pool *pool, const struct model *model, uint32_t clear);

struct ray {
    struct vec from, direction; /* of length 1 */
    double reach;
    uint32_t group; /* it passes through all others; or ANY_GROUP */
    bool any;       /* any hit will do, and not only the nearest */
};

struct hit {
    uint32_t triangle;
    double distance, shares[3];
};

/* A ray passes through the back of a triangle, unless that is two-sided. */
bool rays_cast(const struct rays *rays, const struct ray *ray, struct hit *hit);

#endif
