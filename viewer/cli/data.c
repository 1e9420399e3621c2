#include "cli/data.h"

#include "cli/extension.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Scanning */

struct scan {
    struct data_folder *folder;
    size_t prefix;         /* the bytes of a path before its name */
    char *root;            /* with its links resolved */
    struct texts followed; /* where links to folders have led */
};

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

/* A link is left alone if it leads into or above what is scanned anyway. So no loop is followed,
 * nor Wine's drive Z:, which is the whole disk. */
static bool should_follow(struct scan *scan, const char *link)
{
    char *target = resolve_links(link);
    bool known = lies_in(target, scan->root) || lies_in(scan->root, target);
    for (size_t i = 0; i < scan->followed.count; i++)
        known = known || lies_in(target, scan->followed.items[i]);
    if (known)
        free(target);
    else
        add_text(&scan->followed, target);
    return !known;
}

static bool scan_folder(struct scan *scan, const char *folder, bool behind_link)
{
    struct texts names = {0};
    if (!read_folder(folder, &names))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        char *path = join_path(folder, names.items[i]);
        struct stat about;
        bool link = is_link(path), exists = stat(path, &about) == 0;
        if (exists && S_ISREG(about.st_mode)) {
            struct data_folder *all = scan->folder;
            all->files = grow(all->files, all->count, sizeof *all->files);
            all->files[all->count++] =
                (struct data_file){path, path + scan->prefix, about.st_size, behind_link || link};
            continue;
        }
        if (exists && S_ISDIR(about.st_mode) && (!link || should_follow(scan, path)) &&
            !scan_folder(scan, path, behind_link || link))
            warning("%s: %s", path, strerror(errno));
        free(path);
    }
    free_texts(&names);
    return true;
}

struct data_folder *scan_data_folder(const char *path)
{
    char *prefix = join_path(path, "");
    struct scan scan = {.folder = allocate(1, sizeof *scan.folder),
                        .prefix = strlen(prefix),
                        .root = resolve_links(path)};
    if (!scan_folder(&scan, path, false)) {
        fail("cannot read the data folder %s: %s", path, strerror(errno));
        free_data_folder(scan.folder);
        scan.folder = NULL;
    }
    free_texts(&scan.followed);
    free(scan.root);
    free(prefix);
    return scan.folder;
}

void free_data_folder(struct data_folder *folder)
{
    if (!folder)
        return;
    for (size_t i = 0; i < folder->count; i++)
        free(folder->files[i].path);
    free(folder->files);
    free(folder);
}

const struct data_folder *data_folder(struct call *call)
{
    if (!call->folder)
        call->folder = scan_data_folder(call->data);
    return call->folder;
}

podfmt_kind kind_of(const char *path)
{
    podfmt_kind kind;
    return podfmt_detect_path(path, NULL, &kind, NULL) == PODFMT_OK ? kind : PODFMT_KIND_UNKNOWN;
}

/* Looking a name up */

/* From worst to best. A render called arc.png must not make "arc" ambiguous, and every file can be
 * named by its whole path. */
enum match {
    NO_MATCH,
    FOREIGN_STEM,
    STEM,
    ENDING,
    WHOLE_IN_ANY_CASE,
    WHOLE
};

static size_t stem_length(const char *path)
{
    return (size_t)(extension_of(path) - path);
}

static bool ends_with_parts(const char *path, size_t length, const char *name)
{
    size_t size = strlen(name);
    return size <= length && (size == length || path[length - size - 1] == '/') &&
           same_letters(path + length - size, name, size);
}

static enum match match_name(const struct data_file *file, const char *name)
{
    if (strcmp(file->name, name) == 0)
        return WHOLE;
    if (same_name(file->name, name))
        return WHOLE_IN_ANY_CASE;
    if (ends_with_parts(file->path, strlen(file->path), name))
        return ENDING;
    if (!ends_with_parts(file->path, stem_length(file->path), name))
        return NO_MATCH;
    return kind_by_extension(file->path) || kind_of(file->path) ? STEM : FOREIGN_STEM;
}

static struct texts best_matches(const struct data_folder *folder, const char *name)
{
    if (same_letters(name, "./", 2))
        name += 2;
    struct texts paths = {0};
    enum match best = FOREIGN_STEM;
    for (size_t i = 0; i < folder->count; i++) {
        enum match match = match_name(&folder->files[i], name);
        if (match > best) {
            free_texts(&paths);
            best = match;
        }
        if (match == best)
            add_text(&paths, copy_text(folder->files[i].path));
    }
    return paths;
}

/* And lies beside it. */
static bool is_version_of(const char *other, const char *path)
{
    size_t folder = (size_t)(base_name(path) - path);
    return about_name(path).version && same_letters(other, path, folder) &&
           base_name(other) == other + folder &&
           same_name(about_name(other).family, about_name(path).family);
}

/* The only path; or, of the versions of one car or track, the only 16-bit one; or NULL. */
static const char *choose(const struct texts *paths)
{
    if (paths->count == 1)
        return paths->items[0];
    const char *chosen = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!is_version_of(path, paths->items[0]))
            return NULL;
        if (about_name(path).bits == 16) {
            if (chosen)
                return NULL;
            chosen = path;
        }
    }
    return chosen;
}

static char *explain_tie(const struct texts *paths)
{
    char *why = format_text("%zu files have this name; say which: ", paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        char *longer = format_text("%s%s%s", why, i ? ", " : "", paths->items[i]);
        free(why);
        why = longer;
    }
    return why;
}

static char *explain_no_match(const struct call *call, const char *name)
{
    if (is_folder(name))
        return copy_text("this is a folder, not a file; give the folder to look in with --data");
    if (strcmp(call->data, ".") == 0)
        return copy_text("no such file here or in the folders below; --data DIR looks elsewhere");
    return format_text("no such file, here or under %s", call->data);
}

/* The one file whose path is `name` but for the letter case of its last part, or NULL. */
static char *find_in_any_case(const char *name)
{
    struct texts names = {0};
    char *folder = folder_of(name), *found = NULL;
    size_t count = 0;
    read_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (same_name(names.items[i], base_name(name)) && count++ == 0)
            found = join_path(folder, names.items[i]);
    free_texts(&names);
    free(folder);
    if (count == 1 && !is_folder(found))
        return found;
    free(found);
    return NULL;
}

char *try_find_name(struct call *call, const char *name, char **why)
{
    *why = NULL;
    if (strcmp(name, "-") == 0 || (path_exists(name) && !is_folder(name)))
        return copy_text(name);
    char *nearby = find_in_any_case(name);
    if (nearby)
        return nearby;
    const struct data_folder *folder = data_folder(call);
    struct texts paths = folder ? best_matches(folder, name) : (struct texts){0};
    const char *chosen = choose(&paths);
    char *path = chosen ? copy_text(chosen) : NULL;
    if (!path)
        *why = paths.count ? explain_tie(&paths) : explain_no_match(call, name);
    free_texts(&paths);
    return path;
}

char *find_name(struct call *call, const char *name)
{
    char *why, *path = try_find_name(call, name, &why);
    if (!path)
        fail("%s: %s", name, why);
    free(why);
    return path;
}
