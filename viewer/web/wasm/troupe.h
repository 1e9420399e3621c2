/* The open file and those that are shown with it, as scenes on one stage. */
#ifndef WEB_TROUPE_H
#define WEB_TROUPE_H

#include "core/vector.h"

#include <podfmt/podfmt.h>
#include <stdbool.h>

enum {
    MAX_COMPANIONS = 15
};

struct troupe {
    podfmt_scene *scenes[MAX_COMPANIONS + 1]; /* the open file's, and then its companions' */
    size_t count;
    size_t base; /* the one over which the others are laid */
    podfmt_stage *stage;
    struct frame axes; /* from the scenes' to the file's */
};

/* What web_set_view has chosen. */
extern podfmt_options *view;

/* Whether the page's last offer of further files had this number. */
bool has_offer(uint32_t number);

/* On failure the call fails, or has a record "wanted" for each offered file that it must be given
 * first. The troupe is to be freed in any case. */
bool troupe_make(struct troupe *troupe, podfmt_options *options);
void troupe_free(struct troupe *troupe);

/* Makes the call fail. A link names a choice without the command's dashes. */
void put_choice_error(const podfmt_error *error);

/* Puts a point of the scenes, as three doubles in the file's axes. */
void put_point(const char *key, const struct troupe *troupe, struct vec point);

static inline struct vec placed_vertex(const podfmt_node *node, const struct frame *frame,
                                       size_t vertex)
{
    return frame_place(frame, vec_of_floats(node->positions + 3 * vertex));
}

static inline void add_node_bounds(struct bounds *box, const podfmt_node *node)
{
    struct frame frame = frame_of_transform(node->transform);
    for (size_t i = 0; i < node->vertex_count; i++)
        bounds_add(box, placed_vertex(node, &frame, i));
}

#endif
