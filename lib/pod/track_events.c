/* docs/formats/track.md, "Events" */
#include "pod/track.h"

enum {
    WORK_PER_STEP = 8
};

uint32_t oem_param_size(uint32_t type)
{
    static const uint8_t sizes[OEM_EVENT_TYPES] = {
        [6] = 44, [15] = 44, [20] = 44, [12] = 12, [14] = 8, [21] = 8, [29] = 8, [1] = 4,
        [13] = 4, [19] = 4,  [30] = 4,  [31] = 4,  [32] = 4, [33] = 4, [34] = 4, [37] = 4,
    };
    return sizes[type];
}

static void walk_event_type(struct walker *w, void *record, const void *context)
{
    struct event_type *type = record;
    (void)context;
    if (!is_oem(&w->layout)) {
        walk_str(w, "name", &type->name);
        walk_u32(w, "param_size", &type->param_size);
    }
    walk_u32(w, "param_count", &type->param_count);
    uint64_t size = is_oem(&w->layout) ? oem_param_size(walk_index(w)) : type->param_size;
    walk_blob(w, "params", &type->params, size * type->param_count, BLOB_FIXED);
}

static uint32_t rule_param_bytes(const struct rule_input *input)
{
    const struct list *types = input->record;
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < types->count; i++)
        bytes += ((const struct event_type *)types->items)[i].params.count;
    return bytes;
}

void walk_event_types(struct walker *w, struct track *track)
{
    static const struct item type_item = {walk_event_type, sizeof(struct event_type), .least = 9};
    if (is_oem(&w->layout)) {
        walk_array(w, "event_types", &type_item, track->oem_event_types, OEM_EVENT_TYPES, NULL);
        return;
    }
    walk_count(w, "event_types", &track->event_types, 4);
    walk_derived(w, "event_param_bytes", PODFMT_TYPE_U32, &track->event_param_bytes,
                 rule_param_bytes, &track->event_types, NULL);
    walk_items(w, "event_types", &type_item, &track->event_types, NULL);
}

/* An event of a type without params has no use for its own, so 0 and -1 both pass. */
static void check_param(struct walker *w, void *record, const void *types)
{
    struct event *event = record;
    const struct list *list = types;
    if ((uint32_t)event->type >= list->count)
        return;
    struct list params = {.count =
                              ((const struct event_type *)list->items)[event->type].param_count};
    if (params.count > 0 || event->param != 0)
        walk_refers(w, "param", PODFMT_TYPE_I32, &event->param,
                    INTO(&params, "params of its type", .may_be_none = params.count == 0));
}

static void walk_event(struct walker *w, void *record, const void *events)
{
    struct event *event = record;
    struct track *track = walked_track(w);
    struct list oem_types = {track->oem_event_types, OEM_EVENT_TYPES, OEM_EVENT_TYPES};
    const struct list *types = is_oem(&w->layout) ? &oem_types : &track->event_types;
    walk_reference(w, "type", PODFMT_TYPE_I32, &event->type, INTO(types, "event types"));
    walk_i32(w, "param", &event->param);
    walk_check(w, check_param, event, types);
    walk_reference(w, "next", PODFMT_TYPE_I32, &event->next, INTO_EVENTS(events));
}

/* Follows `next` while it stays below `end`. More steps than that many can only be a loop. */
static uint32_t follow(struct walker *w, const struct event *events, uint32_t end, uint32_t at)
{
    uint32_t length = 0;
    for (; at < end && walk_spend(w, WORK_PER_STEP); at = (uint32_t)events[at].next)
        if (length++ == end)
            return LOOPS;
    return length;
}

uint32_t event_chain_length(struct walker *w, const struct list *events, int32_t first)
{
    return follow(w, events->items, events->count, (uint32_t)first);
}

/* Every loop has a highest event, so a search from each need not go above it. */
static void check_events(struct walker *w, void *record, const void *name)
{
    const struct list *events = record;
    for (uint32_t i = 0; i < events->count; i++)
        if (follow(w, events->items, i + 1, i) == LOOPS) {
            walk_warn(w, name, "has a chain that loops, through event %u", (unsigned)i);
            return;
        }
}

void walk_events(struct walker *w, const char *name, struct list *events)
{
    static const struct event last = {.next = -1};
    static const struct item event_item = {walk_event, PACKED(struct event), .blank = &last};
    walk_list(w, name, &event_item, events, events);
    walk_check(w, check_events, events, name);
}

void walk_macros(struct walker *w, void *record, const void *context)
{
    struct macros *macros = record;
    (void)context;
    walk_events(w, "events", &macros->events);
    walk_list(w, "run", &i32_index_item, &macros->run, INTO_EVENTS(&macros->events));
    const struct referent macro = {&macros->run, "macros to run", .may_be_none = true};
    walk_list(w, "reset", &i32_index_item, &macros->reset, &macro);
    walk_list(w, "enable", &i32_index_item, &macros->enable, &macro);
    walk_list(w, "disable", &i32_index_item, &macros->disable, &macro);
    walk_list(w, "replace", &index_pair_item, &macros->replace, &macro);
    walk_list(w, "swap", &index_pair_item, &macros->swap, &macro);
}
