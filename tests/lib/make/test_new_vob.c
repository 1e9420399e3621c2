#include "made_car.h"

#define SMALL(...) CHOICES("size", "256x256", __VA_ARGS__)
#define UNFITTED SMALL("scale", "1")

enum {
    VISIBLE,
    SHADOW,
    HULL,
    MOST_FACES = 1024
};

static podfmt_image *skin;

static podfmt_file *blank_donor(void)
{
    return lasting_file(toy_donor());
}

/* NULL, with `failure`, if it cannot be made. It leaves its picture in `skin`. */
static podfmt_file *try_vob(struct toy *toy, const podfmt_file *donor, const char *const *choices)
{
    podfmt_scene *scene = toy_finish(toy, NULL);
    podfmt_image_free(skin);
    podfmt_file *car = podfmt_make(&(podfmt_layout){.kind = PODFMT_KIND_VOB}, scene, donor, &skin,
                                   choose(choices), &failure);
    podfmt_scene_free(scene);
    return car ? lasting_file(car) : NULL;
}

static podfmt_file *vob_of(struct toy *toy, const podfmt_file *donor, const char *const *choices)
{
    podfmt_file *car = try_vob(toy, donor, choices);
    assert_ok(car ? PODFMT_OK : failure.code);
    return reloaded(car);
}

/* Both of its variants are the toy, in the layer that they share. */
static podfmt_file *whole_donor(void)
{
    struct toy toy = whole_toy();
    return vob_of(&toy, blank_donor(), SMALL("triangles", "1000"));
}

/* What is drawn of a car */

struct face {
    float at[3][3], middle[3], up; /* `up` has the sign of its normal's y */
    uint8_t rgb[3];                /* at its middle */
    uint32_t flags;
    float alpha;
};

struct faces {
    struct face all[MOST_FACES];
    size_t count;
    float low[3], high[3];
};

static podfmt_image *copy_skin(void *user, const char *name, int32_t is_skin,
                               const podfmt_options *options, podfmt_error *error)
{
    (void)user;
    (void)name;
    uint8_t *rgba;
    podfmt_image *copy =
        is_skin && skin ? podfmt_image_new(skin->width, skin->height, &rgba, options, error) : NULL;
    if (copy)
        memcpy(rgba, skin->rgba, (size_t)skin->width * skin->height * 4);
    return copy;
}

static struct face face_of(const podfmt_node *node, size_t t, const podfmt_material *material)
{
    struct face face = {.flags = material->flags, .alpha = material->color[3]};
    double uv[2] = {0, 0};
    for (size_t i = 0; i < 9; i++) {
        size_t vertex = node->indices[3 * t + i / 3], axis = i % 3;
        face.at[i / 3][axis] = node->positions[3 * vertex + axis] + node->transform[4 * axis + 3];
        face.middle[axis] += face.at[i / 3][axis] / 3;
        uv[axis % 2] += axis < 2 ? node->uvs[2 * vertex + axis] / 3 : 0;
    }
    face.up = (face.at[1][2] - face.at[0][2]) * (face.at[2][0] - face.at[0][0]) -
              (face.at[1][0] - face.at[0][0]) * (face.at[2][2] - face.at[0][2]);
    for (size_t c = 0; c < 3; c++)
        face.rgb[c] = (uint8_t)(material->color[c] * 255);
    if (material->image >= 0) {
        assert_true(uv[0] > 0 && uv[0] < 1 && uv[1] > 0 && uv[1] < 1);
        size_t texel = (size_t)(uv[1] * skin->height) * skin->width + (size_t)(uv[0] * skin->width);
        memcpy(face.rgb, skin->rgba + 4 * texel, 3);
    }
    return face;
}

