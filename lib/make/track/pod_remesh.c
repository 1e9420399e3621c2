#include "make/track/pod_remesh.h"

#include "make/match.h"
#include "pod/mesh_edit.h"
#include "scene/pod_mesh.h"

#include <string.h>

enum {
    MOST_BRIGHTNESS = 127
};

bool soup_fits(const struct soup *soup, const char *name, podfmt_error *error)
{
    struct shape shape = soup_shape(soup);
    struct bounds bounds = shape_extent(&shape);
    podfmt_vec3 fixed;
    if (!error->code && shape.count &&
        !(fx_of_vec(bounds.low, &fixed) && fx_of_vec(bounds.high, &fixed) &&
          fx_of_vec(vec_mirror(bounds.low), &fixed)))
        error_set(error, PODFMT_ERROR_VALUE,
                  "%.100s has a coordinate that is too large; the file holds up to 32767 meters",
                  name);
    return !error->code;
}

static struct polygon polygon_of(const struct pod_remesh *job, const podfmt_face *face)
{
    struct polygon polygon = {.corner_count = 0};
    if (!face_has_corners(face, job->site.mesh->vertices.count))
        return polygon;
    polygon.corner_count = face->corner_count;
    polygon.unseen = job->keeps_hidden && sector_face_is_hidden(&job->edit->file->layout, face);
    polygon.material =
        painter_number(job->painter, (struct face_paint){face->shading, face->paint, face->flags});
    for (size_t i = 0; i < face->corner_count; i++) {
        polygon.points[i] = face->vertices[i];
        for (size_t axis = 0; axis < 2; axis++)
            polygon.uvs[i][axis] =
                face_is_textured(face) ? (float)page_coordinate(face->uvs[i][axis]) : NAN;
    }
    return polygon;
}

struct polygon_mesh pod_polygons(const struct pod_remesh *job)
{
    const struct mesh *mesh = job->site.mesh;
    const struct sector *sector = job->site.owner.sector;
    struct mesh_point *points = pool_take(job->pool, mesh->vertices.count, sizeof *points);
    struct polygon *polygons = pool_take(job->pool, mesh->faces.count, sizeof *polygons);
    if (!polygons)
        return (struct polygon_mesh){.of_lfs = false};
    for (uint32_t i = 0; i < mesh->vertices.count; i++)
        points[i] =
            (struct mesh_point){((const podfmt_vec3 *)mesh->vertices.items)[i],
                                sector ? ((const uint8_t *)sector->brightness.items)[i] : NO_TINT};
    for (uint32_t i = 0; i < mesh->faces.count; i++)
        polygons[i] = polygon_of(job, (const podfmt_face *)mesh->faces.items + i);
    return (struct polygon_mesh){
        {points, mesh->vertices.count, 0}, {polygons, mesh->faces.count, 0}, false};
}

static struct face_paint paint_of(const struct pod_remesh *job, uint32_t material)
{
    return ((const struct face_paint *)job->painter->paints.keys.items)[material];
}

/* Tiles */

static bool leaves_its_page(const struct pod_remesh *job, const struct facet *facet)
{
    bool leaves = false;
    for (size_t i = 0; i < 3; i++)
        for (size_t axis = 0; axis < 2; axis++) {
            if (isnan(facet->uvs[i][axis]))
                return false;
            leaves |= facet->uvs[i][axis] < 0 || facet->uvs[i][axis] > 1;
        }
    return leaves && paint_of(job, facet->material).shading >= PODFMT_SHADING_TEXTURE;
}

/* A face that the file has just so is not cut, wherever its uvs lie. */
static void cut_tiles(struct pod_remesh *job)
{
    const struct soup *soup = job->remesh.soup;
    struct shape given = soup_shape(soup);
    uint32_t first = 0;
    while (first < given.count && !leaves_its_page(job, &given.facets[first]))
        first++;
    if (first == given.count)
        return;
    struct shape own = polygons_shape(job->pool, &job->remesh.old);
    struct match match = {job->pool, &own, &given, job->remesh.slack, NULL, NULL};
    struct soup *cut = pool_take(job->pool, 1, sizeof *cut);
    match_in_place(&match);
    for (uint32_t f = 0; f < given.count && edit_ok(job->edit); f++) {
        const struct tints *tints = (const struct tints *)soup->tints.items + f;
        unsigned kind = match.of_given[f].kind;
        if (kind == LINK_SAME || kind == LINK_SPARE || !leaves_its_page(job, &given.facets[f]))
            soup_add(job->pool, cut, &given.facets[f], tints);
        else if (!soup_add_tiled(job->pool, cut, &given.facets[f], tints))
            error_set(&job->edit->error, PODFMT_ERROR_VALUE,
                      "%.100s has a face that repeats its page more than %d times", job->name,
                      MOST_TILES);
    }
    job->remesh.soup = cut ? cut : soup;
}

