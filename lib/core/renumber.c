/* A visit of the whole file that hears of each walk_reference. It runs before the list changes, so
 * an error's path is the one that the caller knows. An index that is out of range stays as it is.
 */
#include "core/renumber.h"

#include "core/slot.h"
#include "core/visit.h"

struct renumbering {
    struct visit v;
    struct edit *edit;
    struct splice splice;
};

static bool is_removed(const struct splice *splice, size_t index)
{
    return index >= splice->index && index - splice->index < splice->removed;
}

/* Where the item at `index` goes; for a removed one, where the next that stays goes. */
static size_t moved(const struct splice *splice, size_t index)
{
    if (index < splice->index)
        return index;
    return (is_removed(splice, index) ? splice->index : index - splice->removed) + splice->inserted;
}

static void store_index(struct renumbering *r, const char *name, const struct slot *slot,
                        const struct referent *to, size_t index)
{
    uint32_t size = number_size(slot->type), all = (uint32_t)((1ULL << 8 * size) - 1);
    uint32_t mask = to->mask ? to->mask : all;
    uint32_t most = number_of_bits(slot->type, mask) < 0 ? mask / 2 : mask;
    size_t number = index + to->from_one;
    if (number > most)
        walk_fail(&r->v.w, PODFMT_ERROR_VALUE, name,
                  "would have to be %zu, and cannot be more than %" PRIu32, number, most);
    else if (edit_touch(r->edit, slot->data, size))
        slot_put_bits(slot, (slot_stored_bits(slot) & ~mask) | (uint32_t)number);
}

/* A run takes in new items that come inside it, or in the place of some of its own. */
static size_t resize_run(struct renumbering *r, const struct splice *splice, size_t first,
                         int32_t *length)
{
    size_t end = first + (size_t)*length;
    size_t start = first == splice->index && splice->removed ? first : moved(splice, first);
    end = end <= splice->index ? end : moved(splice, end);
    int32_t resized = end > start ? (int32_t)(end - start) : 0;
    edit_store(r->edit, length, &resized, sizeof resized);
    return start;
}

static void renumber(struct walker *w, const char *name, uint32_t type, void *value,
                     const struct referent *to)
{
    struct renumbering *r = (struct renumbering *)w;
    struct splice splice = r->splice;
    if (to->translate ? !to->translate(w, to->context, &splice) : to->list != splice.list)
        return;
    int64_t found = reference_index(type, value, to), length = to->length ? *to->length : 1;
    if (found < 0 || length < 0 || found + length > to->list->count)
        return;

    size_t index = (size_t)found, after = moved(&splice, index);
    if (to->length)
        after = resize_run(r, &splice, index, to->length);
    else if (is_removed(&splice, index))
        walk_fail(w, PODFMT_ERROR_VALUE, name,
                  "still refers to item %zu of the %s, so that cannot be removed", index,
                  to->things);
    if (after != index && !to->is_by_name)
        store_index(r, name, &(struct slot){.data = value, .type = type}, to, after);
    if (!walk_ok(w))
        walker_halt(w);
}

static void drop_weak_indexes(struct renumbering *r, struct list *list)
{
    uint32_t *indexes = list->items, kept = 0;
    if (!edit_touch(r->edit, list, sizeof *list) ||
        !edit_touch(r->edit, indexes, list->count * sizeof *indexes))
        return;
    for (uint32_t i = 0; i < list->count; i++)
        if (!is_removed(&r->splice, indexes[i]))
            indexes[kept++] = indexes[i];
    list->count = kept;
}

/* Goes to every index but those inside the items that are removed. */
static bool enter(struct visit *v, const struct series *series)
{
    struct renumbering *r = (struct renumbering *)v;
    const struct splice *splice = &r->splice;
    if (!series || !visit_indexed(v, series))
        return !series;
    if (series->item == &u32_index_item) {
        const struct referent *to = series->context;
        if (to->is_weak && to->list == splice->list)
            drop_weak_indexes(r, series->list);
    }
    if (series->leader != splice->list &&
        !(series->goes_with && series->goes_with->list == splice->list))
        return true;
    uint32_t end = series_end(series), rest = (uint32_t)(splice->index + splice->removed);
    visit_items(v, series, series->from, (uint32_t)least_of(end, splice->index));
    visit_items(v, series, rest > series->from ? rest : series->from, end);
    return false;
}

bool edit_renumber(struct edit *edit, const struct splice *splice)
{
    struct renumbering r = {.edit = edit, .splice = *splice};
    if (edit_ok(edit) && visit_start(&r.v, edit->file, "", &edit->error)) {
        r.v.w.on_index = renumber;
        r.v.on_group = enter;
        r.v.skims = true;
        visit_run(&r.v);
    }
    return edit_ok(edit);
}
