/* JPEG, BMP and TGA, through stb_image. It takes what a cut file lacks for zeros, so the bytes go
 * through a reader that sees when it asks for more than there is. */
#include "exchange/media/codecs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD /* the same pixels on every processor */
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
/* Zeroed, since a damaged file can leave pixels unwritten. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
/* Its arithmetic overflows on a damaged JPEG, so this file is compiled with -fwrapv. */
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("signed-integer-overflow"))),              \
                             apply_to = function)
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

struct source {
    const uint8_t *data;
    size_t left;
    const char *read_ahead; /* the decoder's own buffer, which it fills with more than it needs */
    bool cut;
};

static int on_read(void *user, char *to, int wanted)
{
    struct source *source = user;
    size_t given = (size_t)wanted < source->left ? (size_t)wanted : source->left;
    if (!source->read_ahead)
        source->read_ahead = to;
    if (given < (size_t)wanted && (given == 0 || to != source->read_ahead))
        source->cut = true;
    memcpy(to, source->data, given);
    source->data += given;
    source->left -= given;
    return (int)given;
}

static void on_skip(void *user, int wanted)
{
    struct source *source = user;
    size_t skipped = (size_t)wanted < source->left ? (size_t)wanted : source->left;
    source->data += skipped;
    source->left -= skipped;
}

static int on_end(void *user)
{
    return ((struct source *)user)->left == 0;
}

static bool is_jpeg(const struct decoding *d)
{
    size_t at = 0;
    while (at < d->size && d->data[at] == 0xFF)
        at++;
    return at > 0 && at < d->size && d->data[at] == 0xD8;
}

/* NULL for a TGA, which has no signature, and for all else. */
static const char *format_by_signature(const struct decoding *d)
{
    if (is_jpeg(d))
        return "JPEG";
    return d->size >= 14 && memcmp(d->data, "BM", 2) == 0 ? "BMP" : NULL;
}

static size_t byte_at(const struct decoding *d, size_t at)
{
    return at < d->size ? d->data[at] : 0;
}

static bool codes_fit(const struct decoding *d, size_t table, size_t end)
{
    while (table < end) {
        size_t codes = 0;
        for (size_t bits = 1; bits <= 16; bits++)
            codes += byte_at(d, table + bits);
        if (codes > 256)
            return false;
        table += 17 + codes;
    }
    return true;
}

/* Before 2.28, stb_image writes past a Huffman table that counts more than 256 codes. */
static bool huffman_tables_fit(const struct decoding *d)
{
    enum {
        TABLES = 0xC4,
        FIRST_RESTART = 0xD0,
        END = 0xD9
    };
    for (size_t at = 0; at < d->size; at++) {
        size_t marker = d->data[at] == 0xFF ? byte_at(d, at + 1) : 0;
        if (marker == END)
            break;
        if (marker == 0 || marker == 0xFF || (marker >= FIRST_RESTART && marker < END))
            continue;
        size_t end = at + 2 + (byte_at(d, at + 2) << 8 | byte_at(d, at + 3));
        if (marker == TABLES && !codes_fit(d, at + 4, end))
            return false;
        at = end - 1;
    }
    return true;
}

static bool refuse_picture(struct decoding *d, const char *format, bool cut)
{
    const char *cause = cut ? "it is cut short" : stbi_failure_reason();
    if (cause && strcmp(cause, "Out of memory") == 0)
        return decoding_fail(d, PODFMT_ERROR_MEMORY, "out of memory");
    bool unsupported = cause && strstr(cause, "not supported");
    return decoding_fail(d, unsupported ? PODFMT_ERROR_UNSUPPORTED : PODFMT_ERROR_DAMAGED,
                         "the %s cannot be read: %s", format, cause ? cause : "it is damaged");
}

bool decode_other_picture(struct decoding *d)
{
    const char *format = format_by_signature(d);
    if (is_jpeg(d) && !huffman_tables_fit(d))
        return decoding_fail(d, PODFMT_ERROR_DAMAGED,
                             "the JPEG cannot be read: a Huffman table has over 256 codes");
    int width, height, channels;
    int size = d->size < INT_MAX ? (int)d->size : INT_MAX;
    if (size == 0 || !stbi_info_from_memory(d->data, size, &width, &height, &channels)) {
        if (!format)
            return decoding_fail(
                d, PODFMT_ERROR_UNKNOWN,
                "neither a PNG nor a JPEG, DDS, TGA or BMP; save it as one of them");
        return decoding_fail(d, PODFMT_ERROR_DAMAGED,
                             "the %s cannot be read: its header is cut short, damaged or of a rare "
                             "kind; save it as a PNG",
                             format);
    }
    /* A BMP whose rows start at the top has a negative height. */
    if (!decoding_start(d, (uint32_t)width, (uint32_t)llabs(height), 4))
        return false;

    static const stbi_io_callbacks callbacks = {on_read, on_skip, on_end};
    struct source source = {.data = d->data, .left = d->size};
    uint8_t *rgba = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    bool ok = rgba && !source.cut && (uint32_t)width == d->width && (uint32_t)height == d->height;
    if (ok)
        memcpy(d->rgba, rgba, (size_t)d->width * d->height * 4);
    free(rgba);
    return ok || refuse_picture(d, format ? format : "TGA", source.cut);
}
