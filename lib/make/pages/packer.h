/* What the packer's steps share. They run in the order of their declarations.
 *
 * A face's uvs can only name every second of 256 places, so a page of any size is taken as 128 by
 * 128 cells, and faces end at the corners of cells. */
#ifndef MAKE_PAGES_PACKER_H
#define MAKE_PAGES_PACKER_H

#include "make/pages/pages.h"
#include "make/pages/palette.h"
#include "make/pages/room.h"

enum {
    SWATCH_CELLS = 3, /* one, and a margin around it */
    STRIP_CELLS = 42
};

/* How a triangle gets its colors. */
enum coat_kind {
    COAT_PLAIN,   /* from the face itself */
    COAT_SWATCH,  /* from a cell of one color */
    COAT_BLEND,   /* from a few cells that blend its corners' colors */
    COAT_TEXTURE, /* from a chart of a look */
};

struct coat {
    enum coat_kind kind;
    uint32_t index; /* the color, or which swatch, blend or look */
};

/* A swatch or a blend. */
struct patch {
    double colors[3][3], weight;
    bool clear;
};

/* A picture under one tint. */
struct look {
    const podfmt_image *image;
    double tint[3], weight;
    uint8_t least_alpha; /* what is below it is clear */
    double finest;       /* the most cells for a pixel that are of any use */
    double detail;       /* how much is lost by leaving out pixels */
};

/* A facet of a look. */
struct piece {
    uint32_t facet, look;
    float area, points[3][2]; /* in the picture's pixels, which repeat */
};

/* Pieces of one look that lie near each other, and the pixels that hold them. */
struct cluster {
    uint32_t first, count;
    uint32_t halves; /* the first of two clusters that it divides into, or 0 */
    int32_t low[2], high[2];
    double worth;
    double cost; /* at the present price, and whether its halves cost less */
    bool divided;
};

/* A rectangle of a page: a cluster, or a strip of patches. */
struct chart {
    enum coat_kind kind;
    uint32_t index;          /* the cluster, or the strip's first patch */
    int cells[2], margin[2]; /* across and down. The margin is on both sides of the cells */
    int at[2];               /* of the margin's corner */
    uint32_t page;
};

struct packer {
    struct pool *pool;
    const struct paint_order *order;
    uint32_t side, old_pages, most_pages;
    int cell; /* a cell's side in texels */
    struct room *rooms;
    double free_cells;
    int blend_cells;
    struct coat *coats; /* one for each triangle */
    struct list swatches, blends, looks, facets, pieces, charts;
    struct list clusters; /* first the root of each look */
};

/* room.c: the rooms and their free cells. */
bool find_room(struct packer *p);
/* Sets the chart's page and place, and takes that from the rooms. */
bool take_room(struct room *rooms, uint32_t count, struct chart *chart);

/* coats.c: the coats, swatches, blends and looks. */
bool choose_coats(struct packer *p);

/* tiles.c: the facets, as yet without paint, and the pieces. */
bool cut_tiles(struct packer *p);

/* clusters.c: the clusters, and each look's `finest` and `detail`. It reorders the pieces. */
bool find_clusters(struct packer *p);

/* charts.c: the charts, each in its place. */
bool lay_out_charts(struct packer *p, double *sharpness);

/* bake.c: paints each chart on the canvas of its page, which it makes, and paints the facets. */
bool bake_charts(struct packer *p, struct texel **canvases);

static inline int outer_cells(const struct chart *chart, int axis)
{
    return chart->cells[axis] + 2 * chart->margin[axis];
}

static inline const struct look *look_of(const struct packer *p, const struct cluster *cluster)
{
    const struct piece *pieces = p->pieces.items;
    return (const struct look *)p->looks.items + pieces[cluster->first].look;
}

static inline uint32_t wrapped(int32_t at, uint32_t size)
{
    if ((uint32_t)at < size)
        return (uint32_t)at;
    int64_t rest = at % (int64_t)size;
    return (uint32_t)(rest < 0 ? rest + size : rest);
}

static inline const uint8_t *pixel_at(const podfmt_image *image, int32_t x, int32_t y)
{
    return image->rgba +
           4 * ((size_t)wrapped(y, image->height) * image->width + wrapped(x, image->width));
}

static inline uint32_t image_size(const podfmt_image *image, int axis)
{
    return axis ? image->height : image->width;
}

/* The least and the most that three corners have along an axis. */
struct span {
    double low, high;
};

static inline struct span span_of(const float corners[3][2], int axis)
{
    double a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
    return (struct span){smaller(a, smaller(b, c)), larger(a, larger(b, c))};
}

static inline uint8_t level_of(double value)
{
    return (uint8_t)(clamp(value, 0, 255) + 0.5);
}

#endif
