#include "make/model/model.h"

#include <stdlib.h>

#define SAME_DIRECTION 0.9998 /* the cosine of about a degree */

bool triangle_is_smooth(const struct model_triangle *triangle)
{
    struct vec own = vec_unit(triangle_normal(triangle));
    for (size_t i = 0; i < 3; i++)
        if (vec_dot(triangle->corners[i].normal, own) < SAME_DIRECTION)
            return true;
    return false;
}

struct model_corner triangle_blend(const struct model_triangle *triangle, const double shares[3])
{
    struct model_corner blend = {0};
    for (size_t i = 0; i < 3; i++) {
        const struct model_corner *corner = &triangle->corners[i];
        blend.at = vec_along(blend.at, corner->at, shares[i]);
        blend.normal = vec_along(blend.normal, corner->normal, shares[i]);
        for (size_t n = 0; n < 2; n++)
            blend.uv[n] += (float)(corner->uv[n] * shares[i]);
        for (size_t n = 0; n < 3; n++)
            blend.color[n] += (float)(corner->color[n] * shares[i]);
    }
    blend.normal =
        vec_unit(vec_length(blend.normal) > 0 ? blend.normal : triangle_normal(triangle));
    return blend;
}

void model_place(struct model *model, const struct frame *frame)
{
    for (uint32_t t = 0; t < model->count; t++) {
        for (size_t i = 0; i < 3; i++) {
            struct model_corner *corner = &model->triangles[t].corners[i];
            corner->at = frame_place(frame, corner->at);
            corner->normal = frame_turn_normal(frame, corner->normal);
        }
    }
    model->frame = frame_within(frame, &model->frame);
}

struct model_triangle triangle_flipped(struct model_triangle triangle)
{
    struct model_corner first = triangle.corners[0];
    triangle.corners[0] = triangle.corners[2];
    triangle.corners[2] = first;
    for (size_t i = 0; i < 3; i++)
        triangle.corners[i].normal = vec_scale(triangle.corners[i].normal, -1);
    return triangle;
}

void model_scale(struct model *model, double factor, struct vec shift)
{
    model_place(model, &(struct frame){{factor, 0, 0}, {0, factor, 0}, {0, 0, factor}, shift});
}

struct bounds model_bounds(const struct model *model, uint32_t group)
{
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t t = 0; t < model->count; t++)
        for (size_t i = 0; i < 3 && (group == ANY_GROUP || model->triangles[t].group == group); i++)
            bounds_add(&bounds, model->triangles[t].corners[i].at);
    return bounds;
}

void model_keep(struct model *model, const bool *stays)
{
    uint32_t count = 0;
    for (uint32_t t = 0; t < model->count; t++)
        if (stays[t])
            model->triangles[count++] = model->triangles[t];
    model->count = count;
}

static size_t tiled_pixel(double coordinate, uint32_t size)
{
    return (size_t)clamp((coordinate - floor(coordinate)) * size, 0, size - 1);
}

void model_color(const struct model *model, const struct model_triangle *triangle,
                 const double shares[3], float rgba[4])
{
    const podfmt_material *material = model_material(model, triangle->material);
    struct model_corner place = triangle_blend(triangle, shares);
    for (size_t n = 0; n < 4; n++)
        rgba[n] = material->color[n] * (n < 3 ? place.color[n] : 1);
    if (material->image >= 0) {
        const podfmt_image *image = (const podfmt_image *)model->images.items + material->image;
        size_t pixel = tiled_pixel(place.uv[1], image->height) * image->width +
                       tiled_pixel(place.uv[0], image->width);
        for (size_t n = 0; n < 4; n++)
            rgba[n] *= (float)image->rgba[4 * pixel + n] / 255;
    }
    for (size_t n = 0; n < 4; n++)
        rgba[n] = (float)clamp(rgba[n], 0, 1);
}

static int compare_ranks(const void *first, const void *second)
{
    const struct ranked *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void sort_ranked(struct ranked *items, uint32_t count)
{
    qsort(items, count, sizeof *items, compare_ranks);
}
