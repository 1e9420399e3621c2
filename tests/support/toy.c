#include "toy.h"

#include <math.h>
#include <string.h>

#define TURN 6.28318530718f

struct toy toy_start(void)
{
    return (struct toy){
        .palette = {[TOY_RED] = {"red", "", {1, 0, 0, 1}, -1, 0, 0, 0},
                    [TOY_BLUE] = {"blue", "", {0, 0, 1, 1}, -1, 0, 0, 0},
                    [TOY_BLACK] = {"black", "", {0, 0, 0, 1}, -1, 0, 0, 0},
                    [TOY_GLASS] = {"glass", "", {1, 1, 1, 0.5f}, -1, PODFMT_MATERIAL_BLEND, 0, 0},
                    [TOY_PICTURE] = {"picture", "", {1, 1, 1, 1}, 0, 0, 0, 0}}};
}

podfmt_node *toy_node(struct toy *toy, const char *name)
{
    toy->nodes[toy->node_count] = (podfmt_node){.name = name, .layer = -1};
    return &toy->nodes[toy->node_count++];
}

static void add_triangle(struct toy *toy, const struct spot at[3], const struct spot normals[3])
{
    size_t node = toy->node_count - 1;
    pile_add(&toy->positions[node], at, 3 * sizeof *at);
    pile_add(&toy->normals[node], normals, 3 * sizeof *normals);
    for (size_t i = 0; i < 3; i++)
        pile_add(&toy->uvs[node], (const float[]){at[i].z / 4 + 0.5f, 0.5f}, 2 * sizeof(float));
    pile_add(&toy->materials[node], &toy->material, sizeof toy->material);
    toy->nodes[node].triangle_count++;
}

void toy_triangle(struct toy *toy, struct spot a, struct spot b, struct spot c)
{
    static const struct spot none[3];
    add_triangle(toy, (const struct spot[]){a, b, c}, none);
}

void toy_box(struct toy *toy, struct spot low, struct spot high)
{
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    struct spot at[8];
    for (int i = 0; i < 8; i++)
        at[i] =
            (struct spot){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    for (int i = 0; i < 6; i++) {
        toy_triangle(toy, at[sides[i][0]], at[sides[i][1]], at[sides[i][2]]);
        toy_triangle(toy, at[sides[i][0]], at[sides[i][2]], at[sides[i][3]]);
    }
}

static struct spot on_wheel(const struct toy *toy, struct spot center, float radius, float angle,
                            float x)
{
    float z = radius * sinf(angle), c = cosf(toy->steering), s = sinf(toy->steering);
    return (struct spot){center.x + x * c + z * s, center.y - radius * cosf(angle),
                         center.z + z * c - x * s};
}

void toy_wheel(struct toy *toy, struct spot center, float radius, float width, int sides)
{
    for (int i = 0; i < sides; i++) {
        float from = TURN * (float)i / (float)sides;
        float to = TURN * (float)((i + 1) % sides) / (float)sides, x = width / 2;
        struct spot a = on_wheel(toy, center, radius, from, -x);
        struct spot b = on_wheel(toy, center, radius, from, x);
        struct spot c = on_wheel(toy, center, radius, to, x);
        struct spot d = on_wheel(toy, center, radius, to, -x);
        toy_triangle(toy, a, b, c);
        toy_triangle(toy, a, c, d);
        toy_triangle(toy, on_wheel(toy, center, 0, 0, x), c, b);
        toy_triangle(toy, on_wheel(toy, center, 0, 0, -x), a, d);
    }
}

void toy_lump(struct toy *toy, struct spot center, struct spot half, int rings)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int cell = 0; cell < 2 * rings * rings; cell++) {
        struct spot at[6], normals[6];
        for (int i = 0; i < 6; i++) {
            int ring = cell % rings + steps[i][0],
                slice = (cell / rings + steps[i][1]) % (2 * rings);
            float along = TURN / 2 * (float)ring / (float)rings;
            float around = TURN / 2 * (float)slice / (float)rings;
            float girth = ring == rings ? 0 : sinf(along);
            struct spot unit = {girth * cosf(around), girth * sinf(around), cosf(along)};
            at[i] = (struct spot){center.x + half.x * unit.x, center.y + half.y * unit.y,
                                  center.z + half.z * unit.z};
            normals[i] = (struct spot){unit.x / half.x, unit.y / half.y, unit.z / half.z};
        }
        add_triangle(toy, at, normals);
        add_triangle(toy, at + 3, normals + 3);
    }
}

void toy_wheels(struct toy *toy, const char *const names[4], int sides)
{
    toy->material = TOY_BLACK;
    for (int i = 0; i < 4; i++) {
        if (names && names[i])
            toy_node(toy, names[i]);
        toy_wheel(toy, (struct spot){i < 2 ? -0.9f : 0.9f, 0.4f, i % 2 ? -1.1f : 1.3f}, 0.4f, 0.2f,
                  sides);
    }
}

