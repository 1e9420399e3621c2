#include "draw/cast.h"

#include "draw/view.h"
#include "scene/builder.h"
#include "scene/vob_layers.h"

#include <podfmt/kinds.h>
#include <string.h>

enum {
    MODELS = PODFMT_TRAIT_CAR | PODFMT_TRAIT_COURSE,
    LAYERS = PODFMT_TRAIT_LAYERS
};

/* The traits that give each choice a meaning. Size and background always have one. */
static const struct {
    const char *name;
    uint32_t traits;
} uses[] = {{"samples", MODELS},
            {"yaw", MODELS},
            {"pitch", MODELS},
            {"zoom", MODELS},
            {"view", MODELS},
            {"eye", MODELS},
            {"set", PODFMT_TRAIT_BODY_SETS},
            {"variant", LAYERS},
            {"layers", LAYERS},
            {"lod", LAYERS},
            {"skin", LAYERS},
            {"textures", LAYERS},
            {"reverse", PODFMT_TRAIT_COURSE},
            {"show", PODFMT_TRAIT_COURSE | PODFMT_TRAIT_BODY_SETS}};

static const char *kind_name(const podfmt_file *file)
{
    return podfmt_kind_name(file->layout.kind);
}

static uint32_t traits_of(const podfmt_file *file)
{
    return podfmt_about_kind(file->layout.kind)->traits;
}

/* No failure, so that one set of choices serves for a whole folder. */
static void warn_of_idle_choices(const struct cast *cast)
{
    for (uint32_t i = 0; i < COUNT_OF(uses); i++)
        if (podfmt_options_chosen(cast->options, uses[i].name) && !(cast->traits & uses[i].traits))
            voice_warn(&cast->voice, "--%s does nothing for a file of the kind '%s'", uses[i].name,
                       kind_name(cast->files[0]));
    struct view view = view_of(cast->options);
    if (view.reverse && view.stand != FROM_THE_START && cast->traits & PODFMT_TRAIT_COURSE &&
        !(view.show & (SHOW_GRID | SHOW_CHECKPOINTS | SHOW_LINES)))
        voice_warn(&cast->voice, "--reverse does nothing without --view start or --show grid, "
                                 "checkpoints or lines");
}

static void admit(struct cast *cast, const podfmt_file *file, bool alone)
{
    if (!file)
        error_null(&cast->error);
    else if (alone && !(traits_of(file) & (MODELS | PODFMT_TRAIT_SHEET)))
        error_set(&cast->error, PODFMT_ERROR_VALUE,
                  "a file of the kind '%s' has no model or picture to draw; try info",
                  kind_name(file));
    else if (!alone && !(traits_of(file) & MODELS))
        error_set(&cast->error, PODFMT_ERROR_VALUE,
                  "--with draws models together, and a file of the kind '%s' has none",
                  kind_name(file));
    if (!file || cast->error.code)
        return;
    cast->files[cast->count++] = file;
    cast->traits |= traits_of(file);
    if ((traits_of(file) ^ traits_of(cast->files[0])) & PODFMT_TRAIT_POD)
        voice_warn(&cast->voice, "--with has a file of the other game, of the kind '%s'",
                   kind_name(file));
}

bool cast_start(struct cast *cast, const podfmt_file *file, const podfmt_file *const *with,
                size_t with_count, const podfmt_options *options)
{
    options = options_or_defaults(options);
    *cast = (struct cast){.options = options, .voice = options_voice(options, &cast->error)};
    arena_start(&cast->arena, &options->allocator, options_budget(options, options->max_input), 0);
    uint64_t size = ((uint64_t)with_count + 1) * sizeof(void *);
    cast->files = arena_take(&cast->arena, size, &cast->error);
    cast->scenes = arena_take_zeroed(&cast->arena, size, &cast->error);
    for (size_t i = 0; i <= with_count && !cast->error.code; i++)
        admit(cast, i == 0 ? file : with ? with[i - 1] : NULL, with_count == 0);
    if (!cast->error.code)
        warn_of_idle_choices(cast);
    return !cast->error.code;
}

/* Says why the picture may not be what was meant. */
static void comment_on(const struct cast *cast, const podfmt_file *file, const podfmt_scene *scene)
{
    const podfmt_error *warnings = scene->warnings.items;
    for (uint32_t i = 0; i < scene->warnings.count; i++)
        voice_pass(&cast->voice, PODFMT_LEVEL_WARNING, &warnings[i]);

    const podfmt_node *nodes = scene->nodes.items;
    const podfmt_material *materials = scene->materials.items;
    bool has_faces = false, takes_skin = false;
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        has_faces |= nodes[i].triangle_count && nodes[i].role < PODFMT_ROLE_START;
    for (uint32_t i = 0; i < scene->materials.count; i++)
        takes_skin |= (materials[i].flags & PODFMT_MATERIAL_SKIN) != 0;
    if (!has_faces && file == cast->files[0])
        voice_warn(&cast->voice, "there is no face to draw");
    else if (!takes_skin && traits_of(file) & LAYERS &&
             podfmt_options_chosen(cast->options, "skin"))
        voice_warn(&cast->voice, "none of the faces drawn takes a skin");
    hint_at_layers(file, cast->options, &cast->voice);
}

bool cast_make_scenes(struct cast *cast)
{
    for (size_t i = 0; i < cast->count && !cast->error.code; i++) {
        cast->scenes[i] = podfmt_scene_new(cast->files[i], cast->options, &cast->error);
        if (cast->scenes[i])
            comment_on(cast, cast->files[i], cast->scenes[i]);
    }
    return !cast->error.code;
}

podfmt_status cast_end(struct cast *cast, podfmt_error *error)
{
    for (size_t i = 0; i < cast->count; i++)
        podfmt_scene_free(cast->scenes[i]);
    arena_free(&cast->arena);
    return cast->error.code ? error_pass(error, &cast->error) : PODFMT_OK;
}

bool is_path_ground(const podfmt_scene *scene, const podfmt_node *node)
{
    return !scene->composed && !(podfmt_about_kind(scene->kind)->traits & PODFMT_TRAIT_POD) &&
           node->role == PODFMT_ROLE_GROUND && !node->colors;
}

bool is_path_road(const podfmt_node *node)
{
    return strcmp(node->name, "road") == 0;
}
