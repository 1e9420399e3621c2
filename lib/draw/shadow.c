/* A car's soft shadow: its outline from above, blurred, on a pane of black glass at its feet. */
#include "draw/shot.h"

#include <string.h>

/* Texels are not filtered, so the texture is finer than the outline, to hide their steps. */
enum {
    GRID = 64,
    TEXTURE_SIDE = 512,
    FINER = TEXTURE_SIDE / GRID
};

/* Leaves room around the outline for the blur. */
#define ZOOM 0.78

/* A VOB has no road wheels, and floats up to this far over its ground at 0. */
#define MAX_RIDE_HEIGHT 0.5

struct outline {
    uint8_t rgba[GRID * GRID * 4];
    float sharp[GRID][GRID], soft[GRID][GRID], across[GRID][GRID];
};

/* Blurs the rows and turns them into columns. The border stays clear. */
static void blur_rows(float from[GRID][GRID], float to[GRID][GRID])
{
    for (int y = 0; y < GRID; y++) {
        to[0][y] = to[GRID - 1][y] = 0;
        for (int x = 1; x < GRID - 1; x++)
            to[x][y] = (from[y][x - 1] + from[y][x] + from[y][x + 1]) / 3;
    }
}

static void blur(struct outline *outline, float grid[GRID][GRID], int passes)
{
    for (int i = 0; i < passes; i++) {
        blur_rows(grid, outline->across);
        blur_rows(outline->across, grid);
    }
}

/* A dark core under the car, in a wide faint halo. The result is in `soft`. */
static void soften(struct outline *outline)
{
    for (int i = 0; i < GRID * GRID; i++)
        outline->sharp[i / GRID][i % GRID] = outline->rgba[4 * i + 3];
    blur(outline, outline->sharp, 1);
    memcpy(outline->soft, outline->sharp, sizeof outline->soft);
    blur(outline, outline->soft, 12);
    for (int y = 0; y < GRID; y++)
        for (int x = 0; x < GRID; x++)
            outline->soft[y][x] = 0.3F * outline->sharp[y][x] + 0.4F * outline->soft[y][x];
}

/* The value under the middle of a texel, along a row or a column of the grid. */
static float between(const float *cells, size_t stride, int texel)
{
    int from_first = texel - FINER / 2, cell = from_first / FINER;
    if (from_first < 0 || cell >= GRID - 1)
        return 0;
    float a = cells[(size_t)cell * stride], b = cells[(size_t)(cell + 1) * stride];
    return a + (b - a) * ((float)(from_first % FINER) + 0.5F) / FINER;
}

static void enlarge(const float *grid, uint32_t *texels)
{
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        float row[GRID];
        for (int x = 0; x < GRID; x++)
            row[x] = between(grid + x, GRID, y);
        for (int x = 0; x < TEXTURE_SIDE; x++)
            *texels++ = (uint32_t)(between(row, 1, x) + 0.5F) << 24;
    }
}

static double ground_of(const podfmt_stage *stage)
{
    double lowest = stage->box.low.y;
    if (!stage->is_pod && lowest > 0 && lowest < MAX_RIDE_HEIGHT)
        return 0;
    return lowest - radius_of(&stage->box) / 1000;
}

/* The pane covers what `above` saw. */
static void add_pane(podfmt_stage *stage, const struct camera *above)
{
    double half = GRID / 2.0 / above->scale, ground = ground_of(stage);
    struct vec middle = {above->eye.x, ground, above->eye.z}, reach = {half, 0, half};
    uint32_t first = stage->vertex_count, paint = stage->paint_count;
    stage->parts[stage->part_count++] =
        (struct stage_part){.box = {vec_sub(middle, reach), vec_add(middle, reach)},
                            .first_vertex = first,
                            .vertex_count = 4,
                            .first_triangle = stage->triangle_count,
                            .triangle_count = 2,
                            .role = ROLE_SOFT_SHADOW};
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        stage->vertices[stage->vertex_count++] =
            (struct vertex){.position = {(float)(middle.x + (2 * u - 1) * half), (float)ground,
                                         (float)(middle.z + (2 * v - 1) * half)},
                            .uv = {u, v},
                            .color = {1, 1, 1}};
    }
    stage->triangles[stage->triangle_count++] =
        (struct triangle){{first, first + 2, first + 1}, paint};
    stage->triangles[stage->triangle_count++] =
        (struct triangle){{first + 1, first + 2, first + 3}, paint};
    stage->paints[stage->paint_count++] =
        (struct paint){.texture = &stage->textures[stage->texture_count - 1],
                       .color = {1, 1, 1, 1},
                       .flags = PODFMT_MATERIAL_BLEND | PODFMT_MATERIAL_UNLIT};
}

podfmt_status stage_add_shadow(podfmt_stage *stage, podfmt_error *error)
{
    uint32_t *texels =
        arena_take(&stage->arena, sizeof *texels * TEXTURE_SIDE * TEXTURE_SIDE, error);
    struct outline *outline = texels ? arena_take(&stage->arena, sizeof *outline, error) : NULL;
    if (!outline)
        return error->code;
    stage->textures[stage->texture_count++] = (struct texture){texels, TEXTURE_SIDE, TEXTURE_SIDE};

    /* At yaw 0 the picture's x and y are the scene's x and z. */
    const struct view map = {.width = GRID,
                             .height = GRID,
                             .side = 2,
                             .stand = FROM_THE_TOP,
                             .zoom = ZOOM,
                             .has_yaw = true};
    const struct voice silent = {.error = error};
    struct shot shot;
    if (shot_begin(&shot, stage, &map, &silent) && shot_take(&shot, &map, outline->rgba)) {
        soften(outline);
        enlarge((const float *)outline->soft, texels);
        add_pane(stage, &shot.camera);
    }
    return error->code;
}
