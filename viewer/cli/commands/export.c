#include "cli/data.h"
#include "cli/extension.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/recorded.h"
#include "cli/textures.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct job {
    struct call *call;
    bool several;
    json_t *folders; /* with several files: how often each name has come, in small letters */
};

static bool is_untouched(const struct disk_folder *disk, const char *name, const json_t *sum)
{
    const uint8_t *data;
    size_t size;
    return json_is_string(sum) && name == base_name(name) &&
           podfmt_folder_get(disk->folder, name, &data, &size, NULL) == PODFMT_OK &&
           strtoul(json_string_value(sum), NULL, 16) == crc32_z(0, data, size);
}

/* The untouched files of an earlier export that this one does not replace, which would pass for
 * the user's additions. */
static struct texts find_stale_files(const struct call *call, podfmt_folder *folder,
                                     const char *path)
{
    struct texts stale = {0};
    struct disk_folder disk;
    open_disk_folder(call, path, &disk);
    json_t *files = option(call, "force") ? recorded(&disk, "files") : NULL, *sum;
    const char *name;
    json_object_foreach(files, name, sum)
    {
        const uint8_t *data;
        size_t size;
        if (podfmt_folder_get(folder, name, &data, &size, NULL) && is_untouched(&disk, name, sum))
            add_text(&stale, join_path(path, name));
    }
    json_decref(files);
    close_disk_folder(&disk);
    return stale;
}

static enum status write_export(const struct call *call, const struct input *input,
                                podfmt_folder *folder, const char *path)
{
    struct texts stale = find_stale_files(call, folder, path);
    enum status status = write_folder(call, folder, path);
    for (size_t i = 0; status == STATUS_OK && i < stale.count; i++)
        remove(stale.items[i]);
    free_texts(&stale);
    size_t count = 0;
    while (podfmt_folder_name(folder, count))
        count++;
    if (status == STATUS_OK)
        print_line("%s: %zu file%s in %s", input->label, count, count == 1 ? "" : "s", path);
    return status;
}

/* Counts the name, and returns how often it has come. */
static json_int_t count_name(struct job *job, const char *name)
{
    char *key = folded(name);
    json_int_t count = json_integer_value(json_object_get(job->folders, key)) + 1;
    json_object_set_new_nocheck(job->folders, key, must(json_integer(count)));
    free(key);
    return count;
}

/* Files of one name, from different folders, get ARC.BV4, ARC.BV4-2 and so on. */
static char *folder_for(struct job *job, const struct input *input)
{
    const char *out = job->call->arguments[job->call->argument_count - 1];
    if (!job->several)
        return copy_text(out);
    char *name = copy_text(strcmp(input->path, "-") == 0 ? "stdin" : base_name(input->path));
    for (json_int_t count; (count = count_name(job, name)) > 1;) {
        char *numbered = format_text("%s-%d", name, (int)count);
        free(name);
        name = numbered;
    }
    char *path = join_path(out, name);
    free(name);
    return path;
}

static void warn_of_idle_options(const struct job *job, const struct input *input)
{
    static const char *const for_vobs[] = {"layers", "variant", "lod", "skin", "textures", "size"};
    uint32_t traits = podfmt_about_kind(podfmt_file_layout(input->file)->kind)->traits;
    for (size_t i = 0; !job->several && i < sizeof for_vobs / sizeof *for_vobs; i++)
        if (option(job->call, for_vobs[i]) && !(traits & PODFMT_TRAIT_LAYERS))
            warning("%s: --%s is only for a Live for Speed car", input->label, for_vobs[i]);
    if (!job->several && option(job->call, "show") && !(traits & PODFMT_TRAIT_COURSE))
        warning("%s: --show is only for a track", input->label);
}

static enum status export_input(struct job *job, const struct input *input)
{
    struct call *call = job->call;
    char *path = folder_for(job, input);
    podfmt_file *twin = load_twin(call, input);
    struct texts versions = other_versions(input->path, podfmt_file_layout(input->file)->kind);
    warn_of_idle_options(job, input);
    choose_other_versions(call->options, &versions);
    podfmt_options_set_twin(call->options, twin);
    print_messages(call->options, input->label);
    podfmt_error error;
    podfmt_folder *folder = podfmt_export(input->file, call->options, &error);
    enum status status =
        folder ? write_export(call, input, folder, path) : call_failed(call, input->label, &error);
    podfmt_folder_free(folder);
    podfmt_file_free(twin);
    free_texts(&versions);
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

static enum status export_names(struct job *job, int count)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < count; i++)
        status = worse(status, export_name(job, job->call->arguments[i]));
    return status;
}

static enum status export_all(struct job *job)
{
    const struct data_folder *data = data_folder(job->call);
    if (!data)
        return STATUS_FAILED;
    enum status status = STATUS_OK;
    for (size_t i = 0; i < data->count; i++) {
        const char *path = data->files[i].path;
        show_progress(data->files[i].name, i, data->count);
        if (kind_of(path) != PODFMT_KIND_UNKNOWN || version_by_extension(path).kind)
            status = worse(status, export_name(job, path));
    }
    if (status == STATUS_OK && json_object_size(job->folders) == 0)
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
    struct job job = {.call = call, .several = names != 1, .folders = must(json_object())};
    struct textures textures;
    enum status status = open_textures(call, &textures);
    if (status == STATUS_OK)
        status = all ? export_all(&job) : export_names(&job, names);
    close_textures(&textures);
    json_decref(job.folders);
    return status;
}

static const struct command_option options[] = {
    {"all", NULL, "every file of the data folder, in place of NAME"},
    {"format", "FORMAT", "of the models: glb (the default) or obj"},
    {"show", "LIST", "a track's markers, such as grid,lines,hidden; or all"},
    {"variant", "NAME", "one whole car of a VOB, such as XRT"},
    {"layers", "LIST", "a VOB's layers, by name or number (default: all)"},
    {"lod", "N", "a VOB's mesh: 0 visible, 1 shadow, 2 collision"},
    {"size", "WxH", "of a VOB's skin template (default: 1024x1024)"},
    TEXTURE_OPTIONS,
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
    .loads_partly = true,
    .run = run};
