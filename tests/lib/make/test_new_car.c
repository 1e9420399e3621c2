#include "made_car.h"

static podfmt_file *donor_car(podfmt_layout layout)
{
    struct toy toy = whole_toy();
    podfmt_file *donor = try_making(&toy, layout, NULL, choose(CHOICES("length", "6")));
    set_text(donor, "name", "DONOR");
    set_numbers(donor, "", {"params.mass", 777}, {"sounds.crash", 9}, {"ratings.speed", 11},
                {"headlight.radius", 12}, {"proxies[1].friction", 13}, {"named_faces", 1},
                {"params.wheels[2].stiffness", 14});
    set_bytes(donor, "params.reserved_524", "ABCD", 4);
    return donor;
}

static void assert_box(const podfmt_file *car, const char *owner, const double low[3],
                       const double high[3])
{
    for (int i = 0; i < 3; i++) {
        double center = number_at(car, spelled("%s.box.center[%d]", owner, i));
        double extent = number_at(car, spelled("%s.box.extent[%d]", owner, i));
        assert_about(center - extent, low[i], 0.001);
        assert_about(center + extent, high[i], 0.001);
    }
}

#define AT(x, y, z) ((const double[]){x, y, z})

static void model_stands_in_the_middle_of_the_ground_in_its_colors(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    for (size_t i = 0; i < toy.node_count; i++)
        memcpy(toy.nodes[i].transform, (float[]){50, 0, 0, 7, 0, 50, 0, -300, 0, 0, 50, 90}, 48);
    podfmt_file *car = car_of(&toy, CHOICES("length", "4"));
    assert_string_equal(warnings, "");
    assert_true(text_has(notes, "4 m long, 2 m wide and 1.5 m high, at 0.02 times"));
    assert_true(text_has(notes, "our own COMET"));
    assert_text(car, "name", "TOY");
    assert_toy_wheels(car, 0.001);
    assert_about(number_at(car, "shadows[0].vertices[0][2]"), 0, 0.001);
    assert_top_color(car, 0.3, 1.5, 0xFF0000);
    assert_top_color(car, -0.3, -1, 0x0000FF);
}

static void pieces_are_the_six_corners_of_the_body(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_file *car = car_of(&toy, AS_MODELED);
    assert_box(car, "body_sets[0].pieces[0]", AT(-2, -0.8, 0.3), AT(-2.0 / 3, 0, 1.5));
    assert_box(car, "body_sets[0].pieces[3]", AT(-2.0 / 3, 0, 0.3), AT(2.0 / 3, 0.8, 1.5));
    assert_box(car, "body_sets[0].pieces[4]", AT(2.0 / 3, -0.8, 0.3), AT(2, 0, 1));
    assert_box(car, "proxies[0]", AT(-2, -0.8, 0.3), AT(2, 0.8, 1.5));
    assert_box(car, "proxies[1]", AT(-2, -0.8, 0.3), AT(2, 0.8, 1.5));
    const char *nose =
        spelled("proxies[0].mesh.faces[%zu]", count_at(car, "proxies[0].mesh.faces") - 1);
    assert_numbers(car, nose, {"normal[0]", 1}, {"color", 0xFF0000});
    assert_number(car, "shadows[1].faces[0].normal[2]", 1);
    assert_true(number_at(car, "shadows[0].vertices[1][0]") <= 0);
    assert_true(number_at(car, "shadows[1].vertices[1][0]") >= 0);
}

static const podfmt_vec3 *vertices_of(const podfmt_file *car, int set, int piece, size_t *count)
{
    const podfmt_vec3 *vertices;
    assert_ok(podfmt_get_vertices(car,
                                  spelled("body_sets[%d].pieces[%d].mesh.vertices", set, piece),
                                  &vertices, count, &failure));
    return vertices;
}

static bool has_vertex(const podfmt_file *car, int set, int piece, podfmt_vec3 vertex)
{
    size_t count;
    const podfmt_vec3 *vertices = vertices_of(car, set, piece, &count);
    while (count > 0 && memcmp(&vertices[count - 1], &vertex, sizeof vertex) != 0)
        count--;
    return count > 0;
}

