/* The operating system's files, by UTF-8 names. */
#ifndef CORE_SYSTEM_H
#define CORE_SYSTEM_H

#include <podfmt/base.h>
#include <stdbool.h>

/* NULL with PODFMT_ERROR_IO if it cannot be read. `*regular` is false for a pipe or a device. */
void *system_open(const char *path, bool *regular, podfmt_error *error);
void system_close(void *file);

int64_t system_read(void *file, void *buffer, size_t size);
int64_t system_seek(void *file, int64_t offset, int whence);

/* Why the last of these calls failed. */
const char *system_reason(void);

/* Gives `path` the bytes that `produce` writes: all of them, or it stays as it was. */
typedef podfmt_status produce_fn(const void *subject, podfmt_write_fn write, void *user,
                                 podfmt_error *error);
podfmt_status system_replace(const char *path, produce_fn *produce, const void *subject,
                             podfmt_error *error);

/* The same, but an ordinary file that is there gives PODFMT_ERROR_PATH. */
podfmt_status system_create(const char *path, produce_fn *produce, const void *subject,
                            podfmt_error *error);

#endif
