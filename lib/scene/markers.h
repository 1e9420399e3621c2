/* The shapes that show a track's markers. Everything is in the scene's axes. */
#ifndef SCENE_MARKERS_H
#define SCENE_MARKERS_H

#include "scene/builder.h"

/* The material of a PODFMT_ROLE_* from PODFMT_ROLE_START on. */
podfmt_material marker_look(uint32_t role);
uint32_t marker_material(struct builder *b, uint32_t role);

/* A wedge of a car's size that points along +z. */
podfmt_node marker_wedge(struct builder *b, uint32_t role);

/* A double pyramid around the origin, drawn out toward +z. */
podfmt_node marker_diamond(struct builder *b, uint32_t role);

/* Adds the triangles so far as a checkpoint, which is numbered from 0. */
void marker_add_checkpoint(struct builder *b, uint32_t number, const char *path);

#endif
