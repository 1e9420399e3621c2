/* Writes a scene as binary glTF 2.0. */
#include "exchange/writing/glb.h"

#include "core/bytes.h"
#include "core/rigid.h"

#define GL_NEAREST "9728"

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

/* glTF forbids empty lists. */
static void close_list(struct json_writer *w)
{
    (w->levels[w->depth - 1].count ? json_close : json_drop)(w);
}

static void put_floats(struct json_writer *w, const char *key, const float *values, size_t count)
{
    json_open_list(w, key);
    for (size_t i = 0; i < count; i++)
        json_put(w, NULL, f32_text(values[i]).text);
    json_close(w);
}

/* Pictures and materials */

static void put_images(struct glb *glb, const podfmt_scene *scene, const struct png *pngs)
{
    struct json_writer *w = &glb->json;
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    json_open_list(w, "images");
    for (size_t i = 0; i < count; i++) {
        /* An editor that unpacks the picture then gives it the name that it has in the folder. */
        const char *name = image_file_name(glb->job, &images[i], "");
        size_t start = glb->binary->size;
        buffer_add(glb->binary, pngs[i].data, pngs[i].size);
        json_open_record(w, NULL);
        json_put_string(w, "name", name, strcspn(name, "."));
        json_put_text(w, "mimeType", "image/png");
        json_put_int(w, "bufferView", glb_add_view(glb, start, 0));
        json_close(w);
    }
    close_list(w);
    json_open_list(w, "textures");
    for (size_t i = 0; i < count; i++) {
        json_open_record(w, NULL);
        json_put_int(w, "sampler", 0);
        json_put_int(w, "source", (int64_t)i);
        json_close(w);
    }
    close_list(w);
    if (count)
        json_put(w, "samplers", "[{\"magFilter\":" GL_NEAREST ",\"minFilter\":" GL_NEAREST "}]");
}

static void put_surface(struct json_writer *w, const podfmt_material *material)
{
    float color[4] = {0, 0, 0, material->color[3]};
    for (size_t i = 0; i < 3; i++)
        color[i] = (float)smaller(linear_from_srgb(material->color[i]), 1);
    json_open_record(w, "pbrMetallicRoughness");
    put_floats(w, "baseColorFactor", color, 4);
    json_put(w, "metallicFactor", "0");
    json_put(w, "roughnessFactor", "0.75");
    if (material->image >= 0) {
        json_open_record(w, "baseColorTexture");
        json_put_int(w, "index", material->image);
        json_close(w);
    }
    json_close(w);
}

static void put_material(struct json_writer *w, const podfmt_material *material)
{
    json_open_record(w, NULL);
    json_put_text(w, "name", material->name);
    put_surface(w, material);
    if (material->flags & PODFMT_MATERIAL_BLEND)
        json_put_text(w, "alphaMode", "BLEND");
    else if (material->flags & PODFMT_MATERIAL_CUTOUT && material->image >= 0)
        json_put_text(w, "alphaMode", "MASK");
    if (material->flags & PODFMT_MATERIAL_TWO_SIDED)
        json_put_bool(w, "doubleSided", true);
    if (material->flags & PODFMT_MATERIAL_UNLIT)
        json_put(w, "extensions", "{\"KHR_materials_unlit\":{}}");
    if (material->texture[0] || material->flags & PODFMT_MATERIAL_SKIN) {
        json_open_record(w, "extras");
        json_put_text(w, "texture", material->texture);
        json_put_bool(w, "skin", material->flags & PODFMT_MATERIAL_SKIN);
        json_close(w);
    }
    json_close(w);
}

static void put_materials(struct glb *glb)
{
    uint32_t flags = 0;
    json_open_list(&glb->json, "materials");
    for (size_t i = 0; i < glb->material_count; i++) {
        put_material(&glb->json, &glb->materials[i]);
        flags |= glb->materials[i].flags;
    }
    close_list(&glb->json);
    if (flags & PODFMT_MATERIAL_UNLIT)
        json_put(&glb->json, "extensionsUsed", "[\"KHR_materials_unlit\"]");
}

/* Nodes */

/* A glTF node cannot shear, and a track's placements are any nine numbers. */
static bool is_rigid(const float m[12])
{
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j <= i; j++)
            if (fabsf(m[i] * m[j] + m[4 + i] * m[4 + j] + m[8 + i] * m[8 + j] -
                      (i == j ? 1.0f : 0)) > 2e-5f)
                return false;
    return true;
}

