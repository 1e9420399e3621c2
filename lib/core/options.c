#include "core/options.h"

#include "core/choices.h"
#include "core/error.h"
#include <inttypes.h>
#include <podfmt/scene.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIB = 1 << 20,
    MEMORY_PER_BYTE = 16
};

static void *allocate_by_default(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void release_by_default(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

static const podfmt_options defaults = {
    .allocator = {allocate_by_default, release_by_default, NULL},
    .max_input = (uint64_t)256 * MIB,
};

const podfmt_options *options_or_defaults(const podfmt_options *options)
{
    return options ? options : &defaults;
}

podfmt_options options_to_keep(const podfmt_options *options)
{
    podfmt_options kept = *options_or_defaults(options);
    kept.twin = NULL;
    kept.find_texture = NULL;
    kept.listen = NULL;
    kept.choices = NULL;
    return kept;
}

podfmt_options options_named(const podfmt_options *options, const char *path)
{
    podfmt_options named = *options_or_defaults(options);
    if (!named.name[0])
        podfmt_options_set_name(&named, path);
    return named;
}

uint64_t options_budget(const podfmt_options *options, uint64_t file_size)
{
    return options->max_memory ? options->max_memory : MEMORY_PER_BYTE * (file_size + MIB);
}

podfmt_status options_admit(const podfmt_options *options, uint64_t file_size, podfmt_error *error)
{
    if (file_size <= options->max_input)
        return PODFMT_OK;
    return error_set(error, PODFMT_ERROR_LIMIT,
                     "the file is larger than the limit of %" PRIu64
                     " bytes; PODFMT_OPTION_MAX_INPUT raises it",
                     options->max_input);
}

podfmt_options *podfmt_options_new(void)
{
    return podfmt_options_copy(NULL);
}

podfmt_options *podfmt_options_copy(const podfmt_options *options)
{
    podfmt_options *copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *options_or_defaults(options);
    if (choices_copy(&copy->choices))
        return copy;
    podfmt_options_free(copy);
    return NULL;
}

void podfmt_options_free(podfmt_options *options)
{
    if (options)
        choices_free(options->choices);
    free(options);
}

podfmt_status podfmt_options_set(podfmt_options *options, podfmt_option option, int64_t value,
                                 podfmt_error *error)
{
    static const struct {
        const char *name;
        int64_t low, high;
    } ranges[] = {
        [PODFMT_OPTION_MAX_INPUT] = {"the input limit", 1, INT32_MAX},
        [PODFMT_OPTION_MAX_MEMORY] = {"the memory limit", 0, INT64_MAX},
        [PODFMT_OPTION_BODY_SET] = {"the body set", 0, 2},
        [PODFMT_OPTION_LAYERS] = {"the mask of layers", 0, UINT32_MAX},
        [PODFMT_OPTION_LOD] = {"the LOD", 0, 2},
        [PODFMT_OPTION_PARTIAL] = {"partial loading", 0, 1},
    };
    if (!options)
        return error_null(error);
    if (option < PODFMT_OPTION_MAX_INPUT || option > PODFMT_OPTION_PARTIAL)
        return error_set(error, PODFMT_ERROR_ARGUMENT, "there is no option %" PRId32, option);
    if (value < ranges[option].low || value > ranges[option].high)
        return error_set(error, PODFMT_ERROR_ARGUMENT,
                         "%s is from %" PRId64 " to %" PRId64 ", not %" PRId64, ranges[option].name,
                         ranges[option].low, ranges[option].high, value);

    if (option == PODFMT_OPTION_MAX_INPUT)
        options->max_input = (uint64_t)value;
    else if (option == PODFMT_OPTION_MAX_MEMORY)
        options->max_memory = (uint64_t)value;
    else if (option == PODFMT_OPTION_BODY_SET)
        options->body_set = (uint32_t)value;
    else if (option == PODFMT_OPTION_LAYERS)
        options->layers = (uint32_t)value;
    else if (option == PODFMT_OPTION_PARTIAL)
        options->partial = (uint32_t)value;
    else
        options->lod = (uint32_t)value;
    return PODFMT_OK;
}

void podfmt_options_set_name(podfmt_options *options, const char *name)
{
    if (!options)
        return;
    const char *start = name ? name : "", *end = start;
    for (; *end; end++)
        if (*end == '/' || *end == '\\')
            start = end + 1;
    if ((size_t)(end - start) >= sizeof options->name)
        start = end - (sizeof options->name - 1);

    char *out = options->name;
    for (; start < end; start++)
        *out++ = (char)(*start >= 'a' && *start <= 'z' ? *start - 'a' + 'A' : *start);
    *out = '\0';
}

void podfmt_options_set_allocator(podfmt_options *options, podfmt_allocate_fn allocate,
                                  podfmt_deallocate_fn deallocate, void *user)
{
    if (options)
        options->allocator = allocate && deallocate ? (struct allocator){allocate, deallocate, user}
                                                    : defaults.allocator;
}

void podfmt_options_set_twin(podfmt_options *options, const podfmt_file *twin)
{
    if (options)
        options->twin = twin;
}

void podfmt_options_set_listener(podfmt_options *options, podfmt_listen_fn listen, void *user)
{
    if (options) {
        options->listen = listen;
        options->listener_user = user;
    }
}

void podfmt_options_get_context(const podfmt_options *options, podfmt_context *context)
{
    options = options_or_defaults(options);
    if (context)
        *context = (podfmt_context){.allocate = options->allocator.allocate,
                                    .deallocate = options->allocator.release,
                                    .allocator_user = options->allocator.user,
                                    .listen = options->listen,
                                    .listener_user = options->listener_user,
                                    .twin = options->twin,
                                    .max_input = (int64_t)options->max_input,
                                    .max_memory = (int64_t)options->max_memory,
                                    .body_set = options->body_set,
                                    .lod = options->lod};
}
