#include "support/scene_model.h"

#include "support/scene_invariants.h"

#include <math.h>

enum {
    ROOM = 16 /* for what a test adds */
};

static void *copy_of(const void *items, size_t count, size_t size, size_t room)
{
    void *copy = lasting_zeros((count + room) * size + 1);
    return count && items ? memcpy(copy, items, count * size) : copy;
}

static void free_scene(void *scene)
{
    podfmt_scene_free(scene);
}

static int hear(void *user, podfmt_level level, const podfmt_error *message)
{
    struct model *model = user;
    struct bytes *lines = level == PODFMT_LEVEL_NOTE ? &model->notes : &model->warnings;
    if (level != PODFMT_LEVEL_PROGRESS) {
        add_bytes(lines, message->message, strlen(message->message));
        add_bytes(lines, "\n", 1);
    }
    return 0;
}

struct model *model_of(podfmt_file *file, const char *show)
{
    struct model *model = lasting_zeros(sizeof *model);
    model->file = file;
    model->options = options_for_name("");
    assert_ok(podfmt_options_choose(model->options, "show", show, &failure));
    podfmt_options_set_listener(model->options, hear, model);
    model->exported = kept_until_exit(podfmt_scene_new(file, model->options, &failure), free_scene);
    assert_non_null(model->exported);
    assert_null(scene_broken_promise(model->exported));

    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(model->exported, &count);
    model->nodes = copy_of(NULL, count, sizeof *nodes, ROOM);
    for (size_t i = 0; i < count; i++)
        if (nodes[i].role < PODFMT_ROLE_START || (show && strcmp(show, "all") == 0))
            model->nodes[model->node_count++] = nodes[i];
    const void *items = podfmt_scene_materials(model->exported, &model->material_count);
    model->materials = copy_of(items, model->material_count, sizeof(podfmt_material), ROOM);
    items = podfmt_scene_images(model->exported, &model->image_count);
    model->images = copy_of(items, model->image_count, sizeof(podfmt_image), ROOM);
    return model;
}

static podfmt_node *with_own_arrays(podfmt_node *node)
{
    size_t vertices = node->vertex_count, triangles = node->triangle_count;
    node->positions = copy_of(node->positions, vertices, sizeof(float[3]), ROOM);
    node->uvs = node->uvs ? copy_of(node->uvs, vertices, sizeof(float[2]), ROOM) : NULL;
    node->colors = node->colors ? copy_of(node->colors, vertices, sizeof(float[3]), ROOM) : NULL;
    node->indices = copy_of(node->indices, triangles, sizeof(uint32_t[3]), ROOM);
    node->materials = copy_of(node->materials, triangles, sizeof(uint32_t), ROOM);
    node->normals = NULL;
    node->faces = NULL;
    node->path = "";
    return node;
}

podfmt_node *model_node(struct model *model, const char *name)
{
    for (size_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0)
            return with_own_arrays(&model->nodes[i]);
    fail_msg("the model has no %s", name);
    return NULL;
}

podfmt_node *model_copy(struct model *model, const char *name, const char *new_name)
{
    podfmt_node copy = *model_node(model, name);
    copy.name = new_name;
    model->nodes[model->node_count] = copy;
    return with_own_arrays(&model->nodes[model->node_count++]);
}

void model_remove(struct model *model, const char *name)
{
    podfmt_node *node = model_node(model, name);
    model->node_count--;
    memmove(node, node + 1, (size_t)(model->nodes + model->node_count - node) * sizeof *node);
}

