/* A bank's samples as WAV. */
#include "exchange/export/exported.h"
#include "exchange/media/media.h"

#include <inttypes.h>
#include <stdio.h>

struct variant {
    char path[80], name[80];
};

/* The variants of all resources, also those without samples: a new WAV can fill one. */
static bool next_variant(const podfmt_file *file, size_t index, struct variant *variant)
{
    size_t items, formats;
    if (podfmt_file_layout(file)->kind != PODFMT_KIND_SOUND_BANK ||
        podfmt_get_count(file, "resources.items", &items, NULL) != PODFMT_OK ||
        podfmt_get_count(file, "resources.formats", &formats, NULL) != PODFMT_OK ||
        index >= items * formats)
        return false;
    snprintf(variant->path, sizeof variant->path, "resources.items[%zu].variants[%zu]",
             index / formats, index % formats);
    snprintf(variant->name, sizeof variant->name, "sound-%zu-%zu.wav", index / formats,
             index % formats);
    return true;
}

/* The sound as the export shows it. Free `wav->pcm` either way. */
static bool show(struct job *job, const podfmt_sound *sound, struct wav *wav, podfmt_error *error)
{
    *wav =
        (struct wav){.frame_count = sound->samples ? sound->frame_count : 0, .rate = sound->rate};
    if (sound->loops && sound->loop_length > 0) {
        wav->loop_start = sound->loop_start;
        wav->loop_length = sound->loop_length;
    }
    wav->pcm = job_take(job, wav->frame_count, sizeof *wav->pcm);
    return podfmt_sound_to_pcm(sound, wav->pcm, wav->frame_count, error) == PODFMT_OK;
}

/* Each may be changed in the WAV or in file.json, whatever happens to the others. */
enum part {
    SAMPLES,
    RATE,
    LOOP,
    PART_COUNT
};
static const char *const part_names[] = {"samples", "rate", "loop"};

static uint32_t add_number(uint32_t sum, uint32_t number, size_t size)
{
    const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 24)};
    return checksum(sum, bytes, size);
}

static uint32_t part_checksum(const struct wav *wav, enum part part)
{
    if (part == RATE)
        return add_number(0, wav->rate, 4);
    if (part == LOOP)
        return add_number(add_number(0, wav->loop_start, 4), wav->loop_length, 4);
    uint32_t sum = 0;
    for (size_t i = 0; i < wav->frame_count; i++)
        sum = add_number(sum, (uint16_t)wav->pcm[i], 2);
    return sum;
}

static const char *part_key(struct exported *e, const struct variant *variant, enum part part)
{
    return job_text(&e->job, "%s#%s", variant->name, part_names[part]);
}

static bool export_sound(struct exported *e, const struct variant *variant,
                         const podfmt_sound *sound)
{
    struct wav wav;
    struct buffer out = {.job = &e->job};
    podfmt_error error;
    if (!show(&e->job, sound, &wav, &error)) {
        voice_warn(&e->job.voice, "%s is only in " MANIFEST_NAME ": %s", variant->path,
                   error.message);
    } else if (wav.rate == 0 || wav.rate > INT32_MAX / 2) {
        voice_warn(&e->job.voice, "%s is only in " MANIFEST_NAME ": no WAV has a rate of %" PRIu32,
                   variant->path, wav.rate);
    } else if (add_wav(&out, &wav, sound->bits) && exported_add(e, variant->name, &out)) {
        for (enum part part = 0; part < PART_COUNT; part++)
            record_source(e, part_key(e, variant, part), part_checksum(&wav, part));
    }
    job_free(&e->job, wav.pcm);
    return job_goes_well(&e->job);
}

static bool count_sound(struct exported *e, const struct variant *variant,
                        const podfmt_sound *sound)
{
    (void)variant;
    return exported_spend(e, ITEM_COST + (uint64_t)(sound->samples ? sound->frame_count : 0));
}

typedef bool sound_fn(struct exported *, const struct variant *, const podfmt_sound *);

static bool each_sound(struct exported *e, const podfmt_file *file, sound_fn *visit)
{
    struct variant variant;
    podfmt_sound sound;
    for (size_t i = 0; next_variant(file, i, &variant); i++)
        if (podfmt_get_sound(file, variant.path, &sound, NULL) == PODFMT_OK &&
            !visit(e, &variant, &sound))
            return false;
    return true;
}

bool export_sounds(struct exported *e, const podfmt_file *file)
{
    return each_sound(e, file, count_sound) && each_sound(e, file, export_sound);
}

/* One sound on its way back. */
struct recording {
    struct variant variant;
    const char *label;
    struct wav old, edited;
    bool changed[PART_COUNT];
};

