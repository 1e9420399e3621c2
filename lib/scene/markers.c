#include "scene/markers.h"

#include <inttypes.h>
#include <stdio.h>

#define GLASS (PODFMT_MATERIAL_UNLIT | PODFMT_MATERIAL_BLEND)

podfmt_material marker_look(uint32_t role)
{
    static const struct {
        const char *name;
        uint32_t rgb;
        float alpha;
        uint32_t flags;
    } looks[] = {
        {"marker_start", 0xFF30C0, 1, 0},
        {"marker_reverse_start", 0x30C0FF, 1, 0},
        {"marker_checkpoint", 0xFFD800, 0.5f, GLASS},
        {"marker_line", 0x20FF60, 1, PODFMT_MATERIAL_UNLIT},
        {"marker_reverse_checkpoint", 0xFF7820, 0.5f, GLASS},
        {"marker_reverse_line", 0x4080FF, 1, PODFMT_MATERIAL_UNLIT},
        {"marker_trail", 0x20FF60, 1, PODFMT_MATERIAL_UNLIT},
        {"marker_hidden", 0xFF2020, 0.5f, GLASS},
        {"marker_light", 0xFFFFA0, 1, PODFMT_MATERIAL_UNLIT},
        {"marker_speaker", 0xA060FF, 1, 0},
        {"marker_repair", 0x20E0E0, 0.5f, GLASS},
        {"marker_proxy", 0xFF4040, 0.4f, GLASS},
        {"marker_shadow", 0x202060, 0.6f, GLASS},
    };
    size_t look = role - PODFMT_ROLE_START;
    podfmt_material material =
        plain_material(looks[look].rgb, looks[look].flags | PODFMT_MATERIAL_TWO_SIDED);
    material.name = looks[look].name;
    material.color[3] = looks[look].alpha;
    return material;
}

uint32_t marker_material(struct builder *b, uint32_t role)
{
    podfmt_material material = marker_look(role);
    return builder_add_material(b, &material);
}

podfmt_node marker_wedge(struct builder *b, uint32_t role)
{
    static const struct vec points[4] = {{0, 0.1, 2}, {1, 0.1, -2}, {-1, 0.1, -2}, {0, 1, -1.6}};
    static const uint8_t faces[4][3] = {{0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {0, 2, 1}};
    uint32_t material = marker_material(b, role);
    for (size_t f = 0; f < 4; f++) {
        struct corner corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = (struct corner){.position = points[faces[f][i]]};
        builder_add_triangle(b, corners, material, 0);
    }
    return builder_take_mesh(b, role, false);
}

podfmt_node marker_diamond(struct builder *b, uint32_t role)
{
    static const struct vec ring[5] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 0, 0}};
    uint32_t material = marker_material(b, role);
    for (size_t i = 0; i < 4; i++) {
        const struct corner from = {.position = ring[i]}, to = {.position = ring[i + 1]};
        const struct corner nose = {.position = {0, 0, 2}}, tail = {.position = {0, 0, -1}};
        builder_add_triangle(b, (struct corner[]){from, to, nose}, material, 0);
        builder_add_triangle(b, (struct corner[]){to, from, tail}, material, 0);
    }
    return builder_take_mesh(b, role, false);
}

void marker_add_checkpoint(struct builder *b, uint32_t number, const char *path)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "checkpoint%" PRIu32, number);
    podfmt_node mesh = builder_take_mesh(b, PODFMT_ROLE_CHECKPOINT, false);
    builder_add_node(b, &mesh, NULL, name, path);
}