static void dented_pieces_still_meet_their_intact_neighbors(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy_node(&toy, "body");
    toy_lump(&toy, SPOT(0, 0.8, 0), SPOT(0.8, 0.5, 2), 11);
    toy_wheels(&toy, NULL, 8);
    podfmt_file *car = car_of(&toy, CHOICES("triangles", "600"));
    assert_true(all_faces(car) <= 600);
    assert_text(car, "body_sets[0].pieces[0].mesh.faces[0].shading", "TEXGOU");
    for (int piece = 0; piece < 6; piece++) {
        size_t count, shared = 0, moved = 0;
        const podfmt_vec3 *intact = vertices_of(car, 0, piece, &count);
        for (size_t v = 0; v < count; v++) {
            bool stays =
                has_vertex(car, 1, piece, intact[v]) && has_vertex(car, 2, piece, intact[v]);
            moved += !stays;
            for (int other = 0; other < 6; other++)
                if (other != piece && has_vertex(car, 0, other, intact[v])) {
                    assert_true(stays);
                    shared++;
                }
        }
        assert_true(shared > 0 && moved > 0);
    }
}

static void textures_and_glass_show_on_the_pages(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    toy_node(&toy, "roof");
    toy.material = TOY_PICTURE;
    toy.palette[TOY_PICTURE].flags = PODFMT_MATERIAL_TWO_SIDED;
    toy_box(&toy, SPOT(0.1, 1.6, -2), SPOT(0.7, 1.7, 2));
    toy.material = TOY_GLASS;
    toy_box(&toy, SPOT(-0.7, 1.6, -2), SPOT(-0.1, 1.7, 2));
    podfmt_file *car = car_of(&toy, CHOICES("scale", "1", "pages", "1"));
    assert_count(car, "textures.pages", 1);
    assert_top_color(car, 0.4, -1, 0x00FF00);
    assert_top_color(car, 0.4, 1, 0xFFFF00);
    assert_top_color(car, -0.4, 1, 0x8C8C8C);
}

static void donor_of_any_version_gives_its_length_and_all_but_the_shape(void **state)
{
    (void)state;
    podfmt_file *donor = donor_car((podfmt_layout){PODFMT_KIND_CAR, 3, PODFMT_RELEASE_RETAIL, 0});
    struct toy toy = whole_toy();
    podfmt_layout layout = {.kind = PODFMT_KIND_CAR, .version = 9};
    podfmt_file *car = reloaded(try_making(&toy, layout, donor, choose(CHOICES("name", "Cab"))));
    assert_true(text_has(notes, "6 m long") && text_has(notes, "those of DONOR"));
    assert_text(car, "name", "Cab");
    assert_numbers(car, "", {"params.mass", 777}, {"sounds.crash", 9}, {"ratings.speed", 11},
                   {"ratings_copy.speed", 11}, {"headlight.radius", 12},
                   {"proxies[1].friction", 13}, {"params.wheels[2].stiffness", 14});
    assert_bytes(car, "params.reserved_524", "ABCD");
    assert_text(car, "wheels[0].mesh.faces[0].material", "Cab");
    assert_no_warnings(car);
}

static void without_a_donor_the_values_are_those_of_comet(void **state)
{
    (void)state;
    static const char *const same[] = {
        "params.mass",           "params.drive",           "params.engine_curve[7]",
        "params.gear_speeds[5]", "params.wheels[1].z_min", "params.wheels[3].stiffness",
        "ratings.speed",         "headlight.angle",        "sounds.roof_skid_stop",
        "proxies[1].mass",       "proxies[0].inertia[1]"};
    podfmt_file *comet = lasting_file(podfmt_load_path("examples/data/COMET.BV4", NULL, NULL));
    struct toy toy = whole_toy();
    podfmt_file *car = car_of(&toy, NULL);
    for (size_t i = 0; i < sizeof same / sizeof *same; i++)
        assert_number(car, same[i], number_at(comet, same[i]));
}

