/* Moves a timing's beacons onto the new lap, with their events, and in their order.
 *
 * Where the donor has lines, each beacon keeps its share of the lap, and the first after the pole
 * position comes to the start. Otherwise they are spread evenly. */
#include "make/new_track/new_track.h"

#include "make/sweep.h"
#include "make/track/race.h"
#include "scene/pod_mesh.h"

#define HEIGHT 6.0 /* meters, as on ISLAND */
#define DEPTH 1.0
#define AHEAD 0.01 /* of its station, so that no point of a line lies in its plane */

struct berth {
    double share; /* of the lap, from 0 to 1 */
    bool backward, has_checkpoint;
};

struct mover {
    struct pool *pool;
    struct timing *timing;
    const struct lap *lap;
    struct berth *berths; /* for each beacon */
};

static struct checkpoint *checkpoint_at(const struct mover *v, uint32_t index)
{
    return (struct checkpoint *)v->timing->checkpoints.items + index;
}

/* A lap crosses a beacon once, so only the last checkpoint may have that of another: the first. */
static void settle_checkpoints(const struct mover *v, struct edit *edit)
{
    struct list *list = &v->timing->checkpoints;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        struct checkpoint own = *checkpoint_at(v, i);
        if (own.beacon >= v->timing->beacons.count)
            continue;
        if (v->berths[own.beacon].has_checkpoint) {
            if (i + 1 < list->count || own.beacon != checkpoint_at(v, 0)->beacon)
                continue;
            own.forward = checkpoint_at(v, 0)->forward;
        }
        v->berths[own.beacon].has_checkpoint = true;
        *checkpoint_at(v, count++) = own;
    }
    list->count = count;
    if (count > 0 || is_oem(&edit->file->layout))
        return;
    edit_resize(edit, list, sizeof(struct checkpoint), v->timing->beacons.count);
    for (uint32_t i = 0; i < list->count; i++) {
        *checkpoint_at(v, i) = (struct checkpoint){.beacon = i, .forward = 1};
        v->berths[i].has_checkpoint = true;
    }
}

static double wrapped(double share)
{
    return share - floor(share);
}

static void start_at(const struct mover *v, double share)
{
    for (uint32_t i = 0; i < v->timing->beacons.count; i++)
        v->berths[i].share = wrapped(v->berths[i].share - share);
}

static bool checkpoints_go_once_around(const struct mover *v)
{
    uint32_t count = v->timing->checkpoints.count, falls = 0;
    for (uint32_t i = 0; i < count; i++)
        falls += v->berths[checkpoint_at(v, (i + 1) % count)->beacon].share <
                 v->berths[checkpoint_at(v, i)->beacon].share;
    return falls == 1 || count < 2;
}

static bool share_as_donor(const struct mover *v, const struct direction *given)
{
    const struct lines *lines = given ? race_first_lines(given) : NULL;
    if (!lines || given->grid.slots.count == 0)
        return false;
    const struct start_slot *pole = given->grid.slots.items;
    double length, first = 1;
    double start = race_distance_along(v->pool, lines, pod_point(pole->position), &length);
    if (length < 1)
        return false;
    for (uint32_t i = 0; i < v->timing->beacons.count; i++) {
        const struct beacon *beacon = (const struct beacon *)v->timing->beacons.items + i;
        struct vec middle = beacon_middle(beacon);
        struct vec beyond = vec_add(middle, vec_unit(pod_point(beacon->normal)));
        double here = race_distance_along(v->pool, lines, middle, &length);
        double there = race_distance_along(v->pool, lines, beyond, &length);
        v->berths[i].share = wrapped((here - start) / length);
        v->berths[i].backward = wrapped((there - here) / length) > 0.5;
        first = smaller(v->berths[i].share, first);
    }
    start_at(v, first);
    return checkpoints_go_once_around(v);
}

/* In the order of their list, but the checkpoints' beacons change places to be in theirs. */
static void share_evenly(const struct mover *v)
{
    uint32_t count = v->timing->beacons.count, next = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t beacon = v->berths[i].has_checkpoint ? checkpoint_at(v, next++)->beacon : i;
        v->berths[beacon].share = (double)i / count;
        v->berths[beacon].backward = false;
    }
    if (next > 0)
        start_at(v, v->berths[checkpoint_at(v, 0)->beacon].share);
}

