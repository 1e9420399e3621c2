/* The objects of an SMX's changed model. */
#include "make/track/pod_remesh.h"
#include "make/track/sectors.h"
#include "make/track/update.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_POINTS = UINT16_MAX + 1,
    NEW_OBJECT_TRIANGLES = MOST_POINTS / 3
};

static struct smx *smx_of(const struct update *u)
{
    return u->edit.file->root;
}

static struct smx_object *object_at(const struct update *u, uint32_t index)
{
    return (struct smx_object *)smx_of(u)->objects.items + index;
}

/* From the model */

static struct vec texel_at(const podfmt_image *image, const float uv[2])
{
    double u = isnan(uv[0] + uv[1]) ? 0 : uv[0], v = isnan(uv[0] + uv[1]) ? 0 : uv[1];
    size_t x = (size_t)smaller((u - floor(u)) * image->width, image->width - 1);
    size_t y = (size_t)smaller((v - floor(v)) * image->height, image->height - 1);
    const uint8_t *texel = image->rgba + 4 * (y * image->width + x);
    return vec_scale((struct vec){texel[0], texel[1], texel[2]}, 1.0 / 255);
}

static struct vec times(struct vec a, struct vec b)
{
    return (struct vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

static uint32_t byte_of(double value)
{
    return (uint32_t)round(clamp(value, 0, 1) * 255);
}

/* An SMX has only vertex colors, so the material's color and picture go into those. */
static uint32_t tint_of(const struct update *u, const podfmt_node *node, const struct facet *facet,
                        size_t corner, uint32_t vertex)
{
    const podfmt_material *material =
        (const podfmt_material *)u->model->materials.items + facet->material;
    struct vec color =
        material->color[3] > 0 ? vec_of_floats(material->color) : (struct vec){1, 1, 1};
    if (!node->colors && material->image < 0 && vec_distance(color, (struct vec){1, 1, 1}) < 0.002)
        return NO_TINT;
    if (node->colors)
        color = times(color, vec_of_floats(node->colors + 3 * (size_t)vertex));
    if (material->image >= 0)
        color =
            times(color, texel_at((const podfmt_image *)u->model->images.items + material->image,
                                  facet->uvs[corner]));
    return byte_of(color.x) << 16 | byte_of(color.y) << 8 | byte_of(color.z);
}

static void add_part(struct update *u, const struct model_part *part, struct soup *soup)
{
    const podfmt_material *materials = u->model->materials.items;
    bool textured = false;
    for (uint32_t n = 0; n < part->nodes.count; n++) {
        const podfmt_node *node = part_node(u, part, n);
        for (uint32_t t = 0, vertices[3]; t < node->triangle_count; t++) {
            struct facet facet = facet_of_node(node, t, vertices);
            struct tints tints;
            for (size_t i = 0; i < 3; i++) {
                tints.of[i] = tint_of(u, node, &facet, i, vertices[i]);
                facet.uvs[i][0] = facet.uvs[i][1] = NAN;
            }
            textured |= materials[facet.material].image >= 0;
            facet.material = 0;
            soup_add(&u->scratch, soup, &facet, &tints);
        }
    }
    soup_fits(soup, part->name, &u->edit.error);
    if (textured)
        update_warn(u, part->name,
                    "has a texture, of which an SMX holds only the colors at the vertices");
}

/* From and to the file */

static struct polygon_mesh polygons_of(struct pool *pool, const struct smx_object *object)
{
    struct mesh_point *points = pool_take(pool, object->points.count, sizeof *points);
    struct polygon *polygons = pool_take(pool, object->triangles.count, sizeof *polygons);
    if (!polygons)
        return (struct polygon_mesh){.of_lfs = true};
    for (uint32_t i = 0; i < object->points.count; i++) {
        const podfmt_smx_point *point = (const podfmt_smx_point *)object->points.items + i;
        points[i] =
            (struct mesh_point){point->position, (uint32_t)(point->bgra[2] << 16 |
                                                            point->bgra[1] << 8 | point->bgra[0])};
    }
    for (uint32_t t = 0; t < object->triangles.count; t++) {
        const uint16_t *corners = ((const podfmt_smx_triangle *)object->triangles.items)[t].points;
        polygons[t].corner_count = 3;
        for (size_t i = 0; i < 3; i++) {
            polygons[t].points[i] = corners[i];
            polygons[t].corner_count *= corners[i] < object->points.count;
        }
    }
    return (struct polygon_mesh){
        {points, object->points.count, 0}, {polygons, object->triangles.count, 0}, true};
}

static void store_sphere(struct edit *edit, struct smx_object *object)
{
    const podfmt_smx_point *points = object->points.items;
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < object->points.count; i++)
        bounds_add(&bounds, vec_of_fx(points[i].position));
    if (object->points.count == 0 || !edit_touch(edit, object, sizeof *object))
        return;
    fx_of_vec(bounds_middle(&bounds), &object->center);
    double radius = 0;
    for (uint32_t i = 0; i < object->points.count; i++)
        radius =
            larger(vec_distance(vec_of_fx(object->center), vec_of_fx(points[i].position)), radius);
    object->radius = (podfmt_fx)smaller(ceil(radius * PODFMT_FX_ONE), INT32_MAX);
}

/* A point keeps its fourth byte, and if the model gives it no color, takes a neighbor's. */
static void fill_points(const struct remesh *r, const struct smx_object *old,
                        podfmt_smx_point *points)
{
    const struct mesh_point *made = r->made.points.items;
    const struct polygon *polygons = r->made.polygons.items;
    const podfmt_smx_point *olds = old->points.items;
    for (uint32_t i = 0; i < r->made.points.count; i++) {
        uint32_t rgb = made[i].tint;
        points[i] = (podfmt_smx_point){made[i].at,
                                       {(uint8_t)rgb, (uint8_t)(rgb >> 8), (uint8_t)(rgb >> 16),
                                        old->points.count ? olds[0].bgra[3] : UINT8_MAX}};
    }
    for (uint32_t t = 0; t < r->made.polygons.count; t++) {
        const uint32_t *corners = polygons[t].points;
        for (size_t i = 0; i < 3; i++) {
            for (size_t j = 0; j < 3 && made[corners[i]].tint == NO_TINT; j++)
                if (made[corners[j]].tint != NO_TINT)
                    memcpy(points[corners[i]].bgra, points[corners[j]].bgra, 3);
            if (polygons[t].old != NO_KEY)
                points[corners[i]].bgra[3] =
                    olds[((const podfmt_smx_triangle *)old->triangles.items)[polygons[t].old]
                             .points[i]]
                        .bgra[3];
        }
    }
}

static void store_object(struct update *u, struct smx_object *object, const struct remesh *r)
{
    const struct polygon *polygons = r->made.polygons.items;
    podfmt_smx_point *points = pool_take(&u->scratch, r->made.points.count, sizeof *points);
    podfmt_smx_triangle *triangles =
        pool_take(&u->scratch, r->made.polygons.count, sizeof *triangles);
    if (!triangles)
        return;
    fill_points(r, object, points);
    for (uint32_t t = 0; t < r->made.polygons.count; t++) {
        if (polygons[t].old != NO_KEY)
            triangles[t] = ((const podfmt_smx_triangle *)object->triangles.items)[polygons[t].old];
        for (size_t i = 0; i < 3; i++)
            triangles[t].points[i] = (uint16_t)polygons[t].points[i];
    }
    edit_replace(&u->edit, &object->points, sizeof *points, points, r->made.points.count);
    edit_replace(&u->edit, &object->triangles, sizeof *triangles, triangles,
                 r->made.polygons.count);
    if (remesh_reshaped(r))
        store_sphere(&u->edit, object);
}

/* Objects */

static void add_objects(struct update *u, const struct model_part *part)
{
    struct soup soup = {0};
    add_part(u, part, &soup);
    uint32_t first = smx_of(u)->objects.count;
    for (uint32_t at = 0; at < soup.facets.count && update_ok(u); at += NEW_OBJECT_TRIANGLES) {
        uint32_t count = (uint32_t)smaller(soup.facets.count - at, NEW_OBJECT_TRIANGLES);
        const struct soup some = {{(struct facet *)soup.facets.items + at, count, 0},
                                  {(struct tints *)soup.tints.items + at, count, 0}};
        struct remesh remesh = {.old.of_lfs = true, .soup = &some};
        uint32_t end = smx_of(u)->objects.count;
        if (remesh_run(&u->scratch, &remesh) &&
            edit_splice(&u->edit, &smx_of(u)->objects, sizeof(struct smx_object), end, 0, 1))
            store_object(u, object_at(u, end), &remesh);
    }
    update_note(u, part->name, "is new, and has become object%" PRIu32 "%s", first,
                smx_of(u)->objects.count > first + 1 ? " and those after it" : "");
    update_clear_scratch(u);
}

static bool is_checkpoint(const struct smx *smx, uint32_t object)
{
    for (uint32_t i = 0; i < smx->checkpoints.count; i++)
        if (((const uint32_t *)smx->checkpoints.items)[i] == object)
            return true;
    return false;
}

/* A copy that lies within its object may be a piece that was only split off. */
static bool is_piece(struct update *u, const struct model_part *part, const podfmt_node *old)
{
    struct shape own = node_outline(u, old);
    struct bounds around = shape_extent(&own), extent = part_extent(u, part);
    return !part->triangle_count || (bounds_distance(&around, extent.low) < 0.01 &&
                                     bounds_distance(&around, extent.high) < 0.01);
}

/* Returns whether the object is to be removed. */
static bool update_object(struct update *u, uint32_t node)
{
    const podfmt_node *old = exported_node(u, node);
    struct soup soup = {0};
    for (uint32_t i = 0; i < u->parts[node].count; i++) {
        const struct model_part *part = part_at(&u->parts[node], i);
        if (!part->is_copy || is_piece(u, part, old))
            add_part(u, part, &soup);
        else
            pool_push(&u->pool, &u->newcomers, part, sizeof *part);
    }
    uint32_t index = exported_origin(u, node).item;
    struct remesh remesh = {polygons_of(&u->scratch, object_at(u, index)), &soup, .slack = 0};
    if (!remesh_run(&u->scratch, &remesh) || !remesh_changed(&remesh))
        return false;
    if (soup.facets.count == 0 && is_checkpoint(smx_of(u), index))
        update_refuse(u, old->name, "is gone, but is one of the track's checkpoints");
    if (remesh.made.points.count > MOST_POINTS)
        update_refuse(u, old->name, "has %" PRIu32 " points, but an object holds %d; split it",
                      remesh.made.points.count, MOST_POINTS);
    if (soup.facets.count == 0) {
        update_note(u, old->name, "is gone, and was removed");
        return true;
    }
    char changes[160];
    remesh_describe(&remesh, changes, sizeof changes);
    update_note(u, old->name, "changed: %s", changes);
    store_object(u, object_at(u, index), &remesh);
    return false;
}

void update_smx(struct update *u)
{
    bool *gone = pool_take(&u->pool, smx_of(u)->objects.count, sizeof *gone);
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u); i++) {
        if (exported_node(u, i)->role == PODFMT_ROLE_GROUND)
            gone[exported_origin(u, i).item] = update_object(u, i);
        else
            update_only_shown(u, i, "shows which object is a checkpoint; edit that object");
        update_clear_scratch(u);
    }
    for (uint32_t end = smx_of(u)->objects.count, start; end > 0 && update_ok(u); end = start) {
        for (start = end - 1; start > 0 && gone[start - 1] == gone[start];)
            start--;
        if (gone[start])
            edit_splice_path(&u->edit, "objects", start, end - start, 0);
    }
    for (uint32_t i = 0; i < u->newcomers.count && update_ok(u); i++)
        add_objects(u, part_at(&u->newcomers, i));
}
