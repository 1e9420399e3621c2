#include "make/track/painter.h"

#include "scene/pod_mesh.h"

#include <string.h>

#define GRAY_ENOUGH 0.02

void painter_start(struct painter *p)
{
    p->order.materials = p->model->materials.items;
    p->order.images = p->model->images.items;
    p->paints.key_size = sizeof(struct face_paint);
    p->looks = pool_take(p->pool, p->model->materials.count, sizeof *p->looks);
    p->first_plans = pool_take(p->pool, p->model->nodes.count, sizeof *p->first_plans);
}

uint32_t painter_number(struct painter *p, struct face_paint paint)
{
    if (p->for_sectors && !sector_faces_have_flags(&p->order.layout))
        paint.flags = 0;
    if (paint.shading < PODFMT_SHADING_TEXTURE)
        paint.paint &= 0xFFFFFF;
    return key_set_add(p->pool, &p->paints, &paint);
}

static const podfmt_node *node_at(const struct painter *p, uint32_t index)
{
    return (const podfmt_node *)p->model->nodes.items + index;
}

static struct vec tint_of(struct vec color)
{
    return (struct vec){clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1)};
}

struct shade shade_of_color(struct vec color)
{
    double light = larger(larger(color.x, color.y), color.z);
    if (light < GRAY_ENOUGH)
        return (struct shade){larger(light, 0), {1, 1, 1}};
    return (struct shade){light, tint_of(vec_scale(color, 1 / light))};
}

static struct shade shade_of(const struct painter *p, const podfmt_node *node, uint32_t vertex)
{
    if (!node->colors)
        return (struct shade){1, {1, 1, 1}};
    struct vec color = vec_of_floats(node->colors + 3 * (size_t)vertex);
    return p->for_sectors ? shade_of_color(color) : (struct shade){1, tint_of(color)};
}

void painter_plan(struct painter *p, uint32_t index)
{
    const podfmt_node *node = node_at(p, index);
    if (!pool_ok(p->pool))
        return;
    p->first_plans[index] = p->planned.count;
    for (uint32_t t = 0; t < node->triangle_count && pool_ok(p->pool); t++) {
        if (!painter_look(p, node->materials[t], node->name)->packed)
            continue;
        struct paint_triangle triangle = paint_triangle_of(node, t);
        for (size_t i = 0; i < 3; i++)
            vec_store(triangle.colors[i], shade_of(p, node, node->indices[3 * (size_t)t + i]).tint);
        pool_push(p->pool, &p->planned, &triangle, sizeof triangle);
    }
}

void painter_pack(struct painter *p)
{
    p->order.triangles = p->planned.items;
    p->order.triangle_count = p->planned.count;
    p->order.most_cuts = 3 * p->planned.count + 4000;
    if (p->planned.count == 0 || !pool_ok(p->pool) ||
        !pages_pack(p->pool, p->voice, &p->order, &p->packing))
        return;
    p->first_cuts = pool_take(p->pool, p->planned.count + 1ULL, sizeof *p->first_cuts);
    for (uint32_t i = 0; p->first_cuts && i < p->packing.facet_count; i++)
        p->first_cuts[p->packing.facets[i].triangle + 1] = i + 1;
}

void painter_store(const struct painter *p, struct edit *edit, struct texture_set *set)
{
    if (p->planned.count && edit_ok(edit))
        pages_store(edit, &p->packing, set);
}

/* One triangle of a node, on its way into the soup. */
struct stroke {
    struct pool *pool;
    struct soup *soup;
    struct facet facet;
    struct face_paint paint;
    bool lit, mirrored;
    struct shade shades[3];
};

static uint32_t brightness_of(const struct stroke *s, double light)
{
    return s->lit ? (uint32_t)clamp(round(light * NEUTRAL_BRIGHTNESS), 0, UINT8_MAX) : NO_TINT;
}

