/* docs/formats/container.md, "Reading generously" and "Partial loading" */
#include "support/by_page.h"
#include "support/file_invariants.h"
#include "support/specimen.h"

enum {
    KEY = 0x0F7E,
    BLOCK = 0x4000
};

static struct bytes island(void)
{
    return bytes_from_path("examples/data/ISLAND.BL4");
}

/* It is saved, streamed, detected, rebuilt and copied as any other, also after an edit. */
static podfmt_file *load_with_all_promises(struct bytes bytes, const podfmt_options *options)
{
    const char *broken = bytes_broken_promise(bytes.data, bytes.size, options);
    assert_string_equal(broken ? broken : "", "");
    podfmt_file *file = lasting_file(podfmt_load_memory(bytes.data, bytes.size, options, &failure));
    assert_saves_as(lasting_file(podfmt_file_copy(file, NULL, &failure)), bytes);
    return file;
}

/* A small track with a face and each keyword. */
static podfmt_file *small_track(void)
{
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL);
    assert_ok(podfmt_splice(track, "sectors", 0, 0, 1, &failure));
    insert_items(track, "sectors[0].mesh.faces", 0, 1);
    for (int i = 0; i < 16; i++) /* zeros would walk as other versions too */
        set_number(track, spelled("detail_levels[%d]", i), -1);
    set_text(track, "animation.source", "A");
    insert_items(track, "animation.clips", 0, 1);
    set_text(track, "animation.clips[0].source", "wrongway.ani");
    set_number(track, "animation.clips[0].loop_start", 777);
    insert_items(track, "surface_animations", 0, 1);
    set_text(track, "surface_animations[0].source", "ANIME SECTEUR");
    set_text(track, "directions[0].levels[0].lines.source", "L");
    set_text(track, "directions[0].levels[0].lines.constraints_name", "PLANS CONTRAINTES");
    insert_items(track, "directions[0].levels[0].lines.constraints", 0, 3);
    for (int i = 0; i < 6; i++)
        set_text(track, spelled("directions[%d].levels[%d].name", i / 3, i % 3), "LEVEL");
    set_text(track, "opponents[2].name", "HARD");
    return track;
}

/* Replaces bytes of a track's payload, and moves the offsets from number `first` on. */
static struct bytes respliced(struct bytes file, size_t at, size_t removed, struct bytes added,
                              size_t first)
{
    struct bytes old = unwrapped(file), payload = bytes_of(old.data, at);
    size_t end = offset_of_field(file, "container.tail");
    add_bytes(&payload, added.data, added.size);
    add_bytes(&payload, old.data + at + removed, end - at - removed);
    for (size_t i = first; i < 10; i++) {
        size_t offset = word_at(old, 8 + 4 * i), position = offset - 4 * (offset / BLOCK);
        if (position > at || (position == at && !removed))
            position = position + added.size - removed;
        set_word_at(payload, 8 + 4 * i, (uint32_t)(position + 4 * (position / (BLOCK - 4))));
    }
    return wrapped(payload, KEY, BLOCK);
}

static struct bytes with_text(struct bytes file, const char *path, const char *text)
{
    struct bytes added = {0};
    size_t at = offset_of_field(file, path);
    add_str(&added, text);
    return respliced(file, at, 1u + unwrapped(file).data[at], added, 0);
}

static const char *const starts[] = {
    "",
    "directions[0].levels[1].",
    "directions[0].levels[2].",
    "directions[1].",
    "directions[1].levels[1].",
    "directions[1].levels[2].",
    "opponents[0].",
    "opponents[1].",
    "opponents[2].",
};

static struct bytes with_gap(struct bytes file, size_t mark, uint8_t filler)
{
    struct bytes gap = {0};
    add_filler(&gap, filler, 8);
    size_t offset = word_at(unwrapped(file), 8 + 4 * mark);
    return respliced(file, offset - 4 * (offset / BLOCK), 0, gap, mark);
}

static void gap_before_each_offset_is_kept(void **state)
{
    (void)state;
    struct bytes whole = saved_bytes(small_track());
    for (size_t i = 0; i < 2 * LENGTH(starts); i++) {
        podfmt_file *track = load_with_all_promises(with_gap(whole, i / 2, i % 2 ? 0xAB : 0), NULL);
        const char *gap = spelled("%sgap", starts[i / 2]);
        assert_warns(track, spelled("%s holds 8 spare bytes before the place of offset %d", gap,
                                    (int)i / 2));
        assert_text(track, "opponents[hard].name", "HARD");
        assert_edit_fails(track, podfmt_set_int(track, "container.offsets[1]", 99, &failure), VALUE,
                          "cannot be 99");
        assert_edit_fails(track, podfmt_remove(track, "container.offsets", 5, 5, &failure), VALUE,
                          "");
        set_text(track, "name", "a longer one");
        assert_int_equal(bytes_at(reloaded(track), gap).size, 8);
        set_text(track, "name", "");
        set_bytes(track, gap, "", 0);
        assert_saves_as(track, whole);
    }
}

