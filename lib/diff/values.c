/* Numbers, texts, bytes and pictures that differ, in words. */
#include "core/number.h"
#include "core/visit.h"
#include "diff/diff.h"
#include "view_ids.h"

#include <inttypes.h>
#include <podfmt/fields.h>
#include <podfmt/views.h>

enum {
    MOST_BYTES_SHOWN = 16
};

void diff_tell(struct diff *d, const struct place *place, podfmt_difference what,
               const char *format, ...)
{
    if (!pool_ok(&d->pool))
        return;
    podfmt_error words;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&words, PODFMT_OK, "", format, arguments);
    va_end(arguments);
    what.old_path = place->paths[OLD];
    what.new_path = place->paths[NEW];
    what.text = words.message;
    if (d->report(d->user, &what))
        error_set(d->pool.error, PODFMT_ERROR_STOPPED, "a callback stopped the call");
}

/* A field that outlives its visit. */
struct value {
    podfmt_field field;
    char text[PODFMT_TEXT_SIZE];
    podfmt_error words;
};

static int keep_field(void *user, const podfmt_field *field)
{
    struct value *value = user;
    value->field = *field;
    if (field->text)
        value->field.text = memcpy(value->text, field->text, field->text_size + 1);
    return 0;
}

static void spell(const podfmt_field *field, bool as_bytes, podfmt_error *words)
{
    error_set(words, PODFMT_OK, "%s", "");
    if (field->type == PODFMT_TYPE_FX)
        error_append(words, "%s", fx_text((podfmt_fx)field->integer).text);
    else if (field->type == PODFMT_TYPE_F32)
        error_append(words, "%s", f32_text((float)field->real).text);
    else if (field->type < PODFMT_TYPE_FX)
        error_append(words, "%" PRId64, field->integer);
    else if (field->text && !as_bytes)
        error_append(words, "\"%.480s\"", field->text);
    else if (field->type >= PODFMT_TYPE_LIST)
        error_append(words, "a %s", podfmt_type_name(field->type));
    else if (field->size == 0 || field->size > MOST_BYTES_SHOWN)
        error_append(words, "%" PRIu32 " bytes", field->size);
    else
        for (uint32_t i = 0; i < field->size; i++)
            error_append(words, "%02x", field->bytes[i]);
}

static bool fetch(struct diff *d, int side, const char *path, struct value *value)
{
    if (!pool_ok(&d->pool) ||
        podfmt_visit(d->files[side], path, PODFMT_VISIT_ITSELF, keep_field, value, d->pool.error))
        return false;
    value->field.path = path;
    return true;
}

static const podfmt_field *if_single(const struct value *value)
{
    return value->field.type < PODFMT_TYPE_BYTES ? &value->field : NULL;
}

void tell_one_sided(struct diff *d, const struct place *place, int side, uint32_t count)
{
    struct value value;
    struct place only;
    if (!fetch(d, side, place->paths[side], &value))
        return;
    memcpy(only.paths[OLD], place->paths[side], PATH_SIZE);
    memcpy(only.paths[NEW], place->paths[side], PATH_SIZE);
    const char *verb = side == OLD ? "removed" : "added";
    podfmt_difference what = {.count = count,
                              .change = side == OLD ? PODFMT_CHANGE_REMOVED : PODFMT_CHANGE_ADDED};
    if (count > 1) {
        diff_tell(d, &only, what, "%" PRIu32 " items %s, from this one on", count, verb);
    } else if (value.field.type >= PODFMT_TYPE_LIST) {
        diff_tell(d, &only, what, "%s", verb);
    } else {
        *(side == OLD ? &what.old_field : &what.new_field) = if_single(&value);
        spell(&value.field, false, &value.words);
        diff_tell(d, &only, what, "%s: %s", verb, value.words.message);
    }
}

/* Pictures */

struct gallery {
    struct diff *d;
    struct place owner;        /* of the bytes, and of the pictures that lie in them */
    const podfmt_field *bytes; /* in the old file */
    bool told;
};

static uint32_t count_pixels(const podfmt_picture *a, const podfmt_picture *b)
{
    uint32_t count = 0;
    size_t size = a->bits / 8, row_size = a->width * size;
    for (uint32_t y = 0; y < a->height; y++) {
        const uint8_t *row = a->pixels + (ptrdiff_t)y * a->stride;
        const uint8_t *other = b->pixels + (ptrdiff_t)y * b->stride;
        if (memcmp(row, other, row_size) != 0)
            for (size_t at = 0; at < row_size; at += size)
                count += memcmp(row + at, other + at, size) != 0;
    }
    return count;
}

