#include "lfs/vob.h"

#include "core/probe.h"
#include "core/text.h"
#include "formats.h"
#include "view_ids.h"
#include <inttypes.h>

/* The context of an object's items is the object. */

static void walk_color(struct walker *w, void *record, const void *context)
{
    struct vob_color *color = record;
    const struct vob_object *object = context;
    walk_named_array(w, "rgb", &u8_item, color->rgb, 3, rgb_names, NULL);
    walk_u8(w, "flags", &color->flags);
    walk_chars(w, "name", color->name, sizeof color->name);
    walk_reference(w, "mapping", PODFMT_TYPE_U16, &color->mapping,
                   INTO(&object->mappings, "mappings"));
}

static void walk_point(struct walker *w, void *record, const void *context)
{
    podfmt_vob_point *point = record;
    (void)context;
    walk_u32(w, "flags", &point->flags);
    walk_vec3(w, "position", &point->position);
}

static void walk_corner(struct walker *w, void *point, const void *points)
{
    walk_reference(w, NULL, PODFMT_TYPE_U16, point,
                   INTO(points, "points", .mask = PODFMT_VOB_POINT_MASK));
}

static void walk_triangle(struct walker *w, void *record, const void *context)
{
    static const struct item corner_item = {walk_corner, PACKED(uint16_t), .plain = true,
                                            .is_checked = true};
    static const struct list layers = {.count = VOB_LAYERS};
    podfmt_vob_triangle *triangle = record;
    const struct vob_object *object = context;
    walk_u8(w, "flags", &triangle->flags);
    walk_reference(w, "layer", PODFMT_TYPE_U8, &triangle->layer, INTO(&layers, "layers"));
    walk_reference(w, "color", PODFMT_TYPE_U8, &triangle->color, INTO(&object->colors, "colors"));
    walk_u8(w, "normal_weight", &triangle->normal_weight);
    walk_limits(w, "normal_weight", triangle->normal_weight, 0, 3);
    walk_u8(w, "lod", &triangle->lod);
    walk_limits(w, "lod", triangle->lod, 0, 2);
    walk_u8(w, "group", &triangle->group);
    walk_array(w, "points", &corner_item, triangle->points, 3, &object->points);
}

static void walk_page(struct walker *w, void *record, const void *context)
{
    struct vob_page *page = record;
    (void)context;
    walk_u32(w, "skin", &page->skin);
    walk_chars(w, "name", page->name, sizeof page->name);
}

static void walk_cutout(struct walker *w, void *record, const void *context)
{
    struct vob_cutout *cutout = record;
    const struct vob_object *object = context;
    walk_chars(w, "name", cutout->name, sizeof cutout->name);
    walk_u8(w, "matt", &cutout->matt);
    walk_u8(w, "orientation", &cutout->orientation);
    walk_limits(w, "orientation", cutout->orientation, 0, 7);
    walk_reference(w, "page", PODFMT_TYPE_U8, &cutout->page, INTO(&object->pages, "pages"));
    walk_u8(w, "transparency", &cutout->transparency);
    walk_limits(w, "transparency", cutout->transparency, 0, 4);
    walk_u8(w, "width", &cutout->width);
    walk_u8(w, "height", &cutout->height);
    walk_u8(w, "x", &cutout->x);
    walk_u8(w, "y", &cutout->y);
}

static void walk_mapping(struct walker *w, void *record, const void *context)
{
    struct vob_mapping *mapping = record;
    const struct vob_object *object = context;
    walk_chars(w, "name", mapping->name, sizeof mapping->name);
    walk_u8(w, "direction", &mapping->direction);
    walk_limits(w, "direction", mapping->direction, 0, 6);
    walk_u8(w, "flags", &mapping->flags);
    walk_i16(w, "angle", &mapping->angle);
    walk_fx(w, "u1", &mapping->u1);
    walk_fx(w, "u2", &mapping->u2);
    walk_fx(w, "v1", &mapping->v1);
    walk_fx(w, "v2", &mapping->v2);
    walk_reference(w, "cutout", PODFMT_TYPE_U32, &mapping->cutout,
                   INTO(&object->cutouts, "cutouts"));
    walk_reference(w, "mirror_cutout", PODFMT_TYPE_U32, &mapping->mirror_cutout,
                   INTO(&object->cutouts, "cutouts"));
}

