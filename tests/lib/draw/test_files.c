/* Whole files as maps, sheets and pictures, and what is said of them. */
#include "support/by_page.h"
#include "support/calls.h"
#include "support/scene_model.h"
#include "support/scenes.h"

static struct witness *w;

/* Names and texts in turn. */
static void choose_all(const char *const *choices, size_t count)
{
    w = new_witness();
    for (size_t i = 0; i < count; i += 2)
        choose(w, choices[i], choices[i + 1]);
}

#define CHOOSE(...) choose_all(ARRAY(char *const, __VA_ARGS__))

/* 100 m along +y from the origin. The road is 10 m wide, and 20 m with its verges. */
static podfmt_file *straight_path(void)
{
    podfmt_file *path = new_file(PODFMT_KIND_PTH, 0, 0);
    for (int i = 0; i < 3; i++)
        set_numbers(path, add_item(path, "", "nodes").text, {"center[1]", 50 * i},
                    {"direction[1]", 1}, {"outer_left", -10}, {"outer_right", 10},
                    {"road_left", -5}, {"road_right", 5});
    return path;
}

static podfmt_file *one_cone(void)
{
    podfmt_file *layout = new_file(PODFMT_KIND_LYT, 0, 0);
    set_numbers(layout, add_item(layout, "", "objects").text, {"y", 320}, {"index", 20});
    return layout;
}

static podfmt_file *road_track(void)
{
    return two_sector_track(4, PODFMT_RELEASE_RETAIL);
}

/* Maps */

static struct bytes svg;

static podfmt_status map(const podfmt_file *file, const podfmt_file *with)
{
    svg = bytes_of("", 0);
    return podfmt_draw_map(file, &with, with != NULL, write_to_bytes, &svg, w->options, &failure);
}

/* Where the words are in the map. */
static const char *mapped(const char *words)
{
    assert_true(text_has((char *)svg.data, words));
    return strstr((char *)svg.data, words);
}

static void path_is_mapped_in_meters_with_its_y_up(void **state)
{
    (void)state;
    CHOOSE("size", "100x100");
    assert_ok(map(straight_path(), one_cone()));
    assert_true(mapped("id=\"verges\"") < mapped("10,-100"));
    assert_true(mapped("id=\"roads\"") < mapped("class=\"road\""));
    assert_true(mapped("id=\"objects\"") < mapped("class=\"cone"));
    assert_true(mapped("id=\"markers\"") < mapped("class=\"checkpoint0\""));
    CHOOSE("yaw", "0");
    assert_ok(map(straight_path(), NULL));
    mapped("10,100");
}

static void eye_is_the_middle_of_the_map(void **state)
{
    (void)state;
    CHOOSE("size", "100x100", "zoom", "1.0869565", "eye", "20,30,0", "background", "transparent");
    assert_ok(map(straight_path(), NULL));
    mapped("viewBox=\"-30 -80 100 100\"");
    assert_null(strstr((char *)svg.data, "<rect"));
    CHOOSE("size", "100x100", "zoom", "1.0869565", "eye", "1000,2000,0", "background", "ff000080");
    assert_ok(map(road_track(), NULL));
    mapped("viewBox=\"980 -2020 40 40\"");
    mapped("fill=\"rgb(255,0,0)\" fill-opacity=\"0.502\"");
}

static void track_without_road_gives_an_empty_map_and_says_why(void **state)
{
    (void)state;
    CHOOSE("show", "");
    assert_ok(map(new_file(PODFMT_KIND_TRACK, 4, PODFMT_RELEASE_RETAIL), NULL));
    assert_heard(w, "! no face of this track is flagged as road");
    mapped("d=\"\"/>");
}

static int refuse_to_write(void *user, const void *data, size_t size)
{
    (void)user, (void)data, (void)size;
    return 1;
}

static void what_cannot_be_mapped_is_refused(void **state)
{
    (void)state;
    CHOOSE("view", "top");
    assert_fails(map(load_data("car-v4-retail.BV4"), road_track()), VALUE, "the kind 'car'");
    assert_fails(map(load_bytes(smx_by_page(), NULL), NULL), VALUE, "where its road is");
    assert_int_equal(svg.size, 0);
    assert_fails(podfmt_draw_map(road_track(), NULL, 0, refuse_to_write, NULL, NULL, &failure), IO,
                 "cannot write");
    CHOOSE("view", "start");
    assert_fails(map(road_track(), NULL), ARGUMENT, "--view must be top");
}

