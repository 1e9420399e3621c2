/* WAV of integers or floats, with the loop of its smpl chunk. No library for it is both packaged
 * by Linux distributions and fit for a static Windows program and the page. */
#include "exchange/media/sounds.h"

#include <math.h>
#include <string.h>

enum {
    MAX_FRAMES = 1 << 27, /* as many as the default limit of a file holds in 16 bits */
    TAG_INTEGER = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xFFFE,
    LOOP_CHUNK_SIZE = 60,
    MIDDLE_C = 60,            /* the note that plays a sound at its own rate */
    UNKNOWN_SIZE = 0x7FFF0000 /* programs that write to a pipe put this or more */
};

static uint64_t get_number(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static void add_words(struct buffer *out, const char *id, const uint32_t *words, size_t count)
{
    buffer_add_text(out, id);
    uint8_t *bytes = buffer_grow(out, 4 * count);
    for (size_t i = 0; bytes && i < 4 * count; i++)
        bytes[i] = (uint8_t)(words[i / 4] >> i % 4 * 8);
}

bool add_wav(struct buffer *out, const struct wav *wav, uint32_t bits)
{
    if (wav->rate == 0 || wav->rate > INT32_MAX || wav->frame_count > UNKNOWN_SIZE / 2)
        return job_refuse(out->job, PODFMT_ERROR_VALUE, "a WAV cannot have this rate or length");
    uint32_t width = bits / 8, size = (uint32_t)wav->frame_count * width;
    uint32_t whole = 36 + (wav->loop_length ? 8U + LOOP_CHUNK_SIZE : 0) + size + size % 2;
    const uint32_t format[] = {16, TAG_INTEGER | 1 << 16, wav->rate, wav->rate * width,
                               width | bits << 16};
    const uint32_t loop[1 + LOOP_CHUNK_SIZE / 4] = {
        LOOP_CHUNK_SIZE, [3] = 1000000000 / wav->rate, MIDDLE_C,
        [8] = 1,         [12] = wav->loop_start,       wav->loop_start + wav->loop_length - 1};
    add_words(out, "RIFF", &whole, 1);
    add_words(out, "WAVEfmt ", format, sizeof format / sizeof *format);
    if (wav->loop_length)
        add_words(out, "smpl", loop, sizeof loop / sizeof *loop);
    add_words(out, "data", &size, 1);
    uint8_t *bytes = buffer_grow(out, size);
    for (size_t i = 0; bytes && i < wav->frame_count; i++) {
        uint16_t sample = (uint16_t)wav->pcm[i];
        if (width == 2)
            *bytes++ = (uint8_t)sample;
        *bytes++ = (uint8_t)(sample >> 8 ^ (width == 1 ? 0x80 : 0));
    }
    buffer_add(out, "", size % 2);
    return job_ok(out->job);
}

bool sound_start(struct listening *l, uint64_t frame_count, uint32_t rate)
{
    if (frame_count == 0)
        return job_refuse(l->job, PODFMT_ERROR_VALUE, "%s: it holds no samples", l->name);
    if (frame_count > MAX_FRAMES)
        return job_refuse(l->job, PODFMT_ERROR_LIMIT,
                          "%s: it is longer than the limit of %d samples", l->name, MAX_FRAMES);
    l->wav->rate = rate;
    l->wav->frame_count = (size_t)frame_count;
    l->wav->pcm = job_take(l->job, frame_count, sizeof *l->wav->pcm);
    return l->wav->pcm != NULL;
}

int16_t sound_mix(double sum, uint32_t channels)
{
    double sample = isnan(sum) ? 0 : round(sum / channels * 32768);
    return (int16_t)(sample < INT16_MIN ? INT16_MIN : sample > INT16_MAX ? INT16_MAX : sample);
}

void sound_set_loop(struct listening *l, uint64_t start, uint64_t end, bool plain)
{
    if (!plain)
        voice_warn(&l->job->voice,
                   "%s: the game has one loop, played forward; the first is taken as that",
                   l->name);
    if (end > l->wav->frame_count)
        end = l->wav->frame_count;
    if (start < end) {
        l->wav->loop_start = (uint32_t)start;
        l->wav->loop_length = (uint32_t)(end - start);
    }
}

struct chunk {
    const uint8_t *data;
    size_t size;
};

struct chunks {
    struct chunk format, samples, loops;
};

/* False if the file ends inside a chunk. What follows the RIFF's own end may be anything. */
static bool find_chunks(const uint8_t *data, size_t size, struct chunks *found)
{
    uint64_t whole = get_number(data + 4, 4);
    for (size_t at = 12; size - at >= 8;) {
        const uint8_t *id = data + at;
        uint64_t stated = get_number(id + 4, 4);
        size_t left = size - at - 8;
        struct chunk *chunk = memcmp(id, "fmt ", 4) == 0   ? &found->format
                              : memcmp(id, "data", 4) == 0 ? &found->samples
                              : memcmp(id, "smpl", 4) == 0 ? &found->loops
                                                           : NULL;
        if (chunk == &found->samples && (stated >= UNKNOWN_SIZE || (stated == 0 && whole <= 36)))
            stated = left;
        if (stated > left)
            return !chunk && whole <= size;
        if (chunk && !chunk->data)
            *chunk = (struct chunk){id + 8, (size_t)stated};
        at += 8 + (size_t)stated;
        /* Some programs leave the padding out. */
        if (stated % 2 && at < size && data[at] <= ' ')
            at++;
    }
    return found->samples.data || whole <= size;
}

static double get_sample(const uint8_t *bytes, size_t width, bool is_float)
{
    uint64_t bits = get_number(bytes, width);
    if (!is_float) {
        uint32_t biased = (uint32_t)bits << (32 - 8 * width) ^ (width > 1 ? 0x80000000 : 0);
        return biased / 2147483648.0 - 1;
    }
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return width == 4 ? narrow.value : wide.value;
}

static bool read_samples(struct listening *l, const struct chunks *chunks)
{
    const uint8_t *format = chunks->format.data, *sample = chunks->samples.data;
    uint64_t tag = get_number(format, 2), rate = get_number(format + 4, 4);
    uint32_t channels = (uint32_t)get_number(format + 2, 2);
    size_t width = (size_t)(get_number(format + 14, 2) + 7) / 8;
    if (tag == TAG_EXTENSIBLE && chunks->format.size >= 40)
        tag = get_number(format + 24, 4);
    if (channels == 0 || rate == 0 || rate > INT32_MAX)
        return job_refuse(l->job, PODFMT_ERROR_DAMAGED,
                          "%s: cannot read it as a WAV: it has no channels or no rate", l->name);
    bool known = tag == TAG_FLOAT ? width == 4 || width == 8
                                  : tag == TAG_INTEGER && width >= 1 && width <= 4;
    /* Cool Edit calls its floats integers of 24 bits, in four bytes. */
    if (!known || (width == 3 && get_number(format + 12, 2) == (uint64_t)4 * channels))
        return decode_other_sound(l, "it is compressed");
    if (!sound_start(l, chunks->samples.size / width / channels, (uint32_t)rate))
        return false;
    for (size_t i = 0; i < l->wav->frame_count; i++) {
        double sum = 0;
        for (uint32_t c = 0; c < channels; c++, sample += width)
            sum += get_sample(sample, width, tag == TAG_FLOAT);
        l->wav->pcm[i] = sound_mix(sum, channels);
    }
    const uint8_t *loops = chunks->loops.data;
    if (chunks->loops.size >= LOOP_CHUNK_SIZE && get_number(loops + 28, 4) > 0)
        sound_set_loop(l, get_number(loops + 44, 4), get_number(loops + 48, 4) + 1,
                       get_number(loops + 28, 4) == 1 && get_number(loops + 40, 4) == 0);
    return true;
}

bool decode_wav(struct job *job, const char *name, const uint8_t *data, size_t size,
                struct wav *wav)
{
    struct listening l = {job, name, data, size, wav};
    struct chunks chunks = {0};
    *wav = (struct wav){0};
    if (size < 12 || memcmp(data, "RIFF", 4) != 0 || memcmp(data + 8, "WAVE", 4) != 0)
        return decode_other_sound(&l, "it does not start as one") && job_ok(job);
    if (!find_chunks(data, size, &chunks))
        return job_refuse(job, PODFMT_ERROR_DAMAGED, "%s: the WAV is damaged: it is cut short",
                          name);
    if (chunks.format.size < 16 || !chunks.samples.data)
        return job_refuse(job, PODFMT_ERROR_DAMAGED,
                          "%s: cannot read it as a WAV: it has no format or no data", name);
    bool read = read_samples(&l, &chunks);
    job_name_shortage(job, name);
    return read && job_ok(job);
}
