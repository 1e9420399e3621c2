/* Nothing in a car or a track says which layout it has, so each candidate is read in turn and
 * graded. The search widens only while nothing fits, and a usual file is read once:
 *
 * 1. The layouts of the key's row, strictly.
 * 2. Those again, with the liberties that would have made a difference to them.
 * 3. The same for the other rows of the kind that the number of offsets suggests.
 * 4. If the caller allows it, the try that got furthest, up to the part in which it failed. */
#include "pod/layouts.h"

#include "formats.h"
#include "pod/candidates.h"
#include <inttypes.h>

enum {
    WORK_PER_BYTE_TRIED = 2,
    END_MARK = 9
};

enum grade {
    FAILED,
    ENDS_EARLY,
    ENDS_EARLY_BUT_FITS,
    ENDS_RIGHT,
    FITS_OFFSETS
};

struct attempt {
    podfmt_layout layout;
    uint32_t liberties;
    enum grade grade;
    bool fits_end; /* it ends where the last offset points */
    struct read_findings found;
};

struct failures {
    const podfmt_layout *furthest;
    uint64_t reached;
    podfmt_error of_furthest, of_first;
};

struct search {
    struct pass *pass;
    uint64_t budget;
    uint32_t offset_count;
    const struct key *own_key; /* or NULL */
    struct candidates choice;  /* of the row that is being tried */
    podfmt_file *file;         /* of an attempt that cannot be bettered */
    bool is_over;              /* the input or the allocator has failed */
    struct attempt best, partial;
    podfmt_error error, partial_cause; /* of the latest attempt, and of `partial` */
};

podfmt_kind pod_kind_by_offsets(uint32_t count)
{
    return count == 1                  ? PODFMT_KIND_CAR
           : count == 4 || count == 10 ? PODFMT_KIND_TRACK
                                       : PODFMT_KIND_UNKNOWN;
}

/* Words past the payload's end are left as they are; the walk will report them. */
static bool read_header(struct search *s, podfmt_error *error)
{
    struct input *input = s->pass->input;
    for (uint64_t i = 0; i <= least_of(s->offset_count, MARK_COUNT); i++) {
        uint64_t position = 4 * (i + 1);
        if (position + 4 > input->payload_size)
            break;
        if (!input_seek(input, position, error))
            return false;
        uint32_t word = load32(input->window + (position - input->window_start));
        if (i == 0)
            s->offset_count = word;
        else
            s->pass->plan.starts[i - 1] = container_position(input->codec.block_size, word);
    }
    return true;
}

static podfmt_file *read_as(struct pass *pass, const podfmt_layout *layout, uint32_t liberties,
                            const char *stop, podfmt_error *error)
{
    pass->format = format_of(layout->kind);
    pass->layout = *layout;
    pass->plan.liberties = liberties;
    pass->plan.stop = stop;
    return read_pass(pass, error);
}

/* One attempt */

static bool fits_offsets(const struct search *s)
{
    const struct pass *pass = s->pass;
    if (s->offset_count != container_offset_count(&pass->layout))
        return false;
    for (uint32_t i = 0; i < container_used_offsets(&pass->layout); i++)
        if (pass->plan.starts[i] != pass->marks[i])
            return false;
    return true;
}

static enum grade grade(const struct search *s, const podfmt_file *file)
{
    const struct container *container = file->root;
    if (container->tail.count < container->block_size - 4)
        return fits_offsets(s) ? FITS_OFFSETS : ENDS_RIGHT;
    if (s->pass->layout.version != s->choice.named_version)
        return FAILED;
    return fits_offsets(s) ? ENDS_EARLY_BUT_FITS : ENDS_EARLY;
}

static void fail_for_ending_early(struct pass *pass, const podfmt_file *file, podfmt_error *error)
{
    const struct container *container = file->root;
    pass->reached = pass->input->payload_size - container->tail.count;
    error_set(error, PODFMT_ERROR_DAMAGED,
              "the %s ends at payload byte %" PRIu64 ", with %" PRIu32 " bytes left over",
              pass->format->noun, pass->reached, container->tail.count);
    error->offset = (int64_t)pass->reached;
}

