/* Finds where a model puts a shape. Its node's transform says so, unless that has gone into the
 * vertices, as in an OBJ; then the triangles do. */
#include "core/rigid.h"
#include "make/match.h"
#include "make/track/race.h"
#include "make/track/update.h"

#define FIT_SLACK 8 /* a fitted frame has the rounding of three corners in it */

enum {
    MOST_FITS = 24
};

struct search {
    struct pool *pool;
    const struct shape *own, *given;
};

double placing_slack(const struct shape *own, const struct frame *frame)
{
    struct bounds extent = shape_extent(own);
    double size = own->count ? larger(vec_length(extent.low), vec_length(extent.high)) : 0;
    return place_tolerance(frame->origin) + 5e-5 * size;
}

/* How many triangles of both are not as `frame` would have them. */
static uint64_t count_misfits(const struct search *s, const struct frame *frame, double looseness)
{
    struct arena_mark mark = s->pool->arena->top;
    struct shape placed = shape_placed(s->pool, s->own, frame);
    struct match match = {s->pool, &placed, s->given, looseness * placing_slack(s->own, frame),
                          NULL,    NULL};
    uint64_t misfits = UINT64_MAX;
    if (match_in_place(&match)) {
        misfits = 0;
        for (uint64_t i = 0; i < (uint64_t)placed.count + s->given->count; i++) {
            unsigned kind =
                i < placed.count ? match.of_own[i].kind : match.of_given[i - placed.count].kind;
            misfits += kind == UNLINKED ? 2 : kind == LINK_REPAINTED;
        }
    }
    arena_rewind(s->pool->arena, mark);
    return misfits;
}

static struct frame frame_on(const struct facet *facet, unsigned turn)
{
    struct vec a = facet->at[turn], b = facet->at[(turn + 1) % 3], c = facet->at[(turn + 2) % 3];
    return frame_made_rigid(&(struct frame){
        .y = vec_normal(a, b, c), .z = vec_sub(b, a), .origin = middle_of(facet->at)});
}

static bool is_congruent(const struct facet *own, const struct facet *given, unsigned turn)
{
    for (unsigned i = 0; i < 3; i++)
        if (fabs(vec_distance(own->at[i], own->at[(i + 1) % 3]) -
                 vec_distance(given->at[(i + turn) % 3], given->at[(i + turn + 1) % 3])) >
                4 * place_tolerance(given->at[0]) + 1e-3 ||
            !same_uv(given->uvs[(i + turn) % 3], own->uvs[i][0], own->uvs[i][1]))
            return false;
    return own->material == given->material;
}

static double area_of(const struct facet *facet)
{
    return vec_length(vec_normal(facet->at[0], facet->at[1], facet->at[2]));
}

/* Lays the largest triangle on each like it. Where a symmetry allows several ways, the one that
 * turns the least from `old` wins. */
static bool fit_rigidly(const struct search *s, const struct frame *old, struct frame *fitted)
{
    const struct facet *largest = s->own->facets;
    for (uint32_t i = 1; i < s->own->count; i++)
        largest = area_of(&s->own->facets[i]) > area_of(largest) ? &s->own->facets[i] : largest;
    struct frame from = frame_on(largest, 0), back = frame_undoing(&from);
    double best = -HUGE_VAL;
    for (uint64_t i = 0, tries = 0; i < 3ULL * s->given->count && tries < MOST_FITS; i++) {
        if (!is_congruent(largest, &s->given->facets[i / 3], (unsigned)(i % 3)))
            continue;
        struct frame to = frame_on(&s->given->facets[i / 3], (unsigned)(i % 3));
        struct frame frame = frame_within(&to, &back);
        double likeness =
            vec_dot(frame.x, old->x) + vec_dot(frame.y, old->y) + vec_dot(frame.z, old->z);
        tries += likeness > best;
        if (likeness > best && count_misfits(s, &frame, FIT_SLACK) == 0) {
            best = likeness;
            *fitted = frame;
        }
    }
    return best > -HUGE_VAL;
}

/* `old`, shifted to where the given triangles are. */
static struct frame shifted(const struct search *s, const struct frame *old)
{
    struct shape placed = shape_placed(s->pool, s->own, old);
    struct bounds from = shape_extent(&placed), to = shape_extent(s->given);
    struct frame frame = *old;
    if (placed.count && s->given->count)
        frame.origin = vec_add(old->origin, vec_sub(bounds_middle(&to), bounds_middle(&from)));
    return frame;
}

static bool lie_alike(const struct frame *a, const struct frame *b)
{
    return frame_axes_near(a, b, SAME_TURN) &&
           same_place(a->origin, b->origin, 2 * place_tolerance(a->origin));
}

struct location locate(struct pool *pool, const struct shape *own, const struct frame *old,
                       const struct shape *given, const struct frame *transform)
{
    const struct search s = {pool, own, given};
    const struct frame unmoved = frame_at((struct vec){0, 0, 0});
    bool is_baked = lie_alike(transform, &unmoved);
    /* A frame that no node can have was exported in the vertices, and may have been moved since. */
    const struct frame guesses[] = {is_baked ? *old : *transform, frame_within(transform, old),
                                    is_baked ? *transform : *old, shifted(&s, old)};
    struct location location = {guesses[0], false, false};
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < COUNT_OF(guesses) && least; i++) {
        uint64_t misfits = count_misfits(&s, &guesses[i], 1);
        if (misfits < least)
            location.frame = guesses[i];
        least = misfits < least ? misfits : least;
    }
    location.same_shape =
        least == 0 || (own->count && pool_ok(pool) && fit_rigidly(&s, old, &location.frame));
    location.moved = !lie_alike(&location.frame, old);
    return location;
}
