/* The markers of a changed model that are places or planes. */
#include "core/rigid.h"
#include "make/match.h"
#include "make/track/race.h"
#include "make/track/update.h"

static bool is_start(uint32_t role)
{
    return role == PODFMT_ROLE_START || role == PODFMT_ROLE_REVERSE_START;
}

static void tell_placed(struct update *u, uint32_t node, const struct model_part *part)
{
    if (part->is_copy)
        update_note(u, part->name, "is new, as a copy of %s", exported_node(u, node)->name);
    else
        update_note(u, part->name, "was moved");
}

/* Places */

/* In an OBJ, and in a scene, a place has triangles to show it by. */
static bool locate_place(struct update *u, const podfmt_node *old, const struct model_part *part,
                         struct frame *frame)
{
    *frame = part->frame;
    if (part->triangle_count == 0)
        return true;
    podfmt_node upright = *old;
    struct frame was = frame_of_transform(old->transform), still = frame_at((struct vec){0, 0, 0});
    frame_to_transform(&still, upright.transform);
    struct shape own = node_outline(u, &upright), given = part_outline(u, part);
    struct location location = locate(&u->scratch, &own, &was, &given, &part->frame);
    update_clear_scratch(u);
    if (location.same_shape)
        *frame = location.frame;
    else if (vec_length(part->frame.origin) == 0)
        update_warn(u, part->name, "has another shape than a marker's, and is not stored");
    return location.same_shape || vec_length(part->frame.origin) > 0;
}

static void update_place(struct update *u, struct placed_changes *changes, uint32_t node,
                         const struct model_part *part)
{
    struct frame frame, was = frame_of_transform(exported_node(u, node)->transform);
    if (!locate_place(u, exported_node(u, node), part, &frame))
        return;
    /* An export makes each frame rigid, and a marker's size means nothing. */
    frame = frame_made_rigid(&frame);
    was = frame_made_rigid(&was);
    bool is_pit = exported_node(u, node)->role == PODFMT_ROLE_REPAIR; /* which is only a point */
    bool turned = !is_pit && !frame_axes_near(&frame, &was, SAME_TURN);
    if (!part->is_copy && !turned &&
        same_place(frame.origin, was.origin, place_tolerance(was.origin)))
        return;
    placed_put(u, changes, node, part, &frame, turned);
    tell_placed(u, node, part);
}

/* Planes */

/* The corners of two triangles that share an edge, in their order around the outside. */
static bool trace_outline(const struct shape *shape, struct vec corners[4])
{
    const struct facet *a = shape->facets, *b = a + 1;
    for (unsigned pair = 0; shape->count == 2 && pair < 9; pair++) {
        unsigned i = pair / 3, j = pair % 3;
        double tolerance = place_tolerance(a->at[i]);
        if (!same_place(a->at[i], b->at[(j + 1) % 3], tolerance) ||
            !same_place(a->at[(i + 1) % 3], b->at[j], tolerance))
            continue;
        corners[0] = a->at[i];
        corners[1] = b->at[(j + 2) % 3];
        corners[2] = a->at[(i + 1) % 3];
        corners[3] = a->at[(i + 2) % 3];
        return true;
    }
    return false;
}

static struct vec quad_middle(const struct vec corners[4])
{
    return vec_scale(vec_add(vec_add(corners[0], corners[1]), vec_add(corners[2], corners[3])),
                     0.25);
}

/* Starts the outline at the corner that leaves each where it was around the middle. `turn` is how
 * the node was turned. */
static void order_like(const struct vec old[4], const struct frame *turn,
                       const struct vec outline[4], struct vec corners[4])
{
    double best = -HUGE_VAL;
    for (size_t start = 0; start < 4; start++) {
        double likeness = 0;
        for (size_t i = 0; i < 4; i++)
            likeness += vec_dot(frame_turn(turn, vec_sub(old[i], quad_middle(old))),
                                vec_sub(outline[(start + i) % 4], quad_middle(outline)));
        for (size_t i = 0; i < 4 && likeness > best; i++)
            corners[i] = outline[(start + i) % 4];
        best = larger(likeness, best);
    }
}

/* The old corners and the new. False if there is nothing to store. */
static bool read_plane(struct update *u, uint32_t node, const struct model_part *part,
                       const podfmt_vec3 stored[4], struct vec corners[2][4])
{
    struct shape own = node_outline(u, exported_node(u, node)), given = part_outline(u, part);
    struct match match = {&u->scratch, &own, &given, place_tolerance(part->frame.origin),
                          NULL,        NULL};
    bool same = match_in_place(&match) && match_is_same(&match);
    struct vec outline[4];
    for (size_t i = 0; i < 4; i++)
        corners[0][i] = corners[1][i] = pod_point(stored[i]);
    if (!same && trace_outline(&given, outline))
        order_like(corners[0], &part->frame, outline, corners[1]);
    else if (!same)
        update_refuse(u, part->name, "must stay a plane with four corners");
    update_clear_scratch(u);
    same = true;
    for (size_t i = 0; i < 4 && update_fits(u, part->name, corners[1][i]); i++)
        same &= same_place(corners[0][i], corners[1][i], place_tolerance(corners[0][i]));
    return update_ok(u) && (part->is_copy || !same);
}

