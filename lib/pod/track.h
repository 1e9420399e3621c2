/* docs/formats/track.md. A section whose `source` is absent may still hold what it had before an
 * edit, so ask section_is_present first. */
#ifndef POD_TRACK_H
#define POD_TRACK_H

#include "pod/container.h"
#include "pod/mesh.h"
#include "pod/texture.h"

/* podfmt_layout.variant of a track */
enum {
    TRACK_USUAL,
    TRACK_CHAINED
};

enum {
    LEVELS = 3,
    OEM_EVENT_TYPES = 43
};

/* track_events.c */

struct event_type {
    str name;
    uint32_t param_size, param_count;
    struct list params;
};

/* Of a type below OEM_EVENT_TYPES. */
uint32_t oem_param_size(uint32_t type);

struct event {
    int32_t type, param, next;
};

struct macros {
    struct list events, run, reset, enable, disable, replace, swap;
};

/* track_scenery.c */

struct prop {
    str source;
    struct texture_set textures; /* SMALL_PAGES */
    struct solid solid;
};

struct placement {
    uint32_t prop;
    struct list triggers;
    podfmt_vec3 position;
    podfmt_fx rotation[9];
};

struct scenery {
    str source;
    struct list events, props;
    struct list global;    /* struct placement */
    struct list by_sector; /* a struct list of them for each sector */
};

struct lighting {
    str source;
    int32_t object_ambient;
    podfmt_vec3 direction;
    int32_t track_light, track_dark, object_tunnel, object_shadow;
    uint8_t limits[3][4];
    struct list global, by_sector;
};

struct speaker {
    uint32_t enabled;
    podfmt_vec3 position;
    podfmt_fx rotation[9];
    int32_t sound;
};

struct speakers {
    str source;
    struct list items;
};

struct fog {
    podfmt_fx distance;
    int32_t intensity;
    podfmt_fx mist_height;
    int32_t mist_intensity;
    uint32_t background_on, background_color;
};

struct background {
    struct texture_set textures; /* LARGE_PAGES */
    podfmt_fx start, end;
};

struct sky {
    int32_t type;
    podfmt_fx height;
    int32_t zoom, glow_intensity, glow_start, speed;
    struct texture_set textures; /* SMALL_PAGES */
    struct list lens_flare;
    uint32_t sun_color;
    int32_t arcade;
};

/* track_animation.c */

struct pose {
    uint32_t present;
    podfmt_fx rotation[9];
    podfmt_vec3 position;
};

struct mesh_part {
    int32_t first_frame;
    uint32_t named_faces;
    str textures_name;
    struct list meshes; /* struct mesh */
    struct list frames; /* each a struct list with a struct pose for each mesh */
};

struct sprite_frame {
    podfmt_vec3 position;
    struct list items;
};

struct sprite_part {
    int32_t first_frame, sprite_total;
    struct texture_set textures; /* LARGE_PAGES */
    struct list sprites, frames;
};

struct clip {
    str source;
    int16_t loop_start, loop_end;
    uint8_t reserved_a[2], reserved_b[2];
    int32_t frame_count;
    struct list mesh_parts, sprite_parts;
};

struct actor {
    uint32_t clip;
    int32_t trigger, paused, fixed, speed;
    struct list triggers;
    podfmt_vec3 position;
    podfmt_fx rotation[9];
};

struct actors {
    struct derived event_count;
    struct list items; /* struct actor */
};

struct animation {
    str source; /* NULL, and so present, from version 8 on */
    struct list events, clips;
    struct derived actor_count;
    struct actors global;
    struct list by_sector; /* struct actors */
};

/* track_surfaces.c */

struct animation_step {
    podfmt_fx time;
    uint32_t key;
};

struct morph {
    uint32_t sector, named_faces;
    podfmt_fx duration;
    struct list keys, steps;
};

struct flipbook_key {
    uint32_t page;
    int32_t uvs[4][2];
};

struct flipbook {
    str source;
    podfmt_fx duration;
    struct list keys, steps;
};

struct use_sector {
    uint32_t index;
    struct list faces;
};

struct use {
    uint32_t flipbook;
    struct list sectors;
};

struct surface_animation {
    str source;
    struct derived face_count;
    struct list morphs, flipbooks, uses;
};

/* track_race.c */

struct par_times {
    uint32_t has_lap;
    podfmt_fx lap_best, lap_mean;
    uint32_t has_splits;
    podfmt_fx split_best[5], split_mean[5];
};

struct beacon {
    podfmt_vec3 corners[4], normal;
    int32_t forward_event, backward_event;
};

struct checkpoint {
    uint32_t beacon;
    int16_t forward, distance_to_next;
    podfmt_vec3 map_from, map_to;
};

