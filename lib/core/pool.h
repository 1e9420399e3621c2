/* Lists and sets that grow in an arena. Errors stick: after the first, nothing more is taken. */
#ifndef CORE_POOL_H
#define CORE_POOL_H

#include "core/arena.h"
#include "core/model.h"

struct pool {
    struct arena *arena;
    const struct arena *beside; /* another arena under the same limit, or NULL */
    uint64_t limit, work;
    podfmt_error *error;
};

static inline bool pool_ok(const struct pool *pool)
{
    return pool->error->code == PODFMT_OK;
}

/* Counts work that takes no memory of its own against the same limit. */
bool pool_work(struct pool *pool, uint64_t amount);

/* Zeroed items, or NULL. */
void *pool_take(struct pool *pool, uint64_t count, size_t size);

/* Adds a copy of `item` to the list, whose items may move. */
bool pool_push(struct pool *pool, struct list *list, const void *item, size_t size);

/* `size` is a multiple of 4. */
uint64_t hash_words(const void *words, size_t size);

/* Distinct keys, numbered in the order of their arrival. They are compared as bytes, so they must
 * have no padding, and a size that is a multiple of 4. Start with zeros and `key_size`. */
struct key_set {
    size_t key_size;
    struct list keys;
    uint32_t *slots; /* a key's number plus 1, or 0 */
    uint32_t slot_count, slot_capacity;
};

#define NO_KEY UINT32_MAX

/* The key's number, or NO_KEY. */
uint32_t key_set_find(struct pool *pool, const struct key_set *set, const void *key);

/* The key's number, which is the former count if it is new. After a failure it is 0. */
uint32_t key_set_add(struct pool *pool, struct key_set *set, const void *key);

/* Empties the set and keeps its memory. */
void key_set_clear(struct key_set *set);

#endif
