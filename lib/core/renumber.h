#ifndef CORE_RENUMBER_H
#define CORE_RENUMBER_H

#include "core/edit.h"
#include "core/reference.h"

/* Gives every index of the file the value that it needs after a splice that is about to be made.
 * Fails the edit if one refers to a removed item, unless it is weak or is itself removed. */
bool edit_renumber(struct edit *edit, const struct splice *splice);

#endif