/* It lasts until the next call. */
static const struct faces *faces_of(const podfmt_file *car, const char *variant, int lod)
{
    static struct faces faces;
    faces = (struct faces){.low = {1e9f, 1e9f, 1e9f}, .high = {-1e9f, -1e9f, -1e9f}};
    podfmt_options *options = options_with(PODFMT_OPTION_LOD, lod);
    assert_ok(podfmt_options_choose(options, "variant", variant, &failure));
    podfmt_options_set_textures(options, copy_skin, NULL);
    podfmt_scene *scene = podfmt_scene_new(car, options, NULL);
    size_t count, unused;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    const podfmt_material *materials = podfmt_scene_materials(scene, &unused);
    for (const podfmt_node *node = nodes; node < nodes + count; node++) {
        assert_true(faces.count + node->triangle_count <= MOST_FACES);
        for (size_t t = 0; t < node->triangle_count; t++)
            faces.all[faces.count++] = face_of(node, t, &materials[node->materials[t]]);
    }
    for (size_t i = 0; i < 9 * faces.count; i++) {
        faces.low[i % 3] = fminf(faces.low[i % 3], faces.all[i / 9].at[i / 3 % 3][i % 3]);
        faces.high[i % 3] = fmaxf(faces.high[i % 3], faces.all[i / 9].at[i / 3 % 3][i % 3]);
    }
    podfmt_scene_free(scene);
    return &faces;
}

static void assert_spans(const struct faces *faces, struct spot low, struct spot high)
{
    const float lows[] = {low.x, low.y, low.z}, highs[] = {high.x, high.y, high.z};
    for (size_t i = 0; i < 3; i++) {
        assert_about(faces->low[i], lows[i], 0.005);
        assert_about(faces->high[i], highs[i], 0.005);
    }
}

static void assert_color(const struct face *face, double red, double green, double blue, int slack)
{
    assert_about(face->rgb[0], red, slack);
    assert_about(face->rgb[1], green, slack);
    assert_about(face->rgb[2], blue, slack);
}

