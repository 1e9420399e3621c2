/* New cars and tracks, from a scene. */
#ifndef PODFMT_MAKE_H
#define PODFMT_MAKE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a file of `layout` from a model, as `pod-viewer new` does. Free it with podfmt_file_free.
 *
 *     podfmt_layout layout = {PODFMT_KIND_CAR, 4};
 *     podfmt_options_choose(options, "name", "TAXI", NULL);
 *     podfmt_file *taxi = podfmt_make(&layout, model, scorp, NULL, options, &error);
 *
 * A layout without a release gets that of the choice "release", or else the donor's, or retail.
 * `donor` is NULL or a file of the same kind, in any version: it gives all that a model cannot. The
 * options' twin, if any, is the donor's other version. The options' choices fit the model, and
 * their listener hears what was decided. Without the choice "name", the options' name serves.
 *
 * `*skin` gets the picture that belongs beside a VOB, or else NULL. Free it with podfmt_image_free.
 * `skin` may be NULL.
 *
 * Fails with PODFMT_ERROR_ARGUMENT for a layout that cannot be made or a wrong choice; _VALUE for a
 * model or a donor that will not do; or with _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_make(const podfmt_layout *layout, const podfmt_scene *model,
                                    const podfmt_file *donor, podfmt_image **skin,
                                    const podfmt_options *options, podfmt_error *error);

/* Builds anew what follows from a car's shape: a POD car's proxies and shadows, or a VOB's shadow
 * mesh and collision hull. A failed call changes nothing. Fails with PODFMT_ERROR_VALUE for a file
 * that has none of these, or a car without a body; or with _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_rebuild(podfmt_file *file, const podfmt_options *options,
                                        podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
