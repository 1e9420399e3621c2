/* The whole of a track, and its geometry. */
#include "pod/track.h"

#include "core/text.h"
#include "formats.h"
#include "pod/layouts.h"
#include <inttypes.h>

const char *const track_level_names[LEVELS] = {"easy", "medium", "hard"};
const char *const track_direction_names[2] = {"forward", "reverse"};

/* An empty str is NULL. This one is not, and is the source of a section that is absent. */
static const char empty_and_absent[] = "\0\0";

bool section_is_present(str source)
{
    return !source || (str_size(source) > 0 && !str_is_any_case(source, "NEANT"));
}

const struct list *section_list(str source, const struct list *list)
{
    static const struct list empty = {0};
    return section_is_present(source) ? list : &empty;
}

bool walk_section(struct walker *w, str *source, const char *first, uint32_t type)
{
    walk_str(w, "source", source);
    if (!*source && walk_ok(w) &&
        walk_liberty(w, EMPTY_IS_ABSENT, !walk_is_given(w, first, type))) {
        if (w->plan || walk_is_building(w) || w->changed == (const void *)source)
            *source = empty_and_absent + 2;
        else if (w->changes)
            walk_fail(w, PODFMT_ERROR_VALUE, "source",
                      "needs a name, since an empty one means an absent section in this track");
    }
    if (*source && str_size(*source) == 0)
        walk_warn(w, "source", "is empty, which was taken for NEANT: the section is absent");
    return walk_when(w, section_is_present(*source));
}

bool walk_keyword(struct walker *w, const char *name, str *text, const char *keyword,
                  const char *first, uint32_t type)
{
    walk_str(w, name, text);
    if (str_size(*text) != strlen(keyword) || !same_in_any_case(*text, keyword, SIZE_MAX))
        return false;
    if (str_is(*text, keyword))
        return true;
    if (!walk_liberty(w, KEYWORDS_IN_ANY_CASE, walk_is_given(w, first, type))) {
        walk_warn(w, name, "is %s in another letter case, but lacks the fields that follow it",
                  keyword);
        return false;
    }
    walk_warn(w, name, "is \"%s\", which was taken for %s", *text, keyword);
    return true;
}

static void check_sector(struct walker *w, void *record, const void *context)
{
    const struct sector *sector = record;
    podfmt_vec3 low, high, min = sector->min, max = sector->max;
    (void)context;
    mesh_bounds(&sector->mesh, &low, &high);
    /* Tools round the bounds in their own ways. */
    int64_t slack = PODFMT_FX_ONE / 100;
    if (sector->mesh.vertices.count > 0 &&
        (low.x < min.x - slack || low.y < min.y - slack || low.z < min.z - slack ||
         high.x > max.x + slack || high.y > max.y + slack || high.z > max.z + slack))
        walk_warn(w, NULL, "has vertices outside its min and max");
}

static void walk_brightness(struct walker *w, void *value, const void *context)
{
    (void)context;
    walk_u8(w, NULL, value);
    walk_limits(w, NULL, *(const uint8_t *)value, 0, 127);
}

static void walk_sector(struct walker *w, void *record, const void *context)
{
    static const uint8_t neutral = NEUTRAL_BRIGHTNESS;
    static const struct item brightness_item = {walk_brightness, PACKED(uint8_t), .plain = true,
                                                .is_checked = true, .blank = &neutral};
    struct sector *sector = record;
    const struct track *track = context;
    struct mesh_owner owner = {track->named_faces != 0, &track->textures.pages, .sector = sector};

    walk_record(w, "mesh", walk_mesh, &sector->mesh, &owner);
    walk_follower(w, "brightness", &brightness_item, &sector->brightness, &sector->mesh.vertices,
                  NULL);
    walk_vec3(w, "min", &sector->min);
    walk_vec3(w, "max", &sector->max);
    walk_check(w, check_sector, sector, NULL);
}

static void walk_zone(struct walker *w, void *record, const void *context)
{
    struct zone *zone = record;
    const struct track *track = context;
    walk_signed_count(w, "visible_count", &zone->visible_count, "visible", &zone->visible);
    walk_items(w, "visible", &u32_index_item, &zone->visible,
               INTO(&track->sectors, "sectors", .is_weak = true));
}

static void walk_geometry(struct walker *w, struct track *track)
{
    static const struct item sector_item = {walk_sector, sizeof(struct sector), .least = 44};
    static const struct item zone_item = {walk_zone, sizeof(struct zone), .least = 4};
    walk_textures(w, &track->textures, LARGE_PAGES);
    walk_u32(w, "named_faces", &track->named_faces);
    walk_list(w, "sectors", &sector_item, &track->sectors, track);
    if (track->sectors.count == 0)
        walk_warn(w, "sectors", "is empty, so there is nothing to drive on");
    if (!walk_goes_on(w, "zones", PODFMT_TYPE_LIST))
        return;
    walk_count(w, "zones", &track->zones, 4);
    walk_companion(w, "zones", &zone_item, &track->zones, INTO(&track->sectors, "sectors"), track);
}