static bool same_place(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* Each edge is met once the other way, and the faces look outward. */
static void assert_closed(const struct faces *faces)
{
    double volume = 0;
    for (size_t i = 0; i < 3 * faces->count; i++) {
        const struct face *a = &faces->all[i / 3];
        size_t opposite = 0;
        for (size_t k = 0; k < 3 * faces->count; k++)
            opposite += same_place(a->at[i % 3], faces->all[k / 3].at[(k + 1) % 3]) &&
                        same_place(a->at[(i + 1) % 3], faces->all[k / 3].at[k % 3]);
        assert_int_equal(opposite, 1);
        volume += a->up * a->at[i % 3][1];
    }
    assert_true(volume > 0);
}

/* Fitting */

static void wheels_are_left_out_and_the_arches_lie_on_the_donors(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_file *car = vob_of(&toy, blank_donor(), CHOICES("name", "Toy"));
    assert_no_warnings(car);
    assert_string_equal(warnings, "");
    /* A wheelbase of 2.4 becomes 3, and a track of 1.8 as near to 1.5 as 80% of that allows. */
    const struct faces *faces = faces_of(car, NULL, VISIBLE);
    assert_int_equal(faces->count, 24);
    assert_spans(faces, SPOT(-0.8, 0.175, -2.625), SPOT(0.8, 1.675, 2.375));
    assert_true(text_has(notes, "wheels stand 0.15 m further in"));
    assert_true(text_has(notes, "the new body is all of FXO, FXR"));
    assert_int_equal(skin->width, 1024);
    assert_text(car, "objects[0].name", "Toy");
    assert_numbers(car, "objects[3]", {"type", 6}, {"position[1]", -2});
    assert_count(car, "objects", 4);
}

static void body_neither_sinks_below_the_donors_nor_grows_wider(void **state)
{
    (void)state;
    podfmt_file *donor = whole_donor();
    set_numbers(donor, "objects[1]", {"position[0]", 1.75}, {"position[2]", 0});
    set_numbers(donor, "objects[2]", {"position[0]", 1.75}, {"position[2]", 0});
    struct toy toy = whole_toy();
    podfmt_file *car = vob_of(&toy, donor, SMALL("pages", "2"));
    assert_spans(faces_of(car, NULL, VISIBLE), SPOT(-1, 0.175, -2.625), SPOT(1, 1.675, 2.375));
    assert_true(text_has(notes, "further out"));
    assert_true(text_has(warnings, "--pages is for POD's cars"));
    assert_about(faces_of(car, NULL, HULL)->high[0], 1.75, 0.001);
}

static void chosen_size_is_kept_with_a_warning_of_the_arches(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    podfmt_file *car = vob_of(&toy, blank_donor(), SMALL("length", "4"));
    assert_spans(faces_of(car, NULL, VISIBLE), SPOT(-0.8, 0.2, -2.1), SPOT(0.8, 1.4, 1.9));
    assert_true(text_has(warnings, "the arches lie 0.3 m from the game's wheels"));
}

static void without_wheels_on_either_side_it_takes_the_old_bodys_place(void **state)
{
    (void)state;
    podfmt_file *donor = whole_donor();
    struct toy toy = toy_body();
    podfmt_file *car = vob_of(&toy, donor, SMALL("up", "y"));
    assert_spans(faces_of(car, NULL, VISIBLE), SPOT(-1, 0.175, -2.625), SPOT(1, 1.675, 2.375));
    assert_true(text_has(warnings, "found no wheels"));

    set_numbers(donor, "", {"objects[1].type", 5}, {"objects[2].position[0]", 0});
    for (int i = 0; i < 3; i++) {
        toy = whole_toy();
        vob_of(&toy, donor, SMALL("up", "y"));
        assert_true(text_has(notes, i == 1 ? "around the donor's wheels" : "no brake calipers"));
        /* A low pair of mudguards tells as much, but a high pair of lamps does not. */
        set_numbers(donor, "objects[2]", {"type", 5}, {"position[0]", 0.75}, {"position[2]", i});
    }
}

/* Paint */

/* Level, and facing up. */
static void add_plate(struct toy *toy, double y, double from, double to)
{
    toy_triangle(toy, SPOT(-0.8, y, from), SPOT(-0.8, y, to), SPOT(0.8, y, to));
    toy_triangle(toy, SPOT(-0.8, y, from), SPOT(0.8, y, to), SPOT(0.8, y, from));
}

static void each_side_shows_its_picture_the_right_way_round(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy_node(&toy, "body");
    toy.material = TOY_PICTURE;
    toy_box(&toy, SPOT(-0.8, 0, -2), SPOT(0.8, 1, 2));
    toy.material = TOY_BLUE;
    toy_box(&toy, SPOT(0.3, 1.2, -1.9), SPOT(0.8, 1.6, -1));
    toy.material = TOY_RED;
    toy_box(&toy, SPOT(-0.8, 1.2, 1), SPOT(-0.3, 1.6, 1.9));
    const struct faces *faces = faces_of(vob_of(&toy, blank_donor(), AS_MODELED), NULL, VISIBLE);
    assert_int_equal(skin->width, 2048);
    assert_int_equal(faces->count, 36);
    for (const struct face *f = faces->all; f < faces->all + faces->count; f++) {
        assert_true(f->flags & PODFMT_MATERIAL_SKIN);
        if (f->middle[1] > 1.1)
            assert_color(f, f->middle[0] < 0 ? 255 : 0, 0, f->middle[0] > 0 ? 255 : 0, 0);
        else if (fabsf(f->middle[2]) < 1.9)
            assert_color(f, f->middle[2] > 0 ? 255 : 0, 255, 0, 0);
    }
}

/* Plate n lies at the height n / 100, and has a color of its own. With `fade`, its blue runs from
 * 0 at the rear to 1 at the front. Pairs of them lie at the two ends of the car. */
static const struct faces *stack_plates(size_t count, bool fade)
{
    static float colors[2 * 100][6][3];
    struct toy toy = toy_start();
    toy.palette[TOY_RED] = (podfmt_material){"white", "", {1, 1, 1, 1}, .image = -1};
    podfmt_node *node = toy_node(&toy, "plates");
    node->colors = &colors[0][0][0];
    for (size_t i = 0; i < 2 * count; i++) {
        size_t n = i / 2, row = n / 10;
        add_plate(&toy, (double)n / 100, i % 2 ? 1 : -2, i % 2 ? 2 : -1);
        for (size_t c = 0; c < 6; c++)
            memcpy(colors[i][c],
                   (const float[]){(float)(n % 10) / 10, (float)row / 10,
                                   (float)(fade && "011010"[c] == '1')},
                   sizeof colors[i][c]);
    }
    return faces_of(vob_of(&toy, blank_donor(), CHOICES("scale", "1", "size", "512x512")), NULL,
                    VISIBLE);
}

/* How many are not within `slack` of their own color. */
static size_t count_miscolored(const struct faces *faces, bool fade, double slack)
{
    size_t count = 0;
    for (const struct face *f = faces->all; f < faces->all + faces->count; f++) {
        long n = lroundf(f->middle[1] * 100), row = n / 10;
        double blue = fade ? 255 * (f->middle[2] - floorf(f->middle[2])) : 0;
        count += fabs(f->rgb[0] - 25.5 * (double)(n % 10)) > slack ||
                 fabs(f->rgb[1] - 25.5 * (double)row) > slack || fabs(f->rgb[2] - blue) > slack;
    }
    return count;
}

static void faces_that_hide_one_another_keep_their_own_colors(void **state)
{
    (void)state;
    assert_int_equal(count_miscolored(stack_plates(40, false), false, 1), 0);
    assert_true(text_has(notes, "1 projection and 39 plain colors"));
    assert_int_equal(count_miscolored(stack_plates(5, true), true, 4), 0);
    assert_true(text_has(notes, "9 projections and 0 plain colors"));
}

static void past_the_last_projection_and_swatch_a_face_takes_the_nearest(void **state)
{
    (void)state;
    const struct faces *faces = stack_plates(100, false);
    assert_int_equal(count_miscolored(faces, false, 1), 4 * (100 - 5 - 64));
    assert_int_equal(count_miscolored(faces, false, 105), 0);
    assert_int_equal(count_miscolored(stack_plates(20, true), true, 8), 0);
}

static void windows_stay_glass(void **state)
{
    (void)state;
    struct toy toy = toy_body();
    toy.material = TOY_GLASS;
    add_plate(&toy, 2, 0, 1);
    toy.palette[TOY_PICTURE].flags = toy.palette[TOY_RED].flags = PODFMT_MATERIAL_BLEND;
    toy.palette[TOY_PICTURE].color[3] = 0.8f;
    toy.material = TOY_PICTURE;
    add_plate(&toy, 3, -1.5, -0.5);
    podfmt_file *car = vob_of(&toy, blank_donor(), UNFITTED);
    assert_true(text_has(notes, "glass: 4 triangles"));
    const struct faces *faces = faces_of(car, NULL, VISIBLE);
    for (const struct face *f = faces->all; f < faces->all + faces->count; f++) {
        assert_int_equal(!!(f->flags & PODFMT_MATERIAL_BLEND), f->middle[1] > 1.5);
        if (f->middle[1] > 1.5) {
            assert_about(f->alpha, f->middle[1] > 2 ? 0.75 : 0.5, 0);
            assert_color(f, f->middle[1] > 2 ? 0 : 255, 255, f->middle[1] > 2 ? 0 : 255, 0);
        }
    }
}

/* Stickers whose rear half is clear, over a red plate that ends at x = 0. */
static podfmt_scene *stickers(uint32_t flags, int layers)
{
    static const uint8_t pixels[] = {0, 255, 0, 0, 0, 0, 255, 255};
    struct toy toy = toy_start();
    toy_node(&toy, "body");
    toy_box(&toy, SPOT(-0.9, 0, -2), SPOT(0, 0.5, 2));
    toy.material = TOY_PICTURE;
    toy.palette[TOY_PICTURE].flags = flags;
    add_plate(&toy, 0.9, -1.9, -1.6);
    for (int i = 0; i < layers; i++)
        add_plate(&toy, 0.6 + i / 100.0, -1.5, 0.5);
    podfmt_scene *plain = toy_finish(&toy, NULL);
    podfmt_scene_parts parts = {.images = &(podfmt_image){"", "", pixels, 2, 1}, .image_count = 1};
    parts.nodes = podfmt_scene_nodes(plain, &parts.node_count);
    parts.materials = podfmt_scene_materials(plain, &parts.material_count);
    podfmt_scene *scene = podfmt_scene_compose(&parts, NULL, NULL);
    podfmt_scene_free(plain);
    return scene;
}

static void holes_of_a_sticker_show_what_lies_behind(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        int layers = i == 2 ? 7 : 1;
        podfmt_scene *scene = stickers(i ? PODFMT_MATERIAL_BLEND : PODFMT_MATERIAL_CUTOUT, layers);
        podfmt_file *donor = blank_donor();
        podfmt_image_free(skin);
        podfmt_file *car = lasting_file(
            podfmt_make(podfmt_file_layout(donor), scene, donor, &skin, choose(UNFITTED), NULL));
        podfmt_scene_free(scene);
        const struct faces *faces = faces_of(car, NULL, VISIBLE);
        assert_int_equal(faces->count, 12 + 2 * layers);
        /* The top one's two triangles have their middles in the hole, one on each side. */
        const struct face *top = &faces->all[faces->count - 2];
        assert_color(&top[0], i == 2 ? 26 : 255, i == 2 ? 26 : 0, i == 2 ? 26 : 0, 1);
        assert_color(&top[1], 26, 26, 26, 1);
    }
}

