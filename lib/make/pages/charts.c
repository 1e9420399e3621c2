/* How large each cluster is shown, and where.
 *
 * A chart costs its cells, plus a price times its blur: the area of its faces, times the detail of
 * its look, times the square of the pixels that a cell stands for. At any price there is a best
 * size for each cluster, and a best choice of clusters from each tree. The price is raised until
 * the charts would just fill the pages, and then lowered in steps, since they cannot be stacked
 * without gaps. The stacking with the least blur wins. */
#include "make/pages/packer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LOWEST_PRICE 1e-12
#define HIGHEST_PRICE 1e24
#define SEAM_COST 1.04 /* dividing a cluster must save more than this */

struct layout {
    struct packer *p;
    struct room *rooms;
    struct list charts;
    uint32_t *stack;
    double unit; /* of blur, so that the prices suit any model */
    int widest;  /* the most cells across a chart that could be divided */
};

static double pixels_of(const struct cluster *cluster, int axis)
{
    return cluster->high[axis] - cluster->low[axis];
}

/* A whole picture at its own size has no margin, like the game's. Four of 128 pixels then share a
 * page of 256, which could otherwise hold one. */
static void set_cells(const struct packer *p, struct chart *chart, int axis, double wanted)
{
    const struct cluster *cluster = (const struct cluster *)p->clusters.items + chart->index;
    const struct look *look = look_of(p, cluster);
    double pixels = pixels_of(cluster, axis), finest = pixels * look->finest;
    int cells = (int)clamp(ceil(smaller(wanted, finest)), 1, PAGE_CELLS);
    bool whole = cells == finest && cells % 64 == 0 && pixels == image_size(look->image, axis);
    chart->margin[axis] = whole || (cells == finest && cells > PAGE_CELLS - 2) ? 0 : 1;
    chart->cells[axis] = (int)smaller(cells, PAGE_CELLS - 2 * chart->margin[axis]);
}

static double blur_of(const struct packer *p, const struct chart *chart)
{
    const struct cluster *cluster = (const struct cluster *)p->clusters.items + chart->index;
    const struct look *look = look_of(p, cluster);
    double across = pixels_of(cluster, 0) / chart->cells[0];
    double down = pixels_of(cluster, 1) / chart->cells[1], least = 1 / look->finest;
    return cluster->worth * look->detail * ((across * across + down * down) / 2 - least * least);
}

static struct chart chart_at(const struct layout *l, uint32_t index, double price)
{
    const struct cluster *cluster = (const struct cluster *)l->p->clusters.items + index;
    double pixels = pixels_of(cluster, 0) * pixels_of(cluster, 1);
    double worth = cluster->worth * look_of(l->p, cluster)->detail / l->unit;
    double scale = sqrt(sqrt(price * worth / pixels));
    struct chart chart = {.kind = COAT_TEXTURE, .index = index};
    for (int axis = 0; axis < 2; axis++)
        set_cells(l->p, &chart, axis, pixels_of(cluster, axis) * scale);
    return chart;
}

static double cells_of(const struct chart *chart)
{
    return outer_cells(chart, 0) * outer_cells(chart, 1);
}

/* Halves come after their cluster, so going backwards they are priced first. */
static void price_clusters(struct layout *l, double price)
{
    struct cluster *clusters = l->p->clusters.items;
    for (uint32_t i = l->p->clusters.count; i-- > 0;) {
        struct cluster *cluster = &clusters[i];
        struct chart chart = chart_at(l, i, price);
        const struct cluster *halves = &clusters[cluster->halves];
        double whole = cells_of(&chart) + price * blur_of(l->p, &chart) / l->unit;
        double apart = cluster->halves ? halves[0].cost + halves[1].cost + 8 : HUGE_VAL;
        bool too_wide = chart.cells[0] > l->widest || chart.cells[1] > l->widest;
        cluster->divided = apart * SEAM_COST < whole * (too_wide ? 1.25 : 1);
        cluster->cost = cluster->divided ? apart : whole;
    }
}

static void add_strips(struct layout *l, enum coat_kind kind, uint32_t count, int side)
{
    for (uint32_t first = 0, most = (uint32_t)(STRIP_CELLS / side); first < count; first += most) {
        int length = (int)smaller(count - first, most);
        struct chart chart = {.kind = kind, .index = first, .cells = {length * side, side}};
        pool_push(l->p->pool, &l->charts, &chart, sizeof chart);
    }
}

/* Makes the charts that are best at a price. Returns their cells. */
static double choose_charts(struct layout *l, double price)
{
    struct packer *p = l->p;
    const struct cluster *clusters = p->clusters.items;
    price_clusters(l, price);
    l->charts.count = 0;
    add_strips(l, COAT_SWATCH, p->swatches.count, SWATCH_CELLS);
    add_strips(l, COAT_BLEND, p->blends.count, p->blend_cells);
    uint32_t waiting = 0;
    for (; waiting < p->looks.count; waiting++)
        l->stack[waiting] = waiting;
    while (waiting > 0) {
        uint32_t index = l->stack[--waiting];
        if (clusters[index].divided) {
            l->stack[waiting++] = clusters[index].halves;
            l->stack[waiting++] = clusters[index].halves + 1;
        } else {
            struct chart chart = chart_at(l, index, price);
            pool_push(p->pool, &l->charts, &chart, sizeof chart);
        }
    }
    double cells = 0;
    for (uint32_t i = 0; i < l->charts.count; i++)
        cells += cells_of((const struct chart *)l->charts.items + i);
    return cells;
}

