/* The sectors of a changed model, and its new objects. */
#include "core/choices.h"
#include "make/track/pod_remesh.h"
#include "make/track/sectors.h"
#include "make/track/update.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define JOIN_REACH 20.0 /* meters from a new object to the sector that it joins, at most */
#define SAME_SIGHT 5.0  /* meters that a sector may grow by, and be seen from no more places */

struct member {
    const struct model_part *part;
    bool hidden, joins; /* it `joins` a sector that it was no part of */
};

/* What the model has for one sector. */
struct plan {
    struct list members;
    bool exported, hosts_newcomer;
};

struct ground {
    struct update *u;
    struct plan *plans;
    uint32_t old_count, count;
    struct painter painter;
};

static void join(struct ground *g, uint32_t sector, struct member member)
{
    pool_push(&g->u->pool, &g->plans[sector].members, &member, sizeof member);
}

static bool lies_within(const struct bounds *inner, const struct bounds *outer, double margin)
{
    return bounds_distance(outer, inner->low) <= margin &&
           bounds_distance(outer, inner->high) <= margin;
}

/* The sector nearest to its foot, unless it is far from all or larger than that one. */
static uint32_t find_host(struct ground *g, const struct model_part *part)
{
    const struct track *track = update_track(g->u);
    struct bounds extent = part_extent(g->u, part);
    struct vec foot = bounds_middle(&extent);
    double size = vec_length(bounds_size(&extent));
    foot.y = extent.low.y;
    uint32_t host = is_numbered(part->name, "sector") && !part->is_copy
                        ? NO_KEY
                        : sector_nearest(&g->u->scratch, track, foot, JOIN_REACH + size / 2);
    if (host == NO_KEY)
        return NO_KEY;
    struct bounds around = sector_extent(track, host);
    return size <= vec_length(bounds_size(&around)) + JOIN_REACH ? host : NO_KEY;
}

static void plan_newcomer(struct ground *g, const struct model_part *part, bool hidden)
{
    uint32_t host = find_host(g, part);
    bool joins = host != NO_KEY;
    if (!joins) {
        host = g->count++;
        update_note(g->u, part->name, "is new, and has become sector%" PRIu32, host);
    }
    g->plans[host].hosts_newcomer |= !hidden;
    join(g, host, (struct member){part, hidden, joins});
}

/* A copy that lies within its sector may be a piece that was only split off. */
static void plan_node(struct ground *g, uint32_t index)
{
    const struct list *parts = &g->u->parts[index];
    uint32_t sector = exported_origin(g->u, index).item;
    bool hidden = exported_node(g->u, index)->role == PODFMT_ROLE_HIDDEN;
    struct bounds own = sector_extent(update_track(g->u), sector);
    g->plans[sector].exported = true;
    for (uint32_t i = 0; i < parts->count; i++) {
        const struct model_part *part = part_at(parts, i);
        struct bounds extent = part_extent(g->u, part);
        if (!part->is_copy || !part->triangle_count || lies_within(&extent, &own, SAME_SIGHT))
            join(g, sector, (struct member){part, hidden, false});
        else
            plan_newcomer(g, part, hidden);
    }
}

static void make_plans(struct ground *g)
{
    struct update *u = g->u;
    g->count = g->old_count = update_track(u)->sectors.count;
    g->plans = pool_take(&u->pool, (uint64_t)g->count + u->model->nodes.count, sizeof *g->plans);
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++)
        if (exported_node(u, i)->role == PODFMT_ROLE_GROUND ||
            exported_node(u, i)->role == PODFMT_ROLE_HIDDEN)
            plan_node(g, i);
    for (uint32_t i = 0; i < u->newcomers.count && update_ok(u); i++) {
        const struct model_part *part = part_at(&u->newcomers, i);
        plan_newcomer(g, part, !(surface_of_name(part->name).flags & PODFMT_FACE_DRAWN));
    }
}

/* Pages */

static void add_users(struct update *u, struct list *users, const struct list *meshes, size_t size)
{
    for (uint32_t i = 0; i < meshes->count; i++) {
        const void *mesh = (const uint8_t *)meshes->items + i * size;
        pool_push(&u->pool, users, (const void *)&mesh, sizeof mesh);
    }
}

