/* What a model's materials mean to the file, and whether its textures are the exported ones. */
#include "core/words.h"
#include "exchange/export/model.h"

const podfmt_material *own_material(const struct model *model, const char *name)
{
    size_t count;
    const struct text_entry *entry = text_set_find(&model->own_materials, name, strlen(name));
    return entry ? &podfmt_scene_materials(model->exported, &count)[entry->value] : NULL;
}

static const podfmt_image *image_of(const podfmt_scene *scene, const podfmt_material *material)
{
    size_t count;
    return material->image < 0 ? NULL : &podfmt_scene_images(scene, &count)[material->image];
}

static bool is_gray(const float color[3], float level)
{
    return color[0] == level && color[1] == level && color[2] == level;
}

static bool is_linear_of(const float color[3], const podfmt_material *own)
{
    for (size_t i = 0; i < 3; i++)
        if (!own || fabs(srgb_from_linear(color[i]) - own->color[i]) > 0.5 / 255)
            return false;
    return true;
}

/* Some programs keep only 8 bits of a linear color, which moves the dark ones. */
static bool is_rounded_from(const float color[3], const podfmt_material *own)
{
    for (size_t i = 0; i < 3; i++) {
        double steps = 255 * linear_from_srgb(color[i]);
        if (!own || fabs(steps - round(steps)) > 0.001 ||
            fabs(steps - 255 * linear_from_srgb(own->color[i])) > 0.501)
            return false;
    }
    return true;
}

/* An MTL's color counts only where somebody chose it: programs fill in 0.6 or 0.8, and Blender
 * leaves linear the colors that it took from glTF. */
static void take_mtl_color(const podfmt_material *own, podfmt_material *material)
{
    if (material->image >= 0 || is_gray(material->color, 0.6f) || is_gray(material->color, 0.8f))
        memset(material->color, 0, sizeof material->color);
    else if (is_linear_of(material->color, own))
        memcpy(material->color, own->color, 3 * sizeof *own->color);
}

static bool is_obj(const char *name)
{
    size_t size = strlen(name);
    return size > 4 && same_in_any_case(name + size - 4, ".obj", SIZE_MAX);
}

/* A VOB's material that is shown with a texture had that in place of its color. */
static bool is_dressed(const struct model *model, const podfmt_material *own,
                       const podfmt_material *material)
{
    return has_trait(model->e, PODFMT_TRAIT_LAYERS) && own && material->image >= 0 &&
           (own->texture[0] || own->flags & PODFMT_MATERIAL_SKIN);
}

podfmt_material *take_materials(const struct model *model, size_t *count)
{
    struct job *job = &model->e->job;
    const podfmt_material *read = podfmt_scene_materials(model->read, count);
    podfmt_material *taken = job_take(job, *count, sizeof *taken);
    for (size_t i = 0; taken && i < *count; i++) {
        podfmt_material *material = &taken[i];
        int length = (int)without_endings(read[i].name, strlen(read[i].name));
        material->name = length ? job_text(job, "%.*s", length, read[i].name) : "none";
        material->image = read[i].image >= 0 || read[i].texture[0] ? 0 : -1;
        for (size_t c = 0; c < 3; c++)
            material->color[c] = (float)clamp(read[i].color[c], 0, 1);
        material->color[3] = read[i].color[3] > 0 ? 1.0F : 0.0F;
        const podfmt_material *own = own_material(model, material->name);
        if (is_dressed(model, own, material))
            *material = *own;
        else if (is_obj(model->name))
            take_mtl_color(own, material);
        else if (is_rounded_from(material->color, own))
            memcpy(material->color, own->color, 3 * sizeof *own->color);
    }
    return taken;
}

/* Textures */

static uint32_t checksum_of(const podfmt_image *image)
{
    return colors_checksum(image->rgba, image->width, image->height);
}

/* Whether the folder's PNG has been repainted in the same way. */
static bool png_shows(struct exported *e, const char *name, uint32_t sum)
{
    size_t size;
    const uint8_t *png = file_bytes(e, name, &size);
    podfmt_image *image = png ? podfmt_read_picture(png, size, e->job.options, NULL) : NULL;
    bool same = image && checksum_of(image) == sum;
    podfmt_image_free(image);
    return same;
}

bool shows_page(const struct model *model, const podfmt_material *read, uint32_t sum,
                const podfmt_image *page)
{
    struct exported *e = model->e;
    const char *name = image_file_name(&e->job, page, ""),
               *base = read->texture + strlen(read->texture);
    while (base > read->texture && base[-1] != '/' && base[-1] != '\\')
        base--;
    const podfmt_image *image = image_of(model->read, read);
    if ((!image || image->path[0]) && same_in_any_case(base, name, SIZE_MAX))
        return true;
    return image && (source_is(e, source_key(e, 0, page->name), sum) ||
                     (is_changed(e, name) && png_shows(e, name, sum)));
}

static bool was_exported(const struct exported *e, uint32_t sum)
{
    for (uint32_t i = 0; i < e->manifest.sources.count; i++)
        if (e->manifest.sources.entries[i].value == sum)
            return true;
    return false;
}

static void check_texture(const struct model *model, const char *node, const podfmt_material *read,
                          const char *name)
{
    struct job *job = &model->e->job;
    const podfmt_material *own = own_material(model, name);
    const podfmt_image *image = image_of(model->read, read);
    uint32_t sum = image && pool_work(&job->pool, (uint64_t)image->width * image->height)
                       ? checksum_of(image)
                       : 0;
    size_t count;
    const podfmt_image *pages = podfmt_scene_images(model->exported, &count);
    /* A material that the user has named may be of any page. */
    for (size_t i = 0; i < count && job_ok(job); i++)
        if ((!own || own->image == (int32_t)i) && shows_page(model, read, sum, &pages[i]))
            return;
    if (own && own->image >= 0)
        voice_warn(&job->voice,
                   "%s: %s has another picture on %s than the page's, which is not applied; "
                   "paint %s instead",
                   model->name, node, name, image_file_name(job, &pages[own->image], ""));
    else if (!image || !was_exported(model->e, sum))
        voice_warn(&job->voice, "%s: %s has a texture on %s, which is not stored", model->name,
                   node, name);
}

void warn_of_textures(const struct model *model, const podfmt_material *taken)
{
    size_t count;
    const podfmt_material *read = podfmt_scene_materials(model->read, &count);
    bool *checked = job_take(&model->e->job, count, sizeof *checked);
    const podfmt_node *node = podfmt_scene_nodes(model->read, &count);
    for (; checked && count-- > 0; node++)
        for (size_t t = 0; t < node->triangle_count; t++) {
            uint32_t i = node->materials[t];
            if (!checked[i] && (read[i].image >= 0 || read[i].texture[0]))
                check_texture(model, node->name, &read[i], taken[i].name);
            checked[i] = true;
        }
}
