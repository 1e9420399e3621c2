#include "core/number.h"
#include "core/words.h"
#include "exchange/json/json.h"

#include <string.h>

void json_free(struct json value)
{
    if (value.document)
        job_free(value.document->job, value.document->cells);
}

struct json json_member(struct json record, const char *key)
{
    if (json_type(record) != JSON_RECORD)
        return (struct json){0};
    const struct text_set *keys = &record.document->keys;
    const struct text_entry *known = text_set_find(keys, key, strlen(key));
    uint32_t count = known ? json_count(record) : 0;
    /* One record of very many keys must not make each question slow. */
    pool_work(&record.document->job->pool, count / 64);
    for (uint32_t i = 0; i < count && job_ok(record.document->job); i++)
        if (&keys->entries[json_item(record, i).cell.key] == known)
            return json_item(record, i);
    return (struct json){0};
}

/* The value's text, and all that follows it. */
static const char *text_from(struct json value, size_t *size)
{
    const struct json_document *document = value.document;
    if (value.cell.apart) {
        *size = document->texts.entries[value.cell.at].size;
        return document->texts.entries[value.cell.at].text;
    }
    *size = document->size - value.cell.at;
    return document->text + value.cell.at;
}

double json_number(struct json value, double usual)
{
    size_t size;
    const char *text = json_type(value) == JSON_NUMBER ? text_from(value, &size) : NULL;
    if (text)
        read_real(text, size, &usual);
    return usual;
}

const char *json_string(struct json value, size_t *size)
{
    *size = 0;
    const char *text = json_type(value) == JSON_STRING ? text_from(value, size) : NULL;
    if (text && !value.cell.apart)
        *size = (size_t)((const char *)memchr(text, '"', *size) - text);
    return text;
}

const char *json_text(struct json value, const char *usual)
{
    size_t size;
    const char *text = json_string(value, &size);
    char *copy = text ? pool_take(&value.document->job->pool, size + 1, 1) : NULL;
    return copy ? memcpy(copy, text, size) : usual;
}

bool json_is(struct json value, const char *text)
{
    size_t size;
    const char *own = json_string(value, &size);
    return own && size == strlen(text) && memcmp(own, text, size) == 0;
}

bool json_hex(struct json value, struct buffer *bytes)
{
    size_t size, count = 0;
    const char *text = json_string(value, &size);
    uint8_t *room = text ? buffer_grow(bytes, size / 2) : NULL;
    for (size_t at = 0; room && at < size; at++) {
        if (text[at] == ' ')
            continue;
        unsigned high = hex_digit(text[at++]), low = at < size ? hex_digit(text[at]) : 16;
        if ((high | low) > 15)
            return false;
        room[count++] = (uint8_t)(high << 4 | low);
    }
    bytes->size = count;
    return room != NULL;
}