/* Sheets */

static void free_image(void *image)
{
    podfmt_image_free(image);
}

static const podfmt_image *drawn(const podfmt_file *file, const podfmt_file *with)
{
    podfmt_image *image = podfmt_draw(file, &with, with != NULL, w->options, &failure);
    return image ? kept_until_exit(image, free_image) : NULL;
}

/* Pictures of `side` x `side` red pixels, which they share. */
static podfmt_file *red_pictures(size_t count, int side)
{
    podfmt_file *set = new_file(PODFMT_KIND_PICTURES, 0, 0);
    struct bytes pixels = bytes_of("", 0);
    for (int i = 0; i < side * side; i++)
        ADD_16(&pixels, 0x7C00);
    set_bytes(set, "pixels", pixels.data, pixels.size);
    for (size_t i = 0; i < count; i++)
        set_numbers(set, add_item(set, "", "pictures").text, {"width", side}, {"height", side},
                    {"palette", -1});
    return set;
}

static void sheet_leaves_out_what_is_empty_and_warns_of_what_is_damaged(void **state)
{
    (void)state;
    podfmt_file *set = red_pictures(4, 2);
    set_numbers(set, "", {"pictures[0].width", 0}, {"pictures[1].height", 0},
                {"pictures[2].offset", 1000});
    CHOOSE("size", NULL);
    const podfmt_image *sheet = drawn(set, NULL);
    assert_true(sheet && sheet->width == 2 && sheet->height == 2);
    assert_memory_equal(sheet->rgba, "\xFF\0\0\xFF", 4);
    assert_heard(w, "! pictures[2] cannot be shown");
    assert_int_equal(w->messages, 1);
    w->stops_at = 2;
    assert_no_handle(drawn(set, NULL), STOPPED, "");
}

static void sheet_needs_a_picture(void **state)
{
    (void)state;
    podfmt_file *set = red_pictures(1, 2);
    set_number(set, "pictures[0].offset", 1000);
    CHOOSE("size", NULL);
    assert_no_handle(drawn(set, NULL), DAMAGED, "pictures[0] cannot be shown");
    assert_no_handle(drawn(red_pictures(0, 2), NULL), VALUE, "there is no picture");
    assert_no_handle(drawn(red_pictures(600, 256), NULL), LIMIT, "the pictures need a sheet of");
}

static void scaled_sheet_keeps_its_colors_on_a_clear_background(void **state)
{
    (void)state;
    CHOOSE("size", "40x40", "background", "transparent");
    const podfmt_image *sheet = drawn(red_pictures(2, 9), NULL);
    size_t red = 0;
    for (const uint8_t *at = sheet->rgba; at < sheet->rgba + sizeof(uint8_t[40][40][4]); at += 4) {
        assert_memory_equal(at, at[3] ? "\xFF\0\0" : "\0\0\0", 3);
        red += at[3] != 0;
    }
    assert_in_range(red, 100, 400);
}

/* Pictures of models */

static void reverse_needs_something_to_turn_round(void **state)
{
    (void)state;
    podfmt_file *island = load_bytes(bytes_from_path("examples/data/ISLAND.BL4"), NULL);
    CHOOSE("size", "8x8", "reverse", "");
    assert_non_null(drawn(road_track(), NULL));
    assert_heard(w, "! --reverse does nothing without");
    CHOOSE("size", "8x8", "reverse", "", "show", "grid");
    assert_non_null(drawn(road_track(), NULL));
    assert_unheard(w, "--reverse");
    CHOOSE("size", "8x8", "reverse", "", "view", "start");
    assert_non_null(drawn(island, NULL));
    assert_unheard(w, "--reverse");
    CHOOSE("size", "8x8", "reverse", "");
    assert_non_null(drawn(red_pictures(1, 1), NULL));
    assert_heard(w, "! --reverse does nothing for a file of the kind 'pictures'");
}

