#include "make/track/polygons.h"

#include <string.h>

const uint8_t polygon_halves[2][2][3] = {{{0, 1, 2}, {0, 2, 3}}, {{0, 1, 3}, {1, 2, 3}}};

static struct facet half_of(const struct polygon_mesh *mesh, const struct polygon *polygon,
                            const uint8_t corners[3])
{
    const struct mesh_point *points = mesh->points.items;
    struct facet facet = {.material = polygon->material};
    for (size_t i = 0; i < 3; i++) {
        facet.at[i] = place_of(mesh, points[polygon->points[corners[i]]].at);
        memcpy(facet.uvs[i], polygon->uvs[corners[i]], sizeof facet.uvs[i]);
    }
    return facet;
}

static struct shape shape_of_halves(struct pool *pool, const struct polygon_mesh *mesh, bool flip)
{
    const struct polygon *polygons = mesh->polygons.items;
    uint64_t count = 0;
    for (uint32_t p = 0; p < mesh->polygons.count; p++)
        count += half_count(&polygons[p]);
    struct shape shape = {.facets = pool_take(pool, count, sizeof *shape.facets)};
    for (uint32_t p = 0; shape.facets && p < mesh->polygons.count; p++)
        for (uint32_t h = 0; h < 2 && h < half_count(&polygons[p]); h++)
            shape.facets[shape.count++] = half_of(
                mesh, &polygons[p], polygon_halves[flip && polygons[p].corner_count == 4][h]);
    return shape;
}

struct shape polygons_shape(struct pool *pool, const struct polygon_mesh *mesh)
{
    return shape_of_halves(pool, mesh, false);
}

struct shape polygons_flipped(struct pool *pool, const struct polygon_mesh *mesh)
{
    return shape_of_halves(pool, mesh, true);
}
