/* A POD car or track in the other versions of the game, and in its lists. */
#ifndef PODFMT_CONVERT_H
#define PODFMT_CONVERT_H

#include "file.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
