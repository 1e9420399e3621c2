/* What differs between the versions of a track, and the arcade's one word. */
#include "make/convert/conversion.h"

#include "core/bytes.h"
#include "core/text.h"
#include "core/vector.h"
#include "make/pages/palette.h"

enum {
    FLARE_SIDE = 128
};

static void convert_name(struct conversion *c, struct track *track)
{
    if (c->file->layout.version < 8 && c->to.version >= 8)
        voice_note(&c->voice, "from version 8 on a track has no name");
    if (c->file->layout.version < 8 || c->to.version >= 8)
        return;
    const char *name = podfmt_options_chosen(c->options, "name"), *file = c->file->options.name;
    if (name) {
        set_str(c, &track->name, name);
    } else {
        char stem[STR_MAX + 1];
        size_t length = 0;
        for (; *file && *file != '.' && length < STR_MAX; file++)
            if (*file >= ' ' && *file <= '~')
                stem[length++] = *file;
        stem[length] = '\0';
        set_str(c, &track->name, length ? stem : "TRACK");
    }
    voice_note(&c->voice, "it had no name, and is called \"%s\"", str_text(track->name));
}

/* A white glow that fades to black at its edge. */
static void make_up_flare(uint8_t *pixels)
{
    for (size_t y = 0; y < FLARE_SIDE; y++) {
        struct texel row[FLARE_SIDE];
        for (size_t x = 0; x < FLARE_SIDE; x++) {
            struct vec place = {(double)x - 63.5, (double)y - 63.5, 0};
            double glow = larger(1 - vec_length(place) / 63, 0);
            uint8_t level = (uint8_t)(255 * glow * glow);
            row[x] = (struct texel){{level, level, level}, TEXEL_OPAQUE};
        }
        store_texels(row, FLARE_SIDE, NULL, pixels + y * FLARE_SIDE * 2);
    }
}

static void convert_depth(struct conversion *c, struct track *track)
{
    if (has_16_bit_pixels(&c->file->layout) == has_16_bit_pixels(&c->to))
        return;
    if (!has_16_bit_pixels(&c->to)) {
        voice_note(&c->voice, "an 8-bit track has no detail_levels and no lens flare");
        return;
    }
    if (!edit_resize(&c->edit, &track->sky.lens_flare, 1, (size_t)FLARE_SIDE * FLARE_SIDE * 2))
        return;
    if (c->donor && has_16_bit_pixels(&c->donor->layout)) {
        const struct track *donor = c->donor->root;
        memcpy(track->detail_levels, donor->detail_levels, sizeof track->detail_levels);
        memcpy(track->sky.lens_flare.items, donor->sky.lens_flare.items,
               track->sky.lens_flare.count);
        voice_note(&c->voice, "detail_levels and the lens flare are taken from the donor");
    } else {
        make_up_flare(track->sky.lens_flare.items);
        voice_note(&c->voice,
                   "detail_levels are made up as zeros, and the lens flare as a white glow");
    }
}

static bool is_blank_lighting(const struct lighting *l)
{
    const struct list *by_sector = l->by_sector.items;
    uint32_t lights = l->global.count;
    for (uint32_t i = 0; i < l->by_sector.count; i++)
        lights |= by_sector[i].count;
    return !lights && all_zero(l->limits[0], sizeof l->limits[0]) &&
           all_zero(l->limits[1], sizeof l->limits[1]) &&
           all_zero(l->limits[2], sizeof l->limits[2]) &&
           !(l->object_ambient | l->direction.x | l->direction.y | l->direction.z | l->track_light |
             l->track_dark | l->object_tunnel | l->object_shadow);
}

static bool is_blank_animation(const struct animation *animation)
{
    const struct actors *by_sector = animation->by_sector.items;
    uint32_t count =
        animation->events.count | animation->clips.count | animation->global.items.count;
    for (uint32_t i = 0; i < animation->by_sector.count; i++)
        count |= by_sector[i].items.count;
    return count == 0;
}

/* The donor's light as a whole, without its lamps. */
static void make_up_lighting(struct conversion *c, struct track *track)
{
    const struct lighting *given =
        c->donor ? &((const struct track *)c->donor->root)->lighting : NULL;
    bool is_given = given && section_is_present(given->source);
    if (is_given) {
        track->lighting = *given;
        track->lighting.global = track->lighting.by_sector = (struct list){0};
    }
    edit_resize(&c->edit, &track->lighting.by_sector, sizeof(struct list), track->sectors.count);
    voice_note(&c->voice, "it had no lighting, which version %d must have: its values are %s",
               (int)c->to.version, source_of(is_given));
}

/* From version 8 on, these two sections are always there, and have no source. */
static void convert_sections(struct conversion *c, struct track *track)
{
    if ((c->file->layout.version < 8) == (c->to.version < 8))
        return;
    if (c->to.version >= 8) {
        if (!section_is_present(track->lighting.source))
            make_up_lighting(c, track);
        track->lighting.source = track->animation.source = NULL;
        return;
    }
    bool unlit = is_blank_lighting(&track->lighting), still = is_blank_animation(&track->animation);
    set_str(c, &track->lighting.source, unlit ? "NEANT" : "LIGHTING");
    set_str(c, &track->animation.source, still ? "NEANT" : "ANIMATION");
    if (!unlit || !still)
        voice_note(&c->voice, "the source names of lighting and animation are made up");
}

static void convert_arcade(struct conversion *c, struct track *track)
{
    bool was_arcade = c->file->layout.release == PODFMT_RELEASE_ARCADE;
    if (was_arcade == (c->to.release == PODFMT_RELEASE_ARCADE))
        return;
    if (was_arcade) {
        voice_note(&c->voice, "only the arcade release has sky.arcade");
        return;
    }
    bool given = c->donor && c->donor->layout.release == PODFMT_RELEASE_ARCADE;
    track->sky.arcade = given ? ((const struct track *)c->donor->root)->sky.arcade : 0;
    voice_note(&c->voice, "sky.arcade is %s", source_of(given));
}

void convert_track(struct conversion *c)
{
    struct track *track = c->edit.file->root;
    convert_name(c, track);
    convert_depth(c, track);
    convert_faces(c);
    convert_sections(c, track);
    convert_release(c);
    convert_arcade(c, track);
}
