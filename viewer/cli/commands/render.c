#include "cli/data.h"
#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/textures.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct command_option options[] = {
    {"size", "WxH", "in pixels, up to 8192x8192 (default: 800x600)"},
    {"background", "COLOR", "RRGGBB, white, gray, black or transparent"},
    {"samples", "N", "1, 4, 9 or 16 for each pixel; more is smoother (default: 9)"},
    {"yaw", "ANGLE", "0 faces the nose; more goes to its left (default: 0.9)"},
    {"pitch", "ANGLE", "more looks from higher up (default: 0.4; tracks: 0.75)"},
    {"zoom", "FACTOR", "2 shows everything twice as large (default: 1)"},
    {"view", "VIEW", "overview (the default), top, or a track's start"},
    {"eye", "X,Y,Z", "where the camera stands, in the file's meters; Z is up"},
    {"with", "NAME...", "further files to draw on it, such as a layout or paths"},
    {"set", "N", "a POD car's body: 0 intact, 1 damaged, 2 wrecked"},
    {"variant", "NAME", "one of the cars in a VOB, such as XRT"},
    {"layers", "LIST", "a VOB's layers, by name or number (default: all)"},
    {"lod", "N", "a VOB's mesh: 0 visible, 1 shadow, 2 collision"},
    TEXTURE_OPTIONS,
    {"reverse", NULL, "a track's start and markers for the other way round"},
    {"show", "LIST", "markers, such as grid,checkpoints,lines; or all"},
    {0}};

struct job {
    struct call *call;
    struct input *inputs; /* NAME, and then those of --with */
    const podfmt_file **files;
    size_t count;
    podfmt_file *twin;
};

static bool add_input(struct job *job, const char *name)
{
    struct input *input = &job->inputs[job->count];
    bool loaded = load_input(job->call, name, input);
    job->files[job->count++] = input->file;
    if (loaded && !job->twin)
        job->twin = load_twin(job->call, input);
    return loaded;
}

static bool load_inputs(struct job *job)
{
    const struct call *call = job->call;
    size_t most = (size_t)call->argument_count + (size_t)call->given_count;
    job->inputs = allocate(most, sizeof *job->inputs);
    job->files = allocate(most, sizeof(const podfmt_file *));
    bool loaded = add_input(job, call->arguments[0]);
    for (int i = 0; loaded && i < call->given_count; i++)
        if (strcmp(call->given[i].name, "with") == 0)
            loaded = add_input(job, call->given[i].value);
    for (int i = 2; loaded && i < call->argument_count; i++)
        loaded = add_input(job, call->arguments[i]);
    return loaded;
}

static bool is_map(const char *path)
{
    return same_name(extension_of(path), ".svg");
}

static bool draw(const struct job *job, bool as_map, struct buffer *bytes, podfmt_error *error)
{
    const podfmt_options *choices = job->call->options;
    const podfmt_file *const *with = job->files + 1;
    if (as_map)
        return !podfmt_draw_map(*job->files, with, job->count - 1, append_bytes, bytes, choices,
                                error);
    podfmt_image *image = podfmt_draw(*job->files, with, job->count - 1, choices, error);
    bool drawn = image && !podfmt_write_picture(image, append_bytes, bytes, choices, error);
    podfmt_image_free(image);
    return drawn;
}

static enum status draw_into(const struct job *job, const char *path)
{
    /* Of several files, the library does not say which one a message is about. */
    const char *label = job->count == 1 ? job->inputs[0].label : NULL;
    print_messages(job->call->options, label);
    podfmt_options_set_twin(job->call->options, job->twin);
    struct buffer bytes = {0};
    podfmt_error error;
    enum status status = draw(job, is_map(path), &bytes, &error)
                             ? write_file(path, bytes.data, bytes.size, true)
                             : call_failed(job->call, label, &error);
    free(bytes.data);
    return status;
}

static enum status check_output(const struct call *call, const char *path)
{
    if (call->argument_count > 2 && !option(call, "with"))
        return wrong_call(call, "render takes one NAME; further files follow --with");
    enum status status = check_extension(path, is_map(path) ? ".svg" : ".png");
    struct stat about;
    if (status != STATUS_OK || strcmp(path, "-") == 0 || stat(path, &about) != 0 ||
        !S_ISREG(about.st_mode) || kind_of(path) == PODFMT_KIND_UNKNOWN)
        return status;
    return fail("%s: this is a game file, of the kind '%s'; a picture does not replace one", path,
                podfmt_kind_name(kind_of(path)));
}

static enum status run(struct call *call)
{
    struct job job = {.call = call};
    struct textures textures;
    enum status status = open_textures(call, &textures);
    if (status == STATUS_OK)
        status = check_output(call, call->arguments[1]);
    if (status == STATUS_OK)
        status = load_inputs(&job) ? draw_into(&job, call->arguments[1]) : STATUS_FAILED;
    close_textures(&textures);
    podfmt_file_free(job.twin);
    for (size_t i = 0; i < job.count; i++)
        close_input(&job.inputs[i]);
    free(job.inputs);
    free(job.files);
    return status;
}

const struct command render_command = {
    .name = "render",
    .arguments = "NAME OUT.png",
    .summary = "draw a car, a track or a file's pictures",
    .details = "Draws a car or a track of either game, or the pictures of a picture set or a\n"
               "still as one sheet. OUT.png is replaced if it exists, unless it is a game file;\n"
               "- is standard output. OUT.svg is a vector map of a path, a layout or a POD\n"
               "track's road. Angles are in radians.\n",
    .example = "render scorp scorp.png --yaw 0.9 --pitch 0.4 --set 1 --size 800x600",
    .min_arguments = 2,
    .max_arguments = ANY_NUMBER,
    .loads_partly = true,
    .options = options,
    .run = run};
