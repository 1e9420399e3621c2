#include "pod/texture.h"

#include "core/text.h"
#include "pod/container.h"
#include "view_ids.h"

static void walk_region(struct walker *w, void *record, const void *context)
{
    struct region *region = record;
    (void)context;
    walk_chars(w, "name", region->name, sizeof region->name);
    walk_i32(w, "left", &region->left);
    walk_i32(w, "top", &region->top);
    walk_i32(w, "right", &region->right);
    walk_i32(w, "bottom", &region->bottom);
    walk_i32(w, "index", &region->index);
}

static void walk_page_regions(struct walker *w, void *record, const void *context)
{
    static const struct item region_item = {walk_region, PACKED(struct region)};
    struct page *page = record;
    (void)context;
    walk_list(w, "regions", &region_item, &page->regions, NULL);
}

uint32_t page_side(const podfmt_layout *layout, enum page_size size)
{
    return size == SMALL_PAGES && has_16_bit_pixels(layout) ? 128 : 256;
}

static uint32_t page_bytes(const podfmt_layout *layout, enum page_size size)
{
    uint32_t side = page_side(layout, size);
    return side * side * (has_16_bit_pixels(layout) ? 2 : 1);
}

static void rgb565_view(const uint8_t *pixels, uint32_t side, podfmt_picture *picture)
{
    *picture = (podfmt_picture){
        pixels, side, side, (int32_t)side * 2, 16, .masks = {0xF800, 0x07E0, 0x001F}};
}

static void view_page(const struct texture_set *set, const struct page *page,
                      const podfmt_layout *layout, enum page_size size, podfmt_picture *picture)
{
    uint32_t side = page_side(layout, size);
    if (has_16_bit_pixels(layout)) {
        rgb565_view(page->pixels.items, side, picture);
        return;
    }
    *picture =
        (podfmt_picture){page->pixels.items, side, side, (int32_t)side, 8, .color_count = 256};
    memcpy(picture->palette, set->palette.items, PALETTE_SIZE);
    if (all_zero(set->palette.items, PALETTE_SIZE)) {
        picture->flags = PODFMT_PICTURE_ZERO_PALETTE;
        for (int i = 0; i < 256; i++)
            memset(picture->palette[i], i, sizeof picture->palette[i]);
    }
}

void texture_page_view(const struct texture_set *set, const podfmt_layout *layout,
                       enum page_size size, uint32_t index, podfmt_picture *picture)
{
    view_page(set, (const struct page *)set->pages.items + index, layout, size, picture);
}

struct page_owner {
    const struct texture_set *set;
    enum page_size size;
};

static uint32_t picture_blob_flags(const struct walker *w)
{
    return BLOB_FIXED | (walk_wants(w, VIEW_PICTURE) ? BLOB_KEPT : 0);
}

static void walk_page_pixels(struct walker *w, void *record, const void *context)
{
    struct page *page = record;
    const struct page_owner *owner = context;
    walk_blob(w, "pixels", &page->pixels, page_bytes(&w->layout, owner->size),
              picture_blob_flags(w));
    if (walk_wants(w, VIEW_PICTURE)) {
        podfmt_picture picture;
        view_page(owner->set, page, &w->layout, owner->size, &picture);
        walk_give(w, NULL, VIEW_PICTURE, &picture);
    }
}

static bool is_untextured(const struct texture_set *set, const podfmt_layout *layout)
{
    return layout->kind == PODFMT_KIND_CAR && str_is(set->name, "GOURAUD");
}

uint32_t texture_page_count(const struct texture_set *set, const podfmt_layout *layout)
{
    return is_untextured(set, layout) ? 0 : set->pages.count;
}

static void walk_texture_set(struct walker *w, void *record, const void *context)
{
    struct texture_set *set = record;
    const struct page_owner *owner = context;
    uint32_t least = page_bytes(&w->layout, owner->size);
    const struct item regions_item = {walk_page_regions, sizeof(struct page), .least = 4 + least,
                                      .in_parts = true};
    const struct item pixels_item = {walk_page_pixels, sizeof(struct page), .least = least};

    walk_str(w, "name", &set->name);
    if (is_untextured(set, &w->layout))
        return;
    walk_count(w, "pages", &set->pages, 4);
    walk_u32(w, "reserved", &set->reserved);
    walk_items(w, "pages", &regions_item, &set->pages, NULL);
    if (!has_16_bit_pixels(&w->layout))
        walk_blob(w, "palette", &set->palette, PALETTE_SIZE, picture_blob_flags(w));
    walk_items(w, "pages", &pixels_item, &set->pages, owner);
}

void walk_textures(struct walker *w, struct texture_set *set, enum page_size size)
{
    walk_record(w, "textures", walk_texture_set, set, &(struct page_owner){set, size});
}

void walk_rgb565(struct walker *w, const char *name, struct list *pixels, uint32_t side)
{
    walk_blob(w, name, pixels, (uint64_t)side * side * 2, picture_blob_flags(w));
    if (walk_wants(w, VIEW_PICTURE)) {
        podfmt_picture picture;
        rgb565_view(pixels->items, side, &picture);
        walk_give(w, name, VIEW_PICTURE, &picture);
    }
}
