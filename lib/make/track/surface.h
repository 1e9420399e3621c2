/* Whether a sector's face is road, wall or neither. */
#ifndef MAKE_TRACK_SURFACE_H
#define MAKE_TRACK_SURFACE_H

#include "core/vector.h"

struct surface {
    uint32_t flags; /* PODFMT_FACE_* and the surface type */
    bool by_slope;  /* neither road nor wall yet: surface_flags decides */
};

/* What the words of a material's name say, in any letter case: "road", "wall", "scenery" (neither),
 * "hidden" (not drawn), and "surface" with a number to 255 after it. */
struct surface surface_of_name(const char *name);

/* The flags of a face with this normal, in the scene's axes. By its slope, it is road up to 45
 * degrees, wall if it is steeper, and neither if it is a ceiling. */
uint32_t surface_flags(struct surface surface, struct vec normal);

#endif
