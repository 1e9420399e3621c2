/* The values of podfmt_options_choose, which has checked them. The table in choices.c has their
 * names and forms. `options` may be NULL. */
#ifndef CORE_CHOICES_H
#define CORE_CHOICES_H

#include "core/options.h"

/* The numbers of a choice, or NULL if it was not made. One word is its index among those that the
 * choice takes; several are a bit for each; a switch is 0 or 1; a color is 4 bytes' values. */
const double *choice_numbers(const podfmt_options *options, const char *name);

static inline double choice_number(const podfmt_options *options, const char *name, double usual)
{
    const double *numbers = choice_numbers(options, name);
    return numbers ? numbers[0] : usual;
}

/* The bits of "show". */
enum {
    SHOW_GRID = 1 << 0,
    SHOW_CHECKPOINTS = 1 << 1,
    SHOW_LINES = 1 << 2,
    SHOW_HIDDEN = 1 << 3,
    SHOW_LIGHTS = 1 << 4,
    SHOW_SPEAKERS = 1 << 5,
    SHOW_REPAIR = 1 << 6,
    SHOW_PROXIES = 1 << 7,
    SHOW_SHADOWS = 1 << 8
};

/* Puts a copy in the place of `*choices`, which may be NULL. Free it even after false. */
bool choices_copy(struct choice_value **choices);
void choices_free(struct choice_value *choices);

#endif
