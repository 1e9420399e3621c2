/* A wheel that is simplified edge by edge gets lumpy. One that is turned anew stays round. */
#include "make/model/outline.h"
#include "make/model/simplify.h"

enum {
    MOST_SIDES = 48,
    FEWEST_WITH_SHOULDERS = 12 /* sides */
};

#define SHOULDER 0.1 /* of the radius */

struct lathe {
    struct model made;
    struct model_triangle tread; /* of the old wheel, for its paint */
    struct vec center;
    double radius, width;
    uint32_t sides;
};

struct ring {
    double x, radius; /* from the center */
    double slant;     /* of the normal, along x */
};

static struct model_corner corner_on(const struct lathe *l, struct ring ring, uint32_t side)
{
    double angle = 2 * PI * (side % l->sides) / l->sides;
    struct vec out = {0, -cosine(angle), sine(angle)};
    struct model_corner corner = l->tread.corners[0];
    corner.at = vec_add(vec_along(l->center, out, ring.radius), (struct vec){ring.x, 0, 0});
    corner.normal = vec_unit((struct vec){ring.slant, out.y, out.z});
    return corner;
}

static struct model_triangle *add_triangle(struct lathe *l, struct model_corner a,
                                           struct model_corner b, struct model_corner c)
{
    struct model_triangle *triangle = &l->made.triangles[l->made.count++];
    *triangle = l->tread;
    triangle->corners[0] = a;
    triangle->corners[1] = b;
    triangle->corners[2] = c;
    return triangle;
}

static void add_band(struct lathe *l, struct ring right, struct ring left)
{
    for (uint32_t i = 0; i < l->sides; i++) {
        add_triangle(l, corner_on(l, right, i), corner_on(l, left, i), corner_on(l, left, i + 1));
        add_triangle(l, corner_on(l, right, i), corner_on(l, left, i + 1),
                     corner_on(l, right, i + 1));
    }
}

static void add_disc(struct lathe *l, struct ring ring)
{
    bool left = ring.x > 0;
    for (uint32_t i = 2; i < l->sides; i++) {
        struct model_triangle *triangle = add_triangle(
            l, corner_on(l, ring, 0), corner_on(l, ring, i - !left), corner_on(l, ring, i - left));
        for (size_t n = 0; n < 3; n++)
            triangle->corners[n].normal = (struct vec){left ? 1 : -1, 0, 0};
    }
}

static void measure(struct lathe *l, const struct model *wheel)
{
    struct outline side;
    outline_start(&side);
    for (size_t i = 0; i < 3 * (size_t)wheel->count; i++) {
        struct vec at = wheel->triangles[i / 3].corners[i % 3].at;
        outline_add(&side, at.z, at.y);
    }
    outline_close(&side, OUTLINE_DIRECTIONS);
    struct vec hub;
    outline_area(&side, &hub);
    l->center = (struct vec){0, hub.y, hub.x};
    struct bounds bounds = model_bounds(wheel, ANY_GROUP), tire = NO_BOUNDS;
    for (size_t i = 0; i < 3 * (size_t)wheel->count; i++) {
        struct vec spoke = vec_sub(wheel->triangles[i / 3].corners[i % 3].at, l->center);
        double reach = vec_length((struct vec){0, spoke.y, spoke.z});
        if (i == 0 || reach > l->radius) {
            l->radius = reach;
            l->tread = wheel->triangles[i / 3];
        }
        if (reach >= 0.3 * bounds_size(&bounds).y)
            bounds_add(&tire, spoke);
    }
    l->center.x = bounds_middle(&tire).x;
    l->width = larger(bounds_size(&tire).x, l->radius / 100);
}

void model_turn_wheel(struct pool *pool, struct model *wheel, uint32_t most, double texel)
{
    /* A band takes two triangles for each side, and a disc two fewer than there are sides. */
    bool shoulders = (most + 4) / 8 >= FEWEST_WITH_SHOULDERS;
    struct lathe l = {*wheel,
                      .sides = (uint32_t)smaller((most + 4) >> (shoulders ? 3 : 2), MOST_SIDES)};
    measure(&l, wheel);
    l.made.count = 0;
    l.made.triangles = pool_take(pool, most, sizeof *l.made.triangles);
    if (!l.made.triangles)
        return;
    double half = l.width / 2, inset = shoulders ? smaller(SHOULDER * l.radius, half / 2) : 0;
    const struct ring rings[4] = {{-half, l.radius - inset, -2},
                                  {inset - half, l.radius, -0.3},
                                  {half - inset, l.radius, 0.3},
                                  {half, l.radius - inset, 2}};
    for (size_t i = 0; i < 3; i++)
        if (shoulders || i == 1)
            add_band(&l, rings[i], rings[i + 1]);
    add_disc(&l, rings[0]);
    add_disc(&l, rings[3]);
    model_bake(pool, &l.made, wheel, l.width / 6, texel);
    *wheel = l.made;
}
