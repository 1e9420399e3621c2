#include "reading.h"

#include <math.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define TRIANGLE CORNERS "f 1 2 3\n"

static podfmt_status read_obj(const char *text)
{
    put_file("cars/a.obj", text);
    return read_named("cars/a.obj");
}

static void any_spelling_gives_the_same_triangle(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "v .3 1 0\nv 1 0 0\nv 0 -.5 0\nf 1 2 3\n",
        "\xEF\xBB\xBFv 0.3 1 0\r\nv 1 0 0\r\nv 0 -0.5 0\r\nf 1 2 3",
        "v 3e-1 1. 0\rv +1 0 0\rv 0 -5E-1 0\rf -3 -2 -1\r",
        ("# C:\\\n  v\t0,3  1 0 # one\nv 2 0 0 2\n\nv 0 -0,5 0\ns off\nf 1/ 2// \\\r\n 3/7/7 # "
         "end\n"),
        "f 1 2 3\nv .3 1 0\nv 1 0 0\nv 0 -.5 0\nv 9 9 9\n"};
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        assert_ok(read_obj(spellings[i]));
        assert_string_equal(outline(), ":1/3 ");
        assert_floats(model.nodes->positions, 0.3, 1, 0, 1, 0, 0, 0, -0.5, 0);
        assert_indices(model.nodes, 0, 1, 2);
        assert_floats(model.materials->color, 1, 1, 1, 0);
        assert_said("");
    }
}

static void what_a_vertex_lacks_stands_for_none(void **state)
{
    (void)state;
    assert_ok(read_obj("v 0 0 0\nv 1 0 0 1 .5 2\nv 0 1 0\nvt .25 .75\nvn 0 0 5\nvn -1.#IND nan 0\n"
                       "f 1 2/1/1 3//2\nf 1 3//2 2\n"));
    assert_indices(model.nodes, 0, 1, 2, 0, 2, 3);
    assert_floats(model.nodes->uvs, NAN, NAN, 0.25, 0.25, NAN, NAN, NAN, NAN);
    assert_floats(model.nodes->normals, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    assert_floats(model.nodes->colors, 1, 1, 1, 1, 0.5, 2, 1, 1, 1, 1, 0.5, 2);
}

static void groups_are_children_of_their_objects(void **state)
{
    (void)state;
    assert_ok(
        read_obj("g default\n" CORNERS "g top\nf 1 2 3\no a/b\ng one\nf 1 2 3\ng two\n"
                 "f 1 2 3\ng one\nf 3 2 1\no place\no caf\xE9 noir\ng one\nf 1 2 3\ng\nf 1 2 3\n"));
    assert_string_equal(outline(), "top:1/3 a/b:0/0 a_b/one:2/3 a_b/two:1/3 place:0/0 "
                                   "café noir:1/3 café noir/one:1/3 ");
}

/* Each triangle must face +z. */
static double area_read(void)
{
    double area = 0;
    for (size_t i = 0; i < model.nodes->triangle_count; i++) {
        const float *p[3];
        for (size_t j = 0; j < 3; j++)
            p[j] = model.nodes->positions + 3 * (size_t)model.nodes->indices[3 * i + j];
        double twice =
            (p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) - (p[1][1] - p[0][1]) * (p[2][0] - p[0][0]);
        assert_true(twice > 0);
        area += twice / 2;
    }
    return area;
}

static void concave_polygons_keep_their_area_from_any_corner(void **state)
{
    (void)state;
    static const struct {
        const char *xs, *ys;
        double area;
    } shapes[] = {{"022110", "001122", 3},
                  {"0242", "0104", 6},
                  {"012210", "000111", 2},
                  {"055443322110", "003311331133", 11},
                  {"0330011221", "0033012211", 8}};
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        size_t count = strlen(shapes[i].xs);
        for (size_t start = 0; start < count; start++) {
            const char *vertices = "", *face = "f";
            for (size_t j = 0; j < count; j++) {
                vertices = spelled("%sv %c %c 0\n", vertices, shapes[i].xs[j], shapes[i].ys[j]);
                face = spelled("%s %zu", face, (start + j) % count + 1);
            }
            assert_ok(read_obj(spelled("%s%s", vertices, face)));
            assert_int_equal(model.nodes->triangle_count, count - 2);
            assert_true(area_read() == shapes[i].area);
        }
    }
}

