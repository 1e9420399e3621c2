#include "make/track/race.h"

#include "core/rigid.h"
#include "make/match.h"
#include "make/track/sectors.h"
#include "scene/track_scene.h"

#include <string.h>

static void place_coordinate(podfmt_fx *coordinate, double value, double tolerance)
{
    if (fabs((double)*coordinate / PODFMT_FX_ONE - value) > tolerance)
        fx_of_real(clamp(value, -32768, 32767.9999), coordinate);
}

static void place_within(podfmt_vec3 *point, struct vec place, double tolerance)
{
    struct vec at = pod_from_scene(place);
    place_coordinate(&point->x, at.x, tolerance);
    place_coordinate(&point->y, at.y, tolerance);
    place_coordinate(&point->z, at.z, tolerance);
}

void place_point(podfmt_vec3 *point, struct vec place)
{
    place_within(point, place, place_tolerance(place));
}

void place_rotation(podfmt_fx rotation[9], const struct frame *frame)
{
    struct frame old = pod_frame(rotation, (podfmt_vec3){0});
    const struct vec columns[3] = {frame->z, frame->x, frame->y};
    for (size_t i = 0; i < 3 && !frame_axes_near(&old, frame, SAME_TURN); i++) {
        podfmt_vec3 column = {0};
        place_within(&column, columns[i], 0);
        rotation[i] = column.x;
        rotation[3 + i] = column.y;
        rotation[6 + i] = column.z;
    }
}

void place_slot(struct start_slot *slot, const struct frame *car)
{
    struct frame old = slot_frame(slot);
    place_point(&slot->position, car->origin);
    if (frame_axes_near(&old, car, SAME_TURN))
        return;
    place_within(&slot->x_axis, car->z, 0);
    place_within(&slot->y_axis, car->x, 0);
}

void place_beacon(struct beacon *beacon, const struct vec corners[4], struct vec forward)
{
    for (size_t i = 0; i < 4; i++)
        place_point(&beacon->corners[i], corners[i]);
    struct vec normal = vec_unit(quad_normal(corners));
    place_within(&beacon->normal, vec_scale(normal, vec_dot(normal, forward) < 0 ? -1 : 1),
                 SAME_TURN);
}

/* Checkpoints */

double race_distance_along(struct pool *pool, const struct lines *lines, struct vec point,
                           double *length)
{
    const podfmt_vec3 *points = lines->points.items;
    const struct list *stretches = lines->stretches.items;
    double least = HUGE_VAL, along = 0;
    *length = 0;
    for (uint32_t s = 0; s < lines->stretches.count && pool_work(pool, 1); s++) {
        const struct trail *trail = stretches[s].items;
        if (stretches[s].count == 0 || !trail_is_sound(lines, trail))
            continue;
        for (int32_t i = 1; i < trail->point_count && pool_work(pool, 1); i++) {
            struct vec a = pod_point(points[trail->first_point + i - 1]);
            struct vec b = pod_point(points[trail->first_point + i]);
            double part = nearest_part(a, b, point), step = vec_distance(a, b);
            double distance = vec_distance(point, vec_between(a, b, part));
            if (distance < least) {
                least = distance;
                along = *length + part * step;
            }
            *length += step;
        }
    }
    return along;
}

const struct lines *race_first_lines(const struct direction *direction)
{
    for (size_t i = 0; i < LEVELS; i++) {
        const struct lines *lines = &direction->levels[i].lines;
        if (section_is_present(lines->source) && lines->stretches.count)
            return lines;
    }
    return NULL;
}

struct vec beacon_middle(const struct beacon *beacon)
{
    struct vec sum = {0, 0, 0};
    for (size_t i = 0; i < 4; i++)
        sum = vec_add(sum, pod_point(beacon->corners[i]));
    return vec_scale(sum, 0.25);
}

static struct vec checkpoint_middle(const struct timing *timing, uint32_t index)
{
    uint32_t beacon = ((const struct checkpoint *)timing->checkpoints.items)[index].beacon;
    if (beacon >= timing->beacons.count)
        return (struct vec){0, 0, 0};
    return beacon_middle((const struct beacon *)timing->beacons.items + beacon);
}

double *race_measure_checkpoints(struct pool *pool, const struct direction *direction)
{
    const struct timing *timing = &direction->timing;
    const struct lines *lines = race_first_lines(direction);
    uint32_t count = timing->checkpoints.count;
    double *meters = pool_take(pool, count, sizeof *meters), lap;
    for (uint32_t i = 0; meters && i < count; i++) {
        struct vec from = checkpoint_middle(timing, i);
        struct vec to = checkpoint_middle(timing, (i + 1) % count);
        meters[i] = vec_distance(from, to);
        if (!lines)
            continue;
        double start = race_distance_along(pool, lines, from, &lap);
        double end = race_distance_along(pool, lines, to, &lap);
        meters[i] = end > start ? end - start : end + lap - start;
    }
    return pool_ok(pool) ? meters : NULL;
}

