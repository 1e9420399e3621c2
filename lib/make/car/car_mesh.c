#include "make/car/new_car.h"
#include "pod/mesh_edit.h"

#include <string.h>

#define NORMAL_STEPS 64 /* normals that are closer than one of these share a vertex */

/* POD has one normal for a vertex, so a hard edge takes two. Zeros where only flat faces meet. */
struct vertex {
    podfmt_vec3 at, normal;
};

struct car_mesh car_mesh_start(struct making *m)
{
    return (struct car_mesh){m, .vertices.key_size = sizeof(struct vertex)};
}

static struct vec in_steps(struct vec normal)
{
    normal = vec_scale(normal, NORMAL_STEPS);
    return vec_unit((struct vec){round(normal.x), round(normal.y), round(normal.z)});
}

void car_mesh_add(struct car_mesh *mesh, const struct model_corner corners[3], podfmt_face face)
{
    bool smooth = face.shading == PODFMT_SHADING_GOURAUD || face.shading == PODFMT_SHADING_TEXGOU;
    struct vertex vertices[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        if (!fx_of_vec(pod_from_scene(corners[i].at), &vertices[i].at))
            making_refuse(mesh->m, "the car would reach past 32767 meters, which no file holds");
        if (smooth)
            fx_of_vec(pod_from_scene(in_steps(corners[i].normal)), &vertices[i].normal);
    }
    if (vec_length(vec_normal(vec_of_fx(vertices[0].at), vec_of_fx(vertices[1].at),
                              vec_of_fx(vertices[2].at))) == 0)
        return;
    face.corner_count = 3;
    for (size_t i = 0; i < 3; i++)
        face.vertices[i] = key_set_add(&mesh->m->pool, &mesh->vertices, &vertices[i]);
    pool_push(&mesh->m->pool, &mesh->faces, &face, sizeof face);
}

bool car_mesh_store(struct car_mesh *mesh, struct mesh *to, struct box *box, bool named)
{
    struct making *m = mesh->m;
    uint32_t count = mesh->vertices.keys.count;
    const struct vertex *vertices = mesh->vertices.keys.items;
    podfmt_vec3 *places = pool_take(&m->pool, count, sizeof *places);
    podfmt_vec3 *normals = pool_take(&m->pool, count, sizeof *normals);
    if (!normals)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = vertices[i].at;
        normals[i] = vertices[i].normal;
    }
    const podfmt_mesh_parts parts = {.vertices = places,
                                     .vertex_count = count,
                                     .faces = mesh->faces.items,
                                     .face_count = mesh->faces.count,
                                     .normals = normals};
    key_set_clear(&mesh->vertices);
    mesh->faces.count = 0;
    return mesh_replace_keeping(&m->edit, &(struct mesh_site){to, {named, ANY_PAGE, box, NULL}}, "",
                                &parts);
}
