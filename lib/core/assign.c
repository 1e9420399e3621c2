/* Setting a slot from a caller's value. */
#include "core/slot.h"

#include "core/path.h"
#include "core/text.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    CHARS_MAX = 256
};

static void fail_mismatch(struct walker *w, const struct slot *slot, uint32_t gives)
{
    fail_type(w, slot->type,
              gives & PODFMT_GIVES_NUMBER  ? "a number"
              : gives & PODFMT_GIVES_TEXT  ? "text"
              : gives & PODFMT_GIVES_BYTES ? "bytes"
              : gives & PODFMT_GIVES_LIST  ? "a list"
                                           : "a record");
}

static bool has_size(struct walker *w, const podfmt_value *value, uint64_t size)
{
    if (value->size != size)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "must have %" PRIu64 " byte%s, but has %zu", size,
                  plural(size), value->size);
    return walk_ok(w) && value->bytes;
}

static uint32_t float_bits(struct walker *w, double number)
{
    /* From half a step past the largest float, the nearest one is infinity. */
    bool is_finite = fabs(number) <= DBL_MAX;
    if (is_finite && fabs(number) >= 0x1.ffffffp127) {
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "is an f32, and the value is out of its range");
        return 0;
    }
    float single = (float)(is_finite ? fmax(-FLT_MAX, fmin(number, FLT_MAX)) : number);
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

static uint32_t integer_bits(struct walker *w, uint32_t type, double number)
{
    uint32_t mask = UINT32_MAX >> (32 - 8 * number_size(type));
    int64_t low = number_of_bits(type, mask) < 0 ? -(int64_t)(mask / 2) - 1 : 0, high = low + mask;
    double stored = type == PODFMT_TYPE_FX ? round(number * PODFMT_FX_ONE) : number;
    bool fits = stored >= (double)low && stored <= (double)high;

    if (fits && stored == (double)(int64_t)stored)
        return (uint32_t)(int64_t)stored & mask;
    if (type == PODFMT_TYPE_FX)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL,
                  "is an fx, from -32768 to 32767.99998, and the value is out of that range");
    else
        walk_fail(w, PODFMT_ERROR_VALUE, NULL,
                  "takes a whole number from %" PRId64 " to %" PRId64 ", and the value is %s", low,
                  high, fits ? "a fraction" : "out of that range");
    return 0;
}

static void assign_number(struct walker *w, struct edit *edit, const struct slot *slot,
                          const podfmt_value *value)
{
    uint32_t size = number_size(slot->type), bits = 0;
    if (value->gives == PODFMT_GIVES_BYTES)
        bits = has_size(w, value, size) ? load_number(value->bytes, size) : 0;
    else if (value->gives != PODFMT_GIVES_NUMBER)
        fail_mismatch(w, slot, value->gives);
    else if (slot->type == PODFMT_TYPE_F32)
        bits = float_bits(w, value->number);
    else
        bits = integer_bits(w, slot->type, value->number);

    if (slot->form == FORM_CONSTANT || slot->form == FORM_VERSION) {
        if (bits != slot_stored_bits(slot))
            walk_fail(w, PODFMT_ERROR_VALUE, NULL, "is always %" PRIu32, slot_stored_bits(slot));
    } else if (edit_touch(edit, slot->data,
                          slot_is_derived(slot) ? sizeof(struct derived) : size)) {
        slot_put_bits(slot, bits);
    }
}

static void assign_str(struct walker *w, struct edit *edit, const struct slot *slot,
                       const podfmt_value *value, const char *path)
{
    if (value->gives != PODFMT_GIVES_TEXT) {
        fail_mismatch(w, slot, value->gives);
    } else if (slot->form == FORM_CHOICE) {
        const struct choices *choices = slot->context;
        uint32_t index = slot_find_choice(slot, (const uint8_t *)value->text, value->text_size);
        if (index == choices->count)
            walk_fail(w, PODFMT_ERROR_VALUE, NULL, "cannot be \"%.*s\"; %s",
                      (int)least_of(value->text_size, 40), value->text, choices->rule);
        edit_store(edit, slot->data, &index, sizeof index);
    } else {
        str made;
        if (edit_make_str(edit, value->text, value->text_size, path, &made))
            edit_store(edit, slot->data, (const void *)&made, sizeof made);
    }
}

static void assign_chars(struct walker *w, struct edit *edit, const struct slot *slot,
                         const podfmt_value *value, const char *path)
{
    uint8_t stored[CHARS_MAX + 1] = {0};
    size_t size = (size_t)slot->size, count;
    if (value->gives & ~(uint32_t)(PODFMT_GIVES_TEXT | PODFMT_GIVES_BYTES))
        fail_mismatch(w, slot, value->gives);
    else if ((value->gives & PODFMT_GIVES_BYTES) && has_size(w, value, size))
        memcpy(stored, value->bytes, size);

    if (walk_ok(w) && (value->gives & PODFMT_GIVES_TEXT)) {
        if (memchr(value->text, 0, value->text_size))
            walk_fail(w, PODFMT_ERROR_VALUE, NULL, "ends at its first NUL, so it cannot hold one");
        else if (!text_encode(value->text, value->text_size, stored, size, &count, path, w->error))
            stored[count] = 0;
    }

    if (slot->form != FORM_CONSTANT)
        edit_store(edit, slot->data, stored, size);
    else if (memcmp(stored, slot->data, size) != 0)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "is always %s", (const char *)slot->data);
}

static void assign_bytes(struct walker *w, struct edit *edit, const struct slot *slot,
                         const podfmt_value *value)
{
    if (value->gives != PODFMT_GIVES_BYTES)
        fail_mismatch(w, slot, value->gives);
    else if (slot->form != FORM_BLOB || (slot->flags & BLOB_FIXED))
        has_size(w, value, slot->size);

    if (slot->form == FORM_BLOB)
        edit_replace(edit, slot->data, 1, value->bytes, value->size);
    else
        edit_store(edit, slot->data, value->bytes, value->size);
}

void slot_assign(struct walker *w, struct edit *edit, const struct slot *slot,
                 const podfmt_value *value)
{
    char path[PATH_SIZE];
    if (((value->gives & PODFMT_GIVES_TEXT) && !value->text) ||
        ((value->gives & PODFMT_GIVES_BYTES) && !value->bytes && value->size))
        error_null(w->error);
    else if (number_size(slot->type))
        assign_number(w, edit, slot, value);
    else if (slot->type == PODFMT_TYPE_STR)
        assign_str(w, edit, slot, value, walk_path(w, NULL, path));
    else if (slot->type == PODFMT_TYPE_CHARS)
        assign_chars(w, edit, slot, value, walk_path(w, NULL, path));
    else
        assign_bytes(w, edit, slot, value);
    if (!walk_ok(w))
        walker_adopt_error(w);
}
