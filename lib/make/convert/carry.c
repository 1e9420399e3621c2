/* podfmt_carry_edits: a merge of three files. The original and the edited file are both converted
 * to the other's layout. Where those two agree, the other keeps what it has. */
#include "make/convert/conversion.h"

#include <podfmt/convert.h>
#include <podfmt/fields.h>

enum {
    BEFORE,
    AFTER,
    OTHER,
    VERSIONS,
    BY_MEMBERS = VERSIONS, /* no one of them gives all of a list or a record */
    DEEPEST = 24
};

/* Texels */

static void merge_texels(const struct page *pages[VERSIONS], size_t depth)
{
    const uint8_t *before = pages[BEFORE]->pixels.items, *other = pages[OTHER]->pixels.items;
    uint8_t *after = pages[AFTER]->pixels.items;
    for (size_t at = 0; at < pages[AFTER]->pixels.count; at += depth)
        if (before[at] == after[at] && before[at + depth - 1] == after[at + depth - 1])
            memcpy(after + at, other + at, depth);
}

static void merge_pages(struct pool *pool, const podfmt_file *files[VERSIONS])
{
    const podfmt_layout *layout = &files[OTHER]->layout;
    struct list sets[VERSIONS];
    for (int v = 0; v < VERSIONS; v++)
        sets[v] = sets_of(pool, files[v]);
    for (uint32_t i = 0; i < sets[AFTER].count; i++) {
        const struct texture_set *set[VERSIONS];
        uint32_t shared = UINT32_MAX;
        for (int v = 0; v < VERSIONS; v++) {
            set[v] = counterpart(&sets[AFTER], i, &sets[v]);
            uint32_t count = set[v] ? texture_page_count(set[v], layout) : 0;
            shared = count < shared ? count : shared;
        }
        for (uint32_t page = 0; page < shared; page++) {
            const struct page *pages[VERSIONS];
            for (int v = 0; v < VERSIONS; v++)
                pages[v] = (const struct page *)set[v]->pages.items + page;
            merge_texels(pages, has_16_bit_pixels(layout) ? 2 : 1);
        }
    }
}

/* Fields */

struct merger {
    const podfmt_file *files[VERSIONS];
    podfmt_error error;
    /* What was decided for the last path: for its first `depth` steps, which end at `ends`. */
    char path[sizeof((podfmt_error){0}).path];
    size_t ends[DEEPEST], depth;
    int giver; /* of all that lies under those steps */
    podfmt_value *value;
    char text[PODFMT_TEXT_SIZE];
};

static uint64_t mixed(uint64_t digest, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)data)[i]) * 0x100000001B3u;
    return (digest ^ size) * 0x9E3779B97F4A7C15u;
}

static int digest_value(void *user, const podfmt_field *field)
{
    uint64_t *digest = user;
    if (field->flags & PODFMT_FIELD_DERIVED)
        return 0;
    *digest = mixed(*digest, &field->integer, sizeof field->integer);
    *digest = mixed(*digest, &field->size, sizeof field->size);
    if (field->bytes)
        *digest = mixed(*digest, field->bytes, field->size);
    else if (field->text)
        *digest = mixed(*digest, field->text, field->text_size);
    return 0;
}

static int digest_path(void *user, const podfmt_field *field)
{
    uint64_t *digest = user;
    *digest = mixed(*digest, field->path, strlen(field->path));
    return 0;
}

static bool visit(struct merger *m, int version, const char *path, podfmt_depth depth,
                  podfmt_field_fn each, void *user)
{
    podfmt_error error;
    podfmt_status status = podfmt_visit(m->files[version], path, depth, each, user, &error);
    if (status == PODFMT_ERROR_LIMIT)
        m->error = error;
    return status == PODFMT_OK;
}

/* Of the values at and under a path. */
static uint64_t content_of(struct merger *m, int version, const char *path)
{
    uint64_t digest = 0;
    if (visit(m, version, path, PODFMT_VISIT_ITSELF, digest_value, &digest))
        visit(m, version, path, PODFMT_VISIT_ALL, digest_value, &digest);
    return digest;
}

/* Of the names or the indexes right under a path; 0 if there are none. */
static uint64_t members_of(struct merger *m, int version, const char *path)
{
    uint64_t digest = 0;
    visit(m, version, path, PODFMT_VISIT_MEMBERS, digest_path, &digest);
    return digest;
}

/* A changed mesh comes whole, since its faces would not fit another version's vertices. */
static int decide(struct merger *m, const char *path)
{
    static const char vertices[] = ".vertices";
    uint64_t before = content_of(m, BEFORE, path);
    if (before == content_of(m, AFTER, path))
        return OTHER;
    if (before == content_of(m, OTHER, path))
        return AFTER;
    char inner[sizeof m->path + sizeof vertices];
    memcpy(inner, path, strlen(path) + 1);
    memcpy(inner + strlen(path), vertices, sizeof vertices);
    size_t count;
    if (podfmt_get_count(m->files[AFTER], inner, &count, NULL) == PODFMT_OK)
        return AFTER;
    uint64_t members = members_of(m, AFTER, path);
    return members && members == members_of(m, BEFORE, path) &&
                   members == members_of(m, OTHER, path)
               ? BY_MEMBERS
               : AFTER;
}

