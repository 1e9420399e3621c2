/* Turns what a record function says into slots and series for the mode. */
#include "core/mode.h"

static void walk_slot(struct walker *w, const struct slot *slot)
{
    if (walk_ok(w))
        w->mode->slot(w, slot);
}

static void walk_series(struct walker *w, const struct series *series)
{
    if (walk_ok(w))
        w->mode->series(w, series);
}

void walk_number(struct walker *w, const char *name, uint32_t type, void *value)
{
    walk_slot(w, &(struct slot){.name = name, .data = value, .type = type});
}

static void walk_sized(struct walker *w, const char *name, uint32_t type, void *value, size_t size)
{
    if (!walk_in_bulk(w, value, size))
        walk_number(w, name, type, value);
}

void walk_u8(struct walker *w, const char *name, uint8_t *value)
{
    walk_sized(w, name, PODFMT_TYPE_U8, value, sizeof *value);
}

void walk_i8(struct walker *w, const char *name, int8_t *value)
{
    walk_sized(w, name, PODFMT_TYPE_I8, value, sizeof *value);
}

void walk_u16(struct walker *w, const char *name, uint16_t *value)
{
    walk_sized(w, name, PODFMT_TYPE_U16, value, sizeof *value);
}

void walk_i16(struct walker *w, const char *name, int16_t *value)
{
    walk_sized(w, name, PODFMT_TYPE_I16, value, sizeof *value);
}

void walk_f32(struct walker *w, const char *name, float *value)
{
    walk_sized(w, name, PODFMT_TYPE_F32, value, sizeof *value);
}

void walk_constant(struct walker *w, const char *name, uint32_t value)
{
    walk_slot(w, &(struct slot){
                     .name = name, .data = &value, .type = PODFMT_TYPE_U32, .form = FORM_CONSTANT});
}

void walk_version(struct walker *w, const char *name, uint32_t type, uint32_t value)
{
    uint8_t byte = (uint8_t)value;
    void *data = type == PODFMT_TYPE_U8 ? (void *)&byte : &value;
    walk_slot(w, &(struct slot){.name = name, .data = data, .type = type, .form = FORM_VERSION});
}

void walk_unstored(struct walker *w, const char *name, uint32_t *value)
{
    walk_slot(w, &(struct slot){
                     .name = name, .data = value, .type = PODFMT_TYPE_U32, .form = FORM_UNSTORED});
}

void walk_derived(struct walker *w, const char *name, uint32_t type, struct derived *value,
                  rule_fn *rule, const void *record, const void *context)
{
    walk_slot(w, &(struct slot){name, value, type, FORM_DERIVED, .rule = rule, .record = record,
                                .context = context});
}

void walk_binding(struct walker *w, const char *name, uint32_t type, struct derived *value,
                  rule_fn *rule, const void *record, const void *context)
{
    walk_slot(w, &(struct slot){name, value, type, FORM_BINDING, .rule = rule, .record = record,
                                .context = context});
}

uint32_t rule_length(const struct rule_input *input)
{
    const struct list *list = input->record;
    return list->count;
}

static uint32_t rule_signed_length(const struct rule_input *input)
{
    uint32_t length = rule_length(input);
    return length == 0 && input->stored && *input->stored > INT32_MAX ? *input->stored : length;
}

void walk_signed_count(struct walker *w, const char *name, struct derived *count,
                       const char *list_name, struct list *list)
{
    walk_binding(w, name, PODFMT_TYPE_I32, count, rule_signed_length, list, NULL);
    walk_count_is(w, list_name, list, count->stored > INT32_MAX ? 0 : count->stored);
}

void walk_str(struct walker *w, const char *name, str *text)
{
    walk_slot(w, &(struct slot){.name = name, .data = (void *)text, .type = PODFMT_TYPE_STR});
}

void walk_any_choice(struct walker *w, const char *name, uint32_t *index,
                     const struct choices *choices)
{
    walk_slot(w, &(struct slot){name, index, PODFMT_TYPE_STR, FORM_CHOICE, .context = choices});
}

void walk_magic(struct walker *w, const char *name, const char *magic)
{
    walk_slot(w, &(struct slot){name, (void *)magic, PODFMT_TYPE_CHARS, FORM_CONSTANT,
                                .size = strlen(magic)});
}

void walk_run(struct walker *w, const char *name, uint32_t type, void *bytes, uint32_t size)
{
    walk_slot(w, &(struct slot){.name = name, .data = bytes, .type = type, .size = size});
}

void walk_blob(struct walker *w, const char *name, struct list *blob, uint64_t size, uint32_t flags)
{
    walk_slot(
        w, &(struct slot){name, blob, PODFMT_TYPE_BYTES, FORM_BLOB, .size = size, .flags = flags});
}

void walk_tapped_blob(struct walker *w, const char *name, struct list *blob, tap_fn *tap,
                      void *state)
{
    walk_slot(w, &(struct slot){name, blob, PODFMT_TYPE_BYTES, FORM_BLOB, .size = blob->count,
                                .tap = tap, .tap_state = state});
}