/* Faces */

/* The opposite of page_coordinate: on each axis, a face's highest texel is the odd one. */
static void set_texels(const struct polygon *polygon, podfmt_face *face)
{
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t edges[4], low = 256, high = 0;
        for (size_t i = 0; i < polygon->corner_count; i++) {
            edges[i] = 2 * (int32_t)round(clamp(polygon->uvs[i][axis], 0, 1) * 128);
            low = edges[i] < low ? edges[i] : low;
            high = edges[i] > high ? edges[i] : high;
        }
        for (size_t i = 0; i < polygon->corner_count; i++)
            face->uvs[i][axis] = edges[i] - (edges[i] == high && (high > low || high == 256));
    }
}

static void repaint(const struct pod_remesh *job, const struct polygon *polygon, podfmt_face *face)
{
    bool keeps_texels = face_is_textured(face), has_uvs = true;
    for (size_t i = 0; i < polygon->corner_count; i++) {
        keeps_texels &= same_uv(polygon->uvs[i], page_coordinate(face->uvs[i][0]),
                                page_coordinate(face->uvs[i][1]));
        has_uvs &= !isnan(polygon->uvs[i][0] + polygon->uvs[i][1]);
    }
    struct face_paint paint = paint_of(job, polygon->material);
    face->shading = paint.shading;
    face->paint = paint.paint;
    face->flags = paint.flags;
    if (!face_is_textured(face) || keeps_texels)
        return;
    if (has_uvs)
        set_texels(polygon, face);
    else if (edit_ok(job->edit) &&
             !(job->site.owner.sector && sector_face_is_hidden(&job->edit->file->layout, face)))
        error_set(&job->edit->error, PODFMT_ERROR_VALUE,
                  "%.100s has a textured face without texture coordinates", job->name);
}

/* For each of the painter's numbers, the name of an old face that was painted so; or NULL. */
static const char **list_face_names(const struct pod_remesh *job)
{
    const char **names =
        (const char **)pool_take(job->pool, job->painter->paints.keys.count, sizeof *names);
    const struct polygon *polygons = job->remesh.old.polygons.items;
    const podfmt_face *faces = job->site.mesh->faces.items;
    for (uint32_t i = job->remesh.old.polygons.count; names && i-- > 0;)
        if (polygons[i].corner_count)
            names[polygons[i].material] = faces[i].material;
    return names;
}

static podfmt_face face_of(const struct pod_remesh *job, const struct polygon *polygon,
                           const char *const *names)
{
    podfmt_face face = {.material = names[polygon->material]};
    if (polygon->old != NO_KEY) {
        const podfmt_face *old = (const podfmt_face *)job->site.mesh->faces.items + polygon->old;
        face = *old;
        for (size_t i = 0; i < polygon->corner_count; i++)
            memcpy(face.uvs[i], old->uvs[polygon->old_corners[i]], sizeof face.uvs[i]);
    }
    face.corner_count = polygon->corner_count;
    memcpy(face.vertices, polygon->points, polygon->corner_count * sizeof *face.vertices);
    if (polygon->repainted)
        repaint(job, polygon, &face);
    return face;
}

/* The whole mesh */

struct new_parts {
    podfmt_vec3 *vertices, *normals, *face_normals;
    podfmt_face *faces;
};

static bool is_unmoved(const struct pod_remesh *job, const struct polygon *polygon,
                       const podfmt_vec3 *vertices)
{
    const podfmt_vec3 *old_vertices = job->site.mesh->vertices.items;
    const podfmt_face *old = job->site.mesh->faces.items;
    if (polygon->old == NO_KEY || old[polygon->old].corner_count != polygon->corner_count)
        return false;
    for (size_t i = 0; i < polygon->corner_count; i++)
        if (memcmp(&vertices[polygon->points[i]], &old_vertices[old[polygon->old].vertices[i]],
                   sizeof *vertices) != 0)
            return false;
    return true;
}

