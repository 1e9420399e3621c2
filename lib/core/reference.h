/* Numbers that are indexes into a list. A record's walk says so once, with walk_reference. Then
 * podfmt_check warns when one is out of range, and podfmt_splice renumbers it. */
#ifndef CORE_REFERENCE_H
#define CORE_REFERENCE_H

#include "core/walker.h"

/* Items that leave a list, and blank ones that take their place. */
struct splice {
    const struct list *list;
    size_t index, removed, inserted;
};

/* What an index counts. */
struct referent {
    const struct list *list; /* of things that are no list of the file, only `count` is needed */
    const char *things;      /* for messages: "props" */
    bool may_be_none;        /* -1 is allowed */
    bool from_one;
    bool is_weak;    /* in a list of indexes: it goes when its item goes */
    bool is_by_name; /* the file has a name, which a format has looked up: nothing to renumber */
    uint32_t mask;   /* the bits that hold the index, unless all do */
    int32_t *length; /* it is the first of this many */
    /* Turns a splice of a list of the file into that of the things. False if they stay. */
    bool (*translate)(struct walker *w, const void *context, struct splice *splice);
    const void *context;
};

#define INTO(...) (&(const struct referent){.list = __VA_ARGS__})

/* For a number that has been walked. */
static inline void walk_refers(struct walker *w, const char *name, uint32_t type, void *value,
                               const struct referent *to)
{
    if (w->on_index && walk_ok(w))
        w->on_index(w, name, type, value, to);
}

static inline void walk_reference(struct walker *w, const char *name, uint32_t type, void *value,
                                  const struct referent *to)
{
    if (!walk_in_bulk(w, value, number_size(type)))
        walk_number(w, name, type, value);
    walk_refers(w, name, type, value, to);
}

/* Lists of indexes, and of pairs of them. Their context is a struct referent. */
extern const struct item u32_index_item, i32_index_item, index_pair_item;

/* The same for pairs of which only the first is an index. */
extern const struct item index_and_word_item;

/* The index that a number holds, counted from 0; -1 for none. */
int64_t reference_index(uint32_t type, void *value, const struct referent *to);

/* The `on_index` of a walk that warns. */
void reference_check(struct walker *w, const char *name, uint32_t type, void *value,
                     const struct referent *to);

#endif
