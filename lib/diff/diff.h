/* Comparing two files. Nothing is known of the formats but their walks.
 *
 * A record or a list is split into its parts, each with a hash of all that lies under it. Only
 * where two hashes differ does the comparison go deeper, so its time follows the files' size and
 * not the number of their fields. Errors stick, as in a pool. */
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "core/file.h"
#include "core/pool.h"
#include <podfmt/diff.h>

enum {
    OLD,
    NEW
};

struct diff {
    const podfmt_file *files[2];
    bool derived, reserved; /* are compared too */
    struct pool pool;
    podfmt_difference_fn report;
    void *user;
};

/* One place, in the old file and in the new. */
struct place {
    char paths[2][PATH_SIZE];
};

/* parts.c */

/* A record's member, or a list's item. */
struct part {
    const char *name;     /* NULL for an item */
    uint64_t hash;        /* of all but `position` */
    podfmt_vec3 position; /* of an item that is a point or has one; otherwise zeros */
    uint16_t weight;      /* about how many numbers it holds; it stops at its highest */
    uint8_t type;         /* PODFMT_TYPE_* */
};

struct parts {
    struct part *items;
    uint32_t count;
    bool is_list, is_fixed;
};

/* Of the record or list at `path` in one of the files, without those that are not compared. */
struct parts parts_at(struct diff *d, int side, const char *path);

/* NULL if there is none. */
const struct part *part_named(const struct parts *parts, const char *name);

static inline bool names_a_position(const char *name)
{
    return strcmp(name, "position") == 0 || strcmp(name, "center") == 0;
}

static inline bool part_moved(const struct part *a, const struct part *b)
{
    return memcmp(&a->position, &b->position, sizeof a->position) != 0;
}

static inline bool parts_match(const struct part *a, const struct part *b)
{
    return a->hash == b->hash && !part_moved(a, b);
}

/* compare.c */

struct place place_under(const struct place *owner, const char *steps);
struct place place_of_items(const struct place *list, uint32_t old_index, uint32_t new_index);
void compare_part(struct diff *d, const struct place *place, const struct part *old_part,
                  const struct part *new_part);

/* lists.c */

void compare_lists(struct diff *d, const struct place *place, const struct parts lists[2]);

/* values.c */

/* `what` has all but its paths and its text. */
void diff_tell(struct diff *d, const struct place *place, podfmt_difference what,
               const char *format, ...) PRINTF_LIKE(4, 5);

void compare_values(struct diff *d, const struct place *place);

/* Tells of `count` parts, from `place` on, that only the file of `side` has. */
void tell_one_sided(struct diff *d, const struct place *place, int side, uint32_t count);

#endif
