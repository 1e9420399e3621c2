/* A file's fields as JSON. What follows its rule is left out, or is null in a list that stays. */
#include "exchange/export/manifest.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct group {
    size_t path_length;
    bool length_follows; /* so that it can be left out if all of its members are */
    bool has_members, keeps_one;
};

struct listing {
    struct json_writer *w;
    struct group groups[JSON_WRITER_DEPTH];
    size_t depth;
    uint32_t count;
};

static void put_float(struct json_writer *w, const char *key, const podfmt_field *field)
{
    char bits[16];
    if (isfinite(field->real)) {
        json_put_real(w, key, f32_text((float)field->real));
    } else {
        snprintf(bits, sizeof bits, "0x%08" PRIx32, (uint32_t)field->integer);
        json_put_text(w, key, bits);
    }
}

static void put_chars(struct json_writer *w, const char *key, const podfmt_field *field)
{
    size_t length = 0, end = field->size;
    while (length < end && field->bytes[length] != 0)
        length++;
    while (end > length && field->bytes[end - 1] == 0)
        end--;
    if (end == length) {
        json_put_string(w, key, field->text, field->text_size);
        return;
    }
    /* The text's own bytes are blanked, so that a shorter one leaves nothing of it behind. */
    uint8_t junk[PODFMT_TEXT_SIZE] = {0};
    memcpy(junk + length, field->bytes + length, end - length);
    json_open_record(w, key);
    json_put_string(w, "text", field->text, field->text_size);
    json_put_hex(w, "junk", junk, field->size);
    json_close(w);
}

static void put_leaf(struct json_writer *w, const char *key, const podfmt_field *field)
{
    switch (field->type) {
    case PODFMT_TYPE_FX:
        json_put_real(w, key, fx_text((podfmt_fx)field->integer));
        break;
    case PODFMT_TYPE_F32:
        put_float(w, key, field);
        break;
    case PODFMT_TYPE_STR:
        json_put_string(w, key, field->text, field->text_size);
        break;
    case PODFMT_TYPE_CHARS:
        put_chars(w, key, field);
        break;
    case PODFMT_TYPE_BYTES:
        json_put_hex(w, key, field->bytes, field->size);
        break;
    default:
        json_put_int(w, key, field->integer);
    }
}

/* Tells the open group of a member that has ended. */
static void count_member(struct listing *listing, bool kept)
{
    struct json_writer *w = listing->w;
    struct group *group = &listing->groups[listing->depth];
    group->has_members = true;
    group->keeps_one |= kept;
    if (!kept && w->levels[w->depth - 1].is_list)
        json_put(w, NULL, "null");
}

static void close_group(struct listing *listing)
{
    const struct group *group = &listing->groups[listing->depth--];
    bool kept = !group->length_follows || !group->has_members || group->keeps_one;
    (kept ? json_close : json_drop)(listing->w);
    count_member(listing, kept);
}

static int add_field(void *user, const podfmt_field *field)
{
    struct listing *listing = user;
    struct json_writer *w = listing->w;
    size_t length = strlen(field->path), parent = length - 1;
    while (parent > 0 && field->path[parent] != '.' && field->path[parent] != '[')
        parent--;
    while (listing->groups[listing->depth].path_length > parent)
        close_group(listing);

    const char *key = field->path + parent + (parent > 0);
    bool is_list = field->type == PODFMT_TYPE_LIST, derived = field->flags & PODFMT_FIELD_DERIVED;
    if (is_list || field->type == PODFMT_TYPE_RECORD) {
        (is_list ? json_open_list : json_open_record)(w, key);
        listing->groups[++listing->depth] = (struct group){
            length, .length_follows = !is_list || derived || field->flags & PODFMT_FIELD_FIXED};
    } else {
        if (!derived)
            put_leaf(w, key, field);
        count_member(listing, !derived);
    }
    if (++listing->count % (1 << 18) == 0)
        voice_progress(&w->out->job->voice, "writing " MANIFEST_NAME, 0.8);
    return !job_ok(w->out->job);
}

void write_fields(struct json_writer *w, const char *key, const podfmt_file *file)
{
    struct listing listing = {.w = w};
    podfmt_error error;
    json_open_record(w, key);
    if (podfmt_visit(file, "", PODFMT_VISIT_ALL, add_field, &listing, &error))
        job_blame(w->out->job, NULL, &error);
    while (listing.depth > 0)
        close_group(&listing);
    json_close(w);
}
