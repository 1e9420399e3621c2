/* From pieces to pixels, a band of rows at a time. */
#include "draw/pixel.h"
#include "draw/shot.h"

#include <string.h>

/* Of faces in one plane the later one shows, as a decal should, whatever rounding made of them. */
#define LATER_WINS 1.000002F

/* Work is counted in samples tested for depth. The games' scenes take under 10 for each sample. */
enum {
    WORK_FOR_EACH_SAMPLE = 200,
    WORK_FOR_ANY_FRAME = 1 << 27,
    SPAN_WORK = 8,
    GLASS_WORK = 5
};

enum {
    PROGRESS_ROWS = 16 * BAND_ROWS
};

struct band {
    const struct shot *shot;
    int32_t top, bottom;
    size_t stride;
    float *depths;
    uint32_t *owners; /* the nearest piece, or 0 */
    uint32_t *colors;
    uint32_t *spare; /* two rows */
    uint64_t work, most_work;
};

struct span {
    int32_t x, count; /* the count may be 0 or less */
};

static inline struct span span_at(const struct shot_piece *piece, int32_t y, int32_t width)
{
    const struct edge *bent = y < piece->middle ? &piece->upper : &piece->lower;
    int32_t a = (int32_t)((piece->tall.origin + piece->tall.slope * (uint64_t)y) >> 32);
    int32_t b = (int32_t)((bent->origin + bent->slope * (uint64_t)y) >> 32);
    int32_t left = piece->tall_is_left ? a : b, right = piece->tall_is_left ? b : a;
    left = left > 0 ? left : 0;
    right = right < width ? right : width;
    return (struct span){left, right - left};
}

static inline size_t index_of(const struct band *band, int32_t x, int32_t y)
{
    return (size_t)(y - band->top) * band->stride + (size_t)x;
}

static inline int32_t first_row(const struct band *band, const struct shot_piece *piece)
{
    return piece->top > band->top ? piece->top : band->top;
}

static inline int32_t end_row(const struct band *band, const struct shot_piece *piece)
{
    return piece->bottom < band->bottom ? piece->bottom : band->bottom;
}

static inline void claim_span(float *restrict depths, uint32_t *restrict owners, int32_t count,
                              float start, float step, uint32_t owner)
{
    for (int32_t i = 0; i < in_whole_lanes(count); i++) {
        float depth = start + step * (float)i, old_depth = depths[i];
        uint32_t old_owner = owners[i];
        bool wins = (i < count) & (depth * LATER_WINS > old_depth);
        depths[i] = wins ? depth : old_depth;
        owners[i] = wins ? owner : old_owner;
    }
}

static void claim_samples(struct band *band, uint32_t owner)
{
    const struct shot_piece piece = band->shot->pieces[owner];
    int32_t width = band->shot->width, end = end_row(band, &piece);
    for (int32_t y = first_row(band, &piece); y < end; y++) {
        struct span span = span_at(&piece, y, width);
        band->work += SPAN_WORK;
        if (span.count <= 0)
            continue;
        size_t at = index_of(band, span.x, y);
        claim_span(band->depths + at, band->owners + at, span.count,
                   plane_at(&piece.depth, span.x, y), (float)piece.depth.across, owner);
        band->work += (uint32_t)span.count;
    }
}

static inline uint64_t pair_at(const uint32_t *owners)
{
    uint64_t pair;
    memcpy(&pair, owners, sizeof pair);
    return pair;
}

/* The row ends with an owner that no piece is. */
static inline int32_t run_length(const uint32_t *owners)
{
    uint64_t same = owners[0] * UINT64_C(0x100000001);
    int32_t count = 1;
    while (((pair_at(owners + count) ^ same) | (pair_at(owners + count + 2) ^ same)) == 0)
        count += 4;
    while (owners[count] == owners[0])
        count++;
    return count;
}

static void shade_row(const struct band *band, int32_t y, uint32_t background)
{
    const struct shot *shot = band->shot;
    uint32_t *owners = band->owners + index_of(band, 0, y);
    uint32_t *colors = band->colors + index_of(band, 0, y);
    owners[shot->width] = UINT32_MAX;
    for (int32_t x = 0, count; x < shot->width; x += count) {
        count = run_length(owners + x);
        if (owners[x]) {
            uint32_t triangle = shot->pieces[owners[x]].triangle;
            shade_span(shot_surface(shot, triangle), x, y, count, colors + x);
        } else {
            for (int32_t i = 0; i < count; i++)
                colors[x + i] = background;
        }
    }
}

