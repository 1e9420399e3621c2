#include "cli/data.h"
#include "cli/print.h"
#include "cli/table.h"

#include <inttypes.h>

static const char *kind_name(const struct data_file *file)
{
    podfmt_kind kind;
    podfmt_error error;
    if (podfmt_detect_path(file->path, NULL, &kind, &error) == PODFMT_OK)
        return podfmt_kind_name(kind);
    warning("%s: %s", file->path, error.message);
    return podfmt_kind_name(PODFMT_KIND_UNKNOWN);
}

static void list_as_json(const struct data_folder *folder)
{
    json_t *files = json_array();
    for (size_t i = 0; i < folder->count; i++) {
        const struct data_file *file = &folder->files[i];
        json_array_append_new(files, json_pack("{so ss sI}", "path", json_text(file->name), "kind",
                                               kind_name(file), "size", (json_int_t)file->size));
    }
    print_json(files);
}

static void list_as_table(const struct data_folder *folder)
{
    struct table table = {.align = "llr"};
    for (size_t i = 0; i < folder->count; i++) {
        add_cell(&table, "%s", folder->files[i].name);
        add_cell(&table, "%s", kind_name(&folder->files[i]));
        add_cell(&table, "%" PRId64, folder->files[i].size);
    }
    print_table(&table, "");
}

static enum status run(struct call *call)
{
    const struct data_folder *folder = data_folder(call);
    if (!folder)
        return STATUS_FAILED;
    if (option(call, "json"))
        list_as_json(folder);
    else
        list_as_table(folder);
    return STATUS_OK;
}

static const struct command_option options[] = {{"json", NULL, "print JSON"}, {0}};

const struct command list_command = {
    .name = "list",
    .arguments = "",
    .summary = "every file of the data folder",
    .details = "Lists every file under the data folder, with its kind and its size in bytes.\n"
               "The kind comes from the file's bytes; another program's file is 'unknown'.\n",
    .example = "list --data ~/games/pod",
    .options = options,
    .run = run};
