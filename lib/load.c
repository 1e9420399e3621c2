#include "load.h"

#include "formats.h"
#include "lfs/other_kinds.h"
#include "pod/layouts.h"

static podfmt_status open_source(struct opened *opened, const struct origin *origin,
                                 const podfmt_options *options, podfmt_error *error)
{
    struct source *source = &opened->source;
    opened->options = options_named(options, origin->path);
    if (origin->kind == FROM_PATH)
        return source_open_path(source, origin->path, &opened->options, error);
    if (origin->kind == FROM_MEMORY)
        return source_open_memory(source, origin->data, origin->size, error);
    return source_open_stream(source, origin->read, origin->seek, origin->user, &opened->options,
                              error);
}

static podfmt_status refuse_unknown(struct probe *probe, podfmt_error *error)
{
    if (probe->source->size == 0)
        return error_set(error, PODFMT_ERROR_UNKNOWN, "the file is empty");
    if (lfs_refuse_other_kind(probe, error) || error->code)
        return error->code;
    error_set(error, PODFMT_ERROR_UNKNOWN,
              "this is not a file of POD or Live for Speed in any known format");
    if (probe_name_ends_with(probe, ".VOB"))
        error_append(error, "; a whole car starts with SREOBJ, and libpodfmt does not read a part "
                            "of one from a mod kit");
    return PODFMT_ERROR_UNKNOWN;
}

static podfmt_status open_probed(struct opened *opened, const struct probe *probe,
                                 podfmt_error *error)
{
    opened->pass = (struct pass){
        &opened->input, format_of(probe->kind), {.kind = probe->kind}, .options = &opened->options};
    return input_open(&opened->input, &opened->source, probe->codec.open ? &probe->codec : NULL,
                      probe->coded_size, &opened->options, error);
}

static podfmt_status open_input(struct opened *opened, podfmt_error *error)
{
    struct probe probe;
    if (options_admit(&opened->options, opened->source.size, error) ||
        format_detect(&opened->source, &opened->options, &probe, error))
        return error->code;
    return probe.kind == PODFMT_KIND_UNKNOWN ? refuse_unknown(&probe, error)
                                             : open_probed(opened, &probe, error);
}

bool open_origin(struct opened *opened, const struct origin *origin, const podfmt_options *options,
                 podfmt_error *error)
{
    if (open_source(opened, origin, options, error))
        return false;
    if (open_input(opened, error) == PODFMT_OK)
        return true;
    source_close(&opened->source);
    return false;
}

void close_opened(struct opened *opened)
{
    input_close(&opened->input);
    source_close(&opened->source);
}

podfmt_file *read_settled(struct opened *opened, const struct listener *stream, podfmt_error *error)
{
    struct pass *pass = &opened->pass;
    pass->stream = stream;
    pass->work = options_budget(&opened->options, opened->source.size);
    podfmt_file *file = (pass->format->read ? pass->format->read : read_pass)(pass, error);
    /* A bad checksum further on is the better explanation of whatever the walk met. */
    if (!input_finish(&opened->input, error)) {
        podfmt_file_free(file);
        return NULL;
    }
    return file;
}

static podfmt_file *load(const struct origin *origin, const podfmt_options *options,
                         podfmt_error *error)
{
    struct opened opened;
    podfmt_error failure;
    podfmt_file *file = NULL;
    if (open_origin(&opened, origin, options, &failure)) {
        file = read_settled(&opened, NULL, &failure);
        close_opened(&opened);
    }
    if (file)
        file_allow_edits(file);
    else
        error_pass(error, &failure);
    return file;
}

podfmt_file *podfmt_load_path(const char *path, const podfmt_options *options, podfmt_error *error)
{
    return load(&(struct origin){FROM_PATH, .path = path}, options, error);
}

podfmt_file *podfmt_load_memory(const void *data, size_t size, const podfmt_options *options,
                                podfmt_error *error)
{
    return load(&(struct origin){FROM_MEMORY, .data = data, .size = size}, options, error);
}