static void add_cut(struct painter *p, const struct stroke *s, const struct painted_facet *cut)
{
    struct face_paint paint = s->paint;
    paint.shading =
        (paint.shading & PODFMT_SHADING_GOURAUD) | (cut->textured ? PODFMT_SHADING_TEXTURE : 0U);
    paint.paint = cut->paint;
    paint.flags |= cut->cutout ? PODFMT_FACE_BLACK_IS_CLEAR : 0U;
    struct facet facet = {.material = painter_number(p, paint)};
    struct tints tints;
    /* The packer has the corners in the node's order, which a mirror turns around. */
    struct vec places[3], lights[3];
    for (int i = 0; i < 3; i++) {
        int own = s->mirrored ? 2 - i : i;
        places[i] = s->facet.at[own];
        lights[i] = (struct vec){s->shades[own].light, 0, 0};
    }
    for (int i = 0; i < 3; i++) {
        int own = s->mirrored ? 2 - i : i;
        facet.at[own] = facet_point(cut, i, places);
        tints.of[own] = brightness_of(s, facet_point(cut, i, lights).x);
        for (size_t axis = 0; axis < 2; axis++)
            facet.uvs[own][axis] = (float)page_coordinate(cut->uvs[i][axis]);
    }
    soup_add(s->pool, s->soup, &facet, &tints);
}

static struct vec mean_tint(const struct stroke *s)
{
    return middle_of((struct vec[]){s->shades[0].tint, s->shades[1].tint, s->shades[2].tint});
}

static uint32_t tinted(uint32_t rgb, struct vec tint)
{
    return (uint32_t)round((rgb >> 16 & 0xFF) * tint.x) << 16 |
           (uint32_t)round((rgb >> 8 & 0xFF) * tint.y) << 8 |
           (uint32_t)round((rgb & 0xFF) * tint.z);
}

static void add_whole(struct painter *p, struct stroke *s, const struct look *look)
{
    struct tints tints;
    for (size_t i = 0; i < 3; i++)
        tints.of[i] = brightness_of(s, s->shades[i].light);
    if (look->takes_tints)
        s->paint.paint = tinted(s->paint.paint, mean_tint(s));
    s->facet.material = painter_number(p, s->paint);
    soup_add(s->pool, s->soup, &s->facet, &tints);
}

static void refuse_hidden(const struct painter *p, const podfmt_node *node)
{
    if (p->for_sectors && !sector_faces_have_flags(&p->order.layout) && pool_ok(p->pool))
        error_set(p->pool->error, PODFMT_ERROR_VALUE,
                  "%.100s has hidden faces, which a track of version 7 cannot hold", node->name);
}

void painter_add(struct painter *p, struct pool *pool, uint32_t index, bool hidden,
                 struct soup *soup)
{
    const podfmt_node *node = node_at(p, index);
    struct frame frame = frame_of_transform(node->transform);
    struct stroke s = {pool, soup, .lit = p->for_sectors && node->colors && !hidden,
                       .mirrored = frame_mirrors(&frame)};
    bool loses_tint = false;
    uint32_t plan = pool_ok(pool) ? p->first_plans[index] : 0;
    for (uint32_t t = 0; t < node->triangle_count && pool_ok(pool); t++) {
        const struct look *look = painter_look(p, node->materials[t], node->name);
        uint32_t vertices[3];
        s.facet = facet_of_node(node, t, vertices);
        for (size_t i = 0; i < 3; i++)
            s.shades[i] = shade_of(p, node, vertices[i]);
        struct vec normal = vec_normal(s.facet.at[0], s.facet.at[1], s.facet.at[2]);
        s.paint = (struct face_paint){look->shading, look->paint,
                                      surface_flags(look->surface, normal) &
                                          ~(hidden ? (uint32_t)PODFMT_FACE_DRAWN : 0U)};
        /* In version 7, the scene's own materials have flags of 0. */
        if (hidden || (s.paint.flags && !(s.paint.flags & PODFMT_FACE_DRAWN)))
            refuse_hidden(p, node);
        if (look->packed) {
            for (uint32_t cut = p->first_cuts[plan]; cut < p->first_cuts[plan + 1]; cut++)
                add_cut(p, &s, &p->packing.facets[cut]);
            plan++;
            continue;
        }
        loses_tint |=
            !look->takes_tints && vec_distance(mean_tint(&s), (struct vec){1, 1, 1}) > GRAY_ENOUGH;
        add_whole(p, &s, look);
    }
    if (loses_tint)
        voice_warn(p->voice, "%.100s has vertex colors, %s", node->name,
                   p->for_sectors ? "of which only the brightness is stored"
                                  : "which a prop cannot hold");
}
