#include "exchange/folder.h"

#include "core/arena.h"
#include "core/error.h"
#include "core/words.h"

#include <string.h>

enum {
    CHUNK_SIZE = 4096,
    FIRST_ROOM = 16
};

struct folder_item {
    const char *name;
    struct folder_bytes bytes;
    size_t next; /* the next item in its chain, plus 1 */
};

struct podfmt_folder {
    struct arena arena;
    podfmt_fetch_fn fetch;
    void *user;
    struct folder_item *items;
    size_t *chains; /* by the hash of a name in small letters: an item, plus 1 */
    size_t count, room;
};

podfmt_folder *podfmt_folder_new(podfmt_fetch_fn fetch, void *user, const podfmt_options *options,
                                 podfmt_error *error)
{
    podfmt_context context;
    podfmt_options_get_context(options, &context);
    struct arena arena;
    arena_start(&arena,
                &(struct allocator){context.allocate, context.deallocate, context.allocator_user},
                UINT64_MAX, CHUNK_SIZE);
    podfmt_folder *folder = arena_take(&arena, sizeof *folder, error);
    if (folder)
        *folder = (podfmt_folder){.arena = arena, .fetch = fetch, .user = user};
    return folder;
}

void folder_fill(podfmt_folder *folder, struct folder_item *item, struct folder_bytes bytes)
{
    const struct allocator *allocator = &folder->arena.allocator;
    if (item->bytes.block)
        allocator->release(allocator->user, item->bytes.block, item->bytes.block_size);
    item->bytes = bytes;
}

void podfmt_folder_free(podfmt_folder *folder)
{
    if (!folder)
        return;
    for (size_t i = 0; i < folder->count; i++)
        folder_fill(folder, &folder->items[i], (struct folder_bytes){0});
    arena_free(&folder->arena);
}

static size_t *chain_for(const podfmt_folder *folder, const char *name)
{
    uint32_t hash = 2166136261U;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)small_letter(*name)) * 16777619U;
    return &folder->chains[hash % folder->room];
}

/* Programs from Windows change the letter case of a name as they save it. */
size_t folder_find(const podfmt_folder *folder, const char *name)
{
    size_t found = SIZE_MAX;
    for (size_t at = folder->room ? *chain_for(folder, name) : 0; at;
         at = folder->items[at - 1].next) {
        if (strcmp(folder->items[at - 1].name, name) == 0)
            return at - 1;
        if (same_in_any_case(folder->items[at - 1].name, name, SIZE_MAX))
            found = at - 1;
    }
    return found;
}

size_t folder_count(const podfmt_folder *folder)
{
    return folder->count;
}

static void chain(podfmt_folder *folder, size_t index)
{
    size_t *first = chain_for(folder, folder->items[index].name);
    folder->items[index].next = *first;
    *first = index + 1;
}

static bool make_room(podfmt_folder *folder, podfmt_error *error)
{
    uint64_t room = folder->room ? 2 * (uint64_t)folder->room : FIRST_ROOM;
    struct folder_item *items = arena_take(&folder->arena, room * sizeof *items, error);
    size_t *chains = items ? arena_take_zeroed(&folder->arena, room * sizeof *chains, error) : NULL;
    if (!chains)
        return false;
    if (folder->count)
        memcpy(items, folder->items, folder->count * sizeof *items);
    folder->items = items;
    folder->chains = chains;
    folder->room = (size_t)room;
    for (size_t i = 0; i < folder->count; i++)
        chain(folder, i);
    return true;
}

struct folder_item *folder_place(podfmt_folder *folder, const char *name, podfmt_error *error)
{
    size_t index = folder_find(folder, name), size = strlen(name) + 1;
    if (index != SIZE_MAX && strcmp(folder->items[index].name, name) == 0)
        return &folder->items[index];
    char *copy = arena_take(&folder->arena, size, error);
    if (!copy || (folder->count == folder->room && !make_room(folder, error)))
        return NULL;
    folder->items[folder->count] = (struct folder_item){.name = memcpy(copy, name, size)};
    chain(folder, folder->count);
    return &folder->items[folder->count++];
}

podfmt_status podfmt_folder_put(podfmt_folder *folder, const char *name, const void *data,
                                size_t size, podfmt_error *error)
{
    if (!folder || !name)
        return error_null(error);
    const struct allocator *allocator = &folder->arena.allocator;
    struct folder_bytes bytes = {0};
    if (data) {
        void *block = size < PTRDIFF_MAX ? allocator->allocate(allocator->user, size + 1) : NULL;
        if (!block)
            return error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
        bytes = (struct folder_bytes){memcpy(block, data, size), size, block, size + 1};
    }
    struct folder_item unplaced = {.bytes = bytes}, *item = folder_place(folder, name, error);
    folder_fill(folder, item ? item : &unplaced, item ? bytes : (struct folder_bytes){0});
    return item ? PODFMT_OK : PODFMT_ERROR_MEMORY;
}

static podfmt_status fetch(podfmt_folder *folder, const char *name, podfmt_error *error)
{
    const void *data = NULL;
    size_t size = 0;
    podfmt_error cause = {0};
    podfmt_status status =
        folder->fetch ? folder->fetch(folder->user, name, &data, &size, &cause) : PODFMT_ERROR_PATH;
    cause.message[sizeof cause.message - 1] = '\0';
    if (status != PODFMT_OK)
        return error_set(error, status, "%s: %s", name,
                         cause.message[0]              ? cause.message
                         : status == PODFMT_ERROR_PATH ? "there is no such file"
                                                       : "it cannot be read");
    struct folder_item *item = folder_place(folder, name, error);
    if (item)
        item->bytes = (struct folder_bytes){.data = data ? data : "", .size = data ? size : 0};
    return item ? PODFMT_OK : PODFMT_ERROR_MEMORY;
}

podfmt_status podfmt_folder_get(podfmt_folder *folder, const char *name, const uint8_t **data,
                                size_t *size, podfmt_error *error)
{
    if (!folder || !name || !data || !size)
        return error_null(error);
    size_t index = folder_find(folder, name);
    if (index == SIZE_MAX || !folder->items[index].bytes.data) {
        name = index == SIZE_MAX ? name : folder->items[index].name;
        podfmt_status status = fetch(folder, name, error);
        if (status != PODFMT_OK)
            return status;
        index = folder_find(folder, name);
    }
    *data = folder->items[index].bytes.data;
    *size = folder->items[index].bytes.size;
    return PODFMT_OK;
}

const char *podfmt_folder_name(const podfmt_folder *folder, size_t index)
{
    return folder && index < folder->count ? folder->items[index].name : NULL;
}
