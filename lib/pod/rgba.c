#include "pod/rgba.h"

#include "core/edit.h"
#include "core/visit.h"
#include "pod/car.h"
#include <inttypes.h>
#include <podfmt/views.h>

enum {
    NEAR_LEVELS = 24 /* of 255: a channel that is no further off is taken for the same */
};

const uint32_t rgb555_masks[3] = {0x7C00, 0x03E0, 0x001F};

/* The top 8 bits or fewer of a mask, and the level from 0 to 255 of each of their values. */
struct channel {
    uint32_t shift, most;
    uint8_t levels[256];
};

static void prepare_channels(const uint32_t *masks, struct channel *channels)
{
    for (struct channel *c = channels; c < channels + 3; c++) {
        uint32_t mask = *masks++, width = 0;
        for (c->shift = 0; mask && (!(mask & 1) || mask > 0xFF); mask >>= 1)
            c->shift++;
        c->most = mask;
        while (mask >> width)
            width++;
        /* Repeating the bits keeps black and white. */
        for (uint32_t value = 0; value <= mask; value++) {
            uint32_t level = value << (8 - width);
            for (uint32_t filled = width; filled > 0 && filled < 8; filled *= 2)
                level |= level >> filled;
            c->levels[value] = (uint8_t)level;
        }
    }
}

static inline void split_color(const struct channel *channels, uint32_t pixel, uint8_t *rgb)
{
    for (int i = 0; i < 3; i++)
        rgb[i] = channels[i].levels[pixel >> channels[i].shift & channels[i].most];
}

void rgb555_palette(const uint8_t *colors, podfmt_picture *picture)
{
    struct channel channels[3];
    prepare_channels(rgb555_masks, channels);
    picture->color_count = 256;
    for (size_t i = 0; i < 256; i++)
        split_color(channels, load_number(colors + 2 * i, 2), picture->palette[i]);
}

static inline uint32_t get_pixel(const uint8_t *row, size_t x, uint32_t bits)
{
    if (bits == 16)
        return load_number(row + 2 * x, 2);
    if (bits >= 8)
        return load_number(row + x * (bits / 8), bits / 8);
    return (uint32_t)row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1u << bits) - 1);
}

static void put_pixel(uint8_t *row, size_t x, uint32_t bits, uint32_t pixel)
{
    if (bits >= 8)
        store_number(row + x * (bits / 8), bits / 8, pixel);
    else
        row[x * bits / 8] ^=
            (uint8_t)((get_pixel(row, x, bits) ^ pixel) << (8 - bits - x * bits % 8));
}

static inline void get_color(const podfmt_picture *picture, const struct channel *channels,
                             uint32_t pixel, uint8_t *rgb)
{
    if (picture->bits > 8)
        split_color(channels, pixel, rgb);
    else
        memcpy(rgb, picture->palette[pixel], 3);
}

static const uint8_t *row_of(const podfmt_picture *picture, uint32_t y)
{
    return picture->pixels + (ptrdiff_t)y * picture->stride;
}

static podfmt_status admit(const podfmt_picture *picture, podfmt_error *error)
{
    if (picture->flags & PODFMT_PICTURE_COMPRESSED)
        return error_set(error, PODFMT_ERROR_UNSUPPORTED,
                         "the bitmap is compressed; only uncompressed ones can be shown");
    if (!picture->pixels || !is_pixel_size(picture->bits))
        return error_set(error, PODFMT_ERROR_DAMAGED,
                         "the picture's pixels or palette lie outside its data");
    return PODFMT_OK;
}

podfmt_status podfmt_picture_to_rgba(const podfmt_picture *picture, uint8_t *rgba, size_t capacity,
                                     podfmt_error *error)
{
    if (!picture)
        return error_null(error);
    podfmt_status status = admit(picture, error);
    if (status)
        return status;
    if (picture->width == 0 || picture->height == 0)
        return PODFMT_OK;
    if (!rgba || (uint64_t)picture->width * picture->height > capacity / 4)
        return error_set(error, PODFMT_ERROR_ARGUMENT,
                         "the buffer has no room for %" PRIu32 " x %" PRIu32 " pixels of 4 bytes",
                         picture->width, picture->height);

    struct channel channels[3];
    prepare_channels(picture->masks, channels);
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = row_of(picture, y);
        for (size_t x = 0; x < picture->width; x++, rgba += 4) {
            get_color(picture, channels, get_pixel(row, x, picture->bits), rgba);
            rgba[3] = 255;
        }
    }
    return PODFMT_OK;
}

/* Repainting */

struct painter {
    podfmt_picture picture;
    struct channel channels[3];
    bool used[256];
};

/* Of equally near colors it takes one that the picture uses: in a recovered palette the others are
 * guesses. */
