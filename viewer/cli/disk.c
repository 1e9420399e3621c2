#include "cli/disk.h"

#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The path with each part spelled as on the disk, as far as they are there. Free it. */
static char *in_any_case(const char *path)
{
    if (path_exists(path) || !*base_name(path))
        return copy_text(path);
    char *given = folder_of(path), *folder = in_any_case(given);
    struct texts names = {0};
    const char *name = base_name(path);
    read_folder(folder, &names);
    for (size_t i = names.count; i-- > 0;)
        name = same_name(names.items[i], name) ? names.items[i] : name;
    char *found = join_path(folder, name);
    free_texts(&names);
    free(folder);
    free(given);
    return found;
}

static podfmt_status fetch(void *user, const char *name, const void **data, size_t *size,
                           podfmt_error *error)
{
    struct disk_folder *disk = user;
    /* With its folder, a file named "-" is not taken for standard input. */
    char *given = is_whole_path(name) ? copy_text(name) : format_text("%s/%s", disk->root, name);
    char *path = in_any_case(given);
    struct input input = {0};
    struct stat about;
    if (stat(path, &about) != 0) {
        error->code = PODFMT_ERROR_PATH;
    } else if (!S_ISREG(about.st_mode)) {
        error->code = PODFMT_ERROR_IO;
        snprintf(error->message, sizeof error->message, "it is not an ordinary file");
    } else if (try_read_input(disk->call, path, &input, error)) {
        *data = input.bytes;
        *size = input.size;
        add_text(&disk->contents, (char *)input.bytes);
        input.bytes = NULL;
    }
    close_input(&input);
    free(path);
    free(given);
    return error->code;
}

void open_disk_folder(const struct call *call, const char *root, struct disk_folder *disk)
{
    *disk = (struct disk_folder){.call = call, .root = copy_text(root)};
    disk->folder = must(podfmt_folder_new(fetch, disk, call->options, NULL));
}

void close_disk_folder(struct disk_folder *disk)
{
    podfmt_folder_free(disk->folder);
    free_texts(&disk->contents);
    free(disk->root);
}

podfmt_scene *load_model(const struct call *call, const char *path)
{
    struct disk_folder disk;
    podfmt_error error;
    open_disk_folder(call, ".", &disk);
    podfmt_scene *model = podfmt_read_model(disk.folder, path, call->options, &error);
    if (!model)
        call_failed(call, NULL, &error);
    close_disk_folder(&disk);
    return model;
}

enum status write_folder(const struct call *call, podfmt_folder *folder, const char *path)
{
    struct output_folder output;
    enum status status = open_output_folder(call, path, &output);
    if (status != STATUS_OK)
        return status;
    const char *name;
    for (size_t i = 0; status == STATUS_OK && (name = podfmt_folder_name(folder, i)); i++) {
        const uint8_t *data;
        size_t size;
        podfmt_error error;
        status = podfmt_folder_get(folder, name, &data, &size, &error)
                     ? call_failed(call, NULL, &error)
                     : write_into_folder(&output, name, data, size);
        if (strcmp(name, MANIFEST_NAME) == 0)
            output.seal = name;
    }
    return close_output_folder(&output, status);
}
