/* Makes cars of toys, and looks at them. */
#ifndef TESTS_MADE_CAR_H
#define TESTS_MADE_CAR_H

#include "support/expect.h"
#include "support/stand_ins.h"
#include "support/toy.h"

#include <math.h>
#include <stdio.h>

#define SPOT(x, y, z) ((struct spot){(float)(x), (float)(y), (float)(z)})
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define AS_MODELED CHOICES("scale", "1")
#define assert_about(value, expected, slack) assert_float_equal((value), (expected), (slack))

static const podfmt_layout bv4 = {.kind = PODFMT_KIND_CAR, .version = 4};

/* The notes and the warnings of the last call, a line each. */
static char notes[4096], warnings[4096];

static inline int listen(void *user, podfmt_level level, const podfmt_error *message)
{
    char *text = level == PODFMT_LEVEL_NOTE ? notes : warnings;
    size_t size = strlen(text);
    (void)user;
    if (level != PODFMT_LEVEL_PROGRESS)
        snprintf(text + size, sizeof notes - size, "%s\n", message->message);
    return 0;
}

/* `choices` are names and texts in turn, or NULL. */
static inline podfmt_options *choose(const char *const *choices)
{
    podfmt_options *options = options_for_name("folder/toy.bv4");
    podfmt_options_set_listener(options, listen, NULL);
    notes[0] = warnings[0] = '\0';
    for (; choices && *choices; choices += 2)
        assert_ok(podfmt_options_choose(options, choices[0], choices[1], &failure));
    return options;
}

/* NULL, with `failure`, if it cannot be made. */
static inline podfmt_file *try_making(struct toy *toy, podfmt_layout layout,
                                      const podfmt_file *donor, const podfmt_options *options)
{
    podfmt_scene *scene = toy_finish(toy, NULL);
    assert_non_null(scene);
    podfmt_file *car = podfmt_make(&layout, scene, donor, NULL, options, &failure);
    podfmt_scene_free(scene);
    return car ? lasting_file(car) : NULL;
}

static inline podfmt_file *car_of(struct toy *toy, const char *const *choices)
{
    podfmt_file *car = try_making(toy, bv4, NULL, choose(choices));
    assert_ok(car ? PODFMT_OK : failure.code);
    assert_no_warnings(car);
    return reloaded(car);
}

#define assert_not_made(toy, choices, code, words)                                                 \
    assert_no_handle(try_making(toy, bv4, NULL, choose(choices)), code, words)

static inline struct toy whole_toy(void)
{
    struct toy toy = toy_body();
    toy_wheels(&toy, (const char *[]){"a", "b", "c", "d"}, 12);
    return toy;
}

static inline size_t body_faces(const podfmt_file *car)
{
    size_t count = 0;
    for (int i = 0; i < 6; i++)
        count += count_at(car, spelled("body_sets[0].pieces[%d].mesh.faces", i));
    return count;
}

static inline size_t all_faces(const podfmt_file *car)
{
    size_t count = body_faces(car);
    for (int i = 0; i < 4; i++)
        count += count_at(car, spelled("wheels[%d].mesh.faces", i));
    return count;
}

/* Where toy_wheels puts them, in POD's axes and order, each turning on its center. */
static inline void assert_toy_wheels(const podfmt_file *car, double slack)
{
    for (int i = 0; i < 4; i++) {
        const char *wheel = spelled("params.wheels[%d]", i);
        assert_about(number_at(car, spelled("%s.position[0]", wheel)), i % 2 ? -1.1 : 1.3, 0.002);
        assert_about(number_at(car, spelled("%s.position[1]", wheel)), i < 2 ? -0.9 : 0.9, 0.002);
        assert_about(number_at(car, spelled("%s.radius", wheel)), 0.4, 0.002);
        assert_about(number_at(car, spelled("wheels[%d].box.center[0]", i)), 0, slack);
        assert_about(number_at(car, spelled("wheels[%d].box.extent[0]", i)), 0.4, slack);
    }
}

