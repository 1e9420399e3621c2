#include "support/by_page.h"

#define MESH "body_sets[0].pieces[0].mesh"

/* A floor of 6 x 8 m, a wall on its near edge that is 24 m high, and a vertex of no face. */
static const podfmt_vec3 vertices[] = {{FX(1), FX(2), 0},      {FX(7), FX(2), 0},
                                       {FX(7), FX(10), 0},     {FX(1), FX(10), 0},
                                       {FX(1), FX(2), FX(24)}, {FX(2), FX(3), FX(4)}};
static const podfmt_face faces[] = {
    {"sol cir\xC3\xA9",
     4,
     {0, 1, 2, 3},
     .shading = PODFMT_SHADING_TEXTURE,
     .uvs = {[3] = {5, 6}},
     .flags = 9},
    {NULL, 3, {0, 1, 4, 99}, {7, 7, 7}, .paint = 0x123456},
    {"", 3, {0, 0, 1}, {7, 7, 7}, .shading = PODFMT_SHADING_GOURAUD},
};

static podfmt_file *scorpion(void)
{
    return load_bytes(car_by_page((struct car_plan){4, .name = "SCORP"}), NULL);
}

static podfmt_status set_shape(podfmt_file *file, const char *path)
{
    return podfmt_set_mesh(file, path, vertices, LENGTH(vertices), faces, LENGTH(faces), &failure);
}

static void counts_normals_radius_and_box_are_worked_out(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_ok(set_shape(car, MESH));
    car = reloaded(car);
    assert_count(car, MESH ".vertices", 6);
    assert_numbers(car, MESH, {"triangle_count", 2}, {"quad_count", 1}, {"radius", 13});
    assert_list(car, MESH ".faces[0].normal", 0, 0, 1);
    assert_list(car, MESH ".faces[1].normal", 0, -1, 0);
    assert_list(car, MESH ".faces[2].normal", 0, 0, 0);
    assert_list(car, MESH ".normals[2]", 0, 0, 1);
    assert_list(car, MESH ".normals[4]", 0, -1, 0);
    double y = number_at(car, MESH ".normals[0][1]"), z = number_at(car, MESH ".normals[0][2]");
    assert_true(y < 0 && z > 0 && y * y + z * z > 0.9999 && y * y + z * z < 1.0001);
    assert_list(car, "body_sets[0].pieces[0].box.extent", 3, 4, 12);
    assert_list(car, "body_sets[0].pieces[0].box.center", 4, 6, 12);
    assert_number(car, "body_sets[0].pieces[0].box.flat_radius", 5);
    assert_null(strstr(warnings_of(car), "body_sets[0].pieces[0]"));
}

static void faces_and_their_materials_are_copied(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    char material[] = "glass";
    podfmt_face face = faces[0];
    face.material = material;
    assert_ok(podfmt_set_mesh(car, "wheels[1].mesh", vertices, 4, &face, 1, &failure));
    material[0] = 'X';
    assert_text(car, "wheels[1].mesh.faces[0].material", "glass");

    assert_ok(set_shape(car, "shadows[0]"));
    car = reloaded(car);
    assert_text(car, "shadows[0].faces[0].material", "sol cir\xC3\xA9");
    assert_text(car, "shadows[0].faces[2].shading", "GOURAUD");
    assert_numbers(car, "shadows[0]", {"faces[0].uvs[3][1]", 6}, {"faces[0].flags", 9},
                   {"faces[1].color", 0x123456});
}

static void what_the_faces_layout_lacks_is_not_saved(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    podfmt_face face = {"name", 3, {0, 1, 2}, .quad_reserved = {1}, .reflection = 5};
    assert_ok(podfmt_set_mesh(car, "proxies[0].mesh", vertices, 3, &face, 1, &failure));
    const podfmt_face *stored;
    size_t count;
    assert_ok(podfmt_get_faces(reloaded(car), "proxies[0].mesh.faces", &stored, &count, &failure));
    assert_null(stored->material);
    assert_int_equal(stored->quad_reserved[0], 0);
    assert_int_equal(stored->reflection, 0);
}

static void mesh_can_be_emptied(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_ok(podfmt_set_mesh(car, MESH, NULL, 0, NULL, 0, &failure));
    car = reloaded(car);
    assert_count(car, MESH ".normals", 0);
    assert_numbers(car, MESH, {"triangle_count", 0}, {"quad_count", 0}, {"radius", 0});
    assert_list(car, "body_sets[0].pieces[0].box.center", 0, 0, 0);
}

static void mesh_can_be_set_from_its_own_lists(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_ok(set_shape(car, MESH));
    struct bytes before = saved_bytes(car);
    const podfmt_vec3 *own_vertices;
    const podfmt_face *own_faces;
    size_t vertex_count, face_count;
    assert_ok(podfmt_get_vertices(car, MESH ".vertices", &own_vertices, &vertex_count, &failure));
    assert_ok(podfmt_get_faces(car, MESH ".faces", &own_faces, &face_count, &failure));
    assert_ok(
        podfmt_set_mesh(car, MESH, own_vertices, vertex_count, own_faces, face_count, &failure));
    assert_saves_as(car, before);
}

