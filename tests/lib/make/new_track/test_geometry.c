/* What a model's triangles become in a new track. */
#include "made_track.h"

struct found {
    podfmt_face face;
    struct spot corners[3];
    uint8_t brightness; /* of its first corner */
};

static struct spot spot_of(podfmt_vec3 at)
{
    return SPOT(at.y / 65536.0, at.z / 65536.0, at.x / 65536.0);
}

static size_t all_found(const podfmt_file *track, size_t sector, struct found *found, size_t room)
{
    const char *mesh = spelled("sectors[%zu].mesh", sector);
    const podfmt_vec3 *vertices;
    const podfmt_face *faces;
    size_t count;
    assert_ok(
        podfmt_get_vertices(track, spelled("%s.vertices", mesh), &vertices, &count, &failure));
    assert_ok(podfmt_get_faces(track, spelled("%s.faces", mesh), &faces, &count, &failure));
    assert_true(count <= room);
    for (size_t f = 0; f < count; f++) {
        found[f].face = faces[f];
        for (size_t i = 0; i < 3; i++)
            found[f].corners[i] = spot_of(vertices[faces[f].vertices[i]]);
        found[f].brightness = (uint8_t)number_at(
            track, spelled("sectors[%zu].brightness[%u]", sector, faces[f].vertices[0]));
    }
    return count;
}

/* A face that has all its corners in a plane: 0 for x, 1 for y, 2 for z. */
static struct found face_in(const podfmt_file *track, size_t axis, double place)
{
    static struct found found[400];
    for (size_t sector = 0; sector < count_at(track, "sectors"); sector++)
        for (size_t f = all_found(track, sector, found, 400); f-- > 0;) {
            double off = 0;
            for (size_t i = 0; i < 3; i++) {
                struct spot at = found[f].corners[i];
                off += fabs((axis == 0 ? at.x : axis == 1 ? at.y : at.z) - place);
            }
            if (off < 0.001)
                return found[f];
        }
    fail_msg("no face lies at %g", place);
    return found[0];
}

enum {
    ROAD = PODFMT_FACE_DRAWN | PODFMT_FACE_ROAD,
    WALL = PODFMT_FACE_DRAWN | PODFMT_FACE_WALL
};

static struct toy ring_with_house(const char *material)
{
    struct toy toy = lapped_ring();
    toy_node(&toy, "house");
    toy.material = TOY_BLUE;
    toy.palette[TOY_BLUE].name = material;
    toy_box(&toy, SPOT(-3, 2, -4), SPOT(3, 7, 4));
    return toy;
}

static void faces_are_road_or_wall_by_their_slope_and_lit_by_a_sun(void **state)
{
    (void)state;
    struct toy toy = ring_with_house("blue");
    podfmt_file *track = track_of(&toy, NULL);
    assert_int_equal(face_in(track, 1, 0).face.flags, ROAD);
    assert_int_equal(face_in(track, 0, 3).face.flags, WALL);
    assert_int_equal(face_in(track, 1, 2).face.flags, PODFMT_FACE_DRAWN);
    assert_int_equal(face_in(track, 1, 0).brightness, 65);
    assert_in_range(face_in(track, 0, 3).brightness, face_in(track, 0, -3).brightness + 10, 60);
    assert_top_color(track, 0.5, RADIUS, 0xFF0000);
    assert_top_color(track, 1, 0.5, 0x0000FF);

    toy = ring_with_house("blue");
    toy.palette[TOY_BLUE].flags = PODFMT_MATERIAL_UNLIT;
    assert_int_equal(face_in(track_of(&toy, NULL), 0, -3).brightness, 65);
}

static void words_of_a_material_decide_before_the_slope(void **state)
{
    (void)state;
    struct toy toy = ring_with_house("hidden wall surface7");
    assert_int_equal(face_in(track_of(&toy, NULL), 1, 7).face.flags, PODFMT_FACE_WALL | 7 << 16);
    toy = ring_with_house("Road");
    assert_int_equal(face_in(track_of(&toy, NULL), 0, 3).face.flags, WALL);
    toy = ring_with_house("hidden");
    assert_no_handle(try_making(&toy, (podfmt_layout){PODFMT_KIND_TRACK, .version = 7}, NULL, NULL),
                     VALUE, "house has hidden faces, which a track of version 7 cannot hold");
}

static void add_upturned(struct toy *toy, double y)
{
    toy_triangle(toy, SPOT(0, y, 0), SPOT(9, y, 0), SPOT(0, y, 9));
}

