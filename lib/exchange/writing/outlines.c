/* Draws triangles where they lie on a texture. */
#include "exchange/media/media.h"
#include "exchange/writing/writers.h"

#define LONGEST_EDGE 2.0 /* a longer one wraps around the texture, and would only hatch it */

enum {
    REMEMBERED = 1021
};

struct edge {
    const float *from, *to; /* uvs */
};

/* Coordinates outside the texture tile, but its far edge is still its own. */
static size_t texel_at(double coordinate, uint32_t side)
{
    if (coordinate < 0 || coordinate > 1)
        coordinate -= floor(coordinate);
    uint32_t texel = (uint32_t)(coordinate * side);
    return texel < side ? texel : side - 1;
}

static void draw_edge(const struct line_art *sheet, const float from[2], const float to[2])
{
    double du = (double)to[0] - from[0], dv = (double)to[1] - from[1];
    if (larger(fabs(du), fabs(dv)) > LONGEST_EDGE)
        return;
    double length = ceil(larger(fabs(du) * sheet->width, fabs(dv) * sheet->height)) + 1;
    size_t stride = line_art_stride(sheet->width);
    for (int step = 0; step <= (int)length; step++) {
        double share = step / length;
        size_t x = texel_at(from[0] + du * share, sheet->width);
        size_t y = texel_at(from[1] + dv * share, sheet->height);
        sheet->bits[y * stride + x / 8] |= (uint8_t)(0x80 >> x % 8);
    }
}

/* `drawn` remembers some edges, since most belong to two triangles. */
static void draw_triangle(const struct line_art *sheet, const podfmt_node *node, size_t triangle,
                          struct edge drawn[REMEMBERED])
{
    const uint32_t *corners = node->indices + 3 * triangle;
    for (size_t i = 0; i < 3; i++) {
        /* Both triangles of an edge draw it in one direction, and so on the same texels. */
        size_t a = corners[i], b = corners[(i + 1) % 3];
        struct edge edge = {node->uvs + 2 * (a < b ? a : b), node->uvs + 2 * (a < b ? b : a)};
        struct edge *last = &drawn[(a * b + a + b) % REMEMBERED];
        if (last->from != edge.from || last->to != edge.to)
            draw_edge(sheet, edge.from, edge.to);
        *last = edge;
    }
}

void write_outlines(const podfmt_scene *scene, int32_t image, uint32_t width, uint32_t height,
                    struct buffer *out)
{
    /* A skin starts out white, while a page's outlines must show over any paint. */
    uint8_t magenta = image == ON_THE_SKIN ? 0 : 255;
    const struct line_art sheet = {
        job_take(out->job, height, line_art_stride(width)), width, height, {magenta, 0, magenta}};
    struct edge drawn[REMEMBERED] = {0};
    size_t count;
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    for (const podfmt_node *node = nodes; sheet.bits && count-- > 0; node++)
        for (size_t t = 0; t < node->triangle_count; t++) {
            const podfmt_material *material = &materials[node->materials[t]];
            if (image == ON_THE_SKIN ? material->flags & PODFMT_MATERIAL_SKIN
                                     : material->image == image)
                draw_triangle(&sheet, node, t, drawn);
        }
    if (sheet.bits)
        add_line_art(out, &sheet);
    job_free(out->job, sheet.bits);
}
