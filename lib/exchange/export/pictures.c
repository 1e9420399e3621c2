/* Pictures and texture pages as PNG. */
#include "exchange/export/exported.h"
#include "exchange/media/media.h"
#include "exchange/writing/writers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FAR_OFF = 32 /* of 255, on average: a color that anybody sees to be another */
};

struct search {
    struct exported *e;
    struct list paths;
};

static int add_path(void *user, const char *path, const podfmt_picture *picture)
{
    struct search *search = user;
    const char *kept = job_text(&search->e->job, "%s", path);
    pool_push(&search->e->job.pool, &search->paths, (const void *)&kept, sizeof kept);
    uint64_t pixels = picture->pixels ? (uint64_t)picture->width * picture->height : 0;
    return !exported_spend(search->e, ITEM_COST + pixels);
}

/* Texts; none after a failure. */
static struct list find_pictures(struct exported *e, const podfmt_file *file)
{
    struct search search = {.e = e};
    podfmt_reader *reader = podfmt_reader_new(e->job.options);
    podfmt_reader_on_picture(reader, add_path);
    return run_reader(e, reader, file, &search) ? search.paths : (struct list){0};
}

struct image {
    uint8_t *rgba;
    uint32_t width, height;
};

static size_t image_size(const struct image *image)
{
    return (size_t)image->width * image->height * 4;
}

/* Of the width and the colors. Alpha does not count, since the games store none. */
static uint32_t image_checksum(struct image *image)
{
    for (size_t at = 3; at < image_size(image); at += 4)
        image->rgba[at] = 255;
    const uint8_t width[] = {(uint8_t)image->width, (uint8_t)(image->width >> 8)};
    return checksum(checksum(0, width, sizeof width), image->rgba, image_size(image));
}

/* The picture as the export shows it. `picture` gets the palette that was used. */
static bool show(struct exported *e, const podfmt_file *file, const char *path,
                 podfmt_picture *picture, struct image *image, podfmt_error *error)
{
    if (podfmt_get_picture(file, path, picture, error) != PODFMT_OK)
        return false;
    if (e->manifest.has_palette && picture->flags & PODFMT_PICTURE_ZERO_PALETTE) {
        memcpy(picture->palette, e->manifest.palette, sizeof picture->palette);
        picture->flags &= ~(uint32_t)PODFMT_PICTURE_ZERO_PALETTE;
    }
    *image = (struct image){.width = picture->width, .height = picture->height};
    size_t size = picture->pixels ? image_size(image) : 0;
    image->rgba = job_resize(&e->job, NULL, size, 1);
    return podfmt_picture_to_rgba(picture, image->rgba, size, error) == PODFMT_OK;
}

static void export_picture(struct exported *e, const podfmt_file *file, const char *path)
{
    const char *name = picture_file_name(&e->job, path, "");
    podfmt_picture picture;
    struct image image = {0};
    struct buffer png = {.job = &e->job};
    podfmt_error error;
    bool shown = show(e, file, path, &picture, &image, &error);
    if (!shown || image_size(&image) == 0) {
        voice_warn(&e->job.voice, "%s is only in " MANIFEST_NAME ": %s", path,
                   shown ? "it has no pixels" : error.message);
    } else if (add_png(&png, image.rgba, image.width, image.height)) {
        record_source(e, name, image_checksum(&image));
        exported_add(e, name, &png);
    }
    job_free(&e->job, image.rgba);
}

bool export_pictures(struct exported *e, const podfmt_file *file)
{
    struct list paths = find_pictures(e, file);
    for (uint32_t i = 0; i < paths.count && job_goes_well(&e->job); i++)
        export_picture(e, file, ((const char **)paths.items)[i]);
    return job_goes_well(&e->job);
}

/* One picture on its way back. */
struct repaint {
    const char *path, *name, *label;
    podfmt_picture picture;
    struct image old, painted;
};

