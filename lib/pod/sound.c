/* The whole of a sound bank: its parts, in any order, and the gaps between them. */
#include "pod/sound.h"

#include "core/build.h"
#include "core/probe.h"
#include "formats.h"
#include <inttypes.h>

enum {
    DIRECTORY_SIZE = 8 * PARTS,
    MAGIC_SIZE = 4
};

static const char *const part_names[PARTS] = {"resources", "splits", "events", "bank", "samples"};
static walk_fn *const part_walks[PARTS] = {walk_resources, walk_splits, walk_sound_events,
                                           walk_bank_ids};

static void walk_gap(struct walker *w, void *gap, const void *size)
{
    walk_blob(w, NULL, gap, *(const uint64_t *)size, 0);
}

/* The gaps from number `first` to before `end`. Reading finds one, unless `size` is 0. */
static void walk_gaps(struct walker *w, struct sound_bank *bank, uint32_t first, uint32_t end,
                      uint64_t size)
{
    static const struct item gap_item = {walk_gap, sizeof(struct list), 1, .plain = true};
    walk_count_is(w, "gaps", &bank->gaps, first + (size > 0));
    walk_items_part(w, "gaps", &gap_item, &bank->gaps, first, end, &size);
}

/* Absent parts go last. */
static void order_by(struct sound_bank *bank, const uint64_t *starts)
{
    for (int i = 0; i < PARTS; i++) {
        int at = i;
        for (; at > 0 && starts[bank->order[at - 1]] > starts[i]; at--)
            bank->order[at] = bank->order[at - 1];
        bank->order[at] = (uint8_t)i;
    }
}

static void arrange_as_read(struct walker *w, struct sound_bank *bank)
{
    uint64_t starts[PARTS], end = DIRECTORY_SIZE;
    for (int i = 0; i < PARTS; i++)
        starts[i] = bank->parts[i].length.stored ? bank->parts[i].start.stored : UINT64_MAX;
    order_by(bank, starts);

    const char *before = "the list of parts";
    for (const uint8_t *i = bank->order; i < bank->order + PARTS && starts[*i] != UINT64_MAX; i++) {
        if (starts[*i] < end)
            walk_fail(w, PODFMT_ERROR_DAMAGED, part_names[*i],
                      "starts at byte %" PRIu64 " and so overlaps %s, which ends at %" PRIu64,
                      starts[*i], before, end);
        end = starts[*i] + bank->parts[*i].length.stored;
        before = part_names[*i];
    }
    walk_need(w, "parts", end - DIRECTORY_SIZE);
}

/* Marks each part's start with its index, and its end with PARTS more. */
static void walk_parts(struct walker *w, void *root, const void *context)
{
    struct sound_bank *bank = root;
    uint32_t gaps = 0;
    (void)context;
    if (walk_is_reading(w))
        arrange_as_read(w, bank);
    for (int n = 0; n < PARTS; n++) {
        uint32_t i = bank->order[n];
        struct place *place = &bank->parts[i];
        uint32_t start = place->start.stored, length = place->length.stored;
        if (i != SAMPLES &&
            !walk_present(w, part_names[i], PODFMT_TYPE_RECORD, &place->absent, length == 0))
            continue;
        if (walk_is_reading(w))
            place->after_gap = length > 0 && start > walk_position(w);
        if (place->after_gap) {
            walk_gaps(w, bank, gaps, gaps + 1, start - walk_position(w));
            gaps++;
        }

        walk_mark(w, i);
        if (i == SAMPLES)
            walk_blob(w, part_names[i], &bank->samples, length, BLOB_OPTIONAL);
        else
            walk_within(w, part_names[i], part_walks[i], bank, length);
        walk_mark(w, PARTS + i);
        if (walk_is_reading(w) && length > 0)
            place->slack = (uint32_t)((uint64_t)start + length - walk_position(w));
    }
    walk_gaps(w, bank, gaps, UINT32_MAX, walk_left(w));
}

/* Where the parts lie when the bank is written. An absent one has no size. */
struct extents {
    uint32_t starts[PARTS], sizes[PARTS], end;
};

static struct extents measure(struct walker *w, const struct sound_bank *bank)
{
    struct extents extents;
    uint32_t marks[MARK_COUNT];
    extents.end = DIRECTORY_SIZE + walk_measure(w, walk_parts, bank, NULL, marks);
    for (int i = 0; i < PARTS; i++) {
        extents.starts[i] = DIRECTORY_SIZE + marks[i];
        extents.sizes[i] = marks[PARTS + i] - marks[i];
    }
    return extents;
}

/* The usual bank has its parts in the order of their list, with no gaps. */
static uint32_t usual_start(const struct extents *extents, ptrdiff_t index)
{
    uint32_t start = DIRECTORY_SIZE;
    for (int i = 0; i < index; i++)
        start += extents->sizes[i];
    return start;
}

