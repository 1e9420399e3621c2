/* PNG, through libspng. Its allocator has no user pointer, so its own rows come from malloc. */
#include "exchange/media/codecs.h"

#include <spng.h>
#include <string.h>
#include <zlib.h>

enum {
    MAX_CHUNKS_SIZE = 64 << 20 /* of the texts and profiles, which can be compressed */
};

static bool refuse_png(struct decoding *d, int status)
{
    if (status == SPNG_EMEM)
        return decoding_fail(d, PODFMT_ERROR_MEMORY, "out of memory");
    return decoding_fail(d, PODFMT_ERROR_DAMAGED, "the PNG is damaged: %s",
                         status == SPNG_IO_EOF ? "it is cut short" : spng_strerror(status));
}

/* In place, to the nearest value. libspng itself would drop the low byte. */
static void narrow_samples(uint8_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t wide;
        memcpy(&wide, samples + 2 * i, sizeof wide);
        samples[i] = (uint8_t)((wide + 128) / 257);
    }
}

static bool read_png(struct decoding *d, spng_ctx *png)
{
    struct spng_ihdr header;
    spng_set_chunk_limits(png, INT32_MAX, MAX_CHUNKS_SIZE);
    spng_set_png_buffer(png, d->data, d->size);
    int status = spng_get_ihdr(png, &header);
    if (status)
        return refuse_png(d, status);
    bool wide = header.bit_depth == 16;
    if (!decoding_start(d, header.width, header.height, wide ? 8 : 4))
        return false;
    size_t samples = (size_t)d->width * d->height * 4;
    status = spng_decode_image(png, d->rgba, wide ? 2 * samples : samples,
                               wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status)
        return refuse_png(d, status);
    if (wide)
        narrow_samples(d->rgba, samples);
    return true;
}

bool decode_png(struct decoding *d)
{
    spng_ctx *png = spng_ctx_new(0);
    bool ok = png ? read_png(d, png) : refuse_png(d, SPNG_EMEM);
    spng_ctx_free(png);
    return ok;
}

static bool is_opaque(const uint8_t *rgba, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rgba[i * 4 + 3] != 255)
            return false;
    return true;
}

static int on_write(spng_ctx *png, void *out, void *data, size_t size)
{
    (void)png;
    return buffer_write(out, data, size) ? SPNG_IO_ERROR : 0;
}

/* One filter for all rows: to try each on every row takes longer than the compression. */
struct packing {
    int filter, level;
};

/* The games' pictures have few colors, whose repeats a filter would hide. */
static const struct packing FOR_TEXTURES = {SPNG_DISABLE_FILTERING, 1};
static const struct packing FOR_ANY = {SPNG_FILTER_CHOICE_SUB, 4};

/* NULL without memory, which finish_png reports. */
static spng_ctx *start_png(struct buffer *out, struct spng_ihdr header,
                           const struct packing *packing)
{
    spng_ctx *png = job_ok(out->job) ? spng_ctx_new(SPNG_CTX_ENCODER) : NULL;
    if (png && spng_set_png_stream(png, on_write, out) == 0) {
        spng_set_ihdr(png, &header);
        spng_set_option(png, SPNG_FILTER_CHOICE, packing->filter);
        spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, packing->level);
        spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, Z_DEFAULT_STRATEGY);
        return png;
    }
    spng_ctx_free(png);
    return NULL;
}

static bool finish_png(struct job *job, spng_ctx *png, int status)
{
    spng_ctx_free(png);
    if (status == SPNG_EMEM || status == SPNG_EZLIB_INIT)
        job_fail(job, PODFMT_ERROR_MEMORY, "out of memory");
    else if (status != 0 && status != SPNG_EOI)
        job_fail(job, PODFMT_ERROR_VALUE, "cannot make a PNG: %s", spng_strerror(status));
    return job_ok(job);
}

/* `rgb` has room for a row without alpha, or is NULL to keep the alpha. */
static int write_rows(spng_ctx *png, const uint8_t *rgba, size_t width, uint8_t *rgb)
{
    int status = spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                   SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (const uint8_t *row = rgba; status == 0; row += width * 4) {
        for (size_t x = 0; rgb && x < width; x++)
            memcpy(rgb + x * 3, row + x * 4, 3);
        status = spng_encode_row(png, rgb ? rgb : row, width * (rgb ? 3 : 4));
    }
    return status;
}

static bool add_packed(struct buffer *out, const uint8_t *rgba, uint32_t width, uint32_t height,
                       const struct packing *packing)
{
    uint8_t *rgb = is_opaque(rgba, (size_t)width * height) ? job_take(out->job, width, 3) : NULL;
    struct spng_ihdr header = {.width = width, .height = height, .bit_depth = 8};
    header.color_type = rgb ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_ctx *png = start_png(out, header, packing);
    int status = png ? write_rows(png, rgba, width, rgb) : SPNG_EMEM;
    job_free(out->job, rgb);
    return finish_png(out->job, png, status);
}

bool add_png(struct buffer *out, const uint8_t *rgba, uint32_t width, uint32_t height)
{
    return add_packed(out, rgba, width, height, &FOR_TEXTURES);
}

bool add_smooth_png(struct buffer *out, const uint8_t *rgba, uint32_t width, uint32_t height)
{
    return add_packed(out, rgba, width, height, &FOR_ANY);
}

bool add_line_art(struct buffer *out, const struct line_art *art)
{
    struct spng_ihdr header = {.width = art->width, .height = art->height, .bit_depth = 1};
    header.color_type = SPNG_COLOR_TYPE_INDEXED;
    struct spng_plte colors = {2, {{255, 255, 255, 0}, {art->ink[0], art->ink[1], art->ink[2], 0}}};
    struct spng_trns clear = {.n_type3_entries = 1};
    spng_ctx *png = start_png(out, header, &FOR_TEXTURES);
    if (!png)
        return finish_png(out->job, NULL, SPNG_EMEM);
    spng_set_plte(png, &colors);
    spng_set_trns(png, &clear);
    return finish_png(out->job, png,
                      spng_encode_image(png, art->bits, line_art_stride(art->width) * art->height,
                                        SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
}
