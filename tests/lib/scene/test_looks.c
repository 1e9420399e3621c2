/* A VOB's variants and textures, by docs/live-for-speed.md. */
#include "support/calls.h"
#include "support/scenes.h"

#define BODY "objects[0]"

static struct witness *w;

static struct item_path add_triangle(podfmt_file *vob, const char *object)
{
    return add_vob_triangle(vob, object, POINT(1, 0, 0), POINT(1, 1, 0), POINT(1, 0, 1));
}

/* Variants */

/* Each of these layers has a triangle. */
static podfmt_file *layered(const char *const *names, size_t count)
{
    podfmt_file *vob = lasting_file(painted_vob());
    for (size_t i = 0; i < count; i++) {
        set_text(vob, spelled("layers[%u]", (unsigned)i), names[i]);
        put(vob, add_triangle(vob, BODY).text, "layer", (double)i);
    }
    return vob;
}

#define LAYERED(...) layered(ARRAY(char *const, __VA_ARGS__))

static podfmt_status try_choosing(const podfmt_file *vob, const char *variant, const char *list,
                                  podfmt_layers *layers)
{
    w = new_witness();
    choose(w, "variant", variant);
    choose(w, "layers", list);
    return podfmt_get_layers(vob, w->options, layers, &failure);
}

static uint32_t chosen(const podfmt_file *vob, const char *variant, const char *list)
{
    podfmt_layers layers;
    assert_ok(try_choosing(vob, variant, list, &layers));
    return layers.chosen;
}

static void variant_takes_its_layers_and_those_that_are_added(void **state)
{
    (void)state;
    podfmt_file *xr = LAYERED("main", " GT+T ", "In GT+T", "GT", "T", "wing");
    assert_int_equal(chosen(xr, "XRG", NULL), 0x0F);
    assert_int_equal(chosen(xr, "xrt", ""), 0x17);
    assert_int_equal(chosen(xr, "XRT", "wing"), 0x37);
    assert_int_equal(chosen(xr, "", NULL), 0);
    assert_int_equal(chosen(load_data("car-v4-retail.BV4"), "XRT", "wing"), 0);
}

static void fxr_and_fzr_are_told_apart_by_their_road_cars(void **state)
{
    (void)state;
    podfmt_layers layers;
    assert_ok(try_choosing(LAYERED("main", "GTR", "cage", "FZ50"), NULL, NULL, &layers));
    assert_int_equal(layers.used, 0x0F);
    assert_int_equal(layers.variant_count, 2);
    assert_string_equal(layers.variants[0].name, "FZ5");
    assert_string_equal(layers.variants[1].name, "FZR");
    assert_int_equal(layers.variants[1].layers, 0x07);
}

static void layer_goes_by_its_number_then_its_name_then_any_letter_case(void **state)
{
    (void)state;
    podfmt_file *vob = LAYERED("1", "cage", "Cage", "", "cage");
    set_text(vob, "layers[9]", "empty");
    assert_int_equal(chosen(vob, NULL, "1"), 0x02);
    assert_int_equal(chosen(vob, NULL, "3,9"), 0x208);
    assert_int_equal(chosen(vob, NULL, "cage"), 0x12);
    assert_int_equal(chosen(vob, NULL, "CAGE"), 0x16);
}

static void what_the_car_lacks_is_refused_with_what_it_has(void **state)
{
    (void)state;
    podfmt_file *fx = LAYERED("main", "TURBO", "GTR", "cage", ""), *bare = layered(NULL, 0);
    podfmt_layers layers;
    assert_fails(try_choosing(fx, "XRT", NULL, &layers), ARGUMENT, "lacks; it has FXO, FXR");
    assert_string_equal(failure.path, "variant");
    assert_fails(try_choosing(fx, "FXO,FXR", NULL, &layers), ARGUMENT, "\"FXO,FXR\"");
    assert_fails(try_choosing(bare, "XRT", NULL, &layers), ARGUMENT, "choose with --layers");
    assert_fails(try_choosing(fx, NULL, "main,7", &layers), ARGUMENT,
                 "\"7\", which this car lacks; it has 0 main, 1 TURBO, 2 GTR, 3 cage, 4");
    assert_fails(try_choosing(fx, NULL, "main,,GTR", &layers), ARGUMENT, "\"\"");
    assert_fails(try_choosing(bare, NULL, spelled("%050d", 7), &layers), ARGUMENT, "it has none");
    assert_no_handle(podfmt_scene_new(bare, w->options, &failure), ARGUMENT, "--layers");
}

static void draw_small(const podfmt_file *vob, const char *name, const char *text)
{
    w = new_witness();
    choose(w, "size", "8x8");
    choose(w, name, text);
    podfmt_image *image = podfmt_draw(vob, NULL, 0, w->options, &failure);
    assert_non_null(image);
    podfmt_image_free(image);
}

static void drawing_all_layers_names_the_choices(void **state)
{
    (void)state;
    podfmt_file *fx = LAYERED("main", "TURBO");
    draw_small(fx, "variant", NULL);
    assert_heard(w, "--variant from FXO, or with --layers from 0 main, 1 TURBO");
    draw_small(fx, "variant", "FXO");
    assert_unheard(w, "all layers");
    draw_small(fx, "layers", "");
    assert_unheard(w, "all layers");
}

