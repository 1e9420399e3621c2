/* Which models an import takes, and what it does with each. */
#include "exchange/export/model.h"

#include <podfmt/make.h>

static void index_name(struct text_set *names, const char *name, size_t index)
{
    struct text_entry *entry = text_set_add(names, name, strlen(name));
    if (entry)
        entry->value = (uint32_t)index;
}

static void index_names(struct model *model)
{
    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(model->exported, &count);
    for (size_t i = 0; i < count; i++)
        index_name(&model->own_nodes, nodes[i].name, i);
    const podfmt_material *materials = podfmt_scene_materials(model->exported, &count);
    for (size_t i = 0; i < count; i++)
        index_name(&model->own_materials, materials[i].name, i);
}

/* Gives the model its scene, which is yours to free; NULL after a refusal. */
static podfmt_scene *read_model(struct model *model)
{
    struct exported *e = model->e;
    podfmt_error error;
    podfmt_scene *read = podfmt_read_model(e->folder, model->name, e->job.options, &error);
    if (!read)
        job_blame(&e->job, NULL, &error);
    model->read = read;
    index_names(model);
    return read;
}

static void apply_model(struct model *model, podfmt_file *file, struct text_set *shared)
{
    struct exported *e = model->e;
    podfmt_scene *read = read_model(model);
    if (read)
        apply_nodes(model, file, shared);
    if (job_goes_well(&e->job) && !has_trait(e, PODFMT_TRAIT_CAR))
        voice_warn(&e->job.voice,
                   "%s: it has the path's shape, and any other change to it is not applied; a path "
                   "is edited through " MANIFEST_NAME,
                   model->name);
    podfmt_scene_free(read);
}

/* The name of a set's model in the folder, if it has changed; otherwise NULL. */
static const char *changed_model(struct exported *e, uint32_t set)
{
    const char *name = model_file_name(e, set, NULL);
    enum file_state state = file_state(e, name);
    if (state == FILE_ABSENT)
        return NULL;
    bool mtl_changed =
        e->manifest.format == MODEL_OBJ && is_changed(e, model_file_name(e, set, ".mtl"));
    return mtl_changed || state != FILE_SAME ? as_spelled(e, name) : NULL;
}

static bool hold_the_same(struct exported *e, const char *name, const char *other_name)
{
    size_t size, other_size;
    const uint8_t *one = file_bytes(e, name, &size);
    const uint8_t *other = job_read(&e->job, e->folder, other_name, &other_size);
    return one && other && size == other_size && memcmp(one, other, size) == 0;
}

static bool find_models(struct exported *e, const char *names[MAX_MODELS])
{
    struct job *job = &e->job;
    const char *given = podfmt_options_chosen(job->options, "model");
    if (job_switch(job, "all-sets") && !has_trait(e, PODFMT_TRAIT_BODY_SETS))
        return job_refuse(job, PODFMT_ERROR_VALUE, "--all-sets: only a POD car has body sets");
    if (job_switch(job, "rebuild") && !has_trait(e, PODFMT_TRAIT_CAR))
        return job_refuse(job, PODFMT_ERROR_VALUE, "--rebuild: only a car has proxies and shadows");
    if (given && model_count(e) == 0)
        return job_refuse(job, PODFMT_ERROR_VALUE, "--model: a file of the kind %s has no model",
                          podfmt_kind_name(e->manifest.layout.kind));
    for (uint32_t set = 0; set < model_count(e); set++)
        names[set] = changed_model(e, set);
    if (!given)
        return true;
    if (names[0] && !hold_the_same(e, names[0], given))
        return job_refuse(job, PODFMT_ERROR_VALUE,
                          "%s: the model is changed in two places, here and in %s; undo one",
                          names[0], given);
    /* It may lie in the folder, and is then no stray file. */
    file_state(e, strrchr(given, '/') ? strrchr(given, '/') + 1 : given);
    names[0] = given;
    return true;
}

static void rebuild(struct exported *e, podfmt_file *file)
{
    podfmt_error error;
    if (podfmt_rebuild(file, e->job.options, &error))
        job_blame(&e->job, NULL, &error);
    else
        note_applied(e, has_trait(e, PODFMT_TRAIT_LAYERS) ? "a new shadow mesh and hull"
                                                          : "new proxies and shadows");
}

void import_models(struct exported *e, podfmt_file *file)
{
    struct job *job = &e->job;
    const char *names[MAX_MODELS] = {0};
    if (!find_models(e, names))
        return;
    /* Each model is compared with the file as it was before any of them was applied. */
    podfmt_scene *scenes[MAX_MODELS] = {0};
    for (uint32_t set = 0; set < MAX_MODELS; set++)
        scenes[set] = names[set] ? model_scene(e, file, set, e->manifest.lod, true) : NULL;
    struct text_set shared = {.job = job};
    for (uint32_t set = 0; set < MAX_MODELS; set++) {
        struct model model = {e, names[set], set, NULL, scenes[set], {.job = job}, {.job = job}};
        if (scenes[set] && job_goes_well(job))
            apply_model(&model, file, &shared);
        podfmt_scene_free(scenes[set]);
    }
    if (job_goes_well(job) && job_switch(job, "rebuild"))
        rebuild(e, file);
}

void import_track_model(struct exported *e, podfmt_file *file, bool changed_fields)
{
    struct job *job = &e->job;
    const char *names[MAX_MODELS] = {0};
    if (!find_models(e, names) || !names[0])
        return;
    podfmt_scene *exported = model_scene(e, file, 0, 0, true);
    struct model model = {e, names[0], 0, NULL, exported, {.job = job}, {.job = job}};
    podfmt_scene *read = exported ? read_model(&model) : NULL;
    if (read && job_goes_well(job))
        apply_track(&model, file, changed_fields);
    podfmt_scene_free(read);
    podfmt_scene_free(exported);
}
