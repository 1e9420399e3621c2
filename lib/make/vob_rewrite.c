#include "make/vob_rewrite.h"

#include <inttypes.h>
#include <string.h>

enum {
    DRIVER_SIDE = 16
};

static const struct vob_material *material_of(const struct vob_batch *batch,
                                              const struct vob_facet *facet)
{
    return &batch->materials[facet->source->material];
}

/* Brings the facets from their sources into a frame, and numbers their points. */
static bool place_facets(struct vob_batch *batch, const struct frame *frame, bool fold)
{
    struct key_set cells = {.key_size = sizeof(podfmt_vec3)};
    batch->points = cells;
    for (uint32_t f = 0; f < batch->count; f++) {
        struct vob_facet *facet = &batch->facets[f];
        *facet = (struct vob_facet){
            .source = facet->source, .material = facet->source->material, .twin = NO_KEY};
        for (size_t i = 0; i < 3; i++) {
            struct vec at = vec_sub(lfs_from_scene(facet->source->at[i]), frame->origin);
            facet->at[i] = frame_turn_back(frame, at);
            facet->normals[i] = frame_turn_back(frame, lfs_from_scene(facet->source->normals[i]));
            podfmt_vec3 point;
            if (!rewrite_fix_point(batch->r, facet->at[i], &point))
                return false;
        }
        if (!vob_number_points(batch, &cells, facet, fold))
            return false;
    }
    return true;
}

/* Twins */

struct twin_key {
    uint32_t points[3]; /* from the lowest */
    uint32_t object, color, rgb;
};

static struct twin_key key_of(const struct vob_batch *batch, const struct vob_facet *facet,
                              bool mirrored)
{
    uint32_t points[3];
    for (size_t i = 0; i < 3; i++) {
        points[i] = facet->points[mirrored ? 2 - i : i];
        points[i] ^= mirrored && batch_point(batch, points[i]).x != 0;
    }
    size_t first = 0;
    for (size_t i = 1; i < 3; i++)
        if (points[i] < points[first] ||
            (points[i] == points[first] && points[(i + 1) % 3] < points[(first + 1) % 3]))
            first = i;
    const struct vob_material *material = material_of(batch, facet);
    return (struct twin_key){{points[first], points[(first + 1) % 3], points[(first + 2) % 3]},
                             material->known ? material->paint.object : NO_KEY,
                             material->known ? material->paint.color : facet->source->material,
                             material->rgb};
}

static bool was_single(const struct vob_facet *facet)
{
    return facet->has_ancestor && !(facet->ancestor.flags & PODFMT_VOB_MIRRORED);
}

/* Two that were stored apart stay so if a mirrored copy would look or behave otherwise. */
static bool may_be_twins(const struct vob_batch *batch, const struct vob_facet *a,
                         const struct vob_facet *b)
{
    const struct vob_material *material = material_of(batch, a);
    if (material->paint.mirrored || material_of(batch, b)->paint.mirrored)
        return material->paint.mirrored != material_of(batch, b)->paint.mirrored;
    if (!was_single(a) || !was_single(b))
        return true;
    const struct vob_object *object = vob_object_at(batch->vob, material->paint.object);
    return !((a->ancestor.flags | b->ancestor.flags) & DRIVER_SIDE) &&
           !vob_find_look(object, material->paint.color, true).mirrored;
}

/* Whether `a` is the one to store: the one that is not painted as a copy, or else the one further
 * toward `side`. Between the halves of a doubled object the paint tells nothing. */
static bool is_original(const struct vob_batch *batch, const struct vob_facet *a,
                        const struct vob_facet *b, bool halves, double side)
{
    bool a_mirrored = material_of(batch, a)->paint.mirrored;
    if (!halves && a_mirrored != material_of(batch, b)->paint.mirrored)
        return !a_mirrored;
    return middle_of(a->at).x * side >= middle_of(b->at).x * side;
}

