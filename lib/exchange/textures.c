/* A car's textures, found by name in a folder. */
#include "core/error.h"
#include "core/model.h"
#include "core/words.h"

#include <podfmt/exchange.h>
#include <stdio.h>
#include <string.h>

static const char *base_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool lies_in(const char *path, const char *folder)
{
    size_t end = (size_t)(base_of(path) - path), size = strlen(folder);
    return end >= size && same_in_any_case(path + end - size, folder, size) &&
           (end == size || path[end - size - 1] == '/');
}

/* How well a file serves for `name`; 0 if not at all. The game's own folder for it counts most. */
static uint32_t merit_of(const char *path, const char *name, bool skin)
{
    static const char *const worst_first[] = {".jpeg", ".jpg", ".png", ".dds"};
    const char *base = base_of(path);
    size_t size = strlen(name);
    if (size == 0 || !same_in_any_case(base, name, size))
        return 0;
    uint32_t merit = skin && !base[size] && strchr(name, '.');
    for (uint32_t i = 0; i < COUNT_OF(worst_first); i++)
        if (same_in_any_case(base + size, worst_first[i], SIZE_MAX))
            merit = i + 1;
    return merit && lies_in(path, skin ? "skins/" : "dds/") ? merit + COUNT_OF(worst_first) : merit;
}

/* Among equals the shortest path wins, so that the order of a listing does not matter. */
static const char *best_file(const podfmt_folder *folder, const char *name, bool skin)
{
    const char *best = "", *path;
    uint32_t most = 0;
    for (size_t i = 0; (path = podfmt_folder_name(folder, i)); i++) {
        uint32_t merit = merit_of(path, name, skin);
        if (merit == 0 || merit < most)
            continue;
        size_t size = strlen(path), least = strlen(best);
        if (merit > most || size < least || (size == least && strcmp(path, best) < 0))
            best = path;
        most = merit;
    }
    return most ? best : NULL;
}

/* Skins are named after their car, as XRT_DEFAULT is, while a VOB says only DEFAULT. */
static const char *best_skin(const podfmt_folder *folder, const char *name,
                             const podfmt_options *options)
{
    const char *chosen = podfmt_options_chosen(options, "skin");
    const char *variant = podfmt_options_chosen(options, "variant"), *path = NULL;
    name = chosen ? chosen : name;
    char whole[256];
    if (variant && snprintf(whole, sizeof whole, "%s_%s", variant, name) < (int)sizeof whole)
        path = best_file(folder, whole, true);
    return path ? path : best_file(folder, name, true);
}

static podfmt_image *read_file(podfmt_folder *folder, const char *path,
                               const podfmt_options *options, podfmt_error *error)
{
    const uint8_t *data;
    size_t size;
    if (podfmt_folder_get(folder, path, &data, &size, error) != PODFMT_OK)
        return NULL;
    podfmt_error cause;
    podfmt_image *image = podfmt_read_picture(data, size, options, &cause);
    if (!image)
        error_set(error, cause.code, "%s: %s", path, cause.message);
    return image;
}

podfmt_image *podfmt_find_texture(void *folder, const char *name, int32_t skin,
                                  const podfmt_options *options, podfmt_error *error)
{
    if (!folder || !name) {
        error_null(error);
        return NULL;
    }
    const char *chosen = skin ? podfmt_options_chosen(options, "skin") : NULL;
    podfmt_error cause = {0};
    podfmt_image *image = NULL;
    if (chosen)
        image = read_file(folder, chosen, options, &cause);
    else
        error_set(&cause, PODFMT_ERROR_PATH, "there is no picture for the texture \"%s\"", name);
    const char *path = NULL;
    if (cause.code == PODFMT_ERROR_PATH)
        path = skin ? best_skin(folder, name, options) : best_file(folder, name, false);
    if (path)
        image = read_file(folder, path, options, &cause);
    if (!image)
        error_pass(error, &cause);
    return image;
}
