/* Scenes with every node in its place, so that a frame has only the camera to apply. */
#ifndef DRAW_STAGE_H
#define DRAW_STAGE_H

#include "core/arena.h"
#include "core/vector.h"

#include <podfmt/draw.h>

/* Its sides are powers of two, so that a mask tiles it. */
struct texture {
    uint32_t *texels;
    uint32_t width, height;
};

struct paint {
    const struct texture *texture; /* or NULL */
    float color[4];
    uint32_t flags; /* PODFMT_MATERIAL_* */
};

struct vertex {
    float position[3], normal[3], uv[2], color[3];
};

struct triangle {
    uint32_t corners[3];
    uint32_t paint;
};

enum {
    ROLE_SOFT_SHADOW = 0x100
};

struct stage_part {
    struct bounds box;
    uint32_t first_vertex, vertex_count, first_triangle, triangle_count;
    uint32_t role;  /* PODFMT_ROLE_*, or ROLE_SOFT_SHADOW */
    float stroke;   /* half the least width at which its triangles are drawn, in pixels; or 0 */
    uint32_t above; /* the number of its scene: a later one is laid over the earlier ones */
};

struct start {
    struct vec position, forward;
    bool exists;
};

struct podfmt_stage {
    struct arena arena; /* its count covers the workspace's buffers too */
    struct stage_part *parts;
    struct vertex *vertices;
    struct triangle *triangles;
    struct paint *paints;
    struct texture *textures;
    uint32_t part_count, vertex_count, triangle_count, paint_count, texture_count, scene_count;
    uint32_t roles;         /* bit n is set if a part has role n */
    struct bounds box;      /* of the solid parts */
    struct start starts[2]; /* the pole position, and that of the other way */
    bool is_car, is_pod;
    struct workspace *workspace;
    podfmt_image picture; /* the last of podfmt_stage_draw */
};

/* Whether the game would draw it. */
static inline bool is_solid(const struct stage_part *part)
{
    return part->role < PODFMT_ROLE_START;
}

/* Never 0. */
static inline double radius_of(const struct bounds *box)
{
    return larger(vec_length(bounds_size(box)) / 2, 0.001);
}

static inline struct vec unit_or_up(struct vec a)
{
    return vec_length(a) > 0 ? vec_unit(a) : (struct vec){0, 1, 0};
}

static inline struct vec stage_from_file(const podfmt_stage *stage, const double point[3])
{
    struct vec a = {point[0], point[1], point[2]};
    return stage->is_pod ? scene_from_pod(a) : scene_from_lfs(a);
}

static inline void stage_to_file(const podfmt_stage *stage, struct vec a, double point[3])
{
    a = stage->is_pod ? pod_from_scene(a) : lfs_from_scene(a);
    point[0] = a.x;
    point[1] = a.y;
    point[2] = a.z;
}

/* The most that stage_add_node adds for a node. */
uint64_t vertices_for(const podfmt_node *node);
uint64_t triangles_for(const podfmt_node *node);

/* Where a scene's paints are among the stage's. */
struct palette {
    uint32_t first; /* each material has two: its own, and one without the texture */
    uint32_t line;  /* for a node that is a line */
    uint32_t tint;  /* for all of a node's triangles, or 0 */
};

/* The stage has room for it: this takes no memory. */
void stage_add_node(podfmt_stage *stage, const podfmt_scene *scene, const podfmt_node *node,
                    struct palette palette);

/* Appends a part of 4 vertices and 2 triangles, with a paint and a texture: the stage has room. */
podfmt_status stage_add_shadow(podfmt_stage *stage, podfmt_error *error);

#endif
