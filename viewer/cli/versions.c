/* The versions of a car or a track that lie in one folder. */
#include "cli/data.h"
#include "cli/extension.h"
#include "cli/path.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* By family, the list of its names. A folder is read once, however many of its files ask. */
static const json_t *families_in(const char *folder)
{
    static json_t *known;
    known = known ? known : must(json_object());
    if (json_object_get(known, folder))
        return json_object_get(known, folder);
    json_t *families = must(json_object());
    json_object_set_new_nocheck(known, folder, families);
    struct texts names = {0};
    read_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *family = folded(about_name(names.items[i]).family);
        if (*family && !json_object_get(families, family))
            json_object_set_new_nocheck(families, family, must(json_array()));
        json_array_append_new(json_object_get(families, family),
                              must(json_string_nocheck(names.items[i])));
        free(family);
    }
    free_texts(&names);
    return families;
}

struct texts other_versions(const char *path, podfmt_kind kind)
{
    struct texts versions = {0};
    const podfmt_kind_info *about = podfmt_about_kind(kind);
    if (!(about->traits & PODFMT_TRAIT_VERSIONS))
        return versions;
    /* Its own extension may claim nothing. */
    char *folder = folder_of(path);
    char *usual = format_text("%.*s%s3", (int)(extension_of(path) - path), path, about->extension);
    char *family = folded(about_name(usual).family);
    const json_t *names = json_object_get(families_in(folder), family);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!same_name(name, base_name(path)))
            add_text(&versions, join_path(folder, name));
    }
    free(family);
    free(usual);
    free(folder);
    return versions;
}