static void walk_surroundings(struct walker *w, struct track *track)
{
    int32_t version = w->layout.version;
    walk_late_record(w, "scenery", walk_scenery, &track->scenery, track);
    if (version < 8)
        walk_late_record(w, "lighting", walk_lighting, &track->lighting, NULL);
    walk_late_record(w, "animation", walk_animation, &track->animation, track);
    if (version >= 8)
        walk_late_record(w, "lighting", walk_lighting, &track->lighting, NULL);
    if (is_oem(&w->layout))
        walk_late_record(w, "timing", walk_timing, &track->directions[0].timing, NULL);
    if (version < 6)
        walk_late_record(w, "speakers", walk_speakers, &track->speakers, NULL);
    walk_late_record(w, "fog", walk_fog, &track->fog, NULL);
    if (version >= 6)
        walk_late_record(w, "speakers", walk_speakers, &track->speakers, NULL);
    walk_late_record(w, "background", walk_background, &track->background, NULL);
    walk_late_record(w, "sky", walk_sky, &track->sky, NULL);
    if (walk_goes_on(w, "surface_animations", PODFMT_TYPE_LIST))
        walk_surface_animations(w, track);
}

static void walk_race(struct walker *w, struct track *track)
{
    static const uint32_t oem_level_marks[] = {1, 2, 3}, opponents_marks[] = {6, 7, 8};
    struct direction *forward = &track->directions[0];
    if (is_oem(&w->layout)) {
        walk_late_record(w, "grid", walk_grid, &forward->grid, NULL);
        walk_late_record(w, "pits", walk_pits, &track->pits, NULL);
        if (walk_goes_on(w, "levels", PODFMT_TYPE_LIST))
            walk_named_array(w, "levels", &level_item, forward->levels, LEVELS, track_level_names,
                             &(struct level_owner){oem_level_marks, &forward->timing});
    } else {
        walk_late_record(w, "repair", walk_repair, &track->repair, NULL);
        if (walk_goes_on(w, "directions", PODFMT_TYPE_LIST))
            walk_named_array(w, "directions", &direction_item, track->directions, 2,
                             track_direction_names, NULL);
        if (walk_goes_on(w, "opponents", PODFMT_TYPE_LIST))
            walk_named_array(w, "opponents", &opponents_item, track->opponents, LEVELS,
                             track_level_names, opponents_marks);
        if (!w->stopped)
            walk_mark(w, 9);
    }
}

static void walk_track_body(struct walker *w, void *root, const void *context)
{
    struct track *track = root;
    (void)context;
    if (!is_oem(&w->layout)) {
        walk_u32(w, "revision", &track->revision);
        walk_u32(w, "reserved", &track->reserved);
    }
    walk_event_types(w, track);
    walk_record(w, "macros", walk_macros, &track->macros, NULL);
    if (is_oem(&w->layout))
        walk_record(w, "par_times", walk_par_times, &track->directions[0].par_times, NULL);
    if (w->layout.version < 8)
        walk_str(w, "name", &track->name);
    if (has_16_bit_pixels(&w->layout))
        walk_words(w, "detail_levels", &i32_item, track->detail_levels,
                   COUNT_OF(track->detail_levels));
    walk_geometry(w, track);
    walk_surroundings(w, track);
    walk_race(w, track);
}

static void walk_track(struct walker *w, void *root, const void *context)
{
    (void)context;
    walk_container(w, root, walk_track_body);
}

static void start_track(podfmt_file *file, const struct codec *codec)
{
    static const char absent_with_size[] = "\5\0NEANT";
    str absent = absent_with_size + 2;
    struct track *track = file->root;
    container_start(file, codec);
    track->revision = 3;
    track->scenery.source = track->speakers.source = track->pits.source = track->repair.source =
        absent;
    if (file->layout.version < 8)
        track->lighting.source = track->animation.source = absent;
    if (is_oem(&file->layout))
        track->directions[0].grid.source = absent;
    for (int level = 0; level < LEVELS; level++) {
        track->opponents[level].drivers.source = absent;
        for (struct direction *way = track->directions; way < track->directions + 2; way++)
            way->timing.source = way->levels[level].lines.source = way->levels[level].graph.source =
                way->levels[level].drivers.source = absent;
    }
}

const struct format track_format = {
    "track",
    "track",
    sizeof(struct track),
    walk_track,
    .has_layout = pod_has_layout,
    .read = pod_read_best_layout,
    .start = start_track,
    .codec = container_codec,
};
