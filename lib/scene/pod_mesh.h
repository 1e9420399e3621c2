/* The meshes and texture pages of POD's cars and tracks, in a scene. */
#ifndef SCENE_POD_MESH_H
#define SCENE_POD_MESH_H

#include "scene/builder.h"

/* The texture set that a mesh's faces name pages of. */
struct pod_textures {
    const struct texture_set *set;
    enum page_size size;
    char path[96];
    char prefix[28];        /* starts the names of its materials and images */
    const uint8_t *palette; /* in place of the set's own; or NULL */
};

/* Adds every page, used or not, in the set's order. */
void build_pod_pages(struct builder *b, const struct pod_textures *textures);

/* `path` is the mesh's own. */
podfmt_node build_pod_mesh(struct builder *b, const struct mesh *mesh,
                           const struct pod_textures *textures, uint32_t role, const char *path);

/* The faces that are drawn, for PODFMT_ROLE_GROUND, or the others, for PODFMT_ROLE_HIDDEN. */
podfmt_node build_pod_sector(struct builder *b, const struct sector *sector,
                             const struct pod_textures *textures, uint32_t role, const char *path);

static inline bool sector_face_is_hidden(const podfmt_layout *layout, const podfmt_face *face)
{
    return sector_faces_have_flags(layout) && !(face->flags & PODFMT_FACE_DRAWN);
}

/* Where a corner's texel lies on its page, from 0 to 1. A face's low texel is even and its high one
 * odd, and both belong to it. */
static inline double page_coordinate(int32_t texel)
{
    return ((double)texel + (texel & 1)) / 256;
}

static inline struct vec pod_point(podfmt_vec3 point)
{
    return scene_from_pod(vec_of_fx(point));
}

#endif
