/* The opponents' trails of a changed model. Trails share points, so each is compared with what was
 * exported, and only what differs from that is stored. */
#include "make/match.h"
#include "make/track/race.h"
#include "make/track/update.h"

#include <inttypes.h>

struct polyline {
    struct vec *points;
    uint32_t count;
};

struct level_update {
    struct update *u;
    struct level *level;
    bool changed;
};

static bool is_near(struct vec a, struct vec b)
{
    return same_place(a, b, place_tolerance(a));
}

static struct polyline polyline_of(struct update *u, const podfmt_node *node,
                                   const struct frame *frame)
{
    struct polyline line = {pool_take(&u->scratch, node->vertex_count, sizeof *line.points), 0};
    for (; line.points && line.count < node->vertex_count; line.count++)
        line.points[line.count] =
            frame_place(frame, vec_of_floats(node->positions + 3 * (size_t)line.count));
    return line;
}

static bool is_closed(struct polyline line)
{
    return line.count > 2 && is_near(line.points[0], line.points[line.count - 1]);
}

static void reverse(struct vec *points, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        struct vec kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

/* How well the line's steps follow the old one's, compared at the same share of each. */
static double agreement(struct polyline line, struct polyline old)
{
    double sum = 0;
    for (uint32_t i = 0; i + 1 < line.count; i++) {
        uint64_t at = (2ULL * i + 1) * (old.count - 1) / (2ULL * (line.count - 1));
        sum += vec_dot(vec_unit(vec_sub(line.points[i + 1], line.points[i])),
                       vec_unit(vec_sub(old.points[at + 1], old.points[at])));
    }
    return sum;
}

/* An editor's edges have no direction, and a ring of them has no start. */
static void orient(struct polyline line, struct polyline old)
{
    if (is_closed(line) && is_closed(old)) {
        uint32_t start = 0, ring = line.count - 1;
        for (uint32_t i = 1; i < ring; i++)
            if (vec_distance(line.points[i], old.points[0]) <
                vec_distance(line.points[start], old.points[0]))
                start = i;
        reverse(line.points, start);
        reverse(line.points + start, ring - start);
        reverse(line.points, ring);
        line.points[ring] = line.points[0];
    }
    double forward = agreement(line, old);
    reverse(line.points, line.count);
    if (agreement(line, old) <= forward)
        reverse(line.points, line.count);
}

/* A point that is repeated counts once, since editors merge those. */
static bool is_same_line(struct polyline a, struct polyline b)
{
    uint32_t i = 0, j = 0;
    while (i < a.count && j < b.count && is_near(a.points[i], b.points[j])) {
        struct vec at = a.points[i];
        while (i < a.count && is_near(at, a.points[i]))
            i++;
        while (j < b.count && is_near(at, b.points[j]))
            j++;
    }
    return i == a.count && j == b.count;
}

static struct trail *trail_at(const struct lines *lines, uint32_t stretch, uint32_t index)
{
    return (struct trail *)((const struct list *)lines->stretches.items)[stretch].items + index;
}

/* The ends of other trails that lay on this one's go with it, so that the lap stays closed. */
static void move_end(struct level_update *l, struct vec from, struct vec to)
{
    const struct lines *lines = &l->level->lines;
    const struct list *stretches = lines->stretches.items;
    for (uint32_t s = 0; s < lines->stretches.count && !is_near(from, to); s++) {
        for (uint32_t t = 0; t < 2 * stretches[s].count && pool_work(&l->u->pool, 1); t++) {
            const struct trail *trail = trail_at(lines, s, t / 2);
            if (!trail_is_sound(lines, trail) || trail->point_count < 1)
                continue;
            podfmt_vec3 *end = (podfmt_vec3 *)lines->points.items + trail->first_point +
                               (t % 2 ? trail->point_count - 1 : 0);
            if (is_near(from, pod_point(*end)) && edit_touch(&l->u->edit, end, sizeof *end))
                place_point(end, to);
        }
    }
}

/* Makes room between the trail's ends for another number of points. */
static void resize_trail(struct level_update *l, struct trail *resized, uint32_t count,
                         const char *name)
{
    struct edit *edit = &l->u->edit;
    struct lines *lines = &l->level->lines;
    int32_t first = resized->first_point, last = first + resized->point_count - 1;
    int32_t growth = (int32_t)count - resized->point_count;
    const struct list *stretches = lines->stretches.items;
    for (uint32_t s = 0; s < lines->stretches.count; s++) {
        for (uint32_t t = 0; t < stretches[s].count && pool_work(&l->u->pool, 1); t++) {
            struct trail *trail = trail_at(lines, s, t);
            if (!trail_is_sound(lines, trail) || !edit_touch(edit, trail, sizeof *trail))
                continue;
            if (trail->first_point >= last)
                trail->first_point += growth;
            else if (trail != resized &&
                     (int64_t)trail->first_point + trail->point_count - 1 > first)
                update_refuse(l->u, name,
                              "shares its points with another trail, so it must keep their number");
        }
    }
    resized->point_count += update_ok(l->u) ? growth : 0;
    edit_splice(edit, &lines->points, sizeof(podfmt_vec3), (size_t)first + 1,
                (size_t)(last - first - 1), count - 2);
}

/* A point that is still there keeps its bytes, also where it has another number now. */
static void store_points(struct level_update *l, const struct trail *trail, struct polyline line,
                         struct polyline old, const podfmt_vec3 *stored)
{
    podfmt_vec3 *points = (podfmt_vec3 *)l->level->lines.points.items + trail->first_point;
    if (!edit_touch(&l->u->edit, points, line.count * sizeof *points))
        return;
    for (uint32_t i = 1; i + 1 < line.count; i++) {
        if (line.count == old.count && is_near(line.points[i], old.points[i]))
            continue;
        for (uint32_t j = 0; line.count != old.count && j < old.count && pool_work(&l->u->pool, 1);
             j++)
            if (is_near(line.points[i], old.points[j]))
                points[i] = stored[j];
        place_point(&points[i], line.points[i]);
    }
    const uint32_t ends[2][2] = {{0, 0}, {line.count - 1, old.count - 1}};
    for (size_t i = 0; i < 2; i++) {
        struct vec from = old.points[ends[i][1]], to = line.points[ends[i][0]];
        move_end(l, from, to);
        if (!is_near(from, to))
            place_point(&points[ends[i][0]], to);
    }
}

static void store_trail(struct level_update *l, struct origin origin, struct polyline line,
                        struct polyline old, const char *name)
{
    struct update *u = l->u;
    const struct lines *lines = &l->level->lines;
    struct trail *trail = trail_at(lines, origin.item, origin.part);
    for (uint32_t i = 0; i < line.count; i++)
        update_fits(u, name, line.points[i]);
    if (!trail_is_sound(lines, trail) || (uint32_t)trail->point_count != old.count)
        update_refuse(u, name, "was edited in the file after the scene was made");
    podfmt_vec3 *stored = pool_take(&u->scratch, old.count, sizeof *stored);
    if (!stored)
        return;
    for (uint32_t i = 0; i < old.count; i++)
        stored[i] = ((const podfmt_vec3 *)lines->points.items)[(uint32_t)trail->first_point + i];
    if (line.count != old.count)
        resize_trail(l, trail, line.count, name);
    if (update_ok(u))
        store_points(l, trail, line, old, stored);
    update_note(u, name, "changed, and has %" PRIu32 " points", line.count);
    l->changed = true;
}

/* The part's one line; NULL if it has none, or after refusing it. */
static const podfmt_node *only_line(struct update *u, const struct model_part *part)
{
    const podfmt_node *line = NULL;
    for (uint32_t i = 0; i < part->nodes.count; i++) {
        const podfmt_node *node = part_node(u, part, i);
        if (node->triangle_count || node->vertex_count == 1 || (line && node->vertex_count))
            update_refuse(u, part->name, "must stay one line, without faces, gaps or forks");
        line = node->vertex_count ? node : line;
    }
    return update_ok(u) ? line : NULL;
}

/* Returns false if the part has lost its edges. */
static bool update_trail(struct level_update *l, uint32_t index)
{
    struct update *u = l->u;
    const podfmt_node *exported = exported_node(u, index);
    for (uint32_t i = !update_lacks(u, index); i < u->parts[index].count; i++)
        update_warn(u, part_at(&u->parts[index], i)->name,
                    "is not stored: a new trail needs rules and a place in the graph");
    if (update_lacks(u, index)) {
        update_warn(u, exported->name, "is gone, but stays: the opponents' graph needs it");
        return true;
    }
    const struct model_part *part = part_at(&u->parts[index], 0);
    const podfmt_node *node = only_line(u, part);
    struct frame was = frame_of_transform(exported->transform);
    struct frame frame = node ? frame_of_transform(node->transform) : part->frame;
    struct polyline old = polyline_of(u, exported, &was);
    struct polyline line = polyline_of(u, node ? node : exported, &frame);
    if (update_ok(u) && !is_same_line(line, old)) {
        orient(line, old);
        if (!is_same_line(line, old))
            store_trail(l, exported_origin(u, index), line, old, part->name);
    }
    update_clear_scratch(u);
    return node != NULL;
}

void update_trails(struct update *u)
{
    const char *edgeless = NULL;
    for (uint32_t i = 0; i < u->exported->nodes.count && update_ok(u);) {
        uint32_t list = exported_origin(u, i).list, count;
        if (exported_node(u, i)->role != PODFMT_ROLE_TRAIL) {
            i++;
            continue;
        }
        struct level_update l = {
            u, &update_track(u)->directions[list / LEVELS].levels[list % LEVELS], false};
        const struct trail_measure *before = race_measure_trails(&u->pool, &l.level->lines, &count);
        for (; i < u->exported->nodes.count && exported_node(u, i)->role == PODFMT_ROLE_TRAIL &&
               exported_origin(u, i).list == list;
             i++)
            if (!update_trail(&l, i) && !edgeless)
                edgeless = exported_node(u, i)->name;
        if (l.changed && update_ok(u))
            race_follow_trails(&u->edit, &u->pool, l.level, before);
    }
    if (edgeless)
        update_warn(u, edgeless,
                    "has no edges, so such trails keep their shape; Blender's glTF export needs "
                    "Data > Mesh > Loose Edges");
}
