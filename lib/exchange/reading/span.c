#include "exchange/reading/span.h"

#include "core/number.h"
#include "core/words.h"

#include <math.h>
#include <string.h>

static bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r';
}

/* The backslash that joins two lines is a space too. */
static bool is_space(const char *at, const char *end)
{
    return (uint8_t)*at <= ' ' || (*at == '\\' && at + 1 < end && is_line_end(at[1]));
}

bool span_is(struct span span, const char *word)
{
    for (; span.at < span.end && *word; span.at++, word++)
        if (small_letter(*span.at) != small_letter(*word))
            return false;
    return span.at == span.end && !*word;
}

struct span span_trimmed(struct span span)
{
    while (span.at < span.end && is_space(span.at, span.end))
        span.at++;
    while (span.at < span.end && is_space(span.end - 1, span.end))
        span.end--;
    return span;
}

struct span take_word(struct span *rest)
{
    const char *at = rest->at, *end = rest->end;
    while (at < end && is_space(at, end))
        at++;
    const char *start = at;
    while (at < end && !is_space(at, end))
        at++;
    rest->at = at;
    return (struct span){start, at};
}

static bool is_not_finite(struct span word)
{
    static const char *const starts[] = {"1.#", "nan(", "nan", "inf", "infinity"};
    word.at += *word.at == '-' || *word.at == '+';
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        size_t length = strlen(starts[i]);
        bool may_go_on = i < 2 && span_size(word) > length;
        if (span_is((struct span){word.at, may_go_on ? word.at + length : word.end}, starts[i]))
            return true;
    }
    return false;
}

static bool read_odd_number(struct span word, double *value)
{
    char copy[64];
    size_t size = span_size(word);
    const char *comma = memchr(word.at, ',', size);
    *value = NAN;
    if (!comma || size > sizeof copy)
        return is_not_finite(word);
    memcpy(copy, word.at, size);
    copy[comma - word.at] = '.';
    return read_real(copy, size, value) == size;
}

bool take_number(struct span *rest, double *value)
{
    struct span after = *rest, word = take_word(&after);
    size_t size = span_size(word);
    double number;
    if (!size || (read_real(word.at, size, &number) != size && !read_odd_number(word, &number)))
        return false;
    *value = number;
    *rest = after;
    return true;
}

bool lines_start(struct lines *lines, const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *lines = (struct lines){.rest = {text + mark, text + size}};
    return !memchr(text, '\0', size);
}

bool take_line(struct lines *lines, struct span *line)
{
    const char *at = lines->rest.at, *end = lines->rest.end;
    if (at == end)
        return false;
    /* A comment that ends in a path of Windows does not go on. */
    bool may_go_on = lines->continued && *at != '#';
    line->at = at;
    do {
        while (at < end && !is_line_end(*at))
            at++;
        line->end = at;
        at += at < end && *at == '\r';
        at += at < end && *at == '\n';
        lines->number++;
    } while (may_go_on && at < end && line->end > line->at && line->end[-1] == '\\');
    lines->rest.at = at;
    return true;
}
