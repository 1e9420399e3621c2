#include "support/by_page.h"

/* podfmt_file_new */

static void assert_new_file_reads_back(podfmt_layout layout, const char *name)
{
    podfmt_file *file = lasting_file(podfmt_file_new(&layout, NULL, &failure));
    assert_layout(file, layout);
    struct bytes bytes = saved_bytes(file);
    podfmt_file *read = load_bytes(bytes, name);
    assert_int_equal(podfmt_file_layout(read)->kind, layout.kind);
    assert_int_equal(podfmt_file_layout(read)->version, layout.version);
    assert_saves_as(read, bytes);
    if (layout.kind != PODFMT_KIND_STILL)
        assert_no_new_warnings(read);
}

static void new_car_or_track_of_every_layout_reads_back(void **state)
{
    (void)state;
    for (int32_t version = 3; version <= 9; version++) {
        const char *name = spelled("NEW.B%d", (int)version);
        assert_new_file_reads_back(
            (podfmt_layout){PODFMT_KIND_CAR, version, PODFMT_RELEASE_RETAIL, 0}, name);
        for (int32_t variant = 0; variant <= 2; variant++)
            assert_new_file_reads_back(
                (podfmt_layout){PODFMT_KIND_CAR, version, PODFMT_RELEASE_OEM, variant}, name);
        for (podfmt_release release = PODFMT_RELEASE_RETAIL; release <= PODFMT_RELEASE_ARCADE;
             release++)
            for (int32_t variant = 0; variant <= (version < 8); variant++)
                assert_new_file_reads_back(
                    (podfmt_layout){PODFMT_KIND_TRACK, version, release, variant}, name);
    }
}

static void new_track_is_read_back_in_its_own_layout(void **state)
{
    (void)state;
    for (int32_t version = 3; version <= 9; version++)
        for (podfmt_release release = PODFMT_RELEASE_RETAIL; release <= PODFMT_RELEASE_ARCADE;
             release++) {
            podfmt_file *track = new_file(PODFMT_KIND_TRACK, version, release);
            assert_layout(reloaded(track), *podfmt_file_layout(track));
        }
}

static void new_file_of_every_other_kind_is_the_smallest(void **state)
{
    (void)state;
    const struct {
        podfmt_kind kind;
        const char *name;
        size_t size;
    } kinds[] = {{PODFMT_KIND_PICTURES, NULL, 12},
                 {PODFMT_KIND_STILL, NULL, 0x2000},
                 {PODFMT_KIND_DICTIONARY, NULL, 0x200},
                 {PODFMT_KIND_TRACK_LIST, NULL, 4},
                 {PODFMT_KIND_CAR_LIST, "VOITURES.BIN", 4},
                 {PODFMT_KIND_REPLAY, NULL, 76},
                 {PODFMT_KIND_GHOSTS, NULL, 20},
                 {PODFMT_KIND_VOB, NULL, 8 + 68 + 256},
                 {PODFMT_KIND_SMX, NULL, 68},
                 {PODFMT_KIND_PTH, NULL, 16}};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        assert_new_file_reads_back((podfmt_layout){.kind = kinds[i].kind}, kinds[i].name);
        assert_int_equal(saved_bytes(new_file(kinds[i].kind, 0, 0)).size, kinds[i].size);
    }
    assert_new_file_reads_back((podfmt_layout){.kind = PODFMT_KIND_CONTAINER}, NULL);
    assert_new_file_reads_back((podfmt_layout){.kind = PODFMT_KIND_SOUND_BANK}, NULL);
    assert_number(new_file(PODFMT_KIND_VOB, 0, 0), "revision", 251);
    assert_text(new_file(PODFMT_KIND_PTH, 0, 0), "magic", "LFSPTH");
}

