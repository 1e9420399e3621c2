#include "cli/output.h"

#include "cli/data.h"
#include "cli/extension.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"
#include "core/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int append_bytes(void *buffer, const void *data, size_t size)
{
    struct buffer *to = buffer;
    if (size == 0)
        return 0;
    if (size > to->room - to->size) {
        to->room += size > to->room ? size : to->room;
        to->data = resize(to->data, to->room, 1);
    }
    memcpy(to->data + to->size, data, size);
    to->size += size;
    return 0;
}

enum status cannot_write(const char *path)
{
    return fail("%s: the file cannot be written: %s", path, strerror(errno));
}

enum status refuse_to_replace(const char *path)
{
    return fail("%s: it exists already; --force replaces it", path);
}

static podfmt_status write_buffer(const void *subject, podfmt_write_fn write, void *user,
                                  podfmt_error *error)
{
    const struct buffer *bytes = subject;
    (void)error;
    return bytes->size && write(user, bytes->data, bytes->size) ? PODFMT_ERROR_IO : PODFMT_OK;
}

enum status write_file(const char *path, const void *data, size_t size, bool replace)
{
    if (strcmp(path, "-") == 0) {
        if (is_terminal(stdout))
            return fail("standard output is a terminal; name a file, or redirect it");
        bool done = size == 0 || fwrite(data, size, 1, stdout) == 1;
        return done ? STATUS_OK : cannot_write("standard output");
    }
    if (is_folder(path))
        return fail("%s: this is a folder; name the file to write", path);
    const struct buffer bytes = {(uint8_t *)data, size, size};
    podfmt_error error;
    /* A pipe may keep us waiting, and leaves nothing behind. */
    struct stat old;
    defer_interrupts(stat(path, &old) != 0 || S_ISREG(old.st_mode));
    podfmt_status status =
        (replace ? system_replace : system_create)(path, write_buffer, &bytes, &error);
    defer_interrupts(false);
    if (status == PODFMT_ERROR_PATH)
        return refuse_to_replace(path);
    return status ? fail_with(path, &error) : STATUS_OK;
}

enum status save_one_version(const struct call *call, const podfmt_file *file, const char *path)
{
    const podfmt_layout *layout = podfmt_file_layout(file);
    enum status status = check_game_extension(path, layout);
    if (status != STATUS_OK)
        return status;
    struct buffer saved = {0};
    podfmt_error error;
    if (podfmt_save_stream(file, append_bytes, &saved, &error) == PODFMT_OK)
        status = write_file(path, saved.data, saved.size, option(call, "force") != NULL);
    else
        status = fail_with(path, &error);
    free(saved.data);
    /* The name sets a car list's limit. */
    podfmt_options *options = library_options(call);
    podfmt_options_set_name(options, path);
    bool renamed = status == STATUS_OK && layout->kind == PODFMT_KIND_CAR_LIST;
    podfmt_file *copy = renamed ? podfmt_file_copy(file, options, NULL) : NULL;
    if (status == STATUS_OK)
        print_warnings(path, copy ? copy : file);
    podfmt_file_free(copy);
    podfmt_options_free(options);
    return status;
}

enum status save_game_file(const struct call *call, const podfmt_file *file, const char *path)
{
    const podfmt_layout *layout = podfmt_file_layout(file);
    enum status status = save_one_version(call, file, path);
    if (status != STATUS_OK)
        return status;
    struct texts versions = other_versions(path, layout->kind);
    for (size_t i = 0; i < versions.count; i++)
        warning("%s is another version of this %s, and may still hold the old content",
                versions.items[i], podfmt_kind_name(layout->kind));
    free_texts(&versions);
    return STATUS_OK;
}
