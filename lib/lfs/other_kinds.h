/* docs/formats/README.md, "Kinds that are not read" */
#ifndef LFS_OTHER_KINDS_H
#define LFS_OTHER_KINDS_H

#include "core/probe.h"

/* For a file that no format has taken: fills `error` with PODFMT_ERROR_UNKNOWN and gives true, if
 * its first bytes or its name say that it is Live for Speed's. */
bool lfs_refuse_other_kind(struct probe *probe, podfmt_error *error);

#endif
