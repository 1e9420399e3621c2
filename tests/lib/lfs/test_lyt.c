#include "support/expect.h"

/* Two objects, after docs/formats/lyt.md. */
static struct bytes layout(uint8_t revision, int count)
{
    struct bytes bytes = {0};
    add_chars(&bytes, "LFSLYT", 6);
    ADD_8(&bytes, 0, revision);
    ADD_16(&bytes, count);
    ADD_8(&bytes, 3, 8);
    ADD_16(&bytes, -160, 32000);
    ADD_8(&bytes, 200, 0x85, 20, 192);
    ADD_16(&bytes, 1, 2);
    ADD_8(&bytes, 3, 4, 255, 6);
    return bytes;
}

static void layout_has_the_fields_of_the_page(void **state)
{
    (void)state;
    podfmt_file *lyt = load_bytes(layout(251, 2), NULL);
    assert_layout(lyt, (podfmt_layout){.kind = PODFMT_KIND_LYT});
    assert_numbers(lyt, "", {"revision", 251}, {"laps", 3}, {"minor_revision", 8});
    assert_numbers(lyt, "objects[0]", {"x", -160}, {"y", 32000}, {"z", 200}, {"flags", 0x85},
                   {"index", 20}, {"heading", 192});
    assert_count(lyt, "objects", 2);
    assert_no_warnings(lyt);
    assert_saves_as(lyt, layout(251, 2));
}

static void new_layout_is_a_header_of_the_newest_revision(void **state)
{
    (void)state;
    assert_saves_as(new_file(PODFMT_KIND_LYT, 0, 0), bytes_of("LFSLYT\0\xFC\0\0\0\x09", 12));
}

static void unknown_objects_and_bytes_after_the_end_give_warnings(void **state)
{
    (void)state;
    podfmt_file *lyt = load_bytes(layout(252, 1), NULL);
    assert_warns(lyt, "trailing holds 8 bytes");
    static const int unknown[] = {1, 3, 192, 251};
    for (size_t i = 0; i < LENGTH(unknown); i++) {
        set_number(lyt, "objects[0].index", unknown[i]);
        assert_warns(lyt, spelled("objects[0].index is %d, which is no known kind", unknown[i]));
    }
}

static void newer_revision_and_too_many_objects_are_refused(void **state)
{
    (void)state;
    assert_refused(layout(253, 2), UNSUPPORTED, "revision is 253 at byte 7");
    assert_refused(layout(252, 3), DAMAGED, "objects has a count of 3");
    podfmt_file *lyt = load_bytes(layout(252, 2), NULL);
    assert_edit_fails(lyt, podfmt_insert(lyt, "objects", 0, 65534, &failure), VALUE, "65535");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_has_the_fields_of_the_page),
        cmocka_unit_test(new_layout_is_a_header_of_the_newest_revision),
        cmocka_unit_test(unknown_objects_and_bytes_after_the_end_give_warnings),
        cmocka_unit_test(newer_revision_and_too_many_objects_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
