/* Writes a piece or a wheel back into a POD car. */
#include "make/rewrite.h"

#include <inttypes.h>
#include <string.h>

#define PAGE_MARGIN (1.0 / 512)

struct new_mesh {
    struct key_set vertices; /* podfmt_vec3 */
    podfmt_face *faces;
};

static struct car *car_of(const struct rewrite *r)
{
    return r->edit.file->root;
}

/* What the material says of a face; and from an old face that was painted alike, its name. */
static bool read_material(struct rewrite *r, const podfmt_material *material,
                          const struct mesh *old, podfmt_face *face)
{
    if (!read_pod_material(material->name, face))
        return rewrite_refuse(r, PODFMT_ERROR_VALUE,
                              "has the unknown material \"%.100s\"; use one of the car's, or name "
                              "it like texgou_page0, texture_page0, gouraud_ff8000 or flat_ff8000",
                              material->name);
    uint32_t pages = texture_page_count(&car_of(r)->textures, &r->edit.file->layout);
    if (face_is_textured(face) && face->paint >= pages)
        return rewrite_refuse(r, PODFMT_ERROR_VALUE,
                              "has the material %s, but the car has %" PRIu32
                              " page%s, counted from 0",
                              material->name, pages, pages == 1 ? "" : "s");
    const podfmt_face *faces = old->faces.items;
    for (uint32_t i = 0; i < old->faces.count && !face->material && pool_work(&r->pool, 1); i++)
        if (faces[i].shading == face->shading && faces[i].paint == face->paint)
            face->material = faces[i].material;
    return true;
}

/* A material of the car that has been given another color keeps its name in an editor. Any other
 * was named by the user, and its name decides. */
static void take_color(struct rewrite *r, const podfmt_material *material, podfmt_face *face)
{
    const podfmt_material *own = r->scene->materials.items;
    for (uint32_t i = 0; i < r->scene->materials.count && pool_work(&r->pool, 1); i++)
        if (!face_is_textured(face) && strcmp(own[i].name, material->name) == 0)
            material_rgb(material, &face->paint);
}

/* The opposite of the scene's rule: on each axis, a face's highest texel is the odd one. */
static bool set_texels(struct rewrite *r, const struct facet *facet, podfmt_face *face)
{
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t edges[3], low = 256, high = 0;
        for (size_t i = 0; i < 3; i++) {
            double value = facet->uvs[i][axis];
            if (isnan(value))
                return rewrite_refuse(r, PODFMT_ERROR_VALUE,
                                      "has a textured face without texture coordinates");
            if (value < -PAGE_MARGIN || value > 1 + PAGE_MARGIN)
                return rewrite_refuse(r, PODFMT_ERROR_VALUE,
                                      "has a texture coordinate outside the page; keep them all "
                                      "from 0 to 1");
            edges[i] = 2 * (int32_t)round(value * 128);
            low = edges[i] < low ? edges[i] : low;
            high = edges[i] > high ? edges[i] : high;
        }
        for (size_t i = 0; i < 3; i++)
            face->uvs[i][axis] = edges[i] - (edges[i] == high && (high > low || high == 256));
    }
    return true;
}

static bool make_mesh(struct rewrite *r, const struct mesh *old, struct vec origin,
                      struct new_mesh *mesh)
{
    *mesh = (struct new_mesh){.vertices.key_size = sizeof(podfmt_vec3),
                              .faces = pool_take(&r->pool, r->given.count, sizeof *mesh->faces)};
    podfmt_face *by_material = pool_take(&r->pool, r->material_count, sizeof *by_material);
    for (uint32_t f = 0; f < r->given.count && rewrite_ok(r); f++) {
        const struct facet *facet = &r->given.facets[f];
        const podfmt_material *material = &r->given.materials[facet->material];
        podfmt_face *face = &mesh->faces[f], *pattern = &by_material[facet->material];
        if (pattern->corner_count == 0 && read_material(r, material, old, pattern))
            take_color(r, material, pattern);
        pattern->corner_count = 3;
        *face = *pattern;
        if (face_is_textured(face))
            set_texels(r, facet, face);
        for (size_t i = 0; i < 3; i++) {
            podfmt_vec3 vertex;
            if (rewrite_fix_point(r, pod_from_scene(vec_sub(facet->at[i], origin)), &vertex))
                face->vertices[i] = weld_point(&r->pool, &mesh->vertices, vertex);
        }
    }
    return rewrite_ok(r);
}

static void store_mesh(struct rewrite *r, struct piece *piece, const struct new_mesh *mesh)
{
    const struct mesh_site site = {&piece->mesh,
                                   {car_of(r)->named_faces != 0, ANY_PAGE, &piece->box, NULL}};
    if (rewrite_ok(r))
        mesh_replace(&r->edit, &site, r->old->name, mesh->vertices.keys.items,
                     mesh->vertices.keys.count, mesh->faces, r->given.count);
    r->changed = true;
}

