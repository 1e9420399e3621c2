/* The mode that writes, or only measures; and saving. */
#include "core/file.h"
#include "core/output.h"
#include "core/slot.h"
#include "core/system.h"
#include "core/text.h"

struct writing {
    struct walker w;
    struct output *output; /* NULL when measuring */
    uint8_t *window;
    uint64_t sent;
    bool stops_at_content; /* when measuring: at the first byte that is not 0 */
};

static uint64_t position(const struct walker *w)
{
    const struct writing *writing = (const struct writing *)w;
    return writing->sent + (uint64_t)(w->out - writing->window);
}

static void put(struct writing *writing, const void *bytes, size_t size)
{
    struct walker *w = &writing->w;
    if (!bytes)
        return; /* an empty list has no memory */
    if (writing->stops_at_content) {
        for (const uint8_t *in = bytes; size > 0 && walk_ok(w); size--)
            if (*in++)
                w->error->code = WALK_DONE;
            else
                writing->sent++;
        return;
    }
    if (!writing->output) {
        writing->sent = position(w) + size;
        w->out = writing->window;
        return;
    }
    for (const uint8_t *in = bytes; size > 0 && walk_ok(w);) {
        if (w->out == w->out_end) {
            writing->sent = position(w);
            w->out = writing->window;
            if (!output_flush(writing->output, writing->output->window_size, w->error))
                walker_halt(w);
        }
        size_t piece = (size_t)least_of(size, (size_t)(w->out_end - w->out));
        memcpy(w->out, in, piece);
        w->out += piece;
        in += piece;
        size -= piece;
    }
}

static void put_number(struct writing *writing, uint32_t size, uint32_t number)
{
    uint8_t bytes[4];
    store32(bytes, number);
    put(writing, bytes, size);
}

static void write_str(struct writing *writing, const struct slot *slot)
{
    uint8_t stored[1 + STR_MAX];
    size_t size = slot_str_bytes(slot, stored + 1);
    stored[0] = (uint8_t)size;
    for (size_t i = 0; i < size; i++)
        stored[1 + i] ^= (uint8_t)(255 - i);
    put(writing, stored, 1 + size);
}

static void write_slot(struct walker *w, const struct slot *slot)
{
    struct writing *writing = (struct writing *)w;
    if (slot->form == FORM_UNSTORED)
        return;
    /* Measuring asks no number's rule, since rules measure. */
    bool only_measures = !writing->output && !writing->stops_at_content;
    if (number_size(slot->type))
        put_number(writing, number_size(slot->type), only_measures ? 0 : slot_bits(w, slot));
    else if (slot->type == PODFMT_TYPE_STR)
        write_str(writing, slot);
    else if (slot->form == FORM_BLOB)
        put(writing, ((struct list *)slot->data)->items, slot_blob_size(w, slot));
    else
        put(writing, slot->data, (size_t)slot->size);
}

static void write_count(struct walker *w, const char *name, struct list *list, uint32_t width,
                        uint64_t count)
{
    (void)name;
    (void)count;
    put_number((struct writing *)w, width, list->count);
}

static void write_series(struct walker *w, const struct series *series)
{
    if (series->from >= series_end(series))
        return;
    const struct item *item = series->item;
    uint32_t count = series_end(series) - series->from;
    void *items = item_at(series->list->items, item, series->from);
    push_name(w, series->name);
    if (HOST_IS_LITTLE_ENDIAN && item->packed)
        put((struct writing *)w, items, (size_t)count * item->size);
    else
        walk_each(w, series, items, series->from, count);
    pop_name(w, series->name);
}

static const struct mode writing_mode = {
    .slot = write_slot,
    .count = write_count,
    .series = write_series,
    .position = position,
};

static void start(struct writing *writing, struct output *output, uint8_t *window, size_t size)
{
    writing->output = output;
    writing->sent = 0;
    writing->stops_at_content = false;
    writing->w.out = writing->window = window;
    writing->w.out_end = window + size;
}

