/* A path as evenly spaced stations that know the road's edges.
 *
 * A path has the corners of a sparse line or of a grid, and may hug an edge. So each station is
 * moved sideways, away from the edges and toward the middle of its neighbors, and that a few times
 * over. It gets there by driving, and so never leaves the road. */
#include "make/new_track/new_track.h"

#include "make/sweep.h"

#define WIDEST_SIDE 40.0 /* meters */

enum {
    STEPS_APART = 2,
    PASSES = 3,
    LOOKS = 64,      /* to each side */
    WIDEST_MARK = 3, /* looks: paint on the road, which does not end it */
    FURTHEST_PAVING = 8
};

/* How a line is eased. */
struct easing {
    uint32_t rounds;
    double margin, most_margin; /* from each edge: a share of the width, and meters */
    double most_shift;
};

static const struct station *station_after(const struct lap *lap, uint32_t index, int32_t by)
{
    return &lap->stations[((int64_t)index + lap->count + by) % lap->count];
}

static void orient(struct lap *lap)
{
    lap->length = 0;
    for (uint32_t i = 0; i < lap->count; i++) {
        struct station *station = &lap->stations[i];
        struct vec at = station->footing.at, next = station_after(lap, i, 1)->footing.at;
        struct vec in = level_part(vec_sub(at, station_after(lap, i, -1)->footing.at));
        station->forward = vec_unit(vec_add(vec_unit(in), vec_unit(level_part(vec_sub(next, at)))));
        station->left = vec_cross(UP, station->forward);
        station->distance = lap->length;
        lap->length += vec_distance(at, next);
    }
}

/* A station that falls into a jump is left out. */
static bool space_evenly(const struct ground *g, const struct list *path, struct lap *lap)
{
    const struct footing *footings = path->items;
    double length = 0, passed = 0;
    for (uint32_t i = 0; i < path->count; i++)
        length += vec_distance(footings[i].at, footings[(i + 1) % path->count].at);
    uint32_t count = (uint32_t)ceil(length / (STEPS_APART * g->step)), next = 0;
    *lap = (struct lap){pool_take(g->pool, count, sizeof *lap->stations), .count = 0};
    for (uint32_t i = 0; lap->stations && i < path->count; i++) {
        struct vec from = footings[i].at, to = footings[(i + 1) % path->count].at;
        double meters = vec_distance(from, to);
        for (; next < count && next * length / count < passed + meters; next++) {
            struct footing at = footings[i];
            double part = (next * length / count - passed) / meters;
            if (ground_drive(g, &at, vec_between(from, to, part)))
                lap->stations[lap->count++].footing = at;
        }
        passed += meters;
    }
    orient(lap);
    return pool_ok(g->pool);
}

/* What lies to one side of a station, in looks from it. */
struct side {
    int32_t first, last; /* of the nearest paving; -1 if there is none */
    int32_t open;        /* how far a car got */
};

static struct side look_aside(const struct ground *g, const struct station *station, double look)
{
    struct footing at = station->footing;
    int32_t own = ground_is_paved(g, &at) ? 0 : -1;
    struct side side = {own, own, 0};
    while (side.open < LOOKS &&
           side.open <= (side.last < 0 ? FURTHEST_PAVING : side.last + WIDEST_MARK) &&
           ground_step(g, &at,
                       vec_along(station->footing.at, station->left, look * (side.open + 1)))) {
        side.open++;
        if (!ground_is_paved(g, &at))
            continue;
        side.first = side.first < 0 ? side.open : side.first;
        side.last = side.open;
    }
    return side;
}

static void find_edges(const struct ground *g, struct station *station, double look)
{
    struct side left = look_aside(g, station, look), right = look_aside(g, station, -look);
    int32_t low = -right.last, high = left.last;
    if (left.first < 0 && right.first < 0) {
        low = -right.open;
        high = left.open;
    } else if (right.first < 0 || (left.first >= 0 && right.first > left.first + WIDEST_MARK)) {
        low = left.first;
    } else if (left.first < 0 || left.first > right.first + WIDEST_MARK) {
        high = -right.first;
    }
    station->low = (low - 0.5) * look;
    station->high = (high + 0.5) * look;
}

