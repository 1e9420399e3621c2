/* The open file's pictures, sounds and text. */
#include "entry.h"
#include "host.h"

#include <stdlib.h>

/* Runs `reader` on the open file, and frees it. */
static void run(podfmt_reader *reader)
{
    podfmt_error error;
    if (podfmt_reader_run_file(reader, opened.file, NULL, &error) != PODFMT_OK)
        put_failure(error.message);
    podfmt_reader_free(reader);
}

static int put_picture(void *user, const char *path, const podfmt_picture *picture)
{
    (void)user;
    put_record();
    put_text("path", path);
    put_number("width", picture->width);
    put_number("height", picture->height);
    put_number("bits", picture->bits);
    put_number("isShown", picture->pixels && picture->width && picture->height);
    return 0;
}

void web_pictures(void)
{
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_picture(reader, put_picture);
    run(reader);
}

void web_picture(const char *path)
{
    podfmt_picture picture;
    podfmt_error error;
    if (podfmt_get_picture(opened.file, path, &picture, &error) != PODFMT_OK) {
        put_failure(error.message);
        return;
    }
    if (opened.twin && (picture.flags & PODFMT_PICTURE_ZERO_PALETTE))
        memcpy(picture.palette, opened.palette, sizeof picture.palette);
    size_t pixels = picture.pixels ? (size_t)picture.width * picture.height : 0;
    uint8_t *rgba = calloc(pixels + 1, 4);
    if (!rgba) {
        put_failure("there is not enough memory for this picture");
    } else if (podfmt_picture_to_rgba(&picture, rgba, pixels * 4, &error) != PODFMT_OK) {
        put_failure(error.message);
    } else {
        put_picture(NULL, path, &picture);
        put_bytes("rgba", rgba, pixels * 4);
        put_bytes("palette", picture.palette, picture.bits <= 8 ? (size_t)3 << picture.bits : 0);
    }
    free(rgba);
}

static int put_sound(void *user, const char *path, const podfmt_sound *sound)
{
    (void)user;
    put_record();
    put_text("path", path);
    put_text("file", sound->file);
    put_text("description", sound->description);
    put_number("id", sound->id);
    put_number("frames", sound->frame_count);
    put_number("rate", sound->rate);
    put_number("bits", sound->bits);
    put_number("loops", sound->loops);
    put_number("loopStart", sound->loop_start);
    put_number("loopLength", sound->loop_length);
    return 0;
}

void web_sounds(void)
{
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_sound(reader, put_sound);
    run(reader);
}

void web_sound(const char *path)
{
    podfmt_sound sound;
    podfmt_error error;
    if (podfmt_get_sound(opened.file, path, &sound, &error) != PODFMT_OK) {
        put_failure(error.message);
        return;
    }
    size_t frames = sound.samples ? sound.count : 0;
    int16_t *pcm = calloc(frames + 1, sizeof *pcm);
    if (!pcm) {
        put_failure("there is not enough memory for this sound");
    } else if (podfmt_sound_to_pcm(&sound, pcm, frames, &error) != PODFMT_OK) {
        put_failure(error.message);
    } else {
        put_record();
        put_bytes("pcm", pcm, frames * sizeof *pcm);
    }
    free(pcm);
}

static int put_string(void *user, const char *path, const podfmt_string *string)
{
    (void)user, (void)path;
    if (string->length == 0)
        return 0;
    put_record();
    put_number("offset", string->offset);
    put_number("length", string->length);
    put_text("text", string->text);
    return 0;
}

void web_strings(void)
{
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_string(reader, put_string);
    run(reader);
}
