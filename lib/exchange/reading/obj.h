/* An OBJ as its lines give it. Its faces may name vertices that come later, and a group may be
 * taken up again, so meshes are made only once all is read. */
#ifndef EXCHANGE_READING_OBJ_H
#define EXCHANGE_READING_OBJ_H

#include "exchange/reading/mesh.h"
#include "exchange/reading/mtl.h"

/* From 1; 0 is none. */
struct obj_corner {
    uint32_t position, uv, normal;
};

/* A face or a line, whose corners follow it. */
struct obj_element {
    uint32_t corner_count : 31, is_line : 1;
    uint32_t material; /* its number in the libraries, plus 1 */
    uint32_t line_number;
};

/* An object, or a group. */
struct obj_part {
    const char *name, *path;
    struct buffer elements;
    bool has_points;
};

struct obj {
    struct model *model;
    struct mtl mtl;
    struct mesh given; /* only its attributes, each with as many items as the file gives */
    struct list parts;
};

/* Adds a node for each part. */
void obj_place_parts(struct obj *obj);

#endif
