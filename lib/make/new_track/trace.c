/* From a line that floats somewhere over the road to a path on it.
 *
 * A point may have several roads under and over it. The likeliest is the one over which it floats
 * as high as most of the line does; the first that can be reached from the point before is taken.
 */
#include "make/new_track/new_track.h"

#include "core/number.h"
#include "make/sweep.h"

#define DETOUR 4.0          /* times the chord */
#define LAST_DETOUR 1.6     /* for the part that a line with a gap leaves to us */
#define TURNED_BACK (-0.94) /* the cosine of 160 degrees */

enum {
    MOST_LEVELS = 4,
    LONGEST_JUMP = 24, /* steps */
    SPARE_STEPS = 30,  /* that any detour may have */
    AROUND = 16,       /* places, in two rings */
    TURN_STEPS = 12,   /* a way that goes back for so many is no mere spur */
    SHORTEST_SPUR = 5,
    OBSTACLE_STEPS = 20
};

/* The points that one kind of trouble was at. */
struct trouble {
    uint32_t count, first;
};

struct tracer {
    struct new_track *n;
    struct ground *ground;
    struct router router;
    struct footing *drops; /* for each point, its likeliest */
    uint32_t *arrivals;    /* for each point, where it is in the path */
    double hover;
    struct list path;
    struct trouble jumps, skips;
};

/* Dropping the points */

static struct vec beside(const struct ground *g, struct vec point, uint32_t index)
{
    double angle = index * PI / 4, reach = index < AROUND / 2 ? 0.5 : 2;
    return vec_along(point, (struct vec){cosine(angle), 0, sine(angle)}, reach * g->step);
}

/* A line along the road's edge may miss it by a little; and one at the height of the land lies
 * under a road that was laid on that. */
static bool drop(const struct ground *g, struct vec point, struct footing *found)
{
    bool has = ground_find(g, point, 0, found);
    for (uint32_t i = 0; i < AROUND && !has; i++)
        has = ground_find(g, beside(g, point, i), 0, found);
    if (has)
        ground_step(g, found, found->at);
    return has;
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
            return making_refuse(t->n->m,
                                 "%.100s leaves the road: no face that is flat enough and looks up "
                                 "lies under its %s",
                                 line->name, point_text(t->n, &line->points[i]).text);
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

static void add_trouble(struct trouble *trouble, uint32_t index)
{
    if (trouble->count++ == 0)
        trouble->first = index;
}

/* A point may lie on a barrier or in a crate, and in a dense line the next ones too. */
static bool may_skip(const struct tracer *t, uint32_t from, uint32_t last)
{
    return last < t->n->line.count &&
           (last <= from + 2 ||
            vec_distance(t->drops[from].at, t->drops[last].at) < OBSTACLE_STEPS * t->ground->step);
}

/* Goes on from a point, and returns the one that it came to; the first is the count of them. */
static uint32_t go_on(struct tracer *t, uint32_t from)
{
    const struct line *line = &t->n->line;
    uint32_t next = from + 1;
    t->arrivals[from] = t->path.count;
    do {
        if (!drive_to(t, &t->drops[from], next % line->count))
            continue;
        for (uint32_t skipped = from + 1; skipped < next; skipped++) {
            t->arrivals[skipped] = t->arrivals[from];
            add_trouble(&t->skips, skipped);
        }
        return next;
    } while (may_skip(t, from, next++));
    next = (from + 1) % line->count;
    add_trouble(&t->jumps, from);
    if (!jump(t, &t->drops[from], &t->drops[next]))
        making_refuse(t->n->m,
                      "%.100s %s: no road leads from its %s to its %s; if one does, add points "
                      "along it",
                      line->name, next == 0 && line->has_gap ? "does not close" : "leaves the road",
                      point_text(t->n, &line->points[from]).text,
                      point_text(t->n, &line->points[next]).text);
    return from + 1;
}

static void check_turn(const struct tracer *t, uint32_t index)
{
    const struct footing *path = t->path.items;
    uint32_t count = t->path.count, at = t->arrivals[index];
    struct vec before = path[(at + TURN_STEPS * (count - 1)) % count].at;
    struct vec after = path[(at + TURN_STEPS) % count].at;
    struct vec in = vec_sub(path[at].at, before), out = vec_sub(after, path[at].at);
    if (vec_dot(vec_unit(in), vec_unit(out)) < TURNED_BACK)
        making_refuse(t->n->m,
                      "%.100s is no lap: it turns back at its %s; the points must go once around, "
                      "in their order",
                      t->n->line.name, point_text(t->n, &t->n->line.points[index]).text);
}

static bool comes_back(const struct ground *g, struct footing at, const struct footing *later)
{
    return vec_distance(at.at, later->at) <= 2 * g->step && ground_reaches(g, at, later);
}

/* A point that lies a little aside is reached and left by the same way, which no car would go. */
static void cut_spurs(struct tracer *t)
{
    struct footing *path = t->path.items;
    uint32_t count = t->path.count, kept = 0;
    bool *cut = pool_take(t->ground->pool, count, sizeof *cut);
    if (!cut || count <= 4 * TURN_STEPS)
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t span = cut[i] ? 0 : 2 * TURN_STEPS;
        while (span >= SHORTEST_SPUR && !comes_back(t->ground, path[i], &path[(i + span) % count]))
            span--;
        for (uint32_t k = 1; k < span && span >= SHORTEST_SPUR; k++)
            cut[(i + k) % count] = true;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!cut[i])
            path[kept++] = path[i];
    t->path.count = kept;
}

