/* Paints the charts, and tells each facet where it lies.
 *
 * A texel is the mean of the pixels under it that some piece shows. The texels around those take
 * their colors, so neither a picture's background nor another chart shows at a face's edge. */
#include "make/pages/packer.h"

#include <string.h>

enum {
    MOST_SAMPLES = 4 /* across a texel, and pixels read across a sample */
};

struct baker {
    struct packer *p;
    uint8_t *shown; /* for each sample of the chart, whether a piece shows it */
    uint8_t *ages;  /* for each texel with the margin: 1 if shown, n + 1 if n away, else 0 */
    const struct chart *chart;
    const struct cluster *cluster;
    const struct look *look;
    struct texel *corner; /* of the chart's margin, on its canvas */
    int texels[2], samples[2];
    double sample_size[2]; /* in pixels */
};

static struct texel *texel_at(const struct baker *b, int x, int y)
{
    return b->corner + (size_t)y * b->p->side + x;
}

/* The samples whose centers lie in a span, or else the one in its middle. */
static void samples_within(struct span span, int count, int *first, int *last)
{
    double low = ceil(span.low - 0.5), high = floor(span.high - 0.5);
    if (low > high)
        low = high = floor((span.low + span.high) / 2);
    *first = (int)clamp(low, 0, count - 1);
    *last = (int)clamp(high, 0, count - 1);
}

static struct span span_at_height(const float points[3][2], double y)
{
    struct span span = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 3; i++) {
        const float *a = points[i], *b = points[(i + 1) % 3];
        if (y < smaller(a[1], b[1]) || y > larger(a[1], b[1]))
            continue;
        double part = a[1] == b[1] ? 0 : (y - a[1]) / ((double)b[1] - a[1]);
        double x = a[0] + ((double)b[0] - a[0]) * part;
        span = (struct span){smaller(span.low, x), larger(span.high, x)};
    }
    return span;
}

/* Returns how many samples it went over. */
static double mark_piece(struct baker *b, struct piece piece)
{
    const struct piece *scaled = &piece;
    for (int c = 0; c < 3; c++)
        for (int axis = 0; axis < 2; axis++)
            piece.points[c][axis] =
                (float)(((double)piece.points[c][axis] - b->cluster->low[axis]) /
                        b->sample_size[axis]);
    int width = b->texels[0] * b->samples[0], top, bottom, left, right;
    struct span rows = span_of(scaled->points, 1);
    double work = 0;
    samples_within(rows, b->texels[1] * b->samples[1], &top, &bottom);
    for (int y = top; y <= bottom; y++) {
        struct span row = span_at_height(scaled->points, clamp(y + 0.5, rows.low, rows.high));
        samples_within(row, width, &left, &right);
        int count = right - left + 1;
        memset(b->shown + (size_t)y * (size_t)width + left, 1, (size_t)count);
        work += count;
    }
    return work;
}

/* Pieces that lie many times over each other are taken to show all of the chart. */
static void mark_shown(struct baker *b)
{
    const struct piece *pieces = (const struct piece *)b->p->pieces.items + b->cluster->first;
    int count = b->texels[0] * b->samples[0] * b->texels[1] * b->samples[1];
    double work = 0, most = 16.0 * count + 64.0 * b->cluster->count;
    memset(b->shown, 0, (size_t)count);
    for (uint32_t i = 0; i < b->cluster->count && work <= most; i++)
        work += mark_piece(b, pieces[i]);
    if (work > most)
        memset(b->shown, 1, (size_t)count);
}

struct mixture {
    uint32_t sums[3], solid, count;
};

/* Up to MOST_SAMPLES pixels of a sample along an axis. Returns how many. */
static int pixels_of_sample(const struct baker *b, int axis, int sample, int32_t *pixels)
{
    double size = b->sample_size[axis];
    int count = (int)smaller(ceil(size), MOST_SAMPLES);
    for (int i = 0; i < count; i++) {
        /* Samples that are far apart would all meet the same spot of a repeating picture. */
        double spot = size > MOST_SAMPLES ? (sample * 5 + i * 3) % 8 / 8.0 : 0.5;
        pixels[i] = b->cluster->low[axis] + (int32_t)((sample + (i + spot) / count) * size);
    }
    return count;
}

static void mix_sample(const struct baker *b, int x, int y, struct mixture *mixture)
{
    int32_t columns[MOST_SAMPLES], rows[MOST_SAMPLES];
    int across = pixels_of_sample(b, 0, x, columns), down = pixels_of_sample(b, 1, y, rows);
    for (int row = 0; row < down; row++)
        for (int column = 0; column < across; column++) {
            const uint8_t *pixel = pixel_at(b->look->image, columns[column], rows[row]);
            bool solid = pixel[3] >= b->look->least_alpha;
            for (int c = 0; c < 3 && solid; c++)
                mixture->sums[c] += pixel[c];
            mixture->solid += solid;
            mixture->count++;
        }
}

