#include "core/pool.h"

#include "core/error.h"

#include <inttypes.h>
#include <string.h>

static void refuse(struct pool *pool)
{
    error_set(pool->error, PODFMT_ERROR_LIMIT,
              "the model has more triangles, copies or pictures than fit in the limit of %" PRIu64
              " bytes; PODFMT_OPTION_MAX_MEMORY raises it",
              pool->limit);
}

bool pool_work(struct pool *pool, uint64_t amount)
{
    pool->work += amount;
    if (pool_ok(pool) && pool->work > pool->limit)
        refuse(pool);
    return pool_ok(pool);
}

void *pool_take(struct pool *pool, uint64_t count, size_t size)
{
    if (!pool_ok(pool))
        return NULL;
    if (pool->beside)
        pool->arena->limit = pool->limit - pool->beside->held;
    void *block = arena_take_zeroed(pool->arena, count * size, pool->error);
    if (pool->error->code == PODFMT_ERROR_LIMIT)
        refuse(pool);
    return block;
}

bool pool_push(struct pool *pool, struct list *list, const void *item, size_t size)
{
    if (pool_ok(pool) && list->count > UINT32_MAX / 8)
        refuse(pool);
    if (!pool_ok(pool))
        return false;
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity ? 2 * list->capacity : 8;
        void *items = pool_take(pool, capacity, size);
        if (!items)
            return false;
        if (list->count)
            memcpy(items, list->items, list->count * size);
        list->items = items;
        list->capacity = capacity;
    }
    memcpy((uint8_t *)list->items + list->count++ * size, item, size);
    return true;
}

uint64_t hash_words(const void *words, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)words + i, 4);
        hash = ((hash << 23 | hash >> 41) ^ word) * 0x9E3779B97F4A7C15u;
    }
    return hash;
}

static const void *key_at(const struct key_set *set, uint32_t number)
{
    return (const uint8_t *)set->keys.items + number * set->key_size;
}

/* The slot that holds the key, or the empty one where it belongs. Probes count as work, since a
 * file can be made of keys that collide. */
static uint32_t *slot_for(struct pool *pool, const struct key_set *set, const void *key)
{
    for (uint32_t at = (uint32_t)(hash_words(key, set->key_size) >> 32);; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (*slot == 0 || !memcmp(key_at(set, *slot - 1), key, set->key_size) ||
            !pool_work(pool, 1))
            return slot;
    }
}

static bool double_slots(struct pool *pool, struct key_set *set)
{
    uint32_t count = set->slot_count ? 2 * set->slot_count : 16;
    if (count > set->slot_capacity) {
        uint32_t *slots = pool_take(pool, count, sizeof *slots);
        if (!slots)
            return false;
        set->slots = slots;
        set->slot_capacity = count;
    }
    set->slot_count = count;
    memset(set->slots, 0, count * sizeof *set->slots);
    for (uint32_t i = 0; i < set->keys.count; i++)
        *slot_for(pool, set, key_at(set, i)) = i + 1;
    return pool_ok(pool);
}

uint32_t key_set_find(struct pool *pool, const struct key_set *set, const void *key)
{
    return set->slot_count ? *slot_for(pool, set, key) - 1 : NO_KEY;
}

uint32_t key_set_add(struct pool *pool, struct key_set *set, const void *key)
{
    if (!pool_ok(pool) || (set->keys.count >= set->slot_count / 2 && !double_slots(pool, set)))
        return 0;
    uint32_t *slot = slot_for(pool, set, key);
    if (*slot == 0 && pool_push(pool, &set->keys, key, set->key_size))
        *slot = set->keys.count;
    return pool_ok(pool) ? *slot - 1 : 0;
}

void key_set_clear(struct key_set *set)
{
    set->keys.count = 0;
    set->slot_count = 0;
}
