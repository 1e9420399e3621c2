#include "converting.h"

#include "support/specimen.h"

static void own_layout_gives_the_same_bytes(void **state)
{
    (void)state;
    static const char *const names[] = {"track-key-5ca8.BL4", "car-zero-palette.BV3",
                                        "car-v8-oem.BV8"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        podfmt_file *file = load_data(names[i]);
        podfmt_file *copy =
            podfmt_convert(file, podfmt_file_layout(file)->version, NULL, NULL, NULL);
        assert_saves_as(lasting_file(copy), data_bytes(names[i]));
    }
}

static void every_layout_becomes_every_other(void **state)
{
    (void)state;
    size_t count, turn = 0;
    const struct specimen *all = specimen_list(&count);
    for (const struct specimen *from = all; from < all + count; from++) {
        podfmt_kind kind = from->layout.kind;
        if (kind != PODFMT_KIND_CAR && kind != PODFMT_KIND_TRACK)
            continue;
        podfmt_file *file = lasting_file(specimen_grow(from, (uint32_t)turn + 1, true));
        podfmt_layout to = {kind, 3 + (int32_t)(turn * 3 % 7),
                            RETAIL + (int32_t)(turn / 2 % (kind == PODFMT_KIND_CAR ? 2 : 3)), 0};
        podfmt_file *donor =
            turn++ % 2 ? lasting_file(specimen_grow(&(struct specimen){to, false}, 9, true)) : NULL;
        const podfmt_layout *got = podfmt_file_layout(
            converted(file, to.version, podfmt_release_name(to.release), donor, NULL));
        assert_true(got->version == to.version && got->release == to.release);
    }
}

static void version_8_has_its_own_key_and_blocks(void **state)
{
    (void)state;
    struct bytes bytes = data_bytes("car-v4-retail.BV4");
    bytes = bytes_of(bytes.data, bytes.size);
    add_bytes(&bytes, "junk", 4);
    podfmt_file *car = load_bytes(bytes, "A.BV4");
    assert_numbers(converted(car, 9, NULL, NULL, NULL), "container", {"key", 0xEFA9},
                   {"block_size", 0x1800});
    assert_heard(w, "! bytes of unknown meaning");
}

static void small_page_doubles_with_its_regions(void **state)
{
    (void)state;
    podfmt_file *car = striped_car(4, 0xF800, 0x0001, 2);
    insert_items(car, PAGE ".regions", 0, 2);
    set_numbers(car, PAGE, {"regions[0].left", 8}, {"regions[0].right", 127},
                {"regions[1].right", 255});
    podfmt_file *large = converted(car, 3, NULL, NULL, NULL);
    assert_heard(w, "! the palette was built");
    assert_true(color_at(large, 1) == 0xFF0000 && color_at(large, 2) == 0x000008);
    assert_numbers(large, PAGE, {"regions[0].left", 16}, {"regions[0].right", 255},
                   {"regions[1].right", 255});
    podfmt_file *back = converted(large, 4, NULL, NULL, NULL);
    assert_same_bytes(bytes_at(back, PAGE ".pixels"), bytes_at(car, PAGE ".pixels"));
    assert_numbers(back, PAGE, {"regions[0].left", 8}, {"regions[0].right", 127});
}

static void halving_mixes_black_in_unless_it_is_clear(void **state)
{
    (void)state;
    podfmt_file *car = striped_car(3, 0, 1, 1);
    set_palette(car, "\0\0\0\377\0\0", 6);
    assert_int_equal(color_at(converted(car, 4, NULL, NULL, NULL), 0), 0x840000);
    put_face(car, "wheels[0].mesh",
             (podfmt_face){.corner_count = 3,
                           .shading = PODFMT_SHADING_TEXTURE,
                           .flags = PODFMT_FACE_BLACK_IS_CLEAR});
    assert_int_equal(color_at(converted(car, 4, NULL, NULL, NULL), 0), 0xFF0000);
}

