/* All that is odd in a loaded file. The warnings of its walk and of its geometry are gathered
 * first, so that each kind can be said once, with a count. */
#include "check/check.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CHECK_CHUNK = 8 * 1024,
    WARNING_WORK = 4
};

struct finding {
    const char *path, *message; /* of the first one */
    int64_t offset;
    uint64_t count;
};

/* Goes on from `hash` over a text, but for its indexes. */
static uint64_t hash_without_indexes(uint64_t hash, const char *text)
{
    for (bool in_index = false; *text; text++) {
        in_index = *text == '[' || (in_index && *text != ']');
        if (!in_index)
            hash = (hash ^ (uint8_t)*text) * 0x100000001B3;
    }
    return hash;
}

static const char *keep_text(struct pool *pool, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = pool_take(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

static int gather(void *user, const char *kind, const podfmt_error *warning)
{
    struct check *c = user;
    uint64_t key = hash_without_indexes(hash_without_indexes(1, kind), warning->path);
    uint32_t number = key_set_add(&c->pool, &c->kinds, &key);
    if (pool_ok(&c->pool) && number == c->findings.count) {
        struct finding first = {.path = keep_text(&c->pool, warning->path)};
        first.message = keep_text(&c->pool, warning->message);
        first.offset = warning->offset;
        pool_push(&c->pool, &c->findings, &first, sizeof first);
    }
    if (!pool_work(&c->pool, WARNING_WORK))
        return 1;
    ((struct finding *)c->findings.items)[number].count++;
    return 0;
}

struct path_text path_of(const char *format, ...)
{
    struct path_text path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

void check_warn(struct check *c, const char *path, const char *format, ...)
{
    podfmt_error warning;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&warning, PODFMT_OK, path, format, arguments);
    va_end(arguments);
    gather(c, format, &warning);
}

static void tell(struct check *c, podfmt_warning_fn warn, void *user)
{
    const struct finding *findings = c->findings.items;
    for (uint32_t i = 0; i < c->findings.count && pool_ok(&c->pool); i++) {
        podfmt_error warning;
        error_set(&warning, PODFMT_OK, "%s", findings[i].message);
        snprintf(warning.path, sizeof warning.path, "%s", findings[i].path);
        warning.offset = findings[i].offset;
        if (findings[i].count > 1)
            error_append(&warning, " (and %" PRIu64 " more like it)", findings[i].count - 1);
        if (warn(user, &warning))
            error_set(c->pool.error, PODFMT_ERROR_STOPPED, "a callback stopped the call");
    }
}

podfmt_status check_file(const podfmt_file *file, check_fn *check_kind, podfmt_warning_fn warn,
                         void *user, podfmt_error *error)
{
    podfmt_error failure, walk_failure;
    struct arena arena;
    failure.code = PODFMT_OK;
    arena_start(&arena, &file->options.allocator, file_budget(file), CHECK_CHUNK);
    struct check c = {
        file, {&arena, NULL, arena.limit, 0, &failure}, .kinds.key_size = sizeof(uint64_t)};
    if (file_warnings(file, gather, &c, &walk_failure) && pool_ok(&c.pool))
        failure = walk_failure;
    if (check_kind && pool_ok(&c.pool))
        check_kind(&c);
    tell(&c, warn, user);
    arena_free(&arena);
    return error_pass(error, &failure);
}
