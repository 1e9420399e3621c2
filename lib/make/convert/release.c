/* A track between the OEM release and the later ones. An event type is taken to mean the same at
 * the same index in both, which nothing confirms. */
#include "make/convert/conversion.h"

#include "core/vector.h"

#include <inttypes.h>
#include <stdio.h>

#define PIT_REACH 5.0 /* meters from a pit's position to the sides of its area */

/* Events */

/* Gives each of the type's params another size, by cutting or with zeros. */
static void resize_params(struct conversion *c, struct event_type *type, uint32_t size)
{
    const struct list old = type->params;
    type->params = (struct list){0};
    if (type->param_size == 0 && size > 0 && type->param_count > UINT16_MAX)
        type->param_count = 0;
    if (!edit_resize(&c->edit, &type->params, 1, (size_t)type->param_count * size))
        return;
    size_t kept = size < type->param_size ? size : type->param_size;
    for (size_t i = 0; kept && i < type->param_count; i++)
        memcpy((uint8_t *)type->params.items + i * size,
               (const uint8_t *)old.items + i * type->param_size, kept);
}

/* An event of a type that is gone becomes one of the first type. */
static uint32_t retype(const struct list *events)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < events->count; i++) {
        struct event *event = (struct event *)events->items + i;
        if (event->type >= OEM_EVENT_TYPES) {
            event->type = event->param = 0;
            count++;
        }
    }
    return count;
}

static void event_types_to_oem(struct conversion *c, struct track *track)
{
    uint32_t resized = 0;
    for (uint32_t i = 0; i < OEM_EVENT_TYPES && i < track->event_types.count; i++) {
        struct event_type *type = &track->oem_event_types[i];
        *type = ((const struct event_type *)track->event_types.items)[i];
        if (type->param_count && type->param_size != oem_param_size(i)) {
            resize_params(c, type, oem_param_size(i));
            resized++;
        }
    }
    const struct timing *timing = &track->directions[0].timing;
    uint32_t lost = retype(&track->macros.events) + retype(&track->scenery.events) +
                    retype(&track->animation.events) + retype(&timing->events) +
                    retype(&timing->phase_events);
    if (resized)
        voice_warn(&c->voice,
                   "the params of %" PRIu32 " event type%s are cut or padded to the OEM release's "
                   "sizes; its types may mean something else",
                   resized, plural(resized));
    if (lost)
        voice_warn(&c->voice,
                   "%" PRIu32 " event%s of a type past the OEM release's 43, and got type 0", lost,
                   plural_is(lost));
}

static void event_types_from_oem(struct conversion *c, struct track *track,
                                 const struct track *donor)
{
    const struct event_type *named = donor ? donor->event_types.items : NULL;
    uint32_t unnamed = 0;
    edit_replace(&c->edit, &track->event_types, sizeof *named, track->oem_event_types,
                 OEM_EVENT_TYPES);
    for (uint32_t i = 0; i < track->event_types.count; i++) {
        struct event_type *type = (struct event_type *)track->event_types.items + i;
        char name[16];
        snprintf(name, sizeof name, "EVENT%" PRIu32, i);
        bool given = named && i < donor->event_types.count;
        set_str(c, &type->name, given ? str_text(named[i].name) : name);
        type->param_size = oem_param_size(i);
        unnamed += !given;
    }
    if (unnamed)
        voice_warn(&c->voice,
                   "the names of %" PRIu32 " event type%s are made up; --like with a track of the "
                   "later game gives that one's",
                   unnamed, plural(unnamed));
}

/* Pits */

static void pits_from_repair(struct conversion *c, struct track *track)
{
    const struct repair_area *areas = track->repair.areas.items;
    track->pits.source = track->repair.source;
    track->pits.seconds = (int32_t)floor(track->repair.seconds / (double)PODFMT_FX_ONE + 0.5);
    edit_resize(&c->edit, &track->pits.positions, sizeof(podfmt_vec3), track->repair.areas.count);
    for (uint32_t i = 0; i < track->pits.positions.count; i++)
        ((podfmt_vec3 *)track->pits.positions.items)[i] = areas[i].center;
    if (track->repair.areas.count)
        voice_note(&c->voice, "each repair area becomes a pit at its center");
}

