/* The mode that edits by path. It is a visit that, having made its change, goes on through the rest
 * of the records around it. There they refuse what cannot be, and each list and blob is brought to
 * the size that the new value calls for: it "conforms". The edit's journal undoes a failure. */
#include "core/renumber.h"
#include "core/slot.h"
#include "core/visit.h"
#include <inttypes.h>

struct change {
    struct visit v;
    struct edit *edit;
    bool conforms;
    const podfmt_value *value; /* to set; NULL once it is */
    /* For podfmt_set_numbers: its path's depth, and how many numbers were met there. */
    const double *numbers;
    size_t number_count, numbers_met;
    uint32_t numbers_depth;
    /* The items to take from and add to `leader` and each list that shares its count. */
    struct list *leader;
    uint32_t old_count;
    size_t index, removed, inserted;
    bool renumbers; /* then the lists that go with `leader` change too */
};

/* The edit's steps fail into the walker's own error, but know nothing of its path. */
static bool settle(struct change *change, bool succeeded)
{
    if (!succeeded)
        walker_adopt_error(&change->v.w);
    return succeeded;
}

static void conform_slot(struct walker *w, const struct slot *slot)
{
    struct change *change = (struct change *)w;
    if (change->conforms && (slot->flags & BLOB_FIXED)) {
        if (slot->size > INT32_MAX)
            walk_fail(w, PODFMT_ERROR_VALUE, slot->name, "cannot have %" PRIu64 " bytes",
                      slot->size);
        else
            settle(change, edit_resize(change->edit, slot->data, 1, (size_t)slot->size));
    }
    if (walk_ok(w))
        visiting_mode.slot(w, slot);
}

static void conform_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                          uint64_t count)
{
    struct change *change = (struct change *)w;
    count = list->count;
    if (list == change->leader && count == change->old_count)
        count = count - change->removed + change->inserted;
    if (width > 0 && count >> 8 * width)
        walk_fail(w, PODFMT_ERROR_VALUE, name, "cannot have more than %" PRIu32 " items",
                  UINT32_MAX >> (32 - 8 * width));
}

static bool splice(struct change *change, struct list *list, uint32_t item_size, const void *blank)
{
    if (!settle(change, edit_splice(change->edit, list, item_size, change->index, change->removed,
                                    change->inserted)))
        return false;
    for (size_t i = 0; blank && i < change->inserted; i++)
        memcpy((uint8_t *)list->items + (change->index + i) * item_size, blank, item_size);
    return true;
}

static bool conform_list(struct change *change, struct list *list, const struct list *leader,
                         uint32_t item_size, const void *blank)
{
    if (leader == change->leader && list->count == change->old_count)
        return splice(change, list, item_size, blank);
    uint32_t count = leader->count;
    /* A new file's lists come with a count and no items. */
    if (list->count > list->capacity)
        list->count = 0;
    return settle(change, edit_resize(change->edit, list, item_size, count));
}

/* One that was of another length already is changed as far as it reaches. */
static void splice_companion(struct change *change, const struct series *series)
{
    struct list *list = series->list;
    if (change->index <= list->count && (list->count > 0 || change->old_count == 0))
        settle(change, edit_splice(change->edit, list, series->item->size, change->index,
                                   (size_t)least_of(change->removed, list->count - change->index),
                                   change->inserted));
}

static void conform_series(struct walker *w, const struct series *series)
{
    struct change *change = (struct change *)w;
    const struct item *item = series->item;
    push_name(w, series->name);
    if (change->conforms && change->renumbers && series->goes_with &&
        series->goes_with->list == change->leader)
        splice_companion(change, series);
    else if (change->conforms && !series->fixed)
        conform_list(change, series->list, series->leader, item->size, item->blank);
    pop_name(w, series->name);
    if (walk_ok(w))
        visiting_mode.series(w, series);
}

static void conform_column(struct walker *w, struct column *column, uint32_t item_size,
                           struct list *leader)
{
    struct change *change = (struct change *)w;
    if (!change->conforms)
        return;
    struct column blank = {.item_size = item_size};
    if (column->item_size == item_size ||
        settle(change, edit_store(change->edit, column, &blank, sizeof blank)))
        conform_list(change, &column->list, leader, item_size, NULL);
}

static void conform_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                           const void *context)
{
    visiting_mode.record(w, name, walk, record, context);
}

static const struct mode changing_mode = {
    .slot = conform_slot,
    .count = conform_count,
    .series = conform_series,
    .record = conform_record,
    .column = conform_column,
};

