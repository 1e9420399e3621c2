/* Gives a mesh of either game the triangles of a soup, and changes no more than that takes. Faces
 * and vertices keep their order, quads stay quads, and a coordinate that did not move keeps the low
 * bits that a float cannot hold. */
#ifndef MAKE_TRACK_REMESH_H
#define MAKE_TRACK_REMESH_H

#include "make/track/soup.h"

struct mesh_point {
    podfmt_vec3 at; /* in the file's axes */
    uint32_t tint;  /* as in a soup */
};

struct polygon {
    uint32_t corner_count; /* 3 or 4; or 0 for an old one that cannot be kept */
    uint32_t points[4];
    uint32_t material; /* as in the soup */
    float uvs[4][2];   /* not numbers where there are none */
    bool unseen;       /* an old one that the soup does not speak of, which stays as it is */
    /* Of a new one. */
    bool repainted;         /* its material and uvs are not those of `old` */
    uint8_t old_corners[4]; /* which corner of `old` each was */
    uint32_t old;           /* the old one that it is, or is half of; or NO_KEY */
};

struct polygon_mesh {
    struct list points;   /* struct mesh_point */
    struct list polygons; /* struct polygon */
    bool of_lfs;          /* its axes are Live for Speed's, and not POD's */
};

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

/* The triangles of the polygons that are not unseen, in order. */
struct shape polygons_shape(struct pool *pool, const struct polygon_mesh *mesh);

#endif
