/* A node's triangles as a glTF mesh, with a primitive for each material. */
#include "core/bytes.h"
#include "exchange/writing/glb.h"

#include <stdlib.h>

enum {
    GL_LINE_STRIP = 3,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

/* The triangles of one material, with only the vertices that they use. */
struct primitive {
    struct placed placed;
    bool baked;
    float white;
    uint32_t material;
    uint32_t *indices, *vertices;
    uint32_t index_count, vertex_count;
    uint32_t *slots; /* a vertex's place in the primitive, if that place names it back */
};

uint32_t glb_add_view(struct glb *glb, size_t start, int target)
{
    const struct view view = {start, glb->binary->size - start, target};
    buffer_add(glb->binary, "\0\0", (4 - glb->binary->size % 4) % 4);
    pool_push(&glb->job->pool, &glb->views, &view, sizeof view);
    return glb->views.count - 1;
}

static void put_accessor(struct glb *glb, const char *key, const struct accessor *accessor)
{
    json_put_int(&glb->json, key, glb->accessors.count);
    pool_push(&glb->job->pool, &glb->accessors, accessor, sizeof *accessor);
}

enum attribute {
    POSITION,
    NORMAL,
    TEXCOORD,
    COLOR
};

static void read_attribute(const struct primitive *primitive, enum attribute attribute,
                           uint32_t vertex, float value[3])
{
    const podfmt_node *node = primitive->placed.node;
    size_t at = 3 * (size_t)vertex;
    if (attribute == TEXCOORD)
        memcpy(value, node->uvs + 2 * (size_t)vertex, 2 * sizeof *value);
    else if (attribute == COLOR)
        for (size_t i = 0; i < 3; i++)
            value[i] =
                i > 0 && node->colors[at + i] == node->colors[at + i - 1]
                    ? value[i - 1]
                    : (float)smaller(linear_from_srgb(node->colors[at + i] / primitive->white), 1);
    else if (primitive->baked)
        (attribute == POSITION ? placed_position : placed_normal)(&primitive->placed, vertex,
                                                                  value);
    else
        memcpy(value, (attribute == POSITION ? node->positions : node->normals) + at,
               3 * sizeof *value);
}

static void put_attribute(struct glb *glb, const struct primitive *primitive,
                          enum attribute attribute)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"};
    struct accessor accessor = {.count = primitive->vertex_count,
                                .width = attribute == TEXCOORD ? 2 : 3,
                                .bounded = attribute == POSITION};
    size_t start = glb->binary->size;
    uint8_t *at = buffer_grow(glb->binary, (size_t)accessor.count * accessor.width * 4);
    for (uint32_t v = 0; at && v < accessor.count; v++) {
        float value[3];
        read_attribute(primitive, attribute, primitive->vertices[v], value);
        for (size_t i = 0; i < accessor.width; i++, at += 4) {
            uint32_t bits;
            memcpy(&bits, &value[i], sizeof bits);
            store32(at, bits);
            accessor.low[i] = v == 0 || value[i] < accessor.low[i] ? value[i] : accessor.low[i];
            accessor.high[i] = v == 0 || value[i] > accessor.high[i] ? value[i] : accessor.high[i];
        }
    }
    accessor.view = glb_add_view(glb, start, GL_ARRAY_BUFFER);
    put_accessor(glb, names[attribute], &accessor);
}

/* Whether texture coordinates mean anything on its faces. */
static bool is_mapped(const podfmt_material *material)
{
    return material->image >= 0 || material->texture[0] || material->flags & PODFMT_MATERIAL_SKIN;
}

