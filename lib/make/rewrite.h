/* One call of podfmt_set_node. Errors stick, and undo the whole edit. */
#ifndef MAKE_REWRITE_H
#define MAKE_REWRITE_H

#include "core/edit.h"
#include "make/shape.h"
#include "scene/builder.h"

struct rewrite {
    struct edit edit;
    struct pool pool;
    const podfmt_scene *scene;
    const podfmt_node *node;
    const podfmt_node *old; /* the scene's node of that name, or NULL */
    struct shape given, own;
    uint32_t material_count; /* of `given` */
    unsigned differences;    /* OTHER_* */
    uint32_t flags;
    podfmt_warning_fn warn;
    void *user;
    bool changed;
};

static inline bool rewrite_ok(const struct rewrite *r)
{
    return edit_ok(&r->edit);
}

/* Fails the call, with a message that starts with the node's name. Returns false. */
bool rewrite_refuse(struct rewrite *r, podfmt_status code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Tells the caller, in a message that starts with the node's name. `path` is the record that it is
 * about, or NULL for the node's own. */
void rewrite_warn(struct rewrite *r, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);

/* Refuses a point that fixed point cannot hold. */
bool rewrite_fix_point(struct rewrite *r, struct vec point, podfmt_vec3 *fixed);

void rewrite_car_node(struct rewrite *r);
void rewrite_vob_node(struct rewrite *r);

#endif
