#include "exchange/text_set.h"

#include <string.h>

/* The slot that holds the text, or the empty one where it belongs. Probes count as work, since a
 * file can be made of texts that collide. */
static uint32_t *slot_for(const struct text_set *set, const char *text, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    for (uint32_t at = hash ^ hash >> 15;; at++) {
        uint32_t *slot = &set->slots[at & (2 * set->room - 1)];
        const struct text_entry *entry = *slot ? &set->entries[*slot - 1] : NULL;
        if (!entry || (entry->size == size && memcmp(entry->text, text, size) == 0) ||
            !pool_work(&set->job->pool, 1))
            return slot;
    }
}

static bool double_room(struct text_set *set)
{
    uint32_t room = set->room ? 2 * set->room : 64;
    uint32_t *slots = job_take(set->job, 2 * (uint64_t)room, sizeof *slots);
    struct text_entry *entries = job_resize(set->job, set->entries, room, sizeof *entries);
    if (!entries)
        return false;
    job_free(set->job, set->slots);
    *set = (struct text_set){set->job, entries, slots, set->count, room};
    for (uint32_t i = 0; i < set->count; i++)
        *slot_for(set, entries[i].text, entries[i].size) = i + 1;
    return true;
}

struct text_entry *text_set_find(const struct text_set *set, const char *text, size_t size)
{
    uint32_t found = set->room ? *slot_for(set, text, size) : 0;
    return found ? &set->entries[found - 1] : NULL;
}

struct text_entry *text_set_add(struct text_set *set, const char *text, size_t size)
{
    if (set->count == set->room && !double_room(set))
        return NULL;
    uint32_t *slot = slot_for(set, text, size);
    char *copy = *slot ? NULL : pool_take(&set->job->pool, size + 1, 1);
    if (copy) {
        set->entries[set->count] = (struct text_entry){memcpy(copy, text, size), size, 0};
        *slot = ++set->count;
    }
    return job_ok(set->job) ? &set->entries[*slot - 1] : NULL;
}
