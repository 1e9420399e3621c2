/* The walk of a loaded file that goes only where a path leads. What a visit does there is up to its
 * hooks, which are called with the place on the walker's path. */
#ifndef CORE_VISIT_H
#define CORE_VISIT_H

#include "core/file.h"
#include "core/mode.h"
#include "core/path.h"

struct visit {
    struct walker w;
    podfmt_file *file;
    struct path target;
    uint32_t reached;      /* how many of the target's steps exist */
    const char *item_name; /* of the last item on the way there, if it has one */
    /* For each slot at or under the target; may be NULL. */
    void (*on_slot)(struct visit *v, const struct slot *slot);
    /* For each list, and with NULL each record, at or under the target: whether to go inside. */
    bool (*on_group)(struct visit *v, const struct series *series);
    bool skims;       /* once at the target, plain fields need not be seen */
    bool exact_views; /* only a view at the target itself is wanted */
    uint64_t position;
    uint8_t discarded[512];
};

extern const struct mode visiting_mode;

/* Prepares a visit with no hooks. `error` is not NULL, and keeps the result. */
bool visit_start(struct visit *v, const podfmt_file *file, const char *path, podfmt_error *error);

/* Runs it. A path that leads nowhere gives PODFMT_ERROR_PATH, which says what is there. */
podfmt_status visit_run(struct visit *v);

/* Ends a visit that has what it came for. */
void visit_done(struct visit *v);

/* How far under the target the walker is; 0 at it. */
static inline uint32_t visit_level(const struct visit *v)
{
    return v->w.depth - v->target.depth;
}

/* An `on_group` that goes wherever a derived field or a list may be. */
bool visit_unpacked(struct visit *v, const struct series *series);

/* One that also goes wherever an index may be. */
bool visit_indexed(struct visit *v, const struct series *series);

/* One that goes everywhere. */
bool visit_everything(struct visit *v, const struct series *series);

/* A list, or with NULL a record, as a field without a path. In listing.c. */
podfmt_field visit_describe_group(const struct series *series);

/* Goes inside a list, to each of these items. */
void visit_items(struct visit *v, const struct series *series, uint32_t from, uint32_t to);

/* Fills in `error` for a path of which only `reached` steps exist. In get.c. */
void explain_missing(const podfmt_file *file, const struct path *target, uint32_t reached,
                     podfmt_error *error);

/* Gives the listener the fields, warnings and views at or under `path`. */
podfmt_status visit_listen(const podfmt_file *file, const char *path,
                           const struct listener *listener, podfmt_error *error);

/* Finds the view at `path`. A list's comes as its items and their count; a record's, of `size`
 * bytes, is copied to `record`. `noun` says what was wanted if something else is there. */
podfmt_status visit_list_view(const podfmt_file *file, const char *path, unsigned view,
                              const char *noun, const void **items, size_t *count,
                              podfmt_error *error);
podfmt_status visit_record_view(const podfmt_file *file, const char *path, unsigned view,
                                const char *noun, void *record, size_t size, podfmt_error *error);

#endif