static void warn_of(const struct tracer *t, struct trouble trouble, const char *what,
                    const char *outcome)
{
    bool more = trouble.count > 1;
    if (trouble.count)
        voice_warn(&t->n->m->voice, "%.100s %s its %s%s%s%s; %s", t->n->line.name, what,
                   point_text(t->n, &t->n->line.points[trouble.first]).text, more ? " and " : "",
                   more ? int_text(trouble.count - 1).text : "", more ? " more" : "", outcome);
}

/* Whatever went wrong with a line that is higher than it is wide, that is the likely cause. */
static void blame_the_axes(const struct new_track *n)
{
    struct bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < n->line.count; i++)
        bounds_add(&bounds, n->line.points[i].at);
    struct vec size = bounds_size(&bounds);
    if (n->m->edit.error.code != PODFMT_ERROR_VALUE || size.y <= smaller(size.x, size.z))
        return;
    struct vec thinnest = axis_vector(size.z <= size.x ? AXIS_Z : 0);
    error_set(&n->m->edit.error, PODFMT_ERROR_VALUE,
              "%.100s stands on its side; try --up %s, or swap the columns of a CSV", n->line.name,
              axis_name(axis_of(frame_turn_back(&n->model.frame, thinnest)) % 3) + 1);
}

struct list trace_line(struct new_track *n)
{
    struct making *m = n->m;
    struct tracer t = {n, &n->ground, .router.ground = &n->ground};
    t.drops = pool_take(&m->pool, n->line.count, sizeof *t.drops);
    t.arrivals = pool_take(&m->pool, n->line.count, sizeof *t.arrivals);
    drop_points(&t);
    for (uint32_t i = 0; i < n->line.count && making_ok(m);)
        i = go_on(&t, i);
    for (uint32_t i = 0; i < n->line.count && making_ok(m); i++)
        check_turn(&t, i);
    if (!making_ok(m)) {
        blame_the_axes(n);
        return (struct list){0};
    }
    cut_spurs(&t);
    warn_of_strays(&t);
    warn_of(&t, t.skips, "has no way by road to", "the lap goes past");
    warn_of(&t, t.jumps, "meets a wall, a step or a gap after", "the lap goes straight on");
    return t.path;
}
