/* seeds DIR: writes small files of every layout to DIR/HARNESS/, folders that must be there. */
#include "harness.h"

#include "support/pile.h"
#include "support/specimen.h"
#include <stdio.h>
#include <stdlib.h>

static const char *const harness_of[] = {
    [PODFMT_KIND_CONTAINER] = "container",
    [PODFMT_KIND_CAR] = "car",
    [PODFMT_KIND_TRACK] = "track",
    [PODFMT_KIND_PICTURES] = "pictures",
    [PODFMT_KIND_STILL] = "pictures",
    [PODFMT_KIND_DICTIONARY] = "text",
    [PODFMT_KIND_TRACK_LIST] = "text",
    [PODFMT_KIND_CAR_LIST] = "text",
    [PODFMT_KIND_SOUND_BANK] = "sound",
    [PODFMT_KIND_REPLAY] = "replay",
    [PODFMT_KIND_GHOSTS] = "replay",
    [PODFMT_KIND_VOB] = "vob",
    [PODFMT_KIND_SMX] = "lfs_track",
    [PODFMT_KIND_PTH] = "lfs_track",
    [PODFMT_KIND_LYT] = "lyt",
};

static void write_seed(const char *folder, const char *harness, uint32_t number,
                       const uint8_t *script, size_t size_of_script, const struct pile *bytes)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%u", folder, harness, (unsigned)number);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(script, 1, size_of_script, file) != size_of_script ||
        fwrite(bytes->data, 1, bytes->size, file) != bytes->size || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

static void write_seeds(const char *folder, const struct specimen *specimen, uint32_t number)
{
    podfmt_file *file = specimen_grow(specimen, number, false);
    struct pile bytes = {0};
    if (pile_save(&bytes, file, NULL))
        exit(1);
    uint8_t edits[EDIT_SCRIPT_SIZE], view[VIEW_SCRIPT_SIZE] = {0};
    uint32_t random = number;
    for (size_t at = 0; at < sizeof edits; at += EDIT_SIZE)
        edit_at_random(edits + at, &random);

    write_seed(folder, harness_of[specimen->layout.kind], number, view, 0, &bytes);
    write_seed(folder, "detect", number, view, 0, &bytes);
    write_seed(folder, "edit", number, edits, sizeof edits, &bytes);
    write_seed(folder, "scene", number, view, sizeof view, &bytes);
    if (specimen->layout.kind <= PODFMT_KIND_DICTIONARY && bytes.size < 4096)
        write_seed(folder, "container", number, view, 0, &bytes);
    pile_free(&bytes);
    podfmt_file_free(file);
}

int main(int argc, char **argv)
{
    size_t count;
    const struct specimen *all = specimen_list(&count);
    uint32_t number = 0;
    for (size_t i = 0; argc == 2 && i < count; i++)
        for (int copy = 0; copy < (all[i].layout.version ? 1 : 4); copy++)
            write_seeds(argv[1], &all[i], number++);
    return argc != 2;
}
