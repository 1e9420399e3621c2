/* Models in memory, for the tests of podfmt_read_model. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "support/expect.h"

#include <math.h>
#include <podfmt/exchange.h>

/* What the last model gave. `said` has its warnings, each ended by a newline. */
struct reading {
    podfmt_folder *folder;
    podfmt_options *options;
    const podfmt_node *nodes;
    const podfmt_material *materials;
    const podfmt_image *images;
    size_t node_count, material_count, image_count;
    struct bytes said;
};

static struct reading model;

static inline int listen(void *user, podfmt_level level, const podfmt_error *message)
{
    (void)user;
    if (level == PODFMT_LEVEL_WARNING) {
        add_bytes(&model.said, message->message, strlen(message->message));
        add_bytes(&model.said, "\n", 1);
    }
    return 0;
}

static inline void free_folder(void *folder)
{
    podfmt_folder_free(folder);
}

static inline void free_scene(void *scene)
{
    podfmt_scene_free(scene);
}

/* Starts with an empty folder and the default options. */
static inline int start_reading(void **state)
{
    (void)state;
    model = (struct reading){
        .folder = kept_until_exit(podfmt_folder_new(NULL, NULL, NULL, NULL), free_folder),
        .options = options_with(PODFMT_OPTION_MAX_INPUT, 256 << 20)};
    podfmt_options_set_listener(model.options, listen, NULL);
    return 0;
}

static inline void put_bytes(const char *name, const void *data, size_t size)
{
    assert_ok(podfmt_folder_put(model.folder, name, data, size, &failure));
}

static inline void put_file(const char *name, const char *text)
{
    put_bytes(name, text, strlen(text));
}

/* One pixel. */
static inline void put_picture(const char *name, uint8_t red)
{
    const podfmt_image image = {.rgba = (const uint8_t[]){red, 0, 0, 255}, .width = 1, .height = 1};
    struct bytes png = {0};
    assert_ok(podfmt_write_picture(&image, write_to_bytes, &png, NULL, &failure));
    put_bytes(name, png.data, png.size);
}

/* Fills `model`, or `failure`. */
static inline podfmt_status read_named(const char *name)
{
    model.said = (struct bytes){.data = lasting_zeros(1)};
    podfmt_scene *scene = podfmt_read_model(model.folder, name, model.options, &failure);
    if (!scene)
        return failure.code;
    kept_until_exit(scene, free_scene);
    model.nodes = podfmt_scene_nodes(scene, &model.node_count);
    model.materials = podfmt_scene_materials(scene, &model.material_count);
    model.images = podfmt_scene_images(scene, &model.image_count);
    return PODFMT_OK;
}

static inline int count_down(void *left, podfmt_level level, const podfmt_error *message)
{
    (void)level, (void)message;
    return --*(int *)left == 0;
}

/* Fails each allocation in turn, and stops the call at each message. */
static inline void sweep_failures(const char *name)
{
    struct heap heap = {0};
    podfmt_options *options = podfmt_options_copy(model.options);
    heap_serve(&heap, options);
    int messages = 0;
    podfmt_options_set_listener(options, count_down, &messages);
    podfmt_scene *scene = podfmt_read_model(model.folder, name, options, &failure);
    assert_non_null(scene);
    podfmt_scene_free(scene);
    const int message_count = -messages;
    for (size_t call = 1, calls = heap.calls; call <= calls; call++) {
        heap = (struct heap){.fails_at = call};
        assert_no_handle(podfmt_read_model(model.folder, name, options, &failure), MEMORY, name);
        assert_int_equal(heap.blocks, 0);
    }
    heap.fails_at = 0;
    for (int stop = 1; stop <= message_count; stop++) {
        messages = stop;
        assert_no_handle(podfmt_read_model(model.folder, name, options, &failure), STOPPED, "");
        assert_int_equal(heap.blocks, 0);
    }
    podfmt_options_free(options);
}

/* NaN agrees with NaN. */
static inline bool are_near(const float *numbers, const double *expected, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++) {
        if (isnan(expected[i]) ? !isnan(numbers[i]) : !(fabs(numbers[i] - expected[i]) < 1e-4)) {
            print_error("number %zu is %g, not %g\n", i, numbers[i], expected[i]);
            return false;
        }
    }
    return numbers != NULL;
}

static inline bool has_indices(const podfmt_node *node, const uint32_t *expected, size_t count)
{
    return 3 * (size_t)node->triangle_count == count &&
           memcmp(node->indices, expected, count * sizeof *expected) == 0;
}

/* Each node as its path, its name, a colon, its triangles, a slash, its vertices and a space. */
static inline const char *outline(void)
{
    const char *text = "";
    for (const podfmt_node *node = model.nodes; node < model.nodes + model.node_count; node++)
        text = spelled("%s%s%s:%u/%u ", text, node->path, node->name, node->triangle_count,
                       node->vertex_count);
    return text;
}

#define assert_floats(numbers, ...) assert_true(are_near(numbers, ARRAY(double, __VA_ARGS__)))
#define assert_indices(node, ...) assert_true(has_indices(node, ARRAY(uint32_t, __VA_ARGS__)))
#define assert_said(text) assert_string_equal((const char *)model.said.data, text)

#endif
