#include "support/by_page.h"

#define MESH "body_sets[0].pieces[0].mesh"

static const struct car_plan scorpion = {4, .name = "SCORP"};

/* A word of the parameters, which holds its own offset. */
#define AT(offset) ((offset) / 65536.0)

static void quad_has_twelve_more_bytes(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page(scorpion), NULL);
    const podfmt_face *faces;
    size_t count;
    assert_ok(podfmt_get_faces(car, MESH ".faces", &faces, &count, &failure));
    assert_int_equal(count, 2);
    assert_memory_equal(faces[0].quad_reserved, "twelve bytes", 12);
    assert_int_equal(faces[0].flags,
                     PODFMT_FACE_DRAWN | PODFMT_FACE_TWO_SIDED | PODFMT_FACE_METALLIC);
    assert_int_equal(faces[1].flags, PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD | PODFMT_FACE_WALL);
    assert_false(has_field(car, MESH ".faces[1].quad_reserved"));

    size_t engine = offset_of_field(saved_bytes(car), "sounds.engine");
    set_numbers(car, MESH ".faces[1]", {"corner_count", 4}, {"vertices[3]", 3});
    assert_int_equal(offset_of_field(saved_bytes(car), "sounds.engine"), engine + 12);
    assert_numbers(reloaded(car), MESH, {"triangle_count", 0}, {"quad_count", 2});
}

static void face_record_has_every_field(void **state)
{
    (void)state;
    const podfmt_face *faces;
    size_t count;
    assert_ok(podfmt_get_faces(load_bytes(car_by_page(scorpion), NULL), MESH ".faces", &faces,
                               &count, &failure));
    assert_string_equal(faces[0].material, "paint");
    assert_int_equal(faces[0].corner_count, 4);
    assert_memory_equal(faces[0].vertices, ((uint32_t[]){3, 2, 1, 0}), 16);
    assert_vec3(faces[0].normal, 11, 12, 13);
    assert_int_equal(faces[0].shading, PODFMT_SHADING_TEXGOU);
    assert_memory_equal(faces[0].uvs, ((int32_t[]){21, 22, 23, 24, 25, 26, 27, 28}), 32);
    assert_int_equal(faces[0].reserved, 29);

    assert_null(faces[1].material);
    assert_int_equal(faces[1].vertices[3], 999);
    assert_int_equal(faces[1].shading, PODFMT_SHADING_FLAT);
    assert_int_equal(faces[1].paint, 0xFF8000);
    assert_int_equal(faces[1].reflection, 0);
    assert_memory_equal(faces[1].quad_reserved, (uint8_t[12]){0}, 12);
}

static void vertices_are_exact_where_a_float_is_not(void **state)
{
    (void)state;
    struct bytes bytes = car_by_page(scorpion);
    podfmt_file *car = load_bytes(bytes, NULL);
    const podfmt_vec3 *vectors;
    size_t count;
    assert_ok(podfmt_get_vertices(car, MESH ".vertices", &vectors, &count, &failure));
    assert_int_equal(count, 4);
    assert_vec3(vectors[0], INT32_MAX, INT32_MIN, 1);
    assert_vec3(vectors[1], 0x01000001, -1, -0x18000);
    assert_ok(podfmt_get_normals(car, MESH ".normals", &vectors, &count, &failure));
    assert_vec3(vectors[3], 60, 61, 62);

    assert_list(car, MESH ".vertices[0]", 32768 - 0x1p-16, -32768, 0x1p-16);
    assert_list(car, MESH ".vertices[1]", 256 + 0x1p-16, -0x1p-16, -1.5);
    set_numbers(car, MESH, {"vertices[0][0]", 32768 - 0x1p-16}, {"vertices[1][0]", 256 + 0x1p-16});
    assert_saves_as(car, bytes);
}

static int expect_next_object(void *seen, const char *path, size_t first, const podfmt_vec3 *items,
                              size_t count)
{
    int n = (*(int *)seen)++;
    assert_string_equal(path, n < 18
                                  ? spelled("body_sets[%d].pieces[%d].mesh.vertices", n / 6, n % 6)
                              : n < 22 ? spelled("wheels[%d].mesh.vertices", n - 18)
                              : n < 26 ? spelled("shadows[%d].vertices", n - 22)
                                       : spelled("proxies[%d].mesh.vertices", n - 26));
    assert_int_equal(first, 0);
    assert_int_equal(count, n ? 1 : 4);
    assert_int_equal(items[0].x, n ? n + 1 : INT32_MAX);
    return 0;
}

