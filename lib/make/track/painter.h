/* Turns a model's triangles into a soup for the meshes of one texture set: each material becomes a
 * shading, a page or a color, and flags, and each new picture gets room on a page.
 *
 *     painter_start(&painter);
 *     painter_plan(&painter, node)             for every node, so that one packing serves them all
 *     painter_pack(&painter);
 *     painter_add(&painter, pool, node, false, &soup), and then pod_remesh_store
 *     painter_store(&painter, edit, set);
 *
 * Failures are the pool's. */
#ifndef MAKE_TRACK_PAINTER_H
#define MAKE_TRACK_PAINTER_H

#include "make/pages/pages.h"
#include "make/track/soup.h"
#include "make/track/surface.h"

/* What a soup's material number stands for. */
struct face_paint {
    uint32_t shading, paint, flags;
};

/* What a material of the model comes to. */
struct look {
    bool known;       /* the rest has been worked out */
    bool packed;      /* its picture needs room, and the packer gives the page */
    bool takes_tints; /* vertex colors go into its color or its picture */
    uint32_t shading, paint;
    struct surface surface;
};

struct painter {
    struct pool *pool;
    const struct voice *voice;
    const podfmt_scene *model;    /* a composed one */
    const podfmt_scene *exported; /* whose materials and pages the model may have; or NULL */
    const char *prefix;           /* of the set's names in that scene: "" or "prop3_" */
    bool for_sectors;             /* with brightness, and road and wall */
    struct paint_order order;     /* give its layout, size, set, users and most_pages */

    struct key_set paints; /* struct face_paint */
    struct look *looks;    /* for each of the model's materials */
    struct list planned;   /* struct paint_triangle */
    uint32_t *first_plans; /* for each of the model's nodes, its first of `planned` */
    uint32_t *first_cuts;  /* for each of `planned` and one more, its first of the packing's */
    struct packing packing;
};

void painter_start(struct painter *painter);

/* `node` is an index into the model's nodes. */
void painter_plan(struct painter *painter, uint32_t node);
void painter_pack(struct painter *painter);

/* Adds the triangles of a planned node, in memory from `pool`. Hidden ones are not drawn. */
void painter_add(struct painter *painter, struct pool *pool, uint32_t node, bool hidden,
                 struct soup *soup);

/* Gives the order's set, or a copy of it, the new pictures if there are any. */
void painter_store(const struct painter *painter, struct edit *edit, struct texture_set *set);

/* The material number for a face's paint. */
uint32_t painter_number(struct painter *painter, struct face_paint paint);

/* A vertex's color, as the gray light that a sector can hold and the tint that is left. */
struct shade {
    double light;
    struct vec tint;
};

struct shade shade_of_color(struct vec color);

/* looks.c. `node` is a name for messages. */
const struct look *painter_look(struct painter *painter, uint32_t material, const char *node);

#endif