static void cut_out_span(float *restrict depths, uint32_t *restrict colors,
                         const uint32_t *restrict texels, int32_t count, float start, float step)
{
    for (int32_t i = 0; i < count; i++) {
        float depth = start + step * (float)i, old_depth = depths[i];
        uint32_t texel = texels[i], old_color = colors[i];
        bool wins = (texel >> 31 != 0) & (depth * LATER_WINS > old_depth);
        depths[i] = wins ? depth : old_depth;
        colors[i] = wins ? texel | OPAQUE_BITS : old_color;
    }
}

/* `share` and the weights are in 256ths. Two channels go through each multiplication. */
static void blend_span(const float *restrict depths, uint32_t *restrict colors,
                       const uint32_t *restrict texels, int32_t count, float start, float step,
                       uint32_t share)
{
    for (int32_t i = 0; i < in_whole_lanes(count); i++) {
        bool shows = (i < count) & ((start + step * (float)i) * LATER_WINS > depths[i]);
        uint32_t over = texels[i] | OPAQUE_BITS, under = colors[i];
        uint32_t weight = ((texels[i] >> 24) + (texels[i] >> 31)) * share >> 8;
        weight = shows ? weight : 0;
        uint32_t even =
            (over & EVERY_OTHER_BYTE) * weight + (under & EVERY_OTHER_BYTE) * (256 - weight);
        uint32_t odd = (over >> 8 & EVERY_OTHER_BYTE) * weight +
                       (under >> 8 & EVERY_OTHER_BYTE) * (256 - weight);
        colors[i] =
            ((even + 0x800080) >> 8 & EVERY_OTHER_BYTE) | ((odd + 0x800080) & ~EVERY_OTHER_BYTE);
    }
}

static void draw_see_through(struct band *band, const struct shot_piece *piece)
{
    const struct surface *surface = shot_surface(band->shot, piece->triangle);
    for (int32_t y = first_row(band, piece); y < end_row(band, piece); y++) {
        struct span span = span_at(piece, y, band->shot->width);
        band->work += (uint64_t)GLASS_WORK * SPAN_WORK;
        if (span.count <= 0)
            continue;
        size_t at = index_of(band, span.x, y);
        float start = plane_at(&piece->depth, span.x, y), step = (float)piece->depth.across;
        shade_span(surface, span.x, y, span.count, band->spare);
        if (surface->paint->flags & PODFMT_MATERIAL_BLEND)
            blend_span(band->depths + at, band->colors + at, band->spare, span.count, start, step,
                       (uint32_t)(surface->paint->color[3] * 256));
        else
            cut_out_span(band->depths + at, band->colors + at, band->spare, span.count, start,
                         step);
        band->work += (uint64_t)GLASS_WORK * (uint32_t)span.count;
    }
}

/* Sets each pixel of a row to the mean of its samples. */
static void resolve_row(const struct band *band, int32_t y, uint8_t *restrict rgba)
{
    size_t width = (size_t)band->shot->width, side = (size_t)band->shot->side;
    const uint32_t *restrict colors = band->colors + index_of(band, 0, y);
    if (side == 1) {
        for (size_t x = 0; x < width; x++)
            store_pixel(rgba + 4 * x, colors[x]);
        return;
    }
    uint32_t *restrict even = band->spare, *restrict odd = band->spare + band->stride;
    memset(band->spare, 0, 2 * band->stride * sizeof *band->spare);
    for (size_t row = 0; row < side; row++, colors += band->stride) {
        for (size_t x = 0; x < width; x++) {
            even[x] += colors[x] & EVERY_OTHER_BYTE;
            odd[x] += colors[x] >> 8 & EVERY_OTHER_BYTE;
        }
    }
    uint32_t inverse = 65536 / (uint32_t)(side * side);
    for (size_t x = 0; x < width; x += side, rgba += 4) {
        uint32_t red_blue = 0, green_alpha = 0;
        for (size_t i = 0; i < side; i++) {
            red_blue += even[x + i];
            green_alpha += odd[x + i];
        }
        uint32_t sums[4] = {red_blue & 0xFFFF, green_alpha & 0xFFFF, red_blue >> 16,
                            green_alpha >> 16};
        for (int c = 0; c < 4; c++)
            rgba[c] = (uint8_t)((sums[c] * inverse + 32768) >> 16);
    }
}

