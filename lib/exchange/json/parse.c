/* yajl parses; this keeps what it finds. A value waits on a stack until its list or record closes,
 * and then moves with its siblings into the document's cells. */
#include "exchange/json/json.h"

#include <string.h>
#include <yajl/yajl_parse.h>

enum {
    MAX_DEPTH = 256,
    MAX_KEYS = 1 << 28,
    YAJL_OWN_NEEDS = 32 * 1024,
    ALIGNMENT = 16
};

struct level {
    struct json_cell cell;
    size_t first; /* of its members, on the stack */
};

struct parser {
    struct json_document *document;
    uint32_t used; /* of the document's cells */
    struct json_cell *stack;
    size_t height, room;
    struct level levels[MAX_DEPTH];
    size_t depth;
    uint32_t key;
    bool has_key;
    const char *fault; /* why a callback has stopped the parser */
    uint8_t *spare;    /* of yajl's memory */
};

static struct json_cell next_cell(struct parser *p, enum json_type type)
{
    p->has_key = false;
    return (struct json_cell){.type = type & 7U, .key = p->key & (MAX_KEYS - 1)};
}

static int push(struct parser *p, struct json_cell cell)
{
    if (p->height == p->room) {
        p->room = 2 * p->room + 256;
        p->stack = job_resize(p->document->job, p->stack, p->room, sizeof cell);
    }
    if (p->stack)
        p->stack[p->height++] = cell;
    return p->stack != NULL;
}

static int on_null(void *p)
{
    return push(p, next_cell(p, JSON_NULL));
}

static int on_boolean(void *p, int value)
{
    return push(p, next_cell(p, value ? JSON_TRUE : JSON_FALSE));
}

static int push_text(struct parser *p, enum json_type type, const char *text, size_t size)
{
    struct json_document *document = p->document;
    struct json_cell cell = next_cell(p, type);
    uintptr_t at = (uintptr_t)text - (uintptr_t)document->text;
    if (at >= document->size) {
        const struct text_entry *entry = text_set_add(&document->texts, text, size);
        if (!entry)
            return 0;
        cell.apart = 1;
        at = (uintptr_t)(entry - document->texts.entries);
    }
    cell.at = (uint32_t)at;
    return push(p, cell);
}

static int on_number(void *p, const char *text, size_t size)
{
    return push_text(p, JSON_NUMBER, text, size);
}

static int on_string(void *p, const unsigned char *text, size_t size)
{
    return push_text(p, JSON_STRING, (const char *)text, size);
}

static int on_key(void *user, const unsigned char *text, size_t size)
{
    struct parser *p = user;
    struct text_set *keys = &p->document->keys;
    /* Records of one kind have their keys in one order, so it is mostly the one after the last. */
    const struct text_entry *key = p->key + 1 < keys->count ? &keys->entries[p->key + 1] : NULL;
    if (!key || key->size != size || memcmp(key->text, text, size) != 0)
        key = text_set_add(keys, (const char *)text, size);
    p->has_key = key != NULL;
    p->key = key ? (uint32_t)(key - keys->entries) : 0;
    return p->has_key;
}

static int open_level(struct parser *p, enum json_type type)
{
    if (p->depth == MAX_DEPTH) {
        p->fault = "its lists and records lie too deep";
        return 0;
    }
    p->levels[p->depth++] = (struct level){next_cell(p, type), p->height};
    return 1;
}

static int on_record(void *p)
{
    return open_level(p, JSON_RECORD);
}

static int on_list(void *p)
{
    return open_level(p, JSON_LIST);
}

static int on_end(void *user)
{
    struct parser *p = user;
    struct level *level = &p->levels[--p->depth];
    struct json_cell *cells = p->document->cells;
    level->cell.at = p->used;
    cells[p->used++] = (struct json_cell){.at = (uint32_t)(p->height - level->first)};
    for (size_t i = level->first; i < p->height; i++)
        cells[p->used++] = p->stack[i];
    p->height = level->first;
    return push(p, level->cell);
}

/* Each key's own number is the record in which it was last seen. */
static int on_record_end(void *user)
{
    struct parser *p = user;
    for (size_t i = p->levels[p->depth - 1].first; i < p->height; i++) {
        uint32_t *seen_in = &p->document->keys.entries[p->stack[i].key].value;
        if (*seen_in == p->used + 1) {
            p->fault = "this key stands twice";
            p->key = p->stack[i].key;
            p->has_key = true;
            return 0;
        }
        *seen_in = p->used + 1;
    }
    return on_end(p);
}

/* yajl does not survive a failed allocation, so all that it can ask for is taken beforehand. It has
 * two buffers that double: for a string with escapes, and for what the text's end cuts off. */
