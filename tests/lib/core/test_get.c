#include "support/by_page.h"

#define MESH "body_sets[0].pieces[0].mesh"

static podfmt_file *scorpion(void)
{
    return load_bytes(car_by_page((struct car_plan){4, .name = "SCORP"}), NULL);
}

static podfmt_status get_number(const podfmt_file *file, const char *path)
{
    return podfmt_get_real(file, path, &(double){0}, &failure);
}

static void getter_refuses_another_type(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    int64_t integer = 0;
    const uint8_t *bytes;
    size_t size;
    assert_ok(podfmt_get_int(car, "sounds.roof_skid_stop", &integer, &failure));
    assert_true(integer == -1);
    assert_fails(podfmt_get_int(car, "params.mass", &integer, &failure), VALUE,
                 "params.mass is of the type fx, not an integer");
    assert_string_equal(failure.path, "params.mass");
    assert_true(failure.offset == PODFMT_NO_OFFSET);
    assert_fails(get_number(car, "name"), VALUE, "type str, not a number");
    assert_fails(get_number(car, ""), VALUE, "the file is of the type record");
    assert_fails(podfmt_get_text(car, "params.drive", (char[9]){0}, 9, &failure), VALUE,
                 "type u32, not text");
    assert_fails(podfmt_get_bytes(car, "name", &bytes, &size, &failure), VALUE,
                 "type str, not bytes");
    assert_fails(podfmt_get_count(car, "params", &size, &failure), VALUE,
                 "type record, not a list");
}

static void typed_accessor_refuses_another_thing(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    const podfmt_vec3 *items;
    size_t count;
    podfmt_wheel wheel;
    const char *const others[] = {"", MESH, MESH ".normals", MESH ".vertices[0]", MESH ".radius"};
    for (size_t i = 0; i < LENGTH(others); i++)
        assert_fails(podfmt_get_vertices(car, others[i], &items, &count, &failure), VALUE,
                     "is not a POD mesh's vertices");
    assert_fails(podfmt_get_wheel(car, "params.chassis", &wheel, &failure), VALUE,
                 "is not a wheel");
    assert_fails(podfmt_get_wheel(car, "params.wheels", &wheel, &failure), VALUE, "is not a wheel");
    assert_fails(podfmt_get_wheel(car, "params.wheels[0].radius", &wheel, &failure), VALUE,
                 "is not a wheel");
    assert_fails(podfmt_get_wheel(car, "params.wheels[4]", &wheel, &failure), PATH,
                 "does not exist");

    const podfmt_face *faces;
    assert_ok(podfmt_get_faces(car, "shadows[0].faces", &faces, &count, &failure));
    assert_int_equal(count, 0);
}

static void missing_path_is_told_what_is_there(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_fails(
        get_number(car, "ratings.sped"), PATH,
        "ratings.sped does not exist; ratings has: acceleration, brakes, grip, handling, speed");
    assert_fails(get_number(car, "nom"), PATH, "the car has: container, name, params, textures,");
    assert_fails(get_number(car, "wheels[4].mesh"), PATH,
                 "wheels is a list with the items [0] to [3]");
    assert_fails(get_number(car, "wheels.mesh"), PATH, "[0] to [3]");
    assert_fails(get_number(car, "wheels[4294967296]"), PATH, "[0] to [3]");
    assert_fails(get_number(car, "params[0]"), PATH, "params has: wheels, chassis,");
    assert_fails(get_number(car, "shadows[0].faces[0]"), PATH, "shadows[0].faces is an empty list");
    assert_fails(get_number(car, "name.first"), PATH, "name is a single field");
    assert_fails(get_number(car, MESH ".faces[0].color"), PATH, "shading, page, uvs");
}

static void malformed_path_is_refused(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    struct bytes deep = bytes_of("a", 1), long_name = {0};
    for (int i = 0; i < 100; i++)
        add_chars(&deep, ".a", 2);
    add_filler(&long_name, 'a', 5000);
    const char *const paths[] = {".name",
                                 "name.",
                                 "params..mass",
                                 "[0]",
                                 "wheels[",
                                 "wheels[]",
                                 "wheels[-1]",
                                 "wheels[a",
                                 "wheels[0",
                                 "wheels]",
                                 "wheels[0]mesh",
                                 (char *)deep.data,
                                 (char *)long_name.data};
    for (size_t i = 0; i < LENGTH(paths); i++)
        assert_fails(get_number(car, paths[i]), PATH, "is not a path");
}

static void message_has_no_control_characters_nor_broken_utf8(void **state)
{
    (void)state;
    assert_fails(get_number(scorpion(), "\x1B[2J\n\x7F\xC2\x9B\xFF\xC3\xA9"), PATH,
                 "?[2J????\xC3\xA9 is not a path");
    assert_string_equal(failure.path, "?[2J????\xC3\xA9");
}

static void text_needs_room_for_its_nul(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    char text[6];
    assert_fails(podfmt_get_text(car, "name", text, 5, &failure), ARGUMENT, "needs 6 bytes");
    assert_ok(podfmt_get_text(car, "name", text, 6, &failure));
    assert_string_equal(text, "SCORP");

    char euros[256] = "";
    memset(euros, 0x80, 255);
    assert_int_equal(
        strlen(text_at(load_bytes(car_by_page((struct car_plan){4, .name = euros}), NULL), "name")),
        765);
}

static int describe(void *lines, const podfmt_field *field)
{
    assert_true(field->offset == PODFMT_NO_OFFSET);
    const char *line = spelled("%s:%s ", field->path, podfmt_type_name(field->type));
    add_bytes(lines, line, strlen(line));
    return 0;
}

