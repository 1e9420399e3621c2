/* The choices of one picture, as numbers. draw.h says what they mean. */
#ifndef DRAW_VIEW_H
#define DRAW_VIEW_H

#include "core/choices.h"

enum {
    MAX_SIDE = 8192 /* as the choice "size" allows */
};

/* In the order of the words of the choice "view". */
enum stand {
    FROM_AROUND,
    FROM_THE_TOP,
    FROM_THE_START
};

struct view {
    uint32_t width, height;
    int32_t side; /* samples along a pixel */
    enum stand stand;
    double yaw, pitch, zoom, eye[3];
    uint32_t show; /* SHOW_* */
    uint8_t background[4];
    bool reverse;
    bool has_size, has_yaw, has_pitch, has_eye; /* false: what suits the file */
};

struct view view_of(const podfmt_options *options);

/* Bit n is set if nodes of role n are drawn, where there are those of `roles`. */
uint32_t shown_roles(uint32_t roles, const struct view *view);

#endif