/* A flipbook's keys take room on the pages as faces do. */
static void add_flipbook_users(struct update *u, struct list *users, const struct list *flipbooks)
{
    struct mesh *mesh = pool_take(&u->pool, 1, sizeof *mesh);
    for (uint32_t f = 0; mesh && f < flipbooks->count; f++) {
        const struct list *keys = &((const struct flipbook *)flipbooks->items)[f].keys;
        for (uint32_t k = 0; k < keys->count; k++) {
            const struct flipbook_key *key = (const struct flipbook_key *)keys->items + k;
            podfmt_face face = {
                .corner_count = 4, .shading = PODFMT_SHADING_TEXTURE, .paint = key->page};
            memcpy(face.uvs, key->uvs, sizeof face.uvs);
            pool_push(&u->pool, &mesh->faces, &face, sizeof face);
        }
    }
    pool_push(&u->pool, users, (const void *)&mesh, sizeof(struct mesh *));
}

/* All that may show the track's pages. */
static struct list list_users(struct update *u)
{
    const struct track *track = update_track(u);
    struct list users = {0};
    add_users(u, &users, &track->sectors, sizeof(struct sector));
    const struct clip *clips = track->animation.clips.items;
    for (uint32_t c = 0; c < track->animation.clips.count; c++)
        for (uint32_t p = 0; p < clips[c].mesh_parts.count; p++)
            add_users(u, &users, &((const struct mesh_part *)clips[c].mesh_parts.items)[p].meshes,
                      sizeof(struct mesh));
    const struct surface_animation *animations = track->surface_animations.items;
    for (uint32_t a = 0; a < track->surface_animations.count; a++) {
        add_flipbook_users(u, &users, &animations[a].flipbooks);
        for (uint32_t m = 0; m < animations[a].morphs.count; m++)
            add_users(u, &users, &((const struct morph *)animations[a].morphs.items)[m].keys,
                      sizeof(struct mesh));
    }
    return users;
}

static void pack_pages(struct ground *g)
{
    struct update *u = g->u;
    struct texture_set *set = &update_track(u)->textures;
    struct list users = list_users(u);
    g->painter = update_painter(u, set, "", &users);
    for (uint32_t s = 0; s < g->count; s++) {
        const struct member *members = g->plans[s].members.items;
        for (uint32_t m = 0; m < g->plans[s].members.count; m++)
            for (uint32_t n = 0; n < members[m].part->nodes.count; n++)
                painter_plan(&g->painter, part_node_index(members[m].part, n));
    }
    painter_pack(&g->painter);
    uint32_t before = set->pages.count;
    painter_store(&g->painter, &u->edit, set);
    if (g->painter.planned.count)
        update_note(u, "the model",
                    "has new pictures, which took %" PRIu32
                    " more page%s, at %d%% of their resolution",
                    set->pages.count - before, plural(set->pages.count - before),
                    (int)round(100 * g->painter.packing.sharpness));
}

/* Animated surfaces */

/* An animated face is named by its corner count and its number among the faces of that count. */
struct animated_face {
    uint32_t loop, corner_count, index;
};

/* For the old triangles and the old quads, each one's new number, or NO_KEY. */
struct renumbering {
    struct list of[2];
};

static struct renumbering renumber(struct pool *pool, const struct remesh *remesh,
                                   const struct list *old_faces)
{
    struct renumbering numbers = {{{0}}};
    const struct polygon *made = remesh->made.polygons.items;
    uint32_t counts[2] = {0, 0}, at = 0;
    for (uint32_t i = 0; i < old_faces->count; i++) {
        uint32_t corners = ((const uint8_t *)old_faces->items)[i], number = NO_KEY;
        for (; at < remesh->made.polygons.count && made[at].old == i; at++) {
            number = made[at].corner_count == corners ? counts[corners == 4] : NO_KEY;
            counts[made[at].corner_count == 4]++;
        }
        pool_push(pool, &numbers.of[corners == 4], &number, sizeof number);
    }
    return numbers;
}

/* Returns how many faces it has lost. */
static uint32_t follow_faces(struct edit *edit, struct list *list,
                             const struct renumbering *numbers)
{
    uint32_t lost = 0;
    for (uint32_t i = list->count; i-- > 0;) {
        struct animated_face *face = (struct animated_face *)list->items + i;
        const struct list *of = &numbers->of[face->corner_count == 4];
        if (face->index >= of->count)
            continue;
        uint32_t number = ((const uint32_t *)of->items)[face->index];
        lost += number == NO_KEY;
        if (number == NO_KEY)
            edit_splice(edit, list, sizeof *face, i, 1, 0);
        else
            edit_store(edit, &face->index, &number, sizeof number);
    }
    return lost;
}

