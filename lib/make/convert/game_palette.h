/* The palette of an 8-bit car, which the game supplies and its files do not hold. */
#ifndef MAKE_CONVERT_GAME_PALETTE_H
#define MAKE_CONVERT_GAME_PALETTE_H

#include "core/voice.h"
#include "pod/texture.h"

/* Finds it in two versions of one car, in either order: the 8-bit one's own unless that is all
 * zeros, or else what the 16-bit one recovers. Either may be NULL, or of another kind. Returns
 * whether there is one. The voice hears of twins whose art does not match. */
bool find_game_palette(const struct voice *voice, const podfmt_file *car, const podfmt_file *twin,
                       uint8_t palette[PALETTE_SIZE]);

/* The warning for a car whose palette had to be built. */
bool warn_of_built_palette(const struct voice *voice);

#endif