/* Going by places alone would mix up two vertices, or two faces, that lie on each other. */
static void keep_normals(const struct pod_remesh *job, struct new_parts *parts)
{
    const struct polygon *polygons = job->remesh.made.polygons.items;
    const podfmt_vec3 *normals = job->site.mesh->normals.items;
    for (int unmoved = 1; unmoved >= 0; unmoved--) {
        for (uint32_t p = 0; p < job->remesh.made.polygons.count; p++) {
            if (is_unmoved(job, &polygons[p], parts->vertices) != unmoved)
                continue;
            const podfmt_face *old =
                unmoved ? (const podfmt_face *)job->site.mesh->faces.items + polygons[p].old : NULL;
            parts->face_normals[p] = old ? old->normal : (podfmt_vec3){0};
            for (size_t i = 0; i < polygons[p].corner_count; i++)
                parts->normals[polygons[p].points[i]] =
                    old ? normals[old->vertices[i]] : (podfmt_vec3){0};
        }
    }
}

/* A vertex without a tint keeps what it was given: that of the nearest old one. */
static void store_brightness(const struct pod_remesh *job, struct sector *sector)
{
    const struct mesh_point *old = job->remesh.old.points.items;
    uint32_t most = MOST_BRIGHTNESS;
    for (uint32_t i = 0; i < job->remesh.old.points.count; i++)
        most = old[i].tint > most ? old[i].tint : most;
    const struct mesh_point *points = job->remesh.made.points.items;
    uint8_t *brightness = sector->brightness.items;
    if (!edit_touch(job->edit, brightness, sector->brightness.count))
        return;
    for (uint32_t i = 0; i < sector->brightness.count; i++)
        if (points[i].tint != NO_TINT)
            brightness[i] = (uint8_t)(points[i].tint < most ? points[i].tint : most);
}

static void replace_mesh(const struct pod_remesh *job)
{
    uint32_t point_count = job->remesh.made.points.count, count = job->remesh.made.polygons.count;
    struct new_parts parts = {pool_take(job->pool, point_count, sizeof(podfmt_vec3)), NULL, NULL,
                              NULL};
    parts.normals = pool_take(job->pool, point_count, sizeof(podfmt_vec3));
    parts.face_normals = pool_take(job->pool, count, sizeof(podfmt_vec3));
    parts.faces = pool_take(job->pool, count, sizeof(podfmt_face));
    const char **names = list_face_names(job);
    if (!names)
        return;
    for (uint32_t i = 0; i < point_count; i++)
        parts.vertices[i] = ((const struct mesh_point *)job->remesh.made.points.items)[i].at;
    for (uint32_t i = 0; i < count; i++)
        parts.faces[i] =
            face_of(job, (const struct polygon *)job->remesh.made.polygons.items + i, names);
    keep_normals(job, &parts);
    const podfmt_mesh_parts whole = {parts.vertices, point_count,        parts.faces, count,
                                     parts.normals,  parts.face_normals, NULL};
    if (edit_ok(job->edit) && mesh_replace_keeping(job->edit, &job->site, job->name, &whole) &&
        job->site.owner.sector)
        store_brightness(job, job->site.owner.sector);
}

/* What follows from a mesh's shape, and is kept while that is. */
struct extent {
    podfmt_fx radius;
    struct box box;
    podfmt_vec3 min, max;
};

static struct extent extent_of(const struct mesh_site *site)
{
    const struct sector *sector = site->owner.sector;
    return (struct extent){
        site->mesh->radius, site->owner.box ? *site->owner.box : (struct box){.flat_radius = 0},
        sector ? sector->min : (podfmt_vec3){0}, sector ? sector->max : (podfmt_vec3){0}};
}

static void restore_extent(struct edit *edit, const struct mesh_site *site,
                           const struct extent *old)
{
    edit_store(edit, &site->mesh->radius, &old->radius, sizeof old->radius);
    if (site->owner.box)
        edit_store(edit, site->owner.box, &old->box, sizeof old->box);
    if (site->owner.sector) {
        edit_store(edit, &site->owner.sector->min, &old->min, sizeof old->min);
        edit_store(edit, &site->owner.sector->max, &old->max, sizeof old->max);
    }
}

bool pod_remesh_store(struct pod_remesh *job)
{
    job->remesh.old = pod_polygons(job);
    if (!soup_fits(job->remesh.soup, job->name, &job->edit->error))
        return false;
    cut_tiles(job);
    if (!remesh_run(job->pool, &job->remesh) || !remesh_changed(&job->remesh))
        return false;
    const struct polygon *polygons = job->remesh.old.polygons.items;
    bool drops = false;
    for (uint32_t i = 0; i < job->remesh.old.polygons.count; i++)
        drops |= polygons[i].corner_count == 0;
    if (drops)
        voice_warn(job->painter->voice, "%.100s had faces that lacked a vertex, and has lost them",
                   job->name);
    struct extent extent = extent_of(&job->site);
    replace_mesh(job);
    if (!remesh_reshaped(&job->remesh))
        restore_extent(job->edit, &job->site, &extent);
    return edit_ok(job->edit);
}
