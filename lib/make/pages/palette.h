/* Colors to the texels of a page: RGB565, or the indexes of a palette that may have to be built. */
#ifndef MAKE_PAGES_PALETTE_H
#define MAKE_PAGES_PALETTE_H

#include "core/pool.h"
#include "core/voice.h"
#include "pod/texture.h"

/* A color, and what black means where it lies. */
struct texel {
    uint8_t rgb[3];
    uint8_t kind;
};

enum {
    TEXEL_UNSET,  /* what the page has stays */
    TEXEL_CLEAR,  /* stored as black */
    TEXEL_SOLID,  /* never stored as black, since a face may take that for clear */
    TEXEL_OPAQUE, /* stored as the nearest color */
};

/* The colors that a palette is built for. NULL after a failure. */
struct census *census_new(struct pool *pool);
void census_add(struct census *census, struct texel texel, uint32_t weight);

/* Index 0 is black. Up to 255 other colors are kept exactly, if RGB565 tells them apart. The census
 * is left empty. */
void palette_build(struct census *census, uint8_t palette[PALETTE_SIZE]);

/* Finds the nearest colors of a palette, and counts those that are far. Of a run of equal
 * colors, which may go on from the last index to the first, it takes the first. */
struct matcher {
    const uint8_t *palette;
    uint8_t by_green[256];
    uint16_t first_of_green[256], color_count;
    uint8_t black; /* or the darkest that there is */
    bool has_black;
    uint64_t count, far_count, clear_count;
};

void matcher_start(struct matcher *matcher, const uint8_t palette[PALETTE_SIZE]);

/* Writes `count` texels to `pixels`: 8-bit with a matcher, and 16-bit with NULL. */
void store_texels(const struct texel *texels, size_t count, struct matcher *matcher,
                  uint8_t *pixels);

/* Warns if the palette was far from many texels of `what`, or had no black for clear ones. */
bool warn_of_palette(const struct voice *voice, const struct matcher *matcher, const char *what);

#endif
