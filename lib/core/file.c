#include "core/file.h"

#include <inttypes.h>

enum {
    LATER_CHUNK = 32 * 1024
};

podfmt_file *file_start(const struct format *format, const podfmt_layout *layout,
                        const podfmt_options *options, uint64_t size, size_t expected,
                        podfmt_error *error)
{
    struct arena arena;
    size_t own = sizeof(podfmt_file) + format->root_size;
    arena_start(&arena, &options->allocator, options_budget(options, size), 2 * own + expected);
    podfmt_file *file = arena_take_zeroed(&arena, own, error);
    if (!file)
        return NULL;
    file->layout = *layout;
    file->format = format;
    file->root = file + 1;
    file->size = size;
    file->options = options_to_keep(options);
    file->arena = arena;
    file->arena.chunk_size = LATER_CHUNK + expected / 16;
    return file;
}

void file_allow_edits(podfmt_file *file)
{
    if (!file->options.max_memory)
        file->arena.limit += file->options.max_input;
}

uint64_t file_budget(const podfmt_file *file)
{
    return options_budget(&file->options, file->edited ? file->arena.held : file->size);
}

void podfmt_file_free(podfmt_file *file)
{
    if (file)
        arena_free(&file->arena);
}

const podfmt_layout *podfmt_file_layout(const podfmt_file *file)
{
    return file ? &file->layout : NULL;
}

void walk_trailing(struct walker *w, podfmt_file *file)
{
    walk_blob(w, "trailing", &file->trailing, walk_left(w), BLOB_OPTIONAL);
    if (w->checks && file->trailing.count)
        walk_warn(w, "trailing", "holds %" PRIu32 " byte%s after the end of the %s",
                  file->trailing.count, plural(file->trailing.count), file->format->noun);
}

void walk_file(struct walker *w, podfmt_file *file)
{
    file->format->walk(w, file->root, NULL);
    walk_trailing(w, file);
}
