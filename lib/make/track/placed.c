/* Moves, copies and removes the records that stand somewhere on a track. */
#include "make/sweep.h"
#include "make/track/race.h"
#include "make/track/sectors.h"
#include "make/track/update.h"

#include <string.h>

/* What lies farther than this from all ground goes into the global list, to be seen from anywhere.
 */
#define SECTOR_REACH 50.0

/* A record that will leave its list, or come to the end of one. */
struct transfer {
    struct list *list;
    size_t size;
    uint32_t item;
    void *record;
};

/* The lists of a kind that is kept by sector. */
struct sector_lists {
    struct list *global, *by_sector;
};

static struct sector_lists sector_lists_of(struct track *track, uint32_t role)
{
    if (role == PODFMT_ROLE_PROP)
        return (struct sector_lists){&track->scenery.global, &track->scenery.by_sector};
    return (struct sector_lists){&track->lighting.global, &track->lighting.by_sector};
}

static struct list *list_of_sector(struct sector_lists lists, uint32_t sector)
{
    return sector < lists.by_sector->count ? (struct list *)lists.by_sector->items + sector
                                           : lists.global;
}

static struct transfer record_of(const struct update *u, uint32_t index)
{
    struct track *track = update_track(u);
    struct origin origin = exported_origin(u, index);
    uint32_t role = exported_node(u, index)->role;
    struct transfer at = {&track->repair.areas, sizeof(struct repair_area), 0, NULL};
    if (role == PODFMT_ROLE_PROP || role == PODFMT_ROLE_LIGHT) {
        at.list = list_of_sector(sector_lists_of(track, role), origin.list);
        at.size = role == PODFMT_ROLE_PROP ? sizeof(struct placement) : sizeof(struct light);
    } else if (role == PODFMT_ROLE_SPEAKER) {
        at.list = &track->speakers.items;
        at.size = sizeof(struct speaker);
    } else if (role != PODFMT_ROLE_REPAIR) {
        at.list = &track->directions[origin.list].grid.slots;
        at.size = sizeof(struct start_slot);
    } else if (is_oem(&u->exported->layout)) {
        at.list = &track->pits.positions;
        at.size = sizeof(podfmt_vec3);
    }
    at.item = origin.item;
    at.record = (uint8_t *)at.list->items + at.item * at.size;
    return at;
}

/* It stays in its list unless it has come nearer to another sector than it was. */
static struct list *list_for(struct update *u, uint32_t index, struct list *own, struct vec place)
{
    const podfmt_node *node = exported_node(u, index);
    if ((node->role != PODFMT_ROLE_PROP && node->role != PODFMT_ROLE_LIGHT) ||
        exported_origin(u, index).list == GLOBAL_LIST)
        return own;
    struct track *track = update_track(u);
    struct vec old = frame_of_transform(node->transform).origin;
    uint32_t sector = sector_nearest(&u->scratch, track, place, SECTOR_REACH);
    if (sector == sector_nearest(&u->scratch, track, old, SECTOR_REACH) &&
        (sector != NO_KEY || vec_distance(old, place) < SECTOR_REACH))
        return own;
    return list_of_sector(sector_lists_of(track, node->role), sector);
}

static void store_frame(const struct update *u, uint32_t role, void *record,
                        const struct frame *frame, bool turned)
{
    podfmt_vec3 *position = record;
    podfmt_fx *rotation = NULL;
    if (role == PODFMT_ROLE_PROP) {
        position = &((struct placement *)record)->position;
        rotation = ((struct placement *)record)->rotation;
    } else if (role == PODFMT_ROLE_LIGHT) {
        position = &((struct light *)record)->position;
        rotation = ((struct light *)record)->rotation;
    } else if (role == PODFMT_ROLE_SPEAKER) {
        position = &((struct speaker *)record)->position;
        rotation = ((struct speaker *)record)->rotation;
    } else if (role != PODFMT_ROLE_REPAIR) {
        position = &((struct start_slot *)record)->position;
        if (turned)
            place_slot(record, frame);
    } else if (!is_oem(&u->exported->layout)) {
        position = &((struct repair_area *)record)->center;
    }
    place_point(position, frame->origin);
    if (rotation && turned)
        place_rotation(rotation, frame);
}

static void *copy_record(struct update *u, uint32_t role, const struct transfer *from)
{
    void *copy = pool_take(&u->pool, 1, from->size);
    if (!copy)
        return NULL;
    memcpy(copy, from->record, from->size);
    if (role == PODFMT_ROLE_PROP) {
        struct list *triggers = &((struct placement *)copy)->triggers, old = *triggers;
        *triggers = (struct list){0};
        edit_replace(&u->edit, triggers, sizeof(int32_t[2]), old.items, old.count);
    }
    return copy;
}

void *placed_put(struct update *u, struct placed_changes *changes, uint32_t index,
                 const struct model_part *part, const struct frame *frame, bool turned)
{
    uint32_t role = exported_node(u, index)->role;
    struct transfer from = record_of(u, index), to = from;
    if (!update_fits(u, part->name, frame->origin))
        return NULL;
    to.list = list_for(u, index, from.list, frame->origin);
    if (part->is_copy || to.list != from.list) {
        to.record = copy_record(u, role, &from);
        pool_push(&u->pool, &changes->arriving, &to, sizeof to);
        if (!part->is_copy)
            pool_push(&u->pool, &changes->leaving, &from, sizeof from);
    } else {
        edit_touch(&u->edit, to.record, to.size);
    }
    if (!update_ok(u))
        return NULL;
    store_frame(u, role, to.record, frame, turned);
    return to.record;
}

void placed_remove(struct update *u, struct placed_changes *changes, uint32_t index)
{
    struct transfer from = record_of(u, index);
    pool_push(&u->pool, &changes->leaving, &from, sizeof from);
    update_note(u, exported_node(u, index)->name, "is gone, and was removed");
}

void placed_finish(struct update *u, struct placed_changes *changes)
{
    const struct transfer *leaving = changes->leaving.items;
    const struct transfer *arriving = changes->arriving.items;
    /* The last of each list goes first, so that the others keep their numbers. */
    struct sweep_entry *order = pool_take(&u->pool, changes->leaving.count, sizeof *order);
    if (!order)
        return;
    for (uint32_t i = 0; i < changes->leaving.count; i++)
        order[i] = (struct sweep_entry){-(double)leaving[i].item, i};
    sweep_sort(order, changes->leaving.count);
    for (uint32_t i = 0; i < changes->leaving.count; i++) {
        const struct transfer *from = &leaving[order[i].item];
        edit_splice(&u->edit, from->list, from->size, from->item, 1, 0);
    }
    for (uint32_t i = 0; i < changes->arriving.count; i++) {
        const struct transfer *to = &arriving[i];
        uint32_t end = to->list->count;
        if (edit_splice(&u->edit, to->list, to->size, end, 0, 1))
            memcpy((uint8_t *)to->list->items + end * to->size, to->record, to->size);
    }
}
