/* What each triangle needs: a plain color, a swatch, a blend or a part of a picture. Colors that
 * are alike share one, and what counts as alike widens until all fit. */
#include "make/pages/packer.h"

#include <string.h>

enum {
    BLEND_CELLS = 6,         /* at least, with the margin */
    SAME_LEVEL = 4,          /* RGB565 does not tell such colors apart */
    MOST_TILES = 65536,      /* on one triangle. More are seen as their mean color */
    PIXELS_TO_SCAN = 1 << 26 /* in all, in search of triangles of one color */
};

/* What lies under a triangle, before its tint. */
struct ground {
    uint8_t rgb[3];
    bool plain, clear;
};

struct usage {
    uint32_t triangles, plain;
    uint8_t least_alpha;
    bool measured;
    struct ground mean;
};

struct coater {
    struct packer *p;
    struct ground *grounds; /* for each triangle */
    struct usage *usages;   /* for each material */
    uint64_t scanned;
    struct key_set swatches, blends, looks;
};

static const podfmt_material *material_of(const struct packer *p, uint32_t triangle)
{
    return &p->order->materials[p->order->triangles[triangle].material];
}

/* POD cannot blend. Glass becomes opaque, and only what is all but gone is cut out. */
static uint8_t least_alpha_of(const podfmt_material *material)
{
    if (material->flags & PODFMT_MATERIAL_CUTOUT)
        return 128;
    return material->flags & PODFMT_MATERIAL_BLEND ? 32 : 0;
}

static struct ground mean_of(const podfmt_image *image, uint8_t least_alpha)
{
    double sums[3] = {0}, solid = 0, all = 0;
    for (uint32_t y = 0; y < image->height; y += image->height / 67 + 1)
        for (uint32_t x = y % image->width % 7; x < image->width; x += image->width / 67 + 1) {
            const uint8_t *pixel = pixel_at(image, (int32_t)x, (int32_t)y);
            for (int c = 0; c < 3 && pixel[3] >= least_alpha; c++)
                sums[c] += pixel[c];
            solid += pixel[3] >= least_alpha;
            all++;
        }
    struct ground mean = {.plain = true, .clear = 4 * solid < all};
    for (int c = 0; c < 3; c++)
        mean.rgb[c] = level_of(sums[c] / larger(solid, 1));
    return mean;
}

/* The first pixel under a triangle's box along an axis, and how many there are. */
static int32_t pixels_under(const struct paint_triangle *triangle, const podfmt_image *image,
                            int axis, int32_t *count)
{
    struct span span = span_of(triangle->uvs, axis);
    double size = image_size(image, axis), tile = floor(span.low);
    double low = (span.low - tile) * size, high = (span.high - tile) * size;
    double inset = smaller(0.01, (high - low) / 2), first = floor(low + inset);
    /* A point on the far edge belongs to the last pixel. */
    first -= span.low == 1 && span.high == 1;
    *count = (int32_t)clamp(ceil(high - inset) - larger(first, 0), 1, size);
    return (int32_t)first;
}

static struct ground scan(struct coater *c, const struct paint_triangle *triangle,
                          const podfmt_image *image, uint8_t least_alpha)
{
    int32_t width, height;
    int32_t left = pixels_under(triangle, image, 0, &width);
    int32_t top = pixels_under(triangle, image, 1, &height);
    const uint8_t *first = pixel_at(image, left, top);
    struct ground ground = {{first[0], first[1], first[2]}, false, first[3] < least_alpha};
    for (int32_t y = top; y < top + height; y++)
        for (int32_t x = left; x < left + width; x++) {
            const uint8_t *pixel = pixel_at(image, x, y);
            bool differs = (pixel[3] < least_alpha) != ground.clear;
            for (int i = 0; i < 3 && !ground.clear; i++)
                differs |= pixel[i] > first[i] + SAME_LEVEL || pixel[i] < first[i] - SAME_LEVEL;
            if (differs || (pixel != first && ++c->scanned > PIXELS_TO_SCAN))
                return ground;
        }
    ground.plain = true;
    return ground;
}

/* Whether its uvs are there, and do not repeat the picture past recognition. */
static bool shows_picture(const struct paint_triangle *triangle)
{
    double tiles = 1;
    for (int axis = 0; axis < 2; axis++) {
        struct span span = span_of(triangle->uvs, axis);
        tiles *= larger(span.high - span.low, 1);
        for (int corner = 0; corner < 3; corner++)
            if (!(fabsf(triangle->uvs[corner][axis]) < 1e6))
                return false;
    }
    return tiles <= MOST_TILES;
}

