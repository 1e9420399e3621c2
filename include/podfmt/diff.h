/* What differs between two files. */
#ifndef PODFMT_DIFF_H
#define PODFMT_DIFF_H

#include "file.h"
#include "records.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t podfmt_change;
enum {
    PODFMT_CHANGE_VALUE = 0,   /* a number or a text */
    PODFMT_CHANGE_ADDED = 1,   /* a field, or items in a row, that only the new file has */
    PODFMT_CHANGE_REMOVED = 2, /* the same of the old file */
    PODFMT_CHANGE_SUMMARY = 3, /* many items of a list, bytes, or the pixels of a picture */
    PODFMT_CHANGE_LAYOUT = 4   /* the kind, version or release; the paths are "" */
};

typedef struct podfmt_difference {
    /* They differ after an added or removed item. For such an item, they are equal. */
    const char *old_path, *new_path;
    /* For people, without the path or any control character: "0.5 -> 0.55", "212 pixels",
     * "40 of 169 moved, by up to 0.3". */
    const char *text;
    const podfmt_field *old_field, *new_field; /* where it is one number or text; otherwise NULL */
    uint32_t count;                            /* of the items, bytes or pixels; otherwise 1 */
    podfmt_change change;
} podfmt_difference;

typedef int (*podfmt_difference_fn)(void *user, const podfmt_difference *difference);

/* Calls `report` for what differs between two files, in the old one's order. Files of two kinds
 * have one difference; those of two layouts are compared by their fields' names.
 *
 * What follows from other fields (totals, offsets, normals, boxes and bounds) is left out unless
 * the options have the choice "derived", and reserved bytes unless they have "reserved".
 * Fails with PODFMT_ERROR_STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_diff(const podfmt_file *old_file, const podfmt_file *new_file,
                                     const podfmt_options *options, podfmt_difference_fn report,
                                     void *user, podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
