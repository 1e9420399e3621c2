/* How a call speaks to the listener of its options. */
#ifndef CORE_VOICE_H
#define CORE_VOICE_H

#include "core/error.h"

#include <podfmt/choices.h>
#include <stdbool.h>

struct voice {
    podfmt_listen_fn listen; /* or NULL */
    void *user;
    podfmt_error *error; /* the call's own. Once it is set, nothing more is said */
};

/* Each returns whether the call goes on: not after a failure, nor if the listener stops it. */

bool voice_pass(const struct voice *voice, podfmt_level level, const podfmt_error *message);
bool voice_say_v(const struct voice *voice, podfmt_level level, const char *format,
                 va_list arguments) PRINTF_LIKE(3, 0);
bool voice_note(const struct voice *voice, const char *format, ...) PRINTF_LIKE(2, 3);
bool voice_warn(const struct voice *voice, const char *format, ...) PRINTF_LIKE(2, 3);

/* `done` is the part of the whole call, from 0 to 1. */
bool voice_progress(const struct voice *voice, const char *step, double done);

/* Fills `error` as a wrong choice: "--NAME" and a space come before the rest. Returns its code. */
podfmt_status error_of_choice(podfmt_error *error, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