static void two_sided_floor_is_turned_up_but_not_a_ceiling(void **state)
{
    (void)state;
    struct toy toy = lapped_ring();
    toy_node(&toy, "floors");
    toy.material = TOY_BLUE;
    toy.palette[TOY_BLUE].flags = PODFMT_MATERIAL_TWO_SIDED;
    static const double heights[] = {1, 1.5, 8, 20};
    for (size_t i = 0; i < 4; i++)
        add_upturned(&toy, heights[i]);
    toy_triangle(&toy, SPOT(-5, 0, 0), SPOT(-5, 9, 0), SPOT(-5, 0, 9));
    podfmt_file *track = track_of(&toy, NULL);
    for (size_t i = 0; i < 4; i++) {
        podfmt_face face = face_in(track, 1, heights[i]).face;
        assert_int_equal(face.flags, PODFMT_FACE_TWO_SIDED | (i == 2 ? PODFMT_FACE_DRAWN : ROAD));
        assert_int_equal(face.normal.z, i == 2 ? -65536 : 65536);
    }
}

static void land_is_cut_into_sectors_that_follow_the_lap(void **state)
{
    (void)state;
    static struct found found[2000];
    struct toy toy = lapped_ring();
    add_sheet(&toy, "land", TOY_BLUE, 20000, -1);
    podfmt_file *track = track_of(&toy, NULL);
    assert_count(track, "sectors", 4);
    double area = 0;
    for (size_t sector = 0; sector < 4; sector++) {
        assert_count(track, spelled("zones[%zu].visible", sector), 3);
        for (size_t f = all_found(track, sector, found, 2000); f-- > 0;) {
            const struct spot *c = found[f].corners;
            struct spot middle = SPOT(c[0].x + c[1].x + c[2].x, 0, c[0].z + c[1].z + c[2].z);
            if (c[0].y == 0)
                assert_about(share_of(middle), ((double)sector + 0.5) / 4, 0.13);
            else
                area += ((double)(c[1].z - c[0].z) * (c[2].x - c[0].x) -
                         (double)(c[1].x - c[0].x) * (c[2].z - c[0].z)) /
                        2;
            if (radius_of(c[0]) < RADIUS)
                assert_true(hypotf(c[1].x - c[0].x, c[1].z - c[0].z) < 100);
        }
    }
    assert_about(area / 40000 / 40000, 1, 1e-6);
}

/* The toy's picture repeats every 4 m along z. */
static void texture_tiles_and_vertex_colors_darken_it(void **state)
{
    (void)state;
    static float colors[6 * PIECES * 3];
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++)
        colors[i] = 0.4f;
    struct toy toy = toy_start();
    toy.material = TOY_PICTURE;
    add_ring(&toy, PIECES);
    toy.nodes[0].colors = colors;
    add_line(&toy, 24, 24, RADIUS, 1);
    podfmt_file *track = track_of(&toy, CHOICES("pages", "1"));
    assert_lap_on_ring(track);
    assert_count(track, "textures.pages", 1);
    assert_number(track, "sectors[0].brightness[0]", 26);
    for (int z = -9; z < 10; z += 2)
        assert_top_color(track, RADIUS, z, (z + 9) % 4 ? 0xFFFF00 : 0x00FF00);
}

static void coordinate_past_32767_is_refused_unless_it_is_left_out(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        struct toy toy = lapped_ring();
        add_sheet(&toy, i ? "sea" : "", TOY_BLUE, 40000, -1);
        if (i < 2)
            assert_no_track(
                &toy, NULL, VALUE,
                spelled("%s has a coordinate of 40000 meters", i ? "sea" : "the model"));
        else
            assert_lap_on_ring(track_of(&toy, CHOICES("without", "sea")));
    }
}

static void large_model_gets_more_sectors_and_a_word_on_its_size(void **state)
{
    (void)state;
    struct toy toy = lapped_ring();
    toy_node(&toy, "rock");
    toy_lump(&toy, SPOT(0, 5, 0), SPOT(20, 5, 20), 46);
    podfmt_file *track = track_of(&toy, CHOICES("triangles", "500"));
    assert_count(track, "sectors", 6);
    assert_true(text_has(notes, "its limit is not known"));
    assert_string_equal(warnings, "--triangles is for cars, and does nothing to a track\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_are_road_or_wall_by_their_slope_and_lit_by_a_sun),
        cmocka_unit_test(words_of_a_material_decide_before_the_slope),
        cmocka_unit_test(two_sided_floor_is_turned_up_but_not_a_ceiling),
        cmocka_unit_test(land_is_cut_into_sectors_that_follow_the_lap),
        cmocka_unit_test(texture_tiles_and_vertex_colors_darken_it),
        cmocka_unit_test(coordinate_past_32767_is_refused_unless_it_is_left_out),
        cmocka_unit_test(large_model_gets_more_sectors_and_a_word_on_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
