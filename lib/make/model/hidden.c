/* Seats and engines behind a closed body would take the triangles that its outside needs. */
#include "make/model/rays.h"
#include "make/model/simplify.h"

enum {
    DIRECTIONS = 256,
    STRIDE = 37, /* has no factor in common with DIRECTIONS, so neighbors look different ways */
    ALL_LOOKS = 500000, /* shared out evenly, and as many again by area */
    FEWEST_LOOKS = 6,
    MANY_LOOKS = 16
};

struct sight {
    const struct model *model;
    struct rays rays;
    struct vec directions[DIRECTIONS];
    double size, area;
};

/* A spiral that covers the sphere evenly. */
static void spread_directions(struct vec *directions)
{
    for (size_t i = 0; i < DIRECTIONS; i++) {
        double height = 1 - (2 * (double)i + 1) / DIRECTIONS, ring = sqrt(1 - height * height);
        double angle = (double)i * PI * (3 - sqrt(5));
        directions[i] = (struct vec){ring * cosine(angle), height, ring * sine(angle)};
    }
}

static bool start_sight(struct sight *s, struct pool *pool, const struct model *model)
{
    struct bounds bounds = model_bounds(model, ANY_GROUP);
    *s = (struct sight){model, .size = vec_length(bounds_size(&bounds))};
    for (uint32_t t = 0; t < model->count; t++)
        s->area += vec_length(triangle_normal(&model->triangles[t]));
    spread_directions(s->directions);
    return rays_start(&s->rays, pool, model, PODFMT_MATERIAL_BLEND | PODFMT_MATERIAL_CUTOUT);
}

static bool is_two_sided(const struct model *model, uint32_t index)
{
    return model_material(model, model->triangles[index].material)->flags &
           PODFMT_MATERIAL_TWO_SIDED;
}

/* Each `index` looks its own ways. */
static bool is_seen(const struct sight *s, const struct model_triangle *triangle, bool two_sided,
                    uint32_t index)
{
    struct vec normal = vec_unit(triangle_normal(triangle)), middle = triangle_middle(triangle);
    double share = 1.0 / s->model->count + vec_length(triangle_normal(triangle)) / s->area;
    uint32_t looks = (uint32_t)clamp(ALL_LOOKS * share, FEWEST_LOOKS, DIRECTIONS);
    /* One glimpse in many is through a crack. */
    uint32_t needed = looks > MANY_LOOKS ? 2 : 1;
    for (uint32_t look = 0; look < looks; look++) {
        struct vec out = look ? s->directions[(index + look * STRIDE) % DIRECTIONS] : normal;
        if (!two_sided && vec_dot(out, normal) < 0)
            out = vec_scale(out, -1);
        struct vec spot =
            vec_between(middle, triangle->corners[look % 3].at, (double)(look % 4) * 0.3);
        struct ray ray = {vec_along(spot, out, s->size), vec_scale(out, -1), s->size * (1 - 1e-4),
                          triangle->group, true};
        struct hit hit;
        if (!rays_cast(&s->rays, &ray, &hit) && --needed == 0)
            return true;
    }
    return false;
}

void model_drop_hidden(struct pool *pool, struct model *model)
{
    struct arena_mark mark = pool->arena->top;
    struct sight s;
    uint32_t point_count, *points = model_weld(pool, model, &point_count);
    bool *seen = pool_take(pool, point_count, sizeof *seen);
    bool *stays = pool_take(pool, model->count, sizeof *stays);
    if (start_sight(&s, pool, model)) {
        for (uint32_t t = 0; t < model->count; t++) {
            const uint32_t *at = points + 3 * (size_t)t;
            if (!(seen[at[0]] && seen[at[1]] && seen[at[2]]) &&
                is_seen(&s, &model->triangles[t], is_two_sided(model, t), t))
                seen[at[0]] = seen[at[1]] = seen[at[2]] = true;
        }
        /* The looks are few, so a triangle also stays if its neighbors are seen all around. */
        for (size_t t = 0; t < model->count; t++)
            stays[t] = seen[points[3 * t]] && seen[points[3 * t + 1]] && seen[points[3 * t + 2]];
        model_keep(model, stays);
    }
    arena_rewind(pool->arena, mark);
}

bool model_make_one_sided(struct pool *pool, struct model *model, uint32_t most)
{
    struct model_triangle *made = pool_take(pool, model->count, 2 * sizeof *made);
    struct ranked *backs = pool_take(pool, model->count, sizeof *backs);
    struct sight s;
    if (!start_sight(&s, pool, model))
        return false;
    uint32_t back_count = 0;
    for (uint32_t t = 0; t < model->count; t++) {
        struct model_triangle back = triangle_flipped(made[t] = model->triangles[t]);
        if (!is_two_sided(model, t) || !is_seen(&s, &back, false, t))
            continue;
        if (is_seen(&s, &made[t], false, t))
            backs[back_count++] = (struct ranked){vec_length(triangle_normal(&back)), t};
        else
            made[t] = back;
    }
    sort_ranked(backs, back_count);
    for (uint32_t i = 0; i < back_count && model->count < most; i++)
        made[model->count++] = triangle_flipped(made[backs[i].index]);
    model->triangles = made;
    return pool_ok(pool);
}