static void two_sided_faces_are_turned_outward_or_get_a_back(void **state)
{
    (void)state;
    struct toy toy = toy_start();
    toy.palette[TOY_RED].flags = PODFMT_MATERIAL_TWO_SIDED;
    toy_node(&toy, "inside out");
    toy_box(&toy, SPOT(0.8, 0, -2), SPOT(-0.8, 1, 2));
    const struct faces *faces = faces_of(vob_of(&toy, blank_donor(), UNFITTED), NULL, VISIBLE);
    assert_int_equal(faces->count, 12);
    assert_closed(faces);

    for (int plates = 1; plates < 50; plates += 39) {
        toy = toy_start();
        toy.palette[TOY_RED].flags = PODFMT_MATERIAL_TWO_SIDED;
        toy_node(&toy, "wings");
        for (int i = 0; i < plates; i++)
            add_plate(&toy, 0, i / 10.0, i / 10.0 + 0.05);
        podfmt_file *car = vob_of(&toy, blank_donor(), SMALL("triangles", "100"));
        assert_int_equal(faces_of(car, NULL, VISIBLE)->count, plates == 1 ? 4 : 100);
    }
}

/* Variants */

static struct toy tall_toy(void)
{
    struct toy toy = whole_toy();
    toy_node(&toy, "load");
    toy_lump(&toy, SPOT(0.2, 1.6, 0.5), SPOT(0.5, 0.8, 1), 4);
    return toy;
}

