/* Sorts a model's nodes by the exported node that each stands for. */
#include "make/track/update.h"

#include <string.h>

struct sorter {
    struct update *u;
    /* The exported names, numbered as their nodes; and the same without their last number. */
    struct key_set names, stems;
    struct list last_of_stem;
    struct key_set ancestors; /* hashes of the paths that have nodes in them */
};

struct name {
    char text[NAME_SIZE];
};

/* Without its ending. One that is too long to be a scene's is empty. */
static struct name name_of(const char *text, size_t length)
{
    char whole[2 * NAME_SIZE] = "";
    struct name name = {""};
    if (length < sizeof whole)
        memcpy(whole, text, length);
    length = length_without_ending(whole);
    if (length < NAME_SIZE)
        memcpy(name.text, whole, length);
    return name;
}

/* Empty if the name does not end in a number. */
static struct name stem_of(struct name name)
{
    size_t whole = strlen(name.text), length = whole;
    while (length && name.text[length - 1] >= '0' && name.text[length - 1] <= '9')
        length--;
    length = length < whole ? length : 0;
    memset(name.text + length, 0, NAME_SIZE - length);
    return name;
}

bool is_numbered(const char *name, const char *stem)
{
    return strcmp(stem_of(name_of(name, strlen(name))).text, stem) == 0;
}

static bool takes_more(uint32_t role)
{
    return role != PODFMT_ROLE_GROUND && role != PODFMT_ROLE_HIDDEN;
}

static void learn_names(struct sorter *s)
{
    struct update *u = s->u;
    for (uint32_t i = 0; i < u->exported->nodes.count; i++) {
        const podfmt_node *node = exported_node(u, i);
        struct name name = name_of(node->name, strlen(node->name)), stem = stem_of(name);
        key_set_add(&u->pool, &s->names, &name);
        if (!takes_more(node->role) || !stem.text[0])
            continue;
        uint32_t number = key_set_add(&u->pool, &s->stems, &stem);
        if (number >= s->last_of_stem.count)
            pool_push(&u->pool, &s->last_of_stem, &i, sizeof i);
        else
            ((uint32_t *)s->last_of_stem.items)[number] = i;
    }
}

/* The exported node of that name. With a number that none has, such as start8 after start7, it is a
 * copy of the last. */
static uint32_t find_exported(struct sorter *s, struct name name, bool *is_copy)
{
    uint32_t index = key_set_find(&s->u->pool, &s->names, &name);
    *is_copy = index == NO_KEY;
    if (index != NO_KEY)
        return index;
    name = stem_of(name);
    index = key_set_find(&s->u->pool, &s->stems, &name);
    const uint32_t *lasts = s->last_of_stem.items;
    return lasts && index < s->last_of_stem.count ? lasts[index] : NO_KEY;
}

/* The part of this name that a node belongs to, which is made if there is none. A second node of
 * the same name is a part of its own, unless one of the two is only a line of the other's mesh. */
static struct model_part *find_part(struct update *u, struct list *parts, const char *name,
                                    size_t length, const podfmt_node *head)
{
    for (uint32_t i = parts->count; i-- > 0 && pool_work(&u->pool, 1);) {
        struct model_part *part = part_at(parts, i);
        if (strncmp(part->name, name, length) == 0 && !part->name[length] &&
            (!head || !part->has_head || (head->vertex_count && !head->triangle_count) ||
             (head->triangle_count && !part->triangle_count)))
            return part;
    }
    char *kept = pool_take(&u->pool, length + 1, 1);
    if (!kept)
        return NULL;
    const struct model_part part = {.name = memcpy(kept, name, length)};
    return pool_push(&u->pool, parts, &part, sizeof part) ? part_at(parts, parts->count - 1) : NULL;
}

static void join_part(struct update *u, struct model_part *part, uint32_t index)
{
    const podfmt_node *node = (const podfmt_node *)u->model->nodes.items + index;
    if (part->nodes.count == 0 || (node->triangle_count && !part->triangle_count))
        part->frame = frame_of_transform(node->transform);
    part->triangle_count += node->triangle_count;
    pool_push(&u->pool, &part->nodes, &index, sizeof index);
}

/* Some programs split a node into children without names, or with its name and a number. */
static bool join_ancestor(struct sorter *s, const podfmt_node *node, uint32_t index)
{
    for (size_t end = strlen(node->path), start; end > 0; end = start) {
        for (start = end - 1; start > 0 && node->path[start - 1] != '/';)
            start--;
        struct name name = name_of(node->path + start, end - 1 - start);
        bool is_copy;
        uint32_t exported = find_exported(s, name, &is_copy);
        if (exported == NO_KEY)
            continue;
        if (node->name[0] && strncmp(node->name, name.text, strlen(name.text)) != 0)
            return false;
        struct model_part *part =
            find_part(s->u, &s->u->parts[exported], node->path + start, end - 1 - start, NULL);
        if (part) {
            part->is_copy = is_copy;
            join_part(s->u, part, index);
        }
        return true;
    }
    return false;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = outline_with(hash, (uint8_t)*text);
    return hash;
}

