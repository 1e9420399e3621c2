/* Whether the opponents' lines close, and lead through the checkpoints.
 *
 * A line is stored as trails. Each leads on to the one that starts nearest to its end, if that is
 * near enough. The lap is the longest loop that they make so; other trails are branches, such as a
 * shortcut or the way to the pits, and may end anywhere. */
#include "check/check.h"
#include "core/number.h"
#include "pod/track.h"

#include <inttypes.h>

#define LEAST_GAP 5.0     /* meters that may always lie between two trails */
#define BEACON_MARGIN 2.0 /* meters around a beacon that count as it */
#define NOT_CROSSED HUGE_VAL

enum {
    NO_LEG = UINT32_MAX / 2,
    STEP_WORK = 2
};

/* A trail whose points exist. */
struct leg {
    const podfmt_vec3 *points;
    uint32_t count, stretch, trail;
    double length, gap; /* to the nearest start */
    uint32_t next;      /* or NO_LEG */
    uint32_t round;     /* of the search that came by first, from 1 */
};

static struct list find_legs(struct pool *pool, const struct lines *lines)
{
    struct list legs = {0};
    const struct list *stretches = lines->stretches.items;
    for (uint32_t s = 0; s < lines->stretches.count; s++)
        for (uint32_t t = 0; t < stretches[s].count; t++) {
            const struct trail *trail = (const struct trail *)stretches[s].items + t;
            if (trail->first_point < 0 || trail->point_count < 1 ||
                (int64_t)trail->first_point + trail->point_count > lines->points.count ||
                !pool_work(pool, (uint64_t)STEP_WORK * (uint32_t)trail->point_count))
                continue;
            struct leg leg = {(const podfmt_vec3 *)lines->points.items + trail->first_point,
                              (uint32_t)trail->point_count, s, t, .next = NO_LEG};
            for (uint32_t i = 1; i < leg.count; i++)
                leg.length += vec_distance(vec_of_fx(leg.points[i - 1]), vec_of_fx(leg.points[i]));
            pool_push(pool, &legs, &leg, sizeof leg);
        }
    return legs;
}

/* Of equally near ones, the next in the file wins. A leg of a few points is no loop by itself. */
static void join_legs(struct pool *pool, struct leg *legs, uint32_t count)
{
    for (uint32_t i = 0; i < count && pool_ok(pool); i++) {
        struct leg *leg = &legs[i];
        struct vec end = vec_of_fx(leg->points[leg->count - 1]);
        leg->gap = HUGE_VAL;
        for (uint32_t step = 1; step <= count && leg->gap > 0 && pool_work(pool, STEP_WORK);
             step++) {
            uint32_t other = (i + step) % count;
            double gap = vec_distance(end, vec_of_fx(legs[other].points[0]));
            if (gap < leg->gap && (other != i || count == 1 || 2 * gap < leg->length)) {
                leg->gap = gap;
                leg->next = other;
            }
        }
        double usual_step = leg->length / larger(leg->count - 1, 1);
        if (leg->gap > larger(LEAST_GAP, 1.5 * usual_step) || (leg->next == i && leg->count < 3))
            leg->next = NO_LEG;
    }
}

/* A leg of the longest loop, or NO_LEG. */
static uint32_t find_loop(struct leg *legs, uint32_t count)
{
    uint32_t best = NO_LEG;
    double longest = 0;
    for (uint32_t first = 0; first < count; first++) {
        uint32_t at = first;
        for (; at != NO_LEG && !legs[at].round; at = legs[at].next)
            legs[at].round = first + 1;
        if (at == NO_LEG || legs[at].round != first + 1)
            continue;
        double length = legs[at].length + legs[at].gap;
        for (uint32_t i = legs[at].next; i != at; i = legs[i].next)
            length += legs[i].length + legs[i].gap;
        if (length > longest) {
            longest = length;
            best = at;
        }
    }
    return best;
}

/* The lap's points, as struct vec; none if the lines have no trails, or do not close. */
static struct list find_lap(struct check *c, const struct lines *lines, const char *path)
{
    struct list lap = {0}, list = find_legs(&c->pool, lines);
    struct leg *legs = list.items;
    if (!legs)
        return lap;
    join_legs(&c->pool, legs, list.count);
    uint32_t first = find_loop(legs, list.count);
    for (uint32_t i = 0; first == NO_LEG && i < list.count; i++)
        if (legs[i].next == NO_LEG)
            check_warn(c,
                       path_of("%s.stretches[%" PRIu32 "].trails[%" PRIu32 "]", path,
                               legs[i].stretch, legs[i].trail)
                           .text,
                       "ends %s m from the nearest start of a trail, so the line does not close",
                       real_text(legs[i].gap, 1).text);
    for (uint32_t at = first; at != NO_LEG; at = legs[at].next == first ? NO_LEG : legs[at].next)
        for (uint32_t i = 0; i < legs[at].count; i++) {
            struct vec point = vec_of_fx(legs[at].points[i]);
            pool_push(&c->pool, &lap, &point, sizeof point);
        }
    return lap;
}

/* A beacon in a frame of its own, whose z is the way through it. */
struct gate {
    struct frame frame;
    struct bounds extent;
};

