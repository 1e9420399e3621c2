/* The steps of model_simplify. */
#ifndef MAKE_MODEL_SIMPLIFY_H
#define MAKE_MODEL_SIMPLIFY_H

#include "make/model/model.h"

/* Removes the triangles that cannot be seen from outside their group. */
void model_drop_hidden(struct pool *pool, struct model *model);

/* Gives `coarse` new materials and images, which show what `fine` does at the same places. The two
 * lie up to about `gap` apart. */
void model_bake(struct pool *pool, struct model *coarse, const struct model *fine, double gap);

#endif