podfmt_file *podfmt_load_stream(podfmt_read_fn read, podfmt_seek_fn seek, void *user,
                                const podfmt_options *options, podfmt_error *error)
{
    return load(&(struct origin){FROM_STREAM, .read = read, .seek = seek, .user = user}, options,
                error);
}

/* The saved bytes are read back, as the layout that they are known to have. */
static podfmt_file *read_copy(struct opened *opened, const podfmt_file *file, podfmt_error *error)
{
    struct probe probe = {.kind = file->layout.kind,
                          .codec = file_codec(file),
                          .coded_size = opened->source.size - file->trailing.count};
    if (open_probed(opened, &probe, error))
        return NULL;
    opened->pass.original = file;
    podfmt_file *copy = read_settled(opened, NULL, error);
    input_close(&opened->input);
    return copy;
}

podfmt_file *podfmt_file_copy(const podfmt_file *file, const podfmt_options *options,
                              podfmt_error *error)
{
    size_t size;
    if (podfmt_save_memory(file, NULL, 0, &size, error))
        return NULL;
    struct opened opened = {.options = options ? *options : file->options};
    struct arena scratch;
    podfmt_error failure;
    podfmt_file *copy = NULL;
    arena_start(&scratch, &opened.options.allocator, UINT64_MAX, 0);
    void *bytes = arena_take(&scratch, size, &failure);
    if (bytes && !podfmt_save_memory(file, bytes, size, &size, &failure) &&
        !source_open_memory(&opened.source, bytes, size, &failure))
        copy = read_copy(&opened, file, &failure);
    arena_free(&scratch);
    if (copy)
        file_allow_edits(copy);
    else
        error_pass(error, &failure);
    return copy;
}

/* Only a walk tells a car or a track whose header does not go with its key. */
static podfmt_status look_past_the_key(struct opened *opened, struct probe *probe,
                                       podfmt_error *error)
{
    static const struct listener nobody = {0};
    podfmt_kind kind = pod_kind_by_offsets(load32(probe->head + 4) ^ probe->codec.key);
    if (!probe->codec.check_size || !kind || kind == probe->kind ||
        options_admit(&opened->options, opened->source.size, NULL))
        return PODFMT_OK;
    if (open_probed(opened, probe, error))
        return error->code;
    podfmt_file *file = read_settled(opened, &nobody, error);
    podfmt_status status = file ? PODFMT_OK : error->code;
    if (file)
        probe->kind = file->layout.kind;
    podfmt_file_free(file);
    input_close(&opened->input);
    return status;
}

static podfmt_status detect(const struct origin *origin, const podfmt_options *options,
                            podfmt_kind *kind, podfmt_error *error)
{
    if (!kind)
        return error_null(error);
    struct opened opened;
    struct probe probe;
    podfmt_error failure;
    *kind = PODFMT_KIND_UNKNOWN;
    if (open_source(&opened, origin, options, &failure))
        return error_pass(error, &failure);
    podfmt_status status = format_detect(&opened.source, &opened.options, &probe, &failure);
    if (!status)
        status = look_past_the_key(&opened, &probe, &failure);
    source_close(&opened.source);
    if (status == PODFMT_ERROR_IO || status == PODFMT_ERROR_MEMORY)
        return error_pass(error, &failure);
    *kind = probe.kind;
    return PODFMT_OK;
}

podfmt_status podfmt_detect_path(const char *path, const podfmt_options *options, podfmt_kind *kind,
                                 podfmt_error *error)
{
    return detect(&(struct origin){FROM_PATH, .path = path}, options, kind, error);
}

podfmt_status podfmt_detect_memory(const void *data, size_t size, const podfmt_options *options,
                                   podfmt_kind *kind, podfmt_error *error)
{
    return detect(&(struct origin){FROM_MEMORY, .data = data, .size = size}, options, kind, error);
}

podfmt_status podfmt_detect_stream(podfmt_read_fn read, podfmt_seek_fn seek, void *user,
                                   const podfmt_options *options, podfmt_kind *kind,
                                   podfmt_error *error)
{
    return detect(&(struct origin){FROM_STREAM, .read = read, .seek = seek, .user = user}, options,
                  kind, error);
}
