/* A file from its fields in JSON. podfmt_build asks for them by path, mostly in their order, so
 * each question starts from where the last one ended. */
#include "exchange/export/manifest.h"

#include "core/words.h"

#include <stdio.h>

enum {
    PATH_SIZE = sizeof((podfmt_error){0}.path)
};

/* A value on the way to the latest path. */
struct step {
    struct json value;
    size_t end;    /* of its own path */
    uint32_t next; /* in a record: the member after the one that was last asked for */
};

struct source {
    struct job *job;
    char path[PATH_SIZE];
    struct step steps[PATH_SIZE / 2];
    size_t depth;
    uint8_t *asked;      /* a bit for each cell of the document */
    struct buffer bytes; /* of the latest value */
    uint32_t count;
};

static bool refuse(const struct source *source, const char *path, const char *fault)
{
    return job_refuse(source->job, PODFMT_ERROR_VALUE, MANIFEST_NAME ": %s %s", path, fault);
}

static size_t cell_of(struct json parent, uint32_t index)
{
    return (size_t)parent.cell.at + 1 + index;
}

/* The index of the record's member, or the number of its members. */
static uint32_t find_member(struct step *record, const char *name, size_t length)
{
    uint32_t count = json_count(record->value);
    for (uint32_t tried = 0, i = record->next; tried < count; tried++, i++) {
        size_t size;
        i = i < count ? i : 0;
        const char *key = json_key(json_item(record->value, i), &size);
        if (size == length && memcmp(key, name, size) == 0) {
            record->next = i + 1;
            return i;
        }
    }
    return count;
}

static bool ends_step(char c)
{
    return c <= '[' && (c == '.' || c == '[' || c == '\0');
}

/* Goes back to the last step that `path` shares with the one before it. */
static void climb(struct source *source, const char *path)
{
    size_t length = strlen(path);
    for (; source->depth > 0; source->depth--) {
        size_t end = source->steps[source->depth].end;
        /* The letter before the end tells most siblings apart. */
        if (end <= length && path[end - 1] == source->path[end - 1] && ends_step(path[end]) &&
            memcmp(path, source->path, end) == 0)
            break;
    }
    memcpy(source->path, path, length);
}

/* Follows `path` as far as the JSON goes, and gives the last value that is there. */
static const struct step *descend(struct source *source, const char *path)
{
    climb(source, path);
    for (struct step *step = &source->steps[source->depth];; step++, source->depth++) {
        const char *name = path + step->end + (path[step->end] == '.'), *end = name + 1;
        bool in_list = *name == '[';
        if (!*name || json_type(step->value) != (in_list ? JSON_LIST : JSON_RECORD))
            return step;
        uint32_t index = 0;
        if (in_list) {
            for (; *end != ']'; end++)
                index = 10 * index + (uint32_t)(*end - '0');
            end++;
        } else {
            while (!ends_step(*end))
                end++;
            index = find_member(step, name, (size_t)(end - name));
        }
        struct json next = json_item(step->value, index);
        if (json_type(next) == JSON_ABSENT)
            return step;
        size_t cell = cell_of(step->value, index);
        source->asked[cell / 8] |= (uint8_t)(1 << cell % 8);
        if (json_type(next) == JSON_NULL)
            return step;
        step[1] = (struct step){next, (size_t)(end - path), 0};
    }
}

static bool give_bytes(struct source *source, const char *path, struct json hex,
                       podfmt_value *value)
{
    source->bytes.size = 0;
    if (!json_hex(hex, &source->bytes))
        return refuse(source, path, "takes bytes: pairs of hexadecimal digits, in quotes");
    value->gives |= PODFMT_GIVES_BYTES;
    value->bytes = source->bytes.data;
    value->size = source->bytes.size;
    return true;
}

static bool give_text(struct source *source, const podfmt_field *field, struct json json,
                      podfmt_value *value)
{
    if (field->type == PODFMT_TYPE_CHARS && json_type(json) == JSON_RECORD) {
        struct json junk = json_member(json, "junk"), text = json_member(json, "text");
        if (!json_type(text) || json_count(json) != (json_type(junk) ? 2 : 1))
            return refuse(source, field->path, "takes the keys text and junk, and no other");
        if (json_type(junk) && !give_bytes(source, field->path, junk, value))
            return false;
        for (uint32_t i = 0; i < json_count(json); i++)
            source->asked[cell_of(json, i) / 8] |= (uint8_t)(1 << cell_of(json, i) % 8);
        json = text;
    }
    value->gives |= PODFMT_GIVES_TEXT;
    value->text = json_string(json, &value->text_size);
    return value->text || refuse(source, field->path, "takes text, in quotes");
}