/* Textures */

static double last_of(const podfmt_file *vob, const char *object, const char *list)
{
    return (double)got_count(vob, object, list) - 1;
}

/* Adds a red triangle that shows a page of its own. */
static void add_textured_to(podfmt_file *vob, const char *object, const char *name, int skin,
                            int transparency)
{
    struct item_path page = add_item(vob, object, "pages");
    put_text(vob, page.text, "name", name);
    put(vob, page.text, "skin", skin);
    struct item_path item = add_item(vob, object, "cutouts");
    set_numbers(vob, item.text, {"page", last_of(vob, object, "pages")}, {"width", 64},
                {"height", 64}, {"transparency", transparency});
    double cutout = last_of(vob, object, "cutouts");
    item = add_item(vob, object, "mappings");
    set_numbers(vob, item.text, {"direction", 3}, {"u2", 1}, {"v2", 1}, {"cutout", cutout},
                {"mirror_cutout", cutout});
    item = add_item(vob, object, "colors");
    set_numbers(vob, item.text, {"mapping", last_of(vob, object, "mappings")}, {"rgb[0]", 255});
    put(vob, add_triangle(vob, object).text, "color", last_of(vob, object, "colors"));
}

static void add_textured(podfmt_file *vob, const char *name, int skin, int transparency)
{
    add_textured_to(vob, BODY, name, skin, transparency);
}

/* The first letter of the name says what becomes of it. */
static podfmt_image *find(void *asked, const char *name, int32_t skin,
                          const podfmt_options *options, podfmt_error *error)
{
    const char *entry = spelled("%s%s,", skin ? "*" : "", name);
    add_bytes(asked, entry, strlen(entry));
    if (*name == 'd' || *name == 'p' || *name == 's')
        *error = (podfmt_error){.code = *name == 'd'   ? PODFMT_ERROR_DAMAGED
                                        : *name == 'p' ? PODFMT_ERROR_PATH
                                                       : PODFMT_ERROR_STOPPED,
                                .message = "its cause"};
    if (strchr("dmps", *name))
        return NULL;
    uint8_t *rgba;
    podfmt_image *image = podfmt_image_new(*name != 'w', *name != 'h', &rgba, options, error);
    if (image && image->width && image->height)
        rgba[3] = *name == 'a' ? 100 : 255;
    return image;
}

static struct bytes asked;

static podfmt_scene *dressed(const podfmt_file *vob, const char *choice)
{
    w = new_witness();
    asked = bytes_of("", 0);
    podfmt_options_set_textures(w->options, find, &asked);
    if (choice)
        choose(w, choice, "some");
    return podfmt_scene_new(vob, w->options, &failure);
}

static const podfmt_material *material_number(const podfmt_scene *scene, size_t triangle)
{
    return material_on(scene, node_named(scene, "object0_layer0"), triangle);
}

static void texture_is_asked_for_once_and_gets_a_name_of_its_own(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    static const char *const names[] = {"Tire 2", "TIRE 2", "tire~2", "Skin"};
    for (size_t i = 0; i < LENGTH(names); i++)
        add_textured(vob, names[i], 0, 0);
    add_textured(vob, "FIRST", 1, 0);
    add_textured(vob, "OTHER", 1, 0);
    podfmt_scene *scene = dressed(vob, NULL);
    assert_string_equal(asked.data, "Tire 2,tire~2,Skin,*FIRST,");
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    static const char *const spellings[] = {"Tire_2", "tire_2_2", "Skin", "skin_2"};
    assert_int_equal(count, LENGTH(spellings));
    for (size_t i = 0; i < count; i++)
        assert_string_equal(images[i].name, spellings[i]);
    assert_int_equal(material_number(scene, 1)->image, 0);
    assert_int_equal(material_number(scene, 5)->image, 3);
    podfmt_scene_free(scene);
}

static void color_tints_a_texture_and_gives_way_to_a_skin(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    add_textured(vob, "alpha", 0, 1);
    add_textured(vob, "alpha skin", 1, 1);
    podfmt_scene *scene = dressed(vob, NULL);
    const podfmt_material *tinted = material_number(scene, 0), *skin = material_number(scene, 1);
    assert_true(tinted->color[1] == 0 && tinted->flags & PODFMT_MATERIAL_CUTOUT);
    assert_true(skin->color[1] == 1 && !(skin->flags & PODFMT_MATERIAL_CUTOUT));
    podfmt_scene_free(scene);
}

static void glass_is_clear_by_its_alpha_or_else_by_half_or_a_quarter(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    add_textured(vob, "alpha", 0, 2);
    add_textured(vob, "opaque", 0, 3);
    add_textured(vob, "opaque", 0, 4);
    add_textured(vob, "opaque", 0, 5);
    podfmt_scene *scene = dressed(vob, NULL);
    const double alphas[] = {1, 0.5, 0.75, 1};
    for (size_t i = 0; i < LENGTH(alphas); i++) {
        assert_near(material_number(scene, i)->color[3], alphas[i]);
        assert_int_equal(!(material_number(scene, i)->flags & PODFMT_MATERIAL_BLEND), i == 3);
    }
    podfmt_scene_free(scene);
}

