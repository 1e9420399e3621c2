/* Each old polygon first finds its heirs among the soup's triangles, and becomes a draft whose
 * corners wish for a place and a tint. Then the old points go to the wishes: to those that ask for
 * no change, or else to the first. Any other wish gets a point of its own. So the result has the
 * soup's geometry even where an heir was guessed wrongly. */
#include "make/track/remesh.h"

#include "make/match.h"
#include "make/sweep.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define FLAT_QUAD 1e-3 /* meters */

struct wish {
    struct vec at;
    uint32_t tint;
    bool made;
};

struct draft {
    struct polygon polygon; /* its points are the old ones, or NO_KEY */
    struct wish wishes[4];
    bool idle; /* it has no area or repeats another, and the soup says nothing of it */
};

enum {
    PLACE_TAKEN = 1,
    TINT_TAKEN = 2,
    WAS_USED = 4,
    IS_USED = 8,
    WAS_LEFT = 16 /* by a polygon that is gone */
};

struct work {
    struct pool *pool;
    struct remesh *r;
    const struct mesh_point *old_points;
    struct shape own, given, flipped;
    struct match match, flips;
    struct list drafts;
    uint8_t *states;           /* for each old point */
    struct sweep_entry *sweep; /* over the old points, where they now lie */
    struct key_set added;      /* the points after those */
};

/* Finding heirs */

static bool is_flat(const struct facet two[2])
{
    struct vec normal = vec_unit(vec_normal(two[0].at[0], two[0].at[1], two[0].at[2]));
    return fabs(vec_dot(normal, vec_sub(two[1].at[2], two[0].at[0]))) <= FLAT_QUAD;
}

static bool is_heir(struct link link)
{
    return link.kind != UNLINKED && link.kind != LINK_SPARE;
}

/* An editor that has joined a flat quad's halves may split it along the other diagonal. */
static void match_flipped(struct work *w)
{
    const struct polygon *polygons = w->r->old.polygons.items;
    uint32_t count = w->r->old.polygons.count;
    struct link *own = w->match.of_own, *links = pool_take(w->pool, w->own.count, sizeof *links);
    w->flipped = polygons_flipped(w->pool, &w->r->old);
    w->flips = w->match;
    w->flips.own = &w->flipped;
    w->flips.of_own = links;
    for (uint32_t p = 0, f = 0; links && p < count; f += half_count(&polygons[p++])) {
        bool open = half_count(&polygons[p]) == 2 && !own[f].kind && !own[f + 1].kind &&
                    is_flat(&w->own.facets[f]);
        for (uint32_t h = 0; !open && h < half_count(&polygons[p]); h++)
            links[f + h].kind = LINK_SPARE;
    }
    if (!links || !match_in_place(&w->flips))
        return;
    for (uint32_t p = 0, f = 0; p < count; f += half_count(&polygons[p++]))
        if (half_count(&polygons[p]) == 2 && (is_heir(links[f]) || is_heir(links[f + 1])))
            own[f].kind = own[f + 1].kind = LINK_SPARE;
}

static bool same_tint(const struct work *w, uint32_t tint, uint32_t wish)
{
    return wish == NO_TINT || wish == tint || (wish && wish == w->r->ceiling && tint > wish);
}

/* Gives corner `corner` of the draft what one corner of a given facet has. Returns false if it has
 * been given something else before. */
static bool take_corner(struct work *w, struct draft *draft, size_t corner, struct link link,
                        size_t from)
{
    const struct facet *facet = &w->given.facets[link.facet];
    const struct tints *tints = (const struct tints *)w->r->soup->tints.items + link.facet;
    from = (from + link.turn) % 3;
    struct wish *wish = &draft->wishes[corner];
    float *uv = draft->polygon.uvs[corner];
    if (wish->made)
        return same_place(wish->at, facet->at[from], place_tolerance(wish->at)) &&
               wish->tint == tints->of[from] && draft->polygon.material == facet->material &&
               same_uv(facet->uvs[from], uv[0], uv[1]);
    *wish = (struct wish){facet->at[from], tints->of[from], true};
    memcpy(uv, facet->uvs[from], sizeof facet->uvs[from]);
    draft->polygon.material = facet->material;
    return true;
}

static struct draft draft_of(const struct work *w, uint32_t index)
{
    struct draft draft = {.polygon = ((const struct polygon *)w->r->old.polygons.items)[index]};
    memcpy(draft.polygon.old_corners, (const uint8_t[]){0, 1, 2, 3}, 4);
    draft.polygon.old = index;
    draft.polygon.repainted = false;
    return draft;
}

