/* Models as people publish them: odd nodes, names, materials and sizes. */
#include "made_car.h"

#include "support/file_invariants.h"
#include "support/specimen.h"

static void markers_and_unseen_materials_are_no_part_of_the_car(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    toy_node(&toy, "proxy")->role = PODFMT_ROLE_PROXY;
    toy_box(&toy, SPOT(-3, 0, -9), SPOT(3, 3, 9));
    toy.material = TOY_GLASS;
    toy.palette[TOY_GLASS].color[3] = 0;
    toy_node(&toy, "collider");
    toy_box(&toy, SPOT(-3, 0, -9), SPOT(3, 3, 9));
    assert_toy_wheels(car_of(&toy, CHOICES("length", "4")), 0.001);
}

static void mirrored_node_keeps_its_outside_out(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    float *transform = toy.nodes[1].transform;
    transform[0] = -1;
    transform[5] = transform[10] = 1;
    podfmt_file *car = car_of(&toy, AS_MODELED);
    assert_top_color(car, 0.1, -1, 0x0000FF);
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    double upward = 0;
    for (const podfmt_node *node = nodes; node < nodes + count; node++)
        for (size_t v = 0; v < node->vertex_count; v++)
            upward += node->positions[3 * v + 1] > 1.4 ? node->normals[3 * v + 1] : 0;
    assert_true(upward > 1);
    podfmt_scene_free(scene);
}

static void forward_along_y_takes_z_for_up(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    for (size_t i = 0; i < toy.node_count; i++)
        memcpy(toy.nodes[i].transform, (float[12]){[0] = -1, [6] = 1, [9] = 1}, sizeof(float[12]));
    assert_toy_wheels(car_of(&toy, CHOICES("scale", "1", "forward", "y")), 0.001);
    assert_true(text_has(notes, "+y with +z up"));
}

static void wrong_node_is_answered_with_those_that_have_a_name_and_faces(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy_node(&toy, "camera");
    for (int i = 1; i < 4; i++) {
        toy_node(&toy, i == 1 ? "" : spelled("part%d", i));
        toy_box(&toy, SPOT(-1, 0, i), SPOT(1, 1, i + 1));
    }
    assert_not_made(&toy, CHOICES("without", "flor"), ARGUMENT, "it has part2, part3");
    toy = whole_toy();
    assert_not_made(&toy, CHOICES("wheels", "a,flor"), ARGUMENT, "--wheels names \"flor\"");
    toy = whole_toy();
    assert_toy_wheels(car_of(&toy, CHOICES("scale", "1", "without", "")), 0.001);
}

static void size_out_of_all_proportion_is_named(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    assert_not_made(&toy, CHOICES("scale", "0.001"), VALUE, "under 1 cm");
    toy = whole_toy();
    toy_node(&toy, "mast");
    toy_box(&toy, SPOT(-0.1, 1, -0.1), SPOT(0.1, 9, 0.1));
    car_of(&toy, AS_MODELED);
    assert_true(text_has(warnings, "higher than it is long"));
}

static void car_named_gouraud_keeps_its_pages(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_file *car = car_of(&toy, CHOICES("name", "GOURAUD"));
    assert_text(car, "name", "GOURAUD");
    assert_count(car, "textures.pages", 1);
}

static void layouts_own_release_goes_first_and_a_car_has_no_arcade_one(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_layout oem = {PODFMT_KIND_CAR, 9, PODFMT_RELEASE_OEM, 0};
    podfmt_file *donor = try_making(&toy, oem, NULL, choose(CHOICES("release", "retail")));
    assert_layout(donor, oem);
    toy = whole_toy();
    assert_layout(try_making(&toy, (podfmt_layout){.kind = PODFMT_KIND_CAR, .version = 9}, donor,
                             choose(CHOICES("release", "oem"))),
                  oem);
    toy = whole_toy();
    assert_not_made(&toy, CHOICES("release", "arcade"), ARGUMENT, "only for tracks");
    static const podfmt_kind kinds[] = {PODFMT_KIND_UNKNOWN, 99};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        toy = whole_toy();
        assert_no_handle(try_making(&toy, (podfmt_layout){.kind = kinds[i]}, NULL, NULL), ARGUMENT,
                         "a file of an unknown kind cannot be made");
    }
    podfmt_file *list = load_data("VOITURES.BIN");
    assert_fails(podfmt_rebuild(list, NULL, &failure), VALUE, "nothing that --rebuild builds");
}

/* Seeded, at random */

static uint32_t series;

static uint32_t below(size_t limit)
{
    return (uint32_t)(specimen_random(&series) % limit);
}

