/* The field walker: what a format's record functions call.
 *
 * One function for each record names its fields in file order. The walker's mode decides what that
 * means: read them, write them, list them, find one, or change one. Errors stick: after the first,
 * nothing more is read and lists end, so a record function need not check.
 *
 * A `name` of NULL is the list item that is being walked. */
#ifndef CORE_WALKER_H
#define CORE_WALKER_H

#include "core/bytes.h"
#include "core/error.h"
#include "core/model.h"
#include <podfmt/file.h>
#include <podfmt/records.h>

enum {
    PATH_DEPTH = 20,
    PATH_SIZE = 252,
    MARK_COUNT = 10
};

struct step {
    const char *name; /* NULL for an index */
    uint32_t index;
};

struct referent;

/* How one try at reading departs from the strict layout, and what it met. The format gives the
 * meaning of each liberty, and of its parts' names. */
struct read_plan {
    uint32_t liberties;
    const char *stop;            /* the part before which to stop; or NULL */
    uint32_t starts[MARK_COUNT]; /* where the file's header says that the marks are; or 0 */
    struct read_findings {
        uint32_t liberties; /* those that would make a difference, or did */
        bool convincing;    /* something was read that chance does not give */
        const char *part;   /* the last that was reached since then */
        uint32_t part_count;
    } found;
};

struct walker {
    /* Bytes that may be taken or put without asking the mode. Most modes leave both empty. */
    const uint8_t *in, *in_end;
    uint8_t *out, *out_end;

    const struct mode *mode;
    podfmt_layout layout;
    bool edited;
    bool stopped;   /* the rest of the file is unread */
    bool changes;   /* this walk is an edit */
    bool checks;    /* warnings are wanted */
    bool explores;  /* it asks what a file could hold, and so takes every branch */
    uint32_t views; /* a bit for each view that is wanted */
    const struct listener *listener;
    const void *changed;    /* the field that this walk has just set */
    struct read_plan *plan; /* only in reading */
    void *root;             /* the format's own struct, where its records need it */
    /* For each index into a list, in a walk that checks, renumbers or explores; else NULL. */
    void (*on_index)(struct walker *w, const char *name, uint32_t type, void *value,
                     const struct referent *to);

    podfmt_error *error;   /* its code is not PODFMT_OK once the walk has ended early */
    uint64_t budget, work; /* all of it, and what is left */
    uint32_t marks[MARK_COUNT];
    uint32_t depth;
    struct step path[PATH_DEPTH];
};

typedef void walk_fn(struct walker *w, void *record, const void *context);

/* What a list holds. */
struct item {
    walk_fn *walk;
    uint32_t size;     /* in memory */
    uint32_t least;    /* the fewest bytes that one takes in a file, to check a count by */
    bool plain;        /* a number, a text or a list itself, not a record */
    bool packed;       /* memory matches the file, so on a little-endian host it moves in bulk */
    bool kept;         /* later fields depend on it, so a stream keeps the list */
    bool in_parts;     /* the list, or each item, is walked in several goes */
    bool is_checked;   /* it is plain, and holds an index or has limits */
    uint8_t view;      /* the list is handed out as this view; or 0 */
    const void *blank; /* a new one, if zeros will not do */
};

/* A record whose struct has the very layout of the file. */
#define PACKED(type) .size = sizeof(type), .least = sizeof(type), .packed = true

extern const struct item u8_item, u16_item, i16_item, u32_item, i32_item, fx_item, f32_item;
extern const struct item vec3_item, i32_pair_item;
extern const char *const rgb_names[3];

static inline bool walk_ok(const struct walker *w)
{
    return w->error->code == PODFMT_OK;
}

/* The index of the list item that is being walked. */
static inline uint32_t walk_index(const struct walker *w)
{
    return w->path[w->depth - 1].index;
}

/* A condition on the file's values, for a field that is not always there. */
static inline bool walk_when(const struct walker *w, bool condition)
{
    return condition || w->explores;
}

/* Numbers */

/* The bytes of a number; 0 for any other type. */
static inline uint32_t number_size(uint32_t type)
{
    return type <= PODFMT_TYPE_I8    ? 1
           : type <= PODFMT_TYPE_I16 ? 2
           : type <= PODFMT_TYPE_F32 ? 4
                                     : 0;
}

void walk_number(struct walker *w, const char *name, uint32_t type, void *value);

