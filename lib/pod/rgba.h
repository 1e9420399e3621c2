/* Stored pixels to RGBA and back. */
#ifndef POD_RGBA_H
#define POD_RGBA_H

#include <podfmt/file.h>
#include <podfmt/records.h>
#include <stdbool.h>

extern const uint32_t rgb555_masks[3];

/* Gives the picture a palette of 256 x RGB555. */
void rgb555_palette(const uint8_t *colors, podfmt_picture *picture);

/* Whether an 8-bit car, in the palette that podfmt_recover_palette has just given, looks like its
 * twin. If not, say what the car is called, and then TWIN_DIFFERS. */
bool twin_matches(const podfmt_file *car, const podfmt_file *twin, const uint8_t *palette);

#define TWIN_DIFFERS                                                                               \
    "has other art than its 16-bit version, so the colors recovered from that may be wrong"

static inline bool is_pixel_size(uint32_t bits)
{
    return bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
}

#endif