static void measure(const struct ground *g, struct lap *lap)
{
    double look = smaller(lap->length / 16, WIDEST_SIDE) / LOOKS;
    for (uint32_t i = 0; i < lap->count; i++)
        find_edges(g, &lap->stations[i], look);
}

static struct vec shifted(const struct lap *lap, const double *shifts, uint32_t index, int32_t by)
{
    const struct station *station = station_after(lap, index, by);
    return vec_along(station->footing.at, station->left, shifts[station - lap->stations]);
}

/* A footing beside each station; or NULL. */
static struct footing *ease(const struct ground *g, const struct lap *lap, struct easing easing)
{
    double *shifts = pool_take(g->pool, lap->count, sizeof *shifts);
    struct footing *eased = pool_take(g->pool, lap->count, sizeof *eased);
    for (uint32_t round = 0; eased && round < easing.rounds; round++) {
        for (uint32_t i = 0; i < lap->count; i++) {
            const struct station *s = &lap->stations[i];
            double margin = smaller(easing.margin * (s->high - s->low), easing.most_margin);
            shifts[i] = clamp(clamp(shifts[i], s->low + margin, s->high - margin),
                              -easing.most_shift, easing.most_shift);
        }
        for (uint32_t i = 0; i < lap->count; i++) {
            const struct station *s = &lap->stations[i];
            struct vec middle =
                vec_between(shifted(lap, shifts, i, -1), shifted(lap, shifts, i, 1), 0.5);
            shifts[i] = (shifts[i] + 2 * vec_dot(vec_sub(middle, s->footing.at), s->left)) / 3;
        }
    }
    for (uint32_t i = 0; eased && i < lap->count; i++) {
        eased[i] = lap->stations[i].footing;
        ground_drive(g, &eased[i], shifted(lap, shifts, i, 0));
    }
    return eased;
}

static double median_width(struct pool *pool, const struct lap *lap)
{
    struct sweep_entry *widths = pool_take(pool, lap->count, sizeof *widths);
    if (!widths || lap->count == 0)
        return 0;
    for (uint32_t i = 0; i < lap->count; i++)
        widths[i] = (struct sweep_entry){lap->stations[i].high - lap->stations[i].low, i};
    sweep_sort(widths, lap->count);
    return widths[lap->count / 2].key;
}

bool lap_of_path(const struct ground *g, const struct list *path, struct lap *lap)
{
    const struct easing gently = {3, 0.4, 4, 2 * STEPS_APART * g->step};
    struct list eased = *path;
    for (int pass = 0; space_evenly(g, &eased, lap); pass++) {
        measure(g, lap);
        if (pass == PASSES)
            break;
        eased.items = ease(g, lap, gently);
        eased.count = eased.items ? lap->count : 0;
    }
    lap->width = median_width(g->pool, lap);
    return pool_ok(g->pool);
}

bool lap_reverse(struct pool *pool, const struct lap *lap, struct lap *reversed)
{
    *reversed = *lap;
    reversed->stations = pool_take(pool, lap->count, sizeof *lap->stations);
    if (!reversed->stations)
        return false;
    for (uint32_t i = 0; i < lap->count; i++) {
        const struct station *own = &lap->stations[(lap->count - i) % lap->count];
        reversed->stations[i] =
            (struct station){own->footing, .low = -own->high, .high = -own->low};
    }
    orient(reversed);
    return true;
}

struct vec *lap_racing_line(const struct ground *g, const struct lap *lap, uint32_t rounds)
{
    const struct footing *eased = ease(g, lap, (struct easing){rounds, 0.3, 2.5, 3});
    struct vec *places = pool_take(g->pool, lap->count, sizeof *places);
    for (uint32_t i = 0; places && i < lap->count; i++)
        places[i] = eased[i].at;
    return places;
}

uint32_t lap_station_at(const struct lap *lap, double distance)
{
    uint32_t low = 0;
    for (uint32_t high = lap->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(lap->stations[middle].distance <= distance ? &low : &high) = middle;
    }
    return low;
}
