#include "make/new_track/ground.h"

#include "make/track/painter.h"

#include <string.h>

#define HEADROOM 2.0       /* meters under a face that make it a ceiling */
#define STEEPEST_BANK 0.25 /* the upward part of a normal, at about 75 degrees */
#define SAME_COLOR 0.2
#define FAIR_SHARE 0.08
#define HAIR 1e-3 /* meters */

static bool is_two_sided(const struct model *model, const struct model_triangle *triangle)
{
    return model_material(model, triangle->material)->flags & PODFMT_MATERIAL_TWO_SIDED;
}

/* The pieces of a kit have the road's material on their sides too, and those are no road. */
uint32_t ground_flags(const struct ground *g, const struct model_triangle *triangle)
{
    struct surface surface = g->surfaces[triangle->material];
    struct vec normal = vec_unit(triangle_normal(triangle));
    if (surface.flags & PODFMT_FACE_ROAD && normal.y < STEEPEST_BANK)
        surface = (struct surface){surface.flags & ~(uint32_t)PODFMT_FACE_ROAD, true};
    return surface_flags(surface, normal) |
           (is_two_sided(g->model, triangle) ? PODFMT_FACE_TWO_SIDED : 0U);
}

static bool meets_something(const struct ground *g, struct vec from, struct vec direction,
                            double reach)
{
    struct hit hit;
    return rays_cast(&g->rays, &(struct ray){from, direction, reach, ANY_GROUP, true}, &hit);
}

/* A modeler never sees which way a two-sided face looks. It is a floor if it lies under the open
 * sky, or has no room under it. */
static bool is_upturned_floor(const struct ground *g, const struct model_triangle *triangle)
{
    if (!is_two_sided(g->model, triangle) || vec_unit(triangle_normal(triangle)).y > -STEEPEST_BANK)
        return false;
    struct vec middle = triangle_middle(triangle);
    struct ray down = {vec_along(middle, UP, -HAIR), {0, -1, 0}, HUGE_VAL, ANY_GROUP, false};
    struct hit hit;
    return !meets_something(g, vec_along(middle, UP, HAIR), UP, HUGE_VAL) ||
           !rays_cast(&g->rays, &down, &hit) || hit.distance < HEADROOM;
}

static void turn_over(struct model_triangle *triangle)
{
    struct model_corner first = triangle->corners[0];
    triangle->corners[0] = triangle->corners[2];
    triangle->corners[2] = first;
    for (size_t i = 0; i < 3; i++)
        triangle->corners[i].normal = vec_scale(triangle->corners[i].normal, -1);
}

bool ground_start(struct ground *g, struct pool *pool, struct model *model, double step)
{
    *g = (struct ground){pool, model, .road.pool = pool, .step = step,
                         .curb = smaller(0.6 * step, 0.5)};
    g->surfaces = pool_take(pool, model->materials.count, sizeof *g->surfaces);
    if (!rays_start(&g->rays, pool, model, 0))
        return false;
    for (uint32_t i = 0; i < model->materials.count; i++)
        g->surfaces[i] = surface_of_name(model_material(model, i)->name);
    for (uint32_t t = 0; t < model->count; t++) {
        struct model_triangle *triangle = &model->triangles[t];
        const struct model_corner *c = triangle->corners;
        if (is_upturned_floor(g, triangle))
            turn_over(triangle);
        if (ground_flags(g, triangle) & PODFMT_FACE_ROAD)
            road_add(&g->road, pod_from_scene(c[0].at), pod_from_scene(c[1].at),
                     pod_from_scene(c[2].at), 0, t);
    }
    return road_finish(&g->road);
}

