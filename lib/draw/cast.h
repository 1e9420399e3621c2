/* The scenes of the files in one picture, and what a person should be told of them. */
#ifndef DRAW_CAST_H
#define DRAW_CAST_H

#include "core/arena.h"

#include <podfmt/draw.h>

struct cast {
    const podfmt_file **files;
    podfmt_scene **scenes; /* each NULL until it is made */
    size_t count;
    uint32_t traits; /* of all the kinds together */
    const podfmt_options *options;
    struct voice voice;
    struct arena arena;
    podfmt_error error;
};

/* Takes the arguments of podfmt_draw, refuses files that cannot be drawn so, and warns of choices
 * that do nothing. `cast` must not move, and cast_end must follow even after false. */
bool cast_start(struct cast *cast, const podfmt_file *file, const podfmt_file *const *with,
                size_t with_count, const podfmt_options *options);

bool cast_make_scenes(struct cast *cast);

/* Gives the caller the cast's error, if there is one. */
podfmt_status cast_end(struct cast *cast, podfmt_error *error);

/* Ground in the plain colors of a diagram, as a path has; and the part of that which is driven. */
bool is_path_ground(const podfmt_scene *scene, const podfmt_node *node);
bool is_path_road(const podfmt_node *node);

#endif