static void twenty_six_objects_come_before_the_proxies(void **state)
{
    (void)state;
    struct bytes bytes = car_by_page(scorpion);
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_vertices(reader, expect_next_object);
    int seen = 0;
    assert_ok(podfmt_reader_run_memory(reader, bytes.data, bytes.size, &seen, &failure));
    podfmt_reader_free(reader);
    assert_int_equal(seen, 26 + 2);
    assert_numbers(load_bytes(bytes, NULL), "", {"body_sets[2].pieces[5].mesh.radius", 18},
                   {"wheels[3].box.flat_radius", 22}, {"shadows[3].radius", 26},
                   {"proxies[0].mesh.radius", 27});
}

static void assert_wheels(const podfmt_file *car)
{
    for (int32_t i = 0; i < 4; i++) {
        int32_t at = 0xD8 * i;
        const podfmt_wheel expected = {.index = (uint32_t)i,
                                       .suspension = at + 0x3C,
                                       .mass = at + 0x40,
                                       .position = {at + 0x48, at + 0x4C, at + 0x50},
                                       .radius = at + 0x54,
                                       .friction = at + 0x90,
                                       .grip = {at + 0x94, at + 0x98, at + 0x9C},
                                       .stiffness = at + 0xAC,
                                       .viscosity = at + 0xB0,
                                       .z_empty = at + 0xB4,
                                       .z_max = at + 0xB8,
                                       .z_min = at + 0xBC};
        podfmt_wheel wheel;
        assert_ok(podfmt_get_wheel(car, spelled("params.wheels[%d]", (int)i), &wheel, &failure));
        assert_memory_equal(&wheel, &expected, sizeof wheel);
    }
}

static void wheel_records_lie_0xd8_apart_after_a_name_of_any_length(void **state)
{
    (void)state;
    char name[256] = "";
    for (size_t length = 0; length < sizeof name; length += length < 9 ? 1 : 41) {
        memset(name, 'N', length);
        podfmt_file *car = load_bytes(car_by_page((struct car_plan){4, .name = name}), NULL);
        assert_layout(car, (podfmt_layout){PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL, 0});
        assert_text(car, "name", name);
        assert_wheels(car);
    }
    assert_int_equal(strlen(name), 255);
}

static void assert_handling(const podfmt_file *car)
{
    assert_numbers(
        car, "params", {"chassis.radius", AT(0x360 + 0x54)}, {"gear_speeds[0]", AT(0x44C)},
        {"steer_max", AT(0x484)}, {"steer_speed", AT(0x488)}, {"steer_return", AT(0x48C)},
        {"inertia[0]", AT(0x508)}, {"rpm_rise", AT(0x518)}, {"rpm_fall", AT(0x51C)},
        {"mass", AT(0x520)}, {"gravity", AT(0x528)}, {"downforce[1]", AT(0x534)},
        {"brake_balance", AT(0x538)}, {"zoom", AT(0x53C)}, {"drag", AT(0x540)},
        {"brake_slope", AT(0x544)}, {"brake_max", AT(0x548)}, {"drive", 3}, {"gear_count", 5});
    assert_list(car, "params.engine_curve", 1.5, 2.5);
    assert_numbers(car, "ratings", {"acceleration", 10}, {"brakes", 20}, {"grip", 30},
                   {"handling", 40}, {"speed", 50});
    assert_numbers(car, "", {"sounds.engine", 1}, {"sounds.roof_skid_stop", -1},
                   {"headlight.shape", 2}, {"headlight.angle", 0.75});
}

static void every_version_and_release_is_told_from_the_bytes(void **state)
{
    (void)state;
    const struct {
        bool one_shadow, long_params;
        podfmt_release release;
        int32_t variant;
    } rows[] = {{false, false, PODFMT_RELEASE_RETAIL, 0},
                {true, true, PODFMT_RELEASE_OEM, 0},
                {true, false, PODFMT_RELEASE_OEM, 1},
                {false, true, PODFMT_RELEASE_OEM, 2}};
    for (int32_t version = 3; version <= 9; version++)
        for (size_t i = 0; i < LENGTH(rows); i++) {
            struct bytes bytes = car_by_page((struct car_plan){version, "SCORP", rows[i].one_shadow,
                                                               rows[i].long_params, false});
            podfmt_file *car = load_bytes(bytes, "x");
            assert_layout(car, (podfmt_layout){PODFMT_KIND_CAR, version == 5 ? 3 : version,
                                               rows[i].release, rows[i].variant});
            assert_text(car, "name", "SCORP");
            assert_count(car, "shadows", rows[i].one_shadow ? 1 : 4);
            assert_wheels(car);
            assert_handling(car);
            assert_string_equal(field_warnings_of(car), "");
            assert_saves_as(car, bytes);
        }
}

