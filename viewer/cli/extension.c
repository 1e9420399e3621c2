#include "cli/extension.h"

#include "cli/path.h"
#include "cli/print.h"

#include <string.h>

static const char *const other_extensions[] = {
    ".png", ".jpg", ".jpeg", ".bmp", ".gif",  ".tga",  ".tif", ".tiff", ".webp", ".dds",
    ".svg", ".pdf", ".glb",  ".obj", ".gltf", ".mtl",  ".fbx", ".stl",  ".dae",  ".blend",
    ".wav", ".mp3", ".ogg",  ".txt", ".json", ".html", ".csv", ".tsv",  ".zip",  ".exe"};

podfmt_name_info about_name(const char *path)
{
    podfmt_name_info info;
    podfmt_about_name(path, &info);
    return info;
}

podfmt_layout version_by_extension(const char *path)
{
    podfmt_name_info info = about_name(path);
    return (podfmt_layout){.kind = info.version ? info.kind : 0, .version = info.version};
}

podfmt_kind kind_by_extension(const char *path)
{
    return about_name(path).kind;
}

static bool claims_anything(const char *path)
{
    for (size_t i = 0; i < sizeof other_extensions / sizeof *other_extensions; i++)
        if (same_name(extension_of(path), other_extensions[i]))
            return true;
    return kind_by_extension(path) != PODFMT_KIND_UNKNOWN;
}

enum status check_extension(const char *path, const char *extension)
{
    if (same_name(extension_of(path), extension) || !claims_anything(path))
        return STATUS_OK;
    fail("%s: the extension %s contradicts what would be written; use %s", path, extension_of(path),
         extension);
    return STATUS_WRONG_CALL;
}

enum status check_game_extension(const char *path, const podfmt_layout *layout)
{
    const podfmt_kind_info *kind = podfmt_about_kind(layout->kind);
    if (!(kind->traits & PODFMT_TRAIT_VERSIONS))
        return check_extension(path, kind->extension);
    /* Versions 3 and 5 have one layout. */
    int32_t named = about_name(path).version;
    bool alike = (named == 3 || named == 5) && (layout->version == 3 || layout->version == 5);
    char extension[16];
    snprintf(extension, sizeof extension, "%s%d", kind->extension,
             (int)(alike ? named : layout->version));
    return check_extension(path, extension);
}
