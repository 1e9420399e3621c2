/* Every field of a loaded file, by its path: "params.wheels[2].position[1]". The format reference
 * (docs/formats/) has the names; "" is the file itself. A path costs its depth, not the file's
 * size. An item that has a name also goes by it, in any letter case and with _ for a space:
 * "params.wheels[front_left]". The paths that the library gives always have numbers.
 *
 * Each function that takes a path fails with PODFMT_ERROR_PATH if nothing is there, and the message
 * lists what is; and with PODFMT_ERROR_VALUE if the field has another type or cannot hold the
 * value.
 *
 * An edit can also fail with PODFMT_ERROR_MEMORY or _LIMIT. A failed edit changes nothing. One that
 * succeeds refreshes the counts, sizes and offsets that it makes stale, and no others. A pointer
 * that an accessor gave stays valid until the file is freed; after an edit it may show the old
 * content. */
#ifndef PODFMT_FIELDS_H
#define PODFMT_FIELDS_H

#include "file.h"
#include "records.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Getting */

/* An integer field. */
PODFMT_API podfmt_status podfmt_get_int(const podfmt_file *file, const char *path, int64_t *value,
                                        podfmt_error *error);

/* Any number, exactly. */
PODFMT_API podfmt_status podfmt_get_real(const podfmt_file *file, const char *path, double *value,
                                         podfmt_error *error);

/* Copies a STR or CHARS field, with a NUL. PODFMT_TEXT_SIZE bytes hold any of them; a `capacity`
 * that is too small for this one gives PODFMT_ERROR_ARGUMENT. */
#define PODFMT_TEXT_SIZE 769
PODFMT_API podfmt_status podfmt_get_text(const podfmt_file *file, const char *path, char *text,
                                         size_t capacity, podfmt_error *error);

/* A BYTES field, or a CHARS field as it is stored. The bytes belong to the file. */
PODFMT_API podfmt_status podfmt_get_bytes(const podfmt_file *file, const char *path,
                                          const uint8_t **bytes, size_t *size, podfmt_error *error);

/* The length of a list. */
PODFMT_API podfmt_status podfmt_get_count(const podfmt_file *file, const char *path, size_t *count,
                                          podfmt_error *error);

/* Sets `*count` to how many numbers are at or under `path`, and copies them to `numbers` unless
 * that is NULL. They come in file order, as from PODFMT_VISIT_LEAVES; text and bytes are passed
 * over. Also fails with PODFMT_ERROR_ARGUMENT if `capacity` is too small, or with _LIMIT. */
PODFMT_API podfmt_status podfmt_get_numbers(const podfmt_file *file, const char *path,
                                            double *numbers, size_t capacity, size_t *count,
                                            podfmt_error *error);

/* Sets `*exists` to 1 if something is at `path`, and to 0 if only other files of this kind have it:
 * an absent section, an item past a list's end, a field of another version. A path that no such
 * file has is a mistake, and gives PODFMT_ERROR_PATH. Also fails with _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_has(const podfmt_file *file, const char *path, int *exists,
                                    podfmt_error *error);

/* What to show a person. Each text is static, and "" where nothing is known. */
typedef struct podfmt_field_info {
    const char *item_name; /* of a list's item: "front left" */
    const char *label;     /* "Wheel radius". A list of numbers shares it with its items */
    const char *unit;      /* "m" */
    const char *hint;      /* what the values mean: "1 all wheels, 2 front, 3 rear" */
} podfmt_field_info;

PODFMT_API podfmt_status podfmt_about_field(const podfmt_file *file, const char *path,
                                            podfmt_field_info *info, podfmt_error *error);

typedef int32_t podfmt_depth;
enum {
    PODFMT_VISIT_ITSELF = 0,  /* what is at the path, which may be a LIST or a RECORD */
    PODFMT_VISIT_MEMBERS = 1, /* a record's fields or a list's items, each once */
    PODFMT_VISIT_LEAVES = 2,  /* each number, text and run of bytes at or under it, in file order */
    PODFMT_VISIT_ALL = 3      /* as MEMBERS, and after each list or record all that it holds */
};

/* Calls `visit` for fields at or under `path`. It may read the file, and so recurse.
 * Also fails with PODFMT_ERROR_STOPPED or _LIMIT. */
PODFMT_API podfmt_status podfmt_visit(const podfmt_file *file, const char *path, podfmt_depth depth,
                                      podfmt_field_fn visit, void *user, podfmt_error *error);