/* A corner that only a half without area has goes with the corner that it lay on. */
static void follow_twins(const struct work *w, struct draft *draft)
{
    const uint32_t *points = draft->polygon.points;
    for (size_t i = 0; i < draft->polygon.corner_count; i++)
        for (size_t j = 0; j < draft->polygon.corner_count && !draft->wishes[i].made; j++) {
            struct vec at = place_of(&w->r->old, w->old_points[points[i]].at);
            if (draft->wishes[j].made &&
                same_place(at, place_of(&w->r->old, w->old_points[points[j]].at),
                           place_tolerance(at) + w->r->slack))
                draft->wishes[i] = (struct wish){draft->wishes[j].at, NO_TINT, true};
        }
}

static bool keep_whole(struct work *w, uint32_t index, const struct link *links, bool flipped)
{
    struct draft draft = draft_of(w, index);
    uint32_t count = half_count(&draft.polygon);
    draft.idle = count > 0;
    for (uint32_t h = 0; h < count; h++) {
        if (links[h].kind == UNLINKED)
            return false;
        for (size_t i = 0; i < 3 && is_heir(links[h]); i++)
            if (!take_corner(w, &draft, polygon_halves[flipped][h][i], links[h], i))
                return false;
        draft.idle &= !is_heir(links[h]);
        draft.polygon.repainted |= links[h].kind == LINK_REPAINTED;
    }
    follow_twins(w, &draft);
    pool_push(w->pool, &w->drafts, &draft, sizeof draft);
    return true;
}

static void keep_halves(struct work *w, uint32_t index, const struct link *links, bool flipped)
{
    const struct polygon *old = (const struct polygon *)w->r->old.polygons.items + index;
    w->r->removed++;
    for (uint32_t i = 0; i < old->corner_count; i++)
        w->states[old->points[i]] |= WAS_LEFT;
    for (uint32_t h = 0; h < half_count(old); h++) {
        if (!is_heir(links[h]))
            continue;
        struct draft draft = draft_of(w, index);
        draft.polygon.corner_count = 3;
        draft.polygon.repainted = links[h].kind == LINK_REPAINTED;
        for (size_t i = 0; i < 3; i++) {
            draft.polygon.old_corners[i] = polygon_halves[flipped][h][i];
            draft.polygon.points[i] = old->points[polygon_halves[flipped][h][i]];
            take_corner(w, &draft, i, links[h], i);
        }
        pool_push(w->pool, &w->drafts, &draft, sizeof draft);
    }
}

static void make_drafts(struct work *w)
{
    const struct polygon *polygons = w->r->old.polygons.items;
    for (uint32_t p = 0, f = 0; p < w->r->old.polygons.count; f += half_count(&polygons[p++])) {
        for (uint32_t i = 0; i < polygons[p].corner_count; i++)
            w->states[polygons[p].points[i]] |= WAS_USED;
        bool flipped = w->flips.of_own && half_count(&polygons[p]) == 2 &&
                       (is_heir(w->flips.of_own[f]) || is_heir(w->flips.of_own[f + 1]));
        const struct link *links = (flipped ? w->flips.of_own : w->match.of_own) + f;
        if (polygons[p].corner_count && !keep_whole(w, p, links, flipped))
            keep_halves(w, p, links, flipped);
    }
    for (uint32_t f = 0; f < w->given.count; f++) {
        if (w->match.of_given[f].kind != UNLINKED)
            continue;
        struct draft draft = {
            .polygon = {3, {NO_KEY, NO_KEY, NO_KEY}, .repainted = true, .old = NO_KEY}};
        for (size_t i = 0; i < 3; i++)
            take_corner(w, &draft, i, (struct link){.facet = f}, i);
        pool_push(w->pool, &w->drafts, &draft, sizeof draft);
    }
}

/* Giving out the points */

/* The point that fulfills a wish, with all of `near` that it does not ask to change. */
static struct mesh_point point_for(const struct work *w, const struct wish *wish,
                                   const struct mesh_point *near)
{
    struct mesh_point point = {.tint = wish->tint};
    struct vec at = w->r->old.of_lfs ? lfs_from_scene(wish->at) : pod_from_scene(wish->at);
    fx_of_vec(at, &point.at);
    if (!near)
        return point;
    struct vec off = vec_sub(at, vec_of_fx(near->at));
    double tolerance = place_tolerance(at) + w->r->slack;
    point.at.x = fabs(off.x) <= tolerance ? near->at.x : point.at.x;
    point.at.y = fabs(off.y) <= tolerance ? near->at.y : point.at.y;
    point.at.z = fabs(off.z) <= tolerance ? near->at.z : point.at.z;
    point.tint = same_tint(w, near->tint, wish->tint) ? near->tint : wish->tint;
    return point;
}

