/* The mode that fills a model by asking the caller for each value. */
#include "core/build.h"

#include "core/slot.h"
#include "core/visit.h"
#include <inttypes.h>

struct building {
    struct walker w;
    struct edit *edit;
    podfmt_value_fn give;
    void *user;
    struct spelling path;
};

/* Whether the caller has something at the walker's path. */
static bool ask(struct walker *w, uint32_t type, uint32_t flags, podfmt_value *value)
{
    struct building *building = (struct building *)w;
    podfmt_field field = {.offset = PODFMT_NO_OFFSET,
                          .path = walk_next_path(w, &building->path),
                          .type = type,
                          .flags = flags};
    *value = (podfmt_value){0};
    walker_obey(w, building->give(building->user, &field, value));
    return walk_ok(w) && value->gives != 0;
}

static void fail_missing(struct walker *w)
{
    walk_fail(w, PODFMT_ERROR_PATH, NULL, "is missing");
}

static void build_slot(struct walker *w, const struct slot *slot)
{
    podfmt_value value;
    push_name(w, slot->name);
    if (ask(w, slot->type, slot->rule ? PODFMT_FIELD_DERIVED : 0, &value)) {
        slot_assign(w, ((struct building *)w)->edit, slot, &value);
        if (slot_is_derived(slot))
            ((struct derived *)slot->data)->basis = GIVEN;
    } else if (!slot->rule && !(slot->flags & BLOB_OPTIONAL)) {
        fail_missing(w);
    }
    pop_name(w, slot->name);
}

static bool ask_length(struct walker *w, uint32_t flags, size_t *length)
{
    podfmt_value value;
    if (!ask(w, PODFMT_TYPE_LIST, flags, &value))
        return false;
    if (value.gives != PODFMT_GIVES_LIST)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "must be a list");
    *length = value.size;
    return walk_ok(w);
}

/* Takes only the count. Whether a list may be missing is for its series to say. */
static void build_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                        uint64_t count)
{
    size_t length, most = width == 1 || width == 2 ? ((size_t)1 << 8 * width) - 1 : INT32_MAX;
    (void)count;
    if (!name)
        return;
    push_name(w, name);
    if (ask_length(w, 0, &length)) {
        if (length > most)
            walk_fail(w, PODFMT_ERROR_VALUE, NULL, "cannot have more than %zu items", most);
        else
            list->count = (uint32_t)length;
    }
    pop_name(w, name);
}

static bool give_items(struct walker *w, struct list *list, size_t item_size, uint32_t count)
{
    list->count = (uint32_t)least_of(list->count, list->capacity);
    if (!edit_resize(((struct building *)w)->edit, list, item_size, count))
        walker_adopt_error(w);
    return walk_ok(w);
}

static void build_series(struct walker *w, const struct series *series)
{
    uint32_t count = series->leader->count;
    uint32_t flags = series->fixed       ? PODFMT_FIELD_FIXED
                     : series->has_usual ? PODFMT_FIELD_DERIVED
                                         : 0;
    size_t length = count;
    push_name(w, series->name);
    if (!ask_length(w, flags, &length) && !flags)
        fail_missing(w);
    else if (length != count)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "has %zu item%s, but must have %" PRIu32 "%s",
                  length, plural(length), count,
                  series->leader == series->list ? "" : ", as the list whose count it shares has");

    if (walk_ok(w) && (series->fixed || give_items(w, series->list, series->item->size, count)) &&
        series->from < series_end(series))
        walk_each(w, series, item_at(series->list->items, series->item, series->from), series->from,
                  series_end(series) - series->from);
    pop_name(w, series->name);
}

static void build_column(struct walker *w, struct column *column, uint32_t item_size,
                         struct list *leader)
{
    column->item_size = item_size;
    give_items(w, &column->list, item_size, leader->count);
}

static void build_presence(struct walker *w, const char *name, uint32_t type, bool *absent,
                           bool absent_in_file)
{
    (void)absent_in_file;
    *absent = !walk_is_given(w, name, type);
}

static const struct mode building_mode = {
    .slot = build_slot,
    .count = build_count,
    .series = build_series,
    .column = build_column,
    .presence = build_presence,
};

bool walk_is_building(const struct walker *w)
{
    return w->mode == &building_mode;
}

bool walk_is_given(struct walker *w, const char *name, uint32_t type)
{
    podfmt_value value;
    push_name(w, name);
    bool is_given = walk_is_building(w) && walk_ok(w) && ask(w, type, 0, &value);
    pop_name(w, name);
    return is_given;
}

static void settle_derived(struct visit *v, const struct slot *slot)
{
    if (!slot_is_derived(slot))
        return;
    struct derived *derived = slot->data;
    if (derived->basis == LEFT_OUT)
        derived->stored = slot_rule(&v->w, slot, NULL);
    slot_rebase(&v->w, slot);
}

static void fill(struct edit *edit, podfmt_value_fn give, void *user)
{
    podfmt_file *file = edit->file;
    struct building building = {.edit = edit, .give = give, .user = user};
    walker_start(&building.w, &building_mode, &file->layout, file->arena.limit, &edit->error);
    walk_file(&building.w, file);
    if (!edit_conform(edit))
        return;

    struct visit v;
    visit_start(&v, file, "", &edit->error);
    if (file->format->settle)
        file->format->settle(&v.w, file->root);
    v.on_slot = settle_derived;
    v.skims = true;
    visit_run(&v);
}

podfmt_file *build_file(const struct format *format, const podfmt_layout *layout,
                        podfmt_value_fn give, void *user, const podfmt_options *options,
                        podfmt_error *error)
{
    podfmt_file *file = file_start(format, layout, options, 0, 0, error);
    if (!file)
        return NULL;
    file_allow_edits(file);
    file->edited = true;
    if (format->start)
        format->start(file, NULL);

    struct edit edit;
    edit_begin(&edit, file);
    edit.unjournaled = true;
    if (give)
        fill(&edit, give, user);
    else
        edit_conform(&edit);
    if (edit_end(&edit, error) == PODFMT_OK)
        return file;
    podfmt_file_free(file);
    return NULL;
}
