#include "render/render.h"

#include "cli/alloc.h"
#include "cli/extension.h"
#include "cli/image.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

#define KIND(name) (1U << PODFMT_KIND_##name)
#define TRACKS (KIND(TRACK) | KIND(SMX) | KIND(PTH))
#define MODELS (KIND(CAR) | KIND(VOB) | TRACKS)
#define SHEETS (KIND(PICTURES) | KIND(STILL))

static const struct command_option options[] = {
    {"size", "WxH", "in pixels, up to 8192x8192 (default: 800x600)"},
    {"background", "COLOR", "RRGGBB, white, gray, black or transparent"},
    {"samples", "N", "1, 4, 9 or 16 for each pixel; more is smoother (default: 9)"},
    {"yaw", "ANGLE", "0 faces the nose; more goes to its left (default: 0.9)"},
    {"pitch", "ANGLE", "more looks from higher up (default: 0.4; tracks: 0.75)"},
    {"zoom", "FACTOR", "2 shows everything twice as large (default: 1)"},
    {"view", "VIEW", "overview (the default), top, or a track's start"},
    {"eye", "X,Y,Z", "where the camera stands, in the file's meters; Z is up"},
    {"set", "N", "a POD car's body: 0 intact, 1 damaged, 2 wrecked"},
    {"layers", "LIST", "a VOB's layers, by name or number (default: all)"},
    {"lod", "N", "a VOB's mesh: 0 visible, 1 shadow, 2 collision"},
    {"skin", "FILE", "a VOB's paint, as JPEG or PNG"},
    {"reverse", NULL, "a track's start and grid for the other way round"},
    {"show", "LIST", "a track's markers: any of grid,checkpoints,lines"},
    {0}};

static unsigned kinds_that_use(const char *name)
{
    static const struct {
        const char *name;
        unsigned kinds;
    } uses[] = {{"size", MODELS | SHEETS}, {"background", MODELS | SHEETS},
                {"set", KIND(CAR)},        {"layers", KIND(VOB)},
                {"lod", KIND(VOB)},        {"skin", KIND(VOB)},
                {"reverse", TRACKS},       {"show", TRACKS}};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++)
        if (strcmp(uses[i].name, name) == 0)
            return uses[i].kinds;
    return MODELS;
}

struct job {
    struct call *call;
    struct render_view view;
    struct input input;
    podfmt_kind kind;
    struct render_image picture;
};

static enum status read_view(struct job *job)
{
    render_view_init(&job->view);
    for (const struct command_option *each = options; each->name; each++) {
        const char *text = option(job->call, each->name);
        podfmt_error error;
        if (text && render_view_set(&job->view, each->name, text, &error) == PODFMT_ERROR_VALUE)
            return wrong_call(job->call, "--%s", error.message);
    }
    return STATUS_OK;
}

/* No failure, so that one command line serves for a whole folder. */
static void warn_of_idle_options(const struct job *job)
{
    for (const struct command_option *each = options; each->name; each++)
        if (option(job->call, each->name) && !(kinds_that_use(each->name) >> job->kind & 1))
            warning("%s: --%s does nothing for a file of the kind '%s'", job->input.label,
                    each->name, podfmt_kind_name(job->kind));
    if (job->view.reverse && job->view.stand != RENDER_START &&
        !(job->view.show & RENDER_SHOW_GRID) && TRACKS >> job->kind & 1)
        warning("--reverse does nothing without --view start or --show grid");
}

static int print_warning(void *job, const podfmt_error *found)
{
    warning("%s: %s", ((struct job *)job)->input.label, found->message);
    return 0;
}

static enum status draw_sheet(struct job *job)
{
    podfmt_error error;
    if (render_sheet(job->input.file, &job->view, &job->picture, print_warning, job, &error) !=
        PODFMT_OK)
        return fail_with(job->input.label, &error);
    return STATUS_OK;
}

static enum status make_scene(struct job *job, podfmt_scene **scene)
{
    const char *layers = job->kind == PODFMT_KIND_VOB ? option(job->call, "layers") : NULL;
    podfmt_options *choices = library_options(job->call);
    podfmt_file *twin = load_twin(job->call, &job->input);
    podfmt_options_set_twin(choices, twin);
    podfmt_error error;
    enum status status = STATUS_OK;
    if (render_choose(choices, job->input.file, &job->view, layers, &error) != PODFMT_OK)
        status = wrong_call(job->call, "--%s", error.message);
    else if (!(*scene = podfmt_scene_new(job->input.file, choices, &error)))
        status = fail_with(job->input.label, &error);
    podfmt_file_free(twin);
    podfmt_options_free(choices);
    return status;
}

