/* podfmt_set_scene on an SMX, and what it promises of any call. */
#include "support/scene_model.h"
#include "support/scenes.h"
#include "support/specimen.h"

#include <math.h>

#define ROUNDS 8

static const float square[12] = {50, 0, 50, 50, 0, 52, 52, 0, 52, 52, 0, 50};

/* Three objects of one red triangle, 10 m apart. The last is a checkpoint. */
static struct model *three_objects(const char *show)
{
    podfmt_file *smx = new_file(PODFMT_KIND_SMX, 0, 0);
    for (int i = 0; i < 3; i++) {
        struct item_path object = add_item(smx, "", "objects");
        for (int corner = 0; corner < 3; corner++)
            set_numbers(smx, add_item(smx, object.text, "points").text,
                        {"position[0]", 1000 + 10 * i + 2 * (corner == 1) + LOW_BIT},
                        {"position[1]", 2 * (corner == 2)}, {"bgra[2]", 200},
                        {"bgra[3]", 7 + corner});
        set_numbers(smx, add_item(smx, object.text, "triangles").text, {"points[1]", 1},
                    {"points[2]", 2}, {"reserved", 9});
    }
    put(smx, add_item(smx, "", "checkpoints").text, "", 2);
    return model_of(smx, show);
}

static void smx_object_takes_places_and_colors(void **state)
{
    (void)state;
    struct model *model = three_objects(NULL);
    node_raise(model_node(model, "object0"), -1002, 0, 2);
    ((float *)model_node(model, "object1")->colors)[2] = 1;
    assert_ok(model_store(model));
    assert_string_equal(model->notes.data,
                        "object0 changed: 1 face moved\nobject1 changed: 1 face recolored\n");
    assert_list(model->file, "objects[0].points[1].position", 1002 + LOW_BIT, 0, 2);
    assert_list(model->file, "objects[0].points[1].bgra", 0, 0, 200, 8);
    assert_list(model->file, "objects[0].center", 1001 + LOW_BIT, 1, 1);
    assert_near(number_at(model->file, "objects[0].radius"), sqrt(3));
    assert_number(model->file, "objects[0].triangles[0].reserved", 9);
    assert_list(model->file, "objects[1].points[0].bgra", 255, 0, 200, 7);
    assert_number(model->file, "objects[1].radius", 0);
}

static void smx_gains_and_loses_objects(void **state)
{
    (void)state;
    struct model *model = three_objects("all");
    node_shift(model_copy(model, "object1", "object1.001"), 0, 5, 0);
    model_add_quad(model, "Plane", square, model_add_material(model, "blue", 0x0000FF, 0), 1);
    model_add_quad(model, "Sign", square, model_add_material(model, "sign", 0x00FF00, 4), 0.75F);
    model_remove(model, "object0");
    node_shift(model_node(model, "checkpoint0"), 1, 0, 0);
    assert_ok(model_store(model));
    assert_count(model->file, "objects", 5);
    assert_list(model->file, "checkpoints", 1);
    assert_list(model->file, "objects[2].points[0].position", -50, 50, 0);
    assert_list(model->file, "objects[2].points[0].bgra", 255, 0, 0, 255);
    assert_list(model->file, "objects[3].points[0].bgra", 0, 255, 0, 255);
    assert_number(model->file, "objects[4].points[0].position[2]", 5);
    assert_warned(model, "Sign has a texture");
    assert_warned(model, "checkpoint0 has changed");

    model = three_objects(NULL);
    model_remove(model, "object2");
    assert_fails(model_store(model), VALUE,
                 "object2 is gone, but is one of the track's checkpoints");
}

static void strip_out(podfmt_node *node, uint32_t triangles)
{
    float *positions = lasting_zeros(triangles * sizeof(float[9]));
    uint32_t *indices = lasting_zeros(triangles * sizeof(uint32_t[3]));
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        uint32_t triangle = i / 3;
        positions[3 * (size_t)i] = (float)triangle / 8;
        positions[3 * (size_t)i + 1 + i % 2] = (float)(i % 3);
        indices[i] = i;
    }
    *node = (podfmt_node){node->name,
                          "",
                          positions,
                          .indices = indices,
                          .materials = lasting_zeros(4 * (size_t)triangles),
                          .vertex_count = 3 * triangles,
                          .triangle_count = triangles};
}

