/* POD's pictures, text, lists and sounds, and containers of unknown contents. */
#include "exchange/info/describe.h"

#include <math.h>

int64_t describe_container(struct json_writer *w, const podfmt_file *file)
{
    const uint8_t *body;
    size_t size;
    put_fields(w, member(top(file), "container"), "key block_size offsets");
    if (podfmt_get_bytes(file, "body", &body, &size, NULL) == PODFMT_OK)
        put_count(w, "body_bytes", size);
    return NO_TRIANGLES;
}

static podfmt_picture picture_at(struct place place)
{
    podfmt_picture picture;
    if (podfmt_get_picture(place.file, place.path, &picture, NULL) != PODFMT_OK)
        return (podfmt_picture){0};
    return picture;
}

static void describe_picture(struct json_writer *w, const podfmt_picture *picture)
{
    put_count(w, "width", picture->width);
    put_count(w, "height", picture->height);
    put_count(w, "bits", picture->bits);
}

int64_t describe_pictures(struct json_writer *w, const podfmt_file *file)
{
    struct place pictures = member(top(file), "pictures");
    put_count(w, "palettes", count_at(member(top(file), "palettes")));
    json_open_list(w, "pictures");
    for (size_t i = 0, count = count_at(pictures); i < count; i++) {
        podfmt_picture picture = picture_at(item(pictures, i));
        json_open_record(w, NULL);
        put_count(w, "index", i);
        json_put_int(w, "id", picture.id);
        describe_picture(w, &picture);
        json_close(w);
    }
    json_close(w);
    return NO_TRIANGLES;
}

int64_t describe_still(struct json_writer *w, const podfmt_file *file)
{
    podfmt_picture picture = picture_at(member(top(file), "bitmap"));
    describe_picture(w, &picture);
    json_put_bool(w, "compressed", picture.flags & PODFMT_PICTURE_COMPRESSED);
    put_rounded(w, "duration_seconds", (double)int_at(member(top(file), "milliseconds")) / 1000);
    json_put_bool(w, "white_background", int_at(member(top(file), "white_background")));
    return NO_TRIANGLES;
}

int64_t describe_dictionary(struct json_writer *w, const podfmt_file *file)
{
    put_fields(w, top(file), "type_count text_count");
    json_open_list(w, "strings");
    podfmt_string string;
    for (size_t offset = 0; podfmt_get_string(file, offset, &string, NULL) == PODFMT_OK;
         offset += string.length + !string.more) {
        if (string.length == 0)
            continue;
        json_open_record(w, NULL);
        put_count(w, "offset", offset);
        json_put_text(w, "text", string.text);
        json_close(w);
    }
    json_close(w);
    return NO_TRIANGLES;
}

static void describe_entries(struct json_writer *w, const podfmt_file *file, const char *name)
{
    struct place entries = member(top(file), name);
    bool tracks = podfmt_file_layout(file)->kind == PODFMT_KIND_TRACK_LIST;
    json_open_list(w, name);
    for (size_t i = 0, count = count_at(entries); i < count; i++) {
        struct place entry = item(entries, i);
        json_open_record(w, NULL);
        put_count(w, "index", i);
        put_fields(w, entry, tracks ? "file title id version laps" : "file title pictures");
        if (tracks) {
            put_value(w, "length_meters", member(entry, "meters"));
            put_flag(w, "listed", member(entry, "flags"), 1);
            put_flag(w, "reversible", member(entry, "flags"), 2);
        }
        json_close(w);
    }
    json_close(w);
}

int64_t describe_list(struct json_writer *w, const podfmt_file *file)
{
    put_count(w, "count", count_at(member(top(file), "entries")));
    describe_entries(w, file, "entries");
    describe_entries(w, file, "surplus");
    return NO_TRIANGLES;
}

static void describe_sound(struct json_writer *w, const podfmt_sound *sound)
{
    json_put_int(w, "id", sound->id);
    json_put_text(w, "file", sound->file);
    put_rounded(w, "duration_seconds",
                sound->rate ? (double)sound->frame_count / sound->rate : NAN);
    put_count(w, "rate", sound->rate);
    put_count(w, "bits", sound->bits);
    json_put_bool(w, "loops", sound->loops);
    json_put_text(w, "description", sound->description);
}

int64_t describe_sound_bank(struct json_writer *w, const podfmt_file *file)
{
    struct place bank = top(file), resources = member(bank, "resources.items");
    size_t count = count_at(resources);
    put_fields(w, member(bank, "resources.header"), "description project");
    put_count(w, "resources", count);
    put_count(w, "splits", count_at(member(bank, "splits.items")));
    put_count(w, "events", count_at(member(bank, "events.items")));
    json_open_list(w, "sounds");
    for (size_t i = 0; i < count; i++) {
        struct place variants = member(item(resources, i), "variants");
        for (size_t k = 0, variant_count = count_at(variants); k < variant_count; k++) {
            podfmt_sound sound;
            if (podfmt_get_sound(file, item(variants, k).path, &sound, NULL) != PODFMT_OK)
                continue;
            json_open_record(w, NULL);
            put_count(w, "resource", i);
            put_count(w, "variant", k);
            describe_sound(w, &sound);
            json_close(w);
        }
    }
    json_close(w);
    return NO_TRIANGLES;
}