static void layout_that_does_not_exist_is_refused(void **state)
{
    (void)state;
    const podfmt_layout wrong[] = {{PODFMT_KIND_UNKNOWN, 0, 0, 0},
                                   {99, 0, 0, 0},
                                   {PODFMT_KIND_VOB, 4, 0, 0},
                                   {PODFMT_KIND_VOB, 0, 1, 0},
                                   {PODFMT_KIND_VOB, 0, 0, 1},
                                   {PODFMT_KIND_CAR, 2, 1, 0},
                                   {PODFMT_KIND_CAR, 10, 1, 0},
                                   {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_NONE, 0},
                                   {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_ARCADE, 0},
                                   {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL, 1},
                                   {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_OEM, 3},
                                   {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_OEM, -1},
                                   {PODFMT_KIND_TRACK, 8, 1, 1},
                                   {PODFMT_KIND_TRACK, 4, 4, 0}};
    for (size_t i = 0; i < LENGTH(wrong); i++)
        assert_no_handle(podfmt_file_new(&wrong[i], NULL, &failure), ARGUMENT, "there is no");
}

/* podfmt_build, from a loaded file as the description */

struct description {
    const podfmt_file *file;
    bool without_derived;
    const char *changed_path; /* gets `changed` in place of the file's value */
    podfmt_value changed, *value;
    char text[PODFMT_TEXT_SIZE];
};

static int take_value(void *user, const podfmt_field *field)
{
    struct description *description = user;
    if (description->without_derived && (field->flags & PODFMT_FIELD_DERIVED))
        return 0;
    if (field->text)
        memcpy(description->text, field->text, field->text_size);
    uint32_t gives = field->type == PODFMT_TYPE_RECORD  ? PODFMT_GIVES_RECORD
                     : field->type == PODFMT_TYPE_LIST  ? PODFMT_GIVES_LIST
                     : field->type == PODFMT_TYPE_BYTES ? PODFMT_GIVES_BYTES
                     : field->type == PODFMT_TYPE_CHARS ? PODFMT_GIVES_TEXT | PODFMT_GIVES_BYTES
                     : field->type == PODFMT_TYPE_STR   ? PODFMT_GIVES_TEXT
                                                        : PODFMT_GIVES_NUMBER;
    const uint8_t *bytes = field->bytes ? bytes_of(field->bytes, field->size).data : NULL;
    *description->value =
        (podfmt_value){field->real, description->text, bytes, field->text_size, field->size, gives};
    return 0;
}

static int give_value(void *user, const podfmt_field *field, podfmt_value *value)
{
    struct description *description = user;
    assert_true(value->gives == 0 && value->size == 0 && !value->text);
    description->value = value;
    if (description->changed_path && strcmp(field->path, description->changed_path) == 0)
        *value = description->changed;
    else
        podfmt_visit(description->file, field->path, PODFMT_VISIT_ITSELF, take_value, description,
                     NULL);
    return 0;
}

static podfmt_file *build(struct description description)
{
    return podfmt_build(podfmt_file_layout(description.file), give_value, &description, NULL,
                        &failure);
}

static podfmt_file *build_with(const podfmt_file *file, const char *path, podfmt_value value)
{
    return build((struct description){file, true, path, .changed = value});
}

static void assert_rebuilt(struct bytes bytes)
{
    const podfmt_file *file = load_bytes(bytes, NULL);
    assert_saves_as(lasting_file(build((struct description){file, .without_derived = false})),
                    bytes);
    assert_saves_as(lasting_file(build((struct description){file, .without_derived = true})),
                    bytes);
}

static void every_kind_is_built_to_the_byte_with_or_without_its_derived_fields(void **state)
{
    (void)state;
    for (const struct example *example = all_examples(); example->name; example++)
        assert_rebuilt(example->bytes);
}

static void what_is_odd_is_built_as_it_is_given(void **state)
{
    (void)state;
    struct bytes car = car_by_page((struct car_plan){9, .name = "SCORP"});
    car = with_field(with_field(car, "shadows[0].quad_count", 3), "ratings_copy.grip", 1);
    car = with_field(car, "container.offsets[0]", 99);
    add_chars(&car, "end", 3);
    assert_rebuilt(car);
    assert_rebuilt(with_field(replay_by_page(1), "info_offset", 5));
}

static void bank_is_built_in_the_order_and_with_the_gaps_that_are_given(void **state)
{
    (void)state;
    struct bytes bank = {0};
    ADD_32(&bank, 0, 0, 0, 0, 51, 362, 45, 6, 42, 3); /* the ids have 2 bytes to spare */
    add_chars(&bank, "..pcm", 5);
    ADD_16(&bank, 1, 42);
    add_chars(&bank, "..USSB", 2 + 362);
    add_chars(&bank, "end", 3);
    assert_rebuilt(bank);

    const podfmt_value longer = {
        .gives = PODFMT_GIVES_BYTES, .bytes = (const uint8_t *)"longer", .size = 6};
    podfmt_file *built =
        reloaded(lasting_file(build_with(load_bytes(bank, NULL), "samples", longer)));
    assert_bytes(built, "samples", "longer");
    assert_numbers(built, "", {"parts[3].start", 48}, {"parts[2].start", 54}, {"bank.ids[0]", 42});
}

