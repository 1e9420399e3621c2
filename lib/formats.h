/* Every format, and how a file finds its own. */
#ifndef FORMATS_H
#define FORMATS_H

#include "core/file.h"
#include "core/probe.h"

extern const struct format container_format, car_format, track_format, pictures_format,
    still_format, dictionary_format, track_list_format, car_list_format, sound_bank_format,
    replay_format, ghosts_format, vob_format, smx_format, pth_format, lyt_format;

/* NULL for a kind that has none. */
const struct format *format_of(podfmt_kind kind);

/* Fills `probe`, whose kind may stay unknown. Fails if a read does; and with PODFMT_ERROR_DAMAGED,
 * after it has the kind, for a file that cannot even be opened. `error` is not NULL. */
podfmt_status format_detect(struct source *source, const podfmt_options *options,
                            struct probe *probe, podfmt_error *error);

#endif
