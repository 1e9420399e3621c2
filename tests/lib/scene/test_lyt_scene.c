#include "support/scenes.h"

#include <math.h>
#include <podfmt/draw.h>
#include <string.h>

/* At 10 m along the file's x, 20 m along its y, and 5 m up. */
static podfmt_file *layout_of(int index, int flags, int heading)
{
    podfmt_file *lyt = blank_model(PODFMT_KIND_LYT, 0);
    const char *names[] = {"x", "y", "z", "flags", "index", "heading"};
    const int values[] = {160, 320, 20, flags, index, heading};
    add_item(lyt, "", "objects");
    for (size_t i = 0; i < 6; i++)
        put(lyt, "objects[0]", names[i], values[i]);
    return lyt;
}

/* The node's bounds, in the file's axes and from the object's place. Frees the file. */
static void assert_shape(podfmt_file *lyt, const char *name, uint32_t role, const double *low,
                         const double *high)
{
    podfmt_scene *scene = scene_with(lyt, 0, 0);
    const podfmt_node *node = node_named(scene, name);
    double least[3] = {1e9, 1e9, 1e9}, most[3] = {-1e9, -1e9, -1e9};
    for (size_t i = 0; i < 3 * (size_t)node->triangle_count; i++) {
        double at[3];
        corner_of(node, i, at);
        const double own[] = {-at[0] - 10, at[2] - 20, at[1] - 5};
        for (size_t axis = 0; axis < 3; axis++) {
            least[axis] = fmin(least[axis], own[axis]);
            most[axis] = fmax(most[axis], own[axis]);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(least[axis], low[axis]);
        assert_near(most[axis], high[axis]);
    }
    assert_int_equal(node->role, role);
    assert_string_equal(node->path, "objects[0]");
    finish(lyt, scene);
}

static void concrete_has_the_sizes_of_its_flags(void **state)
{
    (void)state;
    const uint32_t prop = PODFMT_ROLE_PROP;
    assert_shape(layout_of(172, 0x0D, 128), "concrete0", prop, POINT(-2, -8, 0), POINT(2, 8, 0.25));
    assert_shape(layout_of(172, 0x0D, 192), "concrete0", prop, POINT(-8, -2, 0), POINT(8, 2, 0.25));
    assert_shape(layout_of(172, 0xF0, 128), "concrete0", prop, POINT(-1, -0.25, -1),
                 POINT(1, 0, 1));
    assert_shape(layout_of(173, 0x30, 128), "concrete0", prop, POINT(-1, -1, 0), POINT(1, 1, 1.25));
    assert_shape(layout_of(174, 0xF6, 128), "concrete0", prop, POINT(-0.125, -2, 0),
                 POINT(0.125, 2, 4));
    assert_shape(layout_of(175, 0x77, 128), "concrete0", prop, POINT(-0.5, -0.25, 0),
                 POINT(0.5, 0.25, 2));
    assert_shape(layout_of(179, 0xF4, 128), "concrete0", prop, POINT(0, 0, 0), POINT(4, 4, 0.25));
}

static void start_checkpoints_and_circles_are_markers(void **state)
{
    (void)state;
    const uint32_t gate = PODFMT_ROLE_CHECKPOINT;
    assert_shape(layout_of(0, 6 << 2, 128), "finish0", gate, POINT(-6, 0, 0), POINT(6, 0, 4));
    assert_shape(layout_of(0, 6 << 2 | 2, 64), "checkpoint0", gate, POINT(0, -6, 0),
                 POINT(0, 6, 4));
    assert_shape(layout_of(252, 3 << 2, 0), "checkpoint0", gate, POINT(-3, 0, 0), POINT(3, 0, 4));
    assert_shape(layout_of(255, 9 << 2, 7), "circle0", gate, POINT(-9, -9, 0), POINT(9, 9, 1));
    for (int index = 0; index <= 184; index += 184) {
        podfmt_file *lyt = layout_of(index, 0, 192);
        podfmt_scene *scene = scene_with(lyt, 0, 0);
        const podfmt_node *start = node_named(scene, "start0");
        assert_int_equal(start->role, PODFMT_ROLE_START);
        assert_near(start->transform[2], 1); /* the file's -x is the scene's +x */
        finish(lyt, scene);
    }
}

static void old_layout_has_signed_heights_and_flags_its_control_objects(void **state)
{
    (void)state;
    podfmt_file *lyt = layout_of(20, 0x80 | 6 << 2, 128);
    put(lyt, "", "minor_revision", 3);
    put(lyt, "objects[0]", "z", 252);
    assert_shape(lyt, "finish0", PODFMT_ROLE_CHECKPOINT, POINT(-6, 0, -6), POINT(6, 0, -2));
}

static void every_known_index_has_a_shape_which_its_copies_share(void **state)
{
    (void)state;
    podfmt_file *lyt = blank_model(PODFMT_KIND_LYT, 0);
    for (int i = 0; i < 512; i++)
        put(lyt, add_item(lyt, "", "objects").text, "index", i % 256);
    podfmt_scene *scene = scene_with(lyt, 0, 0);
    assert_int_equal(node_count(scene), 2 * (1 + 188 + 1 + 4));
    assert_ptr_equal(node_named(scene, "cone20")->positions,
                     node_named(scene, "cone276")->positions);
    assert_scene_warns(scene, "objects[1] is of no known kind");
    finish(lyt, scene);
}

/* A road at a height of 1 m, under a bridge at 9 m. */
static podfmt_file *road_and_bridge(void)
{
    podfmt_file *smx = blank_model(PODFMT_KIND_SMX, 0);
    for (int height = 1; height <= 9; height += 8) {
        struct item_path object = add_item(smx, "", "objects");
        const double corners[3][3] = {{5, 15, height}, {17, 15, height}, {10, 27, height}};
        for (size_t i = 0; i < 3; i++)
            put_all(smx, add_item(smx, object.text, "points").text, "position", corners[i], 3);
        put_all(smx, add_item(smx, object.text, "triangles").text, "points", POINT(0, 1, 2), 3);
    }
    return smx;
}

/* Whether a vehicle with these flags and this z is drawn as one that floats at `height`. */
static bool is_drawn_at(int flags, int z, int height)
{
    podfmt_file *track = road_and_bridge();
    podfmt_options *options = podfmt_options_new();
    podfmt_options_choose(options, "size", "48x48", NULL);
    podfmt_image *images[2];
    for (int i = 0; i < 2; i++) {
        podfmt_file *lyt = layout_of(124, i ? 0x80 : flags, 128);
        const podfmt_file *with = lyt;
        put(lyt, "objects[0]", "z", i ? 4 * height : z);
        images[i] = podfmt_draw(track, &with, 1, options, NULL);
        assert_non_null(images[i]);
        podfmt_file_free(lyt);
    }
    bool same = memcmp(images[0]->rgba, images[1]->rgba, (size_t)48 * 48 * 4) == 0;
    podfmt_image_free(images[0]);
    podfmt_image_free(images[1]);
    podfmt_options_free(options);
    podfmt_file_free(track);
    return same;
}

static void object_comes_to_lie_on_the_first_ground_from_2_m_above(void **state)
{
    (void)state;
    assert_true(is_drawn_at(0, 240, 9));
    assert_true(is_drawn_at(0, 30, 9));
    assert_true(is_drawn_at(0, 26, 1));
    assert_true(is_drawn_at(0, 0, 1));
    assert_false(is_drawn_at(0x80, 26, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concrete_has_the_sizes_of_its_flags),
        cmocka_unit_test(start_checkpoints_and_circles_are_markers),
        cmocka_unit_test(old_layout_has_signed_heights_and_flags_its_control_objects),
        cmocka_unit_test(every_known_index_has_a_shape_which_its_copies_share),
        cmocka_unit_test(object_comes_to_lie_on_the_first_ground_from_2_m_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