static struct footing footing_of(const struct ground *g, const struct road_hit *hit)
{
    const struct model_triangle *triangle = &g->model->triangles[hit->face];
    const struct model_corner *c = triangle->corners;
    struct vec at = scene_from_pod(hit->point);
    double shares[3], whole = triangle_normal(triangle).y;
    for (size_t i = 0; i < 3; i++)
        shares[i] = vec_normal(at, c[(i + 1) % 3].at, c[(i + 2) % 3].at).y / whole;
    float rgba[4];
    model_color(g->model, triangle, shares, rgba);
    return (struct footing){at, scene_from_pod(hit->normal), vec_of_floats(rgba),
                            triangle->material};
}

bool ground_find(const struct ground *g, struct vec point, double least, struct footing *found)
{
    struct road_hit under, over;
    struct vec at = pod_from_scene(point);
    bool has_under = road_under(&g->road, at, -least, HUGE_VAL, &under);
    bool has_over = road_under(&g->road, at, HUGE_VAL, -least, &over);
    if (has_over && (!has_under || over.point.z - at.z < at.z - under.point.z))
        *found = footing_of(g, &over);
    else if (has_under)
        *found = footing_of(g, &under);
    return has_under || has_over;
}

/* Meters up for each meter across. */
static double slope_of(struct vec normal)
{
    return vec_length(level_part(normal)) / normal.y;
}

static bool can_pass(const struct ground *g, const struct footing *from, const struct road_hit *to)
{
    struct vec way = vec_sub(scene_from_pod(to->point), from->at);
    double slope = larger(slope_of(from->normal), slope_of(scene_from_pod(to->normal)));
    return fabs(way.y) <= g->curb + slope * vec_length(level_part(way)) &&
           !meets_something(g, vec_along(from->at, UP, 1.25 * g->curb), vec_unit(way),
                            vec_length(way));
}

/* The highest road wins, since the land often goes on under a ramp. */
static bool step_to(const struct ground *g, struct footing *at, struct vec goal)
{
    double reach = g->curb + level_distance(at->at, goal) * larger(slope_of(at->normal), 1);
    double lowest = at->at.y - reach;
    struct road_hit hit;
    for (goal.y = at->at.y + reach;
         road_under(&g->road, pod_from_scene(goal), 0, goal.y - lowest, &hit);
         goal.y = hit.point.z - HAIR) {
        if (can_pass(g, at, &hit)) {
            *at = footing_of(g, &hit);
            return true;
        }
    }
    return false;
}

/* The second try gets over a crack between two pieces of a kit. */
bool ground_step(const struct ground *g, struct footing *at, struct vec goal)
{
    return step_to(g, at, goal) || step_to(g, at, vec_between(at->at, goal, 1.3));
}

bool ground_drive(const struct ground *g, struct footing *at, struct vec goal)
{
    struct vec start = at->at;
    uint32_t count = (uint32_t)ceil(level_distance(start, goal) / g->step);
    for (uint32_t i = 1; i <= count; i++)
        if (!ground_step(g, at, vec_between(start, goal, (double)i / count)))
            return false;
    return true;
}

bool ground_reaches(const struct ground *g, struct footing from, const struct footing *to)
{
    return ground_drive(g, &from, to->at) && fabs(from.at.y - to->at.y) <= g->curb;
}

/* Each copy of a kit's piece may have its own copy of a material, such as "asphalt.004". */
bool footings_look_alike(const struct ground *g, const struct footing *a, const struct footing *b)
{
    if (vec_distance(a->color, b->color) > SAME_COLOR)
        return false;
    if (a->material == b->material)
        return true;
    const char *name = model_material(g->model, a->material)->name;
    const char *other = model_material(g->model, b->material)->name;
    size_t length = length_without_ending(name);
    return strncmp(name, other, length) == 0 && length == length_without_ending(other);
}

bool ground_is_paved(const struct ground *g, const struct footing *footing)
{
    uint32_t alike = 0;
    for (uint32_t i = 0; i < g->sample_count; i++) {
        alike += footings_look_alike(g, footing, &g->samples[i]);
        if (alike > FAIR_SHARE * g->sample_count)
            return true;
    }
    return false;
}