static void assert_same_car(const podfmt_file *a, const podfmt_file *b, const char *variant,
                            int first_lod)
{
    static struct faces before;
    for (int lod = first_lod; lod <= HULL; lod++) {
        before = *faces_of(a, variant, lod);
        assert_true(before.count > 0);
        assert_memory_equal(&before, faces_of(b, variant, lod), sizeof before);
    }
}

static void assert_all_points_used(const podfmt_file *car)
{
    bool used[MOST_FACES] = {0};
    for (size_t i = 0; i < 3 * count_at(car, "objects[0].triangles"); i++)
        used[(size_t)number_at(car,
                               spelled("objects[0].triangles[%zu].points[%zu]", i / 3, i % 3)) %
             MOST_FACES] = true;
    for (size_t i = 0; i < count_at(car, "objects[0].points"); i++)
        assert_true(used[i]);
}

static void other_variants_stay_whole(void **state)
{
    (void)state;
    podfmt_file *donor = whole_donor();
    struct bytes before = saved_bytes(donor);
    struct toy toy = tall_toy();
    podfmt_file *car = vob_of(&toy, donor, SMALL("variant", "FXO"));
    assert_true(text_has(notes, "the new body is FXO; still whole: FXR"));
    assert_no_warnings(car);
    assert_saves_as(donor, before);
    assert_same_car(donor, car, "FXR", VISIBLE);
    size_t count = faces_of(car, "FXO", VISIBLE)->count;
    assert_true(count > 24 + 40);

    toy = whole_toy();
    podfmt_file *both = vob_of(&toy, car, SMALL("variant", "FXR"));
    assert_same_car(car, both, "FXO", VISIBLE);
    assert_int_equal(faces_of(both, NULL, VISIBLE)->count, count + 24);
    toy = whole_toy();
    both = vob_of(&toy, both, SMALL("up", "y"));
    assert_count(both, "objects[0].colors", count_at(donor, "objects[0].colors"));
    assert_all_points_used(both);
}

