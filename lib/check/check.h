/* The checks that take more than a record's walk: docs/checking.md. Errors stick, as in a pool. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "core/file.h"
#include "core/pool.h"
#include "core/vector.h"

struct check {
    const podfmt_file *file;
    struct pool pool; /* the file's budget */
    struct key_set kinds;
    struct list findings; /* one for each kind */
};

typedef void check_fn(struct check *c);

/* Returned by value, so `path_of(...).text` can stand among a call's arguments. */
struct path_text {
    char text[PATH_SIZE];
};

struct path_text path_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* The message is the path, a space, and the rest. */
void check_warn(struct check *c, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);

/* podfmt_check, with the check of the file's kind, which may be NULL. */
podfmt_status check_file(const podfmt_file *file, check_fn *check_kind, podfmt_warning_fn warn,
                         void *user, podfmt_error *error);

/* One for each kind of file that has geometry. */
check_fn check_car, check_track, check_vob, check_smx;

/* Their parts */

check_fn check_pod_meshes;

struct direction;
/* `prefix` is what the paths of the direction's parts start with. */
void check_laps(struct check *c, const struct direction *direction, const char *prefix);

#endif
