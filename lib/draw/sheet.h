#ifndef DRAW_SHEET_H
#define DRAW_SHEET_H

#include "draw/view.h"

#include <podfmt/scene.h>

/* podfmt_draw, for a kind with PODFMT_TRAIT_SHEET. A failure is in the voice's error; free the
 * result then too. */
podfmt_image *draw_sheet(const podfmt_file *file, const podfmt_options *options,
                         const struct voice *voice);

#endif
