/* The input shows a window of deciphered bytes at a time, and numbers are taken straight from it.
 * What is here runs when a value crosses a window's end, needs memory, or has a listener. A load
 * keeps each list in the file's arena; a stream walks the items through one reused batch. */
#include "core/read.h"

#include "core/path.h"
#include "core/slot.h"
#include "core/text.h"
#include <inttypes.h>

enum {
    BATCH_ITEMS = 256,
    CHUNK_BYTES = 64 * 1024,
    STREAM_MEMORY = 64 * 1024
};

struct reading {
    struct walker w;
    struct input *input;
    struct arena *arena, spans;
    const uint8_t *start, *end; /* the bytes at hand, around w.in */
    uint64_t start_position;
    uint64_t limit; /* where the room of the record ends */
    bool streams;
};

static const struct mode reading_mode;

bool walk_is_reading(const struct walker *w)
{
    return w->mode == &reading_mode;
}

static uint64_t here(const struct walker *w)
{
    const struct reading *r = (const struct reading *)w;
    return r->start_position + (uint64_t)(w->in - r->start);
}

static const char *position_unit(const struct walker *w)
{
    return ((const struct reading *)w)->input->codec.check_size ? "payload byte" : "byte";
}

uint64_t walk_left(const struct walker *w)
{
    return walk_is_reading(w) ? ((const struct reading *)w)->limit - here(w) : 0;
}

/* Bytes */

static void move_to(struct reading *r, uint64_t to)
{
    r->start_position = to;
    r->start = r->end = r->w.in_end = r->w.in = (const uint8_t *)r;
}

/* How many bytes are at hand, after fetching more if there are none. Some must be left. */
static size_t at_hand(struct reading *r)
{
    struct walker *w = &r->w;
    if (w->in == r->end && walk_ok(w)) {
        uint64_t at = here(w);
        struct input *input = r->input;
        if (!input_seek(input, at, w->error)) {
            move_to(r, at);
            w->error->offset = (int64_t)at;
            return 0;
        }
        r->start = input->window;
        r->start_position = input->window_start;
        r->end = r->start + least_of(input->window_size, r->limit - input->window_start);
        w->in = r->start + (at - input->window_start);
        /* A listener to fields must hear of each, so none may be taken quickly. */
        w->in_end = w->listener->field ? w->in : r->end;
    }
    return walk_ok(w) ? (size_t)(r->end - w->in) : 0;
}

/* Ends the sentence of a failure for want of `size` bytes. */
static void say_what_is_missing(struct reading *r, uint64_t size)
{
    struct walker *w = &r->w;
    uint64_t left = walk_left(w);
    error_append(w->error, " at %s %" PRIu64 ", but only %" PRIu64 " byte%s left", position_unit(w),
                 here(w), left, plural_is(left));
    if (r->limit == r->input->size && !r->input->codec.check_size)
        error_append(w->error, "; if the file was cut short, at least %" PRIu64 " byte%s missing",
                     size - left, plural_is(size - left));
}

static bool has_left(struct reading *r, const char *name, uint64_t size)
{
    if (walk_ok(&r->w) && size > walk_left(&r->w)) {
        walk_fail(&r->w, PODFMT_ERROR_DAMAGED, name, "needs %" PRIu64 " byte%s", size,
                  plural(size));
        say_what_is_missing(r, size);
    }
    return walk_ok(&r->w);
}

static bool take(struct reading *r, const char *name, void *into, size_t size)
{
    if (!has_left(r, name, size))
        return false;
    for (uint8_t *out = into; size > 0;) {
        size_t piece = (size_t)least_of(size, at_hand(r));
        if (piece == 0)
            return false;
        memcpy(out, r->w.in, piece);
        r->w.in += piece;
        out += piece;
        size -= piece;
    }
    return true;
}

static void skip(struct reading *r, uint64_t size)
{
    if (size <= (uint64_t)(r->end - r->w.in))
        r->w.in += size;
    else
        move_to(r, here(&r->w) + size);
}

static void *take_memory(struct reading *r, uint64_t size)
{
    void *memory = arena_take(r->arena, size, r->w.error);
    if (!memory)
        walker_adopt_error(&r->w);
    return memory;
}

/* Slots. Their names are on the path. */

