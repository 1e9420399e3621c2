/* A glTF's primitives as one mesh. Primitives may share one long list of vertices, so each gives
 * only those that it uses. */
#include "exchange/reading/gltf.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    PRIMITIVE_STEPS = 64
};

/* The vertices of a primitive's corners, as places among those that it uses. */
struct corners {
    uint32_t *vertices;
    uint32_t count;
};

bool primitive_fits(struct primitive *primitive, const struct accessor *accessor, const char *name)
{
    if (accessor->data && accessor->count < primitive->count)
        model_damaged(primitive->gltf->model,
                      "a mesh has %" PRIu32 " vertices, but its %s has only %" PRIu32,
                      primitive->count, name, accessor->count);
    return accessor->data && model_work(primitive->gltf->model, primitive->used_count);
}

struct accessor primitive_attribute(struct primitive *primitive, const char *name, uint32_t least,
                                    uint32_t most)
{
    struct json index = json_member(json_member(primitive->json, "attributes"), name);
    struct accessor accessor = gltf_accessor(primitive->gltf, index, name, least, most);
    if (accessor.data && primitive->draco)
        primitive_draco_attribute(primitive, name, &accessor);
    return primitive_fits(primitive, &accessor, name) ? accessor : (struct accessor){0};
}

/* Fills in the primitive's used vertices, which lie from `low` to `high`. */
static void number_used(struct primitive *primitive, struct corners corners, uint32_t low,
                        uint32_t high)
{
    struct model *model = primitive->gltf->model;
    uint32_t span = high - low + 1;
    uint32_t *places = model_work(model, span / 8) ? job_take(model->job, span, 4) : NULL;
    primitive->used = job_resize(model->job, NULL, span < corners.count ? span : corners.count, 4);
    if (!places || !primitive->used)
        return;
    for (uint32_t i = 0; i < corners.count; i++)
        places[corners.vertices[i] - low] = 1;
    for (uint32_t i = 0; i < span; i++) {
        if (!places[i])
            continue;
        places[i] = primitive->used_count;
        primitive->used[primitive->used_count++] = low + i;
    }
    for (uint32_t i = 0; i < corners.count; i++)
        corners.vertices[i] = places[corners.vertices[i] - low];
    job_free(model->job, places);
}

static struct corners read_corners(struct primitive *primitive, const struct accessor *indices)
{
    struct model *model = primitive->gltf->model;
    struct corners corners = {.count = indices->data ? indices->count : primitive->count};
    if (indices->data && !accessor_has_indexes(indices))
        model_damaged(model, "the indices of a mesh are not whole numbers");
    if (corners.count && model_work(model, corners.count))
        corners.vertices = job_resize(model->job, NULL, corners.count, sizeof *corners.vertices);
    if (!corners.vertices)
        return (struct corners){0};
    uint32_t low = UINT32_MAX, high = 0;
    for (uint32_t i = 0; i < corners.count; i++) {
        uint32_t vertex = corners.vertices[i] = indices->data ? accessor_index(indices, i) : i;
        low = vertex < low ? vertex : low;
        high = vertex > high ? vertex : high;
    }
    if (high >= primitive->count)
        model_damaged(model, "a mesh names vertex %" PRIu32 ", but has %" PRIu32, high,
                      primitive->count);
    else
        number_used(primitive, corners, low, high);
    return corners;
}

static void copy_vectors(const struct primitive *primitive, const struct accessor *from, float *to)
{
    for (uint32_t i = 0; to && i < primitive->used_count; i++) {
        double numbers[3];
        accessor_get(from, primitive->used[i], numbers);
        for (size_t j = 0; j < 3; j++)
            *to++ = (float)numbers[j];
    }
}

static void add_uvs(struct primitive *primitive, const struct gltf_material *material,
                    struct mesh *mesh, uint32_t first)
{
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%" PRIu32, material->uv_set);
    struct accessor uvs = primitive_attribute(primitive, name, 2, 2);
    if (!uvs.data && material->uv_set)
        uvs = primitive_attribute(primitive, "TEXCOORD_0", 2, 2);
    float *to = uvs.data ? mesh_attribute(mesh, UVS, first, primitive->used_count) : NULL;
    for (uint32_t i = 0; to && i < primitive->used_count; i++) {
        double numbers[2];
        accessor_get(&uvs, primitive->used[i], numbers);
        struct vec uv = {numbers[0], numbers[1], 0};
        if (material->moves_uvs)
            uv = frame_place(&material->uv_frame, uv);
        *to++ = (float)uv.x;
        *to++ = (float)uv.y;
    }
}

static void add_colors(struct primitive *primitive, struct mesh *mesh, uint32_t first)
{
    struct accessor colors = primitive_attribute(primitive, "COLOR_0", 3, 4);
    float *to = colors.data ? mesh_attribute(mesh, COLORS, first, primitive->used_count) : NULL;
    double linear[4], last[3] = {1, 1, 1};
    float srgb[3] = {1, 1, 1};
    for (uint32_t i = 0; to && i < primitive->used_count; i++) {
        accessor_get(&colors, primitive->used[i], linear);
        for (size_t j = 0; j < 3; j++) {
            if (linear[j] != last[j])
                srgb[j] = isfinite(linear[j]) ? (float)srgb_from_linear(larger(linear[j], 0)) : 1;
            last[j] = linear[j];
            *to++ = srgb[j];
        }
    }
}

