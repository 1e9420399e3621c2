/* Parsed JSON, to read from. It takes 8 bytes for a value, since a large model has millions.
 *
 * Asking what is not there, or asking the wrong type, is safe: it gives an absent value, 0, NULL or
 * the usual number. */
#ifndef EXCHANGE_JSON_H
#define EXCHANGE_JSON_H

#include "exchange/text_set.h"

enum json_type {
    JSON_ABSENT,
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_LIST,
    JSON_RECORD
};

struct json_cell {
    unsigned type : 3;
    unsigned apart : 1; /* `at` is in the document's own texts, not in the parsed one */
    unsigned key : 28;  /* in a record: its number among the document's keys */
    uint32_t at;        /* where a number or string starts; or the cell before the members */
};

/* Numbers and strings stay in the text until they are asked for. The members of a list or a record
 * lie together, after a cell whose `at` is their count. */
struct json_document {
    struct job *job;
    const char *text;
    size_t size;
    struct json_cell *cells;
    struct text_set keys;
    struct text_set texts; /* those that had an escape */
};

/* A value. All zeros is an absent one. */
struct json {
    const struct json_document *document;
    struct json_cell cell;
};

/* Parses the buffer `name`, after any byte-order mark. The text must last as long as the values.
 * A syntax error or a key that stands twice is refused with its line and path, and gives an absent
 * value. */
struct json json_parse(struct job *job, const char *name, const char *text, size_t size);

/* Frees the document of a value before the job ends. */
void json_free(struct json value);

static inline enum json_type json_type(struct json value)
{
    return (enum json_type)value.cell.type;
}

/* The items of a list, or the members of a record, in their order. */
static inline uint32_t json_count(struct json value)
{
    return json_type(value) >= JSON_LIST ? value.document->cells[value.cell.at].at : 0;
}

static inline struct json json_item(struct json value, size_t index)
{
    if (index >= json_count(value))
        return (struct json){0};
    return (struct json){value.document, value.document->cells[value.cell.at + 1 + index]};
}

struct json json_member(struct json record, const char *key);

/* The key of a record's member. It has a NUL after it, and lasts as long as the job. */
static inline const char *json_key(struct json member, size_t *size)
{
    static const struct text_entry none = {.text = ""};
    const struct text_entry *key =
        member.document ? &member.document->keys.entries[member.cell.key] : &none;
    if (size)
        *size = key->size;
    return key->text;
}

double json_number(struct json value, double usual);

/* A string's bytes, with no NUL after them. */
const char *json_string(struct json value, size_t *size);

/* A copy of a string that has one, and lasts as long as the job. */
const char *json_text(struct json value, const char *usual);
bool json_is(struct json value, const char *text);

/* Reads a string of two hexadecimal digits for each byte, with any spaces between them, into an
 * empty buffer. */
bool json_hex(struct json value, struct buffer *bytes);

#endif
