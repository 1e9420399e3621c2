/* docs/formats/track.md, "Animated surfaces" */
#include "pod/track.h"

#include "core/text.h"

static void walk_step(struct walker *w, void *record, const void *context)
{
    struct animation_step *step = record;
    (void)context;
    walk_fx(w, "time", &step->time);
    walk_u32(w, "key", &step->key);
}

static const struct item step_item = {walk_step, PACKED(struct animation_step)};

static void walk_morph(struct walker *w, void *record, const void *context)
{
    struct morph *morph = record;
    (void)context;
    walk_u32(w, "sector", &morph->sector);
    walk_u32(w, "named_faces", &morph->named_faces);
    struct mesh_owner owner = {morph->named_faces != 0, .page_count = ANY_PAGE};
    walk_list(w, "keys", &mesh_item, &morph->keys, &owner);
    walk_count(w, "steps", &morph->steps, 4);
    walk_fx(w, "duration", &morph->duration);
    walk_items(w, "steps", &step_item, &morph->steps, NULL);
}

static void walk_flipbook_key(struct walker *w, void *record, const void *context)
{
    struct flipbook_key *key = record;
    (void)context;
    walk_u32(w, "page", &key->page);
    walk_uvs(w, key->uvs);
}

static void walk_flipbook(struct walker *w, void *record, const void *context)
{
    static const struct item key_item = {walk_flipbook_key, PACKED(struct flipbook_key)};
    struct flipbook *flipbook = record;
    (void)context;
    walk_str(w, "source", &flipbook->source);
    walk_list(w, "keys", &key_item, &flipbook->keys, NULL);
    walk_fx(w, "duration", &flipbook->duration);
    walk_list(w, "steps", &step_item, &flipbook->steps, NULL);
}

static void walk_use_sector(struct walker *w, void *record, const void *context)
{
    static const char *const face_names[] = {"loop", "corner_count", "index", NULL};
    static const struct item face_item = {walk_named_u32s, PACKED(uint32_t[3])};
    struct use_sector *sector = record;
    (void)context;
    walk_u32(w, "index", &sector->index);
    walk_list(w, "faces", &face_item, &sector->faces, (const void *)face_names);
}

static void walk_use(struct walker *w, void *record, const void *context)
{
    static const struct item sector_item = {walk_use_sector, sizeof(struct use_sector), .least = 8};
    struct use *use = record;
    (void)context;
    walk_u32(w, "flipbook", &use->flipbook);
    walk_list(w, "sectors", &sector_item, &use->sectors, NULL);
}

static uint32_t rule_face_count(const struct rule_input *input)
{
    const struct list *uses = input->record;
    uint32_t total = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        const struct list *sectors = &((const struct use *)uses->items)[i].sectors;
        for (uint32_t j = 0; j < sectors->count; j++)
            total += ((const struct use_sector *)sectors->items)[j].faces.count;
    }
    return total;
}

static void walk_surface_animation(struct walker *w, void *record, const void *context)
{
    static const struct item morph_item = {walk_morph, sizeof(struct morph), .least = 20};
    static const struct item flipbook_item = {walk_flipbook, sizeof(struct flipbook), .least = 13};
    static const struct item use_item = {walk_use, sizeof(struct use), .least = 8};
    struct surface_animation *animation = record;
    (void)context;
    walk_str(w, "source", &animation->source);
    if (str_is(animation->source, "ANIME SECTEUR")) {
        walk_list(w, "morphs", &morph_item, &animation->morphs, NULL);
    } else {
        walk_list(w, "flipbooks", &flipbook_item, &animation->flipbooks, NULL);
        walk_derived(w, "face_count", PODFMT_TYPE_U32, &animation->face_count, rule_face_count,
                     &animation->uses, NULL);
        walk_list(w, "uses", &use_item, &animation->uses, NULL);
    }
}

static uint64_t animations_in(uint32_t slots)
{
    return ((uint64_t)slots + 1) / 2;
}

static uint32_t rule_slots(const struct rule_input *input)
{
    uint32_t count = rule_length(input);
    return input->stored && animations_in(*input->stored) == count ? *input->stored : 2 * count;
}

void walk_surface_animations(struct walker *w, struct track *track)
{
    static const struct item animation_item = {walk_surface_animation,
                                               sizeof(struct surface_animation), .least = 13};
    struct list *animations = &track->surface_animations;
    struct derived *slots = &track->surface_animation_slots;
    walk_binding(w, "surface_animation_slots", PODFMT_TYPE_U32, slots, rule_slots, animations,
                 NULL);
    walk_count_is(w, "surface_animations", animations, animations_in(slots->stored));
    walk_items(w, "surface_animations", &animation_item, animations, NULL);
}