static void find_ground(struct coater *c, uint32_t index)
{
    const struct paint_triangle *triangle = &c->p->order->triangles[index];
    const podfmt_material *material = material_of(c->p, index);
    struct usage *usage = &c->usages[triangle->material];
    c->grounds[index] = (struct ground){{255, 255, 255}, true, false};
    if (material->image < 0)
        return;
    const podfmt_image *image = &c->p->order->images[material->image];
    if (!usage->measured) {
        usage->least_alpha = least_alpha_of(material);
        usage->mean = mean_of(image, usage->least_alpha);
        usage->measured = true;
    }
    c->grounds[index] =
        shows_picture(triangle) ? scan(c, triangle, image, usage->least_alpha) : usage->mean;
    usage->triangles++;
    usage->plain += c->grounds[index].plain;
}

/* In a painting, a plain part stays with its surroundings, so that it can be painted over. In a
 * table of colors, where most triangles are plain or mere points, it becomes a swatch. */
static bool needs_picture(const struct coater *c, uint32_t index)
{
    const struct paint_triangle *triangle = &c->p->order->triangles[index];
    const struct usage *usage = &c->usages[triangle->material];
    if (!c->grounds[index].plain)
        return true;
    struct span u = span_of(triangle->uvs, 0), v = span_of(triangle->uvs, 1);
    return usage->plain < 0.75 * usage->triangles && shows_picture(triangle) && u.low < u.high &&
           v.low < v.high;
}

static double weight_of(const struct paint_triangle *triangle)
{
    return clamp(triangle->area, 1e-12, 1e12);
}

static uint32_t rough_color(const double *rgb, int shift)
{
    uint32_t color = 0;
    for (int c = 0; c < 3; c++)
        color = color << 8 | (uint32_t)level_of(rgb[c]) >> shift;
    return color;
}

/* The item of `list` that belongs to a key, zeroed if it is new. NULL after a failure. */
static void *item_for(struct pool *pool, struct key_set *keys, const uint32_t *key,
                      struct list *list, size_t size, uint32_t *index)
{
    static const union {
        struct look look;
        struct patch patch;
        uint8_t bytes[sizeof(struct look) + sizeof(struct patch)];
    } zeros = {.bytes = {0}};
    *index = key_set_add(pool, keys, key);
    if (*index == list->count)
        pool_push(pool, list, &zeros, size);
    return pool_ok(pool) ? (uint8_t *)list->items + *index * size : NULL;
}

static void coat_with_look(struct coater *c, uint32_t index, int shift)
{
    struct packer *p = c->p;
    const struct paint_triangle *triangle = &p->order->triangles[index];
    const podfmt_material *material = material_of(p, index);
    double tint[3], own[3], weight = weight_of(triangle);
    for (int i = 0; i < 3; i++) {
        tint[i] = 85.0 * (triangle->colors[0][i] + triangle->colors[1][i] + triangle->colors[2][i]);
        own[i] = 255.0 * material->color[i];
    }
    uint8_t least_alpha = c->usages[triangle->material].least_alpha;
    uint32_t key[3] = {(uint32_t)material->image, (uint32_t)least_alpha << 24 | rough_color(own, 0),
                       rough_color(tint, shift)};
    struct look *look =
        item_for(p->pool, &c->looks, key, &p->looks, sizeof *look, &p->coats[index].index);
    if (!look)
        return;
    look->image = &p->order->images[material->image];
    look->least_alpha = least_alpha;
    look->weight += weight;
    for (int i = 0; i < 3; i++)
        look->tint[i] +=
            (tint[i] / 255 * material->color[i] - look->tint[i]) * weight / look->weight;
}

static uint32_t coat_with_looks(struct coater *c, int shift)
{
    struct packer *p = c->p;
    key_set_clear(&c->looks);
    p->looks.count = 0;
    for (uint32_t i = 0; i < p->order->triangle_count; i++)
        if (p->coats[i].kind == COAT_TEXTURE)
            coat_with_look(c, i, shift);
    return p->looks.count;
}

/* Each tint of the vertices makes a copy of the picture, so few are told apart where room is
 * short. */
static void choose_looks(struct coater *c)
{
    const struct packer *p = c->p;
    double untinted = coat_with_looks(c, 8), cells = 1;
    for (uint32_t i = 0; i < p->looks.count && pool_ok(p->pool); i++) {
        const podfmt_image *image = ((const struct look *)p->looks.items)[i].image;
        cells += larger((double)image->width * image->height / (p->cell * p->cell), 1024);
    }
    double most = 6 + untinted * larger(p->free_cells / cells / 2, 2);
    for (int shift = 3; coat_with_looks(c, shift) > most && shift < 6;)
        shift++;
}

