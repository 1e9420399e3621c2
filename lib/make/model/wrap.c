/* Shrink-wraps a model, however many sheets and parts it has, in one closed skin.
 *
 * A block of grid points is carved from the front, the rear, both sides and above, as deep as the
 * model lets. It is not carved from below, where many models are open. Each cube between inner and
 * outer points gets a vertex; these are joined, smoothed, and pressed onto the model. */
#include "make/model/rays.h"
#include "make/model/simplify.h"

enum {
    BORDER = 2, /* grid points around the model */
    SMOOTHINGS = 2
};

/* The points of one grid line that the model lies between. It is empty while `high` is 0. */
struct span {
    uint16_t low, high;
};

struct wrapping {
    struct pool *pool;
    const struct model *model;
    struct vec origin;
    double cell;
    int sizes[3];
    struct span *spans[3]; /* for the lines along each axis */
    struct key_set cubes;  /* int[3], a cube's lowest point; its number is its vertex's */
    struct list quads;     /* uint32_t[4] */
};

static struct span *span_at(const struct wrapping *w, int axis, const int point[3])
{
    int a = (axis + 1) % 3, b = (axis + 2) % 3;
    return &w->spans[axis][point[a] * w->sizes[b] + point[b]];
}

static void mark_place(struct wrapping *w, struct vec place)
{
    place = vec_scale(vec_sub(place, w->origin), 1 / w->cell);
    const int point[3] = {(int)(place.x + 0.5), (int)(place.y + 0.5), (int)(place.z + 0.5)};
    for (int axis = 0; axis < 3; axis++) {
        struct span *span = span_at(w, axis, point);
        span->low = (uint16_t)(span->high && span->low < point[axis] ? span->low : point[axis]);
        span->high = (uint16_t)(span->high > point[axis] ? span->high : point[axis]);
    }
}

/* In rows from the first edge to the opposite corner, at most half a cell apart. */
static void mark_triangle(struct wrapping *w, const struct model_corner c[3])
{
    double longer = larger(vec_distance(c[0].at, c[2].at), vec_distance(c[1].at, c[2].at));
    int rows = (int)(2 * longer / w->cell) + 1;
    for (int row = 0; row <= rows; row++) {
        struct vec from = vec_between(c[0].at, c[2].at, (double)row / rows);
        struct vec to = vec_between(c[1].at, c[2].at, (double)row / rows);
        int steps = (int)(2 * vec_distance(from, to) / w->cell) + 1;
        for (int step = 0; step <= steps && pool_work(w->pool, 1); step++)
            mark_place(w, vec_between(from, to, (double)step / steps));
    }
}

static bool is_inside(const struct wrapping *w, const int point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const struct span *span = span_at(w, axis, point);
        if (!span->high || point[axis] > span->high || (axis != AXIS_Y && point[axis] < span->low))
            return false;
    }
    return true;
}

/* Across the step from a point to the next along `axis`, if just one of them is inside. */
static void add_quad(struct wrapping *w, const int point[3], int axis)
{
    int next[3] = {point[0], point[1], point[2]};
    next[axis]++;
    bool inside = is_inside(w, point);
    if (inside == is_inside(w, next))
        return;
    uint32_t quad[4];
    for (int i = 0; i < 4; i++) {
        int cube[3] = {point[0], point[1], point[2]};
        cube[(axis + 1) % 3] -= i == 0 || i == 3;
        cube[(axis + 2) % 3] -= i < 2;
        quad[inside ? i : 3 - i] = key_set_add(w->pool, &w->cubes, cube);
    }
    pool_push(w->pool, &w->quads, quad, sizeof quad);
}

static void carve(struct wrapping *w)
{
    for (int axis = 0; axis < 3; axis++)
        w->spans[axis] = pool_take(
            w->pool, (uint64_t)w->sizes[(axis + 1) % 3] * (uint64_t)w->sizes[(axis + 2) % 3],
            sizeof(struct span));
    for (uint32_t t = 0; t < w->model->count && pool_ok(w->pool); t++)
        mark_triangle(w, w->model->triangles[t].corners);
    int at[3];
    for (at[2] = 0; at[2] + 1 < w->sizes[2] && pool_ok(w->pool); at[2]++)
        for (at[1] = 0; at[1] + 1 < w->sizes[1]; at[1]++)
            for (at[0] = 0; at[0] + 1 < w->sizes[0]; at[0]++)
                for (int axis = 0; axis < 3; axis++)
                    add_quad(w, at, axis);
}

