#include "scene/builder.h"

#include "core/choices.h"

podfmt_scene *scene_build(const podfmt_file *file, build_fn *build, const podfmt_options *options,
                          podfmt_error *error)
{
    options = options_or_defaults(options);
    uint64_t limit = options->max_memory ? options->max_memory : file_budget(file);

    podfmt_error failure = {0};
    podfmt_scene scene = {.kind = file->layout.kind,
                          .layout = file->layout,
                          .file = file,
                          .file_size = file->size,
                          .body_set = options->body_set,
                          .lod = options->lod,
                          .show = (uint32_t)choice_number(options, "show", 0)};
    struct arena scratch;
    arena_start(&scene.arena, &options->allocator, limit, SCENE_CHUNK_SIZE);
    arena_start(&scratch, &options->allocator, limit, SCENE_CHUNK_SIZE);
    struct builder b = {.file = file,
                        .options = options,
                        .scene = &scene,
                        .kept = {&scene.arena, &scratch, limit, 0, &failure},
                        .scratch = {&scratch, &scene.arena, limit, 0, &failure}};
    builder_start(&b);
    build(&b);
    return scene_finish(&scene, &b.kept, &scratch, error);
}

podfmt_scene *scene_finish(podfmt_scene *scene, struct pool *kept, struct arena *scratch,
                           podfmt_error *error)
{
    podfmt_scene *made = pool_take(kept, 1, sizeof *made);
    arena_free(scratch);
    if (!made) {
        arena_free(&scene->arena);
        error_pass(error, kept->error);
        return NULL;
    }
    *made = *scene;
    return made;
}

void podfmt_scene_free(podfmt_scene *scene)
{
    if (scene)
        arena_free(&scene->arena);
}

static const void *give(const struct list *list, size_t *count)
{
    if (count)
        *count = list ? list->count : 0;
    return list && count ? list->items : NULL;
}

const podfmt_node *podfmt_scene_nodes(const podfmt_scene *scene, size_t *count)
{
    return give(scene ? &scene->nodes : NULL, count);
}

const podfmt_material *podfmt_scene_materials(const podfmt_scene *scene, size_t *count)
{
    return give(scene ? &scene->materials : NULL, count);
}

const podfmt_image *podfmt_scene_images(const podfmt_scene *scene, size_t *count)
{
    return give(scene ? &scene->images : NULL, count);
}

const podfmt_error *podfmt_scene_warnings(const podfmt_scene *scene, size_t *count)
{
    return give(scene ? &scene->warnings : NULL, count);
}