static inline void walk_word(struct walker *w, const char *name, uint32_t type, uint32_t *value)
{
    if (w->in_end - w->in >= 4) {
        *value = load32(w->in);
        w->in += 4;
    } else if (w->out_end - w->out >= 4) {
        uint8_t *out = w->out;
        store32(out, *value);
        w->out = out + 4;
    } else {
        walk_number(w, name, type, value);
    }
}

/* Moves bytes as they are, if the mode has the room at hand. */
static inline bool walk_quickly(struct walker *w, void *bytes, size_t size)
{
    if (w->in_end - w->in >= (ptrdiff_t)size) {
        const uint8_t *in = w->in;
        memcpy(bytes, in, size);
        w->in = in + size;
        return true;
    }
    if (w->out_end - w->out >= (ptrdiff_t)size) {
        uint8_t *out = w->out;
        memcpy(out, bytes, size);
        w->out = out + size;
        return true;
    }
    return false;
}

static inline bool walk_in_bulk(struct walker *w, void *numbers, size_t size)
{
    return HOST_IS_LITTLE_ENDIAN && walk_quickly(w, numbers, size);
}

static inline void walk_u32(struct walker *w, const char *name, uint32_t *value)
{
    walk_word(w, name, PODFMT_TYPE_U32, value);
}

static inline void walk_i32(struct walker *w, const char *name, int32_t *value)
{
    walk_word(w, name, PODFMT_TYPE_I32, (uint32_t *)value);
}

static inline void walk_fx(struct walker *w, const char *name, podfmt_fx *value)
{
    walk_word(w, name, PODFMT_TYPE_FX, (uint32_t *)value);
}

void walk_u8(struct walker *w, const char *name, uint8_t *value);
void walk_i8(struct walker *w, const char *name, int8_t *value);
void walk_u16(struct walker *w, const char *name, uint16_t *value);
void walk_i16(struct walker *w, const char *name, int16_t *value);
void walk_f32(struct walker *w, const char *name, float *value);

/* A number that has one value. A wrong version is PODFMT_ERROR_UNSUPPORTED. */
void walk_constant(struct walker *w, const char *name, uint32_t value);
void walk_version(struct walker *w, const char *name, uint32_t type, uint32_t value);

/* A u32 that has a path but no bytes. */
void walk_unstored(struct walker *w, const char *name, uint32_t *value);

/* Derived numbers */

/* What a rule works from: the `record` and `context` that were named with it. */
struct rule_input {
    struct walker *w;
    const void *record, *context;
    const uint32_t *stored; /* for rules that allow several values; NULL asks for the usual one */
};

typedef uint32_t rule_fn(const struct rule_input *input);

/* One that a file may have wrong, which is a warning. */
void walk_derived(struct walker *w, const char *name, uint32_t type, struct derived *value,
                  rule_fn *rule, const void *record, const void *context);

/* One that reading depends on, so an edit cannot make it wrong. */
void walk_binding(struct walker *w, const char *name, uint32_t type, struct derived *value,
                  rule_fn *rule, const void *record, const void *context);

/* The length of the list in `record`. */
rule_fn rule_length;

/* The i32 length of `list`, where below 0 is another way to say empty. */
void walk_signed_count(struct walker *w, const char *name, struct derived *count,
                       const char *list_name, struct list *list);

/* If this walk has set `copy`, `original` gets the value too. */
void walk_copies_back(struct walker *w, const struct derived *copy, int32_t *original);

/* Text and bytes */

void walk_str(struct walker *w, const char *name, str *text);

/* A str that is one of a few words, kept as its index. */
struct choices {
    const char *rule; /* says which, for messages */
    uint32_t count;
    struct choice {
        uint8_t size;
        char text[7]; /* with zeros after it, if there is room */
    } words[4];
};
void walk_any_choice(struct walker *w, const char *name, uint32_t *index,
                     const struct choices *choices);

/* With eight bytes at hand, a choice moves as one number: its size, and then its text as a str
 * scrambles it. */
static inline void walk_choice(struct walker *w, const char *name, uint32_t *index,
                               const struct choices *choices)
{
    const uint64_t scramble = 0xF9FAFBFCFDFEFF00;
    if (w->in_end - w->in >= 8 && w->in[0] < 8) {
        uint64_t word = (load64(w->in) ^ scramble) & UINT64_MAX >> (56 - 8 * w->in[0]);
        for (uint32_t i = 0; i < choices->count; i++)
            if (word == load64((const uint8_t *)&choices->words[i])) {
                w->in += 1 + w->in[0];
                *index = i;
                return;
            }
    } else if (w->out_end - w->out >= 8) {
        const struct choice *chosen = &choices->words[*index];
        uint8_t *out = w->out;
        store64(out, load64((const uint8_t *)chosen) ^ scramble);
        w->out = out + 1 + chosen->size;
        return;
    }
    walk_any_choice(w, name, index, choices);
}

