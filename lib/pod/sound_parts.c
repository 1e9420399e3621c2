/* The records in the parts of a sound bank. */
#include "pod/sound.h"

static void walk_header(struct walker *w, void *record, const void *context)
{
    static const char *const date[] = {"day", "month", "year", "hour", "minute", "second"};
    struct bank_header *header = record;
    (void)context;
    walk_magic(w, "magic", "USSB");
    walk_named_array(w, "created", &u8_item, header->created, 6, date, NULL);
    walk_named_array(w, "modified", &u8_item, header->modified, 6, date, NULL);
    walk_chars(w, "description", header->description, sizeof header->description);
    walk_chars(w, "project", header->project, sizeof header->project);
    walk_u16(w, "minor", &header->minor);
    walk_u16(w, "major", &header->major);
}

/* The context of rule_last_id. */
struct ids {
    uint32_t (*id_at)(const void *items, uint32_t index);
};

/* With no items there is no highest id, and any will do. */
static uint32_t rule_last_id(const struct rule_input *input)
{
    const struct list *list = input->record;
    const struct ids *ids = input->context;
    uint32_t highest = list->count == 0 && input->stored ? *input->stored : 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t id = ids->id_at(list->items, i);
        highest = id > highest ? id : highest;
    }
    return highest;
}

static void walk_item_count(struct walker *w, struct list *items, struct derived *last_id,
                            struct ids ids)
{
    walk_count(w, "items", items, 2);
    walk_derived(w, "last_id", PODFMT_TYPE_U16, last_id, rule_last_id, items, &ids);
}

static void walk_switches(struct walker *w, uint32_t *switches, const char *const *names)
{
    for (; *names; names++, switches++) {
        walk_u32(w, *names, switches);
        walk_limits(w, *names, *switches, 0, 1);
    }
}

/* Resources */

struct variant_owner {
    const struct sound_bank *bank;
    const struct resource *resource;
};

static void walk_variant(struct walker *w, void *record, const void *context)
{
    struct variant *variant = record;
    const struct variant_owner *owner = context;
    walk_chars(w, "file", variant->file, sizeof variant->file);
    walk_u8(w, "volume", &variant->volume);
    walk_bytes(w, "reserved_16", variant->reserved_16, sizeof variant->reserved_16);
    walk_u32(w, "loops", &variant->loops);
    walk_u32(w, "offset", &variant->offset);
    walk_u32(w, "size", &variant->size);
    walk_u32(w, "rate", &variant->rate);
    walk_u32(w, "loop_start", &variant->loop_start);
    walk_u32(w, "loop_length", &variant->loop_length);
    walk_pcm(w, owner->bank, owner->resource, variant);
}

static void walk_resource(struct walker *w, void *record, const void *context)
{
    static const char *const switches[] = {"allow_pitch", "allow_volume", "allow_pan", "spatial",
                                           "reverb",      "loadable",     NULL};
    static const struct item variant_item = {walk_variant, sizeof(struct variant), .least = 48};
    struct resource *resource = record;
    struct sound_bank *bank = (struct sound_bank *)context;
    walk_chars(w, "description", resource->description, sizeof resource->description);
    walk_u16(w, "id", &resource->id);
    walk_u16(w, "type", &resource->type);
    walk_limits(w, "type", resource->type, 1, 5);
    walk_switches(w, resource->switches, switches);
    walk_follower(w, "variants", &variant_item, &resource->variants, &bank->resources.formats,
                  &(struct variant_owner){bank, resource});
}

static void walk_format(struct walker *w, void *record, const void *context)
{
    struct sound_format *format = record;
    (void)context;
    walk_u16(w, "bits", &format->bits);
    walk_u16(w, "rate", &format->rate);
}

static uint32_t resource_id(const void *items, uint32_t index)
{
    return ((const struct resource *)items)[index].id;
}

void walk_resources(struct walker *w, void *record, const void *context)
{
    static const struct resource sample = {.type = RESOURCE_SAMPLE};
    static const struct item format_item = {walk_format, PACKED(struct sound_format), .kept = true};
    static const struct item resource_item = {walk_resource, sizeof(struct resource), 284,
                                              .blank = &sample};
    struct sound_bank *bank = record;
    (void)context;
    walk_record(w, "header", walk_header, &bank->resources.header, NULL);
    walk_item_count(w, &bank->resources.items, &bank->resources.last_id, (struct ids){resource_id});
    walk_count(w, "formats", &bank->resources.formats, 2);
    walk_items(w, "formats", &format_item, &bank->resources.formats, NULL);
    walk_items(w, "items", &resource_item, &bank->resources.items, bank);
}

