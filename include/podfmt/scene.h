/* Any model of either game as nodes, triangles, materials and RGBA pictures, in one frame:
 * +z forward, +x left, +y up, in meters, with faces anticlockwise seen from outside.
 *
 * Quads, mirroring, wheels, layers and palettes are resolved. Every index is in range and every
 * number is finite, whatever the file said. */
#ifndef PODFMT_SCENE_H
#define PODFMT_SCENE_H

#include "file.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PODFMT_ROLE_BODY = 0,     /* a POD car's piece, or one layer of a VOB's object */
    PODFMT_ROLE_WHEEL = 1,    /* built around its center */
    PODFMT_ROLE_GROUND = 2,   /* a sector, an SMX object, a path's ribbon */
    PODFMT_ROLE_PROP = 3,     /* scenery, where it is placed */
    PODFMT_ROLE_ANIMATED = 4, /* in its first pose */
    /* From 16 on: markers. They have triangles to show them by, but the game draws none.
     * A later release may add roles on either side of 16, all below 32. */
    PODFMT_ROLE_START = 16, /* a start slot, pole position first; its transform is the car's */
    PODFMT_ROLE_REVERSE_START = 17,
    PODFMT_ROLE_CHECKPOINT = 18,
    PODFMT_ROLE_LINE = 19, /* what opponents drive: all of a level's trails, as ribbons */
    /* A scene has these only if the choice "show" asks for them, by the word in quotes. */
    PODFMT_ROLE_REVERSE_CHECKPOINT = 20, /* "checkpoints" */
    PODFMT_ROLE_REVERSE_LINE = 21,       /* "lines" */
    PODFMT_ROLE_TRAIL = 22,   /* "lines": one trail's points in order, with no triangles */
    PODFMT_ROLE_HIDDEN = 23,  /* "hidden": the faces of a sector that are only collided with */
    PODFMT_ROLE_LIGHT = 24,   /* "lights": its transform is the light's */
    PODFMT_ROLE_SPEAKER = 25, /* "speakers": its transform is the speaker's */
    PODFMT_ROLE_REPAIR = 26,  /* "repair": an area, or one of the OEM release's pits */
    PODFMT_ROLE_PROXY = 27,   /* "proxies": what a car collides with */
    PODFMT_ROLE_SHADOW = 28   /* "shadows" */
};

/* Nodes that place the same model share their arrays. */
typedef struct podfmt_node {
    const char *name;          /* unique; under 60 letters, digits and _, such as "front_left" */
    const char *path;          /* the record that it came from */
    const float *positions;    /* 3 for each vertex */
    const float *normals;      /* 3 for each vertex, of length 1 */
    const float *uvs;          /* 2 for each vertex; v runs down, and values outside 0 to 1 tile */
    const float *colors;       /* 3 for each vertex, to multiply by; may pass 1. NULL: all are 1 */
    const uint32_t *indices;   /* 3 for each triangle */
    const uint32_t *materials; /* 1 for each triangle */
    const uint32_t *faces;     /* 1 for each triangle: the stored face that it came from */
    uint32_t vertex_count, triangle_count;
    uint32_t role;       /* PODFMT_ROLE_* */
    int32_t layer;       /* in a VOB; otherwise -1 */
    float transform[12]; /* three rows of x, y, z and a translation: from the node to the scene */
} podfmt_node;

enum {
    PODFMT_MATERIAL_SMOOTH = 1 << 0, /* the normals differ across a face */
    PODFMT_MATERIAL_TWO_SIDED = 1 << 1,
    PODFMT_MATERIAL_CUTOUT = 1 << 2, /* texels whose alpha is under half are not drawn */
    PODFMT_MATERIAL_BLEND = 1 << 3,  /* glass: mixed with what is behind by the color's alpha */
    PODFMT_MATERIAL_UNLIT = 1 << 4,  /* the light is already in the colors */
    PODFMT_MATERIAL_SKIN = 1 << 5    /* the uvs are on a VOB's paint skin; see looks.h */
};

typedef struct podfmt_material {
    const char *name;    /* unique, spelled as a node's; it tells podfmt_set_node what to store */
    const char *texture; /* the texture file that a VOB names, as it names it; otherwise "" */
    float color[4];      /* sRGB and alpha; white where there is an image, but for a VOB's tint */
    int32_t image;       /* an index into the scene's images, or -1 */
    uint32_t flags;      /* PODFMT_MATERIAL_* */
    uint32_t shading;    /* POD: the faces' PODFMT_SHADING_* */
    uint32_t face_flags; /* POD: the faces' flags */
} podfmt_material;

typedef struct podfmt_image {
    const char *name;    /* unique, spelled as a node's */
    const char *path;    /* as podfmt_get_picture takes it; "" for a VOB's texture */
    const uint8_t *rgba; /* rows from the top */
    uint32_t width, height;
} podfmt_image;

/* A picture of transparent black, without a name or a path. `*rgba` is where to paint it. Free it,
 * like each image that a call gives you, with podfmt_image_free; but never one of a scene's.
 * Fails with PODFMT_ERROR_MEMORY or _LIMIT. */
PODFMT_API podfmt_image *podfmt_image_new(uint32_t width, uint32_t height, uint8_t **rgba,
                                          const podfmt_options *options, podfmt_error *error);
PODFMT_API void podfmt_image_free(podfmt_image *image);

typedef struct podfmt_scene podfmt_scene;

/* The 16-bit version of a POD car, from which a scene recovers the 8-bit one's zero palette.
 * The twin stays yours, and must live while these options are used. NULL removes it. */
PODFMT_API void podfmt_options_set_twin(podfmt_options *options, const podfmt_file *twin);

