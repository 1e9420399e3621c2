/* The mode that reads: into a model, or past a listener. */
#ifndef CORE_READ_H
#define CORE_READ_H

#include "core/file.h"
#include "core/input.h"
#include "core/mode.h"

/* One try at reading an input as one layout. */
struct pass {
    struct input *input;
    const struct format *format;
    podfmt_layout layout;
    const podfmt_options *options;
    const struct listener *stream; /* NULL to load. A stream keeps no lists */
    uint64_t work;                 /* what is left of the file's budget, before and after */
    const podfmt_file *original;   /* when copying: the file that the input was saved from */
    struct read_plan plan;
    /* Results */
    uint64_t reached;
    uint32_t marks[MARK_COUNT];
};

/* The file, or NULL. A stream's has only what lies outside lists. `error` is not NULL. */
podfmt_file *read_pass(struct pass *pass, podfmt_error *error);

#endif
