#include "core/visit.h"
#include "load.h"
#include "view_ids.h"
#include <podfmt/reader.h>

struct podfmt_reader {
    podfmt_options options;
    uint32_t views;
    bool running, freed;
    void *user;

    podfmt_layout_fn on_layout;
    podfmt_field_fn on_field;
    podfmt_vertices_fn on_vertices;
    podfmt_vertices_fn on_normals;
    podfmt_faces_fn on_faces;
    podfmt_vob_points_fn on_vob_points;
    podfmt_vob_triangles_fn on_vob_triangles;
    podfmt_smx_points_fn on_smx_points;
    podfmt_smx_triangles_fn on_smx_triangles;
    podfmt_pth_nodes_fn on_pth_nodes;
    podfmt_wheel_fn on_wheel;
    podfmt_placement_fn on_placement;
    podfmt_picture_fn on_picture;
    podfmt_sound_fn on_sound;
    podfmt_string_fn on_string;
    podfmt_entry_fn on_entry;
    podfmt_pose_fn on_pose;
    podfmt_vob_object_fn on_vob_object;
};

podfmt_reader *podfmt_reader_new(const podfmt_options *options)
{
    options = options_or_defaults(options);
    podfmt_reader *reader = options->allocator.allocate(options->allocator.user, sizeof *reader);
    if (reader)
        *reader = (podfmt_reader){.options = options_to_keep(options)};
    return reader;
}

void podfmt_reader_free(podfmt_reader *reader)
{
    if (reader && reader->running)
        reader->freed = true;
    else if (reader)
        reader->options.allocator.release(reader->options.allocator.user, reader, sizeof *reader);
}

#define SETTER(name, type, view)                                                                   \
    void podfmt_reader_on_##name(podfmt_reader *reader, type callback)                             \
    {                                                                                              \
        if (reader && !reader->running) {                                                          \
            reader->on_##name = callback;                                                          \
            note_view(reader, view, callback != NULL);                                             \
        }                                                                                          \
    }

static void note_view(podfmt_reader *reader, enum view view, bool wanted)
{
    if (view != VIEW_NONE)
        reader->views = (reader->views & ~(1u << view)) | (uint32_t)wanted << view;
}

SETTER(layout, podfmt_layout_fn, VIEW_NONE)
SETTER(field, podfmt_field_fn, VIEW_NONE)
SETTER(vertices, podfmt_vertices_fn, VIEW_VERTICES)
SETTER(normals, podfmt_vertices_fn, VIEW_NORMALS)
SETTER(faces, podfmt_faces_fn, VIEW_FACES)
SETTER(vob_points, podfmt_vob_points_fn, VIEW_VOB_POINTS)
SETTER(vob_triangles, podfmt_vob_triangles_fn, VIEW_VOB_TRIANGLES)
SETTER(smx_points, podfmt_smx_points_fn, VIEW_SMX_POINTS)
SETTER(smx_triangles, podfmt_smx_triangles_fn, VIEW_SMX_TRIANGLES)
SETTER(pth_nodes, podfmt_pth_nodes_fn, VIEW_PTH_NODES)
SETTER(wheel, podfmt_wheel_fn, VIEW_WHEEL)
SETTER(placement, podfmt_placement_fn, VIEW_PLACEMENT)
SETTER(picture, podfmt_picture_fn, VIEW_PICTURE)
SETTER(sound, podfmt_sound_fn, VIEW_SOUND)
SETTER(string, podfmt_string_fn, VIEW_STRING)
SETTER(entry, podfmt_entry_fn, VIEW_ENTRY)
SETTER(pose, podfmt_pose_fn, VIEW_POSE)
SETTER(vob_object, podfmt_vob_object_fn, VIEW_VOB_OBJECT)

