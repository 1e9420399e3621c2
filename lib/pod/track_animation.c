/* docs/formats/track.md, "Animated objects" */
#include "pod/track.h"

static void walk_pose(struct walker *w, void *record, const void *context)
{
    struct pose *pose = record;
    (void)context;
    walk_u32(w, "present", &pose->present);
    if (walk_when(w, pose->present)) {
        walk_mat3(w, "rotation", pose->rotation);
        walk_vec3(w, "position", &pose->position);
    }
}

static void walk_mesh_frame(struct walker *w, void *poses, const void *meshes)
{
    static const struct item pose_item = {walk_pose, sizeof(struct pose), .least = 4};
    walk_follower(w, "poses", &pose_item, poses, (struct list *)meshes, NULL);
}

static bool has_name(struct walker *w, const struct texture_set *set, str name)
{
    return walk_spend(w, 1 + str_size(name)) && strcmp(str_text(set->name), str_text(name)) == 0;
}

/* Says that the name stands for an item of a list, which therefore cannot be removed. */
static const struct list *pages_in(struct walker *w, const struct texture_set *set,
                                   const struct list *owners, const char *things, uint32_t index)
{
    walk_refers(w, "textures_name", PODFMT_TYPE_U32, &index,
                INTO(owners, things, .is_by_name = true));
    return &set->pages;
}

/* The pages of the first set of that name, or else the track's own. */
static const struct list *pages_named(struct walker *w, str name)
{
    const struct track *track = walked_track(w);
    const struct list *props = section_list(track->scenery.source, &track->scenery.props);
    const struct list *clips = &track->animation.clips;
    if (has_name(w, &track->textures, name))
        return &track->textures.pages;
    for (uint32_t i = 0; i < props->count && walk_ok(w); i++) {
        const struct prop *prop = (const struct prop *)props->items + i;
        if (has_name(w, &prop->textures, name))
            return pages_in(w, &prop->textures, props, "props", i);
    }
    if (has_name(w, &track->background.textures, name))
        return &track->background.textures.pages;
    if (has_name(w, &track->sky.textures, name))
        return &track->sky.textures.pages;
    for (uint32_t i = 0; i < clips->count && walk_spend(w, 1); i++) {
        const struct list *parts = &((const struct clip *)clips->items)[i].sprite_parts;
        for (uint32_t j = 0; j < parts->count; j++) {
            const struct sprite_part *part = (const struct sprite_part *)parts->items + j;
            if (has_name(w, &part->textures, name))
                return pages_in(w, &part->textures, clips, "clips", i);
        }
    }
    return &track->textures.pages;
}

static void walk_mesh_part(struct walker *w, void *record, const void *context)
{
    struct mesh_part *part = record;
    (void)context;
    walk_i32(w, "first_frame", &part->first_frame);
    walk_count(w, "frames", &part->frames, 4);
    walk_u32(w, "named_faces", &part->named_faces);
    walk_count(w, "meshes", &part->meshes, 4);
    walk_str(w, "textures_name", &part->textures_name);
    struct mesh_owner owner = {part->named_faces != 0, .pages = &walked_track(w)->textures.pages};
    if (w->on_index && part->meshes.count > 0 && part->textures_name)
        owner.pages = pages_named(w, part->textures_name);
    walk_items(w, "meshes", &mesh_item, &part->meshes, &owner);
    const struct item frame_item = {walk_mesh_frame, sizeof(struct list),
                                    .least = part->meshes.count ? 4 : 0};
    walk_items(w, "frames", &frame_item, &part->frames, &part->meshes);
}

static void walk_shown_sprite(struct walker *w, void *words, const void *sprites)
{
    static const char *const names[] = {"sprite", "width", "height", "x", "y", NULL};
    walk_named_i32s(w, words, (const void *)names);
    walk_refers(w, "sprite", PODFMT_TYPE_I32, words, INTO(sprites, "sprites"));
}

static void walk_sprite_frame(struct walker *w, void *record, const void *sprites)
{
    static const struct item shown_item = {walk_shown_sprite, PACKED(int32_t[5])};
    struct sprite_frame *frame = record;
    walk_vec3(w, "position", &frame->position);
    walk_list(w, "items", &shown_item, &frame->items, sprites);
}

static void walk_sprite(struct walker *w, void *words, const void *pages)
{
    static const char *const names[] = {"page", "left", "top", "right", "bottom", NULL};
    walk_named_i32s(w, words, (const void *)names);
    walk_refers(w, "page", PODFMT_TYPE_I32, words, INTO(pages, "pages"));
}

