/* One car or track on its way into a game. */
#ifndef EXCHANGE_ADD_ADDITION_H
#define EXCHANGE_ADD_ADDITION_H

#include "exchange/job.h"

enum {
    MOST_LISTS = 2
};

/* What differs between cars and tracks. */
struct shelf {
    const char *noun, *folder;
    podfmt_kind list_kind;
    struct {
        const char *name;
        size_t room;
    } lists[MOST_LISTS];
};

struct game_list {
    const char *path; /* in the game; NULL if it has none */
    podfmt_file *file;
    size_t count, room;
};

/* An entry of a list. The list is NULL for none. */
struct place {
    struct game_list *list;
    size_t index;
    podfmt_entry entry;
};

struct addition {
    struct job job;
    podfmt_folder *game, *out;
    const podfmt_file *file;
    podfmt_kind kind;
    const struct shelf *shelf;
    const char *stem; /* the file's name in capitals, without folders and extension */
    bool in_place;
    podfmt_options *options; /* a copy of the caller's, whose messages start with `label` */
    const char *label;

    struct game_list lists[MOST_LISTS];
    struct place own, like, replaced;
};

/* A refusal ends this job too. */
static inline bool addition_ok(const struct addition *a)
{
    return job_ok(&a->job) && a->job.refusal.code == PODFMT_OK;
}

/* game.c */

const char *last_part(const char *path);
const char *stem_of(struct job *job, const char *path);

/* Whether the path's last folder has this name. */
bool lies_in(const char *path, const char *folder);

/* The game's file of this name that lies least deep, or NULL. */
const char *find_in_game(const struct addition *a, const char *name);

/* That of the addition's kind with this stem and version. */
const char *find_version(struct addition *a, const char *stem, int32_t version);

/* Free it. NULL after a failure, and for a NULL path. */
podfmt_file *load_from_game(struct addition *a, const char *path, podfmt_kind kind);

/* Where a file goes that belongs beside the game's `neighbor`, which may be NULL. `usual` is that
 * folder as the disc has it. */
const char *path_beside(struct addition *a, const char *neighbor, const char *usual,
                        const char *name);

/* Puts the file into the result, with a backup if need be. */
bool deliver(struct addition *a, const podfmt_file *file, const char *path);

/* entries.c */

bool load_lists(struct addition *a);

/* The entry whose file, or else whose title, is `name`. */
struct place find_entry(struct addition *a, const char *name);

/* Writes the entry, and gives its list. */
struct game_list *store_entry(struct addition *a);

#endif
