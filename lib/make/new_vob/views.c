/* Sorts triangles into flat projections.
 *
 * Each goes to the direction that it faces most. There they are laid on a grid, first those that
 * are seen from outside, and the largest of them first. One that would need another color than a
 * cell already has stays out. If it is plain it gets a swatch; otherwise it waits for the next
 * round, which makes a further view. Those views are mostly empty, so they are cut into tighter
 * ones. */
#include "make/new_vob/skin.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 5,
    CELLS = 500, /* along the model, unless the skin is smaller */
    SAME_LEVEL = 6,
    CUTS = 16 /* that are tried along each side of a view */
};

#define SHALLOW 0.05      /* of the model's size: a face that far under another is still seen */
#define WORTH_A_CUT 0.002 /* of the model's size, squared */

static int difference(const uint8_t a[4], const uint8_t b[4])
{
    int most = 0;
    for (size_t c = 0; c < 4; c++)
        most = abs(a[c] - b[c]) > most ? abs(a[c] - b[c]) : most;
    return most;
}

static double size_of(const struct skinning *s)
{
    struct vec size = bounds_size(&s->bounds);
    return larger(larger(size.x, size.y), size.z);
}

/* All of the model, on the grid. */
static struct view grid_view(const struct skinning *s, uint8_t direction)
{
    double cells = s->side ? smaller(s->side, CELLS) : CELLS;
    struct view view = {direction, .box = NO_BOUNDS, .scale = cells / size_of(s)};
    bounds_add(&view.box, seen_from(direction, s->bounds.low));
    bounds_add(&view.box, seen_from(direction, s->bounds.high));
    return view;
}

/* Surveying */

static void find_mean(const struct skinning *s, uint32_t index, struct coating *coating)
{
    struct view view = grid_view(s, coating->direction);
    uint8_t first[4], rgba[4];
    uint32_t sums[4] = {0}, count = 0;
    skin_color(s, index, (const double[]){0.5, 0.3, 0.2}, first);
    coating->is_plain = true;
    struct raster r = raster_start(&view, &s->model->triangles[index]);
    for (; raster_next(&r); count++) {
        skin_color(s, index, r.shares, rgba);
        coating->is_plain &= difference(first, rgba) <= SAME_LEVEL;
        for (size_t c = 0; c < 4; c++)
            sums[c] += rgba[c];
    }
    for (size_t c = 0; c < 4; c++)
        coating->rgba[c] = (uint8_t)((sums[c] + count / 2) / (count ? count : 1));
    pool_work(s->pool, count);
}

static bool is_even(const struct model *model, const struct model_triangle *triangle)
{
    const struct model_corner *c = triangle->corners;
    bool even = model_material(model, triangle->material)->image < 0;
    for (size_t i = 0; i < 3; i++)
        even &= c[0].color[i] == c[1].color[i] && c[0].color[i] == c[2].color[i];
    return even;
}

static void survey(struct skinning *s, uint32_t index)
{
    static const uint8_t directions[AXES] = {FROM_LEFT,  FROM_TOP,   FROM_FRONT,
                                             FROM_RIGHT, FROM_UNDER, FROM_BACK};
    const struct model_triangle *triangle = &s->model->triangles[index];
    struct coating *coating = &s->coatings[index];
    int axis = axis_of(triangle_normal(triangle));
    coating->direction = directions[axis];
    coating->is_plain = is_even(s->model, triangle);
    if (coating->is_plain)
        skin_color(s, index, (const double[]){1, 0, 0}, coating->rgba);
    else
        find_mean(s, index, coating);

    double size = size_of(s), area = vec_length(triangle_normal(triangle));
    struct ray ray = {vec_along(triangle_middle(triangle), axis_vector(axis), size),
                      vec_scale(axis_vector(axis), -1), size * (1 - SHALLOW), ANY_GROUP, true};
    struct hit hit;
    coating->is_exposed = !rays_cast(&s->rays, &ray, &hit);
    s->order[index] = (struct ranked){coating->is_exposed ? area : -1 / area, index};
}

/* Swatches */