/* One triangle of its own in an object. */
static void add_part(podfmt_file *file, int object, int layer)
{
    const char *path = spelled("objects[%d]", object);
    static const char *const lists[] = {"pages", "cutouts", "mappings", "colors", "triangles"};
    for (size_t i = 0; i < 5; i++)
        insert_items(file, spelled("%s.%s", path, lists[i]), 0, 1);
    insert_items(file, spelled("%s.points", path), 0, 3);
    set_numbers(file, path, {"points[1].position[1]", 0.1}, {"points[2].position[2]", 0.1},
                {"triangles[0].points[1]", 1}, {"triangles[0].points[2]", 2},
                {"triangles[0].layer", layer}, {"triangles[0].flags", 1});
}

static void parts_go_but_calipers_and_unknown_layers_stay(void **state)
{
    (void)state;
    podfmt_file *donor = blank_donor();
    insert_items(donor, "objects", 4, 3);
    set_text(donor, "layers[5]", "spoiler");
    static const int parts[][2] = {{0, 1}, {1, 0}, {4, 1}, {5, 5}, {6, 7}};
    for (size_t i = 0; i < 5; i++)
        add_part(donor, parts[i][0], parts[i][1]);
    set_number(donor, "objects[0].pages[0].skin", 1);
    set_text(donor, "objects[0].pages[0].name", "OWN");
    struct toy toy = whole_toy();
    podfmt_file *car = vob_of(&toy, donor, SMALL("variant", "FXO"));
    assert_true(text_has(notes, "unless --layers names them: 5 spoiler, 7\n"));
    assert_count(car, "objects[1].triangles", 1);
    assert_count(car, "objects[4].triangles", 0);
    assert_count(car, "objects[4].points", 0);
    assert_count(car, "objects[5].triangles", 1);
    assert_count(car, "objects[0].pages", 2); /* its skin, and none for the shadow */

    toy = whole_toy();
    car = vob_of(&toy, donor, SMALL("variant", "FXO", "layers", "spoiler"));
    assert_count(car, "objects[5].triangles", 0);
    toy = whole_toy();
    vob_of(&toy, donor, SMALL("layers", "main"));
    assert_true(text_has(warnings, "other variants (FXO, FXR) lose them"));
}

static void donor_of_the_older_revision_or_without_variants_will_do(void **state)
{
    (void)state;
    podfmt_file *donor = blank_donor();
    set_number(donor, "revision", 250);
    set_text(donor, "layers[0]", "");
    struct toy toy = tall_toy();
    podfmt_file *car = vob_of(&toy, donor, SMALL("up", "y"));
    assert_no_warnings(car);
    assert_number(car, "revision", 250);
    assert_null(strstr(notes, "variants"));
    assert_ok(podfmt_rebuild(car, NULL, &failure));
    assert_closed(faces_of(car, NULL, HULL));
}

/* The shadow and the hull */

static void hull_is_closed_and_no_larger_than_the_games(void **state)
{
    (void)state;
    uint32_t seed = 1;
    podfmt_file *donor = blank_donor();
    for (int round = 0; round < 12; round++) {
        struct toy toy = toy_start();
        toy_node(&toy, "lumps");
        for (int i = 0; i <= round % 4; i++) {
            float n[6];
            for (size_t k = 0; k < 6; k++)
                n[k] = (float)((seed = seed * 1103515245 + 12345) >> 16 & 7) / 8 + 0.125f;
            struct spot at = SPOT(n[0] - 0.5, n[1], 4 * n[2]), size = SPOT(n[3], n[4], n[5]);
            if (round < 4)
                toy_box(&toy, at, SPOT(at.x + size.x, at.y + size.y, at.z + size.z));
            else
                toy_lump(&toy, at, size, 4);
        }
        podfmt_file *car = vob_of(&toy, donor, CHOICES("size", "128x128", "scale", "1"));
        assert_in_range(faces_of(car, NULL, SHADOW)->count, 12, 132);
        assert_in_range(faces_of(car, NULL, HULL)->count, 12, 26);
        assert_closed(faces_of(car, NULL, HULL));
    }
}

