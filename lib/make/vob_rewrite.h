/* The steps that write a node back into a VOB: vob_rewrite.c pairs the mirror twins,
 * vob_ancestors.c recalls what an editor cannot carry, vob_groups.c finds smoothing groups,
 * vob_colors.c turns materials into colors, and vob_store.c fills objects.
 * new_vob/ uses the last three too. */
#ifndef MAKE_VOB_REWRITE_H
#define MAKE_VOB_REWRITE_H

#include "make/rewrite.h"
#include "scene/vob_look.h"

/* A triangle in the file's axes and in its object's frame. */
struct vob_facet {
    struct vec at[3], normals[3];
    const struct facet *source; /* only in a rewrite */
    uint32_t material;
    uint32_t points[3]; /* twice the point's number, plus 1 if its x is negated */
    uint32_t twin;      /* the facet that mirrors this one, or NO_KEY */
    bool is_copy;       /* of two twins, the one that is not stored */
    bool has_ancestor;
    podfmt_vob_triangle ancestor; /* the old triangle that it most likely was */
    uint8_t group;
};

/* What a material of the node stands for. */
struct vob_material {
    bool read, known; /* known: it is a color of the file, and `paint` says which */
    struct vob_paint paint;
    uint32_t rgb;
};

/* A color with all that it leads to, for itself and for mirrored copies. */
struct vob_chain {
    struct vob_color color;
    struct vob_mapping mapping;
    struct vob_cutout cutouts[2];
    struct vob_page pages[2];
};

/* Triangles that go into one object, and into new ones like it where they do not fit. */
struct vob_batch {
    struct edit *edit;
    struct pool *pool;
    struct vob *vob;
    const char *name; /* for new objects */
    /* A rewrite has its node's materials. Without one, each material is a chain. */
    struct rewrite *r;
    struct vob_material *materials;
    const struct vob_chain *chains;
    uint32_t material_count;
    uint32_t object;
    uint8_t layer, lod;
    bool replaces; /* false: all go into new objects that stand where `object` does */
    bool flipped;  /* those new objects stand where its mirror image does */
    bool folds;    /* a point also serves for its mirror image */
    struct vob_facet *facets;
    uint32_t count;
    struct key_set points; /* podfmt_vec3 */
};

static inline podfmt_vec3 batch_point(const struct vob_batch *batch, uint32_t point)
{
    podfmt_vec3 position = ((const podfmt_vec3 *)batch->points.keys.items)[point / 2];
    if (point % 2)
        position.x = -position.x;
    return position;
}

static inline bool batch_replaces(const struct vob_batch *batch, const podfmt_vob_triangle *old)
{
    return old->layer == batch->layer && old->lod == batch->lod;
}

/* Numbers a facet's points by its corners. With `fold`, a point and its mirror image share a
 * number. `cells` is for weld_point. False after a failure, and for a corner that is too far out.
 */
bool vob_number_points(struct vob_batch *batch, struct key_set *cells, struct vob_facet *facet,
                       bool fold);

void vob_find_ancestors(struct vob_batch *batch);

/* False if some sharp edges had to become smooth. */
bool vob_find_groups(struct vob_batch *batch);

/* Fills batch->materials for every material that the node uses. */
bool vob_read_materials(struct vob_batch *batch);

/* The color of `object` that paints stored triangles as the material does, which is added if need
 * be; NO_KEY if the object has no room for it. */
uint32_t vob_take_color(struct vob_batch *batch, uint32_t object, uint32_t material);

/* Copies as much of a name as a field of `size` bytes holds with its NUL, in ASCII. */
void vob_set_name(uint8_t *field, size_t size, const char *name);

void vob_store(struct vob_batch *batch);

#endif
