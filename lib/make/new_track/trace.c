/* From a line that floats somewhere over the road to a path on it.
 *
 * A point may have several roads under and over it. The likeliest is the one over which it floats
 * as high as most of the line does; the first that can be reached from the point before is taken.
 */
#include "make/new_track/new_track.h"

#include "core/number.h"
#include "make/sweep.h"

#define LONGEST_JUMP 12 /* steps */
#define DETOUR 4.0      /* times the chord */
#define LAST_DETOUR 1.6 /* for the part that a line with a gap leaves to us */
#define TURNED_BACK -0.94

enum {
    MOST_LEVELS = 4,
    SPARE_STEPS = 30, /* that any detour may have */
    AROUND = 16,      /* places, in two rings */
    TURN_STEPS = 3
};

struct tracer {
    struct new_track *n;
    struct ground *ground;
    struct router router;
    struct footing *drops; /* for each point, its likeliest */
    uint32_t *arrivals;    /* for each point, where it is in the path */
    double hover;
    struct list path;
    uint32_t jumps, first_jump;
};

/* Dropping the points */

static struct vec beside(const struct ground *g, struct vec point, uint32_t index)
{
    double angle = index * PI / 4, reach = index < AROUND / 2 ? 0.5 : 2;
    return vec_along(point, (struct vec){cosine(angle), 0, sine(angle)}, reach * g->step);
}

/* A line along the road's edge may miss it by a little. */
static bool drop(const struct ground *g, struct vec point, struct footing *found)
{
    bool has = ground_find(g, point, 0, found);
    for (uint32_t i = 0; i < AROUND && !has; i++)
        has = ground_find(g, beside(g, point, i), 0, found);
    return has;
}

static bool refuse_point(const struct tracer *t, const struct line_point *point)
{
    const struct line *line = &t->n->line;
    struct vec area = {0, 0, 0}, first = line->points[0].at;
    for (uint32_t i = 2; i < line->count; i++)
        area = vec_add(area, vec_normal(first, line->points[i - 1].at, line->points[i].at));
    int axis = axis_of(frame_turn_back(&t->n->model.frame, area)) % 3;
    if (axis_of(area) % 3 != AXIS_Y)
        return making_refuse(t->n->m,
                             "%.100s stands on its side, and so has no road under it; "
                             "try --up %s, or swap the columns of a CSV",
                             line->name, axis_name(axis) + 1);
    return making_refuse(t->n->m,
                         "%.100s leaves the road: no face that is flat enough and looks up lies "
                         "under its %s",
                         line->name, point_text(t->n, point).text);
}

static bool drop_points(struct tracer *t)
{
    const struct line *line = &t->n->line;
    struct ground *g = t->ground;
    struct sweep_entry *heights = pool_take(g->pool, line->count, sizeof *heights);
    if (!heights)
        return false;
    for (uint32_t i = 0; i < line->count; i++) {
        if (!drop(g, line->points[i].at, &t->drops[i]))
            return refuse_point(t, &line->points[i]);
        heights[i] = (struct sweep_entry){line->points[i].at.y - t->drops[i].at.y, i};
    }
    sweep_sort(heights, line->count);
    t->hover = heights[line->count / 2].key;
    for (uint32_t i = 0; i < line->count; i++)
        drop(g, vec_along(line->points[i].at, UP, -t->hover), &t->drops[i]);
    g->sample_count = line->count < MOST_SAMPLES ? line->count : MOST_SAMPLES;
    for (uint32_t i = 0; i < g->sample_count; i++)
        g->samples[i] = t->drops[(uint64_t)i * line->count / g->sample_count];
    return pool_ok(g->pool);
}

static bool is_near_paving(const struct ground *g, const struct footing *footing)
{
    bool near = ground_is_paved(g, footing);
    struct footing other;
    for (uint32_t i = 0; i < AROUND && !near; i++)
        near = ground_find(g, beside(g, footing->at, i), 0, &other) && ground_is_paved(g, &other);
    return near;
}

/* Where the road has many looks, or a point lies on a rare one by design, nothing is wrong. */
static void warn_of_strays(const struct tracer *t)
{
    const struct line *line = &t->n->line;
    for (uint32_t i = 0; i < line->count; i++) {
        const struct footing *footing = &t->drops[i];
        const podfmt_material *material = model_material(&t->n->model, footing->material);
        if (material->image >= 0 || is_near_paving(t->ground, footing))
            continue;
        voice_warn(&t->n->m->voice,
                   "%.100s may leave the road: its %s lies on \"%.60s\", unlike most of it",
                   line->name, point_text(t->n, &line->points[i]).text, material->name);
        return;
    }
}

