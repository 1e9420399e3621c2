/* A palette is built by splitting: the group of colors with the largest error is cut at its mean,
 * across its widest channel, until there are 255. All of it is in integers or exact doubles' sums
 * in a fixed order, so it is the same everywhere. */
#include "make/pages/palette.h"

#include "core/bytes.h"

#include <math.h>
#include <string.h>

enum {
    RGB565_COLORS = 1 << 16,
    DARKEST_RGB565 = 0x0020,
    FAR = 48 /* in each channel */
};

/* How much the eye minds an error in red, green and blue. */
static const int sensitivity[3] = {3, 4, 2};

static uint32_t rgb565_of(const uint8_t *rgb)
{
    return (rgb[0] * 31u + 127) / 255 << 11 | (rgb[1] * 63u + 127) / 255 << 5 |
           (rgb[2] * 31u + 127) / 255;
}

struct shade {
    double weight, sums[3];
};

struct census {
    struct shade shades[RGB565_COLORS];
};

struct census *census_new(struct pool *pool)
{
    return pool_take(pool, 1, sizeof(struct census));
}

void census_add(struct census *census, struct texel texel, uint32_t weight)
{
    bool black = all_zero(texel.rgb, sizeof texel.rgb);
    if (texel.kind < TEXEL_SOLID || (black && texel.kind == TEXEL_OPAQUE))
        return;
    texel.rgb[1] |= black ? 4 : 0;
    struct shade *shade = &census->shades[rgb565_of(texel.rgb)];
    shade->weight += weight;
    for (int c = 0; c < 3; c++)
        shade->sums[c] += (double)weight * texel.rgb[c];
}

/* Shades that will share an index. */
struct group {
    struct shade *first, *end;
    double mean[3], error;
    int widest;
};

/* A rare color counts for more than its share, or a small badge would lose its own. */
static struct group group_of(struct shade *first, struct shade *end)
{
    struct group group = {.first = first, .end = end};
    double total = 0, errors[3] = {0};
    for (const struct shade *shade = first; shade < end; shade++) {
        total += shade->weight;
        for (int c = 0; c < 3; c++)
            group.mean[c] += shade->sums[c];
    }
    for (int c = 0; c < 3; c++) {
        group.mean[c] /= total;
        for (const struct shade *shade = first; shade < end; shade++) {
            double off = shade->sums[c] / shade->weight - group.mean[c];
            errors[c] += sensitivity[c] * off * off * sqrt(shade->weight);
        }
        group.error += errors[c];
        group.widest = errors[c] > errors[group.widest] ? c : group.widest;
    }
    return group;
}

/* Puts the shades below the mean first, and gives the first of the others. */
static struct shade *divide(const struct group *group)
{
    struct shade *middle = group->first;
    for (struct shade *shade = group->first; shade < group->end; shade++)
        if (shade->sums[group->widest] / shade->weight < group->mean[group->widest]) {
            struct shade low = *shade;
            *shade = *middle;
            *middle++ = low;
        }
    return middle;
}

void palette_build(struct census *census, uint8_t palette[PALETTE_SIZE])
{
    struct shade *end = census->shades;
    for (uint32_t i = 0; i < RGB565_COLORS; i++)
        if (census->shades[i].weight > 0)
            *end++ = census->shades[i];
    struct group groups[255];
    size_t count = 0;
    if (end > census->shades)
        groups[count++] = group_of(census->shades, end);
    while (count > 0 && count < COUNT_OF(groups)) {
        struct group *worst = groups;
        for (struct group *group = groups; group < groups + count; group++)
            worst = group->error > worst->error ? group : worst;
        if (worst->error < 0.25)
            break;
        struct shade *middle = divide(worst);
        groups[count++] = group_of(middle, worst->end);
        *worst = group_of(worst->first, middle);
    }
    memset(palette, 0, PALETTE_SIZE);
    /* With nothing but black, one gray tells it from a palette of zeros. */
    memset(palette + 3, 128, 3);
    for (size_t i = 0; i < count; i++) {
        uint8_t *rgb = palette + 3 * (i + 1);
        for (int c = 0; c < 3; c++)
            rgb[c] = (uint8_t)(groups[i].mean[c] + 0.5);
        rgb[1] |= all_zero(rgb, 3);
    }
    memset(census, 0, sizeof *census);
}

