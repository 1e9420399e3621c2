/* Lines and words of a text file, which has no NUL at its end. */
#ifndef EXCHANGE_READING_SPAN_H
#define EXCHANGE_READING_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct span {
    const char *at, *end;
};

static inline size_t span_size(struct span span)
{
    return (size_t)(span.end - span.at);
}

/* For "%.*s" in a message. */
#define SPAN_SHOWN(span) (int)(span_size(span) < 40 ? span_size(span) : 40), (span).at

/* In any letter case. */
bool span_is(struct span span, const char *word);

/* Without the spaces around it. */
struct span span_trimmed(struct span span);

/* Takes the first word off `rest`. It is empty if there is none. */
struct span take_word(struct span *rest);

/* Takes the first word off `rest` only if it is a number, which may have a decimal comma. Each C
 * library's ways to print infinity and NaN give NaN. */
bool take_number(struct span *rest, double *value);

struct lines {
    struct span rest;
    uint32_t number; /* of the last line that was taken */
    bool continued;  /* a backslash at the end of a line joins the next to it */
};

/* Passes over a byte-order mark. False if there is a NUL, as there is in UTF-16. */
bool lines_start(struct lines *lines, const uint8_t *data, size_t size);

/* A line ends in LF, CRLF or CR. */
bool take_line(struct lines *lines, struct span *line);

#endif