/* Which corners the triangle of this number has. */
static void find_triangle(enum mode mode, uint32_t triangle, uint32_t at[3])
{
    uint32_t odd = triangle % 2;
    const uint32_t list[] = {3 * triangle, 3 * triangle + 1, 3 * triangle + 2},
                   strip[] = {triangle, triangle + 1 + odd, triangle + 2 - odd},
                   fan[] = {0, triangle + 1, triangle + 2};
    memcpy(at,
           mode == MODE_TRIANGLES      ? list
           : mode == MODE_TRIANGLE_FAN ? fan
                                       : strip,
           sizeof list);
}

static void add_triangles(struct mesh *mesh, enum mode mode, struct corners corners, uint32_t first,
                          uint32_t material)
{
    uint32_t count = mode == MODE_TRIANGLES ? corners.count / 3 : corners.count - 2, kept = 0;
    uint32_t *to = mesh_triangles(mesh, count, material);
    for (uint32_t i = 0; to && i < count; i++) {
        uint32_t at[3];
        find_triangle(mode, i, at);
        for (size_t j = 0; j < 3; j++)
            to[j] = first + corners.vertices[at[j]];
        /* Strips are joined by triangles that have a vertex twice. */
        if (mode == MODE_TRIANGLES || (to[0] != to[1] && to[1] != to[2] && to[0] != to[2])) {
            to += 3;
            kept++;
        }
    }
    if (to) {
        mesh->materials.size -= (count - kept) * sizeof *to;
        mesh->indices.size = 3 * mesh->materials.size;
    }
}

static void add_surface(struct primitive *primitive, const struct accessor *positions,
                        const struct pose *pose, struct mesh *mesh, uint32_t first)
{
    uint32_t count = primitive->used_count;
    struct accessor normals = primitive_attribute(primitive, "NORMAL", 3, 3);
    float *own_positions = mesh_attribute(mesh, POSITIONS, first, count);
    float *own_normals = normals.data ? mesh_attribute(mesh, NORMALS, first, count) : NULL;
    copy_vectors(primitive, positions, own_positions);
    copy_vectors(primitive, &normals, own_normals);
    if (model_ok(mesh->model))
        pose_apply(pose, primitive, own_positions, own_normals);
    add_colors(primitive, mesh, first);
}

static void add_segments(struct primitive *primitive, const struct accessor *positions,
                         const struct pose *pose, struct mesh *mesh, struct corners corners)
{
    struct job *job = mesh->model->job;
    float *points = job_resize(job, NULL, primitive->used_count, 3 * sizeof *points);
    if (!points)
        return;
    copy_vectors(primitive, positions, points);
    pose_apply(pose, primitive, points, NULL);
    uint32_t step = primitive->mode == MODE_LINES ? 2 : 1;
    uint32_t end = primitive->mode == MODE_LINE_LOOP ? corners.count : corners.count - 1;
    for (uint32_t i = 0; i < end && job_ok(job); i += step)
        mesh_add_segment(mesh, points + 3 * (size_t)corners.vertices[i],
                         points + 3 * (size_t)corners.vertices[(i + 1) % corners.count]);
    job_free(job, points);
}

static void add_primitive(struct primitive *primitive, const struct pose *pose, struct mesh *mesh)
{
    struct gltf *gltf = primitive->gltf;
    struct json json = primitive->json;
    struct accessor indices = gltf_accessor(gltf, json_member(json, "indices"), "indices", 1, 1);
    primitive_open_draco(primitive, &indices);
    struct accessor positions = primitive_attribute(primitive, "POSITION", 3, 3);
    if (!positions.data)
        return;
    primitive->count = positions.count;
    struct corners corners = read_corners(primitive, &indices);
    if (corners.count >= 3 && primitive->mode >= MODE_TRIANGLES && model_ok(gltf->model)) {
        const struct gltf_material material = gltf_material(gltf, json_member(json, "material"));
        uint32_t first = mesh_vertex_count(mesh);
        add_surface(primitive, &positions, pose, mesh, first);
        add_uvs(primitive, &material, mesh, first);
        add_triangles(mesh, (enum mode)primitive->mode, corners, first, material.index - 1);
    } else if (corners.count >= 2 && primitive->mode < MODE_TRIANGLES) {
        add_segments(primitive, &positions, pose, mesh, corners);
    }
    job_free(gltf->model->job, corners.vertices);
    job_free(gltf->model->job, primitive->used);
}

void gltf_read_mesh(struct gltf *gltf, struct json json, const struct pose *pose, const char *name,
                    struct mesh *mesh)
{
    struct model *model = gltf->model;
    struct json primitives = json_member(json, "primitives");
    bool has_shape_keys = false;
    mesh_start(mesh, model);
    for (uint32_t i = 0; i < json_count(primitives) && model_work(model, PRIMITIVE_STEPS); i++) {
        struct primitive primitive = {.gltf = gltf, .json = json_item(primitives, i)};
        primitive.mode = is_given(json_member(primitive.json, "mode"))
                             ? gltf_size(gltf, primitive.json, "mode")
                             : MODE_TRIANGLES;
        has_shape_keys |= json_count(json_member(primitive.json, "targets")) > 0;
        if (primitive.mode > MODE_TRIANGLE_FAN)
            model_damaged(model, "a mesh has the unknown mode %" PRIu32, primitive.mode);
        else if (primitive.mode == MODE_POINTS)
            mesh->has_points = true;
        else
            add_primitive(&primitive, pose, mesh);
        primitive_close_draco(&primitive);
    }
    if (has_shape_keys)
        model_notice(model, ODD_SHAPE_KEYS,
                     "%.60s has shape keys; only the shape that their default weights give is read",
                     shown_name(name));
    mesh_finish(mesh, name);
}
