/* A node as loose triangles in the scene's frame, so that neither the order of its vertices nor its
 * transform matters. */
#ifndef MAKE_SHAPE_H
#define MAKE_SHAPE_H

#include "core/pool.h"
#include "core/vector.h"

#include <podfmt/scene.h>

#define SAME_PLACE 1e-4 /* meters */

struct facet {
    struct vec at[3];
    struct vec normals[3]; /* of length 1, or zero where there is none */
    float uvs[3][2];       /* NaN where there are none */
    uint32_t material;
};

struct shape {
    struct facet *facets;
    uint32_t count;
    const podfmt_material *materials;
};

/* The node's indexes must be in range. Empty after a failure. */
struct shape shape_of_node(struct pool *pool, const podfmt_node *node,
                           const podfmt_material *materials);

void shape_move(struct shape *shape, struct vec by);

static inline struct vec middle_of(const struct vec corners[3])
{
    return vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
}

/* Where a point goes if the box `from` is moved and stretched to `to`. */
struct vec bounds_carry(const struct bounds *from, const struct bounds *to, struct vec point);

enum {
    OTHER_TRIANGLES = 1 << 0, /* or other materials on them; this hides the rest */
    OTHER_UVS = 1 << 1,
    OTHER_NORMALS = 1 << 2
};

/* How `given` differs from a scene's own shape. Repeated triangles and those without area do not
 * count, since editors drop them. */
unsigned shape_compare(struct pool *pool, const struct shape *own, const struct shape *given);

bool same_uv(const float given[2], double u, double v);

/* The material's color as 0xRRGGBB, unless it gives none. */
bool material_rgb(const podfmt_material *material, uint32_t *rgb);

/* The number of a point in a set of podfmt_vec3. One that is a step of rounding away counts as the
 * same, since editors work in floats. `cells` is another such set, which spares most of the search.
 */
uint32_t weld_point(struct pool *pool, struct key_set *points, struct key_set *cells,
                    podfmt_vec3 point);

#endif
