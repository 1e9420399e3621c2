/* A scene on its way from another program's file. The first fault ends the job, so a reader goes on
 * only while model_ok. */
#ifndef EXCHANGE_READING_MODEL_H
#define EXCHANGE_READING_MODEL_H

#include "core/vector.h"
#include "exchange/text_set.h"

/* Odd things that a model may have many of. Each is said once, with a count. */
enum oddity {
    ODD_SHAPE_KEYS,
    ODD_BONES,
    ODD_POINTS,
    ODD_CURVES,
    ODD_MISSING_LIBRARY,
    ODD_MISSING_MATERIAL,
    ODD_BROKEN_MATERIAL,
    ODD_MISSING_TEXTURE,
    ODD_BROKEN_TEXTURE,
    ODDITY_COUNT
};

struct model {
    struct job *job;
    podfmt_folder *folder;
    const char *name;
    struct list nodes, materials, images;
    struct key_set files;     /* the places in the folder of those that were read */
    struct text_set pictures; /* their files, each with its image plus 2, or 1 for none */
    uint32_t blank_material;  /* plus 1 */
    struct {
        podfmt_error first;
        uint32_t count;
    } oddities[ODDITY_COUNT];
};

static inline bool model_ok(const struct model *model)
{
    return job_ok(model->job);
}

/* Both end the job with a message that starts with the model's name, and return false. */
bool model_fail(struct model *model, podfmt_status code, const char *format, ...) PRINTF_LIKE(3, 4);
bool model_damaged(struct model *model, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts steps that take no memory against the job's limit. Returns model_ok. */
bool model_work(struct model *model, uint64_t steps);

/* Tells the listener how far the reading is, from 0 to 1. */
void model_progress(struct model *model, double done);

void model_notice(struct model *model, enum oddity oddity, const char *format, ...)
    PRINTF_LIKE(3, 4);
void model_warn_of_oddities(struct model *model);

/* A copy with a NUL, in which bytes that are not UTF-8 are taken as Latin-1; "" after an error. */
const char *model_text(struct model *model, const char *text, size_t size);

/* A node's name, for a message. */
const char *shown_name(const char *name);

/* The path that a node's children have. */
const char *path_below(struct model *model, const char *path, const char *name);

/* White, with the alpha that stands for no color. */
podfmt_material material_named(const char *name);

/* Keeps a color that is wholly clear apart from no color. */
float given_alpha(double alpha);

/* Both give the material's index. The blank one is for faces that have none. */
uint32_t model_keep_material(struct model *model, const podfmt_material *material);
uint32_t model_blank_material(struct model *model);

/* The readers */

void read_gltf(struct model *model, const uint8_t *data, size_t size);
void read_obj(struct model *model, const uint8_t *data, size_t size);

/* Adds the rows of x, y and z in the file of this name as a line. */
void read_line_table(struct model *model, const char *name);

#endif
