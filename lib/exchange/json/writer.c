/* A list, and a record in a list, start out on one line. One that grows too long for it, or turns
 * out to hold a list of records, is spread over lines then. So nothing needs to be known in
 * advance. */
#include "exchange/json/writer.h"

#include "core/words.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_LIMIT = 400 /* a face or a list's entry fits; a wheel does not */
};

static void new_line(struct buffer *out, size_t depth)
{
    uint8_t *room = buffer_grow(out, 1 + 2 * depth);
    if (room) {
        room[0] = '\n';
        memset(room + 1, ' ', 2 * depth);
    }
}

/* Gives each member of the outermost level that is still on one line a line of its own. */
static void spread(struct json_writer *w)
{
    struct buffer *out = w->out, line = {.job = out->job};
    size_t start = w->levels[w->lined++].start + 1, nesting = 0, moved = 0, moved_before = 0;
    if (!job_ok(out->job))
        return;
    buffer_add(&line, out->data + start, out->size - start);
    out->size = start;
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < line.size; i++) {
        uint8_t c = line.data[i];
        bool between = !quoted && nesting == 0 && c == ' ' && line.data[i - 1] == ',';
        if (i == 0 || between) {
            moved_before = moved;
            new_line(out, w->lined);
            moved += 1 + 2 * w->lined - between;
        }
        buffer_add(out, &c, !between);
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        nesting += quoted ? 0 : (size_t)((c == '[' || c == '{') - (c == ']' || c == '}'));
    }
    for (size_t i = w->lined; i < w->depth; i++) {
        w->levels[i].before += i == w->lined ? moved_before : moved;
        w->levels[i].start += moved;
    }
    buffer_free(&line);
}

static void fit_lines(struct json_writer *w)
{
    while (!w->compact && w->lined < w->depth &&
           w->out->size - w->levels[w->lined].start >= LINE_LIMIT)
        spread(w);
}

static void add_string(struct buffer *out, const char *text, size_t size)
{
    buffer_add(out, "\"", 1);
    for (size_t at = 0, length; at < size; at += length ? length : 1) {
        uint32_t code = 0;
        char escape[8];
        length = text_next(text + at, size - at, &code);
        if (length == 0) {
            buffer_add_text(out, "\xEF\xBF\xBD");
        } else if (code == '"' || code == '\\' || code == '\n') {
            buffer_add(out, (const uint8_t[]){'\\', code == '\n' ? 'n' : (uint8_t)code}, 2);
        } else if (code < 0x20) {
            snprintf(escape, sizeof escape, "\\u%04X", (unsigned)code);
            buffer_add_text(out, escape);
        } else {
            buffer_add(out, text + at, length);
        }
    }
    buffer_add(out, "\"", 1);
}

/* Keys are the format reference's names and our own, so none needs an escape. */
static void begin(struct json_writer *w, const char *key)
{
    if (w->depth == 0)
        return;
    struct json_level *level = &w->levels[w->depth - 1];
    bool lined = w->lined == w->depth, spaced = !w->compact;
    if (level->count++ > 0)
        buffer_add(w->out, ", ", spaced && !lined ? 2 : 1);
    if (lined)
        new_line(w->out, w->depth);
    size_t size = level->is_list ? 0 : strlen(key);
    uint8_t *room = level->is_list ? NULL : buffer_grow(w->out, size + 3 + spaced);
    if (room) {
        memcpy(room + 1, key, size + 1);
        room[0] = room[size + 1] = '"';
        memcpy(room + size + 2, ": ", 1 + (size_t)spaced);
    }
}

static void open_level(struct json_writer *w, const char *key, bool is_list)
{
    bool in_list = w->depth > 0 && w->levels[w->depth - 1].is_list;
    while (!w->compact && in_list && !is_list && w->lined < w->depth)
        spread(w);
    size_t before = w->out->size;
    begin(w, key);
    w->lined += !w->compact && !is_list && !in_list && w->lined == w->depth;
    w->levels[w->depth++] = (struct json_level){before, w->out->size, 0, is_list};
    buffer_add(w->out, is_list ? "[" : "{", 1);
}

void json_open_record(struct json_writer *w, const char *key)
{
    open_level(w, key, false);
}

void json_open_list(struct json_writer *w, const char *key)
{
    open_level(w, key, true);
}

/* Returns whether the level had lines. */
static bool leave(struct json_writer *w)
{
    bool lined = w->lined == w->depth--;
    w->lined -= lined;
    return lined;
}

void json_close(struct json_writer *w)
{
    if (leave(w) && w->levels[w->depth].count > 0)
        new_line(w->out, w->depth);
    buffer_add(w->out, w->levels[w->depth].is_list ? "]" : "}", 1);
}

void json_drop(struct json_writer *w)
{
    leave(w);
    w->levels[w->depth - 1].count--;
    if (job_ok(w->out->job))
        w->out->size = w->levels[w->depth].before;
}

static void put(struct json_writer *w, const char *key, const char *spelled, size_t size)
{
    begin(w, key);
    buffer_add(w->out, spelled, size);
    fit_lines(w);
}

void json_put(struct json_writer *w, const char *key, const char *spelled)
{
    put(w, key, spelled, strlen(spelled));
}

void json_put_int(struct json_writer *w, const char *key, int64_t value)
{
    begin(w, key);
    char *room = (char *)buffer_grow(w->out, INT_ROOM);
    if (room)
        w->out->size -= INT_ROOM - write_int(room, value);
    fit_lines(w);
}

void json_put_bool(struct json_writer *w, const char *key, bool value)
{
    json_put(w, key, value ? "true" : "false");
}

void json_put_real(struct json_writer *w, const char *key, struct number_text number)
{
    size_t whole = 0;
    while (whole < number.length && number.text[whole] != '.' && number.text[whole] != 'e')
        whole++;
    memcpy(number.text + number.length, ".0", 2);
    put(w, key, number.text, number.length + (whole == number.length ? 2 : 0));
}

void json_put_string(struct json_writer *w, const char *key, const char *text, size_t size)
{
    begin(w, key);
    add_string(w->out, text, size);
    fit_lines(w);
}

void json_put_text(struct json_writer *w, const char *key, const char *text)
{
    json_put_string(w, key, text, strlen(text));
}

void json_put_hex(struct json_writer *w, const char *key, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    while (!w->compact && 2 * (uint64_t)size >= LINE_LIMIT && w->lined < w->depth)
        spread(w);
    begin(w, key);
    uint8_t *room = buffer_grow(w->out, 2 * size + 2);
    if (!room)
        return;
    room[0] = room[2 * size + 1] = '"';
    for (size_t i = 0; i < size; i++) {
        room[2 * i + 1] = (uint8_t)digits[bytes[i] >> 4];
        room[2 * i + 2] = (uint8_t)digits[bytes[i] & 15];
    }
    fit_lines(w);
}
