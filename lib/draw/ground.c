/* Where the ground is, for whoever drives or walks on a stage. */
#include "draw/stage.h"

/* The least upward part of a face's normal: steeper than 60 degrees, it is a wall. */
#define LEVEL_ENOUGH 0.5

struct search {
    const podfmt_stage *stage;
    struct vec from;
    bool straight_down;
    double distance; /* to the best so far */
    struct vec point, normal;
};

static struct vec nearest_on_edge(struct vec from, struct vec a, struct vec b)
{
    struct vec edge = vec_sub(b, a);
    return vec_along(a, edge, clamp(vec_dot(vec_sub(from, a), edge) / vec_dot(edge, edge), 0, 1));
}

/* Whether a line through `at`, along `way`, meets the triangle. */
static bool meets(const struct vec corners[3], struct vec at, struct vec way)
{
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (int c = 0; c < 3; c++) {
        double side = vec_dot(vec_normal(at, corners[c], corners[(c + 1) % 3]), way);
        least = smaller(side, least);
        most = larger(side, most);
    }
    return least >= 0 || most <= 0;
}

static void offer(struct search *s, struct vec point, struct vec normal)
{
    double distance = vec_distance(point, s->from);
    if (distance < s->distance) {
        s->distance = distance;
        s->point = point;
        s->normal = normal;
    }
}

static void try_triangle(struct search *s, const struct triangle *triangle)
{
    struct vec corners[3];
    for (int c = 0; c < 3; c++)
        corners[c] = vec_of_floats(s->stage->vertices[triangle->corners[c]].position);
    struct vec normal = vec_unit(vec_normal(corners[0], corners[1], corners[2]));
    if (normal.y < 0 && s->stage->paints[triangle->paint].flags & PODFMT_MATERIAL_TWO_SIDED)
        normal = vec_scale(normal, -1);
    if (normal.y < LEVEL_ENOUGH)
        return;
    struct vec up = s->straight_down ? (struct vec){0, 1, 0} : normal;
    double height = vec_dot(vec_sub(s->from, corners[0]), normal) / vec_dot(up, normal);
    if ((height >= 0 || !s->straight_down) && meets(corners, s->from, up))
        offer(s, vec_along(s->from, up, -height), normal);
    for (int c = 0; c < 3 && !s->straight_down; c++)
        offer(s, nearest_on_edge(s->from, corners[c], corners[(c + 1) % 3]), normal);
}

static bool may_be_nearer(const struct search *s, const struct bounds *box)
{
    struct vec at = s->from;
    struct vec nearest = {clamp(at.x, box->low.x, box->high.x),
                          clamp(at.y, box->low.y, box->high.y),
                          clamp(at.z, box->low.z, box->high.z)};
    if (s->straight_down && (nearest.x != at.x || nearest.z != at.z))
        return false;
    return vec_distance(nearest, at) < s->distance;
}

static bool search(struct search *s, bool straight_down)
{
    s->straight_down = straight_down;
    for (uint32_t p = 0; p < s->stage->part_count; p++) {
        const struct stage_part *part = &s->stage->parts[p];
        bool is_ground = part->role == PODFMT_ROLE_GROUND || part->role == PODFMT_ROLE_HIDDEN;
        if (!is_ground || !may_be_nearer(s, &part->box))
            continue;
        for (uint32_t i = 0; i < part->triangle_count; i++)
            try_triangle(s, &s->stage->triangles[part->first_triangle + i]);
    }
    return s->distance < HUGE_VAL;
}

podfmt_status podfmt_stage_ground(const podfmt_stage *stage, const double point[3],
                                  podfmt_ground *ground, podfmt_error *error)
{
    if (!stage || !point || !ground)
        return error_null(error);
    if (!isfinite(point[0]) || !isfinite(point[1]) || !isfinite(point[2]))
        return error_set(error, PODFMT_ERROR_ARGUMENT, "the point is not finite");
    struct search s = {.stage = stage, .from = stage_from_file(stage, point), .distance = HUGE_VAL};
    if (!search(&s, true) && !search(&s, false))
        return error_set(error, PODFMT_ERROR_VALUE, "there is no ground here");
    stage_to_file(stage, s.point, ground->point);
    stage_to_file(stage, s.normal, ground->normal);
    ground->under = s.straight_down;
    return PODFMT_OK;
}
