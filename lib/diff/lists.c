/* Two lists: which of their items belong together, and a summary where many small ones differ. */
#include "core/number.h"
#include "core/vector.h"
#include "diff/diff.h"

#include <inttypes.h>

enum {
    LOOK_AHEAD = 32, /* items, for where two lists agree again */
    MOST_LISTED = 4, /* differences among small items that are told one by one */
    SMALL_ITEM = 64, /* its weight */
    MOST_NAMES = 6
};

/* Goes through two lists from one difference to the next. */
struct pairing {
    const struct parts *lists;
    uint32_t at[2], end[2]; /* from `end` on they are the same */
    bool in_step;           /* items are added and removed only at the end */
};

/* From `at`, so many items of each list: one of both for a changed item, or some of only one. */
struct hunk {
    uint32_t at[2], count[2];
};

static struct pairing start_pairing(const struct parts lists[2], bool in_step)
{
    struct pairing p = {lists, {0, 0}, {lists[OLD].count, lists[NEW].count}, in_step};
    const struct part *a = lists[OLD].items, *b = lists[NEW].items;
    uint32_t same = 0;
    while (same < p.end[OLD] && same < p.end[NEW] && parts_match(&a[same], &b[same]))
        same++;
    p.at[OLD] = p.at[NEW] = same;
    while (!in_step && p.end[OLD] > same && p.end[NEW] > same &&
           parts_match(&a[p.end[OLD] - 1], &b[p.end[NEW] - 1])) {
        p.end[OLD]--;
        p.end[NEW]--;
    }
    return p;
}

/* One number may match by chance, so it takes three. */
static bool agree_after(const struct pairing *p, uint32_t old_skip, uint32_t new_skip)
{
    uint32_t i = p->at[OLD] + old_skip, j = p->at[NEW] + new_skip;
    const struct part *a = p->lists[OLD].items, *b = p->lists[NEW].items;
    if (i >= p->end[OLD] || j >= p->end[NEW])
        return false;
    uint32_t run = a[i].type <= PODFMT_TYPE_F32 ? 3 : 1;
    for (; run > 0 && i < p->end[OLD] && j < p->end[NEW]; run--)
        if (!parts_match(&a[i++], &b[j++]))
            return false;
    return true;
}

/* The fewest items to skip, at two that differ, after which the lists agree again. */
static struct hunk find_hunk(const struct pairing *p)
{
    uint32_t i = p->at[OLD], j = p->at[NEW], old_left = p->end[OLD] - i, new_left = p->end[NEW] - j;
    if (old_left == 0 || new_left == 0)
        return (struct hunk){{i, j}, {old_left, new_left}};
    uint32_t both = (uint32_t)least_of(old_left, new_left);
    for (uint32_t skip = 1; skip <= LOOK_AHEAD && !p->in_step; skip++) {
        if (agree_after(p, skip, skip))
            return (struct hunk){{i, j}, {1, 1}};
        if (agree_after(p, skip, 0))
            return (struct hunk){{i, j}, {skip, 0}};
        if (agree_after(p, 0, skip))
            return (struct hunk){{i, j}, {0, skip}};
    }
    if (!p->in_step && old_left != new_left && agree_after(p, old_left - both, new_left - both))
        return (struct hunk){{i, j}, {old_left - both, new_left - both}};
    return (struct hunk){{i, j}, {1, 1}};
}

static bool next_hunk(struct pairing *p, struct hunk *hunk)
{
    while (p->at[OLD] < p->end[OLD] && p->at[NEW] < p->end[NEW] &&
           parts_match(&p->lists[OLD].items[p->at[OLD]], &p->lists[NEW].items[p->at[NEW]])) {
        p->at[OLD]++;
        p->at[NEW]++;
    }
    *hunk = find_hunk(p);
    p->at[OLD] += hunk->count[OLD];
    p->at[NEW] += hunk->count[NEW];
    return hunk->count[OLD] + hunk->count[NEW] > 0;
}

struct tally {
    uint32_t hunks, items;
    uint32_t only[2], moved, changed;
    uint16_t heaviest; /* of the items that both lists have */
    double farthest;
};

static struct tally tally_of(struct pairing p)
{
    struct tally t = {0};
    for (struct hunk hunk; next_hunk(&p, &hunk); t.hunks++) {
        if (!hunk.count[OLD] || !hunk.count[NEW]) {
            t.only[OLD] += hunk.count[OLD];
            t.only[NEW] += hunk.count[NEW];
            t.items += hunk.count[OLD] + hunk.count[NEW];
            continue;
        }
        const struct part *a = &p.lists[OLD].items[hunk.at[OLD]];
        const struct part *b = &p.lists[NEW].items[hunk.at[NEW]];
        t.items++;
        t.moved += part_moved(a, b);
        t.changed += a->hash != b->hash;
        t.heaviest = a->weight > t.heaviest ? a->weight : t.heaviest;
        t.farthest =
            larger(t.farthest, vec_distance(vec_of_fx(a->position), vec_of_fx(b->position)));
    }
    return t;
}

