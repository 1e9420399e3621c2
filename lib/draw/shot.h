/* A shot is one frame, made in three steps. project.c turns triangles into pieces on the screen.
 * raster.c finds the nearest piece at each sample, a band of rows at a time so that the band stays
 * in the cache. shade.c then colors each sample once, however many pieces cover it.
 *
 * A sample's center is at whole coordinates, and y runs down. */
#ifndef DRAW_SHOT_H
#define DRAW_SHOT_H

#include "draw/camera.h"

enum {
    BAND_ROWS = 24, /* whole pixels at 1, 2, 3 or 4 samples a side */
    SUBSAMPLES = 256,
    KEPT_SURFACES = 1024
};

/* Loops over a span run on to a multiple of this, so that vectorized they need no scalar tail. */
enum {
    LANES = 4
};

static inline int32_t in_whole_lanes(int32_t count)
{
    return (count + LANES - 1) & -LANES;
}

/* Before the division by w. It is z / w that grows toward the eye. */
struct point {
    double x, y, w, z;
};

struct spot {
    int32_t x, y; /* in 1 / SUBSAMPLES */
};

struct projected {
    struct point point;
    struct spot spot; /* unless it needs clipping */
    uint32_t beyond;  /* the borders that it is outside of */
};

/* A value that is linear across the screen. */
struct plane {
    double across, down, origin;
};

static inline float plane_at(const struct plane *plane, int32_t x, int32_t y)
{
    return (float)(plane->across * x + (plane->down * y + plane->origin));
}

/* The planes of each corner's share of a value, over w. They hold on all that clipping leaves of
 * the triangle, so nothing but positions is ever clipped. */
struct shares {
    struct vec corners[3];
    double scale; /* to multiply by; negative for a face seen from the front */
};

static inline struct shares shares_of(const struct projected *all, const struct triangle *triangle)
{
    struct vec v[3];
    for (int c = 0; c < 3; c++) {
        const struct point *p = &all[triangle->corners[c]].point;
        v[c] = (struct vec){p->x, p->y, p->w};
    }
    struct shares shares = {{vec_cross(v[1], v[2]), vec_cross(v[2], v[0]), vec_cross(v[0], v[1])},
                            0};
    double volume = vec_dot(shares.corners[0], v[0]);
    shares.scale = volume != 0 ? 1 / volume : 0;
    return shares;
}

static inline struct plane plane_of(const struct shares *shares, double a, double b, double c)
{
    struct vec sum = vec_along(vec_along(vec_scale(shares->corners[0], a), shares->corners[1], b),
                               shares->corners[2], c);
    return (struct plane){sum.x * shares->scale, sum.y * shares->scale, sum.z * shares->scale};
}

/* In 32.32 fixed point, the first sample at or to the right of it is `origin + slope * y`. Both
 * triangles at an edge work out the same numbers, so no sample is missed or drawn twice. */
struct edge {
    uint64_t origin, slope;
};

/* Added to a triangle's index: in its paint's plain color, wherever on the screen. */
#define AS_STROKE 0x80000000U

/* A triangle on the screen. It covers the rows from `top` to before `bottom`. */
struct shot_piece {
    struct edge tall, upper, lower; /* `upper` gives way to `lower` at `middle` */
    struct plane depth;
    int32_t top, middle, bottom;
    uint32_t triangle;
    uint32_t next; /* in a band's list; 0 ends it */
    bool tall_is_left;
};

/* What it takes to color a triangle. The planes are of values over w. */
struct surface {
    struct plane one, u, v, color[3];
    const struct paint *paint;
    const struct texture *texture; /* or NULL */
    bool keeps_texels;             /* the colors are all 1 */
};

struct glass {
    double distance;
    uint32_t triangle;
};

/* An array that only grows. */
struct buffer {
    void *items;
    size_t size;
};

/* The memory that a stage keeps between frames. */
struct workspace {
    struct projected *projected; /* one for each vertex */
    struct buffer pieces, glass, band_starts, band, picture;
    uint32_t kept_triangles[KEPT_SURFACES];
    struct surface kept_surfaces[KEPT_SURFACES];
};

void free_buffers(podfmt_stage *stage);

struct shot {
    podfmt_stage *stage;
    const struct voice *voice; /* its error is the shot's */
    struct workspace *workspace;
    struct camera camera;
    struct vec key_light, highlight;
    int32_t side;          /* samples along a pixel */
    int32_t width, height; /* in samples */
    uint32_t roles;        /* bit n draws the markers of role n */

    /* In the order of drawing, from index 1. What shows the things behind it comes last. */
    struct shot_piece *pieces;
    uint32_t piece_count, first_see_through;
};

/* Each of these gives false or NULL after a failure. */

bool grow_buffer(const struct shot *shot, struct buffer *buffer, uint64_t size);

/* Makes room for `count` items, and keeps those that are there. */
static inline void *reserve(const struct shot *shot, struct buffer *buffer, size_t count,
                            size_t item_size)
{
    uint64_t size = (uint64_t)count * item_size;
    return size <= buffer->size || grow_buffer(shot, buffer, size) ? buffer->items : NULL;
}

/* Places the camera and makes the pieces. */
bool shot_begin(struct shot *shot, podfmt_stage *stage, const struct view *view,
                const struct voice *voice);

/* Fills the view's width * height * 4 bytes. */
bool shot_take(struct shot *shot, const struct view *view, uint8_t *rgba);

/* The steps of those two. */
bool shot_project(struct shot *shot);
bool shot_raster(struct shot *shot, uint32_t background, uint8_t *rgba);
void shot_aim_lights(struct shot *shot);

/* -1 for a face seen from behind, and otherwise 1. */
static inline int side_seen(const struct paint *paint, const struct shares *shares)
{
    return paint->flags & PODFMT_MATERIAL_TWO_SIDED && shares->scale > 0 ? -1 : 1;
}

/* What a texel's color is multiplied by; without a texture, the color itself, up to 255. */
void shot_color_corner(const struct shot *shot, const struct paint *paint,
                       const struct vertex *vertex, double side, double color[3]);

/* It is valid until the next call. */
const struct surface *shot_surface(const struct shot *shot, uint32_t triangle);

/* Colors `count` samples from (x, y), and may spoil up to LANES more. The alpha is the texel's, and
 * is not multiplied in. */
void shade_span(const struct surface *surface, int32_t x, int32_t y, int32_t count,
                uint32_t *colors);

#endif