static void release_is_the_chosen_one_or_else_the_donors(void **state)
{
    (void)state;
    podfmt_file *donor = donor_car((podfmt_layout){PODFMT_KIND_CAR, 4, PODFMT_RELEASE_OEM, 0});
    struct toy toy = whole_toy();
    podfmt_file *car = reloaded(try_making(&toy, bv4, donor, choose(NULL)));
    assert_layout(car, *podfmt_file_layout(donor));
    assert_count(car, "shadows", 1);
    assert_about(number_at(car, "shadows[0].radius"), hypot(3, 1.2), 0.001);
    toy = whole_toy();
    assert_count(try_making(&toy, bv4, donor, choose(CHOICES("release", "retail"))), "shadows", 4);
    toy = whole_toy();
    assert_not_made(&toy, CHOICES("release", "arcade"), ARGUMENT, "only for tracks");
}

static void eight_bit_car_takes_the_donors_palette_or_warns(void **state)
{
    (void)state;
    podfmt_layout layout = {.kind = PODFMT_KIND_CAR, .version = 3};
    podfmt_file *donor = donor_car(layout);
    assert_true(text_has(warnings, "the game may use its own"));
    assert_top_color(donor, 0.3, 1.5, 0xFF0000);
    struct toy toy = whole_toy();
    toy.palette[TOY_RED].color[0] = 0.97f;
    podfmt_file *car = try_making(&toy, layout, donor, choose(NULL));
    assert_string_equal(warnings, "");
    assert_same_bytes(bytes_at(car, "textures.palette"), bytes_at(donor, "textures.palette"));
}

static void without_leaves_out_nodes_by_name_pattern_or_ancestor(void **state)
{
    (void)state;
    const char *lists[] = {"floor,HIT.001", " fl*r , h*t.*1*,", "Extras, old"};
    for (size_t i = 0; i < 3; i++) {
        struct toy toy = whole_toy();
        toy_node(&toy, "Floor")->path = "Root/Extras, old/";
        toy_box(&toy, SPOT(-9, -1, -9), SPOT(9, 0, 9));
        toy_node(&toy, "hit.001")->path = "Root/Extras, old/more/";
        toy_box(&toy, SPOT(-1, 0, -3), SPOT(1, 2, 3));
        assert_toy_wheels(car_of(&toy, CHOICES("length", "4", "without", lists[i])), 0.001);
    }
}

static void odd_model_gets_a_warning_that_names_the_cure(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    car_of(&toy, CHOICES("forward", "x"));
    assert_true(text_has(warnings, "wider than it is long; turn it with --forward"));
    toy = toy_body();
    toy_wheels(&toy, (const char *[]){"wheels", NULL, NULL, NULL}, 12);
    toy_node(&toy, "keel");
    toy_box(&toy, SPOT(-0.1, -0.3, -1), SPOT(0.1, 0.3, 1));
    car_of(&toy, AS_MODELED);
    assert_true(text_has(warnings, "0.3 m below the wheels"));
    toy = whole_toy();
    toy_node(&toy, "Plane");
    toy_box(&toy, SPOT(-4, -0.1, -4), SPOT(4, 0, 4));
    try_making(&toy, bv4, NULL, choose(NULL));
    assert_true(text_has(warnings, "\"Plane\" looks like a floor; --without"));
    toy = whole_toy();
    assert_true(all_faces(car_of(&toy, CHOICES("triangles", "100"))) > 200);
    assert_true(text_has(warnings, "no simplifier"));
}

