#include "made_car.h"

#define NAMES(...) ((const char *[]){__VA_ARGS__})

enum {
    WHEEL_FACES = 4 * 12
};

static podfmt_file *assert_found(struct toy *toy, const char *const *choices, const char *how)
{
    podfmt_file *car = car_of(toy, choices);
    assert_string_equal(warnings, "");
    assert_true(text_has(notes, how));
    assert_toy_wheels(car, 0.002);
    return car;
}

static void names_tell_the_axes_whichever_way_the_model_lies(void **state)
{
    (void)state;
    static const char *const names[][4] = {
        {"wheel-front-right", "wheel-back-right", "wheel-front-left", "wheel-back-left"},
        {"FRWheel", "RRWheel", "FLWheel", "RLWheel"},
        {"Tire_fr.001", "Tire_rr.001", "Tire_fl.001", "Tire_rl.001"},
        {"frontwheel_R", "wheel", "frontwheel_L", "wheel"},
        {"tyre", "RearTyre", "tyre", "RearTyre"}};
    for (int turn = 0; turn < 36; turn++) {
        int forward = turn / 6, up = turn % 6, side = 3 - forward % 3 - up % 3;
        if (forward % 3 == up % 3)
            continue;
        struct toy toy = toy_body();
        toy_wheels(&toy, names[turn % 5], 12);
        for (size_t i = 0; i < toy.node_count; i++) {
            float *matrix = toy.nodes[i].transform;
            float z = matrix[4 * (forward % 3) + 2] = forward < 3 ? 1 : -1;
            float y = matrix[4 * (up % 3) + 1] = up < 3 ? 1 : -1;
            matrix[4 * side + 0] = (up + 1) % 3 == forward % 3 ? y * z : -y * z;
        }
        assert_top_color(assert_found(&toy, AS_MODELED, "by the names of its wheels"), 0, 1.5,
                         0xFF0000);
    }
}

static void chosen_axes_go_before_the_names(void **state)
{
    (void)state;
    struct toy toy = toy_body();
    toy_wheels(&toy, NAMES("rear wheel", "front wheel", "rear wheel", "front wheel"), 12);
    assert_found(&toy, CHOICES("scale", "1", "forward", "z"), "+z with +y up, as chosen");
    toy = whole_toy();
    for (size_t i = 0; i < toy.node_count; i++)
        memcpy(toy.nodes[i].transform, (float[]){1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0}, 48);
    assert_found(&toy, CHOICES("scale", "1", "up", "z"), "-y with +z up");
}

static void pair_on_an_axle_is_two_wheels_and_the_axle_stays(void **state)
{
    (void)state;
    for (int named = 0; named < 2; named++) {
        struct toy toy = toy_body();
        toy_wheels(&toy, NAMES(named ? "Wheels" : "Object", NULL, NULL, NULL), 12);
        toy_wheel(&toy, SPOT(0, 0.4, -1.1), 0.05f, 1.6f, 4);
        podfmt_file *car = assert_found(&toy, AS_MODELED, named ? "their names" : "their shape");
        assert_about(number_at(car, "wheels[1].box.extent[1]"), 0.1, 0.001);
    }
}

static void loose_parts_of_one_mesh_turn_with_their_tire(void **state)
{
    (void)state;
    struct toy toy = toy_body();
    toy_wheels(&toy, NULL, 12);
    toy.material = TOY_RED;
    toy_wheel(&toy, SPOT(1.03, 0.4, 1.3), 0.33f, 0.04f, 12);
    toy_node(&toy, "Caliper");
    toy_box(&toy, SPOT(0.85, 0.5, 1.3), SPOT(0.9, 0.6, 1.4));
    podfmt_file *car = assert_found(&toy, AS_MODELED, "by their shape");
    assert_count(car, "wheels[0].mesh.faces", WHEEL_FACES);
    assert_count(car, "wheels[2].mesh.faces", 2 * WHEEL_FACES);
}

