#ifndef CORE_OPTIONS_H
#define CORE_OPTIONS_H

#include "core/voice.h"

#include <podfmt/looks.h>

struct allocator {
    podfmt_allocate_fn allocate;
    podfmt_deallocate_fn release;
    void *user;
};

struct podfmt_options {
    struct allocator allocator;
    uint64_t max_input, max_memory;
    uint32_t body_set, layers, lod, partial;
    const podfmt_file *twin;
    podfmt_texture_fn find_texture;
    void *texture_user;
    podfmt_listen_fn listen;
    void *listener_user;
    struct choice_value *choices; /* NULL until one is made; only the caller's handle has them */
    char name[256];               /* without its folders, in upper case */
};

const podfmt_options *options_or_defaults(const podfmt_options *options);

/* A copy that may outlive the call: without the choices, the callbacks and the twin. */
podfmt_options options_to_keep(const podfmt_options *options);

/* Speaks to the options' listener. `error` is the call's own, and gets PODFMT_ERROR_STOPPED. */
static inline struct voice options_voice(const podfmt_options *options, podfmt_error *error)
{
    return (struct voice){options->listen, options->listener_user, error};
}

/* A copy that has the name of `path`, unless the caller gave one. */
podfmt_options options_named(const podfmt_options *options, const char *path);

/* The most memory, and the most work, for a file of this size. */
uint64_t options_budget(const podfmt_options *options, uint64_t file_size);

/* PODFMT_ERROR_LIMIT for a file that is too large. */
podfmt_status options_admit(const podfmt_options *options, uint64_t file_size, podfmt_error *error);

#endif
