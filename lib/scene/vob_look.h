/* Where a VOB's objects stand and how its colors are painted, for the scene and for the way back.
 * Points and frames are in the file's axes. */
#ifndef SCENE_VOB_LOOK_H
#define SCENE_VOB_LOOK_H

#include "core/vector.h"
#include "lfs/vob.h"

enum {
    VOB_MAX_COLORS = 256, /* a triangle names its color, layer and group in a byte each */
    VOB_MAX_LAYERS = 256,
    VOB_MAX_GROUPS = 256,
    VOB_MAPPING_SPANS = 1
};

enum vob_direction {
    FROM_NOWHERE,
    FROM_FRONT,
    FROM_BACK,
    FROM_RIGHT,
    FROM_LEFT,
    FROM_TOP,
    FROM_UNDER
};

static inline struct vob_object *vob_object_at(const struct vob *vob, uint32_t index)
{
    return (struct vob_object *)vob->objects.items + index;
}

/* From the object to the scene, in the file's axes; the first object's position lifts them all. */
struct frame vob_object_frame(const struct vob *vob, uint32_t index);

/* Whether all of the object is drawn again, mirrored in the car's x. */
bool vob_is_doubled(const struct vob *vob, uint32_t index);

/* A triangle's corners in its object. False if a point is not there. */
bool vob_read_corners(const struct vob_object *object, const podfmt_vob_triangle *triangle,
                      struct vec corners[3]);

/* The records that a color leads to. From the first that is not there, they are NULL. */
struct vob_look {
    const struct vob_color *color;
    const struct vob_mapping *mapping;
    const struct vob_cutout *cutout;
    const struct vob_page *page;
    bool textured;
    bool mirrored; /* of a mirrored copy, and unlike what the stored triangles would show there */
    double sin, cos;
};

struct vob_look vob_find_look(const struct vob_object *object, uint32_t color, bool mirrored);

/* Whether a texture from this direction changes along x. */
bool vob_projects_x(uint8_t direction);

/* Whether a mirrored copy is projected from where it is, and not from its stored triangle. */
bool vob_spans(const struct vob_mapping *mapping, const struct vob_page *page);

/* The texture coordinates, with v running down, of a point as it is drawn in its object. */
void vob_project(const struct vob_look *look, struct vec point, double *u, double *v);

#endif