static void steering_spare_and_middle_wheels_stay_in_the_body(void **state)
{
    (void)state;
    const char *decoys[] = {"Steering wheel", "wheel_spare", "wheel"};
    for (size_t i = 0; i < 3; i++) {
        struct toy toy = toy_body();
        toy_wheels(&toy, NAMES("wheel", NULL, NULL, NULL), 12);
        toy_node(&toy, decoys[i]);
        toy_wheel(&toy, SPOT(0.5, 1.3, 0.5), 0.2f, 0.05f, 12);
        toy_wheel(&toy, SPOT(0.9, 0.4, -0.25), 0.4f, 0.2f, 12);
        toy_wheel(&toy, SPOT(-0.9, 0.4, -0.25), 0.4f, 0.2f, 12);
        podfmt_file *car = assert_found(&toy, AS_MODELED, i < 2 ? "their names" : "their shape");
        assert_int_equal(all_faces(car) - body_faces(car), 4 * WHEEL_FACES);
    }
}

static void steered_wheel_is_set_straight(void **state)
{
    (void)state;
    struct toy toy = toy_body();
    toy.steering = 0.4f;
    toy_wheels(&toy, NULL, 12);
    assert_about(number_at(assert_found(&toy, AS_MODELED, "shape"), "wheels[0].box.extent[1]"), 0.1,
                 0.001);
}

static void wheel_with_an_odd_number_of_sides_turns_on_its_hub(void **state)
{
    (void)state;
    struct toy toy = toy_body();
    toy_wheels(&toy, NULL, 5);
    podfmt_file *car = car_of(&toy, AS_MODELED);
    assert_toy_wheels(car, 0.03);
    assert_about(number_at(car, "wheels[0].box.center[2]"), -0.2 * (1 - cos(0.6283)), 0.001);
}

static struct toy toy_on_blocks(void)
{
    struct toy toy = toy_body();
    for (int i = 0; i < 4; i++) {
        double x = i < 2 ? -1 : 0.8, z = i % 2 ? -1.5 : 0.9;
        toy_node(&toy, NAMES("block0", "block1", "block2", "block3")[i]);
        toy_box(&toy, SPOT(x, 0, z), SPOT(x + 0.2, 0.5, z + 0.8));
    }
    return toy;
}

static void wheels_that_are_not_found_can_be_named(void **state)
{
    (void)state;
    struct toy toy = toy_on_blocks();
    podfmt_file *car = car_of(&toy, AS_MODELED);
    assert_true(text_has(warnings, "found no wheels") && text_has(warnings, "--wheels"));
    assert_int_equal(all_faces(car), body_faces(car));
    assert_true(number_at(car, "params.wheels[3].position[0]") < 0);
    assert_true(number_at(car, "params.wheels[3].position[1]") > 0);

    toy = toy_on_blocks();
    car = try_making(&toy, bv4, NULL, choose(CHOICES("scale", "1", "wheels", "block*")));
    assert_count(car, "wheels[3].mesh.faces", 12);
    assert_about(number_at(car, "params.wheels[3].position[0]"), -1.1, 0.001);
    toy = toy_on_blocks();
    assert_not_made(&toy, CHOICES("wheels", "block0,block2"), ARGUMENT, "not four wheels");
    toy = toy_on_blocks();
    assert_not_made(&toy, CHOICES("wheels", "tire"), ARGUMENT, "no such node");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_tell_the_axes_whichever_way_the_model_lies),
        cmocka_unit_test(chosen_axes_go_before_the_names),
        cmocka_unit_test(pair_on_an_axle_is_two_wheels_and_the_axle_stays),
        cmocka_unit_test(loose_parts_of_one_mesh_turn_with_their_tire),
        cmocka_unit_test(steering_spare_and_middle_wheels_stay_in_the_body),
        cmocka_unit_test(steered_wheel_is_set_straight),
        cmocka_unit_test(wheel_with_an_odd_number_of_sides_turns_on_its_hub),
        cmocka_unit_test(wheels_that_are_not_found_can_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
