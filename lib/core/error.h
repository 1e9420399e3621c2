#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <podfmt/base.h>
#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* Fills `error`, which may be NULL, with no path and no offset, and returns `code`. Control
 * characters and broken UTF-8 become '?'. For %f and %g, which follow the locale, use number.h. */
podfmt_status error_set(podfmt_error *error, podfmt_status code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same about a field: the message is the path, a space, and the rest. */
podfmt_status error_at(podfmt_error *error, podfmt_status code, const char *path,
                       const char *format, ...) PRINTF_LIKE(4, 5);
podfmt_status error_at_v(podfmt_error *error, podfmt_status code, const char *path,
                         const char *format, va_list arguments) PRINTF_LIKE(4, 0);

/* Adds to the message, as far as there is room. */
void error_append(podfmt_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For "byte%s", and for "byte%s missing". */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static inline const char *plural_is(uint64_t count)
{
    return count == 1 ? " is" : "s are";
}

/* PODFMT_ERROR_ARGUMENT, for a NULL where a pointer is needed. */
static inline podfmt_status error_null(podfmt_error *error)
{
    error_set(error, PODFMT_ERROR_ARGUMENT, "an argument that is needed is NULL");
    return PODFMT_ERROR_ARGUMENT;
}

/* Hands an error of our own to the caller, who may not want it. Returns its code. */
podfmt_status error_pass(podfmt_error *to, const podfmt_error *from);

#endif