static void stand_ins_reach_as_far_as_the_body_but_for_an_aerial(void **state)
{
    (void)state;
    struct toy toy = whole_toy();
    toy_node(&toy, "aerial");
    toy_box(&toy, SPOT(0, 1.5, -1), SPOT(0.005, 2, -0.995));
    podfmt_file *car = vob_of(&toy, blank_donor(), SMALL("up", "y"));
    for (int lod = SHADOW; lod <= HULL; lod++)
        assert_spans(faces_of(car, NULL, lod), SPOT(-0.8, 0.175, -2.625), SPOT(0.8, 1.675, 2.375));
    assert_count(car, "objects[0].lod_distances", 3);
}

/* Stretches the car to twice its length, but for its shadow and hull. */
static void reshape(podfmt_file *car)
{
    podfmt_scene *scene = podfmt_scene_new(car, NULL, NULL);
    size_t count;
    podfmt_node node = podfmt_scene_nodes(scene, &count)[0];
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    node.transform[10] = 2;
    assert_ok(podfmt_set_node(car, scene, &node, materials, count, 0, NULL, NULL, NULL, &failure));
    podfmt_scene_free(scene);
}

static void rebuilding_follows_the_body_or_changes_nothing(void **state)
{
    (void)state;
    podfmt_file *car = whole_donor(), *old = reloaded(car);
    add_part(car, 1, 0);
    reshape(car);
    assert_warns(car, "--rebuild");
    assert_ok(podfmt_rebuild(car, choose(CHOICES("variant", "FXO")), &failure));
    assert_same_car(old, car, "FXR", SHADOW);

    rebuild_past_failures(car);
    assert_true(text_has(notes, "of each variant"));
    assert_no_warnings(reloaded(car));
    for (int i = 0; i < 4; i++) {
        const struct faces *faces = faces_of(car, i % 2 ? "FXO" : "FXR", i / 2 ? HULL : SHADOW);
        assert_spans(faces, SPOT(-0.8, 0.175, -5.25), SPOT(0.8, 1.675, 4.75));
        assert_closed(faces);
    }
}

/* Failures */

static void what_cannot_be_rebuilt_is_refused(void **state)
{
    (void)state;
    podfmt_file *car = blank_donor();
    assert_edit_fails(car, podfmt_rebuild(car, NULL, &failure), VALUE, "no body");
    car = whole_donor();
    assert_edit_fails(car, podfmt_rebuild(car, choose(CHOICES("layers", "main")), &failure), VALUE,
                      "a whole --variant");
    assert_edit_fails(car, podfmt_rebuild(car, choose(CHOICES("variant", "XRT")), &failure),
                      ARGUMENT, "it has FXO, FXR");
    add_part(car, 3, 0);
    set_numbers(car, "objects[3]", {"position[1]", 32000}, {"points[1].position[1]", 32000});
    assert_edit_fails(car, podfmt_rebuild(car, NULL, &failure), VALUE, "too large");
}

static void triangles_with_indexes_out_of_range_are_carried_over(void **state)
{
    (void)state;
    podfmt_file *donor = blank_donor();
    for (int i = 0; i < 2; i++)
        add_part(donor, 0, 2);
    set_numbers(donor, "objects[0]", {"triangles[0].layer", 40}, {"triangles[0].color", 200},
                {"triangles[1].layer", 1}, {"triangles[1].lod", 3});
    struct toy toy = whole_toy();
    podfmt_file *car = vob_of(&toy, donor, SMALL("variant", "FXO"));
    assert_numbers(car, "objects[0].triangles[0]", {"layer", 40}, {"color", 200});
    assert_closed(faces_of(car, "FXO", HULL));
}

