#include "pod/candidates.h"

#include "pod/layouts.h"

bool pod_has_layout(const podfmt_layout *layout)
{
    bool is_track = layout->kind == PODFMT_KIND_TRACK;
    int32_t variants = is_track ? 2 : is_oem(layout) ? OEM_VARIANTS : 1;
    return key_by_layout(layout) && layout->release >= PODFMT_RELEASE_RETAIL &&
           layout->release <= (is_track ? PODFMT_RELEASE_ARCADE : PODFMT_RELEASE_OEM) &&
           layout->variant >= 0 && layout->variant < variants;
}

static void add_layouts(struct candidates *choice, int32_t version, bool retail)
{
    podfmt_layout layout = {choice->key->kind, version, PODFMT_RELEASE_RETAIL,
                            choice->key->variant};
    if (layout.kind == PODFMT_KIND_TRACK) {
        bool oem = choice->is_oem_track;
        if (!retail)
            layout.release = oem ? PODFMT_RELEASE_OEM : PODFMT_RELEASE_ARCADE;
        if (!retail || !oem)
            choice->layouts[choice->count++] = layout;
    } else if (retail) {
        choice->layouts[choice->count++] = layout;
    } else {
        layout.release = PODFMT_RELEASE_OEM;
        for (; layout.variant < OEM_VARIANTS; layout.variant++)
            choice->layouts[choice->count++] = layout;
    }
}

void list_candidates(struct candidates *choice, const struct key *key, const char *name,
                     uint32_t offset_count)
{
    *choice = (struct candidates){key, .is_oem_track = offset_count == 4};
    int32_t named = *name && strchr(name, '.') ? name[strlen(name) - 1] - '0' : 0;
    if (named >= key->first_version && named <= key->last_version) {
        choice->named_version = named;
        add_layouts(choice, named, true);
        add_layouts(choice, named, false);
    }
    for (int retail = 1; retail >= 0; retail--)
        for (int32_t version = key->first_version; version <= key->last_version; version++) {
            /* Versions 3 and 5 have one layout. */
            bool is_tried = version == choice->named_version || version == 5 ||
                            (version == 3 && choice->named_version == 5);
            if (!is_tried)
                add_layouts(choice, version, retail);
        }
}
