/* What a file's extension claims about its contents. */
#ifndef CLI_EXTENSION_H
#define CLI_EXTENSION_H

#include "cli/command.h"

podfmt_name_info about_name(const char *path);

/* Kind and version, from ".BV4" and the like. All zeros unless it names a car or a track. */
podfmt_layout version_by_extension(const char *path);

/* The kind that the games give this extension to, or PODFMT_KIND_UNKNOWN. ".BIN" claims none. */
podfmt_kind kind_by_extension(const char *path);

/* Both refuse, with STATUS_WRONG_CALL, a path whose extension says that it holds something else
 * than a game file of this layout, or than what `extension`, such as ".png", stands for. One that
 * claims nothing, such as ".new" or none, passes. */
enum status check_game_extension(const char *path, const podfmt_layout *layout);
enum status check_extension(const char *path, const char *extension);

#endif
