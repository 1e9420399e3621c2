/* The polyline that --line names, as a closed line without needless points. */
#include "make/new_track/new_track.h"

#include "core/number.h"
#include "scene/builder.h"

#include <inttypes.h>
#include <stdio.h>

#define SHORTEST_LAP 50.0 /* meters */
#define SAME_POINT 5e-4   /* of the line's length */
#define NEAR_THE_START 0.03

enum {
    MOST_NAMED = 8
};

struct place_text point_text(const struct new_track *n, const struct line_point *point)
{
    const struct frame *frame = &n->model.frame;
    struct vec own = vec_scale(frame_turn_back(frame, point->at), 1 / vec_dot(frame->x, frame->x));
    struct place_text made;
    snprintf(made.text, sizeof made.text, "point %" PRIu32 " (%s, %s, %s)", point->number,
             real_text(own.x, 2).text, real_text(own.y, 2).text, real_text(own.z, 2).text);
    return made;
}

static bool is_line(const podfmt_node *node)
{
    return node->vertex_count > 0 && node->triangle_count == 0;
}

static void name_the_lines(const struct model *model, podfmt_error *error)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < model->node_count && named <= MOST_NAMED; i++) {
        if (!is_line(&model->nodes[i]))
            continue;
        error_append(error, "%s%.60s", named ? ", " : "; its polylines are ",
                     named < MOST_NAMED ? model->nodes[i].name : "and more");
        named++;
    }
    if (!named)
        error_append(error, "; it has no polyline: export a mesh of edges with Loose Edges ticked, "
                            "or give a .csv file of x, y, z");
}

/* Without the choice, a model's only polyline serves. */
static const podfmt_node *find_line(struct new_track *n)
{
    const char *name = podfmt_options_chosen(n->m->options, "line");
    const podfmt_node *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < n->model.node_count; i++) {
        const podfmt_node *node = &n->model.nodes[i];
        if (is_line(node) && (!name || node_is_listed(node, name))) {
            found = node;
            count++;
        }
    }
    if (count == 1)
        return found;
    podfmt_error *error = &n->m->edit.error;
    if (!name)
        error_of_choice(error, "line", "must name the lap in the model");
    else if (count == 0)
        error_of_choice(error, "line", "names \"%.100s\", but the model has no such line", name);
    else
        error_of_choice(error, "line",
                        "names \"%.100s\", which is %" PRIu32 " lines, but a lap is one without "
                        "gaps or branches",
                        name, count);
    name_the_lines(&n->model, error);
    return NULL;
}

/* That of a CSV is its whole path. */
static const char *short_name(const char *name)
{
    for (const char *at = name; *at; at++)
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    return *name ? name : "the line";
}

static bool place_points(struct new_track *n, const podfmt_node *node)
{
    struct line *line = &n->line;
    struct frame own = frame_of_transform(node->transform);
    struct frame frame = frame_within(&n->model.frame, &own);
    line->name = short_name(node->name);
    line->points = pool_take(&n->m->pool, node->vertex_count, sizeof *line->points);
    for (uint32_t i = 0; line->points && i < node->vertex_count; i++) {
        struct line_point *point = &line->points[line->count++];
        podfmt_vec3 fixed;
        *point = (struct line_point){
            frame_place(&frame, vec_of_floats(node->positions + 3 * (size_t)i)), i + 1};
        if (!fx_of_vec(point->at, &fixed))
            return making_refuse(n->m,
                                 "%.100s: %s is too far out; the file holds up to 32767 meters, "
                                 "see --scale",
                                 line->name, point_text(n, point).text);
        line->length += i ? vec_distance(point[-1].at, point->at) : 0;
    }
    return line->points != NULL;
}

static void drop_doubles(struct line *line)
{
    uint32_t count = 1;
    for (uint32_t i = 1; i < line->count; i++)
        if (vec_distance(line->points[i].at, line->points[count - 1].at) >
            SAME_POINT * line->length)
            line->points[count++] = line->points[i];
    line->count = count;
}

/* A line may end on its first point, or run a little past it. */
static void drop_overlap(struct line *line)
{
    for (line->has_gap = true; line->count > 2; line->count--, line->has_gap = false) {
        const struct line_point *last = &line->points[line->count - 1];
        struct vec gap = vec_sub(line->points[0].at, last->at);
        bool is_past = vec_length(gap) < NEAR_THE_START * line->length &&
                       vec_dot(vec_unit(gap), vec_unit(vec_sub(last->at, last[-1].at))) < -0.5;
        if (!is_past && vec_length(gap) > SAME_POINT * line->length)
            break;
    }
}

/* The way back to the first point is a step like the others, if it is not far longer. */
static bool close_line(struct new_track *n)
{
    struct line *line = &n->line;
    const struct line_point *last = &line->points[line->count - 1];
    double longest = 0, gap = vec_distance(last->at, line->points[0].at);
    line->length = gap;
    for (uint32_t i = 1; i < line->count; i++) {
        double step = vec_distance(line->points[i - 1].at, line->points[i].at);
        longest = larger(step, longest);
        line->length += step;
    }
    if (!line->has_gap || gap <= larger(2 * longest, NEAR_THE_START * line->length))
        return true;
    return making_refuse(n->m,
                         "%.100s does not close: it ends at %s, %s m from its first point; go on "
                         "to there, or repeat the first point at the end",
                         line->name, point_text(n, last).text, real_text(gap, 1).text);
}

bool take_lap_line(struct new_track *n)
{
    struct line *line = &n->line;
    const podfmt_node *node = find_line(n);
    if (!node || !place_points(n, node))
        return false;
    drop_doubles(line);
    drop_overlap(line);
    if (line->count < 3)
        return making_refuse(n->m, "%.100s has only %s, and a lap needs at least three", line->name,
                             line->count == 1 ? "one point" : "two points");
    if (!close_line(n))
        return false;
    return (line->length >= SHORTEST_LAP && line->length <= LONGEST_LAP) ||
           making_refuse(n->m, "%.100s is %s m long, and a lap has 50 to 32767 m; see --scale",
                         line->name, real_text(line->length, 1).text);
}