static void smx_object_holds_65536_points(void **state)
{
    (void)state;
    struct model *model = three_objects(NULL);
    strip_out(model_node(model, "object0"), 22000);
    assert_fails(model_store(model), VALUE, "object0 has 66000 points");
    model_node(model, "object0")->name = "Fence";
    assert_ok(model_store(model));
    assert_int_equal(count_at(model->file, "objects[2].triangles") +
                         count_at(model->file, "objects[3].triangles"),
                     22000);
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    struct model *model = model_of(two_sector_track(4, PODFMT_RELEASE_RETAIL), NULL);
    podfmt_file *track = model->file, *car = new_file(PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL);
    const podfmt_scene *own = model->exported, *composed = model_compose(model);
    assert_ok(podfmt_set_scene(track, own, own, 0, NULL, NULL));
    assert_fails(podfmt_set_scene(NULL, own, own, 0, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_set_scene(track, NULL, own, 0, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_set_scene(track, own, NULL, 0, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_set_scene(car, own, own, 0, NULL, &failure), VALUE, "podfmt_set_node");
    assert_fails(podfmt_set_scene(track, composed, own, 0, NULL, &failure), ARGUMENT,
                 "another file");
    assert_fails(podfmt_set_scene(track, own, own, PODFMT_SET_ALL_SETS, NULL, &failure), ARGUMENT,
                 "a flag");
    remove_items(track, "sectors[1].mesh.faces", 0, 1);
    assert_fails(podfmt_set_scene(track, own, own, 0, NULL, &failure), ARGUMENT, "before an edit");
}

/* Properties, on files with random content */

static podfmt_file *random_track(size_t index)
{
    static const char *const names[] = {"track-key-5ca8.BL4", "track-v3-oem.BL3",
                                        "track-v4-arcade.BL4", "track-v6-retail.BL6",
                                        "track-v9-retail.BL9"};
    return index < LENGTH(names) ? load_data(names[index]) : NULL;
}

static void unchanged_model_keeps_the_bytes_in_any_order_and_frame(void **state)
{
    (void)state;
    podfmt_file *track;
    for (size_t i = 0; (track = random_track(i)); i++) {
        struct model *model = model_of(track, "all");
        assert_unchanged(model);
        assert_no_warning(model);
        for (size_t n = 0; n < model->node_count; n++) {
            node_bake(&model->nodes[n]);
            node_reverse_order(&model->nodes[n]);
        }
        assert_unchanged(model);
        assert_no_warning(model);
    }
}

static void shake(struct model *model, uint32_t seed)
{
    for (size_t n = 0; n < model->node_count; n++) {
        podfmt_node *node = model_node(model, model->nodes[n].name);
        uint32_t luck = specimen_random(&seed) % 4;
        if (luck == 0 || node->role >= PODFMT_ROLE_START)
            node_shift(node, 1, 2, 3);
        else if (luck == 1 && node->triangle_count > 1)
            node_drop_triangle(node, specimen_random(&seed) % node->triangle_count);
        for (size_t v = 0; luck == 2 && node->role < PODFMT_ROLE_START && v < node->vertex_count;
             v += 3)
            ((float *)node->positions)[3 * v] += 2;
        if (specimen_random(&seed) % 2)
            node_reverse_order(node);
    }
}

/* The sum of each triangle's area vector times its middle, which no order or cutting changes. */
static double moment_of(const struct model *model)
{
    double sum = 0;
    for (size_t n = 0; n < model->node_count; n++) {
        const podfmt_node *node = &model->nodes[n];
        for (size_t t = 0; t < node->triangle_count && node->role == PODFMT_ROLE_GROUND; t++) {
            double a[3], b[3], c[3];
            corner_of(node, 3 * t, a);
            corner_of(node, 3 * t + 1, b);
            corner_of(node, 3 * t + 2, c);
            sum += (a[0] + b[0] + c[0] + a[1] + b[1] + c[1]) *
                   ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]));
        }
    }
    return sum;
}

static void changed_model_is_what_the_file_then_shows(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        struct model *model = model_of(random_track(seed % 5), "all");
        shake(model, seed);
        assert_ok(model_store(model));
        double wanted = moment_of(model), got = moment_of(model_of(model->file, NULL));
        assert_true(fabs(got - wanted) <= 1e-4 * fabs(wanted));
    }
}

