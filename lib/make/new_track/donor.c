/* What a model cannot give. Nobody knows what a race's events mean, so the donor's are kept whole.
 * What it lacks is as in our own ISLAND, from examples/designs/island_race.c. */
#include "make/new_track/new_track.h"

#include "core/text.h"
#include "make/convert/conversion.h"
#include "make/pages/pages.h"

#include <string.h>

#define ISLAND_FOG 500 /* meters */
#define ISLAND_SKY 0x9CCBEE

enum {
    ISLAND_BEACONS = 4
};

podfmt_file *convert_donor(struct making *m)
{
    if (!m->donor || !making_ok(m))
        return NULL;
    const podfmt_layout *layout = &m->edit.file->layout;
    struct conversion c = {.file = m->donor, .to = *layout, .options = m->options, .silent = true};
    if (is_oem(layout) != is_oem(&m->donor->layout))
        voice_warn(&m->voice, "the donor is of another release, whose events may mean something "
                              "else in this one");
    return making_ok(m) ? conversion_run(&c, &m->edit.error) : NULL;
}

/* Each of these gives a record that was copied as it is the file's own memory. */

static void own_str(struct edit *edit, str *text)
{
    uint8_t stored[STR_MAX];
    if (edit_ok(edit))
        str_make(&edit->file->arena, stored, str_encode(*text, stored), text, &edit->error);
}

static void own_textures(struct edit *edit, struct texture_set *set)
{
    own_str(edit, &set->name);
    texture_set_own(edit, set);
}

static void own_event_types(struct edit *edit, struct event_type *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        own_str(edit, &types[i].name);
        edit_own(edit, &types[i].params, 1);
    }
}

static void set_text(struct edit *edit, str *place, const char *text)
{
    edit_make_str(edit, text, strlen(text), "name", place);
}

static void take_events(struct edit *edit, struct track *track, const struct track *donor)
{
    track->event_types = donor->event_types;
    edit_own(edit, &track->event_types, sizeof(struct event_type));
    own_event_types(edit, track->event_types.items, track->event_types.count);
    memcpy(track->oem_event_types, donor->oem_event_types, sizeof track->oem_event_types);
    own_event_types(edit, track->oem_event_types, OEM_EVENT_TYPES);

    struct macros *macros = &track->macros;
    *macros = donor->macros;
    edit_own(edit, &macros->events, sizeof(struct event));
    edit_own(edit, &macros->run, sizeof(int32_t));
    edit_own(edit, &macros->reset, sizeof(int32_t));
    edit_own(edit, &macros->enable, sizeof(int32_t));
    edit_own(edit, &macros->disable, sizeof(int32_t));
    edit_own(edit, &macros->replace, sizeof(int32_t[2]));
    edit_own(edit, &macros->swap, sizeof(int32_t[2]));
}

/* Its light as a whole comes along, but not its lamps. */
static void take_surroundings(struct edit *edit, struct track *track, const struct track *donor)
{
    track->revision = donor->revision;
    track->reserved = donor->reserved;
    track->textures.reserved = donor->textures.reserved;
    memcpy(track->detail_levels, donor->detail_levels, sizeof track->detail_levels);
    track->fog = donor->fog;
    track->background = donor->background;
    own_textures(edit, &track->background.textures);
    track->sky = donor->sky;
    own_textures(edit, &track->sky.textures);
    edit_own(edit, &track->sky.lens_flare, 1);
    if (!section_is_present(donor->lighting.source))
        return;
    track->lighting = donor->lighting;
    track->lighting.global = track->lighting.by_sector = (struct list){0};
    own_str(edit, &track->lighting.source);
    edit_resize(edit, &track->lighting.by_sector, sizeof(struct list), track->sectors.count);
}

/* The race */

const struct direction *timing_donor(const struct new_track *n, uint32_t direction)
{
    for (uint32_t i = 0; n->donor && i < 2; i++) {
        const struct direction *given = &n->donor->directions[direction ^ i];
        if (section_list(given->timing.source, &given->timing.beacons)->count)
            return given;
    }
    return NULL;
}

static void take_timing(struct edit *edit, struct timing *timing, const struct timing *given)
{
    *timing = *given;
    own_str(edit, &timing->source);
    edit_own(edit, &timing->events, sizeof(struct event));
    edit_own(edit, &timing->beacons, sizeof(struct beacon));
    edit_own(edit, &timing->checkpoints, sizeof(struct checkpoint));
    edit_own(edit, &timing->phase_events, sizeof(struct event));
    edit_own(edit, &timing->phases, sizeof(struct phase));
    for (uint32_t i = 0; i < timing->phases.count; i++)
        own_str(edit, &((struct phase *)timing->phases.items)[i].name);
}

