/* Distinct texts, numbered in the order of their arrival, each with a number of the owner's. */
#ifndef EXCHANGE_TEXT_SET_H
#define EXCHANGE_TEXT_SET_H

#include "exchange/job.h"

struct text_entry {
    const char *text; /* a copy, with a NUL after it */
    size_t size;
    uint32_t value; /* 0 at first */
};

/* Start with zeros and the job. */
struct text_set {
    struct job *job;
    struct text_entry *entries;
    uint32_t *slots; /* an entry's index plus 1, or 0; twice as many as there is room for */
    uint32_t count, room;
};

/* An entry lasts until the next is added. Adding gives NULL after an error. */
struct text_entry *text_set_add(struct text_set *set, const char *text, size_t size);
struct text_entry *text_set_find(const struct text_set *set, const char *text, size_t size);

#endif
