#include "exchange/reading/mtl.h"

#include "exchange/reading/files.h"

#include <inttypes.h>
#include <string.h>

static struct mtl_material *material_at(const struct mtl *mtl, uint32_t number)
{
    return model_ok(mtl->model) ? (struct mtl_material *)mtl->materials.items + number : NULL;
}

uint32_t mtl_number(struct mtl *mtl, struct span name)
{
    struct model *model = mtl->model;
    const struct text_entry *known = text_set_add(&mtl->names, name.at, span_size(name));
    uint32_t number = known ? (uint32_t)(known - mtl->names.entries) : 0;
    if (number == mtl->materials.count) {
        const struct mtl_material blank = {
            .material = material_named(model_text(model, name.at, span_size(name))),
            .scale = {1, 1},
            .alpha = NAN};
        pool_push(&model->job->pool, &mtl->materials, &blank, sizeof blank);
    }
    return number;
}

static const char *file_name(struct model *model, struct span name)
{
    name = span_trimmed(name);
    if (span_size(name) > 1 && *name.at == '"' && name.end[-1] == '"')
        name = (struct span){name.at + 1, name.end - 1};
    return model_text(model, name.at, span_size(name));
}

/* Gives how many it took. */
static size_t take_numbers(struct span *rest, double *numbers, size_t most)
{
    size_t count = 0;
    for (double number; count < most && take_number(rest, &number) && isfinite((float)number);)
        numbers[count++] = number;
    return count;
}

static bool is_option_with_word(struct span word)
{
    static const char *const options[] = {"-blendu", "-blendv",  "-bm",   "-boost",  "-cc",
                                          "-clamp",  "-imfchan", "-type", "-texres", "-colorspace"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (span_is(word, options[i]))
            return true;
    return false;
}

/* All that follows the options is the file's name, which may have spaces. */
static void read_map(struct model *model, struct mtl_material *entry, struct span rest)
{
    double offset[3] = {0, 0, 0}, scale[3] = {1, 1, 1}, unused[3];
    for (;;) {
        struct span after = rest, option = take_word(&after);
        if (span_is(option, "-o"))
            take_numbers(&after, offset, 3);
        else if (span_is(option, "-s"))
            take_numbers(&after, scale, 3);
        else if (span_is(option, "-t") || span_is(option, "-mm"))
            take_numbers(&after, unused, span_is(option, "-t") ? 3 : 2);
        else if (is_option_with_word(option))
            take_word(&after);
        else
            break;
        rest = after;
    }
    memcpy(entry->offset, offset, sizeof entry->offset);
    memcpy(entry->scale, scale, sizeof entry->scale);
    entry->material.texture = file_name(model, rest);
}

/* False if a line that we need is not as it should be. */
static bool read_property(struct model *model, struct mtl_material *entry, struct span keyword,
                          struct span rest)
{
    double numbers[3];
    size_t count = take_numbers(&(struct span){rest.at, rest.end}, numbers, 3);
    if (span_is(keyword, "Kd")) {
        if (count != 1 && count != 3)
            return false;
        for (size_t i = 0; i < 3; i++)
            entry->material.color[i] = (float)larger(numbers[i % count], 0);
        entry->has_color = true;
    } else if (span_is(keyword, "d") && count) {
        entry->alpha = numbers[0];
    } else if (span_is(keyword, "Tr") && count && isnan(entry->alpha) && numbers[0] < 1) {
        /* Some programs write Tr 1 for what is opaque. */
        entry->alpha = 1 - numbers[0];
    } else if (span_is(keyword, "map_Kd")) {
        read_map(model, entry, rest);
    } else if (span_is(keyword, "map_d")) {
        entry->has_alpha_map = true;
    }
    return true;
}

static void read_library(struct mtl *mtl, const struct found_file *file)
{
    struct model *model = mtl->model;
    struct text_entry *seen = text_set_add(&mtl->libraries, file->name, strlen(file->name));
    if (!seen || seen->value++ || !model_work(model, file->size / 4))
        return;
    struct lines lines;
    if (!lines_start(&lines, file->data, file->size)) {
        mtl->lacks_library = true;
        model_notice(model, ODD_MISSING_LIBRARY, "its materials are left out: %s is not UTF-8 text",
                     file->name);
        return;
    }
    struct mtl_material *entry = NULL;
    for (struct span line; model_ok(model) && take_line(&lines, &line);) {
        struct span keyword = take_word(&line);
        if (span_is(keyword, "newmtl")) {
            entry = material_at(mtl, mtl_number(mtl, span_trimmed(line)));
            if (entry)
                entry->library = file->name;
        } else if (entry && !read_property(model, entry, keyword, line)) {
            model_notice(model, ODD_BROKEN_MATERIAL,
                         "line %" PRIu32
                         " of %s is left out: it is no color of red, green and blue",
                         lines.number, file->name);
        }
    }
}

static bool try_library(struct mtl *mtl, const char *given, struct found_file *file)
{
    bool found = find_file(mtl->model, mtl->model->name, given, file);
    if (found)
        read_library(mtl, file);
    return found;
}

/* The line is one name with spaces, or several names. A model that was renamed together with its
 * library still names the old one. */
void mtl_read_libraries(struct mtl *mtl, struct span names)
{
    struct model *model = mtl->model;
    struct found_file whole, other;
    if (try_library(mtl, file_name(model, names), &whole))
        return;
    bool found = false;
    for (struct span word; model_ok(model) && span_size(word = take_word(&names));) {
        const char *name = file_name(model, word);
        found |= has_ending(name, ".mtl") && try_library(mtl, name, &other);
    }
    const char *own = name_after_folders(model->name);
    int stem = (int)(strlen(own) - strlen(".obj"));
    if (found || try_library(mtl, job_text(model->job, "%.*s.mtl", stem, own), &other))
        return;
    mtl->lacks_library = true;
    model_notice(model, ODD_MISSING_LIBRARY, "its materials are left out: %s", whole.cause.message);
}

const struct mtl_material *mtl_use(struct mtl *mtl, uint32_t number)
{
    struct mtl_material *entry = material_at(mtl, number);
    if (!entry || entry->index)
        return entry;
    podfmt_material *material = &entry->material;
    if (!entry->library && mtl->libraries.count && !mtl->lacks_library && *material->name)
        model_notice(mtl->model, ODD_MISSING_MATERIAL, "no library has the material %.60s",
                     material->name);
    if (entry->library && *material->texture)
        material->image = image_of_file(mtl->model, entry->library, material->texture);
    /* Editors write their default gray, or black, beside a texture that takes its place. */
    float *color = material->color;
    if (material->image >= 0 && color[0] == color[1] && color[0] == color[2])
        color[0] = color[1] = color[2] = 1;
    if (entry->has_color || *material->texture || entry->alpha < 1)
        material->color[3] = given_alpha(smaller(entry->alpha, 1));
    if (entry->alpha < 1)
        material->flags |= PODFMT_MATERIAL_BLEND;
    if (entry->has_alpha_map)
        material->flags |= PODFMT_MATERIAL_CUTOUT;
    entry->index = model_keep_material(mtl->model, material) + 1;
    return model_ok(mtl->model) ? entry : NULL;
}