/* Moves a point with the plane: as its corners do, the nearest the most. */
static struct vec carried(podfmt_vec3 stored, struct vec corners[2][4])
{
    struct vec point = pod_point(stored), shift = {0, 0, 0};
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
        struct vec off = vec_sub(point, corners[0][i]);
        double weight = 1 / (1e-9 + vec_dot(off, off));
        shift = vec_along(shift, vec_sub(corners[1][i], corners[0][i]), weight);
        sum += weight;
    }
    return vec_along(point, shift, 1 / sum);
}

static void update_repair_area(struct update *u, struct placed_changes *changes, uint32_t node,
                               const struct model_part *part, const struct repair_area *old)
{
    struct vec corners[2][4];
    if (!read_plane(u, node, part, old->corners, corners))
        return;
    struct frame center = frame_at(carried(old->center, corners));
    struct repair_area *area = placed_put(u, changes, node, part, &center, false);
    for (size_t i = 0; area && i < 4; i++)
        place_point(&area->corners[i], corners[1][i]);
    tell_placed(u, node, part);
}

static void move_beacon(struct update *u, struct timing *timing, uint32_t index,
                        struct vec corners[2][4])
{
    struct beacon *beacon = (struct beacon *)timing->beacons.items + index;
    double side = vec_dot(quad_normal(corners[0]), pod_point(beacon->normal)) < 0 ? -1 : 1;
    if (edit_touch(&u->edit, beacon, sizeof *beacon))
        place_beacon(beacon, corners[1], vec_scale(quad_normal(corners[1]), side));
    for (uint32_t i = 0; i < timing->checkpoints.count; i++) {
        struct checkpoint *checkpoint = (struct checkpoint *)timing->checkpoints.items + i;
        if (checkpoint->beacon == index && edit_touch(&u->edit, checkpoint, sizeof *checkpoint)) {
            place_point(&checkpoint->map_from, carried(checkpoint->map_from, corners));
            place_point(&checkpoint->map_to, carried(checkpoint->map_to, corners));
        }
    }
}

static void update_checkpoint(struct update *u, uint32_t node, const struct model_part *part)
{
    struct origin origin = exported_origin(u, node);
    struct timing *timing = &update_track(u)->directions[origin.list].timing;
    struct vec corners[2][4];
    if (part->is_copy) {
        update_warn(u, part->name,
                    "is not stored: a new checkpoint needs events, which a model cannot give");
    } else if (read_plane(u, node, part,
                          ((struct beacon *)timing->beacons.items)[origin.item].corners, corners)) {
        move_beacon(u, timing, origin.item, corners);
        tell_placed(u, node, part);
    }
}

/* All of them */

static bool has_any(const struct update *u, uint32_t role)
{
    for (uint32_t i = 0; i < u->exported->nodes.count; i++)
        if (exported_node(u, i)->role == role && u->parts[i].count)
            return true;
    return false;
}

static void update_absent(struct update *u, struct placed_changes *changes, uint32_t node)
{
    const podfmt_node *old = exported_node(u, node);
    if (old->role == PODFMT_ROLE_CHECKPOINT || old->role == PODFMT_ROLE_REVERSE_CHECKPOINT)
        update_warn(u, old->name, "is gone, but stays: the race's events need it");
    else if (!is_start(old->role) || has_any(u, old->role))
        placed_remove(u, changes, node);
    else if (exported_origin(u, node).item == 0)
        update_warn(u, old->name, "is gone with all of its grid, which stays: a race needs one");
}

static void update_marker(struct update *u, struct placed_changes *changes, uint32_t node)
{
    uint32_t role = exported_node(u, node)->role;
    bool is_area = role == PODFMT_ROLE_REPAIR && !is_oem(&u->exported->layout);
    if (update_lacks(u, node) && update_showed(u, role))
        update_absent(u, changes, node);
    /* The original comes last, so that its copies start from what it was. */
    const struct list *parts = &u->parts[node];
    for (uint32_t i = 0; i < parts->count && update_ok(u); i++) {
        const struct model_part *part = part_at(parts, (i + !update_lacks(u, node)) % parts->count);
        if (role == PODFMT_ROLE_CHECKPOINT || role == PODFMT_ROLE_REVERSE_CHECKPOINT)
            update_checkpoint(u, node, part);
        else if (is_area)
            update_repair_area(u, changes, node, part,
                               (const struct repair_area *)update_track(u)->repair.areas.items +
                                   exported_origin(u, node).item);
        else
            update_place(u, changes, node, part);
    }
}

void update_markers(struct update *u)
{
    struct placed_changes changes = {0};
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++) {
        uint32_t role = exported_node(u, i)->role;
        if (role == PODFMT_ROLE_LINE || role == PODFMT_ROLE_REVERSE_LINE)
            update_only_shown(u, i,
                              "shows a level's trails; export with --show lines to edit those");
        else if (role >= PODFMT_ROLE_START && role != PODFMT_ROLE_TRAIL &&
                 role != PODFMT_ROLE_HIDDEN)
            update_marker(u, &changes, i);
    }
    placed_finish(u, &changes);
}

void update_only_shown(struct update *u, uint32_t node, const char *advice)
{
    for (uint32_t i = 0; i < u->parts[node].count; i++) {
        const struct model_part *part = part_at(&u->parts[node], i);
        struct shape own = node_outline(u, exported_node(u, node)), given = part_outline(u, part);
        struct match match = {&u->scratch, &own, &given, place_tolerance(part->frame.origin),
                              NULL,        NULL};
        if (match_in_place(&match) && (part->is_copy || !match_is_same(&match)))
            update_warn(u, part->name, "has changed, which is not stored: it only %s", advice);
        update_clear_scratch(u);
    }
}
