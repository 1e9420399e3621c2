/* docs/formats/track.md: the scenery, and "Light, fog, sky and sound" */
#include "pod/track.h"

#include "view_ids.h"

static void walk_prop(struct walker *w, void *record, const void *context)
{
    struct prop *prop = record;
    (void)context;
    walk_str(w, "source", &prop->source);
    walk_textures(w, &prop->textures, SMALL_PAGES);
    walk_solid(w, &prop->solid, &prop->textures.pages);
}

void give_placement(struct walker *w, bool animated, uint32_t model, const podfmt_vec3 *position,
                    const podfmt_fx *rotation)
{
    if (!walk_wants(w, VIEW_PLACEMENT))
        return;
    podfmt_placement placement = {animated, model, .position = *position};
    memcpy(placement.rotation, rotation, sizeof placement.rotation);
    walk_give(w, NULL, VIEW_PLACEMENT, &placement);
}

static void walk_placement(struct walker *w, void *record, const void *context)
{
    struct placement *placement = record;
    const struct scenery *scenery = context;
    walk_reference(w, "prop", PODFMT_TYPE_U32, &placement->prop, INTO(&scenery->props, "props"));
    walk_list(w, "triggers", &index_and_word_item, &placement->triggers,
              INTO_EVENTS(&scenery->events));
    walk_vec3(w, "position", &placement->position);
    walk_mat3(w, "rotation", placement->rotation);
    give_placement(w, false, placement->prop, &placement->position, placement->rotation);
}

static void walk_placements(struct walker *w, void *items, const void *scenery)
{
    static const struct placement upright = {.rotation = NO_ROTATION};
    static const struct item placement_item = {walk_placement, sizeof(struct placement), 56,
                                               .blank = &upright};
    walk_list(w, "items", &placement_item, items, scenery);
}

void walk_scenery(struct walker *w, void *record, const void *context)
{
    static const struct item prop_item = {walk_prop, sizeof(struct prop), .least = 90};
    static const struct item placements_item = {walk_placements, sizeof(struct list), .least = 4};
    struct scenery *scenery = record;
    struct track *track = (struct track *)context;
    if (!walk_section(w, &scenery->source, "events", PODFMT_TYPE_LIST))
        return;
    walk_events(w, "events", &scenery->events);
    walk_list(w, "props", &prop_item, &scenery->props, NULL);
    walk_record(w, "global", walk_placements, &scenery->global, scenery);
    walk_follower(w, "by_sector", &placements_item, &scenery->by_sector, &track->sectors, scenery);
}

static void walk_lights(struct walker *w, void *items, const void *context)
{
    (void)context;
    walk_list(w, "items", &light_item, items, NULL);
}

static void walk_light_limits(struct walker *w, void *limits, const void *context)
{
    (void)context;
    walk_array(w, NULL, &u8_item, limits, 4, NULL);
}

void walk_lighting(struct walker *w, void *record, const void *context)
{
    static const struct item limits_item = {walk_light_limits, PACKED(uint8_t[4]), .plain = true};
    static const struct item lights_item = {walk_lights, sizeof(struct list), .least = 4};
    struct lighting *lighting = record;
    (void)context;
    if (w->layout.version < 8 &&
        !walk_section(w, &lighting->source, "object_ambient", PODFMT_TYPE_I32))
        return;
    walk_count(w, "by_sector", &lighting->by_sector, 4);
    walk_i32(w, "object_ambient", &lighting->object_ambient);
    walk_vec3(w, "direction", &lighting->direction);
    walk_i32(w, "track_light", &lighting->track_light);
    walk_i32(w, "track_dark", &lighting->track_dark);
    walk_i32(w, "object_tunnel", &lighting->object_tunnel);
    walk_i32(w, "object_shadow", &lighting->object_shadow);
    if (!is_oem(&w->layout))
        walk_named_array(w, "limits", &limits_item, lighting->limits, 3, rgb_names, NULL);
    walk_record(w, "global", walk_lights, &lighting->global, NULL);
    walk_companion(w, "by_sector", &lights_item, &lighting->by_sector,
                   INTO(&walked_track(w)->sectors, "sectors"), NULL);
}

void walk_fog(struct walker *w, void *record, const void *context)
{
    struct fog *fog = record;
    (void)context;
    walk_fx(w, "distance", &fog->distance);
    walk_i32(w, "intensity", &fog->intensity);
    walk_fx(w, "mist_height", &fog->mist_height);
    walk_i32(w, "mist_intensity", &fog->mist_intensity);
    walk_u32(w, "background_on", &fog->background_on);
    walk_u32(w, "background_color", &fog->background_color);
}

void walk_background(struct walker *w, void *record, const void *context)
{
    struct background *background = record;
    (void)context;
    walk_textures(w, &background->textures, LARGE_PAGES);
    walk_fx(w, "start", &background->start);
    walk_fx(w, "end", &background->end);
}

void walk_sky(struct walker *w, void *record, const void *context)
{
    struct sky *sky = record;
    (void)context;
    walk_i32(w, "type", &sky->type);
    walk_fx(w, "height", &sky->height);
    walk_i32(w, "zoom", &sky->zoom);
    walk_i32(w, "glow_intensity", &sky->glow_intensity);
    walk_i32(w, "glow_start", &sky->glow_start);
    walk_i32(w, "speed", &sky->speed);
    walk_textures(w, &sky->textures, SMALL_PAGES);
    if (has_16_bit_pixels(&w->layout))
        walk_rgb565(w, "lens_flare", &sky->lens_flare, 128);
    walk_u32(w, "sun_color", &sky->sun_color);
    if (w->layout.release == PODFMT_RELEASE_ARCADE)
        walk_i32(w, "arcade", &sky->arcade);
}

static void walk_speaker(struct walker *w, void *record, const void *context)
{
    struct speaker *speaker = record;
    (void)context;
    walk_u32(w, "enabled", &speaker->enabled);
    walk_vec3(w, "position", &speaker->position);
    walk_mat3(w, "rotation", speaker->rotation);
    walk_i32(w, "sound", &speaker->sound);
}

void walk_speakers(struct walker *w, void *record, const void *context)
{
    static const struct item speaker_item = {walk_speaker, PACKED(struct speaker)};
    struct speakers *speakers = record;
    (void)context;
    if (walk_section(w, &speakers->source, "items", PODFMT_TYPE_LIST))
        walk_list(w, "items", &speaker_item, &speakers->items, NULL);
}
