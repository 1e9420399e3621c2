/* Seeded property tests: models that an editor has changed at random go back into their files. */
#include "support/calls.h"
#include "support/file_invariants.h"
#include "support/scene_model.h"
#include "support/specimen.h"

#include <math.h>

static uint32_t series;

static uint32_t below(size_t limit)
{
    return (uint32_t)(specimen_random(&series) % limit);
}

#define ANY(...)                                                                                   \
    ((const char *const[]){__VA_ARGS__})[below(LENGTH(((const char *const[]){__VA_ARGS__})))]

/* Changes */

static void change_material(struct model *model)
{
    podfmt_material *material = &model->materials[below(model->material_count)];
    uint32_t luck = below(7);
    if (luck == 0)
        material->name = ANY("page0", "page1.001", "page9", "road", "WallSide", "road_surface300",
                             "surface7", "hidden", "object0_color0", "object9_color0",
                             "object0_color200", "object0_color999", "object0_mirror0", "objects",
                             "object0_", "object0_color", "object0_color0x", "Gr\xC3\xBCn\t", "");
    else if (luck == 1)
        material->color[below(4)] = (float)below(3) / 2;
    else if (luck == 2)
        material->flags ^= 1U << below(5);
    else if (luck == 3)
        material->image = (int32_t)below(model->image_count + 1) - 1;
    else if (luck == 4)
        material->name = spelled("%s.%s", material->name, ANY("001", "1", "001x"));
    else if (luck == 5)
        memset(material->color, 0, sizeof material->color);
    else
        model_add_material(model, ANY("paint", "road new", "page0"), below(1 << 24), 4 * below(2));
}

static void change_vertex(podfmt_node *node)
{
    size_t vertex = below(node->vertex_count);
    uint32_t luck = below(8);
    if (luck < 3)
        ((float *)node->positions)[3 * vertex + luck] += below(16) ? 0.5F : 1e6F;
    else if (luck < 6 && node->uvs)
        ((float *)node->uvs)[2 * vertex + luck % 2] = below(8) ? (float)below(9) / 2 - 2 : NAN;
    else if (luck == 6 && node->colors)
        ((float *)node->colors)[3 * vertex + below(3)] = (float)below(3) / 2;
    else
        memcpy((float *)node->positions + 3 * vertex,
               node->positions + 3 * (size_t)below(node->vertex_count), sizeof(float[3]));
}

static void change_triangles(const struct model *model, podfmt_node *node)
{
    uint32_t luck = below(5), triangle = below(node->triangle_count);
    if (luck == 0)
        node_drop_triangle(node, triangle);
    else if (luck == 1)
        ((uint32_t *)node->materials)[triangle] = below(model->material_count);
    else if (luck == 2)
        node_paint(node, below(model->material_count));
    else if (luck == 3)
        node_reverse_order(node);
    else
        ((uint32_t *)node->indices)[3 * triangle + below(3)] = below(node->vertex_count);
}

static void change_place(podfmt_node *node)
{
    uint32_t luck = below(6);
    if (luck < 2)
        node_shift(node, (float)below(5), (float)below(2), below(16) ? (float)below(40) : 1e6F);
    else if (luck == 2)
        node_turn(node, below(7));
    else if (luck == 3)
        node_bake(node);
    else
        node->transform[5 * (size_t)below(3)] *= (float)below(4) - 1;
}

static void change_node(struct model *model, podfmt_node *node)
{
    const podfmt_node *other = &model->nodes[below(model->node_count)];
    uint32_t luck = below(16);
    if (luck < 4 && node->vertex_count)
        change_vertex(node);
    else if (luck < 8 && node->triangle_count && node->vertex_count)
        change_triangles(model, node);
    else if (luck < 8 && node->vertex_count)
        node->vertex_count = below(node->vertex_count);
    else if (luck < 12)
        change_place(node);
    else if (luck == 12)
        *(below(2) ? &node->uvs : below(2) ? &node->colors : &node->normals) = NULL;
    else if (luck == 13)
        node->path = spelled("%s%s/", ANY("", "Scene/"), below(4) ? other->name : "Group");
    else if (luck == 14)
        node->name = below(2)
                         ? spelled("%s%s", other->name, ANY("_1", ".002", "9"))
                         : ANY("Cube", "", "object", "object0", "object0_layer", "object0_layer0x");
    else
        node->triangle_count = 0;
}

/* A few nodes get several changes each, so that those meet. */
static void change_model(struct model *model)
{
    for (uint32_t left = below(3); left > 0 && model->material_count; left--)
        change_material(model);
    for (uint32_t left = 1 + below(4); left > 0 && model->node_count; left--) {
        const char *name = model->nodes[below(model->node_count)].name;
        uint32_t luck = below(10);
        podfmt_node *node =
            luck < 2 ? model_copy(model, name, spelled("%s.001", name)) : model_node(model, name);
        for (uint32_t changes = below(4); changes > 0; changes--)
            change_node(model, node);
        if (luck == 2)
            model_remove(model, node->name);
    }
}

/* Tracks */

