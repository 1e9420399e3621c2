#include "exchange/reading/files.h"

#include "core/words.h"
#include "exchange/folder.h"
#include "exchange/media/media.h"

#include <string.h>

enum {
    SEARCH_STEPS = 1024 /* each search may take the caller to a disk */
};

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length &&
           same_in_any_case(name + length - ending_length, ending, SIZE_MAX);
}

static bool is_slash(char letter)
{
    return letter == '/' || letter == '\\';
}

const char *name_after_folders(const char *name)
{
    const char *base = name + strlen(name);
    while (base > name && !is_slash(base[-1]))
        base--;
    return base;
}

bool get_file(struct model *model, const char *name, struct found_file *file)
{
    *file = (struct found_file){.name = name};
    if (!model_ok(model))
        return false;
    podfmt_status status =
        podfmt_folder_get(model->folder, name, &file->data, &file->size, &file->cause);
    if (status == PODFMT_ERROR_MEMORY || status == PODFMT_ERROR_LIMIT ||
        status == PODFMT_ERROR_STOPPED)
        job_blame(model->job, NULL, &file->cause);
    /* A model that names a file many times earns no more memory by that. */
    uint32_t known = model->files.keys.count, index = (uint32_t)folder_find(model->folder, name);
    if (status == PODFMT_OK && key_set_add(&model->job->pool, &model->files, &index) == known)
        job_allow(model->job, file->size);
    return status == PODFMT_OK && model_ok(model);
}

/* A path on the author's machine, or an address on the web. */
static bool is_absolute(const char *name)
{
    return is_slash(name[0]) || name[strcspn(name, ":/\\")] == ':';
}

/* The name of `given` beside `naming`, with / for \ and without needless . and .. parts. */
static const char *name_beside(struct model *model, const char *naming, const char *given)
{
    size_t length = (size_t)(name_after_folders(naming) - naming);
    char *name = pool_take(&model->job->pool, (uint64_t)length + strlen(given) + 2, 1);
    if (!name)
        return "";
    memcpy(name, naming, length);
    for (size_t part; *given; given += part + (given[part] != '\0')) {
        part = strcspn(given, "/\\");
        size_t last = length ? length - 1 : 0;
        while (last && !is_slash(name[last - 1]))
            last--;
        if (part == 2 && !memcmp(given, "..", 2) && length > last + 1 && name[last] != '.') {
            length = last;
        } else if (part > 1 || (part == 1 && *given != '.')) {
            memcpy(name + length, given, part);
            length += part;
            name[length++] = '/';
        }
    }
    name[length ? length - 1 : 0] = '\0';
    return name;
}

/* The one name of the folder that ends in `base`, or NULL. */
static const char *only_name_with(struct model *model, const char *base)
{
    const char *only = NULL, *name;
    for (size_t i = 0; model_work(model, 4) && (name = podfmt_folder_name(model->folder, i)); i++) {
        if (!same_in_any_case(name_after_folders(name), base, SIZE_MAX))
            continue;
        if (only)
            return NULL;
        only = name;
    }
    return only;
}

/* Models are moved without their folders, and keep the paths of their authors' machines. */
bool find_file(struct model *model, const char *naming, const char *given, struct found_file *file)
{
    const char *base = name_after_folders(given);
    model_work(model, SEARCH_STEPS);
    if (get_file(model, name_beside(model, naming, is_absolute(given) ? base : given), file))
        return true;
    const char *const others[] = {
        name_beside(model, naming, base),
        name_beside(model, naming, job_text(model->job, "textures/%s", base)),
        name_beside(model, naming, job_text(model->job, "../textures/%s", base))};
    struct found_file other;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(others) && !found; i++)
        found = strcmp(others[i], file->name) != 0 && get_file(model, others[i], &other);
    const char *listed = found ? NULL : only_name_with(model, base);
    if (!found && !(listed && get_file(model, listed, &other)))
        return false;
    *file = other;
    return true;
}

int32_t image_of_bytes(struct model *model, const char *name, const struct found_file *file)
{
    struct job *job = model->job;
    podfmt_image image = {.name = name, .path = file->name};
    if (!model_ok(model))
        return -1;
    image.rgba = decode_picture(job, *name ? name : "without a name", file->data, file->size,
                                &image.width, &image.height);
    if (job->refusal.code)
        model_notice(model, ODD_BROKEN_TEXTURE, "the texture %s", job->refusal.message);
    job->refusal = (podfmt_error){0};
    if (!image.rgba || !pool_push(&job->pool, &model->images, &image, sizeof image))
        return -1;
    return (int32_t)model->images.count - 1;
}

int32_t image_of_file(struct model *model, const char *naming, const char *given)
{
    struct found_file file;
    bool found = find_file(model, naming, given, &file);
    struct text_entry *entry = text_set_add(&model->pictures, file.name, strlen(file.name));
    if (entry && !entry->value && !found)
        model_notice(model, ODD_MISSING_TEXTURE, "a texture is left out: %s", file.cause.message);
    if (entry && !entry->value)
        entry->value =
            found ? (uint32_t)(image_of_bytes(model, name_after_folders(given), &file) + 2) : 1;
    return entry ? (int32_t)entry->value - 2 : -1;
}