static void listener_hears_why_the_picture_may_not_be_what_was_meant(void **state)
{
    (void)state;
    podfmt_file *empty = new_file(PODFMT_KIND_LYT, 0, 0), *vob = lasting_file(painted_vob());
    CHOOSE("size", "8x8");
    assert_non_null(drawn(road_track(), empty));
    assert_heard(w, "! --with has a file of the other game");
    assert_unheard(w, "no face");
    assert_non_null(drawn(empty, NULL));
    assert_heard(w, "! there is no face to draw");
    assert_non_null(drawn(load_data("car-zero-palette.BV3"), NULL));
    assert_heard(w, "gray");

    add_vob_triangle(vob, "objects[0]", POINT(1, 0, 0), POINT(1, 1, 0), POINT(1, 0, 1));
    set_number(vob, "objects[0].pages[0].skin", 0);
    assert_non_null(drawn(vob, NULL));
    assert_unheard(w, "skin");
    choose(w, "skin", "paint.png");
    assert_non_null(drawn(vob, NULL));
    assert_heard(w, "! none of the faces drawn takes a skin");
}

static bool looks_the_same(const podfmt_image *a, const podfmt_image *b)
{
    assert_true(a && b);
    return memcmp(a->rgba, b->rgba, 4 * (size_t)a->width * a->height) == 0;
}

static void proxies_shadows_and_hidden_faces_show_when_asked_for(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(bytes_from_path("examples/data/COMET.BV4"), NULL),
                *track = road_track();
    set_number(track, "sectors[1].mesh.faces[0].flags", PODFMT_FACE_ROAD);
    static const char *const markers[] = {"proxies", "shadows", "hidden"};
    for (size_t i = 0; i < LENGTH(markers); i++) {
        CHOOSE("size", "64x64", "samples", "1");
        const podfmt_image *plain = drawn(i < 2 ? car : track, NULL);
        choose(w, "show", markers[i]);
        assert_false(looks_the_same(plain, drawn(i < 2 ? car : track, NULL)));
    }
}

/* A path is tinted there, since its own gray would not show on a road. */
static void path_stands_out_on_its_track(void **state)
{
    (void)state;
    podfmt_file *smx = new_file(PODFMT_KIND_SMX, 0, 0), *path = straight_path();
    struct item_path object = add_item(smx, "", "objects");
    for (int i = 0; i < 3; i++)
        set_numbers(smx, add_item(smx, object.text, "points").text, {"position[0]", i == 1},
                    {"position[1]", i == 2});
    set_numbers(smx, add_item(smx, object.text, "triangles").text, {"points[1]", 1},
                {"points[2]", 2});
    CHOOSE("size", "33x33", "view", "top", "eye", "0,50,0", "samples", "1");
    size_t middle = sizeof(uint8_t[33][33][4]) / 2 - 2;
    assert_memory_equal(drawn(path, NULL)->rgba + middle, "\x50\x53\x58", 3);
    assert_memory_not_equal(drawn(smx, path)->rgba + middle, "\x50\x53\x58", 3);
}

/* Sweeps */

struct trial {
    const podfmt_file *file, *with;
    bool as_map;
};

static bool run_trial(void *user)
{
    const struct trial *t = user;
    if (t->as_map)
        return map(t->file, t->with) == PODFMT_OK;
    podfmt_image *image = podfmt_draw(t->file, &t->with, t->with != NULL, w->options, &failure);
    podfmt_image_free(image);
    return image != NULL;
}

static void drawing_may_run_out_of_memory_or_be_stopped(void **state)
{
    (void)state;
    struct trial trials[] = {{straight_path(), one_cone(), true},
                             {road_track(), NULL, true},
                             {straight_path(), one_cone(), false},
                             {red_pictures(2, 2), NULL, false}};
    for (size_t i = 0; i < LENGTH(trials); i++) {
        CHOOSE("size", "8x8", "show", "all");
        sweep_call(w, run_trial, &trials[i]);
        sweep_limits(w, run_trial, &trials[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_is_mapped_in_meters_with_its_y_up),
        cmocka_unit_test(eye_is_the_middle_of_the_map),
        cmocka_unit_test(track_without_road_gives_an_empty_map_and_says_why),
        cmocka_unit_test(what_cannot_be_mapped_is_refused),
        cmocka_unit_test(sheet_leaves_out_what_is_empty_and_warns_of_what_is_damaged),
        cmocka_unit_test(sheet_needs_a_picture),
        cmocka_unit_test(scaled_sheet_keeps_its_colors_on_a_clear_background),
        cmocka_unit_test(reverse_needs_something_to_turn_round),
        cmocka_unit_test(listener_hears_why_the_picture_may_not_be_what_was_meant),
        cmocka_unit_test(proxies_shadows_and_hidden_faces_show_when_asked_for),
        cmocka_unit_test(path_stands_out_on_its_track),
        cmocka_unit_test(drawing_may_run_out_of_memory_or_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
