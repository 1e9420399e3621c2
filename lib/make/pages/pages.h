/* The page packer: from triangles with a scene's materials to the paint of POD faces.
 *
 *     struct packing packing;
 *     if (pages_pack(pool, &voice, &order, &packing) && pages_store(edit, &packing,
 * &car->textures)) for each of packing.facets: corner c lies at facet_point(facet, c, the corners
 * of triangle facet->triangle) facet_paint(facet, smooth, &face)
 */
#ifndef MAKE_PAGES_PAGES_H
#define MAKE_PAGES_PAGES_H

#include "core/edit.h"
#include "core/pool.h"
#include "core/vector.h"
#include "core/voice.h"
#include "pod/mesh.h"
#include "pod/texture.h"

#include <podfmt/scene.h>

struct paint_triangle {
    uint32_t material;
    float area;         /* in any one unit, with all its placements: more area gets more texels */
    float uvs[3][2];    /* not numbers where there are none */
    float colors[3][3]; /* to multiply by: 1 where there are none */
};

/* Triangle `index` of a node, with its area in the scene. */
struct paint_triangle paint_triangle_of(const podfmt_node *node, uint32_t index);

struct paint_order {
    const struct paint_triangle *triangles;
    uint32_t triangle_count;
    const podfmt_material *materials; /* as in a composed scene */
    const podfmt_image *images;

    podfmt_layout layout; /* of the file that gets the pages */
    enum page_size size;
    /* NULL, or the set to add to. Its free room is what no region, no texel but zeros and no face
     * of `users` takes. */
    const struct texture_set *set;
    const struct mesh *const *users;
    uint32_t user_count;
    /* For 8-bit pages. NULL: that of `set`, or else a new one, which pages_store stores. */
    const uint8_t *palette;

    uint32_t most_pages; /* with those of `set`. Fewer are used if more would show no more */
    /* How many facets cutting at the edges of tiles may add. Where that is too few, the texture is
     * repeated on the page, at a lower resolution. With 0, facet i is all of triangle i. */
    uint32_t most_cuts;
    bool colors_on_pages; /* also a plain color gets texels, so that it can be repainted */
};

/* A triangle, or a triangular part of one, which faces the same way. */
struct painted_facet {
    uint32_t triangle;
    uint32_t paint;      /* the page if it is textured, or else 0xRRGGBB */
    float weights[3][3]; /* for each corner, the shares of the triangle's corners */
    uint8_t uvs[3][2];
    bool textured, cutout;
    bool whole; /* it is all of the triangle, corner for corner */
};

struct packing {
    struct painted_facet *facets; /* in the order of the triangles, each of which has one or more */
    uint32_t facet_count;
    struct page *pages; /* those of the order's set, and then the new ones */
    uint32_t page_count;
    const uint8_t *new_palette; /* or NULL */
    double sharpness;           /* texels for each pixel of the textures, across; at most 1 */
};

/* All memory is the pool's, and so is the error. The voice hears only of colors that a given
 * palette lacks. Fails with PODFMT_ERROR_VALUE, naming --pages, if there is no room at all. */
bool pages_pack(struct pool *pool, const struct voice *voice, const struct paint_order *order,
                struct packing *packing);

/* Gives `set` copies of the pages, in place of its own, and the new palette or else leaves that. */
bool pages_store(struct edit *edit, const struct packing *packing, struct texture_set *set);

/* edit_own, for the palette and the pages of a set that was copied. */
void texture_set_own(struct edit *edit, struct texture_set *set);

/* A note of how many there are, and how sharp. Returns whether the call goes on. */
bool tell_of_pages(const struct voice *voice, const struct packing *packing);

/* Sets the face's shading, paint and first three uvs, and PODFMT_FACE_BLACK_IS_CLEAR. */
void facet_paint(const struct painted_facet *facet, bool smooth, podfmt_face *face);

/* What a corner has of something that the triangle's corners have: a position, a normal. */
static inline struct vec facet_point(const struct painted_facet *facet, int corner,
                                     const struct vec of[3])
{
    const float *share = facet->weights[corner];
    double sum = (double)share[0] + share[1] + share[2];
    struct vec point = vec_scale(of[0], share[0] / sum);
    return vec_along(vec_along(point, of[1], share[1] / sum), of[2], share[2] / sum);
}

#endif
