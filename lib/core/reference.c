#include "core/reference.h"

#include "core/slot.h"

static int64_t stored_number(uint32_t type, void *value, const struct referent *to)
{
    uint32_t bits = slot_stored_bits(&(struct slot){.data = value, .type = type});
    return number_of_bits(type, to->mask ? bits & to->mask : bits);
}

int64_t reference_index(uint32_t type, void *value, const struct referent *to)
{
    int64_t number = stored_number(type, value, to);
    return number < 0 ? -1 : number - to->from_one;
}

void reference_check(struct walker *w, const char *name, uint32_t type, void *value,
                     const struct referent *to)
{
    int64_t number = stored_number(type, value, to), index = number - to->from_one;
    int64_t length = to->length ? *to->length : 1;
    if ((index >= 0 && length >= 0 && index + length <= to->list->count) ||
        (to->may_be_none && number == -1))
        return;
    if (to->length)
        walk_warn(w, name,
                  "is %" PRId64 " with a count of %" PRId64
                  ", out of range: the number of %s is %" PRIu32,
                  number, length, to->things, to->list->count);
    else
        walk_warn(w, name, "is %" PRId64 ", out of range: the number of %s is %" PRIu32 "%s",
                  number, to->things, to->list->count, to->from_one ? ", counted from 1" : "");
}

static void walk_u32_index(struct walker *w, void *index, const void *to)
{
    walk_reference(w, NULL, PODFMT_TYPE_U32, index, to);
}

static void walk_i32_index(struct walker *w, void *index, const void *to)
{
    walk_reference(w, NULL, PODFMT_TYPE_I32, index, to);
}

static void walk_index_pair(struct walker *w, void *pair, const void *to)
{
    walk_array(w, NULL, &i32_index_item, pair, 2, to);
}

static void walk_index_or_word(struct walker *w, void *word, const void *to)
{
    walk_i32(w, NULL, word);
    if (walk_index(w) == 0)
        walk_refers(w, NULL, PODFMT_TYPE_I32, word, to);
}

#define INDEXES(type) PACKED(type), .plain = true, .is_checked = true

static void walk_index_and_word(struct walker *w, void *pair, const void *to)
{
    static const struct item word_item = {walk_index_or_word, INDEXES(int32_t)};
    walk_array(w, NULL, &word_item, pair, 2, to);
}

const struct item u32_index_item = {walk_u32_index, INDEXES(uint32_t)};
const struct item i32_index_item = {walk_i32_index, INDEXES(int32_t)};
const struct item index_pair_item = {walk_index_pair, INDEXES(int32_t[2])};
const struct item index_and_word_item = {walk_index_and_word, INDEXES(int32_t[2])};
