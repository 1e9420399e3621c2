/* Builds a file's scene, draws it small, and writes one node back with a vertex moved. */
#include "harness.h"

#include "support/file_invariants.h"
#include "support/pile.h"
#include "support/scene_invariants.h"
#include <stdio.h>

/* The script's bytes. */
enum {
    BODY_SET,
    LOD,
    LAYERS,
    STAND,
    YAW,
    NODE,
    MOVE
};

const size_t script_size = VIEW_SCRIPT_SIZE;

static void choose_view(podfmt_options *options, const uint8_t *script)
{
    static const char *const stands[] = {"overview", "top", "start"};
    static const char *const markers[] = {"", "grid", "checkpoints,lines", "all"};
    char yaw[16];
    snprintf(yaw, sizeof yaw, "%de-2", script[YAW] * 3);
    podfmt_options_choose(options, "size", "24x16", NULL);
    podfmt_options_choose(options, "samples", "1", NULL);
    podfmt_options_choose(options, "view", stands[script[STAND] % 3], NULL);
    podfmt_options_choose(options, "show", markers[script[STAND] / 64], NULL);
    podfmt_options_choose(options, "reverse", script[STAND] & 32 ? "1" : "0", NULL);
    podfmt_options_choose(options, "yaw", yaw, NULL);
}

static podfmt_image *blank_texture(void *user, const char *name, int32_t skin,
                                   const podfmt_options *options, podfmt_error *error)
{
    (void)user;
    uint8_t *rgba;
    return skin || *name % 2 ? podfmt_image_new(3, 2, &rgba, options, error) : NULL;
}

static void draw(const podfmt_scene *scene, const podfmt_options *options)
{
    podfmt_stage *stage = podfmt_stage_new(scene, NULL, 0, NULL, NULL);
    podfmt_ground ground;
    podfmt_stage_draw(stage, options, NULL, NULL);
    podfmt_stage_ground(stage, (double[]){1, 2, 3}, &ground, NULL);
    podfmt_stage_free(stage);
}

static void draw_file(const podfmt_file *file, podfmt_options *options)
{
    podfmt_options_set_textures(options, blank_texture, NULL);
    podfmt_image_free(podfmt_draw(file, NULL, 0, options, NULL));
    struct pile map = {0};
    podfmt_draw_map(file, &file, 1, pile_add, &map, options, NULL);
    pile_free(&map);
}

static void reshape(podfmt_file *file, const podfmt_scene *scene, const uint8_t *script)
{
    size_t node_count, material_count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &node_count);
    const podfmt_material *materials = podfmt_scene_materials(scene, &material_count);
    if (node_count == 0 || script[MOVE] % 2)
        return;
    podfmt_node node = nodes[script[NODE] % node_count];
    struct pile positions = {0};
    pile_add(&positions, node.positions, sizeof(float[3]) * node.vertex_count);
    float *moved = pile_extend(&positions, 0);
    if (node.vertex_count > 0)
        moved[-1] += (float)script[MOVE] / 16;
    node.positions = moved - (size_t)3 * node.vertex_count;

    podfmt_error error;
    podfmt_status status = podfmt_set_node(file, scene, &node, materials, material_count,
                                           script[NODE] / 128, NULL, NULL, NULL, &error);
    keep_promise(status ? error_broken_promise(status, &error) : edited_broken_promise(file));
    pile_free(&positions);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < script_size)
        return 0;
    podfmt_options *options = options_for(size);
    podfmt_options_set(options, PODFMT_OPTION_BODY_SET, data[BODY_SET] % 3, NULL);
    podfmt_options_set(options, PODFMT_OPTION_LOD, data[LOD] % 3, NULL);
    podfmt_options_set(options, PODFMT_OPTION_LAYERS, data[LAYERS], NULL);
    choose_view(options, data);
    podfmt_file *file = podfmt_load_memory(data + script_size, size - script_size, options, NULL);
    podfmt_scene *scene = podfmt_scene_new(file, options, NULL);
    if (scene) {
        keep_promise(scene_broken_promise(scene));
        draw(scene, options);
        reshape(file, scene, data);
    }
    if (file && (!scene || data[MOVE] % 2))
        draw_file(file, options);
    podfmt_scene_free(scene);
    podfmt_file_free(file);
    podfmt_options_free(options);
    return 0;
}
