#include "cli/data.h"
#include "cli/disk.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

/* What follows `folder` and a slash in `path`; "" if they are one; NULL if it lies elsewhere. */
static const char *path_under(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    bool parts = path[length] == '/' || path[length] == '\\';
    return parts || !path[length] ? path + length + parts : NULL;
}

static bool is_list(const char *path)
{
    return same_name(extension_of(path), ".BIN");
}

/* How OUT_DIR and the data folder lie to each other. */
struct target {
    const char *path;
    char *inner;   /* its name in the data folder, if it lies there as a folder of its own */
    bool in_place; /* writing to it changes the game's own files */
};

static struct target find_target(const struct call *call, const struct data_folder *data)
{
    struct target target = {.path = call->arguments[1]};
    char *game = real_path(call->data), *out = real_path(target.path);
    const char *below = game && out ? path_under(game, out) : NULL;
    const char *inner = game && out ? path_under(out, game) : NULL;
    target.in_place =
        below && (!*below || same_name(below, "DATA") || same_name(below, "DATA/BINARY"));
    if (inner && *inner) {
        size_t inside = 0, outside = 0;
        for (size_t i = 0; i < data->count; i++)
            if (is_list(data->files[i].name))
                ++*(path_under(data->files[i].name, inner) ? &inside : &outside);
        target.in_place = inside && !outside;
        target.inner = target.in_place ? NULL : copy_text(inner);
    }
    free(game);
    free(out);
    return target;
}

/* A list that an earlier call has left in OUT_DIR stands for the game's, so that a mod can grow. */
static bool take_earlier_list(struct call *call, const struct data_folder *mod, const char *name,
                              podfmt_folder *game)
{
    for (size_t i = 0; mod && is_list(name) && i < mod->count; i++) {
        const struct data_file *file = &mod->files[i];
        if (!same_letters(file->name, "DATA/BINARY/SCRIPTS/", sizeof "DATA/BINARY/SCRIPTS") ||
            !same_name(base_name(file->name), base_name(name)))
            continue;
        struct input list;
        bool done = read_input(call, file->path, &list);
        if (done && podfmt_folder_put(game, name, list.bytes, list.size, NULL) != PODFMT_OK)
            must(NULL);
        close_input(&list);
        return done;
    }
    return true;
}

static bool list_game(struct call *call, const struct data_folder *data,
                      const struct target *target, podfmt_folder *game)
{
    struct data_folder *mod =
        !target->in_place && is_folder(target->path) ? scan_data_folder(target->path) : NULL;
    bool done = true;
    for (size_t i = 0; i < data->count && done; i++) {
        const char *name = data->files[i].name;
        if (target->inner && path_under(name, target->inner))
            continue;
        if (podfmt_folder_put(game, name, NULL, 0, NULL) != PODFMT_OK)
            must(NULL);
        done = take_earlier_list(call, mod, name, game);
    }
    if (mod)
        free_data_folder(mod);
    return done;
}

static enum status deliver(const struct call *call, podfmt_folder *made,
                           const struct target *target)
{
    const char *root = target->in_place ? call->data : target->path, *name;
    enum status status = write_folder(call, made, root);
    for (size_t i = 0; status == STATUS_OK && (name = podfmt_folder_name(made, i)); i++) {
        char *path = join_path(root, name);
        print_line("%s", path);
        free(path);
    }
    if (status == STATUS_OK && !target->in_place)
        note("copy what %s holds over the game's install folder", root);
    if (status == STATUS_OK)
        note("nothing added this way has been tried in the game");
    return status;
}

static enum status add(struct call *call, const struct input *input, const struct data_folder *data,
                       const struct target *target)
{
    if (target->in_place && !option(call, "force"))
        return fail("%s: this holds the game's own files; --force changes them, and keeps the old "
                    "ones as backups",
                    target->path);
    struct disk_folder disk;
    open_disk_folder(call, call->data, &disk);
    enum status status = STATUS_FAILED;
    if (list_game(call, data, target, disk.folder)) {
        podfmt_file *twin = load_twin(call, input);
        podfmt_options_set_twin(call->options, twin);
        podfmt_error error;
        const char *name = option(call, "name") ? option(call, "name") : input->path;
        podfmt_folder *made =
            podfmt_add_to_game(disk.folder, input->file, name,
                               target->in_place ? PODFMT_ADD_IN_PLACE : 0, call->options, &error);
        status = made ? deliver(call, made, target) : call_failed(call, NULL, &error);
        podfmt_folder_free(made);
        podfmt_options_set_twin(call->options, NULL);
        podfmt_file_free(twin);
    }
    close_disk_folder(&disk);
    return status;
}

static enum status run(struct call *call)
{
    struct input input;
    const struct data_folder *data =
        load_input(call, call->arguments[0], &input) ? data_folder(call) : NULL;
    enum status status = STATUS_FAILED;
    if (data) {
        struct target target = find_target(call, data);
        status = add(call, &input, data, &target);
        free(target.inner);
    }
    close_input(&input);
    return status;
}

static const struct command_option options[] = {
    {"title", "TEXT", "what the game's menu calls it (default: its file's name)"},
    {"like", "NAME", "the game's car or track whose menu pictures and palette it borrows"},
    {"replace", "NAME", "take this one's place in the list"},
    {"name", "NAME", "the file's name in the game, of 2 to 8 characters (default: its own)"},
    FORCE_OPTION,
    {0}};

const struct command add_command = {
    .name = "add",
    .arguments = "NAME OUT_DIR",
    .summary = "make the folder that puts a POD car or track into your game",
    .details = "Writes DATA/BINARY/... under OUT_DIR: the car or track in each version that the\n"
               "data folder uses, and that folder's list with an entry for it. Copy it over the\n"
               "game's install folder. With --force, more can be added to the same OUT_DIR.\n"
               "The data folder is changed only if it is OUT_DIR and --force is given; then the\n"
               "old files are kept as NAME.bak. Nothing added has been tried in the game.\n",
    .example = "add TAXI.BV4 my-mod --title Taxi --like scorp --data ~/games/pod",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run};