static void walk_sprite_part(struct walker *w, void *record, const void *context)
{
    static const struct item sprite_item = {walk_sprite, PACKED(int32_t[5])};
    static const struct item frame_item = {walk_sprite_frame, sizeof(struct sprite_frame),
                                           .least = 16};
    struct sprite_part *part = record;
    (void)context;
    walk_i32(w, "first_frame", &part->first_frame);
    walk_count(w, "frames", &part->frames, 4);
    walk_count(w, "sprites", &part->sprites, 4);
    walk_i32(w, "sprite_total", &part->sprite_total);
    walk_textures(w, &part->textures, LARGE_PAGES);
    walk_items(w, "sprites", &sprite_item, &part->sprites, &part->textures.pages);
    walk_items(w, "frames", &frame_item, &part->frames, &part->sprites);
}

static void walk_clip(struct walker *w, void *record, const void *context)
{
    static const struct item mesh_part_item = {walk_mesh_part, sizeof(struct mesh_part),
                                               .least = 17};
    static const struct item sprite_part_item = {walk_sprite_part, sizeof(struct sprite_part),
                                                 .least = 25};
    struct clip *clip = record;
    (void)context;
    bool loops =
        walk_keyword(w, "source", &clip->source, "wrongway.ani", "loop_start", PODFMT_TYPE_I16);
    if (walk_when(w, loops)) {
        walk_i16(w, "loop_start", &clip->loop_start);
        walk_bytes(w, "reserved_a", clip->reserved_a, sizeof clip->reserved_a);
        walk_i16(w, "loop_end", &clip->loop_end);
        walk_bytes(w, "reserved_b", clip->reserved_b, sizeof clip->reserved_b);
    }
    walk_count(w, "sprite_parts", &clip->sprite_parts, 4);
    walk_count(w, "mesh_parts", &clip->mesh_parts, 4);
    walk_i32(w, "frame_count", &clip->frame_count);
    walk_items(w, "mesh_parts", &mesh_part_item, &clip->mesh_parts, NULL);
    walk_items(w, "sprite_parts", &sprite_part_item, &clip->sprite_parts, NULL);
}

static void walk_actor(struct walker *w, void *record, const void *context)
{
    struct actor *actor = record;
    const struct animation *animation = context;
    walk_reference(w, "clip", PODFMT_TYPE_U32, &actor->clip, INTO(&animation->clips, "clips"));
    walk_i32(w, "trigger", &actor->trigger);
    walk_i32(w, "paused", &actor->paused);
    walk_i32(w, "fixed", &actor->fixed);
    walk_i32(w, "speed", &actor->speed);
    walk_list(w, "triggers", &index_and_word_item, &actor->triggers,
              INTO_EVENTS(&animation->events));
    walk_vec3(w, "position", &actor->position);
    walk_mat3(w, "rotation", actor->rotation);
    give_placement(w, true, actor->clip, &actor->position, actor->rotation);
}

/* A chain that loops has no length, so then the total stays what it is. */
static uint32_t rule_event_count(const struct rule_input *input)
{
    const struct list *actors = input->record;
    const struct animation *animation = input->context;
    uint32_t total = 0;
    for (uint32_t i = 0; i < actors->count; i++) {
        const struct list *triggers = &((const struct actor *)actors->items)[i].triggers;
        for (size_t j = 0; j < triggers->count; j++) {
            int32_t first = ((const int32_t *)triggers->items)[2 * j];
            uint32_t length = event_chain_length(input->w, &animation->events, first);
            if (length == LOOPS)
                return input->stored ? *input->stored : 0;
            total += length;
        }
    }
    return total;
}

static void walk_actors(struct walker *w, void *record, const void *animation)
{
    static const struct actor upright = {.rotation = NO_ROTATION};
    static const struct item actor_item = {walk_actor, sizeof(struct actor), 72, .blank = &upright};
    struct actors *actors = record;
    walk_count(w, "items", &actors->items, 4);
    walk_derived(w, "event_count", PODFMT_TYPE_U32, &actors->event_count, rule_event_count,
                 &actors->items, animation);
    walk_items(w, "items", &actor_item, &actors->items, animation);
}

static uint32_t rule_actor_count(const struct rule_input *input)
{
    const struct animation *animation = input->record;
    uint32_t total = animation->global.items.count;
    for (uint32_t i = 0; i < animation->by_sector.count; i++)
        total += ((const struct actors *)animation->by_sector.items)[i].items.count;
    return total;
}

void walk_animation(struct walker *w, void *record, const void *context)
{
    static const struct item clip_item = {walk_clip, sizeof(struct clip), .least = 13};
    static const struct item actors_item = {walk_actors, sizeof(struct actors), .least = 8};
    struct animation *animation = record;
    struct track *track = (struct track *)context;
    if (w->layout.version < 8 && !walk_section(w, &animation->source, "events", PODFMT_TYPE_LIST))
        return;
    walk_events(w, "events", &animation->events);
    walk_list(w, "clips", &clip_item, &animation->clips, NULL);
    walk_derived(w, "actor_count", PODFMT_TYPE_U32, &animation->actor_count, rule_actor_count,
                 animation, NULL);
    walk_record(w, "global", walk_actors, &animation->global, animation);
    walk_follower(w, "by_sector", &actors_item, &animation->by_sector, &track->sectors, animation);
}
