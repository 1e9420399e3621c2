/* The journal of an edit, and the steps that it can undo. */
#include "core/edit.h"

#include "core/slot.h"
#include "core/text.h"
#include "core/visit.h"

enum {
    JOURNAL_CHUNK = 2048
};

struct undo {
    struct undo *earlier;
    void *place;
    size_t size;
    /* The old bytes follow. */
};

static void take_basis(struct visit *v, const struct slot *slot)
{
    if (slot_is_derived(slot)) {
        struct derived *derived = slot->data;
        derived->basis = slot_rule(&v->w, slot, &derived->stored);
    }
}

/* Loading asks no rule, so the first edit has to. */
static void take_all_bases(podfmt_file *file, podfmt_error *error)
{
    struct visit v;
    visit_start(&v, file, "", error);
    v.on_slot = take_basis;
    v.skims = true;
    visit_run(&v);
}

void edit_begin(struct edit *edit, podfmt_file *file)
{
    edit->file = file;
    edit->error.code = PODFMT_OK;
    edit->journal = NULL;
    edit->before = file->arena.top;
    edit->was_edited = file->edited;
    edit->unjournaled = false;
    arena_start(&edit->scratch, &file->options.allocator, file->arena.limit, JOURNAL_CHUNK);
    if (!file->edited)
        take_all_bases(file, &edit->error);
    file->edited = true;
}

podfmt_status edit_end(struct edit *edit, podfmt_error *error)
{
    if (!edit_ok(edit)) {
        for (const struct undo *undo = edit->journal; undo; undo = undo->earlier)
            memcpy(undo->place, undo + 1, undo->size);
        arena_rewind(&edit->file->arena, edit->before);
        edit->file->edited = edit->was_edited;
    }
    arena_free(&edit->scratch);
    return error_pass(error, &edit->error);
}

bool edit_touch(struct edit *edit, void *place, size_t size)
{
    if (!edit_ok(edit) || edit->unjournaled || size == 0)
        return edit_ok(edit);
    struct undo *undo = arena_take(&edit->scratch, (uint64_t)sizeof *undo + size, &edit->error);
    if (!undo)
        return false;
    *undo = (struct undo){edit->journal, place, size};
    memcpy(undo + 1, place, size);
    edit->journal = undo;
    return true;
}

bool edit_store(struct edit *edit, void *place, const void *value, size_t size)
{
    if (edit_touch(edit, place, size) && size > 0)
        memmove(place, value, size);
    return edit_ok(edit);
}

/* Moves the list to where `count` items fit, with its first `kept`. The old memory stays, as
 * accessors may have pointed into it. A list that grows gets room to grow on. */
static bool make_room(struct edit *edit, struct list *list, size_t item_size, uint64_t count,
                      size_t kept)
{
    if (edit_ok(edit) && count > INT32_MAX)
        error_set(&edit->error, PODFMT_ERROR_VALUE, "a list cannot have 2^31 items or more");
    if (!edit_touch(edit, list, sizeof *list) || count <= list->capacity)
        return edit_ok(edit);
    uint64_t capacity = least_of((uint64_t)list->capacity * 3 / 2, INT32_MAX);
    if (capacity < count)
        capacity = count;
    void *items = arena_take(&edit->file->arena, capacity * item_size, &edit->error);
    if (!items)
        return false;
    if (kept)
        memcpy(items, list->items, kept * item_size);
    list->items = items;
    list->capacity = (uint32_t)capacity;
    return true;
}

bool edit_splice(struct edit *edit, struct list *list, size_t item_size, size_t index,
                 size_t removed, size_t inserted)
{
    size_t old_count = list->count, after = old_count - index - removed;
    uint64_t count = old_count - removed + least_of(inserted, UINT32_MAX);
    if ((removed == 0 && inserted == 0) || !make_room(edit, list, item_size, count, old_count))
        return edit_ok(edit);
    uint8_t *place = (uint8_t *)list->items + index * item_size;
    if (!edit_touch(edit, place, (removed + after) * item_size))
        return false;
    memmove(place + inserted * item_size, place + removed * item_size, after * item_size);
    memset(place, 0, inserted * item_size);
    list->count = (uint32_t)count;
    return true;
}

bool edit_resize(struct edit *edit, struct list *list, size_t item_size, size_t count)
{
    size_t kept = (size_t)least_of(count, list->count);
    return edit_splice(edit, list, item_size, kept, list->count - kept, count - kept);
}

bool edit_replace(struct edit *edit, struct list *list, size_t item_size, const void *items,
                  size_t count)
{
    size_t old_size = list->count * item_size;
    if (!edit_touch(edit, list->items, old_size) || !make_room(edit, list, item_size, count, 0))
        return false;
    if (count > 0)
        memmove(list->items, items, count * item_size);
    list->count = (uint32_t)count;
    return true;
}

bool edit_own(struct edit *edit, struct list *list, size_t item_size)
{
    const struct list shared = *list;
    *list = (struct list){0};
    return edit_replace(edit, list, item_size, shared.items, shared.count);
}

bool edit_make_str(struct edit *edit, const char *utf8, size_t size, const char *path, str *made)
{
    uint8_t stored[STR_MAX];
    size_t count;
    return edit_ok(edit) &&
           !text_encode(utf8, size, stored, sizeof stored, &count, path, &edit->error) &&
           str_make(&edit->file->arena, stored, count, made, &edit->error);
}