bool race_store_distances(struct edit *edit, struct pool *pool, struct direction *direction,
                          const double *before)
{
    const double *now = race_measure_checkpoints(pool, direction);
    struct checkpoint *checkpoints = direction->timing.checkpoints.items;
    for (uint32_t i = 0; now && i < direction->timing.checkpoints.count; i++) {
        int16_t *stored = &checkpoints[i].distance_to_next;
        double meters = before && before[i] > 0 ? *stored * now[i] / before[i] : now[i];
        int16_t value = (int16_t)clamp(round(meters), INT16_MIN, INT16_MAX);
        if (!before || now[i] != before[i])
            edit_store(edit, stored, &value, sizeof value);
    }
    return edit_ok(edit);
}

/* A new lap */

/* Makes a list of the file's into `count` zeroed items. NULL after a failure. */
static void *renew(struct edit *edit, struct list *list, size_t size, size_t count)
{
    return edit_splice(edit, list, size, 0, list->count, count) ? list->items : NULL;
}

static void set_only(struct edit *edit, struct list *list, uint32_t value)
{
    edit_replace(edit, list, sizeof value, &value, 1);
}

static void name_section(struct edit *edit, str *name, const char *text)
{
    str made;
    if (edit_make_str(edit, text, strlen(text), "source", &made))
        edit_store(edit, (void *)name, (const void *)&made, sizeof made);
}

static void lay_lines(struct edit *edit, struct lines *lines, const struct vec *points,
                      uint32_t count, const uint32_t *starts, uint32_t start_count)
{
    podfmt_vec3 *stored = renew(edit, &lines->points, sizeof *stored, count + 1);
    struct list *stretches = renew(edit, &lines->stretches, sizeof *stretches, start_count);
    for (uint32_t i = 0; stretches && i <= count; i++)
        place_within(&stored[i], points[i < count ? i : 0], 0);
    for (uint32_t i = 0; stretches && i < start_count; i++) {
        uint32_t end = i + 1 < start_count ? starts[i + 1] : count;
        const struct trail trail = {.point_count = (int32_t)(end - starts[i] + 1),
                                    .first_point = (int32_t)starts[i]};
        edit_replace(edit, &stretches[i], sizeof trail, &trail, 1);
    }
    renew(edit, &lines->passes, sizeof(int32_t), 0);
    name_section(edit, &lines->constraints_name, "NEANT");
}

static void lay_graph(struct edit *edit, struct graph *graph, const struct vec *points,
                      uint32_t count, const uint32_t *starts, uint32_t start_count)
{
    struct graph_node *nodes = renew(edit, &graph->nodes, sizeof *nodes, start_count);
    struct arc *arcs = renew(edit, &graph->arcs, sizeof *arcs, start_count);
    renew(edit, &graph->groups, sizeof(int32_t[3]), 0);
    double distance = 0;
    for (uint32_t i = 0; i < start_count && edit_ok(edit); i++) {
        uint32_t next = (i + 1) % start_count;
        place_within(&nodes[i].position, points[starts[i]], 0);
        place_coordinate(&nodes[i].distance, distance, 0);
        nodes[i].group = -1;
        set_only(edit, &nodes[i].arcs_out, i);
        set_only(edit, &nodes[next].arcs_in, i);
        arcs[i].from_node = (int32_t)i + 1;
        arcs[i].to_node = (int32_t)next + 1;
        set_only(edit, &arcs[i].trails, i);
        for (uint32_t at = starts[i]; at < (next ? starts[next] : count); at++)
            distance += vec_distance(points[at], points[(at + 1) % count]);
    }
    if (edit_touch(edit, &graph->length, sizeof graph->length))
        place_coordinate(&graph->length, distance, 0);
}

bool race_lay_lap(struct edit *edit, struct level *level, const struct vec *points, uint32_t count,
                  const uint32_t *starts, uint32_t start_count, const char *source)
{
    if (!section_is_present(level->lines.source))
        name_section(edit, &level->lines.source, source);
    if (!section_is_present(level->graph.source))
        name_section(edit, &level->graph.source, source);
    lay_lines(edit, &level->lines, points, count, starts, start_count);
    lay_graph(edit, &level->graph, points, count, starts, start_count);
    return edit_ok(edit);
}
