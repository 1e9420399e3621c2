/* Which of the file's nodes each of a model's belongs to. */
#include "exchange/export/model.h"

enum {
    NODE_COST = 4096 /* however small it is, since the library looks nodes up one by one */
};

size_t without_endings(const char *name, size_t size)
{
    for (;;) {
        size_t digits = 0;
        while (digits < size && name[size - 1 - digits] >= '0' && name[size - 1 - digits] <= '9')
            digits++;
        if (digits < 3 || size < digits + 2 || name[size - 1 - digits] != '.')
            return size;
        size -= digits + 1;
    }
}

const podfmt_node *own_node(const struct model *model, const char *name, size_t size)
{
    size_t count;
    const struct text_entry *entry = text_set_find(&model->own_nodes, name, size);
    return entry ? &podfmt_scene_nodes(model->exported, &count)[entry->value] : NULL;
}

static const podfmt_node *nearest_known_ancestor(const struct model *model, const char *path)
{
    const podfmt_node *nearest = NULL;
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        const podfmt_node *known = own_node(model, path, without_endings(path, size));
        nearest = known ? known : nearest;
    }
    return nearest;
}

/* Programs split a node into children. In a VOB, a child with a name of its own is a new object. */
static const char *name_to_go_under(const struct model *model, const podfmt_node *node)
{
    const podfmt_node *known =
        own_node(model, node->name, without_endings(node->name, strlen(node->name)));
    if (known)
        return known->name;
    known = nearest_known_ancestor(model, node->path);
    if (known && (!has_trait(model->e, PODFMT_TRAIT_LAYERS) || !node->name[0] ||
                  strncmp(node->name, known->name, strlen(known->name)) == 0))
        return known->name;
    return node->name[0] ? node->name : "unnamed";
}

/* The arrays of a node that several of the model's make up. */
struct joined {
    float *positions, *normals, *uvs, *colors;
    uint32_t *indices, *materials;
    uint64_t vertex_count, triangle_count;
    uint32_t parts;
};

static bool make_room(struct job *job, struct joined *joined, podfmt_node *node)
{
    if (joined->vertex_count > UINT32_MAX || joined->triangle_count > UINT32_MAX)
        return job_fail(job, PODFMT_ERROR_LIMIT, "%s has too many triangles", node->name);
    *node = (podfmt_node){.name = node->name, .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    node->positions = joined->positions = job_take(job, joined->vertex_count, 3 * sizeof(float));
    node->normals = joined->normals = job_take(job, joined->vertex_count, 3 * sizeof(float));
    node->uvs = joined->uvs = job_take(job, joined->vertex_count, 2 * sizeof(float));
    node->colors = joined->colors = job_take(job, joined->vertex_count, 3 * sizeof(float));
    node->indices = joined->indices = job_take(job, joined->triangle_count, 3 * sizeof(uint32_t));
    node->materials = joined->materials = job_take(job, joined->triangle_count, sizeof(uint32_t));
    return job_ok(job);
}

/* What a part lacks is given as the library's "none": a zero normal, uvs of NaN, and white. */
static void join(const struct joined *joined, podfmt_node *node, const podfmt_node *part)
{
    const struct placed placed = placed_node(part);
    for (size_t t = 0; t < part->triangle_count; t++) {
        size_t to = node->triangle_count++;
        for (size_t i = 0; i < 3; i++)
            joined->indices[3 * to + i] = node->vertex_count + placed_corner(&placed, t, i);
        joined->materials[to] = part->materials[t];
    }
    for (uint32_t v = 0; v < part->vertex_count; v++) {
        size_t to = node->vertex_count++;
        placed_position(&placed, v, joined->positions + 3 * to);
        if (part->normals)
            placed_normal(&placed, v, joined->normals + 3 * to);
        for (size_t i = 0; i < 2; i++)
            joined->uvs[2 * to + i] = part->uvs ? part->uvs[2 * (size_t)v + i] : NAN;
        for (size_t i = 0; i < 3; i++)
            joined->colors[3 * to + i] = part->colors ? part->colors[3 * (size_t)v + i] : 1;
    }
}

/* Gives each part the index of its name, plus 1. */
static uint32_t *sort_parts(const struct model *model, const podfmt_node *parts, size_t count,
                            struct text_set *names)
{
    struct job *job = &model->e->job;
    uint32_t *name_of = job_take(job, count, sizeof *name_of);
    size_t lines = 0;
    for (size_t i = 0; i < count && job_ok(job); i++) {
        lines += parts[i].vertex_count && !parts[i].triangle_count;
        const char *name = parts[i].triangle_count ? name_to_go_under(model, &parts[i]) : NULL;
        const struct text_entry *entry = name ? text_set_add(names, name, strlen(name)) : NULL;
        name_of[i] = entry ? (uint32_t)(entry - names->entries) + 1 : 0;
    }
    if (lines)
        voice_warn(&job->voice, "%s: it has loose edges in %zu place%s, which are not stored",
                   model->name, lines, plural(lines));
    if (names->count > (uint64_t)job->context.max_input / NODE_COST)
        job_fail(job, PODFMT_ERROR_LIMIT,
                 "%s: with its copies, the model is larger than PODFMT_OPTION_MAX_INPUT allows",
                 model->name);
    return name_of;
}

podfmt_node *gather_nodes(const struct model *model, struct text_set *names)
{
    struct job *job = &model->e->job;
    size_t count;
    const podfmt_node *parts = podfmt_scene_nodes(model->read, &count);
    const uint32_t *name_of = sort_parts(model, parts, count, names);
    podfmt_node *nodes = job_take(job, names->count, sizeof *nodes);
    struct joined *joined = job_take(job, names->count, sizeof *joined);
    for (size_t i = 0; joined && i < count; i++) {
        if (!name_of[i])
            continue;
        uint32_t n = name_of[i] - 1;
        nodes[n] = parts[i];
        nodes[n].name = names->entries[n].text;
        joined[n].vertex_count += parts[i].vertex_count;
        joined[n].triangle_count += parts[i].triangle_count;
        joined[n].parts++;
    }
    for (size_t i = 0; joined && i < count && job_ok(job); i++) {
        uint32_t n = name_of[i] - 1;
        if (name_of[i] && joined[n].parts > 1 &&
            (joined[n].positions || make_room(job, &joined[n], &nodes[n])))
            join(&joined[n], &nodes[n], &parts[i]);
    }
    return job_ok(job) ? nodes : NULL;
}
