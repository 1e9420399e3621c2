/* Keeps the opponents' graph in step with their trails. How the game's tools measured a distance is
 * not known, so none is worked out anew: each grows as the trail under it has. */
#include "make/sweep.h"
#include "make/track/race.h"
#include "scene/track_scene.h"

static struct trail_measure measure_trail(const struct lines *lines, const struct trail *trail)
{
    if (!trail_is_sound(lines, trail) || trail->point_count < 1)
        return (struct trail_measure){.length = 0};
    const podfmt_vec3 *points = (const podfmt_vec3 *)lines->points.items + trail->first_point;
    struct trail_measure measure = {pod_point(points[0]), pod_point(points[trail->point_count - 1]),
                                    0, (uint32_t)trail->first_point, (uint32_t)trail->point_count};
    for (uint32_t i = 1; i < measure.point_count; i++)
        measure.length += vec_distance(pod_point(points[i - 1]), pod_point(points[i]));
    return measure;
}

struct trail_measure *race_measure_trails(struct pool *pool, const struct lines *lines,
                                          uint32_t *count)
{
    const struct list *stretches = lines->stretches.items;
    *count = 0;
    for (uint32_t s = 0; s < lines->stretches.count; s++)
        *count += stretches[s].count;
    struct trail_measure *measures = pool_take(pool, *count, sizeof *measures);
    for (uint32_t s = 0, at = 0; s < lines->stretches.count; s++)
        for (uint32_t t = 0; t < stretches[s].count && pool_ok(pool); t++) {
            measures[at] = measure_trail(lines, (const struct trail *)stretches[s].items + t);
            pool_work(pool, measures[at++].point_count);
        }
    return pool_ok(pool) ? measures : NULL;
}

struct follower {
    struct edit *edit;
    struct level *level;
    const struct trail_measure *before, *now;
    uint32_t trail_count;
    struct node_change {
        double growth; /* of its distance */
        struct vec shift;
        bool reached;
    } * nodes;
    double lap_growth;
    bool lap_closed;
};

/* `measured_trail` is read as one of the arc's trails, or else as a place in that list. */
static uint32_t trail_of(const struct follower *f, const struct arc *arc)
{
    const uint32_t *trails = arc->trails.items;
    uint32_t measured = (uint32_t)arc->measured_trail, found = NO_KEY;
    if (arc->trails.count)
        found = trails[measured < arc->trails.count ? measured : 0];
    for (uint32_t i = 0; i < arc->trails.count; i++)
        found = trails[i] == measured ? measured : found;
    return found < f->trail_count ? found : NO_KEY;
}

static double meters(podfmt_fx value)
{
    return (double)value / PODFMT_FX_ONE;
}

static void store_meters(struct edit *edit, podfmt_fx *field, double value)
{
    podfmt_fx fixed = 0;
    fx_of_real(clamp(value, -32768, 32767.9999), &fixed);
    edit_store(edit, field, &fixed, sizeof fixed);
}

/* A list with a distance for each point, or for each but one, keeps that length. */
static void follow_distances(const struct follower *f, struct arc *arc, uint32_t trail,
                             double ratio)
{
    uint32_t count = arc->distances.count, before = f->before[trail].point_count;
    const struct trail_measure *now = &f->now[trail];
    podfmt_fx *distances = arc->distances.items;
    if (count == 0 || before - count > 1 || now->length == 0) {
        for (uint32_t i = 0; i < count; i++)
            store_meters(f->edit, &distances[i], meters(distances[i]) * ratio);
        return;
    }
    uint32_t skipped = before - count;
    double base = skipped ? 0 : meters(distances[0]), along = 0;
    double scale = (meters(distances[count - 1]) - base) * ratio / now->length;
    const podfmt_vec3 *points =
        (const podfmt_vec3 *)f->level->lines.points.items + now->first_point;
    edit_resize(f->edit, &arc->distances, sizeof *distances, now->point_count - skipped);
    for (uint32_t i = 1; i < now->point_count && edit_ok(f->edit); i++) {
        along += vec_distance(pod_point(points[i - 1]), pod_point(points[i]));
        store_meters(f->edit, (podfmt_fx *)arc->distances.items + (i - skipped),
                     base + along * scale);
    }
}

static void follow_arc(struct follower *f, struct arc *arc)
{
    const struct graph *graph = &f->level->graph;
    const struct graph_node *nodes = graph->nodes.items;
    uint32_t from = (uint32_t)arc->from_node - 1, to = (uint32_t)arc->to_node - 1;
    uint32_t trail = trail_of(f, arc);
    double ratio = 1;
    if (trail != NO_KEY) {
        const struct trail_measure *before = &f->before[trail], *now = &f->now[trail];
        ratio = before->length > 0 ? now->length / before->length : 1;
        if (ratio != 1 || now->point_count != before->point_count)
            follow_distances(f, arc, trail, ratio);
        if (vec_distance(now->start, before->start) > 0)
            f->nodes[from].shift = vec_sub(now->start, before->start);
        if (vec_distance(now->end, before->end) > 0)
            f->nodes[to].shift = vec_sub(now->end, before->end);
    }
    double span = meters(nodes[to].distance) - meters(nodes[from].distance);
    if (span > 0 && !f->nodes[to].reached) {
        f->nodes[to].growth = f->nodes[from].growth + span * (ratio - 1);
        f->nodes[to].reached = true;
    } else if (span <= 0 && !f->lap_closed) {
        f->lap_growth = f->nodes[from].growth - f->nodes[to].growth +
                        (span + meters(graph->length)) * (ratio - 1);
        f->lap_closed = true;
    }
}

bool race_follow_trails(struct edit *edit, struct pool *pool, struct level *level,
                        const struct trail_measure *before)
{
    struct graph *graph = &level->graph;
    struct graph_node *nodes = graph->nodes.items;
    struct arc *arcs = graph->arcs.items;
    struct follower f = {.edit = edit, .level = level, .before = before};
    f.now = race_measure_trails(pool, &level->lines, &f.trail_count);
    f.nodes = pool_take(pool, graph->nodes.count, sizeof *f.nodes);
    struct sweep_entry *order = pool_take(pool, graph->arcs.count, sizeof *order);
    if (!order || !section_is_present(graph->source))
        return edit_ok(edit);

    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->arcs.count; i++)
        if ((uint32_t)arcs[i].from_node - 1 < graph->nodes.count &&
            (uint32_t)arcs[i].to_node - 1 < graph->nodes.count)
            order[count++] =
                (struct sweep_entry){nodes[arcs[i].from_node - 1].distance + ldexp(i, -20), i};
    sweep_sort(order, count);
    for (uint32_t i = 0; i < count; i++)
        follow_arc(&f, &arcs[order[i].item]);

    for (uint32_t i = 0; i < graph->nodes.count && edit_touch(edit, &nodes[i], sizeof *nodes);
         i++) {
        place_point(&nodes[i].position, vec_add(pod_point(nodes[i].position), f.nodes[i].shift));
        store_meters(edit, &nodes[i].distance, meters(nodes[i].distance) + f.nodes[i].growth);
    }
    store_meters(edit, &graph->length, meters(graph->length) + f.lap_growth);
    return edit_ok(edit);
}
