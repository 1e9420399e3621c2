/* A whole file in memory: loading, making, checking and saving it. */
#ifndef PODFMT_FILE_H
#define PODFMT_FILE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It keeps every byte, so an unedited file is saved as it was loaded. */
typedef struct podfmt_file podfmt_file;

/* Loads a file of any kind. Free it with podfmt_file_free. `seek` may be NULL.
 * Fails with PODFMT_ERROR_IO, _MEMORY, _LIMIT, _UNKNOWN, _DAMAGED or _UNSUPPORTED. */
PODFMT_API podfmt_file *podfmt_load_path(const char *path, const podfmt_options *options,
                                         podfmt_error *error);
PODFMT_API podfmt_file *podfmt_load_memory(const void *data, size_t size,
                                           const podfmt_options *options, podfmt_error *error);
PODFMT_API podfmt_file *podfmt_load_stream(podfmt_read_fn read, podfmt_seek_fn seek, void *user,
                                           const podfmt_options *options, podfmt_error *error);

/* Makes the smallest valid file of a layout: zeros, empty lists, and a track's sections absent.
 * A VOB is of revision 251 and a path is LFSPTH, until you set `revision` or `magic`.
 * Free it with podfmt_file_free. Fails with PODFMT_ERROR_ARGUMENT for a layout that does not exist,
 * or with _MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_file_new(const podfmt_layout *layout, const podfmt_options *options,
                                        podfmt_error *error);

/* A file that has the same layout, is saved as the same bytes, and shares nothing with `file`.
 * NULL for `options` means those that `file` has. With others, the copy has their allocator, limits
 * and name, which sets a car list's limit. Free it with podfmt_file_free.
 * Fails with PODFMT_ERROR_MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_file_copy(const podfmt_file *file, const podfmt_options *options,
                                         podfmt_error *error);

/* Frees the file and all that its accessors gave. Called from a callback of a function that is
 * using the file, the result is undefined; so is an edit from there. */
PODFMT_API void podfmt_file_free(podfmt_file *file);

/* The file's kind, version and release. The record belongs to the file. */
PODFMT_API const podfmt_layout *podfmt_file_layout(const podfmt_file *file);

/* Calls `warn` for each thing that is odd but readable in the file as it is now: a wrong total, an
 * index out of range, a stale normal, a start slot with no road under it. docs/checking.md lists
 * them. Of several of one kind it gives the first, whose message ends in the number of the others.
 * Warnings are no failure. Fails with PODFMT_ERROR_STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_check(const podfmt_file *file, podfmt_warning_fn warn, void *user,
                                      podfmt_error *error);

/* Fails with PODFMT_ERROR_DAMAGED for a file that PODFMT_OPTION_PARTIAL let through, or that was
 * built from the fields of one. The error's path is the first part that was not read, or "" if only
 * bytes are left over. The message and the offset give the fault, unless the file was built. */
PODFMT_API podfmt_status podfmt_check_whole(const podfmt_file *file, podfmt_error *error);

/* Writes a temporary file beside `path` and renames it over `path`, so a failure leaves the old
 * file whole. A read-only file is not replaced. Fails with PODFMT_ERROR_IO, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_save_path(const podfmt_file *file, const char *path,
                                          podfmt_error *error);

/* Sets `*size` to the file's size, and writes the file to `buffer` unless that is NULL.
 * Fails with PODFMT_ERROR_ARGUMENT if `capacity` is too small, or with _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_save_memory(const podfmt_file *file, void *buffer, size_t capacity,
                                            size_t *size, podfmt_error *error);

/* Hands the file to `write`, in order. Fails with PODFMT_ERROR_IO, _MEMORY or _LIMIT. */
PODFMT_API podfmt_status podfmt_save_stream(const podfmt_file *file, podfmt_write_fn write,
                                            void *user, podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
