/* A file's models, with the pictures that go with them. */
#include "exchange/export/sources.h"
#include "exchange/folder.h"
#include "exchange/media/media.h"

#include <stdlib.h>

enum {
    SKIN_SIDE = 1024
};

static bool is_opaque(const podfmt_image *image)
{
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        alpha &= image->rgba[4 * i + 3];
    return alpha == 255;
}

static bool is_exported(const struct exported *e, const char *name)
{
    return folder_find(e->folder, name) != SIZE_MAX;
}

/* A page is packed once: only one with holes differs from the PNG that the folder has of it. */
static struct png png_of(struct exported *e, const podfmt_image *image)
{
    const char *name = image_file_name(&e->job, image, "");
    struct png png = {0};
    if (is_opaque(image) && !podfmt_folder_get(e->folder, name, &png.data, &png.size, NULL))
        return png;
    struct buffer packed = {.job = &e->job};
    add_png(&packed, image->rgba, image->width, image->height);
    return (struct png){packed.data, packed.size};
}

static void add_glb(struct exported *e, const podfmt_scene *scene, uint32_t set)
{
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    struct png *pngs = job_take(&e->job, count, sizeof *pngs);
    for (size_t i = 0; pngs && i < count; i++)
        pngs[i] = png_of(e, &images[i]);
    struct buffer glb = {.job = &e->job};
    if (exported_spend(e, glb_copies_cost(&e->job, scene, ITEM_COST)))
        write_glb(scene, e->manifest.show, pngs, &glb);
    exported_add(e, model_file_name(e, set, NULL), &glb);
}

static void add_picture(struct exported *e, const char *name, const podfmt_image *image,
                        const uint8_t *rgba)
{
    struct buffer png = {.job = &e->job};
    if (rgba && add_png(&png, rgba, image->width, image->height))
        exported_add(e, name, &png);
}

/* Some programs take a `map_d` by its gray and some by its alpha, so it has both. */
static void add_alpha(struct exported *e, const char *name, const podfmt_image *image)
{
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *mask = job_resize(&e->job, NULL, size, 1);
    for (size_t at = 0; mask && at < size; at += 4)
        memset(mask + at, image->rgba[at + 3], 4);
    add_picture(e, name, image, mask);
    job_free(&e->job, mask);
}

static void add_obj(struct exported *e, const podfmt_scene *scene, uint32_t set)
{
    struct buffer text = {.job = &e->job};
    write_obj(scene, e->manifest.show, model_file_name(e, set, ".mtl"), &text);
    exported_add(e, model_file_name(e, set, NULL), &text);
    write_mtl(scene, &text);
    exported_add(e, model_file_name(e, set, ".mtl"), &text);

    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    const podfmt_material *material = podfmt_scene_materials(scene, &count);
    for (; count-- > 0 && job_ok(&e->job); material++) {
        if (material->image < 0)
            continue;
        const podfmt_image *image = &images[material->image];
        const char *name = image_file_name(&e->job, image, "");
        const char *alpha = image_file_name(&e->job, image, ALPHA_ENDING);
        if (!is_exported(e, name))
            add_picture(e, name, image, image->rgba);
        if (material->flags & PODFMT_MATERIAL_CUTOUT && !is_exported(e, alpha))
            add_alpha(e, alpha, image);
    }
}

static void record_nodes(struct exported *e, const podfmt_scene *scene, uint32_t set)
{
    size_t count;
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    for (size_t i = 0; i < count; i++)
        record_source(e, source_key(e, set, nodes[i].name), node_checksum(&nodes[i], materials));
}

static void record_images(struct exported *e, const podfmt_scene *scene)
{
    size_t count;
    const podfmt_image *image = podfmt_scene_images(scene, &count);
    for (; count-- > 0; image++)
        record_source(e, source_key(e, 0, image->name),
                      colors_checksum(image->rgba, image->width, image->height));
}

/* A further body set repeats what the first one's scene said of the pages and the wheels. */
static void pass_warnings(struct exported *e, const podfmt_scene *scene, uint32_t set)
{
    size_t count;
    const podfmt_error *warnings = podfmt_scene_warnings(scene, &count);
    for (size_t i = 0; i < count; i++)
        if (set == 0 || strstr(warnings[i].path, "body_sets"))
            voice_pass(&e->job.voice, PODFMT_LEVEL_WARNING, &warnings[i]);
}

static void add_page_outlines(struct exported *e, const podfmt_scene *scene)
{
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    for (size_t i = 0; i < count; i++) {
        struct buffer png = {.job = &e->job};
        write_outlines(scene, (int32_t)i, images[i].width, images[i].height, &png);
        exported_add(e, image_file_name(&e->job, &images[i], OUTLINES_ENDING), &png);
    }
}

/* The skin is painted on the visible triangles, whichever LOD is exported. */
static void add_skin_template(struct exported *e, const podfmt_file *file,
                              const podfmt_scene *scene)
{
    const char *size = podfmt_options_chosen(e->job.options, "size");
    char *end = NULL;
    uint32_t width = size ? (uint32_t)strtoul(size, &end, 10) : SKIN_SIDE;
    uint32_t height = end && *end ? (uint32_t)strtoul(end + 1, NULL, 10) : width;
    podfmt_scene *visible = e->manifest.lod ? model_scene(e, file, 0, 0, true) : NULL;
    struct buffer png = {.job = &e->job};
    write_outlines(visible ? visible : scene, ON_THE_SKIN, width, height, &png);
    exported_add(e, SKIN_TEMPLATE_NAME, &png);
    podfmt_scene_free(visible);
}

static void add_model(struct exported *e, const podfmt_file *file, const podfmt_scene *scene,
                      uint32_t set)
{
    (e->manifest.format == MODEL_GLB ? add_glb : add_obj)(e, scene, set);
    pass_warnings(e, scene, set);
    /* An import knows nothing of a VOB's textures. */
    size_t images;
    podfmt_scene_images(scene, &images);
    podfmt_scene *bare = images && has_trait(e, PODFMT_TRAIT_LAYERS)
                             ? model_scene(e, file, set, e->manifest.lod, true)
                             : NULL;
    if (has_trait(e, PODFMT_TRAIT_CAR))
        record_nodes(e, bare ? bare : scene, set);
    if (is_track(e))
        record_source(e, source_key(e, 0, WHOLE_TRACK), track_checksum(scene, e->manifest.show));
    podfmt_scene_free(bare);
    if (set > 0)
        return;
    record_images(e, scene);
    if (has_trait(e, PODFMT_TRAIT_BODY_SETS))
        add_page_outlines(e, scene);
    if (has_trait(e, PODFMT_TRAIT_LAYERS))
        add_skin_template(e, file, scene);
}

bool export_models(struct exported *e, const podfmt_file *file)
{
    for (uint32_t set = 0; set < model_count(e) && job_goes_well(&e->job); set++) {
        podfmt_scene *scene = model_scene(e, file, set, e->manifest.lod, false);
        if (scene)
            add_model(e, file, scene, set);
        podfmt_scene_free(scene);
    }
    return job_goes_well(&e->job);
}
