#include "core/voice.h"

#include <stdio.h>

bool voice_pass(const struct voice *voice, podfmt_level level, const podfmt_error *message)
{
    if (!voice->error->code && voice->listen && voice->listen(voice->user, level, message))
        error_set(voice->error, PODFMT_ERROR_STOPPED, "the listener asked to stop");
    return !voice->error->code;
}

bool voice_say_v(const struct voice *voice, podfmt_level level, const char *format,
                 va_list arguments)
{
    podfmt_error message;
    error_at_v(&message, PODFMT_OK, "", format, arguments);
    return voice_pass(voice, level, &message);
}

bool voice_note(const struct voice *voice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool goes_on = voice_say_v(voice, PODFMT_LEVEL_NOTE, format, arguments);
    va_end(arguments);
    return goes_on;
}

bool voice_warn(const struct voice *voice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool goes_on = voice_say_v(voice, PODFMT_LEVEL_WARNING, format, arguments);
    va_end(arguments);
    return goes_on;
}

bool voice_progress(const struct voice *voice, const char *step, double done)
{
    podfmt_error message;
    error_set(&message, PODFMT_OK, "%s", step);
    message.offset = (int64_t)(done * 1000);
    return voice_pass(voice, PODFMT_LEVEL_PROGRESS, &message);
}

podfmt_status error_of_choice(podfmt_error *error, const char *name, const char *format, ...)
{
    podfmt_error rest;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&rest, PODFMT_OK, "", format, arguments);
    va_end(arguments);
    error_set(error, PODFMT_ERROR_ARGUMENT, "--%s %s", name, rest.message);
    if (error)
        snprintf(error->path, sizeof error->path, "%s", name);
    return PODFMT_ERROR_ARGUMENT;
}