static void donors_two_versions_give_indexes_that_it_uses(void **state)
{
    (void)state;
    podfmt_file *indexed = striped_car(3, 40, 90, 2), *deep = striped_car(4, 0x001F, 0xF800, 2);
    podfmt_file *car = striped_car(4, 0xF000, 0x001E, 2);
    assert_memory_equal(bytes_at(converted(car, 6, NULL, indexed, deep), PAGE ".pixels").data,
                        "ZZ((", 4);
    assert_memory_equal(bytes_at(converted(car, 6, NULL, deep, indexed), PAGE ".pixels").data,
                        "ZZ((", 4);
    assert_null(strchr((char *)w->heard.data, '!'));
    converted(striped_car(4, 0x07E0, 0xF800, 2), 3, NULL, indexed, deep);
    assert_heard(w, "! the 8-bit palette has no near color for 50%");

    podfmt_file *own = converted(car, 3, NULL, NULL, NULL);
    assert_memory_equal(bytes_at(converted(own, 3, NULL, indexed, deep), PAGE ".pixels").data,
                        "ZZ((", 4);
    assert_int_equal(color_at(converted(indexed, 9, NULL, NULL, deep), 0), 0x0000FF);
    assert_int_equal(color_at(converted(indexed, 9, NULL, NULL, NULL), 0), 0x292829);
    assert_heard(w, "! its palette is all zeros");
}

static void twin_with_other_art_gives_a_warning(void **state)
{
    (void)state;
    podfmt_file *indexed = striped_car(3, 1, 2, 2);
    converted(indexed, 4, NULL, NULL, striped_car(4, 0x001F, 0xF800, 16));
    assert_heard(w, "! the 8-bit car has other art");
    struct bytes ramp = {0};
    for (int i = 0; i < 65536; i++)
        ADD_8(&ramp, i % 64);
    set_bytes(indexed, PAGE ".pixels", ramp.data, ramp.size);
    converted(indexed, 4, NULL, NULL, striped_car(4, 0xF81F, 0xF81F, 2));
    assert_heard(w, "has other art");
}

static void page_without_a_palette_takes_grays_and_refuses_red(void **state)
{
    (void)state;
    podfmt_file *car = striped_car(3, 0, 0, 1);
    uint8_t *rgba = memset(lasting_zeros(1 << 18), 77, 1 << 18);
    assert_ok(podfmt_set_picture(car, PAGE, rgba, 256, 256, NULL, &failure));
    assert_int_equal(bytes_at(car, PAGE ".pixels").data[9], 77);
    rgba[400] = 255;
    assert_edit_fails(car, podfmt_set_picture(car, PAGE, rgba, 256, 256, NULL, &failure), VALUE,
                      "has no palette");
}

static podfmt_file *car_with_one_shadow(void)
{
    static const podfmt_vec3 corners[] = {
        {FX(-2), FX(-1), 0}, {FX(3), FX(-1), 0}, {FX(3), FX(1), 0}, {FX(-2), FX(1), 0}};
    podfmt_file *car = new_file(PODFMT_KIND_CAR, 4, OEM);
    podfmt_face quad = {.corner_count = 4, .vertices = {0, 1, 2, 3}};
    assert_ok(podfmt_set_mesh(car, "shadows[0]", corners, 4, &quad, 1, &failure));
    return car;
}

static void one_shadow_is_cut_into_rear_and_front(void **state)
{
    (void)state;
    podfmt_file *retail = converted(car_with_one_shadow(), 4, "retail", NULL, NULL);
    assert_numbers(retail, "", {"shadows[0].vertices[0][0]", -2}, {"shadows[0].vertices[1][0]", 0},
                   {"shadows[1].vertices[1][0]", 3}, {"shadows[3].vertices[1][0]", 3},
                   {"shadows[2].quad_count", 1});
    podfmt_file *donor = car_with_one_shadow();
    set_bytes(donor, "params.reserved_490", memset(lasting_zeros(124), 7, 124), 124);
    podfmt_file *oem = converted(retail, 4, "oem", donor, NULL);
    assert_count(oem, "shadows[0].vertices", 6);
    assert_count(oem, "shadows[0].faces", 2);
    assert_memory_equal(bytes_at(oem, "params.reserved_490").data + 119, "\0\7\7\7\7", 5);
}

