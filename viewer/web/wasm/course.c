#include "course.h"

#include "entry.h"
#include "host.h"

#include <stdlib.h>

static struct course made;

void forget_course(void)
{
    troupe_free(&made.troupe);
    free(made.walls);
    for (size_t way = 0; way < 2; way++) {
        free(made.routes[way].points);
        free(made.routes[way].meters);
    }
    made = (struct course){0};
}

static bool make_course(void)
{
    podfmt_options *options = podfmt_options_copy(view);
    bool has_memory = options && !podfmt_options_choose(options, "show", "all", NULL);
    bool has_troupe = has_memory && troupe_make(&made.troupe, options);
    podfmt_options_free(options);
    if (has_troupe)
        has_memory = find_walls(&made) && find_route(&made.troupe, false, &made.routes[0]) &&
                     find_route(&made.troupe, true, &made.routes[1]);
    if (!has_memory)
        put_failure("there is not enough memory to drive here");
    return has_troupe && has_memory;
}

const struct course *the_course(void)
{
    if (has_model() && (made.troupe.stage || make_course()))
        return &made;
    forget_course();
    return NULL;
}

bool find_ground(const struct course *course, struct vec from, bool or_nearest, struct vec *ground)
{
    const struct troupe *troupe = &course->troupe;
    struct vec at = frame_turn(&troupe->axes, from);
    podfmt_ground found;
    if (podfmt_stage_ground(troupe->stage, (double[3]){at.x, at.y, at.z}, &found, NULL) ||
        !(found.under || or_nearest))
        return false;
    at = (struct vec){found.point[0], found.point[1], found.point[2]};
    *ground = frame_turn_back(&troupe->axes, at);
    return true;
}

/* The word of the choice "show" that draws each kind of marker. */
static const struct {
    const char *word;
    uint32_t role;
    bool reverse;
} markers[] = {{"grid", PODFMT_ROLE_START, false},
               {"grid", PODFMT_ROLE_REVERSE_START, true},
               {"checkpoints", PODFMT_ROLE_CHECKPOINT, false},
               {"checkpoints", PODFMT_ROLE_REVERSE_CHECKPOINT, true},
               {"lines", PODFMT_ROLE_LINE, false},
               {"lines", PODFMT_ROLE_REVERSE_LINE, true},
               {"hidden", PODFMT_ROLE_HIDDEN, false},
               {"lights", PODFMT_ROLE_LIGHT, false},
               {"speakers", PODFMT_ROLE_SPEAKER, false},
               {"repair", PODFMT_ROLE_REPAIR, false},
               {"proxies", PODFMT_ROLE_PROXY, false},
               {"shadows", PODFMT_ROLE_SHADOW, false}};

/* The first that has the role and can be seen, and its color; or NULL. */
static const podfmt_node *find_marker(const struct troupe *troupe, uint32_t role,
                                      const float **color)
{
    for (size_t s = 0; s < troupe->count; s++) {
        size_t count, material_count;
        const podfmt_node *nodes = podfmt_scene_nodes(troupe->scenes[s], &count);
        const podfmt_material *looks = podfmt_scene_materials(troupe->scenes[s], &material_count);
        for (size_t i = 0; i < count; i++)
            if (nodes[i].role == role && nodes[i].triangle_count) {
                *color = looks[nodes[i].materials[0]].color;
                return &nodes[i];
            }
    }
    return NULL;
}

/* Gives what can be driven, and then each kind of marker that there is. */
void web_survey(void)
{
    const struct course *course = the_course();
    if (!course)
        return;
    struct vec ground;
    put_record();
    put_number("hasGround", find_ground(course, (struct vec){0, 0, 0}, true, &ground));
    put_number("lap", route_length(&course->routes[0]));
    put_number("reverseLap", route_length(&course->routes[1]));
    const float *color;
    const podfmt_node *gate = find_marker(&course->troupe, PODFMT_ROLE_CHECKPOINT, &color);
    if (gate) {
        struct bounds box = NO_BOUNDS;
        add_node_bounds(&box, gate);
        put_point("gate", &course->troupe, bounds_middle(&box));
    }
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
        if (!find_marker(&course->troupe, markers[i].role, &color))
            continue;
        put_record();
        put_text("word", markers[i].word);
        put_number("reverse", markers[i].reverse);
        put_bytes("color", (double[3]){color[0], color[1], color[2]}, sizeof(double[3]));
    }
}
