#ifndef DRAW_CAMERA_H
#define DRAW_CAMERA_H

#include "draw/stage.h"
#include "draw/view.h"

/* In the scene's frame. */
struct camera {
    struct vec eye, right, up, forward;
    double yaw, pitch;
    double scale; /* pixels for a meter: at a distance of 1, or in a map */
    double near;  /* nothing nearer is drawn, except in a map */
    bool is_map;  /* without perspective */
};

podfmt_status place_camera(const podfmt_stage *stage, const struct view *view,
                           struct camera *camera, podfmt_error *error);

void describe_camera(const podfmt_stage *stage, const struct camera *camera, double zoom,
                     podfmt_camera *found);

#endif