static int32_t version_under(struct car_plan plan, const char *name)
{
    return podfmt_file_layout(load_bytes(car_by_page(plan), name))->version;
}

static void name_only_breaks_ties(void **state)
{
    (void)state;
    const struct car_plan five = {5, .name = "SCORP"};
    assert_int_equal(version_under(five, "voitures/scorp.bv5"), 5);
    assert_int_equal(version_under(five, "SCORP5"), 3);
    assert_int_equal(version_under(five, "SCORP.BV9"), 3);
    assert_int_equal(version_under(scorpion, "SCORP.BV5"), 4);
    assert_int_equal(version_under(scorpion, "SCORP.vob"), 4);
}

static void three_letter_name_does_not_pass_for_longer_parameters(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){4, .name = "ARC"}), NULL);
    assert_layout(car, (podfmt_layout){PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL, 0});
}

static void parameters_that_walk_in_both_lengths_are_taken_as_retail(void **state)
{
    (void)state;
    struct bytes car = car_by_page((struct car_plan){8, "SCORP", .long_params = true});
    car = with_word(car, offset_of_field(car, "params.engine_curve[0]") - 8, 3);
    assert_layout(load_bytes(car, NULL),
                  (podfmt_layout){PODFMT_KIND_CAR, 8, PODFMT_RELEASE_RETAIL, 0});
}

static void gouraud_car_has_no_pages_and_takes_its_depth_from_the_name(void **state)
{
    (void)state;
    const struct car_plan plain = {4, "SCORP", .untextured = true};
    assert_int_equal(version_under(plain, NULL), 3);
    assert_int_equal(version_under(plain, "SCORP.BV4"), 4);
    podfmt_file *car = load_bytes(car_by_page(plain), NULL);
    assert_false(has_field(car, "textures.pages"));
    assert_warns(car, MESH ".faces[0].page is 0, out of range");
    assert_handling(car);
}

static void eight_bit_car_has_a_palette_of_768_bytes_before_its_pixels(void **state)
{
    (void)state;
    struct bytes bytes = car_by_page((struct car_plan){3, .name = "SCORP"});
    size_t regions_end = offset_of_field(bytes, "textures.pages[0].regions[0].index") + 4;
    assert_int_equal(offset_of_field(bytes, "textures.pages[0].pixels"), regions_end + 768);
    podfmt_picture page;
    assert_ok(podfmt_get_picture(load_bytes(bytes, NULL), "textures.pages[0]", &page, &failure));
    assert_memory_equal(page.pixels, "\x0A\x14\x1E\xFF", 4);
    assert_memory_equal(page.palette[10], "\x0A\xF5\x07", 3);
    assert_true(page.width == 256 && page.height == 256 && page.stride == 256 && page.bits == 8);
    assert_true(page.color_count == 256 && page.flags == 0);

    assert_false(has_field(load_bytes(car_by_page(scorpion), NULL), "textures.palette"));
    assert_int_equal(
        bytes_at(reloaded(new_file(PODFMT_KIND_CAR, 3, PODFMT_RELEASE_RETAIL)), "textures.palette")
            .size,
        768);
}

static void rating_and_its_copy_change_together(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){9, .name = "SCORP"}), NULL);
    set_numbers(car, "", {"ratings.speed", 99}, {"ratings_copy.grip", 77});
    assert_numbers(reloaded(car), "", {"ratings.speed", 99}, {"ratings_copy.speed", 99},
                   {"ratings.grip", 77}, {"ratings_copy.grip", 77}, {"ratings_copy.brakes", 20});
}

static void new_name_gives_the_bytes_of_a_car_of_that_name(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page(scorpion), NULL);
    set_text(car, "name", "Sc\xC3\xA9l\xC3\xA9rat");
    assert_saves_as(car, car_by_page((struct car_plan){4, .name = "Sc\xE9l\xE9rat"}));
}

