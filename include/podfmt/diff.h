/* What differs between two files. */
#ifndef PODFMT_DIFF_H
#define PODFMT_DIFF_H

#include "file.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
