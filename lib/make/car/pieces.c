/* The game swaps pieces one by one, so a wrecked piece must still meet its intact neighbor. Dents
 * therefore fade toward the planes between the pieces, and a corner that two share never moves. */
#include "make/car/new_car.h"
#include "make/model/car_model.h"

enum {
    PLANES = 3
};

/* Across the middle, and at each third of the length. Positive on the left or in front. */
static double beyond_plane(const struct bounds *body, size_t plane, struct vec place)
{
    if (plane == 0)
        return place.x;
    return place.z - (body->low.z + bounds_size(body).z * (double)plane / 3);
}

uint32_t piece_at(const struct bounds *body, struct vec place)
{
    return (beyond_plane(body, 0, place) > 0 ? 1u : 0u) +
           (beyond_plane(body, 1, place) > 0 ? 2u : 0u) +
           (beyond_plane(body, 2, place) > 0 ? 2u : 0u);
}

/* Cutting */

struct cutting {
    const struct bounds *body;
    double overhang;            /* an edge is cut if both its ends lie this far from the plane */
    struct model_triangle *out; /* or NULL, to count only */
    uint64_t count;
};

/* Each edge decides alone, so the two triangles that share it agree. */
static void cut_triangle(struct cutting *c, const struct model_triangle *triangle, size_t plane)
{
    for (; plane < PLANES && triangle->group == BODY_GROUP; plane++) {
        for (size_t i = 0; i < 3; i++) {
            size_t next = (i + 1) % 3;
            double a = beyond_plane(c->body, plane, triangle->corners[i].at);
            double b = beyond_plane(c->body, plane, triangle->corners[next].at);
            if (a * b >= 0 || smaller(fabs(a), fabs(b)) < c->overhang)
                continue;
            double shares[3] = {0};
            shares[i] = b / (b - a);
            shares[next] = a / (a - b);
            struct model_triangle first = *triangle, second = *triangle;
            first.corners[next] = second.corners[i] = triangle_blend(triangle, shares);
            cut_triangle(c, &first, plane);
            cut_triangle(c, &second, plane);
            return;
        }
    }
    if (c->out)
        c->out[c->count] = *triangle;
    c->count++;
}

static void cut_all(struct cutting *c, const struct model *model)
{
    c->count = 0;
    for (uint32_t t = 0; t < model->count; t++)
        cut_triangle(c, &model->triangles[t], 0);
}

bool cut_body(struct pool *pool, struct model *model, const struct bounds *body, uint32_t most)
{
    struct cutting c = {body, .overhang = vec_length(bounds_size(body)) / 100};
    for (cut_all(&c, model); c.count - model->count > most; cut_all(&c, model))
        c.overhang *= 1.5;
    c.out = pool_take(pool, c.count, sizeof *c.out);
    if (!c.out)
        return false;
    cut_all(&c, model);
    model->triangles = c.out;
    model->count = (uint32_t)c.count;
    return true;
}

/* For each corner of the model, whether several pieces meet there. */
static const bool *find_seams(struct pool *pool, const struct model *model,
                              const struct bounds *body)
{
    size_t corners = 3 * (size_t)model->count;
    uint32_t count, *points = model_weld(pool, model, &count);
    uint8_t *pieces = pool_take(pool, count, 1); /* a bit for each */
    bool *seams = pool_take(pool, corners, sizeof *seams);
    for (size_t i = 0; seams && i < corners; i++)
        pieces[points[i]] |=
            (uint8_t)(1 << piece_at(body, triangle_middle(&model->triangles[i / 3])));
    for (size_t i = 0; seams && i < corners; i++)
        seams[i] = (pieces[points[i]] & (pieces[points[i]] - 1)) != 0;
    return seams;
}

/* Dents */

#define FADE 0.08 /* of the body's size: how far from a seam a dent has its full depth */

static double ramp(double value, double from, double to)
{
    double part = clamp((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}

/* From 0 to 1, in waves of about a fifth of the car. `place` is in its lengths. */
static double crumple(struct vec place, double phase)
{
    return 0.5 + 0.3 * sine(vec_dot(place, (struct vec){17, 11, 29}) + phase) +
           0.2 * sine(vec_dot(place, (struct vec){-31, 23, 13}) + 2 * phase);
}

/* All goes inward and down, so the dented body stays within the intact one's bounds. */
static struct vec dented(const struct bounds *body, double strength, struct vec at)
{
    struct vec size = bounds_size(body), from_middle = vec_sub(at, bounds_middle(body));
    double whole = vec_length(size), along = from_middle.z / whole;
    double to_joint = smaller(fabs(beyond_plane(body, 1, at)), fabs(beyond_plane(body, 2, at)));
    double force = strength * ramp(fabs(at.x) / whole, 0, FADE) * ramp(to_joint / whole, 0, FADE);
    struct vec place = vec_scale(from_middle, 1 / whole);
    return (struct vec){at.x * (1 - 0.09 * force * crumple(place, 0)),
                        at.y - (at.y - body->low.y) * 0.1 * force * crumple(place, 2),
                        at.z - from_middle.z * 0.04 * force * ramp(fabs(along), 0.2, 0.45) *
                                   (0.6 + crumple(place, 4))};
}

/* A seam lies off its plane where there were too few triangles to cut with. Its corners would stand
 * out of a dent as spikes, so the dent fades toward them. */
const double *find_softness(struct pool *pool, const struct model *model, const struct bounds *body)
{
    size_t corners = 3 * (size_t)model->count;
    const bool *seams = find_seams(pool, model, body);
    double *softness = pool_take(pool, corners, sizeof *softness);
    double whole = vec_length(bounds_size(body));
    struct key_set pins = {.key_size = sizeof(struct vec)};
    if (!softness)
        return NULL;
    for (size_t i = 0; i < corners; i++) {
        const struct model_triangle *triangle = &model->triangles[i / 3];
        struct vec at = triangle->corners[i % 3].at;
        if (seams[i] && triangle->group == BODY_GROUP &&
            vec_distance(dented(body, 1, at), at) > whole / 200)
            key_set_add(pool, &pins, &at);
    }
    for (size_t i = 0; i < corners && pool_work(pool, pins.keys.count / 16); i++) {
        double nearest = seams[i] ? 0 : whole;
        for (uint32_t p = 0; p < pins.keys.count; p++)
            nearest = smaller(nearest, vec_distance(((const struct vec *)pins.keys.items)[p],
                                                    model->triangles[i / 3].corners[i % 3].at));
        softness[i] = ramp(nearest / whole, 0, FADE);
    }
    return softness;
}

void dent_corner(const struct bounds *body, double strength, struct model_corner *corner)
{
    double step = vec_length(bounds_size(body)) / 100;
    struct vec at = dented(body, strength, corner->at), axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = vec_sub(dented(body, strength, vec_along(corner->at, axis_vector(i), step)), at);
    corner->normal =
        frame_turn_normal(&(struct frame){axes[0], axes[1], axes[2], at}, corner->normal);
    corner->at = at;
}
