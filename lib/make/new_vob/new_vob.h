/* The steps that give a Live for Speed car a new body. new_vob.c runs them. Models lie in the
 * scene's axes, about the origin of the file's first object. */
#ifndef MAKE_NEW_VOB_NEW_VOB_H
#define MAKE_NEW_VOB_NEW_VOB_H

#include "make/model/car_model.h"
#include "make/vob_rewrite.h"

#include <podfmt/looks.h>

enum {
    LOD_VISIBLE,
    LOD_SHADOW,
    LOD_HULL,
    LODS
};

enum {
    TYPE_CALIPER = 1
};

/* variant.c: the car that is replaced, among those that share the file. */

struct variant {
    podfmt_layers all;
    uint32_t layers;
    uint8_t home;    /* the layer that gets what is new */
    uint32_t others; /* a bit for each of `all.variants` that has further layers */
    /* For each of `layers`, those that take it over, so that the others stay whole. */
    uint32_t heirs[VOB_LAYERS];
    bool spoils_others; /* no layer is its own, so they get what is new too */
    /* Its old triangles of each LOD, as stored and as drawn. */
    uint32_t stored[LODS], drawn[LODS];
};

/* `layers` is a mask, and 0 is all. */
struct variant variant_of(const struct vob *vob, const podfmt_layers *all, uint32_t layers);

/* Takes the triangles of `first_lod` and above out of the variant, but for the brake calipers. */
bool variant_clear(struct making *m, const struct variant *variant, uint8_t first_lod);

/* What is drawn of these layers of the file as it is now, without the brake calipers. */
bool variant_model(struct making *m, uint32_t layers, struct model *model);

/* Says which cars of the file have the new body, and which do not. */
void variant_tell(struct making *m, const struct variant *variant);

/* fit.c */

/* The centers of the left wheels, front and rear. False if the file does not tell. */
bool find_hubs(const struct vob *vob, struct vec hubs[2]);

/* The call's model without its wheels, in the place of the variant's body. */
bool take_fitted_body(struct making *m, const struct variant *variant, struct model *body);

/* glass.c: afterwards glass has plain materials for which material_is_glass holds, only what has
 * holes is a cutout, and what is all hole is gone. */
bool sort_out_glass(struct pool *pool, struct model *model);

/* skin.c: sets the call's skin, and makes each triangle's material an index into `chains`. */
bool paint_skin(struct making *m, struct model *model, struct list *chains);

/* store.c */

struct vob_mesh {
    const struct model_triangle *triangles;
    uint32_t count;
    const struct vob_chain *chains; /* for the triangles' materials */
    uint32_t chain_count;
    uint8_t lod;
};

/* How many triangles the file needs for them, if those that mirror each other are stored once. */
uint32_t count_as_stored(const struct model_triangle *triangles, uint32_t count);

/* Adds it to the variant. A shadow or a hull is stored as count_as_stored has it. */
bool store_mesh(struct making *m, const struct variant *variant, const struct vob_mesh *mesh);

/* hull.c */

enum {
    MOST_HULL_TRIANGLES = 48 /* on the way */
};

/* A closed, convex surface through some of the points, their mirror images and the corners of
 * `core`, which is a box with some volume. It has up to `drawn` triangles, and needs up to
 * `stored`; or else the box's 12. Returns how many. */
uint32_t build_hull(const struct vec *points, uint32_t count, const struct bounds *core,
                    uint32_t drawn, uint32_t stored, struct model_triangle *triangles);

/* stand_ins.c: the shadow mesh and the collision hull, for a variant that was cleared of them. */
bool build_stand_ins(struct making *m, const struct variant *variant, const struct model *body);

#endif
