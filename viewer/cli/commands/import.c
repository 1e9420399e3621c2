#include "cli/all_versions.h"
#include "cli/data.h"
#include "cli/extension.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/recorded.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct job {
    struct call *call;
    const char *out;
    struct disk_folder disk;
    struct versions versions; /* none without --all-versions */
    struct texts names;       /* that lie in the folder */
    struct texts applied;     /* to be said once the file is written */
};

/* The library names a file without its folder. Free the result. */
static char *with_folder(const struct job *job, const podfmt_error *message)
{
    char *text = explain(message);
    for (size_t i = 0; i < job->names.count; i++) {
        size_t size = strlen(job->names.items[i]);
        if (strncmp(text, job->names.items[i], size) == 0 && text[size] == ':') {
            char *whole = join_path(job->disk.root, text);
            free(text);
            return whole;
        }
    }
    return text;
}

static int hear(void *user, podfmt_level level, const podfmt_error *message)
{
    struct job *job = user;
    char *text = with_folder(job, message);
    if (level == PODFMT_LEVEL_NOTE && strncmp(text, "applied ", strlen("applied ")) == 0)
        add_text(&job->applied, copy_text(text));
    else
        print_at_level(level, NULL, text);
    free(text);
    return 0;
}

static enum status list_folder(struct job *job)
{
    const char *path = job->disk.root;
    if (path_exists(path) && !is_folder(path))
        return fail("%s: import takes a folder that export wrote. To put a model into one, give it "
                    "with --model; to make a car or a track of a model, use 'pod-viewer new'",
                    path);
    if (!read_folder(path, &job->names))
        return fail("%s: cannot read it as a folder: %s", path, strerror(errno));
    for (size_t i = 0; i < job->names.count; i++)
        if (podfmt_folder_put(job->disk.folder, job->names.items[i], NULL, 0, NULL))
            must(NULL);
    return STATUS_OK;
}

/* The folder's names start from the folder, and the user's from where they stand. */
static enum status choose_model(const struct job *job)
{
    const char *given = option(job->call, "model");
    char *whole = given ? whole_path(given) : NULL;
    podfmt_error error;
    podfmt_status status = podfmt_options_choose(job->call->options, "model", whole, &error);
    free(whole);
    return status ? call_failed(job->call, NULL, &error) : STATUS_OK;
}

static enum status save(struct job *job, const podfmt_file *file)
{
    enum status status = carry_to_versions(job->call, file, &job->versions);
    if (status == STATUS_OK)
        status = (job->versions.outs.count ? save_one_version : save_game_file)(job->call, file,
                                                                                job->out);
    if (status != STATUS_OK)
        return status;
    void (*say)(const char *, ...) = strcmp(job->out, "-") == 0 ? note : print_line;
    for (size_t i = 0; i < job->applied.count; i++)
        say("%s", job->applied.items[i]);
    say(job->applied.count ? "%s: written"
                           : "%s: nothing changed; it is the same as the exported file",
        job->out);
    return save_versions(job->call, &job->versions);
}

static enum status import(struct job *job)
{
    podfmt_options *options = job->call->options;
    /* The library need not remind of these. */
    struct texts beside = other_versions(job->out, about_name(job->out).kind);
    choose_other_versions(options, beside.count ? &beside : &job->versions.sources);
    free_texts(&beside);
    podfmt_options_set_listener(options, hear, job);
    podfmt_error error;
    podfmt_file *file = podfmt_import(job->disk.folder, options, &error);
    if (!file) {
        char *text = with_folder(job, &error);
        fail("%s", text);
        free(text);
        return STATUS_FAILED;
    }
    enum status status = save(job, file);
    podfmt_file_free(file);
    return status;
}

static enum status run(struct call *call)
{
    struct job job = {.call = call, .out = call->arguments[1]};
    open_disk_folder(call, call->arguments[0], &job.disk);
    enum status status = list_folder(&job);
    if (status == STATUS_OK)
        status = choose_model(&job);
    if (status == STATUS_OK && option(call, "all-versions"))
        status = find_versions(call, &job.disk, job.out, &job.versions);
    if (status == STATUS_OK)
        status = import(&job);
    free_versions(&job.versions);
    close_disk_folder(&job.disk);
    free_texts(&job.names);
    free_texts(&job.applied);
    return status;
}

static const struct command_option options[] = {
    {"model", "FILE", "a glTF or OBJ model to take in place of the folder's"},
    {"all-sets", NULL, "give a POD car's damaged bodies the changed pieces too"},
    {"rebuild", NULL, "make a car's proxies, shadows and hull fit its new shape"},
    {"all-versions", NULL, "carry the changes to the car's or track's other versions"},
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
    .loads_partly = true,
    .run = run};
