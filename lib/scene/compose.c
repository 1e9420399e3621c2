/* A scene of the caller's own parts. */
#include "scene/builder.h"
#include "scene/material_names.h"

#include <string.h>

/* The arrays of a node. Nodes that agree in all of them share their copies too. */
struct mesh_key {
    const void *arrays[7];
    uint32_t vertex_count, triangle_count;
};

struct composer {
    const podfmt_scene_parts *parts;
    struct pool kept, scratch;
    struct key_set meshes;
    struct list first_users; /* for each mesh, the copy of the first node that has it */
};

static void *keep(struct composer *c, const void *items, uint64_t count, size_t size)
{
    void *copy = items ? pool_take(&c->kept, count, size) : NULL;
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

static const char *keep_text(struct composer *c, const char *text)
{
    return text ? keep(c, text, strlen(text) + 1, 1) : "";
}

static void demand(struct composer *c, bool holds, podfmt_status code, const char *name,
                   const char *fault)
{
    if (!holds && pool_ok(&c->kept))
        error_set(c->kept.error, code, "%.100s has %s", name && *name ? name : "a part", fault);
}

static bool all_below(const uint32_t *indexes, uint64_t count, uint64_t end)
{
    for (uint64_t i = 0; i < count; i++)
        if (!indexes || indexes[i] >= end)
            return false;
    return true;
}

static void demand_finite(struct composer *c, const char *name, const float *numbers,
                          uint64_t count)
{
    bool finite = true;
    for (uint64_t i = 0; numbers && i < count; i++)
        finite &= isfinite(numbers[i]) != 0;
    demand(c, finite, PODFMT_ERROR_VALUE, name, "a value that is not a finite number");
}

static void keep_mesh(struct composer *c, podfmt_node *node)
{
    uint64_t vertices = node->vertex_count, triangles = node->triangle_count;
    demand(c, node->positions || !vertices, PODFMT_ERROR_ARGUMENT, node->name, "no positions");
    demand(c,
           all_below(node->indices, 3 * triangles, vertices) &&
               all_below(node->materials, triangles, c->parts->material_count),
           PODFMT_ERROR_ARGUMENT, node->name, "a vertex or a material out of range");
    const float **vectors[] = {&node->positions, &node->normals, &node->colors};
    for (uint32_t i = 0; i < COUNT_OF(vectors); i++) {
        demand_finite(c, node->name, *vectors[i], 3 * vertices);
        *vectors[i] = keep(c, *vectors[i], 3 * vertices, sizeof(float));
    }
    float *uvs = keep(c, node->uvs, 2 * vertices, sizeof *uvs);
    for (uint64_t i = 0; uvs && i < 2 * vertices; i++)
        uvs[i] = isfinite(uvs[i]) ? uvs[i] : NAN;
    node->uvs = uvs;
    node->indices = keep(c, node->indices, 3 * triangles, sizeof(uint32_t));
    node->materials = keep(c, node->materials, triangles, sizeof(uint32_t));
    node->faces = keep(c, node->faces, triangles, sizeof(uint32_t));
}

static void keep_node(struct composer *c, podfmt_node *node)
{
    static const podfmt_node blank;
    const podfmt_node given = *node;
    const struct mesh_key key = {{node->positions, node->normals, node->uvs, node->colors,
                                  node->indices, node->materials, node->faces},
                                 node->vertex_count,
                                 node->triangle_count};
    uint32_t mesh = key_set_add(&c->scratch, &c->meshes, &key);
    if (mesh == c->first_users.count) {
        keep_mesh(c, node);
        pool_push(&c->scratch, &c->first_users, node, sizeof *node);
    } else {
        *node = ((const podfmt_node *)c->first_users.items)[mesh];
    }
    node->name = keep_text(c, given.name);
    node->path = keep_text(c, given.path);
    node->role = given.role;
    node->layer = given.layer;
    memcpy(node->transform, given.transform, sizeof node->transform);
    if (memcmp((const void *)node->transform, (const void *)blank.transform,
               sizeof blank.transform) == 0)
        node->transform[0] = node->transform[5] = node->transform[10] = 1;
    demand_finite(c, given.name, node->transform, COUNT_OF(node->transform));
    demand(c, node->role < 32, PODFMT_ERROR_ARGUMENT, given.name, "a role out of range");
    pool_work(&c->kept,
              PLACED_TRIANGLE_WORK * ((uint64_t)node->triangle_count + node->vertex_count));
}

static void keep_material(struct composer *c, podfmt_material *material)
{
    demand(c, material->image >= -1 && material->image < (int64_t)c->parts->image_count,
           PODFMT_ERROR_ARGUMENT, material->name, "an image out of range");
    demand_finite(c, material->name, material->color, COUNT_OF(material->color));
    material->name = keep_text(c, material->name);
    material->texture = keep_text(c, material->texture);
    if (!material->face_flags && pool_ok(&c->kept))
        material->face_flags = flags_of_material(material->name);
}

static void keep_image(struct composer *c, podfmt_image *image)
{
    demand(c, image->rgba && image->width && image->height, PODFMT_ERROR_ARGUMENT, image->name,
           "no pixels");
    image->name = keep_text(c, image->name);
    image->path = keep_text(c, image->path);
    image->rgba = keep(c, image->rgba, (uint64_t)image->width * image->height, 4);
}

static struct list keep_list(struct composer *c, const void *items, size_t count, size_t size)
{
    if (count > INT32_MAX || (count && !items))
        error_null(c->kept.error);
    void *copy = keep(c, items, count, size);
    return (struct list){copy, copy ? (uint32_t)count : 0, 0};
}

static void compose(struct composer *c, podfmt_scene *scene)
{
    const podfmt_scene_parts *parts = c->parts;
    scene->nodes = keep_list(c, parts->nodes, parts->node_count, sizeof *parts->nodes);
    scene->materials =
        keep_list(c, parts->materials, parts->material_count, sizeof *parts->materials);
    scene->images = keep_list(c, parts->images, parts->image_count, sizeof *parts->images);
    for (uint32_t i = 0; i < scene->nodes.count && pool_ok(&c->kept); i++)
        keep_node(c, (podfmt_node *)scene->nodes.items + i);
    for (uint32_t i = 0; i < scene->materials.count; i++)
        keep_material(c, (podfmt_material *)scene->materials.items + i);
    for (uint32_t i = 0; i < scene->images.count; i++)
        keep_image(c, (podfmt_image *)scene->images.items + i);
}

podfmt_scene *podfmt_scene_compose(const podfmt_scene_parts *parts, const podfmt_options *options,
                                   podfmt_error *error)
{
    if (!parts) {
        error_null(error);
        return NULL;
    }
    options = options_or_defaults(options);
    /* There is no file to go by, so the default is that of a large one. */
    uint64_t limit = options_budget(options, options->max_input / 4);
    podfmt_error failure = {0};
    podfmt_scene scene = {.kind = parts->kind, .composed = true, .simplify = parts->simplify};
    struct arena scratch;
    arena_start(&scene.arena, &options->allocator, limit, SCENE_CHUNK_SIZE);
    arena_start(&scratch, &options->allocator, limit, SCENE_CHUNK_SIZE);
    struct composer c = {.parts = parts,
                         .kept = {&scene.arena, &scratch, limit, 0, &failure},
                         .scratch = {&scratch, &scene.arena, limit, 0, &failure},
                         .meshes.key_size = sizeof(struct mesh_key)};
    compose(&c, &scene);
    return scene_finish(&scene, &c.kept, &scratch, error);
}
