/* A model that is being imported, beside the scene that was exported. */
#ifndef EXCHANGE_MODEL_H
#define EXCHANGE_MODEL_H

#include "exchange/export/sources.h"

struct model {
    struct exported *e;
    const char *name; /* in the folder */
    uint32_t set;
    const podfmt_scene *read, *exported;
    /* The names in `exported`. Each entry's value is an index. */
    struct text_set own_nodes, own_materials;
};

/* Each gives NULL if the exported scene has none of that name. */
const podfmt_node *own_node(const struct model *model, const char *name, size_t size);
const podfmt_material *own_material(const struct model *model, const char *name);

/* The length of a name without the endings, such as .001, that Blender adds. */
size_t without_endings(const char *name, size_t size);

/* The model's materials as podfmt_set_node takes them; NULL after a failure. */
podfmt_material *take_materials(const struct model *model, size_t *count);

/* Whether a material that was read has the picture that was exported of `page`, or the one that its
 * PNG has now. `sum` is the colors_checksum of its image. */
bool shows_page(const struct model *model, const podfmt_material *read, uint32_t sum,
                const podfmt_image *page);

/* Warns of textures that are not the exported ones, since only a page's own PNG is applied. */
void warn_of_textures(const struct model *model, const podfmt_material *taken);

/* The model's triangles, as one node for each name that they belong under. `names` gets those, in
 * the same order. NULL after a failure. */
podfmt_node *gather_nodes(const struct model *model, struct text_set *names);

/* Gives a car the changed nodes. `shared` has, by name, the checksum of each node that has changed
 * for every body set. */
void apply_nodes(const struct model *model, podfmt_file *file, struct text_set *shared);

/* Gives a track or an SMX the whole model. `changed_fields` tells whether file.json was edited. */
void apply_track(const struct model *model, podfmt_file *file, bool changed_fields);

/* In place of import_models, and after the pictures, since new ones go onto the same pages. */
void import_track_model(struct exported *e, podfmt_file *file, bool changed_fields);

#endif