/* Joining them */

/* Straight on, through whatever stands there, and over short gaps. */
static bool jump(struct tracer *t, const struct footing *from, const struct footing *to)
{
    const struct ground *g = t->ground;
    uint32_t count = (uint32_t)ceil(level_distance(from->at, to->at) / g->step), missed = 0;
    pool_push(g->pool, &t->path, from, sizeof *from);
    for (uint32_t i = 1; i < count && missed <= LONGEST_JUMP; i++) {
        struct vec place = vec_between(from->at, to->at, (double)i / count);
        struct footing found;
        bool has = ground_find(g, place, 0, &found) && fabs(found.at.y - place.y) < 3 * g->step;
        missed = has ? 0 : missed + 1;
        if (has)
            pool_push(g->pool, &t->path, &found, sizeof found);
    }
    return missed <= LONGEST_JUMP;
}

/* Leaves the footing that it came to in the point's drop. The first point's is settled. */
static bool drive_to(struct tracer *t, const struct footing *from, uint32_t index)
{
    const struct line *line = &t->n->line;
    struct footing to = t->drops[index];
    struct vec aim = {to.at.x, line->points[index].at.y - t->hover, to.at.z};
    double most =
        (index == 0 && line->has_gap ? LAST_DETOUR : DETOUR) * vec_distance(from->at, to.at) +
        SPARE_STEPS * t->ground->step;
    for (uint32_t level = 0; level < MOST_LEVELS; level++) {
        if (route_find(&t->router, from, &to, most, &t->path)) {
            t->drops[index] = to;
            return true;
        }
        if (index == 0 || !ground_find(t->ground, aim, fabs(to.at.y - aim.y) + 0.01, &to))
            break;
    }
    return false;
}

static bool join_points(struct tracer *t, uint32_t index)
{
    const struct line *line = &t->n->line;
    uint32_t next = (index + 1) % line->count;
    t->arrivals[index] = t->path.count;
    if (drive_to(t, &t->drops[index], next))
        return true;
    if (t->jumps++ == 0)
        t->first_jump = index;
    if (jump(t, &t->drops[index], &t->drops[next]))
        return pool_ok(t->ground->pool);
    return making_refuse(t->n->m, "%.100s %s: no road leads from its %s to its %s%s", line->name,
                         next == 0 && line->has_gap ? "does not close" : "leaves the road",
                         point_text(t->n, &line->points[index]).text,
                         point_text(t->n, &line->points[next]).text,
                         "; if one does, add points along it");
}

static bool goes_ahead(const struct tracer *t, uint32_t index)
{
    const struct footing *path = t->path.items;
    uint32_t count = t->path.count, at = t->arrivals[index];
    struct vec before = path[(at + TURN_STEPS * (count - 1)) % count].at;
    struct vec after = path[(at + TURN_STEPS) % count].at;
    return vec_dot(vec_unit(vec_sub(path[at].at, before)), vec_unit(vec_sub(after, path[at].at))) >
               TURNED_BACK ||
           making_refuse(t->n->m,
                         "%.100s is no lap: it turns back at its %s; the points must go once "
                         "around, in their order",
                         t->n->line.name, point_text(t->n, &t->n->line.points[index]).text);
}

struct list trace_line(struct new_track *n)
{
    struct making *m = n->m;
    struct tracer t = {n, &n->ground, .router.ground = &n->ground};
    t.drops = pool_take(&m->pool, n->line.count, sizeof *t.drops);
    t.arrivals = pool_take(&m->pool, n->line.count, sizeof *t.arrivals);
    bool sound = drop_points(&t);
    for (uint32_t i = 0; sound && i < n->line.count; i++)
        sound = (i % 64 ||
                 voice_progress(&m->voice, "following the line", 0.1 + 0.2 * i / n->line.count)) &&
                join_points(&t, i);
    for (uint32_t i = 0; sound && i < n->line.count; i++)
        sound = goes_ahead(&t, i);
    if (!sound)
        return (struct list){0};
    warn_of_strays(&t);
    if (t.jumps)
        voice_warn(&m->voice,
                   "%.100s meets a wall, a step or a gap after its %s%s%s%s; the lap goes straight "
                   "on there",
                   n->line.name, point_text(n, &n->line.points[t.first_jump]).text,
                   t.jumps > 1 ? " and " : "", t.jumps > 1 ? int_text(t.jumps - 1).text : "",
                   t.jumps > 1 ? " more" : "");
    return t.path;
}
