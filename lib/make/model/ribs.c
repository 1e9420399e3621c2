#include "make/model/ribs.h"

/* Where a rib's sides face, anticlockwise from the front: left, up and so on, to down. */
static const struct vec facings[RIB_SIDES] = {{1, 0, 0},  {1, 1, 0},  {0, 1, 0},
                                              {-1, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

/* Widens `reaches` for the part of an edge that lies between two values of z. */
static void reach_edge(struct vec a, struct vec b, double from, double to,
                       double reaches[RIB_SIDES])
{
    if (larger(a.z, b.z) < from || smaller(a.z, b.z) > to)
        return;
    for (int end = 0; end < 2; end++) {
        struct vec at = end ? b : a;
        if (at.z < from || at.z > to)
            at = vec_between(a, b, (clamp(at.z, from, to) - a.z) / (b.z - a.z));
        for (size_t i = 0; i < RIB_SIDES; i++)
            reaches[i] = larger(reaches[i], vec_dot(at, facings[i]));
    }
}

static void add_rib(struct ribs *ribs, const struct model *body, double z, double thickness,
                    bool even)
{
    double reaches[RIB_SIDES];
    for (size_t i = 0; i < RIB_SIDES; i++)
        reaches[i] = -HUGE_VAL;
    for (size_t i = 0; i < 3 * (size_t)body->count; i++) {
        const struct model_corner *corners = body->triangles[i / 3].corners;
        reach_edge(corners[i % 3].at, corners[(i + 1) % 3].at, z - thickness / 2, z + thickness / 2,
                   reaches);
    }
    if (!isfinite(reaches[0]))
        return;
    for (size_t i = 0; i < 2 && even; i++)
        reaches[i] = reaches[4 - i] = larger(reaches[i], reaches[4 - i]);
    for (size_t i = 0; i < RIB_SIDES; i++) {
        struct vec a = facings[i], b = facings[(i + 1) % RIB_SIDES];
        double p = reaches[i], q = reaches[(i + 1) % RIB_SIDES], turn = vec_cross(a, b).z;
        ribs->corners[ribs->count][i] =
            (struct vec){(p * b.y - q * a.y) / turn, (q * a.x - p * b.x) / turn, z};
    }
    ribs->count++;
}

void ribs_around(struct ribs *ribs, const struct model *body, uint32_t stations, bool even)
{
    struct bounds bounds = model_bounds(body, ANY_GROUP);
    double step = bounds_size(&bounds).z / (stations - 1);
    ribs->count = 0;
    for (uint32_t i = 0; i < stations; i++)
        add_rib(ribs, body, bounds.low.z + step * i, step, even);
}
