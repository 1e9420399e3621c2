/* The parts of an OBJ as meshes. A corner picks its position, uv and normal each by its own index,
 * and each such choice becomes one vertex. */
#include "exchange/reading/obj.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Any number of vertices can share a position. To make one of them twice does no harm. */
    LONGEST_SEARCH = 16
};

struct made_vertex {
    struct obj_corner corner;
    uint32_t mapping; /* the material that moves its uv, or 0 */
    uint32_t earlier; /* the last vertex before it at its position, plus 1 */
};

struct maker {
    struct obj *obj;
    struct mesh mesh;
    uint32_t *latest; /* for each position: its last vertex in this mesh, plus 1 */
    struct buffer made, corners;
};

static size_t given_count(const struct obj *obj, enum attribute attribute)
{
    return obj->given.attributes[attribute].size / sizeof(float) / (attribute == UVS ? 2 : 3);
}

static const float *given(const struct obj *obj, enum attribute attribute, uint32_t index)
{
    return (const float *)obj->given.attributes[attribute].data +
           (size_t)(index - 1) * (attribute == UVS ? 2 : 3);
}

/* Some exporters number uvs and normals although they write none. */
static bool check_corner(const struct obj *obj, struct obj_corner *corner, uint32_t line_number)
{
    static const char *const names[] = {"vertex", "normal", "texture coordinate"};
    uint32_t *indexes[] = {
        [POSITIONS] = &corner->position, [NORMALS] = &corner->normal, [UVS] = &corner->uv};
    for (enum attribute i = POSITIONS; i <= UVS; i++) {
        uint32_t count = (uint32_t)given_count(obj, i);
        if (i != POSITIONS && !count)
            *indexes[i] = 0;
        if (*indexes[i] > count)
            return model_damaged(obj->model,
                                 "line %" PRIu32 " names %s %" PRIu32 ", but there are %" PRIu32,
                                 line_number, names[i], *indexes[i], count);
    }
    return true;
}

static void copy_vector(struct maker *m, enum attribute attribute, uint32_t vertex, uint32_t index)
{
    float *to = mesh_attribute(&m->mesh, attribute, vertex, 1);
    if (to)
        memcpy(to, given(m->obj, attribute, index), 3 * sizeof *to);
}

static void add_vertex(struct maker *m, struct obj_corner corner, const struct mtl_material *look)
{
    uint32_t vertex = mesh_vertex_count(&m->mesh);
    copy_vector(m, POSITIONS, vertex, corner.position);
    if (corner.normal)
        copy_vector(m, NORMALS, vertex, corner.normal);
    if (m->obj->given.attributes[COLORS].size)
        copy_vector(m, COLORS, vertex, corner.position);
    float *uv = corner.uv ? mesh_attribute(&m->mesh, UVS, vertex, 1) : NULL;
    if (uv) {
        const float *from = given(m->obj, UVS, corner.uv);
        uv[0] = (float)(look ? from[0] * look->scale[0] + look->offset[0] : from[0]);
        uv[1] = (float)(1 - (look ? from[1] * look->scale[1] + look->offset[1] : from[1]));
    }
}

static uint32_t vertex_for(struct maker *m, struct obj_corner corner, uint32_t mapping,
                           const struct mtl_material *look)
{
    uint32_t *latest = &m->latest[corner.position - 1];
    const struct made_vertex *made = (const struct made_vertex *)m->made.data;
    for (uint32_t at = *latest, steps = 0; at && steps < LONGEST_SEARCH; steps++) {
        const struct made_vertex *known = &made[at - 1];
        if (known->corner.uv == corner.uv && known->corner.normal == corner.normal &&
            known->mapping == mapping)
            return at - 1;
        at = known->earlier;
    }
    uint32_t vertex = mesh_vertex_count(&m->mesh);
    add_vertex(m, corner, look);
    buffer_add(&m->made, &(struct made_vertex){corner, mapping, *latest}, sizeof *made);
    *latest = vertex + 1;
    return vertex;
}

static bool moves_uvs(const struct mtl_material *look)
{
    return look && (look->scale[0] != 1 || look->scale[1] != 1 || look->offset[0] != 0 ||
                    look->offset[1] != 0);
}

static void add_face(struct maker *m, struct obj_element face, const struct obj_corner *corners)
{
    struct model *model = m->obj->model;
    const struct mtl_material *look =
        face.material ? mtl_use(&m->obj->mtl, face.material - 1) : NULL;
    uint32_t material = look ? look->index - 1 : model_blank_material(model);
    uint32_t mapping = moves_uvs(look) ? face.material : 0, count = face.corner_count;
    m->corners.size = 0;
    uint32_t *vertices = (uint32_t *)buffer_grow(&m->corners, count * sizeof *vertices);
    for (uint32_t i = 0; vertices && i < count && model_ok(model); i++)
        vertices[i] = vertex_for(m, corners[i], mapping, look);
    if (model_ok(model))
        mesh_add_polygon(&m->mesh, vertices, count, material);
}

static void add_element(struct maker *m, struct obj_element element, struct obj_corner *corners)
{
    uint32_t count = element.corner_count;
    for (uint32_t i = 0; i < count; i++)
        if (!check_corner(m->obj, &corners[i], element.line_number))
            return;
    if (!element.is_line)
        add_face(m, element, corners);
    for (uint32_t i = 1; element.is_line && i < count; i++)
        mesh_add_segment(&m->mesh, given(m->obj, POSITIONS, corners[i - 1].position),
                         given(m->obj, POSITIONS, corners[i].position));
}

static void place_part(struct maker *m, struct obj_part *part)
{
    struct model *model = m->obj->model;
    mesh_start(&m->mesh, model);
    m->mesh.has_points = part->has_points;
    for (size_t at = 0; at < part->elements.size && model_ok(model);) {
        struct obj_element *element = (struct obj_element *)(part->elements.data + at);
        add_element(m, *element, (struct obj_corner *)(element + 1));
        at += sizeof *element + (size_t)element->corner_count * sizeof(struct obj_corner);
    }
    buffer_free(&part->elements);
    const struct made_vertex *made = (const struct made_vertex *)m->made.data;
    for (size_t i = 0; i < m->made.size / sizeof *made; i++)
        m->latest[made[i].corner.position - 1] = 0;
    m->made.size = 0;
    mesh_finish(&m->mesh, part->name);
    const struct frame unmoved = frame_at((struct vec){0});
    place_mesh(model, &m->mesh, part->name, part->path, &unmoved);
}

void obj_place_parts(struct obj *obj)
{
    struct job *job = obj->model->job;
    struct maker m = {.obj = obj,
                      .latest = job_take(job, given_count(obj, POSITIONS), sizeof *m.latest),
                      .made.job = job,
                      .corners.job = job};
    for (uint32_t i = 0; m.latest && i < obj->parts.count && job_ok(job); i++)
        place_part(&m, (struct obj_part *)obj->parts.items + i);
    job_free(job, m.latest);
    buffer_free(&m.made);
    buffer_free(&m.corners);
}
