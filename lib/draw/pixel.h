/* A pixel is a word with red in its low byte and alpha in its high one. In the picture being drawn,
 * the alpha is multiplied into the colors. */
#ifndef DRAW_PIXEL_H
#define DRAW_PIXEL_H

#include <stdint.h>
#include <string.h>

#define OPAQUE_BITS 0xFF000000U
#define EVERY_OTHER_BYTE 0x00FF00FFU

static inline uint32_t pixel_of(const uint8_t rgba[4])
{
    return rgba[0] | (uint32_t)rgba[1] << 8 | (uint32_t)rgba[2] << 16 | (uint32_t)rgba[3] << 24;
}

/* Reading its own bytes puts a word in their order: no work at all on a little-endian host. */
static inline void store_pixel(uint8_t *rgba, uint32_t pixel)
{
    uint32_t ordered = pixel_of((const uint8_t *)&pixel);
    memcpy(rgba, &ordered, sizeof ordered);
}

#endif
