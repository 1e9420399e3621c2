/* The triangles and lines of one object, in its own frame. */
#ifndef EXCHANGE_READING_MESH_H
#define EXCHANGE_READING_MESH_H

#include "exchange/reading/model.h"

enum attribute {
    POSITIONS,
    NORMALS,
    UVS,
    COLORS,
    ATTRIBUTE_COUNT
};

struct chain {
    const float *positions;
    uint32_t count;
};

struct mesh {
    struct model *model;
    struct buffer attributes[ATTRIBUTE_COUNT]; /* empty while no vertex has one */
    struct buffer indices, materials;
    struct buffer segments; /* 6 floats for each, until mesh_finish chains them */
    struct list chains;
    bool has_points;
};

void mesh_start(struct mesh *mesh, struct model *model);

static inline uint32_t mesh_vertex_count(const struct mesh *mesh)
{
    return (uint32_t)(mesh->attributes[POSITIONS].size / (3 * sizeof(float)));
}

/* Room for an attribute of `count` vertices from `first` on, or NULL. Earlier vertices that lack it
 * get the value that stands for none. */
float *mesh_attribute(struct mesh *mesh, enum attribute attribute, uint32_t first, uint32_t count);

/* Room for 3 indices for each triangle, or NULL. */
uint32_t *mesh_triangles(struct mesh *mesh, uint32_t count, uint32_t material);

void mesh_add_segment(struct mesh *mesh, const float from[3], const float to[3]);

/* Call it once, before the mesh is placed. `name` is for messages. */
void mesh_finish(struct mesh *mesh, const char *name);

/* Adds a node for the triangles and one for each line; or a place, if there are none or `mesh` is
 * NULL. */
void place_mesh(struct model *model, const struct mesh *mesh, const char *name, const char *path,
                const struct frame *frame);

/* Turns the mesh's segments into its chains. */
void chain_segments(struct mesh *mesh);

/* Cuts a polygon, whose corners are vertices of the mesh, into `count` - 2 triangles. */
void mesh_add_polygon(struct mesh *mesh, const uint32_t *corners, uint32_t count,
                      uint32_t material);

#endif
