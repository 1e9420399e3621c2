/* docs/formats/mesh.md */
#ifndef POD_MESH_H
#define POD_MESH_H

#include "core/reference.h"

struct edit;

struct mesh {
    struct list vertices; /* podfmt_vec3 */
    struct list faces;    /* podfmt_face, whose material is a str */
    struct list normals;  /* podfmt_vec3, one for each vertex */
    struct derived triangle_count, quad_count;
    podfmt_fx radius;
};

struct box {
    podfmt_vec3 extent;
    podfmt_fx flat_radius;
    podfmt_vec3 center;
};

struct contact {
    podfmt_fx radius;
    podfmt_vec3 center;
    uint8_t reserved_10[12];
    int32_t mass;
    uint8_t reserved_20[32];
};

struct solid {
    uint32_t named_faces;
    struct mesh mesh;
    struct box box;
    int32_t mass;
    podfmt_vec3 inertia;
    int32_t resistance, friction;
    struct list contacts;
};

struct light {
    uint32_t shape;
    podfmt_vec3 position;
    podfmt_fx rotation[9];
    podfmt_fx radius, intensity;
    uint32_t falloff;
    podfmt_fx angle;
};

enum {
    NEUTRAL_BRIGHTNESS = 65
};

struct sector {
    struct mesh mesh;
    struct list brightness; /* uint8_t, one for each vertex */
    podfmt_vec3 min, max;
};

#define ANY_PAGE NULL

/* What a mesh's owner tells it. */
struct mesh_owner {
    bool named;               /* the owner's named_faces is not 0 */
    const struct list *pages; /* those that its faces count; or ANY_PAGE */
    struct box *box;          /* or NULL */
    struct sector *sector;    /* or NULL */
};

/* VIEW_MESH_SITE */
struct mesh_site {
    struct mesh *mesh;
    struct mesh_owner owner;
};

walk_fn walk_mesh; /* its context is a struct mesh_owner */
walk_fn walk_box, walk_light;
void walk_solid(struct walker *w, struct solid *solid, const struct list *pages);
extern const struct item mesh_item, light_item;

static inline void walk_uvs(struct walker *w, int32_t uvs[4][2])
{
    if (!walk_in_bulk(w, uvs, sizeof(int32_t[4][2])))
        walk_array(w, "uvs", &i32_pair_item, uvs, 4, NULL);
}

void check_uvs(struct walker *w, int32_t uvs[4][2], uint32_t corner_count);

static inline bool face_is_textured(const podfmt_face *face)
{
    return face->shading >= PODFMT_SHADING_TEXTURE;
}

/* A sector's faces have no flags in version 7. */
static inline bool sector_faces_have_flags(const podfmt_layout *layout)
{
    return layout->version != 7;
}

/* How many of the first `end` faces have this many corners. */
uint32_t count_faces_of_shape(const struct list *faces, size_t end, uint32_t corner_count);

/* Zeros for a mesh without vertices. */
void mesh_bounds(const struct mesh *mesh, podfmt_vec3 *low, podfmt_vec3 *high);

/* podfmt_set_mesh, as a step of an edit. `path` is for messages. */
bool mesh_replace(struct edit *edit, const struct mesh_site *site, const char *path,
                  const podfmt_vec3 *vertices, size_t vertex_count, const podfmt_face *faces,
                  size_t face_count);

#endif
