/* Puts a batch's triangles into its object, and what does not fit there into new ones. */
#include "make/vob_rewrite.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_POINTS = 16383,
    MAX_TRIANGLES = 65535,
    TYPE_BODY = 0,
    TYPE_PART = 3,
    POINT_HAS_TWIN = 1,
    POINT_ON_CENTER_LINE = 2,
    USUAL_NORMAL_WEIGHT = 1,
    CENTER_LINE_NOISE = 1 /* steps of fixed point */
};

struct working_point {
    podfmt_vob_point point;
    bool stays;
    uint16_t number; /* once those that do not stay are gone */
};

struct working_triangle {
    podfmt_vob_triangle triangle; /* its points hold only PODFMT_VOB_NEGATE_X */
    uint32_t points[3];
};

/* An object while it is being filled. */
struct filling {
    struct vob_batch *batch;
    struct edit *edit;
    struct pool *pool;
    uint32_t object;
    struct list points, triangles;        /* the old points and the new; the new triangles */
    struct key_set places;                /* podfmt_vec3 */
    struct list point_at;                 /* for each place, the index of a point there */
    uint32_t point_count, triangle_count; /* that the object will have */
    uint32_t *colors;                     /* by material, a color plus 1 */
};

bool vob_number_points(struct vob_batch *batch, struct key_set *cells, struct vob_facet *facet,
                       bool fold)
{
    for (size_t i = 0; i < 3; i++) {
        podfmt_vec3 point;
        if (!fx_of_vec(facet->at[i], &point))
            return false;
        bool negated = fold && point.x < 0;
        if (fold)
            point.x = abs(point.x) > CENTER_LINE_NOISE ? abs(point.x) : 0;
        uint32_t number = weld_point(batch->pool, &batch->points, cells, point);
        if (!pool_ok(batch->pool))
            return false;
        facet->points[i] = 2 * number + (negated && batch_point(batch, 2 * number).x != 0);
    }
    return true;
}

static void add_point(struct filling *f, const struct working_point *point)
{
    if (key_set_add(f->pool, &f->places, &point->point.position) == f->point_at.count)
        pool_push(f->pool, &f->point_at, &f->points.count, sizeof(uint32_t));
    pool_push(f->pool, &f->points, point, sizeof *point);
}

static void mark_points(struct filling *f, const struct vob_object *object, bool replaced)
{
    const podfmt_vob_triangle *triangles = object->triangles.items;
    struct working_point *points = f->points.items;
    for (uint32_t t = 0; t < object->triangles.count; t++) {
        if (batch_replaces(f->batch, &triangles[t]) != replaced)
            continue;
        f->triangle_count += !replaced;
        for (size_t i = 0; i < 3; i++)
            if ((triangles[t].points[i] & PODFMT_VOB_POINT_MASK) < f->points.count)
                points[triangles[t].points[i] & PODFMT_VOB_POINT_MASK].stays = !replaced;
    }
}

/* Only the points that none but the replaced triangles used are given up. */
static void start_filling(struct filling *f, uint32_t index)
{
    const struct vob_object *object = vob_object_at(f->batch->vob, index);
    const podfmt_vob_point *old = object->points.items;
    f->object = index;
    f->points.count = f->triangles.count = f->point_at.count = 0;
    f->point_count = f->triangle_count = 0;
    key_set_clear(&f->places);
    memset(f->colors, 0, sizeof *f->colors * f->batch->material_count);
    for (uint32_t i = 0; i < object->points.count; i++)
        add_point(f, &(struct working_point){old[i], true, 0});
    mark_points(f, object, true);
    mark_points(f, object, false);
    const struct working_point *points = f->points.items;
    for (uint32_t i = 0; i < f->points.count; i++)
        f->point_count += points[i].stays;
}

/* The point at a place, or at its mirror image; NO_KEY if there is neither. */
static uint32_t find_point(struct filling *f, podfmt_vec3 place, bool *negated)
{
    uint32_t found = key_set_find(f->pool, &f->places, &place);
    *negated = found == NO_KEY && f->batch->folds;
    if (*negated) {
        place.x = -place.x;
        found = key_set_find(f->pool, &f->places, &place);
    }
    return found < f->point_at.count ? ((const uint32_t *)f->point_at.items)[found] : NO_KEY;
}