static void derived_fields_are_worked_out_for_a_changed_description(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(car_by_page((struct car_plan){4, .name = "SCORP"}), NULL);
    podfmt_value name = {.gives = PODFMT_GIVES_TEXT, .text = "ARC and more", .text_size = 3};
    assert_saves_as(lasting_file(build_with(car, "name", name)),
                    car_by_page((struct car_plan){4, .name = "ARC"}));

    name.text = "A\0C";
    podfmt_file *built = reloaded(lasting_file(build_with(car, "name", name)));
    assert_int_equal(field_at(built, "name").text_size, 3);
    assert_memory_equal(text_at(built, "name"), "A\0C", 4);
}

static void text_is_laid_over_the_bytes_of_chars(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    podfmt_value value = {.gives = PODFMT_GIVES_TEXT | PODFMT_GIVES_BYTES,
                          .text = "GT",
                          .text_size = 2,
                          .bytes = (const uint8_t *)"old\0junk",
                          .size = 8};
    assert_bytes(lasting_file(build_with(vob, "layers[3]", value)), "layers[3]", "GT\0\0junk");
    value.text_size = 3;
    assert_no_handle(build_with(vob, "layers[3]", value), VALUE, "NUL");
}

static void what_is_missing_is_named(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL);
    const char *const paths[] = {"revision", "objects[1].points", "objects[0].mappings[0].name"};
    for (size_t i = 0; i < LENGTH(paths); i++) {
        assert_no_handle(build_with(vob, paths[i], (podfmt_value){0}), PATH, "is missing");
        assert_string_equal(failure.path, paths[i]);
    }
}

static podfmt_value list_of(size_t length)
{
    return (podfmt_value){.gives = PODFMT_GIVES_LIST, .size = length};
}

static void value_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    podfmt_file *vob = load_bytes(vob_by_page(251, 0), NULL), *car = load_data("car-v4-retail.BV4");
    const podfmt_value number = {.gives = PODFMT_GIVES_NUMBER, .number = 252};
    assert_no_handle(build_with(vob, "revision", number), VALUE, "cannot be 252");
    assert_no_handle(build_with(vob, "revision", list_of(1)), VALUE, "not a list");
    assert_no_handle(build_with(vob, "revision", (podfmt_value){.gives = PODFMT_GIVES_RECORD}),
                     VALUE, "not a record");
    assert_no_handle(build_with(vob, "objects", number), VALUE, "must be a list");
    assert_no_handle(build_with(vob, "objects", list_of(0)), VALUE, "objects");
    assert_no_handle(build_with(vob, "layers", list_of(31)), VALUE,
                     "has 31 items, but must have 32");
    assert_no_handle(build_with(vob, "objects[0].points", list_of(65536)), VALUE,
                     "more than 65535 items");
    assert_no_handle(build_with(vob, "objects[0].pages", list_of(INT32_MAX)), LIMIT,
                     "PODFMT_OPTION_MAX_MEMORY");
    assert_no_handle(build_with(car, "wheels[0].mesh.normals", list_of(999)), VALUE,
                     "whose count it shares");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_car_or_track_of_every_layout_reads_back),
        cmocka_unit_test(new_track_is_read_back_in_its_own_layout),
        cmocka_unit_test(new_file_of_every_other_kind_is_the_smallest),
        cmocka_unit_test(layout_that_does_not_exist_is_refused),
        cmocka_unit_test(every_kind_is_built_to_the_byte_with_or_without_its_derived_fields),
        cmocka_unit_test(what_is_odd_is_built_as_it_is_given),
        cmocka_unit_test(bank_is_built_in_the_order_and_with_the_gaps_that_are_given),
        cmocka_unit_test(derived_fields_are_worked_out_for_a_changed_description),
        cmocka_unit_test(text_is_laid_over_the_bytes_of_chars),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(value_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