static podfmt_file *some_track(uint32_t round)
{
    static const char *const names[] = {"track-v3-oem.BL3", "track-v4-arcade.BL4",
                                        "track-v6-retail.BL6", "track-v9-retail.BL9"};
    if (round % 4 == 0)
        return load_data(names[round / 4 % LENGTH(names)]);
    if (round % 4 == 1)
        return two_sector_track(3 + (int32_t)(round / 4 % 7), PODFMT_RELEASE_RETAIL);
    podfmt_layout layout = {PODFMT_KIND_TRACK, 5, PODFMT_RELEASE_RETAIL + (int32_t)below(2), 0};
    if (round % 8 == 2)
        layout = (podfmt_layout){.kind = PODFMT_KIND_SMX};
    return lasting_file(specimen_grow(&(struct specimen){layout, false}, round, true));
}

static void edited_track_is_stored_or_refused(void **state)
{
    (void)state;
    size_t stored = 0;
    for (uint32_t round = 0; round < 400; round++) {
        series = round;
        struct model *model = model_of(some_track(round), below(4) ? "all" : NULL);
        bool had_stray_corner = strstr(warnings_of(model->file), "the number of vertices") != NULL;
        model->flags = below(2) ? PODFMT_SET_CLAMPED_COLORS : 0;
        change_model(model);
        podfmt_status status = model_store(model);
        if (status)
            assert_fails(status, VALUE, "");
        if (!had_stray_corner)
            assert_null(strstr(warnings_of(model->file), "the number of vertices"));
        stored += model->notes.size > 0;
    }
    assert_true(stored > 200);
}

/* Cars */

static int check_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    return error_broken_promise(PODFMT_OK, warning) != NULL;
}

static podfmt_status set_node(podfmt_file *file, const struct model *model, size_t index)
{
    struct bytes before = saved_bytes(file);
    int32_t changed;
    podfmt_status status = podfmt_set_node(file, model->exported, &model->nodes[index],
                                           model->materials, model->material_count, model->flags,
                                           check_warning, NULL, &changed, &failure);
    if (!changed)
        assert_saves_as(file, before);
    assert_false(status && changed);
    return status;
}

static struct model *edited_car(uint32_t round)
{
    series = round;
    podfmt_layout layout = {PODFMT_KIND_CAR, 4, PODFMT_RELEASE_RETAIL, 0};
    if (round % 3)
        layout = (podfmt_layout){.kind = PODFMT_KIND_VOB};
    struct model *model = model_of(
        reloaded(lasting_file(specimen_grow(&(struct specimen){layout, false}, round, true))),
        NULL);
    model->flags = below(2) ? PODFMT_SET_ALL_SETS : 0;
    change_model(model);
    return model;
}

static void edited_car_is_stored_or_refused(void **state)
{
    (void)state;
    size_t refused = 0;
    for (uint32_t round = 0; round < 300; round++) {
        struct model *model = edited_car(round);
        for (size_t n = 0; n < model->node_count; n++) {
            podfmt_status status = set_node(model->file, model, n);
            assert_true(status == PODFMT_OK || status == PODFMT_ERROR_VALUE ||
                        status == PODFMT_ERROR_PATH);
            refused += status != PODFMT_OK;
        }
        assert_null(edited_broken_promise(model->file));
    }
    assert_in_range(refused, 10, 300);
}

/* Without memory */

static podfmt_status store(podfmt_file *file, const struct model *model, const podfmt_scene *scene,
                           const podfmt_options *options)
{
    if (podfmt_about_kind(podfmt_file_layout(file)->kind)->traits & PODFMT_TRAIT_COURSE)
        return podfmt_set_scene(file, model->exported, scene, 0, options, &failure);
    podfmt_status status = PODFMT_OK;
    for (size_t n = 0; n < model->node_count && !status; n++)
        status = podfmt_set_node(file, model->exported, &model->nodes[n], model->materials,
                                 model->material_count, model->flags, NULL, NULL, NULL, &failure);
    return status;
}

/* A failed call leaves the file such that the next try gives what an unhindered one does. */
static void assert_recovers(struct model *model)
{
    struct witness *w = new_witness();
    const podfmt_scene *scene = model_compose(model);
    podfmt_file *file = lasting_file(podfmt_file_copy(model->file, w->options, &failure));
    podfmt_status status = PODFMT_ERROR_MEMORY;
    for (size_t n = 1; status == PODFMT_ERROR_MEMORY; n += 1 + below(1 + n / 16)) {
        w->heap.fails_at = w->heap.calls + n;
        status = store(file, model, scene, w->options);
    }
    w->heap.fails_at = 0;
    assert_int_equal(status, store(model->file, model, scene, NULL));
    assert_saves_as(file, saved_bytes(model->file));
}

static void track_is_stored_the_same_after_any_lack_of_memory(void **state)
{
    (void)state;
    for (uint32_t round = 0; round < 40; round++) {
        series = round;
        struct model *model = model_of(some_track(round), "all");
        change_model(model);
        assert_recovers(model);
    }
}

static void node_is_stored_the_same_after_any_lack_of_memory(void **state)
{
    (void)state;
    for (uint32_t round = 0; round < 60; round++) {
        struct model *model = edited_car(round);
        if (model->node_count == 0)
            continue;
        model->nodes += below(model->node_count);
        model->node_count = 1;
        node_shift(model->nodes, 0.25F, 0, 0);
        assert_recovers(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_track_is_stored_or_refused),
        cmocka_unit_test(edited_car_is_stored_or_refused),
        cmocka_unit_test(track_is_stored_the_same_after_any_lack_of_memory),
        cmocka_unit_test(node_is_stored_the_same_after_any_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
