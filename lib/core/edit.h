/* A change to a loaded file that happens whole or not at all.
 *
 * Errors stick: after the first, each function does nothing and returns false, and edit_end undoes
 * all that was done. Derived fields need no care: see struct derived. */
#ifndef CORE_EDIT_H
#define CORE_EDIT_H

#include "core/arena.h"
#include "core/model.h"

struct edit {
    podfmt_file *file;
    podfmt_error error;   /* set it, with error_set or error_at, to fail the edit */
    struct arena scratch; /* for the journal, and for whatever is needed until edit_end */
    struct undo *journal;
    struct arena_mark before;
    bool was_edited;
    bool unjournaled; /* a file that is being made has nothing to go back to */
};

void edit_begin(struct edit *edit, podfmt_file *file);
podfmt_status edit_end(struct edit *edit, podfmt_error *error);

static inline bool edit_ok(const struct edit *edit)
{
    return edit->error.code == PODFMT_OK;
}

/* Call it before you change bytes of the model yourself. */
bool edit_touch(struct edit *edit, void *place, size_t size);

/* Changes bytes of the model. `value` may overlap them. */
bool edit_store(struct edit *edit, void *place, const void *value, size_t size);

/* Removes `removed` items at `index` and puts `inserted` zeroed ones there, which you may fill
 * without edit_touch. The items may move. Lists that share the count are yours to keep in step. */
bool edit_splice(struct edit *edit, struct list *list, size_t item_size, size_t index,
                 size_t removed, size_t inserted);

/* podfmt_splice, as a step of an edit. */
bool edit_splice_path(struct edit *edit, const char *path, size_t index, size_t removed,
                      size_t inserted);

/* Cuts the list, or adds zeroed items. */
bool edit_resize(struct edit *edit, struct list *list, size_t item_size, size_t count);

/* Gives the list a copy of `items`, which may be its own. */
bool edit_replace(struct edit *edit, struct list *list, size_t item_size, const void *items,
                  size_t count);

/* For a list that was copied from another record: gives it items of its own. */
bool edit_own(struct edit *edit, struct list *list, size_t item_size);

/* Makes a str in the file's memory from UTF-8. `path` is for the message. */
bool edit_make_str(struct edit *edit, const char *utf8, size_t size, const char *path, str *made);

/* Walks the whole file: brings lists and bytes to the sizes that other fields call for, and fails
 * the edit if a count or a value is more than its field can hold. */
bool edit_conform(struct edit *edit);

#endif
