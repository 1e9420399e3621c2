/* Scenes made of a few quads, and their pictures. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include <podfmt/podfmt.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    SIDE = 100,
    MAX_QUADS = 400
};

/* 0xRRGGBB */
enum {
    BLACK = 0,
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    WHITE = 0xFFFFFF
};

/* A node of two triangles, with a material of its own. */
struct quad {
    float positions[4][3], normals[4][3], uvs[4][2], colors[4][3];
    uint32_t materials[2];
    podfmt_node *node;
    podfmt_material *material;
};

struct stage {
    podfmt_scene_parts parts;
    struct quad quads[MAX_QUADS];
    podfmt_node nodes[MAX_QUADS];
    podfmt_material materials[MAX_QUADS];
    podfmt_image image;
    uint8_t rgba[SIDE * SIDE * 4];
    podfmt_camera camera;
};

/* cmocka's setup and teardown of an empty stage: a POD track, with no shadow to get in the way. */
int new_stage(void **state);
int free_stage(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, new_stage, free_stage)

/* Unlit. The corners run anticlockwise from the texture's bottom left. */
struct quad *add_quad(struct stage *stage, uint32_t color, const float corners[4][3]);

/* A rectangle that faces +z, and one that faces up. */
struct quad *add_wall(struct stage *stage, uint32_t color, float left, float right, float bottom,
                      float top, float z);
struct quad *add_floor(struct stage *stage, uint32_t color, float low_x, float high_x, float low_z,
                       float high_z, float y);

/* Makes the quad white, with the stage's one image. */
void add_texture(struct stage *stage, struct quad *quad, const uint8_t *rgba, uint32_t width,
                 uint32_t height);

/* SIDE x SIDE, at one sample a pixel and on black, but for `options`: "yaw=1 view=top". Free it. */
podfmt_options *view_with(const char *options);

/* From the origin along -z. At z = -86.6 a meter is a pixel, and +x is to the right. */
#define FROM_THE_ORIGIN "eye=0,0,0 yaw=0 pitch=0"
#define ONE_TO_ONE (-86.6F)

/* Free it. */
podfmt_stage *set_up(const struct stage *stage, podfmt_error *error);

podfmt_status try_to_draw(struct stage *stage, const char *options, podfmt_error *error);
void draw(struct stage *stage, const char *options);

uint32_t color_at(const struct stage *stage, int x, int y);

/* Where a color is in the picture. */
struct patch {
    int count, left, right, top, bottom;
};
struct patch patch_of(const struct stage *stage, uint32_t color);

#endif