/* How far a beacon reaches from its station. */
struct reach {
    double low, high; /* in meters to the left */
    bool crowded;     /* another part of the lap runs through it */
};

/* It spans the road and as much again on each side, but keeps away from the rest of the lap. */
static struct reach reach_at(const struct mover *v, uint32_t index)
{
    const struct lap *lap = v->lap;
    const struct station *s = &lap->stations[index];
    double width = larger(s->high - s->low, lap->width), apart = lap->length / lap->count;
    double low = smaller(s->low, 0), high = larger(s->high, 0);
    struct reach reach = {low - width, high + width, false};
    for (uint32_t i = 3; i + 2 < lap->count && pool_work(v->pool, 1); i++) {
        struct vec way = vec_sub(lap->stations[(index + i) % lap->count].footing.at, s->footing.at);
        double aside = vec_dot(way, s->left), along = fabs(vec_dot(way, s->forward));
        if (along > larger(2 * apart, smaller(width, 0.5 * apart * smaller(i, lap->count - i))) ||
            way.y > HEIGHT + DEPTH || way.y < -HEIGHT)
            continue;
        if (aside > high)
            reach.high = clamp(aside / 2, high, reach.high);
        else if (aside < low)
            reach.low = clamp(aside / 2, reach.low, low);
        else
            reach.crowded = true;
    }
    return reach;
}

/* The first station from `first` on that is clear of crossings, if one comes before `end`. */
static uint32_t find_room(const struct mover *v, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        if (!reach_at(v, i).crowded)
            return i;
    return first;
}

static void stand_beacon(const struct mover *v, uint32_t index, uint32_t station)
{
    const struct station *s = &v->lap->stations[station];
    struct reach reach = reach_at(v, station);
    struct vec at = vec_along(s->footing.at, s->forward, AHEAD);
    struct vec right = vec_along(at, s->left, reach.low), left = vec_along(at, s->left, reach.high);
    /* On a banked road one edge lies lower and the other higher. */
    double bank = fabs(vec_dot(s->footing.normal, s->left)) / s->footing.normal.y;
    double down = DEPTH + bank * (s->high - s->low), up = HEIGHT + bank * (s->high - s->low);
    bool backward = v->berths[index].backward;
    struct vec first = backward ? left : right, second = backward ? right : left;
    const struct vec corners[4] = {vec_along(first, UP, -down), vec_along(second, UP, -down),
                                   vec_along(second, UP, up), vec_along(first, UP, up)};
    place_beacon((struct beacon *)v->timing->beacons.items + index, corners,
                 vec_scale(s->forward, backward ? -1 : 1));
    for (uint32_t i = 0; i < v->timing->checkpoints.count && pool_work(v->pool, 1); i++) {
        if (checkpoint_at(v, i)->beacon != index)
            continue;
        place_point(&checkpoint_at(v, i)->map_from, left);
        place_point(&checkpoint_at(v, i)->map_to, right);
    }
}

bool move_beacons(struct new_track *n, uint32_t direction, const struct lap *lap)
{
    struct mover v = {&n->m->pool, &n->track->directions[direction].timing, lap, NULL};
    uint32_t count = v.timing->beacons.count;
    v.berths = pool_take(v.pool, count, sizeof *v.berths);
    struct sweep_entry *order = pool_take(v.pool, count, sizeof *order);
    if (!order)
        return false;
    settle_checkpoints(&v, &n->m->edit);
    if (!share_as_donor(&v, timing_donor(n, direction)))
        share_evenly(&v);
    for (uint32_t i = 0; i < v.timing->checkpoints.count; i++)
        v.berths[checkpoint_at(&v, i)->beacon].backward = checkpoint_at(&v, i)->forward == 0;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (struct sweep_entry){v.berths[i].share * lap->length, i};
    sweep_sort(order, count);
    for (uint32_t i = 0; i < count && pool_ok(v.pool); i++) {
        uint32_t first = lap_station_at(lap, order[i].key);
        uint32_t end = lap_station_at(lap, i + 1 < count ? order[i + 1].key : lap->length);
        stand_beacon(&v, order[i].item, first ? find_room(&v, first, (first + end) / 2) : 0);
    }
    return pool_ok(v.pool);
}
