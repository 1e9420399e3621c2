/* The parts of a record or a list, and their hashes, in one visit. */
#include "core/slot.h"
#include "core/visit.h"
#include "diff/diff.h"

enum {
    MOST_MEMBERS = 64,
    VISIT_WORK = 16
};

struct splitting {
    struct visit v;
    struct diff *d;
    struct parts parts;
};

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return (hash ^ hash >> 29) + 1;
}

static void add_bytes(struct part *part, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = mix(part->hash, size), last = 0;
    size_t at = 0;
    for (; at + 8 <= size; at += 8)
        hash = mix(hash, load64(bytes + at));
    for (; at < size; at++)
        last = last << 8 | bytes[at];
    part->hash = mix(hash, last);
    part->weight = (uint16_t)least_of((uint64_t)part->weight + 1 + size / 4, UINT16_MAX);
}

static uint64_t hash_of_name(const char *name)
{
    uint64_t hash = 0;
    while (*name)
        hash = hash * 131 + (uint8_t)*name++;
    return hash;
}

/* What follows from a mesh's shape. An edit leaves these alone, so the walks do not mark them. */
static bool follows_from_shape(const struct walker *w, const char *name)
{
    static const char *const fields[][2] = {
        {"faces", "normal"}, {"sectors", "min"},    {"sectors", "max"},   {"mesh", "radius"},
        {"keys", "radius"},  {"shadows", "radius"}, {"meshes", "radius"},
    };
    if (strcmp(name, "normals") == 0 || strcmp(name, "box") == 0)
        return true;
    const char *owner = "";
    for (uint32_t i = 0; i + 1 < w->depth; i++)
        owner = w->path[i].name ? w->path[i].name : owner;
    for (uint32_t i = 0; i < COUNT_OF(fields); i++)
        if (name[0] == fields[i][1][0] && strcmp(name, fields[i][1]) == 0 &&
            strcmp(owner, fields[i][0]) == 0)
            return true;
    return false;
}

const struct part *part_named(const struct parts *parts, const char *name)
{
    for (uint32_t i = 0; i < parts->count; i++)
        if (strcmp(parts->items[i].name, name) == 0)
            return &parts->items[i];
    return NULL;
}

/* Adds it if it is new. No record has as many members as there is room for. */
static struct part *member_named(struct parts *parts, const char *name)
{
    struct part *part = (struct part *)part_named(parts, name);
    if (!part) {
        part = &parts->items[least_of(parts->count, MOST_MEMBERS - 1)];
        parts->count = (uint32_t)(part - parts->items) + 1;
        part->name = name;
    }
    return part;
}

/* The part that the walker is in or under, which may be walked in several goes. NULL if what the
 * walker is at is not compared. */
static struct part *enter(struct splitting *s, uint32_t type)
{
    const struct walker *w = &s->v.w;
    const char *name = w->path[w->depth - 1].name;
    if (name && ((!s->d->reserved && strstr(name, "reserved")) ||
                 (!s->d->derived && follows_from_shape(w, name))))
        return NULL;
    struct step step = w->path[s->v.target.depth];
    struct parts *parts = &s->parts;
    struct part *part = step.name ? member_named(parts, step.name) : &parts->items[step.index];
    if (visit_level(&s->v) == 1)
        part->type = (uint8_t)type;
    else if (name)
        part->hash = mix(part->hash, hash_of_name(name));
    return part;
}

static void take_slot(struct visit *v, const struct slot *slot)
{
    struct splitting *s = (struct splitting *)v;
    struct part *part = slot->rule && !s->d->derived ? NULL : enter(s, slot->type);
    if (!part)
        return;
    char text[PODFMT_TEXT_SIZE];
    podfmt_field field;
    slot_describe(&v->w, slot, &field, text);
    if (number_size(slot->type))
        add_bytes(part, &(uint32_t){(uint32_t)field.integer}, sizeof(uint32_t));
    else if (slot->type == PODFMT_TYPE_STR || (slot->type == PODFMT_TYPE_CHARS && !s->d->reserved))
        add_bytes(part, field.text, field.text_size);
    else
        add_bytes(part, field.bytes, field.size);
}

static bool start_parts(struct splitting *s, const struct series *series)
{
    if (!s->parts.items) {
        uint32_t room = series ? series->leader->count : MOST_MEMBERS;
        s->parts.items = pool_take(&s->d->pool, room, sizeof *s->parts.items);
        s->parts.count = series && s->parts.items ? room : 0;
        s->parts.is_list = series != NULL;
        s->parts.is_fixed = series && series->fixed && series->item->size > 0;
    }
    return s->parts.items != NULL;
}

static bool is_position(const struct splitting *s, const struct series *series)
{
    if (!s->parts.is_list || series->item != &fx_item || !series->fixed ||
        series->leader->count != 3)
        return false;
    return series->name ? visit_level(&s->v) == 2 && names_a_position(series->name)
                        : visit_level(&s->v) == 1;
}

/* Packed items are hashed as they lie, reserved bytes and all. If only those differ, the closer
 * look that follows finds nothing. */
static bool take_group(struct visit *v, const struct series *series)
{
    struct splitting *s = (struct splitting *)v;
    if (visit_level(v) == 0)
        return start_parts(s, series);
    struct part *part = enter(s, series ? PODFMT_TYPE_LIST : PODFMT_TYPE_RECORD);
    if (!part || !series)
        return part != NULL;
    if (is_position(s, series)) {
        memcpy(&part->position, series->list->items, sizeof part->position);
        return false;
    }
    /* A face's corners are stored in another order in some layouts. */
    if (series->fixed && series->item->packed && series->from > 0)
        return false;
    uint32_t end = series->fixed ? series->leader->count : series_end(series);
    part->hash = mix(part->hash, end);
    if (series->item->packed && series->from < end)
        add_bytes(part, item_at(series->list->items, series->item, series->from),
                  (size_t)(end - series->from) * series->item->size);
    return !series->item->packed;
}

struct parts parts_at(struct diff *d, int side, const char *path)
{
    struct splitting s;
    podfmt_error failure;
    s.d = d;
    s.parts = (struct parts){0};
    if (!pool_work(&d->pool, VISIT_WORK))
        return s.parts;
    if (visit_start(&s.v, d->files[side], path, &failure)) {
        s.v.on_slot = take_slot;
        s.v.on_group = take_group;
        visit_run(&s.v);
    }
    if (failure.code && pool_ok(&d->pool))
        *d->pool.error = failure;
    return pool_ok(&d->pool) ? s.parts : (struct parts){0};
}
