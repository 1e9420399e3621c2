/* The pictures of a set or a still, side by side in the order of the file. */
#include "draw/sheet.h"

#include "core/vector.h"

#include <inttypes.h>
#include <podfmt/fields.h>
#include <podfmt/views.h>
#include <stdio.h>
#include <string.h>

/* Pictures may share their pixels, so a small file can ask for any area. */
enum {
    MAX_PIXELS = MAX_SIDE * MAX_SIDE / 2
};
enum {
    GAP = 8,
    SAMPLES_A_SIDE = 4
};

struct album {
    const podfmt_file *file;
    const podfmt_options *options;
    const struct voice *voice;
    size_t count;
    bool is_still;
};

struct canvas {
    podfmt_image *image;
    uint8_t *rgba;
};

/* Rows of pictures, filled as lines are with words. */
struct shelves {
    uint64_t gap, room; /* a row ends before it passes `room` */
    uint64_t x, y;      /* of the last picture */
    uint64_t next_x, width, height;
};

/* False for a picture that cannot be shown; `error` then says why, unless it is only empty. */
static bool get_picture(const struct album *album, size_t index, podfmt_picture *picture,
                        podfmt_error *error)
{
    char path[32] = "bitmap";
    if (!album->is_still)
        snprintf(path, sizeof path, "pictures[%u]", (unsigned)index);
    error->code = PODFMT_OK;
    if (podfmt_get_picture(album->file, path, picture, error) != PODFMT_OK)
        return false;
    if (picture->width == 0 || picture->height == 0)
        return false;
    if (picture->pixels)
        return true;
    podfmt_error cause;
    uint8_t none;
    podfmt_picture_to_rgba(picture, &none, 0, &cause);
    error_set(error, cause.code, "%s cannot be shown: %s", path, cause.message);
    return false;
}

static struct shelves start_shelves(uint64_t gap, uint64_t room)
{
    return (struct shelves){.gap = gap, .room = room, .y = gap, .next_x = gap};
}

static void shelve(struct shelves *s, const podfmt_picture *picture)
{
    if (s->next_x > s->gap && s->next_x + picture->width + s->gap > s->room) {
        s->next_x = s->gap;
        s->y = s->height;
    }
    s->x = s->next_x;
    s->next_x += picture->width + s->gap;
    s->width = s->next_x > s->width ? s->next_x : s->width;
    uint64_t bottom = s->y + picture->height + s->gap;
    s->height = bottom > s->height ? bottom : s->height;
}

/* Finds the rows' room for a sheet of about the view's shape, and warns of what is left out. */
static podfmt_status plan(const struct album *album, const struct view *view,
                          struct shelves *shelves, podfmt_error *error)
{
    podfmt_picture picture;
    podfmt_error problem, last = {.code = PODFMT_OK};
    double area = 0, widest = 0;
    size_t shown = 0;
    for (size_t i = 0; i < album->count; i++) {
        if (get_picture(album, i, &picture, &problem)) {
            area += ((double)picture.width + GAP) * ((double)picture.height + GAP);
            widest = larger(picture.width, widest);
            shown++;
        } else if (problem.code != PODFMT_OK) {
            last = problem;
            problem.code = PODFMT_OK;
            if (album->count > 1 && !voice_pass(album->voice, PODFMT_LEVEL_WARNING, &problem))
                return error->code;
        }
    }
    if (shown == 0 && last.code != PODFMT_OK)
        return error_set(error, last.code, "%s", last.message);
    if (shown == 0)
        return error_set(error, PODFMT_ERROR_VALUE, "there is no picture in this file");
    /* Pictures are often of one size, so the room is rounded to whole columns of the widest. */
    double ideal = 1.1 * sqrt(area * view->width / view->height), column = widest + GAP;
    double room = larger(ideal, larger(round(ideal / column), 1) * column + GAP);
    *shelves = start_shelves(shown > 1 ? GAP : 0, (uint64_t)room);
    return PODFMT_OK;
}

static struct canvas blank(const struct album *album, uint32_t width, uint32_t height,
                           const uint8_t background[4])
{
    struct canvas canvas;
    canvas.image =
        podfmt_image_new(width, height, &canvas.rgba, album->options, album->voice->error);
    for (size_t i = 0; canvas.image && i < (size_t)width * height; i++)
        memcpy(canvas.rgba + i * 4, background, 4);
    return canvas;
}

