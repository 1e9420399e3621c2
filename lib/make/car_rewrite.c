/* Writes a piece or a wheel back into a POD car. */
#include "make/rewrite.h"

#include "core/number.h"
#include "make/match.h"
#include "make/model/outline.h"
#include "make/track/pod_remesh.h"
#include "pod/mesh_edit.h"
#include "scene/material_names.h"

#include <inttypes.h>
#include <string.h>

/* Half a texel of the smaller pages, which is also what a face's uvs are rounded by. */
#define PAGE_MARGIN (1.0 / 256)

static struct car *car_of(const struct rewrite *r)
{
    return r->edit.file->root;
}

static bool read_material(struct rewrite *r, const podfmt_material *material, podfmt_face *face)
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
    return true;
}

/* A material of the car that has been given another color keeps its name in an editor. Any other
 * was named by the user, and its name decides. */
static void take_color(struct rewrite *r, const podfmt_material *material, podfmt_face *face)
{
    const podfmt_material *own = r->scene->materials.items;
    for (uint32_t i = 0; i < r->scene->materials.count && pool_work(&r->pool, 1); i++)
        if (!face_is_textured(face) && stands_for(material, material->name, &own[i]))
            material_rgb(material, &face->paint);
}

static void fill_soup(struct rewrite *r, struct painter *painter, struct vec origin,
                      struct soup *soup)
{
    podfmt_face *by_material = pool_take(&r->pool, r->material_count, sizeof *by_material);
    for (uint32_t f = 0; f < r->given.count && rewrite_ok(r); f++) {
        struct facet facet = r->given.facets[f];
        const podfmt_material *material = &r->given.materials[facet.material];
        podfmt_face *face = &by_material[facet.material];
        if (face->corner_count == 0 && read_material(r, material, face))
            take_color(r, material, face);
        face->corner_count = 3;
        facet.material =
            painter_number(painter, (struct face_paint){face->shading, face->paint, face->flags});
        for (size_t i = 0; i < 3; i++) {
            facet.at[i] = vec_sub(facet.at[i], origin);
            if (!face_is_textured(face))
                facet.uvs[i][0] = facet.uvs[i][1] = NAN;
            else if (isnan(facet.uvs[i][0] + facet.uvs[i][1]))
                rewrite_refuse(r, PODFMT_ERROR_VALUE,
                               "has a textured face without texture coordinates");
        }
        soup_add(&r->pool, soup, &facet, &(struct tints){{NO_TINT, NO_TINT, NO_TINT}});
    }
}

static void refuse_uv(struct rewrite *r, uint32_t triangle, size_t corner)
{
    const struct facet *facet = &r->given.facets[triangle];
    struct vec at = facet->at[corner];
    rewrite_refuse(r, PODFMT_ERROR_VALUE,
                   "has a texture coordinate outside the page: u %s and v %s from the top, in "
                   "triangle %" PRIu32 " of %.100s, at the corner %s, %s, %s; keep all from 0 to 1",
                   real_text(facet->uvs[corner][0], 4).text,
                   real_text(facet->uvs[corner][1], 4).text, triangle,
                   r->given.materials[facet->material].name, real_text(at.x, 3).text,
                   real_text(at.y, 3).text, real_text(at.z, 3).text);
}

/* A face that the file has just so stays, wherever its uvs lie. */
static bool keep_on_pages(struct rewrite *r, const struct pod_remesh *job)
{
    struct shape own = polygons_shape(&r->pool, &job->remesh.old);
    struct shape given = soup_shape(job->remesh.soup);
    struct match match = {&r->pool, &own, &given, 0, NULL, NULL};
    match_in_place(&match);
    for (uint32_t f = 0; f < given.count && rewrite_ok(r); f++) {
        for (size_t i = 0; i < 6 && match.of_given[f].kind != LINK_SAME; i++) {
            float *value = &given.facets[f].uvs[i / 2][i % 2];
            if (*value < -PAGE_MARGIN || *value > 1 + PAGE_MARGIN)
                refuse_uv(r, f, i / 2);
            if (!isnan(*value))
                *value = (float)clamp(*value, 0, 1);
        }
    }
    return rewrite_ok(r);
}

static struct mesh_site site_of(const struct rewrite *r, struct piece *piece)
{
    return (struct mesh_site){&piece->mesh,
                              {car_of(r)->named_faces != 0, ANY_PAGE, &piece->box, NULL}};
}

/* Returns whether the mesh has another shape now, and not only other paint. */
static bool store_mesh(struct rewrite *r, struct piece *piece, struct vec origin)
{
    struct painter painter = {.pool = &r->pool, .paints.key_size = sizeof(struct face_paint)};
    struct soup soup = {0};
    struct pod_remesh job = {&r->edit,          &r->pool,     &painter,
                             site_of(r, piece), r->old->name, .remesh.soup = &soup};
    fill_soup(r, &painter, origin, &soup);
    job.remesh.old = pod_polygons(&job);
    if (soup_fits(&soup, r->old->name, &r->edit.error) && keep_on_pages(r, &job))
        r->changed |= pod_remesh_store(&job);
    return remesh_reshaped(&job.remesh);
}

