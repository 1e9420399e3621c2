/* What the library knows of the kinds, and of a file's name. */
#include "entry.h"
#include "host.h"

void web_kinds(void)
{
    const podfmt_kind_info *info;
    for (podfmt_kind kind = 0; (info = podfmt_about_kind(kind)); kind++) {
        put_record();
        put_text("kind", podfmt_kind_name(kind));
        put_text("name", info->title);
        put_text("group", info->group);
        put_text("extension", info->extension);
        put_number("hasVersions", (info->traits & PODFMT_TRAIT_VERSIONS) != 0);
        put_number("hasBodySets", (info->traits & PODFMT_TRAIT_BODY_SETS) != 0);
        put_number("hasLayers", (info->traits & PODFMT_TRAIT_LAYERS) != 0);
        put_number("takesModels", (info->traits & PODFMT_TRAIT_TAKES_MODELS) != 0);
        put_text("drawn", info->traits & PODFMT_TRAIT_CAR      ? "car"
                          : info->traits & PODFMT_TRAIT_COURSE ? "track"
                          : info->traits & PODFMT_TRAIT_SHEET  ? "sheet"
                                                               : "");
    }
}

void web_releases(void)
{
    const char *name;
    for (podfmt_release release = 1; (name = podfmt_release_name(release)); release++) {
        put_record();
        put_text("name", name);
    }
}

void web_about_name(const char *name)
{
    podfmt_name_info info;
    podfmt_about_name(name, &info);
    put_record();
    put_number("version", info.version);
    put_text("family", info.family);
    put_number("bits", info.bits);
}
