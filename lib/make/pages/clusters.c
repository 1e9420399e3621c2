/* The pieces of each look as a tree: all of them at the root, and then again and again in two
 * halves whose boxes are as small as may be. A layout picks the clusters that serve it best, so the
 * unused parts of a picture take no room, and a large one can spread over pages. */
#include "make/pages/packer.h"

enum {
    BINS = 16,
    MOST_LEAVES = 4096, /* about; smaller clusters would be all margin */
    DEEPEST = 40,
    DETAIL_GRID = 48
};

/* Left, top, right and bottom, and how many pieces lie within. */
struct extent {
    float edges[4];
    uint32_t count;
};

static struct extent extent_of(const struct piece *piece)
{
    struct span u = span_of(piece->points, 0), v = span_of(piece->points, 1);
    return (struct extent){{(float)u.low, (float)v.low, (float)u.high, (float)v.high}, 1};
}

static void extend(struct extent *to, const struct extent *by)
{
    for (int i = 0; i < 4 && by->count; i++)
        if (!to->count || (i < 2 ? by->edges[i] < to->edges[i] : by->edges[i] > to->edges[i]))
            to->edges[i] = by->edges[i];
    to->count += by->count;
}

static double burden_of(const struct extent *extent)
{
    const float *edges = extent->edges;
    return ((double)edges[2] - edges[0] + 2) * ((double)edges[3] - edges[1] + 2) * extent->count;
}

/* Its box is of whole pixels, and of whole cells where a cell shows two pixels as they are. */
static void add_cluster(struct packer *p, uint32_t first, uint32_t count)
{
    const struct piece *pieces = p->pieces.items;
    struct cluster cluster = {.first = first, .count = count};
    struct extent all = {0};
    for (uint32_t i = first; i < first + count; i++) {
        struct extent one = extent_of(&pieces[i]);
        extend(&all, &one);
        cluster.worth += pieces[i].area;
    }
    double step = look_of(p, &cluster)->finest < 1 ? 2 : 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = floor(all.edges[axis] / step + 0.01);
        double high = larger(ceil(all.edges[2 + axis] / step - 0.01), low + 1);
        cluster.low[axis] = (int32_t)(low * step);
        cluster.high[axis] = (int32_t)(high * step);
    }
    pool_push(p->pool, &p->clusters, &cluster, sizeof cluster);
}

static int bin_of(const struct cluster *cluster, const struct extent *extent, int edge)
{
    double low = cluster->low[edge % 2], size = cluster->high[edge % 2] - low;
    return (int)clamp((extent->edges[edge] - low) / size * BINS, 0, BINS - 1);
}

/* The first half has the pieces of which that edge lies in a bin below `bin`. */
struct division {
    int edge, bin;
    double burden;
};

static void try_divisions(const struct extent bins[BINS], int edge, struct division *best)
{
    struct extent above[BINS + 1] = {0}, below = {0};
    for (int bin = BINS - 1; bin > 0; bin--) {
        above[bin] = above[bin + 1];
        extend(&above[bin], &bins[bin]);
    }
    for (int bin = 1; bin < BINS; bin++) {
        extend(&below, &bins[bin - 1]);
        double burden = burden_of(&below) + burden_of(&above[bin]);
        if (below.count && above[bin].count && burden < best->burden)
            *best = (struct division){edge, bin, burden};
    }
}

static void divide(struct packer *p, uint32_t index)
{
    struct cluster *cluster = (struct cluster *)p->clusters.items + index;
    struct piece *pieces = (struct piece *)p->pieces.items + cluster->first;
    uint32_t first = cluster->first, count = cluster->count, middle = 0;
    struct extent bins[4][BINS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct extent one = extent_of(&pieces[i]);
        for (int edge = 0; edge < 4; edge++)
            extend(&bins[edge][bin_of(cluster, &one, edge)], &one);
    }
    struct division best = {.burden = HUGE_VAL};
    for (int edge = 0; edge < 4; edge++)
        try_divisions(bins[edge], edge, &best);
    if (best.bin == 0)
        return;
    for (uint32_t i = 0; i < count; i++) {
        struct piece piece = pieces[i];
        struct extent one = extent_of(&piece);
        if (bin_of(cluster, &one, best.edge) < best.bin) {
            pieces[i] = pieces[middle];
            pieces[middle++] = piece;
        }
    }
    cluster->halves = p->clusters.count;
    add_cluster(p, first, middle);
    add_cluster(p, first + middle, count - middle);
}

