#include "scene/settle.h"

#include "check/road.h"

#define REACH_UP 2.0 /* meters */

enum {
    HEIGHT = 7 /* in a transform */
};

static bool rests(const podfmt_scene *scene, uint32_t node)
{
    return node < scene->origins.count &&
           ((const struct origin *)scene->origins.items)[node].list == RESTS_ON_THE_GROUND;
}

static void add_ground(struct road *road, const podfmt_scene *scene)
{
    for (uint32_t n = 0; n < scene->nodes.count; n++) {
        const podfmt_node *node = (const podfmt_node *)scene->nodes.items + n;
        struct frame frame = frame_of_transform(node->transform);
        uint32_t count = node->role == PODFMT_ROLE_GROUND ? node->triangle_count : 0;
        for (size_t t = 0; t < count && pool_work(road->pool, 1); t++) {
            struct vec at[3];
            for (size_t i = 0; i < 3; i++) {
                const float *position = node->positions + 3 * (size_t)node->indices[3 * t + i];
                at[i] = pod_from_scene(frame_place(&frame, vec_of_floats(position)));
            }
            road_add(road, at[0], at[1], at[2], 0, 0);
        }
    }
}

const podfmt_node *settled_nodes(struct pool *pool, const podfmt_scene *scene,
                                 const podfmt_scene *first, const podfmt_scene *const *others,
                                 size_t other_count)
{
    bool any = false;
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        any |= rests(scene, i);
    if (!any)
        return scene->nodes.items;
    struct road road = {.pool = pool};
    add_ground(&road, first);
    for (size_t i = 0; i < other_count; i++)
        add_ground(&road, others[i]);
    road_finish(&road);
    podfmt_node *nodes = pool_take(pool, scene->nodes.count, sizeof *nodes);
    if (!nodes)
        return scene->nodes.items;
    memcpy(nodes, scene->nodes.items, scene->nodes.count * sizeof *nodes);
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        struct vec from = pod_from_scene(frame_of_transform(nodes[i].transform).origin);
        struct road_hit hit;
        from.z += REACH_UP;
        if (rests(scene, i) && road_under(&road, from, 0, HUGE_VAL, &hit))
            nodes[i].transform[HEIGHT] = (float)hit.point.z;
    }
    return nodes;
}
