/* Models of cars and tracks, built from boxes, wheels, lumps and roads. Cars face +z; +y is up. */
#ifndef TESTS_TOY_H
#define TESTS_TOY_H

#include "pile.h"

#include <podfmt/podfmt.h>

enum {
    TOY_NODES = 24,
    /* Materials */
    TOY_RED = 0,
    TOY_BLUE,
    TOY_BLACK,
    TOY_GLASS,   /* white, and half clear */
    TOY_PICTURE, /* green on the left half of its image, and yellow on the right */
    TOY_MATERIALS
};

struct toy {
    podfmt_node nodes[TOY_NODES];
    struct pile positions[TOY_NODES], normals[TOY_NODES], uvs[TOY_NODES], materials[TOY_NODES];
    size_t node_count;
    podfmt_material palette[TOY_MATERIALS];
    podfmt_simplify_fn simplify;
    /* For the triangles that follow. */
    uint32_t material;
    float steering; /* the angle of a wheel */
};

struct spot {
    float x, y, z;
};

struct toy toy_start(void);

/* What follows goes into this node. */
podfmt_node *toy_node(struct toy *toy, const char *name);

/* It is shaded flat. Its u runs from 0 to 1 as z does from -2 to 2. */
void toy_triangle(struct toy *toy, struct spot a, struct spot b, struct spot c);
void toy_box(struct toy *toy, struct spot low, struct spot high);
void toy_wheel(struct toy *toy, struct spot center, float radius, float width, int sides);

/* A smooth ellipsoid of about 4 * rings * rings triangles. */
void toy_lump(struct toy *toy, struct spot center, struct spot half, int rings);

/* Wheels of radius 0.4 at x = -0.9 or 0.9, y = 0.4, and z = 1.3 or -1.1: front right, rear right,
 * front left and rear left. Each has a node of its name, or goes into the last node for NULL. */
void toy_wheels(struct toy *toy, const char *const names[4], int sides);

/* A red "body" from (-0.8, 0.3, -2) to (0.8, 1, 2), with a blue "cab" on its rear half. */
struct toy toy_body(void);

/* A VOB without triangles. Its layers main, TURBO, GTR and cage make the variants FXO and FXR.
 * Objects 1 and 2 are calipers, 0.75 to the side, 0.3 up, and 1.5 before and 1.5 behind the origin;
 * object 3 marks a wing. Free it. */
podfmt_file *toy_donor(void);

/* A band, level from side to side, through `count` places of its middle. It comes back to the first
 * after `count` pieces, of which it has only the first `pieces`. */
void toy_road(struct toy *toy, const struct spot *middle, size_t count, size_t pieces, float width);

/* A node that is a polyline. */
podfmt_node *toy_line(struct toy *toy, const char *name, const struct spot *points, size_t count);

/* The toy's scene, or NULL. It frees the toy. */
podfmt_scene *toy_finish(struct toy *toy, const podfmt_options *options);

#endif
