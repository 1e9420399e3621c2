/* docs/formats/container.md, "Versions and releases" */
#ifndef POD_LAYOUTS_H
#define POD_LAYOUTS_H

#include "core/read.h"

/* For the struct format of cars and of tracks. */
bool pod_has_layout(const podfmt_layout *layout);
podfmt_file *pod_read_best_layout(struct pass *pass, podfmt_error *error);

/* The kind of which the game's files have this many offsets: a car, a track, or unknown. */
podfmt_kind pod_kind_by_offsets(uint32_t count);

#endif
