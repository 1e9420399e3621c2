/* The steps that write a node back into a VOB: vob_rewrite.c pairs the mirror twins,
 * vob_ancestors.c recalls what an editor cannot carry, vob_groups.c finds smoothing groups,
 * vob_colors.c turns materials into colors, and vob_store.c fills objects. */
#ifndef MAKE_VOB_REWRITE_H
#define MAKE_VOB_REWRITE_H

#include "make/rewrite.h"
#include "scene/vob_look.h"

/* A triangle in the file's axes and in its object's frame. */
struct vob_facet {
    struct vec at[3], normals[3];
    const struct facet *source;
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

/* Triangles that go into one object, and into new ones like it where they do not fit. */
struct vob_batch {
    struct rewrite *r;
    struct vob *vob;
    struct vob_material *materials;
    uint32_t object;
    uint8_t layer, lod;
    bool replaces; /* false: all go into new objects that stand where `object` does */
    bool flipped;  /* those new objects stand where its mirror image does */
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

void vob_find_ancestors(struct vob_batch *batch);
void vob_find_groups(struct vob_batch *batch);

/* Fills batch->materials for every material that the node uses. */
bool vob_read_materials(struct vob_batch *batch);

/* The color of `object` that paints stored triangles as the material does, which is added if need
 * be; NO_KEY if the object has no room for it. */
uint32_t vob_take_color(struct vob_batch *batch, uint32_t object, uint32_t material);

/* Copies as much of a name as a field of `size` bytes holds with its NUL, in ASCII. */
void vob_set_name(uint8_t *field, size_t size, const char *name);

void vob_store(struct vob_batch *batch);

#endif
