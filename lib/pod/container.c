#include "pod/container.h"

#include "formats.h"
#include "pod/cipher.h"
#include "pod/layouts.h"
#include <inttypes.h>

/* One walk of a container. Its rules measure the content at most once. */
struct wrapping {
    struct container *container;
    walk_fn *walk_body;
    struct extent {
        bool known;
        uint32_t end, marks[MARK_COUNT];
    } * extent;
};

static void walk_content(struct walker *w, void *root, const void *context);

static const struct extent *measure(struct walker *w, const struct wrapping *wrapping)
{
    struct extent *extent = wrapping->extent;
    if (!extent->known)
        extent->end = walk_measure(w, walk_content, wrapping->container, wrapping, extent->marks);
    extent->known = true;
    return extent;
}

uint32_t container_offset_count(const podfmt_layout *layout)
{
    if (layout->kind == PODFMT_KIND_TRACK)
        return is_oem(layout) ? 4 : 10;
    return layout->kind == PODFMT_KIND_CAR;
}

uint32_t container_used_offsets(const podfmt_layout *layout)
{
    return (uint32_t)least_of(container_offset_count(layout), USED_OFFSETS);
}

static uint32_t rule_offset(const struct rule_input *input)
{
    const struct wrapping *wrapping = input->record;
    uint32_t index = walk_index(input->w), block_size = wrapping->container->block_size;
    const uint32_t *stored = input->stored;
    /* What an offset points at is known only in cars and tracks, and the last is worth no warning.
     */
    if (index >= container_offset_count(&input->w->layout) ||
        (index >= USED_OFFSETS && input->w->checks))
        return stored ? *stored : 0;

    uint32_t position = measure(input->w, wrapping)->marks[index];
    if (position == 0) /* it was not reached, and does not point into what is unread */
        return stored ? *stored : 0;
    if (stored && container_position(block_size, *stored) == position)
        return *stored;
    /* A section that starts with a block is spelled as the checksum before it, as ubipod does. */
    return position + 4 * ((position - 1) / (block_size - 4));
}

/* Stale bytes stay while they fill the last block. A tail of a block or more is content that nobody
 * has described, and always stays. The writer adds the zeros that are missing. */
static uint32_t rule_tail(const struct rule_input *input)
{
    const struct wrapping *wrapping = input->record;
    uint32_t block = wrapping->container->block_size - 4;
    if (!input->stored)
        return block - 1;
    uint32_t size = *input->stored;
    return size >= block || (measure(input->w, wrapping)->end + size) % block == 0 ? size : 0;
}

static uint32_t rule_file_size(const struct rule_input *input)
{
    const struct wrapping *wrapping = input->record;
    const struct container *container = wrapping->container;
    uint32_t block = container->block_size - 4;
    uint64_t tail =
        rule_tail(&(struct rule_input){input->w, wrapping, NULL, &container->tail.count});
    uint64_t blocks = (measure(input->w, wrapping)->end + tail + block - 1) / block;
    return (uint32_t)(blocks * container->block_size);
}

/* Reading needs the offsets to get over a gap. */
static void walk_offset(struct walker *w, void *offset, const void *context)
{
    const struct wrapping *wrapping = context;
    if (walk_index(w) < USED_OFFSETS && container_has_gaps(wrapping->container))
        walk_binding(w, NULL, PODFMT_TYPE_U32, offset, rule_offset, wrapping, NULL);
    else
        walk_derived(w, NULL, PODFMT_TYPE_U32, offset, rule_offset, wrapping, NULL);
}

static void check_cipher(struct walker *w, void *record, const void *context)
{
    const struct container *c = record;
    const struct key *row = key_by_layout(&w->layout);
    const char *whose = w->layout.version ? "version" : "kind";
    (void)context;
    if (row && c->key != row->key)
        walk_warn(w, "key",
                  "is %" PRIu32 " (0x%04" PRIX32
                  "), but the game's files of this version have %" PRIu32 " (0x%04" PRIX32 ")",
                  c->key, c->key, row->key, row->key);
    /* No block size is recorded for a key that only some files of a version have. */
    if (row && row->variant == 0 && c->block_size != row->block_size)
        walk_warn(w, "block_size", "is %" PRIu32 ", but the game's files of this %s have %" PRIu32,
                  c->block_size, whose, row->block_size);
}

