/* Whether a sector's face is road, wall or neither. */
#ifndef MAKE_TRACK_SURFACE_H
#define MAKE_TRACK_SURFACE_H

#include "core/vector.h"
#include "scene/material_names.h"

/* The flags of a face with this normal, in the scene's axes. By its slope, it is road up to 45
 * degrees, wall if it is steeper, and neither if it is a ceiling. */
uint32_t surface_flags(struct surface surface, struct vec normal);

#endif
