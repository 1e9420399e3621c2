/* The files that a model names. */
#ifndef EXCHANGE_READING_FILES_H
#define EXCHANGE_READING_FILES_H

#include "exchange/reading/model.h"

struct found_file {
    const char *name;    /* in the folder; "" for what the model holds itself */
    const uint8_t *data; /* NULL if it was not found */
    size_t size;
    podfmt_error cause; /* of that */
};

/* In any letter case. */
bool has_ending(const char *name, const char *ending);

/* What follows the last slash or backslash. */
const char *name_after_folders(const char *name);

/* The file of just this name in the folder. Only a lack of memory or a limit ends the job. */
bool get_file(struct model *model, const char *name, struct found_file *file);

/* The file that the one called `naming` gives as `given`. */
bool find_file(struct model *model, const char *naming, const char *given, struct found_file *file);

/* Both give the index of an image, or -1 with a warning. A file is decoded only once. */
int32_t image_of_bytes(struct model *model, const char *name, const struct found_file *file);
int32_t image_of_file(struct model *model, const char *naming, const char *given);

#endif