static void wrong_offset_of_a_file_that_walks_is_not_followed(void **state)
{
    (void)state;
    struct bytes whole = saved_bytes(small_track());
    for (uint32_t i = 0; i < 2; i++) {
        struct bytes wrong = with_word(whole, 8 + 4 * 8, word_at(unwrapped(whole), 8 + 4 * 9) + 4);
        podfmt_file *track =
            load_with_all_promises(i ? with_word(wrong, 8 + 4 * 9, 0) : wrong, NULL);
        assert_text(track, "opponents[2].name", "HARD");
        assert_warns(track, "container.offsets[8] is");
    }
}

static const struct {
    const char *path, *text, *field;
} keywords[] = {
    {"animation.clips[0].source", "WRONGWAY.ANI", "animation.clips[0].loop_start"},
    {"surface_animations[0].source", "Anime Secteur", "surface_animations[0].morphs"},
    {"directions[0].levels[0].lines.constraints_name", "plans contraintes",
     "directions[0].levels[0].lines.constraints[2]"},
};

static void keyword_is_taken_in_any_case(void **state)
{
    (void)state;
    for (size_t i = 0; i < LENGTH(keywords); i++) {
        struct bytes bytes =
            with_text(saved_bytes(small_track()), keywords[i].path, keywords[i].text);
        podfmt_file *track = load_with_all_promises(bytes, NULL);
        assert_true(has_field(track, keywords[i].field));
        assert_warns(track, spelled("%s is \"%s\", which was taken for", keywords[i].path,
                                    keywords[i].text));
    }
}

static void file_that_walks_without_the_keyword_keeps_its_fields(void **state)
{
    (void)state;
    for (size_t i = 0; i < LENGTH(keywords); i++) {
        podfmt_file *track = small_track();
        set_text(track, keywords[i].path, keywords[i].text);
        track = load_with_all_promises(saved_bytes(track), NULL);
        assert_false(has_field(track, keywords[i].field));
        assert_warns(track, "in another letter case, but lacks the fields");
    }
}

static void empty_source_is_absent_only_where_nothing_else_walks(void **state)
{
    (void)state;
    podfmt_file *track = small_track();
    set_text(track, "repair.source", "");
    assert_true(has_field(load_with_all_promises(saved_bytes(track), NULL), "repair.areas"));

    track =
        load_with_all_promises(with_text(saved_bytes(small_track()), "lighting.source", ""), NULL);
    assert_false(has_field(track, "lighting.global"));
    assert_warns(track, "lighting.source is empty");
    set_text(track, "animation.source", "");
    set_text(track, "lighting.source", "L");
    track = reloaded(track);
    assert_true(has_field(track, "lighting.global") && !has_field(track, "animation.clips"));
}

static void liberties_come_together(void **state)
{
    (void)state;
    struct bytes bytes = with_text(saved_bytes(small_track()), "lighting.source", "");
    bytes = with_gap(with_text(bytes, keywords[0].path, keywords[0].text), 3, 1);
    podfmt_file *track = load_with_all_promises(wrapped(unwrapped(bytes), 77, BLOCK), NULL);
    assert_number(track, "animation.clips[0].loop_start", 777);
    assert_text(track, "opponents[2].name", "HARD");
}

static void car_or_track_is_read_under_any_key(void **state)
{
    (void)state;
    static const uint32_t keys[] = {0x1234, 0x0F2E, 0xEFA9, 0x0F7E, 0x5CA8, 0xD13F, 0x0F3A, 0xEA1E};
    static const char *const names[] = {"car-v4-retail.BV4", "car-v9-oem.BV9",
                                        "track-v9-retail.BL9", "track-v3-oem.BL3"};
    for (size_t n = 0; n < LENGTH(names); n++) {
        podfmt_file *own = load_data(names[n]);
        struct bytes payload = unwrapped(data_bytes(names[n]));
        for (size_t k = 0; k < LENGTH(keys); k++) {
            struct bytes bytes =
                wrapped(payload, keys[k], (uint32_t)number_at(own, "container.block_size"));
            podfmt_file *file =
                k ? load_bytes(bytes, names[n]) : load_with_all_promises(bytes, NULL);
            assert_layout(file, *podfmt_file_layout(own));
            assert_int_equal(detected_kind(bytes, NULL), podfmt_file_layout(own)->kind);
            assert_int_equal(strstr(warnings_of(file), "container.key is") != NULL,
                             keys[k] != number_at(own, "container.key"));
            set_number(file, "container.key", number_at(own, "container.key"));
            assert_saves_as(file, data_bytes(names[n]));
        }
    }
}

