#include "make/model/rays.h"

enum {
    LEAF_SIZE = 4,
    UNEVEN_DEPTH = 30, /* below it, boxes are halved by count, which bounds the depth */
    MOST_DEPTH = 64
};

struct ray_target {
    struct vec corner, edges[2];
    uint32_t triangle, group;
    bool two_sided;
};

/* A leaf holds `count` targets from `first` on. Any other box has its halves at `first`. */
struct ray_box {
    struct bounds bounds;
    uint32_t first, count;
};

static struct vec middle_of_target(const struct ray_target *target)
{
    return vec_along(target->corner, vec_add(target->edges[0], target->edges[1]), 1.0 / 3);
}

/* Moves the targets on the low side of their longest axis to the front, and counts them. */
static uint32_t part_targets(struct ray_target *targets, uint32_t count)
{
    struct bounds middles = NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++)
        bounds_add(&middles, middle_of_target(&targets[i]));
    struct vec axis = axis_vector(axis_of(bounds_size(&middles)));
    double limit = vec_dot(bounds_middle(&middles), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct ray_target target = targets[i];
        if (vec_dot(middle_of_target(&target), axis) < limit) {
            targets[i] = targets[low];
            targets[low++] = target;
        }
    }
    return low;
}

static void fill_box(struct rays *rays, struct ray_box *box, uint32_t first, uint32_t count,
                     int depth)
{
    struct ray_target *targets = rays->targets + first;
    *box = (struct ray_box){NO_BOUNDS, first, count};
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++) {
            bounds_add(&box->bounds, targets[i].corner);
            bounds_add(&box->bounds, vec_add(targets[i].corner, targets[i].edges[0]));
            bounds_add(&box->bounds, vec_add(targets[i].corner, targets[i].edges[1]));
        }
        return;
    }
    uint32_t low = depth < UNEVEN_DEPTH ? part_targets(targets, count) : 0;
    low = low > 0 && low < count ? low : count / 2;
    struct ray_box *halves = &rays->boxes[rays->box_count];
    *box = (struct ray_box){NO_BOUNDS, rays->box_count, 0};
    rays->box_count += 2;
    fill_box(rays, &halves[0], first, low, depth + 1);
    fill_box(rays, &halves[1], first + low, count - low, depth + 1);
    box->bounds = halves[0].bounds;
    bounds_add(&box->bounds, halves[1].bounds.low);
    bounds_add(&box->bounds, halves[1].bounds.high);
}

bool rays_start(struct rays *rays, struct pool *pool, const struct model *model, uint32_t clear)
{
    *rays = (struct rays){.pool = pool};
    rays->targets = pool_take(pool, model->count, sizeof *rays->targets);
    rays->boxes = pool_take(pool, 2 * (uint64_t)model->count, sizeof *rays->boxes);
    uint32_t count = 0;
    for (uint32_t t = 0; rays->boxes && t < model->count; t++) {
        const struct model_triangle *triangle = &model->triangles[t];
        const struct model_corner *c = triangle->corners;
        uint32_t flags = model_material(model, triangle->material)->flags;
        if (!(flags & clear))
            rays->targets[count++] =
                (struct ray_target){c[0].at,
                                    {vec_sub(c[1].at, c[0].at), vec_sub(c[2].at, c[0].at)},
                                    t,
                                    triangle->group,
                                    flags & PODFMT_MATERIAL_TWO_SIDED};
    }
    rays->box_count = count > 0;
    if (count > 0)
        fill_box(rays, rays->boxes, 0, count, 0);
    return pool_ok(pool);
}

/* By Moeller and Trumbore's method. */
static bool hits_target(const struct ray_target *target, const struct ray *ray, struct hit *hit)
{
    if (ray->group != ANY_GROUP && ray->group != target->group)
        return false;
    struct vec across = vec_cross(ray->direction, target->edges[1]);
    double facing = vec_dot(target->edges[0], across);
    if (!(facing > 0 || (target->two_sided && facing < 0)))
        return false;
    struct vec from = vec_sub(ray->from, target->corner), along = vec_cross(from, target->edges[0]);
    double u = vec_dot(from, across) / facing, v = vec_dot(ray->direction, along) / facing;
    double distance = vec_dot(target->edges[1], along) / facing;
    if (!(u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 && distance < hit->distance))
        return false;
    *hit = (struct hit){target->triangle, distance, {1 - u - v, u, v}};
    return true;
}

static bool meets_box(const struct bounds *box, struct vec from, struct vec slowness, double reach)
{
    struct vec low = vec_sub(box->low, from), high = vec_sub(box->high, from);
    struct vec a = {low.x * slowness.x, low.y * slowness.y, low.z * slowness.z};
    struct vec b = {high.x * slowness.x, high.y * slowness.y, high.z * slowness.z};
    double in = larger(larger(smaller(a.x, b.x), smaller(a.y, b.y)), larger(smaller(a.z, b.z), 0));
    return in <=
           smaller(smaller(larger(a.x, b.x), larger(a.y, b.y)), smaller(larger(a.z, b.z), reach));
}

static double slowness_of(double speed)
{
    return fabs(speed) > 1e-30 ? 1 / speed : 1e30;
}

bool rays_cast(const struct rays *rays, const struct ray *ray, struct hit *hit)
{
    struct vec slowness = {slowness_of(ray->direction.x), slowness_of(ray->direction.y),
                           slowness_of(ray->direction.z)};
    uint32_t waiting[MOST_DEPTH], count = rays->box_count && pool_ok(rays->pool), work = 0;
    bool found = false;
    waiting[0] = 0;
    hit->distance = ray->reach;
    for (; count > 0 && !(found && ray->any); work++) {
        const struct ray_box *box = &rays->boxes[waiting[--count]];
        if (!meets_box(&box->bounds, ray->from, slowness, hit->distance))
            continue;
        for (uint32_t i = 0; i < box->count; i++)
            found |= hits_target(&rays->targets[box->first + i], ray, hit);
        for (uint32_t i = 0; i < 2 && box->count == 0; i++)
            waiting[count++] = box->first + i;
    }
    return pool_work(rays->pool, work) && found;
}
