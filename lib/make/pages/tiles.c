/* A page cannot tile, so a triangle over several tiles of its picture is cut at their edges. If
 * that would make too many facets, the largest are cut at every second edge, or every fourth, and
 * their charts hold the picture so many times. */
#include "make/pages/packer.h"

#define OVERHANG 0.004 /* of a tile: so much past an edge is taken for the edge */
#define NARROW 0.125   /* of a tile: such a triangle across an edge only widens its chart */

/* How a triangle is cut along an axis: at the multiples of `period` from `first` on. */
struct cuts {
    double period, first;
    uint32_t parts;
};

static struct cuts cuts_of(struct span span, double period)
{
    double first = floor((span.low + OVERHANG) / period);
    double parts = ceil((span.high - OVERHANG) / period) - first;
    if (parts <= 1 || span.high - span.low <= NARROW * period)
        return (struct cuts){period, 0, 1};
    return (struct cuts){period, first, (uint32_t)parts};
}

/* The finest cuts that make at most `most` parts. Returns about how many facets they add. */
static double plan(const struct paint_triangle *triangle, double most, struct cuts cuts[2])
{
    struct span spans[2] = {span_of(triangle->uvs, 0), span_of(triangle->uvs, 1)};
    for (int axis = 0; axis < 2; axis++)
        cuts[axis] = cuts_of(spans[axis], 1);
    while ((double)cuts[0].parts * cuts[1].parts > most) {
        int axis = cuts[0].parts == 1 || (cuts[1].parts > 1 && cuts[1].period < cuts[0].period);
        cuts[axis] = cuts_of(spans[axis], 2 * cuts[axis].period);
    }
    /* Half of the box's parts are met, and those along the edges have more corners. */
    double across = cuts[0].parts, down = cuts[1].parts;
    return across * down - 1 + 2 * (across + down - 2);
}

static double most_parts(const struct packer *p)
{
    const struct paint_order *order = p->order;
    uint32_t most = 1 << 16;
    for (; most > 1; most /= 2) {
        double added = 0;
        struct cuts cuts[2];
        for (uint32_t i = 0; i < order->triangle_count && added <= order->most_cuts; i++)
            if (p->coats[i].kind == COAT_TEXTURE)
                added += plan(&order->triangles[i], most, cuts);
        if (added <= order->most_cuts)
            break;
    }
    return most;
}

/* A convex part of a triangle. Four cuts add at most four corners. */
struct polygon {
    struct vertex {
        double uv[2];
        struct vec shares;
    } corners[8];
    int count;
};

/* What lies above `edge` for a `side` of 1, and below it for -1. */
static struct polygon clipped(const struct polygon *from, int axis, double edge, int side)
{
    struct polygon to = {.count = 0};
    for (int i = 0; i < from->count && to.count < 7; i++) {
        const struct vertex *a = &from->corners[i], *b = &from->corners[(i + 1) % from->count];
        double here = side * (a->uv[axis] - edge), there = side * (b->uv[axis] - edge);
        if (here >= -1e-6)
            to.corners[to.count++] = *a;
        if (smaller(here, there) < -1e-6 && larger(here, there) > 1e-6) {
            double part = here / (here - there);
            struct vertex *cut = &to.corners[to.count++];
            cut->shares = vec_between(a->shares, b->shares, part);
            cut->uv[axis] = edge;
            cut->uv[!axis] = a->uv[!axis] + (b->uv[!axis] - a->uv[!axis]) * part;
        }
    }
    return to;
}

static struct polygon part_of(struct polygon polygon, int axis, struct cuts cuts, uint32_t part)
{
    if (part > 0)
        polygon = clipped(&polygon, axis, (cuts.first + part) * cuts.period, 1);
    if (part + 1 < cuts.parts)
        polygon = clipped(&polygon, axis, (cuts.first + part + 1) * cuts.period, -1);
    return polygon;
}

/* Moves a piece by whole tiles to the first, and from tiles to pixels. */
static void place_piece(struct piece *piece, const struct vertex *corners[3],
                        const podfmt_image *image)
{
    for (int axis = 0; axis < 2; axis++) {
        double a = corners[0]->uv[axis], b = corners[1]->uv[axis], c = corners[2]->uv[axis];
        double low = smaller(a, smaller(b, c)), high = larger(a, larger(b, c));
        double tile = floor(smaller(low + OVERHANG, (low + high) / 2)) - (low == 1 && high == 1);
        double end = larger(ceil(high - OVERHANG), tile + 1), size = image_size(image, axis);
        for (int i = 0; i < 3; i++)
            piece->points[i][axis] =
                (float)smaller((clamp(corners[i]->uv[axis], tile, end) - tile) * size, 1 << 28);
    }
}

static void add_facets(struct packer *p, uint32_t triangle, const struct polygon *polygon,
                       bool whole)
{
    const struct coat *coat = &p->coats[triangle];
    for (int i = 2; i < polygon->count; i++) {
        const struct vertex *corners[3] = {polygon->corners, &polygon->corners[i - 1],
                                           &polygon->corners[i]};
        double share =
            vec_dot(vec_cross(corners[0]->shares, corners[1]->shares), corners[2]->shares);
        if (share < 1e-12)
            continue;
        struct painted_facet facet = {.triangle = triangle, .whole = whole};
        for (int c = 0; c < 3; c++)
            vec_store(facet.weights[c], corners[c]->shares);
        if (coat->kind == COAT_TEXTURE) {
            double area = share * clamp(p->order->triangles[triangle].area, 1e-12, 1e12);
            struct piece piece = {.facet = p->facets.count, coat->index, (float)area};
            place_piece(&piece, corners, ((const struct look *)p->looks.items)[coat->index].image);
            pool_push(p->pool, &p->pieces, &piece, sizeof piece);
        }
        pool_push(p->pool, &p->facets, &facet, sizeof facet);
    }
}

static void cut_triangle(struct packer *p, uint32_t index, double most)
{
    const struct paint_triangle *triangle = &p->order->triangles[index];
    struct polygon whole = {.count = 3};
    for (int c = 0; c < 3; c++)
        whole.corners[c] =
            (struct vertex){{triangle->uvs[c][0], triangle->uvs[c][1]}, {c == 0, c == 1, c == 2}};
    struct cuts cuts[2];
    if (p->coats[index].kind != COAT_TEXTURE || plan(triangle, most, cuts) == 0) {
        add_facets(p, index, &whole, true);
        return;
    }
    for (uint32_t x = 0; x < cuts[0].parts; x++) {
        struct polygon column = part_of(whole, 0, cuts[0], x);
        for (uint32_t y = 0; y < cuts[1].parts; y++) {
            struct polygon part = part_of(column, 1, cuts[1], y);
            add_facets(p, index, &part, false);
        }
    }
}

bool cut_tiles(struct packer *p)
{
    uint32_t count = p->order->triangle_count;
    double most = most_parts(p);
    p->facets = (struct list){pool_take(p->pool, count, sizeof(struct painted_facet)), 0, count};
    for (uint32_t i = 0; i < count && pool_ok(p->pool); i++)
        cut_triangle(p, i, most);
    return pool_ok(p->pool);
}
