#include "cli/data.h"
#include "cli/export/exchange.h"
#include "cli/export/json_fields.h"
#include "cli/extension.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>

struct job {
    struct call *call;
    struct export_settings settings; /* as far as they do not depend on the file */
    bool several;
    struct texts folders; /* the names given out so far, with several files */
};

static enum status read_settings(struct job *job)
{
    const char *format = option(job->call, "format");
    if (format && !same_name(format, "glb") && !same_name(format, "obj"))
        return wrong_call(job->call, "--format takes glb or obj, not '%s'", format);
    const char *lod = option(job->call, "lod");
    job->settings.format = format && same_name(format, "obj") ? MODEL_OBJ : MODEL_GLB;
    job->settings.lod = lod ? (uint32_t)(lod[0] == '1' || lod[0] == 's') + 2 * (uint32_t)(lod[0] == '2' || lod[0] == 'c') : 0;
    return STATUS_OK;
}

static enum status fit_settings(const struct job *job, const struct input *input,
                                const podfmt_file *twin, struct export_settings *settings)
{
    const char *layers = option(job->call, "layers");
    podfmt_error error;
    *settings = job->settings;
    if (podfmt_file_layout(input->file)->kind != PODFMT_KIND_VOB) {
        settings->lod = 0;
        if (!job->several && (layers || option(job->call, "lod")))
            warning("%s: --layers and --lod are only for a Live for Speed car", input->label);
    }
    podfmt_layers found;
    if (podfmt_get_layers(input->file, job->call->options, &found, &error))
        return call_failed(job->call, input->label, &error);
    settings->layers = found.chosen;
    settings->has_palette =
        twin && !podfmt_recover_palette(input->file, twin, (uint8_t *)settings->palette, NULL);
    return STATUS_OK;
}

static json_t *names_of_other_versions(const struct input *input)
{
    struct texts versions = other_versions(input->path, podfmt_file_layout(input->file)->kind);
    json_t *names = must(json_array());
    for (size_t i = 0; i < versions.count; i++)
        json_array_append_new(names, json_text(base_name(versions.items[i])));
    free_texts(&versions);
    return names;
}

static enum status fill(struct folder *folder, const struct input *input, const podfmt_file *twin)
{
    struct manifest *manifest = &folder->manifest;
    const podfmt_file *file = input->file;
    manifest->layout = *podfmt_file_layout(file);
    manifest->original = json_checksum(checksum(0, input->bytes, input->size));
    manifest->other_versions = names_of_other_versions(input);
    manifest->files = must(json_object());
    manifest->sources = must(json_object());
    /* The fields come last: they take the most memory, and the rest may be past a limit. */
    if (!export_pictures(folder, file) || !export_sounds(folder, file) ||
        !export_text(folder, file) || !export_models(folder, file, twin, &manifest->settings))
        return STATUS_FAILED;
    manifest->fields = fields_to_json(file);
    if (!manifest->fields)
        return STATUS_FAILED;
    struct buffer text = manifest_to_text(manifest);
    enum status status = write_into_folder(&folder->output, MANIFEST_NAME, text.data, text.size);
    free(text.data);
    return status;
}

/* The untouched files of an earlier export that this one does not replace, which would pass for
 * the user's additions. */
static struct texts find_stale_files(const struct folder *folder)
{
    struct texts names = {0}, stale = {0};
    char *path = join_path(folder->path, MANIFEST_NAME);
    json_t *earlier = json_load_file(path, JSON_ALLOW_NUL, NULL);
    json_t *files = json_object_get(json_object_get(earlier, "export"), "files");
    read_folder(folder->path, &names);
    for (size_t i = 0; i < names.count; i++) {
        const json_t *recorded = json_object_get(files, names.items[i]);
        if (!recorded || json_object_get(folder->manifest.files, names.items[i]))
            continue;
        struct input input;
        char *old = join_path(folder->path, names.items[i]);
        if (read_input(folder->call, old, &input) &&
            is_checksum(recorded, checksum(0, input.bytes, input.size)))
            add_text(&stale, copy_text(old));
        close_input(&input);
        free(old);
    }
    json_decref(earlier);
    free(path);
    free_texts(&names);
    return stale;
}