/* False if the work runs out. */
static bool draw_band(struct band *band, uint32_t first, uint32_t background)
{
    const struct shot *shot = band->shot;
    memset(band->depths, 0, BAND_ROWS * band->stride * sizeof *band->depths);
    memset(band->owners, 0, BAND_ROWS * band->stride * sizeof *band->owners);
    uint32_t i = first;
    for (; i && i < shot->first_see_through && band->work < band->most_work;
         i = shot->pieces[i].next)
        claim_samples(band, i);
    for (int32_t y = band->top; y < band->bottom; y++)
        shade_row(band, y, background);
    for (; i && band->work < band->most_work; i = shot->pieces[i].next)
        draw_see_through(band, &shot->pieces[i]);
    return i == 0;
}

/* Merges two lists in the order of drawing, without the pieces that end above `top`. */
static uint32_t merge(struct shot_piece *pieces, uint32_t a, uint32_t b, int32_t top)
{
    uint32_t first = 0, *link = &first;
    while (a || b) {
        uint32_t *from = a && (!b || a < b) ? &a : &b, i = *from;
        *from = pieces[i].next;
        if (pieces[i].bottom > top) {
            *link = i;
            link = &pieces[i].next;
        }
    }
    *link = 0;
    return first;
}

/* For each band, a list of the pieces that start in it. */
static uint32_t *sort_into_bands(struct shot *shot)
{
    size_t count = (size_t)shot->height / BAND_ROWS + 1;
    uint32_t *starts = reserve(shot, &shot->workspace->band_starts, count, sizeof *starts);
    if (!starts)
        return NULL;
    memset(starts, 0, count * sizeof *starts);
    for (uint32_t i = shot->piece_count - 1; i > 0; i--) {
        uint32_t *start = &starts[shot->pieces[i].top / BAND_ROWS];
        shot->pieces[i].next = *start;
        *start = i;
    }
    return starts;
}

bool shot_raster(struct shot *shot, uint32_t background, uint8_t *rgba)
{
    size_t stride = (size_t)in_whole_lanes(shot->width) + 4 * (size_t)LANES;
    size_t area = stride * BAND_ROWS;
    const uint32_t *starts = sort_into_bands(shot);
    uint32_t *words = reserve(shot, &shot->workspace->band, 3 * area + 2 * stride, sizeof *words);
    if (!starts || !words)
        return false;
    uint64_t samples = (uint64_t)shot->width * (uint64_t)shot->height;
    struct band band = {.shot = shot,
                        .stride = stride,
                        .depths = shot->workspace->band.items,
                        .owners = words + area,
                        .colors = words + 2 * area,
                        .spare = words + 3 * area,
                        .most_work = WORK_FOR_ANY_FRAME + WORK_FOR_EACH_SAMPLE * samples};
    uint32_t first = 0;
    for (band.top = 0; band.top < shot->height; band.top = band.bottom) {
        band.bottom = band.top + BAND_ROWS < shot->height ? band.top + BAND_ROWS : shot->height;
        first = merge(shot->pieces, first, *starts++, band.top);
        if (!draw_band(&band, first, background))
            error_set(shot->voice->error, PODFMT_ERROR_LIMIT,
                      "the faces cover the picture over %d times, which is more than the "
                      "renderer draws",
                      WORK_FOR_EACH_SAMPLE / GLASS_WORK);
        else if (band.top % PROGRESS_ROWS == 0)
            voice_progress(shot->voice, "drawing", (double)band.top / shot->height);
        if (shot->voice->error->code)
            return false;
        for (int32_t y = band.top; y < band.bottom; y += shot->side) {
            resolve_row(&band, y, rgba);
            rgba += (size_t)(shot->width / shot->side) * 4;
        }
    }
    return true;
}
