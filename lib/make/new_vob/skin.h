/* What the steps that paint a skin share: views.c decides where each triangle gets its colors,
 * skin.c lays that out and paints it, and raster.c serves both. */
#ifndef MAKE_NEW_VOB_SKIN_H
#define MAKE_NEW_VOB_SKIN_H

#include "make/model/rays.h"
#include "make/new_vob/new_vob.h"

enum {
    MOST_VIEWS = 54,
    MOST_SWATCHES = 64, /* one row of the skin */
    MOST_PANES = 8
};

/* Triangles that are projected together, and show no two colors at one place. */
struct view {
    uint8_t direction;
    bool is_first;     /* of its direction */
    bool is_exposed;   /* some of it is seen from that direction, other than from under the car */
    struct bounds box; /* of the triangles as they are seen */
    uint8_t rgba[4];   /* their mean color */
    double scale;      /* texels for each meter */
    struct vec corner; /* where the box's top left corner lies on the skin */
};

/* A color for any number of triangles. */
struct swatch {
    uint8_t rgba[4];
};

enum source {
    FROM_NOTHING_YET,
    FROM_VIEW,
    FROM_SWATCH,
    FROM_PANE
};

/* Of one triangle. */
struct coating {
    enum source source;
    uint32_t index;
    uint8_t direction; /* the one that it faces most */
    uint8_t rgba[4];   /* its mean color */
    bool is_plain, is_exposed;
};

struct skinning {
    struct pool *pool;
    const struct model *model;
    uint32_t side; /* of the skin, if one was chosen; or 0 */
    struct rays rays;
    struct bounds bounds;
    struct coating *coatings;
    struct ranked *order; /* of the triangles: the first has the first claim to its place */
    struct view views[MOST_VIEWS];
    struct swatch swatches[MOST_SWATCHES], panes[MOST_PANES];
    uint32_t view_count, swatch_count, pane_count;
};

/* views.c: fills in all, from the pool, the model and the side, but the views' scales and corners.
 */
bool sort_into_views(struct skinning *s);

/* raster.c */

/* A point as it is seen from a direction: x to the right, y down, and z toward the eye. */
struct vec seen_from(uint8_t direction, struct vec point);

/* The color at a place of a triangle. Through a hole, it is that of what lies behind. */
void skin_color(const struct skinning *s, uint32_t triangle, const double shares[3],
                uint8_t rgba[4]);

/* Goes over the texels whose centers a triangle covers; if there is none, that of its middle. */
struct raster {
    struct vec corners[3];
    double area;
    int x, y, last_x, last_y;
    bool found;
    double shares[3]; /* of the corners, at texel x, y */
};

/* The view's scale and corner put the triangle on a picture, which must hold all of its box. */
struct raster raster_start(const struct view *view, const struct model_triangle *triangle);
bool raster_next(struct raster *raster);

#endif