podfmt_node *model_add_quad(struct model *model, const char *name, const float corners[12],
                            uint32_t material, float tiles)
{
    podfmt_node *node = &model->nodes[model->node_count++];
    *node = (podfmt_node){.name = name,
                          .positions = corners,
                          .uvs = (const float[]){0, 0, 0, tiles, tiles, tiles, tiles, 0},
                          .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                          .materials = (const uint32_t[]){material, material},
                          .vertex_count = 4,
                          .triangle_count = 2,
                          .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    return with_own_arrays(node);
}

uint32_t model_add_material(struct model *model, const char *name, uint32_t rgb, uint32_t side)
{
    podfmt_material material = {name, "", {1, 1, 1, 1}, .image = -1};
    uint8_t *rgba = lasting_zeros(4 * (size_t)side * side + 1);
    memset(rgba, 255, 4 * (size_t)side * side);
    for (size_t channel = 0; channel < 3; channel++) {
        uint8_t value = (uint8_t)(rgb >> (16 - 8 * channel));
        material.color[channel] = side ? 1 : (float)value / 255;
        for (size_t i = 0; i < (size_t)side * side; i++)
            rgba[4 * i + channel] = i % side < side / 2 ? value : 255;
    }
    if (side) {
        material.image = (int32_t)model->image_count;
        model->images[model->image_count++] = (podfmt_image){"picture", "", rgba, side, side};
    }
    model->materials[model->material_count] = material;
    return (uint32_t)model->material_count++;
}

uint32_t model_material(const struct model *model, const char *name)
{
    for (uint32_t i = 0; i < model->material_count; i++)
        if (strcmp(model->materials[i].name, name) == 0)
            return i;
    fail_msg("the model has no material %s", name);
    return 0;
}

void node_shift(podfmt_node *node, float x, float y, float z)
{
    node->transform[3] += x;
    node->transform[7] += y;
    node->transform[11] += z;
}

void node_turn(podfmt_node *node, double radians)
{
    for (float *row = node->transform; row < node->transform + 12; row += 4) {
        double x = row[0], z = row[2];
        row[0] = (float)(x * cos(radians) - z * sin(radians));
        row[2] = (float)(x * sin(radians) + z * cos(radians));
    }
}

void node_bake(podfmt_node *node)
{
    const float *m = with_own_arrays(node)->transform;
    for (size_t v = 0; v < node->vertex_count; v++) {
        float *at = (float *)node->positions + 3 * v;
        double x = at[0], y = at[1], z = at[2];
        for (size_t i = 0; i < 3; i++)
            at[i] = (float)(m[4 * i] * x + m[4 * i + 1] * y + m[4 * i + 2] * z + m[4 * i + 3]);
    }
    double volume = 0;
    for (size_t i = 0; i < 3; i++)
        volume += (double)m[i] * ((double)m[4 + (i + 1) % 3] * m[8 + (i + 2) % 3] -
                                  (double)m[4 + (i + 2) % 3] * m[8 + (i + 1) % 3]);
    for (size_t t = 0; t < node->triangle_count && volume < 0; t++) {
        uint32_t *corners = (uint32_t *)node->indices + 3 * t, first = corners[0];
        corners[0] = corners[2];
        corners[2] = first;
    }
    memcpy(node->transform, (const float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0},
           sizeof node->transform);
}

void node_drop_triangle(podfmt_node *node, size_t triangle)
{
    size_t after = --node->triangle_count - triangle;
    memmove((uint32_t *)node->indices + 3 * triangle, node->indices + 3 * triangle + 3, 12 * after);
    memmove((uint32_t *)node->materials + triangle, node->materials + triangle + 1, 4 * after);
}

void node_reverse_order(podfmt_node *node)
{
    const podfmt_node old = *node;
    with_own_arrays(node);
    for (size_t t = 0, from = node->triangle_count; from-- > 0; t++) {
        ((uint32_t *)node->materials)[t] = old.materials[from];
        for (size_t i = 0; i < 3; i++)
            ((uint32_t *)node->indices)[3 * t + i] = old.indices[3 * from + (i + 1) % 3];
    }
}

void node_paint(podfmt_node *node, uint32_t material)
{
    for (size_t t = 0; t < node->triangle_count; t++)
        ((uint32_t *)node->materials)[t] = material;
}

void node_raise(podfmt_node *node, float x, float z, float height)
{
    size_t raised = 0;
    for (size_t v = 0; v < node->vertex_count; v++) {
        float *at = (float *)node->positions + 3 * v;
        if (fabsf(at[0] - x) < 0.01F && fabsf(at[2] - z) < 0.01F) {
            at[1] += height;
            raised++;
        }
    }
    assert_int_not_equal(raised, 0);
}

podfmt_scene *model_compose(const struct model *model)
{
    const podfmt_scene_parts parts = {.nodes = model->nodes,
                                      .materials = model->materials,
                                      .images = model->images,
                                      .node_count = model->node_count,
                                      .material_count = model->material_count,
                                      .image_count = model->image_count};
    podfmt_scene *scene = podfmt_scene_compose(&parts, NULL, &failure);
    assert_non_null(scene);
    return kept_until_exit(scene, free_scene);
}

podfmt_status model_store(struct model *model)
{
    struct bytes before = saved_bytes(model->file);
    model->notes = bytes_of("", 0);
    model->warnings = bytes_of("", 0);
    podfmt_error error = {0};
    podfmt_status status = podfmt_set_scene(model->file, model->exported, model_compose(model),
                                            model->flags, model->options, &error);
    struct bytes after = saved_bytes(model->file);
    bool same = before.size == after.size && memcmp(before.data, after.data, after.size) == 0;
    if (same != (model->notes.size == 0))
        fail_msg("the bytes are %s, with the notes: %s", same ? "the same" : "others",
                 model->notes.data);
    if (!same)
        assert_saves_as(reloaded(model->file), after);
    failure = error;
    return status;
}

static void add_sector(podfmt_file *track, uint32_t index)
{
    podfmt_vec3 vertices[9];
    podfmt_face faces[4];
    for (int32_t i = 0; i < 9; i++)
        vertices[i] = (podfmt_vec3){FX(1000 + 20 * (int32_t)index + i % 3 * 10) + 1,
                                    FX(2000 + i / 3 * 10) + 1, FX(500) + 1};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t first = i % 2 + i / 2 * 3;
        faces[i] = (podfmt_face){"tar",
                                 4,
                                 {first, first + 1, first + 4, first + 3},
                                 .shading = PODFMT_SHADING_TEXGOU,
                                 .uvs = {{0, 0}, {63, 0}, {63, 63}, {0, 63}},
                                 .reserved = 100 + i,
                                 .flags = PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD};
    }
    insert_items(track, "sectors", index, 1);
    assert_ok(podfmt_set_mesh(track, spelled("sectors[%u].mesh", index), vertices, 9, faces, 4,
                              &failure));
}

podfmt_file *two_sector_track(int32_t version, podfmt_release release)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, version, release);
    set_number(track, "named_faces", 1);
    insert_items(track, "textures.pages", 0, 1);
    add_sector(track, 0);
    add_sector(track, 1);
    insert_items(track, "zones", count_at(track, "zones"), 2 - count_at(track, "zones"));
    insert_items(track, "zones[1].visible", 0, 1);
    return track;
}