/* A small picture is enlarged, or its faces would end far from where they should. */
static double finest_of(const struct packer *p, const podfmt_image *image)
{
    double finest = 1.0 / p->cell;
    while (finest * larger(image->width, image->height) <= 16)
        finest *= 2;
    return finest;
}

/* How fast the color changes from pixel to pixel, seen from too far to see noise. */
static double change_of(const struct look *look, const struct cluster *root)
{
    const podfmt_image *image = look->image;
    double step = larger(sqrt((double)image->width * image->height) / DETAIL_GRID / 2, 1), sum = 0;
    double width = smaller(root->high[0] - root->low[0], image->width);
    double height = smaller(root->high[1] - root->low[1], image->height);
    for (int row = 0; row < DETAIL_GRID; row++)
        for (int column = 0; column < DETAIL_GRID; column++) {
            int32_t x = root->low[0] + (int32_t)((column + 0.5) * width / DETAIL_GRID);
            int32_t y = root->low[1] + (int32_t)((row + 0.5) * height / DETAIL_GRID);
            const uint8_t *here = pixel_at(image, x, y);
            const uint8_t *right = pixel_at(image, x + (int32_t)step, y);
            const uint8_t *below = pixel_at(image, x, y + (int32_t)step);
            for (int c = 0; c < (look->least_alpha ? 4 : 3); c++)
                sum += fabs((double)right[c] - here[c]) + fabs((double)below[c] - here[c]);
        }
    return (sum / (DETAIL_GRID * DETAIL_GRID) + 4) / floor(step);
}

/* How wide a pixel is on the model. */
static double pixel_size_of(const struct packer *p, const struct cluster *root)
{
    const struct piece *pieces = (const struct piece *)p->pieces.items + root->first;
    double pixels = 0;
    for (uint32_t i = 0; i < root->count; i++) {
        struct vec corners[3];
        for (int c = 0; c < 3; c++)
            corners[c] = (struct vec){pieces[i].points[c][0], pieces[i].points[c][1], 0};
        pixels += larger(vec_length(vec_normal(corners[0], corners[1], corners[2])) / 2, 1);
    }
    return sqrt(root->worth / pixels);
}

/* Sorts the pieces by their looks, and gives each look its root. */
static void add_roots(struct packer *p)
{
    const struct piece *pieces = p->pieces.items;
    struct piece *sorted = pool_take(p->pool, p->pieces.count, sizeof *sorted);
    uint32_t *ends = pool_take(p->pool, p->looks.count + 1, sizeof *ends);
    if (!ends)
        return;
    for (uint32_t i = 0; i < p->pieces.count; i++)
        ends[pieces[i].look + 1]++;
    for (uint32_t i = 0; i < p->looks.count; i++)
        ends[i + 1] += ends[i];
    for (uint32_t i = 0; i < p->pieces.count; i++)
        sorted[ends[pieces[i].look]++] = pieces[i];
    p->pieces = (struct list){sorted, p->pieces.count, p->pieces.count};
    for (uint32_t i = 0, first = 0; i < p->looks.count; first = ends[i++]) {
        struct look *look = (struct look *)p->looks.items + i;
        look->finest = finest_of(p, look->image);
        add_cluster(p, first, ends[i] - first);
        if (!pool_ok(p->pool))
            return;
        /* By change alone a tire would outdo the body, and by size alone a plain floor. */
        const struct cluster *root = (const struct cluster *)p->clusters.items + i;
        look->detail = change_of(look, root) * pixel_size_of(p, root);
    }
}

bool find_clusters(struct packer *p)
{
    add_roots(p);
    uint32_t leaf = 1 + p->pieces.count / MOST_LEAVES, next = 0;
    for (int depth = 0; depth < DEEPEST; depth++)
        for (uint32_t end = p->clusters.count; next < end && pool_ok(p->pool); next++)
            if (((struct cluster *)p->clusters.items)[next].count > leaf)
                divide(p, next);
    return pool_ok(p->pool);
}
