#include "exchange/writing/writers.h"

struct placed placed_node(const podfmt_node *node)
{
    struct frame frame = frame_of_transform(node->transform);
    return (struct placed){node, frame, frame_mirrors(&frame)};
}

void placed_position(const struct placed *placed, uint32_t vertex, float position[3])
{
    struct vec own = vec_of_floats(placed->node->positions + 3 * (size_t)vertex);
    vec_store(position, frame_place(&placed->frame, own));
}

void placed_normal(const struct placed *placed, uint32_t vertex, float normal[3])
{
    struct vec own = vec_of_floats(placed->node->normals + 3 * (size_t)vertex);
    struct vec turned = frame_turn_normal(&placed->frame, own);
    vec_store(normal, vec_length(turned) > 0 ? turned : own);
}
