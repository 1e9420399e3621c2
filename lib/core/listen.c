/* A loaded file's fields, warnings and views, for a listener. */
#include "core/slot.h"
#include "core/text.h"
#include "core/visit.h"
#include <inttypes.h>

static uint64_t stored_size(const struct slot *slot, const podfmt_field *field)
{
    uint8_t stored[STR_MAX];
    if (slot->type == PODFMT_TYPE_STR)
        return 1 + slot_str_bytes(slot, stored);
    return slot->form == FORM_UNSTORED ? 0 : number_size(slot->type) + field->size;
}

static void report_field(struct visit *v, const struct slot *slot)
{
    struct walker *w = &v->w;
    char path[PATH_SIZE], text[PODFMT_TEXT_SIZE];
    podfmt_field field;
    slot_describe(w, slot, &field, text);
    field.path = walk_path(w, NULL, path);
    if (slot->form != FORM_UNSTORED)
        field.offset = (int64_t)v->position;
    v->position += stored_size(slot, &field);
    if (walk_ok(w))
        walker_obey(w, w->listener->field(w->listener->user, &field));
}

static void check_derived(struct walker *w, const struct slot *slot)
{
    uint32_t bits = slot_bits(w, slot), right = slot_rule(w, slot, &bits);
    if (bits != right)
        walk_warn(w, NULL, "is %" PRId64 ", but the rest of the file makes it %" PRId64,
                  number_of_bits(slot->type, bits), number_of_bits(slot->type, right));
}

static void hear_slot(struct visit *v, const struct slot *slot)
{
    struct walker *w = &v->w;
    if (w->listener->field)
        report_field(v, slot);
    if (w->checks && slot->form == FORM_DERIVED)
        check_derived(w, slot);
    if (slot->tap) {
        const struct list *blob = slot->data;
        slot->tap(w, slot->tap_state, blob->items, blob->count);
    }
}

static bool may_be_heard(struct visit *v, const struct series *series)
{
    struct walker *w = &v->w;
    const struct referent *leader = series ? series->goes_with : NULL;
    if (leader && leader->list->count != series->list->count)
        walk_warn(w, NULL, "has %" PRIu32 " item%s, and not one for each of the %" PRIu32 " %s",
                  series->list->count, plural(series->list->count), leader->list->count,
                  leader->things);
    return w->listener->field || (w->checks ? visit_indexed(v, series) : visit_unpacked(v, series));
}

podfmt_status visit_listen(const podfmt_file *file, const char *path,
                           const struct listener *listener, podfmt_error *error)
{
    struct visit v;
    podfmt_error failure;
    if (visit_start(&v, file, path, &failure)) {
        walker_listen(&v.w, listener);
        v.on_slot = hear_slot;
        v.on_group = may_be_heard;
        v.skims = !listener->field;
        visit_run(&v);
    }
    return error_pass(error, &failure);
}

podfmt_status file_warnings(const podfmt_file *file, kind_warning_fn *warn, void *user,
                            podfmt_error *error)
{
    return visit_listen(file, "", &(struct listener){.warn_of_kind = warn, .user = user}, error);
}

struct search {
    struct visit v;
    void *record;
    size_t record_size;
    const void *items;
    size_t count;
    bool found;
};

static int keep_view(void *user, unsigned view, const char *path, const void *items, size_t first,
                     size_t count)
{
    struct search *search = user;
    (void)view;
    (void)path;
    (void)first;
    if (search->record)
        memcpy(search->record, items, search->record_size);
    search->items = items;
    search->count = count;
    search->found = true;
    visit_done(&search->v);
    return 0;
}

/* A record gives its view from inside. */
static bool is_target_record(struct visit *v, const struct series *series)
{
    return !series && visit_level(v) == 0;
}

static podfmt_status find_view(struct search *search, const podfmt_file *file, const char *path,
                               unsigned view, const char *noun, podfmt_error *error)
{
    podfmt_error failure;
    struct listener listener = {.view = keep_view, .views = 1u << view, .user = search};
    search->found = false;
    if (visit_start(&search->v, file, path, &failure)) {
        walker_listen(&search->v.w, &listener);
        search->v.on_group = is_target_record;
        search->v.exact_views = true;
        if (!visit_run(&search->v) && !search->found)
            error_at(&failure, PODFMT_ERROR_VALUE, path, "%sis not %s", *path ? "" : "the file ",
                     noun);
    }
    return error_pass(error, &failure);
}

podfmt_status visit_list_view(const podfmt_file *file, const char *path, unsigned view,
                              const char *noun, const void **items, size_t *count,
                              podfmt_error *error)
{
    if (!items || !count)
        return error_null(error);
    struct search search;
    search.record = NULL;
    podfmt_status status = find_view(&search, file, path, view, noun, error);
    *items = search.found ? search.items : NULL;
    *count = search.found ? search.count : 0;
    return status;
}

podfmt_status visit_record_view(const podfmt_file *file, const char *path, unsigned view,
                                const char *noun, void *record, size_t size, podfmt_error *error)
{
    if (!record)
        return error_null(error);
    struct search search;
    search.record = record;
    search.record_size = size;
    return find_view(&search, file, path, view, noun, error);
}