static enum status load_skin(const struct job *job, struct render_image *skin)
{
    const char *path = option(job->call, "skin");
    if (!path || job->kind != PODFMT_KIND_VOB)
        return STATUS_OK;
    struct input input;
    podfmt_error error;
    if (read_input(job->call, path, &input)) {
        skin->rgba = image_decode(input.bytes, input.size, &skin->width, &skin->height, &error);
        if (!skin->rgba)
            fail_with(input.label, &error);
    }
    close_input(&input);
    return skin->rgba ? STATUS_OK : STATUS_FAILED;
}

/* Says why the picture may not be what the user expects. */
static void comment_on(struct job *job, const podfmt_scene *scene, const struct render_parts *parts)
{
    size_t count;
    const podfmt_error *warnings = podfmt_scene_warnings(scene, &count);
    for (size_t i = 0; i < count; i++)
        print_warning(job, &warnings[i]);

    bool has_faces = false, takes_skin = false;
    for (size_t i = 0; i < parts->node_count; i++)
        has_faces |= parts->nodes[i].triangle_count && parts->nodes[i].role < PODFMT_ROLE_START;
    for (size_t i = 0; i < parts->material_count; i++)
        takes_skin |= (parts->materials[i].flags & PODFMT_MATERIAL_SKIN) != 0;
    if (!has_faces)
        warning("%s: there is no face to draw", job->input.label);
    else if (parts->skin && !takes_skin)
        warning("%s: none of the faces drawn takes a skin", job->input.label);

    char layers[RENDER_LAYERS_SIZE];
    if (job->kind == PODFMT_KIND_VOB && !option(job->call, "layers") &&
        render_list_layers(job->input.file, layers) > 1)
        note("%s: all layers are drawn, so variants may overlap; choose with --layers from %s",
             job->input.label, layers);
}

static enum status draw_parts(struct job *job, const struct render_parts *parts)
{
    const struct render_view *view = &job->view;
    job->picture = (struct render_image){allocate((size_t)view->width * view->height, 4),
                                         view->width, view->height};
    podfmt_error error;
    struct render_model *model = render_model_new(parts, &error);
    bool drawn = model && render_draw(model, view, job->picture.rgba, &error) == PODFMT_OK;
    render_model_free(model);
    return drawn ? STATUS_OK : fail_with(job->input.label, &error);
}

static enum status draw_model(struct job *job)
{
    podfmt_scene *scene = NULL;
    struct render_image skin = {0};
    enum status status = make_scene(job, &scene);
    if (status == STATUS_OK)
        status = load_skin(job, &skin);
    if (status == STATUS_OK) {
        struct render_parts parts = render_parts_of(scene, job->kind);
        parts.skin = skin.rgba ? &skin : NULL;
        comment_on(job, scene, &parts);
        status = draw_parts(job, &parts);
    }
    free(skin.rgba);
    podfmt_scene_free(scene);
    return status;
}

static enum status draw(struct job *job)
{
    job->kind = podfmt_file_layout(job->input.file)->kind;
    if (!((MODELS | SHEETS) >> job->kind & 1))
        return fail("%s: a file of the kind '%s' has no model or picture to draw; try info",
                    job->input.label, podfmt_kind_name(job->kind));
    warn_of_idle_options(job);
    return SHEETS >> job->kind & 1 ? draw_sheet(job) : draw_model(job);
}

static enum status save(const struct render_image *picture, const char *path)
{
    size_t size;
    podfmt_error error;
    uint8_t *png = image_encode_png(picture->rgba, picture->width, picture->height, &size, &error);
    enum status status = png ? write_file(path, png, size, true) : fail_with(path, &error);
    free(png);
    return status;
}

static enum status run(struct call *call)
{
    struct job job = {.call = call};
    const char *path = call->arguments[1];
    enum status status = read_view(&job);
    if (status == STATUS_OK)
        status = check_extension(path, ".png");
    if (status != STATUS_OK)
        return status;
    status = load_input(call, call->arguments[0], &job.input) ? draw(&job) : STATUS_FAILED;
    if (status == STATUS_OK)
        status = save(&job.picture, path);
    free(job.picture.rgba);
    close_input(&job.input);
    return status;
}

const struct command render_command = {
    .name = "render",
    .arguments = "NAME OUT.png",
    .summary = "draw a car, a track or a file's pictures",
    .details = "Draws a car or a track of either game, or the pictures of a picture set or a\n"
               "still as one sheet. OUT.png is replaced if it exists; - is standard output.\n"
               "Angles are in radians.\n",
    .example = "render scorp scorp.png --yaw 0.9 --pitch 0.4 --set 1 --size 800x600",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