static void start_for(struct writing *writing, const podfmt_file *file, podfmt_error *error)
{
    error->code = PODFMT_OK;
    walker_start(&writing->w, &writing_mode, &file->layout, file_budget(file), error);
    writing->w.edited = file->edited;
}

uint32_t walk_measure(struct walker *w, walk_fn *walk, const void *record, const void *context,
                      uint32_t *marks)
{
    struct writing measuring;
    uint8_t discarded[1024];
    walker_start(&measuring.w, &writing_mode, &w->layout, w->work, w->error);
    measuring.w.edited = w->edited;
    start(&measuring, NULL, discarded, sizeof discarded);
    walk(&measuring.w, (void *)record, context);

    uint64_t size = position(&measuring.w);
    if (walk_ok(w) && output_admit(size, w->error))
        walker_halt(w);
    if (marks)
        memcpy(marks, measuring.w.marks, sizeof measuring.w.marks);
    return (uint32_t)size;
}

uint64_t walk_leading_zeros(const struct walker *w, walk_fn *walk, const void *record,
                            const void *context)
{
    struct writing measuring;
    podfmt_error end;
    end.code = PODFMT_OK;
    walker_start(&measuring.w, &writing_mode, &w->layout, w->work, &end);
    measuring.w.edited = w->edited;
    start(&measuring, NULL, measuring.w.out, 0);
    measuring.stops_at_content = true;
    walk(&measuring.w, (void *)record, context);
    return measuring.sent;
}

struct codec file_codec(const podfmt_file *file)
{
    return file->format->codec ? file->format->codec(file->root) : (struct codec){0};
}

static uint64_t size_of(const podfmt_file *file, podfmt_error *error)
{
    struct writing writing;
    start_for(&writing, file, error);
    if (!file->edited)
        return file->size;
    struct codec codec = file_codec(file);
    uint32_t payload = walk_measure(&writing.w, file->format->walk, file->root, NULL, NULL);
    uint64_t size = output_size(&codec, payload) + file->trailing.count;
    if (walk_ok(&writing.w))
        output_admit(size, error);
    return size;
}

static void write_file(const podfmt_file *file, const struct sink *sink, podfmt_error *error)
{
    struct writing writing;
    struct output output;
    struct codec codec = file_codec(file);
    start_for(&writing, file, error);
    if (!output_open(&output, sink, &codec, &file->options, error))
        return;
    start(&writing, &output, output.window, output.window_size);
    file->format->walk(&writing.w, file->root, NULL);
    if (walk_ok(&writing.w) &&
        output_flush(&output, (size_t)(writing.w.out - output.window), error))
        output_put(&output, file->trailing.items, file->trailing.count, error);
    output_close(&output);
}

podfmt_status podfmt_save_memory(const podfmt_file *file, void *buffer, size_t capacity,
                                 size_t *size, podfmt_error *error)
{
    if (!file || !size)
        return error_null(error);
    podfmt_error failure;
    *size = (size_t)size_of(file, &failure);
    if (!failure.code && buffer) {
        if (capacity < *size)
            return error_set(error, PODFMT_ERROR_ARGUMENT,
                             "the file has %zu bytes, and the buffer has room for %zu", *size,
                             capacity);
        write_file(file, &(struct sink){.memory = buffer}, &failure);
    }
    return error_pass(error, &failure);
}

podfmt_status podfmt_save_stream(const podfmt_file *file, podfmt_write_fn write, void *user,
                                 podfmt_error *error)
{
    if (!file || !write)
        return error_null(error);
    podfmt_error failure;
    size_of(file, &failure);
    if (!failure.code)
        write_file(file, &(struct sink){.write = write, .user = user}, &failure);
    return error_pass(error, &failure);
}

static podfmt_status produce(const void *file, podfmt_write_fn write, void *user,
                             podfmt_error *error)
{
    return podfmt_save_stream(file, write, user, error);
}

podfmt_status podfmt_save_path(const podfmt_file *file, const char *path, podfmt_error *error)
{
    return file && path ? system_replace(path, produce, file, error) : error_null(error);
}