static uint32_t nearest_index(const struct painter *painter, const uint8_t *rgb)
{
    uint32_t best = 0, best_distance = UINT32_MAX;
    for (uint32_t i = 0; i < painter->picture.color_count; i++) {
        uint32_t distance = !painter->used[i];
        for (int c = 0; c < 3; c++) {
            int difference = painter->picture.palette[i][c] - rgb[c];
            distance += 2 * (uint32_t)(difference * difference);
        }
        if (distance < best_distance) {
            best_distance = distance;
            best = i;
        }
    }
    return best;
}

/* Bits outside the masks stay. */
static uint32_t nearest_pixel(const struct painter *painter, uint32_t pixel, const uint8_t *rgb)
{
    if (painter->picture.bits <= 8)
        return nearest_index(painter, rgb);
    for (int i = 0; i < 3; i++) {
        const struct channel *c = &painter->channels[i];
        pixel = (pixel & ~painter->picture.masks[i]) | (rgb[i] * c->most + 127) / 255 << c->shift;
    }
    return pixel;
}

static void repaint(struct painter *painter, const uint8_t *rgba)
{
    const podfmt_picture *picture = &painter->picture;
    prepare_channels(picture->masks, painter->channels);
    for (uint32_t y = 0; y < picture->height && picture->bits <= 8; y++)
        for (size_t x = 0; x < picture->width; x++)
            painter->used[get_pixel(row_of(picture, y), x, picture->bits)] = true;

    for (uint32_t y = 0; y < picture->height; y++)
        for (size_t x = 0; x < picture->width; x++, rgba += 4) {
            uint8_t *row = (uint8_t *)row_of(picture, y), old[3];
            uint32_t pixel = get_pixel(row, x, picture->bits);
            get_color(picture, painter->channels, pixel, old);
            if (memcmp(old, rgba, sizeof old) != 0)
                put_pixel(row, x, picture->bits, nearest_pixel(painter, pixel, rgba));
        }
}

/* Whether a color that is far from any gray is among `count` pixels. */
static bool has_color(const uint8_t *rgba, size_t count)
{
    for (; count > 0; count--, rgba += 4)
        for (int c = 0; c < 3; c++)
            if (rgba[c] - rgba[(c + 1) % 3] > NEAR_LEVELS)
                return true;
    return false;
}

/* No count, size or offset depends on pixels, and nothing here can fail halfway. */
podfmt_status podfmt_set_picture(podfmt_file *file, const char *path, const uint8_t *rgba,
                                 uint32_t width, uint32_t height, const uint8_t *palette,
                                 podfmt_error *error)
{
    if (!rgba)
        return error_null(error);
    struct painter painter = {0};
    podfmt_picture *picture = &painter.picture;
    podfmt_status status = podfmt_get_picture(file, path, picture, error);
    if (status || (status = admit(picture, error)))
        return status;
    if (width != picture->width || height != picture->height)
        return error_at(error, PODFMT_ERROR_VALUE, path,
                        "is %" PRIu32 " x %" PRIu32 " pixels, not %" PRIu32 " x %" PRIu32,
                        picture->width, picture->height, width, height);
    if (!palette && picture->flags & PODFMT_PICTURE_ZERO_PALETTE &&
        has_color(rgba, (size_t)width * height))
        return error_at(error, PODFMT_ERROR_VALUE, path,
                        "has no palette, only zeros, so it cannot take colors; paint a 16-bit "
                        "version and convert it, or give the palette recovered from one");
    if (palette)
        memcpy(picture->palette, palette, sizeof picture->palette);
    repaint(&painter, rgba);
    return PODFMT_OK;
}

/* A zero palette */

static const struct texture_set *car_textures(const podfmt_file *file, bool of_16_bits)
{
    if (file->layout.kind != PODFMT_KIND_CAR || has_16_bit_pixels(&file->layout) != of_16_bits)
        return NULL;
    return &((const struct car *)file->root)->textures;
}

struct tally {
    uint64_t count, sums[3];
};

static void tally_page(const podfmt_picture *indexed, const podfmt_picture *colored,
                       struct tally *tallies)
{
    struct channel channels[3];
    prepare_channels(colored->masks, channels);
    for (uint32_t y = 0; y < indexed->height; y++)
        for (size_t x = 0; x < indexed->width; x++) {
            struct tally *tally = &tallies[row_of(indexed, y)[x]];
            uint8_t rgb[3];
            split_color(channels, get_pixel(row_of(colored, y / 2), x / 2, 16), rgb);
            tally->count++;
            for (int c = 0; c < 3; c++)
                tally->sums[c] += rgb[c];
        }
}

static bool stores_palette(const struct texture_set *set)
{
    return set->palette.count == PALETTE_SIZE && !all_zero(set->palette.items, PALETTE_SIZE);
}

