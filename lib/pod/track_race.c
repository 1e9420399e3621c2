/* docs/formats/track.md, "The race" */
#include "pod/track.h"

void walk_par_times(struct walker *w, void *record, const void *context)
{
    struct par_times *times = record;
    (void)context;
    walk_u32(w, "has_lap", &times->has_lap);
    walk_fx(w, "lap_best", &times->lap_best);
    walk_fx(w, "lap_mean", &times->lap_mean);
    walk_u32(w, "has_splits", &times->has_splits);
    walk_words(w, "split_best", &fx_item, times->split_best, COUNT_OF(times->split_best));
    walk_words(w, "split_mean", &fx_item, times->split_mean, COUNT_OF(times->split_mean));
}

static void walk_beacon(struct walker *w, void *record, const void *event)
{
    struct beacon *beacon = record;
    walk_array(w, "corners", &vec3_item, beacon->corners, 4, NULL);
    walk_vec3(w, "normal", &beacon->normal);
    walk_reference(w, "forward_event", PODFMT_TYPE_I32, &beacon->forward_event, event);
    walk_reference(w, "backward_event", PODFMT_TYPE_I32, &beacon->backward_event, event);
}

static void walk_checkpoint(struct walker *w, void *record, const void *context)
{
    struct checkpoint *checkpoint = record;
    const struct timing *timing = context;
    walk_reference(w, "beacon", PODFMT_TYPE_U32, &checkpoint->beacon,
                   INTO(&timing->beacons, "beacons"));
    walk_i16(w, "forward", &checkpoint->forward);
    walk_i16(w, "distance_to_next", &checkpoint->distance_to_next);
    walk_vec3(w, "map_from", &checkpoint->map_from);
    walk_vec3(w, "map_to", &checkpoint->map_to);
}

static void walk_phase(struct walker *w, void *record, const void *event)
{
    struct phase *phase = record;
    walk_str(w, "name", &phase->name);
    walk_reference(w, "event", PODFMT_TYPE_I32, &phase->event, event);
}

void walk_timing(struct walker *w, void *record, const void *context)
{
    static const struct item beacon_item = {walk_beacon, PACKED(struct beacon)};
    static const struct item checkpoint_item = {walk_checkpoint, PACKED(struct checkpoint)};
    static const struct item phase_item = {walk_phase, sizeof(struct phase), .least = 5};
    struct timing *timing = record;
    (void)context;
    if (!walk_section(w, &timing->source, "events", PODFMT_TYPE_LIST))
        return;
    walk_events(w, "events", &timing->events);
    walk_list(w, "beacons", &beacon_item, &timing->beacons, INTO_EVENTS(&timing->events));
    if (!is_oem(&w->layout))
        walk_list(w, "checkpoints", &checkpoint_item, &timing->checkpoints, timing);
    walk_events(w, "phase_events", &timing->phase_events);
    walk_list(w, "phases", &phase_item, &timing->phases, INTO_EVENTS(&timing->phase_events));
}

static void walk_start_slot(struct walker *w, void *record, const void *context)
{
    struct start_slot *slot = record;
    (void)context;
    walk_vec3(w, "position", &slot->position);
    walk_vec3(w, "x_axis", &slot->x_axis);
    walk_vec3(w, "y_axis", &slot->y_axis);
}

void walk_grid(struct walker *w, void *record, const void *context)
{
    static const struct item slot_item = {walk_start_slot, PACKED(struct start_slot)};
    struct grid *grid = record;
    if (!is_oem(&w->layout) || walk_section(w, &grid->source, "slots", PODFMT_TYPE_LIST))
        walk_list(w, "slots", &slot_item, &grid->slots, context);
    /* Not every track can be driven in reverse. */
    if (grid == &walked_track(w)->directions[0].grid &&
        section_list(grid->source, &grid->slots)->count == 0)
        walk_warn(w, NULL, "has no slots, so no car can start");
}

void walk_pits(struct walker *w, void *record, const void *context)
{
    struct pits *pits = record;
    (void)context;
    if (!walk_section(w, &pits->source, "positions", PODFMT_TYPE_LIST))
        return;
    walk_list(w, "positions", &vec3_item, &pits->positions, NULL);
    walk_i32(w, "seconds", &pits->seconds);
}

static void walk_repair_area(struct walker *w, void *record, const void *context)
{
    struct repair_area *area = record;
    (void)context;
    walk_array(w, "corners", &vec3_item, area->corners, 4, NULL);
    walk_vec3(w, "center", &area->center);
    walk_fx(w, "height", &area->height);
    walk_fx(w, "size", &area->size);
}

void walk_repair(struct walker *w, void *record, const void *context)
{
    static const struct item area_item = {walk_repair_area, PACKED(struct repair_area)};
    struct repair *repair = record;
    (void)context;
    if (!walk_section(w, &repair->source, "areas", PODFMT_TYPE_LIST))
        return;
    walk_list(w, "areas", &area_item, &repair->areas, NULL);
    walk_fx(w, "seconds", &repair->seconds);
}

static void walk_direction(struct walker *w, void *record, const void *context)
{
    static const uint32_t level_marks[2][LEVELS] = {{NO_MARK, 1, 2}, {NO_MARK, 4, 5}};
    struct direction *direction = record;
    uint32_t reverse = walk_index(w);
    (void)context;
    walk_offset_target(w, reverse ? 3 : NO_MARK);
    walk_record(w, "par_times", walk_par_times, &direction->par_times, NULL);
    walk_record(w, "timing", walk_timing, &direction->timing, NULL);
    walk_record(w, "grid", walk_grid, &direction->grid, NULL);
    walk_named_array(w, "levels", &level_item, direction->levels, LEVELS, track_level_names,
                     &(struct level_owner){level_marks[reverse], &direction->timing});
}

const struct item direction_item = {walk_direction, .size = sizeof(struct direction)};
