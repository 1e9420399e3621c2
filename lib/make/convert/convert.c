/* podfmt_convert, and the part of it that is the container's. */
#include "make/convert/conversion.h"

#include "core/choices.h"
#include "load.h"
#include "pod/cipher.h"

#include <inttypes.h>
#include <podfmt/convert.h>
#include <podfmt/kinds.h>

enum {
    SCRATCH_CHUNK = 64 * 1024,
    SCRATCH_ROOM = 8 << 20 /* beyond the file's budget: a census of colors, and a page */
};

/* Reads the bytes as a layout that is known, since two layouts may fit them. */
static podfmt_file *read_as(const struct origin *origin, const podfmt_file *model,
                            const podfmt_options *options, podfmt_error *error)
{
    struct opened opened;
    if (!open_origin(&opened, origin, options, error))
        return NULL;
    opened.pass.format = model->format;
    opened.pass.layout = model->layout;
    opened.pass.work = options_budget(options, origin->size);
    podfmt_file *copy = read_pass(&opened.pass, error);
    close_opened(&opened);
    if (copy)
        file_allow_edits(copy);
    return copy;
}

podfmt_file *file_copy(const podfmt_file *file, const podfmt_options *options, podfmt_error *error)
{
    podfmt_options named = options_to_keep(options);
    memcpy(named.name, file->options.name, sizeof named.name);
    struct origin origin = {.kind = FROM_MEMORY};
    if (podfmt_save_memory(file, NULL, 0, &origin.size, error))
        return NULL;
    struct arena arena;
    arena_start(&arena, &options->allocator, options_budget(options, origin.size), 0);
    void *bytes = arena_take(&arena, origin.size, error);
    origin.data = bytes;
    podfmt_file *copy = NULL;
    if (bytes && !podfmt_save_memory(file, bytes, origin.size, &origin.size, error))
        copy = read_as(&origin, file, &named, error);
    arena_free(&arena);
    return copy;
}

static void convert_container(struct conversion *c)
{
    podfmt_file *file = c->edit.file;
    struct container *container = file->root;
    const struct key *key = key_by_layout(&c->to);
    if (container->tail.count >= container->block_size - 4 || file->trailing.count) {
        voice_warn(&c->voice, "bytes of unknown meaning after the end of the %s are left out",
                   file->format->noun);
        container->tail.count = file->trailing.count = 0;
    }
    if (key->block_size != container->block_size)
        container->tail.count = 0;
    container->key = key->key;
    container->block_size = key->block_size;
    if (container->offsets.count != container_offset_count(&c->to)) {
        container->offsets.count = 0;
        edit_resize(&c->edit, &container->offsets, sizeof(struct derived),
                    container_offset_count(&c->to));
    }
}

podfmt_file *conversion_run(struct conversion *c, podfmt_error *error)
{
    podfmt_error failure;
    podfmt_file *file = file_copy(c->file, c->options, &failure);
    if (!file) {
        error_pass(error, &failure);
        return NULL;
    }
    edit_begin(&c->edit, file);
    c->edit.unjournaled = true;
    struct arena scratch;
    uint64_t limit = file_budget(file) + (c->options->max_memory ? 0 : SCRATCH_ROOM);
    arena_start(&scratch, &c->options->allocator, limit, SCRATCH_CHUNK);
    c->pool = (struct pool){&scratch, NULL, limit, 0, &c->edit.error};
    c->voice = options_voice(c->options, &c->edit.error);
    if (c->silent)
        c->voice.listen = NULL;

    if (memcmp(&file->layout, &c->to, sizeof c->to) != 0)
        convert_container(c);
    convert_pictures(c);
    file->layout = c->to;
    (c->to.kind == PODFMT_KIND_CAR ? convert_car : convert_track)(c);
    edit_conform(&c->edit);
    arena_free(&scratch);
    if (edit_end(&c->edit, error) == PODFMT_OK)
        return file;
    podfmt_file_free(file);
    return NULL;
}

/* What is rare in a layout, such as a key of a few tracks, stays only within that layout. */
static podfmt_status choose_layout(struct conversion *c, int32_t version, podfmt_error *error)
{
    const podfmt_layout *from = &c->file->layout;
    podfmt_release release =
        PODFMT_RELEASE_RETAIL +
        (podfmt_release)choice_number(c->options, "release", from->release - PODFMT_RELEASE_RETAIL);
    bool same = version == from->version && release == from->release;
    c->to = (podfmt_layout){from->kind, version, release, same ? from->variant : 0};
    if (from->kind != PODFMT_KIND_CAR && from->kind != PODFMT_KIND_TRACK)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "only POD's cars and tracks have versions, and this is a %s",
                         podfmt_about_kind(from->kind)->title);
    if (c->donor && c->donor->layout.kind != from->kind)
        return error_set(error, PODFMT_ERROR_VALUE, "--like must name a %s, not a %s",
                         podfmt_about_kind(from->kind)->title,
                         podfmt_about_kind(c->donor->layout.kind)->title);
    if (!key_by_layout(&c->to))
        return error_set(error, PODFMT_ERROR_ARGUMENT,
                         "there is no version %" PRId32 "; they go from 3 to 9", version);
    if (from->kind == PODFMT_KIND_CAR && release == PODFMT_RELEASE_ARCADE)
        return error_of_choice(error, "release",
                               "takes retail or oem for a car; the arcade's cars are retail ones");
    return PODFMT_OK;
}

podfmt_file *podfmt_convert(const podfmt_file *file, int32_t version, const podfmt_file *donor,
                            const podfmt_options *options, podfmt_error *error)
{
    if (!file) {
        error_null(error);
        return NULL;
    }
    struct conversion c = {.file = file, .donor = donor, .options = options_or_defaults(options)};
    return choose_layout(&c, version, error) ? NULL : conversion_run(&c, error);
}
