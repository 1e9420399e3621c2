/* docs/formats/container.md */
#ifndef POD_CONTAINER_H
#define POD_CONTAINER_H

#include "core/file.h"

/* The liberties of a struct read_plan: docs/formats/container.md, "Reading generously". */
enum {
    KEYWORDS_IN_ANY_CASE = 1 << 0,
    EMPTY_IS_ABSENT = 1 << 1,
    GAPS_BEFORE_OFFSETS = 1 << 2,
    ALL_LIBERTIES = (1 << 3) - 1
};

/* How many of a header's offsets the game uses. */
enum {
    USED_OFFSETS = 9
};

/* The rest of a car or track that was loaded in part. */
struct unread {
    const char *part; /* the first that was not read, or "" for none; NULL in a whole file */
    const podfmt_error *cause; /* NULL in a file that was built */
    uint32_t offsets[MARK_COUNT];
    struct list bytes;
};

/* The first member of each format that is wrapped in it. */
struct container {
    uint32_t key, block_size;
    struct derived file_size;
    struct list offsets; /* struct derived */
    struct list tail;
    uint32_t liberties;             /* those that its fields depend on */
    struct list gaps[USED_OFFSETS]; /* the bytes before each place that an offset points at */
    struct unread unread;
};

void walk_container(struct walker *w, void *root, walk_fn *walk_body);

/* For struct format. */
void container_start(podfmt_file *file, const struct codec *codec);
struct codec container_codec(const void *root);

/* The position in the payload that a header's offset points at. */
static inline uint32_t container_position(uint32_t block_size, uint32_t offset)
{
    return offset - 4 * (offset / block_size);
}

/* How many offsets the game's files of this layout have. */
uint32_t container_offset_count(const podfmt_layout *layout);
/* How many of those it uses. A file with a gap needs them all. */
uint32_t container_used_offsets(const podfmt_layout *layout);

/* generous.c */

/* Says that the file is read differently here with `liberty`, and gives whether it is. A file that
 * is being built takes it if `is_wanted`. */
bool walk_liberty(struct walker *w, uint32_t liberty, bool is_wanted);

/* The place that the header's offset number `mark` points at, after any gap before it. */
void walk_offset_target(struct walker *w, uint32_t mark);
bool container_has_gaps(const struct container *container);

/* Stands before each part that follows the meshes: false from the first that was not read. */
bool walk_goes_on(struct walker *w, const char *part, uint32_t type);

/* That, and walk_record. */
void walk_late_record(struct walker *w, const char *name, walk_fn *walk, void *record,
                      const void *context);

/* These two enclose the body. */
void walk_expect_unread(struct walker *w);
void walk_unread(struct walker *w);

static inline bool is_oem(const podfmt_layout *layout)
{
    return layout->release == PODFMT_RELEASE_OEM;
}

static inline bool has_16_bit_pixels(const podfmt_layout *layout)
{
    return layout->version == 4 || layout->version == 7 || layout->version == 9;
}

#endif
