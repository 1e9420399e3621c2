/* docs/formats/pictures.md */
#include "core/probe.h"
#include "formats.h"
#include "pod/container.h"
#include "pod/layouts.h"
#include "pod/rgba.h"
#include "view_ids.h"
#include <inttypes.h>

/* Picture sets */

enum {
    SET_HEADER = 12,
    PICTURE_SIZE = 16,
    SET_PALETTE_SIZE = 512
};

struct picture {
    uint16_t width, height;
    uint32_t id, offset;
    int16_t palette;
    uint16_t reserved;
};

struct picture_set {
    struct list pictures, palettes, pixels;
};

static uint64_t picture_bytes(const struct picture *picture)
{
    return (uint64_t)picture->width * picture->height * (picture->palette == -1 ? 2 : 1);
}

static bool has_pixels(const struct picture *picture, uint32_t pixel_bytes)
{
    return picture->offset + picture_bytes(picture) <= pixel_bytes;
}

static bool has_palette(const struct picture *picture, uint32_t palette_count)
{
    return picture->palette == -1 ||
           (picture->palette >= 0 && (uint32_t)picture->palette < palette_count);
}

static void give_picture(struct walker *w, const struct picture *picture,
                         const struct picture_set *set)
{
    bool direct = picture->palette == -1;
    podfmt_picture view = {
        .width = picture->width,
        .height = picture->height,
        .stride = picture->width * (direct ? 2 : 1),
        .bits = direct ? 16 : 8,
        .id = picture->id,
    };
    if (direct)
        memcpy(view.masks, rgb555_masks, sizeof view.masks);

    uint64_t palettes_at = SET_HEADER + (uint64_t)PICTURE_SIZE * set->pictures.count;
    uint64_t pixels_at = palettes_at + (uint64_t)SET_PALETTE_SIZE * set->palettes.count;
    /* Pictures may share their pixels, so together they can be far larger than the file. */
    if (has_pixels(picture, set->pixels.count) && has_palette(picture, set->palettes.count) &&
        walk_spend(w, picture_bytes(picture))) {
        const uint8_t *colors =
            direct ? NULL
                   : walk_span(w, set->palettes.items, palettes_at,
                               (uint64_t)SET_PALETTE_SIZE * (uint16_t)picture->palette,
                               SET_PALETTE_SIZE);
        if (colors)
            rgb555_palette(colors, &view);
        view.pixels = walk_span(w, set->pixels.items, pixels_at, picture->offset,
                                (size_t)picture_bytes(picture));
    }
    walk_give(w, NULL, VIEW_PICTURE, &view);
}

static void check_picture(struct walker *w, void *record, const void *context)
{
    const struct picture *picture = record;
    const struct picture_set *set = context;
    if (!has_pixels(picture, set->pixels.count))
        walk_warn(w, NULL, "ends at byte %" PRIu64 " of pixels, which has only %" PRIu32,
                  picture->offset + picture_bytes(picture), set->pixels.count);
}

static void walk_picture(struct walker *w, void *record, const void *set)
{
    struct picture *picture = record;
    walk_u16(w, "width", &picture->width);
    walk_u16(w, "height", &picture->height);
    walk_u32(w, "id", &picture->id);
    walk_u32(w, "offset", &picture->offset);
    walk_reference(
        w, "palette", PODFMT_TYPE_I16, &picture->palette,
        INTO(&((const struct picture_set *)set)->palettes, "palettes", .may_be_none = true));
    walk_u16(w, "reserved", &picture->reserved);
    walk_check(w, check_picture, picture, set);
    if (walk_wants(w, VIEW_PICTURE))
        give_picture(w, picture, set);
}

static void walk_palette(struct walker *w, void *colors, const void *context)
{
    (void)context;
    walk_bytes(w, NULL, colors, SET_PALETTE_SIZE);
}

static uint64_t set_size(uint64_t pictures, uint64_t pixel_bytes, uint64_t palettes)
{
    return SET_HEADER + PICTURE_SIZE * pictures + SET_PALETTE_SIZE * palettes + pixel_bytes;
}

static void walk_picture_set(struct walker *w, void *root, const void *context)
{
    static const struct picture direct = {.palette = -1};
    static const struct item picture_item = {walk_picture, sizeof(struct picture), PICTURE_SIZE,
                                             .blank = &direct};
    static const struct item palette_item = {walk_palette, PACKED(uint8_t[SET_PALETTE_SIZE]),
                                             .plain = true};
    struct picture_set *set = root;
    (void)context;
    walk_count(w, "pictures", &set->pictures, 4);
    walk_blob_size(w, &set->pixels);
    walk_count(w, "palettes", &set->palettes, 4);
    walk_need(w, "pictures",
              set_size(set->pictures.count, set->pixels.count, set->palettes.count) - SET_HEADER);
    walk_items(w, "pictures", &picture_item, &set->pictures, set);
    walk_items(w, "palettes", &palette_item, &set->palettes, NULL);
    walk_blob(w, "pixels", &set->pixels, set->pixels.count, 0);
}

static uint64_t declared_size(const struct probe *probe)
{
    return set_size(load32(probe->head), load32(probe->head + 4), load32(probe->head + 8));
}

static bool probe_picture_set(struct probe *probe)
{
    return declared_size(probe) == probe->source->size;
}

