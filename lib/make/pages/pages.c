/* The packer's steps in their order, and its canvases as pages. */
#include "make/pages/packer.h"

#include "core/bytes.h"
#include "core/number.h"
#include "pod/container.h"

#include <inttypes.h>
#include <string.h>

enum {
    PATCH_WEIGHT = 64 /* in a palette: a few texels of a patch may cover a whole car */
};

struct paint_triangle paint_triangle_of(const podfmt_node *node, uint32_t index)
{
    struct paint_triangle triangle = {.material = node->materials[index]};
    struct frame frame = frame_of_transform(node->transform);
    struct vec points[3];
    for (size_t c = 0; c < 3; c++) {
        size_t vertex = node->indices[3 * (size_t)index + c];
        points[c] = frame_turn(&frame, vec_of_floats(node->positions + 3 * vertex));
        for (size_t i = 0; i < 2; i++)
            triangle.uvs[c][i] = node->uvs ? node->uvs[2 * vertex + i] : NAN;
        for (size_t i = 0; i < 3; i++)
            triangle.colors[c][i] = node->colors ? node->colors[3 * vertex + i] : 1;
    }
    triangle.area =
        (float)smaller(vec_length(vec_normal(points[0], points[1], points[2])) / 2, 1e30);
    return triangle;
}

/* Of the picture's name, what any code page can spell. */
static void name_region(struct region *region, const char *name)
{
    size_t length = 0;
    for (; *name && length + 1 < sizeof region->name; name++)
        if (*name >= ' ' && *name <= '~')
            region->name[length++] = (uint8_t)*name;
    if (length == 0)
        memcpy(region->name, "picture", sizeof "picture");
}

static void add_region(struct packer *p, const struct chart *chart, struct page *page)
{
    struct region region = {.left = chart->at[0] * p->cell,
                            .top = chart->at[1] * p->cell,
                            .right = (chart->at[0] + outer_cells(chart, 0)) * p->cell - 1,
                            .bottom = (chart->at[1] + outer_cells(chart, 1)) * p->cell - 1,
                            .index = (int32_t)chart->page};
    const struct cluster *clusters = p->clusters.items;
    const char *name =
        chart->kind == COAT_TEXTURE ? look_of(p, &clusters[chart->index])->image->name : "colors";
    name_region(&region, name ? name : "");
    pool_push(p->pool, &page->regions, &region, sizeof region);
}

/* Copies of the old pages, and as many blank ones as the charts need, with their regions. */
static bool make_pages(struct packer *p, struct packing *packing)
{
    const struct chart *charts = p->charts.items;
    uint32_t size = p->side * p->side * (has_16_bit_pixels(&p->order->layout) ? 2 : 1);
    packing->page_count = p->old_pages;
    for (uint32_t i = 0; i < p->charts.count; i++)
        if (charts[i].page >= packing->page_count)
            packing->page_count = charts[i].page + 1;
    packing->pages = pool_take(p->pool, packing->page_count, sizeof *packing->pages);
    for (uint32_t i = 0; i < packing->page_count; i++) {
        uint8_t *pixels = pool_take(p->pool, size, 1);
        if (!pixels)
            return false;
        if (i < p->old_pages) {
            const struct page *old = (const struct page *)p->order->set->pages.items + i;
            memcpy(pixels, old->pixels.items, size);
            /* With no room to spare, the list moves before it grows. */
            packing->pages[i].regions =
                (struct list){old->regions.items, old->regions.count, old->regions.count};
        }
        packing->pages[i].pixels = (struct list){pixels, size, size};
    }
    for (uint32_t i = 0; i < p->charts.count; i++)
        add_region(p, &charts[i], &packing->pages[charts[i].page]);
    return pool_ok(p->pool);
}

static const uint8_t *build_palette(struct packer *p, struct texel *const *canvases)
{
    struct census *census = census_new(p->pool);
    uint8_t *palette = pool_take(p->pool, PALETTE_SIZE, 1);
    for (uint32_t i = 0; palette && i < p->charts.count; i++) {
        const struct chart *chart = (const struct chart *)p->charts.items + i;
        for (int y = 0; y < outer_cells(chart, 1) * p->cell; y++) {
            const struct texel *row =
                canvases[chart->page] + (size_t)(chart->at[1] * p->cell + y) * p->side;
            for (int x = 0; x < outer_cells(chart, 0) * p->cell; x++)
                census_add(census, row[chart->at[0] * p->cell + x],
                           chart->kind == COAT_SWATCH ? PATCH_WEIGHT : 1);
        }
    }
    if (palette)
        palette_build(census, palette);
    return palette;
}