static void wrong_corner_count_is_named_with_its_place_and_the_layouts_tried(void **state)
{
    (void)state;
    struct bytes car = car_by_page(scorpion);
    size_t offset = offset_of_field(car, MESH ".faces[1].corner_count");
    assert_refused(
        with_word(car, offset, 7), DAMAGED,
        spelled(MESH ".faces[1].corner_count is 7 at payload byte %u; a face has 3 or 4 corners",
                (unsigned)offset));
    assert_string_equal(failure.path, MESH ".faces[1].corner_count");
    assert_int_equal(failure.offset, offset);
    assert_true(
        text_has(failure.message,
                 "version 4 retail went furthest of the layouts tried: 3 retail, 4 retail"));
}

static void unknown_shading_is_refused(void **state)
{
    (void)state;
    struct bytes car = car_by_page(scorpion);
    assert_refused(with_word(car, offset_of_field(car, MESH ".faces[1].shading") + 1, 0), DAMAGED,
                   "a shading is FLAT, GOURAUD, TEXTURE or TEXGOU");
}

static void count_larger_than_the_file_is_refused(void **state)
{
    (void)state;
    struct bytes car = car_by_page(scorpion);
    assert_refused(
        with_word(car, offset_of_field(car, MESH ".vertices[0][0]") - 4, UINT32_MAX), DAMAGED,
        MESH ".vertices has a count of 4294967295, which needs at least 51539607540 bytes");
}

static void car_that_holds_more_than_is_known_needs_its_name(void **state)
{
    (void)state;
    struct bytes payload = car_payload_by_page((struct car_plan){3, .name = "SCORP"});
    add_filler(&payload, 0xEE, 0x4000);
    struct bytes bytes = wrapped(payload, 0x0F2E, 0x4000);
    assert_refused(bytes, DAMAGED, "bytes left over");
    podfmt_file *car = load_bytes(bytes, "SCORP.BV3");
    assert_warns(car, "the file holds more than is known");
    assert_saves_as(car, bytes);
    set_text(car, "name", "SCORPION");
    assert_memory_equal(bytes_at(reloaded(car), "container.tail").data,
                        payload.data + payload.size - 0x4000, 0x4000);
}

static void wrong_totals_and_indexes_load_with_warnings(void **state)
{
    (void)state;
    struct bytes bytes = with_field(car_by_page(scorpion), MESH ".quad_count", 5);
    bytes = with_field(bytes, MESH ".faces[0].vertices[3]", 4);
    bytes = with_field(bytes, MESH ".faces[0].page", 1);
    bytes = with_field(bytes, "container.offsets[0]", 16);
    podfmt_file *car = load_bytes(bytes, NULL);
    assert_string_equal(
        field_warnings_of(car),
        "container.offsets[0] is 16, but the rest of the file makes it 12\n" MESH
        ".quad_count is 5, but the rest of the file makes it 1\n" MESH
        ".faces[0].vertices[3] is 4, out of range: the number of vertices is 4\n" MESH
        ".faces[0].page is 1, out of range: the number of pages is 1\n");
    assert_saves_as(car, bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quad_has_twelve_more_bytes),
        cmocka_unit_test(face_record_has_every_field),
        cmocka_unit_test(vertices_are_exact_where_a_float_is_not),
        cmocka_unit_test(twenty_six_objects_come_before_the_proxies),
        cmocka_unit_test(wheel_records_lie_0xd8_apart_after_a_name_of_any_length),
        cmocka_unit_test(every_version_and_release_is_told_from_the_bytes),
        cmocka_unit_test(name_only_breaks_ties),
        cmocka_unit_test(three_letter_name_does_not_pass_for_longer_parameters),
        cmocka_unit_test(parameters_that_walk_in_both_lengths_are_taken_as_retail),
        cmocka_unit_test(gouraud_car_has_no_pages_and_takes_its_depth_from_the_name),
        cmocka_unit_test(eight_bit_car_has_a_palette_of_768_bytes_before_its_pixels),
        cmocka_unit_test(rating_and_its_copy_change_together),
        cmocka_unit_test(new_name_gives_the_bytes_of_a_car_of_that_name),
        cmocka_unit_test(wrong_corner_count_is_named_with_its_place_and_the_layouts_tried),
        cmocka_unit_test(unknown_shading_is_refused),
        cmocka_unit_test(count_larger_than_the_file_is_refused),
        cmocka_unit_test(car_that_holds_more_than_is_known_needs_its_name),
        cmocka_unit_test(wrong_totals_and_indexes_load_with_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