static void wrong_total_of_the_old_mesh_is_not_kept(void **state)
{
    (void)state;
    podfmt_file *car = load_bytes(with_field(saved_bytes(scorpion()), MESH ".quad_count", 5), NULL);
    assert_ok(set_shape(car, MESH));
    assert_number(car, MESH ".quad_count", 1);
}

static void sector_gets_bounds_and_keeps_its_brightness_while_it_fits(void **state)
{
    (void)state;
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 9, PODFMT_RELEASE_RETAIL);
    insert_items(track, "sectors", 0, 1);
    assert_ok(set_shape(track, "sectors[0].mesh"));
    set_number(track, "sectors[0].brightness[1]", 100);
    assert_ok(set_shape(track, "sectors[0].mesh"));
    track = reloaded(track);
    assert_list(track, "sectors[0].brightness", 65, 100, 65, 65, 65, 65);
    assert_list(track, "sectors[0].min", 1, 2, 0);
    assert_list(track, "sectors[0].max", 7, 10, 24);
    assert_list(track, "sectors[0].mesh.faces[0].vertices", 0, 1, 2, 3);

    assert_ok(podfmt_set_mesh(track, "sectors[0].mesh", vertices, 4, faces, 1, &failure));
    assert_list(track, "sectors[0].brightness", 65, 65, 65, 65);
    assert_ok(podfmt_set_mesh(track, "sectors[0].mesh", NULL, 0, NULL, 0, &failure));
    assert_count(reloaded(track), "sectors[0].brightness", 0);
}

static void wrong_face_is_refused(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    const podfmt_face wrong[] = {{.corner_count = 2},
                                 {.corner_count = 5},
                                 {.corner_count = 3, .shading = 4},
                                 {.corner_count = 4, .vertices = {0, 1, 2, 6}}};
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        const podfmt_face pair[] = {faces[0], wrong[i]};
        assert_edit_fails(car, podfmt_set_mesh(car, MESH, vertices, 6, pair, 2, &failure), VALUE,
                          "cannot take face 1");
    }
    const podfmt_face greek = {"\xCE\xA9", .corner_count = 3};
    assert_edit_fails(car, podfmt_set_mesh(car, MESH, vertices, 6, &greek, 1, &failure), VALUE,
                      "Windows-1252");
}

static void path_must_lead_to_a_mesh(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    assert_edit_fails(car, set_shape(car, "wheels[0]"), VALUE, "wheels[0] is not a POD mesh");
    assert_edit_fails(car, set_shape(car, ""), VALUE, "the file is not a POD mesh");
    assert_edit_fails(car, set_shape(car, "wheels[4].mesh"), PATH, "[0] to [3]");
}

static podfmt_file *lit_sector(void)
{
    static const uint8_t brightness[] = {10, 11, 12, 13, 14, 15};
    static const podfmt_vec3 normals[6] = {[2] = {FX(1), 0, 0}, [4] = {0, FX(1), 0}};
    static const podfmt_vec3 face_normals[3] = {{0, FX(1), 0}};
    podfmt_file *track = new_file(PODFMT_KIND_TRACK, 9, PODFMT_RELEASE_RETAIL);
    podfmt_mesh_parts parts = {vertices, 6, faces, 3, normals, face_normals, brightness};
    insert_items(track, "sectors", 0, 1);
    assert_ok(podfmt_replace_mesh(track, "sectors[0].mesh", &parts, &failure));
    return reloaded(track);
}

static podfmt_status replace(podfmt_file *track, const podfmt_vec3 *points, size_t point_count,
                             const podfmt_face *polygons, size_t polygon_count)
{
    podfmt_mesh_parts parts = {points, point_count, polygons, polygon_count, NULL, NULL, NULL};
    return podfmt_replace_mesh(track, "sectors[0].mesh", &parts, &failure);
}

static void given_normals_and_brightness_are_stored_and_zeros_worked_out(void **state)
{
    (void)state;
    podfmt_file *track = lit_sector();
    assert_list(track, "sectors[0].brightness", 10, 11, 12, 13, 14, 15);
    assert_list(track, "sectors[0].mesh.normals[2]", 1, 0, 0);
    assert_list(track, "sectors[0].mesh.normals[3]", 0, 0, 1);
    assert_list(track, "sectors[0].mesh.faces[0].normal", 0, 1, 0);
    assert_list(track, "sectors[0].mesh.faces[1].normal", 0, -1, 0);
    struct bytes before = saved_bytes(track);
    assert_ok(replace(track, vertices, 6, faces, 3));
    assert_saves_as(track, before);
}

