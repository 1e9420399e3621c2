/* A scene, and what each format builds one with. Errors stick, as in a pool. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include "core/error.h"
#include "core/file.h"
#include "core/pool.h"
#include "core/vector.h"
#include "pod/car.h"
#include "scene/names.h"

#include <podfmt/scene.h>

enum {
    MAX_WARNINGS = 16,
    SCENE_CHUNK_SIZE = 64 * 1024
};

/* What a placed triangle counts against the limit, although copies share their memory: whoever
 * draws or exports the scene pays for each. */
#define PLACED_TRIANGLE_WORK 24

/* The record that a track's node shows, as numbers: see track_scene.h. */
struct origin {
    uint32_t list, item, part;
};

struct podfmt_scene {
    struct arena arena;
    struct list nodes, materials, images, warnings;
    /* What podfmt_set_node needs to know of how the scene was made. */
    podfmt_kind kind;
    bool composed; /* and not made from a file */
    podfmt_layout layout;
    const podfmt_file *file; /* only to compare: it may be gone */
    uint64_t file_size;
    uint64_t origin; /* a hash of the car that it was made from */
    uint32_t body_set, lod;
    podfmt_fx wheel_radii[WHEELS];
    podfmt_simplify_fn simplify; /* of a composed one, or NULL */
    /* What podfmt_set_scene needs to know. */
    uint32_t show;       /* SHOW_* */
    struct list origins; /* one for each node */
    uint64_t outline;    /* a hash of the lengths of the lists that the nodes point into */
};

struct builder {
    const podfmt_file *file;
    const podfmt_options *options;
    podfmt_scene *scene;
    struct pool kept, scratch;
    struct key_set material_names, image_names;
    struct list clearable;            /* each image's texels, until its black has been cleared */
    const char *causes[MAX_WARNINGS]; /* the format of each warning so far */
    struct origin origin;             /* of the nodes that are added from now on */
    /* The mesh in the making. */
    struct key_set vertices, places; /* a place is a hash of three corners, in any order */
    struct list triangles, stacked;  /* for each place, how many triangles lie there */
};

static inline bool builder_ok(const struct builder *b)
{
    return pool_ok(&b->kept);
}

/* In the scene's axes. A normal of any length, or zero for the triangle's own. */
struct corner {
    struct vec position, normal;
    double u, v;
    struct vec color;
};

void builder_start(struct builder *b);
void builder_add_triangle(struct builder *b, const struct corner corners[3], uint32_t material,
                          uint32_t face);

/* Adds the triangles 0-1-2 and 0-2-3, with no texture. */
void builder_add_quad(struct builder *b, const struct vec corners[4], uint32_t material,
                      uint32_t face);

/* The triangles added since the last call, as a node that has no name or place yet. */
podfmt_node builder_take_mesh(struct builder *b, uint32_t role, bool colored);

/* A line through the points, as a node that has no name or place yet. */
podfmt_node builder_make_line(struct builder *b, uint32_t role, const struct vec *points,
                              uint32_t count);

/* Adds a copy of the node, which shares its arrays. `frame` is NULL for the scene's own. */
void builder_add_node(struct builder *b, const podfmt_node *mesh, const struct frame *frame,
                      const char *name, const char *path);

/* The index of the material of this name, or NO_KEY. */
uint32_t builder_find_material(struct builder *b, const char *name);

/* Adds a copy of the material, unless there is one of its name. Returns the index. */
uint32_t builder_add_material(struct builder *b, const podfmt_material *material);

/* A material of one color, 0xRRGGBB, with no name. */
podfmt_material plain_material(uint32_t rgb, uint32_t flags);

/* Adds the picture, unless there is an image of this name. Returns the index. */
int32_t builder_add_image(struct builder *b, const podfmt_picture *picture, const char *name,
                          const char *path);

/* The same for a copy of an image, under its name and path. */
int32_t builder_add_rgba(struct builder *b, const podfmt_image *image);

/* Gives the image's black texels an alpha of 0. */
void builder_clear_black(struct builder *b, int32_t image);

/* Only the first warning of each format is kept. */
void builder_warn(struct builder *b, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);

typedef void build_fn(struct builder *b);

/* podfmt_scene_new, for a file whose kind has this builder. */
podfmt_scene *scene_build(const podfmt_file *file, build_fn *build, const podfmt_options *options,
                          podfmt_error *error);

/* Frees `scratch`, and moves the scene into its own memory; or frees it too, if `kept` has failed.
 */
podfmt_scene *scene_finish(podfmt_scene *scene, struct pool *kept, struct arena *scratch,
                           podfmt_error *error);

/* One for each kind of file that has a scene. */
void build_car_scene(struct builder *b);
void build_track_scene(struct builder *b);
void build_vob_scene(struct builder *b);
void build_smx_scene(struct builder *b);
void build_pth_scene(struct builder *b);

#endif
