/* Between wav.c and other_sounds.c. */
#ifndef EXCHANGE_MEDIA_SOUNDS_H
#define EXCHANGE_MEDIA_SOUNDS_H

#include "exchange/media/media.h"

struct listening {
    struct job *job;
    const char *name;
    const uint8_t *data;
    size_t size;
    struct wav *wav;
};

/* Takes the samples' block, unless there are none or too many. */
bool sound_start(struct listening *l, uint64_t frame_count, uint32_t rate);

/* From the sum of a frame's channels, each from -1 to 1. */
int16_t sound_mix(double sum, uint32_t channels);

/* `end` is the frame after the loop. `plain` says that it is the only one, and plays forward. */
void sound_set_loop(struct listening *l, uint64_t start, uint64_t end, bool plain);

/* What is no WAV of integers or floats. `cause` is the refusal of a build that cannot read it. */
bool decode_other_sound(struct listening *l, const char *cause);

#endif
