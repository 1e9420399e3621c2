/* From the stage's triangles to pieces on the screen: culling, clipping and the edges' numbers. */
#include "draw/shot.h"

#include <stdlib.h>

/* Triangles are clipped only where they come too near or reach this many samples from the screen's
 * corner, which keeps every edge within its fixed point. Spans are cut to the screen later. */
#define GUARD 262144.0

enum {
    TOO_NEAR,
    GUARD_LEFT,
    GUARD_RIGHT,
    GUARD_TOP,
    GUARD_BOTTOM,
    CLIPPING_BORDERS,
    SCREEN_LEFT = CLIPPING_BORDERS,
    SCREEN_RIGHT,
    SCREEN_TOP,
    SCREEN_BOTTOM
};
enum {
    NEEDS_CLIPPING = (1 << CLIPPING_BORDERS) - 1
};

/* A border adds one corner to a convex polygon, but rounding can leave it not quite convex. */
enum {
    MAX_CORNERS = 16
};

struct projector {
    struct shot *shot;
    struct vec eye, x, y, w, z; /* a point's are the dot products of its way from the eye... */
    struct point offset;        /* ...plus this */
    double near;
    size_t glass_count;
    bool failed;
};

static struct projector projector_for(struct shot *shot)
{
    const struct camera *camera = &shot->camera;
    double scale = camera->scale * shot->side;
    double center_x = (shot->width - 1) / 2.0, center_y = (shot->height - 1) / 2.0;
    struct projector p = {.shot = shot,
                          .eye = camera->eye,
                          .x = vec_scale(camera->right, scale),
                          .y = vec_scale(camera->up, -scale)};
    if (camera->is_map) {
        p.z = vec_scale(camera->forward, -1);
        p.offset = (struct point){center_x, center_y, 1, 3 * radius_of(&shot->stage->box)};
    } else {
        p.x = vec_along(p.x, camera->forward, center_x);
        p.y = vec_along(p.y, camera->forward, center_y);
        p.w = camera->forward;
        p.offset.z = 1;
        p.near = camera->near;
    }
    return p;
}

static inline struct point project(const struct projector *p, struct vec position)
{
    struct vec v = vec_sub(position, p->eye);
    return (struct point){vec_dot(v, p->x) + p->offset.x, vec_dot(v, p->y) + p->offset.y,
                          vec_dot(v, p->w) + p->offset.w, vec_dot(v, p->z) + p->offset.z};
}

/* Negative outside the border. */
static inline double clearance(const struct projector *p, struct point at, int border)
{
    switch (border) {
    case TOO_NEAR:
        return at.w - p->near;
    case GUARD_LEFT:
        return GUARD * at.w + at.x;
    case GUARD_RIGHT:
        return GUARD * at.w - at.x;
    case GUARD_TOP:
        return GUARD * at.w + at.y;
    case GUARD_BOTTOM:
        return GUARD * at.w - at.y;
    case SCREEN_LEFT:
        return at.w + at.x;
    case SCREEN_RIGHT:
        return p->shot->width * at.w - at.x;
    case SCREEN_TOP:
        return at.w + at.y;
    default:
        return p->shot->height * at.w - at.y;
    }
}

static inline uint32_t borders_beyond(const struct projector *p, struct point at)
{
    uint32_t beyond = 0;
    for (int border = 0; border <= SCREEN_BOTTOM; border++)
        beyond |= (uint32_t)(clearance(p, at, border) < 0) << border;
    return beyond;
}

static inline int32_t snap(double samples)
{
    double from_guard = clamp(samples + GUARD, 0, 2 * GUARD);
    return (int32_t)(from_guard * SUBSAMPLES + 0.5) - (int32_t)GUARD * SUBSAMPLES;
}

static inline struct spot spot_of(struct point at)
{
    double inverse = at.w > 0 ? 1 / at.w : 0;
    return (struct spot){snap(at.x * inverse), snap(at.y * inverse)};
}

/* The first sample at or after it. */
static inline int32_t sample_from(int32_t subsamples)
{
    return (subsamples + SUBSAMPLES - 1) >> 8;
}

static inline int32_t row_from(const struct shot *shot, struct spot spot)
{
    int32_t row = sample_from(spot.y);
    return row < 0 ? 0 : row > shot->height ? shot->height : row;
}

/* The unsigned products may wrap, but on the edge's own rows the sum is right. */
static inline struct edge edge_between(struct spot top, struct spot bottom)
{
    if (top.y == bottom.y)
        return (struct edge){0, 0};
    int64_t step = (int64_t)((double)(bottom.x - top.x) / (bottom.y - top.y) * 0x1p24);
    uint64_t origin = ((uint64_t)top.x << 24) - (uint64_t)step * (uint64_t)top.y;
    return (struct edge){origin + UINT32_MAX, (uint64_t)step * SUBSAMPLES};
}

static inline void put_higher_first(struct spot *a, struct spot *b)
{
    struct spot higher = a->y <= b->y ? *a : *b, lower = a->y <= b->y ? *b : *a;
    *a = higher;
    *b = lower;
}