void walk_magic(struct walker *w, const char *name, const char *magic);
void walk_run(struct walker *w, const char *name, uint32_t type, void *bytes, uint32_t size);

static inline void walk_chars(struct walker *w, const char *name, void *chars, uint32_t size)
{
    if (!walk_quickly(w, chars, size))
        walk_run(w, name, PODFMT_TYPE_CHARS, chars, size);
}

static inline void walk_bytes(struct walker *w, const char *name, void *bytes, uint32_t size)
{
    if (!walk_quickly(w, bytes, size))
        walk_run(w, name, PODFMT_TYPE_BYTES, bytes, size);
}

/* Runs of bytes that live outside their record. */
enum {
    BLOB_FIXED = 1 << 0,    /* other fields give its size, which an edit cannot change directly */
    BLOB_KEPT = 1 << 1,     /* a stream keeps it to the end of the list item around it */
    BLOB_OPTIONAL = 1 << 2, /* it exists only when it is not empty */
};

/* `size` is the one to read, and with BLOB_FIXED the one to have. */
void walk_blob(struct walker *w, const char *name, struct list *blob, uint64_t size,
               uint32_t flags);

/* A blob that also goes by `tap`, in pieces. */
typedef void tap_fn(struct walker *w, void *state, const uint8_t *bytes, size_t size);
void walk_tapped_blob(struct walker *w, const char *name, struct list *blob, tap_fn *tap,
                      void *state);

/* The bytes that are left. After an edit, `rule` says how many of them still belong. */
void walk_padding(struct walker *w, const char *name, struct list *blob, rule_fn *rule,
                  const void *record);

/* Records and lists */

void walk_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                 const void *context);

/* A record of nothing but such words. The context is their names, with a NULL after the last. */
walk_fn walk_named_i32s;

/* Items `from` to before `to` of an array, for one whose items do not lie together. */
void walk_array_part(struct walker *w, const char *name, const struct item *item, void *items,
                     uint32_t count, uint32_t from, uint32_t to, const void *context);

static inline void walk_array(struct walker *w, const char *name, const struct item *item,
                              void *items, uint32_t count, const void *context)
{
    walk_array_part(w, name, item, items, count, 0, count, context);
}

/* An array whose items have names, one for each: "front left". */
void walk_named_array(struct walker *w, const char *name, const struct item *item, void *items,
                      uint32_t count, const char *const *names, const void *context);

static inline void walk_words(struct walker *w, const char *name, const struct item *item,
                              void *words, uint32_t count)
{
    if (!walk_in_bulk(w, words, sizeof(uint32_t) * count))
        walk_array(w, name, item, words, count, NULL);
}

static inline void walk_vec3(struct walker *w, const char *name, podfmt_vec3 *vector)
{
    walk_words(w, name, &fx_item, vector, 3);
}

static inline void walk_mat3(struct walker *w, const char *name, podfmt_fx *matrix)
{
    walk_words(w, name, &fx_item, matrix, 9);
}

/* The `#name` of a list or a blob, stored in `width` bytes. */
void walk_count(struct walker *w, const char *name, struct list *list, uint32_t width);
void walk_blob_size(struct walker *w, struct list *blob);

/* The length of a list, where reading works it out from other fields. */
void walk_count_is(struct walker *w, const char *name, struct list *list, uint64_t count);

/* The items of a list whose count has been walked. */
void walk_items(struct walker *w, const char *name, const struct item *item, struct list *list,
                const void *context);
void walk_items_part(struct walker *w, const char *name, const struct item *item, struct list *list,
                     uint32_t from, uint32_t to, const void *context);

/* A u32 count and then the items. */
void walk_list(struct walker *w, const char *name, const struct item *item, struct list *list,
               const void *context);

/* The same for a list that has `usual` items unless podfmt_build is told otherwise. */
void walk_usual_list(struct walker *w, const char *name, const struct item *item, struct list *list,
                     uint32_t usual, const void *context);

