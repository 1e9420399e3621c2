/* One call of podfmt_set_scene. The model's nodes are first sorted into parts, by the exported node
 * that each stands for; then each kind of part is compared with the file. Errors stick, and undo
 * the whole edit. */
#ifndef MAKE_TRACK_UPDATE_H
#define MAKE_TRACK_UPDATE_H

#include "core/voice.h"
#include "make/track/painter.h"
#include "scene/track_scene.h"

/* A node of the model, with those under it that are only its pieces. */
struct model_part {
    const char *name;
    struct list nodes;  /* indexes into the model's */
    struct frame frame; /* of the first */
    uint64_t triangle_count;
    bool has_head; /* the node of its name has come, and not only pieces */
    bool is_copy;  /* there is more of the exported node than was exported */
};

struct update {
    struct edit edit;
    struct pool pool;    /* until the call ends */
    struct pool scratch; /* until update_clear_scratch */
    struct arena scratch_arena;
    struct voice voice;
    const podfmt_options *options;
    const podfmt_scene *exported, *model;
    uint32_t flags;
    struct list *parts;    /* for each exported node, its struct model_part: the original first */
    struct list newcomers; /* the parts that stand for none, and have triangles */
    struct list notes;     /* podfmt_error; they are told when all has gone well */
};

static inline bool update_ok(const struct update *u)
{
    return edit_ok(&u->edit);
}

static inline struct track *update_track(const struct update *u)
{
    return u->edit.file->root;
}

static inline const podfmt_node *exported_node(const struct update *u, uint32_t index)
{
    return (const podfmt_node *)u->exported->nodes.items + index;
}

static inline struct origin exported_origin(const struct update *u, uint32_t index)
{
    return ((const struct origin *)u->exported->origins.items)[index];
}

static inline struct model_part *part_at(const struct list *parts, uint32_t index)
{
    return (struct model_part *)parts->items + index;
}

static inline uint32_t part_node_index(const struct model_part *part, uint32_t index)
{
    return ((const uint32_t *)part->nodes.items)[index];
}

static inline const podfmt_node *part_node(const struct update *u, const struct model_part *part,
                                           uint32_t index)
{
    return (const podfmt_node *)u->model->nodes.items + part_node_index(part, index);
}

/* Whether the model lacks the exported node itself; it may have copies. */
static inline bool update_lacks(const struct update *u, uint32_t index)
{
    return u->parts[index].count == 0 || part_at(&u->parts[index], 0)->is_copy;
}

/* Each message starts with `name`. */
void update_note(struct update *u, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
void update_warn(struct update *u, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
void update_refuse(struct update *u, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

void update_clear_scratch(struct update *u);

/* Refuses a place that fixed point cannot hold. */
bool update_fits(struct update *u, const char *name, struct vec place);

/* Whether nodes of this role were in the exported model, so that their absence means something. */
bool update_showed(const struct update *u, uint32_t role);

/* A started painter for the track's own pages, or for a prop's. */
struct painter update_painter(struct update *u, struct texture_set *set, const char *prefix,
                              const struct list *users);

/* parts.c */

void sort_into_parts(struct update *u);

/* Whether the name is `stem` and a number, before any ending. */
bool is_numbered(const char *name, const char *stem);

/* These are in the scratch memory, in the scene's frame, and without paint. */
struct shape node_outline(struct update *u, const podfmt_node *node);
struct shape part_outline(struct update *u, const struct model_part *part);

struct bounds part_extent(const struct update *u, const struct model_part *part);

/* locate.c */

/* Where a part puts a shape that was exported at `old`. */
struct location {
    struct frame frame;
    bool same_shape; /* if not, the frame is the one that most likely goes with the new shape */
    bool moved;
};

/* `own` is in its own frame, and `given` in the scene's. */
struct location locate(struct pool *pool, const struct shape *own, const struct frame *old,
                       const struct shape *given, const struct frame *transform);

/* How much an editor's rounding of `frame` may shift the corners of `own`. */
double placing_slack(const struct shape *own, const struct frame *frame);

/* placed.c: the lists of records that stand somewhere, such as placements and lights. Records are
 * changed in place at once, but come and go only in placed_finish, so that origins stay true. */

struct placed_changes {
    struct list leaving, arriving;
};

/* Puts the record of exported node `index` at `frame`; or a copy of it, if the part is one. Unless
 * `turned`, only the origin counts. Returns the record to be changed further, or NULL after a
 * failure. */
void *placed_put(struct update *u, struct placed_changes *changes, uint32_t index,
                 const struct model_part *part, const struct frame *frame, bool turned);

/* Removes it. */
void placed_remove(struct update *u, struct placed_changes *changes, uint32_t index);
void placed_finish(struct update *u, struct placed_changes *changes);

/* Warns of changes to a node that has no record of its own. `advice` follows "it only". */
void update_only_shown(struct update *u, uint32_t node, const char *advice);

/* The steps, in their order. */
void update_sectors(struct update *u);
void update_props(struct update *u);
void update_actors(struct update *u);
void update_markers(struct update *u);
void update_trails(struct update *u);
void update_smx(struct update *u);

#endif
