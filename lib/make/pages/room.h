/* The free room of a square picture, which is filled with rectangles from the top. */
#ifndef MAKE_PAGES_ROOM_H
#define MAKE_PAGES_ROOM_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PAGE_CELLS = 128
};

/* The first free cell of each column. */
struct room {
    uint8_t tops[PAGE_CELLS];
    int refused[2]; /* a size that did not fit, for take_room */
};

/* Takes the highest place for so many cells, and of those the leftmost. */
bool take_place(struct room *room, int width, int height, int at[2]);

#endif
