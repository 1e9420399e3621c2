/* Scenes as other tools' files. */
#ifndef EXCHANGE_WRITERS_H
#define EXCHANGE_WRITERS_H

#include "core/vector.h"
#include "exchange/job.h"

/* The files that go with a model. The folder is flat, and a name has no spaces. */

#define SKIN_TEMPLATE_NAME "skin-template.png"
#define OUTLINES_ENDING "-outlines"
#define ALPHA_ENDING "-alpha"

/* The PNG of the picture at a path, with an ending before its extension: "textures.pages[0]" is
 * "page-0.png". */
const char *picture_file_name(struct job *job, const char *path, const char *ending);

/* The same for a scene's image, also for one that is not stored in the game file. */
const char *image_file_name(struct job *job, const podfmt_image *image, const char *ending);

/* Whether an exported file is only there to be looked at, or for another file to name. */
bool is_guide(const char *name);

/* Nodes */

static inline bool is_marker(const podfmt_node *node)
{
    return node->role >= PODFMT_ROLE_START;
}

/* Whether a model has the node, given the text of the choice "show" or NULL. Markers that every
 * scene has need their word in it. */
bool is_shown(const podfmt_node *node, const char *show);

/* The brightest of a scene's colors, and at least 1. Neither format lets a color pass 1, so a model
 * has this as its white. */
float white_of(const podfmt_scene *scene);

/* A node as it stands in the scene's frame. */
struct placed {
    const podfmt_node *node;
    struct frame frame;
    bool mirrors;
};

struct placed placed_node(const podfmt_node *node);
void placed_position(const struct placed *placed, uint32_t vertex, float position[3]);
void placed_normal(const struct placed *placed, uint32_t vertex, float normal[3]);

/* A triangle's vertex, in the order that keeps it anticlockwise under a transform that mirrors. */
static inline uint32_t placed_corner(const struct placed *placed, size_t triangle, size_t corner)
{
    return placed->node->indices[3 * triangle + (placed->mirrors ? 2 - corner : corner)];
}

/* Writers. Each adds a whole file to an empty buffer. */

struct png {
    const uint8_t *data;
    size_t size;
};

/* `pngs` has one for each of the scene's images. */
void write_glb(const podfmt_scene *scene, const char *show, const struct png *pngs,
               struct buffer *out);

/* A node that is sheared cannot share its mesh in glTF. This is the cost of the copies. */
uint64_t glb_copies_cost(struct job *job, const podfmt_scene *scene, uint64_t primitive_cost);

void write_obj(const podfmt_scene *scene, const char *show, const char *mtl_name,
               struct buffer *out);

/* The textures are files of image_file_name. One that cuts faces out has ALPHA_ENDING too. */
void write_mtl(const podfmt_scene *scene, struct buffer *out);

enum {
    ON_THE_SKIN = -1
};

/* A transparent PNG with the edges of the triangles that lie on an image, or ON_THE_SKIN. */
void write_outlines(const podfmt_scene *scene, int32_t image, uint32_t width, uint32_t height,
                    struct buffer *out);

#endif