/* Negative if it runs anticlockwise as one sees it. */
static inline int64_t twice_the_area(struct spot a, struct spot b, struct spot c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

/* The caller gives it a depth. NULL if it covers no row, or memory runs out. */
static inline struct shot_piece *new_piece(struct projector *p, uint32_t surface, struct spot a,
                                           struct spot b, struct spot c)
{
    struct shot *shot = p->shot;
    put_higher_first(&a, &b);
    put_higher_first(&b, &c);
    put_higher_first(&a, &b);
    if (row_from(shot, a) == row_from(shot, c) || p->failed)
        return NULL;
    shot->pieces =
        reserve(shot, &shot->workspace->pieces, shot->piece_count + 1, sizeof *shot->pieces);
    if (!shot->pieces) {
        p->failed = true;
        return NULL;
    }
    struct shot_piece *piece = &shot->pieces[shot->piece_count++];
    piece->tall = edge_between(a, c);
    piece->upper = edge_between(a, b);
    piece->lower = edge_between(b, c);
    piece->top = row_from(shot, a);
    piece->middle = row_from(shot, b);
    piece->bottom = row_from(shot, c);
    piece->triangle = surface;
    piece->tall_is_left = twice_the_area(a, b, c) > 0;
    return piece;
}

static void add_piece(struct projector *p, uint32_t index, struct spot a, struct spot b,
                      struct spot c)
{
    const podfmt_stage *stage = p->shot->stage;
    const struct triangle *triangle = &stage->triangles[index];
    bool two_sided = stage->paints[triangle->paint].flags & PODFMT_MATERIAL_TWO_SIDED;
    int64_t area = twice_the_area(a, b, c);
    struct shot_piece *piece =
        area < 0 || (area > 0 && two_sided) ? new_piece(p, index, a, b, c) : NULL;
    if (!piece)
        return;
    const struct projected *all = p->shot->workspace->projected;
    const uint32_t *corners = triangle->corners;
    struct shares shares = shares_of(all, triangle);
    piece->depth = plane_of(&shares, all[corners[0]].point.z, all[corners[1]].point.z,
                            all[corners[2]].point.z);
}

/* Always from the inside outward, so that both triangles at an edge get the same point. */
static struct point crossing(const struct projector *p, struct point in, struct point out,
                             int border)
{
    double t = clearance(p, in, border) / (clearance(p, in, border) - clearance(p, out, border));
    return (struct point){in.x + t * (out.x - in.x), in.y + t * (out.y - in.y),
                          in.w + t * (out.w - in.w), 0};
}

static int clip(const struct projector *p, const struct point *from, int count, struct point *to,
                int border)
{
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= MAX_CORNERS; i++) {
        struct point a = from[i], b = from[(i + 1) % count];
        bool a_is_in = clearance(p, a, border) >= 0, b_is_in = clearance(p, b, border) >= 0;
        if (a_is_in)
            to[kept++] = a;
        if (a_is_in != b_is_in)
            to[kept++] = a_is_in ? crossing(p, a, b, border) : crossing(p, b, a, border);
    }
    return kept;
}

static void add_clipped(struct projector *p, uint32_t index, struct point a, struct point b,
                        struct point c)
{
    struct point polygons[2][MAX_CORNERS] = {{a, b, c}};
    int count = 3;
    for (int border = 0; border < CLIPPING_BORDERS; border++)
        count = clip(p, polygons[border % 2], count, polygons[(border + 1) % 2], border);
    const struct point *left = polygons[CLIPPING_BORDERS % 2];
    for (int i = 2; i < count; i++)
        add_piece(p, index, spot_of(left[0]), spot_of(left[i - 1]), spot_of(left[i]));
}

static void add_triangle(struct projector *p, uint32_t index)
{
    const uint32_t *corners = p->shot->stage->triangles[index].corners;
    const struct projected *all = p->shot->workspace->projected;
    const struct projected *a = &all[corners[0]], *b = &all[corners[1]], *c = &all[corners[2]];
    if (a->beyond & b->beyond & c->beyond)
        return;
    if ((a->beyond | b->beyond | c->beyond) & NEEDS_CLIPPING)
        add_clipped(p, index, a->point, b->point, c->point);
    else
        add_piece(p, index, a->spot, b->spot, c->spot);
}

static double distance_between(struct spot a, struct spot b)
{
    return vec_length((struct vec){b.x - a.x, b.y - a.y, 0});
}

/* A rectangle that reaches `half` beyond the line on every side, at the depth of its nearer end. */
static void add_stroke(struct projector *p, uint32_t index, const struct projected *from,
                       const struct projected *to, double half)
{
    struct spot a = from->spot, b = to->spot;
    struct vec way = vec_scale(unit_or_up((struct vec){b.x - a.x, b.y - a.y, 0}), half);
    int32_t x = (int32_t)way.x, y = (int32_t)way.y;
    struct spot corners[4] = {{a.x - x - y, a.y - y + x},
                              {a.x - x + y, a.y - y - x},
                              {b.x + x + y, b.y + y - x},
                              {b.x + x - y, b.y + y + x}};
    double depth = larger(from->point.z / from->point.w, to->point.z / to->point.w);
    for (int i = 1; i < 3; i++) {
        struct shot_piece *piece =
            new_piece(p, index | AS_STROKE, corners[0], corners[i], corners[i + 1]);
        if (piece)
            piece->depth = (struct plane){0, 0, depth};
    }
}

