#include "cli/data.h"
#include "cli/export/exchange.h"
#include "cli/export/json_fields.h"
#include "cli/extension.h"
#include "cli/path.h"
#include "cli/print.h"

#include <string.h>

static int add_to_checksum(void *sum, const void *data, size_t size)
{
    *(uint32_t *)sum = checksum(*(uint32_t *)sum, data, size);
    return 0;
}

static bool is_original(const struct manifest *manifest, const podfmt_file *file)
{
    uint32_t sum = 0;
    return podfmt_save_stream(file, add_to_checksum, &sum, NULL) == PODFMT_OK &&
           is_checksum(manifest->original, sum);
}

/* Goes on after a failure, so that one run names every file that is wrong. */
static bool apply_files(struct folder *folder, podfmt_file *file)
{
    const struct model_import request = {option(folder->call, "model"),
                                         option(folder->call, "all-sets") != NULL};
    bool ok = import_models(folder, file, &folder->manifest.settings, &request);
    ok &= import_pictures(folder, file);
    ok &= import_sounds(folder, file);
    ok &= import_text(folder, file);
    return ok && check_leftovers(folder);
}

/* Those that lay beside the exported file; save_game_file has named those beside `out`. */
static void remind_of_other_versions(const struct manifest *manifest, const char *out)
{
    struct texts told = other_versions(out, manifest->layout.kind);
    for (size_t i = 0; i < json_array_size(manifest->other_versions); i++) {
        const char *name = json_string_value(json_array_get(manifest->other_versions, i));
        bool known = !name;
        for (size_t n = 0; !known && n < told.count; n++)
            known = same_name(base_name(told.items[n]), name);
        if (!known)
            warning("%s is another version of the exported %s, and may still hold the old content",
                    name, podfmt_kind_name(manifest->layout.kind));
    }
    free_texts(&told);
}

static enum status finish(struct folder *folder, podfmt_file *file, const char *out)
{
    if (!is_original(&folder->manifest, file))
        folder_applied(folder, MANIFEST_NAME "%s",
                       folder->manifest.original ? ": changed fields" : "");
    if (!apply_files(folder, file))
        return STATUS_FAILED;
    enum status status = save_game_file(folder->call, file, out);
    if (status != STATUS_OK)
        return status;

    void (*say)(const char *, ...) = strcmp(out, "-") == 0 ? note : print_line;
    for (size_t i = 0; i < folder->applied.count; i++)
        say("applied %s", folder->applied.items[i]);
    if (is_original(&folder->manifest, file)) {
        say("%s: nothing changed; it is the same as the exported file", out);
    } else {
        say("%s: written", out);
        remind_of_other_versions(&folder->manifest, out);
    }
    return STATUS_OK;
}

static enum status build(struct folder *folder, const char *out)
{
    const struct manifest *manifest = &folder->manifest;
    podfmt_options *options = library_options(folder->call);
    podfmt_file *file =
        fields_from_json(folder->source, manifest->fields, &manifest->layout, options);
    enum status status = file ? finish(folder, file, out) : STATUS_FAILED;
    podfmt_file_free(file);
    podfmt_options_free(options);
    return status;
}

static enum status run(struct call *call)
{
    struct folder folder;
    bool opened = open_folder(call, call->arguments[0], &folder);
    enum status status = opened ? build(&folder, call->arguments[1]) : STATUS_FAILED;
    free_folder(&folder);
    return status;
}

static const struct command_option options[] = {
    {"model", "FILE", "a glTF or OBJ model to take in place of the folder's"},
    {"all-sets", NULL, "give a POD car's damaged bodies the changed pieces too"},
    FORCE_OPTION,
    {0}};

const struct command import_command = {
    .name = "import",
    .arguments = "DIR OUT",
    .summary = "build a game file from such a folder, edited",
    .details = "Builds a game file from the file.json of a folder that 'pod-viewer export'\n"
               "wrote, and applies each model, picture, sound and text that was changed there.\n"
               "An untouched folder gives the original file. A change that cannot be applied is\n"
               "an error, and then nothing is written.\n",
    .example = "import my-scorp SCORP.BV4",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