static bool is_see_through(const struct image *image)
{
    for (size_t at = 3; at < image_size(image); at += 4)
        if (image->rgba[at] != 255)
            return true;
    return false;
}

static size_t stored_size(const podfmt_picture *picture)
{
    return (size_t)picture->width * picture->height * (picture->bits / 8);
}

static bool has_own_pixels(const podfmt_file *set, const char *path, const podfmt_picture *picture)
{
    podfmt_picture other;
    for (size_t i = 0; picture->pixels; i++) {
        char other_path[48];
        snprintf(other_path, sizeof other_path, "pictures[%zu]", i);
        if (podfmt_get_picture(set, other_path, &other, NULL) != PODFMT_OK)
            return true;
        if (strcmp(other_path, path) != 0 && other.pixels &&
            other.pixels < picture->pixels + stored_size(picture) &&
            picture->pixels < other.pixels + stored_size(&other))
            return false;
    }
    return false;
}

/* A picture is added to a set by copying another's line in file.json, and with it that one's
 * offset. So its PNG goes to new room at the end of the pixels. */
static bool make_room(struct job *job, podfmt_file *set, const char *path, podfmt_error *error)
{
    podfmt_picture picture;
    const uint8_t *pixels;
    size_t size;
    if (podfmt_get_picture(set, path, &picture, error) ||
        podfmt_get_bytes(set, "pixels", &pixels, &size, error))
        return false;
    if (has_own_pixels(set, path, &picture))
        return true;
    uint8_t *more = job_take(job, (uint64_t)size + stored_size(&picture), 1);
    if (more && size > 0)
        memcpy(more, pixels, size);
    bool ok = !podfmt_set_bytes(set, "pixels", more, size + stored_size(&picture), error) &&
              !podfmt_set_int(set, job_text(job, "%s.offset", path), (int64_t)size, error);
    job_free(job, more);
    return ok;
}

static bool check_size(struct job *job, const podfmt_file *file, struct repaint *repaint)
{
    const struct image *painted = &repaint->painted;
    podfmt_picture *picture = &repaint->picture;
    /* Why a picture cannot be shown is told later. */
    if (podfmt_get_picture(file, repaint->path, picture, NULL) != PODFMT_OK ||
        (painted->width == picture->width && painted->height == picture->height))
        return true;
    return job_refuse(
        job, PODFMT_ERROR_VALUE,
        "%s: it is %" PRIu32 " x %" PRIu32 " pixels, and must be %" PRIu32 " x %" PRIu32,
        repaint->label, painted->width, painted->height, picture->width, picture->height);
}

/* Whether there is something to apply. */
static bool prepare(struct exported *e, podfmt_file *file, struct repaint *repaint)
{
    struct job *job = &e->job;
    const char *name = repaint->name = picture_file_name(job, repaint->path, "");
    enum file_state state = file_state(e, name);
    if (state == FILE_ABSENT || state == FILE_SAME)
        return false;
    repaint->label = as_spelled(e, name);
    size_t size;
    struct image *painted = &repaint->painted;
    const uint8_t *png = file_bytes(e, name, &size);
    painted->rgba =
        decode_picture(job, repaint->label, png, size, &painted->width, &painted->height);
    if (!painted->rgba)
        return false;
    if (is_see_through(painted))
        voice_warn(&job->voice,
                   "%s: the game stores no transparency, so every pixel is taken as opaque",
                   repaint->label);
    if (source_is(e, name, image_checksum(painted)) || !check_size(job, file, repaint))
        return false;

    podfmt_error error;
    bool added = state == FILE_NEW && podfmt_file_layout(file)->kind == PODFMT_KIND_PICTURES;
    if ((added && !make_room(job, file, repaint->path, &error)) ||
        !show(e, file, repaint->path, &repaint->picture, &repaint->old, &error))
        return job_blame(job, repaint->label, &error);
    return !source_changed(e, name, image_checksum(&repaint->old)) ||
           changed_twice(e, name, repaint->path);
}