/* One that is alike, or else a new one, or else with `anyhow` the nearest; or NO_KEY. */
static uint32_t find_swatch(struct swatch *swatches, uint32_t *count, uint32_t most,
                            const uint8_t rgba[4], bool anyhow)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < *count; i++)
        if (difference(swatches[i].rgba, rgba) < difference(swatches[nearest].rgba, rgba))
            nearest = i;
    if (*count > 0 && difference(swatches[nearest].rgba, rgba) <= SAME_LEVEL)
        return nearest;
    if (*count >= most)
        return anyhow ? nearest : NO_KEY;
    memcpy(swatches[*count].rgba, rgba, sizeof swatches->rgba);
    return (*count)++;
}

/* A quarter of them is kept for what fits nowhere else. */
static void try_swatch(struct skinning *s, struct coating *coating, bool anyhow)
{
    coating->index =
        find_swatch(s->swatches, &s->swatch_count, anyhow ? MOST_SWATCHES : MOST_SWATCHES * 3 / 4,
                    coating->rgba, anyhow);
    coating->source = coating->index == NO_KEY ? FROM_NOTHING_YET : FROM_SWATCH;
}

static void try_pane(struct skinning *s, uint32_t index)
{
    const podfmt_material *material = model_material(s->model, s->model->triangles[index].material);
    struct coating *coating = &s->coatings[index];
    if (!material_is_glass(material))
        return;
    coating->rgba[3] = (uint8_t)(material->color[3] * 255);
    coating->index = find_swatch(s->panes, &s->pane_count, MOST_PANES, coating->rgba, true);
    coating->source = FROM_PANE;
}

/* Views */

typedef uint8_t grid_row[CELLS + 1][4];

/* Whether the grid has no other colors where the triangle lies. With `lay`, it gets its colors. */
static bool agrees(const struct skinning *s, grid_row *grid, uint32_t index, bool lay)
{
    const struct coating *coating = &s->coatings[index];
    struct view view = grid_view(s, coating->direction);
    struct raster r = raster_start(&view, &s->model->triangles[index]);
    while (raster_next(&r) && pool_work(s->pool, 1)) {
        uint8_t *cell = grid[r.y][r.x], rgba[4];
        if (lay == (cell[3] != 0))
            continue;
        memcpy(rgba, coating->rgba, sizeof rgba);
        if (!coating->is_plain)
            skin_color(s, index, r.shares, rgba);
        if (lay)
            memcpy(cell, rgba, sizeof rgba);
        else if (difference(cell, rgba) > 2 * SAME_LEVEL)
            return false;
    }
    return true;
}

static void fill_view(struct skinning *s, grid_row *grid, uint8_t direction, bool is_first)
{
    bool is_used = false;
    memset(grid, 0, (CELLS + 1) * sizeof *grid);
    for (uint32_t i = 0; i < s->model->count; i++) {
        uint32_t index = s->order[i].index;
        struct coating *coating = &s->coatings[index];
        if (coating->source != FROM_NOTHING_YET || coating->direction != direction ||
            !agrees(s, grid, index, false))
            continue;
        is_used = agrees(s, grid, index, true);
        coating->source = FROM_VIEW;
        coating->index = s->view_count;
    }
    if (is_used)
        s->views[s->view_count++] = (struct view){direction, .is_first = is_first};
}

static bool lies_in(const struct skinning *s, uint32_t index, uint32_t view)
{
    return s->coatings[index].source == FROM_VIEW && s->coatings[index].index == view;
}

static void add_triangle(const struct skinning *s, uint32_t index, struct bounds *box)
{
    for (size_t i = 0; i < 3; i++)
        bounds_add(
            box, seen_from(s->coatings[index].direction, s->model->triangles[index].corners[i].at));
}

static void measure_view(struct skinning *s, uint32_t number)
{
    struct view *view = &s->views[number];
    double sums[4] = {0}, all = 0;
    view->box = NO_BOUNDS;
    view->is_exposed = false;
    for (uint32_t t = 0; t < s->model->count; t++) {
        if (!lies_in(s, t, number))
            continue;
        add_triangle(s, t, &view->box);
        view->is_exposed |= s->coatings[t].is_exposed && view->direction != FROM_UNDER;
        double area = vec_length(triangle_normal(&s->model->triangles[t]));
        for (size_t c = 0; c < 4; c++)
            sums[c] += area * s->coatings[t].rgba[c];
        all += area;
    }
    for (size_t c = 0; c < 4; c++)
        view->rgba[c] = (uint8_t)clamp(sums[c] / all + 0.5, 0, 255);
}

