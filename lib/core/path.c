#include "core/path.h"

#include "core/words.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Each parser returns where it stopped, or NULL. */

static const char *parse_index(const char *at, struct step *step)
{
    uint64_t index = 0;
    if (!is_digit(*at))
        return NULL;
    for (; is_digit(*at); at++)
        index = least_of(index * 10 + (uint64_t)(*at - '0'), UINT32_MAX);
    *step = (struct step){NULL, (uint32_t)index};
    return *at == ']' ? at + 1 : NULL;
}

static const char *parse_name(const char *at, const char **name, char **room)
{
    size_t size = strcspn(at, ".[]");
    *name = memcpy(*room, at, size);
    (*room)[size] = '\0';
    *room += size + 1;
    return size ? at + size : NULL;
}

static const char *parse_item(const char *at, struct step *step, const char **item, char **room)
{
    if (small_letter(*at) < 'a' || small_letter(*at) > 'z')
        return parse_index(at, step);
    at = parse_name(at, item, room);
    return at && *at == ']' ? at + 1 : NULL;
}

podfmt_status path_parse(const char *text, struct path *path, podfmt_error *error)
{
    char *names = path->names;
    path->text = text;
    const char *at = strlen(text) < sizeof path->names ? text : NULL;
    for (path->depth = 0; at && *at && path->depth < PATH_DEPTH; path->depth++) {
        struct step *step = &path->steps[path->depth];
        *step = (struct step){NULL, UINT32_MAX};
        path->items[path->depth] = NULL;
        if (path->depth == 0)
            at = parse_name(at, &step->name, &names);
        else if (*at == '.')
            at = parse_name(at + 1, &step->name, &names);
        else
            at = *at == '[' ? parse_item(at + 1, step, &path->items[path->depth], &names) : NULL;
    }
    if (!at || *at)
        return error_at(error, PODFMT_ERROR_PATH, text,
                        "is not a path; one has names, dots and indexes, as in "
                        "params.wheels[0].radius");
    return PODFMT_OK;
}

static bool is_item_name(const char *typed, const char *name)
{
    while (*name && *name == (*typed == '_' ? ' ' : small_letter(*typed))) {
        typed++;
        name++;
    }
    return !*name && !*typed;
}

uint32_t path_index(const struct path *path, uint32_t depth, const char *const *names,
                    uint32_t count)
{
    for (uint32_t i = 0; path->items[depth] && names && i < count; i++)
        if (is_item_name(path->items[depth], names[i]))
            return i;
    return path->steps[depth].index;
}

static char *spell_name(char *out, const char *start, const char *name)
{
    if (out != start)
        *out++ = '.';
    while (*name)
        *out++ = *name++;
    return out;
}

static char *spell_index(char *out, uint32_t index)
{
    char digits[10];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + index % 10);
        index /= 10;
    } while (index);
    *out++ = '[';
    while (count)
        *out++ = digits[--count];
    *out++ = ']';
    return out;
}

/* The names are the formats' own, and their longest path takes about half of PATH_SIZE. */
const char *path_spell(const struct step *steps, uint32_t depth, const char *name, char *text)
{
    char *out = text;
    for (uint32_t i = 0; i < depth; i++)
        out =
            steps[i].name ? spell_name(out, text, steps[i].name) : spell_index(out, steps[i].index);
    if (name)
        out = spell_name(out, text, name);
    *out = '\0';
    return text;
}

static bool same_step(struct step a, struct step b)
{
    return a.name == b.name && (a.name || a.index == b.index);
}

const char *walk_next_path(const struct walker *w, struct spelling *last)
{
    uint32_t i = 0;
    while (i < w->depth && i < last->depth && same_step(w->path[i], last->steps[i]))
        i++;
    char *out = last->text + (i ? last->ends[i - 1] : 0);
    for (; i < w->depth; i++) {
        const char *name = last->steps[i].name = w->path[i].name;
        out = name ? spell_name(out, last->text, name)
                   : spell_index(out, last->steps[i].index = w->path[i].index);
        last->ends[i] = (uint8_t)(out - last->text);
    }
    last->depth = w->depth;
    *out = '\0';
    return last->text;
}
