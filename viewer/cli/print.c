#include "cli/print.h"

#include "cli/alloc.h"
#include "cli/desktop.h"
#include "cli/system.h"
#include "core/words.h"

#include <stdlib.h>
#include <string.h>

/* The marks that reorder a line count too. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static char *clean(const char *text, bool for_terminal)
{
    char *result = allocate(strlen(text) + 1, 4);
    char *end = result;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        uint32_t code;
        size_t size = text_next((const char *)at, strnlen((const char *)at, 4), &code);
        if (size && !(for_terminal && is_control(code))) {
            while (size--)
                *end++ = (char)*at++;
        } else {
            end += for_terminal ? sprintf(end, "\\x%02x", *at) : sprintf(end, "\xEF\xBF\xBD");
            at++;
        }
    }
    return result;
}

char *printable(const char *text)
{
    return clean(text, true);
}

json_t *json_text(const char *text)
{
    char *valid = clean(text, false);
    json_t *string = must(json_string(valid));
    free(valid);
    return string;
}

/* The progress line has no newline, so that whatever comes next can take its place. */
static struct {
    int width;
    bool counts_files; /* and so takes no notice of the steps within one */
} progress;

void end_progress(void)
{
    if (progress.width)
        fprintf(stderr, "\r%*s\r", progress.width, "");
    progress.width = 0;
    flush_console();
}

static void put_progress(const char *count, const char *what)
{
    if (!is_terminal(stderr))
        return;
    /* A line that wraps could not be wiped. No letter is wider than its bytes are many. */
    char *safe = printable(what);
    size_t size = strnlen(safe, 60);
    while ((safe[size] & 0xC0) == 0x80)
        size--;
    fflush(stdout);
    end_progress();
    progress.width = fprintf(stderr, "%s %.*s", count, (int)size, safe);
    flush_console();
    free(safe);
}

void show_progress(const char *name, size_t done, size_t count)
{
    char counted[48];
    snprintf(counted, sizeof counted, "[%zu/%zu]", done + 1, count);
    progress.counts_files = true;
    put_progress(counted, name);
}

void show_step(const char *step, unsigned percent)
{
    char counted[16];
    snprintf(counted, sizeof counted, "[%3u%%]", percent);
    if (!progress.counts_files)
        put_progress(counted, step);
}

LIKE_PRINTF(3, 0)
static void put_line(FILE *stream, const char *prefix, const char *format, va_list values)
{
    char *text = format_list(format, values);
    char *safe = printable(text);
    end_progress();
    if (stream == stderr)
        fflush(stdout); /* keeps the order where both go to one file */
    fprintf(stream, "%s%s\n", prefix, safe);
    flush_console();
    free(safe);
    free(text);
}

void print_line(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(stdout, "", format, values);
    va_end(values);
}

void note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(stderr, "", format, values);
    va_end(values);
}

void warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(stderr, "pod-viewer: warning: ", format, values);
    va_end(values);
}

enum status fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(stderr, "pod-viewer: ", format, values);
    va_end(values);
    return STATUS_FAILED;
}

void print_at_level(podfmt_level level, const char *label, const char *text)
{
    const char *before = label ? label : "", *colon = label ? ": " : "";
    if (level == PODFMT_LEVEL_NOTE)
        note("%s%s%s", before, colon, text);
    else if (level == PODFMT_LEVEL_WARNING)
        warning("%s%s%s", before, colon, text);
    else if (level == PODFMT_LEVEL_ERROR)
        fail("%s%s%s", before, colon, text);
}

char *explain(const podfmt_error *error)
{
    static const char *const names[][2] = {{"PODFMT_OPTION_MAX_INPUT", "--max-input"},
                                           {"PODFMT_OPTION_MAX_MEMORY", "--max-memory"}};
    for (size_t i = 0; i < 2; i++) {
        const char *at = strstr(error->message, names[i][0]);
        if (at)
            return format_text("%.*s%s%s", (int)(at - error->message), error->message, names[i][1],
                               at + strlen(names[i][0]));
    }
    return copy_text(error->message);
}

enum status fail_with(const char *label, const podfmt_error *error)
{
    char *message = explain(error);
    fail("%s: %s", label, message);
    free(message);
    return STATUS_FAILED;
}

static int print_warning(void *label, const podfmt_error *found)
{
    warning("%s: %s", (const char *)label, found->message);
    return 0;
}

void print_warnings(const char *label, const podfmt_file *file)
{
    podfmt_error error;
    if (podfmt_check(file, print_warning, (void *)label, &error) == PODFMT_OK)
        return;
    char *message = explain(&error);
    warning("%s: not checked to the end: %s", label, message);
    free(message);
}

char *layout_text(const podfmt_layout *layout)
{
    if (!layout->version)
        return copy_text(podfmt_kind_name(layout->kind));
    return format_text("%s, version %d, %s", podfmt_kind_name(layout->kind), (int)layout->version,
                       podfmt_release_name(layout->release));
}

void add_layout(json_t *object, const podfmt_layout *layout)
{
    json_object_set_new(object, "kind", json_string(podfmt_kind_name(layout->kind)));
    json_object_set_new(object, "version",
                        layout->version ? json_integer(layout->version) : json_null());
    json_object_set_new(object, "release",
                        layout->release ? json_string(podfmt_release_name(layout->release))
                                        : json_null());
}

void print_json(json_t *value)
{
    end_progress();
    /* Ten digits tell any two 16.16 numbers apart. */
    char *text =
        must(json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10)));
    /* DEL is the one control character that Jansson leaves as it is. */
    for (const char *at = text; *at; at++)
        if (*at == 0x7F)
            fputs("\\u007F", stdout);
        else
            putchar(*at);
    putchar('\n');
    free(text);
    json_decref(value);
}
