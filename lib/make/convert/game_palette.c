#include "make/convert/game_palette.h"

#include "core/bytes.h"
#include "pod/car.h"
#include "pod/rgba.h"

#include <podfmt/views.h>

static bool is_indexed_car(const podfmt_file *file)
{
    return file && file->layout.kind == PODFMT_KIND_CAR && !has_16_bit_pixels(&file->layout);
}

/* No paint must go to an index whose color is not known. The matcher passes over one that repeats
 * the one before it, and before the first comes the last. */
static void fill_unused_start(const struct texture_set *set, uint8_t palette[PALETTE_SIZE])
{
    size_t lowest = 255;
    for (uint32_t i = 0; i < set->pages.count; i++) {
        const struct list *pixels = &((const struct page *)set->pages.items)[i].pixels;
        for (const uint8_t *at = pixels->items, *end = at + pixels->count; at < end; at++)
            lowest = *at < lowest ? *at : lowest;
    }
    while (lowest-- > 0)
        memcpy(palette + 3 * lowest, palette + PALETTE_SIZE - 3, 3);
}

static bool palette_of(const struct voice *voice, const podfmt_file *car, const podfmt_file *twin,
                       uint8_t palette[PALETTE_SIZE])
{
    if (!is_indexed_car(car))
        return false;
    const struct texture_set *set = &((const struct car *)car->root)->textures;
    if (texture_page_count(set, &car->layout) && !all_zero(set->palette.items, PALETTE_SIZE)) {
        memcpy(palette, set->palette.items, PALETTE_SIZE);
        return true;
    }
    if (!twin || podfmt_recover_palette(car, twin, palette, NULL) != PODFMT_OK)
        return false;
    if (!twin_matches(car, twin, palette))
        voice_warn(voice, "%s " TWIN_DIFFERS,
                   *car->options.name ? car->options.name : "the 8-bit car");
    fill_unused_start(set, palette);
    return true;
}

bool find_game_palette(const struct voice *voice, const podfmt_file *car, const podfmt_file *twin,
                       uint8_t palette[PALETTE_SIZE])
{
    const podfmt_file *first = car, *second = twin;
    return palette_of(voice, first, second, palette) || palette_of(voice, second, first, palette);
}

bool warn_of_built_palette(const struct voice *voice)
{
    return voice_warn(voice,
                      "the palette was built for this car and stored in it, but the game may use "
                      "its own; --like with a car that you have in an 8-bit and a 16-bit version "
                      "gives the game's");
}