static float *numbers_from(size_t count, float low, float step, size_t steps)
{
    float *numbers = lasting_zeros(count * sizeof *numbers + 1);
    for (size_t i = 0; i < count; i++)
        numbers[i] = low + step * (float)below(steps);
    return numbers;
}

static void redress_node(podfmt_node *node, size_t material_count)
{
    static const char *const names[] = {"wheelfront", "Rad{wheel}", "FrontWheel", "sparewheel",
                                        "trim",       "rear_tyre",  "wheelbase"};
    static const float tiles[] = {1, 1, 1.5F, 3, 40};
    size_t vertices = node->vertex_count;
    float reach = tiles[below(LENGTH(tiles))];
    node->uvs =
        below(4) ? numbers_from(2 * vertices, below(2) ? 0 : 1 - reach, reach / 4, 5) : NULL;
    node->colors = below(3) ? NULL : numbers_from(3 * vertices, 0, 0.25F, 5);
    node->normals = below(3) ? node->normals : NULL;
    if (below(4) == 0)
        *(below(2) ? &node->name : &node->path) = names[below(LENGTH(names))];
    uint32_t *materials = lasting_zeros(node->triangle_count * sizeof *materials + 1);
    for (size_t t = 0; t < node->triangle_count; t++)
        materials[t] = t % 4 ? materials[t - 1] : below(material_count);
    node->materials = materials;
}

static podfmt_image random_image(void)
{
    static const char *const names[] = {"", "caf\xC3\xA9\x7F\t",
                                        "a name of more letters than a region has"};
    uint32_t width = 1U << 2 * below(5), height = 1 + below(40), kind = below(3);
    uint8_t *rgba = lasting_zeros(4 * (size_t)width * height);
    for (size_t i = 0; i < 4 * (size_t)width * height; i++)
        rgba[i] = kind == 0 || (kind == 1 && i % 4 == 3) ? 255 : (uint8_t)below(256);
    return (podfmt_image){names[below(LENGTH(names))], "", rgba, width, height};
}

/* The toy's shape in other paint. Free it. */
static podfmt_scene *redressed_toy(void)
{
    struct toy toy = toy_body();
    toy_wheels(&toy, (const char *[]){"a", "b", "c", "d"}, 6);
    podfmt_scene *plain = toy_finish(&toy, NULL);
    podfmt_node nodes[TOY_NODES];
    podfmt_image images[] = {random_image(), random_image()};
    podfmt_material materials[4];
    podfmt_scene_parts parts = {nodes, materials, images, .material_count = LENGTH(materials),
                                .image_count = LENGTH(images)};
    const podfmt_node *given = podfmt_scene_nodes(plain, &parts.node_count);
    for (size_t i = 0; i < parts.node_count; i++) {
        nodes[i] = given[i];
        redress_node(&nodes[i], LENGTH(materials));
    }
    for (size_t i = 0; i < LENGTH(materials); i++) {
        materials[i] = (podfmt_material){.color = {1, (float)below(2), 1, below(2) ? 1 : 0.5F}};
        materials[i].image = (int32_t)below(3) - 1;
        materials[i].flags = below(16);
    }
    podfmt_scene *scene = podfmt_scene_compose(&parts, NULL, &failure);
    podfmt_scene_free(plain);
    assert_non_null(scene);
    return scene;
}

static void any_paint_gives_a_sound_car_within_its_pages(void **state)
{
    (void)state;
    for (uint32_t round = 0; round < 24; round++) {
        series = round;
        podfmt_scene *scene = redressed_toy();
        podfmt_layout layout = {.kind = PODFMT_KIND_CAR, .version = round % 6 ? 4 : 3};
        podfmt_options *options =
            choose(CHOICES("pages", round % 2 ? "1" : "2", "forward", "z", "up", "y"));
        podfmt_file *car = lasting_file(podfmt_make(&layout, scene, NULL, NULL, options, &failure));
        podfmt_scene_free(scene);
        assert_no_warnings(car);
        assert_null(edited_broken_promise(car));
        assert_in_range(count_at(car, "textures.pages"), 1, round % 2 ? 1 : 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_and_unseen_materials_are_no_part_of_the_car),
        cmocka_unit_test(mirrored_node_keeps_its_outside_out),
        cmocka_unit_test(forward_along_y_takes_z_for_up),
        cmocka_unit_test(wrong_node_is_answered_with_those_that_have_a_name_and_faces),
        cmocka_unit_test(size_out_of_all_proportion_is_named),
        cmocka_unit_test(car_named_gouraud_keeps_its_pages),
        cmocka_unit_test(layouts_own_release_goes_first_and_a_car_has_no_arcade_one),
        cmocka_unit_test(any_paint_gives_a_sound_car_within_its_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
