/* Cuts a polygon into triangles. A convex one becomes a fan. Of any other, ears are clipped:
 * corners whose triangle turns the polygon's way and holds no other corner. */
#include "exchange/reading/mesh.h"

struct link {
    uint32_t before, after;
};

struct polygon {
    struct model *model;
    const float *positions;
    const uint32_t *corners;
    uint32_t count;
    struct vec normal;
    struct link *ring; /* of the corners that are left */
};

static struct vec corner_at(const struct polygon *polygon, uint32_t corner)
{
    return vec_of_floats(polygon->positions + 3 * (size_t)polygon->corners[corner]);
}

/* Above 0 where the three turn the polygon's way. */
static double turn_of(const struct polygon *polygon, struct vec a, struct vec b, struct vec c)
{
    return vec_dot(vec_normal(a, b, c), polygon->normal);
}

static struct vec normal_of(const struct polygon *polygon)
{
    struct vec sum = {0}, first = corner_at(polygon, 0);
    for (uint32_t i = 2; i < polygon->count; i++)
        sum = vec_add(sum, vec_normal(first, corner_at(polygon, i - 1), corner_at(polygon, i)));
    return sum;
}

static bool is_convex(const struct polygon *polygon)
{
    uint32_t count = polygon->count;
    for (uint32_t i = 0; i < count; i++)
        if (turn_of(polygon, corner_at(polygon, i), corner_at(polygon, (i + 1) % count),
                    corner_at(polygon, (i + 2) % count)) <= 0)
            return false;
    return true;
}

static bool same_place(struct vec a, struct vec b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The outline passes twice through the ends of a bridge to a hole, so those do not count. */
static bool is_ear(const struct polygon *polygon, uint32_t tip)
{
    const struct link *ring = polygon->ring;
    struct vec a = corner_at(polygon, ring[tip].before), b = corner_at(polygon, tip),
               c = corner_at(polygon, ring[tip].after);
    if (same_place(a, b) || same_place(b, c) || same_place(a, c))
        return true;
    if (turn_of(polygon, a, b, c) <= 0)
        return false;
    uint32_t at = ring[ring[tip].after].after, steps = 0;
    for (; at != ring[tip].before; at = ring[at].after, steps++) {
        struct vec point = corner_at(polygon, at);
        if (turn_of(polygon, c, a, point) >= 0 && turn_of(polygon, a, b, point) >= 0 &&
            turn_of(polygon, b, c, point) >= 0 && !same_place(point, a) && !same_place(point, b) &&
            !same_place(point, c))
            break;
    }
    model_work(polygon->model, steps);
    return at == ring[tip].before;
}

static void clip_ears(struct polygon *polygon, uint32_t *indices)
{
    struct link *ring = polygon->ring;
    uint32_t count = polygon->count, tip = 1;
    for (uint32_t i = 0; i < count; i++)
        ring[i] = (struct link){(i + count - 1) % count, (i + 1) % count};
    for (uint32_t left = count; left > 2; left--) {
        /* An outline that crosses itself may have no ear. Then any corner must do. */
        for (uint32_t tried = 0; left > 3 && tried < left && !is_ear(polygon, tip); tried++) {
            if (!model_work(polygon->model, 1))
                return;
            tip = ring[tip].after;
        }
        if (!model_ok(polygon->model))
            return;
        const struct link link = ring[tip];
        *indices++ = polygon->corners[link.before];
        *indices++ = polygon->corners[tip];
        *indices++ = polygon->corners[link.after];
        ring[link.before].after = link.after;
        ring[link.after].before = link.before;
        tip = link.after;
    }
}

void mesh_add_polygon(struct mesh *mesh, const uint32_t *corners, uint32_t count, uint32_t material)
{
    struct polygon polygon = {.model = mesh->model,
                              .positions = (const float *)mesh->attributes[POSITIONS].data,
                              .corners = corners,
                              .count = count};
    uint32_t *indices = mesh_triangles(mesh, count - 2, material);
    if (!indices)
        return;
    if (count > 3)
        polygon.normal = normal_of(&polygon);
    if (vec_dot(polygon.normal, polygon.normal) > 0 && !is_convex(&polygon)) {
        polygon.ring = job_take(mesh->model->job, count, sizeof *polygon.ring);
        if (polygon.ring)
            clip_ears(&polygon, indices);
        job_free(mesh->model->job, polygon.ring);
        return;
    }
    for (uint32_t i = 2; i < count; i++) {
        *indices++ = corners[0];
        *indices++ = corners[i - 1];
        *indices++ = corners[i];
    }
}
