#include "exchange/writing/writers.h"

#include "core/words.h"

static bool asks_for(const char *show, const char *name)
{
    while (show) {
        struct word word = next_word(&show);
        if (word_is(word, name) || word_is(word, "all"))
            return true;
    }
    return false;
}

bool is_shown(const podfmt_node *node, const char *show)
{
    switch (node->role) {
    case PODFMT_ROLE_START:
    case PODFMT_ROLE_REVERSE_START:
        return asks_for(show, "grid");
    case PODFMT_ROLE_CHECKPOINT:
        return asks_for(show, "checkpoints");
    case PODFMT_ROLE_LINE:
    case PODFMT_ROLE_REVERSE_LINE:
        return false; /* their trails are there instead */
    default:
        return show || !is_marker(node);
    }
}

float white_of(const podfmt_scene *scene)
{
    size_t count;
    float white = 1;
    for (const podfmt_node *node = podfmt_scene_nodes(scene, &count); count-- > 0; node++)
        for (size_t i = 0; node->colors && i < 3 * (size_t)node->vertex_count; i++)
            white = node->colors[i] > white ? node->colors[i] : white;
    return white;
}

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