podfmt_status podfmt_recover_palette(const podfmt_file *car, const podfmt_file *twin,
                                     uint8_t *palette, podfmt_error *error)
{
    if (!car || !twin || !palette)
        return error_null(error);
    const struct texture_set *indexed = car_textures(car, false),
                             *colored = car_textures(twin, true);
    const struct texture_set *lender = car_textures(twin, false);
    if (indexed && !stores_palette(indexed) && lender && stores_palette(lender)) {
        memcpy(palette, lender->palette.items, PALETTE_SIZE);
        return PODFMT_OK;
    }
    if (!indexed || !colored)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "a palette is recovered for an 8-bit POD car, from a 16-bit one");
    uint32_t pages = texture_page_count(indexed, &car->layout),
             twin_pages = texture_page_count(colored, &twin->layout);
    if (pages != twin_pages || pages == 0)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "the car has %" PRIu32 " texture pages and its twin %" PRIu32
                         ", so they give no palette",
                         pages, twin_pages);

    struct tally tallies[256] = {0};
    for (uint32_t i = 0; i < pages; i++) {
        podfmt_picture page, twin_page;
        texture_page_view(indexed, &car->layout, SMALL_PAGES, i, &page);
        texture_page_view(colored, &twin->layout, SMALL_PAGES, i, &twin_page);
        tally_page(&page, &twin_page, tallies);
    }
    /* An index that no texel has gets the color of one that some do, so that no paint is drawn to
     * it. */
    const struct tally *known = tallies;
    while (known < tallies + 255 && known->count == 0)
        known++;
    for (int i = 0; i < 256; i++) {
        if (tallies[i].count)
            known = &tallies[i];
        for (int c = 0; c < 3; c++)
            *palette++ =
                (uint8_t)(known->count ? (known->sums[c] + known->count / 2) / known->count : 0);
    }
    return PODFMT_OK;
}

/* How far a texel of the twin lies outside the colors of the four that the car has there. */
static int mismatch_at(const podfmt_picture *indexed, const uint8_t *palette, const uint8_t *rgb,
                       size_t x, uint32_t y)
{
    int most = 0;
    for (size_t c = 0; c < 3; c++) {
        int low = 255, high = 0;
        for (uint32_t k = 0; k < 4; k++) {
            int level = palette[3 * (size_t)row_of(indexed, 2 * y + k / 2)[2 * x + k % 2] + c];
            low = level < low ? level : low;
            high = level > high ? level : high;
        }
        int off = rgb[c] < low ? low - rgb[c] : rgb[c] - high;
        most = off > most ? off : most;
    }
    return most;
}

/* Two sizes of one picture differ a little along its edges. Other art differs in many texels, or
 * widely in a few. */
static bool pages_match(const podfmt_picture *indexed, const podfmt_picture *colored,
                        const uint8_t *palette)
{
    struct channel channels[3];
    prepare_channels(colored->masks, channels);
    uint32_t off = 0, far_off = 0, count = colored->width * colored->height;
    for (uint32_t y = 0; y < colored->height; y++)
        for (size_t x = 0; x < colored->width; x++) {
            uint8_t rgb[3];
            split_color(channels, get_pixel(row_of(colored, y), x, 16), rgb);
            int levels = mismatch_at(indexed, palette, rgb, x, y);
            off += levels > 2 * NEAR_LEVELS;
            far_off += levels > 5 * NEAR_LEVELS;
        }
    return off <= count / 64 && far_off <= count / 512;
}

/* A twin that was painted over in one color fits any car, but gives all its indexes that color. */
static bool has_collapsed(const bool used[256], const uint8_t *palette)
{
    uint32_t count = 0, repeated = 0;
    const uint8_t *last = NULL;
    for (size_t i = 0; i < 256; i++)
        if (used[i]) {
            repeated += last && memcmp(last, palette + 3 * i, 3) == 0;
            last = palette + 3 * i;
            count++;
        }
    return count >= 16 && 4 * repeated > 3 * count;
}

bool twin_matches(const podfmt_file *car, const podfmt_file *twin, const uint8_t *palette)
{
    const struct texture_set *indexed = car_textures(car, false),
                             *colored = car_textures(twin, true);
    bool used[256] = {0};
    for (uint32_t i = 0; colored && i < indexed->pages.count; i++) {
        podfmt_picture page, twin_page;
        texture_page_view(indexed, &car->layout, SMALL_PAGES, i, &page);
        texture_page_view(colored, &twin->layout, SMALL_PAGES, i, &twin_page);
        if (!pages_match(&page, &twin_page, palette))
            return false;
        for (size_t k = 0; k < (size_t)page.width * page.height; k++)
            used[page.pixels[k]] = true;
    }
    return !has_collapsed(used, palette);
}