static void fill_timing(struct new_track *n, uint32_t direction)
{
    static const struct beacon silent = {.forward_event = -1, .backward_event = -1};
    struct edit *edit = &n->m->edit;
    struct timing *timing = &n->track->directions[direction].timing;
    const struct direction *given = timing_donor(n, direction);
    if (given) {
        take_timing(edit, timing, &given->timing);
        return;
    }
    if (n->donor && section_is_present(n->donor->directions[direction].timing.source))
        take_timing(edit, timing, &n->donor->directions[direction].timing);
    else
        set_text(edit, &timing->source, "ISLAND.BAL");
    edit_resize(edit, &timing->beacons, sizeof silent, ISLAND_BEACONS);
    for (uint32_t i = 0; i < timing->beacons.count; i++)
        ((struct beacon *)timing->beacons.items)[i] = silent;
}

static struct drivers *drivers_of(const struct track *track, bool oem, uint32_t level)
{
    return (struct drivers *)(oem ? &track->directions[0].levels[level].drivers
                                  : &track->opponents[level].drivers);
}

static void take_drivers(struct edit *edit, struct drivers *drivers, const struct drivers *given)
{
    *drivers = *given;
    own_str(edit, &drivers->source);
    edit_own(edit, &drivers->items, sizeof(struct driver));
    for (uint32_t i = 0; i < drivers->items.count; i++) {
        struct driver *driver = (struct driver *)drivers->items.items + i;
        own_str(edit, &driver->name);
        own_str(edit, &driver->car);
        edit_own(edit, &driver->attacks, sizeof(int32_t[3]));
    }
}

static void make_up_drivers(struct edit *edit, struct drivers *drivers, uint32_t level)
{
    static const char *const names[] = {"GULL",   "MARLIN", "GECKO", "MANTA",
                                        "PETREL", "MORAY",  "TERN"};
    set_text(edit, &drivers->source, "ISLAND.CON");
    edit_resize(edit, &drivers->items, sizeof(struct driver), COUNT_OF(names));
    for (uint32_t i = 0; i < drivers->items.count; i++) {
        struct driver *driver = (struct driver *)drivers->items.items + i;
        set_text(edit, &driver->name, names[i]);
        set_text(edit, &driver->car, (char[]){(char)('1' + i), '\0'});
        driver->skill = (int32_t)(40 + 20 * level + 2 * i);
        driver->temper = (int32_t)(1 + (i + level) % 3);
    }
}

static void name_level(struct edit *edit, str *name, str given, uint32_t level)
{
    static const char *const names[LEVELS] = {"EASY", "MEDIUM", "HARD"};
    *name = given;
    if (str_size(given))
        own_str(edit, name);
    else
        set_text(edit, name, names[level]);
}

/* Returns whether the drivers are the donor's. */
static bool fill_level(struct new_track *n, uint32_t level)
{
    struct edit *edit = &n->m->edit;
    const struct track *donor = n->donor;
    bool oem = is_oem(&edit->file->layout);
    for (size_t i = 0; i < 2; i++)
        name_level(edit, &n->track->directions[i].levels[level].name,
                   donor ? donor->directions[i].levels[level].name : NULL, level);
    name_level(edit, &n->track->opponents[level].name, donor ? donor->opponents[level].name : NULL,
               level);
    const struct drivers *given = donor ? drivers_of(donor, oem, level) : NULL;
    bool has_some = given && section_list(given->source, &given->items)->count;
    if (has_some)
        take_drivers(edit, drivers_of(n->track, oem, level), given);
    else
        make_up_drivers(edit, drivers_of(n->track, oem, level), level);
    return has_some;
}

static bool tell(const struct new_track *n, bool has_drivers)
{
    const struct voice *voice = &n->m->voice;
    bool has_timing = timing_donor(n, 0) != NULL;
    if (!n->donor)
        return voice_note(voice,
                          "timing, drivers and fog: those of our own ISLAND, which has no "
                          "events and no sky; --like takes those of one of the game's tracks");
    voice_note(voice, "from the donor: event types, %s%ssky and fog",
               has_timing ? "timing, phases, " : "", has_drivers ? "drivers, " : "");
    if (!has_timing || !has_drivers)
        voice_note(voice, "the donor has no %s, so those of our own ISLAND serve",
                   has_timing    ? "drivers"
                   : has_drivers ? "timing beacons"
                                 : "timing and no drivers");
    return making_ok(n->m);
}

bool take_from_donor(struct new_track *n)
{
    struct edit *edit = &n->m->edit;
    const char *name = *n->m->name ? n->m->name : "TRACK";
    set_text(edit, &n->track->name, name);
    set_text(edit, &n->track->textures.name, name);
    if (n->donor) {
        take_events(edit, n->track, n->donor);
        take_surroundings(edit, n->track, n->donor);
    } else {
        n->track->fog = (struct fog){ISLAND_FOG * PODFMT_FX_ONE, .background_color = ISLAND_SKY};
    }
    fill_timing(n, 0);
    if (!is_oem(&edit->file->layout))
        fill_timing(n, 1);
    bool has_drivers = false;
    for (uint32_t level = 0; level < LEVELS; level++)
        has_drivers |= fill_level(n, level);
    return tell(n, has_drivers);
}