static void other_content_under_an_unlisted_key_stays_a_container(void **state)
{
    (void)state;
    struct bytes payload = {0};
    ADD_32(&payload, 0, 1, 99);
    add_filler(&payload, 0, 4000);
    podfmt_file *file =
        load_with_all_promises(wrapped(payload, 77, 4096), options_with(PODFMT_OPTION_PARTIAL, 1));
    assert_int_equal(podfmt_file_layout(file)->kind, PODFMT_KIND_CONTAINER);
    assert_ok(podfmt_check_whole(file, &failure));
}

static void bare_container_with_a_track_in_it_is_still_built(void **state)
{
    (void)state;
    podfmt_file *bare = new_file(PODFMT_KIND_CONTAINER, 0, 0);
    struct bytes payload = unwrapped(saved_bytes(small_track()));
    set_numbers(bare, "container", {"key", 0x1234}, {"block_size", BLOCK});
    insert_items(bare, "container.offsets", 0, 10);
    for (size_t i = 0; i < 10; i++)
        set_number(bare, spelled("container.offsets[%d]", (int)i), word_at(payload, 8 + 4 * i));
    set_bytes(bare, "body", payload.data + 48, payload.size - 48);
    assert_saves_as(lasting_file(file_rebuilt(bare, NULL, &failure)),
                    wrapped(payload, 0x1234, BLOCK));
    assert_layout(lasting_file(podfmt_file_copy(bare, NULL, &failure)), *podfmt_file_layout(bare));
}

/* Partial loading */

static struct bytes spoiled(struct bytes file, const char *path)
{
    return with_field(file, path, 0x7FFFFFF0);
}

static void track_keeps_the_parts_before_the_fault(void **state)
{
    (void)state;
    podfmt_options *partial = options_with(PODFMT_OPTION_PARTIAL, 1);
    struct bytes whole = saved_bytes(small_track()),
                 bytes = spoiled(whole, "surface_animation_slots");
    assert_refused(bytes, DAMAGED, "surface_animations has a count");
    podfmt_file *track = load_with_all_promises(bytes, partial);
    assert_true(has_field(track, "sky.lens_flare") && !has_field(track, "directions"));
    assert_int_equal(podfmt_file_layout(track)->release, PODFMT_RELEASE_RETAIL);
    assert_warns(track, "reading stopped before surface_animations");
    assert_fails(
        podfmt_check_whole(lasting_file(podfmt_file_copy(track, NULL, &failure)), &failure),
        DAMAGED, "surface_animations has a count");
    assert_string_equal(failure.path, "surface_animations");
    int64_t offset = failure.offset;
    assert_int_equal(offset, offset_of_field(whole, "surface_animation_slots") + 4);
    assert_fails(podfmt_check_whole(lasting_file(file_rebuilt(track, NULL, &failure)), &failure),
                 DAMAGED, "before surface_animations");
    assert_edit_fails(track, podfmt_splice(track, "sectors", 0, 1, 0, &failure), VALUE,
                      "read in part");
    assert_ok(podfmt_check_whole(load_with_all_promises(whole, partial), &failure));
    assert_fails(podfmt_check_whole(NULL, &failure), ARGUMENT, "NULL");
}

static void offsets_into_the_unread_bytes_follow_an_edit(void **state)
{
    (void)state;
    podfmt_file *whole = small_track();
    struct bytes bytes = spoiled(saved_bytes(whole), "surface_animation_slots");
    podfmt_file *track = load_with_all_promises(with_word(bytes, 8 + 4 * 2, 5),
                                                options_with(PODFMT_OPTION_PARTIAL, 1));
    insert_items(track, "textures.pages", 0, 1);
    insert_items(whole, "textures.pages", 0, 1);
    track = lasting_file(file_rebuilt(track, NULL, &failure));
    for (int i = 0; i < 10; i++) {
        const char *offset = spelled("container.offsets[%d]", i);
        assert_number(track, offset, i == 2 ? 5 : number_at(whole, offset));
    }
}

static int note_offset(void *first, const podfmt_field *field)
{
    struct member *part = first;
    if (part->number == 0 && strncmp(field->path, part->path, strlen(part->path)) == 0)
        part->number = (double)field->offset;
    return 0;
}

static size_t start_of(struct bytes file, const char *part)
{
    struct member first = {part, 0};
    podfmt_reader *reader = podfmt_reader_new(NULL);
    podfmt_reader_on_field(reader, note_offset);
    assert_ok(podfmt_reader_run_memory(reader, file.data, file.size, &first, &failure));
    podfmt_reader_free(reader);
    assert_true(first.number > 0);
    return (size_t)first.number;
}

