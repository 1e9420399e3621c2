/* Loose triangles in the scene's axes, on their way into a mesh. */
#ifndef MAKE_TRACK_SOUP_H
#define MAKE_TRACK_SOUP_H

#include "make/shape.h"

#define NO_TINT UINT32_MAX

/* For each corner, a sector's brightness or an SMX's 0xRRGGBB; or NO_TINT. */
struct tints {
    uint32_t of[3];
};

/* Start with zeros. A facet's material is a number for its paint, and its normals are not used. */
struct soup {
    struct list facets; /* struct facet */
    struct list tints;  /* struct tints, one for each facet */
};

static inline struct shape soup_shape(const struct soup *soup)
{
    return (struct shape){.facets = soup->facets.items, .count = soup->facets.count};
}

bool soup_add(struct pool *pool, struct soup *soup, const struct facet *facet,
              const struct tints *tints);

/* The same for a textured facet, which is cut wherever its u or v passes a whole number. Each piece
 * gets uvs from 0 to 1. Its tints are brightness. Returns false, and adds nothing, if it covers
 * more than MOST_TILES. */
#define MOST_TILES 4096
bool soup_add_tiled(struct pool *pool, struct soup *soup, const struct facet *facet,
                    const struct tints *tints);

/* The corners and uvs of one triangle of a node, placed in the scene, and which vertices they are.
 */
struct facet facet_of_node(const podfmt_node *node, uint32_t triangle, uint32_t vertices[3]);

/* A copy, placed by the frame. Its faces still look outward if that mirrors. */
struct shape shape_placed(struct pool *pool, const struct shape *shape, const struct frame *frame);

/* The same in place. */
void soup_place(struct soup *soup, const struct frame *frame);

struct bounds shape_extent(const struct shape *shape);

#endif