/* Each facet waits, in a chain under its key, for a later one that mirrors it. */
static void pair_twins(struct vob_batch *batch, bool halves, double side)
{
    struct pool *pool = &batch->r->pool;
    struct key_set keys = {.key_size = sizeof(struct twin_key)};
    uint32_t *first = pool_take(pool, batch->count, sizeof *first); /* each is a facet, plus 1 */
    uint32_t *next = pool_take(pool, batch->count, sizeof *next);
    for (uint32_t f = 0; f < batch->count && pool_ok(pool); f++) {
        struct vob_facet *facet = &batch->facets[f];
        struct twin_key wanted = key_of(batch, facet, true), own = key_of(batch, facet, false);
        uint32_t chain = key_set_find(pool, &keys, &wanted), none = 0;
        uint32_t *link = chain == NO_KEY ? &none : &first[chain];
        while (*link && !halves && !may_be_twins(batch, facet, &batch->facets[*link - 1]) &&
               pool_work(pool, 16))
            link = &next[*link - 1];
        if (*link) {
            struct vob_facet *twin = &batch->facets[*link - 1];
            facet->twin = *link - 1;
            twin->twin = f;
            twin->is_copy = is_original(batch, facet, twin, halves, side);
            facet->is_copy = !twin->is_copy;
            *link = next[*link - 1];
        } else {
            chain = key_set_add(pool, &keys, &own);
            next[f] = first[chain];
            first[chain] = f + 1;
        }
    }
}

/* Storing */

static bool has_other_uvs(const struct vob_batch *batch, const struct vob_facet *facet)
{
    const struct vob_material *material = material_of(batch, facet);
    if (!material->known)
        return false;
    struct vob_look look = vob_find_look(vob_object_at(batch->vob, material->paint.object),
                                         material->paint.color, material->paint.mirrored);
    /* As in shape.c, a mirrored copy's uvs tell something only on the skin. */
    if (!look.textured || (material->paint.mirrored && look.page->skin != 1))
        return false;
    for (size_t i = 0; i < 3; i++) {
        double u, v;
        vob_project(&look, facet->at[i], &u, &v);
        if (!same_uv(facet->source->uvs[i], u, v))
            return true;
    }
    return false;
}

static struct frame mirror_image(struct frame frame, struct vec center)
{
    frame.origin = vec_add(center, vec_mirror(vec_sub(frame.origin, center)));
    return (struct frame){vec_scale(vec_mirror(frame.x), -1), vec_mirror(frame.y),
                          vec_mirror(frame.z), frame.origin};
}

static void store_batch(struct vob_batch *batch)
{
    struct rewrite *r = batch->r;
    struct frame frame = vob_object_frame(batch->vob, batch->object);
    if (batch->flipped)
        frame = mirror_image(frame, vob_object_frame(batch->vob, 0).origin);
    if (!rewrite_ok(r) || !place_facets(batch, &frame, r->old != NULL))
        return;
    if (r->old) {
        vob_find_ancestors(batch);
        pair_twins(batch, false, 1);
    }
    for (uint32_t f = 0; f < batch->count && !(r->differences & OTHER_UVS); f++)
        if (has_other_uvs(batch, &batch->facets[f]))
            r->differences |= OTHER_UVS;
    if (!vob_find_groups(batch))
        rewrite_warn(r, NULL,
                     "has more sharp edges at one point than 256 smoothing groups can keep apart");
    vob_store(batch);
}

/* 1 or -1: the side of the car on which a doubled object's stored triangles lie. */
static double stored_side(const struct vob_batch *batch)
{
    const struct vob_object *object = vob_object_at(batch->vob, batch->object);
    const podfmt_vob_triangle *triangles = object->triangles.items;
    struct frame frame = vob_object_frame(batch->vob, batch->object);
    double sum = 0;
    for (uint32_t t = 0; t < object->triangles.count; t++) {
        struct vec corners[3];
        if (!batch_replaces(batch, &triangles[t]) ||
            !vob_read_corners(object, &triangles[t], corners))
            continue;
        struct vec middle = middle_of(corners);
        if (triangles[t].flags & PODFMT_VOB_MIRRORED)
            middle.x = 0;
        sum += frame_turn(&frame, middle).x + vec_of_fx(object->position).x;
    }
    return sum < 0 ? -1 : 1;
}

/* The game draws this object twice, so it can hold only what both halves have. What one half has
 * alone goes into a new object that stands where that half does. */