static bool start(struct change *change, struct edit *edit, const char *path)
{
    change->edit = edit;
    change->conforms = change->renumbers = false;
    change->value = NULL;
    change->leader = NULL;
    if (!edit_ok(edit) || !visit_start(&change->v, edit->file, path, &edit->error))
        return false;
    change->v.w.mode = &changing_mode;
    change->v.w.changes = true;
    return true;
}

static void conform_under_target(struct change *change)
{
    change->conforms = change->v.skims = true;
    change->v.on_slot = NULL;
    change->v.on_group = visit_unpacked;
}

bool edit_conform(struct edit *edit)
{
    struct change change;
    if (start(&change, edit, "")) {
        conform_under_target(&change);
        visit_run(&change.v);
    }
    return edit_ok(edit);
}

void walk_governs(struct walker *w, const void *field)
{
    if (w->changed == field)
        ((struct visit *)w)->target.depth = w->depth;
}

void walk_copies_back(struct walker *w, const struct derived *copy, int32_t *original)
{
    struct change *change = (struct change *)w;
    if (w->changed == copy)
        settle(change, edit_store(change->edit, original, &copy->stored, sizeof *original));
}

/* Setting */

static void set_slot(struct visit *v, const struct slot *slot)
{
    struct change *change = (struct change *)v;
    struct walker *w = &v->w;
    slot_assign(w, change->edit, slot, change->value);
    if (!walk_ok(w))
        return;
    if (slot_is_derived(slot))
        slot_rebase(w, slot);
    else if (slot->rule && slot_blob_size(w, slot) != change->value->size)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "must fill the last block");
    w->changed = slot->form == FORM_CONSTANT || slot->form == FORM_VERSION ? NULL : slot->data;
    conform_under_target(change);
}

static bool refuse_group(struct visit *v, const struct series *series)
{
    fail_type(&v->w, series ? PODFMT_TYPE_LIST : PODFMT_TYPE_RECORD, "a single field");
    return false;
}

static podfmt_status set(podfmt_file *file, const char *path, const podfmt_value *value,
                         podfmt_error *error)
{
    if (!file)
        return error_null(error);
    struct edit edit;
    struct change change;
    edit_begin(&edit, file);
    if (start(&change, &edit, path)) {
        change.value = value;
        change.v.on_slot = set_slot;
        change.v.on_group = refuse_group;
        visit_run(&change.v);
    }
    return edit_end(&edit, error);
}

podfmt_status podfmt_set_real(podfmt_file *file, const char *path, double value,
                              podfmt_error *error)
{
    return set(file, path, &(podfmt_value){.gives = PODFMT_GIVES_NUMBER, .number = value}, error);
}

podfmt_status podfmt_set_int(podfmt_file *file, const char *path, int64_t value,
                             podfmt_error *error)
{
    return podfmt_set_real(file, path, (double)value, error);
}

podfmt_status podfmt_set_text(podfmt_file *file, const char *path, const char *text,
                              podfmt_error *error)
{
    podfmt_value value = {
        .gives = PODFMT_GIVES_TEXT, .text = text, .text_size = text ? strlen(text) : 0};
    return set(file, path, &value, error);
}

podfmt_status podfmt_set_bytes(podfmt_file *file, const char *path, const void *bytes, size_t size,
                               podfmt_error *error)
{
    podfmt_value value = {.gives = PODFMT_GIVES_BYTES, .bytes = bytes, .size = size};
    return set(file, path, &value, error);
}

static void set_next_number(struct visit *v, const struct slot *slot)
{
    struct change *change = (struct change *)v;
    struct walker *w = &v->w;
    /* walk_governs may have widened the target, past the last of its numbers. */
    if (!number_size(slot->type) || v->target.depth != change->numbers_depth ||
        change->numbers_met++ >= change->number_count)
        return;
    podfmt_value value = {change->numbers[change->numbers_met - 1], .gives = PODFMT_GIVES_NUMBER};
    podfmt_field now;
    slot_describe(w, slot, &now, NULL);
    /* By their bits, so that a NaN keeps its own. */
    uint64_t old_bits, new_bits;
    memcpy(&old_bits, &now.real, sizeof old_bits);
    memcpy(&new_bits, &value.number, sizeof new_bits);
    if (old_bits == new_bits)
        return;
    slot_assign(w, change->edit, slot, &value);
    if (walk_ok(w) && slot_is_derived(slot))
        slot_rebase(w, slot);
    w->changed = slot->form == FORM_CONSTANT || slot->form == FORM_VERSION ? NULL : slot->data;
}

