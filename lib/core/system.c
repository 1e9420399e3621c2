#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "core/system.h"

#include "core/error.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    NAME_SIZE = 4096,
    TEMPORARY_TRIES = 1000
};

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

typedef struct _stat64 file_status;

static bool widen(const char *path, wchar_t *wide)
{
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, NAME_SIZE) != 0;
}

static bool get_status(const char *path, file_status *status)
{
    wchar_t wide[NAME_SIZE];
    return widen(path, wide) && _wstat64(wide, status) == 0;
}

/* The C runtime that every Windows has does not know fopen's "x". */
static FILE *open_file(const char *path, const char *mode)
{
    wchar_t wide[NAME_SIZE];
    int access = mode[0] == 'r' ? _O_RDONLY : _O_WRONLY | (mode[2] == 'x' ? _O_CREAT | _O_EXCL : 0);
    int handle = widen(path, wide) ? _wopen(wide, access | _O_BINARY, _S_IREAD | _S_IWRITE) : -1;
    FILE *file = handle < 0 ? NULL : _fdopen(handle, mode[0] == 'r' ? "rb" : "wb");
    if (handle >= 0 && !file)
        _close(handle);
    return file;
}

static bool sync_file(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

static bool move_file(const char *from, const char *to)
{
    wchar_t wide_from[NAME_SIZE], wide_to[NAME_SIZE];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return false;
    errno = EACCES;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) != 0;
}

static void remove_file(const char *path)
{
    wchar_t wide[NAME_SIZE];
    if (widen(path, wide))
        _wremove(wide);
}

#else

#include <unistd.h>

typedef struct stat file_status;

#define open_file fopen

static bool get_status(const char *path, file_status *status)
{
    return stat(path, status) == 0;
}

