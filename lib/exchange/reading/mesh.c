#include "exchange/reading/mesh.h"

#include <string.h>

enum {
    MOST_ITEMS = 1 << 27, /* so that the size of any array fits in 32 bits */
    NODE_STEPS = 32
};

static const struct {
    uint32_t width;
    float none;
} forms[ATTRIBUTE_COUNT] = {
    [POSITIONS] = {3, 0}, [NORMALS] = {3, 0}, [UVS] = {2, NAN}, [COLORS] = {3, 1}};

void mesh_start(struct mesh *mesh, struct model *model)
{
    const struct buffer empty = {.job = model->job};
    *mesh = (struct mesh){.model = model,
                          .attributes = {empty, empty, empty, empty},
                          .indices = empty,
                          .materials = empty,
                          .segments = empty};
}

static bool fits(struct mesh *mesh, uint64_t count)
{
    return count <= MOST_ITEMS ||
           model_fail(mesh->model, PODFMT_ERROR_LIMIT,
                      "a mesh has more than %d vertices, triangles or edges", MOST_ITEMS);
}

float *mesh_attribute(struct mesh *mesh, enum attribute attribute, uint32_t first, uint32_t count)
{
    struct buffer *buffer = &mesh->attributes[attribute];
    if (!fits(mesh, (uint64_t)first + count) || !model_ok(mesh->model))
        return NULL;
    size_t width = forms[attribute].width, lacking = first * width - buffer->size / sizeof(float);
    float *room = (float *)buffer_grow(buffer, (lacking + count * width) * sizeof(float));
    for (; room && lacking; lacking--)
        *room++ = forms[attribute].none;
    return room;
}

uint32_t *mesh_triangles(struct mesh *mesh, uint32_t count, uint32_t material)
{
    size_t size = count * sizeof material;
    if (!fits(mesh, (uint64_t)mesh->materials.size / sizeof material + count))
        return NULL;
    uint32_t *materials = (uint32_t *)buffer_grow(&mesh->materials, size);
    for (uint32_t i = 0; materials && i < count; i++)
        materials[i] = material;
    return materials ? (uint32_t *)buffer_grow(&mesh->indices, 3 * size) : NULL;
}

void mesh_add_segment(struct mesh *mesh, const float from[3], const float to[3])
{
    size_t size = 6 * sizeof(float);
    float *ends = fits(mesh, mesh->segments.size / size + 1)
                      ? (float *)buffer_grow(&mesh->segments, size)
                      : NULL;
    if (ends) {
        vec_store(ends, vec_of_floats(from));
        vec_store(ends + 3, vec_of_floats(to));
    }
}

static float *floats_of(const struct buffer *buffer, size_t *count)
{
    *count = buffer->size / sizeof(float);
    return (float *)buffer->data;
}

static bool all_finite(const float *numbers, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(numbers[i]) != 0;
    return finite;
}

/* Exporters write a normal of any length, and NaN for that of a face without area. */
static void mend_attributes(struct mesh *mesh)
{
    size_t count;
    float *normals = floats_of(&mesh->attributes[NORMALS], &count);
    for (size_t i = 0; i < count; i += 3) {
        struct vec normal = vec_of_floats(normals + i);
        double square = vec_dot(normal, normal);
        if (!(fabs(square - 1) < 1e-5))
            vec_store(normals + i, isfinite(square) ? vec_unit(normal) : (struct vec){0});
    }
    float *colors = floats_of(&mesh->attributes[COLORS], &count);
    for (size_t i = 0; i < count; i++)
        colors[i] = isfinite(colors[i]) ? (float)larger(colors[i], 0) : 1;
}

void mesh_finish(struct mesh *mesh, const char *name)
{
    struct model *model = mesh->model;
    for (enum attribute i = NORMALS; i < ATTRIBUTE_COUNT; i++)
        if (mesh->attributes[i].size)
            mesh_attribute(mesh, i, mesh_vertex_count(mesh), 0);
    if (!model_ok(model))
        return;
    const struct buffer *places[] = {&mesh->attributes[POSITIONS], &mesh->segments};
    for (size_t i = 0, count; i < COUNT_OF(places); i++) {
        const float *numbers = floats_of(places[i], &count);
        if (!all_finite(numbers, count))
            model_damaged(model, "a vertex of %.60s is not a finite number", shown_name(name));
    }
    mend_attributes(mesh);
    if (mesh->segments.size)
        chain_segments(mesh);
    if (mesh->has_points)
        model_notice(model, ODD_POINTS, "%.60s has loose points, which are left out",
                     shown_name(name));
}

static podfmt_node with_triangles(podfmt_node node, const struct mesh *mesh)
{
    node.positions = (const float *)mesh->attributes[POSITIONS].data;
    node.normals = (const float *)mesh->attributes[NORMALS].data;
    node.uvs = (const float *)mesh->attributes[UVS].data;
    node.colors = (const float *)mesh->attributes[COLORS].data;
    node.indices = (const uint32_t *)mesh->indices.data;
    node.materials = (const uint32_t *)mesh->materials.data;
    node.vertex_count = mesh_vertex_count(mesh);
    node.triangle_count = (uint32_t)(mesh->materials.size / sizeof(uint32_t));
    return node;
}

static void add_node(struct model *model, podfmt_node node)
{
    if (model_work(model, NODE_STEPS))
        pool_push(&model->job->pool, &model->nodes, &node, sizeof node);
}

void place_mesh(struct model *model, const struct mesh *mesh, const char *name, const char *path,
                const struct frame *frame)
{
    podfmt_node node = {.name = name, .path = path, .layer = -1};
    frame_to_transform(frame, node.transform);
    if (!all_finite(node.transform, COUNT_OF(node.transform)))
        model_damaged(model, "the transform of %.60s is not finite", shown_name(name));
    /* Editors hide a thing by a scale of 0, but to a scene a transform of zeros is none. */
    bool hidden = true;
    for (size_t i = 0; i < COUNT_OF(node.transform); i++)
        hidden &= node.transform[i] == 0;
    if (!mesh || hidden || (!mesh->materials.size && !mesh->chains.count)) {
        add_node(model, node);
        return;
    }
    if (mesh->materials.size)
        add_node(model, with_triangles(node, mesh));
    const struct chain *chains = mesh->chains.items;
    for (uint32_t i = 0; i < mesh->chains.count && model_ok(model); i++) {
        node.positions = chains[i].positions;
        node.vertex_count = chains[i].count;
        add_node(model, node);
    }
}
