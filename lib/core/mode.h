/* What stands behind the walker. A record function calls walker.h, and each call becomes a slot
 * (one value) or a series (a list) for the mode. The mode does its one thing with it, and for a
 * series calls the item's record function in turn. Each mode is a struct that starts with a struct
 * walker.
 *
 *   read.c     fills the model from bytes, or streams them past a listener
 *   write.c    turns the model into bytes, or only counts them
 *   build.c    fills the model by asking the caller for each path
 *   visit.c    goes where a path leads, and calls hooks there: get.c, listing.c, listen.c,
 * renumber.c change.c   a visit that sets what it finds, and resizes what depends on that explore.c
 * follows a path through blank records, to see whether any file could have it
 *
 * Numbers are the bulk of a file, so they bypass the mode while the walker's `in` or `out` window
 * has room. A mode that must see each number leaves both windows empty. */
#ifndef CORE_MODE_H
#define CORE_MODE_H

#include "core/reference.h"
#include <inttypes.h>

/* How a slot's `data` holds its value. */
enum form {
    FORM_PLAIN,
    FORM_CONSTANT, /* as plain, but it cannot change */
    FORM_VERSION,  /* a constant, of which other values may exist */
    FORM_UNSTORED,
    FORM_DERIVED, /* struct derived */
    FORM_BINDING, /* struct derived */
    FORM_CHOICE,  /* an index into the struct choices in `context` */
    FORM_BLOB     /* struct list; with a rule, it is padding */
};

/* A number, a text or a run of bytes. */
struct slot {
    const char *name;
    void *data;
    uint32_t type;
    enum form form;
    uint64_t size;  /* of chars and bytes */
    uint32_t flags; /* BLOB_* */
    rule_fn *rule;
    const void *record, *context;
    tap_fn *tap;
    void *tap_state;
};

/* A list, or some of its items. */
struct series {
    const char *name;
    const struct item *item;
    const void *context;
    struct list *list;
    struct list *leader;              /* the list whose count it has; usually `list` itself */
    uint32_t from, to;                /* `to` may lie past the end */
    const char *const *names;         /* of an array's items; or NULL */
    const struct referent *goes_with; /* the list that it should be as long as; or NULL */
    uint32_t usual;
    bool has_usual;
    bool fixed; /* an array inside its record, or items without memory */
};

struct mode {
    void (*slot)(struct walker *w, const struct slot *slot);
    /* A `width` of 0 takes no bytes, and reading uses `count`. A blob has no name. */
    void (*count)(struct walker *w, const char *name, struct list *list, uint32_t width,
                  uint64_t count);
    void (*series)(struct walker *w, const struct series *series);
    /* The rest may be NULL. */
    /* Takes over the walk of a record. */
    void (*record)(struct walker *w, const char *name, walk_fn *walk, void *record,
                   const void *context);
    void (*column)(struct walker *w, struct column *column, uint32_t item_size,
                   struct list *leader);
    void (*presence)(struct walker *w, const char *name, uint32_t type, bool *absent,
                     bool absent_in_file);
    /* Whether a view given here is wanted. */
    bool (*takes_view)(struct walker *w);
    uint64_t (*position)(const struct walker *w);
    /* For a mode that has positions in a file, their unit: "byte" or "payload byte". */
    const char *(*position_unit)(const struct walker *w);
};

/* Who hears of what a walk finds. Each function may be NULL, and returns non-zero to stop it. */
struct listener {
    podfmt_field_fn field;
    podfmt_warning_fn warn;
    kind_warning_fn *warn_of_kind; /* in the place of `warn` */
    int (*view)(void *user, unsigned view, const char *path, const void *items, size_t first,
                size_t count);
    uint32_t views;
    void *user;
};

/* In `error->code`: the walk has what it came for. */
enum {
    WALK_DONE = -1
};

/* The work of an item that takes no bytes. */
enum {
    EMPTY_ITEM_WORK = 128
};

/* The end of a message; it takes the budget. */
#define TOO_MUCH_WORK                                                                              \
    "needs more work than the limit of %" PRIu64 " allows; PODFMT_OPTION_MAX_MEMORY raises it"

void walker_start(struct walker *w, const struct mode *mode, const podfmt_layout *layout,
                  uint64_t work, podfmt_error *error);
void walker_listen(struct walker *w, const struct listener *listener);

/* Call it after filling `w->error` yourself. */
void walker_halt(struct walker *w);

/* Ends the walk if a callback's result asks for that. */
void walker_obey(struct walker *w, int result);

/* Hands the listener items of the list at the walker's path. */
void walker_give_items(struct walker *w, unsigned view, const void *items, size_t first,
                       size_t count);

/* Gives an error that came from below, such as the arena's, the walker's path. */
void walker_adopt_error(struct walker *w);

static inline void push_name(struct walker *w, const char *name)
{
    if (name)
        w->path[w->depth++].name = name;
}

static inline void pop_name(struct walker *w, const char *name)
{
    if (name)
        w->depth--;
}

static inline uint32_t series_end(const struct series *series)
{
    return (uint32_t)least_of(series->to, series->leader->count);
}

static inline void *item_at(void *items, const struct item *item, size_t index)
{
    return items ? (uint8_t *)items + index * item->size : NULL;
}

/* Walks `count` items that lie at `items`, numbered from `first`. The list's name is on the path.
 */
static inline void walk_each(struct walker *w, const struct series *series, void *items,
                             uint32_t first, uint32_t count)
{
    struct step *step = &w->path[w->depth++];
    step->name = NULL;
    for (uint32_t i = 0; i < count && walk_ok(w); i++) {
        step->index = first + i;
        series->item->walk(w, item_at(items, series->item, i), series->context);
    }
    w->depth--;
}

#endif
