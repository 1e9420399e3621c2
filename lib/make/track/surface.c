#include "make/track/surface.h"

#define FLAT_ENOUGH 0.7071 /* the cosine of 45 degrees */

uint32_t surface_flags(struct surface surface, struct vec normal)
{
    double up = vec_unit(normal).y;
    if (!surface.by_slope || up <= -FLAT_ENOUGH)
        return surface.flags;
    return surface.flags | (up >= FLAT_ENOUGH ? PODFMT_FACE_ROAD : PODFMT_FACE_WALL);
}