/* Disks are .IMG too. So a longer file needs the name and more than zeros, and a shorter one also a
 * first picture that makes sense. */
static bool guess_picture_set(struct probe *probe)
{
    const uint8_t *head = probe->head, *first = head + SET_HEADER;
    uint32_t pictures = load32(head), pixel_bytes = load32(head + 4), palettes = load32(head + 8);
    uint64_t size = declared_size(probe);
    if (!probe_name_ends_with(probe, ".IMG") || size == SET_HEADER)
        return false;
    struct picture picture = {
        (uint16_t)load_number(first, 2),
        (uint16_t)load_number(first + 2, 2),
        .offset = load32(first + 8),
        .palette = (int16_t)load_number(first + 12, 2),
    };
    return size < probe->source->size ||
           (pictures > 0 && size <= INT32_MAX && picture_bytes(&picture) > 0 &&
            has_pixels(&picture, pixel_bytes) && has_palette(&picture, palettes));
}

const struct format pictures_format = {
    "pictures",
    "picture set",
    sizeof(struct picture_set),
    walk_picture_set,
    .probe = probe_picture_set,
    .guess = guess_picture_set,
};

/* Stills */

struct still {
    struct container container;
    uint32_t milliseconds;
    uint8_t white_background;
    struct list bitmap;
};

enum {
    INFO_HEADER = 40,
    UNCOMPRESSED = 0,
    BIT_FIELDS = 3
};

static void view_bitmap_colors(const uint8_t *dib, uint64_t table, uint32_t count,
                               podfmt_picture *view)
{
    static const uint32_t rgb888_masks[] = {0xFF0000, 0xFF00, 0xFF};
    if (view->bits > 8) {
        for (size_t i = 0; i < 3; i++)
            view->masks[i] = load32(dib + 16) == BIT_FIELDS ? load32(dib + INFO_HEADER + 4 * i)
                             : view->bits == 16             ? rgb555_masks[i]
                                                            : rgb888_masks[i];
        return;
    }
    view->color_count = (uint32_t)least_of(count, 1u << view->bits);
    for (size_t i = 0; i < view->color_count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            view->palette[i][channel] = dib[table + 4 * i + 2 - channel];
}

/* Leaves `pixels` NULL for a bitmap that cannot be shown. */
static void view_bitmap(const struct list *bitmap, podfmt_picture *view)
{
    const uint8_t *dib = bitmap->items;
    *view = (podfmt_picture){0};
    if (bitmap->count < INFO_HEADER)
        return;
    uint32_t header = load32(dib), height = load32(dib + 8), compression = load32(dib + 16);
    uint32_t bits = view->bits = load_number(dib + 14, 2), colors = load32(dib + 32);
    bool top_first = height > INT32_MAX;
    view->width = load32(dib + 4);
    view->height = top_first ? 0 - height : height;
    if (compression != UNCOMPRESSED && compression != BIT_FIELDS) {
        view->flags = PODFMT_PICTURE_COMPRESSED;
        return;
    }

    if (colors == 0 && bits <= 8)
        colors = 1u << bits;
    uint64_t table =
        compression == BIT_FIELDS && header < INFO_HEADER + 12 ? INFO_HEADER + 12 : header;
    uint64_t rows = table + 4 * (uint64_t)colors,
             stride = ((uint64_t)view->width * bits + 31) / 32 * 4;
    if (header < INFO_HEADER || !is_pixel_size(bits) || stride == 0 || view->height == 0 ||
        rows > bitmap->count || view->height > (bitmap->count - rows) / stride)
        return;
    view_bitmap_colors(dib, table, colors, view);
    view->pixels = dib + rows + (top_first ? 0 : stride * (view->height - 1));
    view->stride = top_first ? (int32_t)stride : -(int32_t)stride;
}

static void check_bitmap(struct walker *w, void *bitmap, const void *context)
{
    podfmt_picture view;
    (void)context;
    view_bitmap(bitmap, &view);
    if (!view.pixels)
        walk_warn(w, "bitmap", "cannot be shown: %s",
                  view.flags & PODFMT_PICTURE_COMPRESSED ? "it is compressed"
                                                         : "its header does not fit its data");
}

static void walk_still_body(struct walker *w, void *root, const void *context)
{
    struct still *still = root;
    (void)context;
    walk_u32(w, "milliseconds", &still->milliseconds);
    walk_u8(w, "white_background", &still->white_background);
    walk_blob_size(w, &still->bitmap);
    walk_blob(w, "bitmap", &still->bitmap, still->bitmap.count,
              walk_wants(w, VIEW_PICTURE) ? BLOB_KEPT : 0);
    walk_check(w, check_bitmap, &still->bitmap, NULL);
    if (walk_wants(w, VIEW_PICTURE)) {
        podfmt_picture view;
        view_bitmap(&still->bitmap, &view);
        walk_give(w, "bitmap", VIEW_PICTURE, &view);
    }
}

static void walk_still(struct walker *w, void *root, const void *context)
{
    (void)context;
    walk_container(w, root, walk_still_body);
}

const struct format still_format = {
    "still",
    "still",
    sizeof(struct still),
    walk_still,
    .read = pod_read_best_layout,
    .start = container_start,
    .codec = container_codec,
};
