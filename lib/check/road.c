#include "check/road.h"

#include "pod/mesh_edit.h"
#include "pod/track.h"

#define EDGE_MARGIN 0.001

enum {
    MOST_CELLS_ACROSS = 1024,
    ENTRIES_FOR_EACH = 8 /* triangle, on average; with more, the cells are made larger */
};

static struct vec normal_of(const struct road_triangle *triangle)
{
    return vec_normal(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
}

void road_add(struct road *road, struct vec a, struct vec b, struct vec c, uint32_t sector,
              uint32_t face)
{
    struct road_triangle triangle = {{a, b, c}, sector, face};
    struct vec normal = normal_of(&triangle);
    if (normal.z < 0)
        triangle = (struct road_triangle){{a, c, b}, sector, face};
    if (fabs(normal.z) > 1e-6 * vec_length(normal))
        pool_push(road->pool, &road->triangles, &triangle, sizeof triangle);
}

static bool is_road(const podfmt_face *face, const struct mesh *mesh, bool has_flags)
{
    if (!face_has_corners(face, mesh->vertices.count))
        return false;
    if (has_flags)
        return face->flags & PODFMT_FACE_ROAD;
    return fabs(vec_unit(face_area_normal(face, mesh->vertices.items)).z) > 0.5;
}

void road_add_track(struct road *road, const struct track *track, const podfmt_layout *layout)
{
    for (uint32_t s = 0; s < track->sectors.count; s++) {
        const struct mesh *mesh = &((const struct sector *)track->sectors.items)[s].mesh;
        const podfmt_vec3 *vertices = mesh->vertices.items;
        for (uint32_t f = 0; f < mesh->faces.count; f++) {
            const podfmt_face *face = (const podfmt_face *)mesh->faces.items + f;
            if (!is_road(face, mesh, sector_faces_have_flags(layout)))
                continue;
            for (uint32_t i = 2; i < face->corner_count; i++)
                road_add(road, vec_of_fx(vertices[face->vertices[0]]),
                         vec_of_fx(vertices[face->vertices[i - 1]]),
                         vec_of_fx(vertices[face->vertices[i]]), s, f);
        }
    }
}

static uint32_t column_of(const struct road *road, double x)
{
    return (uint32_t)clamp((x - road->bounds.low.x) / road->cell_size, 0, road->columns - 1);
}

static uint32_t row_of(const struct road *road, double y)
{
    return (uint32_t)clamp((y - road->bounds.low.y) / road->cell_size, 0, road->rows - 1);
}

/* The cells that a triangle's bounds touch, with the last ones included. */
struct span {
    uint32_t left, right, bottom, top;
};

static struct span span_of(const struct road *road, uint32_t index)
{
    const struct road_triangle *triangles = road->triangles.items;
    struct bounds b = NO_BOUNDS;
    for (int i = 0; i < 3; i++)
        bounds_add(&b, triangles[index].corners[i]);
    return (struct span){column_of(road, b.low.x - EDGE_MARGIN),
                         column_of(road, b.high.x + EDGE_MARGIN),
                         row_of(road, b.low.y - EDGE_MARGIN), row_of(road, b.high.y + EDGE_MARGIN)};
}

/* Returns how many entries the cells have. */
static uint64_t choose_cells(struct road *road)
{
    struct vec size = bounds_size(&road->bounds);
    uint64_t count = road->triangles.count;
    road->cell_size = larger(sqrt(size.x * size.y / (4.0 * (double)count)),
                             larger(size.x, size.y) / MOST_CELLS_ACROSS + EDGE_MARGIN);
    for (;;) {
        road->columns = 1 + (uint32_t)clamp(size.x / road->cell_size, 0, MOST_CELLS_ACROSS);
        road->rows = 1 + (uint32_t)clamp(size.y / road->cell_size, 0, MOST_CELLS_ACROSS);
        uint64_t entries = 0;
        for (uint32_t i = 0; i < count; i++) {
            struct span span = span_of(road, i);
            entries += (uint64_t)(span.right - span.left + 1) * (span.top - span.bottom + 1);
        }
        if (entries <= least_of(ENTRIES_FOR_EACH * count, UINT32_MAX))
            return entries;
        road->cell_size *= 2;
    }
}

/* Counts the triangles of each cell; or, once `starts` holds each cell's end, files them. */
static void visit_cells(struct road *road, bool filing)
{
    for (uint32_t i = road->triangles.count; i-- > 0;) {
        struct span span = span_of(road, i);
        for (uint32_t row = span.bottom; row <= span.top; row++)
            for (uint32_t column = span.left; column <= span.right; column++) {
                uint32_t *start = &road->starts[row * road->columns + column];
                if (filing)
                    road->entries[--*start] = i;
                else
                    ++*start;
            }
    }
}

bool road_finish(struct road *road)
{
    const struct road_triangle *triangles = road->triangles.items;
    road->bounds = NO_BOUNDS;
    if (road->triangles.count == 0)
        return pool_ok(road->pool);
    for (uint32_t i = 0; i < road->triangles.count; i++)
        for (int corner = 0; corner < 3; corner++)
            bounds_add(&road->bounds, triangles[i].corners[corner]);
    road->entries = pool_take(road->pool, choose_cells(road), sizeof *road->entries);
    uint32_t cells = road->columns * road->rows;
    road->starts = pool_take(road->pool, cells + 1, sizeof *road->starts);
    if (!road->starts)
        return false;
    visit_cells(road, false);
    for (uint32_t i = 1; i <= cells; i++)
        road->starts[i] += road->starts[i - 1];
    visit_cells(road, true);
    return true;
}

/* Seen from above, where the triangle runs anticlockwise. */
static bool covers(const struct road_triangle *triangle, struct vec point)
{
    for (int i = 0; i < 3; i++) {
        struct vec from = triangle->corners[i];
        struct vec edge = vec_sub(triangle->corners[(i + 1) % 3], from);
        double side = vec_cross(edge, vec_sub(point, from)).z;
        if (side < 0 &&
            side * side > EDGE_MARGIN * EDGE_MARGIN * (edge.x * edge.x + edge.y * edge.y))
            return false;
    }
    return true;
}

bool road_under(const struct road *road, struct vec point, double most_under, double most_over,
                struct road_hit *hit)
{
    if (!road->starts)
        return false;
    const uint32_t *start =
        &road->starts[row_of(road, point.y) * road->columns + column_of(road, point.x)];
    if (!pool_work(road->pool, start[1] - start[0]))
        return false;
    double least = HUGE_VAL;
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const struct road_triangle *triangle =
            (const struct road_triangle *)road->triangles.items + road->entries[i];
        if (!covers(triangle, point))
            continue;
        struct vec normal = normal_of(triangle);
        double over = vec_dot(normal, vec_sub(point, triangle->corners[0])) / normal.z;
        if (over >= -most_under && over <= most_over && fabs(over) < least) {
            least = fabs(over);
            if (hit)
                *hit = (struct road_hit){{point.x, point.y, point.z - over},
                                         vec_unit(normal),
                                         triangle->sector,
                                         triangle->face};
        }
    }
    return least < HUGE_VAL;
}