/* By how much the pixel's red, green or blue differs at most. */
static unsigned distance_at(const struct image *a, const struct image *b, size_t at)
{
    int most = 0;
    for (size_t c = at; c < at + 3; c++)
        most = abs(a->rgba[c] - b->rgba[c]) > most ? abs(a->rgba[c] - b->rgba[c]) : most;
    return (unsigned)most;
}

static void report(struct exported *e, const struct repaint *repaint, const struct image *stored)
{
    uint64_t count = 0, total = 0;
    unsigned most = 0;
    for (size_t at = 0; at < image_size(stored); at += 4) {
        unsigned moved = distance_at(&repaint->painted, stored, at);
        count += distance_at(&repaint->painted, &repaint->old, at) > 0;
        total += moved;
        most = moved > most ? moved : most;
    }
    unsigned mean = count ? (unsigned)((total + count / 2) / count) : 0;
    const char *moved =
        repaint->picture.bits > 8 || most == 0
            ? ""
            : job_text(&e->job,
                       "; the palette moved their colors by %u of 255 on average, and by up to %u",
                       mean, most);
    note_applied(e, job_text(&e->job, "%s: %s, %" PRIu64 " pixel%s%s", repaint->name, repaint->path,
                             count, plural(count), moved));
    if (repaint->picture.flags & PODFMT_PICTURE_ZERO_PALETTE)
        voice_warn(&e->job.voice,
                   "%s: the file has no palette, so a pixel's gray is its index and not its color "
                   "in the game",
                   repaint->label);
    else if (mean >= FAR_OFF)
        voice_warn(&e->job.voice, "%s: the file lacks the colors that were painted%s",
                   repaint->label, moved);
}

static bool apply(struct exported *e, podfmt_file *file, struct repaint *repaint)
{
    const struct image *painted = &repaint->painted;
    podfmt_error error;
    struct image before = {0}, after = {0};
    if (!show(e, file, repaint->path, &repaint->picture, &before, &error))
        return job_blame(&e->job, repaint->label, &error);
    if (memcmp(before.rgba, repaint->old.rgba, image_size(&before)) != 0)
        return job_refuse(&e->job, PODFMT_ERROR_VALUE,
                          "%s: %s is changed in two places: it shares its pixels with another "
                          "changed picture",
                          repaint->label, repaint->path);
    job_free(&e->job, before.rgba);
    const uint8_t *palette =
        repaint->picture.bits <= 8 ? (const uint8_t *)repaint->picture.palette : NULL;
    if (podfmt_set_picture(file, repaint->path, painted->rgba, painted->width, painted->height,
                           palette, &error) ||
        !show(e, file, repaint->path, &repaint->picture, &after, &error))
        return job_blame(&e->job, repaint->label, &error);
    report(e, repaint, &after);
    job_free(&e->job, after.rgba);
    return true;
}

static void forget(struct job *job, const struct repaint *repaint)
{
    job_free(job, repaint->old.rgba);
    job_free(job, repaint->painted.rgba);
}

void import_pictures(struct exported *e, podfmt_file *file)
{
    struct list paths = find_pictures(e, file), repaints = {0};
    /* All are compared with file.json before any is applied, since two may share their pixels. */
    for (uint32_t i = 0; i < paths.count && job_ok(&e->job); i++) {
        struct repaint repaint = {.path = ((const char **)paths.items)[i]};
        if (!prepare(e, file, &repaint) ||
            !pool_push(&e->job.pool, &repaints, &repaint, sizeof repaint))
            forget(&e->job, &repaint);
    }
    for (uint32_t i = 0; i < repaints.count && job_goes_well(&e->job); i++) {
        apply(e, file, (struct repaint *)repaints.items + i);
        forget(&e->job, (struct repaint *)repaints.items + i);
    }
}
