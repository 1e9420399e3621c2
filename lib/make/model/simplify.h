/* The steps of model_simplify. */
#ifndef MAKE_MODEL_SIMPLIFY_H
#define MAKE_MODEL_SIMPLIFY_H

#include "make/model/model.h"

/* Removes the triangles that cannot be seen from outside their group. */
void model_drop_hidden(struct pool *pool, struct model *model);

/* Gives `coarse` new materials and images, which show what `fine` does at the same places. The two
 * lie up to about `gap` apart, and are one group. `texel` is the width of one in meters. */
void model_bake(struct pool *pool, struct model *coarse, const struct model *fine, double gap,
                double texel);

/* A closed skin around the model, of triangles about `cell` wide, with no paint of use. */
struct model model_wrap(struct pool *pool, const struct model *model, double cell);

/* Replaces a wheel whose axle lies along x with a plain one of up to `most` triangles, from 8 on,
 * and bakes its look onto that. */
void model_turn_wheel(struct pool *pool, struct model *wheel, uint32_t most, double texel);

#endif