/* A type's name in the format reference, such as "fx", "list" or "record". Static; NULL if unknown.
 */
PODFMT_API const char *podfmt_type_name(uint32_t type);

/* Editing. A field that decides others brings them along: give a section's `source` another name
 * than NEANT, and its fields appear. */

/* Both set any number to a value: 2 in an FX field is 2.0. An FX or F32 field takes the nearest
 * value that it has; an integer field refuses a fraction. */
PODFMT_API podfmt_status podfmt_set_int(podfmt_file *file, const char *path, int64_t value,
                                        podfmt_error *error);
PODFMT_API podfmt_status podfmt_set_real(podfmt_file *file, const char *path, double value,
                                         podfmt_error *error);

/* Sets all the numbers that podfmt_get_numbers gives, in its order; any other `count` gives
 * PODFMT_ERROR_VALUE. A total that you hand back unchanged follows the other numbers. */
PODFMT_API podfmt_status podfmt_set_numbers(podfmt_file *file, const char *path,
                                            const double *numbers, size_t count,
                                            podfmt_error *error);

/* A STR or CHARS field. The text must fit, and have only characters of Windows-1252. A letter and
 * a combining accent count as the accented letter. */
PODFMT_API podfmt_status podfmt_set_text(podfmt_file *file, const char *path, const char *text,
                                         podfmt_error *error);

/* A BYTES field, of any size unless it is PODFMT_FIELD_FIXED. Also, as they are stored, a CHARS
 * field, or a number in little-endian order: the way to give an F32 an exact NaN. */
PODFMT_API podfmt_status podfmt_set_bytes(podfmt_file *file, const char *path, const void *bytes,
                                          size_t size, podfmt_error *error);

/* Inserts `count` blank items before `index`, which may be the list's length; or removes `count`
 * from `index` on. Lists that share a count (vertices, normals, brightness) change together.
 * Indexes stored elsewhere are not renumbered; podfmt_splice does that. */
PODFMT_API podfmt_status podfmt_insert(podfmt_file *file, const char *path, size_t index,
                                       size_t count, podfmt_error *error);
PODFMT_API podfmt_status podfmt_remove(podfmt_file *file, const char *path, size_t index,
                                       size_t count, podfmt_error *error);

/* Removes `removed` items from `index` on, puts `inserted` blank ones there, and renumbers every
 * index that the format reference knows, so that it refers to what it did before. A track's zones
 * and each `by_sector` move with its sectors. A removed sector leaves the zones that saw it; no
 * zone sees a new one. A trail grows and shrinks with its points. Fails with PODFMT_ERROR_VALUE,
 * whose path is the index, if something else still refers to a removed item; and for a file that
 * was loaded in part. It takes time by the size of the file. */
PODFMT_API podfmt_status podfmt_splice(podfmt_file *file, const char *path, size_t index,
                                       size_t removed, size_t inserted, podfmt_error *error);

/* Building a file from another description of it, such as JSON */

enum {
    PODFMT_GIVES_NUMBER = 1 << 0,
    PODFMT_GIVES_TEXT = 1 << 1,
    PODFMT_GIVES_BYTES = 1 << 2,
    PODFMT_GIVES_LIST = 1 << 3,
    PODFMT_GIVES_RECORD = 1 << 4
};

/* Takes what the setters take. A CHARS field also takes TEXT and BYTES together: the text and its
 * NUL are laid over the bytes, which keeps the junk after it. */
typedef struct podfmt_value {
    double number;
    const char *text;
    const uint8_t *bytes;
    size_t text_size; /* the bytes of `text` */
    size_t size;      /* of `bytes`, or the length of a list */
    uint32_t gives;   /* PODFMT_GIVES_*; 0 if you have nothing at this path */
} podfmt_value;

/* `field` has the path, type and flags of what is wanted. `value` comes zeroed; what you point it
 * to must last until the next call. A path may be asked for more than once. */
typedef int (*podfmt_value_fn)(void *user, const podfmt_field *field, podfmt_value *value);

/* Makes a file by asking `give` for each list's length, each field, and each record that may be
 * absent. What podfmt_visit flags as PODFMT_FIELD_DERIVED is worked out if you give nothing, and
 * kept if you give it. Free the file with podfmt_file_free.
 * Fails with PODFMT_ERROR_PATH for what is missing, or with _VALUE, _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_build(const podfmt_layout *layout, podfmt_value_fn give, void *user,
                                     const podfmt_options *options, podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
