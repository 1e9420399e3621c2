/* A POD track from a model and a line. The steps, each in its file:
 *
 *     line.c      finds the line, and makes sure that it is a lap
 *     trace.c     drops it onto the road, and finds the way from point to point
 *     lap.c       evens that out, and measures the road's width along it
 *     geometry.c  cuts the model into sectors, packs its pages and lights it
 *     donor.c     takes what a model cannot give
 *     course.c    lays the grids and the opponents' lines
 *     beacons.c   moves the donor's beacons onto the lap
 *
 * Places are in the scene's axes. Errors stick, in the making's pool. */
#ifndef MAKE_NEW_TRACK_NEW_TRACK_H
#define MAKE_NEW_TRACK_NEW_TRACK_H

#include "make/new_track/ground.h"
#include "pod/track.h"

#define LONGEST_LAP 32767.0 /* meters: a graph's length is in fixed point */

struct line_point {
    struct vec at;
    uint32_t number; /* among those that were given, from 1 */
};

/* Its last point leads back to its first. */
struct line {
    const char *name;
    struct line_point *points;
    uint32_t count;
    double length;
    bool has_gap; /* the given one did not come back to its first point */
};

/* One of the evenly spaced places of a lap. */
struct station {
    struct footing footing;
    struct vec forward, left; /* level, and of length 1 */
    double low, high;         /* the road's edges, in meters to the left */
    double distance;          /* from the first station */
};

struct lap {
    struct station *stations;
    uint32_t count;
    double length, width; /* the road's median */
};

struct new_track {
    struct making *m;
    struct track *track;
    const struct track *donor; /* in the track's layout; or NULL */
    struct model model;
    struct line line;
    struct ground ground;
    struct lap lap;
};

bool take_lap_line(struct new_track *n);

/* Such as "point 7 (12.5, 0, -40)", in the model's own coordinates. */
struct place_text {
    char text[160];
};
struct place_text point_text(const struct new_track *n, const struct line_point *point);

/* The footings of one lap, about a step apart but for jumps. Empty after a failure. */
struct list trace_line(struct new_track *n);

/* lap.c */

bool lap_of_path(const struct ground *ground, const struct list *path, struct lap *lap);

/* The other way around, from the same first station. */
bool lap_reverse(struct pool *pool, const struct lap *lap, struct lap *reversed);

/* A place beside each station, which cuts the bends more with more `rounds`; or NULL. */
struct vec *lap_racing_line(const struct ground *ground, const struct lap *lap, uint32_t rounds);

/* The last station that is not past this distance. */
uint32_t lap_station_at(const struct lap *lap, double distance);

bool store_geometry(struct new_track *n);

/* donor.c */

/* The call's donor in the track's layout, to be freed. NULL if there is none, or after a failure.
 */
podfmt_file *convert_donor(struct making *m);
bool take_from_donor(struct new_track *n);

/* The donor's direction that gives the timing of one of ours, or NULL. */
const struct direction *timing_donor(const struct new_track *n, uint32_t direction);

bool lay_course(struct new_track *n);

/* For the timing that take_from_donor has given the direction. */
bool move_beacons(struct new_track *n, uint32_t direction, const struct lap *lap);

#endif
