/* What an export and an import must agree on: the models' names, their scenes, and the checksums
 * that file.json keeps of them. */
#ifndef EXCHANGE_SOURCES_H
#define EXCHANGE_SOURCES_H

#include "exchange/export/exported.h"
#include "exchange/writing/writers.h"

enum {
    MAX_MODELS = 3
};

static inline bool has_trait(const struct exported *e, uint32_t traits)
{
    return podfmt_about_kind(e->manifest.layout.kind)->traits & traits;
}

/* Whether its model goes back as a whole. */
static inline bool is_track(const struct exported *e)
{
    return e->manifest.layout.kind == PODFMT_KIND_TRACK ||
           e->manifest.layout.kind == PODFMT_KIND_SMX;
}

/* A POD car has one for each body set. */
uint32_t model_count(const struct exported *e);

/* "model.glb", "model-set1.mtl". NULL for `extension` takes that of the folder's format. */
const char *model_file_name(struct exported *e, uint32_t set, const char *extension);

/* "model.glb#front_left" */
const char *source_key(struct exported *e, uint32_t set, const char *part);

/* The scene that file.json's record describes. A `bare` one has only what the game file holds:
 * no recovered palette and no textures. NULL after a failure. */
podfmt_scene *model_scene(struct exported *e, const podfmt_file *file, uint32_t set, uint32_t lod,
                          bool bare);

/* A checksum of a node's triangles and materials that outlasts a trip through an editor: it takes
 * no notice of their order, or of rounding around the points of the file's grid. */
uint32_t node_checksum(const podfmt_node *node, const podfmt_material *materials);

/* Of just what a track's model shows, but for the pictures. It is kept as the part WHOLE_TRACK. */
#define WHOLE_TRACK "nodes"
uint32_t track_checksum(const podfmt_scene *scene, const char *show);

/* Of the colors alone. */
uint32_t colors_checksum(const uint8_t *rgba, uint32_t width, uint32_t height);

#endif