struct phase {
    str name;
    int32_t event;
};

struct timing {
    str source;
    struct list events, beacons, checkpoints, phase_events, phases;
};

struct start_slot {
    podfmt_vec3 position, x_axis, y_axis;
};

struct grid {
    str source; /* NULL, and so present, outside the OEM release */
    struct list slots;
};

struct pits {
    str source;
    struct list positions;
    int32_t seconds;
};

struct repair_area {
    podfmt_vec3 corners[4], center;
    podfmt_fx height, size;
};

struct repair {
    str source;
    struct list areas;
    podfmt_fx seconds;
};

/* track_opponents.c */

struct trail {
    int32_t level, point_count, first_point, rule;
};

struct lines {
    str source;
    struct list passes;
    struct list points;    /* podfmt_vec3 */
    struct list stretches; /* each a struct list of struct trail */
    str constraints_name;
    struct list constraints;
};

struct graph_node {
    podfmt_vec3 position;
    podfmt_fx distance;
    int32_t group;
    struct list arcs_out, arcs_in;
};

struct arc {
    int32_t from_node, to_node, measured_trail;
    struct list trails, distances;
};

struct graph {
    str source;
    podfmt_fx length;
    struct derived list_words;
    struct list nodes, arcs, groups;
};

struct driver {
    str name, car;
    int32_t skill, temper;
    struct list attacks;
};

struct drivers {
    str source;
    struct list items;
};

struct level {
    str name;
    struct lines lines;
    struct graph graph;
    struct drivers drivers;
};

struct opponents {
    str name;
    struct drivers drivers;
};

struct direction {
    struct par_times par_times;
    struct timing timing;
    struct grid grid;
    struct level levels[LEVELS];
};

/* track.c */

struct zone {
    struct derived visible_count;
    struct list visible;
};

struct track {
    struct container container;
    uint32_t revision, reserved;
    struct derived event_param_bytes;
    struct list event_types;
    struct event_type oem_event_types[OEM_EVENT_TYPES];
    struct macros macros;
    str name;
    int32_t detail_levels[16];
    struct texture_set textures; /* LARGE_PAGES */
    uint32_t named_faces;
    struct list sectors, zones;
    struct scenery scenery;
    struct lighting lighting;
    struct animation animation;
    struct speakers speakers;
    struct fog fog;
    struct background background;
    struct sky sky;
    struct derived surface_animation_slots;
    struct list surface_animations;
    struct pits pits;
    struct repair repair;
    /* The OEM release has one, whose parts lie at the top of the file's paths. */
    struct direction directions[2];
    struct opponents opponents[LEVELS];
};

static inline struct track *walked_track(const struct walker *w)
{
    return w->root;
}

bool section_is_present(str source);

/* A section's list, or an empty one if the section is absent. */
const struct list *section_list(str source, const struct list *list);

/* Both walk a text, and say whether the fields that depend on it follow. `first` and `type` are
 * those of the first such field, by which podfmt_build tells a doubtful case. */
bool walk_section(struct walker *w, str *source, const char *first, uint32_t type);
bool walk_keyword(struct walker *w, const char *name, str *text, const char *keyword,
                  const char *first, uint32_t type);

/* Each of these takes the track as its context. */
walk_fn walk_scenery, walk_animation;

walk_fn walk_macros, walk_lighting, walk_speakers, walk_fog, walk_background, walk_sky;
walk_fn walk_par_times, walk_timing, walk_grid, walk_pits, walk_repair;
void walk_event_types(struct walker *w, struct track *track);
void walk_events(struct walker *w, const char *name, struct list *events);
void walk_surface_animations(struct walker *w, struct track *track);

/* What a level's walk is told. */
struct level_owner {
    const uint32_t *marks;
    const struct timing *timing;
};
extern const char *const track_level_names[LEVELS], *const track_direction_names[2];

/* For each level, the header's offset that points at it; NO_MARK where none does. */
enum {
    NO_MARK = MARK_COUNT
};
extern const struct item level_item, opponents_item, direction_item;

#define INTO_EVENTS(events) INTO(events, "events", .may_be_none = true)

/* The events from `first` on, following `next`; LOOPS if they never end. */
#define LOOPS UINT32_MAX
uint32_t event_chain_length(struct walker *w, const struct list *events, int32_t first);

#define NO_ROTATION                                                                                \
    {                                                                                              \
        PODFMT_FX_ONE, 0, 0, 0, PODFMT_FX_ONE, 0, 0, 0, PODFMT_FX_ONE                              \
    }

/* Hands out VIEW_PLACEMENT. */
void give_placement(struct walker *w, bool animated, uint32_t model, const podfmt_vec3 *position,
                    const podfmt_fx *rotation);

#endif
