/* Makes a car of either game, or a track, of a small scene. The input is 4 bytes of choices, and
 * then shapes of 8 bytes. For a track, each also gives a point of the line and one of the road. */
#include "harness.h"

#include "support/file_invariants.h"
#include "support/stand_ins.h"
#include "support/toy.h"
#include <podfmt/exchange.h>

enum {
    CHOICE_BYTES = 4,
    SHAPE_BYTES = 8,
    MOST_SHAPES = 40
};

const size_t script_size = 0;

static void add_shape(struct toy *toy, const uint8_t *bytes)
{
    static const char *const names[] = {"body", "wheel", "wheel_fl", "rear tire", "caliper", ""};
    static const float scales[] = {1, -1, 1e-20f, 1e30f, 0, 1e4f, 1, 1};
    const int8_t *n = (const int8_t *)bytes + 2;
    struct spot a = {(float)n[0] / 32, (float)n[1] / 32, (float)n[2] / 32};
    struct spot b = {(float)n[3] / 32, (float)n[4] / 32, (float)n[5] / 32};
    if (toy->node_count == 0 || (bytes[0] & 8 && toy->node_count < TOY_NODES - 2)) {
        float *transform = toy_node(toy, names[(bytes[0] >> 4) % 6])->transform;
        transform[0] = transform[5] = 1;
        transform[10] = scales[bytes[1] >> 5];
    }
    toy->material = (bytes[1] & 7u) % TOY_MATERIALS;
    toy->steering = (float)(bytes[1] >> 3 & 3) / 4;
    if ((bytes[0] & 7) == 0)
        toy_wheels(toy, NULL, 3 + bytes[2] % 16);
    else if ((bytes[0] & 7) == 1)
        toy_wheel(toy, a, b.x, b.y, 3 + bytes[7] % 16);
    else if ((bytes[0] & 7) == 2)
        toy_lump(toy, a, (struct spot){b.x + 0.01f, b.y + 0.01f, b.z + 0.01f}, 6);
    else if ((bytes[0] & 7) < 6)
        toy_box(toy, a, b);
    else
        toy_triangle(toy, a, b, (struct spot){a.y, b.z, b.x});
}

/* It is 8 units across at the most, like the shapes that stand in its way. */
static void add_course(struct toy *toy, const uint8_t *shapes, size_t count, uint8_t manner)
{
    struct spot line[MOST_SHAPES], road[MOST_SHAPES];
    for (size_t i = 0; i < count; i++) {
        const int8_t *n = (const int8_t *)shapes + i * SHAPE_BYTES + 2;
        road[i] = (struct spot){(float)n[0] / 32, (float)n[1] / 256, (float)n[2] / 32};
        line[i] = (struct spot){road[i].x + (float)n[3] / 256, (float)n[4] / 64, road[i].z};
    }
    toy_node(toy, "road");
    toy_road(toy, road, count, count - (count > 0 && manner & 1),
             0.25f * (float)(1 + (manner >> 1 & 3)));
    toy_line(toy, "lap", line, count);
}

static void choose(podfmt_options *options, const uint8_t *bytes)
{
    static const char *const axes[] = {NULL, NULL, "x", "y", "z", "-x", "-y", "-z"};
    static const char *const choices[8][2] = {
        {"triangles", "100"}, {"triangles", "300"}, {"pages", "1"},     {"scale", "1"},
        {"length", "100"},    {"wheels", "wheel*"}, {"without", "*e*"}, {"release", "oem"}};
    podfmt_options_choose(options, "forward", axes[bytes[0] & 7], NULL);
    podfmt_options_choose(options, "up", axes[bytes[0] >> 3 & 7], NULL);
    for (int i = 0; i < 8; i++)
        if (bytes[1] >> i & 1)
            podfmt_options_choose(options, choices[i][0], choices[i][1], NULL);
}

/* A new VOB may be the donor of its other variant, and may be rebuilt. */
static podfmt_file *make_vob(const podfmt_scene *scene, uint8_t bits, podfmt_options *options,
                             podfmt_error *error)
{
    podfmt_file *car = toy_donor();
    podfmt_set_real(car, "objects[1].position[1]", 1.5 - (bits & 7) / 3.0, NULL);
    podfmt_options_choose(options, "size", "128x128", NULL);
    for (int i = 0; car && i <= (bits >> 3 & 1); i++) {
        podfmt_file *donor = car;
        podfmt_options_choose(options, "variant", i ? "FXR" : bits & 16 ? "FXO" : NULL, NULL);
        car = podfmt_make(podfmt_file_layout(donor), scene, donor, NULL, options, error);
        podfmt_file_free(donor);
    }
    if (car && bits & 32 && podfmt_rebuild(car, options, error))
        keep_promise(error_broken_promise(error->code, error));
    return car;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < CHOICE_BYTES || size > CHOICE_BYTES + MOST_SHAPES * SHAPE_BYTES)
        return 0;
    struct toy toy = toy_start();
    toy.simplify = podfmt_simplify;
    toy.palette[TOY_PICTURE].flags = data[3] & 15u;
    for (size_t at = CHOICE_BYTES; at + SHAPE_BYTES <= size; at += SHAPE_BYTES)
        add_shape(&toy, data + at);
    bool is_track = data[2] & 128;
    if (is_track)
        add_course(&toy, data + CHOICE_BYTES, (size - CHOICE_BYTES) / SHAPE_BYTES, data[3] >> 4);
    podfmt_scene *scene = toy_finish(&toy, NULL);

    struct heap heap = {0};
    podfmt_options *options = podfmt_options_new();
    heap_serve(&heap, options);
    choose(options, data);
    if (is_track)
        podfmt_options_choose(options, "scale", data[1] & 8 ? "300" : "20", NULL);
    podfmt_layout layout = {.kind = is_track ? PODFMT_KIND_TRACK : PODFMT_KIND_CAR,
                            .version = 3 + data[2] % 7};
    podfmt_error error = {0};
    podfmt_file *made = !is_track && data[3] & 16
                            ? make_vob(scene, data[2], options, &error)
                            : podfmt_make(&layout, scene, NULL, NULL, options, &error);
    keep_promise(made ? edited_broken_promise(made) : error_broken_promise(error.code, &error));
    podfmt_file_free(made);
    keep_promise(heap.blocks ? "memory is left over" : NULL);
    podfmt_options_free(options);
    podfmt_scene_free(scene);
    return 0;
}