static void faces_get_flags_from_their_slope_or_from_the_same_track(void **state)
{
    (void)state;
    podfmt_file *track = plain_track(4, RETAIL), *seventh = converted(track, 7, NULL, NULL, NULL);
    assert_heard(w, "! 1 face is no longer hidden");
    assert_numbers(converted(seventh, 4, NULL, NULL, NULL), FACE, {"flags", 1 | 8},
                   {"reflection", 5});
    assert_heard(w, "! the flags of 1 face are made up");
    assert_number(converted(seventh, 9, NULL, track, NULL), FACE ".flags", 0x40020);
    assert_number(converted(converted(track, 3, NULL, NULL, NULL), 4, NULL, seventh, NULL),
                  FACE ".reflection", 5);
    set_number(seventh, "sectors[0].mesh.vertices[2][2]", 9);
    assert_number(converted(seventh, 3, NULL, track, NULL), FACE ".flags", 1 | 32);
}

static void absent_sections_and_the_name_come_back_from_version_9(void **state)
{
    (void)state;
    podfmt_file *ninth = converted(plain_track(4, RETAIL), 9, NULL, NULL, NULL);
    assert_count(ninth, "lighting.by_sector", 1);
    podfmt_file *back = converted(ninth, 4, NULL, NULL, NULL);
    assert_text(back, "lighting.source", "NEANT");
    assert_text(back, "animation.source", "NEANT");
    choose(w, "name", "Forest");
    assert_text(lasting_file(podfmt_convert(ninth, 3, NULL, w->options, NULL)), "name", "Forest");
    assert_text(converted(load_data("track-v9-retail.BL9"), 4, NULL, NULL, NULL), "name",
                "TRACK-V9-RETAIL");
    set_number(ninth, "lighting.track_dark", 12);
    assert_number(converted(back, 8, NULL, ninth, NULL), "lighting.track_dark", 12);
}

static podfmt_file *eventful_track(void)
{
    podfmt_file *track = plain_track(4, RETAIL);
    insert_items(track, "event_types", 0, 50);
    set_numbers(track, "", {"event_types[12].param_size", 2}, {"event_types[12].param_count", 2},
                {"event_types[1].param_count", 1 << 30});
    set_bytes(track, "event_types[12].params", "abcd", 4);
    insert_items(track, "macros.events", 0, 2);
    set_numbers(track, "macros", {"events[0].type", 12}, {"events[1].type", 47});
    set_text(track, "repair.source", "PITS");
    insert_items(track, "repair.areas", 0, 1);
    set_numbers(track, "repair", {"seconds", 2.75}, {"areas[0].center[0]", 40});
    set_text(track, "opponents[2].drivers.source", "HARD");
    insert_items(track, "opponents[2].drivers.items", 0, 3);
    set_text(track, "directions[0].timing.source", "TIMING");
    insert_items(track, "directions[0].timing.beacons", 0, 2);
    set_numbers(track, "directions[0].timing.beacons[1]", {"corners[2][0]", 60},
                {"corners[3][1]", 8});
    return track;
}

static void race_moves_to_the_oem_release_and_back(void **state)
{
    (void)state;
    podfmt_file *oem = converted(eventful_track(), 4, "oem", NULL, NULL);
    assert_heard(w, "! 1 event is of a type past the OEM release's 43");
    assert_bytes(oem, "event_types[12].params", "ab\0\0\0\0\0\0\0\0\0\0cd\0\0\0\0\0\0\0\0\0\0");
    assert_numbers(oem, "", {"macros.events[1].type", 0}, {"pits.seconds", 3},
                   {"pits.positions[0][0]", 40});
    assert_count(oem, "levels[2].drivers.items", 3);
    podfmt_file *back = converted(oem, 4, "arcade", NULL, NULL);
    assert_numbers(back, "", {"revision", 3}, {"event_types[12].param_size", 12},
                   {"repair.seconds", 3}, {"repair.areas[0].corners[1][0]", 45});
    assert_numbers(back, "directions[0].timing.checkpoints[1]", {"beacon", 1},
                   {"distance_to_next", 30}, {"map_from[1]", 8});
    assert_count(back, "opponents[2].drivers.items", 3);
    assert_text(back, "directions[1].timing.source", "NEANT");
}

