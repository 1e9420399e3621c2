/* From files to a picture, in one call. */
#include "draw/cast.h"
#include "draw/sheet.h"
#include "draw/shot.h"

#include <podfmt/kinds.h>

static podfmt_image *draw_scenes(struct cast *cast)
{
    podfmt_stage *stage =
        podfmt_stage_new(cast->scenes[0], (const podfmt_scene *const *)cast->scenes + 1,
                         cast->count - 1, cast->options, &cast->error);
    struct view view = view_of(cast->options);
    struct shot shot;
    uint8_t *rgba;
    podfmt_image *image = NULL;
    if (stage && shot_begin(&shot, stage, &view, &cast->voice))
        image = podfmt_image_new(view.width, view.height, &rgba, cast->options, &cast->error);
    if (image)
        shot_take(&shot, &view, rgba);
    podfmt_stage_free(stage);
    return image;
}

podfmt_image *podfmt_draw(const podfmt_file *file, const podfmt_file *const *with,
                          size_t with_count, const podfmt_options *options, podfmt_error *error)
{
    struct cast cast;
    podfmt_image *image = NULL;
    if (cast_start(&cast, file, with, with_count, options)) {
        if (cast.traits & PODFMT_TRAIT_SHEET)
            image = draw_sheet(file, cast.options, &cast.voice);
        else if (cast_make_scenes(&cast))
            image = draw_scenes(&cast);
    }
    if (cast_end(&cast, error) == PODFMT_OK)
        return image;
    podfmt_image_free(image);
    return NULL;
}
