#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int new_stage(void **state)
{
    struct stage *stage = *state = calloc(1, sizeof *stage);
    if (!stage)
        return -1;
    stage->parts = (podfmt_scene_parts){.kind = PODFMT_KIND_TRACK,
                                        .nodes = stage->nodes,
                                        .materials = stage->materials,
                                        .images = &stage->image};
    return 0;
}

int free_stage(void **state)
{
    free(*state);
    return 0;
}

struct quad *add_quad(struct stage *stage, uint32_t color, const float corners[4][3])
{
    static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};
    uint32_t index = (uint32_t)stage->parts.node_count;
    assert_true(index < MAX_QUADS);
    stage->parts.material_count = ++stage->parts.node_count;
    struct quad *quad = &stage->quads[index];
    *quad = (struct quad){.normals = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
                          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                          .colors = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}},
                          .materials = {index, index},
                          .node = &stage->nodes[index],
                          .material = &stage->materials[index]};
    memcpy(quad->positions, corners, sizeof quad->positions);
    *quad->node = (podfmt_node){.positions = (const float *)quad->positions,
                                .normals = (const float *)quad->normals,
                                .uvs = (const float *)quad->uvs,
                                .colors = (const float *)quad->colors,
                                .indices = indices,
                                .materials = quad->materials,
                                .vertex_count = 4,
                                .triangle_count = 2,
                                .role = PODFMT_ROLE_GROUND,
                                .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    *quad->material = (podfmt_material){.color[3] = 1, .image = -1, .flags = PODFMT_MATERIAL_UNLIT};
    for (int c = 0; c < 3; c++)
        quad->material->color[c] = (float)(color >> (16 - 8 * c) & 0xFF) / 255;
    return quad;
}

struct quad *add_wall(struct stage *stage, uint32_t color, float left, float right, float bottom,
                      float top, float z)
{
    const float corners[4][3] = {
        {left, bottom, z}, {right, bottom, z}, {right, top, z}, {left, top, z}};
    return add_quad(stage, color, corners);
}

struct quad *add_floor(struct stage *stage, uint32_t color, float low_x, float high_x, float low_z,
                       float high_z, float y)
{
    const float corners[4][3] = {
        {low_x, y, high_z}, {high_x, y, high_z}, {high_x, y, low_z}, {low_x, y, low_z}};
    return add_quad(stage, color, corners);
}

void add_texture(struct stage *stage, struct quad *quad, const uint8_t *rgba, uint32_t width,
                 uint32_t height)
{
    stage->image = (podfmt_image){.rgba = rgba, .width = width, .height = height};
    stage->parts.image_count = 1;
    quad->material->image = 0;
    for (int c = 0; c < 3; c++)
        quad->material->color[c] = 1;
}

podfmt_options *view_with(const char *options)
{
    podfmt_options *view = podfmt_options_new();
    char all[512], name[32], text[96];
    snprintf(all, sizeof all, "size=%dx%d samples=1 background=black %s", SIDE, SIDE, options);
    int length;
    for (const char *rest = all; sscanf(rest, " %31[^=]=%95s%n", name, text, &length) == 2;
         rest += length)
        assert_int_equal(podfmt_options_choose(view, name, text, NULL), PODFMT_OK);
    return view;
}

podfmt_stage *set_up(const struct stage *stage, podfmt_error *error)
{
    podfmt_scene *scene = podfmt_scene_compose(&stage->parts, NULL, NULL);
    assert_non_null(scene);
    podfmt_stage *made = podfmt_stage_new(scene, NULL, 0, NULL, error);
    podfmt_scene_free(scene);
    return made;
}

podfmt_status try_to_draw(struct stage *stage, const char *options, podfmt_error *error)
{
    podfmt_options *view = view_with(options);
    podfmt_stage *made = set_up(stage, error);
    const podfmt_image *image = made ? podfmt_stage_draw(made, view, &stage->camera, error) : NULL;
    if (image)
        memcpy(stage->rgba, image->rgba, sizeof stage->rgba);
    podfmt_stage_free(made);
    podfmt_options_free(view);
    return image ? PODFMT_OK : error->code;
}

void draw(struct stage *stage, const char *options)
{
    podfmt_error error;
    assert_int_equal(try_to_draw(stage, options, &error), PODFMT_OK);
}

uint32_t color_at(const struct stage *stage, int x, int y)
{
    const uint8_t *pixel = stage->rgba + (size_t)(y * SIDE + x) * 4;
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

struct patch patch_of(const struct stage *stage, uint32_t color)
{
    struct patch patch = {.left = SIDE, .right = -1, .top = SIDE, .bottom = -1};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (color_at(stage, x, y) != color)
                continue;
            patch.count++;
            patch.left = x < patch.left ? x : patch.left;
            patch.right = x > patch.right ? x : patch.right;
            patch.top = y < patch.top ? y : patch.top;
            patch.bottom = y;
        }
    }
    return patch;
}
