/* New cars and tracks, from a scene. */
#ifndef PODFMT_MAKE_H
#define PODFMT_MAKE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
