/* Pictures and sounds in other programs' formats, within a job. `name` is the buffer's, for
 * messages. A function that gives false or NULL has refused or failed the job. */
#ifndef EXCHANGE_MEDIA_H
#define EXCHANGE_MEDIA_H

#include "exchange/job.h"

/* As podfmt_read_picture. The pixels are a block of the job. */
uint8_t *decode_picture(struct job *job, const char *name, const uint8_t *data, size_t size,
                        uint32_t *width, uint32_t *height);

/* Adds a PNG, quickly: for a game's pictures. The picture is not empty. */
bool add_png(struct buffer *out, const uint8_t *rgba, uint32_t width, uint32_t height);

/* The same for a drawing or a photo, as podfmt_write_picture makes it. */
bool add_smooth_png(struct buffer *out, const uint8_t *rgba, uint32_t width, uint32_t height);

/* Lines of one color on a transparent ground. A pixel is a bit, the leftmost the highest. */
struct line_art {
    uint8_t *bits;
    uint32_t width, height;
    uint8_t ink[3];
};

static inline size_t line_art_stride(uint32_t width)
{
    return ((size_t)width + 7) / 8;
}

bool add_line_art(struct buffer *out, const struct line_art *art);

/* One channel. */
struct wav {
    int16_t *pcm;
    size_t frame_count;
    uint32_t rate;
    uint32_t loop_start, loop_length; /* in frames; a length of 0 is no loop */
};

/* Adds a WAV with samples of 8 or 16 bits. */
bool add_wav(struct buffer *out, const struct wav *wav, uint32_t bits);

/* Reads any depth, and mixes the channels. `pcm` is a block of the job. */
bool decode_wav(struct job *job, const char *name, const uint8_t *data, size_t size,
                struct wav *wav);

#endif