static bool lie_together(const struct mesh_point *a, const struct mesh_point *b)
{
    return memcmp(&a->at, &b->at, sizeof a->at) == 0;
}

/* Lets a corner have its old point, if no other needs that to be different. With `as_it_is`, only
 * if it asks for no change. */
static void claim(struct work *w, struct draft *draft, size_t corner, bool as_it_is)
{
    uint32_t index = draft->polygon.points[corner];
    if (index == NO_KEY || draft->idle)
        return;
    struct mesh_point *point = (struct mesh_point *)w->r->made.points.items + index;
    const struct wish *wish = &draft->wishes[corner];
    struct mesh_point wanted = wish->made ? point_for(w, wish, &w->old_points[index]) : *point;
    bool has_tint = wish->made && wish->tint != NO_TINT;
    bool moves = !lie_together(&wanted, point), retints = has_tint && wanted.tint != point->tint;
    uint8_t *state = &w->states[index];
    if (as_it_is && (moves || retints))
        return;
    if ((moves && *state & PLACE_TAKEN) || (retints && *state & TINT_TAKEN)) {
        draft->wishes[corner].tint = wanted.tint;
        draft->wishes[corner].at = place_of(&w->r->old, wanted.at);
        draft->polygon.points[corner] = NO_KEY;
        return;
    }
    *point = (struct mesh_point){wanted.at, has_tint ? wanted.tint : point->tint};
    *state |= PLACE_TAKEN | IS_USED | (has_tint ? TINT_TAKEN : 0);
}

/* For a corner without an old point of its own: one that lies there already, or a new one. */
static uint32_t find_point(struct work *w, const struct wish *wish)
{
    const struct mesh_point *points = w->r->made.points.items, *near = NULL;
    uint32_t count = w->r->old.points.count;
    double key = sweep_key(wish->at), tolerance = place_tolerance(wish->at) + w->r->slack;
    for (size_t i = sweep_find(w->sweep, count, key - tolerance);
         i < count && w->sweep[i].key <= key + tolerance && pool_work(w->pool, 1); i++) {
        uint32_t index = w->sweep[i].item;
        if (!same_place(place_of(&w->r->old, points[index].at), wish->at, tolerance))
            continue;
        near = &points[index];
        if (same_tint(w, near->tint, wish->tint))
            return index;
    }
    struct mesh_point point = point_for(w, wish, near);
    return count + key_set_add(w->pool, &w->added, &point);
}

static void give_out_points(struct work *w)
{
    struct draft *drafts = w->drafts.items;
    for (int as_it_is = 1; as_it_is >= 0; as_it_is--)
        for (uint32_t d = 0; d < w->drafts.count; d++)
            for (size_t i = 0; i < drafts[d].polygon.corner_count; i++)
                claim(w, &drafts[d], i, as_it_is);

    const struct mesh_point *points = w->r->made.points.items;
    uint32_t count = w->r->old.points.count;
    for (uint32_t i = 0; i < count; i++)
        w->sweep[i] = (struct sweep_entry){sweep_key(place_of(&w->r->old, points[i].at)), i};
    sweep_sort(w->sweep, count);
    for (uint32_t d = 0; d < w->drafts.count; d++) {
        uint32_t *corners = drafts[d].polygon.points;
        for (size_t i = 0; i < drafts[d].polygon.corner_count; i++) {
            if (corners[i] != NO_KEY)
                continue;
            corners[i] = find_point(w, &drafts[d].wishes[i]);
            if (corners[i] < count)
                w->states[corners[i]] |= IS_USED;
        }
    }
    for (uint32_t i = 0; i < w->added.keys.count; i++)
        pool_push(w->pool, &w->r->made.points, (const struct mesh_point *)w->added.keys.items + i,
                  sizeof *points);
}

/* The result */

