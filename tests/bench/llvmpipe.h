/* The peer: Mesa's llvmpipe on the calling thread, drawing a frame that our renderer has begun. */
#ifndef BENCH_LLVMPIPE_H
#define BENCH_LLVMPIPE_H

#include "draw/shot.h"

/* Uploads the frame's scene. The pictures go to `rgba`. False if OSMesa is not llvmpipe. */
bool llvmpipe_open(const struct shot *shot, const uint8_t background[4], uint8_t *rgba);
void llvmpipe_draw(void);

#endif
