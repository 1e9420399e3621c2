#include "core/error.h"

#include "core/words.h"
#include <stdio.h>
#include <string.h>

/* Text from a file or a caller must not reach a terminal as control characters, and a cut must not
 * leave half a character. */
static void make_printable(char *text)
{
    size_t size = strlen(text), kept = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        size_t length = text_next(text + at, size - at, &code);
        if (length == 0 || code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            text[kept++] = '?';
        } else {
            memmove(text + kept, text + at, length);
            kept += length;
        }
        at += length ? length : 1;
    }
    text[kept] = '\0';
}

PRINTF_LIKE(2, 0) static void append(podfmt_error *error, const char *format, va_list arguments)
{
    size_t used = strlen(error->message);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    make_printable(error->message + used);
}

void error_append(podfmt_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

podfmt_status error_at_v(podfmt_error *error, podfmt_status code, const char *path,
                         const char *format, va_list arguments)
{
    if (!error)
        return code;
    error->code = code;
    error->offset = PODFMT_NO_OFFSET;
    snprintf(error->path, sizeof error->path, "%s", path);
    make_printable(error->path);
    snprintf(error->message, sizeof error->message, "%s%s", error->path, *path ? " " : "");
    append(error, format, arguments);
    return code;
}

podfmt_status error_at(podfmt_error *error, podfmt_status code, const char *path,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_at_v(error, code, path, format, arguments);
    va_end(arguments);
    return code;
}

podfmt_status error_set(podfmt_error *error, podfmt_status code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_at_v(error, code, "", format, arguments);
    va_end(arguments);
    return code;
}

podfmt_status error_pass(podfmt_error *to, const podfmt_error *from)
{
    if (to && from->code != PODFMT_OK)
        *to = *from;
    return from->code;
}
