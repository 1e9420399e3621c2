/* A slot's value, in and out. The slot's name is on the walker's path. */
#ifndef CORE_SLOT_H
#define CORE_SLOT_H

#include "core/edit.h"
#include "core/mode.h"
#include <podfmt/fields.h>

static inline bool slot_is_derived(const struct slot *slot)
{
    return slot->form == FORM_DERIVED || slot->form == FORM_BINDING;
}

/* An optional blob that is empty is no field. */
static inline bool slot_is_hidden(const struct slot *slot)
{
    return (slot->flags & BLOB_OPTIONAL) && ((const struct list *)slot->data)->count == 0;
}

int64_t number_of_bits(uint32_t type, uint32_t bits);

/* What a number holds; and what it is now, which differs if an edit has made it stale. */
uint32_t slot_stored_bits(const struct slot *slot);
uint32_t slot_bits(struct walker *w, const struct slot *slot);

/* Writes a number to the model as it is. */
void slot_put_bits(const struct slot *slot, uint32_t bits);

/* What the slot's rule gives for a stored value, or for none. */
uint32_t slot_rule(struct walker *w, const struct slot *slot, const uint32_t *stored);

/* The bytes of a blob that count now. */
uint32_t slot_blob_size(struct walker *w, const struct slot *slot);

/* A str as Windows-1252, in room for STR_MAX. Returns the number of characters. */
size_t slot_str_bytes(const struct slot *slot, uint8_t *stored);

/* The index of a word among the slot's choices, or their count. */
uint32_t slot_find_choice(const struct slot *slot, const uint8_t *stored, size_t size);

/* Fills all of `field` but its path, its offset and PODFMT_FIELD_DERIVED. `text` has room for
 * PODFMT_TEXT_SIZE. */
void slot_describe(struct walker *w, const struct slot *slot, podfmt_field *field, char *text);

/* Whether podfmt_build could do without the slot. */
bool slot_follows_rule(struct walker *w, const struct slot *slot);

/* Gives a derived slot the basis of its stored value, and refuses a binding one that is wrong. */
void slot_rebase(struct walker *w, const struct slot *slot);

/* Sets the slot, or fails the walk. A derived one needs slot_rebase afterwards. */
void slot_assign(struct walker *w, struct edit *edit, const struct slot *slot,
                 const podfmt_value *value);

/* Fails the walk: what is at its path is of `type`, and the caller took it for `wanted`. */
void fail_type(struct walker *w, uint32_t type, const char *wanted);

#endif
