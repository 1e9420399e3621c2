/* Scenes and files as pictures. The same choices give the same pixels under every compiler.
 *
 * The choices are size, samples, background, view, reverse, yaw, pitch, zoom, eye and show.
 * The camera stands at "eye", or else where "view" puts it. At yaw 0 it looks along the scene's -z;
 * more yaw turns it to its left, and more pitch looks down. Without them, it looks at the middle
 * from an eye, and down the road from the start. From the top there is no perspective and no pitch:
 * the eye is the map's middle, and the file's +y is up unless there is a yaw.
 *
 * Points and directions here are in meters, in the axes of the (first) file, where z is up. */
#ifndef PODFMT_DRAW_H
#define PODFMT_DRAW_H

#include "looks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Draws the scene of `file`, or its pictures as one sheet, which has the size at which none is
 * scaled unless one is chosen. The scenes of the `with_count` files of `with`, such as a layout or
 * paths, are laid over it. The listener hears why the picture may not be what was meant, and of
 * choices that do nothing for these files. Free the result with podfmt_image_free.
 *
 * Fails with PODFMT_ERROR_VALUE for a file with nothing to draw, or as podfmt_scene_new,
 * podfmt_picture_to_rgba and podfmt_stage_draw do. */
PODFMT_API podfmt_image *podfmt_draw(const podfmt_file *file, const podfmt_file *const *with,
                                     size_t with_count, const podfmt_options *options,
                                     podfmt_error *error);

/* Hands `write` an SVG of paths, layouts and the roads of POD tracks, from the top and in meters.
 * Unless "show" is chosen, it has the grid, the checkpoints and the lines; the copy of the options
 * that says so comes from malloc. Fails as podfmt_draw does, with PODFMT_ERROR_VALUE for another
 * kind, _ARGUMENT for another "view", or _IO. */
PODFMT_API podfmt_status podfmt_draw_map(const podfmt_file *file, const podfmt_file *const *with,
                                         size_t with_count, podfmt_write_fn write, void *user,
                                         const podfmt_options *options, podfmt_error *error);

/* Scenes made ready to be drawn many times, with the memory that drawing needs. */
typedef struct podfmt_stage podfmt_stage;

/* `with` is as for podfmt_draw. The stage copies what it needs, so the scenes may be freed at once.
 * It keeps the allocator and the limit of `options`. Free it with podfmt_stage_free.
 * Fails with PODFMT_ERROR_MEMORY, or with _LIMIT, as for over 4,000,000 triangles. */
PODFMT_API podfmt_stage *podfmt_stage_new(const podfmt_scene *scene,
                                          const podfmt_scene *const *with, size_t with_count,
                                          const podfmt_options *options, podfmt_error *error);
PODFMT_API void podfmt_stage_free(podfmt_stage *stage);

/* Choosing this eye, yaw and pitch draws the same picture; "view" stays only if it was top. */
typedef struct podfmt_camera {
    double eye[3];
    double yaw, pitch, zoom;
    double right[3], up[3], forward[3]; /* of length 1 */
    double pixel;                       /* the meters that a pixel covers at the stage's middle */
    double radius;                      /* of all that is on the stage */
} podfmt_camera;

/* Draws one frame, and fills `camera` unless that is NULL. The picture belongs to the stage, and
 * lasts until its next frame. Start slots, checkpoints and lines are drawn if "show" names them,
 * for the way round that "reverse" chooses; other markers whenever the scene holds them.
 *
 * Fails with PODFMT_ERROR_VALUE for the view from a start that is not there; with _LIMIT, also if
 * faces cover each pixel so often that drawing would seem to hang; or with _MEMORY or _STOPPED. */
PODFMT_API const podfmt_image *podfmt_stage_draw(podfmt_stage *stage, const podfmt_options *options,
                                                 podfmt_camera *camera, podfmt_error *error);

typedef struct podfmt_ground {
    double point[3];
    double normal[3]; /* of length 1, and upward */
    int32_t under;    /* 1 if it lies straight under the point that was given, else 0 */
} podfmt_ground;

/* Finds the first ground straight under `point`; where there is none, the nearest. Ground is each
 * face of a PODFMT_ROLE_GROUND or _HIDDEN node that slopes by at most 60 degrees. To follow a road
 * under a bridge, give a point a meter or two above the last result.
 * Fails with PODFMT_ERROR_VALUE for a stage without any. */
PODFMT_API podfmt_status podfmt_stage_ground(const podfmt_stage *stage, const double point[3],
                                             podfmt_ground *ground, podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
