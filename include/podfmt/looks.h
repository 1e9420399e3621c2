/* What a Live for Speed car looks like in a scene: which of its layers, and with what textures. */
#ifndef PODFMT_LOOKS_H
#define PODFMT_LOOKS_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A whole car among the layers of a file. In a mask, bit n stands for layer n. */
typedef struct podfmt_variant {
    char name[12]; /* "XRT". Which name the game gives to these layers is inferred */
    uint32_t layers;
} podfmt_variant;

typedef struct podfmt_layers {
    uint32_t chosen; /* what a scene takes, as PODFMT_OPTION_LAYERS has it: 0 is every layer */
    uint32_t used;   /* the layers that have triangles */
    uint32_t variant_count;
    podfmt_variant variants[16]; /* known by the names of the layers, so mods have them too */
} podfmt_layers;

/* The options choose the layers of their "variant", those that their "layers" names, and those of
 * PODFMT_OPTION_LAYERS, all together. A kind without layers gives zeros, whatever is chosen.
 * Fails with PODFMT_ERROR_ARGUMENT for a layer or a variant that the file lacks. */
PODFMT_API podfmt_status podfmt_get_layers(const podfmt_file *file, const podfmt_options *options,
                                           podfmt_layers *layers, podfmt_error *error);

/* Gives the picture of a texture, from podfmt_image_new or podfmt_read_picture; the library frees
 * it. `name` is the file's own for it, without an extension: distrust it. `skin` is 1 for the car's
 * paint, and otherwise 0. `options` are those of the call that asks.
 *
 * Without a picture it returns NULL. If it leaves `error` alone or sets PODFMT_ERROR_PATH, the
 * texture is missing. With _MEMORY or _STOPPED the scene fails, and with any code if this is the
 * skin and the choice "skin" was made. Any other error becomes a warning of the scene. */
typedef podfmt_image *(*podfmt_texture_fn)(void *user, const char *name, int32_t skin,
                                           const podfmt_options *options, podfmt_error *error);

/* podfmt_scene_new asks `find` once for each texture that it needs, and puts the pictures among the
 * scene's images, with "" for a path. The material's color multiplies such an image. It names the
 * missing ones in one note. NULL removes the callback. */
PODFMT_API void podfmt_options_set_textures(podfmt_options *options, podfmt_texture_fn find,
                                            void *user);

#ifdef __cplusplus
}
#endif

#endif
