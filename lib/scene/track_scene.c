/* A POD track's scene: its sectors, and then the rest. */
#include "scene/track_scene.h"

#include "core/choices.h"

#include <inttypes.h>
#include <stdio.h>

struct pod_textures track_textures(const struct track *track)
{
    return (struct pod_textures){&track->textures, LARGE_PAGES, "textures", "", NULL};
}

static bool is_all_hidden(const struct builder *b, const struct mesh *mesh)
{
    const podfmt_face *faces = mesh->faces.items;
    for (uint32_t i = 0; i < mesh->faces.count; i++)
        if (!sector_face_is_hidden(&b->file->layout, &faces[i]))
            return false;
    return mesh->faces.count > 0;
}

static void add_sectors(struct builder *b, const struct track *track, uint32_t role,
                        const char *noun)
{
    struct pod_textures textures = track_textures(track);
    const struct sector *sectors = track->sectors.items;
    for (uint32_t i = 0; i < track->sectors.count && builder_ok(b); i++) {
        char name[NAME_SIZE], path[PATH_SIZE];
        snprintf(name, sizeof name, "%s%" PRIu32, noun, i);
        snprintf(path, sizeof path, "sectors[%" PRIu32 "].mesh", i);
        podfmt_node mesh = build_pod_sector(b, &sectors[i], &textures, role, path);
        b->origin = (struct origin){.item = i};
        if (mesh.triangle_count)
            builder_add_node(b, &mesh, NULL, name, path);
        else if (!(b->scene->show & SHOW_HIDDEN) && is_all_hidden(b, &sectors[i].mesh))
            builder_warn(b, path,
                         "is only collided with; such sectors are left out without --show hidden");
    }
}

void build_track_scene(struct builder *b)
{
    const struct track *track = b->file->root;
    struct pod_textures textures = track_textures(track);
    b->scene->outline = track_outline(track);
    build_pod_pages(b, &textures);
    add_sectors(b, track, PODFMT_ROLE_GROUND, "sector");
    build_track_scenery(b, track);
    build_track_actors(b, track);
    build_track_markers(b, track);
    if (b->scene->show & SHOW_HIDDEN)
        add_sectors(b, track, PODFMT_ROLE_HIDDEN, "hidden");
}

/* The outline */

static uint64_t with_mesh(uint64_t outline, const struct mesh *mesh)
{
    return outline_with(outline_with(outline, mesh->vertices.count), mesh->faces.count);
}

static uint64_t with_lists(uint64_t outline, const struct list *lists)
{
    for (uint32_t i = 0; i < lists->count; i++)
        outline = outline_with(outline, ((const struct list *)lists->items)[i].count);
    return outline_with(outline, lists->count);
}

static uint64_t with_objects(uint64_t outline, const struct track *track)
{
    const struct prop *props = track->scenery.props.items;
    for (uint32_t i = 0; i < track->scenery.props.count; i++)
        outline = with_mesh(outline, &props[i].solid.mesh);
    const struct actors *actors = track->animation.by_sector.items;
    for (uint32_t i = 0; i < track->animation.by_sector.count; i++)
        outline = outline_with(outline, actors[i].items.count);
    const struct list *lists[] = {&track->scenery.props,          &track->scenery.global,
                                  &track->animation.global.items, &track->lighting.global,
                                  &track->speakers.items,         &track->repair.areas,
                                  &track->pits.positions};
    for (uint32_t i = 0; i < COUNT_OF(lists); i++)
        outline = outline_with(outline, lists[i]->count);
    return with_lists(with_lists(outline, &track->scenery.by_sector), &track->lighting.by_sector);
}

uint64_t track_outline(const struct track *track)
{
    uint64_t outline = with_objects(0, track);
    const struct sector *sectors = track->sectors.items;
    for (uint32_t i = 0; i < track->sectors.count; i++)
        outline = with_mesh(outline, &sectors[i].mesh);
    for (uint32_t d = 0; d < COUNT_OF(track->directions); d++) {
        const struct direction *direction = &track->directions[d];
        outline = outline_with(outline, direction->grid.slots.count);
        outline = outline_with(outline, direction->timing.beacons.count);
        for (uint32_t level = 0; level < LEVELS; level++)
            outline = with_lists(outline, &direction->levels[level].lines.stretches);
    }
    return outline;
}
