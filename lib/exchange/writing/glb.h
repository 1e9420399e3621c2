/* A binary glTF in the making. Its JSON is written front to back, so the meshes note the accessors
 * and views that they need, and those lists come last. */
#ifndef EXCHANGE_GLB_H
#define EXCHANGE_GLB_H

#include "exchange/json/writer.h"
#include "exchange/writing/writers.h"

struct glb {
    struct job *job;
    const podfmt_material *materials;
    size_t material_count;
    const char *show;
    float white;
    struct json_writer json;
    struct buffer *binary;
    struct list views, accessors; /* struct view, struct accessor */
};

struct view {
    size_t start, size;
    int target; /* or 0 */
};

struct accessor {
    uint32_t view, count;
    uint32_t width; /* 1 for indexes, or else the floats of a vertex */
    bool bounded;
    float low[3], high[3];
};

/* Makes a view of the binary chunk from `start` to its end, and returns its index. */
uint32_t glb_add_view(struct glb *glb, size_t start, int target);

/* Adds a record to the open list of meshes. If `baked`, the transform goes into the vertices.
 * A node without triangles becomes a line. */
void glb_add_mesh(struct glb *glb, const podfmt_node *node, bool baked);

#endif
