/* The props and the animated objects of a changed model. */
#include "core/rigid.h"
#include "make/match.h"
#include "make/track/pod_remesh.h"
#include "make/track/race.h"
#include "make/track/update.h"

#include <inttypes.h>
#include <stdio.h>

#define RIGID_ENOUGH 1e-3
#define CONTACT_SIZE 64

/* One placement of a prop, as the model has it. */
struct instance {
    uint32_t node; /* the exported one */
    const struct model_part *part;
    struct frame frame;
    bool moved, turned;
    uint32_t variant; /* or NO_KEY for the old shape */
};

/* A new shape, in the prop's own frame. */
struct variant {
    struct soup soup;
    double slack;
    const char *name;
    uint32_t prop;
};

struct prop_update {
    struct update *u;
    struct placed_changes *changes;
    uint32_t index;
    struct list instances, variants;
    struct painter painter;
    char prefix[NAME_SIZE];
};

static struct prop *prop_at(const struct update *u, uint32_t index)
{
    return (struct prop *)update_track(u)->scenery.props.items + index;
}

static const struct placement *placement_of(const struct update *u, uint32_t node)
{
    const struct scenery *scenery = &update_track(u)->scenery;
    struct origin origin = exported_origin(u, node);
    const struct list *list = origin.list == GLOBAL_LIST
                                  ? &scenery->global
                                  : (const struct list *)scenery->by_sector.items + origin.list;
    return (const struct placement *)list->items + origin.item;
}

static struct pod_remesh job_for(struct prop_update *p, uint32_t prop, const char *name)
{
    struct solid *solid = &prop_at(p->u, prop)->solid;
    const struct mesh_site site = {&solid->mesh,
                                   {.named = solid->named_faces != 0, .box = &solid->box}};
    return (struct pod_remesh){&p->u->edit, &p->u->scratch, &p->painter,
                               site,        name,           .keeps_hidden = false};
}

/* False if the frame is flat. */
static bool invert(const struct frame *f, struct frame *inverse)
{
    struct vec a = vec_cross(f->y, f->z), b = vec_cross(f->z, f->x), c = vec_cross(f->x, f->y);
    double volume = vec_dot(f->x, a);
    if (fabs(volume) < 1e-9)
        return false;
    *inverse = (struct frame){vec_scale((struct vec){a.x, b.x, c.x}, 1 / volume),
                              vec_scale((struct vec){a.y, b.y, c.y}, 1 / volume),
                              vec_scale((struct vec){a.z, b.z, c.z}, 1 / volume),
                              {0, 0, 0}};
    inverse->origin = vec_scale(frame_turn(inverse, f->origin), -1);
    return true;
}

/* The variant with these triangles, which are in the prop's frame; a new one if there is none. */
static uint32_t find_variant(struct prop_update *p, const struct variant *wanted)
{
    struct shape given = soup_shape(&wanted->soup);
    for (uint32_t i = 0; i < p->variants.count; i++) {
        const struct variant *variant = (const struct variant *)p->variants.items + i;
        struct shape shape = soup_shape(&variant->soup);
        struct match match = {&p->u->scratch, &shape, &given, variant->slack + wanted->slack,
                              NULL,           NULL};
        if (match_in_place(&match) && match_is_same(&match))
            return i;
    }
    struct variant kept = {.slack = wanted->slack, .name = wanted->name};
    for (uint32_t f = 0; f < given.count; f++)
        soup_add(&p->u->pool, &kept.soup, &given.facets[f],
                 (const struct tints *)wanted->soup.tints.items + f);
    pool_push(&p->u->pool, &p->variants, &kept, sizeof kept);
    return p->variants.count - 1;
}

/* Nothing says that the game can scale or mirror a placement, so that goes into the mesh. One that
 * the file has so may still be moved and turned. */
static bool keeps_its_size(const struct frame *frame, const struct frame *old)
{
    struct frame back;
    if (frame_is_rigid(frame, RIGID_ENOUGH) || frame_axes_near(frame, old, SAME_TURN))
        return true;
    if (!invert(old, &back))
        return false;
    struct frame motion = frame_within(frame, &back);
    return frame_is_rigid(&motion, RIGID_ENOUGH);
}

static void study(struct prop_update *p, struct instance *instance)
{
    struct update *u = p->u;
    struct variant variant = {.name = instance->part->name};
    for (uint32_t n = 0; n < instance->part->nodes.count; n++)
        painter_add(&p->painter, &u->scratch, part_node_index(instance->part, n), false,
                    &variant.soup);
    const struct placement *placement = placement_of(u, instance->node);
    struct pod_remesh job = job_for(p, p->index, variant.name);
    struct polygon_mesh polygons = pod_polygons(&job);
    struct shape own = polygons_shape(&u->scratch, &polygons), given = soup_shape(&variant.soup);
    struct frame old = pod_frame(placement->rotation, placement->position), back;
    struct location location = locate(&u->scratch, &own, &old, &given, &instance->part->frame);

    instance->frame = location.frame;
    instance->moved = location.moved;
    instance->variant = NO_KEY;
    if (!location.same_shape || !keeps_its_size(&location.frame, &old)) {
        if (!keeps_its_size(&location.frame, &old) || !invert(&location.frame, &back)) {
            instance->frame = frame_made_rigid(&location.frame);
            back = frame_undoing(&instance->frame);
        }
        soup_place(&variant.soup, &back);
        variant.slack = placing_slack(&own, &instance->frame);
        instance->variant = find_variant(p, &variant);
    }
    instance->turned = !frame_axes_near(&instance->frame, &old, SAME_TURN);
    update_clear_scratch(u);
}