struct object_owner {
    struct vob *vob;
    uint32_t *children; /* gets the body's child_count; NULL for the others */
};

static uint32_t rule_child_count(const struct rule_input *input)
{
    return input->record ? rule_length(input) - 1 : 0;
}

static void walk_child_count(struct walker *w, struct vob_object *object,
                             const struct object_owner *owner)
{
    if (owner->children) {
        walk_binding(w, "child_count", PODFMT_TYPE_U32, &object->child_count, rule_child_count,
                     &owner->vob->objects, NULL);
        *owner->children = object->child_count.stored;
    } else {
        walk_derived(w, "child_count", PODFMT_TYPE_U32, &object->child_count, rule_child_count,
                     NULL, NULL);
    }
}

static void walk_group_table(struct walker *w, struct vob_object *object)
{
    uint32_t size = 4u * object->group_count;
    if (!walk_present(w, "group_table", PODFMT_TYPE_BYTES, &object->spliced,
                      !walk_zeros_follow(w, size)))
        return;
    walk_blob(w, "group_table", &object->group_table, size, BLOB_FIXED);
    if (w->changes && walk_ok(w) && !all_zero(object->group_table.items, object->group_table.count))
        walk_fail(w, PODFMT_ERROR_VALUE, "group_table", "holds only zeros");
}

static void give_object(struct walker *w, const struct vob_object *o)
{
    podfmt_vob_object view = {
        walk_index(w),
        o->flags,
        o->type,
        o->points.count,
        o->triangles.count,
        o->colors.count,
        o->pages.count,
        {o->rotation[0], o->rotation[1], o->rotation[2]},
        .position = o->position,
    };
    text_decode_chars(o->name, sizeof o->name, view.name);
    walk_give(w, NULL, VIEW_VOB_OBJECT, &view);
}

static void walk_texturing(struct walker *w, struct vob_object *o)
{
    static const struct item page_item = {walk_page, PACKED(struct vob_page)};
    static const struct item cutout_item = {walk_cutout, PACKED(struct vob_cutout)};
    static const struct item mapping_item = {walk_mapping, PACKED(struct vob_mapping)};
    walk_list(w, "pages", &page_item, &o->pages, o);
    walk_list(w, "cutouts", &cutout_item, &o->cutouts, o);
    walk_list(w, "mappings", &mapping_item, &o->mappings, o);
}

static void walk_object(struct walker *w, void *record, const void *context)
{
    static const struct item color_item = {walk_color, PACKED(struct vob_color)};
    static const struct item point_item = {walk_point, PACKED(podfmt_vob_point),
                                           .view = VIEW_VOB_POINTS};
    static const struct item triangle_item = {walk_triangle, PACKED(podfmt_vob_triangle),
                                              .view = VIEW_VOB_TRIANGLES};
    struct vob_object *o = record;
    const struct object_owner *owner = context;

    walk_chars(w, "name", o->name, sizeof o->name);
    walk_u8(w, "flags", &o->flags);
    walk_u8(w, "reserved_11", &o->reserved_11);
    walk_u8(w, "type", &o->type);
    walk_limits(w, "type", o->type, 0, 10);
    walk_u8(w, "side_mode", &o->side_mode);
    walk_count(w, "lod_distances", &o->lod_distances, 1);
    walk_u8(w, "reserved_15", &o->reserved_15);
    walk_u16(w, "group_count", &o->group_count);
    walk_items(w, "lod_distances", &fx_item, &o->lod_distances, NULL);
    walk_count(w, "points", &o->points, 2);
    walk_count(w, "triangles", &o->triangles, 2);
    walk_child_count(w, o, owner);
    walk_array(w, "rotation", &i16_item, o->rotation, 3, NULL);
    walk_u16(w, "reserved_rotation", &o->reserved_rotation);
    walk_vec3(w, "position", &o->position);
    walk_u16(w, "reserved_position", &o->reserved_position);
    walk_count(w, "colors", &o->colors, 2);
    walk_items(w, "colors", &color_item, &o->colors, o);
    walk_items(w, "points", &point_item, &o->points, o);
    walk_items(w, "triangles", &triangle_item, &o->triangles, o);
    if (walk_when(w, owner->vob->revision == 250))
        walk_group_table(w, o);
    walk_texturing(w, o);
    if (walk_wants(w, VIEW_VOB_OBJECT))
        give_object(w, o);
}

