/* The line of a lap: the opponents' trails end to end, or else the middle of a path's road. The
 * nodes are found by the names that docs/tracks.md gives them. */
#include "course.h"

#include <stdlib.h>
#include <string.h>

/* In meters: ends that lie further apart are not joined. */
#define LONGEST_GAP 60.0

struct nodes {
    const podfmt_node *items;
    size_t count;
};

static struct vec vertex_of(const podfmt_node *node, size_t vertex)
{
    struct frame frame = frame_of_transform(node->transform);
    return placed_vertex(node, &frame, vertex);
}

double route_length(const struct route *route)
{
    return route->count ? route->meters[route->count - 1] : 0;
}

static void extend(struct route *route, struct vec point)
{
    double step = route->count ? vec_distance(route->points[route->count - 1], point) : 0;
    if (route->count && step < 0.01)
        return;
    route->meters[route->count] = route_length(route) + step;
    route->points[route->count++] = point;
}

/* The trails of one level and direction follow each other, and their names differ in a number. */
static struct nodes first_trails(struct nodes all, bool reverse)
{
    struct nodes trails = {NULL, 0};
    for (size_t i = 0; i < all.count; i++) {
        const podfmt_node *node = &all.items[i];
        if (node->role != PODFMT_ROLE_TRAIL || (strncmp(node->name, "reverse_", 8) == 0) != reverse)
            continue;
        trails.items = trails.items ? trails.items : node;
        if (strncmp(node->name, trails.items->name, strcspn(node->name, "0123456789")) != 0)
            break;
        trails.count++;
    }
    return trails;
}

/* Of several that begin at one place, the first. */
static size_t trail_from(struct nodes trails, struct vec point)
{
    size_t best = trails.count;
    double least = LONGEST_GAP;
    for (size_t i = 0; i < trails.count; i++) {
        double gap = vec_distance(vertex_of(&trails.items[i], 0), point);
        if (gap < least - 0.01) {
            least = gap;
            best = i;
        }
    }
    return best;
}

static size_t trail_after(struct nodes trails, size_t trail)
{
    const podfmt_node *node = &trails.items[trail];
    return trail_from(trails, vertex_of(node, node->vertex_count - 1));
}

/* A first trail may only lead into the loop, as from the grid. One that is reached after as many
 * steps as there are trails lies on it. */
static void follow_trails(struct route *route, struct nodes trails)
{
    size_t first = 0;
    for (size_t i = 0; i < trails.count && first < trails.count; i++)
        first = trail_after(trails, first);
    route->is_loop = first < trails.count;
    first = route->is_loop ? first : 0;
    size_t at = first;
    do {
        for (size_t i = 0; i < trails.items[at].vertex_count; i++)
            extend(route, vertex_of(&trails.items[at], i));
        at = trail_after(trails, at);
    } while (at != first && at < trails.count);
}

/* Each face of the road is a quad from one of the path's nodes to the next. */
static void follow_road(struct route *route, const podfmt_node *road)
{
    double longest = 0;
    for (size_t t = 0, end = 0; t < road->triangle_count; t = end) {
        struct bounds box = NO_BOUNDS;
        for (; end < road->triangle_count && road->faces[end] == road->faces[t]; end++)
            for (size_t c = 0; c < 3; c++)
                bounds_add(&box, vertex_of(road, road->indices[3 * end + c]));
        double before = route_length(route);
        extend(route, bounds_middle(&box));
        longest = larger(route_length(route) - before, longest);
    }
    route->is_loop =
        route->count > 3 &&
        vec_distance(route->points[0], route->points[route->count - 1]) < 1.5 * longest;
}

static const podfmt_node *find_node(struct nodes all, uint32_t role, const char *name)
{
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].role == role && (!name || strcmp(all.items[i].name, name) == 0))
            return &all.items[i];
    return NULL;
}

static bool find_in_scene(struct nodes all, bool reverse, struct route *route)
{
    struct nodes trails = first_trails(all, reverse);
    const podfmt_node *road = reverse ? NULL : find_node(all, PODFMT_ROLE_GROUND, "road");
    size_t most = road ? road->triangle_count : 0;
    for (size_t i = 0; i < trails.count; i++)
        most += trails.items[i].vertex_count;
    if (most == 0)
        return true;
    route->points = calloc(most + 1, sizeof *route->points);
    route->meters = calloc(most + 1, sizeof *route->meters);
    if (!route->points || !route->meters)
        return false;
    if (trails.count)
        follow_trails(route, trails);
    else if (road)
        follow_road(route, road);
    if (route->is_loop)
        extend(route, route->points[0]);
    route->count = route->count < 2 ? 0 : route->count;

    const podfmt_node *start =
        find_node(all, reverse ? PODFMT_ROLE_REVERSE_START : PODFMT_ROLE_START, NULL);
    start = start ? start : find_node(all, PODFMT_ROLE_CHECKPOINT, NULL);
    if (start && start->vertex_count && route->is_loop)
        route->start = route_nearest(route, vertex_of(start, 0), 1);
    return true;
}

bool find_route(const struct troupe *troupe, bool reverse, struct route *route)
{
    for (size_t s = 0; s < troupe->count && !route->points; s++) {
        struct nodes all;
        all.items = podfmt_scene_nodes(troupe->scenes[s], &all.count);
        if (!find_in_scene(all, reverse, route))
            return false;
    }
    return true;
}

struct vec route_point(const struct route *route, double meters)
{
    double length = route_length(route);
    meters = route->is_loop ? meters - length * floor(meters / length) : clamp(meters, 0, length);
    size_t i = 1;
    while (i + 1 < route->count && route->meters[i] < meters)
        i++;
    double part = (meters - route->meters[i - 1]) / (route->meters[i] - route->meters[i - 1]);
    return vec_between(route->points[i - 1], route->points[i], part);
}

double route_nearest(const struct route *route, struct vec point, double weight)
{
    double least = HUGE_VAL, meters = 0;
    for (size_t i = 1; i < route->count; i++) {
        struct vec step = vec_sub(route->points[i], route->points[i - 1]);
        struct vec to = vec_sub(point, route->points[i - 1]);
        step.y *= weight;
        to.y *= weight;
        double part = clamp(vec_dot(to, step) / larger(vec_dot(step, step), 1e-9), 0, 1);
        double distance = vec_distance(to, vec_scale(step, part));
        if (distance < least) {
            least = distance;
            meters = route->meters[i - 1] + part * (route->meters[i] - route->meters[i - 1]);
        }
    }
    return meters;
}
