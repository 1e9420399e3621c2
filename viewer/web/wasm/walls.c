/* The faces of the ground's nodes that are too steep to be ground. Scenery stops nobody. */
#include "course.h"

#include <stdlib.h>

/* The upward part of a normal, from which podfmt_stage_ground takes a face for ground. */
#define LEVEL_ENOUGH 0.5

enum {
    RUN = 16
};

struct wall {
    float corners[3][3];
    bool is_two_sided;
};

/* Faces that follow each other in a file lie together, so one box rules out many. */
struct wall_run {
    struct bounds box;
    size_t count;
    struct wall walls[RUN];
};

static bool is_course(const podfmt_node *node)
{
    return node->role == PODFMT_ROLE_GROUND || node->role == PODFMT_ROLE_HIDDEN;
}

static void add_walls(struct course *course, const podfmt_node *node, const podfmt_material *looks)
{
    struct frame frame = frame_of_transform(node->transform);
    struct wall_run *run = NULL;
    for (size_t t = 0; t < node->triangle_count; t++) {
        struct vec at[3];
        for (size_t c = 0; c < 3; c++)
            at[c] = placed_vertex(node, &frame, node->indices[3 * t + c]);
        if (fabs(vec_unit(vec_normal(at[0], at[1], at[2])).y) >= LEVEL_ENOUGH)
            continue;
        if (!run || run->count == RUN) {
            run = &course->walls[course->wall_run_count++];
            *run = (struct wall_run){.box = NO_BOUNDS};
        }
        struct wall *wall = &run->walls[run->count++];
        wall->is_two_sided = looks[node->materials[t]].flags & PODFMT_MATERIAL_TWO_SIDED;
        for (size_t c = 0; c < 3; c++) {
            vec_store(wall->corners[c], at[c]);
            bounds_add(&run->box, at[c]);
        }
    }
}

bool find_walls(struct course *course)
{
    const struct troupe *troupe = &course->troupe;
    size_t runs = 1, count, material_count;
    for (size_t s = 0; s < troupe->count; s++) {
        const podfmt_node *nodes = podfmt_scene_nodes(troupe->scenes[s], &count);
        for (size_t i = 0; i < count; i++)
            runs += is_course(&nodes[i]) ? nodes[i].triangle_count / RUN + 1 : 0;
    }
    course->walls = calloc(runs, sizeof *course->walls);
    for (size_t s = 0; course->walls && s < troupe->count; s++) {
        const podfmt_node *nodes = podfmt_scene_nodes(troupe->scenes[s], &count);
        const podfmt_material *looks = podfmt_scene_materials(troupe->scenes[s], &material_count);
        for (size_t i = 0; i < count; i++)
            if (is_course(&nodes[i]))
                add_walls(course, &nodes[i], looks);
    }
    return course->walls;
}

/* A wall that cannot be seen from behind lets a driver through from there. */
static bool stops(const struct wall *wall, struct vec from, struct vec to)
{
    struct vec at[3];
    for (size_t c = 0; c < 3; c++)
        at[c] = vec_of_floats(wall->corners[c]);
    struct vec normal = vec_normal(at[0], at[1], at[2]);
    double before = vec_dot(vec_sub(from, at[0]), normal);
    double after = vec_dot(vec_sub(to, at[0]), normal);
    if ((before > 0) == (after > 0) || (after > 0 && !wall->is_two_sided))
        return false;
    struct vec hit = vec_between(from, to, before / (before - after));
    for (size_t c = 0; c < 3; c++)
        if (vec_dot(vec_normal(hit, at[c], at[(c + 1) % 3]), normal) < 0)
            return false;
    return true;
}

static bool overlap(const struct bounds *a, const struct bounds *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

bool meets_wall(const struct course *course, struct vec from, struct vec to)
{
    struct bounds way = {from, from};
    bounds_add(&way, to);
    for (size_t r = 0; r < course->wall_run_count; r++) {
        const struct wall_run *run = &course->walls[r];
        size_t count = overlap(&run->box, &way) ? run->count : 0;
        for (size_t i = 0; i < count; i++)
            if (stops(&run->walls[i], from, to))
                return true;
    }
    return false;
}
