/* A track's sectors: adding them, finding them, and seeing them. Places are in the scene's axes. */
#ifndef MAKE_TRACK_SECTORS_H
#define MAKE_TRACK_SECTORS_H

#include "core/edit.h"
#include "core/pool.h"
#include "core/vector.h"
#include "pod/track.h"

/* Appends empty sectors, each with a zone that sees nothing and with its empty lists of props,
 * actors and lights. The track's lists may move. */
bool sectors_add(struct edit *edit, uint32_t count);

/* For giving a sector its mesh. */
struct mesh_site sector_site(struct track *track, uint32_t index);

/* The bounds of its vertices: NO_BOUNDS if it has none. */
struct bounds sector_extent(const struct track *track, uint32_t index);

/* Lets `seen` be seen from `from`. A zone with a negative count is left alone: its meaning is not
 * known, and may be that it sees all. */
bool sector_let_see(struct edit *edit, uint32_t from, uint32_t seen);

/* Lets a sector be seen from everywhere; and the same the other way around. */
bool sector_show_to_all(struct edit *edit, uint32_t seen);
bool sector_let_see_all(struct edit *edit, uint32_t from);

/* The sector with the face that is nearest to `point`, if one is within `reach`; else NO_KEY. */
uint32_t sector_nearest(struct pool *pool, const struct track *track, struct vec point,
                        double reach);

/* How far a point lies outside a box. */
double bounds_distance(const struct bounds *bounds, struct vec point);

/* How far along the way from `a` to `b` the point nearest to `point` is, from 0 to 1. */
static inline double nearest_part(struct vec a, struct vec b, struct vec point)
{
    struct vec way = vec_sub(b, a);
    double length = vec_dot(way, way);
    return length > 0 ? clamp(vec_dot(vec_sub(point, a), way) / length, 0, 1) : 0;
}

#endif
