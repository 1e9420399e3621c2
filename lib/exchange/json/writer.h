/* JSON as people read it: a line for each field, vertex or face. */
#ifndef EXCHANGE_JSON_WRITER_H
#define EXCHANGE_JSON_WRITER_H

#include "core/number.h"
#include "exchange/job.h"

enum {
    JSON_WRITER_DEPTH = 32
};

/* Start with zeros and `out`. */
struct json_writer {
    struct buffer *out;
    bool compact; /* for programs only: no spaces and no lines */
    size_t depth;
    size_t lined; /* how many levels, from the outside, have a line for each member */
    struct json_level {
        size_t before, start; /* in `out`: of its comma and key, and of its bracket */
        uint32_t count;
        bool is_list;
    } levels[JSON_WRITER_DEPTH];
};

/* `key` is passed over in a list and at the top. */

void json_open_record(struct json_writer *w, const char *key);
void json_open_list(struct json_writer *w, const char *key);
void json_close(struct json_writer *w);

/* Takes back the list or record that is open, with all that it holds. */
void json_drop(struct json_writer *w);

/* `spelled` is JSON already, such as "null". */
void json_put(struct json_writer *w, const char *key, const char *spelled);
void json_put_int(struct json_writer *w, const char *key, int64_t value);
void json_put_bool(struct json_writer *w, const char *key, bool value);

/* A finite number. A whole one gets ".0", since some readers tell the two apart. */
void json_put_real(struct json_writer *w, const char *key, struct number_text number);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_put_string(struct json_writer *w, const char *key, const char *text, size_t size);
void json_put_text(struct json_writer *w, const char *key, const char *text);

/* A string of two hexadecimal digits for each byte. */
void json_put_hex(struct json_writer *w, const char *key, const uint8_t *bytes, size_t size);

#endif