static const char *visited(const podfmt_file *file, const char *path, podfmt_depth depth)
{
    struct bytes lines = bytes_of("", 0);
    assert_ok(podfmt_visit(file, path, depth, describe, &lines, &failure));
    return (const char *)lines.data;
}

static void visit_gives_the_thing_its_members_or_its_leaves(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    assert_string_equal(visited(vob, "", PODFMT_VISIT_ITSELF), ":record ");
    assert_string_equal(visited(vob, "objects", PODFMT_VISIT_ITSELF), "objects:list ");
    assert_string_equal(visited(vob, "", PODFMT_VISIT_MEMBERS),
                        "magic:chars version:u8 revision:u8 objects:list layers:list tail:bytes ");
    assert_string_equal(visited(vob, "objects", PODFMT_VISIT_MEMBERS),
                        "objects[0]:record objects[1]:record ");
    assert_string_equal(visited(vob, "objects[1].lod_distances", PODFMT_VISIT_MEMBERS),
                        "objects[1].lod_distances[0]:fx objects[1].lod_distances[1]:fx ");
    assert_string_equal(visited(vob, "objects[1].pages", PODFMT_VISIT_LEAVES),
                        "objects[1].pages[0].skin:u32 objects[1].pages[0].name:chars ");
    assert_string_equal(visited(vob, "revision", PODFMT_VISIT_LEAVES), "revision:u8 ");
    assert_fails(podfmt_visit(vob, "revision", PODFMT_VISIT_MEMBERS, describe, NULL, &failure),
                 VALUE, "not a list or a record");
    assert_fails(podfmt_visit(vob, "", 4, describe, NULL, &failure), ARGUMENT, "no depth 4");
    assert_fails(podfmt_visit(vob, "", -1, describe, NULL, &failure), ARGUMENT, "no depth -1");
}

static void member_that_is_stored_in_parts_is_visited_once(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_string_equal(visited(car, "container", PODFMT_VISIT_MEMBERS),
                        "container.key:u32 container.block_size:u32 container.file_size:u32 "
                        "container.offsets:list container.tail:bytes ");
    assert_string_equal(visited(car, "textures", PODFMT_VISIT_MEMBERS),
                        "textures.name:str textures.reserved:u32 textures.pages:list ");
    assert_string_equal(visited(car, "textures.pages[0]", PODFMT_VISIT_MEMBERS),
                        "textures.pages[0].regions:list textures.pages[0].pixels:bytes ");
}

struct census {
    const podfmt_file *file;
    size_t leaves;
};

static int count_leaves(void *user, const podfmt_field *field)
{
    struct census *census = user;
    if (field->type == PODFMT_TYPE_LIST || field->type == PODFMT_TYPE_RECORD)
        return podfmt_visit(census->file, field->path, PODFMT_VISIT_MEMBERS, count_leaves, census,
                            NULL);
    census->leaves++;
    return 0;
}

static void recursing_through_members_reaches_every_leaf(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++) {
        struct census flat = {load_bytes(example->bytes, NULL), 0}, recursive = flat;
        assert_ok(podfmt_visit(flat.file, "", PODFMT_VISIT_LEAVES, count_leaves, &flat, &failure));
        assert_ok(
            podfmt_visit(flat.file, "", PODFMT_VISIT_ITSELF, count_leaves, &recursive, &failure));
        assert_true(flat.leaves > 0);
        assert_int_equal(recursive.leaves, flat.leaves);
    }
}

static void flags_tell_what_is_derived_and_what_is_fixed(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    const char *const derived[] = {"container.file_size", "container.offsets",
                                   "container.offsets[0]", "container.tail",
                                   "shadows[0].quad_count"};
    for (size_t i = 0; i < LENGTH(derived); i++)
        assert_int_equal(field_at(car, derived[i]).flags, PODFMT_FIELD_DERIVED);
    const char *const fixed[] = {"wheels", "params.inertia", "params.reserved_438",
                                 "textures.pages[0].pixels"};
    for (size_t i = 0; i < LENGTH(fixed); i++)
        assert_int_equal(field_at(car, fixed[i]).flags, PODFMT_FIELD_FIXED);
    assert_int_equal(field_at(car, "params.engine_curve").flags, 0);
    set_number(car, MESH ".quad_count", 9);
    assert_int_equal(field_at(car, MESH ".quad_count").flags, 0);
}

static void field_has_the_stored_bits_and_the_value(void **state)
{
    (void)state;
    podfmt_file *path = load_bytes(srpath_by_page(), NULL);
    podfmt_field fx = field_at(path, "nodes[0].center[1]"),
                 f32 = field_at(path, "nodes[0].outer_left");
    assert_true(fx.integer == -0x20000 && fx.real == -2);
    assert_true(f32.integer == 0xC1000000 && f32.real == -8);
    assert_int_equal(field_at(path, "pit_nodes").size, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(getter_refuses_another_type),
        cmocka_unit_test(typed_accessor_refuses_another_thing),
        cmocka_unit_test(missing_path_is_told_what_is_there),
        cmocka_unit_test(malformed_path_is_refused),
        cmocka_unit_test(message_has_no_control_characters_nor_broken_utf8),
        cmocka_unit_test(text_needs_room_for_its_nul),
        cmocka_unit_test(visit_gives_the_thing_its_members_or_its_leaves),
        cmocka_unit_test(member_that_is_stored_in_parts_is_visited_once),
        cmocka_unit_test(recursing_through_members_reaches_every_leaf),
        cmocka_unit_test(flags_tell_what_is_derived_and_what_is_fixed),
        cmocka_unit_test(field_has_the_stored_bits_and_the_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
