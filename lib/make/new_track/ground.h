/* A model as a car meets it: where it can stand, and where it can go from there. Places are in the
 * scene's axes. Failures are the pool's; after one, nothing is found. */
#ifndef MAKE_NEW_TRACK_GROUND_H
#define MAKE_NEW_TRACK_GROUND_H

#include "check/road.h"
#include "make/model/rays.h"
#include "make/track/surface.h"

#define UP ((struct vec){0, 1, 0})

/* A place on a face that is flagged as road. */
struct footing {
    struct vec at, normal, color;
    uint32_t material;
};

enum {
    MOST_SAMPLES = 64
};

struct ground {
    struct pool *pool;
    struct model *model;
    struct surface *surfaces; /* for each material */
    struct road road;
    struct rays rays;
    double step; /* the meters between two looks at it */
    double curb; /* the height that a car gets over */
    /* What lies under the lap's line. Lawns are as flat as roads, and only differ from these. */
    struct footing samples[MOST_SAMPLES];
    uint32_t sample_count;
};

/* Also turns the model's two-sided floors face up. */
bool ground_start(struct ground *ground, struct pool *pool, struct model *model, double step);

/* Of the face that a triangle becomes. */
uint32_t ground_flags(const struct ground *ground, const struct model_triangle *triangle);

/* Finds the road that is nearest in height to `point`, of those more than `least` from it. */
bool ground_find(const struct ground *ground, struct vec point, double least,
                 struct footing *found);

/* Drives to over or under `goal`, which is about a step away, unless a wall or a drop is between.
 */
bool ground_step(const struct ground *ground, struct footing *at, struct vec goal);

/* The same for any distance, in a straight line. It stops where it can go no further. */
bool ground_drive(const struct ground *ground, struct footing *at, struct vec goal);

/* Whether that leads to the other footing, and not over or under it. */
bool ground_reaches(const struct ground *ground, struct footing from, const struct footing *to);

bool footings_look_alike(const struct ground *ground, const struct footing *a,
                         const struct footing *b);

/* Whether it looks like a fair share of the samples. */
bool ground_is_paved(const struct ground *ground, const struct footing *footing);

static inline struct vec level_part(struct vec way)
{
    return (struct vec){way.x, 0, way.z};
}

/* As seen from above. */
static inline double level_distance(struct vec a, struct vec b)
{
    return vec_length(level_part(vec_sub(a, b)));
}

/* route.c */

/* Start with zeros and `ground`. It keeps its memory from one search to the next. */
struct router {
    const struct ground *ground;
    struct key_set cells;
    struct list visits, queue;
};

/* Appends the footings of a way from `from` up to `to`, without that one, to `path`. The way keeps
 * to what is paved if it can. False, with `path` as it was, if there is none within `most` meters.
 */
bool route_find(struct router *router, const struct footing *from, const struct footing *to,
                double most, struct list *path);

#endif