uint64_t glb_copies_cost(struct job *job, const podfmt_scene *scene, uint64_t primitive_cost)
{
    size_t count;
    podfmt_scene_materials(scene, &count);
    size_t *last_user = job_take(job, count, sizeof *last_user); /* a node, plus 1 */
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    uint64_t cost = 0;
    for (size_t i = 0; last_user && i < count; i++) {
        if (is_marker(&nodes[i]) || is_rigid(nodes[i].transform))
            continue;
        for (size_t t = 0; t < nodes[i].triangle_count; t++) {
            size_t *user = &last_user[nodes[i].materials[t]];
            cost += *user == i + 1 ? 0 : primitive_cost;
            *user = i + 1;
        }
    }
    job_free(job, last_user);
    return cost;
}

/* A marker that is only a place and a direction becomes an empty. */
static bool is_place(const podfmt_node *node)
{
    return node->role == PODFMT_ROLE_START || node->role == PODFMT_ROLE_REVERSE_START ||
           node->role == PODFMT_ROLE_LIGHT || node->role == PODFMT_ROLE_SPEAKER ||
           (node->role == PODFMT_ROLE_REPAIR && strncmp(node->name, "pit", 3) == 0);
}

/* A plane gets its origin in its middle, so that an editor turns it on the spot. */
static bool is_plane(const podfmt_node *node)
{
    return !is_place(node) && node->vertex_count &&
           (node->role == PODFMT_ROLE_CHECKPOINT || node->role == PODFMT_ROLE_REVERSE_CHECKPOINT ||
            node->role == PODFMT_ROLE_REPAIR);
}

/* In whole meters, so that the corners keep round numbers. */
static struct vec pivot_of(const podfmt_node *node)
{
    struct bounds bounds = NO_BOUNDS;
    for (size_t v = 0; v < node->vertex_count; v++)
        bounds_add(&bounds, vec_of_floats(node->positions + 3 * v));
    struct vec middle = bounds_middle(&bounds);
    return (struct vec){round(middle.x), round(middle.y), round(middle.z)};
}

static void put_plane(struct glb *glb, podfmt_node node)
{
    struct frame frame = frame_at(vec_scale(pivot_of(&node), -1));
    frame_to_transform(&frame, node.transform);
    glb_add_mesh(glb, &node, true);
}

/* Gives each node's mesh, plus 1. Rigid nodes that share their arrays share it. */
static uint32_t *put_meshes(struct glb *glb, const podfmt_node *nodes, size_t count)
{
    uint32_t *mesh_of = job_take(glb->job, count, sizeof *mesh_of);
    struct key_set meshes = {.key_size = sizeof(const void *)};
    json_open_list(&glb->json, "meshes");
    for (size_t i = 0; i < count && job_ok(glb->job); i++) {
        if (!is_shown(&nodes[i], glb->show) || is_place(&nodes[i]) || nodes[i].vertex_count == 0)
            continue;
        bool rigid = is_rigid(nodes[i].transform);
        const void *key =
            rigid && !is_marker(&nodes[i]) ? (const void *)nodes[i].indices : &nodes[i];
        uint32_t known = meshes.keys.count;
        mesh_of[i] = key_set_add(&glb->job->pool, &meshes, (const void *)&key) + 1;
        if (is_plane(&nodes[i]))
            put_plane(glb, nodes[i]);
        else if (mesh_of[i] > known)
            glb_add_mesh(glb, &nodes[i], !rigid);
    }
    close_list(&glb->json);
    return mesh_of;
}

static void put_transform(struct json_writer *w, const float m[12])
{
    const float matrix[16] = {m[0], m[4], m[8],  0, m[1], m[5], m[9],  0,
                              m[2], m[6], m[10], 0, m[3], m[7], m[11], 1};
    if (m[0] != 1 || m[5] != 1 || m[10] != 1 || m[1] != 0 || m[2] != 0 || m[6] != 0)
        put_floats(w, "matrix", matrix, 16);
    else if (m[3] != 0 || m[7] != 0 || m[11] != 0)
        put_floats(w, "translation", matrix + 12, 3);
}

static void put_place_of(struct json_writer *w, const podfmt_node *node)
{
    struct frame frame = frame_of_transform(node->transform);
    float transform[12];
    if (is_place(node) || is_plane(node)) {
        frame = is_place(node) ? frame_made_rigid(&frame) : frame_at(pivot_of(node));
        frame_to_transform(&frame, transform);
        put_transform(w, transform);
    } else if (is_rigid(node->transform)) {
        put_transform(w, node->transform);
    }
}

