#include "draw/contour.h"

struct step {
    uint32_t to, next;
};

void contour_start(struct contour *contour, struct pool *pool)
{
    *contour = (struct contour){.pool = pool,
                                .points.key_size = sizeof(struct map_point),
                                .edges.key_size = sizeof(uint32_t[2])};
}

static void add_edge(struct contour *contour, uint32_t from, uint32_t to)
{
    const uint32_t ends[2] = {from < to ? from : to, from < to ? to : from};
    uint32_t edge = key_set_add(contour->pool, &contour->edges, ends);
    if (edge == contour->runs.count)
        pool_push(contour->pool, &contour->runs, &(int32_t){0}, sizeof(int32_t));
    if (pool_ok(contour->pool))
        ((int32_t *)contour->runs.items)[edge] += from < to ? 1 : -1;
}

bool contour_add(struct contour *contour, const struct map_point corners[3])
{
    const struct map_point a = corners[0], b = corners[1], c = corners[2];
    double area =
        ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
    if (area == 0)
        return false;
    uint32_t points[3];
    for (size_t i = 0; i < 3; i++) {
        points[i] = key_set_add(contour->pool, &contour->points, &corners[area > 0 ? i : 2 - i]);
        if (points[i] == contour->first.count)
            pool_push(contour->pool, &contour->first, &(uint32_t){0}, sizeof(uint32_t));
    }
    for (size_t i = 0; i < 3; i++)
        add_edge(contour, points[i], points[(i + 1) % 3]);
    return true;
}

static void link_steps(struct contour *contour)
{
    const uint32_t *ends = contour->edges.keys.items;
    const int32_t *runs = contour->runs.items;
    uint32_t *first = contour->first.items;
    for (size_t edge = 0; edge < contour->runs.count && pool_ok(contour->pool); edge++) {
        bool down = runs[edge] < 0;
        uint32_t from = ends[2 * edge + down], to = ends[2 * edge + !down];
        for (int32_t left = down ? -runs[edge] : runs[edge]; left > 0; left--) {
            pool_push(contour->pool, &contour->steps, &(struct step){to, first[from]},
                      sizeof(struct step));
            first[from] = contour->steps.count;
        }
    }
}

void contour_trace(struct contour *contour, contour_fn *visit, void *user)
{
    link_steps(contour);
    const struct map_point *points = contour->points.keys.items;
    const struct step *steps = contour->steps.items;
    uint32_t *first = contour->first.items;
    /* As many steps leave a point as reach it, so a walk can end only where it began. */
    for (uint32_t start = 0; start < contour->first.count && pool_ok(contour->pool); start++) {
        for (uint32_t at = start; first[at];) {
            visit(user, points[at], at == start);
            struct step step = steps[first[at] - 1];
            first[at] = step.next;
            at = step.to;
        }
    }
    key_set_clear(&contour->points);
    key_set_clear(&contour->edges);
    contour->runs.count = contour->first.count = contour->steps.count = 0;
}