static void walk_head(struct walker *w, void *record, const void *wrapping)
{
    static const struct item offset_item = {walk_offset, sizeof(struct derived), 4, .plain = true};
    struct container *c = record;
    walk_unstored(w, "key", &c->key);
    /* A car or a track may have come with any key, but is not given a wrong one. */
    if (w->changes && key_by_value(c->key) != key_by_layout(&w->layout) &&
        (!w->layout.version || w->changed == &c->key))
        walk_refuse(w, PODFMT_ERROR_VALUE, "key", c->key, 0,
                    "the key tells the kind and the version");
    walk_unstored(w, "block_size", &c->block_size);
    walk_expect(w, is_block_size(c->block_size), "block_size", c->block_size,
                "it is a multiple of 4, from 12 to 262144");
    walk_check(w, check_cipher, c, NULL);
    walk_binding(w, "file_size", PODFMT_TYPE_U32, &c->file_size, rule_file_size, wrapping, NULL);
    walk_usual_list(w, "offsets", &offset_item, &c->offsets, container_offset_count(&w->layout),
                    wrapping);
    if (w->layout.kind == PODFMT_KIND_TRACK && (c->offsets.count == 4) != is_oem(&w->layout))
        walk_fail(w, PODFMT_ERROR_DAMAGED, "offsets",
                  "has 4 items in an OEM track, and in no other");
    if (w->changes && container_has_gaps(c) &&
        c->offsets.count < container_used_offsets(&w->layout))
        walk_fail(w, PODFMT_ERROR_VALUE, "offsets", "cannot be fewer in a file with a gap");
}

static void walk_content(struct walker *w, void *root, const void *context)
{
    const struct wrapping *wrapping = context;
    w->root = root;
    walk_record(w, "container", walk_head, wrapping->container, wrapping);
    walk_offset_target(w, 0);
    walk_expect_unread(w);
    wrapping->walk_body(w, root, NULL);
    walk_unread(w);
}

static void walk_tail(struct walker *w, void *record, const void *wrapping)
{
    struct container *c = record;
    walk_padding(w, "tail", &c->tail, rule_tail, wrapping);
    if (w->checks && c->tail.count >= c->block_size - 4)
        walk_warn(w, "tail",
                  "has %" PRIu32 " bytes, a block or more: the file holds more than is known",
                  c->tail.count);
}

void walk_container(struct walker *w, void *root, walk_fn *walk_body)
{
    struct extent extent = {0};
    struct wrapping wrapping = {root, walk_body, &extent};
    walk_content(w, root, &wrapping);
    walk_record(w, "container", walk_tail, root, &wrapping);
}

void container_start(podfmt_file *file, const struct codec *codec)
{
    static const struct key unknown = {.key = 1, .block_size = 0x1000};
    struct container *container = file->root;
    const struct key *row = key_by_layout(&file->layout);
    if (!row)
        row = &unknown;
    container->key = codec ? codec->key : row->key;
    container->block_size = codec ? codec->block_size : row->block_size;
    container->offsets.count = container_offset_count(&file->layout);
}

struct codec container_codec(const void *root)
{
    const struct container *container = root;
    return cipher_codec(container->key, container->block_size);
}

/* The kind `container` */

struct undescribed {
    struct container container;
    struct list body;
};

static void walk_undescribed_body(struct walker *w, void *root, const void *context)
{
    struct undescribed *file = root;
    (void)context;
    walk_blob(w, "body", &file->body, walk_left(w), 0);
}

static void walk_undescribed(struct walker *w, void *root, const void *context)
{
    (void)context;
    walk_container(w, root, walk_undescribed_body);
}

const struct format container_format = {
    "container",
    "container",
    sizeof(struct undescribed),
    walk_undescribed,
    .probe = container_probe,
    .suspect = container_suspect,
    .read = pod_read_best_layout,
    .start = container_start,
    .codec = container_codec,
};
