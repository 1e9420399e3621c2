/* The road under a point, through a grid over its triangles. All is in POD's axes, with z up, and
 * in meters. */
#ifndef CHECK_ROAD_H
#define CHECK_ROAD_H

#include "core/pool.h"
#include "core/vector.h"

struct track;

/* How far a start slot or a point of a line may lie under and over the road, for podfmt_check. */
#define ROAD_MOST_UNDER 2.0
#define ROAD_MOST_OVER 10.0

struct road_triangle {
    struct vec corners[3];
    uint32_t sector, face; /* whatever road_add was given */
};

/* Start with zeros and `pool`, add triangles, call road_finish, and then ask. Failures are the
 * pool's; after one, nothing is found. */
struct road {
    struct pool *pool;
    struct list triangles; /* struct road_triangle */
    struct bounds bounds;
    double cell_size;
    uint32_t columns, rows;
    uint32_t *starts;  /* for each cell and one more, its first of `entries` */
    uint32_t *entries; /* indexes into `triangles` */
};

/* A triangle that stands upright is left out. Its winding does not matter. */
void road_add(struct road *road, struct vec a, struct vec b, struct vec c, uint32_t sector,
              uint32_t face);

/* Adds the faces of the track's sectors that are flagged as road. Where faces have no flags (see
 * sector_faces_have_flags), it adds those that slope by less than 60 degrees. */
void road_add_track(struct road *road, const struct track *track, const podfmt_layout *layout);

bool road_finish(struct road *road);

struct road_hit {
    struct vec point;
    struct vec normal; /* of length 1, upward */
    uint32_t sector, face;
};

/* Finds the road that is nearest in height to `point`, which may lie up to `most_under` under it
 * and `most_over` over it; HUGE_VAL is allowed. An edge counts as road, give or take a millimeter.
 * Each triangle that is tried counts as the pool's work. `hit` may be NULL. */
bool road_under(const struct road *road, struct vec point, double most_under, double most_over,
                struct road_hit *hit);

#endif
