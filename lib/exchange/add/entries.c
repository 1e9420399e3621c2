/* The game's lists, and the new entry. It starts as a copy of another, which keeps the bytes whose
 * meaning is not known. */
#include "exchange/add/addition.h"

#include "core/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LISTED = 1,
    REVERSIBLE = 2,
    USUAL_LAPS = 3,
    PATH_SIZE = 96
};

bool load_lists(struct addition *a)
{
    for (int i = 0; i < MOST_LISTS && a->shelf->lists[i].name; i++) {
        struct game_list *list = &a->lists[i];
        list->path = find_in_game(a, a->shelf->lists[i].name);
        list->room = a->shelf->lists[i].room;
        list->file = load_from_game(a, list->path, a->shelf->list_kind);
        if (list->file)
            podfmt_get_count(list->file, "entries", &list->count, NULL);
    }
    if (addition_ok(a) && !a->lists[0].path && !a->lists[1].path)
        job_fail(&a->job, PODFMT_ERROR_PATH,
                 "the data folder has no %s list, %s; give the game's folder with --data",
                 a->shelf->noun, a->shelf->lists[0].name);
    return addition_ok(a);
}

static bool entry_at(const podfmt_file *list, const char *part, size_t index, podfmt_entry *entry)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s[%zu]", part, index);
    return podfmt_get_entry(list, path, entry, NULL) == PODFMT_OK;
}

struct place find_entry(struct addition *a, const char *name)
{
    struct place titled = {0};
    const char *stem = stem_of(&a->job, name);
    for (struct game_list *list = a->lists; list < a->lists + MOST_LISTS; list++)
        for (struct place at = {.list = list};
             at.index < list->count && entry_at(list->file, "entries", at.index, &at.entry);
             at.index++) {
            if (same_in_any_case(at.entry.file, stem, SIZE_MAX))
                return at;
            if (!titled.list && same_in_any_case(at.entry.title, name, SIZE_MAX))
                titled = at;
        }
    return titled;
}

/* Editing an entry. A failure sticks to the job. */

struct editor {
    struct addition *a;
    const struct place *at;
    char path[PATH_SIZE];
    podfmt_error error;
};

static const char *path_of(struct editor *e, const char *member)
{
    snprintf(e->path, sizeof e->path, "entries[%zu].%s", e->at->index, member);
    return e->path;
}

static void settle(struct editor *e, podfmt_status status)
{
    if (status != PODFMT_OK && addition_ok(e->a))
        job_blame(&e->a->job, e->at->list->path, &e->error);
}

static void put_number(struct editor *e, const char *member, double number)
{
    settle(e, podfmt_set_real(e->at->list->file, path_of(e, member), number, &e->error));
}

static void put_text(struct editor *e, const char *member, const char *text)
{
    settle(e, podfmt_set_text(e->at->list->file, path_of(e, member), text, &e->error));
}

static void copy_members(struct editor *e, const struct place *from, const char *members)
{
    while (members) {
        struct word word = next_word(&members);
        char member[32], path[PATH_SIZE];
        snprintf(member, sizeof member, "%.*s", word.length, word.start);
        snprintf(path, sizeof path, "entries[%zu].%s", from->index, member);
        const uint8_t *bytes;
        size_t size;
        double number;
        if (podfmt_get_real(from->list->file, path, &number, NULL) == PODFMT_OK)
            put_number(e, member, number);
        else if (podfmt_get_bytes(from->list->file, path, &bytes, &size, NULL) == PODFMT_OK)
            settle(e,
                   podfmt_set_bytes(e->at->list->file, path_of(e, member), bytes, size, &e->error));
    }
}

/* What a track's entry says of it */

static double number_in(const podfmt_file *file, const char *path)
{
    double number = 0;
    podfmt_get_real(file, path, &number, NULL);
    return number;
}

static size_t count_in(const podfmt_file *file, const char *path)
{
    size_t count = 0;
    podfmt_get_count(file, path, &count, NULL);
    return count;
}

/* By the opponents' graph, or else by the checkpoints. 0 if it has neither. */
static double meters_of(const podfmt_file *track)
{
    bool oem = podfmt_file_layout(track)->release == PODFMT_RELEASE_OEM;
    char path[PATH_SIZE];
    double meters = 0;
    for (int level = 0; level < 3 && meters < 1; level++) {
        snprintf(path, sizeof path, "%slevels[%d].graph.length", oem ? "" : "directions[0].",
                 level);
        meters = number_in(track, path);
    }
    if (meters >= 1)
        return round(meters);
    meters = 0;
    for (size_t i = count_in(track, "directions[0].timing.checkpoints"); i-- > 0;) {
        snprintf(path, sizeof path, "directions[0].timing.checkpoints[%zu].distance_to_next", i);
        meters += fabs(number_in(track, path));
    }
    return meters;
}

/* The game does not read a surplus entry, but a patch may count it in. */
static uint32_t free_id(const podfmt_file *list)
{
    static const char *const parts[] = {"surplus", "entries"};
    uint8_t taken[256] = {0};
    podfmt_entry entry;
    for (uint8_t part = 0; part < 2; part++)
        for (size_t i = 0; entry_at(list, parts[part], i, &entry); i++)
            taken[entry.id & 0xFF] = part + 1;
    uint32_t best = 1;
    for (uint32_t id = 2; id < 256; id++)
        best = taken[id] < taken[best] ? id : best;
    return best;
}