static int call_back(const podfmt_reader *reader, unsigned view, const char *path,
                     const void *items, size_t first, size_t count)
{
    void *user = reader->user;
    switch (view) {
    case VIEW_VERTICES:
        return reader->on_vertices(user, path, first, items, count);
    case VIEW_NORMALS:
        return reader->on_normals(user, path, first, items, count);
    case VIEW_FACES:
        return reader->on_faces(user, path, first, items, count);
    case VIEW_VOB_POINTS:
        return reader->on_vob_points(user, path, first, items, count);
    case VIEW_VOB_TRIANGLES:
        return reader->on_vob_triangles(user, path, first, items, count);
    case VIEW_SMX_POINTS:
        return reader->on_smx_points(user, path, first, items, count);
    case VIEW_SMX_TRIANGLES:
        return reader->on_smx_triangles(user, path, first, items, count);
    case VIEW_PTH_NODES:
        return reader->on_pth_nodes(user, path, first, items, count);
    case VIEW_WHEEL:
        return reader->on_wheel(user, path, items);
    case VIEW_PLACEMENT:
        return reader->on_placement(user, path, items);
    case VIEW_PICTURE:
        return reader->on_picture(user, path, items);
    case VIEW_SOUND:
        return reader->on_sound(user, path, items);
    case VIEW_STRING:
        return reader->on_string(user, path, items);
    case VIEW_ENTRY:
        return reader->on_entry(user, path, items);
    case VIEW_POSE:
        return reader->on_pose(user, path, items);
    default:
        return reader->on_vob_object(user, path, items);
    }
}

/* A reader that has been freed calls nothing more, even if a read function freed it. */

static int hear_view(void *user, unsigned view, const char *path, const void *items, size_t first,
                     size_t count)
{
    const podfmt_reader *reader = user;
    return reader->freed || call_back(reader, view, path, items, first, count) || reader->freed;
}

static int hear_field(void *user, const podfmt_field *field)
{
    const podfmt_reader *reader = user;
    return reader->freed || reader->on_field(reader->user, field) || reader->freed;
}

static bool tell_layout(const podfmt_reader *reader, const podfmt_layout *layout,
                        podfmt_error *error)
{
    if (reader->freed || (reader->on_layout && reader->on_layout(reader->user, layout)) ||
        reader->freed)
        error_set(error, PODFMT_ERROR_STOPPED, "a callback stopped the call");
    return error->code == PODFMT_OK;
}

static void stream(podfmt_reader *reader, const struct origin *origin,
                   const struct listener *listener, podfmt_error *error)
{
    static const struct listener nobody = {0};
    struct opened opened;
    if (!open_origin(&opened, origin, &reader->options, error))
        return;
    podfmt_file *settled = read_settled(&opened, &nobody, error);
    if (settled) {
        podfmt_file_free(settled);
        error->code = PODFMT_OK;
        opened.pass.stream = listener;
        opened.pass.work = options_budget(&opened.options, opened.source.size);
        if (tell_layout(reader, &opened.pass.layout, error) && (listener->views || listener->field))
            podfmt_file_free(read_pass(&opened.pass, error));
    }
    close_opened(&opened);
}

/* From `origin` if there is one, else from `file`. */
static podfmt_status run(podfmt_reader *reader, const struct origin *origin,
                         const podfmt_file *file, void *user, podfmt_error *error)
{
    if (!reader || (!origin && !file))
        return error_null(error);
    if (reader->running)
        return error_set(error, PODFMT_ERROR_ARGUMENT, "the reader is already running");
    reader->running = true;
    reader->user = user;

    struct listener listener = {.field = reader->on_field ? hear_field : NULL,
                                .view = hear_view,
                                .views = reader->views,
                                .user = reader};
    podfmt_error failure;
    failure.code = PODFMT_OK;
    if (origin)
        stream(reader, origin, &listener, &failure);
    else if (tell_layout(reader, &file->layout, &failure))
        visit_listen(file, "", &listener, &failure);

    reader->running = false;
    if (reader->freed)
        podfmt_reader_free(reader);
    return error_pass(error, &failure);
}

podfmt_status podfmt_reader_run_path(podfmt_reader *reader, const char *path, void *user,
                                     podfmt_error *error)
{
    return run(reader, &(struct origin){FROM_PATH, .path = path}, NULL, user, error);
}

podfmt_status podfmt_reader_run_memory(podfmt_reader *reader, const void *data, size_t size,
                                       void *user, podfmt_error *error)
{
    return run(reader, &(struct origin){FROM_MEMORY, .data = data, .size = size}, NULL, user,
               error);
}

podfmt_status podfmt_reader_run_stream(podfmt_reader *reader, podfmt_read_fn read,
                                       podfmt_seek_fn seek, void *source, void *user,
                                       podfmt_error *error)
{
    return run(reader, &(struct origin){FROM_STREAM, .read = read, .seek = seek, .user = source},
               NULL, user, error);
}

podfmt_status podfmt_reader_run_file(podfmt_reader *reader, const podfmt_file *file, void *user,
                                     podfmt_error *error)
{
    return run(reader, NULL, file, user, error);
}
