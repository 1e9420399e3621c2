/* A model as a car of either game: facing +z, on the ground, in the middle, with its wheels known.
 */
#ifndef MAKE_MODEL_CAR_MODEL_H
#define MAKE_MODEL_CAR_MODEL_H

#include "make/model/model.h"

/* A triangle's group. The wheels are in POD's order: front right, rear right, front left, rear
 * left.
 */
enum {
    BODY_GROUP,
    FIRST_WHEEL_GROUP,
    MODEL_WHEELS = 4
};

struct model_wheel {
    struct vec center;
    double radius;
};

struct car_model {
    struct model model;
    const char *has_wheels; /* how all four were found, such as "by their names"; or NULL */
    double factor;          /* meters for each unit of the scene */
    struct model_wheel wheels[MODEL_WHEELS];
};

/* Takes the call's scene, by --without, --forward, --up and --wheels. It is `length` long, unless
 * --length or --scale says otherwise, and stands at the height `ground`. */
bool car_model_take(struct making *m, double length, double ground, struct car_model *car);

/* Notes of its size and its wheels. Of wheels that were not found, the caller must tell. */
bool car_model_tell(struct making *m, const struct car_model *car);

/* For car_model.c. Whether a node, by its own name or an ancestor's, is a road wheel. */
bool is_named_wheel(const podfmt_node *node);

/* For car_model.c. Puts the wheels of a model that faces +z into their groups, and sets them
 * straight. Returns how they were found, such as "by their names", or NULL. */
const char *find_wheels(struct making *m, struct car_model *car);

#endif
