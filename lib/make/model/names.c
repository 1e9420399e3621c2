/* Nodes by the names that a user types, and by the words that a modeler chose. */
#include "core/words.h"
#include "make/model/model.h"
#include "scene/builder.h"

#include <string.h>

enum {
    MOST_NAMED = 24
};

static bool fits(struct word pattern, const char *name, size_t size)
{
    size_t length = (size_t)pattern.length, p = 0, after_star = 0, retry = 0;
    for (size_t n = 0; n < size;) {
        if (p < length && pattern.start[p] == '*') {
            after_star = ++p;
            retry = n;
        } else if (p < length && small_letter(pattern.start[p]) == small_letter(name[n])) {
            p++;
            n++;
        } else if (after_star) {
            p = after_star;
            n = ++retry;
        } else {
            return false;
        }
    }
    while (p < length && pattern.start[p] == '*')
        p++;
    return p == length;
}

static bool node_fits(const podfmt_node *node, struct word pattern)
{
    for (const char *name = node->path, *end; (end = strchr(name, '/')); name = end + 1)
        if (fits(pattern, name, (size_t)(end - name)))
            return true;
    return fits(pattern, node->name, strlen(node->name));
}

/* A comma may also be part of a name. */
static struct word all_of(const char *list)
{
    return (struct word){list, (int)strlen(list)};
}

bool node_is_listed(const podfmt_node *node, const char *list)
{
    bool listed = *list && node_fits(node, all_of(list));
    while (list && !listed) {
        struct word name = next_word(&list);
        listed = name.length && node_fits(node, name);
    }
    return listed;
}

static bool any_fits(const struct list *nodes, struct word pattern)
{
    for (uint32_t i = 0; i < nodes->count; i++)
        if (node_fits((const podfmt_node *)nodes->items + i, pattern))
            return true;
    return false;
}

static void name_the_nodes(const struct list *list, podfmt_error *error)
{
    const podfmt_node *nodes = list->items;
    uint32_t named = 0;
    for (uint32_t i = 0; i < list->count && named <= MOST_NAMED; i++) {
        if (!nodes[i].triangle_count || !*nodes[i].name)
            continue;
        error_append(error, "%s%.60s", named ? ", " : "; it has ",
                     named < MOST_NAMED ? nodes[i].name : "and more");
        named++;
    }
}

bool check_listed_nodes(struct making *m, const char *choice)
{
    const char *list = podfmt_options_chosen(m->options, choice);
    if (list && any_fits(&m->scene->nodes, all_of(list)))
        list = NULL;
    while (list && making_ok(m)) {
        struct word name = next_word(&list);
        if (name.length == 0 || any_fits(&m->scene->nodes, name))
            continue;
        error_of_choice(&m->edit.error, choice, "names \"%.*s\", but the model has no such node",
                        name.length, name.start);
        name_the_nodes(&m->scene->nodes, &m->edit.error);
    }
    return making_ok(m);
}

static bool is_letter(char letter)
{
    return small_letter(letter) >= 'a' && small_letter(letter) <= 'z';
}

/* Words meet at what is no letter, at a capital, and around "wheel", which is often run together
 * with others. */
static bool is_between_words(const char *name, size_t at)
{
    if (at == 0 || !is_letter(name[at - 1]) || !is_letter(name[at]))
        return true;
    return (name[at - 1] >= 'a' && name[at] < 'a') || same_in_any_case(name + at, "wheel", 5) ||
           (at >= 5 && same_in_any_case(name + at - 5, "wheel", 5));
}

bool name_has_word(const char *name, const char *words)
{
    while (words) {
        struct word word = next_word(&words);
        size_t size = (size_t)word.length;
        for (size_t at = 0; name[at]; at++)
            if (same_in_any_case(name + at, word.start, size) && is_between_words(name, at) &&
                is_between_words(name, at + size))
                return true;
    }
    return false;
}
