/* Where things stand on a two_sector_track. A POD (x, y, z) is the scene's (y, z, x). */
#ifndef TESTS_PLACES_H
#define TESTS_PLACES_H

#include "support/scene_model.h"
#include "support/scenes.h"

#include <math.h>

#define QUARTER 1.5707963267948966

static inline void put_place(podfmt_file *track, const char *path, double x, double y)
{
    put_all(track, path, "", POINT(x + LOW_BIT, y + LOW_BIT, 500), 3);
}

static inline void assert_rotation(const podfmt_file *track, const char *path, const double rows[9])
{
    for (int i = 0; i < 9; i++)
        assert_true(fabs(number_at(track, spelled("%s.rotation[%d]", path, i)) - rows[i]) < 1e-3);
}

#define QUARTER_LEFT ((const double[9]){0, -1, 0, 1, 0, 0, 0, 0, 1})
#define UPRIGHT ((const double[9]){1, 0, 0, 0, 1, 0, 0, 0, 1})

#endif