static enum status write_export(struct folder *folder, const struct input *input,
                                const podfmt_file *twin)
{
    enum status status = open_output_folder(folder->call, folder->path, &folder->output);
    if (status != STATUS_OK)
        return status;
    status = fill(folder, input, twin);
    struct texts stale = status == STATUS_OK ? find_stale_files(folder) : (struct texts){0};
    status = close_output_folder(&folder->output, status);
    for (size_t i = 0; status == STATUS_OK && i < stale.count; i++)
        remove(stale.items[i]);
    free_texts(&stale);
    size_t count = json_object_size(folder->manifest.files) + 1;
    if (status == STATUS_OK)
        print_line("%s: %zu file%s in %s", input->label, count, count == 1 ? "" : "s",
                   folder->path);
    return status;
}

static bool is_taken(const struct texts *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (same_name(names->items[i], name))
            return true;
    return false;
}

/* Files of one name, from different folders, get ARC.BV4, ARC.BV4-2 and so on. */
static char *folder_for(struct job *job, const struct input *input)
{
    const char *out = job->call->arguments[job->call->argument_count - 1];
    if (!job->several)
        return copy_text(out);
    const char *base = strcmp(input->path, "-") == 0 ? "stdin" : base_name(input->path);
    char *name = copy_text(base);
    for (int number = 2; is_taken(&job->folders, name); number++) {
        free(name);
        name = format_text("%s-%d", base, number);
    }
    add_text(&job->folders, name);
    return join_path(out, name);
}

static enum status export_input(struct job *job, const struct input *input)
{
    char *path = folder_for(job, input);
    struct folder folder = {.call = job->call, .path = path};
    set_source(&folder, input->label, input->size);
    podfmt_file *twin = load_twin(job->call, input);
    enum status status = fit_settings(job, input, twin, &folder.manifest.settings);
    if (status == STATUS_OK)
        status = write_export(&folder, input, twin);
    podfmt_file_free(twin);
    free_folder(&folder);
    free(path);
    return status;
}

static enum status export_name(struct job *job, const char *name)
{
    struct input input;
    enum status status =
        load_input(job->call, name, &input) ? export_input(job, &input) : STATUS_FAILED;
    close_input(&input);
    return status;
}

static enum status worse(enum status a, enum status b)
{
    return a > b ? a : b;
}

static enum status export_all(struct job *job)
{
    const struct data_folder *data = data_folder(job->call);
    if (!data)
        return STATUS_FAILED;
    enum status status = STATUS_OK;
    for (size_t i = 0; i < data->count; i++) {
        const char *path = data->files[i].path;
        if (kind_of(path) != PODFMT_KIND_UNKNOWN || version_by_extension(path).kind)
            status = worse(status, export_name(job, path));
    }
    if (status == STATUS_OK && job->folders.count == 0)
        return fail("no file of either game lies under %s; --data DIR looks elsewhere",
                    job->call->data);
    return status;
}

static enum status run(struct call *call)
{
    bool all = option(call, "all") != NULL;
    int names = call->argument_count - 1;
    if (all == (names > 0))
        return wrong_call(call, all ? "export --all takes OUT_DIR, and no NAME"
                                    : "export needs NAME... OUT_DIR");
    struct job job = {.call = call, .several = names != 1};
    enum status status = read_settings(&job);
    if (status != STATUS_OK)
        return status;
    if (all)
        status = export_all(&job);
    for (int i = 0; i < names; i++)
        status = worse(status, export_name(&job, call->arguments[i]));
    free_texts(&job.folders);
    return status;
}

static const struct command_option options[] = {
    {"all", NULL, "every file of the data folder, in place of NAME"},
    {"format", "FORMAT", "of the models: glb (the default) or obj"},
    {"layers", "LIST", "a VOB's layers, by name or number (default: all)"},
    {"lod", "N", "a VOB's mesh: 0 visible, 1 shadow, 2 collision"},
    FORCE_OPTION,
    {0}};

const struct command export_command = {
    .name = "export",
    .arguments = "NAME... OUT_DIR",
    .summary = "models, pictures, sounds and text as ordinary files",
    .details = "Writes a folder to edit: file.json with every field, models as glTF, pictures\n"
               "as PNG, sounds as WAV and text as UTF-8. 'pod-viewer import' builds a game file\n"
               "from it. With several names or --all, OUT_DIR gets a folder for each file.\n",
    .example = "export scorp my-scorp",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .options = options,
    .run = run};
