/* podfmt_visit. A walk meets fields in file order, where a record or a list may come in several
 * parts with others between them. A listing by members names each once, and all of it together. */
#include "core/slot.h"
#include "core/visit.h"
#include <inttypes.h>

enum {
    MOST_GROUPS = 64
};

struct listing {
    struct visit v;
    podfmt_depth depth;
    podfmt_field_fn report;
    void *user;
    struct spelling path;
    /* The lists and records that were met in the records around the walker, outermost first. */
    struct {
        const char *name;
        uint32_t depth;
    } seen[MOST_GROUPS];
    uint32_t seen_count;
};

static bool is_new_group(struct listing *listing)
{
    uint32_t depth = listing->v.w.depth;
    const char *name = listing->v.w.path[depth - 1].name;
    while (listing->seen_count > 0 && listing->seen[listing->seen_count - 1].depth > depth)
        listing->seen_count--;
    if (!name)
        return true;
    for (uint32_t i = listing->seen_count; i > 0 && listing->seen[i - 1].depth == depth; i--)
        if (strcmp(listing->seen[i - 1].name, name) == 0)
            return false;
    if (listing->seen_count < MOST_GROUPS) {
        listing->seen[listing->seen_count].name = name;
        listing->seen[listing->seen_count++].depth = depth;
    }
    return true;
}

static void report(struct listing *listing, podfmt_field *field)
{
    struct walker *w = &listing->v.w;
    field->path = walk_next_path(w, &listing->path);
    if (walk_ok(w))
        walker_obey(w, listing->report(listing->user, field));
    if (listing->depth == PODFMT_VISIT_ITSELF)
        visit_done(&listing->v);
}

static void list_slot(struct visit *v, const struct slot *slot)
{
    struct listing *listing = (struct listing *)v;
    if ((listing->depth == PODFMT_VISIT_MEMBERS || listing->depth == PODFMT_VISIT_ALL) &&
        visit_level(v) == 0) {
        fail_type(&v->w, slot->type, "a list or a record");
        return;
    }
    char text[PODFMT_TEXT_SIZE];
    podfmt_field field;
    slot_describe(&v->w, slot, &field, text);
    if (slot_follows_rule(&v->w, slot))
        field.flags |= PODFMT_FIELD_DERIVED;
    report(listing, &field);
}

podfmt_field visit_describe_group(const struct series *series)
{
    podfmt_field field = {.offset = PODFMT_NO_OFFSET, .type = PODFMT_TYPE_RECORD};
    if (series) {
        field.type = PODFMT_TYPE_LIST;
        field.size = series->leader->count;
        if (series->fixed)
            field.flags = PODFMT_FIELD_FIXED;
        if (series->has_usual && series->usual == field.size)
            field.flags = PODFMT_FIELD_DERIVED;
    }
    return field;
}

static void report_group(struct listing *listing, const struct series *series)
{
    podfmt_field field = visit_describe_group(series);
    report(listing, &field);
}

static bool list_member(struct visit *v, const struct series *series)
{
    struct listing *listing = (struct listing *)v;
    if (listing->depth == PODFMT_VISIT_MEMBERS && visit_level(v) == 0) {
        if (series) {
            visit_items(v, series, 0, series->leader->count);
            visit_done(v);
        }
        return !series;
    }
    if (listing->depth == PODFMT_VISIT_ITSELF || is_new_group(listing))
        report_group(listing, series);
    return false;
}

/* A visit of its own finds every part of the record at the walker's path. */
static void list_all_parts(struct listing *listing)
{
    struct walker *w = &listing->v.w;
    report_group(listing, NULL);
    if (walk_ok(w) && podfmt_visit(listing->v.file, listing->path.text, PODFMT_VISIT_ALL,
                                   listing->report, listing->user, w->error))
        walker_halt(w);
}

static void list_items(struct listing *listing, const struct series *series)
{
    struct walker *w = &listing->v.w;
    if (!series->item->in_parts) {
        visit_items(&listing->v, series, 0, series->leader->count);
        return;
    }
    struct step *step = &w->path[w->depth++];
    for (uint32_t i = 0; i < series->leader->count && walk_ok(w); i++) {
        *step = (struct step){NULL, i};
        list_all_parts(listing);
    }
    w->depth--;
}

/* Only a record at the top of the file, or an item that says so, is walked in parts. */
static bool list_tree(struct visit *v, const struct series *series)
{
    struct listing *listing = (struct listing *)v;
    if (visit_level(v) == 0) {
        if (series) {
            list_items(listing, series);
            visit_done(v);
        }
        return !series;
    }
    if (!is_new_group(listing))
        return false;
    if (!series && v->w.depth == 1) {
        list_all_parts(listing);
        return false;
    }
    report_group(listing, series);
    if (series)
        list_items(listing, series);
    return !series;
}

podfmt_status podfmt_visit(const podfmt_file *file, const char *path, podfmt_depth depth,
                           podfmt_field_fn visit, void *user, podfmt_error *error)
{
    if (!visit)
        return error_null(error);
    if (depth < PODFMT_VISIT_ITSELF || depth > PODFMT_VISIT_ALL)
        return error_set(error, PODFMT_ERROR_ARGUMENT, "there is no depth %" PRId32, depth);
    struct listing listing;
    podfmt_error failure;
    if (visit_start(&listing.v, file, path, &failure)) {
        listing.v.on_slot = list_slot;
        listing.v.on_group = depth == PODFMT_VISIT_LEAVES ? visit_everything
                             : depth == PODFMT_VISIT_ALL  ? list_tree
                                                          : list_member;
        listing.depth = depth;
        listing.report = visit;
        listing.user = user;
        listing.seen_count = listing.path.depth = 0;
        visit_run(&listing.v);
    }
    return error_pass(error, &failure);
}
