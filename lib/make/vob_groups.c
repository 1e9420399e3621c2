/* Smoothing groups from normals. A region grows across edges for as long as each of its points has
 * one normal. It then takes a group that no region with another normal has at any of its points. */
#include "make/vob_rewrite.h"

#define SAME_NORMAL 0.9995        /* the cosine of about 2 degrees */
#define SMOOTH_WITHOUT_NORMAL 0.8 /* faces that meet at up to about 37 degrees */

struct claim {
    uint32_t region; /* from 1 */
    struct vec normal;
};

struct grouping {
    struct vob_batch *batch;
    struct pool *pool;
    double alike;             /* normals with a larger dot product are the same */
    uint32_t *starts, *users; /* a point's facets are users[starts[point]] and on */
    struct claim *claims;     /* by point: the last region to reach it */
    bool *taken;              /* by facet */
    uint32_t region;
    struct list points, facets; /* of the region, as uint32_t */
    struct key_set grouped;     /* a point and a group that it has */
    struct list normals;        /* for each of those */
};

static void complete_normals(struct grouping *g)
{
    for (uint32_t f = 0; f < g->batch->count; f++) {
        struct vob_facet *facet = &g->batch->facets[f];
        for (size_t i = 0; i < 3; i++) {
            struct vec normal = facet->normals[i];
            if (vec_length(normal) == 0) {
                normal = vec_normal(facet->at[0], facet->at[1], facet->at[2]);
                g->alike = SMOOTH_WITHOUT_NORMAL;
            }
            /* Twins share their group, so they are smooth where they meet. */
            if (facet->twin != NO_KEY && batch_point(g->batch, facet->points[i]).x == 0)
                normal.x = 0;
            facet->normals[i] = vec_unit(normal);
        }
    }
}

static void list_users(struct grouping *g, size_t point_count)
{
    const struct vob_batch *batch = g->batch;
    for (uint32_t f = 0; f < batch->count; f++)
        for (size_t i = 0; i < 3; i++)
            g->starts[batch->facets[f].points[i]]++;
    for (size_t point = 1; point <= point_count; point++)
        g->starts[point] += g->starts[point - 1];
    for (uint32_t f = 0; f < batch->count; f++)
        for (size_t i = 0; i < 3; i++)
            g->users[--g->starts[batch->facets[f].points[i]]] = f;
}

/* How many of the facet's points the region has, or -1 if one has another normal there. */
static int shared_points(const struct grouping *g, const struct vob_facet *facet)
{
    int count = 0;
    for (size_t i = 0; i < 3; i++) {
        const struct claim *claim = &g->claims[facet->points[i]];
        if (claim->region != g->region)
            continue;
        if (vec_dot(claim->normal, facet->normals[i]) < g->alike)
            return -1;
        count++;
    }
    return count;
}

static void take_facet(struct grouping *g, uint32_t index)
{
    const struct vob_facet *facet = &g->batch->facets[index];
    g->taken[index] = true;
    pool_push(g->pool, &g->facets, &index, sizeof index);
    for (size_t i = 0; i < 3; i++) {
        if (g->claims[facet->points[i]].region == g->region)
            continue;
        g->claims[facet->points[i]] = (struct claim){g->region, facet->normals[i]};
        pool_push(g->pool, &g->points, &facet->points[i], sizeof(uint32_t));
    }
}

static void take_with_twin(struct grouping *g, uint32_t index)
{
    take_facet(g, index);
    if (g->batch->facets[index].twin != NO_KEY)
        take_facet(g, g->batch->facets[index].twin);
}

static void grow_region(struct grouping *g, uint32_t seed)
{
    g->region++;
    g->points.count = g->facets.count = 0;
    take_with_twin(g, seed);
    for (uint32_t p = 0; p < g->points.count; p++) {
        uint32_t point = ((const uint32_t *)g->points.items)[p];
        for (uint32_t u = g->starts[point]; u < g->starts[point + 1] && pool_work(g->pool, 1); u++)
            if (!g->taken[g->users[u]] && shared_points(g, &g->batch->facets[g->users[u]]) >= 2)
                take_with_twin(g, g->users[u]);
    }
}

static bool is_free(struct grouping *g, uint32_t group)
{
    const uint32_t *points = g->points.items;
    const struct vec *normals = g->normals.items;
    for (uint32_t p = 0; p < g->points.count && pool_work(g->pool, 4); p++) {
        uint32_t found = key_set_find(g->pool, &g->grouped, (const uint32_t[]){points[p], group});
        if (found < g->normals.count &&
            vec_dot(normals[found], g->claims[points[p]].normal) < g->alike)
            return false;
    }
    return true;
}

/* The old group comes first: the game also smooths it with the layers that stay. */
static bool give_group(struct grouping *g, uint32_t old)
{
    uint32_t tries = 0;
    while (tries < VOB_MAX_GROUPS && !is_free(g, tries == 0 ? old : tries - (tries <= old)))
        tries++;
    uint32_t group = tries % VOB_MAX_GROUPS == 0 ? old : tries - (tries <= old);

    const uint32_t *points = g->points.items, *facets = g->facets.items;
    for (uint32_t f = 0; f < g->facets.count; f++)
        g->batch->facets[facets[f]].group = (uint8_t)group;
    for (uint32_t p = 0; p < g->points.count; p++)
        if (key_set_add(g->pool, &g->grouped, (const uint32_t[]){points[p], group}) ==
            g->normals.count)
            pool_push(g->pool, &g->normals, &g->claims[points[p]].normal, sizeof(struct vec));
    return tries < VOB_MAX_GROUPS;
}

bool vob_find_groups(struct vob_batch *batch)
{
    struct pool *pool = batch->pool;
    size_t point_count = 2 * (size_t)batch->points.keys.count;
    struct grouping g = {.batch = batch,
                         .pool = pool,
                         .alike = SAME_NORMAL,
                         .starts = pool_take(pool, point_count + 1, sizeof *g.starts),
                         .users = pool_take(pool, batch->count, 3 * sizeof *g.users),
                         .claims = pool_take(pool, point_count, sizeof *g.claims),
                         .taken = pool_take(pool, batch->count, sizeof *g.taken),
                         .grouped.key_size = 2 * sizeof(uint32_t)};
    if (!pool_ok(pool))
        return false;
    complete_normals(&g);
    list_users(&g, point_count);
    bool enough = true;
    for (uint32_t f = 0; f < batch->count && pool_ok(pool); f++) {
        if (g.taken[f])
            continue;
        grow_region(&g, f);
        enough &= give_group(&g, batch->facets[f].ancestor.group);
    }
    return enough;
}