/* From afar a marker is thinner than a pixel, and a map sees a gate edge on. Such a triangle is
 * also drawn as a line along its longest side. */
static void keep_visible(struct projector *p, const struct stage_part *part, uint32_t index)
{
    const struct projected *at[3];
    for (int c = 0; c < 3; c++)
        at[c] = &p->shot->workspace->projected[p->shot->stage->triangles[index].corners[c]];
    if ((at[0]->beyond | at[1]->beyond | at[2]->beyond) & NEEDS_CLIPPING)
        return;
    int side = 0;
    double longest = 0;
    for (int c = 0; c < 3; c++) {
        double length = distance_between(at[c]->spot, at[(c + 1) % 3]->spot);
        side = length > longest ? c : side;
        longest = larger(length, longest);
    }
    double half = (double)part->stroke * p->shot->side * SUBSAMPLES;
    if (fabs((double)twice_the_area(at[0]->spot, at[1]->spot, at[2]->spot)) <= half * longest)
        add_stroke(p, index, at[side], at[(side + 1) % 3], half);
}

/* Cutouts hide what is behind them, so they go before all glass; the shadow lies under it. */
static void put_off(struct projector *p, const struct stage_part *part, uint32_t index,
                    uint32_t flags)
{
    struct workspace *workspace = p->shot->workspace;
    struct glass *glass = reserve(p->shot, &workspace->glass, p->glass_count + 1, sizeof *glass);
    if (!glass) {
        p->failed = true;
        return;
    }
    double distance = 0;
    for (int c = 0; c < 3; c++) {
        struct point at = workspace->projected[p->shot->stage->triangles[index].corners[c]].point;
        distance += at.w - at.z;
    }
    bool is_first = !(flags & PODFMT_MATERIAL_BLEND) || part->role == ROLE_SOFT_SHADOW;
    glass[p->glass_count++] = (struct glass){is_first ? HUGE_VAL : distance, index};
}

static int farther_first(const void *left, const void *right)
{
    const struct glass *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static bool is_in_sight(const struct projector *p, const struct bounds *box)
{
    uint32_t beyond = UINT32_MAX;
    for (int i = 0; i < 8; i++) {
        struct vec corner = {(i & 1 ? box->high : box->low).x, (i & 2 ? box->high : box->low).y,
                             (i & 4 ? box->high : box->low).z};
        beyond &= borders_beyond(p, project(p, corner));
    }
    return beyond == 0;
}

/* What is added to the z of a part's points. A map shows markers and later scenes through roofs and
 * bridges. In perspective a later scene only comes a little nearer, to clear the ground it lies on.
 */
static double lift_of(const struct projector *p, const struct stage_part *part, bool is_marker)
{
    if (p->shot->camera.is_map)
        return p->offset.z * (is_marker ? p->shot->stage->scene_count : part->above);
    return 0.01 * part->above;
}

static void add_part(struct projector *p, const struct stage_part *part)
{
    const podfmt_stage *stage = p->shot->stage;
    bool is_marker = !is_solid(part) && part->role != ROLE_SOFT_SHADOW;
    if (is_marker && !(p->shot->roles >> part->role & 1))
        return;
    if (!is_in_sight(p, &part->box))
        return;

    double lift = lift_of(p, part, is_marker);
    for (uint32_t i = part->first_vertex; i < part->first_vertex + part->vertex_count; i++) {
        struct point at = project(p, vec_of_floats(stage->vertices[i].position));
        at.z += lift;
        p->shot->workspace->projected[i] =
            (struct projected){at, spot_of(at), borders_beyond(p, at)};
    }
    for (uint32_t n = 0; n < part->triangle_count && !p->failed; n++) {
        uint32_t index = part->first_triangle + n;
        uint32_t flags = stage->paints[stage->triangles[index].paint].flags;
        if (flags & (PODFMT_MATERIAL_BLEND | PODFMT_MATERIAL_CUTOUT))
            put_off(p, part, index, flags);
        else
            add_triangle(p, index);
        if (part->stroke > 0)
            keep_visible(p, part, index);
    }
}

bool shot_project(struct shot *shot)
{
    struct projector p = projector_for(shot);
    shot->piece_count = 1;
    for (uint32_t i = 0; i < shot->stage->part_count && !p.failed; i++)
        add_part(&p, &shot->stage->parts[i]);

    shot->first_see_through = shot->piece_count;
    struct glass *glass = shot->workspace->glass.items;
    if (p.glass_count > 0)
        qsort(glass, p.glass_count, sizeof *glass, farther_first);
    for (size_t i = 0; i < p.glass_count && !p.failed; i++)
        add_triangle(&p, glass[i].triangle);
    return !p.failed;
}