static void repair_from_pits(struct conversion *c, struct track *track)
{
    track->repair.source = track->pits.source;
    track->repair.seconds = (podfmt_fx)clamp(track->pits.seconds, -32767, 32767) * PODFMT_FX_ONE;
    edit_resize(&c->edit, &track->repair.areas, sizeof(struct repair_area),
                track->pits.positions.count);
    for (uint32_t i = 0; i < track->repair.areas.count; i++) {
        struct repair_area *area = (struct repair_area *)track->repair.areas.items + i;
        area->center = ((const podfmt_vec3 *)track->pits.positions.items)[i];
        area->height = area->size = (podfmt_fx)(PIT_REACH * PODFMT_FX_ONE);
        for (int k = 0; k < 4; k++) {
            struct vec way = {k == 1 || k == 2 ? 1 : -1, k < 2 ? -1 : 1, 0};
            if (!fx_of_vec(vec_along(vec_of_fx(area->center), way, PIT_REACH), &area->corners[k]))
                area->corners[k] = area->center;
        }
    }
    if (track->pits.positions.count)
        voice_note(&c->voice, "each pit becomes a repair area, made up as a square of 10 m");
}

/* Checkpoints */

static struct vec middle_of_beacon(const struct beacon *beacon)
{
    return vec_between(vec_of_fx(beacon->corners[0]), vec_of_fx(beacon->corners[2]), 0.5);
}

/* The map shows a beacon by the two corners that are furthest apart from above. */
static void map_beacon(const struct beacon *beacon, struct checkpoint *checkpoint)
{
    const podfmt_vec3 *corners = beacon->corners;
    double widths[2];
    for (int k = 0; k < 2; k++) {
        struct vec side = vec_sub(vec_of_fx(corners[1 + 2 * k]), vec_of_fx(corners[0]));
        widths[k] = side.x * side.x + side.y * side.y;
    }
    checkpoint->map_from = corners[widths[0] >= widths[1] ? 1 : 3];
    checkpoint->map_to = corners[0];
}

static void make_up_checkpoints(struct conversion *c, struct timing *timing)
{
    const struct beacon *beacons = timing->beacons.items;
    edit_resize(&c->edit, &timing->checkpoints, sizeof(struct checkpoint), timing->beacons.count);
    for (uint32_t i = 0; i < timing->checkpoints.count; i++) {
        struct checkpoint *checkpoint = (struct checkpoint *)timing->checkpoints.items + i;
        double distance = vec_distance(middle_of_beacon(&beacons[i]),
                                       middle_of_beacon(&beacons[(i + 1) % timing->beacons.count]));
        checkpoint->beacon = i;
        checkpoint->forward = 1;
        checkpoint->distance_to_next = (int16_t)smaller(distance + 0.5, INT16_MAX);
        map_beacon(&beacons[i], checkpoint);
    }
    if (timing->beacons.count)
        voice_warn(&c->voice, "the checkpoints are made up: one for each beacon, in their order");
}

/* The whole */

static void to_oem(struct conversion *c, struct track *track)
{
    struct direction *forward = &track->directions[0];
    event_types_to_oem(c, track);
    pits_from_repair(c, track);
    set_str(c, &forward->grid.source, forward->grid.slots.count ? "GRID" : "NEANT");
    for (int i = 0; i < LEVELS; i++)
        forward->levels[i].drivers = track->opponents[i].drivers;
    voice_warn(&c->voice, "the OEM release has no reverse direction, no checkpoints, no names of "
                          "event types, no limits of the lighting and no groups in its graphs");
    voice_note(&c->voice, "the grid's source name is made up, and the lines have no passes");
}

static void from_oem(struct conversion *c, struct track *track)
{
    const struct track *donor = c->donor && !is_oem(&c->donor->layout) ? c->donor->root : NULL;
    struct direction *forward = &track->directions[0];
    event_types_from_oem(c, track, donor);
    repair_from_pits(c, track);
    make_up_checkpoints(c, &forward->timing);
    forward->grid.source = NULL;
    for (int i = 0; i < LEVELS; i++) {
        struct level *level = &forward->levels[i];
        track->opponents[i] = (struct opponents){level->name, level->drivers};
        track->directions[1].levels[i].name = level->name;
        for (uint32_t k = 0; k < level->graph.nodes.count; k++)
            ((struct graph_node *)level->graph.nodes.items)[k].group = -1;
    }
    if (donor) {
        track->reserved = donor->reserved;
        memcpy(track->lighting.limits, donor->lighting.limits, sizeof track->lighting.limits);
    }
    voice_note(&c->voice,
               "it cannot be driven in reverse, the lines' passes are left out, and the "
               "lighting's limits are %s",
               source_of(donor));
}

void convert_release(struct conversion *c)
{
    if (is_oem(&c->file->layout) != is_oem(&c->to))
        (is_oem(&c->to) ? to_oem : from_oem)(c, c->edit.file->root);
}