void walk_padding(struct walker *w, const char *name, struct list *blob, rule_fn *rule,
                  const void *record)
{
    walk_slot(w, &(struct slot){name, blob, PODFMT_TYPE_BYTES, FORM_BLOB, .size = walk_left(w),
                                .rule = rule, .record = record});
}

void walk_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                 const void *context)
{
    if (!walk_ok(w))
        return;
    if (w->mode->record) {
        w->mode->record(w, name, walk, record, context);
    } else {
        push_name(w, name);
        walk(w, record, context);
        pop_name(w, name);
    }
}

void walk_named_i32s(struct walker *w, void *record, const void *context)
{
    int32_t *words = record;
    for (const char *const *name = (const char *const *)context; *name; name++)
        walk_i32(w, *name, words++);
}

void walk_array_part(struct walker *w, const char *name, const struct item *item, void *items,
                     uint32_t count, uint32_t from, uint32_t to, const void *context)
{
    struct list list = {items, count, count};
    walk_series(w, &(struct series){name, item, context, &list, &list, from, to, .fixed = true});
}

void walk_named_array(struct walker *w, const char *name, const struct item *item, void *items,
                      uint32_t count, const char *const *names, const void *context)
{
    struct list list = {items, count, count};
    walk_series(w, &(struct series){name, item, context, &list, &list, .to = count, .names = names,
                                    .fixed = true});
}

static void walk_any_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                           uint64_t count)
{
    if (walk_ok(w))
        w->mode->count(w, name, list, width, count);
}

void walk_count(struct walker *w, const char *name, struct list *list, uint32_t width)
{
    walk_any_count(w, name, list, width, 0);
}

void walk_blob_size(struct walker *w, struct list *blob)
{
    walk_any_count(w, NULL, blob, 4, 0);
}

void walk_count_is(struct walker *w, const char *name, struct list *list, uint64_t count)
{
    walk_any_count(w, name, list, 0, count);
}

void walk_items_part(struct walker *w, const char *name, const struct item *item, struct list *list,
                     uint32_t from, uint32_t to, const void *context)
{
    walk_series(w, &(struct series){name, item, context, list, list, .from = from, .to = to});
}

void walk_items(struct walker *w, const char *name, const struct item *item, struct list *list,
                const void *context)
{
    walk_items_part(w, name, item, list, 0, UINT32_MAX, context);
}

void walk_list(struct walker *w, const char *name, const struct item *item, struct list *list,
               const void *context)
{
    walk_count(w, name, list, 4);
    walk_items(w, name, item, list, context);
}

void walk_usual_list(struct walker *w, const char *name, const struct item *item, struct list *list,
                     uint32_t usual, const void *context)
{
    walk_count(w, name, list, 4);
    walk_series(w, &(struct series){name, item, context, list, list, .to = UINT32_MAX,
                                    .usual = usual, .has_usual = true});
}

void walk_follower(struct walker *w, const char *name, const struct item *item, struct list *list,
                   struct list *leader, const void *context)
{
    struct list nowhere = {NULL, leader->count, leader->count};
    walk_series(w, &(struct series){name, item, context, list ? list : &nowhere, leader,
                                    .to = UINT32_MAX, .fixed = !list});
}

void walk_companion(struct walker *w, const char *name, const struct item *item, struct list *list,
                    const struct referent *leader, const void *context)
{
    walk_series(w, &(struct series){name, item, context, list, list, .to = UINT32_MAX,
                                    .goes_with = leader});
}

void walk_column(struct walker *w, struct column *column, uint32_t item_size, struct list *leader)
{
    if (walk_ok(w) && w->mode->column)
        w->mode->column(w, column, item_size, leader);
}

bool walk_present(struct walker *w, const char *name, uint32_t type, bool *absent,
                  bool absent_in_file)
{
    if (walk_ok(w) && w->mode->presence)
        w->mode->presence(w, name, type, absent, absent_in_file);
    return walk_when(w, !*absent);
}

uint64_t walk_position(const struct walker *w)
{
    return w->mode->position ? w->mode->position(w) : 0;
}

void walk_mark(struct walker *w, uint32_t mark)
{
    if (mark < MARK_COUNT)
        w->marks[mark] = (uint32_t)walk_position(w);
}

#define NUMBER_ITEM(name, type)                                                                    \
    static void walk_##name##_item(struct walker *w, void *value, const void *context)             \
    {                                                                                              \
        (void)context;                                                                             \
        walk_##name(w, NULL, value);                                                               \
    }                                                                                              \
    const struct item name##_item = {walk_##name##_item, PACKED(type), .plain = true}

NUMBER_ITEM(u8, uint8_t);
NUMBER_ITEM(u16, uint16_t);
NUMBER_ITEM(i16, int16_t);
NUMBER_ITEM(u32, uint32_t);
NUMBER_ITEM(i32, int32_t);
NUMBER_ITEM(fx, podfmt_fx);
NUMBER_ITEM(f32, float);
NUMBER_ITEM(vec3, podfmt_vec3);

static void walk_i32_pair(struct walker *w, void *pair, const void *context)
{
    (void)context;
    walk_words(w, NULL, &i32_item, pair, 2);
}

const struct item i32_pair_item = {walk_i32_pair, PACKED(int32_t[2]), .plain = true};

const char *const rgb_names[3] = {"red", "green", "blue"};