static bool is_under(const char *path, const char *start, size_t length)
{
    return strncmp(path, start, length) == 0 && strchr(".[", path[length]);
}

/* Decides for each step of the path that the last one did not have, until one version gives all. */
static int giver_of(struct merger *m, const char *path)
{
    for (; m->depth > 0 && !is_under(path, m->path, m->ends[m->depth - 1]); m->depth--)
        m->giver = BY_MEMBERS;
    size_t end = m->depth ? m->ends[m->depth - 1] : 0;
    while (m->giver == BY_MEMBERS && path[end] && m->depth < DEEPEST) {
        end += 1 + strcspn(path + end + 1, ".[");
        memcpy(m->path, path, end);
        m->path[end] = '\0';
        m->ends[m->depth++] = end;
        m->giver = decide(m, m->path);
    }
    return m->giver == BY_MEMBERS ? AFTER : m->giver;
}

static int give_field(void *user, const podfmt_field *field)
{
    struct merger *m = user;
    podfmt_value *value = m->value;
    if (field->flags & PODFMT_FIELD_DERIVED)
        return 0;
    *value = (podfmt_value){.number = field->real, .bytes = field->bytes, .size = field->size};
    if (field->type == PODFMT_TYPE_STR) {
        value->text = memcpy(m->text, field->text, field->text_size + 1);
        value->text_size = field->text_size;
    }
    value->gives = field->type == PODFMT_TYPE_STR    ? PODFMT_GIVES_TEXT
                   : field->type == PODFMT_TYPE_LIST ? PODFMT_GIVES_LIST
                   : field->type < PODFMT_TYPE_STR   ? PODFMT_GIVES_NUMBER
                                                     : PODFMT_GIVES_BYTES;
    return 0;
}

/* A field that a giver lacks was brought along by another one's edit. What follows from other
 * fields is worked out anew. */
static int give(void *user, const podfmt_field *wanted, podfmt_value *value)
{
    struct merger *m = user;
    m->value = value;
    if (wanted->flags & PODFMT_FIELD_DERIVED)
        return 0;
    int giver = is_under(wanted->path, "container", 9) ? OTHER : giver_of(m, wanted->path);
    if (!visit(m, giver, wanted->path, PODFMT_VISIT_ITSELF, give_field, m))
        visit(m, AFTER + OTHER - giver, wanted->path, PODFMT_VISIT_ITSELF, give_field, m);
    return m->error.code != PODFMT_OK;
}

static podfmt_file *merge(struct merger *m, const podfmt_options *options, podfmt_error *error)
{
    if (content_of(m, BEFORE, "") == content_of(m, AFTER, "") && !m->error.code)
        return file_copy(m->files[OTHER], options, error);
    struct arena scratch;
    uint64_t limit = file_budget(m->files[AFTER]);
    arena_start(&scratch, &options->allocator, limit, 4096);
    merge_pages(&(struct pool){&scratch, NULL, limit, 0, &m->error}, m->files);
    arena_free(&scratch);
    podfmt_file *merged = podfmt_build(&m->files[OTHER]->layout, give, m, options, error);
    if (m->error.code)
        *error = m->error;
    return merged;
}

/* How many pages and sectors it has. */
static uint64_t build_of(const podfmt_file *file)
{
    if (file->layout.kind == PODFMT_KIND_CAR)
        return texture_page_count(&((const struct car *)file->root)->textures, &file->layout);
    const struct track *track = file->root;
    return (uint64_t)track->sectors.count << 32 | track->textures.pages.count;
}

static podfmt_status admit(const podfmt_file *original, const podfmt_file *edited,
                           const podfmt_file *other, podfmt_error *error)
{
    if (!original || !edited || !other)
        return error_null(error);
    podfmt_kind kind = original->layout.kind;
    if ((kind != PODFMT_KIND_CAR && kind != PODFMT_KIND_TRACK) || other->layout.kind != kind ||
        memcmp(&original->layout, &edited->layout, sizeof edited->layout) != 0)
        return error_set(error, PODFMT_ERROR_VALUE,
                         "edits are carried within one version of a POD car or track, to another "
                         "version of the same");
    if (build_of(original) != build_of(other))
        return error_set(error, PODFMT_ERROR_VALUE,
                         "version %d has other %s than the original, so edits do not fit it; "
                         "convert makes a whole new one",
                         (int)other->layout.version,
                         kind == PODFMT_KIND_CAR ? "pages" : "pages or sectors");
    return PODFMT_OK;
}

podfmt_file *podfmt_carry_edits(const podfmt_file *original, const podfmt_file *edited,
                                const podfmt_file *other, const podfmt_options *options,
                                podfmt_error *error)
{
    if (admit(original, edited, other, error))
        return NULL;
    options = options_or_defaults(options);
    struct conversion c = {original, other->layout, other, original, options, .silent = true};
    podfmt_error failure;
    podfmt_file *before = conversion_run(&c, &failure), *merged = NULL;
    c.file = edited;
    c.silent = false;
    podfmt_file *after = before ? conversion_run(&c, &failure) : NULL;
    if (after)
        merged =
            merge(&(struct merger){{before, after, other}, .giver = BY_MEMBERS}, options, &failure);
    podfmt_file_free(before);
    podfmt_file_free(after);
    if (!merged)
        error_pass(error, &failure);
    return merged;
}
