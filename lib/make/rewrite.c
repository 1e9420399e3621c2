#include "make/rewrite.h"

#include "scene/car_scene.h"

#include <stdio.h>
#include <string.h>

/* The default limit goes by the file's size, but the work here by the node's. */
enum {
    MEMORY_PER_TRIANGLE = 2048
};

static void describe(const struct rewrite *r, podfmt_error *error, podfmt_status code,
                     const char *path, const char *format, va_list arguments) PRINTF_LIKE(5, 0);

static void describe(const struct rewrite *r, podfmt_error *error, podfmt_status code,
                     const char *path, const char *format, va_list arguments)
{
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    error_set(error, code, "%.100s %s", r->node->name, text);
    if (path || r->old)
        snprintf(error->path, sizeof error->path, "%s", path ? path : r->old->path);
}

bool rewrite_refuse(struct rewrite *r, podfmt_status code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (rewrite_ok(r))
        describe(r, &r->edit.error, code, NULL, format, arguments);
    va_end(arguments);
    return false;
}

void rewrite_warn(struct rewrite *r, const char *path, const char *format, ...)
{
    if (!r->warn || !rewrite_ok(r))
        return;
    podfmt_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(r, &warning, PODFMT_OK, path, format, arguments);
    va_end(arguments);
    if (r->warn(r->user, &warning))
        error_set(&r->edit.error, PODFMT_ERROR_STOPPED, "the callback asked to stop");
}

bool rewrite_fix_point(struct rewrite *r, struct vec point, podfmt_vec3 *fixed)
{
    return fx_of_vec(point, fixed) ||
           rewrite_refuse(r, PODFMT_ERROR_VALUE,
                          "has a coordinate that is too large; the file holds up to 32767 meters");
}

static bool lacks_pointer(const podfmt_node *node, const podfmt_material *materials, size_t count)
{
    if (!node->name || (count && !materials))
        return true;
    for (size_t i = 0; i < count; i++)
        if (!materials[i].name)
            return true;
    return node->triangle_count && !(node->positions && node->indices && node->materials);
}

static bool check_indexes(struct rewrite *r)
{
    const podfmt_node *node = r->node;
    for (size_t t = 0; t < node->triangle_count; t++) {
        const uint32_t *corners = node->indices + 3 * t;
        if (corners[0] >= node->vertex_count || corners[1] >= node->vertex_count ||
            corners[2] >= node->vertex_count || node->materials[t] >= r->material_count)
            return rewrite_refuse(r, PODFMT_ERROR_ARGUMENT,
                                  "has a vertex or a material out of range in triangle %u",
                                  (unsigned)t);
    }
    return true;
}

static bool check_numbers(struct rewrite *r)
{
    for (uint32_t f = 0; f < r->given.count; f++)
        if (!isfinite(vec_length(middle_of(r->given.facets[f].at))))
            return rewrite_refuse(r, PODFMT_ERROR_VALUE,
                                  "has a coordinate that is not a finite number");
    return rewrite_ok(r);
}

static bool has_vertex_colors(const podfmt_node *node)
{
    for (size_t i = 0; node->colors && i < 3 * (size_t)node->vertex_count; i++)
        if (node->colors[i] < 0.99f)
            return true;
    return false;
}

static void rewrite_node(struct rewrite *r, const podfmt_material *materials)
{
    const podfmt_node *nodes = r->scene->nodes.items;
    for (uint32_t i = 0; i < r->scene->nodes.count && !r->old; i++)
        if (strcmp(nodes[i].name, r->node->name) == 0)
            r->old = &nodes[i];
    if (!check_indexes(r))
        return;
    r->given = shape_of_node(&r->pool, r->node, materials);
    if (r->old)
        r->own = shape_of_node(&r->pool, r->old, r->scene->materials.items);
    if (!check_numbers(r))
        return;
    r->differences = shape_compare(&r->pool, &r->own, &r->given);

    podfmt_kind kind = r->scene->kind;
    if (kind == PODFMT_KIND_CAR)
        rewrite_car_node(r);
    else if (kind == PODFMT_KIND_VOB)
        rewrite_vob_node(r);
    else if (r->differences & (OTHER_TRIANGLES | OTHER_UVS))
        rewrite_refuse(r, r->old ? PODFMT_ERROR_VALUE : PODFMT_ERROR_PATH,
                       "%s, but a track's geometry is edited only through its fields",
                       r->old ? "has changed" : "is new");
    if (!(r->old && r->old->colors) && has_vertex_colors(r->node))
        rewrite_warn(r, NULL, "has vertex colors, which are not stored; use materials");
}

/* A second copy of the scene's file will do too. No edit changes a file's size as it was loaded. */
static bool is_scene_of(const podfmt_scene *scene, const podfmt_file *file)
{
    if (scene->composed || memcmp(&scene->layout, &file->layout, sizeof file->layout) != 0 ||
        scene->file_size != file->size)
        return false;
    return scene->file == file || scene->kind != PODFMT_KIND_CAR ||
           scene->origin == car_origin(file->root);
}

podfmt_status podfmt_set_node(podfmt_file *file, const podfmt_scene *scene, const podfmt_node *node,
                              const podfmt_material *materials, size_t material_count,
                              uint32_t flags, podfmt_warning_fn warn, void *user, int32_t *changed,
                              podfmt_error *error)
{
    if (changed)
        *changed = 0;
    if (!file || !scene || !node || lacks_pointer(node, materials, material_count))
        return error_null(error);
    if (!is_scene_of(scene, file))
        return error_set(error, PODFMT_ERROR_ARGUMENT, "the scene was made from another file");
    if (flags & ~(uint32_t)PODFMT_SET_ALL_SETS)
        return error_set(error, PODFMT_ERROR_ARGUMENT, "a flag is not one of PODFMT_SET_*");

    struct rewrite r = {.scene = scene,
                        .node = node,
                        .material_count = (uint32_t)material_count,
                        .flags = flags,
                        .warn = warn,
                        .user = user};
    edit_begin(&r.edit, file);
    if (!file->options.max_memory)
        r.edit.scratch.limit += (uint64_t)node->triangle_count * MEMORY_PER_TRIANGLE;
    r.pool = (struct pool){&r.edit.scratch, NULL, r.edit.scratch.limit, 0, &r.edit.error};
    rewrite_node(&r, materials);
    if (changed && rewrite_ok(&r))
        *changed = r.changed;
    return edit_end(&r.edit, error);
}
