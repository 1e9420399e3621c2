/* Replacing a mesh, and what follows from a mesh's shape. */
#ifndef POD_MESH_EDIT_H
#define POD_MESH_EDIT_H

#include "core/vector.h"
#include "pod/mesh.h"
#include <podfmt/views.h>

/* podfmt_replace_mesh, as a step of an edit. `path` is for messages. */
bool mesh_replace_keeping(struct edit *edit, const struct mesh_site *site, const char *path,
                          const podfmt_mesh_parts *parts);

/* Whether the face has 3 or 4 corners, all below `vertex_count`. */
bool face_has_corners(const podfmt_face *face, size_t vertex_count);

/* Newell's normal of such a face, in fixed-point steps. Its length is twice the face's area. */
struct vec face_area_normal(const podfmt_face *face, const podfmt_vec3 *vertices);

/* The box and the radius that the mesh's vertices call for. */
void mesh_measure(const struct mesh *mesh, struct box *box, podfmt_fx *radius);

/* mesh_keep.c: what a new mesh inherits from the one that it replaces. */

#define NO_ANCESTOR UINT32_MAX

struct ancestry {
    uint32_t *faces;    /* for each new face, the old one with its corners in the same places */
    uint32_t *vertices; /* for each new vertex, the old one in the same place */
    bool *reshaped;     /* for each new vertex: it is new, or one of its faces is */
};

/* The lists are in the edit's scratch memory. The new faces have their corners. */
bool ancestry_trace(struct edit *edit, const struct mesh *old, const podfmt_mesh_parts *parts,
                    struct ancestry *ancestry);

/* One byte for each new vertex, in the scratch memory; or NULL. */
const uint8_t *ancestry_brightness(struct edit *edit, const struct sector *old,
                                   const podfmt_mesh_parts *parts, const struct ancestry *ancestry);

#endif
