/* The choices of drawing, exporting and making, and what such calls tell on their way. */
#ifndef PODFMT_CHOICES_H
#define PODFMT_CHOICES_H

#include "file.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a choice by its name and text, as pod-viewer takes it: "yaw" and "0.9" for --yaw 0.9, and
 * "" for one that has no value. docs/choices.md lists them. A call passes over those that are not
 * for it. NULL for `text` goes back to the default. Numbers have a decimal point in any locale.
 *
 * Messages name a choice as the command does, with two dashes. A wrong one, found here or by the
 * call that uses it, gives PODFMT_ERROR_ARGUMENT with its name as the error's path. Also fails with
 * PODFMT_ERROR_PATH for a name that this library does not have, or with _MEMORY. */
PODFMT_API podfmt_status podfmt_options_choose(podfmt_options *options, const char *name,
                                               const char *text, podfmt_error *error);

/* The text of a choice, or NULL if it was not made. It lasts until that choice changes. */
PODFMT_API const char *podfmt_options_chosen(const podfmt_options *options, const char *name);

/* A copy, or the defaults for NULL; NULL if malloc fails. Free it with podfmt_options_free. */
PODFMT_API podfmt_options *podfmt_options_copy(const podfmt_options *options);

typedef int32_t podfmt_level;
enum {
    PODFMT_LEVEL_PROGRESS = 0, /* the step of a long call; `offset` is how far it is, 0 to 1000 */
    PODFMT_LEVEL_NOTE = 1,     /* what was done or decided */
    PODFMT_LEVEL_WARNING = 2,
    PODFMT_LEVEL_ERROR = 3 /* a further cause of failure, beside the one that the call gives */
};

typedef int (*podfmt_listen_fn)(void *user, podfmt_level level, const podfmt_error *message);

/* `listen` hears from each call that is given these options, while that call runs, and can stop it.
 * It must not use the handles that the call was given. NULL removes it. */
PODFMT_API void podfmt_options_set_listener(podfmt_options *options, podfmt_listen_fn listen,
                                            void *user);

/* What a library that builds on this one needs in order to keep to the caller's options. */
typedef struct podfmt_context {
    podfmt_allocate_fn allocate; /* never NULL */
    podfmt_deallocate_fn deallocate;
    void *allocator_user;
    podfmt_listen_fn listen; /* or NULL */
    void *listener_user;
    const podfmt_file *twin; /* or NULL */
    /* As the options of these names. */
    int64_t max_input, max_memory;
    uint32_t body_set, lod;
} podfmt_context;

PODFMT_API void podfmt_options_get_context(const podfmt_options *options, podfmt_context *context);

#ifdef __cplusplus
}
#endif

#endif
