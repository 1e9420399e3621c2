/* Between picture.c and the libraries that decode for it. */
#ifndef EXCHANGE_MEDIA_CODECS_H
#define EXCHANGE_MEDIA_CODECS_H

#include "exchange/media/media.h"

struct decoding {
    struct job *job;
    const char *name; /* or NULL */
    const uint8_t *data;
    size_t size;
    uint32_t width, height;
    uint8_t *rgba; /* a block of the job */
};

/* Refuses the buffer by its name; for memory or a limit, fails the job. Returns false. */
bool decoding_fail(struct decoding *d, podfmt_status code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Sets the size and takes the pixels, unless that is past the limits. */
bool decoding_start(struct decoding *d, uint32_t width, uint32_t height, size_t pixel_size);

bool decode_png(struct decoding *d);
bool decode_dds(struct decoding *d);

/* JPEG, BMP and TGA. */
bool decode_other_picture(struct decoding *d);

#endif
