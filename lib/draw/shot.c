#include "draw/shot.h"

#include "draw/pixel.h"

#include "core/bytes.h"
#include "core/model.h"

#include <inttypes.h>
#include <string.h>

static void free_buffer(podfmt_stage *stage, const struct buffer *buffer)
{
    const struct allocator *allocator = &stage->arena.allocator;
    if (buffer->items)
        allocator->release(allocator->user, buffer->items, buffer->size);
    stage->arena.held -= buffer->size;
}

void free_buffers(podfmt_stage *stage)
{
    const struct workspace *w = stage->workspace;
    const struct buffer *buffers[] = {&w->pieces, &w->glass, &w->band_starts, &w->band,
                                      &w->picture};
    for (uint32_t i = 0; i < COUNT_OF(buffers); i++)
        free_buffer(stage, buffers[i]);
}

bool grow_buffer(const struct shot *shot, struct buffer *buffer, uint64_t size)
{
    struct arena *arena = &shot->stage->arena;
    uint64_t limit = least_of(arena->limit, PTRDIFF_MAX);
    if (size > limit - arena->held) {
        error_set(shot->voice->error, PODFMT_ERROR_LIMIT,
                  "drawing this needs more memory than the limit of %" PRIu64
                  " bytes; PODFMT_OPTION_MAX_MEMORY raises it",
                  limit);
        return false;
    }
    size_t room = (size_t)least_of(size + buffer->size, limit - arena->held);
    void *items = arena->allocator.allocate(arena->allocator.user, room);
    if (!items) {
        error_set(shot->voice->error, PODFMT_ERROR_MEMORY, "out of memory");
        return false;
    }
    if (buffer->items)
        memcpy(items, buffer->items, buffer->size);
    free_buffer(shot->stage, buffer);
    arena->held += room;
    *buffer = (struct buffer){items, room};
    return true;
}

static uint32_t multiplied_by_alpha(const uint8_t rgba[4])
{
    uint8_t product[4] = {0, 0, 0, rgba[3]};
    for (int c = 0; c < 3; c++)
        product[c] = (uint8_t)((rgba[c] * rgba[3] + 127) / 255);
    return pixel_of(product);
}

static void divide_by_alpha(uint8_t *rgba, size_t count)
{
    for (uint8_t *pixel = rgba; pixel < rgba + count * 4; pixel += 4) {
        unsigned alpha = pixel[3];
        for (int c = 0; c < 3 && alpha > 0 && alpha < 255; c++)
            pixel[c] = (uint8_t)(pixel[c] >= alpha ? 255 : (pixel[c] * 255U + alpha / 2) / alpha);
    }
}

bool shot_begin(struct shot *shot, podfmt_stage *stage, const struct view *view,
                const struct voice *voice)
{
    *shot = (struct shot){.stage = stage,
                          .voice = voice,
                          .workspace = stage->workspace,
                          .side = view->side,
                          .width = (int32_t)view->width * view->side,
                          .height = (int32_t)view->height * view->side,
                          .roles = shown_roles(stage->roles, view)};
    if (place_camera(stage, view, &shot->camera, voice->error) != PODFMT_OK)
        return false;
    shot_aim_lights(shot);
    memset(stage->workspace->kept_triangles, 0xFF, sizeof stage->workspace->kept_triangles);
    return shot_project(shot);
}

bool shot_take(struct shot *shot, const struct view *view, uint8_t *rgba)
{
    if (!shot_raster(shot, multiplied_by_alpha(view->background), rgba))
        return false;
    if (view->background[3] < 255)
        divide_by_alpha(rgba, (size_t)view->width * view->height);
    return true;
}

const podfmt_image *podfmt_stage_draw(podfmt_stage *stage, const podfmt_options *options,
                                      podfmt_camera *camera, podfmt_error *error)
{
    if (!stage) {
        error_null(error);
        return NULL;
    }
    podfmt_error failure = {0};
    struct voice voice = options_voice(options_or_defaults(options), &failure);
    struct view view = view_of(options);
    struct shot shot;
    uint8_t *rgba = NULL;
    if (shot_begin(&shot, stage, &view, &voice))
        rgba = reserve(&shot, &stage->workspace->picture, (size_t)view.width * view.height, 4);
    if (!rgba || !shot_take(&shot, &view, rgba)) {
        error_pass(error, &failure);
        return NULL;
    }
    if (camera)
        describe_camera(stage, &shot.camera, view.zoom, camera);
    stage->picture = (podfmt_image){"", "", rgba, view.width, view.height};
    return &stage->picture;
}
