#include "lfs/lyt.h"

#include "core/probe.h"
#include "formats.h"

enum {
    NEWEST_REVISION = 252,
    NEWEST_MINOR_REVISION = 9
};

static void walk_object(struct walker *w, void *record, const void *context)
{
    struct lyt_object *object = record;
    (void)context;
    walk_i16(w, "x", &object->x);
    walk_i16(w, "y", &object->y);
    walk_u8(w, "z", &object->z);
    walk_u8(w, "flags", &object->flags);
    walk_u8(w, "index", &object->index);
    walk_u8(w, "heading", &object->heading);
    if (!lyt_index_is_known(object->index))
        walk_warn(w, "index", "is %d, which is no known kind of object", object->index);
}

static void walk_lyt(struct walker *w, void *root, const void *context)
{
    static const struct item object_item = {walk_object, PACKED(struct lyt_object)};
    struct lyt *lyt = root;
    (void)context;
    walk_magic(w, "magic", "LFSLYT");
    walk_version(w, "version", PODFMT_TYPE_U8, 0);
    walk_u8(w, "revision", &lyt->revision);
    if (lyt->revision > NEWEST_REVISION)
        walk_refuse(w, PODFMT_ERROR_UNSUPPORTED, "revision", lyt->revision, 1,
                    "that is newer than the known revisions, up to 252");
    walk_count(w, "objects", &lyt->objects, 2);
    walk_u8(w, "laps", &lyt->laps);
    walk_u8(w, "minor_revision", &lyt->minor_revision);
    walk_items(w, "objects", &object_item, &lyt->objects, NULL);
}

static bool probe_lyt(struct probe *probe)
{
    return probe_starts_with(probe, "LFSLYT", 6);
}

static void start_lyt(podfmt_file *file, const struct codec *codec)
{
    struct lyt *lyt = file->root;
    (void)codec;
    lyt->revision = NEWEST_REVISION;
    lyt->minor_revision = NEWEST_MINOR_REVISION;
}

const struct format lyt_format = {
    "lyt", "layout", sizeof(struct lyt), walk_lyt, .probe = probe_lyt, .start = start_lyt,
};
