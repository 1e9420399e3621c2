/* A VOB's scene: a node for each layer of each object. */
#include "core/text.h"
#include "scene/builder.h"
#include "scene/vob_look.h"
#include "scene/vob_textures.h"

#include <inttypes.h>
#include <podfmt/looks.h>
#include <stdio.h>
#include <string.h>

enum {
    COLOR_UNLIT = 1,
    MISSING_COLOR_GRAY = 0x808080
};

enum transparency {
    OPAQUE,
    ALPHA_TEST,
    GLASS,
    LIGHT,
    TINTED_GLASS
};

/* Triangles of one group are smooth across a point that they share. */
struct smooth_point {
    struct vec normal; /* the sum of its triangles' */
    uint32_t next;     /* another of the same point, plus 1 */
    uint16_t point;
    uint8_t group;
    int8_t side; /* the sign of x */
};

struct paint {
    uint32_t object_after; /* the object that this is of, plus 1 */
    uint32_t material;
    struct vob_look look;
};

struct vob_builder {
    struct builder *b;
    const struct vob *vob;
    const struct vob_object *object;
    uint32_t index, layers;
    char path[PATH_SIZE];
    struct paint (*paints)[2]; /* by color, and whether it is mirrored */
    struct vob_textures textures;
    struct list smooth_points; /* of the layer */
    uint32_t *latest;          /* for each point, its last smooth point plus 1 */
};

/* A triangle as it is stored, or mirrored in its object. */
struct copy {
    struct vec corners[3];
    uint32_t smooth_points[3];
};

static podfmt_material material_of(const struct vob_look *look, char *texture)
{
    if (!look->color)
        return plain_material(MISSING_COLOR_GRAY, PODFMT_MATERIAL_SMOOTH);
    const uint8_t *rgb = look->color->rgb;
    podfmt_material material =
        plain_material((uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]), PODFMT_MATERIAL_SMOOTH);
    if (look->color->flags & COLOR_UNLIT)
        material.flags |= PODFMT_MATERIAL_UNLIT;
    if (!look->textured)
        return material;

    text_decode_chars(look->page->name, sizeof look->page->name, texture);
    material.texture = texture;
    if (look->page->skin == 1)
        material.flags |= PODFMT_MATERIAL_SKIN;
    uint8_t transparency = look->cutout->transparency;
    if (transparency == ALPHA_TEST)
        material.flags |= PODFMT_MATERIAL_CUTOUT;
    if (transparency >= GLASS && transparency <= TINTED_GLASS) {
        /* The true alpha is in the texture, which a VOB does not hold. */
        material.flags |= PODFMT_MATERIAL_BLEND;
        material.color[3] = transparency == TINTED_GLASS ? 0.75f : 0.5f;
    }
    return material;
}

static const struct paint *paint_of(struct vob_builder *v, uint8_t color, bool mirrored)
{
    struct paint *paint = &v->paints[color][mirrored];
    if (paint->object_after == v->index + 1)
        return paint;
    paint->object_after = v->index + 1;
    paint->look = vob_find_look(v->object, color, mirrored);
    if (!paint->look.color)
        builder_warn(v->b, v->path, "has no color %u; triangles that lack theirs are gray", color);

    char name[NAME_SIZE], texture[sizeof paint->look.page->name * UTF8_PER_CHARACTER + 1];
    spell_vob_material(name, &(struct vob_paint){v->index, color, paint->look.mirrored},
                       paint->look.color);
    podfmt_material material = material_of(&paint->look, texture);
    material.name = name;
    vob_dress(&v->textures, &material);
    paint->material = builder_add_material(v->b, &material);
    return paint;
}

/* A point is seldom in more than a few groups, so a chain is quicker than a hash. */
static uint32_t smooth_point_for(struct vob_builder *v, uint16_t point, uint8_t group, int8_t side)
{
    const struct smooth_point *all = v->smooth_points.items;
    uint32_t steps = 0, at = v->latest[point];
    for (; at && (all[at - 1].group != group || all[at - 1].side != side); steps++)
        at = all[at - 1].next;
    if (steps > 16)
        pool_work(&v->b->scratch, steps / 16);
    if (at)
        return at - 1;
    const struct smooth_point fresh = {{0, 0, 0}, v->latest[point], point, group, side};
    if (pool_push(&v->b->scratch, &v->smooth_points, &fresh, sizeof fresh))
        v->latest[point] = v->smooth_points.count;
    return v->latest[point] - 1;
}

static bool read_copy(struct vob_builder *v, const podfmt_vob_triangle *triangle, bool mirrored,
                      struct copy *copy)
{
    struct vec stored[3];
    if (!vob_read_corners(v->object, triangle, stored))
        return false;
    for (size_t i = 0; i < 3; i++) {
        size_t from = mirrored ? 2 - i : i;
        struct vec at = copy->corners[i] = mirrored ? vec_mirror(stored[from]) : stored[from];
        copy->smooth_points[i] =
            smooth_point_for(v, triangle->points[from] & PODFMT_VOB_POINT_MASK, triangle->group,
                             (int8_t)((at.x > 0) - (at.x < 0)));
    }
    return builder_ok(v->b);
}

static int copy_count(const podfmt_vob_triangle *triangle)
{
    return triangle->flags & PODFMT_VOB_MIRRORED ? 2 : 1;
}