static void rewrite_piece(struct rewrite *r, uint32_t index)
{
    struct car *car = car_of(r);
    uint32_t own_set = r->scene->body_set;
    struct new_mesh mesh;
    if (!make_mesh(r, &car->body_sets[own_set].pieces[index].mesh, (struct vec){0, 0, 0}, &mesh))
        return;
    for (uint32_t set = 0; set < BODY_SETS; set++)
        if (set == own_set || r->flags & PODFMT_SET_ALL_SETS)
            store_mesh(r, &car->body_sets[set].pieces[index], &mesh);
    if (own_set == 0 && !(r->flags & PODFMT_SET_ALL_SETS))
        rewrite_warn(r, "body_sets", "keeps its old shape in the damaged and the wrecked body");
    if (own_set == 0 || r->flags & PODFMT_SET_ALL_SETS)
        rewrite_warn(r, "proxies", "keeps its old shape in the car's proxies and shadows");
}

static struct bounds bounds_of(const struct shape *shape)
{
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t f = 0; f < shape->count; f++)
        for (size_t i = 0; i < 3; i++)
            bounds_add(&bounds, shape->facets[f].at[i]);
    return bounds;
}

/* How far the shape reaches from an axle through `center`. */
static double reach_of(const struct shape *shape, struct vec center)
{
    double reach = 0;
    for (uint32_t f = 0; f < shape->count; f++) {
        for (size_t i = 0; i < 3; i++) {
            struct vec spoke = vec_sub(shape->facets[f].at[i], center);
            reach = fmax(reach, vec_length((struct vec){0, spoke.y, spoke.z}));
        }
    }
    return reach;
}

static double beyond_noise(double distance)
{
    return fabs(distance) > SAME_PLACE ? distance : 0;
}

static void change_number(struct rewrite *r, podfmt_fx *field, double old, double change)
{
    podfmt_vec3 fixed;
    if (change != 0 && rewrite_fix_point(r, (struct vec){old + change, 0, 0}, &fixed)) {
        edit_store(&r->edit, field, &fixed.x, sizeof *field);
        r->changed = true;
    }
}

/* The wheel's record follows its triangles, not its node's transform, which OBJ does not have. */
static void follow_wheel(struct rewrite *r, uint32_t index, struct vec center)
{
    struct bounds before = bounds_of(&r->own), after = bounds_of(&r->given);
    struct vec shift = vec_sub(bounds_carry(&before, &after, center), center);
    shift = (struct vec){beyond_noise(shift.x), beyond_noise(shift.y), beyond_noise(shift.z)};
    shape_move(&r->given, vec_scale(shift, -1));
    r->differences = shape_compare(&r->pool, &r->own, &r->given);

    double radius = (double)r->scene->wheel_radii[index] / PODFMT_FX_ONE;
    double reach = reach_of(&r->own, center);
    double growth = reach > 0 ? beyond_noise(reach_of(&r->given, center) - reach) / reach : 0;
    struct part *wheel = &car_of(r)->params.wheels[index];
    change_number(r, &wheel->position.x, pod_from_scene(center).x, pod_from_scene(shift).x);
    change_number(r, &wheel->position.y, pod_from_scene(center).y, pod_from_scene(shift).y);
    change_number(r, &wheel->radius, radius, radius * growth);
    /* A larger wheel that still stands on the ground has its center higher. */
    if (shift.y != 0 && fabs(shift.y - radius * growth) > 0.1 * fabs(shift.y))
        rewrite_warn(r, NULL,
                     "was moved up or down, which is not stored: the game takes a wheel's height "
                     "from its suspension");
}

static void rewrite_wheel(struct rewrite *r, uint32_t index)
{
    struct vec center = frame_of_transform(r->old->transform).origin;
    if (r->own.count && r->given.count)
        follow_wheel(r, index, center);
    struct piece *wheel = &car_of(r)->wheels[index];
    struct new_mesh mesh;
    if (r->differences & (OTHER_TRIANGLES | OTHER_UVS) && make_mesh(r, &wheel->mesh, center, &mesh))
        store_mesh(r, wheel, &mesh);
}

static void warn_of_tint(struct rewrite *r)
{
    for (uint32_t f = 0; f < r->given.count; f++) {
        const podfmt_material *material = &r->given.materials[r->given.facets[f].material];
        uint32_t rgb;
        podfmt_face face;
        if (material->image >= 0 && material_rgb(material, &rgb) && rgb != 0xFFFFFF &&
            read_pod_material(material->name, &face) && face_is_textured(&face)) {
            rewrite_warn(r, NULL, "has a color on the texture of %s, which is not stored",
                         material->name);
            return;
        }
    }
}

void rewrite_car_node(struct rewrite *r)
{
    if (!r->old) {
        rewrite_refuse(r, PODFMT_ERROR_PATH,
                       "is no part of a POD car, which takes no new ones; join it to one of");
        for (size_t i = 0; i < CAR_NODES; i++)
            error_append(&r->edit.error, "%s %s", i ? "," : "", car_node_names[i]);
        return;
    }
    uint32_t index = (uint32_t)(r->old - (const podfmt_node *)r->scene->nodes.items);
    if (r->differences & (OTHER_TRIANGLES | OTHER_UVS)) {
        if (index < PIECES)
            rewrite_piece(r, index);
        else
            rewrite_wheel(r, index - PIECES);
    } else if (r->differences & OTHER_NORMALS) {
        rewrite_warn(r, NULL,
                     "has other normals, which are not stored: a material's name says whether its "
                     "faces are flat or smooth");
    }
    warn_of_tint(r);
}