/* The scene of a car, a track, a VOB, an SMX or a path. The options choose the body set, the layers
 * and the LOD. It does not depend on `file` afterwards. Free it with podfmt_scene_free.
 * Fails with PODFMT_ERROR_VALUE for another kind, or with _MEMORY or _LIMIT. */
PODFMT_API podfmt_scene *podfmt_scene_new(const podfmt_file *file, const podfmt_options *options,
                                          podfmt_error *error);
PODFMT_API void podfmt_scene_free(podfmt_scene *scene);

/* Reduces triangles in place, to no fewer than `target` indexes, and moves the surface by no more
 * than `error` times its size. Vertices at one position lie on a seam, which stays. Returns how
 * many indexes are left, or SIZE_MAX without memory. exchange.h has one: podfmt_simplify. */
typedef size_t (*podfmt_simplify_fn)(uint32_t *indices, size_t index_count, const float *positions,
                                     size_t vertex_count, size_t target, float error);

typedef struct podfmt_scene_parts {
    const podfmt_node *nodes;
    const podfmt_material *materials;
    const podfmt_image *images;
    size_t node_count, material_count, image_count;
    podfmt_kind kind;            /* what to draw it as, or PODFMT_KIND_UNKNOWN */
    podfmt_simplify_fn simplify; /* for podfmt_make, or NULL */
} podfmt_scene_parts;

/* A scene with copies of your own parts, such as a model from another program. It is looser than a
 * file's scene:
 * - Names are any text, and need not be unique. NULL stands for "".
 * - A node's path holds the names of its ancestors, from the root, each with a / after it.
 * - A node with vertices and no triangles is a line through them; with neither, it is a place.
 * - Normals, uvs, colors and faces may be NULL. A normal of zeros stands for the triangle's own,
 *   and a uv that is not a number for none. A transform of zeros stands for none.
 * - A material's color multiplies its image.
 *
 * Free it with podfmt_scene_free. Fails with PODFMT_ERROR_ARGUMENT for an index out of range,
 * _VALUE for another number that is not finite, or with _MEMORY or _LIMIT. */
PODFMT_API podfmt_scene *podfmt_scene_compose(const podfmt_scene_parts *parts,
                                              const podfmt_options *options, podfmt_error *error);

/* Arrays that belong to the scene, and their lengths in `*count`. An empty one may be NULL.
 * The warnings say what could not be shown as stored, such as a zero palette drawn in gray. */
PODFMT_API const podfmt_node *podfmt_scene_nodes(const podfmt_scene *scene, size_t *count);
PODFMT_API const podfmt_material *podfmt_scene_materials(const podfmt_scene *scene, size_t *count);
PODFMT_API const podfmt_image *podfmt_scene_images(const podfmt_scene *scene, size_t *count);
PODFMT_API const podfmt_error *podfmt_scene_warnings(const podfmt_scene *scene, size_t *count);

/* Writing a changed node back */

enum {
    PODFMT_SET_ALL_SETS = 1 << 0, /* a POD car's changed piece goes into all three body sets */
    /* For podfmt_set_scene: the model's colors were cut off at 1, so 1 also stands for more. */
    PODFMT_SET_CLAMPED_COLORS = 1 << 1
};

/* Gives a car the shape of `node`, in place of the node of that name in `scene`. The scene is one
 * made from `file`. It is not changed, and serves for any number of nodes.
 *
 * Of `node`, the path, faces and role are not read; normals, uvs and colors may be NULL; and a
 * transform of zeros stands for none. Without triangles, it removes the old ones. Its materials
 * index `materials`: the scene's, or your own, of which the name, the color (unless its alpha is 0)
 * and whether `image` is -1 are read. In a VOB, a name that the scene lacks makes a new object in
 * the node's layer (0 for -1), and a material that it lacks makes a plain color.
 *
 * A node with the same triangles as the scene's, within 0.1 mm and in any order, leaves the file
 * alone. `*changed` tells which it was: 1 if the file was edited, else 0. `warn` hears of what is
 * not stored, and of what keeps the old shape; it must not use the file. `flags` are PODFMT_SET_*.
 * `warn` and `changed` may be NULL.
 *
 * A failed call changes nothing. Fails with PODFMT_ERROR_PATH for a node that the file cannot have;
 * _VALUE for what it cannot hold, which includes any change to a track (see below); _ARGUMENT for
 * an index out of range or another file's scene; or with _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_set_node(podfmt_file *file, const podfmt_scene *scene,
                                         const podfmt_node *node, const podfmt_material *materials,
                                         size_t material_count, uint32_t flags,
                                         podfmt_warning_fn warn, void *user, int32_t *changed,
                                         podfmt_error *error);

/* Gives a POD track or an SMX all that `model` shows: sectors, new objects and pictures, props, and
 * markers. `exported` is the scene that the model began as: one of `file` as it is now, made with
 * the same choice "show". Nodes and materials are matched by name; docs/tracks.md has the rules.
 * What has not changed keeps its bytes. A node that the model lacks is removed, but a marker only
 * if it was shown. Make a new scene before a second round of edits.
 *
 * The options' listener gets a warning for each thing that is not stored, and then a note for each
 * that is; without a note, the file is as it was. The choice "pages" limits a track's pages.
 * `flags` is 0 or PODFMT_SET_CLAMPED_COLORS.
 *
 * A failed call changes nothing. Fails with PODFMT_ERROR_VALUE for another kind of file, and for
 * what it cannot hold, naming the node; _ARGUMENT for another file's scene; or with _STOPPED,
 * _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_set_scene(podfmt_file *file, const podfmt_scene *exported,
                                          const podfmt_scene *model, uint32_t flags,
                                          const podfmt_options *options, podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