static uint32_t rule_start(const struct rule_input *input)
{
    const struct sound_bank *bank = input->context;
    ptrdiff_t index = (const struct place *)input->record - bank->parts;
    struct extents extents = measure(input->w, bank);
    if (extents.sizes[index] == 0)
        return input->stored ? *input->stored : 0;
    return input->stored ? extents.starts[index] : usual_start(&extents, index);
}

static uint32_t rule_part_length(const struct rule_input *input)
{
    const struct sound_bank *bank = input->context;
    const struct place *place = input->record;
    struct extents extents = measure(input->w, bank);
    uint32_t start = extents.starts[place - bank->parts], size = extents.sizes[place - bank->parts];
    if (size == 0 || !input->stored || place == &bank->parts[SAMPLES])
        return size;
    uint32_t next = extents.end;
    for (int i = 0; i < PARTS; i++)
        if (extents.sizes[i] && extents.starts[i] > start && extents.starts[i] < next)
            next = extents.starts[i];
    return (uint32_t)least_of((uint64_t)size + place->slack, next - start);
}

static void walk_place(struct walker *w, void *record, const void *bank)
{
    struct place *place = record;
    walk_binding(w, "start", PODFMT_TYPE_U32, &place->start, rule_start, place, bank);
    walk_binding(w, "length", PODFMT_TYPE_U32, &place->length, rule_part_length, place, bank);
}

static void walk_bank(struct walker *w, void *root, const void *context)
{
    static const struct item place_item = {walk_place, .size = sizeof(struct place)};
    struct sound_bank *bank = root;
    walk_named_array(w, "parts", &place_item, bank->parts, PARTS, part_names, bank);
    walk_parts(w, bank, context);
}

/* The starts that were given say in what order the parts lie, and where the gaps are. If a part has
 * changed its size since, the others move. */
static void settle_bank(struct walker *w, void *root)
{
    struct sound_bank *bank = root;
    struct extents extents = measure(w, bank);
    uint64_t starts[PARTS], end = DIRECTORY_SIZE;
    for (int i = 0; i < PARTS; i++) {
        const struct derived *start = &bank->parts[i].start;
        starts[i] = !extents.sizes[i]       ? UINT64_MAX
                    : start->basis == GIVEN ? start->stored
                                            : usual_start(&extents, i);
    }
    order_by(bank, starts);

    uint32_t gaps = 0;
    for (const uint8_t *i = bank->order; i < bank->order + PARTS && extents.sizes[*i]; i++) {
        struct place *place = &bank->parts[*i];
        place->after_gap = starts[*i] > end && gaps < bank->gaps.count;
        gaps += place->after_gap;
        end = starts[*i] + extents.sizes[*i];
        if (place->length.stored > extents.sizes[*i])
            place->slack = place->length.stored - extents.sizes[*i];
    }
    for (struct place *place = bank->parts; place < bank->parts + PARTS; place++) {
        place->start = (struct derived){
            rule_start(&(struct rule_input){w, place, bank, &place->start.stored}), GIVEN};
        place->length = (struct derived){
            rule_part_length(&(struct rule_input){w, place, bank, &place->length.stored}), GIVEN};
    }
}

/* The first bytes of a part that starts with a header; NULL if it is absent or cut off. */
static const uint8_t *view_magic(struct probe *probe, size_t part, uint8_t *buffer)
{
    const uint8_t *place = probe->head + 8 * part;
    return load32(place + 4) ? probe_view(probe, load32(place), MAGIC_SIZE, buffer) : NULL;
}

static bool has_header(struct probe *probe, size_t part)
{
    uint8_t buffer[MAGIC_SIZE];
    const uint8_t *magic = view_magic(probe, part, buffer);
    return magic && memcmp(magic, "USSB", MAGIC_SIZE) == 0;
}

static bool probe_bank(struct probe *probe)
{
    return has_header(probe, RESOURCES) || has_header(probe, EVENTS);
}

/* Without either header to show, it takes the name. */
static bool guess_bank(struct probe *probe)
{
    uint8_t buffer[MAGIC_SIZE];
    for (size_t i = 0; i < PARTS; i++) {
        uint32_t start = load32(probe->head + 8 * i), length = load32(probe->head + 8 * i + 4);
        if (length && (start < DIRECTORY_SIZE || (uint64_t)start + length > INT32_MAX))
            return false;
    }
    return probe->source->size >= DIRECTORY_SIZE && probe_name_ends_with(probe, ".MEG") &&
           !view_magic(probe, RESOURCES, buffer) && !view_magic(probe, EVENTS, buffer);
}

static void start_bank(podfmt_file *file, const struct codec *codec)
{
    struct sound_bank *bank = file->root;
    (void)codec;
    for (int i = 0; i < PARTS; i++)
        bank->order[i] = (uint8_t)i;
}

const struct format sound_bank_format = {
    "sound-bank",        "sound bank",        sizeof(struct sound_bank), walk_bank,
    .probe = probe_bank, .guess = guess_bank, .start = start_bank,       .settle = settle_bank,
};