static void what_stayed_in_place_keeps_its_light_in_any_order(void **state)
{
    (void)state;
    podfmt_file *track = lit_sector();
    const podfmt_vec3 points[] = {{FX(1), FX(3), FX(23)},
                                  vertices[3],
                                  vertices[2],
                                  vertices[1],
                                  vertices[0],
                                  vertices[4],
                                  vertices[5]};
    const podfmt_face polygons[] = {{NULL, 3, {4, 0, 5}, .flags = 1},
                                    {NULL, 4, {4, 3, 2, 1}, .flags = 1}};
    assert_ok(replace(track, points, 7, polygons, 2));
    assert_list(track, "sectors[0].brightness", 14, 13, 12, 11, 10, 14, 15);
    assert_list(track, "sectors[0].mesh.normals[2]", 1, 0, 0);
    assert_list(track, "sectors[0].mesh.normals[5]", 1, 0, 0);
    assert_list(track, "sectors[0].mesh.faces[0].normal", 1, 0, 0);
    assert_list(track, "sectors[0].mesh.faces[1].normal", 0, 1, 0);
}

static void moved_vertex_keeps_its_brightness_and_renews_normals(void **state)
{
    (void)state;
    podfmt_file *track = lit_sector();
    podfmt_vec3 points[6];
    memcpy(points, vertices, sizeof points);
    points[3] = (podfmt_vec3){FX(6), FX(10), 0};
    assert_ok(replace(track, points, 6, faces, 3));
    assert_list(track, "sectors[0].brightness", 10, 11, 12, 13, 14, 15);
    assert_list(track, "sectors[0].mesh.faces[0].normal", 0, 0, 1);
    assert_list(track, "sectors[0].mesh.normals[2]", 0, 0, 1);
    assert_list(track, "sectors[0].mesh.normals[4]", 0, 1, 0);

    assert_ok(replace(track, NULL, 0, NULL, 0));
    assert_ok(replace(track, vertices, 4, faces, 1));
    assert_list(track, "sectors[0].brightness", 65, 65, 65, 65);
}

static void mesh_stays_as_it_was_without_memory(void **state)
{
    (void)state;
    enum {
        COUNT = 3000
    };
    podfmt_vec3 *points = lasting_zeros(COUNT * sizeof *points);
    podfmt_face *polygons = lasting_zeros(COUNT * sizeof *polygons);
    for (uint32_t i = 0; i < COUNT; i++) {
        points[i].x = (podfmt_fx)i;
        polygons[i] = (podfmt_face){.corner_count = 3, .vertices = {0, 1, i}};
    }
    struct bytes before = saved_bytes(lit_sector());
    podfmt_status status = PODFMT_ERROR_MEMORY;
    size_t failures = 0;
    for (; status == PODFMT_ERROR_MEMORY; failures++) {
        struct heap heap = {0};
        podfmt_options *options = options_for_name("A.BL9");
        heap_serve(&heap, options);
        podfmt_file *track = podfmt_load_memory(before.data, before.size, options, &failure);
        heap.fails_at = heap.calls + failures + 1;
        status = replace(track, points, COUNT, polygons, COUNT);
        if (status)
            assert_saves_as(track, before);
        podfmt_file_free(track);
        assert_int_equal(heap.held, 0);
    }
    assert_int_equal(status, PODFMT_OK);
    assert_true(failures > 5);
}

static void wrong_parts_are_refused(void **state)
{
    (void)state;
    podfmt_file *car = scorpion();
    podfmt_mesh_parts parts = {vertices, 6, faces, 3, NULL, NULL, (const uint8_t *)"ABCDEF"};
    assert_edit_fails(car, podfmt_replace_mesh(car, MESH, &parts, &failure), VALUE,
                      "has no brightness");
    parts = (podfmt_mesh_parts){vertices, 3, faces, 3, NULL, NULL, NULL};
    assert_edit_fails(car, podfmt_replace_mesh(car, MESH, &parts, &failure), VALUE,
                      "cannot take face 0");
    parts = (podfmt_mesh_parts){vertices, 6, faces, 3, NULL, NULL, NULL};
    assert_ok(podfmt_replace_mesh(car, MESH, &parts, &failure));
    assert_list(car, MESH ".faces[1].normal", 0, -1, 0);
    assert_edit_fails(car, replace(car, NULL, 1, NULL, 0), ARGUMENT, "NULL");
    assert_edit_fails(car, replace(car, NULL, 0, NULL, 1), ARGUMENT, "NULL");
    assert_edit_fails(car, podfmt_replace_mesh(car, MESH, NULL, &failure), ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_normals_radius_and_box_are_worked_out),
        cmocka_unit_test(faces_and_their_materials_are_copied),
        cmocka_unit_test(what_the_faces_layout_lacks_is_not_saved),
        cmocka_unit_test(mesh_can_be_emptied),
        cmocka_unit_test(mesh_can_be_set_from_its_own_lists),
        cmocka_unit_test(wrong_total_of_the_old_mesh_is_not_kept),
        cmocka_unit_test(sector_gets_bounds_and_keeps_its_brightness_while_it_fits),
        cmocka_unit_test(wrong_face_is_refused),
        cmocka_unit_test(path_must_lead_to_a_mesh),
        cmocka_unit_test(given_normals_and_brightness_are_stored_and_zeros_worked_out),
        cmocka_unit_test(what_stayed_in_place_keeps_its_light_in_any_order),
        cmocka_unit_test(moved_vertex_keeps_its_brightness_and_renews_normals),
        cmocka_unit_test(mesh_stays_as_it_was_without_memory),
        cmocka_unit_test(wrong_parts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
