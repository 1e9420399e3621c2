/* A layout's scene. The objects' models are in the game, so each is shown as a plain block of about
 * its size. Shapes are made in the file's axes: x to the object's right, y ahead, z up. */
#include "scene/lyt_scene.h"

#include "lfs/lyt.h"
#include "scene/markers.h"
#include "scene/settle.h"

#include <inttypes.h>
#include <stdio.h>

#define CONCRETE 0.25 /* meters thick */
#define LOW_WALL 0.75
#define GATE_HEIGHT 4.0
#define RING_HEIGHT 1.0

enum {
    FLOATING = 0x80,
    FIRST_WITH_FLOATING = 7, /* minor revision */
    RING_SIDES = 16
};

/* The top is the bottom times `taper`. The front lies `rise` higher than the back. */
struct block {
    double width, length, height, taper, rise;
    int32_t pitch; /* 65536 is one turn */
};

struct thing {
    uint8_t first, last; /* indexes */
    char name[10];
    uint32_t rgb;
    float width, length, height, taper;
};

/* The first row that has an index counts. */
static const struct thing things[] = {
    {4, 4, "chalk", 0xF0F0F0, 0.2f, 10, 0.05f, 1},
    {5, 5, "chalk", 0xF0F0F0, 0.2f, 5, 0.05f, 1},
    {6, 19, "chalk", 0xF0F0F0, 0.5f, 3, 0.05f, 1},
    {20, 47, "cone", 0xF06018, 0.4f, 0.4f, 0.7f, 0.2f},
    {48, 51, "tires", 0x282828, 0.6f, 0.6f, 0.5f, 1},
    {52, 63, "tires", 0x282828, 0.8f, 0.8f, 0.7f, 1},
    {64, 95, "sign", 0xF0D040, 1.5f, 0.3f, 1, 1},
    {96, 96, "armco", 0xB0B8C0, 0.3f, 3.5f, 0.7f, 1},
    {97, 97, "armco", 0xB0B8C0, 0.3f, 10, 0.7f, 1},
    {98, 98, "armco", 0xB0B8C0, 0.3f, 16.5f, 0.7f, 1},
    {104, 104, "barrier", 0xD03030, 0.4f, 8, 0.8f, 1},
    {105, 111, "barrier", 0xD03030, 0.4f, 1.4f, 0.8f, 1},
    {112, 119, "banner", 0x3060C0, 6, 0.5f, 1, 1},
    {120, 120, "ramp", 0x907050, 0.5f, 11, 0.4f, 1},
    {121, 123, "ramp", 0x907050, 3, 11, 0.4f, 1},
    {124, 127, "vehicle", 0xE0E0E8, 2, 5, 2, 0.9f},
    {128, 128, "hump", 0xE0B020, 0.5f, 10, 0.1f, 1},
    {129, 129, "hump", 0xE0B020, 0.5f, 6, 0.1f, 1},
    {130, 135, "hump", 0xE0B020, 0.5f, 2, 0.1f, 1},
    {136, 139, "post", 0xF08030, 0.3f, 0.3f, 1.2f, 0.5f},
    {140, 143, "marquee", 0xE8E8E0, 3, 3, 2.5f, 0.6f},
    {144, 144, "bale", 0xD0B060, 1.5f, 0.7f, 0.6f, 1},
    {147, 148, "railing", 0xA0A8B0, 2.4f, 0.1f, 1.1f, 1},
    {149, 151, "lights", 0x303030, 0.5f, 0.5f, 2, 1},
    {160, 171, "sign", 0xF0D040, 1, 0.3f, 1.2f, 1},
    {LYT_SLAB, LYT_WEDGE, "concrete", 0xA0A0A0, 0, 0, 0, 1},
    {185, 185, "pit_start", 0xFF9020, 2, 4, 0.8f, 0.5f},
    {186, 186, "pit_box", 0xF0E030, 2.4f, 4.2f, 0.05f, 1},
    {LYT_MARSHAL, LYT_MARSHAL, "marshal", 0xFF7010, 0.5f, 0.3f, 1.8f, 0.8f},
    {0, UINT8_MAX, "object", 0x909090, 0.6f, 0.6f, 1, 1},
};

static const struct thing *thing_of(uint8_t index)
{
    const struct thing *thing = things;
    while (index < thing->first || index > thing->last)
        thing++;
    return thing;
}

