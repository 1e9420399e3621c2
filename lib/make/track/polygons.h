/* A mesh of either game, as far as both have it in common. */
#ifndef MAKE_TRACK_POLYGONS_H
#define MAKE_TRACK_POLYGONS_H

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

/* In the scene's axes. */
static inline struct vec place_of(const struct polygon_mesh *mesh, podfmt_vec3 at)
{
    return mesh->of_lfs ? scene_from_lfs(vec_of_fx(at)) : scene_from_pod(vec_of_fx(at));
}

/* How many triangles a scene has of it. */
static inline uint32_t half_count(const struct polygon *polygon)
{
    return polygon->corner_count && !polygon->unseen ? polygon->corner_count - 2 : 0;
}

/* The corners of a quad's halves: as a scene has them, and then along the other diagonal. */
extern const uint8_t polygon_halves[2][2][3];

/* All those triangles, in order. The second splits quads along the other diagonal. */
struct shape polygons_shape(struct pool *pool, const struct polygon_mesh *mesh);
struct shape polygons_flipped(struct pool *pool, const struct polygon_mesh *mesh);

#endif
