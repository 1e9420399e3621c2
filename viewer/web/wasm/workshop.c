/* Exporting, importing, converting, making and adding to a game. */
#include "core/error.h"
#include "entry.h"
#include "exchange/writing/writers.h"
#include "host.h"

#include <podfmt/exchange.h>
#include <stdio.h>
#include <stdlib.h>

static podfmt_options *choices;

static int hear(void *user, podfmt_level level, const podfmt_error *message)
{
    (void)user;
    host_hear(level, message->message, (int)message->offset);
    return 0;
}

void web_reset_choices(void)
{
    podfmt_options_free(choices);
    choices = podfmt_options_new();
    podfmt_options_set_listener(choices, hear, NULL);
    podfmt_options_set_twin(choices, opened.twin);
}

void web_choose(const char *name, const char *text)
{
    podfmt_error error;
    went_well(podfmt_options_choose(choices, name, text, &error), &error);
}

/* The page's files as a folder, which reads each when it is asked for. */
struct tray {
    podfmt_folder *folder;
    struct fetched {
        struct fetched *next;
        uint8_t *bytes;
    } * fetched;
};

static podfmt_status fetch(void *user, const char *name, const void **data, size_t *size,
                           podfmt_error *error)
{
    struct tray *tray = user;
    if (host_size(name) < 0)
        return PODFMT_ERROR_PATH;
    struct fetched *one = malloc(sizeof *one);
    if (!one)
        return error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
    *one = (struct fetched){tray->fetched, read_source(name, size, error)};
    tray->fetched = one;
    *data = one->bytes;
    return one->bytes ? PODFMT_OK : error->code;
}

/* Close it whatever this returns. */
static bool open_tray(struct tray *tray, const char *names, podfmt_error *error)
{
    *tray = (struct tray){.folder = podfmt_folder_new(fetch, tray, NULL, error)};
    bool listed = tray->folder != NULL;
    for (const char *end; listed && (end = strchr(names, '\n')); names = end + 1) {
        char name[4096];
        snprintf(name, sizeof name, "%.*s", (int)(end - names), names);
        listed = podfmt_folder_put(tray->folder, name, NULL, 0, error) == PODFMT_OK;
    }
    return listed;
}

static void close_tray(struct tray *tray)
{
    podfmt_folder_free(tray->folder);
    for (struct fetched *one = tray->fetched, *next; one; one = next) {
        next = one->next;
        free(one->bytes);
        free(one);
    }
}

/* Gives a record for each file, and frees the folder. NULL gives the error. */
static void put_folder(podfmt_folder *folder, podfmt_error *error)
{
    const char *name;
    const uint8_t *bytes;
    size_t size;
    if (!folder)
        put_failure(error->message);
    for (size_t i = 0; (name = podfmt_folder_name(folder, i)); i++) {
        if (!went_well(podfmt_folder_get(folder, name, &bytes, &size, error), error))
            break;
        put_part(NULL, bytes, size);
        put_text("name", name);
    }
    podfmt_folder_free(folder);
}

static void take_result(podfmt_file *file, const podfmt_error *error)
{
    podfmt_options_set_twin(choices, NULL);
    web_close();
    opened.file = file;
    if (!file)
        put_failure(error->message);
}

void web_preview(const char *textures)
{
    podfmt_error error;
    struct tray tray;
    podfmt_image *image = NULL;
    if (open_tray(&tray, textures, &error)) {
        podfmt_options_set_textures(choices, podfmt_find_texture, tray.folder);
        image = podfmt_draw(opened.file, NULL, 0, choices, &error);
        podfmt_options_set_textures(choices, NULL, NULL);
    }
    close_tray(&tray);
    if (!image) {
        put_failure(error.message);
        return;
    }
    put_record();
    put_number("width", image->width);
    put_bytes("rgba", image->rgba, (size_t)image->width * image->height * 4);
    podfmt_image_free(image);
}

void web_export(void)
{
    podfmt_error error;
    put_folder(podfmt_export(opened.file, choices, &error), &error);
}

/* What an export calls the picture or the sound at `path`. */
void web_export_name(const char *path)
{
    struct job job;
    job_start(&job, NULL);
    podfmt_sound sound;
    bool is_sound = podfmt_get_sound(opened.file, path, &sound, NULL) == PODFMT_OK;
    put_record();
    put_text("name", is_sound ? job_text(&job, "sound-%d-%d.wav", atoi(strchr(path, '[') + 1),
                                         atoi(strrchr(path, '[') + 1))
                              : picture_file_name(&job, path, ""));
    job_end(&job, NULL);
}

void web_add_to_game(const char *name, const char *game)
{
    podfmt_error error;
    struct tray tray;
    put_folder(open_tray(&tray, game, &error)
                   ? podfmt_add_to_game(tray.folder, opened.file, name, 0, choices, &error)
                   : NULL,
               &error);
    close_tray(&tray);
}

void web_import(const char *names)
{
    podfmt_error error;
    struct tray tray;
    podfmt_options_set_twin(choices, NULL);
    take_result(open_tray(&tray, names, &error) ? podfmt_import(tray.folder, choices, &error)
                                                : NULL,
                &error);
    close_tray(&tray);
}

/* Gives the open file the changes that were made to another version of it. */
void web_carry(const char *name, const char *original, const char *edited)
{
    podfmt_error error;
    podfmt_file *before = load_source(name, original, false, &error);
    podfmt_file *after = before ? load_source(name, edited, false, &error) : NULL;
    take_result(after ? podfmt_carry_edits(before, after, opened.file, choices, &error) : NULL,
                &error);
    podfmt_file_free(before);
    podfmt_file_free(after);
}

/* Without a `source`, it converts the open file, and there is no donor. */
void web_convert(const char *name, const char *source, const char *out)
{
    podfmt_error error;
    podfmt_name_info to;
    podfmt_about_name(out, &to);
    podfmt_file *own = *source ? load_source(name, source, false, &error) : NULL, *made = NULL;
    if (own)
        made = podfmt_convert(own, to.version, opened.file, choices, &error);
    else if (!*source)
        made = podfmt_convert(opened.file, to.version, NULL, choices, &error);
    take_result(made, &error);
    podfmt_file_free(own);
}

/* Gives the parts of a PNG, if a skin belongs beside the result. */
void web_make(const char *model, const char *names, const char *out)
{
    podfmt_error error;
    podfmt_name_info to;
    podfmt_about_name(out, &to);
    struct tray tray;
    podfmt_scene *scene = open_tray(&tray, names, &error)
                              ? podfmt_read_model(tray.folder, model, choices, &error)
                              : NULL;
    close_tray(&tray);
    podfmt_layout layout = {.kind = to.kind, .version = to.version};
    podfmt_image *skin = NULL;
    podfmt_options_set_name(choices, out);
    take_result(scene ? podfmt_make(&layout, scene, opened.file, &skin, choices, &error) : NULL,
                &error);
    if (skin)
        went_well(podfmt_write_picture(skin, put_part, NULL, choices, &error), &error);
    podfmt_image_free(skin);
    podfmt_scene_free(scene);
}