static void paste(const struct album *album, const podfmt_picture *picture,
                  const struct shelves *at, struct canvas sheet)
{
    podfmt_error *error = album->voice->error;
    size_t row = (size_t)picture->width * 4;
    uint8_t *rgba;
    podfmt_image *image =
        podfmt_image_new(picture->width, picture->height, &rgba, album->options, error);
    if (image && podfmt_picture_to_rgba(picture, rgba, row * picture->height, error) == PODFMT_OK)
        for (size_t y = 0; y < picture->height; y++)
            memcpy(sheet.rgba + ((at->y + y) * sheet.image->width + at->x) * 4, rgba + y * row,
                   row);
    podfmt_image_free(image);
}

/* After a failure it may give an image all the same. */
static podfmt_image *draw_unscaled(const struct album *album, struct shelves shelves,
                                   const uint8_t background[4])
{
    podfmt_picture picture;
    podfmt_error ignored, *error = album->voice->error;
    struct shelves full = shelves;
    for (size_t i = 0; i < album->count; i++)
        if (get_picture(album, i, &picture, &ignored))
            shelve(&full, &picture);
    if ((double)full.width * (double)full.height > MAX_PIXELS) {
        error_set(error, PODFMT_ERROR_LIMIT,
                  "the pictures need a sheet of %" PRIu64 " x %" PRIu64
                  "; the renderer draws at most %d pixels",
                  full.width, full.height, MAX_PIXELS);
        return NULL;
    }
    struct canvas sheet = blank(album, (uint32_t)full.width, (uint32_t)full.height, background);
    for (size_t i = 0; sheet.image && i < album->count && !error->code; i++) {
        if (get_picture(album, i, &picture, &ignored)) {
            shelve(&shelves, &picture);
            paste(album, &picture, &shelves, sheet);
        }
    }
    return sheet.image;
}

/* The mean of a grid of samples, for pixel (x, y) of `from` scaled to `width` x `height`. */
static void sample(const podfmt_image *from, uint64_t x, uint64_t y, uint64_t width,
                   uint64_t height, uint8_t rgba[4])
{
    const uint64_t side = SAMPLES_A_SIDE;
    uint32_t sums[3] = {0}, alpha = 0;
    for (uint64_t j = 0; j < side; j++) {
        uint64_t row = (2 * (y * side + j) + 1) * from->height / (2 * side * height);
        for (uint64_t i = 0; i < side; i++) {
            uint64_t column = (2 * (x * side + i) + 1) * from->width / (2 * side * width);
            const uint8_t *pixel = from->rgba + (row * from->width + column) * 4;
            for (int c = 0; c < 3; c++)
                sums[c] += (uint32_t)pixel[c] * pixel[3];
            alpha += pixel[3];
        }
    }
    for (int c = 0; c < 3; c++)
        rgba[c] = (uint8_t)(alpha ? (sums[c] + alpha / 2) / alpha : 0);
    rgba[3] = (uint8_t)(alpha / (side * side));
}

/* As large as fits, in the middle. */
static void scale_into(const podfmt_image *from, const podfmt_image *to, uint8_t *rgba)
{
    double scale = smaller((double)to->width / from->width, (double)to->height / from->height);
    size_t width = (size_t)clamp(from->width * scale + 0.5, 1, to->width);
    size_t height = (size_t)clamp(from->height * scale + 0.5, 1, to->height);
    uint8_t *corner = rgba + ((to->height - height) / 2 * to->width + (to->width - width) / 2) * 4;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            sample(from, x, y, width, height, corner + (y * to->width + x) * 4);
}

podfmt_image *draw_sheet(const podfmt_file *file, const podfmt_options *options,
                         const struct voice *voice)
{
    struct album album = {.file = file, .options = options, .voice = voice};
    album.is_still = podfmt_get_count(file, "pictures", &album.count, NULL) != PODFMT_OK;
    album.count = album.is_still ? 1 : album.count;
    struct view view = view_of(options);
    struct shelves shelves = {0};
    if (plan(&album, &view, &shelves, voice->error) != PODFMT_OK)
        return NULL;
    podfmt_image *unscaled = draw_unscaled(&album, shelves, view.background);
    if (voice->error->code || !view.has_size)
        return unscaled;
    struct canvas scaled = blank(&album, view.width, view.height, view.background);
    if (scaled.image)
        scale_into(unscaled, scaled.image, scaled.rgba);
    podfmt_image_free(unscaled);
    return scaled.image;
}
