/* docs/formats/track.md, "Opponents" */
#include "pod/track.h"

static void check_rule(struct walker *w, int32_t rule)
{
    if ((rule & 15) > 6)
        walk_warn(w, "rule", "has the action %d, out of range: it is from 0 to 6",
                  (int)(rule & 15));
}

static void walk_trail(struct walker *w, void *record, const void *points)
{
    struct trail *trail = record;
    walk_i32(w, "level", &trail->level);
    walk_i32(w, "point_count", &trail->point_count);
    walk_reference(w, "first_point", PODFMT_TYPE_I32, &trail->first_point,
                   INTO(points, "points", .length = &trail->point_count));
    walk_i32(w, "rule", &trail->rule);
    check_rule(w, trail->rule);
}

static void walk_stretch(struct walker *w, void *trails, const void *points)
{
    static const struct item trail_item = {walk_trail, PACKED(struct trail)};
    walk_list(w, "trails", &trail_item, trails, points);
}

struct constraint {
    int32_t beacon, guide, rule;
};

static void walk_constraint(struct walker *w, void *record, const void *beacons)
{
    struct constraint *constraint = record;
    walk_reference(w, "beacon", PODFMT_TYPE_I32, &constraint->beacon, INTO(beacons, "beacons"));
    walk_i32(w, "guide", &constraint->guide);
    walk_i32(w, "rule", &constraint->rule);
    check_rule(w, constraint->rule);
}

static void walk_lines(struct walker *w, void *record, const void *context)
{
    static const struct item stretch_item = {walk_stretch, sizeof(struct list), .least = 4};
    static const struct item constraint_item = {walk_constraint, PACKED(struct constraint)};
    struct lines *lines = record;
    const struct timing *timing = context;
    if (!walk_section(w, &lines->source, "points", PODFMT_TYPE_LIST))
        return;
    if (is_oem(&w->layout))
        walk_list(w, "passes", &i32_item, &lines->passes, NULL);
    walk_list(w, "points", &vec3_item, &lines->points, NULL);
    walk_list(w, "stretches", &stretch_item, &lines->stretches, &lines->points);
    if (walk_when(w, walk_keyword(w, "constraints_name", &lines->constraints_name,
                                  "PLANS CONTRAINTES", "constraints", PODFMT_TYPE_LIST)))
        walk_list(w, "constraints", &constraint_item, &lines->constraints,
                  section_list(timing->source, &timing->beacons));
}

/* The graph numbers the trails through all the stretches. */

static uint32_t trails_before(const struct list *stretches, size_t end)
{
    uint32_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += ((const struct list *)stretches->items)[i].count;
    return count;
}

static bool translate_trails(struct walker *w, const void *context, struct splice *splice)
{
    const struct list *stretches = context, *trails = stretches->items;
    if (!walk_spend(w, stretches->count))
        return false;
    if (splice->list == stretches) {
        size_t first = trails_before(stretches, splice->index);
        size_t end = trails_before(stretches, splice->index + splice->removed);
        *splice = (struct splice){stretches, first, end - first, 0};
        return true;
    }
    for (uint32_t i = 0; i < stretches->count; i++)
        if (splice->list == &trails[i]) {
            splice->index += trails_before(stretches, i);
            return true;
        }
    return false;
}

/* The context of a graph's items. */
struct graph_lists {
    struct referent nodes, arcs, groups, trails;
};

static void walk_graph_node(struct walker *w, void *record, const void *context)
{
    struct graph_node *node = record;
    const struct graph_lists *to = context;
    walk_vec3(w, "position", &node->position);
    walk_fx(w, "distance", &node->distance);
    if (!is_oem(&w->layout))
        walk_reference(w, "group", PODFMT_TYPE_I32, &node->group, &to->groups);
    walk_list(w, "arcs_out", &i32_index_item, &node->arcs_out, &to->arcs);
    walk_list(w, "arcs_in", &i32_index_item, &node->arcs_in, &to->arcs);
}

static void walk_arc(struct walker *w, void *record, const void *context)
{
    struct arc *arc = record;
    const struct graph_lists *to = context;
    walk_reference(w, "from_node", PODFMT_TYPE_I32, &arc->from_node, &to->nodes);
    walk_reference(w, "to_node", PODFMT_TYPE_I32, &arc->to_node, &to->nodes);
    walk_list(w, "trails", &i32_index_item, &arc->trails, &to->trails);
    walk_reference(w, "measured_trail", PODFMT_TYPE_I32, &arc->measured_trail,
                   INTO(&arc->trails, "arc's trails", .may_be_none = true));
    walk_list(w, "distances", &fx_item, &arc->distances, NULL);
}

