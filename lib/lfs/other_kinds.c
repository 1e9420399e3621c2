#include "lfs/other_kinds.h"

#include "core/walker.h"

enum {
    MAGIC_SIZE = 6
};

static const struct {
    const char *magic, *ending, *what;
} kinds[] = {
    {"LFSRAF", ".RAF", "a replay analysis (.raf)"},
    {"LFSSPR", ".SPR", "a single-player replay (.spr)"},
    {"LFSMPR", ".MPR", "a multiplayer replay (.mpr)"},
    {"LFSCMX", ".CMX", "a car mesh export (.cmx)"},
    {"SRSETT", ".SET", "a car setup (.set)"},
    {NULL, ".WLD", "a track's world (.wld)"},
    {NULL, ".CEM", "a part for a car (.cem)"},
};

/* Whether the file starts as an `object` of vob.md, whose last triangle has corners that exist. */
static bool is_vob_object(struct probe *probe)
{
    uint8_t buffer[32];
    uint64_t counts_at = 24 + 4 * (uint64_t)probe->head[20];
    const uint8_t *counts = probe_view(probe, counts_at, 32, buffer);
    if (!counts || probe->head[18] > 10)
        return false;
    uint64_t points = load_number(counts, 2), triangles = load_number(counts + 2, 2);
    uint64_t colors = load_number(counts + 30, 2);
    uint64_t end = counts_at + 32 + 16 * (colors + points) + 12 * triangles;
    const uint8_t *last = triangles ? probe_view(probe, end - 12, 12, buffer) : NULL;
    for (size_t i = 0; last && i < 3; i++)
        if ((load_number(last + 6 + 2 * i, 2) & PODFMT_VOB_POINT_MASK) >= points)
            return false;
    return last && last[2] < colors && last[4] <= 2;
}

static bool refuse(const char *sign, const char *what, podfmt_error *error)
{
    error_set(error, PODFMT_ERROR_UNKNOWN,
              "%s %s of Live for Speed; libpodfmt does not read that kind of file", sign, what);
    return true;
}

bool lfs_refuse_other_kind(struct probe *probe, podfmt_error *error)
{
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].magic && probe_starts_with(probe, kinds[i].magic, MAGIC_SIZE))
            return refuse("this is", kinds[i].what, error);
    /* Other programs use these endings too. */
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        if (probe_name_ends_with(probe, kinds[i].ending))
            return refuse("by its name this is", kinds[i].what, error);
    return is_vob_object(probe) &&
           refuse("this looks like", "one part, from a mod kit, of a car (.vob)", error);
}
