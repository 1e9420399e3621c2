/* What a driver needs of the model: its ground, its walls, and the line of a lap. All of it is in
 * the scenes' axes, where y is up. */
#ifndef WEB_COURSE_H
#define WEB_COURSE_H

#include "troupe.h"

struct route {
    struct vec *points;
    double *meters; /* from the first point to each */
    size_t count;   /* 0, or at least 2; a loop ends with its first point */
    double start;   /* in meters: the place nearest to the pole position */
    bool is_loop;
};

struct course {
    struct troupe troupe; /* with every marker, so also with the ground that is not drawn */
    struct wall_run *walls;
    size_t wall_run_count;
    struct route routes[2]; /* forward, and in reverse */
};

/* drawing.c */
bool has_model(void);

/* course.c. The course is made at its first use. NULL if there is no model, or if the call fails.
 */
const struct course *the_course(void);
void forget_course(void);

/* The first ground under `from`. With `or_nearest`, failing that the nearest. */
bool find_ground(const struct course *course, struct vec from, bool or_nearest, struct vec *ground);

/* walls.c */
bool find_walls(struct course *course);
bool meets_wall(const struct course *course, struct vec from, struct vec to);

/* route.c. It is false only without memory. */
bool find_route(const struct troupe *troupe, bool reverse, struct route *route);
double route_length(const struct route *route);
struct vec route_point(const struct route *route, double meters);
/* The meters to the place nearest to `point`, where a difference in height counts by `weight`. */
double route_nearest(const struct route *route, struct vec point, double weight);

#endif