static void assert_draws_with_garbage_in(struct bytes whole, const char *const *parts, size_t count,
                                         uint32_t key, uint32_t block)
{
    podfmt_options *partial = options_with(PODFMT_OPTION_PARTIAL, 1);
    uint32_t random = 1;
    for (size_t i = 0, end = start_of(whole, parts[0]); i + 1 < count; i++) {
        struct bytes payload = unwrapped(whole);
        size_t at = end;
        for (end = start_of(whole, parts[i + 1]); at < end; at++)
            payload.data[at] = (uint8_t)specimen_random(&random);
        struct bytes bytes = wrapped(payload, key, block);
        podfmt_file *file =
            lasting_file(podfmt_load_memory(bytes.data, bytes.size, partial, &failure));
        assert_saves_as(file, bytes);
        assert_saves_as(lasting_file(file_rebuilt(file, NULL, &failure)), bytes);
        assert_int_equal(podfmt_file_layout(file)->version,
                         podfmt_file_layout(load_bytes(whole, NULL))->version);
        podfmt_scene *scene = podfmt_scene_new(file, NULL, &failure);
        assert_non_null(scene);
        size_t nodes;
        podfmt_scene_nodes(scene, &nodes);
        assert_true(nodes > 0);
        podfmt_scene_free(scene);
        warnings_of(file);
    }
}

static void garbage_in_any_part_after_the_meshes_leaves_a_scene(void **state)
{
    (void)state;
    assert_draws_with_garbage_in(island(),
                                 ARRAY(char *const, "zones", "scenery", "lighting", "animation",
                                       "speakers", "fog", "background", "sky", "surface_animation",
                                       "repair", "directions[0]", "directions[1]", "opponents",
                                       "container.tail"),
                                 KEY, BLOCK);
    assert_draws_with_garbage_in(
        data_bytes("track-v9-retail.BL9"),
        ARRAY(char *const, "zones", "scenery", "animation", "lighting", "fog"), 0xD13F, 0x2400);
    assert_draws_with_garbage_in(data_bytes("car-v9-retail.BV9"),
                                 ARRAY(char *const, "shadows", "proxies", "params", "sounds"),
                                 0xEFA9, 0x1800);
}

static void bytes_left_over_are_unread_too(void **state)
{
    (void)state;
    struct bytes payload = car_payload_by_page((struct car_plan){4, .name = "LONG"});
    add_filler(&payload, 7, BLOCK);
    podfmt_file *car = load_with_all_promises(wrapped(payload, 0x0F2E, BLOCK),
                                              options_with(PODFMT_OPTION_PARTIAL, 1));
    assert_fails(podfmt_check_whole(car, &failure), DAMAGED, "before the bytes that are left over");
    assert_true(has_field(car, "headlight"));
}

static void bad_checksum_or_mesh_is_never_let_through(void **state)
{
    (void)state;
    podfmt_options *partial = options_with(PODFMT_OPTION_PARTIAL, 1);
    struct bytes whole = saved_bytes(small_track());
    struct bytes bytes = spoiled(whole, "zones[0].visible_count"),
                 mesh = spoiled(whole, "sectors[0].mesh.faces[0].corner_count");
    bytes.data[bytes.size - 9] ^= 1;
    assert_no_handle(podfmt_load_memory(bytes.data, bytes.size, partial, &failure), DAMAGED,
                     "checksum");
    assert_no_handle(podfmt_load_memory(mesh.data, mesh.size, partial, &failure), DAMAGED, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gap_before_each_offset_is_kept),
        cmocka_unit_test(wrong_offset_of_a_file_that_walks_is_not_followed),
        cmocka_unit_test(keyword_is_taken_in_any_case),
        cmocka_unit_test(file_that_walks_without_the_keyword_keeps_its_fields),
        cmocka_unit_test(empty_source_is_absent_only_where_nothing_else_walks),
        cmocka_unit_test(liberties_come_together),
        cmocka_unit_test(car_or_track_is_read_under_any_key),
        cmocka_unit_test(other_content_under_an_unlisted_key_stays_a_container),
        cmocka_unit_test(bare_container_with_a_track_in_it_is_still_built),
        cmocka_unit_test(track_keeps_the_parts_before_the_fault),
        cmocka_unit_test(offsets_into_the_unread_bytes_follow_an_edit),
        cmocka_unit_test(garbage_in_any_part_after_the_meshes_leaves_a_scene),
        cmocka_unit_test(bytes_left_over_are_unread_too),
        cmocka_unit_test(bad_checksum_or_mesh_is_never_let_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