static void sum_normals(struct vob_builder *v, uint32_t face)
{
    const podfmt_vob_triangle *triangle =
        (const podfmt_vob_triangle *)v->object->triangles.items + face;
    struct copy copy;
    for (int mirrored = 0; mirrored < copy_count(triangle); mirrored++) {
        if (!read_copy(v, triangle, mirrored, &copy)) {
            builder_warn(v->b, v->path,
                         "has no point for a corner of triangle %" PRIu32
                         "; such triangles are left out",
                         face);
            return;
        }
        struct smooth_point *all = v->smooth_points.items;
        struct vec normal = vec_normal(copy.corners[0], copy.corners[1], copy.corners[2]);
        for (size_t i = 0; i < 3; i++)
            all[copy.smooth_points[i]].normal = vec_add(all[copy.smooth_points[i]].normal, normal);
    }
}

/* `frame` leads from the object to the node. With `again`, it is the whole object's mirror image,
 * which is painted as the mirrored copies within an object are. */
static void add_copies(struct vob_builder *v, uint32_t face, const struct frame *frame, bool again)
{
    const podfmt_vob_triangle *triangle =
        (const podfmt_vob_triangle *)v->object->triangles.items + face;
    struct copy copy;
    for (int mirrored = 0;
         mirrored < copy_count(triangle) && read_copy(v, triangle, mirrored, &copy); mirrored++) {
        const struct paint *paint = paint_of(v, triangle->color, mirrored != again);
        const struct smooth_point *all = v->smooth_points.items;
        struct corner corners[3] = {0};
        for (size_t i = 0; i < 3; i++) {
            struct corner *corner = &corners[again ? 2 - i : i];
            struct vec at = frame_place(frame, copy.corners[i]);
            struct vec normal = frame_turn(frame, all[copy.smooth_points[i]].normal);
            corner->position = scene_from_lfs(again ? vec_mirror(at) : at);
            corner->normal = scene_from_lfs(again ? vec_mirror(normal) : normal);
            vob_project(&paint->look, again ? vec_mirror(copy.corners[i]) : copy.corners[i],
                        &corner->u, &corner->v);
        }
        builder_add_triangle(v->b, corners, paint->material, face);
    }
}

/* `next` links the layer's triangles from `first` on. */
static void add_layer(struct vob_builder *v, uint32_t layer, uint32_t first, const uint32_t *next)
{
    const struct smooth_point *old = v->smooth_points.items;
    while (v->smooth_points.count > 0)
        v->latest[old[--v->smooth_points.count].point] = 0;
    for (uint32_t t = first; t != NO_KEY; t = next[t])
        sum_normals(v, t);

    /* A node stands where its object does, unless it also holds the object's mirror image. */
    bool doubled = vob_is_doubled(v->vob, v->index);
    struct frame outer = vob_object_frame(v->vob, v->index);
    struct frame inner = frame_at((struct vec){0, 0, 0});
    if (doubled) {
        inner = outer;
        outer = vob_object_frame(v->vob, 0);
        inner.origin = vec_sub(inner.origin, outer.origin);
    }
    for (int again = 0; again <= doubled; again++)
        for (uint32_t t = first; t != NO_KEY; t = next[t])
            add_copies(v, t, &inner, again);

    podfmt_node mesh = builder_take_mesh(v->b, PODFMT_ROLE_BODY, false);
    mesh.layer = (int32_t)layer;
    struct frame placed = {scene_from_lfs(vec_scale(outer.x, -1)), scene_from_lfs(outer.z),
                           scene_from_lfs(outer.y), scene_from_lfs(outer.origin)};
    char name[NAME_SIZE];
    spell_vob_node(name, v->vob, v->index, layer);
    if (mesh.triangle_count)
        builder_add_node(v->b, &mesh, &placed, name, v->path);
}

static bool is_chosen(const struct vob_builder *v, const podfmt_vob_triangle *triangle)
{
    return triangle->lod == v->b->options->lod &&
           (v->layers == 0 || (triangle->layer < VOB_LAYERS && v->layers >> triangle->layer & 1));
}

/* `next` has room for the object's triangles. */
static void add_object(struct vob_builder *v, uint32_t *next)
{
    const podfmt_vob_triangle *triangles = v->object->triangles.items;
    uint32_t first[VOB_MAX_LAYERS];
    memset(first, 0xFF, sizeof first);
    for (uint32_t t = v->object->triangles.count; t-- > 0;) {
        if (is_chosen(v, &triangles[t])) {
            next[t] = first[triangles[t].layer];
            first[triangles[t].layer] = t;
        }
    }
    snprintf(v->path, sizeof v->path, "objects[%" PRIu32 "]", v->index);
    for (uint32_t layer = 0; layer < VOB_MAX_LAYERS && builder_ok(v->b); layer++)
        if (first[layer] != NO_KEY)
            add_layer(v, layer, first[layer], next);
}

void build_vob_scene(struct builder *b)
{
    podfmt_layers layers;
    if (podfmt_get_layers(b->file, b->options, &layers, b->kept.error) != PODFMT_OK)
        return;
    struct vob_builder v = {.b = b, .vob = b->file->root, .layers = layers.chosen, .textures.b = b};
    uint32_t most = 0;
    for (uint32_t i = 0; i < v.vob->objects.count; i++)
        if (vob_object_at(v.vob, i)->triangles.count > most)
            most = vob_object_at(v.vob, i)->triangles.count;
    uint32_t *next = pool_take(&b->scratch, most, sizeof *next);
    v.latest = pool_take(&b->scratch, PODFMT_VOB_POINT_MASK + 1, sizeof *v.latest);
    v.paints = pool_take(&b->scratch, VOB_MAX_COLORS, sizeof *v.paints);
    for (; v.index < v.vob->objects.count && builder_ok(b); v.index++) {
        v.object = vob_object_at(v.vob, v.index);
        if (v.object->triangles.count)
            add_object(&v, next);
    }
    vob_name_missing(&v.textures);
}
