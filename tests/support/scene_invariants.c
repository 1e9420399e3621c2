#include "support/scene_invariants.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool all_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool all_below(const uint32_t *values, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] >= limit)
            return false;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Nodes, materials and images all start with their name. */
static const char *check_names(const void *records, size_t count, size_t size)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char **names = calloc(count + 1, sizeof *names), *broken = NULL;
    if (!names)
        return "the checker has no memory";
    for (size_t i = 0; i < count; i++) {
        memcpy(&names[i], (const char *)records + i * size, sizeof *names);
        size_t length = strlen(names[i]);
        if (length == 0 || length >= 60 || strspn(names[i], letters) != length)
            broken = "a name is not 1 to 59 letters, digits and _";
    }
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 1; i < count; i++)
        if (strcmp(names[i - 1], names[i]) == 0)
            broken = "a name is not unique";
    free(names);
    return broken;
}

static const char *check_node(const podfmt_node *node, size_t material_count)
{
    size_t vertices = node->vertex_count, triangles = node->triangle_count;
    bool has_role = node->role <= PODFMT_ROLE_ANIMATED ||
                    (node->role >= PODFMT_ROLE_START && node->role <= PODFMT_ROLE_SHADOW);
    if (node->path[0] == '\0' || !has_role || node->layer < -1)
        return "a node has no path, or an unknown role or layer";
    if (!all_finite(node->transform, 12) || !all_finite(node->positions, 3 * vertices) ||
        !all_finite(node->uvs, 2 * vertices) ||
        (node->colors && !all_finite(node->colors, 3 * vertices)))
        return "a node has a number that is not finite";
    for (size_t v = 0; v < vertices; v++) {
        const float *n = node->normals + 3 * v;
        if (!(fabsf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] - 1) < 1e-5f))
            return "a normal's length is not 1";
    }
    if (!all_below(node->indices, 3 * triangles, vertices))
        return "a triangle's vertex is out of range";
    if (!all_below(node->materials, triangles, material_count))
        return "a triangle's material is out of range";
    return all_below(node->faces, triangles, INT32_MAX) ? NULL : "a triangle's face is no index";
}

static const char *check_material(const podfmt_material *material, size_t image_count)
{
    if (material->image < -1 || material->image >= (int64_t)image_count)
        return "a material's image is out of range";
    for (size_t i = 0; i < 4; i++) {
        if (!(material->color[i] >= 0 && material->color[i] <= 1))
            return "a material's color is outside 0 to 1";
        if (material->image >= 0 && material->color[i] != 1)
            return "a material with an image is not white";
    }
    return material->texture ? NULL : "a material's texture is NULL";
}

static const char *check_image(const podfmt_image *image)
{
    size_t size = (size_t)image->width * image->height * 4;
    if (size == 0 || image->path[0] == '\0')
        return "an image has no size or no path";
    for (size_t i = 3; i < size; i += 4)
        if (image->rgba[i] != 0 && image->rgba[i] != 0xFF)
            return "a texel is neither clear nor opaque";
    return NULL;
}

const char *scene_broken_promise(const podfmt_scene *scene)
{
    size_t node_count, material_count, image_count, warning_count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &node_count);
    const podfmt_material *materials = podfmt_scene_materials(scene, &material_count);
    const podfmt_image *images = podfmt_scene_images(scene, &image_count);
    const podfmt_error *warnings = podfmt_scene_warnings(scene, &warning_count);

    const char *broken = check_names(nodes, node_count, sizeof *nodes);
    if (!broken)
        broken = check_names(materials, material_count, sizeof *materials);
    if (!broken)
        broken = check_names(images, image_count, sizeof *images);
    for (size_t i = 0; i < node_count && !broken; i++)
        broken = check_node(&nodes[i], material_count);
    for (size_t i = 0; i < material_count && !broken; i++)
        broken = check_material(&materials[i], image_count);
    for (size_t i = 0; i < image_count && !broken; i++)
        broken = check_image(&images[i]);
    for (size_t i = 0; i < warning_count && !broken; i++)
        if (warnings[i].code != PODFMT_OK || warnings[i].message[0] == '\0')
            broken = "a warning has an error's code, or no message";
    return broken;
}