/* The tallest first. No two charts are equal in this order. */
static int by_size(const void *left, const void *right)
{
    const struct chart *a = left, *b = right;
    for (int axis = 1; axis >= 0; axis--)
        if (outer_cells(a, axis) != outer_cells(b, axis))
            return outer_cells(b, axis) - outer_cells(a, axis);
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Takes room for the chart, at a smaller size if need be. */
static bool squeeze_in(struct layout *l, struct chart *chart, bool *squeezed)
{
    while (!take_room(l->rooms, l->p->most_pages, chart)) {
        if (chart->kind != COAT_TEXTURE || chart->cells[0] * chart->cells[1] == 1)
            return false;
        for (int axis = 0; axis < 2; axis++)
            set_cells(l->p, chart, axis, floor(chart->cells[axis] * 0.92));
        *squeezed = true;
    }
    return true;
}

/* Places the charts. Returns their blur, which is endless if one has no room. */
static double stack_charts(struct layout *l, bool *squeezed)
{
    struct chart *charts = l->charts.items;
    double blur = 0;
    memcpy(l->rooms, l->p->rooms, l->p->most_pages * sizeof *l->rooms);
    if (l->charts.count > 1)
        qsort(charts, l->charts.count, sizeof *charts, by_size);
    for (uint32_t i = 0; i < l->charts.count; i++) {
        if (!squeeze_in(l, &charts[i], squeezed)) {
            *squeezed = true;
            return HUGE_VAL;
        }
        blur += charts[i].kind == COAT_TEXTURE ? blur_of(l->p, &charts[i]) : 0;
    }
    return blur;
}

/* The price at which the charts have as many cells as are free, or at which they stop growing. */
static double filling_price(struct layout *l)
{
    double low = LOWEST_PRICE, high = HIGHEST_PRICE;
    double all = choose_charts(l, high);
    for (int i = 0; i < 11 && all > l->p->free_cells; i++) {
        double middle = sqrt(low * high);
        *(choose_charts(l, middle) > l->p->free_cells ? &high : &low) = middle;
    }
    return high;
}

/* Keeps the best charts in the packer. */
static void try_prices(struct layout *l, double *least_blur)
{
    double price = filling_price(l), last_cells = HUGE_VAL, step = 0.9;
    for (bool squeezed = true; squeezed && price > LOWEST_PRICE * step; price *= step) {
        double cells = choose_charts(l, price);
        if (cells > 0.98 * last_cells) {
            step = larger(step * 0.9, 0.25);
            continue;
        }
        last_cells = cells;
        step = 0.9;
        squeezed = false;
        double blur = stack_charts(l, &squeezed);
        if (blur < *least_blur) {
            struct list best = l->charts;
            l->charts = l->p->charts;
            l->p->charts = best;
            *least_blur = blur;
        }
    }
}

static double sharpness_of(const struct packer *p)
{
    const struct chart *charts = p->charts.items;
    double sum = 0, worth = 0;
    for (uint32_t i = 0; i < p->charts.count; i++) {
        if (charts[i].kind != COAT_TEXTURE)
            continue;
        const struct cluster *cluster = (const struct cluster *)p->clusters.items + charts[i].index;
        double cells = charts[i].cells[0] * charts[i].cells[1];
        double scale = p->cell * sqrt(cells / (pixels_of(cluster, 0) * pixels_of(cluster, 1)));
        sum += cluster->worth * smaller(scale, 1);
        worth += cluster->worth;
    }
    return worth > 0 ? sum / worth : 1;
}

bool lay_out_charts(struct packer *p, double *sharpness)
{
    struct layout l = {.p = p, .unit = 1e-100};
    l.rooms = pool_take(p->pool, p->most_pages, sizeof *l.rooms);
    l.stack = pool_take(p->pool, p->clusters.count, sizeof *l.stack);
    for (uint32_t i = 0; i < p->looks.count; i++) {
        const struct cluster *root = (const struct cluster *)p->clusters.items + i;
        l.unit += root->worth * look_of(p, root)->detail * pixels_of(root, 0) * pixels_of(root, 1);
    }
    /* Smaller charts leave smaller gaps. */
    double least_blur = HUGE_VAL;
    for (l.widest = PAGE_CELLS; l.widest > 16 && least_blur > 0 && pool_ok(p->pool); l.widest /= 3)
        try_prices(&l, &least_blur);
    if (pool_ok(p->pool) && least_blur == HUGE_VAL)
        error_set(p->pool->error, PODFMT_ERROR_VALUE,
                  "the pictures and colors find no room on %" PRIu32
                  " texture page%s; allow more with --pages",
                  p->most_pages, plural(p->most_pages));
    *sharpness = sharpness_of(p);
    return pool_ok(p->pool);
}
