#include "make/track/soup.h"

#include <string.h>

#define PAGE_MARGIN (1.0 / 512) /* half a texel */

bool soup_add(struct pool *pool, struct soup *soup, const struct facet *facet,
              const struct tints *tints)
{
    if (pool_push(pool, &soup->tints, tints, sizeof *tints))
        pool_push(pool, &soup->facets, facet, sizeof *facet);
    return pool_ok(pool);
}

struct facet facet_of_node(const podfmt_node *node, uint32_t triangle, uint32_t vertices[3])
{
    struct frame frame = frame_of_transform(node->transform);
    bool mirrors = frame_mirrors(&frame);
    struct facet facet = {.material = node->materials[triangle]};
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = node->indices[3 * (size_t)triangle + (mirrors ? 2 - i : i)];
        vertices[i] = (uint32_t)vertex;
        facet.at[i] = frame_place(&frame, vec_of_floats(node->positions + 3 * vertex));
        facet.uvs[i][0] = node->uvs ? node->uvs[2 * vertex] : NAN;
        facet.uvs[i][1] = node->uvs ? node->uvs[2 * vertex + 1] : NAN;
    }
    return facet;
}

static struct facet facet_placed(const struct facet *facet, const struct frame *frame, bool mirrors)
{
    struct facet placed = {.material = facet->material};
    for (size_t i = 0; i < 3; i++) {
        size_t from = mirrors ? 2 - i : i;
        placed.at[i] = frame_place(frame, facet->at[from]);
        memcpy(placed.uvs[i], facet->uvs[from], sizeof placed.uvs[i]);
    }
    return placed;
}

struct shape shape_placed(struct pool *pool, const struct shape *shape, const struct frame *frame)
{
    struct shape placed = {.facets = pool_take(pool, shape->count, sizeof *shape->facets)};
    for (bool mirrors = frame_mirrors(frame); placed.facets && placed.count < shape->count;
         placed.count++)
        placed.facets[placed.count] = facet_placed(&shape->facets[placed.count], frame, mirrors);
    return placed;
}

void soup_place(struct soup *soup, const struct frame *frame)
{
    struct facet *facets = soup->facets.items;
    struct tints *tints = soup->tints.items;
    bool mirrors = frame_mirrors(frame);
    for (uint32_t i = 0; i < soup->facets.count; i++) {
        facets[i] = facet_placed(&facets[i], frame, mirrors);
        if (mirrors)
            tints[i] = (struct tints){{tints[i].of[2], tints[i].of[1], tints[i].of[0]}};
    }
}

struct bounds shape_extent(const struct shape *shape)
{
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t f = 0; f < shape->count; f++)
        for (size_t i = 0; i < 3; i++)
            bounds_add(&bounds, shape->facets[f].at[i]);
    return bounds;
}

/* Cutting at the edges of tiles */

struct spot {
    struct vec at;
    double uv[2], tint;
};

/* Each of four cuts adds one corner to a triangle, or more only through rounding. */
struct piece_of_tile {
    struct spot spots[12];
    uint32_t count;
};

/* Keeps what has its uv at or past `edge`, in the direction of `sign`. */
static struct piece_of_tile cut(const struct piece_of_tile *whole, size_t axis, double edge,
                                double sign)
{
    struct piece_of_tile kept = {.count = 0};
    for (uint32_t i = 0; i < whole->count && kept.count + 2 <= COUNT_OF(kept.spots); i++) {
        const struct spot *a = &whole->spots[i], *b = &whole->spots[(i + 1) % whole->count];
        double from = sign * (a->uv[axis] - edge), to = sign * (b->uv[axis] - edge);
        if (from >= 0)
            kept.spots[kept.count++] = *a;
        if (from * to >= 0)
            continue;
        double part = from / (from - to);
        struct spot *spot = &kept.spots[kept.count++];
        spot->at = vec_between(a->at, b->at, part);
        spot->uv[axis] = edge;
        spot->uv[!axis] = a->uv[!axis] + (b->uv[!axis] - a->uv[!axis]) * part;
        spot->tint = a->tint + (b->tint - a->tint) * part;
    }
    return kept;
}

static void add_piece(struct pool *pool, struct soup *soup, const struct piece_of_tile *piece,
                      const double tile[2], uint32_t material)
{
    for (uint32_t fan = 1; fan + 1 < piece->count; fan++) {
        struct facet facet = {.material = material};
        struct tints tints;
        for (uint32_t i = 0; i < 3; i++) {
            const struct spot *spot = &piece->spots[i ? fan + i - 1 : 0];
            facet.at[i] = spot->at;
            for (size_t axis = 0; axis < 2; axis++)
                facet.uvs[i][axis] = (float)clamp(spot->uv[axis] - tile[axis], 0, 1);
            tints.of[i] = (uint32_t)round(spot->tint);
        }
        soup_add(pool, soup, &facet, &tints);
    }
}

/* The tiles that a facet covers along one axis. What juts out by a hair stays with its neighbor. */
struct span {
    double first, count;
};

static struct span span_of(const struct facet *facet, size_t axis)
{
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t i = 0; i < 3; i++) {
        low = smaller(facet->uvs[i][axis], low);
        high = larger(facet->uvs[i][axis], high);
    }
    if (low >= -PAGE_MARGIN && high <= 1 + PAGE_MARGIN)
        return (struct span){0, 1};
    double first = floor(low + PAGE_MARGIN);
    return (struct span){first, larger(ceil(high - PAGE_MARGIN) - first, 1)};
}

static struct piece_of_tile cut_out(const struct piece_of_tile *whole, size_t axis,
                                    struct span span, uint32_t tile)
{
    struct piece_of_tile piece = tile ? cut(whole, axis, span.first + tile, 1) : *whole;
    return tile + 1 < span.count ? cut(&piece, axis, span.first + tile + 1, -1) : piece;
}

bool soup_add_tiled(struct pool *pool, struct soup *soup, const struct facet *facet,
                    const struct tints *tints)
{
    struct span columns = span_of(facet, 0), rows = span_of(facet, 1);
    if (columns.count * rows.count > MOST_TILES)
        return false;
    struct piece_of_tile whole = {.count = 3};
    for (size_t i = 0; i < 3; i++)
        whole.spots[i] =
            (struct spot){facet->at[i], {facet->uvs[i][0], facet->uvs[i][1]}, tints->of[i]};
    for (uint32_t column = 0; column < columns.count; column++) {
        struct piece_of_tile strip = cut_out(&whole, 0, columns, column);
        for (uint32_t row = 0; row < rows.count && pool_work(pool, 1); row++) {
            struct piece_of_tile piece = cut_out(&strip, 1, rows, row);
            add_piece(pool, soup, &piece, (double[]){columns.first + column, rows.first + row},
                      facet->material);
        }
    }
    return true;
}