static void describe_track(struct editor *e, uint32_t id)
{
    struct addition *a = e->a;
    const struct voice *voice = &a->job.voice;
    bool is_own = e->at == &a->own;
    bool reversible = count_in(a->file, "directions[1].grid.slots") > 0;
    uint32_t flags = (uint32_t)number_in(e->at->list->file, path_of(e, "flags"));
    if (!is_own || !reversible)
        put_number(e, "flags",
                   (flags & ~(uint32_t)REVERSIBLE) | LISTED | (reversible ? REVERSIBLE : 0));
    put_number(e, "id", id);
    if (number_in(e->at->list->file, path_of(e, "laps")) == 0)
        put_number(e, "laps", USUAL_LAPS);
    double meters = meters_of(a->file);
    if (meters > 0 || !is_own)
        put_number(e, "meters", meters);
    if (meters > 0)
        voice_note(voice, "its id is %u, and a lap has %lu m", (unsigned)id, (unsigned long)meters);
    else if (!is_own)
        voice_warn(voice,
                   "the track has neither a graph nor checkpoints to tell its length, so the "
                   "entry says 0 m; `set` can change entries[%zu].meters",
                   e->at->index);
}

/* The place */

static bool refuse_full_lists(struct addition *a)
{
    const struct game_list *list = &a->lists[a->lists[1].path != NULL];
    return job_fail(&a->job, PODFMT_ERROR_VALUE,
                    "%s is full: it has %zu %ss, and the game crashes with more than %zu; "
                    "--replace NAME gives this one the place of another",
                    list->path, list->count, a->shelf->noun, list->room);
}

/* A new entry at the end of the first list that has room. */
static struct place new_place(struct addition *a)
{
    for (struct game_list *list = a->lists; list < a->lists + MOST_LISTS; list++)
        if (list->file && list->count < list->room) {
            podfmt_error error;
            if (podfmt_insert(list->file, "entries", list->count, 1, &error) != PODFMT_OK)
                job_blame(&a->job, list->path, &error);
            return (struct place){.list = list, .index = list->count};
        }
    refuse_full_lists(a);
    return (struct place){0};
}

/* The menu pictures are those of --like; else an old entry keeps its own, and a new one takes the
 * first's. */
static void borrow(struct editor *e, bool is_new)
{
    struct addition *a = e->a;
    bool is_car = a->kind == PODFMT_KIND_CAR;
    struct place from = a->like;
    for (int i = MOST_LISTS; i-- > 0 && is_new && !a->like.list;)
        if (a->lists[i].count && entry_at(a->lists[i].file, "entries", 0, &from.entry))
            from.list = &a->lists[i];
    if (!from.list) {
        if (is_new)
            voice_warn(&a->job.voice, "the list has no entry to borrow menu pictures from");
        return;
    }
    copy_members(e, &from,
                 is_car ? "pictures[0],pictures[1],pictures[2]" : "picture,label,mirrored_label");
    if (is_new)
        copy_members(e, &from,
                     is_car ? "reserved_7b" : "flags,version,reserved_7f,laps,splits,reserved_86");
    voice_note(&a->job.voice, "it borrows the menu pictures of %s%s", from.entry.file,
               a->like.list ? "" : "; --like NAME takes another's");
}

static void put_title(struct editor *e)
{
    struct addition *a = e->a;
    const char *title = podfmt_options_chosen(a->options, "title");
    if (!title) {
        if (e->at != &a->own)
            put_text(e, "title", a->stem);
        return;
    }
    podfmt_status status =
        podfmt_set_text(e->at->list->file, path_of(e, "title"), title, &e->error);
    if (status == PODFMT_ERROR_VALUE && addition_ok(a))
        error_of_choice(&a->job.error, "title", "does not fit the list: %s", e->error.message);
    settle(e, status);
}

struct game_list *store_entry(struct addition *a)
{
    const struct place *old = a->own.list ? &a->own : a->replaced.list ? &a->replaced : NULL;
    const struct place added = old ? (struct place){0} : new_place(a);
    struct editor e = {.a = a, .at = old ? old : &added};
    if (!e.at->list || !addition_ok(a))
        return NULL;
    const char *list = last_part(e.at->list->path);
    if (old == &a->own)
        voice_note(&a->job.voice, "%s already has %s, which keeps its place", list, a->stem);
    else if (old)
        voice_note(&a->job.voice, "%s takes the place of %s in %s", a->stem, old->entry.file, list);
    else
        voice_note(&a->job.voice, "%s is %s %zu of %s", a->stem, a->shelf->noun, added.index + 1,
                   list);
    if (old != &a->own)
        put_text(&e, "file", a->stem);
    put_title(&e);
    borrow(&e, !old);
    if (a->kind == PODFMT_KIND_TRACK)
        describe_track(&e, old ? old->entry.id : free_id(e.at->list->file));
    return addition_ok(a) ? e.at->list : NULL;
}