static bool find_changes(struct exported *e, struct recording *take)
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        const char *key = part_key(e, &take->variant, part);
        /* Most editors drop the loop, so a WAV without one says nothing about it. */
        take->changed[part] = (part != LOOP || take->edited.loop_length > 0) &&
                              !source_is(e, key, part_checksum(&take->edited, part));
        bool twice = take->changed[part] && source_changed(e, key, part_checksum(&take->old, part));
        if (twice) {
            char what[128];
            snprintf(what, sizeof what, "%s (its %s)", take->variant.path, part_names[part]);
            return changed_twice(e, take->variant.name, what);
        }
    }
    return true;
}

/* Keeps the old loop at the same times, and at the end of the sound if it was there. */
static void carry_loop(struct exported *e, struct recording *take)
{
    const struct wav *old = &take->old;
    struct wav *edited = &take->edited;
    uint64_t start = old->loop_start, end = start + old->loop_length;
    bool to_the_end = end == old->frame_count;
    if (take->changed[RATE] && old->rate > 0 && edited->frame_count != old->frame_count) {
        start = start * edited->rate / old->rate;
        end = end * edited->rate / old->rate;
    }
    if (to_the_end || end > edited->frame_count)
        end = edited->frame_count;
    if (start >= end) {
        start = 0;
        end = edited->frame_count;
    }
    edited->loop_start = (uint32_t)start;
    edited->loop_length = (uint32_t)(end - start);
    take->changed[LOOP] = true;
    voice_warn(&e->job.voice,
               "%s: it has no loop, so the sound's own is kept, from sample %" PRIu64 " to %" PRIu64
               "; to play it once, set %s.loops to 0 in " MANIFEST_NAME,
               take->label, start, end, take->variant.path);
}

static bool set_field(podfmt_file *file, const struct recording *take, const char *name,
                      int64_t value, podfmt_error *error)
{
    char path[sizeof take->variant.path + 16];
    snprintf(path, sizeof path, "%s.%s", take->variant.path, name);
    return podfmt_set_int(file, path, value, error) == PODFMT_OK;
}

static bool apply(podfmt_file *file, const struct recording *take, podfmt_error *error)
{
    const struct wav *wav = &take->edited;
    const char *path = take->variant.path;
    if (take->changed[SAMPLES] && podfmt_set_sound(file, path, wav->pcm, wav->frame_count, error))
        return false;
    if (take->changed[RATE] && !set_field(file, take, "rate", wav->rate, error))
        return false;
    if (!take->changed[LOOP])
        return true;
    podfmt_sound sound;
    if (podfmt_get_sound(file, path, &sound, error) != PODFMT_OK)
        return false;
    int64_t frame_size = sound.bits / 8;
    return set_field(file, take, "loops", 1, error) &&
           set_field(file, take, "loop_start", wav->loop_start * frame_size, error) &&
           set_field(file, take, "loop_length", wav->loop_length * frame_size, error);
}

static bool import_sound(struct exported *e, podfmt_file *file, struct recording *take)
{
    const char *name = take->variant.name;
    size_t size;
    const uint8_t *bytes = file_bytes(e, name, &size);
    podfmt_sound sound;
    podfmt_error error;
    /* Without samples of its own it is as an empty sound. */
    if (podfmt_get_sound(file, take->variant.path, &sound, NULL) == PODFMT_OK)
        show(&e->job, &sound, &take->old, NULL);
    if (!decode_wav(&e->job, take->label, bytes, size, &take->edited) || !find_changes(e, take))
        return false;
    if (!take->changed[SAMPLES] && !take->changed[RATE] && !take->changed[LOOP])
        return true;
    if (take->changed[SAMPLES] && take->old.loop_length > 0 && take->edited.loop_length == 0)
        carry_loop(e, take);
    if (!apply(file, take, &error))
        return job_blame(&e->job, take->label, &error);
    if (take->changed[RATE] && take->old.rate > 0 && take->old.rate != take->edited.rate)
        voice_warn(&e->job.voice,
                   "%s: the rate changes from %" PRIu32 " to %" PRIu32
                   " Hz; if the game plays it at the wrong speed, save it at the old rate",
                   take->label, take->old.rate, take->edited.rate);
    note_applied(e, job_text(&e->job, "%s: %s, %zu samples at %" PRIu32 " Hz%s", name,
                             take->variant.path, take->edited.frame_count,
                             take->changed[RATE] ? take->edited.rate : take->old.rate,
                             take->changed[LOOP] ? ", with its loop" : ""));
    return true;
}

void import_sounds(struct exported *e, podfmt_file *file)
{
    each_sound(e, file, count_sound);
    struct variant variant;
    for (size_t i = 0; job_ok(&e->job) && next_variant(file, i, &variant); i++) {
        if (!is_changed(e, variant.name))
            continue;
        struct recording take = {.variant = variant, .label = as_spelled(e, variant.name)};
        import_sound(e, file, &take);
        job_free(&e->job, take.old.pcm);
        job_free(&e->job, take.edited.pcm);
    }
}
