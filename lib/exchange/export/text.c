/* A dictionary's strings, or a list's titles, as text.txt: a line KEY=text for each. The key is a
 * string's offset in the pool, or a title's path. */
#include "core/words.h"
#include "exchange/export/exported.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXT_NAME "text.txt"

/* Texts by their keys, in order. */
struct lines {
    struct text_set keys;
    struct list texts;
};

static bool add_line(struct lines *lines, const char *key, const char *text)
{
    struct job *job = lines->keys.job;
    text_set_add(&lines->keys, key, strlen(key));
    text = job_text(job, "%s", text);
    return pool_push(&job->pool, &lines->texts, (const void *)&text, sizeof text);
}

static const char *text_at(const struct lines *lines, size_t index)
{
    return ((const char **)lines->texts.items)[index];
}

/* NULL if there is none. */
static const char *text_under(const struct lines *lines, const char *key)
{
    const struct text_entry *entry = text_set_find(&lines->keys, key, strlen(key));
    size_t index = entry ? (size_t)(entry - lines->keys.entries) : SIZE_MAX;
    return index < lines->texts.count ? text_at(lines, index) : NULL;
}

struct collection {
    struct lines *lines;
    struct buffer pending;
    uint32_t offset;
};

static int add_string(void *user, const char *path, const podfmt_string *string)
{
    (void)path;
    struct collection *all = user;
    if (all->pending.size == 0)
        all->offset = string->offset;
    buffer_add_text(&all->pending, string->text);
    /* An empty string has no room for another. */
    if (string->more || all->pending.size == 0)
        return 0;
    buffer_add(&all->pending, "", 1);
    all->pending.size = 0;
    return !job_ok(all->pending.job) ||
           !add_line(all->lines, int_text(all->offset).text, (const char *)all->pending.data);
}

static int add_title(void *user, const char *path, const podfmt_entry *entry)
{
    struct collection *all = user;
    return !add_line(all->lines, job_text(all->pending.job, "%s.title", path), entry->title);
}

static bool collect(struct exported *e, const podfmt_file *file, struct lines *lines)
{
    *lines = (struct lines){.keys.job = &e->job};
    podfmt_reader *reader = podfmt_reader_new(e->job.options);
    podfmt_reader_on_string(reader, add_string);
    podfmt_reader_on_entry(reader, add_title);
    return run_reader(e, reader, file, &(struct collection){lines, {.job = &e->job}, 0}) &&
           job_ok(&e->job);
}

static const char *source_key(struct exported *e, const char *key)
{
    return job_text(&e->job, TEXT_NAME "#%s", key);
}

static uint32_t text_checksum(const char *text)
{
    return checksum(0, text, strlen(text));
}

static void write_line(struct buffer *out, const char *key, const char *text)
{
    buffer_add_text(out, key);
    buffer_add_text(out, "=");
    for (; *text; text++) {
        char spelled[8] = {*text};
        if (*text == '\\' || *text == '\n')
            snprintf(spelled, sizeof spelled, "\\%c", *text == '\n' ? 'n' : '\\');
        /* Spaces that end a line are not read: editors add and trim them unseen. */
        else if ((uint8_t)*text < ' ' || *text == 0x7F || strcmp(text, " ") == 0)
            snprintf(spelled, sizeof spelled, "\\x%02x", (unsigned char)*text);
        buffer_add_text(out, spelled);
    }
    buffer_add_text(out, "\n");
}

bool export_text(struct exported *e, const podfmt_file *file)
{
    struct lines lines;
    if (!collect(e, file, &lines) || lines.keys.count == 0)
        return job_goes_well(&e->job);
    struct buffer out = {.job = &e->job};
    buffer_add_text(
        &out, "# Change only what follows an =. \\n is a line break, and \\\\ a backslash.\n");
    for (uint32_t i = 0; i < lines.keys.count; i++) {
        const char *key = lines.keys.entries[i].text;
        write_line(&out, key, text_at(&lines, i));
        record_source(e, source_key(e, key), text_checksum(text_at(&lines, i)));
    }
    return exported_add(e, TEXT_NAME, &out);
}

