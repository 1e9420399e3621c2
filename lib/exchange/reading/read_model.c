#include "exchange/reading/files.h"

#include "core/number.h"

#include <string.h>

static void read_by_name(struct model *model)
{
    struct found_file file;
    if (!get_file(model, model->name, &file))
        job_fail(model->job, file.cause.code, "%s", file.cause.message);
    else if (file.size > (uint64_t)model->job->context.max_input)
        model_fail(
            model, PODFMT_ERROR_LIMIT,
            "the file is larger than the limit of %s bytes; PODFMT_OPTION_MAX_INPUT raises it",
            int_text(model->job->context.max_input).text);
    else if (has_ending(model->name, ".glb") || has_ending(model->name, ".gltf"))
        read_gltf(model, file.data, file.size);
    else if (has_ending(model->name, ".obj"))
        read_obj(model, file.data, file.size);
    else
        model_fail(model, PODFMT_ERROR_UNKNOWN, "a model is a .glb, .gltf or .obj file");
}

static bool has_vertices(const struct model *model)
{
    const podfmt_node *nodes = model->nodes.items;
    for (uint32_t i = 0; i < model->nodes.count; i++)
        if (nodes[i].vertex_count)
            return true;
    return false;
}

static void add_chosen_line(struct model *model)
{
    const char *line = podfmt_options_chosen(model->job->options, "line");
    if (!line || !(has_ending(line, ".csv") || has_ending(line, ".txt")))
        return;
    const podfmt_node *nodes = model->nodes.items;
    for (uint32_t i = 0; i < model->nodes.count; i++)
        if (strcmp(nodes[i].name, line) == 0)
            return;
    read_line_table(model, line);
}

static podfmt_scene *compose(struct model *model)
{
    const podfmt_scene_parts parts = {.nodes = model->nodes.items,
                                      .materials = model->materials.items,
                                      .images = model->images.items,
                                      .node_count = model->nodes.count,
                                      .material_count = model->materials.count,
                                      .image_count = model->images.count,
                                      .kind = PODFMT_KIND_UNKNOWN,
                                      .simplify = podfmt_simplify};
    podfmt_error error;
    podfmt_scene *scene = podfmt_scene_compose(&parts, model->job->options, &error);
    if (!scene)
        model_fail(model, error.code, "%s", error.message);
    return scene;
}

podfmt_scene *podfmt_read_model(podfmt_folder *folder, const char *name,
                                const podfmt_options *options, podfmt_error *error)
{
    if (!folder || !name) {
        error_null(error);
        return NULL;
    }
    struct job job;
    job_start(&job, options);
    struct model model = {.job = &job,
                          .folder = folder,
                          .name = name,
                          .files.key_size = sizeof(uint32_t),
                          .pictures.job = &job};
    read_by_name(&model);
    if (!has_vertices(&model))
        model_fail(&model, PODFMT_ERROR_UNSUPPORTED, "the model has no mesh");
    add_chosen_line(&model);
    model_warn_of_oddities(&model);
    podfmt_scene *scene = job_ok(&job) ? compose(&model) : NULL;
    job_name_shortage(&job, name);
    job_end(&job, error);
    return scene;
}
