/* The steps that make a POD car. new_car.c runs them. */
#ifndef MAKE_CAR_NEW_CAR_H
#define MAKE_CAR_NEW_CAR_H

#include "make/model/model.h"
#include "pod/car.h"

/* usual.c: COMET without its shape and pages, for want of a donor. Its lists are static. */

#define USUAL_LENGTH 5.12

void fill_usual_car(struct car *car);

/* pieces.c: the six pieces lie between three planes through the body's bounds. */

/* Cuts triangles of the body at the planes, those that reach furthest across first, as far as that
 * adds no more than `most`. */
bool cut_body(struct pool *pool, struct model *model, const struct bounds *body, uint32_t most);

uint32_t piece_at(const struct bounds *body, struct vec place);

/* For each corner of the model, how much it dents: from 0, where several pieces meet, to 1. */
const double *find_softness(struct pool *pool, const struct model *model,
                            const struct bounds *body);

/* Moves a corner to where it lies in a body set. `strength` is the set's number times its softness.
 */
void dent_corner(const struct bounds *body, double strength, struct model_corner *corner);

/* car_mesh.c: a POD mesh, triangle by triangle. */

struct car_mesh {
    struct making *m;
    struct key_set vertices;
    struct list faces;
};

struct car_mesh car_mesh_start(struct making *m);

/* The corners are in the scene's axes, and their normals count if `face` is smooth. It gives all
 * but the shape. A triangle that is too small for fixed point is passed over. */
void car_mesh_add(struct car_mesh *mesh, const struct model_corner corners[3], podfmt_face face);

/* Stores the triangles so far, and starts anew. `box` may be NULL. */
bool car_mesh_store(struct car_mesh *mesh, struct mesh *to, struct box *box, bool named);

/* stand_ins.c: both follow the car's body as it is stored. */

bool build_proxies(struct making *m);
bool build_shadows(struct making *m, double ground);

#endif