/* In place. */
static bool unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        if (*from != '\\') {
            *to = *from++;
        } else if (from[1] == '\\' || from[1] == 'n') {
            *to = from[1] == 'n' ? '\n' : '\\';
            from += 2;
        } else if (from[1] == 'x' && hex_digit(from[2]) < 8 && hex_digit(from[3]) < 16 &&
                   strncmp(from + 2, "00", 2) != 0) {
            *to = (char)(hex_digit(from[2]) << 4 | hex_digit(from[3]));
            from += 4;
        } else {
            return false;
        }
    }
    *to = '\0';
    return true;
}

static bool is_utf8(const char *text)
{
    uint32_t code;
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length)
        if (!(length = text_next(text, left, &code)))
            return false;
    return true;
}

/* What is wrong with the line, or NULL. */
static const char *parse_line(char *line, struct lines *edited)
{
    line += strspn(line, " \t");
    if (*line == '\0' || *line == '#')
        return NULL;
    if (!is_utf8(line))
        return " is not UTF-8; save the file as UTF-8";
    char *text = strchr(line, '=');
    if (!text)
        return " has no =; write a line break in a text as \\n";
    line[strcspn(line, " \t=")] = '\0';
    if (!unescape(++text))
        return ": a \\ starts \\n, \\\\ or \\x01 to \\x7f";
    if (text_under(edited, line))
        return job_text(edited->keys.job, ": the key %s stands twice", line);
    add_line(edited, line, text);
    return NULL;
}

static bool parse_lines(struct exported *e, struct lines *edited)
{
    size_t size;
    const char *text = file_text(e, TEXT_NAME, &size);
    char *line = text ? job_take(&e->job, (uint64_t)size + 1, 1) : NULL;
    if (!line)
        return false;
    memcpy(line, text, size);
    for (size_t number = 1; *line && job_ok(&e->job); number++) {
        char *end = line + strcspn(line, "\r\n"), *next = end + (*end == '\r');
        next += *next == '\n';
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = '\0';
        const char *fault = parse_line(line, edited);
        if (fault)
            return job_refuse(&e->job, PODFMT_ERROR_VALUE, "%s: line %zu%s",
                              as_spelled(e, TEXT_NAME), number, fault);
        line = next;
    }
    return job_ok(&e->job);
}

/* `old` is what file.json has under the key, or NULL. */
static void apply_line(struct exported *e, podfmt_file *file, const char *key, const char *text,
                       const char *old)
{
    const char *source = source_key(e, key), *label = as_spelled(e, TEXT_NAME);
    podfmt_error error;
    if (source_is(e, source, text_checksum(text)))
        return;
    if (!old)
        job_refuse(&e->job, PODFMT_ERROR_VALUE, "%s: " MANIFEST_NAME " has no text with the key %s",
                   label, key);
    else if (source_changed(e, source, text_checksum(old)))
        changed_twice(e, TEXT_NAME, key);
    else if (hex_digit(*key) < 10 ? podfmt_set_string(file, strtoul(key, NULL, 10), text, &error)
                                  : podfmt_set_text(file, key, text, &error))
        job_blame(&e->job, job_text(&e->job, "%s: %s", label, key), &error);
    else
        note_applied(e, job_text(&e->job, TEXT_NAME ": %s=%s", key, text));
}

void import_text(struct exported *e, podfmt_file *file)
{
    struct lines old, edited = {.keys.job = &e->job};
    /* Beside a file without text, a text.txt is somebody's notes. */
    if (!text_set_find(&e->manifest.files, TEXT_NAME, strlen(TEXT_NAME)) ||
        file_state(e, TEXT_NAME) != FILE_CHANGED || !parse_lines(e, &edited) ||
        !collect(e, file, &old))
        return;
    for (uint32_t i = 0; i < edited.keys.count; i++) {
        const char *key = edited.keys.entries[i].text;
        apply_line(e, file, key, text_at(&edited, i), text_under(&old, key));
    }
    for (uint32_t i = 0; i < old.keys.count; i++) {
        const char *key = old.keys.entries[i].text, *source = source_key(e, key);
        if (!text_under(&edited, key) &&
            text_set_find(&e->manifest.sources, source, strlen(source)))
            job_refuse(&e->job, PODFMT_ERROR_VALUE,
                       "%s: the line for %s is missing; to empty a text, keep its key and the =; "
                       "to remove an entry, do so in " MANIFEST_NAME " alone",
                       as_spelled(e, TEXT_NAME), key);
    }
}
