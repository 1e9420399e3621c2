/* The animated objects of a changed model. A node shows only one pose of one of their meshes, so
 * all that can be stored is where a whole object stands. */
#include "core/rigid.h"
#include "make/match.h"
#include "make/track/race.h"
#include "make/track/update.h"

#include <string.h>

#define SAME_MOTION 2e-3

static bool is_of_actor(const struct update *u, uint32_t node, struct origin actor)
{
    return node < u->exported->nodes.count &&
           exported_node(u, node)->role == PODFMT_ROLE_ANIMATED &&
           exported_origin(u, node).list == actor.list &&
           exported_origin(u, node).item == actor.item;
}

/* Whether each triangle has a material of the name that the exported ones have somewhere. */
static bool keeps_its_materials(struct update *u, const podfmt_node *old,
                                const struct model_part *part)
{
    const podfmt_material *own = u->exported->materials.items, *given = u->model->materials.items;
    for (uint32_t n = 0; n < part->nodes.count; n++) {
        const podfmt_node *node = part_node(u, part, n);
        for (uint32_t t = 0; t < node->triangle_count; t++) {
            const char *name = given[node->materials[t]].name;
            size_t length = length_without_ending(name);
            bool found = t && node->materials[t] == node->materials[t - 1];
            for (uint32_t i = 0; i < old->triangle_count && !found && pool_work(&u->pool, 1); i++)
                found = strncmp(own[old->materials[i]].name, name, length) == 0;
            if (!found)
                return false;
        }
    }
    return true;
}

/* How the node was moved in the scene. False, with a warning, if more was done to it. */
static bool find_motion(struct update *u, uint32_t node, struct location *motion)
{
    const podfmt_node *old = exported_node(u, node);
    for (uint32_t i = !update_lacks(u, node); i < u->parts[node].count; i++)
        update_warn(u, part_at(&u->parts[node], i)->name,
                    "is a copy of an animated object, and is not stored");
    if (update_lacks(u, node)) {
        update_warn(u, old->name, "is gone, but stays: events may name an animated object");
        return false;
    }
    const struct model_part *part = part_at(&u->parts[node], 0);
    struct shape own = node_outline(u, old), given = part_outline(u, part);
    /* Its triangles are in the scene's frame, so a frame found for them is a motion. */
    struct frame still = frame_at((struct vec){0, 0, 0}), was = frame_of_transform(old->transform);
    struct frame back = frame_undoing(&was), guess = frame_within(&part->frame, &back);
    *motion = locate(&u->scratch, &own, &still, &given,
                     frame_is_rigid(&was, SAME_TURN) ? &guess : &part->frame);
    if (motion->moved && locate(&u->scratch, &own, &still, &given, &still).moved == false)
        motion->moved = !motion->same_shape;
    update_clear_scratch(u);
    if (motion->same_shape && frame_is_rigid(&motion->frame, SAME_MOTION) &&
        keeps_its_materials(u, old, part))
        return true;
    update_warn(
        u, part->name,
        "has another shape or other materials, which are not stored for an animated object");
    return false;
}

static void move_actor(struct update *u, struct origin origin, const struct frame *motion,
                       const char *name)
{
    struct animation *animation = &update_track(u)->animation;
    const struct actors *actors =
        origin.list == GLOBAL_LIST
            ? &animation->global
            : (const struct actors *)animation->by_sector.items + origin.list;
    struct actor *actor = (struct actor *)actors->items.items + origin.item;
    struct frame old = pod_frame(actor->rotation, actor->position);
    struct frame frame = frame_within(motion, &old);
    if (!update_fits(u, name, frame.origin) || !edit_touch(&u->edit, actor, sizeof *actor))
        return;
    place_point(&actor->position, frame.origin);
    place_rotation(actor->rotation, &frame);
    update_note(u, name, "was moved, with all of its animation");
    if (origin.list != GLOBAL_LIST && vec_distance(old.origin, frame.origin) > 50)
        update_warn(u, name, "was moved far, but still belongs to its old sector");
}

/* Returns the node after the actor's last. */
static uint32_t update_actor(struct update *u, uint32_t first)
{
    struct origin origin = exported_origin(u, first);
    struct location common = {.moved = false};
    const char *moved = NULL;
    bool agree = true;
    uint32_t node = first;
    for (; is_of_actor(u, node, origin); node++) {
        struct location motion;
        if (!find_motion(u, node, &motion)) {
            agree = false;
            continue;
        }
        struct vec place = frame_of_transform(exported_node(u, node)->transform).origin;
        common = node == first ? motion : common;
        moved = motion.moved && !moved ? exported_node(u, node)->name : moved;
        agree &= frame_axes_near(&motion.frame, &common.frame, SAME_MOTION) &&
                 vec_distance(frame_place(&motion.frame, place),
                              frame_place(&common.frame, place)) < 0.01;
    }
    if (moved && agree)
        move_actor(u, origin, &common.frame, moved);
    else if (moved)
        update_warn(u, moved,
                    "was moved without the rest of its animated object, which is not stored");
    return node;
}

void update_actors(struct update *u)
{
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u);)
        i = exported_node(u, i)->role == PODFMT_ROLE_ANIMATED ? update_actor(u, i) : i + 1;
}
