/* A folder's files are written under a hidden name, and then moved into place. */
#include "cli/output.h"

#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each path is noted before it is made, so that clearing up takes no memory. */
static struct texts staged;

static void clear_staged(void)
{
    for (size_t i = staged.count; i-- > 0;)
        if (remove(staged.items[i]) != 0)
            rmdir(staged.items[i]);
    free_texts(&staged);
}

/* A name in `folder` that nothing has. */
static char *temporary_path(const char *folder)
{
    for (unsigned attempt = 0;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".pod-viewer-%ld-%u.tmp", (long)getpid(), attempt);
        char *path = join_path(folder, name);
        if (!path_exists(path) && !is_link(path))
            return path;
        free(path);
    }
}

static char *nearest_existing(const char *path)
{
    char *at = copy_text(path);
    while (!path_exists(at) && strcmp(at, ".") != 0 && *base_name(at)) {
        char *parent = folder_of(at);
        free(at);
        at = parent;
    }
    return at;
}

static bool make_parents(const char *path)
{
    char *parent = folder_of(path);
    bool done = is_folder(parent) || (strcmp(parent, path) != 0 && make_parents(parent) &&
                                      (make_folder(parent) || is_folder(parent)));
    free(parent);
    return done;
}

enum status open_output_folder(const struct call *call, const char *path,
                               struct output_folder *folder)
{
    int length = (int)strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    *folder = (struct output_folder){.path = format_text("%.*s", length, path),
                                     .replace = option(call, "force") != NULL};
    /* There it is on the same file system, so that moving the files cannot run out of room. */
    char *home = nearest_existing(folder->path);
    folder->staging = temporary_path(home);
    static bool registered;
    registered = registered || atexit(clear_staged) == 0;
    add_text(&staged, copy_text(folder->staging));
    defer_interrupts(true);
    enum status status = STATUS_OK;
    if (length == 0 || strcmp(path, "-") == 0)
        status = wrong_call(call, "'%s' cannot be the folder to write", path);
    else if (path_exists(home) && !is_folder(home))
        status = fail("%s: this is a file, not a folder", home);
    else if (!make_folder(folder->staging))
        status = cannot_write(path);
    free(home);
    return status == STATUS_OK ? status : close_output_folder(folder, status);
}

static bool fill_file(const char *path, const void *data, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    bool written = size == 0 || fwrite(data, size, 1, stream) == 1;
    int cause = errno;
    bool closed = fclose(stream) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

enum status write_into_folder(const struct output_folder *folder, const char *name,
                              const void *data, size_t size)
{
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        add_text(&staged, format_text("%s/%.*s", folder->staging, (int)(slash - name), name));
    add_text(&staged, join_path(folder->staging, name));
    const char *path = staged.items[staged.count - 1];
    char *shown = join_path(folder->path, name);
    enum status status =
        make_parents(path) && fill_file(path, data, size) ? STATUS_OK : cannot_write(shown);
    free(shown);
    return status;
}

static bool is_read_only(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && !(about.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

/* A dry run finds what is in the way, before anything has moved. */
static enum status move_tree(const char *from, const char *to, bool replace, bool dry_run)
{
    if (path_exists(to) && is_folder(to) != is_folder(from))
        return fail("%s: a %s of this name is in the way", to, is_folder(to) ? "folder" : "file");
    if (!is_folder(to)) {
        if (path_exists(to) && !replace)
            return refuse_to_replace(to);
        if (is_read_only(to))
            return fail("%s: the file cannot be written: it is read-only", to);
        return dry_run || (make_parents(to) && rename_over(from, to)) ? STATUS_OK
                                                                      : cannot_write(to);
    }
    struct texts names = {0};
    enum status status = read_folder(from, &names) ? STATUS_OK : cannot_write(to);
    for (size_t i = 0; i < names.count && status == STATUS_OK; i++) {
        char *source = join_path(from, names.items[i]);
        char *target = join_path(to, names.items[i]);
        status = move_tree(source, target, replace, dry_run);
        free(source);
        free(target);
    }
    free_texts(&names);
    return status;
}

/* The old seal goes first and the new one comes last. So whenever the program is killed, a folder
 * that has one is all old or all new. */
static enum status move_sealed(const struct output_folder *folder)
{
    char *from = join_path(folder->staging, folder->seal),
         *to = join_path(folder->path, folder->seal);
    add_text(&staged, format_text("%s.seal", folder->staging));
    const char *aside = staged.items[staged.count - 1];
    enum status status = rename_over(from, aside) && (remove(to) == 0 || errno == ENOENT)
                             ? STATUS_OK
                             : cannot_write(to);
    if (status == STATUS_OK)
        status = move_tree(folder->staging, folder->path, folder->replace, false);
    if (status == STATUS_OK && !rename_over(aside, to))
        status = cannot_write(to);
    free(from);
    free(to);
    return status;
}

enum status close_output_folder(struct output_folder *folder, enum status status)
{
    if (status == STATUS_OK)
        status = move_tree(folder->staging, folder->path, folder->replace, true);
    if (status == STATUS_OK)
        status = folder->seal && is_folder(folder->path)
                     ? move_sealed(folder)
                     : move_tree(folder->staging, folder->path, folder->replace, false);
    clear_staged();
    defer_interrupts(false);
    free(folder->path);
    free(folder->staging);
    return status;
}