/* Lists of one length stay in step, unless shifting their items explains far more. */
static struct pairing choose_pairing(const struct parts lists[2])
{
    struct pairing in_step = start_pairing(lists, true), shifted = start_pairing(lists, false);
    if (lists[OLD].is_fixed)
        return in_step;
    uint64_t factor = lists[OLD].count == lists[NEW].count ? 2 : 1;
    return factor * tally_of(shifted).items <= tally_of(in_step).items ? shifted : in_step;
}

/* The members in which changed items differ, besides their position. */
struct names {
    const char *names[MOST_NAMES + 1];
    uint32_t count;
};

static void add_name(struct names *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->names[i], name) == 0)
            return;
    if (names->count <= MOST_NAMES)
        names->names[names->count++] = name;
}

static void name_members(struct diff *d, const struct place *item, struct names *names)
{
    struct arena_mark before = d->pool.arena->top;
    struct parts parts[2];
    parts[OLD] = parts_at(d, OLD, item->paths[OLD]);
    parts[NEW] = parts_at(d, NEW, item->paths[NEW]);
    for (int side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < parts[side].count; i++) {
            const struct part *part = &parts[side].items[i];
            const struct part *other = part_named(&parts[!side], part->name);
            if (!names_a_position(part->name) && (!other || !parts_match(part, other)))
                add_name(names, part->name);
        }
    arena_rewind(d->pool.arena, before);
}

static void append_names(struct diff *d, const struct place *place, struct pairing p,
                         podfmt_error *words)
{
    struct names names = {0};
    for (struct hunk hunk; names.count <= MOST_NAMES && next_hunk(&p, &hunk);) {
        if (!hunk.count[OLD] || !hunk.count[NEW])
            continue;
        const struct part *a = &p.lists[OLD].items[hunk.at[OLD]];
        if (a->type == PODFMT_TYPE_RECORD && a->hash != p.lists[NEW].items[hunk.at[NEW]].hash) {
            struct place item = place_of_items(place, hunk.at[OLD], hunk.at[NEW]);
            name_members(d, &item, &names);
        }
    }
    for (uint32_t i = 0; i < names.count; i++)
        error_append(words, ", %s%s", i ? "" : "in ", i < MOST_NAMES ? names.names[i] : "and more");
}

static void summarize(struct diff *d, const struct place *place, struct pairing p,
                      const struct tally *t)
{
    podfmt_error words;
    uint32_t all = p.lists[OLD].count;
    error_set(&words, PODFMT_OK, "%s", "");
    if (t->moved)
        error_append(&words, "; %" PRIu32 " of %" PRIu32 " moved, by up to %s", t->moved, all,
                     real_text(t->farthest, t->farthest < 0.01 ? 5 : 3).text);
    if (t->changed) {
        error_append(&words, "; %" PRIu32 " of %" PRIu32 " changed", t->changed, all);
        append_names(d, place, p, &words);
    }
    if (t->only[OLD])
        error_append(&words, "; %" PRIu32 " of %" PRIu32 " removed", t->only[OLD], all);
    if (t->only[NEW])
        error_append(&words, "; %" PRIu32 " added", t->only[NEW]);
    diff_tell(d, place, (podfmt_difference){.count = t->items, .change = PODFMT_CHANGE_SUMMARY},
              "%s", words.message + strlen("; "));
}

void compare_lists(struct diff *d, const struct place *place, const struct parts lists[2])
{
    struct pairing p = choose_pairing(lists);
    struct tally tally = tally_of(p);
    if (!lists[OLD].is_fixed && tally.hunks > MOST_LISTED && tally.heaviest <= SMALL_ITEM) {
        summarize(d, place, p, &tally);
        return;
    }
    for (struct hunk hunk; pool_ok(&d->pool) && next_hunk(&p, &hunk);) {
        struct place item = place_of_items(place, hunk.at[OLD], hunk.at[NEW]);
        int side = hunk.count[OLD] ? OLD : NEW;
        if (hunk.count[OLD] && hunk.count[NEW])
            compare_part(d, &item, &lists[OLD].items[hunk.at[OLD]],
                         &lists[NEW].items[hunk.at[NEW]]);
        else
            tell_one_sided(d, &item, side, hunk.count[side]);
    }
}
