/* A convex hull of few triangles. It starts as a small box, and takes in the point that adds the
 * most volume, with its mirror image, for as long as the triangles last. Each step replaces the
 * triangles that face the point by a cone from their rim, so the surface is always closed. */
#include "make/new_vob/new_vob.h"

#include <string.h>

enum {
    MOST_FACES = 2 * MOST_HULL_TRIANGLES
};

#define FLAT 1e-7 /* meters */

struct hull {
    struct vec faces[MOST_FACES][3];
    uint32_t count;
};

static double volume_before(const struct vec face[3], struct vec point)
{
    struct vec normal = vec_normal(face[0], face[1], face[2]);
    double volume = vec_dot(normal, vec_sub(point, face[0]));
    return volume > FLAT * vec_length(normal) ? volume : 0;
}

static void add_face(struct hull *hull, struct vec a, struct vec b, struct vec c)
{
    if (hull->count < MOST_FACES)
        memcpy(hull->faces[hull->count++], (const struct vec[]){a, b, c}, sizeof hull->faces[0]);
}

/* Whether the triangle beyond an edge faces the point too. */
static bool is_inner(const struct hull *hull, struct vec from, struct vec to, struct vec point)
{
    for (size_t i = 0; i < 3 * (size_t)hull->count; i++) {
        const struct vec *face = hull->faces[i / 3];
        if (vec_distance(face[i % 3], to) == 0 && vec_distance(face[(i + 1) % 3], from) == 0)
            return volume_before(face, point) > 0;
    }
    return false;
}

static struct hull with_point(const struct hull *hull, struct vec point)
{
    struct hull made = {.count = 0};
    for (uint32_t f = 0; f < hull->count; f++) {
        const struct vec *face = hull->faces[f];
        if (volume_before(face, point) == 0) {
            add_face(&made, face[0], face[1], face[2]);
            continue;
        }
        for (size_t i = 0; i < 3; i++)
            if (!is_inner(hull, face[i], face[(i + 1) % 3], point))
                add_face(&made, face[i], face[(i + 1) % 3], point);
    }
    return made;
}

static struct hull hull_of_box(const struct bounds *box)
{
    struct vec a = box->low, b = box->high;
    struct vec x = {b.x, a.y, a.z}, y = {a.x, b.y, a.z}, z = {a.x, a.y, b.z};
    struct hull hull = {{{a, y, x}, {a, x, z}, {a, z, y}, {x, y, z}}, 4};
    const struct vec rest[] = {{b.x, b.y, a.z}, {b.x, a.y, b.z}, {a.x, b.y, b.z}, b};
    for (size_t i = 0; i < COUNT_OF(rest); i++)
        hull = with_point(&hull, rest[i]);
    return hull;
}

static bool find_best(const struct hull *hull, const struct vec *points, uint32_t count,
                      struct vec *best)
{
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double volume = 0;
        for (uint32_t f = 0; f < hull->count; f++)
            volume += volume_before(hull->faces[f], points[i]);
        if (volume > most) {
            most = volume;
            *best = points[i];
        }
    }
    return most > 0;
}

static uint32_t list_triangles(const struct hull *hull, struct model_triangle *triangles)
{
    for (size_t i = 0; i < 3 * (size_t)hull->count; i++)
        triangles[i / 3].corners[i % 3].at = hull->faces[i / 3][i % 3];
    return hull->count;
}

uint32_t build_hull(const struct vec *points, uint32_t count, const struct bounds *core,
                    uint32_t drawn, uint32_t stored, struct model_triangle *triangles)
{
    struct hull hull = hull_of_box(core), fitting = hull;
    struct vec best = {0, 0, 0};
    /* A step may swallow corners, so one that has too many need not be the last. */
    for (uint32_t step = 0; step < count && hull.count <= MOST_HULL_TRIANGLES &&
                            find_best(&hull, points, count, &best);
         step++) {
        hull = with_point(&hull, best);
        hull = with_point(&hull, vec_mirror(best));
        if (hull.count <= drawn &&
            count_as_stored(triangles, list_triangles(&hull, triangles)) <= stored)
            fitting = hull;
    }
    return list_triangles(&fitting, triangles);
}
