/* Scenes and files as pictures. The same choices give the same pixels under every compiler. */
#ifndef PODFMT_DRAW_H
#define PODFMT_DRAW_H

#include "looks.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