/* The layout that the caller's own limit stopped may be the right one. */
static bool is_limited(const struct pass *pass, const podfmt_error *failure)
{
    return failure->code == PODFMT_ERROR_LIMIT && pass->options->max_memory;
}

/* A gap can swallow all that a wrong layout fails to read, so then a face must speak for it. Under
 * another key, a face or the offsets must. And a file that walks strictly to its end is read
 * otherwise only if the header bears that out to the very end. */
static bool is_better(const struct search *s, const struct attempt *got)
{
    bool is_guest = s->choice.key != s->own_key;
    if (!got->found.convincing &&
        ((got->liberties & GAPS_BEFORE_OFFSETS) || (is_guest && got->grade < FITS_OFFSETS)))
        return false;
    if (got->liberties && s->best.grade >= ENDS_RIGHT && !s->best.liberties)
        return got->grade == FITS_OFFSETS && got->fits_end;
    return got->grade > s->best.grade;
}

static struct attempt attempt(struct search *s, const podfmt_layout *layout, uint32_t liberties)
{
    struct pass *pass = s->pass;
    podfmt_file *file = read_as(pass, layout, liberties, NULL, &s->error);
    struct attempt got = {*layout, liberties, file ? grade(s, file) : FAILED,
                          file && pass->marks[END_MARK] &&
                              pass->marks[END_MARK] == pass->plan.starts[END_MARK],
                          pass->plan.found};
    if (file && got.grade == FAILED)
        fail_for_ending_early(pass, file, &s->error);
    if (is_better(s, &got))
        s->best = got;
    if (s->best.grade == FITS_OFFSETS)
        s->file = file;
    else
        podfmt_file_free(file);

    s->is_over = pass->input->broken || s->error.code == PODFMT_ERROR_MEMORY;
    if (got.grade == FAILED && got.found.part_count > s->partial.found.part_count &&
        !is_limited(pass, &s->error)) {
        s->partial = got;
        s->partial_cause = s->error;
    }
    return got;
}

static bool is_settled(const struct search *s)
{
    return s->file || s->is_over;
}

static bool pay_for_attempt(struct pass *pass)
{
    if (pass->work < WORK_PER_BYTE_TRIED * pass->reached)
        return false;
    pass->work -= WORK_PER_BYTE_TRIED * pass->reached;
    return true;
}

/* What a file that no layout walks is told */

static void note_failure(struct failures *failures, const podfmt_layout *layout,
                         const struct pass *pass, const podfmt_error *failure)
{
    uint64_t reached = is_limited(pass, failure) ? UINT64_MAX : pass->reached;
    if (!failures->furthest)
        failures->of_first = *failure;
    if (!failures->furthest || reached > failures->reached) {
        failures->furthest = layout;
        failures->reached = reached;
        failures->of_furthest = *failure;
    }
}

static void say_what_was_tried(const struct candidates *choice, const struct failures *failures,
                               podfmt_error *error)
{
    const podfmt_layout *furthest = failures->furthest;
    *error = failures->of_furthest;
    error_append(error,
                 " (version %" PRId32 " %s went furthest of the layouts tried:", furthest->version,
                 podfmt_release_name(furthest->release));
    for (uint32_t i = 0; i < choice->count; i++) {
        const podfmt_layout *layout = &choice->layouts[i];
        if (layout->variant == choice->key->variant)
            error_append(error, "%s %" PRId32 " %s", i ? "," : "", layout->version,
                         podfmt_release_name(layout->release));
    }
    /* An unlikely layout may have gone further by luck. */
    if (furthest != choice->layouts &&
        (choice->named_version || furthest->release != PODFMT_RELEASE_RETAIL))
        error_append(error, ". In the first, %s", failures->of_first.message);
    error_append(error, ")");
}

/* The search */

