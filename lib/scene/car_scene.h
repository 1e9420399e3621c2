/* What a POD car's scene takes from more than one field. */
#ifndef SCENE_CAR_SCENE_H
#define SCENE_CAR_SCENE_H

#include "core/vector.h"
#include "pod/car.h"

static inline uint32_t car_shadow_count(const podfmt_layout *layout)
{
    return is_oem(layout) && layout->variant != OEM_FOUR_SHADOWS ? 1 : 4;
}

/* In the scene's axes. */
struct bounds body_bounds(const struct body_set *body);

/* The file does not say how high the wheels are. The rule is in docs/formats/drawing.md. */
double car_ground(const struct car *car);

/* What tells a car from another of its layout and size, and outlasts a change of shape. */
uint64_t car_origin(const struct car *car);

#endif