static uint64_t yajl_needs(const char *text, size_t size)
{
    const char *end = text + size, *start = end;
    while (start > text && start[-1] != '"')
        start--;
    size_t longest = (size_t)(end - start);
    for (const char *at = text; (at = memchr(at, '\\', (size_t)(end - at)));) {
        for (start = at; start > text && start[-1] != '"';)
            start--;
        while (at < end && (*at != '"' || at[-1] == '\\'))
            at++;
        longest = (size_t)(at - start) > longest ? (size_t)(at - start) : longest;
    }
    return YAJL_OWN_NEEDS + 8 * (uint64_t)longest;
}

static void *lend_again(void *user, void *old, size_t size)
{
    struct parser *p = user;
    uint8_t *block = p->spare + ALIGNMENT;
    memcpy(p->spare, &size, sizeof size);
    p->spare = block + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (old)
        memcpy(&size, (uint8_t *)old - ALIGNMENT, sizeof size);
    return old ? memcpy(block, old, size) : block;
}

static void *lend(void *p, size_t size)
{
    return lend_again(p, NULL, size);
}

static void keep_lent(void *p, void *block)
{
    (void)p, (void)block;
}

/* Each value but the first follows a comma or an opening bracket, which also takes a cell itself.
 */
static uint64_t most_cells(const char *text, size_t size)
{
    uint32_t cells = 0;
    for (size_t i = 0; i < size; i++)
        cells += (uint32_t)(text[i] == ',') + 2 * (uint32_t)((text[i] | 0x20) == '{');
    return cells;
}

/* A field's path starts below "fields". */
static void append_path(podfmt_error *error, const struct parser *p)
{
    const char *before = ", in ";
    for (size_t i = 0; i < p->depth; i++) {
        const struct level *level = &p->levels[i], *inner = i + 1 < p->depth ? level + 1 : NULL;
        if (level->cell.type == JSON_LIST) {
            error_append(error, "[%zu]", (inner ? inner->first : p->height) - level->first);
        } else if (inner || p->has_key) {
            const char *key = p->document->keys.entries[inner ? inner->cell.key : p->key].text;
            if (i == 0 && inner && strcmp(key, "fields") == 0)
                continue;
            error_append(error, "%s%s", before, key);
            before = ".";
        }
    }
}

/* Whether what the parser could not take, which ends at `end`, follows a digit and a comma. */
static bool has_decimal_comma(const char *text, size_t end)
{
    size_t start = end;
    while (start > 0 && text[start - 1] >= '0' && text[start - 1] <= '9')
        start--;
    return start < end && start > 1 && text[start - 1] == ',' && text[start - 2] >= '0' &&
           text[start - 2] <= '9';
}

static void refuse_text(const struct parser *p, const char *name, yajl_handle yajl, size_t end)
{
    const char *text = p->document->text;
    size_t line = 1;
    for (size_t i = 0; i + 1 < end; i++)
        line += text[i] == '\n';
    const char *cause = p->fault ? p->fault : (const char *)yajl_get_error(yajl, 0, NULL, 0);
    podfmt_error error;
    error_set(&error, PODFMT_ERROR_DAMAGED, "line %zu", line);
    append_path(&error, p);
    error_append(&error, ": %.*s", (int)strcspn(cause, ".\n"), cause);
    if (strstr(cause, "UTF8"))
        error_append(&error, "; save the file as UTF-8");
    else if (has_decimal_comma(text, end))
        error_append(&error, "; write decimals with a point");
    job_blame(p->document->job, name, &error);
}

static bool run_yajl(struct parser *p, const char *name)
{
    static const yajl_callbacks callbacks = {on_null,       on_boolean, NULL,      NULL,
                                             on_number,     on_string,  on_record, on_key,
                                             on_record_end, on_list,    on_end};
    const struct json_document *document = p->document;
    yajl_handle yajl =
        yajl_alloc(&callbacks, &(yajl_alloc_funcs){lend, lend_again, keep_lent, p}, p);
    yajl_status status = yajl_parse(yajl, (const uint8_t *)document->text, document->size);
    size_t end = yajl_get_bytes_consumed(yajl);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(yajl);
    if (status != yajl_status_ok && job_ok(document->job))
        refuse_text(p, name, yajl, end < document->size ? end : document->size);
    return status == yajl_status_ok;
}

struct json json_parse(struct job *job, const char *name, const char *text, size_t size)
{
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (size > INT32_MAX)
        job_fail(job, PODFMT_ERROR_LIMIT, "%s: it is larger than 2 GiB", name);
    struct json_document *document = pool_take(&job->pool, 1, sizeof *document);
    if (!document)
        return (struct json){0};
    *document =
        (struct json_document){job, text + mark, size - mark, NULL, {.job = job}, {.job = job}};
    document->cells = job_resize(job, NULL, most_cells(text, size), sizeof *document->cells);
    uint8_t *memory = job_resize(job, NULL, yajl_needs(text, size), 1);
    struct parser p = {.document = document, .spare = memory};
    struct json root = {0};
    if (memory && run_yajl(&p, name) && p.stack)
        root = (struct json){document, p.stack[0]};
    job_free(job, p.stack);
    job_free(job, memory);
    return root;
}
