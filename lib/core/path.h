/* Field paths, as text and as steps. */
#ifndef CORE_PATH_H
#define CORE_PATH_H

#include "core/walker.h"

struct path {
    uint32_t depth;
    struct step steps[PATH_DEPTH];
    const char *items[PATH_DEPTH]; /* where an item is given by its name; else NULL */
    const char *text;              /* the caller's */
    char names[PATH_SIZE];
};

/* PODFMT_ERROR_PATH for what is not spelled as a path. */
podfmt_status path_parse(const char *text, struct path *path, podfmt_error *error);

/* The index that step number `depth` means in a list of `count` items, whose `names` may be NULL.
 * UINT32_MAX for a name that none has. */
uint32_t path_index(const struct path *path, uint32_t depth, const char *const *names,
                    uint32_t count);

/* Spells `steps`, and then `name` unless it is NULL, in PATH_SIZE bytes. Returns `text`. */
const char *path_spell(const struct step *steps, uint32_t depth, const char *name, char *text);

static inline const char *walk_path(const struct walker *w, const char *name, char *text)
{
    return path_spell(w->path, w->depth, name, text);
}

/* The path that was spelled last. Starts with a `depth` of 0. */
struct spelling {
    uint32_t depth;
    struct step steps[PATH_DEPTH];
    uint8_t ends[PATH_DEPTH];
    char text[PATH_SIZE];
};

/* As walk_path, for one field after another: only the steps that have changed are spelled. */
const char *walk_next_path(const struct walker *w, struct spelling *last);

#endif
