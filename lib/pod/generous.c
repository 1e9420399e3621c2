/* What a car or a track may hold beyond its strict layout: docs/formats/container.md, "Reading
 * generously". layouts.c decides what to try, in a struct read_plan. Here each decision becomes
 * part of the model, so that every other mode walks the same fields. podfmt_build has no plan, and
 * goes by which fields it is given. */
#include "pod/container.h"

#include <inttypes.h>

#define NOT_UNREAD UINT32_MAX

bool walk_liberty(struct walker *w, uint32_t liberty, bool is_wanted)
{
    struct container *container = w->root;
    if (w->plan && walk_ok(w)) {
        w->plan->found.liberties |= liberty;
        container->liberties |= w->plan->liberties & liberty;
    } else if (walk_is_building(w) && is_wanted) {
        container->liberties |= liberty;
    }
    return container->liberties & liberty;
}

/* Gaps */

bool container_has_gaps(const struct container *container)
{
    for (int i = 0; i < USED_OFFSETS; i++)
        if (container->gaps[i].count > 0)
            return true;
    return false;
}

static uint64_t find_gap(struct walker *w, uint32_t mark)
{
    const struct container *container = w->root;
    if (container->offsets.count < container_used_offsets(&w->layout))
        return 0;
    uint64_t here = walk_position(w), start = w->plan->starts[mark];
    if (start > here && start - here <= walk_left(w))
        return walk_liberty(w, GAPS_BEFORE_OFFSETS, false) ? start - here : 0;
    if (start != here && (w->plan->liberties & GAPS_BEFORE_OFFSETS))
        walk_fail(w, PODFMT_ERROR_DAMAGED, NULL, "%sis not where offset %" PRIu32 " points",
                  w->depth ? "" : "the body ", mark);
    return 0;
}

void walk_offset_target(struct walker *w, uint32_t mark)
{
    struct container *container = w->root;
    if (mark < container_used_offsets(&w->layout)) {
        struct list *gap = &container->gaps[mark];
        walk_blob(w, "gap", gap, w->plan ? find_gap(w, mark) : 0, BLOB_OPTIONAL);
        if (gap->count > 0)
            walk_warn(w, "gap",
                      "holds %" PRIu32 " spare byte%s before the place of offset %" PRIu32,
                      gap->count, plural(gap->count), mark);
    }
    walk_mark(w, mark);
}

/* The unread rest */

/* In a build, it follows the last part until one turns out to be missing. */
void walk_expect_unread(struct walker *w)
{
    struct container *container = w->root;
    w->stopped = false;
    if (w->layout.version && walk_is_given(w, "unread.bytes", PODFMT_TYPE_BYTES))
        container->unread.part = "";
}

bool walk_goes_on(struct walker *w, const char *part, uint32_t type)
{
    struct unread *unread = &((struct container *)w->root)->unread;
    struct read_plan *plan = w->plan;
    if (w->stopped || !walk_ok(w))
        return false;
    if (plan && plan->found.convincing) {
        plan->found.part = part;
        plan->found.part_count++;
    }
    if (plan ? plan->stop && strcmp(plan->stop, part) == 0
             : unread->part && *part && walk_is_building(w) && !walk_is_given(w, part, type))
        unread->part = part;
    w->stopped = unread->part && strcmp(unread->part, part) == 0;
    return !w->stopped;
}

void walk_late_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                      const void *context)
{
    if (walk_goes_on(w, name, PODFMT_TYPE_RECORD))
        walk_record(w, name, walk, record, context);
}

/* Each is counted from the first unread byte, so the header's offsets follow an edit before it. */
static void walk_unread_offset(struct walker *w, void *record, const void *context)
{
    uint32_t *offset = record, mark = walk_index(w);
    uint64_t here = walk_position(w);
    (void)context;
    if (w->plan) {
        uint64_t start = w->plan->starts[mark];
        bool is_unread = !w->marks[mark] && start >= here && start - here <= walk_left(w);
        *offset = is_unread ? (uint32_t)(start - here) : NOT_UNREAD;
    }
    walk_unstored(w, NULL, offset);
    if (*offset <= INT32_MAX && !w->marks[mark])
        w->marks[mark] = (uint32_t)here + *offset;
}

static void walk_unread_fields(struct walker *w, void *record, const void *context)
{
    static const struct item offset_item = {walk_unread_offset, sizeof(uint32_t), .plain = true};
    struct unread *unread = record;
    walk_array(w, "offsets", &offset_item, unread->offsets, container_offset_count(&w->layout),
               context);
    walk_blob(w, "bytes", &unread->bytes, walk_left(w), 0);
}

static const char *place_of(const struct unread *unread)
{
    return *unread->part ? unread->part : "the bytes that are left over";
}

void walk_unread(struct walker *w)
{
    struct unread *unread = &((struct container *)w->root)->unread;
    if (!w->layout.version || !walk_ok(w) || !walk_when(w, !walk_goes_on(w, "", 0)))
        return;
    walk_record(w, "unread", walk_unread_fields, unread, NULL);
    if (!w->on_index || w->explores)
        return;
    if (w->checks)
        walk_warn(w, "unread", "holds the last %" PRIu32 " bytes: reading stopped before %s",
                  unread->bytes.count, place_of(unread));
    else
        walk_fail(w, PODFMT_ERROR_VALUE, "unread",
                  "may hold indexes, so nothing can be renumbered in a file that was read in part");
}

podfmt_status podfmt_check_whole(const podfmt_file *file, podfmt_error *error)
{
    if (!file)
        return error_null(error);
    const struct unread *unread =
        file->layout.version ? &((struct container *)file->root)->unread : NULL;
    if (!unread || !unread->part)
        return PODFMT_OK;
    podfmt_error stop;
    error_set(&stop, PODFMT_ERROR_DAMAGED,
              "reading stopped before %s, and the last %" PRIu32 " bytes are kept unread",
              place_of(unread), unread->bytes.count);
    memcpy(stop.path, unread->part, strlen(unread->part) + 1);
    if (unread->cause) {
        error_append(&stop, ": %s", unread->cause->message);
        stop.offset = unread->cause->offset;
    }
    return error_pass(error, &stop);
}