static void read_number(struct reading *r, const struct slot *slot)
{
    uint8_t bytes[4];
    uint32_t size = number_size(slot->type);
    if (slot->form == FORM_UNSTORED || !take(r, NULL, bytes, size))
        return;
    uint32_t bits = load_number(bytes, size);
    if (slot->form != FORM_CONSTANT && slot->form != FORM_VERSION) {
        slot_put_bits(slot, bits);
    } else if (bits != slot_stored_bits(slot)) {
        bool is_version = slot->form == FORM_VERSION;
        walk_refuse(&r->w, is_version ? PODFMT_ERROR_UNSUPPORTED : PODFMT_ERROR_DAMAGED, NULL, bits,
                    size, is_version ? "the only known version is " : "it must be ");
        error_append(r->w.error, "%" PRIu32, slot_stored_bits(slot));
    }
}

static void read_str(struct reading *r, const struct slot *slot)
{
    struct walker *w = &r->w;
    uint64_t start = here(w);
    uint8_t size, stored[STR_MAX];
    if (!take(r, NULL, &size, 1) || !take(r, NULL, stored, size))
        return;
    for (uint8_t i = 0; i < size; i++)
        stored[i] ^= (uint8_t)(255 - i);

    if (slot->form != FORM_CHOICE) {
        if (!str_make(r->arena, stored, size, slot->data, w->error))
            walker_adopt_error(w);
        return;
    }
    const struct choices *choices = slot->context;
    uint32_t index = slot_find_choice(slot, stored, size);
    if (index < choices->count) {
        *(uint32_t *)slot->data = index;
    } else {
        walk_fail(w, PODFMT_ERROR_DAMAGED, NULL, "is an unknown word at %s %" PRIu64 "; %s",
                  position_unit(w), start, choices->rule);
        w->error->offset = (int64_t)start;
    }
}

static void read_magic(struct reading *r, const struct slot *slot)
{
    uint8_t found[8];
    size_t size = (size_t)slot->size;
    if (take(r, NULL, found, size) && memcmp(found, slot->data, size) != 0)
        walk_fail(&r->w, PODFMT_ERROR_DAMAGED, NULL, "is not %s at %s %" PRIu64,
                  (const char *)slot->data, position_unit(&r->w), here(&r->w) - size);
}

/* `chunk` is NULL for all of the slot. */
static void report(struct reading *r, const struct slot *slot, uint64_t offset,
                   const podfmt_field *chunk)
{
    struct walker *w = &r->w;
    if (!w->listener->field || !walk_ok(w))
        return;
    char path[PATH_SIZE], text[PODFMT_TEXT_SIZE];
    podfmt_field field;
    slot_describe(w, slot, &field, text);
    field.path = walk_path(w, NULL, path);
    field.offset = slot->form == FORM_UNSTORED ? PODFMT_NO_OFFSET : (int64_t)offset;
    if (chunk) {
        field.bytes = chunk->bytes;
        field.chunk_start = chunk->chunk_start;
        field.chunk_size = chunk->chunk_size;
    }
    walker_obey(w, w->listener->field(w->listener->user, &field));
}

static void read_blob(struct reading *r, const struct slot *slot)
{
    struct walker *w = &r->w;
    struct list *blob = slot->data;
    uint64_t start = here(w);
    if (!has_left(r, NULL, slot->size))
        return;
    blob->count = (uint32_t)slot->size;
    if (blob->count == 0) {
        if (!slot_is_hidden(slot))
            report(r, slot, start, NULL);
        return;
    }
    if (!r->streams || (slot->flags & BLOB_KEPT)) {
        blob->items = take_memory(r, blob->count);
        blob->capacity = blob->count;
    } else if (!w->listener->field && !slot->tap) {
        skip(r, blob->count);
        return;
    }

    for (uint32_t done = 0; done < blob->count && at_hand(r);) {
        uint32_t size = (uint32_t)least_of(least_of(blob->count - done, CHUNK_BYTES), at_hand(r));
        podfmt_field chunk = {.bytes = w->in, .chunk_start = done, .chunk_size = size};
        if (blob->items)
            memcpy((uint8_t *)blob->items + done, chunk.bytes, size);
        w->in += size;
        done += size;
        report(r, slot, start, &chunk);
        if (slot->tap)
            slot->tap(w, slot->tap_state, chunk.bytes, size);
    }
}

