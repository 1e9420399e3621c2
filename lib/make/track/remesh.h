/* Gives a mesh of either game the triangles of a soup, and changes no more than that takes. Faces
 * and vertices keep their order, quads stay quads, and a coordinate that did not move keeps the low
 * bits that a float cannot hold. */
#ifndef MAKE_TRACK_REMESH_H
#define MAKE_TRACK_REMESH_H

#include "make/track/polygons.h"

struct remesh {
    struct polygon_mesh old;
    const struct soup *soup;
    double slack;     /* as in struct match */
    uint32_t ceiling; /* if not 0, this tint in the soup also stands for any higher one */
    /* What comes of it. */
    struct polygon_mesh made;
    uint32_t moved, repainted, retinted, added, removed; /* counts of polygons */
};

/* The soup's coordinates must fit in fixed point. False after a failure of the pool. */
bool remesh_run(struct pool *pool, struct remesh *remesh);

static inline bool remesh_reshaped(const struct remesh *r)
{
    return r->moved || r->added || r->removed;
}

static inline bool remesh_changed(const struct remesh *r)
{
    return remesh_reshaped(r) || r->repainted || r->retinted;
}

/* Such as "12 faces moved, 2 added". */
void remesh_describe(const struct remesh *remesh, char *text, size_t size);

#endif
