/* DirectDraw surfaces: the first and largest picture of one, in DXT1, 3 or 5 or uncompressed. */
#include "core/bytes.h"
#include "exchange/media/codecs.h"

#include <inttypes.h>
#include <string.h>

/* Offsets in the file. */
enum {
    HEIGHT = 12,
    WIDTH = 16,
    PIXEL_FLAGS = 80,
    FOUR_CC = 84,
    BIT_COUNT = 88,
    MASKS = 92,
    HEADER_END = 128,
    DX10_HEADER_END = 148
};

enum {
    HAS_ALPHA = 1,
    ONLY_ALPHA = 2,
    HAS_FOUR_CC = 4,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000
};

struct pixel_form {
    int dxt; /* 1, 3 or 5; or 0, for pixels of `bytes` each */
    uint32_t bytes, masks[4];
};

static uint64_t number_at(const uint8_t *bytes, size_t count)
{
    uint64_t number = 0;
    while (count-- > 0)
        number = number << 8 | bytes[count];
    return number;
}

static uint32_t field(const struct decoding *d, size_t offset)
{
    return (uint32_t)number_at(d->data + offset, 4);
}

static bool read_dx10_form(struct decoding *d, struct pixel_form *form)
{
    /* By DXGI_FORMAT. The ranges hold the typeless, plain and sRGB forms. */
    static const struct {
        uint32_t first, last;
        struct pixel_form form;
    } forms[] = {{70, 72, {.dxt = 1}},
                 {73, 75, {.dxt = 3}},
                 {76, 78, {.dxt = 5}},
                 {27, 29, {0, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
                 {87, 87, {0, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
                 {90, 91, {0, 4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
                 {88, 88, {0, 4, {0xFF0000, 0xFF00, 0xFF, 0}}},
                 {92, 93, {0, 4, {0xFF0000, 0xFF00, 0xFF, 0}}}};
    uint32_t format = field(d, HEADER_END);
    for (uint32_t i = 0; i < COUNT_OF(forms); i++) {
        *form = forms[i].form;
        if (format >= forms[i].first && format <= forms[i].last)
            return true;
    }
    return decoding_fail(d, PODFMT_ERROR_UNSUPPORTED,
                         "the DDS has the DXGI format %" PRIu32
                         "%s; save it as DXT1, DXT3, DXT5 or uncompressed",
                         format, format >= 97 && format <= 99 ? " (BC7)" : "");
}

static bool read_dxt_form(struct decoding *d, struct pixel_form *form)
{
    const char *code = (const char *)d->data + FOUR_CC;
    form->dxt = memcmp(code, "DXT", 3) == 0 ? code[3] - '0' : 0;
    if (form->dxt == 1 || form->dxt == 3 || form->dxt == 5)
        return true;
    const char *name = code[1] ? job_text(d->job, "%.4s", code)
                               : job_text(d->job, "number %" PRIu32, field(d, FOUR_CC));
    return decoding_fail(d, PODFMT_ERROR_UNSUPPORTED,
                         "the DDS has the compression %s; save it as DXT1, DXT3, DXT5 or "
                         "uncompressed",
                         name);
}

static bool read_plain_form(struct decoding *d, struct pixel_form *form)
{
    uint32_t flags = field(d, PIXEL_FLAGS), bits = field(d, BIT_COUNT);
    if (!(flags & (HAS_RGB | HAS_LUMINANCE | ONLY_ALPHA)) || bits == 0 || bits > 32 || bits % 8)
        return decoding_fail(d, PODFMT_ERROR_UNSUPPORTED,
                             "the DDS has pixels of %" PRIu32 " bits, with the flags 0x%" PRIX32
                             "; save it as DXT1, DXT3, DXT5 or plain RGB",
                             bits, flags);
    form->bytes = bits / 8;
    for (size_t c = 0; c < 3 && flags & HAS_RGB; c++)
        form->masks[c] = field(d, MASKS + 4 * c);
    if (flags & (HAS_ALPHA | ONLY_ALPHA))
        form->masks[3] = field(d, MASKS + 12);
    /* Some programs write masks for gray that lie outside its pixels. */
    if (flags & HAS_LUMINANCE) {
        bool halves = flags & HAS_ALPHA;
        uint32_t all = UINT32_MAX >> (32 - bits), gray = halves ? all >> bits / 2 : all;
        *form = (struct pixel_form){0, form->bytes, {gray, gray, gray, all & ~gray}};
    }
    return true;
}

static void decode_plain(struct decoding *d, const struct pixel_form *form, const uint8_t *from)
{
    size_t count = (size_t)d->width * d->height;
    for (size_t c = 0; c < 4; c++) {
        uint32_t most = form->masks[c], shift = 0;
        for (; most && !(most & 1); most >>= 1)
            shift++;
        for (size_t i = 0; i < count; i++) {
            uint64_t value = number_at(from + i * form->bytes, form->bytes) >> shift & most;
            d->rgba[4 * i + c] = (uint8_t)(most == 255 ? value : most ? value * 255 / most : 255);
        }
    }
}

/* Two colors of 5, 6 and 5 bits, and two bits for each texel that choose from them and between. */
static void decode_colors(const uint8_t block[8], bool may_clear, uint8_t texels[16][4])
{
    uint8_t colors[4][4];
    for (size_t i = 0; i < 2; i++) {
        uint64_t word = number_at(block + 2 * i, 2);
        uint64_t red = word >> 11, green = word >> 5 & 63, blue = word & 31;
        colors[i][0] = (uint8_t)(red << 3 | red >> 2);
        colors[i][1] = (uint8_t)(green << 2 | green >> 4);
        colors[i][2] = (uint8_t)(blue << 3 | blue >> 2);
        colors[i][3] = 255;
    }
    bool clears = may_clear && number_at(block, 2) <= number_at(block + 2, 2);
    for (size_t c = 0; c < 4; c++) {
        unsigned a = colors[0][c], b = colors[1][c];
        colors[2][c] = (uint8_t)(clears ? (a + b) / 2 : (2 * a + b) / 3);
        colors[3][c] = (uint8_t)(clears ? 0 : (a + 2 * b) / 3);
    }
    uint64_t choices = number_at(block + 4, 4);
    for (size_t i = 0; i < 16; i++)
        memcpy(texels[i], colors[choices >> 2 * i & 3], 4);
}

/* Likewise two alphas, and three bits for each texel. */
static void decode_graded_alphas(const uint8_t block[8], uint8_t texels[16][4])
{
    unsigned a = block[0], b = block[1], steps = a > b ? 7 : 5;
    uint8_t alphas[8] = {block[0], block[1], [6] = 0, [7] = 255};
    for (unsigned i = 1; i < steps; i++)
        alphas[i + 1] = (uint8_t)(((steps - i) * a + i * b) / steps);
    uint64_t choices = number_at(block + 2, 6);
    for (size_t i = 0; i < 16; i++)
        texels[i][3] = alphas[choices >> 3 * i & 7];
}

static void decode_blocks(struct decoding *d, int dxt, const uint8_t *block)
{
    for (size_t top = 0; top < d->height; top += 4) {
        for (size_t left = 0; left < d->width; left += 4, block += dxt == 1 ? 8 : 16) {
            uint8_t texels[16][4];
            decode_colors(dxt == 1 ? block : block + 8, dxt == 1, texels);
            if (dxt == 5)
                decode_graded_alphas(block, texels);
            for (size_t i = 0; dxt == 3 && i < 16; i++)
                texels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
            for (size_t y = 0; y < 4 && top + y < d->height; y++)
                memcpy(d->rgba + ((top + y) * d->width + left) * 4, texels + 4 * y,
                       4 * (size_t)least_of(4, d->width - left));
        }
    }
}

bool decode_dds(struct decoding *d)
{
    bool has_code = d->size >= HEADER_END && field(d, PIXEL_FLAGS) & HAS_FOUR_CC;
    bool is_dx10 = has_code && memcmp(d->data + FOUR_CC, "DX10", 4) == 0;
    size_t start = is_dx10 ? DX10_HEADER_END : HEADER_END;
    if (d->size < start)
        return decoding_fail(d, PODFMT_ERROR_DAMAGED, "the DDS is cut short, within its header");
    struct pixel_form form = {0};
    if (!(is_dx10 ? read_dx10_form : has_code ? read_dxt_form : read_plain_form)(d, &form))
        return false;

    /* No memory is taken for pixels that are not there. Sides past 16 bits are past the limit. */
    uint64_t width = field(d, WIDTH), height = field(d, HEIGHT), needed = 0;
    if (width <= UINT16_MAX && height <= UINT16_MAX)
        needed = form.dxt ? (width + 3) / 4 * ((height + 3) / 4) * (form.dxt == 1 ? 8 : 16)
                          : width * height * form.bytes;
    if (needed > d->size - start)
        return decoding_fail(d, PODFMT_ERROR_DAMAGED,
                             "the DDS is cut short, or claims too large a size: %" PRIu64
                             " x %" PRIu64 " pixels need %" PRIu64 " bytes, and it has %" PRIu64,
                             width, height, needed, (uint64_t)(d->size - start));
    if (!decoding_start(d, (uint32_t)width, (uint32_t)height, 4))
        return false;
    if (form.dxt)
        decode_blocks(d, form.dxt, d->data + start);
    else
        decode_plain(d, &form, d->data + start);
    return true;
}
