#include "cli/donor.h"

#include "cli/data.h"
#include "cli/path.h"
#include "cli/print.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

static int merit_of(const char *path, int32_t version, bool for_palette)
{
    podfmt_name_info own, wanted;
    char name[] = {'A', '.', 'B', 'V', (char)('0' + version), '\0'};
    podfmt_about_name(path, &own);
    podfmt_about_name(name, &wanted);
    return 2 * (own.bits == (for_palette ? 8 : wanted.bits)) + (own.version == version);
}

/* A name without an extension may fit several versions, of which any will do. NULL if none does. */
static char *find_any_version(struct call *call, const char *name)
{
    char *why, *path = try_find_name(call, name, &why);
    for (int i = 0; !path && call->folder && !*extension_of(name) && i < 14; i++) {
        char *spelled = format_text("%s.B%c%d", name, "VL"[i / 7], 3 + i % 7);
        free(why);
        path = try_find_name(call, spelled, &why);
        free(spelled);
    }
    free(why);
    return path;
}

bool load_donor(struct call *call, const char *name, int32_t version, bool for_palette,
                struct donor *donor)
{
    char *path = find_any_version(call, name);
    bool loaded = load_input(call, path ? path : name, &donor->input);
    free(path);
    if (!loaded)
        return false;
    struct texts versions =
        other_versions(donor->input.path, podfmt_file_layout(donor->input.file)->kind);
    for (size_t i = 0; i < versions.count; i++) {
        struct input other = {0};
        podfmt_error error;
        if (merit_of(versions.items[i], version, for_palette) >
                merit_of(donor->input.path, version, for_palette) &&
            try_load_input(call, versions.items[i], &other, &error)) {
            close_input(&donor->input);
            donor->input = other;
        } else {
            close_input(&other);
        }
    }
    free_texts(&versions);
    donor->twin = load_twin(call, &donor->input);
    if (donor->twin)
        podfmt_options_set_twin(call->options, donor->twin);
    return true;
}

static bool lie_together(const char *path, const char *other)
{
    char *folders[] = {folder_of(path), folder_of(other)};
    char *first = resolve_links(folders[0]), *second = resolve_links(folders[1]);
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    free(folders[0]);
    free(folders[1]);
    return same;
}

bool find_namesake(struct call *call, const char *path, struct donor *donor)
{
    podfmt_name_info own, other;
    podfmt_about_name(path, &own);
    const struct data_folder *folder = own.kind == PODFMT_KIND_CAR ? data_folder(call) : NULL;
    for (int beside = 0; folder && beside < 2 && !donor->twin; beside++)
        for (size_t i = 0; i < folder->count && !donor->twin; i++) {
            const char *found = folder->files[i].path;
            podfmt_about_name(found, &other);
            if (other.bits != 8 || strcmp(other.family, own.family) != 0 ||
                lie_together(found, path) != beside)
                continue;
            podfmt_error error;
            if (try_load_input(call, found, &donor->input, &error))
                donor->twin = load_twin(call, &donor->input);
            if (!donor->twin)
                close_input(&donor->input);
        }
    if (donor->twin)
        podfmt_options_set_twin(call->options, donor->twin);
    return donor->twin != NULL;
}

void close_donor(struct call *call, struct donor *donor)
{
    podfmt_options_set_twin(call->options, NULL);
    podfmt_file_free(donor->twin);
    close_input(&donor->input);
}
