/* Compressed WAVs, and other sound files that were only named .wav, where libsndfile is linked. */
#include "exchange/media/sounds.h"

#ifdef PODFMT_WITH_SNDFILE

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

struct memory {
    const uint8_t *bytes;
    sf_count_t size, at;
};

static sf_count_t memory_size(void *user)
{
    return ((struct memory *)user)->size;
}

static sf_count_t memory_tell(void *user)
{
    return ((struct memory *)user)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    struct memory *memory = user;
    sf_count_t base = whence == SEEK_CUR ? memory->at : whence == SEEK_END ? memory->size : 0;
    if (offset < -base || offset > SF_COUNT_MAX - base)
        return -1;
    return memory->at = base + offset;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *user)
{
    struct memory *memory = user;
    if (count > memory->size - memory->at)
        count = memory->size - memory->at;
    if (count <= 0)
        return 0;
    memcpy(to, memory->bytes + memory->at, (size_t)count);
    memory->at += count;
    return count;
}

static bool read_frames(struct listening *l, SNDFILE *file, const SF_INFO *info)
{
    double *frame = job_take(l->job, (uint64_t)info->channels, sizeof *frame);
    bool ok = frame && sound_start(l, (uint64_t)info->frames, (uint32_t)info->samplerate);
    size_t count = 0;
    while (ok && count < l->wav->frame_count && sf_readf_double(file, frame, 1) == 1) {
        double sum = 0;
        for (int c = 0; c < info->channels; c++)
            sum += frame[c];
        l->wav->pcm[count++] = sound_mix(sum, (uint32_t)info->channels);
    }
    job_free(l->job, frame);
    l->wav->frame_count = count;
    return ok && (count > 0 || sound_start(l, 0, 0));
}

bool decode_other_sound(struct listening *l, const char *cause)
{
    SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    struct memory memory = {l->data, (sf_count_t)l->size, 0};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, &info, &memory);
    /* libsndfile keeps its own cause in a global, which another thread may have set. */
    if (!file)
        return job_refuse(l->job, PODFMT_ERROR_UNKNOWN,
                          "%s: cannot read it as a WAV: %s; save it as a PCM WAV", l->name, cause);
    bool ok = read_frames(l, file, &info);
    SF_INSTRUMENT loops = {0};
    if (ok && sf_command(file, SFC_GET_INSTRUMENT, &loops, sizeof loops) && loops.loop_count > 0)
        sound_set_loop(l, loops.loops[0].start, loops.loops[0].end,
                       loops.loop_count == 1 && loops.loops[0].mode == SF_LOOP_FORWARD);
    sf_close(file);
    return ok;
}

#else

bool decode_other_sound(struct listening *l, const char *cause)
{
    return job_refuse(l->job, PODFMT_ERROR_UNSUPPORTED,
                      "%s: cannot read it as a WAV: %s; save it as a PCM WAV", l->name, cause);
}

#endif
