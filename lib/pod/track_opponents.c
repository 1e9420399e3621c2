/* docs/formats/track.md, "Opponents" */
#include "pod/track.h"

#include "core/text.h"

static const struct item three_i32s_item = {walk_named_i32s, PACKED(int32_t[3])};

static void walk_stretch(struct walker *w, void *trails, const void *context)
{
    static const char *const names[] = {"level", "point_count", "first_point", "rule", NULL};
    static const struct item trail_item = {walk_named_i32s, PACKED(struct trail)};
    (void)context;
    walk_list(w, "trails", &trail_item, trails, (const void *)names);
}

static void walk_lines(struct walker *w, void *record, const void *context)
{
    static const char *const constraint_names[] = {"beacon", "guide", "rule", NULL};
    static const struct item stretch_item = {walk_stretch, sizeof(struct list), .least = 4};
    struct lines *lines = record;
    (void)context;
    if (!walk_section(w, &lines->source))
        return;
    if (is_oem(&w->layout))
        walk_list(w, "passes", &i32_item, &lines->passes, NULL);
    walk_list(w, "points", &vec3_item, &lines->points, NULL);
    walk_list(w, "stretches", &stretch_item, &lines->stretches, NULL);
    walk_str(w, "constraints_name", &lines->constraints_name);
    if (str_is(lines->constraints_name, "PLANS CONTRAINTES"))
        walk_list(w, "constraints", &three_i32s_item, &lines->constraints,
                  (const void *)constraint_names);
}

static void walk_graph_node(struct walker *w, void *record, const void *context)
{
    struct graph_node *node = record;
    (void)context;
    walk_vec3(w, "position", &node->position);
    walk_fx(w, "distance", &node->distance);
    if (!is_oem(&w->layout))
        walk_i32(w, "group", &node->group);
    walk_list(w, "arcs_out", &i32_item, &node->arcs_out, NULL);
    walk_list(w, "arcs_in", &i32_item, &node->arcs_in, NULL);
}

static void walk_arc(struct walker *w, void *record, const void *context)
{
    struct arc *arc = record;
    (void)context;
    walk_i32(w, "from_node", &arc->from_node);
    walk_i32(w, "to_node", &arc->to_node);
    walk_list(w, "trails", &i32_item, &arc->trails, NULL);
    walk_i32(w, "measured_trail", &arc->measured_trail);
    walk_list(w, "distances", &fx_item, &arc->distances, NULL);
}

static uint32_t rule_list_words(const struct rule_input *input)
{
    const struct graph *graph = input->record;
    const struct graph_node *nodes = graph->nodes.items;
    const struct arc *arcs = graph->arcs.items;
    uint32_t words = 0;
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        words += nodes[i].arcs_out.count + nodes[i].arcs_in.count;
    for (uint32_t i = 0; i < graph->arcs.count; i++)
        words += arcs[i].trails.count + arcs[i].distances.count;
    return words;
}

static void walk_graph(struct walker *w, void *record, const void *context)
{
    static const char *const group_names[] = {"first_node", "last_node", "parent", NULL};
    static const struct item node_item = {walk_graph_node, sizeof(struct graph_node), .least = 24};
    static const struct item arc_item = {walk_arc, sizeof(struct arc), .least = 20};
    struct graph *graph = record;
    (void)context;
    if (!walk_section(w, &graph->source))
        return;
    walk_fx(w, "length", &graph->length);
    walk_count(w, "nodes", &graph->nodes, 4);
    walk_count(w, "arcs", &graph->arcs, 4);
    if (!is_oem(&w->layout)) {
        walk_count(w, "groups", &graph->groups, 4);
        walk_derived(w, "list_words", PODFMT_TYPE_U32, &graph->list_words, rule_list_words, graph,
                     NULL);
    }
    walk_items(w, "nodes", &node_item, &graph->nodes, NULL);
    walk_items(w, "arcs", &arc_item, &graph->arcs, NULL);
    if (!is_oem(&w->layout))
        walk_items(w, "groups", &three_i32s_item, &graph->groups, (const void *)group_names);
}

struct driver {
    str name, car;
    int32_t skill, temper;
    struct list attacks;
};

static void walk_driver(struct walker *w, void *record, const void *context)
{
    static const char *const attack_names[] = {"move", "sides", "percent", NULL};
    struct driver *driver = record;
    (void)context;
    walk_str(w, "name", &driver->name);
    walk_i32(w, "skill", &driver->skill);
    walk_i32(w, "temper", &driver->temper);
    walk_str(w, "car", &driver->car);
    walk_list(w, "attacks", &three_i32s_item, &driver->attacks, (const void *)attack_names);
}

static void walk_drivers(struct walker *w, void *record, const void *context)
{
    static const struct item driver_item = {walk_driver, sizeof(struct driver), .least = 14};
    struct drivers *drivers = record;
    (void)context;
    if (walk_section(w, &drivers->source))
        walk_list(w, "items", &driver_item, &drivers->items, NULL);
}

static void walk_level(struct walker *w, void *record, const void *marks)
{
    struct level *level = record;
    walk_mark(w, ((const uint32_t *)marks)[walk_index(w)]);
    walk_str(w, "name", &level->name);
    walk_record(w, "lines", walk_lines, &level->lines, NULL);
    walk_record(w, "graph", walk_graph, &level->graph, NULL);
    if (is_oem(&w->layout))
        walk_record(w, "drivers", walk_drivers, &level->drivers, NULL);
}

static void walk_opponents(struct walker *w, void *record, const void *marks)
{
    struct opponents *opponents = record;
    walk_mark(w, ((const uint32_t *)marks)[walk_index(w)]);
    walk_str(w, "name", &opponents->name);
    walk_record(w, "drivers", walk_drivers, &opponents->drivers, NULL);
}

const struct item level_item = {walk_level, .size = sizeof(struct level)};
const struct item opponents_item = {walk_opponents, .size = sizeof(struct opponents)};