/* Each liberty that is taken may show the need for another. */
static void try_liberties(struct search *s, const podfmt_layout *layout, uint32_t wished)
{
    uint32_t due = 0; /* a bit for each set of liberties */
    s->pass->work = s->budget;
    for (uint32_t taken = 0; taken <= ALL_LIBERTIES && !is_settled(s); taken++) {
        if (taken > 0 && !(due >> taken & 1))
            continue;
        if (taken > 0) {
            wished = attempt(s, layout, taken).found.liberties;
            if (!pay_for_attempt(s->pass))
                return;
        }
        for (uint32_t liberty = 1; liberty <= ALL_LIBERTIES; liberty <<= 1)
            due |= 1u << (taken | (wished & liberty));
    }
}

/* Leaves in `error` why no layout walks strictly. False if the work ran out before that was known.
 */
static bool try_row(struct search *s, const struct key *key, podfmt_error *error)
{
    const struct candidates *choice = &s->choice;
    struct failures failures = {0};
    uint32_t wished[MOST_LAYOUTS] = {0};
    list_candidates(&s->choice, key, s->pass->options->name, s->offset_count);
    s->pass->work = s->budget;
    for (uint32_t i = 0; i < choice->count; i++) {
        struct attempt got = attempt(s, &choice->layouts[i], 0);
        if (is_settled(s))
            return true;
        if (got.grade == FAILED)
            note_failure(&failures, &choice->layouts[i], s->pass, &s->error);
        if (!pay_for_attempt(s->pass)) {
            error_set(error, PODFMT_ERROR_LIMIT, "telling the file's version " TOO_MUCH_WORK,
                      s->budget);
            return false;
        }
        wished[i] = got.found.liberties;
    }
    if (failures.furthest)
        say_what_was_tried(choice, &failures, error);
    for (uint32_t i = 0; i < choice->count && !s->best.fits_end; i++)
        try_liberties(s, &choice->layouts[i], wished[i]);
    return true;
}

static void try_other_rows(struct search *s)
{
    podfmt_error ignored;
    const struct key *key;
    for (uint32_t i = 0; (key = key_at(i)) && !is_settled(s) && s->best.grade == FAILED; i++)
        if (key != s->own_key && key->kind == pod_kind_by_offsets(s->offset_count))
            try_row(s, key, &ignored);
}

static podfmt_file *with_cause(podfmt_file *file, const podfmt_error *cause, podfmt_error *error)
{
    if (!file || !cause)
        return file;
    podfmt_error *kept = arena_take(&file->arena, sizeof *kept, error);
    if (!kept) {
        podfmt_file_free(file);
        return NULL;
    }
    *kept = *cause;
    ((struct container *)file->root)->unread.cause = kept;
    return file;
}

static podfmt_file *read_as_original(struct pass *pass, podfmt_error *error)
{
    const struct container *original = pass->original->root;
    uint32_t liberties = original->liberties & ~(uint32_t)GAPS_BEFORE_OFFSETS;
    if (container_has_gaps(original))
        liberties |= GAPS_BEFORE_OFFSETS;
    podfmt_file *file =
        read_as(pass, &pass->original->layout, liberties, original->unread.part, error);
    return with_cause(file, original->unread.cause, error);
}

podfmt_file *pod_read_best_layout(struct pass *pass, podfmt_error *error)
{
    const podfmt_layout by_key = pass->layout;
    struct search s = {pass, pass->work, .own_key = key_by_value(pass->input->codec.key)};
    bool has_versions = pass->format->has_layout != NULL;
    if (!read_header(&s, error))
        return NULL;
    if (pass->original)
        return read_as_original(pass, error);
    if (has_versions && !try_row(&s, s.own_key, error))
        return NULL;
    try_other_rows(&s);

    pass->work = s.budget;
    if (s.is_over)
        *error = s.error;
    if (is_settled(&s))
        return s.file;
    if (s.best.grade > FAILED)
        return read_as(pass, &s.best.layout, s.best.liberties, NULL, error);
    if (pass->options->partial && s.partial.found.part)
        return with_cause(
            read_as(pass, &s.partial.layout, s.partial.liberties, s.partial.found.part, error),
            &s.partial_cause, error);
    return has_versions ? NULL : read_as(pass, &by_key, 0, NULL, error);
}
