/* Storing the places of a race: start slots, checkpoints and the opponents' lines, with the lengths
 * and distances that follow from them. Places are in the scene's axes, and must fit in fixed point.
 * What already lies where it is to go, within a float's noise, keeps its bytes. */
#ifndef MAKE_TRACK_RACE_H
#define MAKE_TRACK_RACE_H

#include "core/edit.h"
#include "core/pool.h"
#include "core/vector.h"
#include "pod/track.h"

#define SAME_TURN 3e-4 /* how far an axis may come back from an editor */

/* Across the diagonals, and twice as long as the area. */
static inline struct vec quad_normal(const struct vec corners[4])
{
    return vec_cross(vec_sub(corners[2], corners[0]), vec_sub(corners[3], corners[1]));
}

/* These change a record that is your own, or that you have given to edit_touch. */

void place_point(podfmt_vec3 *point, struct vec place);
void place_rotation(podfmt_fx rotation[9], const struct frame *frame);

/* `car` has +z forward and +x left. */
void place_slot(struct start_slot *slot, const struct frame *car);

/* A car that drives along `forward` crosses it along its normal. */
void place_beacon(struct beacon *beacon, const struct vec corners[4], struct vec forward);

/* Gives a level a closed lap in place of its lines and its graph. The points run once around,
 * without coming back to the first. A stretch of one trail, a node and an arc start at each of
 * `starts`, which are rising indexes from 0. A section that is absent gets `source` for a name. */
bool race_lay_lap(struct edit *edit, struct level *level, const struct vec *points, uint32_t count,
                  const uint32_t *starts, uint32_t start_count, const char *source);

struct vec beacon_middle(const struct beacon *beacon);

/* Those of the first level that has some, or NULL. */
const struct lines *race_first_lines(const struct direction *direction);

/* How far along the first trails of the stretches the point nearest to `point` is; and their whole
 * length. */
double race_distance_along(struct pool *pool, const struct lines *lines, struct vec point,
                           double *length);

/* For each checkpoint, the meters to the next: along the first lines, or else straight. NULL after
 * a failure of the pool. */
double *race_measure_checkpoints(struct pool *pool, const struct direction *direction);

/* Stores those as each distance_to_next. With `before`, an earlier measure, each is scaled by the
 * change instead, which keeps whatever unit and route the track's maker had. */
bool race_store_distances(struct edit *edit, struct pool *pool, struct direction *direction,
                          const double *before);

/* graph.c */

/* What a graph depends on of one trail. */
struct trail_measure {
    struct vec start, end;
    double length;
    uint32_t first_point, point_count; /* both 0 if they are not all there */
};

/* One for each trail, counted through the stretches; NULL after a failure of the pool. */
struct trail_measure *race_measure_trails(struct pool *pool, const struct lines *lines,
                                          uint32_t *count);

/* Brings the graph's places, distances and length from the trails as they were measured `before`
 * to what they are now. Distances are scaled, as those of checkpoints are. */
bool race_follow_trails(struct edit *edit, struct pool *pool, struct level *level,
                        const struct trail_measure *before);

#endif