static bool sync_file(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

static bool move_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static void remove_file(const char *path)
{
    (void)remove(path);
}

#endif

/* A save keeps a symbolic link and the permissions, where the system has them. */
#if defined(_WIN32) || defined(__wasi__)

static const char *follow_links(const char *path, char *buffer)
{
    (void)buffer;
    return path;
}

static void copy_permissions(FILE *file, const file_status *status)
{
    (void)file;
    (void)status;
}

#else

static const char *follow_links(const char *path, char *buffer)
{
    return realpath(path, buffer) ? buffer : path;
}

static void copy_permissions(FILE *file, const file_status *status)
{
    (void)fchmod(fileno(file), status->st_mode & 0777); /* FAT refuses, and has none to keep */
}

#endif

/* strerror follows the locale, and need not be safe on threads. */
const char *system_reason(void)
{
    static const struct {
        int code;
        const char *reason;
    } reasons[] = {
        {ENOENT, "there is no such file or folder"},
        {ENOTDIR, "a part of the name is not a folder"},
        {EISDIR, "it is a folder"},
        {EACCES, "permission denied"},
        {EPERM, "permission denied"},
        {EROFS, "the disk is read-only"},
        {ENOSPC, "the disk is full"},
        {EFBIG, "the file would be larger than the system allows"},
        {ENAMETOOLONG, "the name is too long"},
        {EINVAL, "the name is not valid"},
        {EMFILE, "too many files are open"},
    };
    for (size_t i = 0; i < sizeof reasons / sizeof reasons[0]; i++)
        if (reasons[i].code == errno)
            return reasons[i].reason;
    return "the system reports an input or output error";
}

void *system_open(const char *path, bool *regular, podfmt_error *error)
{
    file_status status;
    bool known = get_status(path, &status);
    if (known && S_ISDIR(status.st_mode)) {
        error_set(error, PODFMT_ERROR_IO, "this is a folder, not a file");
        return NULL;
    }
    FILE *file = open_file(path, "rb");
    if (file)
        (void)setvbuf(file, NULL, _IONBF, 0);
    else
        error_set(error, PODFMT_ERROR_IO, "the file cannot be opened: %s", system_reason());
    *regular = known && S_ISREG(status.st_mode);
    return file;
}

void system_close(void *file)
{
    (void)fclose(file);
}

int64_t system_read(void *file, void *buffer, size_t size)
{
    size_t got = fread(buffer, 1, size, file);
    return got == 0 && ferror(file) ? -1 : (int64_t)got;
}

int64_t system_seek(void *file, int64_t offset, int whence)
{
    static const int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    return fseeko(file, offset, origins[whence]) == 0 ? ftello(file) : -1;
}

static podfmt_status fail_to_write(podfmt_error *error)
{
    return error_set(error, PODFMT_ERROR_IO, "the file cannot be written: %s", system_reason());
}

struct destination {
    FILE *file;
    int failure; /* an errno */
};

static int write_file(void *user, const void *data, size_t size)
{
    struct destination *destination = user;
    if (fwrite(data, 1, size, destination->file) == size)
        return 0;
    destination->failure = errno;
    return 1;
}

static podfmt_status fill_and_close(FILE *file, produce_fn *produce, const void *subject,
                                    podfmt_error *error)
{
    struct destination destination = {file, 0};
    podfmt_status status = produce(subject, write_file, &destination, error);
    errno = destination.failure;
    if (status == PODFMT_ERROR_IO || (!status && (fflush(file) != 0 || !sync_file(file))))
        status = fail_to_write(error);
    if (fclose(file) != 0 && !status)
        status = fail_to_write(error);
    return status;
}

/* The name does not build on the target's, which may already be as long as a name can be. */
static FILE *create_beside(const char *target, char *name)
{
    size_t folder = strlen(target);
    while (folder > 0 && target[folder - 1] != '/' && target[folder - 1] != '\\')
        folder--;
    for (int i = 0; i < TEMPORARY_TRIES; i++) {
        if (snprintf(name, NAME_SIZE, "%.*s.podfmt-%d.tmp", (int)folder, target, i) >= NAME_SIZE) {
            errno = ENAMETOOLONG;
            break;
        }
        FILE *file = open_file(name, "wbx");
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

static podfmt_status fail_as_taken(podfmt_error *error)
{
    return error_set(error, PODFMT_ERROR_PATH, "the file exists already");
}

/* Of two programs that want one name, only one can make a file of it. Links would do without the
 * empty file, but not every disk has them. */
static podfmt_status claim(const char *path, podfmt_error *error)
{
    FILE *file = open_file(path, "wbx");
    if (!file)
        return errno == EEXIST ? fail_as_taken(error) : fail_to_write(error);
    (void)fclose(file);
    return PODFMT_OK;
}

static podfmt_status save(const char *path, bool replaces, produce_fn *produce, const void *subject,
                          podfmt_error *error)
{
    file_status old;
    bool exists = get_status(path, &old);
    if (exists && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return fail_to_write(error);
    }
    if (exists && S_ISREG(old.st_mode) && !replaces)
        return fail_as_taken(error);
    /* A rename would replace it all the same. */
    if (exists && !(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return error_set(error, PODFMT_ERROR_IO, "the file cannot be written: it is read-only");
    if (exists && !S_ISREG(old.st_mode)) {
        /* A pipe or a device is written to, not replaced. */
        FILE *device = open_file(path, "wb");
        return device ? fill_and_close(device, produce, subject, error) : fail_to_write(error);
    }

    char resolved[NAME_SIZE], temporary[NAME_SIZE];
    const char *target = follow_links(path, resolved);
    FILE *file = create_beside(target, temporary);
    if (!file)
        return fail_to_write(error);
    if (exists)
        copy_permissions(file, &old);
    podfmt_status status = fill_and_close(file, produce, subject, error);
    if (!status && !replaces)
        status = claim(target, error);
    if (!status && !move_file(temporary, target))
        status = fail_to_write(error);
    if (status)
        remove_file(temporary);
    return status;
}

podfmt_status system_replace(const char *path, produce_fn *produce, const void *subject,
                             podfmt_error *error)
{
    return save(path, true, produce, subject, error);
}

podfmt_status system_create(const char *path, produce_fn *produce, const void *subject,
                            podfmt_error *error)
{
    return save(path, false, produce, subject, error);
}
