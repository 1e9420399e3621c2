/* What the name of a model's material says of its faces. docs/tracks.md has the rules. */
#ifndef SCENE_MATERIAL_NAMES_H
#define SCENE_MATERIAL_NAMES_H

#include <podfmt/records.h>
#include <podfmt/scene.h>

#include <stdbool.h>

/* Where the part that read_pod_material takes starts, after any prefix that ends in _; or NULL. */
const char *find_pod_material(const char *name, podfmt_face *face);

struct surface {
    uint32_t flags; /* PODFMT_FACE_* and the surface type */
    bool by_slope;  /* neither road nor wall yet: surface_flags decides */
};

/* What the words of a material's name say, in any letter case: "road", "wall", "scenery" (neither),
 * "hidden" (not drawn), and "surface" with a number to 255 after it. */
struct surface surface_of_name(const char *name);

/* The flags that any material's name gives its faces, before their slope has a say. */
uint32_t flags_of_material(const char *name);

/* Whether `given` stands for `own`, a material of the exported scene: by its name, or by that with
 * other flags and a color of somebody's choice. */
bool stands_for(const podfmt_material *given, const char *name, const podfmt_material *own);

/* The length of a name without an ending such as ".001", which Blender gives to a second one. */
size_t length_without_ending(const char *name);

#endif
