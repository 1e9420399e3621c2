/* What is at each address: the listing, the games' files, and the page. */
#include "cli/data.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/serve/site.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifndef WITH_BUILT_IN_PAGE
const struct page_file built_in_page[] = {{0}};
#endif

struct reply text_reply(int status, const char *text)
{
    return (struct reply){status, "text/plain; charset=utf-8", strlen(text), .bytes = text};
}

/* Even a .. that comes back in is refused: it would tell which folders exist outside. */
static bool climbs(const char *name)
{
    for (; *name; name += strspn(name, "/\\")) {
        size_t length = strcspn(name, "/\\");
        if (length == 2 && strncmp(name, "..", 2) == 0)
            return true;
        name += length;
    }
    return false;
}

/* The path of the regular file `name` if it really lies under `folder`, else NULL. Free it. */
static char *find_under(const char *folder, const char *name)
{
    char *inside = join_path(folder, ""), *joined = join_path(folder, name);
    char *path = climbs(name) ? NULL : real_path(joined);
    struct stat about;
    if (path && (strncmp(path, inside, strlen(inside)) != 0 || stat(path, &about) != 0 ||
                 !S_ISREG(about.st_mode))) {
        free(path);
        path = NULL;
    }
    free(joined);
    free(inside);
    return path;
}

static podfmt_kind kind_under(const char *folder, const char *name)
{
    char *path = find_under(folder, name);
    podfmt_kind kind = path ? kind_of(path) : PODFMT_KIND_UNKNOWN;
    free(path);
    return kind;
}

static struct reply not_found(void)
{
    return text_reply(404, "There is no such file of either game here.\n");
}

static struct reply file_reply(const char *folder, const char *name, const char *type)
{
    char *path = find_under(folder, name);
    FILE *file = path ? fopen(path, "rb") : NULL;
    free(path);
    struct stat about;
    if (file && fstat(fileno(file), &about) == 0)
        return (struct reply){200, type, (uint64_t)about.st_size, .file = file};
    if (file)
        fclose(file);
    return not_found();
}

/* Byte by byte, so that a name in an old code page can be asked for too. */
char *escape_for_address(const char *name, const char *reserved)
{
    char *address = allocate(strlen(name) + 1, 3), *end = address;
    for (; *name; name++) {
        unsigned char byte = (unsigned char)*name;
        bool plain =
            byte > ' ' && byte < 0x7F && !strchr("\"#%<>?\\^`{|}", byte) && !strchr(reserved, byte);
        end += snprintf(end, 4, plain ? "%c" : "%%%02X", byte);
    }
    return address;
}

static json_t *address_of(const char *name)
{
    char *address = escape_for_address(name, "");
    json_t *text = json_string(address);
    free(address);
    return text;
}

static struct reply listing_reply(const struct site *site)
{
    struct data_folder *folder = scan_data_folder(site->data);
    if (!folder)
        return text_reply(500, "The data folder cannot be read.\n");
    json_t *files = json_array();
    for (size_t i = 0; i < folder->count; i++) {
        const struct data_file *file = &folder->files[i];
        podfmt_kind kind = kind_under(site->data, file->name);
        if (kind != PODFMT_KIND_UNKNOWN)
            json_array_append_new(files,
                                  json_pack("{so ss sI so}", "path", json_text(file->name), "kind",
                                            podfmt_kind_name(kind), "size", (json_int_t)file->size,
                                            "escaped", address_of(file->name)));
    }
    char *text = must(json_dumps(files, JSON_COMPACT));
    json_decref(files);
    free_data_folder(folder);
    return (struct reply){200, "application/json", strlen(text), .bytes = text, .to_free = text};
}

static struct reply built_in_reply(const char *name, const char *type)
{
    for (const struct page_file *file = built_in_page; file->name; file++)
        if (strcmp(file->name, name + (*name == '/')) == 0)
            return (struct reply){200, type, file->size, .bytes = file->bytes};
    return not_found();
}

static struct reply page_reply(const struct site *site, const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".wasm", "application/wasm"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(extension_of(name), types[i][0]) == 0)
            return site->page ? file_reply(site->page, name, types[i][1])
                              : built_in_reply(name, types[i][1]);
    return not_found();
}

struct reply get_resource(const struct site *site, const char *url)
{
    static const char files[] = "/files/";
    if (strcmp(url, "/files.json") == 0)
        return listing_reply(site);
    if (strncmp(url, files, strlen(files)) != 0)
        return page_reply(site, strcmp(url, "/") == 0 ? "index.html" : url);
    const char *name = url + strlen(files);
    if (kind_under(site->data, name) == PODFMT_KIND_UNKNOWN)
        return not_found();
    return file_reply(site->data, name, "application/octet-stream");
}
