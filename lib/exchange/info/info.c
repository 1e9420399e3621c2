#include "exchange/info/describe.h"
#include "exchange/writing/writers.h"

struct outline {
    struct json_writer *w;
    const podfmt_file *file;
};

static int describe_member(void *user, const podfmt_field *field)
{
    const struct outline *outline = user;
    if (field->type == PODFMT_TYPE_LIST)
        put_count(outline->w, field->path, field->size);
    else if (field->type != PODFMT_TYPE_RECORD && field->type != PODFMT_TYPE_BYTES &&
             !(field->flags & PODFMT_FIELD_DERIVED) && !strstr(field->path, "reserved") &&
             strcmp(field->path, "version") != 0)
        put_value(outline->w, field->path, member(top(outline->file), field->path));
    return 0;
}

/* Enough for a simple format: its top-level values, and the lengths of its lists. */
static int64_t describe_any(struct json_writer *w, const podfmt_file *file)
{
    podfmt_visit(file, "", PODFMT_VISIT_MEMBERS, describe_member, &(struct outline){w, file}, NULL);
    return NO_TRIANGLES;
}

static describe_fn *describer_for(podfmt_kind kind)
{
    static describe_fn *const describers[] = {[PODFMT_KIND_CONTAINER] = describe_container,
                                              [PODFMT_KIND_CAR] = describe_car,
                                              [PODFMT_KIND_TRACK] = describe_track,
                                              [PODFMT_KIND_PICTURES] = describe_pictures,
                                              [PODFMT_KIND_STILL] = describe_still,
                                              [PODFMT_KIND_DICTIONARY] = describe_dictionary,
                                              [PODFMT_KIND_TRACK_LIST] = describe_list,
                                              [PODFMT_KIND_CAR_LIST] = describe_list,
                                              [PODFMT_KIND_SOUND_BANK] = describe_sound_bank,
                                              [PODFMT_KIND_REPLAY] = describe_replay,
                                              [PODFMT_KIND_GHOSTS] = describe_ghosts,
                                              [PODFMT_KIND_VOB] = describe_vob,
                                              [PODFMT_KIND_SMX] = describe_smx,
                                              [PODFMT_KIND_PTH] = describe_pth};
    return (uint32_t)kind < COUNT_OF(describers) && describers[kind] ? describers[kind]
                                                                     : describe_any;
}

/* The size of a car of either game, as it is drawn. */
static void describe_dimensions(struct json_writer *w, const podfmt_file *file)
{
    struct job *job = w->out->job;
    podfmt_error error;
    podfmt_scene *scene = podfmt_scene_new(file, job->options, &error);
    if (!scene && error.code == PODFMT_ERROR_LIMIT)
        voice_warn(&job->voice, "not measured: %s", error.message);
    else if (!scene)
        job_blame(job, NULL, &error);
    struct bounds bounds = NO_BOUNDS;
    size_t count;
    for (const podfmt_node *node = podfmt_scene_nodes(scene, &count); count-- > 0; node++) {
        const struct frame frame = frame_of_transform(node->transform);
        for (size_t i = 0; !is_marker(node) && i < 3 * (size_t)node->triangle_count; i++)
            bounds_add(&bounds, frame_place(&frame, vec_of_floats(node->positions +
                                                                  3 * (size_t)node->indices[i])));
    }
    podfmt_scene_free(scene);
    put_rounded(w, "length_meters", bounds_size(&bounds).z);
    put_rounded(w, "width_meters", bounds_size(&bounds).x);
    put_rounded(w, "height_meters", bounds_size(&bounds).y);
}

static void describe_file(struct json_writer *w, const podfmt_file *file)
{
    const podfmt_layout *layout = podfmt_file_layout(file);
    uint32_t traits = podfmt_about_kind(layout->kind)->traits;
    size_t size = 0;
    podfmt_error error;
    if (podfmt_save_memory(file, NULL, 0, &size, &error))
        job_blame(w->out->job, NULL, &error);
    json_put_text(w, "kind", podfmt_kind_name(layout->kind));
    if (traits & PODFMT_TRAIT_VERSIONS) {
        json_put_int(w, "version", layout->version);
        json_put_text(w, "release", podfmt_release_name(layout->release));
    } else {
        json_put(w, "version", "null");
        json_put(w, "release", "null");
    }
    put_count(w, "size", size);
    if (podfmt_check_whole(file, &error))
        json_put_text(w, "reading_stopped", error.message);
    int64_t triangles = describer_for(layout->kind)(w, file);
    json_put(w, "triangles", triangles == NO_TRIANGLES ? "null" : int_text(triangles).text);
    if (traits & PODFMT_TRAIT_CAR)
        describe_dimensions(w, file);
}

podfmt_status podfmt_info(const podfmt_file *file, podfmt_write_fn write, void *user,
                          const podfmt_options *options, podfmt_error *error)
{
    if (!file || !write)
        return error_null(error);
    struct job job;
    job_start(&job, options);
    struct buffer text = {.job = &job};
    struct json_writer w = {.out = &text};
    json_open_record(&w, NULL);
    describe_file(&w, file);
    json_close(&w);
    buffer_add_text(&text, "\n");
    if (job_goes_well(&job) && write(user, text.data, text.size))
        job_fail(&job, PODFMT_ERROR_IO, "the facts cannot be written");
    return job_end(&job, error);
}
