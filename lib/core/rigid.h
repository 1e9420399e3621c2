/* Frames that neither scale, shear nor mirror. A file's rotation is any nine numbers, but an
 * editor's object can only be moved, turned and scaled. */
#ifndef CORE_RIGID_H
#define CORE_RIGID_H

#include "core/vector.h"

static inline bool frame_axes_near(const struct frame *a, const struct frame *b, double tolerance)
{
    return vec_distance(a->x, b->x) <= tolerance && vec_distance(a->y, b->y) <= tolerance &&
           vec_distance(a->z, b->z) <= tolerance;
}

/* The rigid frame at the same origin that points the same way, with its y as near as may be. It is
 * not turned at all if those two axes are flat. */
static inline struct frame frame_made_rigid(const struct frame *frame)
{
    struct vec z = vec_unit(frame->z), x = vec_cross(vec_unit(frame->y), z);
    if (vec_length(x) < 1e-3)
        return frame_at(frame->origin);
    x = vec_unit(x);
    return (struct frame){x, vec_cross(z, x), z, frame->origin};
}

static inline bool frame_is_rigid(const struct frame *frame, double tolerance)
{
    struct frame rigid = frame_made_rigid(frame);
    return frame_axes_near(frame, &rigid, tolerance);
}

/* The opposite of a rigid frame. */
static inline struct frame frame_undoing(const struct frame *f)
{
    return (struct frame){{f->x.x, f->y.x, f->z.x},
                          {f->x.y, f->y.y, f->z.y},
                          {f->x.z, f->y.z, f->z.z},
                          vec_scale(frame_turn_back(f, f->origin), -1)};
}

#endif
