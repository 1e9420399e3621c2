/* The first half of making any file: a scene as loose triangles, in the scene's axes.
 * All memory is the pool's, and errors stick there. */
#ifndef MAKE_MODEL_MODEL_H
#define MAKE_MODEL_MODEL_H

#include "core/vector.h"
#include "make/making.h"

struct model_corner {
    struct vec at, normal; /* the normal is of length 1 */
    float uv[2];           /* not numbers where there are none */
    float color[3];        /* to multiply by */
};

/* It has an area. */
struct model_triangle {
    struct model_corner corners[3];
    uint32_t material, node; /* the node is an index into the model's */
    uint32_t group;          /* 0, or one for each thing that moves by itself, such as a wheel */
};

struct model {
    struct model_triangle *triangles;
    uint32_t count;
    struct list materials, images; /* copies of the scene's records, to change or add to */
    const podfmt_node *nodes;      /* all of the scene's */
    uint32_t node_count;
    struct frame frame; /* from the scene to the triangles as they lie now */
};

static inline podfmt_material *model_material(const struct model *model, uint32_t index)
{
    return (podfmt_material *)model->materials.items + index;
}

static inline bool material_is_glass(const podfmt_material *material)
{
    return material->flags & PODFMT_MATERIAL_BLEND && material->color[3] < 1;
}

/* Twice as long as the triangle's area. */
static inline struct vec triangle_normal(const struct model_triangle *triangle)
{
    const struct model_corner *c = triangle->corners;
    return vec_normal(c[0].at, c[1].at, c[2].at);
}

static inline struct vec triangle_middle(const struct model_triangle *triangle)
{
    const struct model_corner *c = triangle->corners;
    return vec_scale(vec_add(vec_add(c[0].at, c[1].at), c[2].at), 1.0 / 3);
}

/* Whether its corners have other normals than its own. */
bool triangle_is_smooth(const struct model_triangle *triangle);

/* Its back. */
struct model_triangle triangle_flipped(struct model_triangle triangle);

/* What lies between the corners, by their shares, which add up to 1. */
struct model_corner triangle_blend(const struct model_triangle *triangle, const double shares[3]);

/* flatten.c */

/* All triangles but those of markers and of the nodes in `without`, a list as for node_is_listed or
 * NULL. The model uses the scene's names and pixels. */
bool model_of_scene(struct pool *pool, const podfmt_scene *scene, const char *without,
                    struct model *model);

/* The call's scene, less --without. Refuses one that has no triangles. */
bool model_take(struct making *m, struct model *model);

/* Axes are numbered x, y, z, -x, -y, -z, as in the choices. */
enum {
    AXIS_Y = 1,
    AXIS_Z = 2,
    AXES = 6,
    NO_AXIS = -1
};

struct axes {
    int forward, up;
};

struct vec axis_vector(int axis);
const char *axis_name(int axis);

/* The one nearest to a direction. */
int axis_of(struct vec direction);

/* --forward and --up; NO_AXIS for one that was not chosen. */
struct axes chosen_axes(const podfmt_options *options);

/* Turns those axes of the model to +z and +y. NO_AXIS becomes the usual one. */
bool model_turn(struct making *m, struct model *model, struct axes *axes);

/* model_take, and then --forward, --up and --scale. */
bool model_flatten(struct making *m, struct model *model);

/* model.c */

/* The frame may turn, move and stretch, but not mirror. */
void model_place(struct model *model, const struct frame *frame);

/* Scales about the origin, and then moves. */
void model_scale(struct model *model, double factor, struct vec shift);

#define ANY_GROUP UINT32_MAX

struct bounds model_bounds(const struct model *model, uint32_t group);

/* Removes the triangles that `stays` is false for. */
void model_keep(struct model *model, const bool *stays);

/* Red, green and blue (sRGB) and alpha at a place of a triangle, with its texture and colors. */
void model_color(const struct model *model, const struct model_triangle *triangle,
                 const double shares[3], float rgba[4]);

struct ranked {
    double rank;
    uint32_t index;
};

/* The highest rank first, and of equals the lowest index. */
void sort_ranked(struct ranked *items, uint32_t count);

/* parts.c */

/* For each corner, 3 to a triangle, the number of its point. Corners of one group share a point if
 * they lie in one cell of a grid that is just wide enough for rounding errors. */
uint32_t *model_weld(struct pool *pool, const struct model *model, uint32_t *count);

/* Joins what shares a number: for each three of `numbers`, all below `count`, the lowest number
 * that is linked to them. */
uint32_t *find_parts(struct pool *pool, const uint32_t *numbers, uint32_t triangle_count,
                     uint32_t count);

/* names.c */

/* Whether the node or an ancestor has a name in the list. It has commas between the names, which go
 * by any letter case and may have * for any text. */
bool node_is_listed(const podfmt_node *node, const char *list);

/* Refuses a name in this choice that no node has, and names those that there are. */
bool check_listed_nodes(struct making *m, const char *choice);

/* Whether a name such as "FrontWheel_L.001" holds one of the words of a list with commas. */
bool name_has_word(const char *name, const char *words);

/* hidden.c */

/* For a game that draws only fronts. A two-sided triangle is turned to the side that is seen from
 * outside. If both are, it gets a back, the largest first, while there are fewer than `most`. */
bool model_make_one_sided(struct pool *pool, struct model *model, uint32_t most);

/* bake.c */

/* Texels of alpha 0 take the color of a painted one nearby. Then all are opaque. */
void spread_paint(uint8_t *rgba, uint32_t width, uint32_t height);

/* simplify.c */

/* Leaves at most `most` triangles, and tells how; or warns, if the scene has no simplifier. It may
 * add materials and images. What lies behind a material with PODFMT_MATERIAL_BLEND counts as seen.
 * What is baked is opaque, but a body's glass is not baked. Groups other than 0 are taken for
 * wheels. */
bool model_simplify(struct making *m, struct model *model, uint32_t most);

#endif