/* Returns whether a piece shows any of it. A fence that is two fifths solid stays. */
static bool mix_texel(const struct baker *b, int x, int y, struct texel *texel)
{
    struct mixture mixtures[2] = {0};
    size_t width = (size_t)b->texels[0] * (size_t)b->samples[0];
    for (int row = y * b->samples[1]; row < (y + 1) * b->samples[1]; row++)
        for (int column = x * b->samples[0]; column < (x + 1) * b->samples[0]; column++)
            mix_sample(b, column, row, &mixtures[b->shown[(size_t)row * width + (size_t)column]]);
    const struct mixture *mixture = &mixtures[mixtures[1].count > 0];
    *texel = (struct texel){.kind = TEXEL_CLEAR};
    if (5 * mixture->solid >= 2 * mixture->count) {
        texel->kind = b->look->least_alpha ? TEXEL_SOLID : TEXEL_OPAQUE;
        for (int c = 0; c < 3; c++)
            texel->rgb[c] = level_of(b->look->tint[c] * mixture->sums[c] / mixture->solid);
    }
    return mixtures[1].count > 0;
}

/* Gives the color of each texel of an age to its neighbors that have none. */
static void spread(struct baker *b, int width, int height, uint8_t age)
{
    static const int ways[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int i = 0; i < 8 && !b->ages[y * width + x]; i++) {
                int from_x = x + ways[i][0], from_y = y + ways[i][1];
                if (from_x < 0 || from_x >= width || from_y < 0 || from_y >= height ||
                    b->ages[from_y * width + from_x] != age)
                    continue;
                *texel_at(b, x, y) = *texel_at(b, from_x, from_y);
                b->ages[y * width + x] = age + 1;
            }
}

static void paint_cluster(struct baker *b)
{
    int cell = b->p->cell;
    for (int axis = 0; axis < 2; axis++) {
        double pixels = b->cluster->high[axis] - b->cluster->low[axis];
        b->texels[axis] = b->chart->cells[axis] * cell;
        b->samples[axis] = (int)smaller(ceil(pixels / b->texels[axis]), MOST_SAMPLES);
        b->sample_size[axis] = pixels / (b->texels[axis] * b->samples[axis]);
    }
    mark_shown(b);
    int width = outer_cells(b->chart, 0) * cell, height = outer_cells(b->chart, 1) * cell;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int inner_x = (int)clamp(x - b->chart->margin[0] * cell, 0, b->texels[0] - 1);
            int inner_y = (int)clamp(y - b->chart->margin[1] * cell, 0, b->texels[1] - 1);
            b->ages[y * width + x] = mix_texel(b, inner_x, inner_y, texel_at(b, x, y));
        }
    for (int age = 1; age <= cell + 1; age++)
        spread(b, width, height, (uint8_t)age);
}

/* `cells` are the corners' places on the page. A face's low uv is even and its high one odd, and
 * both belong to it. */
static void set_uvs(struct painted_facet *facet, uint32_t page, int cells[3][2])
{
    facet->textured = true;
    facet->paint = page;
    for (int axis = 0; axis < 2; axis++) {
        int sum = cells[0][axis] + cells[1][axis] + cells[2][axis];
        for (int c = 0; c < 3; c++)
            facet->uvs[c][axis] = (uint8_t)(2 * cells[c][axis] - (3 * cells[c][axis] > sum));
    }
}

/* A piece that would shrink to a line between two cells gets the one that its middle is in. */
static void snap_piece(const struct baker *b, const struct piece *piece, int axis, int cells[3][2])
{
    int count = b->chart->cells[axis], low = count, high = 0;
    double scale = count / (double)(b->cluster->high[axis] - b->cluster->low[axis]), at[3];
    int widest = 0;
    for (int c = 0; c < 3; c++) {
        at[c] = ((double)piece->points[c][axis] - b->cluster->low[axis]) * scale;
        cells[c][axis] = (int)clamp(at[c] + 0.5, 0, count);
        low = cells[c][axis] < low ? cells[c][axis] : low;
        high = cells[c][axis] > high ? cells[c][axis] : high;
        widest = at[c] > at[widest] ? c : widest;
    }
    int middle = (int)clamp((at[0] + at[1] + at[2]) / 3, 0, count - 1);
    for (int c = 0; c < 3; c++) {
        if (low == high)
            cells[c][axis] = middle + (c == widest);
        cells[c][axis] += b->chart->at[axis] + b->chart->margin[axis];
    }
}

