#include "support/by_page.h"
#include "support/specimen.h"

#define set_all(file, path, ...)                                                                   \
    podfmt_set_numbers(file, path, ARRAY(double, __VA_ARGS__), &failure)
#define GRID "directions[forward].grid"

static podfmt_file *a_car(void)
{
    return load_bytes(car_by_page((struct car_plan){4, .name = "CAR"}), "C.BV4");
}

static void numbers_come_and_go_in_file_order(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    insert_items(track, GRID ".slots", 0, 1);
    assert_ok(set_all(track, GRID, 1.5, 2, 3, 4, 5, 6, 7, 8, 9));
    assert_list(track, GRID ".slots[0].x_axis", 4, 5, 6);
    double got[4] = {0, 0, 0, -1};
    size_t count;
    assert_ok(podfmt_get_numbers(track, GRID ".slots[0].position", got, 4, &count, &failure));
    assert_true(count == 3 && got[0] == 1.5 && got[2] == 3 && got[3] == -1);
    assert_fails(podfmt_get_numbers(track, GRID, got, 3, &count, &failure), ARGUMENT,
                 "has 9 numbers");
    assert_true(count == 9 && got[3] == -1);
    assert_ok(podfmt_get_numbers(track, "name", NULL, 0, &count, &failure));
    assert_int_equal(count, 0);
    assert_fails(podfmt_get_numbers(track, "nome", got, 4, &count, &failure), PATH,
                 "does not exist");
    assert_fails(podfmt_get_numbers(track, "", got, 4, NULL, &failure), ARGUMENT, "NULL");
}

static void numbers_are_set_all_or_not_at_all(void **state)
{
    (void)state;
    podfmt_file *car = a_car();
    assert_edit_fails(car, set_all(car, "params.inertia", 1, 2, 1e9), VALUE,
                      "params.inertia[2] is an fx");
    assert_edit_fails(car, set_all(car, "params.inertia", 1, 2), VALUE, "takes 3 numbers, not 2");
    assert_edit_fails(car, set_all(car, "params.inertia", 1, 2, 3, 4), VALUE,
                      "takes 3 numbers, not 4");
    assert_edit_fails(car, set_all(car, "inertia", 1), PATH, "does not exist");
    assert_edit_fails(car, podfmt_set_numbers(car, "", NULL, 0, &failure), VALUE, "the file takes");
    assert_fails(podfmt_set_numbers(car, "", NULL, 1, &failure), ARGUMENT, "NULL");
    assert_fails(podfmt_set_numbers(NULL, "", NULL, 0, &failure), ARGUMENT, "NULL");
}

static void numbers_bring_along_what_depends_on_them(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL), *car = load_data("car-v9-retail.BV9");
    assert_ok(set_all(vob, "revision", 250));
    assert_true(has_field(reloaded(vob), "objects[1].group_table"));
    assert_edit_fails(vob, set_all(vob, "version", 1), VALUE, "is always 0");
    assert_ok(set_all(car, "ratings_copy", 1, 2, 3, 4, 5));
    assert_numbers(car, "ratings", {"speed", 1}, {"acceleration", 5});
}

static void numbers_handed_back_change_nothing(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++) {
        podfmt_file *file = load_bytes(example->bytes, example->name);
        size_t count;
        assert_ok(podfmt_get_numbers(file, "", NULL, 0, &count, &failure));
        double *numbers = lasting_zeros(count * sizeof *numbers);
        assert_ok(podfmt_get_numbers(file, "", numbers, count, &count, &failure));
        assert_ok(podfmt_set_numbers(file, "", numbers, count, &failure));
        assert_saves_as(file, example->bytes);
    }
}

static int has(const podfmt_file *file, const char *path)
{
    int exists = 7;
    return podfmt_has(file, path, &exists, &failure) == PODFMT_ERROR_PATH ? -1 : exists;
}

