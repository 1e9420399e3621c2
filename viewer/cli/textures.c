#include "cli/textures.h"

#include "cli/data.h"
#include "cli/input.h"
#include "cli/path.h"
#include "cli/print.h"

#include <string.h>

static void list_files(struct textures *textures)
{
    const char *given = option(textures->call, "textures");
    struct data_folder *own = given ? scan_data_folder(given) : NULL;
    const struct data_folder *all = given ? own : data_folder(textures->call);
    for (size_t i = 0; all && i < all->count; i++)
        podfmt_folder_put(textures->disk.folder, all->files[i].path, NULL, 0, NULL);
    free_data_folder(own);
    textures->is_listed = true;
}

/* The user's own skin may be a pipe, which a disk folder does not read. */
static bool read_skin(struct textures *textures, const char *path, podfmt_error *error)
{
    struct input input;
    podfmt_error cause;
    if (try_read_input(textures->call, path, &input, &cause)) {
        textures->has_skin =
            !podfmt_folder_put(textures->disk.folder, path, input.bytes, input.size, error);
    } else {
        error->code = cause.code;
        snprintf(error->message, sizeof error->message, "%.500s: %.500s", path, cause.message);
    }
    close_input(&input);
    return textures->has_skin;
}

static podfmt_image *find(void *user, const char *name, int32_t skin, const podfmt_options *options,
                          podfmt_error *error)
{
    struct textures *textures = user;
    const char *path = skin ? option(textures->call, "skin") : NULL;
    if (path && (strcmp(path, "-") == 0 || path_exists(path))) {
        if (!textures->has_skin && !read_skin(textures, path, error))
            return NULL;
    } else if (!textures->is_listed) {
        list_files(textures);
    }
    return podfmt_find_texture(textures->disk.folder, name, skin, options, error);
}

enum status open_textures(struct call *call, struct textures *textures)
{
    *textures = (struct textures){.call = call};
    open_disk_folder(call, ".", &textures->disk);
    podfmt_options_set_textures(call->options, find, textures);
    const char *folder = option(call, "textures");
    return folder && !is_folder(folder) ? fail("%s: there is no such folder of textures", folder)
                                        : STATUS_OK;
}

void close_textures(struct textures *textures)
{
    podfmt_options_set_textures(textures->call->options, NULL, NULL);
    close_disk_folder(&textures->disk);
}
