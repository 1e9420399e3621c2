/* Finds points near a point. They are sorted along one slanted line, where neighbors stay close. */
#ifndef MAKE_SWEEP_H
#define MAKE_SWEEP_H

#include "core/pool.h"
#include "core/vector.h"

struct sweep_entry {
    double key;
    uint32_t item;
};

/* Two keys differ by no more than their points do along some axis. */
static inline double sweep_key(struct vec point)
{
    return vec_dot(point, (struct vec){0.2718281828, 0.3141592654, 0.4140125518});
}

void sweep_sort(struct sweep_entry *entries, size_t count);

/* The index of the first entry whose key is not below `key`. */
size_t sweep_find(const struct sweep_entry *entries, size_t count, double key);

#endif
