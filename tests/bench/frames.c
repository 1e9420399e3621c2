/* Times frames of the model on standard input, natively or in WebAssembly, for frames.sh.
 * Prints our best time in milliseconds and a checksum of our picture. The native build adds
 * llvmpipe's best time, and the percentage of pixels in which the two pictures differ. */
#include "llvmpipe.h"

#include <podfmt/podfmt.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    PIXELS = WIDTH * HEIGHT,
    SIZE = PIXELS * 4,
    ROUNDS = 10,
    FRAMES_A_ROUND = 10
};

/* Rounding moves a channel by less than this; another texel or face mostly moves it by more. */
enum {
    TOLERANCE = 8
};

static podfmt_stage *stage;
static podfmt_options *options;
static const uint8_t *ours;
static podfmt_error error;

static void require(bool holds)
{
    if (holds)
        return;
    fprintf(stderr, "frames: %s\n", error.message);
    exit(1);
}

static int64_t read_input(void *stream, void *buffer, size_t size)
{
    return (int64_t)fread(buffer, 1, size, stream);
}

static void open_model(void)
{
    podfmt_file *file = podfmt_load_stream(read_input, NULL, stdin, NULL, &error);
    podfmt_scene *scene = file ? podfmt_scene_new(file, NULL, &error) : NULL;
    require(scene);
    stage = podfmt_stage_new(scene, NULL, 0, NULL, &error);
    require(stage);
    bool has_start = podfmt_file_layout(file)->kind == PODFMT_KIND_TRACK;
    podfmt_scene_free(scene);
    podfmt_file_free(file);
    char size[32];
    snprintf(size, sizeof size, "%dx%d", WIDTH, HEIGHT);
    options = podfmt_options_new();
    require(!podfmt_options_choose(options, "size", size, &error) &&
            !podfmt_options_choose(options, "samples", "1", &error) &&
            !podfmt_options_choose(options, "view", has_start ? "start" : "overview", &error));
}

static void draw_ours(void)
{
    const podfmt_image *image = podfmt_stage_draw(stage, options, NULL, &error);
    require(image);
    ours = image->rgba;
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void time_round(void (*draw)(void), double *best)
{
    for (int i = 0; i < FRAMES_A_ROUND; i++) {
        double start = milliseconds();
        draw();
        *best = smaller(milliseconds() - start, *best);
    }
}

static unsigned checksum(void)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < SIZE; i++)
        sum = sum * 31 + ours[i];
    return sum;
}

#ifdef __wasi__
int main(void)
{
    open_model();
    double best = HUGE_VAL;
    for (int i = 0; i < ROUNDS; i++)
        time_round(draw_ours, &best);
    printf("%f %u\n", best, checksum());
    return 0;
}
#else
static double percent_unlike_ours(const uint8_t *rgba)
{
    int count = 0;
    for (size_t i = 0; i < SIZE; i += 4)
        count += abs(ours[i] - rgba[i]) > TOLERANCE || abs(ours[i + 1] - rgba[i + 1]) > TOLERANCE ||
                 abs(ours[i + 2] - rgba[i + 2]) > TOLERANCE;
    return 100.0 * count / PIXELS;
}

int main(void)
{
    static uint8_t theirs[SIZE];
    struct shot shot;
    open_model();
    const struct view view = view_of(options);
    const struct voice silent = {.error = &error};
    require(shot_begin(&shot, stage, &view, &silent));
    if (!llvmpipe_open(&shot, view.background, theirs)) {
        fputs("frames: OSMesa cannot draw with llvmpipe here\n", stderr);
        return 1;
    }
    double best = HUGE_VAL, their_best = HUGE_VAL;
    for (int i = 0; i < ROUNDS; i++) {
        time_round(draw_ours, &best);
        time_round(llvmpipe_draw, &their_best);
    }
    printf("%f %u %f %f\n", best, checksum(), their_best, percent_unlike_ours(theirs));
    return 0;
}
#endif