static void bake_cluster(struct baker *b)
{
    struct packer *p = b->p;
    b->cluster = (const struct cluster *)p->clusters.items + b->chart->index;
    b->look = look_of(p, b->cluster);
    paint_cluster(b);
    const struct piece *pieces = (const struct piece *)p->pieces.items + b->cluster->first;
    for (uint32_t i = 0; i < b->cluster->count; i++) {
        struct painted_facet *facet = (struct painted_facet *)p->facets.items + pieces[i].facet;
        int cells[3][2];
        snap_piece(b, &pieces[i], 0, cells);
        snap_piece(b, &pieces[i], 1, cells);
        set_uvs(facet, b->chart->page, cells);
        facet->cutout = b->look->least_alpha > 0;
    }
}

/* A patch's triangle has its first corner at the top left, inside a margin of one cell. */
static void paint_strip(const struct baker *b, const struct patch *patches)
{
    int cell = b->p->cell, side = b->chart->cells[1] * cell;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < b->chart->cells[0] * cell; x++) {
            const struct patch *patch = &patches[x / side];
            double u = clamp((x % side - cell + 0.5) / (side - 2 * cell), 0, 1);
            double v = clamp((y - cell + 0.5) / (side - 2 * cell), 0, 1), sum = larger(u + v, 1);
            struct texel *texel = texel_at(b, x, y);
            texel->kind = patch->clear ? TEXEL_CLEAR : TEXEL_OPAQUE;
            for (int c = 0; c < 3; c++) {
                double first = patch->colors[0][c];
                texel->rgb[c] = level_of(first + (patch->colors[1][c] - first) * u / sum +
                                         (patch->colors[2][c] - first) * v / sum);
            }
        }
}

/* `strips` are the charts of the swatches and of the blends, each in their order. */
static void paint_facet(const struct packer *p, struct painted_facet *facet,
                        const struct chart *strips[2])
{
    struct coat coat = p->coats[facet->triangle];
    if (coat.kind == COAT_PLAIN)
        facet->paint = coat.index;
    if (coat.kind != COAT_SWATCH && coat.kind != COAT_BLEND)
        return;
    bool blends = coat.kind == COAT_BLEND;
    int side = blends ? p->blend_cells : SWATCH_CELLS;
    uint32_t per_strip = (uint32_t)(STRIP_CELLS / side);
    const struct chart *strip = &strips[blends][coat.index / per_strip];
    int x = strip->at[0] + (int)(coat.index % per_strip) * side + 1, y = strip->at[1] + 1;
    set_uvs(facet, strip->page, (int[3][2]){{x, y}, {x + side - 2, y}, {x, y + side - 2}});
    facet->cutout = !blends && ((const struct patch *)p->swatches.items)[coat.index].clear;
}

bool bake_charts(struct packer *p, struct texel **canvases)
{
    size_t texels = (size_t)p->side * p->side;
    struct baker b = {.p = p};
    b.shown = pool_take(p->pool, p->looks.count ? texels : 0, (size_t)MOST_SAMPLES * MOST_SAMPLES);
    b.ages = pool_take(p->pool, texels, 1);
    struct chart *swatches = pool_take(p->pool, p->charts.count, sizeof *swatches);
    struct chart *blends = pool_take(p->pool, p->charts.count, sizeof *blends);
    for (uint32_t i = 0; i < p->charts.count; i++) {
        const struct chart *chart = b.chart = (const struct chart *)p->charts.items + i;
        if (!canvases[chart->page])
            canvases[chart->page] = pool_take(p->pool, texels, sizeof(struct texel));
        if (!pool_ok(p->pool))
            return false;
        b.corner = canvases[chart->page] +
                   (chart->at[1] * (int)p->side + chart->at[0]) * (ptrdiff_t)p->cell;
        if (chart->kind == COAT_TEXTURE) {
            bake_cluster(&b);
            continue;
        }
        const struct list *patches = chart->kind == COAT_BLEND ? &p->blends : &p->swatches;
        uint32_t strip = chart->index / (uint32_t)(STRIP_CELLS / chart->cells[1]);
        (chart->kind == COAT_BLEND ? blends : swatches)[strip] = *chart;
        paint_strip(&b, (const struct patch *)patches->items + chart->index);
    }
    for (uint32_t i = 0; i < p->facets.count && pool_ok(p->pool); i++)
        paint_facet(p, (struct painted_facet *)p->facets.items + i,
                    (const struct chart *[2]){swatches, blends});
    return pool_ok(p->pool);
}
