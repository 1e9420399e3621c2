/* The mode that tells an absent field from a misspelt one. It follows a path through a blank file.
 * Each list gives it a blank item, whatever the index, and each walk_when is taken. */
#include "core/visit.h"
#include <podfmt/fields.h>

enum {
    SCRATCH_CHUNK = 4096
};

struct exploring {
    struct walker w;
    struct path target;
    struct arena *arena;
};

/* Puts a name on the path if it leads to the target. The walk ends on arrival. */
static bool step_to(struct exploring *e, const char *name)
{
    struct walker *w = &e->w;
    const char *wanted = name ? e->target.steps[w->depth].name : NULL;
    if (name && (!wanted || strcmp(wanted, name) != 0))
        return false;
    if (w->depth + (name != NULL) == e->target.depth)
        w->error->code = WALK_DONE;
    else
        push_name(w, name);
    return walk_ok(w);
}

static void explore_slot(struct walker *w, const struct slot *slot)
{
    if (step_to((struct exploring *)w, slot->name))
        pop_name(w, slot->name);
}

static void explore_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                           const void *context)
{
    if (step_to((struct exploring *)w, name)) {
        walk(w, record, context);
        pop_name(w, name);
    }
}

static void explore_item(struct exploring *e, const struct series *series)
{
    struct walker *w = &e->w;
    const struct item *item = series->item;
    bool is_array = series->fixed && series->list == series->leader;
    uint32_t index = path_index(&e->target, w->depth, series->names, series->list->count);
    if (index >= (is_array ? series->list->count : UINT32_MAX))
        return;
    if (w->depth + 1 == e->target.depth) {
        w->error->code = WALK_DONE;
        return;
    }
    void *record = is_array ? item_at(series->list->items, item, index)
                            : arena_take_zeroed(e->arena, item->size, w->error);
    if (record && !is_array && item->blank)
        memcpy(record, item->blank, item->size);
    walk_each(w, series, record, index, 1);
}

static void explore_series(struct walker *w, const struct series *series)
{
    if (step_to((struct exploring *)w, series->name)) {
        explore_item((struct exploring *)w, series);
        pop_name(w, series->name);
    }
}

static void explore_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                          uint64_t count)
{
    (void)w, (void)name, (void)list, (void)width, (void)count;
}

static void explore_index(struct walker *w, const char *name, uint32_t type, void *value,
                          const struct referent *to)
{
    (void)w, (void)name, (void)type, (void)value, (void)to;
}

/* WALK_DONE if a file of this layout can have the path. */
static podfmt_status explore(const podfmt_file *file, const podfmt_layout *layout, const char *path,
                             podfmt_error *error)
{
    static const struct mode exploring_mode = {.slot = explore_slot,
                                               .count = explore_count,
                                               .series = explore_series,
                                               .record = explore_record};
    podfmt_file *blank = file_start(file->format, layout, &file->options, 0, SCRATCH_CHUNK, error);
    if (!blank)
        return error->code;
    if (file->format->start)
        file->format->start(blank, NULL);
    struct exploring e;
    e.arena = &blank->arena;
    walker_start(&e.w, &exploring_mode, layout, blank->arena.limit, error);
    e.w.explores = true;
    e.w.on_index = explore_index; /* so that a face needs one test for all that is rare */
    path_parse(path, &e.target, error);
    walk_file(&e.w, blank);
    podfmt_file_free(blank);
    return error->code;
}

static podfmt_status explore_layouts(const podfmt_file *file, const char *path, podfmt_error *error)
{
    enum {
        VERSIONS = 10,
        RELEASES = 4
    };
    error->code = PODFMT_OK;
    if (!file->format->has_layout)
        return explore(file, &file->layout, path, error);
    /* No variant has a field that the usual layouts all lack. */
    for (int32_t i = 0; i < VERSIONS * RELEASES && !error->code; i++) {
        podfmt_layout layout = {file->layout.kind, i / RELEASES, i % RELEASES, 0};
        if (file->format->has_layout(&layout))
            explore(file, &layout, path, error);
    }
    return error->code;
}

static bool stop_at_group(struct visit *v, const struct series *series)
{
    (void)series;
    visit_done(v);
    return false;
}

podfmt_status podfmt_has(const podfmt_file *file, const char *path, int *exists,
                         podfmt_error *error)
{
    if (!exists)
        return error_null(error);
    struct visit v;
    podfmt_error missing, failure;
    *exists = 0;
    if (!visit_start(&v, file, path, &missing))
        return error_pass(error, &missing);
    v.on_group = stop_at_group;
    *exists = visit_run(&v) == PODFMT_OK;
    if (*exists || explore_layouts(file, path, &failure) == WALK_DONE)
        return PODFMT_OK;
    return error_pass(error, failure.code ? &failure : &missing);
}
