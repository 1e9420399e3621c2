/* An SMX's scene: its objects in their vertex colors, and its checkpoints. */
#include "scene/markers.h"
#include "scene/track_scene.h"

#include <inttypes.h>
#include <stdio.h>

#define CHECKPOINT_LIFT 0.1

static void add_triangles(struct builder *b, const struct smx_object *object, uint32_t material,
                          double lift, const char *path)
{
    const podfmt_smx_point *points = object->points.items;
    const podfmt_smx_triangle *triangles = object->triangles.items;
    for (uint32_t t = 0; t < object->triangles.count && pool_work(&b->scratch, 1); t++) {
        struct corner corners[3];
        size_t found = 0;
        for (; found < 3 && triangles[t].points[found] < object->points.count; found++) {
            const podfmt_smx_point *point = &points[triangles[t].points[found]];
            struct vec color = {point->bgra[2], point->bgra[1], point->bgra[0]};
            corners[found] = (struct corner){.position = scene_from_lfs(vec_of_fx(point->position)),
                                             .color = vec_scale(color, 1.0 / 255)};
            corners[found].position.y += lift;
        }
        if (found == 3)
            builder_add_triangle(b, corners, material, t);
        else
            builder_warn(b, path,
                         "has no point for a corner of triangle %" PRIu32
                         "; such triangles are left out",
                         t);
    }
}

uint64_t smx_outline(const struct smx *smx)
{
    const struct smx_object *objects = smx->objects.items;
    uint64_t outline = outline_with(0, smx->objects.count);
    for (uint32_t i = 0; i < smx->objects.count; i++)
        outline = outline_with(outline_with(outline, objects[i].points.count),
                               objects[i].triangles.count);
    return outline;
}

void build_smx_scene(struct builder *b)
{
    const struct smx *smx = b->file->root;
    const struct smx_object *objects = smx->objects.items;
    b->scene->outline = smx_outline(smx);
    char name[NAME_SIZE], path[PATH_SIZE];
    podfmt_material white = plain_material(0xFFFFFF, PODFMT_MATERIAL_UNLIT);
    white.name = "vertex_colors";
    uint32_t material = builder_add_material(b, &white);

    for (uint32_t i = 0; i < smx->objects.count && builder_ok(b); i++) {
        snprintf(name, sizeof name, "object%" PRIu32, i);
        snprintf(path, sizeof path, "objects[%" PRIu32 "]", i);
        add_triangles(b, &objects[i], material, 0, path);
        podfmt_node mesh = builder_take_mesh(b, PODFMT_ROLE_GROUND, true);
        b->origin.item = i;
        if (mesh.triangle_count)
            builder_add_node(b, &mesh, NULL, name, path);
    }

    const int32_t *checkpoints = smx->checkpoints.items;
    for (uint32_t i = 0; i < smx->checkpoints.count && builder_ok(b); i++) {
        snprintf(path, sizeof path, "checkpoints[%" PRIu32 "]", i);
        if ((uint32_t)checkpoints[i] >= smx->objects.count) {
            builder_warn(b, path, "names an object that is not there, and is left out");
            continue;
        }
        add_triangles(b, &objects[checkpoints[i]], marker_material(b, PODFMT_ROLE_CHECKPOINT),
                      CHECKPOINT_LIFT, path);
        marker_add_checkpoint(b, i, path);
    }
}