/* The corners may come in any order. A beacon without an area has a z of zero. */
static struct gate gate_of(const struct beacon *beacon, bool forward)
{
    struct vec corners[4], across = {0};
    for (int i = 0; i < 4; i++)
        corners[i] = vec_of_fx(beacon->corners[i]);
    for (int i = 0; i < 4; i++) {
        struct vec normal = vec_normal(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]);
        across = vec_length(normal) > vec_length(across) ? normal : across;
    }
    bool agrees = vec_dot(across, vec_of_fx(beacon->normal)) >= 0;
    struct gate gate = {.extent = NO_BOUNDS};
    gate.frame.z = vec_scale(vec_unit(across), agrees == forward ? 1 : -1);
    gate.frame.x = vec_unit(vec_cross((struct vec){0, 0, 1}, gate.frame.z));
    gate.frame.y = vec_cross(gate.frame.z, gate.frame.x);
    gate.frame.origin = corners[0];
    for (int i = 0; i < 4; i++)
        bounds_add(&gate.extent, frame_turn_back(&gate.frame, vec_sub(corners[i], corners[0])));
    return gate;
}

static bool is_within(const struct gate *gate, struct vec point)
{
    const struct bounds *extent = &gate->extent;
    return larger(larger(extent->low.x - point.x, point.x - extent->high.x),
                  larger(extent->low.y - point.y, point.y - extent->high.y)) <= BEACON_MARGIN;
}

struct crossings {
    bool forward, backward;
    double next; /* the first place from `after` on, going forward; or NOT_CROSSED */
};

/* A place is a number of points along the lap, counted from the place `origin`. */
static struct crossings cross(const struct list *lap, const struct gate *gate, double origin,
                              double after)
{
    const struct vec *points = lap->items;
    struct crossings found = {.next = NOT_CROSSED};
    struct vec to = frame_turn_back(&gate->frame, vec_sub(points[0], gate->frame.origin));
    for (uint32_t i = 0; i < lap->count; i++) {
        struct vec from = to;
        to = frame_turn_back(&gate->frame,
                             vec_sub(points[(i + 1) % lap->count], gate->frame.origin));
        if ((from.z < 0) == (to.z < 0))
            continue;
        double part = from.z / (from.z - to.z), place = i + part - origin;
        if (!is_within(gate, vec_between(from, to, part)))
            continue;
        place += place < 0 ? lap->count : 0;
        found.forward |= from.z < 0;
        found.backward |= to.z < 0;
        /* A last checkpoint may be the first one again. */
        if (from.z < 0)
            found.next = smaller(found.next, place >= after ? place
                                             : place == 0   ? lap->count
                                                            : NOT_CROSSED);
    }
    return found;
}

static void check_checkpoints(struct check *c, const struct timing *timing, const struct list *lap,
                              const char *path)
{
    const struct checkpoint *checkpoints = timing->checkpoints.items;
    const struct beacon *beacons = timing->beacons.items;
    double origin = 0, reached = 0;
    bool started = false;
    for (uint32_t i = 0;
         i < timing->checkpoints.count && pool_work(&c->pool, (uint64_t)STEP_WORK * lap->count);
         i++) {
        if (checkpoints[i].beacon >= timing->beacons.count)
            continue;
        struct gate gate = gate_of(&beacons[checkpoints[i].beacon], checkpoints[i].forward != 0);
        struct crossings found = cross(lap, &gate, origin, reached);
        if (!found.forward && found.backward)
            check_warn(c, path, "crosses checkpoint %" PRIu32 " from the wrong side", i);
        else if (!found.forward)
            check_warn(c, path, "does not cross checkpoint %" PRIu32, i);
        else if (found.next == NOT_CROSSED)
            check_warn(c, path, "crosses checkpoint %" PRIu32 " out of order", i);
        else
            *(started ? &reached : &origin) = found.next;
        started |= found.forward;
    }
}

/* A car that comes to such a node has nowhere to go. */
static void check_dead_ends(struct check *c, const struct graph *graph, const char *level)
{
    const struct arc *arcs = graph->arcs.items;
    bool *leads_on = pool_take(&c->pool, graph->nodes.count, sizeof *leads_on);
    for (uint32_t i = 0; leads_on && i < graph->arcs.count; i++)
        if ((uint32_t)arcs[i].from_node - 1 < graph->nodes.count)
            leads_on[arcs[i].from_node - 1] = true;
    for (uint32_t i = 0; leads_on && i < graph->nodes.count; i++)
        if (!leads_on[i])
            check_warn(c, path_of("%s.graph.nodes[%" PRIu32 "]", level, i).text,
                       "is a dead end: no arc leads on from it");
}

void check_laps(struct check *c, const struct direction *direction, const char *prefix)
{
    for (uint32_t level = 0; level < LEVELS; level++) {
        const struct lines *lines = &direction->levels[level].lines;
        struct path_text owner = path_of("%slevels[%" PRIu32 "]", prefix, level);
        if (section_is_present(direction->levels[level].graph.source))
            check_dead_ends(c, &direction->levels[level].graph, owner.text);
        if (!section_is_present(lines->source))
            continue;
        struct path_text path = path_of("%s.lines", owner.text);
        struct list lap = find_lap(c, lines, path.text);
        if (lap.count > 0 && section_is_present(direction->timing.source))
            check_checkpoints(c, &direction->timing, &lap, path.text);
    }
}