static int distance_of(const uint8_t *a, const uint8_t *b)
{
    int sum = 0;
    for (int c = 0; c < 3; c++)
        sum += sensitivity[c] * (a[c] - b[c]) * (a[c] - b[c]);
    return sum;
}

void matcher_start(struct matcher *matcher, const uint8_t palette[PALETTE_SIZE])
{
    static const uint8_t black[3];
    *matcher = (struct matcher){.palette = palette};
    for (size_t green = 0; green < 256; green++) {
        matcher->first_of_green[green] = matcher->color_count;
        for (size_t i = 0; i < 256; i++)
            if (palette[3 * i + 1] == green &&
                memcmp(palette + 3 * i, palette + 3 * ((i + 255) % 256), 3) != 0)
                matcher->by_green[matcher->color_count++] = (uint8_t)i;
    }
    const uint8_t *darkest = palette;
    for (const uint8_t *rgb = palette; rgb < palette + PALETTE_SIZE; rgb += 3)
        darkest = distance_of(rgb, black) < distance_of(darkest, black) ? rgb : darkest;
    matcher->black = (uint8_t)((darkest - palette) / 3);
    matcher->has_black = all_zero(darkest, 3);
}

struct match {
    int distance;
    uint8_t index;
};

/* Looks both ways from the texel's green, until green alone is further than the best. */
static struct match search(const struct matcher *matcher, struct texel texel)
{
    bool shuns_black = texel.kind == TEXEL_SOLID && matcher->has_black;
    const uint8_t *darkest = matcher->palette + 3 * (size_t)matcher->black;
    struct match best = {shuns_black ? INT32_MAX : distance_of(darkest, texel.rgb), matcher->black};
    int start = matcher->first_of_green[texel.rgb[1]];
    for (int step = -1; step <= 1; step += 2)
        for (int at = start - (step < 0); at >= 0 && at < matcher->color_count; at += step) {
            const uint8_t *rgb = matcher->palette + 3 * (size_t)matcher->by_green[at];
            int green = rgb[1] - texel.rgb[1], distance = distance_of(rgb, texel.rgb);
            if (sensitivity[1] * green * green > best.distance)
                break;
            if (distance < best.distance && !(shuns_black && all_zero(rgb, 3)))
                best = (struct match){distance, matcher->by_green[at]};
        }
    return best;
}

static void store_indexes(const struct texel *texels, size_t count, struct matcher *matcher,
                          uint8_t *pixels)
{
    struct match found = {0};
    for (size_t i = 0; i < count; i++) {
        if (texels[i].kind == TEXEL_CLEAR) {
            pixels[i] = matcher->black;
            matcher->clear_count++;
        } else if (texels[i].kind != TEXEL_UNSET) {
            if (i == 0 || memcmp(&texels[i], &texels[i - 1], sizeof *texels) != 0)
                found = search(matcher, texels[i]);
            pixels[i] = found.index;
            matcher->count++;
            matcher->far_count += found.distance > 9 * FAR * FAR;
        }
    }
}

void store_texels(const struct texel *texels, size_t count, struct matcher *matcher,
                  uint8_t *pixels)
{
    if (matcher) {
        store_indexes(texels, count, matcher, pixels);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = texels[i].kind == TEXEL_CLEAR ? 0 : rgb565_of(texels[i].rgb);
        if (pixel == 0 && texels[i].kind == TEXEL_SOLID)
            pixel = DARKEST_RGB565;
        if (texels[i].kind != TEXEL_UNSET)
            store_number(pixels + 2 * i, 2, pixel);
    }
}

bool warn_of_palette(const struct voice *voice, const struct matcher *matcher, const char *what)
{
    if (matcher->clear_count && !matcher->has_black &&
        !voice_warn(voice, "the 8-bit palette has no black, so what is clear in %s is dark", what))
        return false;
    return 100 * matcher->far_count <= matcher->count ||
           voice_warn(voice, "the 8-bit palette has no near color for %u%% of the texels of %s",
                      (unsigned)(100 * matcher->far_count / matcher->count), what);
}
