/* A picture that belongs to the caller. */
#include "core/arena.h"

#include <podfmt/scene.h>

struct owned_image {
    podfmt_image image;
    struct arena arena;
};

podfmt_image *podfmt_image_new(uint32_t width, uint32_t height, uint8_t **rgba,
                               const podfmt_options *options, podfmt_error *error)
{
    if (!rgba) {
        error_null(error);
        return NULL;
    }
    options = options_or_defaults(options);
    uint64_t pixels = (uint64_t)width * height;
    uint64_t size = pixels > INT64_MAX / 4 ? INT64_MAX : sizeof(struct owned_image) + 4 * pixels;
    struct arena arena;
    arena_start(&arena, &options->allocator, options_budget(options, options->max_input), 0);
    struct owned_image *owned = arena_take_zeroed(&arena, size, error);
    if (!owned)
        return NULL;
    *rgba = (uint8_t *)(owned + 1);
    *owned = (struct owned_image){{"", "", *rgba, width, height}, arena};
    return &owned->image;
}

void podfmt_image_free(podfmt_image *image)
{
    if (image)
        arena_free(&((struct owned_image *)image)->arena);
}
