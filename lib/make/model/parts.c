/* Which triangles hang together. */
#include "make/model/model.h"

#define CELL (1.0 / 65536) /* of the model's size */

uint32_t *model_weld(struct pool *pool, const struct model *model, uint32_t *count)
{
    uint32_t *points = pool_take(pool, 3 * (uint64_t)model->count, sizeof *points);
    struct arena_mark mark = pool->arena->top;
    struct bounds bounds = model_bounds(model, ANY_GROUP);
    double scale = 1 / (CELL * vec_length(bounds_size(&bounds)));
    struct key_set set = {.key_size = sizeof(uint32_t[4])};
    for (size_t i = 0; i < 3 * (size_t)model->count && pool_ok(pool); i++) {
        const struct model_triangle *triangle = &model->triangles[i / 3];
        struct vec at = vec_scale(vec_sub(triangle->corners[i % 3].at, bounds.low), scale);
        const uint32_t key[4] = {(uint32_t)round(at.x), (uint32_t)round(at.y),
                                 (uint32_t)round(at.z), triangle->group};
        points[i] = key_set_add(pool, &set, key);
    }
    *count = set.keys.count;
    arena_rewind(pool->arena, mark);
    return pool_ok(pool) ? points : NULL;
}

static uint32_t root_of(uint32_t *parents, uint32_t number)
{
    while (parents[number] != number)
        number = parents[number] = parents[parents[number]];
    return number;
}

uint32_t *find_parts(struct pool *pool, const uint32_t *numbers, uint32_t triangle_count,
                     uint32_t count)
{
    uint32_t *parts = pool_take(pool, triangle_count, sizeof *parts);
    uint32_t *parents = pool_take(pool, count, sizeof *parents);
    if (!parents)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (size_t i = 0; i < 3 * (size_t)triangle_count; i++) {
        uint32_t a = root_of(parents, numbers[i]), b = root_of(parents, numbers[i - i % 3]);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    for (size_t t = 0; t < triangle_count; t++)
        parts[t] = root_of(parents, numbers[3 * t]);
    return parts;
}
