/* podfmt_set_scene on props and animated objects. */
#include "places.h"

#define FIRST "scenery.by_sector[0].items[0]"

static const podfmt_face leaf = {.corner_count = 4, .paint = 0x00FF00, .flags = 1};

static void add_prop(podfmt_file *track)
{
    set_text(track, "scenery.source", "trees");
    insert_items(track, "scenery.props", 0, 1);
    insert_items(track, "scenery.props[0].textures.pages", 0, 1);
    put_face(track, "scenery.props[0].mesh", leaf);
    insert_items(track, "scenery.by_sector[0].items", 0, 2);
    put_place(track, FIRST ".position", 1005, 2005);
    put_place(track, "scenery.by_sector[0].items[1].position", 1005, 2015);
    insert_items(track, FIRST ".triggers", 0, 1);
}

static struct model *two_trees(void)
{
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    add_prop(track);
    return model_of(track, NULL);
}

static void moved_and_turned_prop_changes_its_placement(void **state)
{
    (void)state;
    for (int baked = 0; baked < 2; baked++) {
        struct model *model = two_trees();
        node_shift(model_node(model, "prop0_0"), 0, 0, 3);
        node_turn(model_node(model, "prop0_1"), QUARTER);
        for (size_t i = 0; baked && i < model->node_count; i++)
            node_bake(&model->nodes[i]);
        assert_ok(model_store(model));
        assert_string_equal(model->notes.data, "prop0_0 was moved\nprop0_1 was moved\n");
        assert_list(model->file, FIRST ".position", 1008, 2005 + LOW_BIT, 500);
        assert_rotation(model->file, FIRST, UPRIGHT);
        assert_rotation(model->file, "scenery.by_sector[0].items[1]", QUARTER_LEFT);
    }
}

static void prop_goes_to_the_sector_under_it_or_to_all(void **state)
{
    (void)state;
    struct model *model = two_trees();
    node_shift(model_copy(model, "prop0_0", "prop0_0.001"), 0, 0, 25);
    node_shift(model_copy(model, "prop0_0", "prop0_77"), 0, 0, 1);
    node_turn(model_node(model, "prop0_0"), QUARTER);
    node_shift(model_node(model, "prop0_0"), 0, 0, -900);
    model_remove(model, "prop0_1");
    assert_ok(model_store(model));
    assert_noted(model, "prop0_1 is gone, and was removed");
    assert_count(model->file, "scenery.by_sector[0].items", 1);
    assert_number(model->file, FIRST ".position[0]", 1006);
    assert_number(model->file, "scenery.by_sector[1].items[0].position[0]", 1030);
    assert_rotation(model->file, "scenery.by_sector[1].items[0]", UPRIGHT);
    set_number(model->file, "scenery.global.items[0].triggers[0][1]", 7);
    assert_number(model->file, "scenery.by_sector[1].items[0].triggers[0][1]", 0);
}

static void prop_reshaped_everywhere_changes_the_prop(void **state)
{
    (void)state;
    struct model *model = two_trees();
    insert_items(model->file, "scenery.props[0].contacts", 0, 1);
    node_raise(model_node(model, "prop0_0"), 1, 2, 3);
    node_raise(model_node(model, "prop0_1"), 1, 2, 3);
    node_bake(model_node(model, "prop0_1"));
    assert_ok(model_store(model));
    assert_string_equal(model->notes.data, "prop0_0 changed, and prop0 with it: 1 face moved\n");
    assert_list(model->file, "scenery.props[0].mesh.vertices[2]", 2, 1, 3);
    assert_number(model->file, "scenery.props[0].box.extent[2]", 1.5);
    assert_warned(model, "keeps the contacts");
}

static void prop_scaled_or_painted_once_becomes_another(void **state)
{
    (void)state;
    struct model *model = two_trees();
    model_node(model, "prop0_0")->transform[10] = 2;
    podfmt_node *painted = model_copy(model, "prop0_1", "prop0_1.001");
    node_paint(painted, model_add_material(model, "bark", 0xFF0000, 8));
    assert_ok(model_store(model));
    assert_noted(model, "prop0_0 differs from the other copies of prop0, and has become prop1");
    assert_numbers(model->file, "scenery", {"props[0].mesh.vertices[1][0]", 2},
                   {"props[1].mesh.vertices[1][0]", 4}, {"by_sector[0].items[0].prop", 1},
                   {"by_sector[0].items[1].prop", 0}, {"by_sector[0].items[2].prop", 2});
    assert_rotation(model->file, FIRST, UPRIGHT);
    assert_count(model->file, "scenery.props[0].textures.pages[0].regions", 0);
    assert_true(number_at(model->file, "scenery.props[2].mesh.faces[0].flags") == 1);
}