static void what_has_no_versions_is_refused(void **state)
{
    (void)state;
    podfmt_file *car = new_file(PODFMT_KIND_CAR, 4, RETAIL);
    assert_no_handle(podfmt_convert(NULL, 4, NULL, NULL, &failure), ARGUMENT, "NULL");
    assert_no_handle(podfmt_convert(car, 2, NULL, NULL, &failure), ARGUMENT, "no version 2");
    assert_no_handle(podfmt_convert(load_data("pictures.IMG"), 4, NULL, NULL, &failure), VALUE,
                     "only POD's cars and tracks");
    assert_no_handle(podfmt_convert(car, 4, plain_track(4, RETAIL), NULL, &failure), VALUE,
                     "--like must name a POD car");
    w = new_witness();
    choose(w, "release", "arcade");
    assert_no_handle(podfmt_convert(car, 4, NULL, w->options, &failure), ARGUMENT, "retail or oem");
}

/* Carrying edits */

static podfmt_file *carried(const podfmt_file *original, const podfmt_file *edited,
                            const podfmt_file *other)
{
    w = new_witness();
    podfmt_file *made = podfmt_carry_edits(original, edited, other, w->options, &failure);
    assert_ok(made ? PODFMT_OK : failure.code);
    return reloaded(lasting_file(made));
}

static void set_byte(podfmt_file *file, const char *path, size_t index, uint8_t value)
{
    struct bytes bytes = bytes_at(file, path);
    bytes.data[index] = value;
    set_bytes(file, path, bytes.data, bytes.size);
}

static void without_edits_the_other_version_keeps_its_bytes(void **state)
{
    (void)state;
    podfmt_file *car = load_data("car-v4-oem.BV4"),
                *other = converted(car, 8, "retail", NULL, NULL);
    set_number(other, "params.mass", 3);
    assert_saves_as(carried(car, reloaded(car), other), saved_bytes(other));
}

static void repaint_reaches_only_its_texels(void **state)
{
    (void)state;
    podfmt_file *deep = striped_car(4, 0x001F, 0xF800, 2), *indexed = striped_car(3, 40, 90, 2);
    set_byte(indexed, PAGE ".pixels", 513, 41);
    podfmt_file *edited = reloaded(deep);
    set_byte(edited, PAGE ".pixels", 0, 0);
    set_byte(edited, PAGE ".pixels", 1, 0xF8);
    podfmt_file *made = carried(deep, edited, indexed), *expected = reloaded(indexed);
    for (size_t k = 0; k < 4; k++)
        set_byte(expected, PAGE ".pixels", k / 2 * 256 + k % 2, 90);
    assert_saves_as(made, saved_bytes(expected));
    assert_saves_as(carried(indexed, expected, deep), saved_bytes(edited));
    podfmt_file *sixth = converted(indexed, 6, NULL, NULL, NULL);
    assert_same_bytes(bytes_at(carried(indexed, expected, sixth), PAGE ".pixels"),
                      bytes_at(expected, PAGE ".pixels"));
}

static void fields_merge_and_a_changed_mesh_comes_whole(void **state)
{
    (void)state;
    podfmt_file *car = striped_car(4, 1, 2, 2);
    put_face(car, "wheels[0].mesh", (podfmt_face){.corner_count = 4});
    put_face(car, "wheels[1].mesh", (podfmt_face){.corner_count = 4});
    podfmt_file *other = converted(car, 9, "oem", NULL, NULL), *edited = reloaded(car);
    set_numbers(other, "", {"params.drag", 2}, {"params.mass", 3}, {"wheels[0].mesh.radius", 7},
                {"wheels[1].mesh.radius", 7});
    insert_items(other, "params.engine_curve", 0, 1);
    set_numbers(edited, "", {"params.mass", 900}, {"ratings.grip", 55},
                {"wheels[0].mesh.vertices[1][0]", 5});
    insert_items(edited, "params.engine_curve", 0, 3);
    insert_items(edited, "textures.pages", 1, 1);
    set_text(edited, "name", "TAXI");
    podfmt_file *made = carried(car, edited, other);
    assert_layout(made, *podfmt_file_layout(other));
    assert_numbers(made, "", {"params.drag", 2}, {"params.mass", 900}, {"ratings_copy.grip", 55},
                   {"wheels[0].mesh.vertices[1][0]", 5},
                   {"wheels[0].mesh.radius", number_at(car, "wheels[0].mesh.radius")},
                   {"wheels[1].mesh.radius", 7});
    assert_count(made, "params.engine_curve", 3);
    assert_count(made, "textures.pages", 2);
    assert_text(made, "name", "TAXI");
}

