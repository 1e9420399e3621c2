#include "make/match.h"

#include "make/sweep.h"

#define FLOAT_NOISE 1e-6 /* of a number's size */

enum {
    MOST_PAIRS = 1 << 22, /* that are tried in looking for moved facets */
    ROUNDS = 3
};

double place_tolerance(struct vec point)
{
    return SAME_PLACE + FLOAT_NOISE * vec_length(point);
}

static double tolerance_of(const struct match *m, const struct facet *facet)
{
    return m->slack + larger(larger(place_tolerance(facet->at[0]), place_tolerance(facet->at[1])),
                             place_tolerance(facet->at[2]));
}

static bool has_no_area(const struct facet *facet, double tolerance)
{
    return same_place(facet->at[0], facet->at[1], tolerance) ||
           same_place(facet->at[1], facet->at[2], tolerance) ||
           same_place(facet->at[2], facet->at[0], tolerance);
}

static bool same_paint(const struct facet *own, const struct facet *given, unsigned turn)
{
    for (unsigned i = 0; i < 3; i++)
        if (!same_uv(given->uvs[(i + turn) % 3], own->uvs[i][0], own->uvs[i][1]))
            return false;
    return own->material == given->material;
}

static bool same_corners(const struct facet *own, const struct facet *given, unsigned turn,
                         double tolerance)
{
    for (unsigned i = 0; i < 3; i++)
        if (!same_place(own->at[i], given->at[(i + turn) % 3], tolerance))
            return false;
    return true;
}

static void link_facets(struct match *m, uint32_t own, uint32_t given, unsigned kind, unsigned turn)
{
    m->of_own[own] = (struct link){given, (uint8_t)kind, (uint8_t)turn};
    m->of_given[given] = (struct link){own, (uint8_t)kind, (uint8_t)turn};
}

/* In place */

/* Links a given facet as `kind` with the first own one that fits, so that repeats keep their order.
 * As LINK_SPARE, it marks those without a partner that repeat one with. */
static void find_in_place(struct match *m, const struct sweep_entry *sweep, uint32_t index,
                          unsigned kind)
{
    const struct facet *given = &m->given->facets[index];
    double key = sweep_key(middle_of(given->at)), tolerance = tolerance_of(m, given);
    struct link best = {.facet = NO_KEY};
    for (size_t i = sweep_find(sweep, m->own->count, key - tolerance);
         i < m->own->count && sweep[i].key <= key + tolerance && pool_work(m->pool, 1); i++) {
        uint32_t own = sweep[i].item;
        uint8_t *own_kind = &m->of_own[own].kind, *given_kind = &m->of_given[index].kind;
        for (unsigned turn = 0; turn < 3; turn++) {
            if (!same_corners(&m->own->facets[own], given, turn, tolerance) ||
                (kind != LINK_REPAINTED && !same_paint(&m->own->facets[own], given, turn)))
                continue;
            if (kind != LINK_SPARE && !*own_kind && own < best.facet)
                best = (struct link){own, (uint8_t)kind, (uint8_t)turn};
            if (kind == LINK_SPARE && !*own_kind)
                *own_kind = LINK_SPARE;
            if (kind == LINK_SPARE && !*given_kind)
                *given_kind = LINK_SPARE;
        }
    }
    if (best.kind)
        link_facets(m, best.facet, index, kind, best.turn);
}

static uint32_t count_unlinked(const struct link *links, uint32_t count)
{
    uint32_t unlinked = 0;
    for (uint32_t i = 0; i < count; i++)
        unlinked += !links[i].kind;
    return unlinked;
}

static void spare_those_without_area(const struct match *m, const struct shape *shape,
                                     struct link *links)
{
    for (uint32_t i = 0; i < shape->count; i++)
        if (!links[i].kind && has_no_area(&shape->facets[i], tolerance_of(m, &shape->facets[i])))
            links[i].kind = LINK_SPARE;
}

bool match_in_place(struct match *m)
{
    uint32_t own_count = m->own->count, given_count = m->given->count;
    if (!m->of_own)
        m->of_own = pool_take(m->pool, own_count, sizeof *m->of_own);
    if (!m->of_given)
        m->of_given = pool_take(m->pool, given_count, sizeof *m->of_given);
    struct sweep_entry *sweep = pool_take(m->pool, own_count, sizeof *sweep);
    if (!sweep)
        return false;
    for (uint32_t i = 0; i < own_count; i++)
        sweep[i] = (struct sweep_entry){sweep_key(middle_of(m->own->facets[i].at)), i};
    sweep_sort(sweep, own_count);

    for (unsigned kind = LINK_SAME; kind <= LINK_REPAINTED; kind++)
        for (uint32_t i = 0; i < given_count; i++)
            if (!m->of_given[i].kind)
                find_in_place(m, sweep, i, kind);
    spare_those_without_area(m, m->own, m->of_own);
    spare_those_without_area(m, m->given, m->of_given);
    if (count_unlinked(m->of_own, own_count) || count_unlinked(m->of_given, given_count))
        for (uint32_t i = 0; i < given_count; i++)
            find_in_place(m, sweep, i, LINK_SPARE);
    return pool_ok(m->pool);
}

static bool all_same(const struct link *links, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (links[i].kind != LINK_SAME && links[i].kind != LINK_SPARE)
            return false;
    return true;
}

