#include "support/by_page.h"

#include <float.h>
#include <math.h>

#define MESH "body_sets[0].pieces[0].mesh"
#define REGION_NAME "textures.pages[0].regions[0].name"

#define assert_cannot_set(type, file, path, value, words)                                          \
    assert_edit_fails(file, podfmt_set_##type(file, path, value, &failure), VALUE, words)

static podfmt_file *scorpion(void)
{
    return load_bytes(car_by_page((struct car_plan){4, .name = "SCORP"}), NULL);
}

static void edit_changes_only_the_bytes_of_its_field(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    struct bytes before = saved_bytes(car);
    assert_ok(podfmt_set_int(car, "params.wheels[2].radius", 2, &failure));
    assert_saves_as(car, with_word(before, 12 + 6 + 2 * 0xD8 + 0x54, 2 * PODFMT_FX_ONE));
}

static void integer_takes_its_whole_range_and_no_more(void **state)
{
    (void)state;
    podfmt_file *car = scorpion(), *vob = load_bytes(vob_by_page(251, 0), NULL);
    const struct {
        podfmt_file *file;
        const char *path;
        int64_t low, high;
    } fields[] = {{vob, "objects[0].type", 0, UINT8_MAX},
                  {car, "params.gear_count", INT8_MIN, INT8_MAX},
                  {vob, "objects[0].group_count", 0, UINT16_MAX},
                  {car, "sounds.crash", INT16_MIN, INT16_MAX},
                  {car, "params.drive", 0, UINT32_MAX},
                  {car, "ratings.grip", INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < 2 * LENGTH(fields); i++) {
        podfmt_file *file = fields[i / 2].file;
        const char *path = fields[i / 2].path;
        int64_t edge = i % 2 ? fields[i / 2].high : fields[i / 2].low, read = 0;
        assert_ok(podfmt_set_int(file, path, edge, &failure));
        assert_ok(podfmt_get_int(reloaded(file), path, &read, &failure));
        assert_true(read == edge);
        assert_cannot_set(int, file, path, edge + (i % 2 ? 1 : -1), "out of that range");
    }
    assert_cannot_set(real, car, "ratings.grip", 1.5, "a fraction");
    assert_cannot_set(real, car, "ratings.grip", NAN, "takes a whole number");
    assert_cannot_set(int, car, "ratings.grip", INT64_MIN, "out of that range");
}

static void fixed_point_takes_the_nearest_value(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    set_numbers(car, "params", {"mass", 0.55}, {"drag", -0.1}, {"zoom", -32768});
    assert_numbers(car, "params", {"mass", 36045 / 65536.0}, {"drag", -6554 / 65536.0},
                   {"zoom", -32768});
    const double wrong[] = {32768, -32768.001, INFINITY, NAN};
    for (size_t i = 0; i < LENGTH(wrong); i++)
        assert_cannot_set(real, car, "params.mass", wrong[i],
                          "is an fx, from -32768 to 32767.99998");
}

static void float_takes_the_nearest_value_or_exact_bits(void **state)
{
    (void)state;
    podfmt_file *path = load_bytes(srpath_by_page(), NULL);
    const struct {
        double value;
        uint32_t bits;
    } floats[] = {
        {0.1, 0x3DCCCCCD}, {-0.0, 0x80000000}, {3.4028235e38, 0x7F7FFFFF}, {-INFINITY, 0xFF800000}};
    for (size_t i = 0; i < LENGTH(floats); i++) {
        set_number(path, "pole_heading", floats[i].value);
        assert_int_equal(word_at(saved_bytes(path), 52), floats[i].bits);
    }
    assert_cannot_set(real, path, "pole_heading", 1e39, "out of its range");

    set_bytes(path, "pole_heading", "\x01\x00\xA0\x7F", 4);
    assert_int_equal(word_at(saved_bytes(reloaded(path)), 52), 0x7FA00001);
    assert_int_equal(field_at(path, "pole_heading").integer, 0x7FA00001);
    assert_edit_fails(path, podfmt_set_bytes(path, "pole_heading", "abc", 3, &failure), VALUE,
                      "must have 4 bytes, but has 3");
}

static void every_byte_of_windows_1252_comes_back(void **state)
{
    (void)state;
    char name[256] = "";
    for (int i = 0; i < 255; i++)
        name[i] = (char)(i + 1);
    struct bytes bytes = car_by_page((struct car_plan){4, .name = name});
    const char *text = text_at(load_bytes(bytes, NULL), "name");
    assert_memory_equal(text + 0x7F, "\xE2\x82\xAC\xC2\x81\xE2\x80\x9A\xC6\x92", 10); /* 80 to 83 */
    podfmt_file *car = scorpion();
    set_text(car, "name", text);
    assert_saves_as(car, bytes);
    assert_cannot_set(text, car, "name", spelled("%s+", text), "room for 255 characters");
}

static void text_must_be_utf8_of_windows_1252(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_cannot_set(text, car, "name", "a\xCE\xA9", "(U+03A9)");
    assert_cannot_set(text, car, "name", "\xC2\x80", "(U+0080)");
    assert_cannot_set(text, car, REGION_NAME, "\xF0\x9F\x9A\x97", "(U+1F697)");
    const char *const broken[] = {"\x80",
                                  "caf\xE9",
                                  "\xC3(",
                                  "\xC0\xA0",
                                  "\xED\xA0\x80",
                                  "\xF4\x90\x80\x80",
                                  "\xF8\x88\x80\x80\x80"};
    for (size_t i = 0; i < LENGTH(broken); i++)
        assert_cannot_set(text, car, "name", broken[i], "needs UTF-8");
}

static void chars_keep_their_junk_and_may_be_full(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    set_bytes(vob, "layers[1]", "GT\0junk!", 8);
    vob = reloaded(vob);
    assert_text(vob, "layers[1]", "GT");
    assert_bytes(vob, "layers[1]", "GT\0junk!");
    set_text(vob, "layers[1]", "1234567\xC3\xA9");
    assert_bytes(vob, "layers[1]", "1234567\xE9");
    assert_cannot_set(text, vob, "layers[1]", "123456789", "room for 8 characters");
    assert_edit_fails(vob, podfmt_set_bytes(vob, "layers[1]", "GT", 2, &failure), VALUE,
                      "must have 8 bytes, but has 2");
}

static void bytes_take_any_size_unless_they_are_fixed(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL), *car = scorpion();
    set_bytes(vob, "tail", "tail", 4);
    assert_bytes(reloaded(vob), "tail", "tail");
    set_bytes(car, "params.reserved_514", "four", 4);
    assert_bytes(reloaded(car), "params.reserved_514", "four");
    assert_edit_fails(car, podfmt_set_bytes(car, "params.reserved_514", "five!", 5, &failure),
                      VALUE, "must have 4 bytes, but has 5");
    assert_edit_fails(car, podfmt_set_bytes(car, "textures.pages[0].pixels", "", 0, &failure),
                      VALUE, "must have 32768 bytes, but has 0");
}

static void setter_refuses_another_type(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_cannot_set(int, car, "name", 1, "type str, not a number");
    assert_cannot_set(int, car, REGION_NAME, 1, "type chars, not a number");
    assert_cannot_set(text, car, "params.mass", "1", "type fx, not text");
    assert_cannot_set(text, car, "params.reserved_514", "four", "type bytes, not text");
    assert_cannot_set(int, car, "params", 1, "type record");
    assert_cannot_set(int, car, "params.engine_curve", 1, "type list");
    assert_edit_fails(car, podfmt_set_bytes(car, "name", "a", 1, &failure), VALUE,
                      "type str, not bytes");
    assert_edit_fails(car, podfmt_set_int(car, "ratings.luck", 1, &failure), PATH,
                      "ratings has: acceleration");
}

static void constant_takes_only_its_own_value(void **state)
{
    (void)state;
    podfmt_file *smx = load_bytes(smx_by_page(), NULL), *replay = load_data("replay.SEQ");
    set_text(smx, "magic", "LFSSMX");
    set_number(smx, "version", 0);
    set_number(replay, "magic[0]", 0x12345678);
    assert_cannot_set(text, smx, "magic", "LFSPTH", "is always LFSSMX");
    assert_cannot_set(int, smx, "version", 1, "is always 0");
    assert_cannot_set(int, replay, "info.players[0].car_size", 1, "is always 32");
}

static void field_that_decides_others_brings_them_along(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    set_text(car, MESH ".faces[1].shading", "TEXTURE");
    assert_false(has_field(car, MESH ".faces[1].color"));
    set_numbers(car, "", {MESH ".faces[1].page", 0}, {"named_faces", 0});
    assert_false(has_field(reloaded(car), MESH ".faces[0].material"));
    assert_cannot_set(text, car, MESH ".faces[1].shading", "PHONG",
                      "FLAT, GOURAUD, TEXTURE or TEXGOU");
    assert_cannot_set(int, car, MESH ".faces[1].corner_count", 5, "3 or 4 corners");

    car = load_bytes(car_by_page((struct car_plan){3, "SCORP", .untextured = true}), NULL);
    set_text(car, "textures.name", "SKIN");
    assert_int_equal(bytes_at(reloaded(car), "textures.palette").size, 768);
}

static void what_an_edit_takes_from_a_faces_layout_is_not_saved(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    set_numbers(car, "", {MESH ".faces[0].corner_count", 3}, {"named_faces", 0});
    const podfmt_face *faces;
    size_t count;
    assert_ok(podfmt_get_faces(reloaded(car), MESH ".faces", &faces, &count, &failure));
    assert_null(faces[0].material);
    assert_memory_equal(faces[0].quad_reserved, (uint8_t[12]){0}, 12);
}

static void wrong_total_stays_until_an_edit_makes_it_stale(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(with_field(saved_bytes(scorpion()), MESH ".quad_count", 7), NULL);
    set_text(car, "name", "another");
    insert_items(car, MESH ".faces", 0, 1);
    assert_numbers(reloaded(car), MESH, {"triangle_count", 2}, {"quad_count", 7});
    set_number(car, MESH ".faces[0].corner_count", 4);
    assert_numbers(reloaded(car), MESH, {"triangle_count", 1}, {"quad_count", 2});
}

static void items_are_inserted_and_removed_anywhere(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    insert_items(car, "params.engine_curve", 2, 1);
    insert_items(car, "params.engine_curve", 1, 2);
    insert_items(car, "params.engine_curve", 0, 0);
    assert_list(reloaded(car), "params.engine_curve", 1.5, 0, 0, 2.5, 0);
    remove_items(car, "params.engine_curve", 0, 3);
    remove_items(car, "params.engine_curve", 2, 0);
    insert_items(car, "params.engine_curve", 2, 2);
    assert_list(reloaded(car), "params.engine_curve", 2.5, 0, 0, 0);
}

static void length_changes_only_where_it_can(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    const char *points = "objects[1].points";
    assert_edit_fails(vob, podfmt_insert(vob, points, 4, 1, &failure), PATH,
                      "has 3 items, so there is no item 4");
    assert_edit_fails(vob, podfmt_remove(vob, points, 2, 2, &failure), PATH, "no item 3");
    assert_edit_fails(vob, podfmt_remove(vob, points, 1, SIZE_MAX, &failure), PATH, "no item 3");
    assert_edit_fails(vob, podfmt_insert(vob, points, 0, SIZE_MAX, &failure), VALUE, "cannot have");
    assert_edit_fails(vob, podfmt_insert(vob, points, 0, 65533, &failure), VALUE,
                      "more than 65535 items");
    assert_edit_fails(vob, podfmt_insert(vob, "objects[1].lod_distances", 0, 254, &failure), VALUE,
                      "more than 255 items");
    assert_edit_fails(vob, podfmt_remove(vob, "layers", 0, 1, &failure), VALUE,
                      "always has 32 items");
    assert_edit_fails(vob, podfmt_insert(vob, "objects[0]", 0, 1, &failure), VALUE,
                      "type record, not a list");
    assert_edit_fails(vob, podfmt_insert(vob, "tail", 0, 1, &failure), VALUE,
                      "type bytes, not a list");
    assert_edit_fails(vob, podfmt_insert(vob, "objects[", 0, 1, &failure), PATH, "is not a path");
    insert_items(vob, points, 0, 65532);
    assert_count(reloaded(vob), points, 65535);
}

static void pointer_from_an_accessor_outlives_edits(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    const podfmt_vec3 *vertices;
    size_t count;
    assert_ok(podfmt_get_vertices(car, MESH ".vertices", &vertices, &count, &failure));
    insert_items(car, MESH ".vertices", count, 10000);
    assert_vec3(vertices[3], 4, 5, 6);
}

struct growth {
    podfmt_file *file;
    struct bytes paths; /* of the lists found, each ended by a NUL */
};

/* Of a list's items, the first stands for all. */
static int find_lists(void *user, const podfmt_field *field)
{
    struct growth *growth = user;
    bool is_list = field->type == PODFMT_TYPE_LIST;
    if (is_list && !(field->flags & (PODFMT_FIELD_FIXED | PODFMT_FIELD_DERIVED)))
        add_bytes(&growth->paths, field->path, strlen(field->path) + 1);
    if (is_list && field->size > 0)
        return podfmt_visit(growth->file, spelled("%s[0]", field->path), PODFMT_VISIT_ITSELF,
                            find_lists, growth, NULL);
    return field->type == PODFMT_TYPE_RECORD &&
           podfmt_visit(growth->file, field->path, PODFMT_VISIT_MEMBERS, find_lists, growth, NULL);
}

static void every_list_takes_a_blank_item_that_can_be_read_back(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++) {
        struct growth growth = {load_bytes(example->bytes, NULL), bytes_of("", 0)};
        assert_ok(
            podfmt_visit(growth.file, "", PODFMT_VISIT_MEMBERS, find_lists, &growth, &failure));
        const char *start = (const char *)growth.paths.data, *end = start + growth.paths.size;
        for (const char *path = start; path < end; path += strlen(path) + 1) {
            size_t count = count_at(growth.file, path);
            insert_items(growth.file, path, count, 1);
            assert_count(growth.file, path, count + 1);
        }
        podfmt_file *again = reloaded(growth.file);
        for (const char *path = start; path < end; path += strlen(path) + 1)
            if (strcmp(path, "gaps") != 0) /* a bank's blank gap has no bytes to be found by */
                assert_count(again, path, count_at(growth.file, path));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edit_changes_only_the_bytes_of_its_field),
        cmocka_unit_test(integer_takes_its_whole_range_and_no_more),
        cmocka_unit_test(fixed_point_takes_the_nearest_value),
        cmocka_unit_test(float_takes_the_nearest_value_or_exact_bits),
        cmocka_unit_test(every_byte_of_windows_1252_comes_back),
        cmocka_unit_test(text_must_be_utf8_of_windows_1252),
        cmocka_unit_test(chars_keep_their_junk_and_may_be_full),
        cmocka_unit_test(bytes_take_any_size_unless_they_are_fixed),
        cmocka_unit_test(setter_refuses_another_type),
        cmocka_unit_test(constant_takes_only_its_own_value),
        cmocka_unit_test(field_that_decides_others_brings_them_along),
        cmocka_unit_test(what_an_edit_takes_from_a_faces_layout_is_not_saved),
        cmocka_unit_test(wrong_total_stays_until_an_edit_makes_it_stale),
        cmocka_unit_test(items_are_inserted_and_removed_anywhere),
        cmocka_unit_test(length_changes_only_where_it_can),
        cmocka_unit_test(pointer_from_an_accessor_outlives_edits),
        cmocka_unit_test(every_list_takes_a_blank_item_that_can_be_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
