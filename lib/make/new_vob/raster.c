/* A triangle in a flat projection. */
#include "make/new_vob/skin.h"

enum {
    MOST_HOLES = 4 /* behind one another */
};

#define BEHIND_ALL 0.1f /* the gray that is seen through a hole before nothing */
#define STEP_BEHIND 1e-5

/* As docs/formats/vob.md projects it, in the scene's axes. */
struct vec seen_from(uint8_t direction, struct vec p)
{
    const struct vec seen[] = {[FROM_FRONT] = {p.x, -p.y, p.z},  [FROM_BACK] = {-p.x, -p.y, -p.z},
                               [FROM_RIGHT] = {p.z, -p.y, -p.x}, [FROM_LEFT] = {-p.z, -p.y, p.x},
                               [FROM_TOP] = {-p.x, -p.z, p.y},   [FROM_UNDER] = {p.x, -p.z, -p.y}};
    return seen[direction];
}

static bool is_hole(const struct model *model, const struct model_triangle *triangle, float alpha)
{
    return alpha < 0.5f &&
           model_material(model, triangle->material)->flags & PODFMT_MATERIAL_CUTOUT;
}

void skin_color(const struct skinning *s, uint32_t index, const double shares[3], uint8_t rgba[4])
{
    const struct model_triangle *triangle = &s->model->triangles[index];
    struct hit hit = {index, 0, {shares[0], shares[1], shares[2]}};
    float color[4];
    model_color(s->model, triangle, shares, color);
    for (int holes = 0; is_hole(s->model, triangle, color[3]); holes++) {
        struct vec inward = vec_scale(vec_unit(triangle_normal(&s->model->triangles[index])), -1);
        struct vec from = vec_along(triangle_blend(triangle, hit.shares).at, inward, STEP_BEHIND);
        struct ray ray = {from, inward, vec_length(bounds_size(&s->bounds)), ANY_GROUP, false};
        if (holes == MOST_HOLES || !rays_cast(&s->rays, &ray, &hit)) {
            color[0] = color[1] = color[2] = BEHIND_ALL;
            break;
        }
        triangle = &s->model->triangles[hit.triangle];
        model_color(s->model, triangle, hit.shares, color);
    }
    for (size_t c = 0; c < 3; c++)
        rgba[c] = (uint8_t)(color[c] * 255 + 0.5f);
    rgba[3] = 255;
}

struct raster raster_start(const struct view *view, const struct model_triangle *triangle)
{
    struct raster raster = {0};
    struct bounds box = NO_BOUNDS;
    for (size_t i = 0; i < 3; i++) {
        struct vec at = vec_sub(seen_from(view->direction, triangle->corners[i].at), view->box.low);
        raster.corners[i] = vec_along(view->corner, at, view->scale);
        bounds_add(&box, raster.corners[i]);
    }
    raster.area = vec_normal(raster.corners[0], raster.corners[1], raster.corners[2]).z;
    raster.y = (int)ceil(box.low.y - 0.5) - 1;
    raster.last_y = raster.area != 0 ? (int)floor(box.high.y - 0.5) : raster.y;
    return raster;
}

/* A center on an edge belongs to only one of the two triangles there. */
static void start_row(struct raster *raster)
{
    double y = ++raster->y + 0.5, low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t i = 0; i < 3; i++) {
        struct vec a = raster->corners[i], b = raster->corners[(i + 1) % 3];
        if ((a.y <= y) == (b.y <= y))
            continue;
        double x = a.y < b.y ? vec_between(a, b, (y - a.y) / (b.y - a.y)).x
                             : vec_between(b, a, (y - b.y) / (a.y - b.y)).x;
        low = smaller(low, x);
        high = larger(high, x);
    }
    raster->x = low < high ? (int)ceil(low - 0.5) - 1 : 0;
    raster->last_x = low < high ? (int)ceil(high - 0.5) - 1 : 0;
}

bool raster_next(struct raster *raster)
{
    while (raster->x >= raster->last_x && raster->y < raster->last_y)
        start_row(raster);
    const struct vec *at = raster->corners;
    if (raster->x < raster->last_x) {
        struct vec center = {++raster->x + 0.5, raster->y + 0.5, 0};
        for (size_t i = 0; i < 3; i++)
            raster->shares[i] =
                vec_normal(center, at[(i + 1) % 3], at[(i + 2) % 3]).z / raster->area;
    } else if (raster->found) {
        return false;
    } else {
        raster->last_x = raster->x = (int)middle_of(at).x;
        raster->last_y = raster->y = (int)middle_of(at).y;
        raster->shares[0] = raster->shares[1] = raster->shares[2] = 1.0 / 3;
    }
    return raster->found = true;
}