/* The skin */

struct vertex {
    struct vec at, normal, sum;
    double count;
};

static void smooth(const struct wrapping *w, struct vertex *vertices)
{
    const uint32_t *corners = w->quads.items;
    for (uint32_t v = 0; v < w->cubes.keys.count; v++)
        vertices[v] = (struct vertex){.at = vertices[v].at};
    for (size_t i = 0; i < 4 * (size_t)w->quads.count; i++) {
        struct vertex *vertex = &vertices[corners[i]];
        struct vec after = vertices[corners[i - i % 4 + (i + 1) % 4]].at;
        struct vec before = vertices[corners[i - i % 4 + (i + 3) % 4]].at;
        vertex->normal = vec_add(vertex->normal, vec_normal(vertex->at, after, before));
        vertex->sum = vec_add(vertex->sum, vec_add(after, vertex->at));
        vertex->count += 2;
    }
    for (uint32_t v = 0; v < w->cubes.keys.count; v++)
        vertices[v].at = vec_scale(vertices[v].sum, 1 / vertices[v].count);
}

static struct vertex *place_vertices(const struct wrapping *w)
{
    struct vertex *vertices = pool_take(w->pool, w->cubes.keys.count, sizeof *vertices);
    struct rays rays;
    if (!rays_start(&rays, w->pool, w->model, 0))
        return NULL;
    const int *cube = w->cubes.keys.items;
    for (uint32_t v = 0; v < w->cubes.keys.count; v++, cube += 3)
        vertices[v].at = vec_along(
            w->origin, (struct vec){cube[0] + 0.5, cube[1] + 0.5, cube[2] + 0.5}, w->cell);
    for (int i = 0; i < SMOOTHINGS; i++)
        smooth(w, vertices);
    for (uint32_t v = 0; v < w->cubes.keys.count; v++) {
        struct vec inward = vec_scale(vec_unit(vertices[v].normal), -1);
        struct ray ray = {vec_along(vertices[v].at, inward, -w->cell), inward, 2.5 * w->cell,
                          ANY_GROUP, false};
        struct hit hit;
        if (rays_cast(&rays, &ray, &hit))
            vertices[v].at = vec_along(ray.from, inward, hit.distance);
    }
    return vertices;
}

struct model model_wrap(struct pool *pool, const struct model *model, double cell)
{
    struct bounds bounds = model_bounds(model, ANY_GROUP);
    struct vec size = vec_scale(bounds_size(&bounds), 1 / cell);
    struct wrapping w = {
        pool,
        model,
        vec_along(bounds.low, (struct vec){cell, cell, cell}, -BORDER),
        cell,
        {(int)size.x + 3 * BORDER, (int)size.y + 3 * BORDER, (int)size.z + 3 * BORDER},
        .cubes.key_size = sizeof(int[3])};
    carve(&w);
    struct model skin = *model;
    skin.triangles = pool_take(pool, w.quads.count, 2 * sizeof *skin.triangles);
    struct arena_mark mark = pool->arena->top;
    const struct vertex *vertices = place_vertices(&w);
    const uint32_t *corners = w.quads.items;
    skin.count = vertices ? 2 * w.quads.count : 0;
    for (size_t t = 0; t < skin.count; t++) {
        skin.triangles[t] = model->triangles[0];
        for (size_t i = 0; i < 3; i++) {
            const struct vertex *vertex = &vertices[corners[t / 2 * 4 + (i ? i + t % 2 : 0)]];
            skin.triangles[t].corners[i].at = vertex->at;
            skin.triangles[t].corners[i].normal = vec_unit(vertex->normal);
        }
    }
    arena_rewind(pool->arena, mark);
    return skin;
}
