/* docs/formats/mesh.md, "Texture set" */
#ifndef POD_TEXTURE_H
#define POD_TEXTURE_H

#include "core/walker.h"

enum {
    PALETTE_SIZE = 768
};

struct region {
    uint8_t name[32];
    int32_t left, top, right, bottom, index;
};

struct page {
    struct list regions;
    struct list pixels;
};

struct texture_set {
    str name;
    uint32_t reserved;
    struct list pages;
    struct list palette;
};

enum page_size {
    SMALL_PAGES,
    LARGE_PAGES
};

uint32_t page_side(const podfmt_layout *layout, enum page_size size);

void walk_textures(struct walker *w, struct texture_set *set, enum page_size size);

/* 0 for a car's GOURAUD set, which may still hold the pages that it had before an edit. */
uint32_t texture_page_count(const struct texture_set *set, const podfmt_layout *layout);

/* Fills `picture` for page `index` of a set. A zero palette becomes a gray ramp. */
void texture_page_view(const struct texture_set *set, const podfmt_layout *layout,
                       enum page_size size, uint32_t index, podfmt_picture *picture);

/* A square of RGB565 that belongs to no set. */
void walk_rgb565(struct walker *w, const char *name, struct list *pixels, uint32_t side);

#endif