/* The color, as 0xRRGGBB, that the top of a scene has at a place; -1 where there is nothing. */
static inline int32_t color_in(const podfmt_scene *scene, double x, double z)
{
    size_t count, unused;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    int32_t rgb = -1;
    double top = -1e9;
    for (const podfmt_node *node = nodes; node < nodes + count; node++) {
        bool shown = node->role != PODFMT_ROLE_WHEEL && node->role < PODFMT_ROLE_START;
        for (size_t t = 0; t < node->triangle_count && shown; t++) {
            const uint32_t *at = node->indices + 3 * t;
            double shares[3], sum = 0, y = 0, uv[2] = {0, 0};
            for (size_t i = 0; i < 3; i++) {
                const float *a = node->positions + 3 * (size_t)at[(i + 1) % 3];
                const float *b = node->positions + 3 * (size_t)at[(i + 2) % 3];
                sum += shares[i] = (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z);
            }
            for (size_t i = 0; i < 3; i++) {
                y += shares[i] / sum * node->positions[3 * (size_t)at[i] + 1];
                uv[0] += shares[i] / sum * node->uvs[2 * (size_t)at[i]];
                uv[1] += shares[i] / sum * node->uvs[2 * (size_t)at[i] + 1];
            }
            if (!(shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0 && sum > 0 && y > top))
                continue;
            const podfmt_material *material =
                &podfmt_scene_materials(scene, &unused)[node->materials[t]];
            assert_true(material->image >= 0);
            const podfmt_image *page = &podfmt_scene_images(scene, &unused)[material->image];
            const uint8_t *texel = page->rgba + 4 * ((size_t)(uv[1] * page->height) * page->width +
                                                     (size_t)(uv[0] * page->width));
            rgb = texel[0] << 16 | texel[1] << 8 | texel[2];
            top = y;
        }
    }
    return rgb;
}

static inline void assert_top_color(const podfmt_file *car, double x, double z, int32_t expected)
{
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    int32_t rgb = color_in(scene, x, z);
    podfmt_scene_free(scene);
    assert_true(rgb >= 0);
    for (int shift = 0; shift < 24; shift += 8)
        assert_about(rgb >> shift & 255, expected >> shift & 255, 12);
}

/* Each failed allocation leaves it as it was. */
static inline void rebuild_past_failures(podfmt_file *car)
{
    struct bytes before = saved_bytes(car);
    podfmt_options *options = choose(NULL);
    struct heap heap = {0};
    heap_serve(&heap, options);
    while (heap = (struct heap){.fails_at = heap.fails_at + 1}, podfmt_rebuild(car, options, NULL))
        assert_saves_as(car, before);
    assert_true(heap.fails_at > 2 && heap.blocks == 0);
}

static inline int stop_in_time(void *left, podfmt_level level, const podfmt_error *message)
{
    (void)level;
    (void)message;
    return --*(size_t *)left == 0;
}

/* Fails allocation after allocation, and stops at message after message, in steps of `step`. */
static inline void assert_fails_cleanly(struct toy *toy, const podfmt_file *donor,
                                        const char *const *choices, size_t step)
{
    const podfmt_layout *layout = donor ? podfmt_file_layout(donor) : &bv4;
    podfmt_scene *scene = toy_finish(toy, NULL);
    podfmt_options *options = choose(choices);
    struct bytes expected =
        saved_bytes(lasting_file(podfmt_make(layout, scene, donor, NULL, options, NULL)));
    for (int stops = 0; stops < 2; stops++) {
        podfmt_file *made = NULL;
        struct heap heap;
        size_t at = 1;
        for (; !made; at += step) {
            size_t left = stops ? at : 0;
            heap = (struct heap){.fails_at = stops ? 0 : at};
            heap_serve(&heap, options);
            podfmt_options_set_listener(options, stop_in_time, &left);
            made = podfmt_make(layout, scene, donor, NULL, options, &failure);
            heap.fails_at = 0;
            if (made)
                assert_saves_as(made, expected);
            else
                assert_int_equal(failure.code, stops ? PODFMT_ERROR_STOPPED : PODFMT_ERROR_MEMORY);
            podfmt_file_free(made);
            assert_int_equal(heap.blocks, 0);
        }
        assert_true(at > 10);
    }
    podfmt_scene_free(scene);
}

#endif