static bool has_room(struct filling *f, const struct vob_facet *facet)
{
    const struct working_point *points = f->points.items;
    uint32_t needed = 0;
    for (size_t i = 0; i < 3; i++) {
        bool negated;
        uint32_t point = find_point(f, batch_point(f->batch, facet->points[i]), &negated);
        needed += point == NO_KEY || !points[point].stays;
    }
    return f->triangle_count < MAX_TRIANGLES && f->point_count + needed <= MAX_POINTS;
}

static void use_point(struct filling *f, podfmt_vec3 place, struct working_triangle *triangle,
                      size_t corner)
{
    bool negated;
    uint32_t index = find_point(f, place, &negated);
    if (index == NO_KEY) {
        index = f->points.count;
        negated = false;
        add_point(f, &(struct working_point){.point.position = place});
    }
    if (!edit_ok(f->edit))
        return;
    struct working_point *point = (struct working_point *)f->points.items + index;
    f->point_count += !point->stays;
    point->stays = true;
    if ((negated || triangle->triangle.flags & PODFMT_VOB_MIRRORED) &&
        !(point->point.flags & (POINT_HAS_TWIN | POINT_ON_CENTER_LINE)))
        point->point.flags |= place.x == 0 ? POINT_ON_CENTER_LINE : POINT_HAS_TWIN;
    triangle->points[corner] = index;
    triangle->triangle.points[corner] = negated ? PODFMT_VOB_NEGATE_X : 0;
}

/* False if the object has no room for it. */
static bool add_facet(struct filling *f, const struct vob_facet *facet)
{
    uint32_t material = facet->material;
    uint32_t *color = &f->colors[material];
    if (!has_room(f, facet))
        return false;
    if (*color == 0)
        *color = vob_take_color(f->batch, f->object, material) + 1;
    if (*color == 0)
        return false;

    struct working_triangle made = {
        .triangle = {.flags = (uint8_t)((facet->ancestor.flags & ~PODFMT_VOB_MIRRORED) |
                                        (facet->twin != NO_KEY ? PODFMT_VOB_MIRRORED : 0)),
                     .layer = f->batch->layer,
                     .color = (uint8_t)(*color - 1),
                     .normal_weight =
                         facet->has_ancestor ? facet->ancestor.normal_weight : USUAL_NORMAL_WEIGHT,
                     .lod = f->batch->lod,
                     .group = facet->group}};
    for (size_t i = 0; i < 3; i++)
        use_point(f, batch_point(f->batch, facet->points[i]), &made, i);
    f->triangle_count++;
    pool_push(f->pool, &f->triangles, &made, sizeof made);
    return true;
}

static void write_points(struct filling *f, struct vob_object *object)
{
    struct working_point *points = f->points.items;
    podfmt_vob_point *kept = pool_take(f->pool, f->points.count, sizeof *kept);
    uint32_t count = 0;
    for (uint32_t i = 0; kept && i < f->points.count; i++) {
        points[i].number = (uint16_t)count;
        if (points[i].stays)
            kept[count++] = points[i].point;
    }
    edit_replace(f->edit, &object->points, sizeof *kept, kept, count);
}

/* A reference to a point that was never there must not come to mean a new one. */
static podfmt_vob_triangle renumbered(const struct filling *f, podfmt_vob_triangle triangle,
                                      uint32_t old_point_count)
{
    const struct working_point *points = f->points.items;
    for (size_t i = 0; i < 3; i++) {
        uint32_t index = triangle.points[i] & PODFMT_VOB_POINT_MASK;
        triangle.points[i] &= (uint16_t)~PODFMT_VOB_POINT_MASK;
        triangle.points[i] |=
            index < old_point_count ? points[index].number : (uint16_t)PODFMT_VOB_POINT_MASK;
    }
    return triangle;
}