static void read_slot(struct walker *w, const struct slot *slot)
{
    struct reading *r = (struct reading *)w;
    uint64_t start = here(w);
    push_name(w, slot->name);
    if (slot->form == FORM_BLOB)
        read_blob(r, slot);
    else if (number_size(slot->type))
        read_number(r, slot);
    else if (slot->type == PODFMT_TYPE_STR)
        read_str(r, slot);
    else if (slot->form == FORM_CONSTANT)
        read_magic(r, slot);
    else
        take(r, NULL, slot->data, (size_t)slot->size);
    if (slot->form != FORM_BLOB && w->listener->field)
        report(r, slot, start, NULL);
    pop_name(w, slot->name);
}

/* Lists */

static void read_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                       uint64_t count)
{
    uint8_t bytes[4];
    if (width && take((struct reading *)w, name ? name : "size", bytes, width))
        count = load_number(bytes, width);
    list->count = (uint32_t)least_of(count, UINT32_MAX);
}

static bool moves_in_bulk(const struct walker *w, const struct item *item)
{
    return HOST_IS_LITTLE_ENDIAN && item->packed && !w->listener->field;
}

static bool admit(struct reading *r, const struct item *item, uint32_t count)
{
    uint64_t least = (uint64_t)count * item->least;
    if (least > walk_left(&r->w)) {
        walk_fail(&r->w, PODFMT_ERROR_DAMAGED, NULL,
                  "has a count of %" PRIu32 ", which needs at least %" PRIu64 " bytes", count,
                  least);
        say_what_is_missing(r, least);
        return false;
    }
    return item->least > 0 || walk_spend(&r->w, (uint64_t)count * EMPTY_ITEM_WORK);
}

/* A list may be read in parts, with a count that grows. */
static bool reserve(struct reading *r, struct list *list, size_t item_size, bool zeroed)
{
    if (list->count <= list->capacity)
        return true;
    uint8_t *items = take_memory(r, (uint64_t)list->count * item_size);
    /* A layout that is given up may have cleared far more than it has read. */
    if (!items || (zeroed && !walk_spend(&r->w, (uint64_t)list->count * item_size)))
        return false;
    size_t old = list->capacity * item_size;
    if (old)
        memcpy(items, list->items, old);
    if (zeroed)
        memset(items + old, 0, list->count * item_size - old);
    list->items = items;
    list->capacity = list->count;
    return true;
}

static void read_items(struct reading *r, const struct series *series, void *items, uint32_t first,
                       uint32_t count)
{
    if (moves_in_bulk(&r->w, series->item))
        take(r, NULL, items, (size_t)count * series->item->size);
    else
        walk_each(&r->w, series, items, first, count);
}

static void stream_items(struct reading *r, const struct series *series, uint32_t count)
{
    struct walker *w = &r->w;
    const struct item *item = series->item;
    bool wanted = walk_wants(w, item->view);
    if (item->packed && !wanted && !w->listener->field) {
        skip(r, (uint64_t)count * item->size);
        return;
    }

    uint32_t batch = wanted ? (uint32_t)least_of(count, BATCH_ITEMS) : 1;
    struct arena_mark outside = r->arena->top;
    void *items = take_memory(r, (uint64_t)batch * item->size);
    struct arena_mark inside = r->arena->top;
    for (uint32_t done = 0; done < count && walk_ok(w); done += batch) {
        batch = (uint32_t)least_of(batch, count - done);
        memset(items, 0, (size_t)batch * item->size);
        read_items(r, series, items, series->from + done, batch);
        if (wanted)
            walker_give_items(w, item->view, items, series->from + done, batch);
        arena_rewind(r->arena, inside);
    }
    arena_rewind(r->arena, outside);
}

static void read_series(struct walker *w, const struct series *series)
{
    struct reading *r = (struct reading *)w;
    const struct item *item = series->item;
    struct list *list = series->list;
    list->count = series->leader->count;
    if (series->from >= series_end(series))
        return;

    uint32_t count = series_end(series) - series->from;
    push_name(w, series->name);
    if (series->fixed || admit(r, item, count)) {
        if (r->streams && !series->fixed && !item->kept)
            stream_items(r, series, count);
        else if (reserve(r, list, item->size, !item->packed))
            read_items(r, series, item_at(list->items, item, series->from), series->from, count);
    }
    pop_name(w, series->name);
}

static void read_column(struct walker *w, struct column *column, uint32_t item_size,
                        struct list *leader)
{
    struct reading *r = (struct reading *)w;
    column->item_size = item_size;
    column->list.count = r->streams ? leader->count > 0 : leader->count;
    reserve(r, &column->list, item_size, true);
}