static void walk_layer(struct walker *w, void *name, const void *context)
{
    (void)context;
    walk_chars(w, NULL, name, 8);
}

static const struct item object_item = {walk_object, sizeof(struct vob_object), .least = 68,
                                        .in_parts = true};

/* All that follows the object numbered `last`. The body's child_count is `children`. */
static void walk_after_object(struct walker *w, struct vob *vob, uint32_t last, uint32_t children)
{
    static const struct item layer_item = {walk_layer, PACKED(uint8_t[8]), .plain = true};
    if (last == 0)
        walk_array(w, "layers", &layer_item, vob->layers, VOB_LAYERS, NULL);
    walk_count_is(w, "objects", &vob->objects, (uint64_t)children + 1);
    walk_items_part(w, "objects", &object_item, &vob->objects, last + 1, UINT32_MAX,
                    &(struct object_owner){vob, NULL});
    walk_blob(w, "tail", &vob->tail, walk_left(w), 0);
}

static void walk_after_table(struct walker *w, void *root, const void *index)
{
    struct vob *vob = root;
    uint32_t i = *(const uint32_t *)index;
    walk_texturing(w, (struct vob_object *)vob->objects.items + i);
    walk_after_object(w, vob, i, 0);
}

/* In revision 250, zeros where a spliced object lacks its table would be read as one. */
static void refuse_false_tables(struct walker *w, const struct vob *vob)
{
    const struct vob_object *objects = vob->objects.items;
    for (uint32_t i = 0; i < vob->objects.count && walk_ok(w); i++)
        if (objects[i].spliced && objects[i].group_count > 0 &&
            walk_leading_zeros(w, walk_after_table, vob, &i) / 4 >= objects[i].group_count)
            walk_fail(w, PODFMT_ERROR_VALUE, "objects",
                      "cannot have item %" PRIu32 " without a group_table: in a file of revision "
                      "250, the zeros of its empty pages would be read as one",
                      i);
}

static void walk_vob(struct walker *w, void *root, const void *context)
{
    struct vob *vob = root;
    uint32_t children = 0;
    (void)context;

    walk_magic(w, "magic", "SREOBJ");
    walk_version(w, "version", PODFMT_TYPE_U8, 0);
    walk_u8(w, "revision", &vob->revision);
    if (vob->revision != 250 && vob->revision != 251)
        walk_refuse(
            w, PODFMT_ERROR_UNSUPPORTED, "revision", vob->revision, 1,
            vob->revision > 251
                ? "that is newer than 250 and 251, the known revisions (game versions up to 0.6V)"
                : "that is older than 250 and 251, the known revisions");
    walk_governs(w, &vob->revision);

    walk_count_is(w, "objects", &vob->objects, 1);
    walk_items_part(w, "objects", &object_item, &vob->objects, 0, 1,
                    &(struct object_owner){vob, &children});
    if (vob->objects.count == 0)
        walk_fail(w, PODFMT_ERROR_VALUE, "objects", "cannot be empty: the first is the car's body");
    walk_after_object(w, vob, 0, children);
    if (w->changes && vob->revision == 250)
        refuse_false_tables(w, vob);
    if (w->checks && vob->tail.count)
        walk_warn(w, "tail", "holds %" PRIu32 " byte%s after the last object", vob->tail.count,
                  plural(vob->tail.count));
}

static bool probe_vob(struct probe *probe)
{
    return probe_starts_with(probe, "SREOBJ", 6);
}

static void start_vob(podfmt_file *file, const struct codec *codec)
{
    struct vob *vob = file->root;
    (void)codec;
    vob->revision = 251;
    vob->objects.count = 1;
}

const struct format vob_format = {
    "vob", "car", sizeof(struct vob), walk_vob, .probe = probe_vob, .start = start_vob,
};
