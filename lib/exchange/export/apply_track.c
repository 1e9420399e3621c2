/* A track's model on its way into the file. What the trip through glTF or OBJ did to its colors and
 * pictures is undone here, and podfmt_set_scene does the rest. */
#include "exchange/export/model.h"

/* A model's colors are parts of `white`. */
static const podfmt_node *take_nodes(const struct model *model, float white, size_t *count)
{
    struct job *job = &model->e->job;
    const podfmt_node *read = podfmt_scene_nodes(model->read, count);
    podfmt_node *nodes = white > 1 ? job_take(job, *count, sizeof *nodes) : NULL;
    for (size_t i = 0; nodes && i < *count; i++) {
        nodes[i] = read[i];
        size_t numbers = read[i].colors ? 3 * (size_t)read[i].vertex_count : 0;
        float *colors = numbers ? job_take(job, numbers, sizeof *colors) : NULL;
        for (size_t c = 0; colors && c < numbers; c++)
            colors[c] = (float)clamp(read[i].colors[c], 0, 4) * white;
        nodes[i].colors = colors;
    }
    return nodes ? nodes : read;
}

/* take_materials knows which of an MTL's colors somebody chose, and gives the rest no alpha. */
static const podfmt_material *take_colors(const struct model *model, size_t *count)
{
    podfmt_material *materials = take_materials(model, count);
    const podfmt_material *read = podfmt_scene_materials(model->read, count);
    for (size_t i = 0; materials && i < *count; i++) {
        const podfmt_material taken = materials[i], *own = own_material(model, taken.name);
        materials[i] = read[i];
        if (taken.color[3] > 0)
            memcpy(materials[i].color, taken.color, sizeof(float[3]));
        else if (read[i].image >= 0)
            memcpy(materials[i].color, (const float[]){1, 1, 1}, sizeof(float[3]));
        else if (own)
            memcpy(materials[i].color, own->color, sizeof own->color);
    }
    return materials;
}

/* A page that was exported becomes that page as it is now, which may have been repainted. */
static const podfmt_image *take_images(const struct model *model, size_t *count)
{
    struct job *job = &model->e->job;
    size_t material_count, page_count;
    const podfmt_material *materials = podfmt_scene_materials(model->read, &material_count);
    const podfmt_image *pages = podfmt_scene_images(model->exported, &page_count);
    const podfmt_image *read = podfmt_scene_images(model->read, count);
    podfmt_image *images = job_take(job, *count, sizeof *images);
    bool *tried = job_take(job, *count, sizeof *tried);
    for (size_t i = 0; tried && i < *count; i++)
        images[i] = read[i];
    for (size_t m = 0; tried && m < material_count && job_ok(job); m++) {
        int32_t index = materials[m].image;
        if (index < 0 || tried[index])
            continue;
        tried[index] = true;
        const char *name = materials[m].name;
        const podfmt_material *own = own_material(
            model, job_text(job, "%.*s", (int)without_endings(name, strlen(name)), name));
        uint32_t sum = colors_checksum(read[index].rgba, read[index].width, read[index].height);
        /* Two pages may have had the same picture, so the material's own has the last word. */
        for (size_t p = 0; p < page_count && pool_work(&job->pool, 64); p++)
            if ((images[index].rgba == read[index].rgba || (own && own->image == (int32_t)p)) &&
                shows_page(model, &materials[m], sum, &pages[p]))
                images[index] = pages[p];
    }
    return images;
}

static int hear(void *user, podfmt_level level, const podfmt_error *message)
{
    const struct model *model = user;
    struct job *job = &model->e->job;
    const char *slash = strrchr(model->name, '/');
    if (level == PODFMT_LEVEL_PROGRESS)
        voice_progress(&job->voice, message->message, 0.8 + (double)message->offset / 5000);
    else if (level == PODFMT_LEVEL_NOTE)
        note_applied(model->e,
                     job_text(job, "%s: %s", slash ? slash + 1 : model->name, message->message));
    else
        voice_warn(&job->voice, "%s: %s", model->name, message->message);
    return !job_ok(job);
}

static void set_scene(const struct model *model, podfmt_file *file, const podfmt_scene_parts *parts,
                      uint32_t flags)
{
    struct job *job = &model->e->job;
    podfmt_options *options = podfmt_options_copy(job->options);
    if (!options) {
        job_fail(job, PODFMT_ERROR_MEMORY, "out of memory");
        return;
    }
    podfmt_options_set_listener(options, hear, (void *)model);
    podfmt_error error;
    podfmt_scene *scene = podfmt_scene_compose(parts, options, &error);
    if (!scene || podfmt_set_scene(file, model->exported, scene, flags, options, &error))
        job_blame(job, model->name, &error);
    podfmt_scene_free(scene);
    podfmt_options_free(options);
}

void apply_track(const struct model *model, podfmt_file *file, bool changed_fields)
{
    struct exported *e = model->e;
    const char *key = source_key(e, 0, WHOLE_TRACK);
    uint32_t sum = track_checksum(model->exported, e->manifest.show);
    if (source_changed(e, key, sum)) {
        changed_twice(e, model->name, "the track's geometry");
        return;
    }
    /* Release 1.0 recorded no such checksum, and cut its models' colors off at 1. */
    bool recorded = source_is(e, key, sum);
    if (!recorded && changed_fields)
        voice_warn(&e->job.voice,
                   "%s: it overrides any change in " MANIFEST_NAME " to what it shows",
                   model->name);

    podfmt_scene_parts parts = {.kind = e->manifest.layout.kind};
    parts.nodes = take_nodes(model, recorded ? white_of(model->exported) : 1, &parts.node_count);
    parts.materials = take_colors(model, &parts.material_count);
    parts.images = take_images(model, &parts.image_count);
    if (job_ok(&e->job))
        set_scene(model, file, &parts, recorded ? 0 : PODFMT_SET_CLAMPED_COLORS);
}