bool match_is_same(const struct match *m)
{
    return pool_ok(m->pool) && all_same(m->of_own, m->own->count) &&
           all_same(m->of_given, m->given->count);
}

/* Moved */

/* Some facets of one shape. */
struct some {
    const struct sweep_entry *entries;
    uint32_t count;
};

/* Sorted by material, and then in their own order. */
static struct some list_unlinked(struct pool *pool, const struct shape *shape,
                                 const struct link *links)
{
    struct sweep_entry *entries =
        pool_take(pool, count_unlinked(links, shape->count), sizeof *entries);
    uint32_t count = 0;
    for (uint32_t i = 0; entries && i < shape->count; i++)
        if (!links[i].kind)
            entries[count++] = (struct sweep_entry){shape->facets[i].material + ldexp(i, -28), i};
    sweep_sort(entries, count);
    return (struct some){entries, count};
}

/* Takes those of one material from the front of the list, and passes over those before it. */
static struct some take_material(struct some *list, const struct shape *shape, uint32_t material)
{
    struct some taken = {list->entries, 0};
    for (; list->count && shape->facets[list->entries->item].material <= material; list->count--) {
        if (shape->facets[list->entries++->item].material == material)
            taken.count++;
        else
            taken.entries = list->entries;
    }
    return taken;
}

/* Editors keep the order of the faces that they only move. Then the uvs agree, and neighbors that
 * shared a corner still do. */
static bool link_in_order(struct match *m, struct some own, struct some given)
{
    if (own.count != given.count)
        return false;
    uint32_t shared = 0, torn = 0;
    for (uint32_t i = 0; i < own.count; i++) {
        const struct facet *old = &m->own->facets[own.entries[i].item];
        const struct facet *now = &m->given->facets[given.entries[i].item];
        if (!same_paint(old, now, 0))
            return false;
        for (unsigned pair = 0; i && pair < 9; pair++) {
            const struct facet *old_before = &m->own->facets[own.entries[i - 1].item];
            const struct facet *now_before = &m->given->facets[given.entries[i - 1].item];
            if (!same_place(old->at[pair / 3], old_before->at[pair % 3], 0))
                continue;
            shared++;
            torn += !same_place(now->at[pair / 3], now_before->at[pair % 3], tolerance_of(m, now));
        }
    }
    if (torn > shared / 4 || (shared == 0 && (uint64_t)own.count * own.count <= MOST_PAIRS))
        return false;
    for (uint32_t i = 0; i < own.count; i++)
        link_facets(m, own.entries[i].item, given.entries[i].item, LINK_MOVED, 0);
    return true;
}

struct offer {
    double cost;
    uint32_t facet;
    unsigned turn;
};

/* The given facet, of those still unlinked, whose corners are nearest. A change of shape counts for
 * more than a shift. */
static struct offer find_nearest(const struct match *m, const struct facet *old, struct some given)
{
    struct offer best = {HUGE_VAL, NO_KEY, 0};
    struct vec middle = middle_of(old->at);
    for (uint32_t g = 0; g < given.count; g++) {
        const struct facet *now = &m->given->facets[given.entries[g].item];
        struct vec shift = vec_sub(middle_of(now->at), middle);
        double far = vec_dot(shift, shift);
        for (unsigned turn = 0; turn < 3 && far < best.cost; turn++) {
            double cost = far;
            for (unsigned i = 0; i < 3; i++) {
                struct vec off = vec_sub(now->at[(i + turn) % 3], vec_add(old->at[i], shift));
                cost += 4 * vec_dot(off, off);
            }
            if (cost < best.cost && !m->of_given[given.entries[g].item].kind &&
                same_paint(old, now, turn))
                best = (struct offer){cost, g, turn};
        }
    }
    return best;
}

/* In each round, every own facet bids for its nearest, which goes to the nearest bidder. */
static void link_nearest(struct match *m, struct some own, struct some given)
{
    uint64_t pairs = (uint64_t)own.count * given.count;
    struct offer *bids = pairs <= MOST_PAIRS ? pool_take(m->pool, given.count, sizeof *bids) : NULL;
    for (unsigned round = 0; bids && round < ROUNDS && pool_work(m->pool, pairs / 8); round++) {
        for (uint32_t g = 0; g < given.count; g++)
            bids[g] = (struct offer){HUGE_VAL, NO_KEY, 0};
        for (uint32_t i = 0; i < own.count; i++) {
            uint32_t index = own.entries[i].item;
            if (m->of_own[index].kind)
                continue;
            struct offer offer = find_nearest(m, &m->own->facets[index], given);
            if (offer.facet != NO_KEY && offer.cost < bids[offer.facet].cost)
                bids[offer.facet] = (struct offer){offer.cost, index, offer.turn};
        }
        for (uint32_t g = 0; g < given.count; g++)
            if (bids[g].facet != NO_KEY)
                link_facets(m, bids[g].facet, given.entries[g].item, LINK_MOVED, bids[g].turn);
    }
}

bool match_moved(struct match *m)
{
    struct some own = list_unlinked(m->pool, m->own, m->of_own);
    struct some given = list_unlinked(m->pool, m->given, m->of_given);
    while (own.count && given.count && pool_ok(m->pool)) {
        uint32_t material = m->own->facets[own.entries->item].material;
        struct some old = take_material(&own, m->own, material);
        struct some now = take_material(&given, m->given, material);
        if (!link_in_order(m, old, now))
            link_nearest(m, old, now);
    }
    return pool_ok(m->pool);
}