static void put_nodes(struct glb *glb, const podfmt_scene *scene)
{
    struct json_writer *w = &glb->json;
    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    const uint32_t *mesh_of = put_meshes(glb, nodes, count);
    uint32_t written = 0;
    json_open_list(w, "nodes");
    for (size_t i = 0; mesh_of && i < count; i++) {
        if (!is_shown(&nodes[i], glb->show))
            continue;
        json_open_record(w, NULL);
        json_put_text(w, "name", nodes[i].name);
        put_place_of(w, &nodes[i]);
        if (mesh_of[i])
            json_put_int(w, "mesh", mesh_of[i] - 1);
        json_close(w);
        written++;
    }
    close_list(w);
    json_put_int(w, "scene", 0);
    json_open_list(w, "scenes");
    json_open_record(w, NULL);
    json_open_list(w, "nodes");
    for (uint32_t i = 0; i < written; i++)
        json_put_int(w, NULL, i);
    close_list(w);
    json_close(w);
    json_close(w);
}

/* The binary chunk */

static void put_accessors(struct json_writer *w, const struct accessor *accessor, size_t count)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3"};
    json_open_list(w, "accessors");
    for (; count-- > 0; accessor++) {
        json_open_record(w, NULL);
        json_put_int(w, "bufferView", accessor->view);
        json_put_int(w, "componentType", accessor->width == 1 ? GL_UNSIGNED_INT : GL_FLOAT);
        json_put_int(w, "count", accessor->count);
        json_put_text(w, "type", types[accessor->width - 1]);
        if (accessor->bounded) {
            put_floats(w, "min", accessor->low, 3);
            put_floats(w, "max", accessor->high, 3);
        }
        json_close(w);
    }
    close_list(w);
}

static void put_views(struct json_writer *w, const struct view *view, size_t count, size_t size)
{
    json_open_list(w, "bufferViews");
    for (; count-- > 0; view++) {
        json_open_record(w, NULL);
        json_put_int(w, "buffer", 0);
        json_put_int(w, "byteOffset", (int64_t)view->start);
        json_put_int(w, "byteLength", (int64_t)view->size);
        if (view->target)
            json_put_int(w, "target", view->target);
        json_close(w);
    }
    close_list(w);
    json_open_list(w, "buffers");
    if (size) {
        json_open_record(w, NULL);
        json_put_int(w, "byteLength", (int64_t)size);
        json_close(w);
    }
    close_list(w);
}

static void store_chunk_header(uint8_t *at, const char type[4], size_t size)
{
    store32(at, (uint32_t)size);
    memcpy(at + 4, type, 4);
}

/* `out` holds the binary chunk, which is large, and so is moved in place. */
static void put_before(struct buffer *out, const struct buffer *json)
{
    size_t binary = out->size;
    size_t before = HEADER_SIZE + CHUNK_HEADER_SIZE + json->size + (binary ? CHUNK_HEADER_SIZE : 0);
    if ((uint64_t)before + binary > INT32_MAX)
        job_fail(out->job, PODFMT_ERROR_LIMIT, "the model would pass 2 GiB; try --format obj");
    if (!job_ok(out->job) || !buffer_grow(out, before))
        return;
    memmove(out->data + before, out->data, binary);
    memcpy(out->data, "glTF\2\0\0", 8);
    store32(out->data + 8, (uint32_t)out->size);
    store_chunk_header(out->data + HEADER_SIZE, "JSON", json->size);
    memcpy(out->data + HEADER_SIZE + CHUNK_HEADER_SIZE, json->data, json->size);
    if (binary)
        store_chunk_header(out->data + before - CHUNK_HEADER_SIZE, "BIN", binary);
}

void write_glb(const podfmt_scene *scene, const char *show, const struct png *pngs,
               struct buffer *out)
{
    struct buffer text = {.job = out->job};
    struct glb glb = {.job = out->job,
                      .show = show,
                      .white = white_of(scene),
                      .json = {.out = &text, .compact = true},
                      .binary = out};
    glb.materials = podfmt_scene_materials(scene, &glb.material_count);
    json_open_record(&glb.json, NULL);
    json_put(&glb.json, "asset", "{\"version\":\"2.0\",\"generator\":\"pod-viewer\"}");
    put_images(&glb, scene, pngs);
    put_materials(&glb);
    put_nodes(&glb, scene);
    put_accessors(&glb.json, glb.accessors.items, glb.accessors.count);
    put_views(&glb.json, glb.views.items, glb.views.count, out->size);
    json_close(&glb.json);
    buffer_add(&text, "   ", (4 - text.size % 4) % 4);
    put_before(out, &text);
    buffer_free(&text);
}
