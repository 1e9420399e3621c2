#include "support/by_page.h"

#define NOT_READ "of Live for Speed; libpodfmt does not read that kind"

static void kind_is_told_by_its_magic_number(void **state)
{
    (void)state;
    static const char *const kinds[][2] = {{"LFSRAF", ".raf"},
                                           {"LFSSPR", ".spr"},
                                           {"LFSMPR", ".mpr"},
                                           {"LFSCMX", ".cmx"},
                                           {"SRSETT", ".set"}};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        struct bytes file = {0};
        add_chars(&file, kinds[i][0], 100);
        assert_refused(file, UNKNOWN, spelled("(%s) " NOT_READ, kinds[i][1]));
        assert_int_equal(detected_kind(file, NULL), PODFMT_KIND_UNKNOWN);
    }
}

static void name_alone_is_given_as_the_reason(void **state)
{
    (void)state;
    static const char *const names[] = {"Blackwood.wld", "rim.CEM", "a.raf"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        assert_true(
            is_refused(bytes_of("some content", 12), names[i], PODFMT_ERROR_UNKNOWN, NOT_READ));
        assert_true(text_has(failure.message, "by its name"));
    }
}

static void object_without_a_header_is_a_part_from_a_mod_kit(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(bytes_from_path("examples/data/SWIFT.vob"), NULL);
    struct bytes whole = saved_bytes(vob);
    assert_refused(bytes_of(whole.data + 8, whole.size - 8), UNKNOWN,
                   "from a mod kit, of a car (.vob) " NOT_READ);
    assert_refused(bytes_of(whole.data + 8, 200), UNKNOWN, "not a file of POD");
    set_number(vob,
               spelled("objects[0].triangles[%d].points[2]",
                       (int)count_at(vob, "objects[0].triangles") - 1),
               16000);
    whole = saved_bytes(vob);
    assert_true(is_refused(bytes_of(whole.data + 8, whole.size - 8), "door.vob",
                           PODFMT_ERROR_UNKNOWN, "a whole car starts with SREOBJ"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kind_is_told_by_its_magic_number),
        cmocka_unit_test(name_alone_is_given_as_the_reason),
        cmocka_unit_test(object_without_a_header_is_a_part_from_a_mod_kit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