static int compare_picture(void *user, unsigned view, const char *path, const void *record,
                           size_t first, size_t count)
{
    struct gallery *gallery = user;
    struct diff *d = gallery->d;
    const podfmt_picture *a = record;
    podfmt_picture b;
    (void)view;
    (void)first;
    (void)count;
    struct place place = place_under(&gallery->owner, path + strlen(gallery->owner.paths[OLD]));
    if ((uintptr_t)a->pixels - (uintptr_t)gallery->bytes->bytes >= gallery->bytes->size ||
        a->bits < 8 || podfmt_get_picture(d->files[NEW], place.paths[NEW], &b, NULL) || !b.pixels)
        return 0;
    podfmt_difference what = {.count = a->width * a->height, .change = PODFMT_CHANGE_SUMMARY};
    if (a->width != b.width || a->height != b.height || a->bits != b.bits)
        diff_tell(d, &place, what,
                  "%" PRIu32 " x %" PRIu32 " pixels of %" PRIu32 " bits -> %" PRIu32 " x %" PRIu32
                  " of %" PRIu32,
                  a->width, a->height, a->bits, b.width, b.height, b.bits);
    else if (pool_work(&d->pool, what.count) && (what.count = count_pixels(a, &b)) > 0)
        diff_tell(d, &place, what, "%" PRIu32 " pixel%s", what.count, plural(what.count));
    gallery->told |= what.count > 0;
    return !pool_ok(&d->pool);
}

/* Whether the difference of the bytes at `place` has been told as that of pictures. */
static bool compare_pictures(struct diff *d, const struct place *place, const podfmt_field *bytes)
{
    struct gallery gallery = {d, *place, bytes, false};
    for (int side = OLD; side <= NEW; side++) {
        char *path = gallery.owner.paths[side], *dot = strrchr(path, '.');
        *(dot ? dot : path) = '\0';
    }
    struct listener listener = {
        .view = compare_picture, .views = 1u << VIEW_PICTURE, .user = &gallery};
    visit_listen(d->files[OLD], gallery.owner.paths[OLD], &listener, NULL);
    return gallery.told;
}

static void compare_long_bytes(struct diff *d, const struct place *place, const podfmt_field *a,
                               const podfmt_field *b)
{
    uint32_t both = (uint32_t)least_of(a->size, b->size), count = 0, first = both;
    for (uint32_t i = both; i-- > 0;)
        if (a->bytes[i] != b->bytes[i]) {
            count++;
            first = i;
        }
    podfmt_difference what = {.count = count + (a->size - both) + (b->size - both),
                              .change = PODFMT_CHANGE_SUMMARY};
    if (a->size == b->size)
        diff_tell(d, place, what, "%" PRIu32 " of %" PRIu32 " bytes, from byte %" PRIu32 " on",
                  count, both, first);
    else
        diff_tell(d, place, what,
                  "%" PRIu32 " -> %" PRIu32 " bytes, which differ from byte %" PRIu32 " on",
                  a->size, b->size, first);
}

void compare_values(struct diff *d, const struct place *place)
{
    struct value a, b;
    if (!fetch(d, OLD, place->paths[OLD], &a) || !fetch(d, NEW, place->paths[NEW], &b))
        return;
    /* Chars with the same text differ in the junk after it. */
    bool as_bytes = a.field.bytes && b.field.bytes &&
                    (!a.field.text || !b.field.text || strcmp(a.text, b.text) == 0);
    if (as_bytes && compare_pictures(d, place, &a.field))
        return;
    if (as_bytes && (a.field.size > MOST_BYTES_SHOWN || b.field.size > MOST_BYTES_SHOWN)) {
        compare_long_bytes(d, place, &a.field, &b.field);
        return;
    }
    spell(&a.field, as_bytes, &a.words);
    spell(&b.field, as_bytes, &b.words);
    podfmt_difference what = {.old_field = if_single(&a), .new_field = if_single(&b), .count = 1};
    diff_tell(d, place, what, "%s -> %s", a.words.message, b.words.message);
}