static void read_presence(struct walker *w, const char *name, uint32_t type, bool *absent,
                          bool absent_in_file)
{
    (void)w;
    (void)name;
    (void)type;
    *absent = absent_in_file;
}

static const struct mode reading_mode = {
    .slot = read_slot,
    .count = read_count,
    .series = read_series,
    .column = read_column,
    .presence = read_presence,
    .position = here,
    .position_unit = position_unit,
};

/* What only reading can do */

static void set_limit(struct reading *r, uint64_t limit)
{
    r->limit = limit;
    move_to(r, here(&r->w));
}

void walk_within(struct walker *w, const char *name, walk_fn *walk, void *record, uint64_t size)
{
    struct reading *r = (struct reading *)w;
    if (!walk_is_reading(w)) {
        walk_record(w, name, walk, record, NULL);
    } else if (has_left(r, name, size)) {
        uint64_t outer = r->limit;
        set_limit(r, here(w) + size);
        walk_record(w, name, walk, record, NULL);
        set_limit(r, outer);
    }
}

static const uint8_t *view_source(struct reading *r, uint64_t offset, size_t size, uint8_t *buffer)
{
    const uint8_t *bytes = source_view(r->input->source, offset, size, buffer, r->w.error);
    if (!bytes)
        walker_adopt_error(&r->w);
    return bytes;
}

bool walk_need(struct walker *w, const char *name, uint64_t size)
{
    return walk_is_reading(w) ? has_left((struct reading *)w, name, size) : walk_ok(w);
}

const uint8_t *walk_span(struct walker *w, const void *run, uint64_t position, uint64_t offset,
                         size_t size)
{
    struct reading *r = (struct reading *)w;
    if (!walk_ok(w))
        return NULL;
    if (size == 0)
        return (const uint8_t *)"";
    if (!walk_is_reading(w))
        return (const uint8_t *)run + offset;
    if (position + offset + size > r->input->size)
        return NULL;

    arena_free(&r->spans);
    uint8_t *buffer = NULL;
    if (!r->input->source->data && !(buffer = arena_take(&r->spans, size, w->error))) {
        walker_adopt_error(w);
        return NULL;
    }
    return view_source(r, position + offset, size, buffer);
}

bool walk_zeros_follow(struct walker *w, uint64_t size)
{
    if (!walk_is_reading(w) || !walk_ok(w) || size > walk_left(w))
        return false;
    for (uint64_t done = 0; done < size;) {
        uint8_t buffer[256];
        size_t piece = (size_t)least_of(size - done, sizeof buffer);
        const uint8_t *bytes = view_source((struct reading *)w, here(w) + done, piece, buffer);
        if (!bytes || !all_zero(bytes, piece))
            return false;
        done += piece;
    }
    return true;
}

podfmt_file *read_pass(struct pass *pass, podfmt_error *error)
{
    struct input *input = pass->input;
    uint64_t size = input->source->size;
    size_t expected = pass->stream ? STREAM_MEMORY : (size_t)(size + size / 8);
    error->code = PODFMT_OK;
    pass->reached = 0;
    pass->plan.found = (struct read_findings){0};
    podfmt_file *file =
        file_start(pass->format, &pass->layout, pass->options, size, expected, error);
    if (!file)
        return NULL;
    if (pass->format->start)
        pass->format->start(file, &input->codec);

    struct reading r;
    walker_start(&r.w, &reading_mode, &pass->layout, file->arena.limit, error);
    r.w.work = pass->work;
    r.w.plan = &pass->plan;
    if (pass->stream)
        walker_listen(&r.w, pass->stream);
    r.input = input;
    r.arena = &file->arena;
    arena_start(&r.spans, &pass->options->allocator, file->arena.limit, 0);
    r.streams = pass->stream != NULL;
    r.limit = input->payload_size;
    move_to(&r, 0);

    pass->format->walk(&r.w, file->root, NULL);
    set_limit(&r, input->size);
    walk_trailing(&r.w, file);

    arena_free(&r.spans);
    pass->reached = here(&r.w);
    pass->work = r.w.work;
    memcpy(pass->marks, r.w.marks, sizeof pass->marks);
    if (walk_ok(&r.w))
        return file;
    podfmt_file_free(file);
    return NULL;
}