static void missing_textures_share_a_note_and_a_bad_one_warns(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    static const char *const names[] = {"missing", "path", "damaged", "width 0", "height 0"};
    for (size_t i = 0; i < LENGTH(names); i++)
        add_textured(vob, names[i], 0, 0);
    add_textured(vob, "my skin", 1, 0);
    podfmt_scene *scene = dressed(vob, NULL);
    assert_heard(w, "5 textures are not found, so plain colors stand in: missing, path, width 0, "
                    "height 0, my skin (the skin)\n");
    assert_scene_warns(scene, "its cause; the car is without this texture");
    assert_int_equal(material_number(scene, 2)->image, -1);
    podfmt_scene_free(scene);
    add_textured(vob, "stop", 0, 0);
    assert_no_handle(dressed(vob, NULL), STOPPED, "its cause");
}

static void skin_is_missed_only_if_it_was_sought_and_needed_only_if_chosen(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    add_textured(vob, "path", 1, 0);
    podfmt_scene_free(dressed(vob, NULL));
    assert_unheard(w, "not found");
    podfmt_scene_free(dressed(vob, "textures"));
    assert_heard(w, "1 texture is not found");
    assert_no_handle(dressed(vob, "skin"), PATH, "its cause");
    set_text(vob, BODY ".pages[1].name", "");
    podfmt_scene_free(dressed(vob, "textures"));
    assert_unheard(w, "not found");
}

static void only_256_textures_and_the_skin_are_looked_for(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    insert_items(vob, "objects", 1, 1);
    for (int i = 0; i < 260; i++)
        add_textured_to(vob, spelled("objects[%d]", i / 130), spelled("%c%d", "dm"[i % 2], i),
                        i == 259, 0);
    podfmt_scene_free(dressed(vob, NULL));
    assert_true(text_has((char *)asked.data, "d254,m255,*m259,"));
    assert_heard(w, "129 textures are not found");
    assert_heard(w, ", ...\n");
}

static void plate_across_the_middle_reads_on_through_its_mirrored_copy(void **state)
{
    (void)state;
    static const struct {
        double u1, u2;
        int skin;
        bool spans;
    } plates[] = {{-1, 1, 0, true}, {-1, 1, 1, false}, {-1, 3, 0, false}, {-3, 1, 0, false}};
    for (size_t i = 0; i < LENGTH(plates); i++) {
        podfmt_file *vob = painted_vob();
        add_textured(vob, "plate", plates[i].skin, 0);
        set_numbers(vob, BODY, {"mappings[1].direction", 2}, {"mappings[1].u1", plates[i].u1},
                    {"mappings[1].u2", plates[i].u2}, {"triangles[0].flags", 1});
        podfmt_scene *scene = scene_with(vob, 0, 0);
        const podfmt_node *node = node_named(scene, "object0_layer0");
        double x = plates[i].spans ? -1 : 1;
        assert_near(node->uvs[2 * (size_t)node->indices[3]],
                    (x - plates[i].u1) / (plates[i].u2 - plates[i].u1));
        finish(vob, scene);
    }
}

static bool make_scene(void *vob)
{
    podfmt_scene *scene = podfmt_scene_new(vob, w->options, &failure);
    podfmt_scene_free(scene);
    return scene != NULL;
}

static void dressing_may_run_out_of_memory_or_be_stopped(void **state)
{
    (void)state;
    podfmt_file *vob = lasting_file(painted_vob());
    add_textured(vob, "alpha", 0, 0);
    add_textured(vob, "damaged", 0, 0);
    add_textured(vob, "missing", 1, 0);
    podfmt_scene_free(dressed(vob, "textures"));
    sweep_call(w, make_scene, vob);
    sweep_limits(w, make_scene, vob);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variant_takes_its_layers_and_those_that_are_added),
        cmocka_unit_test(fxr_and_fzr_are_told_apart_by_their_road_cars),
        cmocka_unit_test(layer_goes_by_its_number_then_its_name_then_any_letter_case),
        cmocka_unit_test(what_the_car_lacks_is_refused_with_what_it_has),
        cmocka_unit_test(drawing_all_layers_names_the_choices),
        cmocka_unit_test(texture_is_asked_for_once_and_gets_a_name_of_its_own),
        cmocka_unit_test(color_tints_a_texture_and_gives_way_to_a_skin),
        cmocka_unit_test(glass_is_clear_by_its_alpha_or_else_by_half_or_a_quarter),
        cmocka_unit_test(missing_textures_share_a_note_and_a_bad_one_warns),
        cmocka_unit_test(skin_is_missed_only_if_it_was_sought_and_needed_only_if_chosen),
        cmocka_unit_test(only_256_textures_and_the_skin_are_looked_for),
        cmocka_unit_test(plate_across_the_middle_reads_on_through_its_mirrored_copy),
        cmocka_unit_test(dressing_may_run_out_of_memory_or_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