static void absent_differs_from_misspelt(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    assert_true(has(track, "") == 1 && has(track, "scenery.source") == 1 && has(track, GRID) == 1);
    assert_true(has(track, "scenery.props[3].mesh") == 0 && has(track, "pits") == 0);
    assert_true(has(track, "sectors[0]") == 0 && has(track, "unread.bytes") == 0);
    assert_true(has(track, "directions[2]") == -1 && has(track, "sectors[first]") == -1);
    assert_true(has(track, "name[0]") == -1 && has(track, "sectors.mesh") == -1);
    assert_int_equal(has(track, "scenery.propz"), -1);
    assert_true(text_has(failure.message, "scenery.propz does not exist"));
    assert_int_equal(has(track, "scenery..props"), -1);
    assert_fails(podfmt_has(track, "", NULL, &failure), ARGUMENT, "NULL");
}

static int assert_could_exist(void *blank, const podfmt_field *field)
{
    if (!strstr(field->path, "[1]") && !strstr(field->path, "[2]") && !strstr(field->path, "[3]") &&
        has(blank, field->path) < 0)
        fail_msg("%s", failure.message);
    return 0;
}

static void no_path_of_any_file_is_misspelt_in_a_blank_one(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++) {
        podfmt_file *file = load_bytes(example->bytes, example->name);
        bool has_versions = podfmt_file_layout(file)->version;
        podfmt_file *blank = new_file(example->kind, has_versions ? 8 : 0, has_versions);
        assert_ok(podfmt_visit(file, "", PODFMT_VISIT_ALL, assert_could_exist, blank, &failure));
    }
}

static void items_go_by_their_names(void **state)
{
    (void)state;
    podfmt_file *car = a_car();
    set_number(car, "params.wheels[front_left].radius", 0.5);
    assert_number(car, "params.wheels[2].radius", 0.5);
    assert_number(car, "params.wheels[Front Left].radius", 0.5);
    assert_number(car, "body_sets[damaged].pieces[side_right].mesh.radius", 9);
    assert_fails(podfmt_set_int(car, "params.wheels[front].radius", 1, &failure), PATH,
                 "params.wheels[front].radius does not exist; params.wheels is a list with the "
                 "items [0] to [3], "
                 "which are named front_right, rear_right, front_left, rear_left");
    assert_false(has_field(car, "wheels[front_left_]") || has_field(car, "proxies[first]"));
}

static podfmt_field_info about(const podfmt_file *file, const char *path)
{
    podfmt_field_info info;
    assert_ok(podfmt_about_field(file, path, &info, &failure));
    return info;
}

static void field_has_a_name_a_label_and_a_unit(void **state)
{
    (void)state;
    podfmt_file *car = a_car(), *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    assert_string_equal(about(car, "wheels[2]").item_name, "front left");
    assert_string_equal(about(car, "params.wheels[1]").label, "");
    assert_string_equal(about(track, "directions[1].levels[2]").item_name, "hard");
    podfmt_field_info radius = about(car, "params.wheels[2].radius");
    assert_string_equal(spelled("%s|%s|%s", radius.item_name, radius.label, radius.unit),
                        "|Wheel radius|m");
    assert_string_equal(about(car, "params.wheels[2].position[1]").item_name, "");
    assert_string_equal(about(car, "params.wheels[2].position[1]").unit, "m");
    assert_string_equal(about(car, "params.drive").hint, "1 all wheels, 2 front, 3 rear");
    assert_string_equal(about(car, "ratings.grip").label, "Grip");
    assert_string_equal(about(car, "").label, "");
    assert_string_equal(about(track, "name").label, "");
    assert_fails(podfmt_about_field(car, "nome", &radius, &failure), PATH, "does not exist");
    assert_fails(podfmt_about_field(car, "name", NULL, &failure), ARGUMENT, "NULL");
}

