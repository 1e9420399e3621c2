/* The way between two points of a sparse line, whose chord may cut a bend, a lawn or the void.
 *
 * If the chord will not do, A* searches a grid of one step around the first point. A cell is known
 * by its height too, so a bridge and the road under it are different places. */
#include "make/new_track/ground.h"

#define UNPAVED_COST 10.0 /* for each meter, where a paved one costs 1 */

enum {
    MOST_UNPAVED = 2, /* steps in a row on a chord, such as across a painted line */
    MOST_VISITS = 250000
};

struct cell {
    int32_t column, row, height;
};

struct visit {
    struct footing footing;
    double cost, length;
    uint32_t before; /* or NO_KEY */
    bool done;
};

struct queued {
    double estimate;
    uint32_t visit;
};

struct search {
    struct router *router;
    const struct ground *ground;
    const struct footing *from, *to;
    double most;
};

/* A stretch of gravel is road too, if the line has a point on it. */
static bool is_welcome(const struct search *s, const struct footing *footing)
{
    return footings_look_alike(s->ground, footing, s->from) ||
           footings_look_alike(s->ground, footing, s->to) || ground_is_paved(s->ground, footing);
}

static bool arrives(const struct search *s, struct footing at)
{
    return level_distance(at.at, s->to->at) <= 1.5 * s->ground->step &&
           ground_reaches(s->ground, at, s->to);
}

static bool follow_chord(const struct search *s, struct list *path)
{
    uint32_t count = (uint32_t)ceil(level_distance(s->from->at, s->to->at) / s->ground->step);
    uint32_t unpaved = 0;
    struct footing at = *s->from;
    pool_push(s->ground->pool, path, &at, sizeof at);
    for (uint32_t i = 1; i < count; i++) {
        if (!ground_step(s->ground, &at, vec_between(s->from->at, s->to->at, (double)i / count)))
            return false;
        unpaved = is_welcome(s, &at) ? 0 : unpaved + 1;
        if (unpaved > MOST_UNPAVED)
            return false;
        pool_push(s->ground->pool, path, &at, sizeof at);
    }
    return arrives(s, at);
}

/* The queue is a binary heap. */

static void enqueue(struct router *r, struct queued entry)
{
    if (!pool_push(r->ground->pool, &r->queue, &entry, sizeof entry))
        return;
    struct queued *heap = r->queue.items;
    uint32_t at = r->queue.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t dequeue(struct router *r)
{
    struct queued *heap = r->queue.items, last = heap[--r->queue.count];
    uint32_t first = heap[0].visit, at = 0;
    for (uint32_t child = 1; child < r->queue.count; at = child, child = 2 * at + 1) {
        child += child + 1 < r->queue.count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static struct visit *visit_at(const struct router *r, uint32_t index)
{
    return (struct visit *)r->visits.items + index;
}

static void offer(const struct search *s, struct cell cell, const struct visit *visit)
{
    struct router *r = s->router;
    double rest = vec_distance(visit->footing.at, s->to->at);
    if (visit->length + rest > s->most)
        return;
    cell.height = (int32_t)round(visit->footing.at.y / (2 * s->ground->curb));
    uint32_t index = key_set_add(s->ground->pool, &r->cells, &cell);
    if (index == r->visits.count)
        pool_push(s->ground->pool, &r->visits, visit, sizeof *visit);
    else if (!visit_at(r, index)->done && visit->cost < visit_at(r, index)->cost)
        *visit_at(r, index) = *visit;
    else
        return;
    enqueue(r, (struct queued){visit->cost + rest, index});
}

static void offer_neighbors(const struct search *s, uint32_t index)
{
    const struct visit here = *visit_at(s->router, index);
    const struct cell own = ((const struct cell *)s->router->cells.keys.items)[index];
    for (int32_t i = 0; i < 9; i++) {
        struct cell cell = {own.column + i % 3 - 1, own.row + i / 3 - 1, 0};
        struct vec goal =
            vec_along(s->from->at, (struct vec){cell.column, 0, cell.row}, s->ground->step);
        struct visit next = {here.footing, .before = index};
        if (i == 4 || !ground_step(s->ground, &next.footing, goal))
            continue;
        double meters = vec_distance(here.footing.at, next.footing.at);
        next.length = here.length + meters;
        next.cost = here.cost + meters * (is_welcome(s, &next.footing) ? 1 : UNPAVED_COST);
        offer(s, cell, &next);
    }
}

/* The visit from which the goal is a step away, or NO_KEY. */
static uint32_t search_grid(const struct search *s)
{
    struct router *r = s->router;
    r->cells.key_size = sizeof(struct cell);
    key_set_clear(&r->cells);
    r->visits.count = r->queue.count = 0;
    offer(s, (struct cell){0}, &(struct visit){*s->from, .before = NO_KEY});
    while (pool_ok(s->ground->pool) && r->queue.count > 0 && r->visits.count < MOST_VISITS) {
        uint32_t index = dequeue(r);
        struct visit *visit = visit_at(r, index);
        if (visit->done)
            continue;
        visit->done = true;
        if (arrives(s, visit->footing))
            return index;
        offer_neighbors(s, index);
    }
    return NO_KEY;
}

bool route_find(struct router *r, const struct footing *from, const struct footing *to, double most,
                struct list *path)
{
    const struct search s = {r, r->ground, from, to, most};
    uint32_t first = path->count;
    if (follow_chord(&s, path))
        return pool_ok(r->ground->pool);
    path->count = first;
    for (uint32_t i = search_grid(&s); i != NO_KEY; i = visit_at(r, i)->before)
        pool_push(r->ground->pool, path, &visit_at(r, i)->footing, sizeof(struct footing));
    struct footing *footings = path->items;
    for (uint32_t low = first, high = path->count; low + 1 < high; low++, high--) {
        struct footing kept = footings[low];
        footings[low] = footings[high - 1];
        footings[high - 1] = kept;
    }
    return path->count > first && pool_ok(r->ground->pool);
}
