#include "support/by_page.h"

static void track_mesh_has_the_fields_of_the_page(void **state)
{
    (void)state;
    podfmt_file *smx = load_bytes(smx_by_page(), NULL);
    assert_numbers(smx, "", {"game_version", 5}, {"game_revision", 6}, {"dimensions", 3},
                   {"resolution", 0}, {"has_colors", 1});
    assert_bytes(smx, "reserved_0c", "four");
    assert_text(smx, "name", "Autocross");
    assert_list(smx, "ground_rgb", 10, 20, 30);
    assert_bytes(smx, "reserved_33", "nine more");
    assert_numbers(smx, "objects[0]", {"center[2]", -3}, {"radius", 4},
                   {"points[1].position[0]", 1}, {"points[1].bgra[3]", 254},
                   {"triangles[0].points[0]", 2}, {"triangles[0].reserved", 77});
    assert_list(smx, "checkpoints", 0);
    assert_string_equal(field_warnings_of(smx), "");
}

static void points_and_triangles_have_the_stored_values(void **state)
{
    (void)state;
    podfmt_file *smx = load_bytes(smx_by_page(), NULL);
    const podfmt_smx_point *points;
    const podfmt_smx_triangle *triangles;
    size_t count;
    assert_ok(podfmt_get_smx_points(smx, "objects[0].points", &points, &count, &failure));
    assert_int_equal(count, 3);
    assert_vec3(points[2].position, FX(2), FX(10), FX(-20));
    assert_memory_equal(points[2].bgra, ((uint8_t[]){40, 50, 60, 253}), 4);
    assert_ok(podfmt_get_smx_triangles(smx, "objects[0].triangles", &triangles, &count, &failure));
    assert_int_equal(count, 1);
    assert_memory_equal(triangles, (&(podfmt_smx_triangle){{2, 0, 1}, 77}), sizeof *triangles);
}

static void wrong_indexes_and_bytes_after_the_end_give_warnings(void **state)
{
    (void)state;
    struct bytes bytes = smx_by_page();
    add_chars(&bytes, "end", 3);
    podfmt_file *smx = load_bytes(bytes, NULL);
    assert_saves_as(smx, bytes);
    set_numbers(smx, "", {"objects[0].triangles[0].points[1]", 3}, {"checkpoints[0]", -1});
    assert_warns(smx, "objects[0].triangles[0].points[1] is 3, out of range");
    assert_warns(smx, "checkpoints[0] is -1, out of range");
    assert_warns(smx, "trailing holds 3 bytes");
}

static void newer_version_and_count_larger_than_the_file_are_refused(void **state)
{
    (void)state;
    assert_refused(with_field(smx_by_page(), "version", 1), UNSUPPORTED, "version is 1 at byte 8");
    assert_refused(with_word(smx_by_page(), 80, 1 << 28), DAMAGED,
                   "objects[0].points has a count of 268435456");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(track_mesh_has_the_fields_of_the_page),
        cmocka_unit_test(points_and_triangles_have_the_stored_values),
        cmocka_unit_test(wrong_indexes_and_bytes_after_the_end_give_warnings),
        cmocka_unit_test(newer_version_and_count_larger_than_the_file_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
