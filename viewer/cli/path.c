#include "cli/path.h"

#include "cli/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <windows.h>
static const char separators[] = "/\\:";
#else
static const char separators[] = "/";
#endif

const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(separators, name[-1]))
        name--;
    return name;
}

const char *extension_of(const char *path)
{
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *folder_of(const char *path)
{
    int length = (int)(base_name(path) - path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length ? format_text("%.*s", length, path) : copy_text(".");
}

char *join_path(const char *folder, const char *name)
{
    if (strcmp(folder, ".") == 0)
        return copy_text(name);
    return format_text("%s%s%s", folder, *base_name(folder) ? "/" : "", name);
}

/* In UTF-8, the capitals with accents of Latin-1 are 0xC3 and then 0x80 to 0x9E. */
static int fold(const char *text, size_t i)
{
    unsigned char byte = (unsigned char)text[i];
    bool accented = i > 0 && (unsigned char)text[i - 1] == 0xC3 && byte >= 0x80 && byte <= 0x9E;
    if (accented || (byte >= 'A' && byte <= 'Z'))
        return byte + 0x20;
    return byte == '\\' ? '/' : byte;
}

char *folded(const char *name)
{
    char *small = copy_text(name);
    for (size_t i = 0; name[i]; i++)
        small[i] = (char)fold(name, i);
    return small;
}

bool same_letters(const char *a, const char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (fold(a, i) != fold(b, i))
            return false;
        if (!a[i])
            break;
    }
    return true;
}

bool same_name(const char *a, const char *b)
{
    return same_letters(a, b, strlen(a) + 1);
}

bool is_whole_path(const char *path)
{
    return path[0] && (strchr(separators, path[0]) || (path[1] == ':' && strchr(separators, ':')));
}

char *whole_path(const char *path)
{
    char *here = resolve_links("."),
         *whole = is_whole_path(path) ? copy_text(path) : join_path(here, path);
    free(here);
    return whole;
}

#ifdef _WIN32

/* Windows' stat refuses a folder's name that ends in a slash, as shells complete it. */
bool path_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

bool is_folder(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

#else

bool path_exists(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0;
}

bool is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

#endif

bool read_folder(const char *path, struct texts *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            add_text(names, copy_text(entry->d_name));
    closedir(folder);
    sort_texts(names);
    return true;
}
