/* A POD track's scenery and animated objects. A model is built when it is first placed, and its
 * copies share its arrays. */
#include "scene/track_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct posed_mesh {
    podfmt_node mesh;
    struct frame pose;
};

struct model {
    bool built;
    struct list meshes; /* struct posed_mesh */
};

/* The props of the scenery, or the clips of the animation. */
struct catalog {
    const struct track *track;
    const char *noun;
    void (*build)(struct builder *b, const struct track *track, uint32_t index,
                  struct model *model);
    struct model *models;
    uint32_t count, placed;
};

static void add_mesh(struct builder *b, struct model *model, const struct posed_mesh *posed)
{
    if (posed->mesh.triangle_count)
        pool_push(&b->scratch, &model->meshes, posed, sizeof *posed);
}

/* `list` is the path of the placements, without their "items". */
static void place(struct builder *b, struct catalog *catalog, uint32_t index,
                  const struct frame *frame, const char *list, uint32_t item)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    snprintf(path, sizeof path, "%s.items[%" PRIu32 "]", list, item);
    if (index >= catalog->count) {
        builder_warn(b, path, "places a %s that is not there, and is left out", catalog->noun);
        return;
    }
    struct model *model = &catalog->models[index];
    if (!model->built)
        catalog->build(b, catalog->track, index, model);
    model->built = true;

    const struct posed_mesh *meshes = model->meshes.items;
    for (uint32_t i = 0; i < model->meshes.count && builder_ok(b); i++) {
        struct frame placed = frame_within(frame, &meshes[i].pose);
        snprintf(name, sizeof name, "%s%" PRIu32 "_%" PRIu32, catalog->noun, index,
                 catalog->placed++);
        b->origin.item = item;
        b->origin.part = i;
        builder_add_node(b, &meshes[i].mesh, &placed, name, path);
    }
}

/* Scenery */

static struct pod_textures prop_textures(const struct track *track, uint32_t index)
{
    const struct prop *props = track->scenery.props.items;
    struct pod_textures textures = {.set = &props[index].textures, .size = SMALL_PAGES};
    snprintf(textures.path, sizeof textures.path, "scenery.props[%" PRIu32 "].textures", index);
    snprintf(textures.prefix, sizeof textures.prefix, "prop%" PRIu32 "_", index);
    return textures;
}

static void build_prop(struct builder *b, const struct track *track, uint32_t index,
                       struct model *model)
{
    const struct prop *props = track->scenery.props.items;
    struct pod_textures textures = prop_textures(track, index);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "scenery.props[%" PRIu32 "].mesh", index);
    struct posed_mesh posed = {
        build_pod_mesh(b, &props[index].solid.mesh, &textures, PODFMT_ROLE_PROP, path),
        frame_at((struct vec){0, 0, 0})};
    add_mesh(b, model, &posed);
}

static void place_props(struct builder *b, struct catalog *catalog, const struct list *list,
                        const char *path)
{
    const struct placement *items = list->items;
    for (uint32_t i = 0; i < list->count && builder_ok(b); i++) {
        struct frame frame = pod_frame(items[i].rotation, items[i].position);
        place(b, catalog, items[i].prop, &frame, path, i);
    }
}

void build_track_scenery(struct builder *b, const struct track *track)
{
    const struct scenery *scenery = &track->scenery;
    if (!section_is_present(scenery->source))
        return;
    struct catalog catalog = {track, "prop", build_prop, NULL, scenery->props.count, 0};
    catalog.models = pool_take(&b->scratch, catalog.count, sizeof *catalog.models);
    b->origin.list = GLOBAL_LIST;
    place_props(b, &catalog, &scenery->global, "scenery.global");
    const struct list *by_sector = scenery->by_sector.items;
    for (uint32_t i = 0; i < scenery->by_sector.count; i++) {
        char path[48];
        snprintf(path, sizeof path, "scenery.by_sector[%" PRIu32 "]", i);
        b->origin.list = i;
        place_props(b, &catalog, &by_sector[i], path);
    }
}

/* Animated objects */

static bool is_named(struct builder *b, const struct texture_set *set, str name)
{
    return pool_work(&b->scratch, 1 + str_size(name)) &&
           strcmp(str_text(set->name), str_text(name)) == 0;
}