static void copy_has_the_layout_and_the_bytes_and_a_life_of_its_own(void **state)
{
    (void)state;
    size_t count;
    const struct specimen *all = specimen_list(&count);
    for (size_t i = 0; i < count; i++) {
        podfmt_file *file = specimen_grow(&all[i], (uint32_t)i, false);
        struct bytes bytes = saved_bytes(file);
        podfmt_file *copy = lasting_file(podfmt_file_copy(file, NULL, &failure));
        podfmt_file_free(file);
        assert_layout(copy, all[i].layout);
        assert_saves_as(copy, bytes);
    }
    struct bytes longer = car_by_page((struct car_plan){4, .name = "CAR"});
    add_chars(&longer, "junk", 4);
    podfmt_file *car = load_bytes(longer, NULL),
                *copy = lasting_file(podfmt_file_copy(car, NULL, &failure));
    set_text(car, "name", "other");
    assert_saves_as(copy, longer);
    assert_no_handle(podfmt_file_copy(car, options_with(PODFMT_OPTION_MAX_MEMORY, 100), &failure),
                     LIMIT, "limit");
    assert_no_handle(podfmt_file_copy(NULL, NULL, &failure), ARGUMENT, "NULL");
}

static void name_of_a_copy_sets_a_car_lists_limit(void **state)
{
    (void)state;
    podfmt_file *list = new_file(PODFMT_KIND_CAR_LIST, 0, 0);
    insert_items(list, "entries", 0, 9);
    assert_warns(list, "crashes");
    assert_no_warnings(
        lasting_file(podfmt_file_copy(list, options_for_name("out/voiture2.bin"), &failure)));
}

static void status_has_a_name(void **state)
{
    (void)state;
    assert_string_equal(podfmt_status_name(PODFMT_OK), "PODFMT_OK");
    assert_string_equal(podfmt_status_name(PODFMT_ERROR_PATH), "PODFMT_ERROR_PATH");
    assert_string_equal(podfmt_status_name(PODFMT_ERROR_STOPPED), "PODFMT_ERROR_STOPPED");
    assert_true(!podfmt_status_name(-1) && !podfmt_status_name(PODFMT_ERROR_STOPPED + 1));
}

static void decomposed_accents_are_stored_as_composed_ones(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL), *car = a_car();
    set_text(vob, "layers[0]",
             "e\xCC\x81"
             "A\xCC\x8A"
             "c\xCC\xA7n\xCC\x83Y\xCC\x88s\xCC\x8Co\xCC\x82u\xCC\x80");
    assert_bytes(vob, "layers[0]", "\xE9\xC5\xE7\xF1\x9F\x9A\xF4\xF9");
    set_text(car, "name", "Cafe\xCC\x81");
    assert_text(car, "name", "Caf\xC3\xA9");
    static const char *const others[] = {"\xCC\x81", "x\xCC\x81", "e\xCC\x81\xCC\x81"};
    for (size_t i = 0; i < LENGTH(others); i++)
        assert_fails(podfmt_set_text(car, "name", others[i], &failure), VALUE, "U+0301");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_come_and_go_in_file_order),
        cmocka_unit_test(numbers_are_set_all_or_not_at_all),
        cmocka_unit_test(numbers_bring_along_what_depends_on_them),
        cmocka_unit_test(numbers_handed_back_change_nothing),
        cmocka_unit_test(absent_differs_from_misspelt),
        cmocka_unit_test(no_path_of_any_file_is_misspelt_in_a_blank_one),
        cmocka_unit_test(items_go_by_their_names),
        cmocka_unit_test(field_has_a_name_a_label_and_a_unit),
        cmocka_unit_test(copy_has_the_layout_and_the_bytes_and_a_life_of_its_own),
        cmocka_unit_test(name_of_a_copy_sets_a_car_lists_limit),
        cmocka_unit_test(status_has_a_name),
        cmocka_unit_test(decomposed_accents_are_stored_as_composed_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