/* Appends a prop that shares no list with the one that it copies. */
static uint32_t copy_prop(struct update *u, uint32_t index)
{
    struct edit *edit = &u->edit;
    struct list *props = &update_track(u)->scenery.props;
    uint32_t end = props->count;
    if (!edit_splice(edit, props, sizeof(struct prop), end, 0, 1))
        return index;
    struct prop *prop = prop_at(u, end);
    *prop = *prop_at(u, index);
    edit_own(edit, &prop->solid.mesh.vertices, sizeof(podfmt_vec3));
    edit_own(edit, &prop->solid.mesh.normals, sizeof(podfmt_vec3));
    edit_own(edit, &prop->solid.mesh.faces, sizeof(podfmt_face));
    edit_own(edit, &prop->solid.contacts, CONTACT_SIZE);
    texture_set_own(edit, &prop->textures);
    return end;
}

static void store_variant(struct prop_update *p, const struct variant *variant)
{
    struct update *u = p->u;
    char changes[160];
    struct pod_remesh job = job_for(p, variant->prop, variant->name);
    job.remesh = (struct remesh){.soup = &variant->soup, .slack = variant->slack};
    painter_store(&p->painter, &u->edit, &prop_at(u, variant->prop)->textures);
    pod_remesh_store(&job);
    remesh_describe(&job.remesh, changes, sizeof changes);
    if (variant->prop == p->index)
        update_note(u, variant->name, "changed, and prop%" PRIu32 " with it: %s", p->index,
                    changes);
    else
        update_note(u, variant->name,
                    "differs from the other copies of prop%" PRIu32 ", and has become prop%" PRIu32
                    ": %s",
                    p->index, variant->prop, changes);
    if (remesh_reshaped(&job.remesh) && prop_at(u, variant->prop)->solid.contacts.count)
        update_warn(u, variant->name,
                    "keeps the contacts of its old shape, which cars collide with");
    update_clear_scratch(u);
}

/* The first new shape takes the prop's place, unless the old one is still wanted. */
static void store_variants(struct prop_update *p)
{
    struct variant *variants = p->variants.items;
    bool old_stays = false;
    for (uint32_t i = 0; i < p->instances.count; i++)
        old_stays |= ((const struct instance *)p->instances.items)[i].variant == NO_KEY;
    for (uint32_t i = 0; i < p->variants.count; i++)
        variants[i].prop = i || old_stays ? copy_prop(p->u, p->index) : p->index;
    for (uint32_t i = 0; i < p->variants.count && update_ok(p->u); i++)
        store_variant(p, &variants[i]);
}

static void store_instance(struct prop_update *p, const struct instance *instance)
{
    uint32_t prop = instance->variant == NO_KEY
                        ? p->index
                        : ((const struct variant *)p->variants.items)[instance->variant].prop;
    const struct model_part *part = instance->part;
    if (!part->is_copy && !instance->moved && prop == p->index)
        return;
    struct placement *placement =
        placed_put(p->u, p->changes, instance->node, part, &instance->frame, instance->turned);
    if (placement)
        placement->prop = prop;
    if (part->is_copy)
        update_note(p->u, part->name, "is a new placement of prop%" PRIu32, prop);
    else if (instance->moved)
        update_note(p->u, part->name, "was moved");
}

static void update_prop(struct prop_update *p)
{
    struct update *u = p->u;
    struct instance *instances = p->instances.items;
    const struct mesh *mesh = &prop_at(u, p->index)->solid.mesh;
    snprintf(p->prefix, sizeof p->prefix, "prop%" PRIu32 "_", p->index);
    p->painter = update_painter(u, &prop_at(u, p->index)->textures, p->prefix,
                                &(struct list){(void *)&mesh, 1, 0});
    for (uint32_t i = 0; i < p->instances.count; i++)
        for (uint32_t n = 0; n < instances[i].part->nodes.count; n++)
            painter_plan(&p->painter, part_node_index(instances[i].part, n));
    painter_pack(&p->painter);
    for (uint32_t i = 0; i < p->instances.count && update_ok(u); i++)
        study(p, &instances[i]);
    if (update_ok(u))
        store_variants(p);
    /* Copies come first, so that they start from what their original was. */
    for (int copies = 1; copies >= 0; copies--)
        for (uint32_t i = 0; i < p->instances.count && update_ok(u); i++)
            if (instances[i].part->is_copy == copies)
                store_instance(p, &instances[i]);
}

/* Adds each part with triangles to the list of its prop. */
static void list_instances(struct update *u, struct placed_changes *changes, uint32_t node,
                           struct list *by_prop, uint32_t prop_count)
{
    uint32_t prop = placement_of(u, node)->prop;
    if (prop >= prop_count)
        return;
    if (update_lacks(u, node) || part_at(&u->parts[node], 0)->triangle_count == 0)
        placed_remove(u, changes, node);
    for (uint32_t i = 0; i < u->parts[node].count; i++) {
        const struct instance instance = {.node = node, .part = part_at(&u->parts[node], i)};
        if (instance.part->triangle_count)
            pool_push(&u->pool, &by_prop[prop], &instance, sizeof instance);
        else if (instance.part->is_copy)
            update_warn(u, instance.part->name, "has no faces, and is not stored");
    }
}

void update_props(struct update *u)
{
    struct placed_changes changes = {0};
    uint32_t count = update_track(u)->scenery.props.count;
    struct list *by_prop = pool_take(&u->pool, count, sizeof *by_prop);
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++)
        if (exported_node(u, i)->role == PODFMT_ROLE_PROP)
            list_instances(u, &changes, i, by_prop, count);
    for (uint32_t i = 0; i < count && update_ok(u); i++)
        if (by_prop[i].count)
            update_prop(&(struct prop_update){u, &changes, i, .instances = by_prop[i]});
    placed_finish(u, &changes);
}