static bool is_concrete(const struct lyt_object *object)
{
    return object->index >= LYT_SLAB && object->index <= LYT_WEDGE;
}

/* Shapes */

/* The first four corners are the bottom, anticlockwise from above, and the top's follow. */
static void add_solid(struct builder *b, const struct vec corners[8], uint32_t material)
{
    static const uint8_t sides[6][4] = {{3, 2, 1, 0}, {4, 5, 6, 7}, {0, 1, 5, 4},
                                        {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        struct vec quad[4];
        for (size_t i = 0; i < 4; i++)
            quad[i] = scene_from_lfs(corners[sides[side][i]]);
        builder_add_quad(b, quad, material, 0);
    }
}

static void add_block(struct builder *b, struct block block, uint32_t material)
{
    double cos = turn_cos(block.pitch), sin = turn_sin(block.pitch);
    struct vec corners[8];
    for (int i = 0; i < 8; i++) {
        bool right = i % 4 == 1 || i % 4 == 2, front = i % 4 >= 2, top = i >= 4;
        double half = top ? block.taper / 2 : 0.5;
        double y = block.length * (front ? half : -half);
        double z = block.height * top + block.rise * front;
        corners[i] = (struct vec){block.width * (right ? half : -half), y * cos - z * sin,
                                  y * sin + z * cos};
    }
    add_solid(b, corners, material);
}

static void add_wedge(struct builder *b, double radius, int32_t angle, uint32_t material)
{
    struct vec corners[8] = {{0}};
    for (int32_t i = 1; i < 4; i++)
        corners[i] = (struct vec){radius * turn_cos(angle * (i - 1) / 2),
                                  radius * turn_sin(angle * (i - 1) / 2), 0};
    for (int i = 0; i < 4; i++)
        corners[4 + i] = vec_add(corners[i], (struct vec){0, 0, CONCRETE});
    add_solid(b, corners, material);
}

static uint32_t color_material(struct builder *b, const char *name, uint32_t rgb)
{
    podfmt_material material = plain_material(rgb, 0);
    material.name = name;
    return builder_add_material(b, &material);
}

static void add_concrete(struct builder *b, const struct lyt_object *object)
{
    static const struct {
        const char *name;
        uint32_t rgb;
    } colors[] = {{"concrete", 0xA0A0A0},
                  {"concrete_red", 0xB04040},
                  {"concrete_blue", 0x4060B0},
                  {"concrete_yellow", 0xC8B040}};
    int low = object->flags & 3, middle = object->flags >> 2 & 3, high = object->flags >> 4;
    double width = 2 << low, length = 2 << middle, height = CONCRETE * (high + 1);
    double small_width = CONCRETE * (low + 1), small_length = CONCRETE * (middle + 1);
    int32_t pitch = high * 65536 / 60;
    const struct block blocks[] = {
        {width, length, CONCRETE, 1, 0, pitch},
        {width, length, CONCRETE, 1, height, 0},
        {CONCRETE, length, height, 1, 0, 0},
        {small_width, small_length, height, 1, 0, 0},
        {CONCRETE, length, LOW_WALL, 1, 0, pitch},
        {CONCRETE, length, LOW_WALL, 1, height, 0},
        {CONCRETE, small_length, LOW_WALL, 1, 0, pitch},
    };
    int color = object->index <= LYT_RAMP || object->index == LYT_PILLAR ? 0 : low;
    uint32_t material = color_material(b, colors[color].name, colors[color].rgb);
    if (object->index == LYT_WEDGE)
        add_wedge(b, length, (high + 1) * 1024, material);
    else
        add_block(b, blocks[object->index - LYT_SLAB], material);
}

static void add_fence(struct builder *b, struct vec from, struct vec to, double height)
{
    struct vec up = {0, height, 0};
    from = scene_from_lfs(from);
    to = scene_from_lfs(to);
    const struct vec quad[4] = {from, to, vec_add(to, up), vec_add(from, up)};
    builder_add_quad(b, quad, marker_material(b, PODFMT_ROLE_CHECKPOINT), 0);
}

static void add_ring(struct builder *b, double radius)
{
    struct vec to = {radius, 0, 0};
    for (int32_t i = 1; i <= RING_SIDES; i++) {
        struct vec from = to;
        int32_t angle = i * (65536 / RING_SIDES);
        to = (struct vec){radius * turn_cos(angle), radius * turn_sin(angle), 0};
        add_fence(b, from, to, RING_HEIGHT);
    }
}

/* The node's name is what its objects' names start with. */
static podfmt_node shape_of(struct builder *b, const struct lyt_object *object)
{
    int radius = object->flags >> 2 & 31;
    bool control = object->index == LYT_CONTROL, is_first = (object->flags & 3) == 0;
    podfmt_node node;
    if (object->index == LYT_START_POSITION || (control && is_first && radius == 0)) {
        node = marker_wedge(b, PODFMT_ROLE_START);
        node.name = "start";
    } else if (control || object->index == LYT_INSIM_CHECKPOINT) {
        double reach = larger(radius, 1);
        add_fence(b, (struct vec){-reach, 0, 0}, (struct vec){reach, 0, 0}, GATE_HEIGHT);
        node = builder_take_mesh(b, PODFMT_ROLE_CHECKPOINT, false);
        node.name = control && is_first ? "finish" : "checkpoint";
    } else if (object->index >= LYT_INSIM_CIRCLE) {
        add_ring(b, larger(radius, 1));
        node = builder_take_mesh(b, PODFMT_ROLE_CHECKPOINT, false);
        node.name = "circle";
    } else {
        const struct thing *t = thing_of(object->index);
        if (is_concrete(object))
            add_concrete(b, object);
        else
            add_block(b, (struct block){t->width, t->length, t->height, t->taper, 0, 0},
                      color_material(b, t->name, t->rgb));
        node = builder_take_mesh(b, PODFMT_ROLE_PROP, false);
        node.name = t->name;
    }
    return node;
}

/* Placing them */

/* An old file has heights below 0, and tells a control object by the bit that now lets one float.
 */
static struct lyt_object up_to_date(const struct lyt *lyt, uint32_t index, double *height)
{
    struct lyt_object object = ((const struct lyt_object *)lyt->objects.items)[index];
    *height = object.z / 4.0;
    if (lyt->minor_revision >= FIRST_WITH_FLOATING)
        return object;
    *height = (int8_t)object.z / 4.0;
    if (object.flags & FLOATING && object.index <= LYT_LAST_THING)
        object.index = LYT_CONTROL;
    object.flags &= FLOATING - 1;
    return object;
}

/* A heading of 128 is along +y, and more turns to the left. Most circles keep a number there. */
static struct frame frame_of(const struct lyt_object *object, double height)
{
    int32_t angle = object->index >= LYT_INSIM_CIRCLE ? 0 : (object->heading - 128) * 256;
    struct vec forward = scene_from_lfs((struct vec){-turn_sin(angle), turn_cos(angle), 0});
    struct vec up = {0, 1, 0}, origin = {object->x / 16.0, object->y / 16.0, height};
    return (struct frame){vec_cross(up, forward), up, forward, scene_from_lfs(origin)};
}

void build_lyt_scene(struct builder *b)
{
    const struct lyt *lyt = b->file->root;
    struct key_set kinds = {.key_size = sizeof(uint32_t)};
    struct list shapes = {0}; /* podfmt_node, one for each of the kinds */
    for (uint32_t i = 0; i < lyt->objects.count && builder_ok(b); i++) {
        char name[NAME_SIZE], path[PATH_SIZE];
        double height;
        struct lyt_object object = up_to_date(lyt, i, &height);
        snprintf(path, sizeof path, "objects[%" PRIu32 "]", i);
        if (!lyt_index_is_known(object.index)) {
            builder_warn(b, path, "is of no known kind; such objects are left out");
            continue;
        }
        uint32_t key = object.index * 256u + object.flags;
        uint32_t kind = key_set_add(&b->scratch, &kinds, &key);
        if (kind == shapes.count) {
            podfmt_node shape = shape_of(b, &object);
            pool_push(&b->scratch, &shapes, &shape, sizeof shape);
        }
        if (!builder_ok(b) || !shapes.items)
            return;
        const podfmt_node *shape = (const podfmt_node *)shapes.items + kind;
        struct frame frame = frame_of(&object, height);
        snprintf(name, sizeof name, "%s%" PRIu32, shape->name, i);
        b->origin.list = is_concrete(&object) || object.flags & FLOATING ? 0 : RESTS_ON_THE_GROUND;
        builder_add_node(b, shape, &frame, name, path);
    }
}