static void placement_that_shears_can_still_be_moved(void **state)
{
    (void)state;
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    add_prop(track);
    set_number(track, FIRST ".rotation[1]", 0.5);
    struct model *model = model_of(track, NULL);
    podfmt_node *node = model_node(model, "prop0_0");
    node_bake(node);
    node_turn(node, QUARTER);
    node_shift(node, 1000, 0, 3010);
    assert_ok(model_store(model));
    assert_string_equal(model->notes.data, "prop0_0 was moved\n");
    assert_rotation(track, FIRST, (const double[]){0, -1, 0, 1, 0.5, 0, 0, 0, 1});
}

static struct model *windmill(void)
{
    podfmt_file *track = two_sector_track(4, PODFMT_RELEASE_RETAIL);
    set_text(track, "animation.source", "mills");
    insert_items(track, "animation.clips", 0, 1);
    insert_items(track, "animation.clips[0].mesh_parts", 0, 1);
    insert_items(track, "animation.clips[0].mesh_parts[0].meshes", 0, 2);
    put_face(track, "animation.clips[0].mesh_parts[0].meshes[0]", leaf);
    put_face(track, "animation.clips[0].mesh_parts[0].meshes[1]", leaf);
    insert_items(track, "animation.by_sector[1].items", 0, 1);
    put_place(track, "animation.by_sector[1].items[0].position", 1025, 2005);
    return model_of(track, NULL);
}

static void animated_object_moves_only_as_a_whole(void **state)
{
    (void)state;
    struct model *model = windmill();
    node_shift(model_node(model, "clip0_0"), 0, 0, 100);
    node_turn(model_node(model, "clip0_0"), QUARTER);
    assert_unchanged(model);
    assert_warned(model, "clip0_0 was moved without the rest");
    memcpy(model_node(model, "clip0_1")->transform, model_node(model, "clip0_0")->transform,
           sizeof(float[12]));
    assert_ok(model_store(model));
    assert_true(fabs(number_at(model->file, "animation.by_sector[1].items[0].position[0]") - 1125) <
                1e-3);
    assert_rotation(model->file, "animation.by_sector[1].items[0]", QUARTER_LEFT);
    assert_warned(model, "still belongs to its old sector");
}

static void other_changes_to_an_animated_object_are_warnings(void **state)
{
    (void)state;
    struct model *model = windmill();
    model_copy(model, "clip0_0", "clip0_0.001");
    node_raise(model_node(model, "clip0_0"), 1, 2, 3);
    model_remove(model, "clip0_1");
    assert_unchanged(model);
    assert_warned(model, "clip0_0.001 is a copy");
    assert_warned(model, "clip0_0 has another shape");
    assert_warned(model, "clip0_1 is gone, but stays");
    model = windmill();
    node_paint(model_node(model, "clip0_1"), model_add_material(model, "gold", 0, 0));
    assert_unchanged(model);
    assert_warned(model, "clip0_1 has another shape or other materials");
}

static void prop_that_is_flattened_becomes_another(void **state)
{
    (void)state;
    struct model *model = two_trees();
    model_node(model, "prop0_0")->transform[5] = 0;
    assert_ok(model_store(model));
    assert_count(model->file, "scenery.props", 2);
}

static void animated_object_cannot_leave_the_files_reach(void **state)
{
    (void)state;
    struct model *model = windmill();
    for (size_t n = 0; n < model->node_count; n++)
        if (model->nodes[n].role == PODFMT_ROLE_ANIMATED)
            node_shift(&model->nodes[n], 40000, 0, 0);
    assert_fails(model_store(model), VALUE, "too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moved_and_turned_prop_changes_its_placement),
        cmocka_unit_test(prop_goes_to_the_sector_under_it_or_to_all),
        cmocka_unit_test(prop_reshaped_everywhere_changes_the_prop),
        cmocka_unit_test(prop_scaled_or_painted_once_becomes_another),
        cmocka_unit_test(placement_that_shears_can_still_be_moved),
        cmocka_unit_test(animated_object_moves_only_as_a_whole),
        cmocka_unit_test(other_changes_to_an_animated_object_are_warnings),
        cmocka_unit_test(prop_that_is_flattened_becomes_another),
        cmocka_unit_test(animated_object_cannot_leave_the_files_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