/* Cutting */

/* The triangles whose middles lie in a strip from `first` on go into a new view. */
struct cut {
    bool is_level;
    int first;
    double saving;
};

static int strip_of(const struct skinning *s, uint32_t index, bool is_level)
{
    const struct view *view = &s->views[s->coatings[index].index];
    struct vec middle = seen_from(view->direction, triangle_middle(&s->model->triangles[index]));
    struct vec at = vec_sub(middle, view->box.low), size = bounds_size(&view->box);
    return (int)clamp(CUTS * (is_level ? at.y / size.y : at.x / size.x), 0, CUTS - 1);
}

static double area_of(const struct bounds *box)
{
    return bounds_size(box).x * bounds_size(box).y;
}

/* A cut that leaves one side empty saves less than nothing, as an empty box is infinite. */
static struct cut best_cut(const struct skinning *s, uint32_t number)
{
    struct cut best = {0};
    for (int is_level = 0; is_level < 2 && !s->views[number].is_first; is_level++) {
        struct bounds sides[CUTS][2];
        for (int i = 0; i < CUTS; i++)
            sides[i][0] = sides[i][1] = NO_BOUNDS;
        for (uint32_t t = 0; t < s->model->count; t++) {
            if (!lies_in(s, t, number))
                continue;
            for (int i = 1, strip = strip_of(s, t, is_level); i < CUTS; i++)
                add_triangle(s, t, &sides[i][strip >= i]);
        }
        for (int i = 1; i < CUTS; i++) {
            double saving =
                area_of(&s->views[number].box) - area_of(&sides[i][0]) - area_of(&sides[i][1]);
            if (saving > best.saving)
                best = (struct cut){is_level, i, saving};
        }
    }
    return best;
}

static void cut_views(struct skinning *s)
{
    struct cut cuts[MOST_VIEWS] = {0};
    for (uint32_t i = 0; i < s->view_count; i++) {
        measure_view(s, i);
        cuts[i] = best_cut(s, i);
    }
    while (s->view_count < MOST_VIEWS) {
        uint32_t old = 0, fresh = s->view_count;
        for (uint32_t i = 1; i < s->view_count; i++)
            old = cuts[i].saving > cuts[old].saving ? i : old;
        if (cuts[old].saving < WORTH_A_CUT * size_of(s) * size_of(s))
            return;
        s->views[s->view_count++] = s->views[old];
        for (uint32_t t = 0; t < s->model->count; t++)
            if (lies_in(s, t, old) && strip_of(s, t, cuts[old].is_level) >= cuts[old].first)
                s->coatings[t].index = fresh;
        measure_view(s, old);
        measure_view(s, fresh);
        cuts[old] = best_cut(s, old);
        cuts[fresh] = best_cut(s, fresh);
    }
}

bool sort_into_views(struct skinning *s)
{
    uint32_t count = s->model->count;
    s->bounds = model_bounds(s->model, ANY_GROUP);
    s->coatings = pool_take(s->pool, count, sizeof *s->coatings);
    s->order = pool_take(s->pool, count, sizeof *s->order);
    grid_row *grid = pool_take(s->pool, CELLS + 1, sizeof *grid);
    rays_start(&s->rays, s->pool, s->model, PODFMT_MATERIAL_BLEND);
    for (uint32_t t = 0; t < count && pool_ok(s->pool); t++)
        survey(s, t);
    if (!pool_ok(s->pool))
        return false;
    sort_ranked(s->order, count);
    for (uint32_t i = 0; i < count; i++)
        try_pane(s, s->order[i].index);
    for (int round = 1; round <= ROUNDS; round++) {
        for (int direction = FROM_FRONT; direction <= FROM_UNDER; direction++)
            fill_view(s, grid, (uint8_t)direction, round == 1);
        for (uint32_t i = 0; i < count; i++) {
            struct coating *coating = &s->coatings[s->order[i].index];
            if (coating->source == FROM_NOTHING_YET && (coating->is_plain || round == ROUNDS))
                try_swatch(s, coating, round == ROUNDS);
        }
    }
    cut_views(s);
    return pool_ok(s->pool);
}
