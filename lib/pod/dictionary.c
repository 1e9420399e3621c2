/* docs/formats/text.md, "Dictionary" */
#include "core/edit.h"
#include "core/text.h"
#include "formats.h"
#include "pod/container.h"
#include "pod/layouts.h"
#include "view_ids.h"
#include <podfmt/views.h>

enum {
    STRING_CHARACTERS = 1024
};

struct dictionary {
    struct container container;
    uint32_t type_count, text_count;
    struct list pool, index;
};

static void view_string(const uint8_t *characters, uint32_t offset, uint32_t length, bool more,
                        podfmt_string *string)
{
    string->offset = offset;
    string->length = length;
    string->more = more;
    text_decode(characters, length, string->text);
}

/* Cuts the pool into strings, in whatever pieces it goes by. */
struct splitter {
    uint32_t offset, length;
    uint8_t characters[STRING_CHARACTERS];
};

static void give_string(struct walker *w, struct splitter *splitter, const char *name, bool more)
{
    podfmt_string string;
    view_string(splitter->characters, splitter->offset, splitter->length, more, &string);
    walk_give(w, name, VIEW_STRING, &string);
    splitter->offset += splitter->length + !more;
    splitter->length = 0;
}

static void split_pool(struct walker *w, void *state, const uint8_t *bytes, size_t size)
{
    struct splitter *splitter = state;
    for (size_t i = 0; i < size && walk_ok(w); i++) {
        if (bytes[i] == 0 || splitter->length == STRING_CHARACTERS)
            give_string(w, splitter, NULL, bytes[i] != 0);
        if (bytes[i] != 0)
            splitter->characters[splitter->length++] = bytes[i];
    }
}

static void walk_dictionary_body(struct walker *w, void *root, const void *context)
{
    struct dictionary *dictionary = root;
    struct splitter splitter = {0};
    (void)context;
    walk_u32(w, "type_count", &dictionary->type_count);
    walk_u32(w, "text_count", &dictionary->text_count);
    walk_blob_size(w, &dictionary->pool);
    walk_tapped_blob(w, "pool", &dictionary->pool, walk_wants(w, VIEW_STRING) ? split_pool : NULL,
                     &splitter);
    if (splitter.length > 0)
        give_string(w, &splitter, "pool", false);
    walk_blob(w, "index", &dictionary->index, walk_left(w), 0);
}

static void walk_dictionary(struct walker *w, void *root, const void *context)
{
    (void)context;
    walk_container(w, root, walk_dictionary_body);
}

const struct format dictionary_format = {
    "dictionary",
    "dictionary",
    sizeof(struct dictionary),
    walk_dictionary,
    .read = pod_read_best_layout,
    .start = container_start,
    .codec = container_codec,
};

/* The string at `offset`, and its length up to `most`; or NULL. */
static uint8_t *find_string(const podfmt_file *file, size_t offset, size_t most, size_t *length,
                            podfmt_error *error)
{
    if (file->format != &dictionary_format) {
        error_set(error, PODFMT_ERROR_VALUE, "the file is not a dictionary");
        return NULL;
    }
    const struct list *pool = &((const struct dictionary *)file->root)->pool;
    if (offset >= pool->count) {
        error_at(error, PODFMT_ERROR_PATH, "pool", "has %u bytes, so no string starts at %zu",
                 (unsigned)pool->count, offset);
        return NULL;
    }
    uint8_t *start = (uint8_t *)pool->items + offset;
    *length = (size_t)least_of(pool->count - offset, most);
    const uint8_t *end = memchr(start, 0, *length);
    if (end)
        *length = (size_t)(end - start);
    return start;
}

podfmt_status podfmt_get_string(const podfmt_file *file, size_t offset, podfmt_string *string,
                                podfmt_error *error)
{
    if (!file || !string)
        return error_null(error);
    size_t length;
    podfmt_error failure;
    const uint8_t *start = find_string(file, offset, STRING_CHARACTERS + 1, &length, &failure);
    if (!start)
        return error_pass(error, &failure);
    view_string(start, (uint32_t)offset, (uint32_t)least_of(length, STRING_CHARACTERS),
                length > STRING_CHARACTERS, string);
    return PODFMT_OK;
}

podfmt_status podfmt_set_string(podfmt_file *file, size_t offset, const char *text,
                                podfmt_error *error)
{
    if (!file || !text)
        return error_null(error);
    struct edit edit;
    size_t room = 0, used = 0;
    edit_begin(&edit, file);
    uint8_t *start =
        edit_ok(&edit) ? find_string(file, offset, SIZE_MAX, &room, &edit.error) : NULL;
    if (start && edit_touch(&edit, start, room) &&
        !text_encode(text, strlen(text), start, room, &used, "pool", &edit.error))
        memset(start + used, 0, room - used);
    if (used > room)
        error_append(&edit.error, "; a dictionary's string cannot grow");
    return edit_end(&edit, error);
}
