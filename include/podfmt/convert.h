/* A POD car or track in the other versions of the game. docs/versions.md has the rules. */
#ifndef PODFMT_CONVERT_H
#define PODFMT_CONVERT_H

#include "file.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A copy of a car or a track in `version`, from 3 to 9, and in the release of the choice "release"
 * or else its own. The listener hears what that cannot hold, and what had to be made up.
 *
 * `donor`, unless NULL, is a file of the same kind from the game that the copy is for. It gives
 * what `file` lacks. An 8-bit car as the donor gives the game's palette: its own or, if that is all
 * zeros, the one recovered with the options' twin. Without such a donor, the twin is that of
 * `file`. A track that has no name takes that of the choice "name", or else that of its file.
 *
 * Free it with podfmt_file_free. Fails with PODFMT_ERROR_VALUE for a file or a donor of another
 * kind; _ARGUMENT for a version or a release that there is not; or _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_convert(const podfmt_file *file, int32_t version,
                                       const podfmt_file *donor, const podfmt_options *options,
                                       podfmt_error *error);

/* A copy of `other` with the changes that made `edited` of `original`. Those two have one layout,
 * and `other` is the same car or track in another. Texels, meshes and fields that were not edited
 * stay as `other` has them, and so does its palette.
 *
 * Free it with podfmt_file_free. Fails with PODFMT_ERROR_VALUE unless they are such files, with as
 * many pages and sectors in `other` as in `original`; or with _STOPPED, _MEMORY or _LIMIT. */
PODFMT_API podfmt_file *podfmt_carry_edits(const podfmt_file *original, const podfmt_file *edited,
                                           const podfmt_file *other, const podfmt_options *options,
                                           podfmt_error *error);

#ifdef __cplusplus
}
#endif

#endif
