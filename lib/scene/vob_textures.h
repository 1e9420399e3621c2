/* The pictures that the caller supplies for a VOB's pages, as the images of its scene. */
#ifndef SCENE_VOB_TEXTURES_H
#define SCENE_VOB_TEXTURES_H

#include "scene/builder.h"

/* Start with zeros and the builder. */
struct vob_textures {
    struct builder *b;
    struct list asked;
};

/* Gives the material its image, if it names a texture and there is a picture for that. */
void vob_dress(struct vob_textures *textures, podfmt_material *material);

void vob_name_missing(const struct vob_textures *textures);

#endif
