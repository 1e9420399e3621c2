/* Getting a slot's value. */
#include "core/slot.h"

#include "core/text.h"

const char *podfmt_type_name(uint32_t type)
{
    static const char *const names[] = {NULL, "u8",  "i8",  "u16",   "i16",   "u32",  "i32",
                                        "fx", "f32", "str", "chars", "bytes", "list", "record"};
    return type < COUNT_OF(names) ? names[type] : NULL;
}

const char *podfmt_status_name(podfmt_status status)
{
    static const char *const names[] = {
        "PODFMT_OK",
        "PODFMT_ERROR_IO",
        "PODFMT_ERROR_MEMORY",
        "PODFMT_ERROR_LIMIT",
        "PODFMT_ERROR_UNKNOWN",
        "PODFMT_ERROR_DAMAGED",
        "PODFMT_ERROR_UNSUPPORTED",
        "PODFMT_ERROR_PATH",
        "PODFMT_ERROR_VALUE",
        "PODFMT_ERROR_ARGUMENT",
        "PODFMT_ERROR_STOPPED",
    };
    return (size_t)status < sizeof names / sizeof names[0] ? names[status] : NULL;
}

void fail_type(struct walker *w, uint32_t type, const char *wanted)
{
    walk_fail(w, PODFMT_ERROR_VALUE, NULL, "%sis of the type %s, not %s",
              w->depth ? "" : "the file ", podfmt_type_name(type), wanted);
}

int64_t number_of_bits(uint32_t type, uint32_t bits)
{
    bool is_signed = type == PODFMT_TYPE_I8 || type == PODFMT_TYPE_I16 || type == PODFMT_TYPE_I32 ||
                     type == PODFMT_TYPE_FX;
    int64_t range = (int64_t)1 << 8 * number_size(type);
    return is_signed && bits >= range / 2 ? bits - range : bits;
}

uint32_t slot_stored_bits(const struct slot *slot)
{
    if (slot_is_derived(slot))
        return ((const struct derived *)slot->data)->stored;
    if (number_size(slot->type) == 1)
        return *(const uint8_t *)slot->data;
    if (number_size(slot->type) == 2)
        return *(const uint16_t *)slot->data;
    uint32_t bits;
    memcpy(&bits, slot->data, sizeof bits);
    return bits;
}

void slot_put_bits(const struct slot *slot, uint32_t bits)
{
    if (slot_is_derived(slot))
        ((struct derived *)slot->data)->stored = bits;
    else if (number_size(slot->type) == 1)
        *(uint8_t *)slot->data = (uint8_t)bits;
    else if (number_size(slot->type) == 2)
        *(uint16_t *)slot->data = (uint16_t)bits;
    else
        memcpy(slot->data, &bits, sizeof bits);
}

uint32_t slot_rule(struct walker *w, const struct slot *slot, const uint32_t *stored)
{
    uint32_t value = slot->rule(&(struct rule_input){w, slot->record, slot->context, stored});
    return number_size(slot->type) == 2 ? (uint16_t)value : value;
}

uint32_t slot_bits(struct walker *w, const struct slot *slot)
{
    if (!w->edited || !slot_is_derived(slot))
        return slot_stored_bits(slot);
    const struct derived *derived = slot->data;
    uint32_t now = slot_rule(w, slot, &derived->stored);
    /* A value that was only wrong may have moved to where reading depends on it. */
    return now == derived->basis && slot->form != FORM_BINDING ? derived->stored : now;
}

void slot_rebase(struct walker *w, const struct slot *slot)
{
    struct derived *derived = slot->data;
    derived->basis = slot_rule(w, slot, &derived->stored);
    if (slot->form == FORM_BINDING && derived->basis != derived->stored)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL,
                  "cannot be %lld; it follows from other fields, which make it %lld",
                  (long long)number_of_bits(slot->type, derived->stored),
                  (long long)number_of_bits(slot->type, derived->basis));
}

uint32_t slot_blob_size(struct walker *w, const struct slot *slot)
{
    const struct list *blob = slot->data;
    return w->edited && slot->rule ? slot_rule(w, slot, &blob->count) : blob->count;
}

bool slot_follows_rule(struct walker *w, const struct slot *slot)
{
    if (!slot->rule)
        return false;
    if (slot_is_derived(slot))
        return slot_bits(w, slot) == slot_rule(w, slot, NULL);
    uint32_t size = slot_blob_size(w, slot);
    return size <= slot_rule(w, slot, NULL) && all_zero(((struct list *)slot->data)->items, size);
}

static const struct choice *chosen(const struct slot *slot)
{
    const struct choices *choices = slot->context;
    return &choices->words[*(const uint32_t *)slot->data];
}

size_t slot_str_bytes(const struct slot *slot, uint8_t *stored)
{
    if (slot->form != FORM_CHOICE)
        return str_encode(*(const str *)slot->data, stored);
    memcpy(stored, chosen(slot)->text, sizeof chosen(slot)->text);
    return chosen(slot)->size;
}

uint32_t slot_find_choice(const struct slot *slot, const uint8_t *stored, size_t size)
{
    const struct choices *choices = slot->context;
    uint32_t index = 0;
    while (index < choices->count && (choices->words[index].size != size ||
                                      memcmp(choices->words[index].text, stored, size) != 0))
        index++;
    return index;
}

static void describe_number(podfmt_field *field, uint32_t bits)
{
    field->integer = number_of_bits(field->type, bits);
    if (field->type == PODFMT_TYPE_F32) {
        float value;
        memcpy(&value, &bits, sizeof value);
        field->real = value;
    } else {
        field->real = (double)field->integer / (field->type == PODFMT_TYPE_FX ? PODFMT_FX_ONE : 1);
    }
}

void slot_describe(struct walker *w, const struct slot *slot, podfmt_field *field, char *text)
{
    *field = (podfmt_field){.offset = PODFMT_NO_OFFSET, .type = slot->type};
    if (number_size(slot->type)) {
        describe_number(field, slot_bits(w, slot));
    } else if (slot->type == PODFMT_TYPE_STR) {
        uint8_t stored[STR_MAX];
        field->text_size = (uint32_t)text_decode(stored, slot_str_bytes(slot, stored), text);
        field->text = text;
    } else if (slot->form == FORM_BLOB) {
        const struct list *blob = slot->data;
        field->bytes = blob->items ? blob->items : (const void *)blob;
        field->size = field->chunk_size = slot_blob_size(w, slot);
        field->flags = slot->flags & BLOB_FIXED ? PODFMT_FIELD_FIXED : 0;
    } else {
        field->bytes = slot->data;
        field->size = field->chunk_size = (uint32_t)slot->size;
        field->flags = PODFMT_FIELD_FIXED;
    }
    if (slot->type == PODFMT_TYPE_CHARS) {
        field->text_size = (uint32_t)text_decode_chars(field->bytes, field->size, text);
        field->text = text;
    }
}
