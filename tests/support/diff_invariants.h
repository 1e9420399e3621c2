/* What podfmt_diff promises, for tests and fuzzers alike. */
#ifndef TESTS_DIFF_INVARIANTS_H
#define TESTS_DIFF_INVARIANTS_H

#include "support/pile.h"

#include <podfmt/diff.h>
#include <podfmt/podfmt.h>
#include <string.h>

struct comparison {
    const podfmt_file *files[2];
    size_t count;
};

static inline int pass_over_field(void *user, const podfmt_field *field)
{
    (void)user;
    (void)field;
    return 0;
}

/* Stops at one that is not fit to be shown. */
static inline int count_difference(void *user, const podfmt_difference *d)
{
    struct comparison *c = user;
    c->count++;
    for (const char *letter = d->text; *letter; letter++)
        if ((uint8_t)*letter < ' ')
            return 1;
    for (int side = 0; side < 2; side++)
        if (d->change != (side ? PODFMT_CHANGE_REMOVED : PODFMT_CHANGE_ADDED) &&
            podfmt_visit(c->files[side], side ? d->new_path : d->old_path, PODFMT_VISIT_ITSELF,
                         pass_over_field, NULL, NULL) == PODFMT_ERROR_PATH)
            return 1;
    return !*d->text || d->count == 0;
}

/* NULL, or a static text that names a broken promise. */
static inline const char *diff_broken_promise(const podfmt_file *a, const podfmt_file *b)
{
    struct comparison usual = {{a, b}, 0}, all = {{b, a}, 0}, own = {{b, b}, 0};
    podfmt_options *options = podfmt_options_new();
    podfmt_options_choose(options, "derived", "", NULL);
    podfmt_options_choose(options, "reserved", "", NULL);
    const podfmt_status statuses[] = {podfmt_diff(a, b, NULL, count_difference, &usual, NULL),
                                      podfmt_diff(b, a, options, count_difference, &all, NULL),
                                      podfmt_diff(b, b, options, count_difference, &own, NULL)};
    podfmt_options_free(options);
    for (size_t i = 0; i < 3; i++)
        if (statuses[i])
            return statuses[i] == PODFMT_ERROR_LIMIT
                       ? NULL
                       : "each difference has paths that exist, and a text for a terminal";
    struct pile first = {0}, second = {0};
    bool same_bytes =
        pile_save(&first, a, NULL) || pile_save(&second, b, NULL) ||
        (first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
    pile_free(&first);
    pile_free(&second);
    if (own.count > 0)
        return "a file does not differ from itself";
    return all.count == 0 && (usual.count > 0 || !same_bytes) ? "other bytes are a difference"
                                                              : NULL;
}

#endif
