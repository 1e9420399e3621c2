#include "lfs/smx.h"

#include "core/probe.h"
#include "formats.h"
#include "view_ids.h"

static void walk_point(struct walker *w, void *record, const void *context)
{
    static const char *const channels[] = {"blue", "green", "red", "alpha"};
    podfmt_smx_point *point = record;
    (void)context;
    walk_vec3(w, "position", &point->position);
    walk_named_array(w, "bgra", &u8_item, point->bgra, 4, channels, NULL);
}

static void walk_corner(struct walker *w, void *point, const void *points)
{
    walk_reference(w, NULL, PODFMT_TYPE_U16, point, INTO(points, "points"));
}

static void walk_triangle(struct walker *w, void *record, const void *points)
{
    static const struct item corner_item = {walk_corner, PACKED(uint16_t), .plain = true,
                                            .is_checked = true};
    podfmt_smx_triangle *triangle = record;
    walk_array(w, "points", &corner_item, triangle->points, 3, points);
    walk_u16(w, "reserved", &triangle->reserved);
}

static void walk_object(struct walker *w, void *record, const void *context)
{
    static const struct item point_item = {walk_point, PACKED(podfmt_smx_point),
                                           .view = VIEW_SMX_POINTS};
    static const struct item triangle_item = {walk_triangle, PACKED(podfmt_smx_triangle),
                                              .view = VIEW_SMX_TRIANGLES};
    struct smx_object *object = record;
    (void)context;
    walk_vec3(w, "center", &object->center);
    walk_fx(w, "radius", &object->radius);
    walk_count(w, "points", &object->points, 4);
    walk_count(w, "triangles", &object->triangles, 4);
    walk_items(w, "points", &point_item, &object->points, NULL);
    walk_items(w, "triangles", &triangle_item, &object->triangles, &object->points);
}

static void walk_smx(struct walker *w, void *root, const void *context)
{
    static const struct item object_item = {walk_object, sizeof(struct smx_object), .least = 24};
    struct smx *smx = root;
    (void)context;
    walk_magic(w, "magic", "LFSSMX");
    walk_u8(w, "game_version", &smx->game_version);
    walk_u8(w, "game_revision", &smx->game_revision);
    walk_version(w, "version", PODFMT_TYPE_U8, 0);
    walk_u8(w, "dimensions", &smx->dimensions);
    if (smx->dimensions != 3)
        walk_warn(w, "dimensions", "is %d, not 3", smx->dimensions);
    walk_u8(w, "resolution", &smx->resolution);
    walk_limits(w, "resolution", smx->resolution, 0, 1);
    walk_u8(w, "has_colors", &smx->has_colors);
    if (smx->has_colors != 1)
        walk_warn(w, "has_colors",
                  "is %d, not 1; the game's own description says not to read such a file",
                  smx->has_colors);
    walk_bytes(w, "reserved_0c", smx->reserved_0c, sizeof smx->reserved_0c);
    walk_chars(w, "name", smx->name, sizeof smx->name);
    walk_named_array(w, "ground_rgb", &u8_item, smx->ground_rgb, 3, rgb_names, NULL);
    walk_bytes(w, "reserved_33", smx->reserved_33, sizeof smx->reserved_33);
    walk_list(w, "objects", &object_item, &smx->objects, NULL);
    walk_list(w, "checkpoints", &i32_index_item, &smx->checkpoints, INTO(&smx->objects, "objects"));
}

static bool probe_smx(struct probe *probe)
{
    return probe_starts_with(probe, "LFSSMX", 6);
}

static void start_smx(podfmt_file *file, const struct codec *codec)
{
    struct smx *smx = file->root;
    (void)codec;
    smx->dimensions = 3;
    smx->has_colors = 1;
}

const struct format smx_format = {
    "smx", "track mesh", sizeof(struct smx), walk_smx, .probe = probe_smx, .start = start_smx,
};