static void put_primitive(struct glb *glb, const struct primitive *primitive)
{
    struct json_writer *w = &glb->json;
    json_open_record(w, NULL);
    json_open_record(w, "attributes");
    put_attribute(glb, primitive, POSITION);
    put_attribute(glb, primitive, NORMAL);
    if (is_mapped(&glb->materials[primitive->material]))
        put_attribute(glb, primitive, TEXCOORD);
    if (primitive->placed.node->colors)
        put_attribute(glb, primitive, COLOR);
    json_close(w);

    size_t start = glb->binary->size;
    uint8_t *at = buffer_grow(glb->binary, (size_t)primitive->index_count * 4);
    for (size_t i = 0; at && i < primitive->index_count; i++)
        store32(at + 4 * i, primitive->indices[i]);
    const struct accessor indices = {.view = glb_add_view(glb, start, GL_ELEMENT_ARRAY_BUFFER),
                                     .count = primitive->index_count,
                                     .width = 1};
    put_accessor(glb, "indices", &indices);
    json_put_int(w, "material", primitive->material);
    json_close(w);
}

static void put_line(struct glb *glb, struct primitive *primitive)
{
    for (; primitive->vertex_count < primitive->placed.node->vertex_count;
         primitive->vertex_count++)
        primitive->vertices[primitive->vertex_count] = primitive->vertex_count;
    json_open_record(&glb->json, NULL);
    json_open_record(&glb->json, "attributes");
    put_attribute(glb, primitive, POSITION);
    json_close(&glb->json);
    json_put_int(&glb->json, "mode", GL_LINE_STRIP);
    json_close(&glb->json);
}

static void take_triangle(struct primitive *primitive, size_t triangle)
{
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = primitive->baked ? placed_corner(&primitive->placed, triangle, i)
                                           : primitive->placed.node->indices[3 * triangle + i];
        uint32_t *slot = &primitive->slots[vertex];
        if (*slot >= primitive->vertex_count || primitive->vertices[*slot] != vertex) {
            *slot = primitive->vertex_count++;
            primitive->vertices[*slot] = vertex;
        }
        primitive->indices[primitive->index_count++] = *slot;
    }
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* A key for each run of triangles of one material: that material, and then where the run starts. */
static size_t sort_runs(const podfmt_node *node, uint64_t *runs)
{
    size_t count = 0;
    for (size_t t = 0; t < node->triangle_count; t++)
        if (t == 0 || node->materials[t] != node->materials[t - 1])
            runs[count++] = (uint64_t)node->materials[t] << 32 | t;
    qsort(runs, count, sizeof *runs, compare_keys);
    return count;
}

void glb_add_mesh(struct glb *glb, const podfmt_node *node, bool baked)
{
    struct job *job = glb->job;
    uint64_t *runs = job_resize(job, NULL, node->triangle_count, sizeof *runs);
    struct primitive primitive = {
        .placed = placed_node(node),
        .baked = baked,
        .white = glb->white,
        .indices = job_resize(job, NULL, node->triangle_count, 3 * sizeof(uint32_t)),
        .vertices = job_resize(job, NULL, node->vertex_count, sizeof(uint32_t)),
        .slots = job_take(job, node->vertex_count, sizeof(uint32_t))};
    json_open_record(&glb->json, NULL);
    json_put_text(&glb->json, "name", node->name);
    json_open_list(&glb->json, "primitives");
    if (node->triangle_count == 0 && job_ok(job))
        put_line(glb, &primitive);
    for (size_t run = 0, count = job_ok(job) ? sort_runs(node, runs) : 0; run < count;) {
        uint32_t material = primitive.material = (uint32_t)(runs[run] >> 32);
        primitive.index_count = primitive.vertex_count = 0;
        for (; run < count && runs[run] >> 32 == material; run++)
            for (size_t t = (uint32_t)runs[run];
                 t < node->triangle_count && node->materials[t] == material; t++)
                take_triangle(&primitive, t);
        put_primitive(glb, &primitive);
    }
    json_close(&glb->json);
    json_close(&glb->json);
    job_free(job, runs);
    job_free(job, primitive.indices);
    job_free(job, primitive.vertices);
    job_free(job, primitive.slots);
}