struct graph_group {
    int32_t first_node, last_node, parent;
};

static void walk_graph_group(struct walker *w, void *record, const void *context)
{
    struct graph_group *group = record;
    const struct graph_lists *to = context;
    struct referent node = to->nodes, parent = to->groups;
    node.may_be_none = parent.from_one = true;
    walk_reference(w, "first_node", PODFMT_TYPE_I32, &group->first_node, &node);
    walk_reference(w, "last_node", PODFMT_TYPE_I32, &group->last_node, &node);
    walk_reference(w, "parent", PODFMT_TYPE_I32, &group->parent, &parent);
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
    static const struct item group_item = {walk_graph_group, PACKED(struct graph_group)};
    static const struct item node_item = {walk_graph_node, sizeof(struct graph_node), .least = 24};
    static const struct item arc_item = {walk_arc, sizeof(struct arc), .least = 20};
    struct graph *graph = record;
    const struct lines *lines = context;
    if (!walk_section(w, &graph->source, "length", PODFMT_TYPE_FX))
        return;
    const struct list *stretches = section_list(lines->source, &lines->stretches);
    struct list trails = {.count = w->on_index ? trails_before(stretches, stretches->count) : 0};
    const struct graph_lists to = {
        {&graph->nodes, "nodes", .from_one = true},
        {&graph->arcs, .things = "arcs"},
        {&graph->groups, "groups", .may_be_none = true},
        {&trails, "trails", .translate = translate_trails, .context = stretches},
    };
    walk_fx(w, "length", &graph->length);
    walk_count(w, "nodes", &graph->nodes, 4);
    walk_count(w, "arcs", &graph->arcs, 4);
    if (!is_oem(&w->layout)) {
        walk_count(w, "groups", &graph->groups, 4);
        walk_derived(w, "list_words", PODFMT_TYPE_U32, &graph->list_words, rule_list_words, graph,
                     NULL);
    }
    walk_items(w, "nodes", &node_item, &graph->nodes, &to);
    walk_items(w, "arcs", &arc_item, &graph->arcs, &to);
    if (!is_oem(&w->layout))
        walk_items(w, "groups", &group_item, &graph->groups, &to);
}

static void walk_attack(struct walker *w, void *record, const void *context)
{
    static const char *const names[] = {"move", "sides", "percent", NULL};
    static const int32_t lows[] = {1, 0, 0}, highs[] = {16, 15, 100};
    (void)context;
    walk_named_i32s(w, record, (const void *)names);
    for (int i = 0; i < 3; i++)
        walk_limits(w, names[i], ((const int32_t *)record)[i], lows[i], highs[i]);
}

static void walk_driver(struct walker *w, void *record, const void *context)
{
    static const struct item attack_item = {walk_attack, PACKED(int32_t[3])};
    struct driver *driver = record;
    (void)context;
    walk_str(w, "name", &driver->name);
    walk_i32(w, "skill", &driver->skill);
    walk_i32(w, "temper", &driver->temper);
    walk_limits(w, "temper", driver->temper, 1, 3);
    walk_str(w, "car", &driver->car);
    walk_list(w, "attacks", &attack_item, &driver->attacks, NULL);
}

static void walk_drivers(struct walker *w, void *record, const void *context)
{
    static const struct item driver_item = {walk_driver, sizeof(struct driver), .least = 14};
    struct drivers *drivers = record;
    (void)context;
    if (walk_section(w, &drivers->source, "items", PODFMT_TYPE_LIST))
        walk_list(w, "items", &driver_item, &drivers->items, NULL);
}

static void walk_level(struct walker *w, void *record, const void *context)
{
    struct level *level = record;
    const struct level_owner *owner = context;
    walk_offset_target(w, owner->marks[walk_index(w)]);
    walk_str(w, "name", &level->name);
    walk_record(w, "lines", walk_lines, &level->lines, owner->timing);
    walk_record(w, "graph", walk_graph, &level->graph, &level->lines);
    if (is_oem(&w->layout))
        walk_record(w, "drivers", walk_drivers, &level->drivers, NULL);
}

static void walk_opponents(struct walker *w, void *record, const void *marks)
{
    struct opponents *opponents = record;
    walk_offset_target(w, ((const uint32_t *)marks)[walk_index(w)]);
    walk_str(w, "name", &opponents->name);
    walk_record(w, "drivers", walk_drivers, &opponents->drivers, NULL);
}

const struct item level_item = {walk_level, .size = sizeof(struct level)};
const struct item opponents_item = {walk_opponents, .size = sizeof(struct opponents)};
