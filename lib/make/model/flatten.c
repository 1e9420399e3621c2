/* From a scene's nodes to loose triangles, the right way up. */
#include "make/model/model.h"
#include "scene/builder.h"

#include <string.h>

static bool is_taken(const podfmt_node *node, const char *without)
{
    return node->role < PODFMT_ROLE_START && !(without && node_is_listed(node, without));
}

static struct model_corner corner_of(const podfmt_node *node, const struct frame *frame,
                                     size_t vertex)
{
    struct model_corner corner = {frame_place(frame, vec_of_floats(node->positions + 3 * vertex)),
                                  .uv = {NAN, NAN}, .color = {1, 1, 1}};
    if (node->normals)
        corner.normal = frame_turn_normal(frame, vec_of_floats(node->normals + 3 * vertex));
    if (node->uvs)
        memcpy(corner.uv, node->uvs + 2 * vertex, sizeof corner.uv);
    if (node->colors)
        memcpy(corner.color, node->colors + 3 * vertex, sizeof corner.color);
    return corner;
}

static bool is_invisible(const podfmt_material *material)
{
    return material->flags & PODFMT_MATERIAL_BLEND && material->color[3] <= 0;
}

static void add_node(struct model *model, uint32_t index)
{
    const podfmt_node *node = &model->nodes[index];
    struct frame frame = frame_of_transform(node->transform);
    bool mirrors = frame_mirrors(&frame);
    for (size_t t = 0; t < node->triangle_count; t++) {
        struct model_triangle triangle = {.material = node->materials[t], .node = index};
        for (size_t i = 0; i < 3; i++)
            triangle.corners[i] =
                corner_of(node, &frame, node->indices[3 * t + (mirrors ? 2 - i : i)]);
        struct vec own = vec_unit(triangle_normal(&triangle));
        for (size_t i = 0; i < 3; i++)
            if (!(vec_dot(triangle.corners[i].normal, own) > 0))
                triangle.corners[i].normal = own;
        if (vec_length(own) > 0 && !is_invisible(model_material(model, triangle.material)))
            model->triangles[model->count++] = triangle;
    }
}

static struct list copy_list(struct pool *pool, const struct list *list, size_t size)
{
    void *items = pool_take(pool, list->count, size);
    if (!items || !list->count)
        return (struct list){0};
    return (struct list){memcpy(items, list->items, list->count * size), list->count, list->count};
}

bool model_of_scene(struct pool *pool, const podfmt_scene *scene, const char *without,
                    struct model *model)
{
    *model =
        (struct model){.materials = copy_list(pool, &scene->materials, sizeof(podfmt_material)),
                       .images = copy_list(pool, &scene->images, sizeof(podfmt_image)),
                       .nodes = scene->nodes.items,
                       .node_count = scene->nodes.count,
                       .frame = frame_at((struct vec){0, 0, 0})};
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        count += is_taken(&model->nodes[i], without) ? model->nodes[i].triangle_count : 0;
    model->triangles = pool_take(pool, count, sizeof *model->triangles);
    for (uint32_t i = 0; i < model->node_count && pool_ok(pool); i++)
        if (is_taken(&model->nodes[i], without))
            add_node(model, i);
    return pool_ok(pool);
}

bool model_take(struct making *m, struct model *model)
{
    const char *without = podfmt_options_chosen(m->options, "without");
    if (!voice_progress(&m->voice, "taking the model", 0) || !check_listed_nodes(m, "without") ||
        !model_of_scene(&m->pool, m->scene, without, model))
        return false;
    if (model->count == 0 && without)
        return making_refuse(m, "the model has no triangles but those that --without leaves out");
    return model->count > 0 ||
           making_refuse(m, "the model has no triangles; export it again with its meshes' faces");
}

/* Axes */

struct vec axis_vector(int axis)
{
    double sign = axis < 3 ? 1 : -1;
    return (struct vec){axis % 3 == 0 ? sign : 0, axis % 3 == 1 ? sign : 0,
                        axis % 3 == 2 ? sign : 0};
}

const char *axis_name(int axis)
{
    static const char *const names[AXES] = {"+x", "+y", "+z", "-x", "-y", "-z"};
    return names[axis];
}

int axis_of(struct vec direction)
{
    int best = 0;
    for (int axis = 1; axis < AXES; axis++)
        if (vec_dot(direction, axis_vector(axis)) > vec_dot(direction, axis_vector(best)))
            best = axis;
    return best;
}

struct axes chosen_axes(const podfmt_options *options)
{
    return (struct axes){(int)choice_number(options, "forward", NO_AXIS),
                         (int)choice_number(options, "up", NO_AXIS)};
}

bool model_turn(struct making *m, struct model *model, struct axes *axes)
{
    /* Where glTF's axis is taken, Blender's serves: +z up and -y forward. */
    if (axes->up == NO_AXIS)
        axes->up = axes->forward % 3 == AXIS_Y ? AXIS_Z : AXIS_Y;
    if (axes->forward == NO_AXIS)
        axes->forward = axes->up % 3 == AXIS_Z ? AXIS_Y + 3 : AXIS_Z;
    if (axes->forward % 3 == axes->up % 3) {
        error_of_choice(&m->edit.error, "forward", "%s and --up %s lie on one line",
                        axis_name(axes->forward), axis_name(axes->up));
        return false;
    }
    struct vec z = axis_vector(axes->forward), y = axis_vector(axes->up), x = vec_cross(y, z);
    model_place(model,
                &(struct frame){.x = {x.x, y.x, z.x}, .y = {x.y, y.y, z.y}, .z = {x.z, y.z, z.z}});
    return true;
}

bool model_flatten(struct making *m, struct model *model)
{
    struct axes axes = chosen_axes(m->options);
    if (!model_take(m, model) || !model_turn(m, model, &axes))
        return false;
    model_scale(model, choice_number(m->options, "scale", 1), (struct vec){0, 0, 0});
    return true;
}