static void moved_face_keeps_what_only_the_other_version_has(void **state)
{
    (void)state;
    podfmt_file *other = plain_track(4, RETAIL);
    set_number(other, "detail_levels[3]", 8);
    podfmt_file *track = converted(other, 8, NULL, NULL, NULL), *edited = reloaded(track);
    set_number(edited, "sectors[0].mesh.vertices[0][2]", 2);
    insert_items(edited, "sectors", 1, 1);
    podfmt_file *made = carried(track, edited, other);
    assert_numbers(made, "", {"detail_levels[3]", 8}, {FACE ".reflection", 5},
                   {"sectors[0].mesh.vertices[0][2]", 2});
    assert_count(made, "sectors", 2);
    assert_text(made, "name", "");
}

static void edits_do_not_fit_another_car(void **state)
{
    (void)state;
    podfmt_file *car = striped_car(4, 1, 2, 2), *bare = new_file(PODFMT_KIND_CAR, 3, RETAIL),
                *track = plain_track(4, RETAIL);
    assert_no_handle(podfmt_carry_edits(car, car, bare, NULL, &failure), VALUE,
                     "version 3 has other pages");
    assert_no_handle(podfmt_carry_edits(car, bare, car, NULL, &failure), VALUE,
                     "within one version");
    assert_no_handle(podfmt_carry_edits(car, car, track, NULL, &failure), VALUE,
                     "within one version");
    assert_no_handle(podfmt_carry_edits(car, NULL, car, NULL, &failure), ARGUMENT, "NULL");
}

/* Sweeps */

struct trial {
    const podfmt_file *file, *edited, *other;
    int32_t version;
};

static bool run_trial(void *user)
{
    const struct trial *t = user;
    podfmt_file *made = t->edited
                            ? podfmt_carry_edits(t->file, t->edited, t->other, w->options, &failure)
                            : podfmt_convert(t->file, t->version, t->other, w->options, &failure);
    podfmt_file_free(made);
    return made != NULL;
}

static void sweep(struct trial trial, const char *release)
{
    w = new_witness();
    choose(w, "release", release);
    sweep_call(w, run_trial, &trial);
    sweep_limits(w, run_trial, &trial);
}

static void each_failed_allocation_and_each_stop_is_an_error(void **state)
{
    (void)state;
    podfmt_file *track = eventful_track(), *oem = converted(track, 8, "oem", NULL, NULL),
                *edited = reloaded(track);
    set_number(edited, "fog.distance", 4);
    sweep((struct trial){track, .version = 8}, "oem");
    sweep((struct trial){oem, .other = track, .version = 7}, "arcade");
    sweep((struct trial){car_with_one_shadow(), .version = 9}, "retail");
    sweep((struct trial){striped_car(4, 1, 2, 2), .version = 3}, "oem");
    sweep((struct trial){track, edited, oem, 0}, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_layout_gives_the_same_bytes),
        cmocka_unit_test(every_layout_becomes_every_other),
        cmocka_unit_test(version_8_has_its_own_key_and_blocks),
        cmocka_unit_test(small_page_doubles_with_its_regions),
        cmocka_unit_test(halving_mixes_black_in_unless_it_is_clear),
        cmocka_unit_test(donors_two_versions_give_indexes_that_it_uses),
        cmocka_unit_test(twin_with_other_art_gives_a_warning),
        cmocka_unit_test(page_without_a_palette_takes_grays_and_refuses_red),
        cmocka_unit_test(one_shadow_is_cut_into_rear_and_front),
        cmocka_unit_test(faces_get_flags_from_their_slope_or_from_the_same_track),
        cmocka_unit_test(absent_sections_and_the_name_come_back_from_version_9),
        cmocka_unit_test(race_moves_to_the_oem_release_and_back),
        cmocka_unit_test(what_has_no_versions_is_refused),
        cmocka_unit_test(without_edits_the_other_version_keeps_its_bytes),
        cmocka_unit_test(repaint_reaches_only_its_texels),
        cmocka_unit_test(fields_merge_and_a_changed_mesh_comes_whole),
        cmocka_unit_test(moved_face_keeps_what_only_the_other_version_has),
        cmocka_unit_test(edits_do_not_fit_another_car),
        cmocka_unit_test(each_failed_allocation_and_each_stop_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