static void copy_piece(struct rewrite *r, const struct piece *from, struct piece *to)
{
    struct piece copy = *from;
    copy.mesh.vertices = copy.mesh.normals = copy.mesh.faces = (struct list){0};
    const struct mesh *mesh = &from->mesh;
    edit_store(&r->edit, to, &copy, sizeof copy);
    edit_replace(&r->edit, &to->mesh.vertices, sizeof(podfmt_vec3), mesh->vertices.items,
                 mesh->vertices.count);
    edit_replace(&r->edit, &to->mesh.normals, sizeof(podfmt_vec3), mesh->normals.items,
                 mesh->normals.count);
    edit_replace(&r->edit, &to->mesh.faces, sizeof(podfmt_face), mesh->faces.items,
                 mesh->faces.count);
    r->changed = true;
}

static void rewrite_piece(struct rewrite *r, uint32_t index)
{
    struct body_set *sets = car_of(r)->body_sets;
    uint32_t own_set = r->scene->body_set;
    bool all_sets = r->flags & PODFMT_SET_ALL_SETS;
    bool reshaped = store_mesh(r, &sets[own_set].pieces[index], (struct vec){0, 0, 0});
    for (uint32_t set = 0; set < BODY_SETS && all_sets; set++)
        if (set != own_set)
            copy_piece(r, &sets[own_set].pieces[index], &sets[set].pieces[index]);
    if (own_set == 0 && !all_sets && r->changed)
        rewrite_warn(r, "body_sets", "keeps its old shape in the damaged and the wrecked body");
    if (own_set == 0 ? reshaped : all_sets)
        rewrite_warn(r, "proxies",
                     "keeps its old shape in the car's proxies and shadows; --rebuild builds them "
                     "anew");
}

/* How far the shape reaches from an axle through `center`. */
static double reach_of(const struct shape *shape, struct vec center)
{
    double reach = 0;
    for (uint32_t f = 0; f < shape->count; f++) {
        for (size_t i = 0; i < 3; i++) {
            struct vec spoke = vec_sub(shape->facets[f].at[i], center);
            reach = larger(reach, vec_length((struct vec){0, spoke.y, spoke.z}));
        }
    }
    return reach;
}

static double beyond_noise(double distance)
{
    return fabs(distance) > SAME_PLACE ? distance : 0;
}

static void store_real(struct rewrite *r, podfmt_fx *field, double value)
{
    podfmt_vec3 fixed;
    if (rewrite_fix_point(r, (struct vec){value, 0, 0}, &fixed) && fixed.x != *field)
        r->changed = edit_store(&r->edit, field, &fixed.x, sizeof *field);
}

static void change_number(struct rewrite *r, podfmt_fx *field, double old, double change)
{
    if (change != 0)
        store_real(r, field, old + change);
}

/* The wheel's record follows its triangles, not its node's transform, which OBJ does not have. */
static void follow_wheel(struct rewrite *r, uint32_t index, struct vec center)
{
    struct bounds before = shape_extent(&r->own), after = shape_extent(&r->given);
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

/* Where there was no wheel, the record gets the new one's center and radius. Returns the center. */
static struct vec place_wheel(struct rewrite *r, uint32_t index)
{
    struct outline side;
    outline_start(&side);
    for (uint32_t f = 0; f < r->given.count; f++)
        for (size_t i = 0; i < 3; i++)
            outline_add(&side, r->given.facets[f].at[i].z, r->given.facets[f].at[i].y);
    outline_close(&side, OUTLINE_DIRECTIONS);
    struct bounds bounds = shape_extent(&r->given);
    struct vec center = bounds_middle(&bounds), hub;
    if (outline_area(&side, &hub) > 0)
        center = (struct vec){center.x, hub.y, hub.x};
    struct part *wheel = &car_of(r)->params.wheels[index];
    store_real(r, &wheel->position.x, pod_from_scene(center).x);
    store_real(r, &wheel->position.y, pod_from_scene(center).y);
    store_real(r, &wheel->radius, reach_of(&r->given, center));
    return center;
}

static void rewrite_wheel(struct rewrite *r, uint32_t index)
{
    struct vec center = frame_of_transform(r->old->transform).origin;
    if (r->own.count && r->given.count)
        follow_wheel(r, index, center);
    else if (r->given.count)
        center = place_wheel(r, index);
    if (r->differences & (OTHER_TRIANGLES | OTHER_UVS))
        store_mesh(r, &car_of(r)->wheels[index], center);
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
    if (r->old && r->old->role >= PODFMT_ROLE_START) {
        if (r->differences & OTHER_TRIANGLES)
            rewrite_warn(r, NULL, "is only shown, and its change is not stored; see --rebuild");
        return;
    }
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