/* The new triangles stand where the first replaced one did. */
static void finish_filling(struct filling *f)
{
    struct vob_object *object = vob_object_at(f->batch->vob, f->object);
    uint32_t old_point_count = object->points.count, count = 0, gap = NO_KEY;
    write_points(f, object);
    podfmt_vob_triangle *all = pool_take(f->pool, f->triangle_count, sizeof *all);
    if (!all)
        return;
    const podfmt_vob_triangle *old = object->triangles.items;
    for (uint32_t t = 0; t <= object->triangles.count; t++) {
        if (t < object->triangles.count && !batch_replaces(f->batch, &old[t])) {
            all[count++] = renumbered(f, old[t], old_point_count);
        } else if (gap == NO_KEY) {
            gap = count;
            count += f->triangles.count;
        }
    }
    const struct working_point *points = f->points.items;
    const struct working_triangle *made = f->triangles.items;
    uint16_t groups = object->group_count;
    for (uint32_t t = 0; t < f->triangles.count; t++) {
        all[gap + t] = made[t].triangle;
        for (size_t i = 0; i < 3; i++)
            all[gap + t].points[i] |= points[made[t].points[i]].number;
        if (made[t].triangle.group >= groups)
            groups = (uint16_t)(made[t].triangle.group + 1);
    }
    edit_replace(f->edit, &object->triangles, sizeof *all, all, count);
    edit_store(f->edit, &object->group_count, &groups, sizeof groups);
}

/* What nobody has described comes from the batch's object, which is the body for a new node. */
static struct vob_object object_like(const struct vob_batch *batch)
{
    const struct vob_object *like = vob_object_at(batch->vob, batch->object);
    struct vob_object made = {.flags = like->flags,
                              .reserved_11 = like->reserved_11,
                              .type = like->type == TYPE_BODY ? TYPE_PART : like->type,
                              .side_mode = like->side_mode,
                              .reserved_15 = like->reserved_15,
                              .reserved_position = like->reserved_position,
                              .spliced = like->spliced};
    vob_set_name(made.name, sizeof made.name, batch->name);
    if (batch->object == 0 || !batch->replaces)
        made.flags &= (uint8_t)~PODFMT_VOB_MIRRORED;
    if (batch->object == 0)
        return made;
    made.position = like->position;
    memcpy(made.rotation, like->rotation, sizeof made.rotation);
    if (batch->flipped) {
        made.position.x = (podfmt_fx)(0 - (uint32_t)made.position.x);
        made.rotation[1] = (int16_t)-made.rotation[1];
        made.rotation[2] = (int16_t)-made.rotation[2];
    }
    return made;
}

static void start_new_object(struct filling *f)
{
    struct vob *vob = f->batch->vob;
    struct vob_object made = object_like(f->batch);
    struct list distances = vob_object_at(vob, f->batch->object)->lod_distances;
    uint32_t index = vob->objects.count, needed = f->batch->lod + 1u;
    if (!edit_resize(f->edit, &vob->objects, sizeof made, index + 1))
        return;
    *vob_object_at(vob, index) = made;
    edit_replace(f->edit, &vob_object_at(vob, index)->lod_distances, sizeof(podfmt_fx),
                 distances.items, distances.count < needed ? distances.count : needed);
    start_filling(f, index);
}

void vob_store(struct vob_batch *batch)
{
    struct filling f = {.batch = batch,
                        .edit = batch->edit,
                        .pool = batch->pool,
                        .object = NO_KEY,
                        .places.key_size = sizeof(podfmt_vec3),
                        .colors = pool_take(batch->pool, batch->material_count, sizeof *f.colors)};
    if (f.colors && batch->replaces)
        start_filling(&f, batch->object);
    for (uint32_t i = 0; i < batch->count && edit_ok(f.edit); i++) {
        const struct vob_facet *facet = &batch->facets[i];
        if (facet->is_copy || (f.object != NO_KEY && add_facet(&f, facet)))
            continue;
        if (f.object != NO_KEY)
            finish_filling(&f);
        start_new_object(&f);
        if (edit_ok(f.edit))
            add_facet(&f, facet);
    }
    if (f.object != NO_KEY && edit_ok(f.edit))
        finish_filling(&f);
}