static void store_halves(struct vob_batch *whole)
{
    struct frame car = vob_object_frame(whole->vob, 0);
    double side = stored_side(whole);
    if (!place_facets(whole, &car, true))
        return;
    pair_twins(whole, true, side);
    for (int part = 0; part < 3 && rewrite_ok(whole->r); part++) {
        struct vob_batch batch = *whole;
        batch.replaces = part == 0;
        batch.flipped = part == 2;
        batch.facets = pool_take(&whole->r->pool, whole->count, sizeof *batch.facets);
        batch.count = 0;
        for (uint32_t f = 0; batch.facets && f < whole->count; f++) {
            const struct vob_facet *facet = &whole->facets[f];
            int home = facet->twin != NO_KEY ? 0 : middle_of(facet->at).x * side >= 0 ? 1 : 2;
            if (home == part && !facet->is_copy)
                batch.facets[batch.count++] = *facet;
        }
        store_batch(&batch);
    }
}

static bool has_triangles(const struct vob_object *object, uint32_t lod)
{
    const podfmt_vob_triangle *triangles = object->triangles.items;
    for (uint32_t t = 0; t < object->triangles.count; t++)
        if (triangles[t].lod == lod)
            return true;
    return false;
}

static void warn_of_other_lods(struct rewrite *r, const struct vob_object *object)
{
    static const char *const names[] = {"the visible model", "the shadow", "the collision hull"};
    const char *stale[2] = {"", ""};
    size_t count = 0;
    for (uint32_t lod = 0; lod < COUNT_OF(names) && count < 2; lod++)
        if (lod != r->scene->lod && has_triangles(object, lod))
            stale[count++] = names[lod];
    if (count)
        rewrite_warn(r, NULL, "%s %s%s%s%s", r->old ? "keeps its old shape in" : "is no part of",
                     stale[0], count == 2 ? " and " : "", stale[1],
                     r->scene->lod == 0 ? "; --rebuild builds them anew" : "");
}

/* Finds the object and the layer that the node's name, or else its `layer`, stands for. */
static bool find_place(struct rewrite *r, struct vob_batch *batch)
{
    uint32_t object, layer;
    bool named = read_vob_node(r->node->name, &object, &layer);
    if (named && (!r->old || object >= batch->vob->objects.count))
        return rewrite_refuse(r, r->old ? PODFMT_ERROR_ARGUMENT : PODFMT_ERROR_PATH,
                              "is named like a layer of an object, but is not one of this model; "
                              "give a new object a name of its own");
    if (!named && (r->node->layer < -1 || r->node->layer >= VOB_LAYERS))
        return rewrite_refuse(r, PODFMT_ERROR_ARGUMENT, "has a layer that is not from 0 to 31");
    batch->object = named ? object : 0;
    batch->layer = (uint8_t)(named ? layer : r->node->layer < 0 ? 0 : (uint32_t)r->node->layer);
    batch->replaces = named;
    return true;
}

static void replace_triangles(struct rewrite *r)
{
    struct vob_batch batch = {.edit = &r->edit,
                              .pool = &r->pool,
                              .vob = r->edit.file->root,
                              .name = r->node->name,
                              .r = r,
                              .material_count = r->material_count,
                              .folds = r->old != NULL,
                              .lod = (uint8_t)r->scene->lod,
                              .count = r->given.count};
    batch.facets = pool_take(&r->pool, batch.count, sizeof *batch.facets);
    if (!batch.facets || !find_place(r, &batch) || !vob_read_materials(&batch))
        return;
    for (uint32_t f = 0; f < batch.count; f++)
        batch.facets[f].source = &r->given.facets[f];

    uint32_t objects = batch.vob->objects.count;
    if (vob_is_doubled(batch.vob, batch.object))
        store_halves(&batch);
    else
        store_batch(&batch);
    edit_conform(&r->edit);
    r->changed = true;
    if (r->old && batch.vob->objects.count > objects)
        rewrite_warn(r, NULL,
                     "does not all fit in its object; the rest is new, from objects[%" PRIu32
                     "] on",
                     objects);
    warn_of_other_lods(r, vob_object_at(batch.vob, batch.object));
}

void rewrite_vob_node(struct rewrite *r)
{
    if (r->differences & (OTHER_TRIANGLES | OTHER_NORMALS))
        replace_triangles(r);
    if (r->differences & OTHER_UVS)
        rewrite_warn(r, NULL,
                     "has texture coordinates that are not stored: a VOB projects its textures by "
                     "its mappings, which stay where they were");
}