/* The colors of its corners. Returns how far they are apart, in the channel where that is most. */
static double corner_colors(const struct coater *c, uint32_t index, double colors[3][3])
{
    const struct paint_triangle *triangle = &c->p->order->triangles[index];
    const float *own = material_of(c->p, index)->color;
    double spread = 0;
    for (int i = 0; i < 3; i++) {
        for (int corner = 0; corner < 3; corner++)
            colors[corner][i] = clamp(
                (double)c->grounds[index].rgb[i] * own[i] * triangle->colors[corner][i], 0, 255);
        for (int corner = 0; corner < 3; corner++)
            spread = larger(spread, fabs(colors[corner][i] - colors[(corner + 1) % 3][i]));
    }
    return spread;
}

/* With each `shift`, colors twice as far apart are taken as one. */
static void coat_with_colors(struct coater *c, uint32_t index, int shift)
{
    struct packer *p = c->p;
    struct coat *coat = &p->coats[index];
    double colors[3][3], weight = weight_of(&p->order->triangles[index]);
    bool clear = c->grounds[index].clear;
    bool blends = corner_colors(c, index, colors) > 4 << shift && !clear && p->free_cells > 0;
    for (int i = 0; i < 3 && !blends; i++)
        colors[0][i] = colors[1][i] = colors[2][i] =
            (colors[0][i] + colors[1][i] + colors[2][i]) / 3;
    if (!blends && !p->order->colors_on_pages && material_of(p, index)->image < 0) {
        *coat = (struct coat){COAT_PLAIN, rough_color(colors[0], 0)};
        return;
    }
    uint32_t key[3];
    /* Blends are given up long before swatches get coarse. */
    int rough = blends ? shift : (int)larger(smaller(shift, 2), shift - 4);
    for (int corner = 0; corner < 3; corner++)
        key[corner] = clear ? UINT32_MAX : rough_color(colors[corner], rough);
    coat->kind = blends ? COAT_BLEND : COAT_SWATCH;
    struct patch *patch = item_for(p->pool, blends ? &c->blends : &c->swatches, key,
                                   blends ? &p->blends : &p->swatches, sizeof *patch, &coat->index);
    if (!patch)
        return;
    patch->clear = clear;
    patch->weight += weight;
    for (int corner = 0; corner < 3; corner++)
        for (int i = 0; i < 3; i++)
            patch->colors[corner][i] +=
                (colors[corner][i] - patch->colors[corner][i]) * weight / patch->weight;
}

static void choose_patches(struct coater *c)
{
    struct packer *p = c->p;
    double room = p->free_cells * (p->looks.count ? 0.25 : 0.75), cells = HUGE_VAL;
    for (int shift = 1; shift <= 11 && cells > room; shift++) {
        key_set_clear(&c->swatches);
        key_set_clear(&c->blends);
        p->swatches.count = p->blends.count = 0;
        cells = 0;
        for (uint32_t i = 0; i < p->order->triangle_count && (cells <= room || shift == 11); i++) {
            if (p->coats[i].kind != COAT_TEXTURE)
                coat_with_colors(c, i, shift);
            cells = (double)p->swatches.count * SWATCH_CELLS * SWATCH_CELLS +
                    (double)p->blends.count * BLEND_CELLS * BLEND_CELLS;
        }
    }
    /* With room to spare, a blend gets finer steps. */
    double spare = (room - cells) / 2 / larger(p->blends.count, 1);
    p->blend_cells =
        (int)smaller(sqrt(larger(spare, 0) + BLEND_CELLS * BLEND_CELLS), STRIP_CELLS / 2.0);
}

bool choose_coats(struct packer *p)
{
    const struct paint_order *order = p->order;
    uint32_t count = order->triangle_count, materials = 0;
    for (uint32_t i = 0; i < count; i++)
        if (order->triangles[i].material >= materials)
            materials = order->triangles[i].material + 1;
    struct key_set keys = {.key_size = 3 * sizeof(uint32_t)};
    struct coater c = {.p = p, .swatches = keys, .blends = keys, .looks = keys};
    c.grounds = pool_take(p->pool, count, sizeof *c.grounds);
    c.usages = pool_take(p->pool, materials, sizeof *c.usages);
    p->coats = pool_take(p->pool, count, sizeof *p->coats);
    if (!pool_ok(p->pool))
        return false;
    for (uint32_t i = 0; i < count; i++)
        find_ground(&c, i);
    for (uint32_t i = 0; i < count; i++)
        p->coats[i].kind = needs_picture(&c, i) ? COAT_TEXTURE : COAT_PLAIN;
    choose_looks(&c);
    choose_patches(&c);
    return pool_ok(p->pool);
}
