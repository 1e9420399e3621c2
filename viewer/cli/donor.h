/* The file of the user's game that gives a new or a converted one what that lacks. */
#ifndef CLI_DONOR_H
#define CLI_DONOR_H

#include "cli/input.h"

/* Start with zeros, and call close_donor afterwards. */
struct donor {
    struct input input;
    podfmt_file *twin; /* or NULL; it is the twin of the call's options until the donor is closed */
};

/* Loads NAME, or its version beside it that serves best for a file of `version`. With
 * `for_palette` that is an 8-bit car, with its twin. Prints why if it returns false. */
bool load_donor(struct call *call, const char *name, int32_t version, bool for_palette,
                struct donor *donor);

/* Looks in the data folder for the game's own 8-bit car of the same name as `path`, and its twin.
 * It takes the pair beside `path` only if there is no other. Returns whether it found one. */
bool find_namesake(struct call *call, const char *path, struct donor *donor);

void close_donor(struct call *call, struct donor *donor);

#endif