static void learn_ancestors(struct sorter *s, const podfmt_node *node)
{
    uint64_t hash = 0;
    for (const char *at = node->path; *at; at++) {
        hash = outline_with(hash, (uint8_t)*at);
        if (*at == '/')
            key_set_add(&s->u->pool, &s->ancestors, &hash);
    }
}

static void take_newcomer(struct sorter *s, const podfmt_node *node, uint32_t index)
{
    struct update *u = s->u;
    struct model_part part = {.name = node->name};
    uint64_t hash = hash_text(hash_text(hash_text(0, node->path), node->name), "/");
    if (node->triangle_count) {
        join_part(u, &part, index);
        pool_push(&u->pool, &u->newcomers, &part, sizeof part);
    } else if (node->vertex_count || key_set_find(&u->pool, &s->ancestors, &hash) == NO_KEY) {
        update_warn(u, node->name,
                    "has no faces and is none of the track's markers, so it is not stored");
    }
}

static void sort_node(struct sorter *s, uint32_t index)
{
    struct update *u = s->u;
    const podfmt_node *node = (const podfmt_node *)u->model->nodes.items + index;
    size_t length = strlen(node->name);
    bool is_copy;
    uint32_t exported = find_exported(s, name_of(node->name, length), &is_copy);
    if (exported == NO_KEY) {
        if (!join_ancestor(s, node, index))
            take_newcomer(s, node, index);
        return;
    }
    if (node->vertex_count && !node->triangle_count &&
        exported_node(u, exported)->role != PODFMT_ROLE_TRAIL)
        update_warn(u, node->name, "has edges without faces, which are not stored");
    struct model_part *part = find_part(u, &u->parts[exported], node->name, length, node);
    if (part) {
        part->has_head = true;
        part->is_copy = is_copy;
        join_part(u, part, index);
    }
}

/* The original is the one with just the exported name, or else the first with an ending. */
static void choose_original(const struct list *parts, const char *name)
{
    uint32_t original = NO_KEY;
    for (uint32_t i = parts->count; i-- > 0;)
        if (!part_at(parts, i)->is_copy &&
            (original == NO_KEY || strcmp(part_at(parts, original)->name, name) != 0 ||
             strcmp(part_at(parts, i)->name, name) == 0))
            original = i;
    for (uint32_t i = 0; i < parts->count; i++)
        part_at(parts, i)->is_copy = i != original;
    if (original == NO_KEY)
        return;
    struct model_part first = *part_at(parts, original);
    memmove(part_at(parts, 1), part_at(parts, 0), original * sizeof first);
    *part_at(parts, 0) = first;
}

void sort_into_parts(struct update *u)
{
    struct sorter s = {u, .names.key_size = NAME_SIZE, .stems.key_size = NAME_SIZE,
                       .ancestors.key_size = sizeof(uint64_t)};
    u->parts = pool_take(&u->pool, u->exported->nodes.count, sizeof *u->parts);
    learn_names(&s);
    for (uint32_t i = 0; i < u->model->nodes.count; i++)
        learn_ancestors(&s, (const podfmt_node *)u->model->nodes.items + i);
    for (uint32_t i = 0; i < u->model->nodes.count && update_ok(u); i++)
        sort_node(&s, i);
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++)
        choose_original(&u->parts[i], exported_node(u, i)->name);
}

static void add_outline(struct shape *shape, const podfmt_node *node)
{
    for (uint32_t t = 0, vertices[3]; shape->facets && t < node->triangle_count; t++) {
        struct facet *facet = &shape->facets[shape->count++];
        *facet = facet_of_node(node, t, vertices);
        facet->material = 0;
        for (size_t i = 0; i < 3; i++)
            facet->uvs[i][0] = facet->uvs[i][1] = NAN;
    }
}

struct shape node_outline(struct update *u, const podfmt_node *node)
{
    struct shape shape = {.facets =
                              pool_take(&u->scratch, node->triangle_count, sizeof(struct facet))};
    add_outline(&shape, node);
    return shape;
}

struct shape part_outline(struct update *u, const struct model_part *part)
{
    struct shape shape = {.facets =
                              pool_take(&u->scratch, part->triangle_count, sizeof(struct facet))};
    for (uint32_t i = 0; i < part->nodes.count; i++)
        add_outline(&shape, part_node(u, part, i));
    return shape;
}

struct bounds part_extent(const struct update *u, const struct model_part *part)
{
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < part->nodes.count; i++) {
        const podfmt_node *node = part_node(u, part, i);
        struct frame frame = frame_of_transform(node->transform);
        for (size_t c = 0; c < 3 * (size_t)node->triangle_count; c++)
            bounds_add(&bounds, frame_place(&frame, vec_of_floats(node->positions +
                                                                  3 * (size_t)node->indices[c])));
    }
    return bounds;
}