static void garble(struct model *model, uint32_t seed)
{
    static const char *const names[] = {"sector0", "sector1.001", "hidden0",     "prop0_0",
                                        "start1",  "checkpoint0", "trail_easy0", "light0",
                                        "repair0", "clip0_0",     "object0",     ""};
    for (size_t n = 0; n < model->node_count; n++) {
        podfmt_node *node = model_node(model, model->nodes[n].name);
        uint32_t luck = specimen_random(&seed) % 48;
        if (luck == 0)
            node->name = names[specimen_random(&seed) % LENGTH(names)];
        else if (luck == 1)
            node->triangle_count = 0;
        else if (luck == 2)
            node->vertex_count = node->triangle_count = 0;
        else if (luck < 6)
            node->transform[specimen_random(&seed) % 12] = (float)(specimen_random(&seed) % 5) - 2;
        else if (luck == 6 && node->triangle_count)
            node_paint(node, specimen_random(&seed) % (uint32_t)model->material_count);
    }
}

static void any_model_is_stored_or_refused(void **state)
{
    (void)state;
    size_t count, stored = 0;
    const struct specimen *specimens = specimen_list(&count);
    for (uint32_t seed = 0; seed < ROUNDS * count; seed++) {
        const struct specimen *specimen = &specimens[seed % count];
        if (specimen->layout.kind != PODFMT_KIND_TRACK && specimen->layout.kind != PODFMT_KIND_SMX)
            continue;
        struct model *model = model_of(lasting_file(specimen_grow(specimen, seed, true)), "all");
        assert_unchanged(model);
        garble(model, seed);
        podfmt_status status = model_store(model);
        assert_true(status == PODFMT_OK || status == PODFMT_ERROR_VALUE);
        stored += model->notes.size > 0;
    }
    assert_true(stored > 5);
}

static int stop_at(void *left, podfmt_level level, const podfmt_error *message)
{
    (void)level;
    (void)message;
    return --*(int *)left == 0;
}

static void sweep_failures(struct model *model)
{
    struct heap *heap = lasting_zeros(sizeof *heap);
    podfmt_options *options = options_for_name("");
    heap_serve(heap, options);
    struct bytes before = saved_bytes(model->file);
    podfmt_file *file = podfmt_load_memory(before.data, before.size, options, &failure);
    const podfmt_scene *changed = model_compose(model);
    size_t held = heap->held;
    podfmt_status status = PODFMT_ERROR_MEMORY;
    for (int step = 1, left; step < 8; step++) {
        left = step;
        podfmt_options_set_listener(options, stop_at, &left);
        assert_int_equal(podfmt_set_scene(file, model->exported, changed, 0, options, NULL),
                         PODFMT_ERROR_STOPPED);
    }
    for (size_t call = 1; status == PODFMT_ERROR_MEMORY; call++) {
        assert_int_equal(heap->held, held);
        if (call % 16 == 1)
            assert_saves_as(file, before);
        heap->fails_at = heap->calls + call;
        status = podfmt_set_scene(file, model->exported, changed, 0, NULL, &failure);
        heap->fails_at = 0;
    }
    assert_ok(status);
    assert_ok(model_store(model));
    assert_saves_as(file, saved_bytes(model->file));
    podfmt_file_free(file);
    assert_int_equal(heap->blocks, 0);
}

static void call_that_is_stopped_or_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    struct model *model = model_of(random_track(3), "all");
    shake(model, 5);
    model_add_quad(model, "Sign", square, model_add_material(model, "sign", 0x00FF00, 4), 2);
    sweep_failures(model);

    model = three_objects("all");
    shake(model, 1);
    model_remove(model, "object0");
    for (int i = 0; i < 6; i++)
        model_add_quad(model, "Sign", square, 0, 1);
    sweep_failures(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smx_object_takes_places_and_colors),
        cmocka_unit_test(smx_gains_and_loses_objects),
        cmocka_unit_test(smx_object_holds_65536_points),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(unchanged_model_keeps_the_bytes_in_any_order_and_frame),
        cmocka_unit_test(changed_model_is_what_the_file_then_shows),
        cmocka_unit_test(any_model_is_stored_or_refused),
        cmocka_unit_test(call_that_is_stopped_or_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