/* The order's palette, or the set's. NULL if neither has one. */
static const uint8_t *given_palette(const struct packer *p)
{
    const struct texture_set *set = p->order->set;
    if (p->order->palette || !p->old_pages)
        return p->order->palette;
    return all_zero(set->palette.items, set->palette.count) ? NULL : set->palette.items;
}

static bool fill_pages(struct packer *p, const struct voice *voice, struct texel *const *canvases,
                       struct packing *packing)
{
    bool indexed = !has_16_bit_pixels(&p->order->layout);
    const uint8_t *palette = indexed ? given_palette(p) : NULL;
    if (indexed && !palette && p->charts.count && p->old_pages)
        return !error_set(p->pool->error, PODFMT_ERROR_VALUE,
                          "the 8-bit pages have a palette of zeros, so no new picture can join "
                          "them; change a 16-bit version, such as 4, and convert that");
    if (indexed && !palette && p->charts.count)
        palette = packing->new_palette = build_palette(p, canvases);
    if (!pool_ok(p->pool))
        return false;
    struct matcher matcher = {.has_black = true};
    if (palette)
        matcher_start(&matcher, palette);
    for (uint32_t i = 0; i < packing->page_count; i++)
        if (canvases[i])
            store_texels(canvases[i], (size_t)p->side * p->side, palette ? &matcher : NULL,
                         packing->pages[i].pixels.items);
    return packing->new_palette || warn_of_palette(voice, &matcher, "the new pictures");
}

bool pages_pack(struct pool *pool, const struct voice *voice, const struct paint_order *order,
                struct packing *packing)
{
    struct packer p = {.pool = pool, .order = order};
    p.side = page_side(&order->layout, order->size);
    p.cell = (int)p.side / PAGE_CELLS;
    p.old_pages = order->set ? texture_page_count(order->set, &order->layout) : 0;
    p.most_pages = order->most_pages > p.old_pages ? order->most_pages : p.old_pages;
    *packing = (struct packing){0};
    struct texel **canvases = pool_take(pool, p.most_pages, sizeof(struct texel *));
    if (!find_room(&p) || !choose_coats(&p) || !cut_tiles(&p) || !find_clusters(&p) ||
        !lay_out_charts(&p, &packing->sharpness) || !bake_charts(&p, canvases))
        return false;
    packing->facets = p.facets.items;
    packing->facet_count = p.facets.count;
    return make_pages(&p, packing) && fill_pages(&p, voice, canvases, packing);
}

bool pages_store(struct edit *edit, const struct packing *packing, struct texture_set *set)
{
    if (!edit_resize(edit, &set->pages, sizeof(struct page), packing->page_count))
        return false;
    for (uint32_t i = 0; i < packing->page_count; i++) {
        struct page *to = (struct page *)set->pages.items + i;
        const struct page *from = &packing->pages[i];
        edit_replace(edit, &to->regions, sizeof(struct region), from->regions.items,
                     from->regions.count);
        edit_replace(edit, &to->pixels, 1, from->pixels.items, from->pixels.count);
    }
    if (packing->new_palette)
        edit_replace(edit, &set->palette, 1, packing->new_palette, PALETTE_SIZE);
    return edit_ok(edit);
}

void texture_set_own(struct edit *edit, struct texture_set *set)
{
    edit_own(edit, &set->palette, 1);
    edit_own(edit, &set->pages, sizeof(struct page));
    for (uint32_t i = 0; i < set->pages.count; i++) {
        struct page *page = (struct page *)set->pages.items + i;
        edit_own(edit, &page->regions, sizeof(struct region));
        edit_own(edit, &page->pixels, 1);
    }
}

bool tell_of_pages(const struct voice *voice, const struct packing *packing)
{
    if (packing->sharpness >= 0.995)
        return voice_note(voice, "pages: %" PRIu32, packing->page_count);
    return voice_note(voice,
                      "pages: %" PRIu32 ", with the textures at %s%% of their size; see --pages",
                      packing->page_count, real_text(100 * packing->sharpness, 0).text);
}

void facet_paint(const struct painted_facet *facet, bool smooth, podfmt_face *face)
{
    uint32_t plain = smooth ? PODFMT_SHADING_GOURAUD : PODFMT_SHADING_FLAT;
    uint32_t textured = smooth ? PODFMT_SHADING_TEXGOU : PODFMT_SHADING_TEXTURE;
    face->shading = facet->textured ? textured : plain;
    face->paint = facet->paint;
    for (int c = 0; c < 3; c++)
        for (int axis = 0; axis < 2; axis++)
            face->uvs[c][axis] = facet->uvs[c][axis];
    face->flags &= ~(uint32_t)PODFMT_FACE_BLACK_IS_CLEAR;
    face->flags |= facet->cutout ? PODFMT_FACE_BLACK_IS_CLEAR : 0u;
}