static void edges_are_chained_by_position(void **state)
{
    (void)state;
    assert_ok(read_obj(CORNERS "v 1 0 -0\nv 5 5 5\no open\nl 2 3\nl 4 1\nl 3 2\no loop\nl 1 2\n"
                               "l 1 3\nl 2 3\no both\nf 1 2 3\nl 1 2\nf 3 5\np 1\no dot\np 2\n"));
    assert_string_equal(outline(), "open:0/3 loop:0/4 both:1/3 both:0/2 both:0/2 dot:0/0 ");
    assert_floats(model.nodes[0].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_floats(model.nodes[1].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0);
    assert_said("cars/a.obj: both has loose points, which are left out (and 1 more like it)\n");
    assert_ok(read_obj(CORNERS "v -1 0 0\nv 0 -1 0\nl 2 3 1 5 4 1 2\n"));
    assert_string_equal(outline(), ":0/7 ");
}

static void put_library(void)
{
    put_file("cars/my car.mtl",
             "\xEF\xBB\xBFnewmtl red paint\r\n\tKd 1.5 .25 0\r\nTr 1\r\n"
             "newmtl glass\nKd .5\nd .25\nTr .5\n"
             "newmtl skin\nKd 0 0 0\nmap_Kd -s 2 4 -o .5 -clamp on ..\\maps\\my skin.png\n"
             "newmtl leaf\nmap_Kd \"C:\\Users\\me\\MY SKIN.png\"\nmap_d x.png\nKd .5 .5 1\n"
             "newmtl lost\nKd .25\nmap_Kd lost.png\nnewmtl bad\nmap_Kd bad.png\n"
             "newmtl unused\nmap_Kd unused.png\n");
    put_picture("maps/my skin.png", 200);
    put_file("cars/bad.png", "\x89PNG\r\n\x1A\n");
}

static const char painted[] =
    "mtllib my car.mtl\n" CORNERS
    "vt 1 .25\nusemtl red paint\nf 1/1 2/1 3/1\nusemtl glass\nf 1 2 3\n"
    "usemtl skin\nf 1/1 2/1 3/1\nusemtl leaf\nf 1 2 3\nusemtl lost\nf 1 2 3\nusemtl bad\nf 1 2 3\n"
    "usemtl other\nf 1 2 3\n";

static void materials_come_as_written(void **state)
{
    (void)state;
    put_library();
    assert_ok(read_obj(painted));
    const podfmt_material *m = model.materials;
    assert_int_equal(model.material_count, 7);
    assert_string_equal(m[0].name, "red paint");
    assert_floats(m[0].color, 1.5, 0.25, 0, 1);
    assert_floats(m[1].color, 0.5, 0.5, 0.5, 0.25);
    assert_true(m[0].flags == 0 && m[1].flags == PODFMT_MATERIAL_BLEND);
    assert_true(m[2].image == 0 && m[3].image == 0 && m[3].flags == PODFMT_MATERIAL_CUTOUT);
    assert_true(model.image_count == 1 && model.images->rgba[0] == 200);
    assert_string_equal(model.images->path, "maps/my skin.png");
    assert_floats(model.nodes->uvs, 1, 0.75);
    assert_floats(model.nodes->uvs + 2 * (size_t)model.nodes->indices[6], 2.5, 0);
    assert_floats(m[2].color, 1, 1, 1, 1);
    assert_floats(m[3].color, 0.5, 0.5, 1, 1);
    assert_floats(m[4].color, 0.25, 0.25, 0.25, 1);
    assert_true(m[4].image == -1 && m[5].image == -1);
    assert_string_equal(m[4].texture, "lost.png");
    assert_floats(m[6].color, 1, 1, 1, 0);
    assert_true(text_has((char *)model.said.data, "no library has the material other\n"));
    assert_true(
        text_has((char *)model.said.data, "left out: cars/lost.png: there is no such file"));
    assert_true(text_has((char *)model.said.data, "cars/a.obj: the texture bad.png: "));
}

static void missing_library_is_one_warning(void **state)
{
    (void)state;
    assert_ok(read_obj(painted));
    assert_string_equal(model.materials[1].name, "glass");
    assert_said("cars/a.obj: its materials are left out: cars/my car.mtl: there is no such file\n");
    put_file("cars/a.mtl", "newmtl glass\nKd 0 0 1\n");
    assert_ok(read_obj(painted));
    assert_floats(model.materials[1].color, 0, 0, 1, 1);
}

static void faults_name_their_lines(void **state)
{
    (void)state;
    assert_fails(read_obj(CORNERS "f 1 2 9"), DAMAGED, "line 4 names vertex 9, but there are 3");
    assert_fails(read_obj(CORNERS "vt 0 0\nf 1/2 2 3"), DAMAGED, "texture coordinate 2");
    assert_fails(read_obj(CORNERS "f 0 1 2"), DAMAGED, "cars/a.obj: cannot read the model: line 4");
    assert_fails(read_obj(CORNERS "f 1 2 -4"), DAMAGED, "not \"-4\"");
    assert_fails(read_obj(CORNERS "f 1 2 4294967297"), DAMAGED, "line 4");
    assert_fails(read_obj("v 1 2\n"), DAMAGED, "line 1: expected x, y and z");
    assert_fails(read_obj("v 1e99 0 0\n" TRIANGLE), DAMAGED, "not a finite number");
    assert_fails(read_obj(CORNERS), UNSUPPORTED, "the model has no mesh");
    put_bytes("wide.obj", "v\0 \0", 4);
    assert_fails(read_named("wide.obj"), UNKNOWN, "not UTF-8 text");
    put_file("a.blend", "BLENDER");
    assert_fails(read_named("a.blend"), UNKNOWN, "a model is a .glb, .gltf or .obj file");
    assert_fails(read_named("none.obj"), PATH, "none.obj: there is no such file");
    assert_fails(read_named(NULL), ARGUMENT, "NULL");
}

static podfmt_status read_line(const char *rows)
{
    assert_ok(podfmt_options_choose(model.options, "line", "lap.CSV", &failure));
    put_file("lap.CSV", rows);
    return read_obj(TRIANGLE);
}

static void any_table_gives_the_same_line(void **state)
{
    (void)state;
    static const char *const tables[] = {
        "1.5,2,3\n-4,5,6.25\n",
        "\xEF\xBB\xBFx,y,z\r\n1.5, 2, 3\r\n,,\r\n\r\n-4, 5, 6.25",
        "sep=;\nMy lap\nx;y;z\n1,5;2;3;\n-4;5;6,25;\n",
        "\"1,5\",\"2\",\"3\"\n\"-4\",\"5\",\"6,25\"\n",
        "1.5\t2\t3\n# a bend\n-4\t5\t6.25\n",
        "  1.5   2 3\n-4 5 625e-2\n",
        "id,Z (m),pos_x,y,note\n1,3,1.5,2,\"a, b\"\n2,6.25,-4,5\n"};
    for (size_t i = 0; i < LENGTH(tables); i++) {
        assert_ok(read_line(tables[i]));
        assert_string_equal(outline(), ":1/3 lap.CSV:0/2 ");
        assert_floats(model.nodes[1].positions, 1.5, 2, 3, -4, 5, 6.25);
    }
    assert_ok(read_obj("o lap.CSV\n" TRIANGLE));
    assert_string_equal(outline(), "lap.CSV:1/3 ");
}

static void doubtful_table_names_its_line(void **state)
{
    (void)state;
    assert_fails(read_line("x,y,z\n1,5,2,3\n"), DAMAGED,
                 "lap.CSV: line 2: \"1,5,2,3\" has too many");
    assert_fails(read_line("1,2,3\n\n4,5\n"), DAMAGED, "line 3: \"4,5\" lacks");
    assert_fails(read_line("1,b,3\n1,2,3\n4,5,6\n"), DAMAGED, "line 1: \"b\" is not a plain");
    assert_fails(read_line("1.5;2;3\n1,234;2;3\n"), DAMAGED, "line 2: \"1,234\" has another");
    assert_fails(read_line("1,2,3\n#N/A,5,6\n7,8,9\n"), DAMAGED, "line 2: \"#N/A\" is not a plain");
    assert_fails(read_line("1,2,3\n"), DAMAGED, "at least two rows");
    assert_ok(podfmt_options_choose(model.options, "line", "none.txt", &failure));
    assert_fails(read_obj(TRIANGLE), PATH, "none.txt");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    put_library();
    assert_ok(read_line("1,2,3\n4,5,6\n"));
    put_file("cars/b.obj", spelled("%so a\ng b\nv .2 .2 0 1 1 1\nf 1 2 4 3\nl 1 2 3\n", painted));
    sweep_failures("cars/b.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(any_spelling_gives_the_same_triangle, start_reading),
        cmocka_unit_test_setup(what_a_vertex_lacks_stands_for_none, start_reading),
        cmocka_unit_test_setup(groups_are_children_of_their_objects, start_reading),
        cmocka_unit_test_setup(concave_polygons_keep_their_area_from_any_corner, start_reading),
        cmocka_unit_test_setup(edges_are_chained_by_position, start_reading),
        cmocka_unit_test_setup(materials_come_as_written, start_reading),
        cmocka_unit_test_setup(missing_library_is_one_warning, start_reading),
        cmocka_unit_test_setup(faults_name_their_lines, start_reading),
        cmocka_unit_test_setup(any_table_gives_the_same_line, start_reading),
        cmocka_unit_test_setup(doubtful_table_names_its_line, start_reading),
        cmocka_unit_test_setup(any_allocation_may_fail, start_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
