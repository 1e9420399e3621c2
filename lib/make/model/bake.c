/* Paints a coarse model like a fine one. It is photographed along the six axes, and a
 * triangle takes its texture from the view that it faces. One that is covered in that view gets a
 * plain color. */
#include "make/model/rays.h"
#include "make/model/simplify.h"

enum {
    SPREAD = 3 /* texels around what was painted, for the rounding of uvs */
};

#define DEEPEST_SHADE 0.7
#define FACING 0.9 /* the cosine of an angle that is not yet shaded */

struct baking {
    struct pool *pool;
    struct model *coarse;
    const struct model *fine;
    struct rays coarse_rays, fine_rays; /* the groups of the first are views */
    double gap, texel;
};

/* The model, seen along one axis. */
struct view {
    uint32_t number;
    struct frame frame; /* at the picture's first corner; z looks at the model */
    double depth;
    uint32_t width, height;
    uint8_t *rgba;
};

static bool color_near(const struct baking *b, struct vec spot, struct vec inward, float rgba[4])
{
    struct ray ray = {vec_along(spot, inward, -2 * b->gap), inward, 8 * b->gap, ANY_GROUP, false};
    struct hit hit;
    if (!rays_cast(&b->fine_rays, &ray, &hit))
        return false;
    model_color(b->fine, &b->fine->triangles[hit.triangle], hit.shares, rgba);
    /* The shape is gone, so shade stands in for what lay deep, as between spokes, or aslant. */
    struct vec normal = triangle_blend(&b->fine->triangles[hit.triangle], hit.shares).normal;
    double deep = clamp((hit.distance / b->gap - 3) / 3, 0, 1);
    double aslant = clamp(1 - fabs(vec_dot(normal, inward)) / FACING, 0, 1);
    for (size_t n = 0; n < 3; n++)
        rgba[n] *= (float)(1 - DEEPEST_SHADE * larger(deep, aslant));
    return true;
}

static bool frame_view(const struct baking *b, struct view *view)
{
    struct bounds bounds = model_bounds(b->coarse, view->number);
    if (bounds.low.x > bounds.high.x)
        return false;
    int axis = (int)view->number;
    struct vec size = bounds_size(&bounds), margin = {b->texel, b->texel, b->texel};
    size = vec_along(size, margin, 2 * SPREAD);
    struct frame *frame = &view->frame;
    *frame =
        (struct frame){axis_vector((axis + 1) % 3), axis_vector((axis + 2) % 3),
                       vec_scale(axis_vector(axis), -1), vec_along(bounds.low, margin, -SPREAD)};
    view->depth = fabs(vec_dot(size, frame->z));
    if (axis < 3)
        frame->origin = vec_along(frame->origin, frame->z, -view->depth);
    view->width = (uint32_t)ceil(vec_dot(size, frame->x) / b->texel);
    view->height = (uint32_t)ceil(vec_dot(size, frame->y) / b->texel);
    view->rgba = pool_take(b->pool, (uint64_t)view->width * view->height, 4);
    return view->rgba != NULL;
}

/* What the view shows of the coarse model at a place of its picture, in meters. */
static bool look(const struct baking *b, const struct view *view, double x, double y,
                 struct hit *hit)
{
    struct ray ray = {frame_place(&view->frame, (struct vec){x, y, 0}), view->frame.z, view->depth,
                      view->number, false};
    return rays_cast(&b->coarse_rays, &ray, hit);
}

static void paint_texel(const struct baking *b, const struct view *view, uint32_t x, uint32_t y)
{
    struct hit hit;
    if (!look(b, view, (x + 0.5) * b->texel, (y + 0.5) * b->texel, &hit))
        return;
    const struct model_triangle *triangle = &b->coarse->triangles[hit.triangle];
    struct model_corner spot = triangle_blend(triangle, hit.shares);
    float rgba[4];
    if (!color_near(b, spot.at, vec_scale(spot.normal, -1), rgba))
        model_color(b->coarse, triangle, (const double[]){1, 0, 0}, rgba);
    uint8_t *texel = view->rgba + 4 * ((size_t)y * view->width + x);
    for (size_t n = 0; n < 3; n++)
        texel[n] = (uint8_t)roundf(rgba[n] * 255);
    texel[3] = 255;
}

