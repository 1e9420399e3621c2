/* A track's scene as a model that a test edits, as an editor would, and then gives back. Each
 * function asserts that it worked, and all memory lasts until the program ends. */
#ifndef TESTS_SCENE_MODEL_H
#define TESTS_SCENE_MODEL_H

#include "support/expect.h"

struct model {
    podfmt_file *file;
    podfmt_options *options;
    podfmt_scene *exported;
    podfmt_node *nodes;
    podfmt_material *materials;
    podfmt_image *images;
    size_t node_count, material_count, image_count;
    uint32_t flags;
    /* Of the last model_store: a line for each. */
    struct bytes notes, warnings;
};

/* `show` may be NULL. The model has the scene's markers only with "all", and then all of them. */
struct model *model_of(podfmt_file *file, const char *show);

/* The node, which from now on has arrays of its own that may be changed. */
podfmt_node *model_node(struct model *model, const char *name);
podfmt_node *model_copy(struct model *model, const char *name, const char *new_name);
void model_remove(struct model *model, const char *name);

/* A new node with a quad of four corners, with uvs from 0 to `tiles`. */
podfmt_node *model_add_quad(struct model *model, const char *name, const float corners[12],
                            uint32_t material, float tiles);

/* A new material of one color. With `side`, it has a picture of that size instead, whose left half
 * is of that color and whose right half is white. */
uint32_t model_add_material(struct model *model, const char *name, uint32_t rgb, uint32_t side);
uint32_t model_material(const struct model *model, const char *name);

void node_shift(podfmt_node *node, float x, float y, float z);
void node_turn(podfmt_node *node, double radians); /* about its own y */
void node_bake(podfmt_node *node);                 /* puts the transform into the vertices */
void node_drop_triangle(podfmt_node *node, size_t triangle);
void node_reverse_order(podfmt_node *node); /* of the triangles, and turns each one's corners */
void node_paint(podfmt_node *node, uint32_t material);

/* Raises the vertices that lie at this x and z. */
void node_raise(podfmt_node *node, float x, float z, float height);

podfmt_scene *model_compose(const struct model *model);

/* Also asserts that the file's bytes change if and only if there is a note, and that it loads. */
podfmt_status model_store(struct model *model);

#define assert_noted(model, words) assert_true(text_has((const char *)(model)->notes.data, words))
#define assert_warned(model, words)                                                                \
    assert_true(text_has((const char *)(model)->warnings.data, words))
#define assert_no_warning(model) assert_string_equal((const char *)(model)->warnings.data, "")
#define assert_unchanged(model)                                                                    \
    do {                                                                                           \
        assert_ok(model_store(model));                                                             \
        assert_string_equal((const char *)(model)->notes.data, "");                                \
    } while (0)

/* A track of two sectors in a row along POD's x, from x = 1000 to 1040. Each has four quads of
 * road, 10 m wide, on page 0. Every coordinate has a low bit that a float cannot hold. Sector 1
 * sees sector 0, which sees nothing. */
podfmt_file *two_sector_track(int32_t version, podfmt_release release);
#define LOW_BIT (1.0 / 65536)

#endif