podfmt_status podfmt_set_numbers(podfmt_file *file, const char *path, const double *numbers,
                                 size_t count, podfmt_error *error)
{
    if (!file || (!numbers && count))
        return error_null(error);
    struct edit edit;
    struct change change = {.numbers = numbers, .number_count = count};
    edit_begin(&edit, file);
    if (start(&change, &edit, path)) {
        change.conforms = true;
        change.numbers_depth = change.v.target.depth;
        change.v.on_slot = set_next_number;
        change.v.on_group = visit_everything;
        if (visit_run(&change.v) == PODFMT_OK && change.numbers_met != count)
            error_at(&edit.error, PODFMT_ERROR_VALUE, path, "%stakes %zu number%s, not %zu",
                     *path ? "" : "the file ", change.numbers_met, plural(change.numbers_met),
                     count);
    }
    return edit_end(&edit, error);
}

/* Inserting and removing */

static void refuse_slot(struct visit *v, const struct slot *slot)
{
    fail_type(&v->w, slot->type, "a list");
}

/* Finds the list, and narrows the target to where the lists that share its count can be: inside the
 * item around it, if it has the count itself. */
static bool find_list(struct visit *v, const struct series *series)
{
    struct change *change = (struct change *)v;
    struct walker *w = &v->w;
    if (!series) {
        fail_type(w, PODFMT_TYPE_RECORD, "a list");
        return false;
    }
    bool follows = change->renumbers && series->goes_with;
    change->leader = follows ? (struct list *)series->goes_with->list : series->leader;
    uint32_t count = change->leader->count;
    if (series->fixed)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "always has %" PRIu32 " item%s", count,
                  plural(count));
    else if (change->index > count || change->removed > count - change->index)
        walk_fail(w, PODFMT_ERROR_PATH, NULL, "has %" PRIu32 " item%s, so there is no item %zu",
                  count, plural(count), change->index > count ? change->index : count);
    else if (change->inserted > INT32_MAX - count)
        walk_fail(w, PODFMT_ERROR_VALUE, NULL, "cannot have 2^31 items or more");
    else
        walk_spend(w, (uint64_t)(series->item->size ? 0 : EMPTY_ITEM_WORK) * change->inserted);

    change->old_count = count;
    while (v->target.depth > 0 &&
           (change->leader != series->list || v->target.steps[v->target.depth - 1].name))
        v->target.depth--;
    visit_done(v);
    return false;
}

static bool splice_at(struct edit *edit, const char *path, struct splice splice, bool renumbers)
{
    struct change change = {
        .index = splice.index, .removed = splice.removed, .inserted = splice.inserted};
    if (!start(&change, edit, path))
        return false;
    change.renumbers = renumbers;
    change.v.on_slot = refuse_slot;
    change.v.on_group = find_list;
    if (visit_run(&change.v))
        return false;
    splice.list = change.leader;
    if (renumbers && !edit_renumber(edit, &splice))
        return false;
    conform_under_target(&change);
    return visit_run(&change.v) == PODFMT_OK;
}

bool edit_splice_path(struct edit *edit, const char *path, size_t index, size_t removed,
                      size_t inserted)
{
    return splice_at(edit, path, (struct splice){NULL, index, removed, inserted}, true);
}

static podfmt_status change_length(podfmt_file *file, const char *path, struct splice splice,
                                   bool renumbers, podfmt_error *error)
{
    if (!file)
        return error_null(error);
    struct edit edit;
    edit_begin(&edit, file);
    splice_at(&edit, path, splice, renumbers);
    return edit_end(&edit, error);
}

podfmt_status podfmt_insert(podfmt_file *file, const char *path, size_t index, size_t count,
                            podfmt_error *error)
{
    return change_length(file, path, (struct splice){NULL, index, 0, count}, false, error);
}

podfmt_status podfmt_remove(podfmt_file *file, const char *path, size_t index, size_t count,
                            podfmt_error *error)
{
    return change_length(file, path, (struct splice){NULL, index, count, 0}, false, error);
}

podfmt_status podfmt_splice(podfmt_file *file, const char *path, size_t index, size_t removed,
                            size_t inserted, podfmt_error *error)
{
    return change_length(file, path, (struct splice){NULL, index, removed, inserted}, true, error);
}
