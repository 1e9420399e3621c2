#include "draw/view.h"

#include "core/model.h"

#include <podfmt/scene.h>
#include <string.h>

struct view view_of(const podfmt_options *options)
{
    const double *size = choice_numbers(options, "size"), *eye = choice_numbers(options, "eye");
    const double *background = choice_numbers(options, "background");
    struct view view = {.width = size ? (uint32_t)size[0] : 800,
                        .height = size ? (uint32_t)size[1] : 600,
                        .side = (int32_t)choice_number(options, "samples", 2) + 1,
                        .stand = (enum stand)choice_number(options, "view", FROM_AROUND),
                        .yaw = choice_number(options, "yaw", 0),
                        .pitch = choice_number(options, "pitch", 0),
                        .zoom = choice_number(options, "zoom", 1),
                        .show = (uint32_t)choice_number(options, "show", 0),
                        .background = {0xD4, 0xDC, 0xE8, 0xFF},
                        .reverse = choice_number(options, "reverse", 0) != 0,
                        .has_size = size,
                        .has_yaw = choice_numbers(options, "yaw"),
                        .has_pitch = choice_numbers(options, "pitch"),
                        .has_eye = eye};
    if (eye)
        memcpy(view.eye, eye, sizeof view.eye);
    for (int c = 0; background && c < 4; c++)
        view.background[c] = (uint8_t)background[c];
    return view;
}

uint32_t shown_roles(uint32_t roles, const struct view *view)
{
    static const struct {
        uint32_t show, role, other_way;
    } markers[] = {{SHOW_GRID, PODFMT_ROLE_START, PODFMT_ROLE_REVERSE_START},
                   {SHOW_CHECKPOINTS, PODFMT_ROLE_CHECKPOINT, PODFMT_ROLE_REVERSE_CHECKPOINT},
                   {SHOW_LINES, PODFMT_ROLE_LINE, PODFMT_ROLE_REVERSE_LINE}};
    uint32_t shown = UINT32_MAX;
    for (uint32_t i = 0; i < COUNT_OF(markers); i++) {
        uint32_t own = 1U << markers[i].role, other = 1U << markers[i].other_way;
        shown &= ~(own | other);
        if (view->show & markers[i].show)
            shown |= view->reverse && roles & other ? other : own;
    }
    return shown;
}
