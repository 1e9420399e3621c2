/* Whether a car's wheels have a size, and whether what stands in for its body still fits it. */
#include "check/check.h"
#include "core/number.h"
#include "lfs/vob.h"
#include "pod/car.h"

#include <inttypes.h>

#define REBUILD "; import --rebuild builds it anew"
#define PART_OF_THE_BODY 0.25 /* by which a side may be off */
#define LEAST_SLACK 0.25      /* meters */
#define AERIAL 0.75 /* meters: a VOB's hull leaves out an aerial, and takes in a driver's head */
#define FLAT HUGE_VAL

static bool is_empty(const struct bounds *bounds)
{
    return bounds->low.x > bounds->high.x;
}

/* How far a side lies from the body's on one axis, if that is too far. The body ends anywhere
 * from the range `inner` to `outer`. */
static double misfit_along(const double sides[2], const double inner[2], const double outer[2])
{
    double off = larger(larger(outer[0] - sides[0], sides[0] - inner[0]),
                        larger(sides[1] - outer[1], inner[1] - sides[1]));
    return off > larger(LEAST_SLACK, PART_OF_THE_BODY * (outer[1] - outer[0])) ? off : 0;
}

#define RANGE(bounds, axis) ((const double[]){(bounds)->low.axis, (bounds)->high.axis})

/* A body without and with what sticks out of it. */
struct body {
    struct bounds inner, outer;
};

/* 0 for a shape that fits, and for an empty one. */
static double misfit(const struct bounds *shape, const struct body *body, double height_slack)
{
    const struct bounds *inner = &body->inner, *outer = &body->outer;
    if (is_empty(shape) || is_empty(inner))
        return 0;
    double x = misfit_along(RANGE(shape, x), RANGE(inner, x), RANGE(outer, x));
    double y = misfit_along(RANGE(shape, y), RANGE(inner, y), RANGE(outer, y));
    double z = misfit_along(RANGE(shape, z), RANGE(inner, z), RANGE(outer, z));
    return larger(larger(x, y), z > height_slack ? z : 0);
}

/* POD */

static void add_mesh(struct bounds *bounds, const struct mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertices.count; i++)
        bounds_add(bounds, vec_of_fx(((const podfmt_vec3 *)mesh->vertices.items)[i]));
}

/* The file does not say how high the wheels are: they may reach a radius under the body. */
static struct body body_of(const struct car *car)
{
    struct body body = {NO_BOUNDS, NO_BOUNDS};
    for (size_t i = 0; i < PIECES; i++)
        add_mesh(&body.inner, &car->body_sets[0].pieces[i].mesh);
    body.outer = body.inner;
    for (size_t i = 0; i < WHEELS; i++) {
        struct vec center = vec_of_fx(car->params.wheels[i].position);
        double radius = (double)car->params.wheels[i].radius / PODFMT_FX_ONE;
        for (int side = -1; side <= 1; side += 2)
            bounds_add(&body.outer,
                       (struct vec){center.x + side * radius, center.y + side * radius / 2,
                                    body.inner.low.z - radius});
    }
    return body;
}

void check_car(struct check *c)
{
    const struct car *car = c->file->root;
    struct body body = body_of(car);
    check_pod_meshes(c);
    if (car->container.unread.part)
        return; /* the parameters may be among what was not read */
    for (uint32_t i = 0; i < WHEELS; i++)
        if (car->params.wheels[i].radius <= 0 &&
            (!is_empty(&body.inner) || car->wheels[i].mesh.vertices.count > 0))
            check_warn(c, path_of("params.wheels[%" PRIu32 "].radius", i).text,
                       "is %s: the wheel has no size", fx_text(car->params.wheels[i].radius).text);

    for (uint32_t i = 0; i < COUNT_OF(car->proxies); i++) {
        struct bounds proxy = NO_BOUNDS;
        add_mesh(&proxy, &car->proxies[i].solid.mesh);
        double off = misfit(&proxy, &body, 0);
        if (off > 0)
            check_warn(c, path_of("proxies[%" PRIu32 "]", i).text,
                       "no longer fits the body: a side is %s m off" REBUILD,
                       real_text(off, 2).text);
    }

    struct bounds shadow = NO_BOUNDS;
    add_mesh(&shadow, &car->shadows[0]);
    add_mesh(&shadow, &car->shadows[1]);
    double off = misfit(&shadow, &body, FLAT);
    if (off > 0)
        check_warn(c, "shadows",
                   "has an outline that no longer fits the body: a side is %s m off" REBUILD,
                   real_text(off, 2).text);
}

/* Live for Speed */

enum {
    LODS = 3
};

/* Both halves count, whichever are drawn. */
static void add_object(struct bounds lods[LODS], const struct vob_object *object, struct vec origin)
{
    const podfmt_vob_triangle *triangles = object->triangles.items;
    const podfmt_vob_point *points = object->points.items;
    for (uint32_t i = 0; i < object->triangles.count; i++)
        for (int corner = 0; corner < 3 && triangles[i].lod < LODS; corner++) {
            uint32_t index = triangles[i].points[corner] & PODFMT_VOB_POINT_MASK;
            if (index >= object->points.count)
                continue;
            struct vec point = vec_add(vec_of_fx(points[index].position), origin);
            bounds_add(&lods[triangles[i].lod], point);
            bounds_add(&lods[triangles[i].lod], vec_mirror(point));
        }
}

/* Objects that are turned are small parts, such as a steering wheel, and do not count. */
void check_vob(struct check *c)
{
    const struct vob *vob = c->file->root;
    const struct vob_object *objects = vob->objects.items;
    struct bounds lods[LODS] = {NO_BOUNDS, NO_BOUNDS, NO_BOUNDS};
    add_object(lods, &objects[0], (struct vec){0});
    struct body body = {.inner = lods[0]};
    for (const struct vob_object *part = objects + 1; part < objects + vob->objects.count; part++)
        if (!part->rotation[0] && !part->rotation[1] && !part->rotation[2])
            add_object(lods, part, vec_of_fx(part->position));
    body.outer = lods[0];
    double shadow = misfit(&lods[1], &body, FLAT), hull = misfit(&lods[2], &body, AERIAL);
    if (shadow > 0)
        check_warn(c, "objects",
                   "has a shadow mesh that no longer fits the body: a side is %s m off" REBUILD,
                   real_text(shadow, 2).text);
    if (hull > 0)
        check_warn(c, "objects",
                   "has a collision hull that no longer fits the body: a side is %s m off" REBUILD,
                   real_text(hull, 2).text);
}
