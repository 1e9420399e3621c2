/* Which triangles are glass. Many models have one blended material for the whole car, so it is the
 * alpha under each triangle that counts. */
#include "make/new_vob/new_vob.h"

enum {
    STEPS = 8, /* of samples along each side of a textured triangle */
    LEVELS = 31
};

#define CLEAR 0.03f
#define SOLID 0.95f

enum kind {
    KIND_SOLID,
    KIND_HOLED,
    KIND_GLASS,
    KIND_GONE
};

struct sorted {
    uint32_t material, kind;
    uint32_t levels[4]; /* the color of glass */
};

static struct sorted sort_triangle(const struct model *model, const struct model_triangle *triangle)
{
    const podfmt_material *material = model_material(model, triangle->material);
    bool blends = material->flags & PODFMT_MATERIAL_BLEND;
    int steps = material->image >= 0 ? STEPS : 1, all = 0, holes = 0, glass = 0;
    double sums[4] = {0};
    for (int a = 0; a < steps; a++) {
        for (int b = 0; a + b < steps; b++, all++) {
            double u = (a + 1.0 / 3) / steps, v = (b + 1.0 / 3) / steps;
            float rgba[4];
            model_color(model, triangle, (const double[]){u, v, 1 - u - v}, rgba);
            bool is_hole = rgba[3] < (blends ? CLEAR : 0.5f);
            holes += is_hole;
            if (is_hole || !blends || rgba[3] > SOLID)
                continue;
            glass++;
            for (size_t c = 0; c < 4; c++)
                sums[c] += rgba[c];
        }
    }
    struct sorted sorted = {triangle->material, .kind = KIND_SOLID};
    if (2 * glass > all)
        sorted.kind = KIND_GLASS;
    else if (holes)
        sorted.kind = holes < all ? KIND_HOLED : KIND_GONE;
    for (size_t c = 0; c < 4 && sorted.kind == KIND_GLASS; c++)
        sorted.levels[c] = (uint32_t)round(sums[c] / glass * LEVELS);
    return sorted;
}

static podfmt_material material_for(const struct model *model, const struct sorted *sorted)
{
    podfmt_material material = *model_material(model, sorted->material);
    material.flags &= ~(uint32_t)(PODFMT_MATERIAL_BLEND | PODFMT_MATERIAL_CUTOUT);
    if (sorted->kind == KIND_HOLED)
        material.flags |= PODFMT_MATERIAL_CUTOUT;
    if (sorted->kind == KIND_GLASS) {
        material.flags |= PODFMT_MATERIAL_BLEND;
        material.image = -1;
        for (size_t c = 0; c < 4; c++)
            material.color[c] = (float)sorted->levels[c] / LEVELS;
    }
    return material;
}

bool sort_out_glass(struct pool *pool, struct model *model)
{
    struct key_set kinds = {.key_size = sizeof(struct sorted)};
    uint32_t first = model->materials.count;
    bool *stays = pool_take(pool, model->count, sizeof *stays);
    for (uint32_t t = 0; t < model->count && pool_ok(pool); t++) {
        struct model_triangle *triangle = &model->triangles[t];
        stays[t] = true;
        if (!(model_material(model, triangle->material)->flags &
              (PODFMT_MATERIAL_BLEND | PODFMT_MATERIAL_CUTOUT)))
            continue;
        struct sorted sorted = sort_triangle(model, triangle);
        podfmt_material material = material_for(model, &sorted);
        stays[t] = sorted.kind != KIND_GONE;
        triangle->material = first + key_set_add(pool, &kinds, &sorted);
        if (triangle->material == model->materials.count)
            pool_push(pool, &model->materials, &material, sizeof material);
        for (size_t i = 0; i < 9 && sorted.kind == KIND_GLASS; i++)
            triangle->corners[i / 3].color[i % 3] = 1;
    }
    if (pool_ok(pool))
        model_keep(model, stays);
    return pool_ok(pool);
}
