#include "core/visit.h"

#include "core/slot.h"

static bool at_or_under(const struct visit *v)
{
    return v->w.depth >= v->target.depth;
}

static void arrive(struct visit *v)
{
    if (v->reached < v->w.depth)
        v->reached = v->w.depth;
    if (v->skims && at_or_under(v)) {
        v->w.out = v->discarded;
        v->w.out_end = v->discarded + sizeof v->discarded;
    }
}

static bool leads_to_target(const struct visit *v, uint32_t depth, const char *name)
{
    if (depth >= v->target.depth)
        return true;
    const char *wanted = v->target.steps[depth].name;
    return wanted && wanted[0] == name[0] && strcmp(wanted, name) == 0;
}

/* Puts a name on the path, unless it leads away from the target. */
static bool step_to(struct visit *v, const char *name)
{
    if (name && !leads_to_target(v, v->w.depth, name))
        return false;
    push_name(&v->w, name);
    arrive(v);
    return true;
}

static void visit_slot(struct walker *w, const struct slot *slot)
{
    struct visit *v = (struct visit *)w;
    if (slot_is_hidden(slot) || !step_to(v, slot->name))
        return;
    if (v->on_slot && at_or_under(v))
        v->on_slot(v, slot);
    pop_name(w, slot->name);
}

static void visit_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                        uint64_t count)
{
    (void)name;
    (void)list;
    (void)count;
    ((struct visit *)w)->position += width;
}

static bool goes_inside(struct visit *v)
{
    return !at_or_under(v) || v->on_group(v, NULL);
}

static void visit_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                         const void *context)
{
    struct visit *v = (struct visit *)w;
    if (!step_to(v, name))
        return;
    if (goes_inside(v))
        walk(w, record, context);
    pop_name(w, name);
}

void visit_items(struct visit *v, const struct series *series, uint32_t from, uint32_t to)
{
    struct walker *w = &v->w;
    const struct item *item = series->item;
    struct step *step = &w->path[w->depth++];
    for (uint32_t i = from; i < to && walk_ok(w); i++) {
        *step = (struct step){NULL, i};
        arrive(v);
        if (item->plain || goes_inside(v))
            item->walk(w, item_at(series->list->items, item, i), series->context);
    }
    w->depth--;
}

static void visit_series(struct walker *w, const struct series *series)
{
    struct visit *v = (struct visit *)w;
    if (!step_to(v, series->name))
        return;
    if (!at_or_under(v)) {
        uint32_t index = path_index(&v->target, w->depth, series->names, series->list->count);
        if (index >= series->from && index < series_end(series)) {
            v->target.steps[w->depth].index = index;
            v->item_name = series->names ? series->names[index] : NULL;
            visit_items(v, series, index, index + 1);
        }
    } else {
        if (v->on_group(v, series))
            visit_items(v, series, series->from, series_end(series));
        if (series->list->count > 0 || v->exact_views)
            walker_give_items(w, series->item->view, series->list->items, 0, series->list->count);
    }
    pop_name(w, series->name);
}

/* A view's last name, unlike the steps before it, has not been compared with the target. */
static bool takes_view(struct walker *w)
{
    const struct visit *v = (const struct visit *)w;
    if (v->exact_views ? w->depth != v->target.depth : !at_or_under(v))
        return false;
    const char *name = w->depth ? w->path[w->depth - 1].name : NULL;
    return !name || leads_to_target(v, w->depth - 1, name);
}

const struct mode visiting_mode = {
    .slot = visit_slot,
    .count = visit_count,
    .series = visit_series,
    .record = visit_record,
    .takes_view = takes_view,
};

bool visit_unpacked(struct visit *v, const struct series *series)
{
    (void)v;
    return !series || !series->item->packed;
}

bool visit_indexed(struct visit *v, const struct series *series)
{
    return visit_unpacked(v, series) || !series->item->plain || series->item->is_checked;
}

bool visit_everything(struct visit *v, const struct series *series)
{
    (void)v;
    (void)series;
    return true;
}

bool visit_start(struct visit *v, const podfmt_file *file, const char *path, podfmt_error *error)
{
    error->code = PODFMT_OK;
    if (!file || !path) {
        error_null(error);
        return false;
    }
    walker_start(&v->w, &visiting_mode, &file->layout, file_budget(file), error);
    v->w.edited = file->edited;
    v->file = (podfmt_file *)file; /* record functions take no const, and write only in an edit */
    v->on_slot = NULL;
    v->on_group = visit_unpacked;
    v->skims = v->exact_views = false;
    v->position = 0;
    v->item_name = NULL;
    return path_parse(path, &v->target, error) == PODFMT_OK;
}

void visit_done(struct visit *v)
{
    if (walk_ok(&v->w))
        v->w.error->code = WALK_DONE;
    walker_halt(&v->w);
}

podfmt_status visit_run(struct visit *v)
{
    podfmt_error *error = v->w.error;
    v->reached = 0;
    if (goes_inside(v))
        walk_file(&v->w, v->file);
    if (error->code == WALK_DONE)
        error->code = PODFMT_OK;
    else if (!error->code && v->reached < v->target.depth)
        explain_missing(v->file, &v->target, v->reached, error);
    return error->code;
}
