#include "exchange/export/sources.h"

#include "core/bytes.h"

#include <zlib.h>

uint32_t model_count(const struct exported *e)
{
    return has_trait(e, PODFMT_TRAIT_BODY_SETS)
               ? MAX_MODELS
               : has_trait(e, PODFMT_TRAIT_CAR | PODFMT_TRAIT_COURSE);
}

const char *model_file_name(struct exported *e, uint32_t set, const char *extension)
{
    if (!extension)
        extension = e->manifest.format == MODEL_GLB ? ".glb" : ".obj";
    return set ? job_text(&e->job, "model-set%u%s", (unsigned)set, extension)
               : job_text(&e->job, "model%s", extension);
}

const char *source_key(struct exported *e, uint32_t set, const char *part)
{
    return job_text(&e->job, "%s#%s", model_file_name(e, set, NULL), part);
}

podfmt_scene *model_scene(struct exported *e, const podfmt_file *file, uint32_t set, uint32_t lod,
                          bool bare)
{
    podfmt_options *options = job_ok(&e->job) ? podfmt_options_copy(e->job.options) : NULL;
    if (!options) {
        job_fail(&e->job, PODFMT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (bare) {
        podfmt_options_set_twin(options, NULL);
        podfmt_options_set_textures(options, NULL, NULL);
    }
    podfmt_error error;
    podfmt_scene *scene = NULL;
    if (!podfmt_options_choose(options, "layers", NULL, &error) &&
        !(bare && podfmt_options_choose(options, "variant", NULL, &error)) &&
        !podfmt_options_choose(options, "show", e->manifest.show, &error) &&
        !podfmt_options_set(options, PODFMT_OPTION_BODY_SET, set, &error) &&
        !podfmt_options_set(options, PODFMT_OPTION_LAYERS, e->manifest.layers, &error) &&
        !podfmt_options_set(options, PODFMT_OPTION_LOD, lod, &error))
        scene = podfmt_scene_new(file, options, &error);
    if (!scene)
        job_blame(&e->job, NULL, &error);
    podfmt_options_free(options);
    return scene;
}

/* Adds a number in steps of 1 / `scale`, as 8 bytes, and returns where they end. */
static uint8_t *add_steps(uint8_t *at, double value, double scale)
{
    double steps = round(value * scale);
    store64(at, fabs(steps) < 1e18 ? (uint64_t)(int64_t)steps : 0);
    return at + 8;
}

/* The three edges count alike, wherever the triangle starts. */
static uint32_t triangle_checksum(const struct placed *placed, size_t triangle, uint32_t paint,
                                  bool textured, struct vec low)
{
    uint8_t corners[4 * 5 * 8], *at = corners;
    const float *uvs = placed->node->uvs;
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = placed_corner(placed, triangle, i);
        float position[3];
        placed_position(placed, vertex, position);
        at = add_steps(at, position[0] - low.x, PODFMT_FX_ONE);
        at = add_steps(at, position[1] - low.y, PODFMT_FX_ONE);
        at = add_steps(at, position[2] - low.z, PODFMT_FX_ONE);
        for (size_t axis = 0; textured && axis < 2; axis++)
            at = add_steps(at, uvs ? uvs[2 * (size_t)vertex + axis] : 0, 256);
    }
    size_t size = (size_t)(at - corners) / 3;
    memcpy(at, corners, size);
    /* checksum() of each edge. Side by side, the three take the time of one. */
    const z_crc_t *table = get_crc_table();
    uint32_t sums[3] = {~paint, ~paint, ~paint};
    for (size_t i = 0; i < 2 * size; i++)
        for (size_t edge = 0; edge < 3; edge++)
            sums[edge] = table[(uint8_t)sums[edge] ^ corners[edge * size + i]] ^ sums[edge] >> 8;
    return ~sums[0] + ~sums[1] + ~sums[2];
}

static uint32_t paint_checksum(const podfmt_material *material)
{
    uint8_t color[3 * 8], *at = color;
    for (size_t i = 0; material->image < 0 && i < 3; i++)
        at = add_steps(at, material->color[i], 255);
    return checksum(checksum(0, material->name, strlen(material->name)), color,
                    (size_t)(at - color));
}

uint32_t node_checksum(const podfmt_node *node, const podfmt_material *materials)
{
    const struct placed placed = placed_node(node);
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < 3 * (size_t)node->triangle_count; i++) {
        float position[3];
        placed_position(&placed, node->indices[i], position);
        bounds_add(&bounds, vec_of_floats(position));
    }
    uint32_t total = 0, paint = 0;
    for (size_t t = 0; t < node->triangle_count; t++) {
        const podfmt_material *material = &materials[node->materials[t]];
        if (t == 0 || node->materials[t] != node->materials[t - 1])
            paint = paint_checksum(material);
        total += triangle_checksum(&placed, t, paint, material->image >= 0, bounds.low);
    }
    uint8_t low[3 * 8];
    add_steps(add_steps(add_steps(low, bounds.low.x, 1000), bounds.low.y, 1000), bounds.low.z,
              1000);
    return checksum(total, low, sizeof low);
}

/* Of 32-bit numbers, in little-endian order. `words` may be NULL. */
static uint32_t words_checksum(uint32_t sum, const void *words, size_t count)
{
    uint8_t bytes[4 * 256];
    for (size_t done = 0, part; words && done < count; done += part) {
        for (part = 0; done + part < count && 4 * part < sizeof bytes; part++) {
            uint32_t word;
            memcpy(&word, (const uint8_t *)words + 4 * (done + part), sizeof word);
            store32(bytes + 4 * part, word);
        }
        sum = checksum(sum, bytes, 4 * part);
    }
    return sum;
}

uint32_t track_checksum(const podfmt_scene *scene, const char *show)
{
    size_t count;
    uint32_t sum = 0;
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    for (const podfmt_node *node = podfmt_scene_nodes(scene, &count); count-- > 0; node++) {
        if (!is_shown(node, show))
            continue;
        size_t vertices = node->vertex_count;
        sum = checksum(sum, node->name, strlen(node->name));
        sum = words_checksum(sum, node->transform, COUNT_OF(node->transform));
        sum = words_checksum(sum, node->positions, 3 * vertices);
        sum = words_checksum(sum, node->uvs, 2 * vertices);
        sum = words_checksum(sum, node->colors, 3 * vertices);
        sum = words_checksum(sum, node->indices, 3 * (size_t)node->triangle_count);
        for (size_t t = 0; t < node->triangle_count; t++) {
            const char *name = materials[node->materials[t]].name;
            if (t == 0 || node->materials[t] != node->materials[t - 1])
                sum = checksum(sum + (uint32_t)t, name, strlen(name));
        }
    }
    return sum;
}

uint32_t colors_checksum(const uint8_t *rgba, uint32_t width, uint32_t height)
{
    uint32_t sum = 0;
    uint8_t colors[3 * 1024];
    for (size_t left = (size_t)width * height, count; left > 0; left -= count) {
        for (count = 0; count < left && 3 * count < sizeof colors; count++, rgba += 4)
            memcpy(colors + 3 * count, rgba, 3);
        sum = checksum(sum, colors, 3 * count);
    }
    return sum;
}