/* Splits */

struct range {
    uint16_t resource, max_volume;
    podfmt_fx input[4], output[2];
    uint32_t pitch;
};

static void walk_range(struct walker *w, void *record, const void *context)
{
    struct range *range = record;
    (void)context;
    walk_u16(w, "resource", &range->resource);
    walk_u16(w, "max_volume", &range->max_volume);
    walk_words(w, "input", &fx_item, range->input, 4);
    walk_words(w, "output", &fx_item, range->output, 2);
    walk_u32(w, "pitch", &range->pitch);
    walk_limits(w, "pitch", range->pitch, 0, 1);
}

struct split {
    uint32_t id;
    struct derived range_count;
    uint8_t description[20];
    struct list ranges;
};

static void walk_split(struct walker *w, void *record, const void *context)
{
    static const struct item range_item = {walk_range, PACKED(struct range)};
    struct split *split = record;
    (void)context;
    walk_u32(w, "id", &split->id);
    walk_signed_count(w, "range_count", &split->range_count, "ranges", &split->ranges);
    walk_chars(w, "description", split->description, sizeof split->description);
    walk_items(w, "ranges", &range_item, &split->ranges, NULL);
}

static uint32_t split_id(const void *items, uint32_t index)
{
    return ((const struct split *)items)[index].id;
}

void walk_splits(struct walker *w, void *record, const void *context)
{
    static const struct item split_item = {walk_split, sizeof(struct split), .least = 28};
    struct sound_bank *bank = record;
    (void)context;
    walk_magic(w, "magic", "SMMH");
    walk_item_count(w, &bank->splits.items, &bank->splits.last_id, (struct ids){split_id});
    walk_items(w, "items", &split_item, &bank->splits.items, NULL);
}

/* Events */

struct event_param {
    uint8_t name[19], type;
};

static void walk_param(struct walker *w, void *record, const void *context)
{
    struct event_param *param = record;
    (void)context;
    walk_chars(w, "name", param->name, sizeof param->name);
    walk_u8(w, "type", &param->type);
    walk_limits(w, "type", param->type, 0, 3);
}

struct sound_event_type {
    uint8_t description[20];
    struct event_param params[3];
};

static void walk_event_type(struct walker *w, void *record, const void *context)
{
    static const struct item param_item = {walk_param, PACKED(struct event_param)};
    struct sound_event_type *type = record;
    (void)context;
    walk_chars(w, "description", type->description, sizeof type->description);
    walk_array(w, "params", &param_item, type->params, 3, NULL);
}

struct sound_event {
    uint16_t id;
    uint8_t name[80], author[14];
    uint32_t type, params[3], switches[6];
};

static void walk_event(struct walker *w, void *record, const void *context)
{
    static const char *const switches[] = {"loops",  "spatial",   "doppler", "dynamic",
                                           "reverb", "stoppable", NULL};
    struct sound_event *event = record;
    const struct sound_bank *bank = context;
    walk_u16(w, "id", &event->id);
    walk_chars(w, "name", event->name, sizeof event->name);
    walk_chars(w, "author", event->author, sizeof event->author);
    walk_reference(w, "type", PODFMT_TYPE_U32, &event->type, INTO(&bank->events.types, "types"));
    walk_words(w, "params", &u32_item, event->params, 3);
    walk_switches(w, event->switches, switches);
}

static uint32_t event_id(const void *items, uint32_t index)
{
    return ((const struct sound_event *)items)[index].id;
}

void walk_sound_events(struct walker *w, void *record, const void *context)
{
    static const struct item type_item = {walk_event_type, PACKED(struct sound_event_type)};
    static const struct item event_item = {walk_event, PACKED(struct sound_event)};
    struct sound_bank *bank = record;
    (void)context;
    walk_record(w, "header", walk_header, &bank->events.header, NULL);
    walk_item_count(w, &bank->events.items, &bank->events.last_id, (struct ids){event_id});
    walk_count(w, "types", &bank->events.types, 1);
    walk_u8(w, "reserved", &bank->events.reserved);
    walk_items(w, "types", &type_item, &bank->events.types, NULL);
    walk_items(w, "items", &event_item, &bank->events.items, bank);
}

void walk_bank_ids(struct walker *w, void *record, const void *context)
{
    struct sound_bank *bank = record;
    (void)context;
    walk_count(w, "ids", &bank->ids, 2);
    walk_items(w, "ids", &i16_item, &bank->ids, NULL);
}