/* As "0x7fc00000". */
static bool give_float_bits(struct source *source, struct json json, podfmt_value *value)
{
    size_t size;
    const char *text = json_string(json, &size);
    source->bytes.size = 0;
    uint8_t *bytes =
        size == 10 && memcmp(text, "0x", 2) == 0 ? buffer_grow(&source->bytes, 4) : NULL;
    for (size_t i = 0; bytes && i < 4; i++) {
        unsigned high = hex_digit(text[8 - 2 * i]), low = hex_digit(text[9 - 2 * i]);
        if ((high | low) > 15)
            return false;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    *value = (podfmt_value){.gives = PODFMT_GIVES_BYTES, .bytes = bytes, .size = 4};
    return bytes != NULL;
}

static bool demand_group(const struct source *source, const char *path, struct json json,
                         bool is_list)
{
    return json_type(json) == (is_list ? JSON_LIST : JSON_RECORD) ||
           refuse(source, path, is_list ? "takes a list, in [ ]" : "takes a record, in { }");
}

static bool give_value(struct source *source, const podfmt_field *field, struct json json,
                       podfmt_value *value)
{
    switch (field->type) {
    case PODFMT_TYPE_RECORD:
        value->gives = PODFMT_GIVES_RECORD;
        return demand_group(source, field->path, json, false);
    case PODFMT_TYPE_LIST:
        *value = (podfmt_value){.gives = PODFMT_GIVES_LIST, .size = json_count(json)};
        return demand_group(source, field->path, json, true);
    case PODFMT_TYPE_BYTES:
        return give_bytes(source, field->path, json, value);
    case PODFMT_TYPE_STR:
    case PODFMT_TYPE_CHARS:
        return give_text(source, field, json, value);
    default:
        if (field->type == PODFMT_TYPE_F32 && give_float_bits(source, json, value))
            return true;
        *value = (podfmt_value){.gives = PODFMT_GIVES_NUMBER, .number = json_number(json, 0)};
        return json_type(json) == JSON_NUMBER ||
               refuse(source, field->path, "takes a number, without quotes");
    }
}

static int give(void *user, const podfmt_field *field, podfmt_value *value)
{
    struct source *source = user;
    if (++source->count % (1 << 18) == 0 &&
        !voice_progress(&source->job->voice, "reading " MANIFEST_NAME, 0.3))
        return 1;
    const struct step *step = descend(source, field->path);
    char next = field->path[step->end];
    if (next == '\0')
        return !give_value(source, field, step->value, value);
    bool in_list = next == '[';
    return json_type(step->value) != (in_list ? JSON_LIST : JSON_RECORD) &&
           !demand_group(source, job_text(source->job, "%.*s", (int)step->end, field->path),
                         step->value, in_list);
}

/* Lists the keys that stand where one is missing, since one of them may be its misspelling. */
static void refuse_missing(struct source *source, const char *path)
{
    const struct step *parent = descend(source, path);
    size_t found = parent->end;
    int length = (int)(path[found] ? found + 1 + strcspn(path + found + 1, ".[") : found);
    podfmt_error error;
    error_set(&error, PODFMT_ERROR_PATH, "%.*s is missing", length, path);
    if (json_type(parent->value) == JSON_LIST)
        error_append(&error, "; the list has %u items", (unsigned)json_count(parent->value));
    else
        for (uint32_t i = 0; i < json_count(parent->value) && i < 100; i++)
            error_append(&error, "%s%s", i ? ", " : "; the keys there are ",
                         json_key(json_item(parent->value, i), NULL));
    job_blame(source->job, MANIFEST_NAME, &error);
}

/* What podfmt_build has not asked for */

/* The way down to a value, to be spelled only if something is wrong with it. */
struct trail {
    const struct trail *outer;
    struct json parent;
    uint32_t index;
};

static size_t spell(const struct trail *trail, char path[PATH_SIZE])
{
    size_t length = trail->outer ? spell(trail->outer, path) : 0;
    if (json_type(trail->parent) == JSON_LIST)
        snprintf(path + length, PATH_SIZE - length, "[%u]", (unsigned)trail->index);
    else
        snprintf(path + length, PATH_SIZE - length, "%s%s", length ? "." : "",
                 json_key(json_item(trail->parent, trail->index), NULL));
    return strlen(path);
}

static int pass(void *user, const podfmt_field *field)
{
    (void)user, (void)field;
    return 0;
}

static bool demand_known(const struct source *source, const podfmt_file *file,
                         const struct trail *trail)
{
    char path[PATH_SIZE];
    size_t size = 1;
    podfmt_error error;
    spell(trail, path);
    const char *key = json_type(trail->parent) == JSON_RECORD
                          ? json_key(json_item(trail->parent, trail->index), &size)
                          : "0";
    if (size == 0 || strcspn(key, ".[]") != size)
        return refuse(source, job_text(source->job, "\"%s\"", path),
                      "is no key: each name of a path is a key of its own");
    return podfmt_visit(file, path, PODFMT_VISIT_ITSELF, pass, NULL, &error) == PODFMT_OK ||
           job_blame(source->job, MANIFEST_NAME, &error);
}

static bool demand_all_known(const struct source *source, const podfmt_file *file,
                             struct json parent, const struct trail *outer)
{
    for (uint32_t i = 0, count = json_count(parent); i < count; i++) {
        const struct trail trail = {outer, parent, i};
        struct json member = json_item(parent, i);
        bool asked = source->asked[cell_of(parent, i) / 8] >> cell_of(parent, i) % 8 & 1;
        if ((!asked && !demand_known(source, file, &trail)) ||
            (json_type(member) >= JSON_LIST && !demand_all_known(source, file, member, &trail)))
            return false;
    }
    return true;
}

podfmt_file *read_fields(struct job *job, struct json fields, const podfmt_layout *layout)
{
    struct source source = {.job = job, .steps = {{.value = fields}}, .bytes.job = job};
    /* A record's members come after all that they hold. */
    source.asked = job_take(job, cell_of(fields, json_count(fields)) / 8 + 1, 1);
    if (!source.asked)
        return NULL;
    podfmt_error error;
    podfmt_file *file = podfmt_build(layout, give, &source, job->options, &error);
    if (!file && error.code == PODFMT_ERROR_PATH) {
        refuse_missing(&source, error.path);
    } else if (!file && error.code != PODFMT_ERROR_STOPPED) {
        /* The layout is the folder's fault, not the caller's. */
        error.code = error.code == PODFMT_ERROR_ARGUMENT ? PODFMT_ERROR_VALUE : error.code;
        job_blame(job, MANIFEST_NAME, &error);
    } else if (file && !demand_all_known(&source, file, fields, NULL)) {
        podfmt_file_free(file);
        file = NULL;
    }
    buffer_free(&source.bytes);
    job_free(job, source.asked);
    return file;
}
