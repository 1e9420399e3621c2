/* docs/formats/lyt.md */
#ifndef LFS_LYT_H
#define LFS_LYT_H

#include "core/file.h"

/* An object's `index` */
enum {
    LYT_CONTROL = 0,
    LYT_FIRST_THING = 4,
    LYT_SLAB = 172,
    LYT_RAMP,
    LYT_WALL,
    LYT_PILLAR,
    LYT_SLAB_WALL,
    LYT_RAMP_WALL,
    LYT_SHORT_SLAB_WALL,
    LYT_WEDGE,
    LYT_START_POSITION = 184,
    LYT_LAST_THING = 191,
    LYT_MARSHAL = 240,
    LYT_INSIM_CHECKPOINT = 252,
    LYT_INSIM_CIRCLE,
    LYT_RESTRICTED_AREA,
    LYT_ROUTE_CHECKER
};

struct lyt_object {
    int16_t x, y;
    uint8_t z, flags, index, heading;
};

struct lyt {
    uint8_t revision, laps, minor_revision;
    struct list objects;
};

static inline bool lyt_index_is_known(uint8_t index)
{
    return index == LYT_CONTROL || (index >= LYT_FIRST_THING && index <= LYT_LAST_THING) ||
           index == LYT_MARSHAL || index >= LYT_INSIM_CHECKPOINT;
}

#endif