static bool find_sprite_textures(struct builder *b, const struct track *track, str name,
                                 struct pod_textures *found)
{
    const struct clip *clips = track->animation.clips.items;
    for (uint32_t c = 0; c < track->animation.clips.count && pool_work(&b->scratch, 1); c++) {
        const struct sprite_part *parts = clips[c].sprite_parts.items;
        for (uint32_t p = 0; p < clips[c].sprite_parts.count; p++) {
            if (!is_named(b, &parts[p].textures, name))
                continue;
            *found = (struct pod_textures){.set = &parts[p].textures, .size = LARGE_PAGES};
            snprintf(found->path, sizeof found->path,
                     "animation.clips[%" PRIu32 "].sprite_parts[%" PRIu32 "].textures", c, p);
            snprintf(found->prefix, sizeof found->prefix, "clip%" PRIu32 "_%" PRIu32 "_", c, p);
            return true;
        }
    }
    return false;
}

/* The set of that name, or else the track's own. */
static struct pod_textures find_textures(struct builder *b, const struct track *track, str name)
{
    struct pod_textures found = track_textures(track);
    if (is_named(b, found.set, name))
        return found;
    const struct prop *props = track->scenery.props.items;
    uint32_t count = section_is_present(track->scenery.source) ? track->scenery.props.count : 0;
    for (uint32_t i = 0; i < count && builder_ok(b); i++)
        if (is_named(b, &props[i].textures, name))
            return prop_textures(track, i);
    if (is_named(b, &track->background.textures, name))
        return (struct pod_textures){&track->background.textures, LARGE_PAGES,
                                     "background.textures", "background_", NULL};
    if (is_named(b, &track->sky.textures, name))
        return (struct pod_textures){&track->sky.textures, SMALL_PAGES, "sky.textures", "sky_",
                                     NULL};
    find_sprite_textures(b, track, name, &found);
    return found;
}

/* A mesh that is never given a pose stands as it was built. */
static struct frame first_pose(const struct mesh_part *part, uint32_t mesh)
{
    const struct list *frames = part->frames.items;
    for (uint32_t f = 0; f < part->frames.count; f++) {
        const struct pose *poses = frames[f].items;
        if (poses[mesh].present)
            return pod_frame(poses[mesh].rotation, poses[mesh].position);
    }
    return frame_at((struct vec){0, 0, 0});
}

static void build_clip(struct builder *b, const struct track *track, uint32_t index,
                       struct model *model)
{
    const struct clip *clip = (const struct clip *)track->animation.clips.items + index;
    const struct mesh_part *parts = clip->mesh_parts.items;
    for (uint32_t p = 0; p < clip->mesh_parts.count && builder_ok(b); p++) {
        struct pod_textures textures = find_textures(b, track, parts[p].textures_name);
        const struct mesh *meshes = parts[p].meshes.items;
        for (uint32_t m = 0; m < parts[p].meshes.count && builder_ok(b); m++) {
            char path[PATH_SIZE];
            snprintf(path, sizeof path,
                     "animation.clips[%" PRIu32 "].mesh_parts[%" PRIu32 "].meshes[%" PRIu32 "]",
                     index, p, m);
            struct posed_mesh posed = {
                build_pod_mesh(b, &meshes[m], &textures, PODFMT_ROLE_ANIMATED, path),
                first_pose(&parts[p], m)};
            add_mesh(b, model, &posed);
        }
    }
}

static void place_actors(struct builder *b, struct catalog *catalog, const struct actors *actors,
                         const char *path)
{
    const struct actor *items = actors->items.items;
    for (uint32_t i = 0; i < actors->items.count && builder_ok(b); i++) {
        struct frame frame = pod_frame(items[i].rotation, items[i].position);
        place(b, catalog, items[i].clip, &frame, path, i);
    }
}

void build_track_actors(struct builder *b, const struct track *track)
{
    const struct animation *animation = &track->animation;
    if (!section_is_present(animation->source))
        return;
    struct catalog catalog = {track, "clip", build_clip, NULL, animation->clips.count, 0};
    catalog.models = pool_take(&b->scratch, catalog.count, sizeof *catalog.models);
    b->origin.list = GLOBAL_LIST;
    place_actors(b, &catalog, &animation->global, "animation.global");
    const struct actors *by_sector = animation->by_sector.items;
    for (uint32_t i = 0; i < animation->by_sector.count; i++) {
        char path[48];
        snprintf(path, sizeof path, "animation.by_sector[%" PRIu32 "]", i);
        b->origin.list = i;
        place_actors(b, &catalog, &by_sector[i], path);
    }
}