static void model_that_will_not_do_is_refused(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy_node(&toy, "line");
    toy_triangle(&toy, SPOT(0, 0, 0), SPOT(1, 1, 1), SPOT(2, 2, 2));
    assert_not_made(&toy, NULL, VALUE, "has no triangles");
    toy = toy_start();
    toy_node(&toy, "wall");
    toy_triangle(&toy, SPOT(0, 0, 0), SPOT(1, 0, 0), SPOT(0, 1, 0));
    assert_not_made(&toy, NULL, VALUE, "flat from front to rear");
    static const struct {
        const char *choices[5], *words;
        podfmt_status code;
    } cases[] = {
        {{"without", "*"}, "but those that --without", PODFMT_ERROR_VALUE},
        {{"without", "body,cab"}, "wheels but no body", PODFMT_ERROR_VALUE},
        {{"without", "cab,flor"},
         "\"flor\", but the model has no such node; it has body, cab, a",
         PODFMT_ERROR_ARGUMENT},
        {{"forward", "y", "up", "-y"}, "lie on one line", PODFMT_ERROR_ARGUMENT},
        {{"scale", "2", "length", "3"}, "only one", PODFMT_ERROR_ARGUMENT},
        {{"scale", "1000"}, "over 1000 m", PODFMT_ERROR_VALUE},
        {{"name", "\xE6\x97\xA5"}, "name", PODFMT_ERROR_VALUE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        toy = whole_toy();
        assert_null(try_making(&toy, bv4, NULL, choose(cases[i].choices)));
        assert_true(ended_with(failure.code, cases[i].code, cases[i].words));
    }
}

static void wrong_call_is_refused(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    struct toy toy = whole_toy();
    assert_no_handle(try_making(&toy, bv4, track, NULL), VALUE, "the donor is a POD track");
    toy = whole_toy();
    assert_no_handle(try_making(&toy, (podfmt_layout){.kind = PODFMT_KIND_STILL}, NULL, NULL),
                     ARGUMENT, "cannot be made");
    podfmt_image *skin = (podfmt_image *)&toy;
    assert_no_handle(podfmt_make(&bv4, NULL, NULL, &skin, NULL, &failure), ARGUMENT, "NULL");
    assert_null(skin);
    assert_fails(podfmt_rebuild(NULL, NULL, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_rebuild(track, NULL, &failure), VALUE, "nothing that --rebuild");
    podfmt_file *empty = new_file(PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL);
    assert_edit_fails(empty, podfmt_rebuild(empty, NULL, &failure), VALUE, "no body");
}

static void rebuilding_follows_the_body_or_changes_nothing(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_file *car = car_of(&toy, AS_MODELED);
    struct bytes made = saved_bytes(car);
    assert_ok(podfmt_rebuild(car, NULL, &failure));
    assert_saves_as(car, made);

    double contact = number_at(car, "proxies[1].contacts[1].center[0]");
    set_number(car, "body_sets[0].pieces[5].mesh.vertices[0][0]", 6);
    rebuild_past_failures(car);
    assert_box(car, "proxies[1]", AT(-2, -0.8, 0.3), AT(6, 0.8, 1.5));
    assert_about(number_at(car, "proxies[1].contacts[1].center[0]"), 2 + 2 * contact, 0.001);
    assert_true(number_at(car, "shadows[1].vertices[0][0]") >= 2);
}

static void failed_or_stopped_call_leaves_nothing(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    assert_fails_cleanly(&toy, NULL, NULL, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(model_stands_in_the_middle_of_the_ground_in_its_colors),
        cmocka_unit_test(pieces_are_the_six_corners_of_the_body),
        cmocka_unit_test(dented_pieces_still_meet_their_intact_neighbors),
        cmocka_unit_test(textures_and_glass_show_on_the_pages),
        cmocka_unit_test(donor_of_any_version_gives_its_length_and_all_but_the_shape),
        cmocka_unit_test(without_a_donor_the_values_are_those_of_comet),
        cmocka_unit_test(release_is_the_chosen_one_or_else_the_donors),
        cmocka_unit_test(eight_bit_car_takes_the_donors_palette_or_warns),
        cmocka_unit_test(without_leaves_out_nodes_by_name_pattern_or_ancestor),
        cmocka_unit_test(odd_model_gets_a_warning_that_names_the_cure),
        cmocka_unit_test(model_that_will_not_do_is_refused),
        cmocka_unit_test(wrong_call_is_refused),
        cmocka_unit_test(rebuilding_follows_the_body_or_changes_nothing),
        cmocka_unit_test(failed_or_stopped_call_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
