/* One call of podfmt_make or podfmt_rebuild. Errors stick, in the pool. */
#ifndef MAKE_MAKING_H
#define MAKE_MAKING_H

#include "core/choices.h"
#include "core/edit.h"
#include "core/file.h"
#include "core/pool.h"

#include <podfmt/make.h>

struct making {
    /* For podfmt_make, the file starts as podfmt_file_new gives it. The edit's error is the call's.
     */
    struct edit edit;
    struct pool pool; /* freed at the end of the call */
    struct voice voice;
    const podfmt_options *options; /* never NULL */

    /* Only for podfmt_make. */
    const podfmt_scene *scene;
    const podfmt_file *donor; /* of the file's kind, or NULL */
    const char *name;         /* chosen, or from the options' name; may be "" */
    podfmt_image *skin;       /* for a maker to set; freed if the call fails */
};

static inline bool making_ok(const struct making *m)
{
    return edit_ok(&m->edit);
}

/* Fails the call with PODFMT_ERROR_VALUE, unless it has failed. Returns false. */
bool making_refuse(struct making *m, const char *format, ...) PRINTF_LIKE(2, 3);

/* The rows of the table in make.c. */
void make_car(struct making *m);
void rebuild_car(struct making *m);
void make_vob(struct making *m);
void rebuild_vob(struct making *m);
void make_track(struct making *m);

#endif
