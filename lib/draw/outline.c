#include "draw/outline.h"

struct step {
    uint32_t to, next;
};

void outline_start(struct outline *outline, struct pool *pool)
{
    *outline = (struct outline){.pool = pool,
                                .points.key_size = sizeof(struct map_point),
                                .edges.key_size = sizeof(uint32_t[2])};
}

static void add_edge(struct outline *outline, uint32_t from, uint32_t to)
{
    const uint32_t ends[2] = {from < to ? from : to, from < to ? to : from};
    uint32_t edge = key_set_add(outline->pool, &outline->edges, ends);
    if (edge == outline->runs.count)
        pool_push(outline->pool, &outline->runs, &(int32_t){0}, sizeof(int32_t));
    if (pool_ok(outline->pool))
        ((int32_t *)outline->runs.items)[edge] += from < to ? 1 : -1;
}

bool outline_add(struct outline *outline, const struct map_point corners[3])
{
    const struct map_point a = corners[0], b = corners[1], c = corners[2];
    double area =
        ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
    if (area == 0)
        return false;
    uint32_t points[3];
    for (size_t i = 0; i < 3; i++) {
        points[i] = key_set_add(outline->pool, &outline->points, &corners[area > 0 ? i : 2 - i]);
        if (points[i] == outline->first.count)
            pool_push(outline->pool, &outline->first, &(uint32_t){0}, sizeof(uint32_t));
    }
    for (size_t i = 0; i < 3; i++)
        add_edge(outline, points[i], points[(i + 1) % 3]);
    return true;
}

static void link_steps(struct outline *outline)
{
    const uint32_t *ends = outline->edges.keys.items;
    const int32_t *runs = outline->runs.items;
    uint32_t *first = outline->first.items;
    for (size_t edge = 0; edge < outline->runs.count && pool_ok(outline->pool); edge++) {
        bool down = runs[edge] < 0;
        uint32_t from = ends[2 * edge + down], to = ends[2 * edge + !down];
        for (int32_t left = down ? -runs[edge] : runs[edge]; left > 0; left--) {
            pool_push(outline->pool, &outline->steps, &(struct step){to, first[from]},
                      sizeof(struct step));
            first[from] = outline->steps.count;
        }
    }
}

void outline_trace(struct outline *outline, outline_fn *visit, void *user)
{
    link_steps(outline);
    const struct map_point *points = outline->points.keys.items;
    const struct step *steps = outline->steps.items;
    uint32_t *first = outline->first.items;
    /* As many steps leave a point as reach it, so a walk can end only where it began. */
    for (uint32_t start = 0; start < outline->first.count && pool_ok(outline->pool); start++) {
        for (uint32_t at = start; first[at];) {
            visit(user, points[at], at == start);
            struct step step = steps[first[at] - 1];
            first[at] = step.next;
            at = step.to;
        }
    }
    key_set_clear(&outline->points);
    key_set_clear(&outline->edges);
    outline->runs.count = outline->first.count = outline->steps.count = 0;
}