struct toy toy_body(void)
{
    struct toy toy = toy_start();
    toy_node(&toy, "body");
    toy_box(&toy, (struct spot){-0.8f, 0.3f, -2}, (struct spot){0.8f, 1, 2});
    toy_node(&toy, "cab");
    toy.material = TOY_BLUE;
    toy_box(&toy, (struct spot){-0.7f, 1, -1.9f}, (struct spot){0.7f, 1.5f, -0.1f});
    return toy;
}

static struct spot road_edge(const struct spot *middle, size_t count, size_t index, float left)
{
    struct spot at = middle[index % count], from = middle[(index + count - 1) % count];
    struct spot to = middle[(index + 1) % count];
    float part = left / fmaxf(hypotf(to.x - from.x, to.z - from.z), 1e-6f);
    return (struct spot){at.x + (to.z - from.z) * part, at.y, at.z - (to.x - from.x) * part};
}

void toy_road(struct toy *toy, const struct spot *middle, size_t count, size_t pieces, float width)
{
    for (size_t i = 0; i < pieces; i++) {
        struct spot right = road_edge(middle, count, i, -width / 2);
        struct spot far_left = road_edge(middle, count, i + 1, width / 2);
        toy_triangle(toy, right, road_edge(middle, count, i + 1, -width / 2), far_left);
        toy_triangle(toy, right, far_left, road_edge(middle, count, i, width / 2));
    }
}

podfmt_node *toy_line(struct toy *toy, const char *name, const struct spot *points, size_t count)
{
    pile_add(&toy->positions[toy->node_count], points, count * sizeof *points);
    return toy_node(toy, name);
}

podfmt_scene *toy_finish(struct toy *toy, const podfmt_options *options)
{
    uint8_t rgba[16][4];
    for (size_t i = 0; i < 16; i++)
        memcpy(rgba[i], (const uint8_t[]){i < 8 ? 0 : 255, 255, 0, 255}, 4);
    struct pile indices = {0};
    for (size_t i = 0; i < toy->node_count; i++)
        for (uint32_t next; (next = (uint32_t)indices.size / 4) < 3 * toy->nodes[i].triangle_count;)
            pile_add(&indices, &next, sizeof next);
    for (size_t i = 0; i < toy->node_count; i++) {
        podfmt_node *node = &toy->nodes[i];
        node->vertex_count = (uint32_t)(toy->positions[i].size / sizeof(struct spot));
        node->positions = (const void *)toy->positions[i].data;
        node->normals = (const void *)toy->normals[i].data;
        node->uvs = (const void *)toy->uvs[i].data;
        node->materials = (const void *)toy->materials[i].data;
        node->indices = (const void *)indices.data;
    }
    const podfmt_scene_parts parts = {.nodes = toy->nodes,
                                      .materials = toy->palette,
                                      .images = &(podfmt_image){"picture", "", rgba[0], 16, 1},
                                      .node_count = toy->node_count,
                                      .material_count = TOY_MATERIALS,
                                      .image_count = 1,
                                      .simplify = toy->simplify};
    podfmt_scene *scene = podfmt_scene_compose(&parts, options, NULL);
    for (size_t i = 0; i < toy->node_count; i++) {
        pile_free(&toy->positions[i]);
        pile_free(&toy->normals[i]);
        pile_free(&toy->uvs[i]);
        pile_free(&toy->materials[i]);
    }
    pile_free(&indices);
    return scene;
}

podfmt_file *toy_donor(void)
{
    static const char *const texts[][2] = {
        {"layers[0]", "main"}, {"layers[1]", "TURBO"}, {"layers[2]", "GTR"}, {"layers[3]", "cage"}};
    static const struct {
        const char *path;
        double value;
    } numbers[] = {{"objects[1].type", 1},           {"objects[1].flags", 1},
                   {"objects[1].position[0]", 0.75}, {"objects[1].position[1]", 1.5},
                   {"objects[1].position[2]", 0.3},  {"objects[2].type", 1},
                   {"objects[2].flags", 1},          {"objects[2].position[0]", -0.75},
                   {"objects[2].position[1]", -1.5}, {"objects[2].position[2]", 0.3},
                   {"objects[3].type", 6},           {"objects[3].position[1]", -2}};
    podfmt_file *donor = podfmt_file_new(&(podfmt_layout){.kind = PODFMT_KIND_VOB}, NULL, NULL);
    podfmt_insert(donor, "objects", 1, 3, NULL);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        podfmt_set_text(donor, texts[i][0], texts[i][1], NULL);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        podfmt_set_real(donor, numbers[i].path, numbers[i].value, NULL);
    return donor;
}