static void follow_surfaces(struct update *u, uint32_t sector, const struct pod_remesh *job,
                            const struct list *old_faces)
{
    const struct list *animations = &update_track(u)->surface_animations;
    struct renumbering numbers = renumber(&u->scratch, &job->remesh, old_faces);
    uint32_t lost = 0;
    bool morphs = false;
    for (uint32_t a = 0; a < animations->count && update_ok(u); a++) {
        const struct surface_animation *animation =
            (const struct surface_animation *)animations->items + a;
        for (uint32_t m = 0; m < animation->morphs.count; m++)
            morphs |= ((const struct morph *)animation->morphs.items)[m].sector == sector;
        const struct use *uses = animation->uses.items;
        for (uint32_t i = 0; i < animation->uses.count; i++)
            for (uint32_t s = 0; s < uses[i].sectors.count; s++) {
                struct use_sector *used = (struct use_sector *)uses[i].sectors.items + s;
                if (used->index == sector)
                    lost += follow_faces(&u->edit, &used->faces, &numbers);
            }
    }
    if (lost)
        update_warn(u, job->name,
                    "had %" PRIu32 " animated face%s that %s gone or split, and no longer animated",
                    lost, plural(lost), lost == 1 ? "is" : "are");
    if (morphs)
        update_warn(u, job->name, "keeps its old shape in the keys of its animation");
}

/* One sector */

static struct list list_corner_counts(struct pool *pool, const struct mesh *mesh)
{
    uint8_t *counts = pool_take(pool, mesh->faces.count, 1);
    for (uint32_t i = 0; counts && i < mesh->faces.count; i++)
        counts[i] = (uint8_t)((const podfmt_face *)mesh->faces.items)[i].corner_count;
    return (struct list){counts, counts ? mesh->faces.count : 0, 0};
}

static void tell_of_unseen(struct update *u, const struct pod_remesh *job)
{
    const struct polygon *polygons = job->remesh.old.polygons.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->remesh.old.polygons.count; i++)
        count += polygons[i].unseen;
    if (count && (job->remesh.moved || job->remesh.removed))
        update_warn(u, job->name,
                    "keeps %" PRIu32
                    " hidden face%s in place, which cars collide with; export with "
                    "--show hidden to edit them too",
                    count, plural(count));
}

static void keep_visible(struct ground *g, uint32_t index, const struct bounds *before,
                         const char *name)
{
    struct update *u = g->u;
    struct bounds now = sector_extent(update_track(u), index);
    bool grew = now.low.x <= now.high.x && !lies_within(&now, before, SAME_SIGHT);
    if (!grew && !g->plans[index].hosts_newcomer)
        return;
    if (sector_show_to_all(&u->edit, index) && grew)
        sector_let_see_all(&u->edit, index);
    update_note(u, name, "is visible from every sector");
}

static void update_sector(struct ground *g, uint32_t index)
{
    struct update *u = g->u;
    const struct plan *plan = &g->plans[index];
    const struct member *members = plan->members.items;
    struct soup soup = {0};
    for (uint32_t m = 0; m < plan->members.count; m++) {
        for (uint32_t n = 0; n < members[m].part->nodes.count; n++)
            painter_add(&g->painter, &u->scratch, part_node_index(members[m].part, n),
                        members[m].hidden, &soup);
        soup_fits(&soup, members[m].part->name, &u->edit.error);
    }
    char name[NAME_SIZE], changes[160];
    snprintf(name, sizeof name, "sector%" PRIu32, index);
    struct pod_remesh job = {
        &u->edit,
        &u->scratch,
        &g->painter,
        sector_site(update_track(u), index),
        name,
        .keeps_hidden = !(u->exported->show & SHOW_HIDDEN),
        .remesh = {.soup = &soup,
                   .ceiling = u->flags & PODFMT_SET_CLAMPED_COLORS ? NEUTRAL_BRIGHTNESS : 0}};
    struct bounds before = sector_extent(update_track(u), index);
    struct list old_faces = list_corner_counts(&u->scratch, job.site.mesh);
    if (!pod_remesh_store(&job))
        return;
    for (uint32_t m = 0; m < plan->members.count; m++)
        if (members[m].joins)
            update_note(u, members[m].part->name, "is new, and has joined %s", name);
    remesh_describe(&job.remesh, changes, sizeof changes);
    update_note(u, name, "changed: %s", changes);
    follow_surfaces(u, index, &job, &old_faces);
    tell_of_unseen(u, &job);
    keep_visible(g, index, &before, name);
}

void update_sectors(struct update *u)
{
    struct ground g = {.u = u};
    make_plans(&g);
    if (!update_ok(u) || !sectors_add(&u->edit, g.count - g.old_count))
        return;
    pack_pages(&g);
    for (uint32_t i = 0; i < g.count && update_ok(u); i++) {
        if (g.plans[i].exported || g.plans[i].members.count)
            update_sector(&g, i);
        update_clear_scratch(u);
    }
}
