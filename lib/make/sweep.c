#include "make/sweep.h"

static void swap(struct sweep_entry *a, struct sweep_entry *b)
{
    struct sweep_entry kept = *a;
    *a = *b;
    *b = kept;
}

static void sift_down(struct sweep_entry *entries, size_t at, size_t count)
{
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && entries[child + 1].key > entries[child].key)
            child++;
        if (entries[at].key >= entries[child].key)
            return;
        swap(&entries[at], &entries[child]);
    }
}

/* A heap sort, since qsort may call malloc behind the caller's allocator. */
void sweep_sort(struct sweep_entry *entries, size_t count)
{
    for (size_t i = count / 2; i-- > 0;)
        sift_down(entries, i, count);
    for (size_t left = count; left-- > 1;) {
        swap(&entries[0], &entries[left]);
        sift_down(entries, 0, left);
    }
}

size_t sweep_find(const struct sweep_entry *entries, size_t count, double key)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