/* Until the end, alpha counts the rounds. */
void spread_paint(uint8_t *rgba, uint32_t width, uint32_t height)
{
    size_t count = (size_t)width * height, row = width;
    for (int age = 255; age > 255 - SPREAD; age--) {
        for (size_t i = 0; i < count; i++) {
            const size_t around[] = {i - 1, i + 1, i - row, i + row};
            uint8_t *texel = rgba + 4 * i;
            for (size_t n = 0; n < 4 && !texel[3]; n++) {
                const uint8_t *other = around[n] < count ? rgba + 4 * around[n] : texel;
                for (size_t c = 0; c < 4 && other[3] >= age; c++)
                    texel[c] = c < 3 ? other[c] : (uint8_t)(age - 1);
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = 255;
}

static uint32_t add_material(struct baking *b, const struct view *view)
{
    struct model *model = b->coarse;
    podfmt_material material = {"baked", "", {1, 1, 1, 1}, -1, .flags = PODFMT_MATERIAL_TWO_SIDED};
    if (view) {
        podfmt_image image = {"baked", "", view->rgba, view->width, view->height};
        material.image = (int32_t)model->images.count;
        pool_push(b->pool, &model->images, &image, sizeof image);
    }
    pool_push(b->pool, &model->materials, &material, sizeof material);
    return model->materials.count - 1;
}

static struct vec in_view(const struct view *view, struct vec at)
{
    return frame_turn_back(&view->frame, vec_sub(at, view->frame.origin));
}

static void map_triangle(const struct baking *b, const struct view *view,
                         struct model_triangle *triangle, uint32_t textured, uint32_t plain)
{
    struct vec middle = triangle_middle(triangle), seen = in_view(view, middle);
    struct hit hit;
    bool covered = look(b, view, seen.x, seen.y, &hit) && hit.distance < seen.z - 2 * b->gap;
    float rgba[4] = {1, 1, 1, 1};
    if (covered && !color_near(b, middle, vec_scale(vec_unit(triangle_normal(triangle)), -1), rgba))
        model_color(b->coarse, triangle, (const double[]){1, 0, 0}, rgba);
    triangle->material = covered ? plain : textured;
    for (size_t i = 0; i < 3; i++) {
        struct model_corner *corner = &triangle->corners[i];
        seen = in_view(view, corner->at);
        corner->uv[0] = (float)(seen.x / b->texel / view->width);
        corner->uv[1] = (float)(seen.y / b->texel / view->height);
        for (size_t n = 0; n < 3; n++)
            corner->color[n] = rgba[n];
    }
}

static void bake_view(struct baking *b, struct view *view, uint32_t plain)
{
    for (uint32_t y = 0; y < view->height; y++)
        for (uint32_t x = 0; x < view->width; x++)
            paint_texel(b, view, x, y);
    spread_paint(view->rgba, view->width, view->height);
    uint32_t textured = add_material(b, view);
    for (uint32_t t = 0; t < b->coarse->count && pool_ok(b->pool); t++)
        if (b->coarse->triangles[t].group == view->number)
            map_triangle(b, view, &b->coarse->triangles[t], textured, plain);
}

void model_bake(struct pool *pool, struct model *coarse, const struct model *fine, double gap,
                double texel)
{
    struct baking b = {pool, coarse, fine, .gap = larger(gap, texel), .texel = texel};
    uint32_t plain = add_material(&b, NULL);
    for (uint32_t t = 0; t < coarse->count; t++)
        coarse->triangles[t].group = (uint32_t)axis_of(triangle_normal(&coarse->triangles[t]));
    rays_start(&b.coarse_rays, pool, coarse, 0);
    rays_start(&b.fine_rays, pool, fine, 0);
    for (uint32_t number = 0; number < AXES; number++) {
        struct view view = {.number = number};
        if (frame_view(&b, &view))
            bake_view(&b, &view, plain);
    }
    for (uint32_t t = 0; t < coarse->count; t++)
        coarse->triangles[t].group = fine->triangles[0].group;
}
