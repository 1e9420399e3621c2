/* Putting one scene's nodes down on the ground of others, as the game does with a layout. */
#ifndef SCENE_SETTLE_H
#define SCENE_SETTLE_H

#include "scene/builder.h"

/* As the `list` of a node's origin: its height is only about right, or is far above the ground. */
#define RESTS_ON_THE_GROUND UINT32_MAX

/* The nodes of `scene`, of which each that rests on the ground lies on the first
 * PODFMT_ROLE_GROUND face of `first` or `others` under it, from 2 m above. `scene` may be among
 * those. They are the scene's own nodes if none rests, or if the pool fails. */
const podfmt_node *settled_nodes(struct pool *pool, const podfmt_scene *scene,
                                 const podfmt_scene *first, const podfmt_scene *const *others,
                                 size_t other_count);

#endif
