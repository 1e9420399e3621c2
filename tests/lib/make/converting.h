/* Small cars and tracks, and their other versions. */
#ifndef TESTS_CONVERTING_H
#define TESTS_CONVERTING_H

#include "support/calls.h"
#include "support/scenes.h"

#define PAGE "textures.pages[0]"
#define FACE "sectors[0].mesh.faces[0]"
#define RETAIL PODFMT_RELEASE_RETAIL
#define OEM PODFMT_RELEASE_OEM

static struct witness *w;

static inline podfmt_file *converted(const podfmt_file *file, int32_t version, const char *release,
                                     const podfmt_file *donor, const podfmt_file *twin)
{
    w = new_witness();
    choose(w, "release", release);
    podfmt_options_set_twin(w->options, twin);
    podfmt_file *made = podfmt_convert(file, version, donor, w->options, &failure);
    assert_ok(made ? PODFMT_OK : failure.code);
    return reloaded(lasting_file(made));
}

/* Its page's texels are `low` and `high` in turn, in stripes of `width` across 256. */
static inline podfmt_file *striped_car(int32_t version, uint32_t low, uint32_t high, size_t width)
{
    podfmt_file *car = new_file(PODFMT_KIND_CAR, version, RETAIL);
    insert_items(car, "textures.pages", 0, 1);
    bool deep = version == 4;
    struct bytes pixels = {0};
    for (size_t i = 0; i < (deep ? 16384 : 65536); i++)
        add_numbers(&pixels, 1 + deep, &(int64_t){(i << deep) / width % 2 ? high : low}, 1);
    set_bytes(car, PAGE ".pixels", pixels.data, pixels.size);
    return car;
}

static inline void set_palette(podfmt_file *car, const char *colors, size_t size)
{
    set_bytes(car, "textures.palette", memcpy(lasting_zeros(768), colors, size), 768);
}

static inline uint32_t color_at(const podfmt_file *file, size_t x)
{
    podfmt_picture page;
    assert_ok(podfmt_get_picture(file, PAGE, &page, &failure));
    uint8_t *rgba = lasting_zeros(1 << 18);
    assert_ok(podfmt_picture_to_rgba(&page, rgba, 1 << 18, &failure));
    return (uint32_t)(rgba[4 * x] << 16 | rgba[4 * x + 1] << 8 | rgba[4 * x + 2]);
}

static inline podfmt_file *plain_track(int32_t version, podfmt_release release)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, version, release);
    insert_items(track, "sectors", 0, 1);
    insert_items(track, "textures.pages", 0, 1);
    put_face(track, "sectors[0].mesh",
             (podfmt_face){.corner_count = 3, .reflection = 5, .flags = 0x40020});
    return track;
}

#endif
