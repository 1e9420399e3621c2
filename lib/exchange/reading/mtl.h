/* The materials of an OBJ. */
#ifndef EXCHANGE_READING_MTL_H
#define EXCHANGE_READING_MTL_H

#include "exchange/reading/model.h"
#include "exchange/reading/span.h"

struct mtl_material {
    podfmt_material material;
    const char *library;        /* the name of the file that defines it, or NULL */
    double offset[2], scale[2]; /* of the texture's coordinates, while v runs up */
    double alpha;               /* NaN if none is given */
    bool has_color, has_alpha_map;
    uint32_t index; /* among the model's materials, plus 1, once a face has it */
};

/* Start with zeros, the model and the job. */
struct mtl {
    struct model *model;
    struct text_set names, libraries;
    struct list materials; /* by the numbers of their names */
    bool lacks_library;
};

/* Reads the files that an `mtllib` line names. */
void mtl_read_libraries(struct mtl *mtl, struct span names);

/* The number of the material of this name, which a library may define later. */
uint32_t mtl_number(struct mtl *mtl, struct span name);

/* Makes it one of the model's, with its texture. NULL after an error. */
const struct mtl_material *mtl_use(struct mtl *mtl, uint32_t number);

#endif