/* A list that is as long as `leader`. With a NULL `list`, the items have no memory of their own. */
void walk_follower(struct walker *w, const char *name, const struct item *item, struct list *list,
                   struct list *leader, const void *context);

/* The items of a list that has a count of its own, but should be as long as `leader`. */
void walk_companion(struct walker *w, const char *name, const struct item *item, struct list *list,
                    const struct referent *leader, const void *context);

/* Keeps room for one item of `item_size` bytes for each of `leader`. It has no path and no bytes;
 * a stream keeps only the latest item. */
void walk_column(struct walker *w, struct column *column, uint32_t item_size, struct list *leader);

static inline void *column_item(const struct column *column, uint32_t index)
{
    return (uint8_t *)column->list.items +
           (index < column->list.capacity ? (size_t)index * column->item_size : 0);
}

/* Whether a field is there. Reading takes `absent_in_file`, and keeps it in `*absent`. */
bool walk_present(struct walker *w, const char *name, uint32_t type, bool *absent,
                  bool absent_in_file);

/* Whether this is podfmt_build; and whether its caller has something at `name`. */
bool walk_is_building(const struct walker *w);
bool walk_is_given(struct walker *w, const char *name, uint32_t type);

/* Says that what follows, in this record and below it, depends on `field`. */
void walk_governs(struct walker *w, const void *field);

/* Positions. Only reading knows them all; the other modes give 0 and NULL. */

uint64_t walk_position(const struct walker *w);
uint64_t walk_left(const struct walker *w);
bool walk_is_reading(const struct walker *w);

/* Walks a record that has `size` bytes of room. */
void walk_within(struct walker *w, const char *name, walk_fn *walk, void *record, uint64_t size);

/* Notes that the place numbered `mark` is here. */
void walk_mark(struct walker *w, uint32_t mark);

/* The bytes that a record takes when written. `marks` may be NULL. */
uint32_t walk_measure(struct walker *w, walk_fn *walk, const void *record, const void *context,
                      uint32_t *marks);

/* How many zeros those bytes start with. */
uint64_t walk_leading_zeros(const struct walker *w, walk_fn *walk, const void *record,
                            const void *context);

/* Fails the reading, in the name of a field, unless `size` bytes are left. */
bool walk_need(struct walker *w, const char *name, uint64_t size);

/* Bytes at `offset` of a run that is loaded at `run`, and that reading finds at `position` of a
 * file without a codec. They last until the next call. NULL if the walk has failed. */
const uint8_t *walk_span(struct walker *w, const void *run, uint64_t position, uint64_t offset,
                         size_t size);
bool walk_zeros_follow(struct walker *w, uint64_t size);

/* Failures and warnings */

/* The message is the path of `name` and then the rest. Damage that an edit would do is
 * PODFMT_ERROR_VALUE. */
void walk_fail(struct walker *w, podfmt_status code, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Refuses the value of the field that was just walked, of `size` bytes. */
void walk_refuse(struct walker *w, podfmt_status code, const char *name, int64_t value,
                 uint32_t size, const char *rule);

static inline void walk_expect(struct walker *w, bool holds, const char *name, int64_t value,
                               const char *rule)
{
    if (!holds)
        walk_refuse(w, PODFMT_ERROR_DAMAGED, name, value, 4, rule);
}

/* Draws on the file's budget for work that takes no bytes. A unit is about a byte copied. */
bool walk_spend(struct walker *w, uint64_t work);

/* Two warnings are of one kind if they have the same static text in `kind`, and paths that differ
 * only in their indexes. */
typedef int kind_warning_fn(void *user, const char *kind, const podfmt_error *warning);

void walk_warn(struct walker *w, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

/* Runs a function that only warns, if anybody listens. Then the whole model is there to look at. */
static inline void walk_check(struct walker *w, walk_fn *check, void *record, const void *context)
{
    if (w->checks)
        check(w, record, context);
}

/* Warns of a value that the format's page does not allow. */
static inline void walk_limits(struct walker *w, const char *name, int64_t value, int64_t low,
                               int64_t high)
{
    if (w->checks && (value < low || value > high))
        walk_warn(w, name, "is %lld, out of range: it is from %lld to %lld", (long long)value,
                  (long long)low, (long long)high);
}

/* Views: the typed records of the public interface */

static inline bool walk_wants(const struct walker *w, unsigned view)
{
    return (w->views >> view & 1) && walk_ok(w);
}

void walk_give(struct walker *w, const char *name, unsigned view, const void *record);

#endif