static void model_donor_or_choice_that_will_not_do_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *choices[3], *words;
        podfmt_status code;
    } cases[] = {
        {{"variant", "XRT"}, "it has FXO, FXR", PODFMT_ERROR_ARGUMENT},
        {{"size", "512x256"}, "--size takes a square", PODFMT_ERROR_ARGUMENT},
        {{"size", "64x64"}, "from 128x128", PODFMT_ERROR_ARGUMENT},
        {{"without", "*"}, "no triangles", PODFMT_ERROR_VALUE},
        {{"without", "body,cab"}, "wheels but no body", PODFMT_ERROR_VALUE},
    };
    podfmt_file *donor = blank_donor();
    struct toy toy;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        toy = whole_toy();
        assert_null(try_vob(&toy, donor, cases[i].choices));
        assert_true(ended_with(failure.code, cases[i].code, cases[i].words));
        assert_null(skin);
    }
    toy = whole_toy();
    assert_no_handle(try_vob(&toy, NULL, NULL), VALUE, "needs a donor");
    toy = whole_toy();
    toy.palette[TOY_RED].flags = toy.palette[TOY_BLUE].flags = PODFMT_MATERIAL_BLEND;
    toy.palette[TOY_RED].color[3] = toy.palette[TOY_BLUE].color[3] = 0.01f;
    assert_no_handle(try_vob(&toy, donor, NULL), VALUE, "all clear");
    toy = whole_toy();
    set_number(donor, "objects[1].position[1]", 30000);
    assert_no_handle(try_vob(&toy, donor, NULL), VALUE, "over 1000 m");
}

static void failed_or_stopped_call_leaves_nothing(void **state)
{
    (void)state;
    struct toy toy = tall_toy();
    toy.palette[TOY_BLUE].flags = PODFMT_MATERIAL_TWO_SIDED;
    toy.material = TOY_GLASS;
    add_plate(&toy, 2, 0, 1);
    assert_fails_cleanly(&toy, whole_donor(), CHOICES("size", "128x128", "variant", "FXO"), 1);
}

static void memory_limit_is_kept(void **state)
{
    (void)state;
    podfmt_file *donor = whole_donor(), *car = NULL;
    struct toy toy = whole_toy();
    podfmt_scene *scene = toy_finish(&toy, NULL);
    podfmt_options *options = choose(CHOICES("size", "128x128", "variant", "FXO"));
    for (int64_t limit = 1000; !car; limit += limit / 8) {
        assert_ok(podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, limit, &failure));
        car = podfmt_make(podfmt_file_layout(donor), scene, donor, NULL, options, &failure);
        if (!car)
            assert_int_equal(failure.code, PODFMT_ERROR_LIMIT);
    }
    assert_same_car(donor, lasting_file(car), "FXR", SHADOW);
    podfmt_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wheels_are_left_out_and_the_arches_lie_on_the_donors),
        cmocka_unit_test(body_neither_sinks_below_the_donors_nor_grows_wider),
        cmocka_unit_test(chosen_size_is_kept_with_a_warning_of_the_arches),
        cmocka_unit_test(without_wheels_on_either_side_it_takes_the_old_bodys_place),
        cmocka_unit_test(each_side_shows_its_picture_the_right_way_round),
        cmocka_unit_test(faces_that_hide_one_another_keep_their_own_colors),
        cmocka_unit_test(past_the_last_projection_and_swatch_a_face_takes_the_nearest),
        cmocka_unit_test(windows_stay_glass),
        cmocka_unit_test(holes_of_a_sticker_show_what_lies_behind),
        cmocka_unit_test(two_sided_faces_are_turned_outward_or_get_a_back),
        cmocka_unit_test(other_variants_stay_whole),
        cmocka_unit_test(parts_go_but_calipers_and_unknown_layers_stay),
        cmocka_unit_test(donor_of_the_older_revision_or_without_variants_will_do),
        cmocka_unit_test(hull_is_closed_and_no_larger_than_the_games),
        cmocka_unit_test(stand_ins_reach_as_far_as_the_body_but_for_an_aerial),
        cmocka_unit_test(rebuilding_follows_the_body_or_changes_nothing),
        cmocka_unit_test(what_cannot_be_rebuilt_is_refused),
        cmocka_unit_test(triangles_with_indexes_out_of_range_are_carried_over),
        cmocka_unit_test(model_donor_or_choice_that_will_not_do_is_refused),
        cmocka_unit_test(failed_or_stopped_call_leaves_nothing),
        cmocka_unit_test(memory_limit_is_kept),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    podfmt_image_free(skin);
    return failed;
}