/* An idle polygon goes when its surroundings do, and when it might gain an area. */
static bool stays(const struct work *w, const struct draft *draft)
{
    const struct mesh_point *points = w->r->made.points.items;
    for (size_t i = 0; draft->idle && i < draft->polygon.corner_count; i++) {
        uint32_t index = draft->polygon.points[i];
        if ((w->states[index] & (WAS_LEFT | IS_USED)) == WAS_LEFT ||
            !lie_together(&points[index], &w->old_points[index]))
            return false;
    }
    return true;
}

static void count_change(struct work *w, const struct polygon *polygon)
{
    const struct mesh_point *points = w->r->made.points.items;
    const struct polygon *olds = w->r->old.polygons.items;
    if (polygon->old == NO_KEY || olds[polygon->old].corner_count != polygon->corner_count) {
        w->r->added++;
        return;
    }
    bool moved = false, retinted = false;
    for (size_t i = 0; i < polygon->corner_count; i++) {
        const struct mesh_point *before = &w->old_points[olds[polygon->old].points[i]];
        moved |= !lie_together(before, &points[polygon->points[i]]);
        retinted |= before->tint != points[polygon->points[i]].tint;
    }
    w->r->moved += moved;
    w->r->retinted += retinted;
    w->r->repainted += polygon->repainted;
}

static void drop_unused_points(struct work *w)
{
    struct mesh_point *points = w->r->made.points.items;
    struct polygon *polygons = w->r->made.polygons.items;
    uint32_t *numbers = pool_take(w->pool, w->r->made.points.count, sizeof *numbers), kept = 0;
    if (!numbers)
        return;
    for (uint32_t p = 0; p < w->r->made.polygons.count; p++)
        for (size_t i = 0; i < polygons[p].corner_count; i++)
            numbers[polygons[p].points[i]] = 1;
    for (uint32_t i = 0; i < w->r->made.points.count; i++) {
        if (numbers[i] || (i < w->r->old.points.count && !(w->states[i] & WAS_USED))) {
            points[kept] = points[i];
            numbers[i] = kept++;
        }
    }
    w->r->made.points.count = kept;
    for (uint32_t p = 0; p < w->r->made.polygons.count; p++)
        for (size_t i = 0; i < polygons[p].corner_count; i++)
            polygons[p].points[i] = numbers[polygons[p].points[i]];
}

static void make_mesh(struct work *w)
{
    uint32_t count = w->r->old.points.count;
    w->states = pool_take(w->pool, count, 1);
    w->sweep = pool_take(w->pool, count, sizeof *w->sweep);
    for (uint32_t i = 0; i < count; i++)
        pool_push(w->pool, &w->r->made.points, &w->old_points[i], sizeof *w->old_points);
    if (pool_ok(w->pool))
        make_drafts(w);
    if (pool_ok(w->pool))
        give_out_points(w);
    const struct draft *drafts = w->drafts.items;
    for (uint32_t d = 0; d < w->drafts.count && pool_ok(w->pool); d++) {
        if (!stays(w, &drafts[d]))
            continue;
        count_change(w, &drafts[d].polygon);
        pool_push(w->pool, &w->r->made.polygons, &drafts[d].polygon, sizeof drafts[d].polygon);
    }
    drop_unused_points(w);
}

bool remesh_run(struct pool *pool, struct remesh *r)
{
    struct work w = {.pool = pool,
                     .r = r,
                     .old_points = r->old.points.items,
                     .own = polygons_shape(pool, &r->old),
                     .given = soup_shape(r->soup),
                     .added.key_size = sizeof(struct mesh_point)};
    r->made = (struct polygon_mesh){.of_lfs = r->old.of_lfs};
    w.match = (struct match){pool, &w.own, &w.given, r->slack, NULL, NULL};
    if (match_in_place(&w.match) && !match_is_same(&w.match)) {
        match_flipped(&w);
        match_moved(&w.match);
    }
    make_mesh(&w);
    return pool_ok(pool);
}

void remesh_describe(const struct remesh *r, char *text, size_t size)
{
    static const char *const verbs[] = {"moved", "repainted", "lit anew", "added", "removed"};
    const uint32_t counts[] = {r->moved, r->repainted, r->retinted, r->added, r->removed};
    text[0] = '\0';
    for (size_t i = 0, at = 0; i < COUNT_OF(counts); i++, at = strlen(text)) {
        const char *noun = counts[i] == 1 ? " face" : " faces";
        if (counts[i])
            snprintf(text + at, size - at, "%s%" PRIu32 "%s %s", at ? ", " : "", counts[i],
                     at ? "" : noun, i == 2 && r->old.of_lfs ? "recolored" : verbs[i]);
    }
}
