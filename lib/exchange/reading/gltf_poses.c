/* Shape keys and skins, in the pose that a glTF has before any animation. */
#include "exchange/reading/gltf.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_SETS = 8, /* of four joints for a vertex */
    JOINT_STEPS = 16
};

void pose_set_skin(struct gltf *gltf, struct pose *pose, struct json skin_index)
{
    struct json skin = json_item(gltf->lists[GLTF_SKINS], gltf_index(gltf, GLTF_SKINS, skin_index));
    struct json joints = json_member(skin, "joints");
    const char *const key = "inverseBindMatrices";
    struct accessor binds = gltf_accessor(gltf, json_member(skin, key), key, 16, 16);
    uint32_t count = json_count(joints);
    if (binds.data && binds.count < count)
        model_damaged(gltf->model, "a skin has fewer matrices than joints");
    if (!count || !model_work(gltf->model, JOINT_STEPS * (uint64_t)count))
        return;
    pose->joints = job_take(gltf->model->job, count, sizeof *pose->joints);
    pose->joint_count = count;
    for (uint32_t i = 0; pose->joints && i < count; i++) {
        uint32_t node = gltf_index(gltf, GLTF_NODES, json_item(joints, i));
        if (node == NO_INDEX)
            continue;
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (binds.data)
            accessor_get(&binds, i, matrix);
        const struct frame world = gltf_world_frame(gltf, node), bind = frame_of_matrix(matrix);
        pose->joints[i] = frame_within(&world, &bind);
    }
}

static void add_shape(struct primitive *primitive, struct json target, const char *name,
                      double weight, float *vectors)
{
    struct accessor moves = gltf_accessor(primitive->gltf, json_member(target, name), name, 3, 3);
    if (!primitive_fits(primitive, &moves, name))
        return;
    for (uint32_t i = 0; i < primitive->used_count; i++) {
        double move[3];
        accessor_get(&moves, primitive->used[i], move);
        for (size_t j = 0; j < 3; j++, vectors++)
            *vectors = (float)(*vectors + weight * move[j]);
    }
}

struct influences {
    struct accessor joints[MOST_SETS], weights[MOST_SETS];
    uint32_t count;
};

static void find_influences(struct primitive *primitive, struct influences *sets)
{
    for (sets->count = 0; sets->count < MOST_SETS; sets->count++) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%" PRIu32, sets->count);
        sets->joints[sets->count] = primitive_attribute(primitive, name, 4, 4);
        snprintf(name, sizeof name, "WEIGHTS_%" PRIu32, sets->count);
        sets->weights[sets->count] = primitive_attribute(primitive, name, 4, 4);
        if (!sets->joints[sets->count].data || !sets->weights[sets->count].data)
            return;
    }
}

static void add_frame(struct frame *sum, const struct frame *frame, double weight)
{
    *sum = (struct frame){vec_along(sum->x, frame->x, weight), vec_along(sum->y, frame->y, weight),
                          vec_along(sum->z, frame->z, weight),
                          vec_along(sum->origin, frame->origin, weight)};
}

/* A vertex without weights follows its first joint, as in Blender. */
static bool mix_joints(const struct pose *pose, const struct influences *sets, uint32_t vertex,
                       struct frame *mix)
{
    double joints[4 * MOST_SETS] = {0}, weights[4 * MOST_SETS] = {0}, total = 0;
    for (size_t i = 0; i < sets->count; i++) {
        accessor_get(&sets->joints[i], vertex, joints + 4 * i);
        accessor_get(&sets->weights[i], vertex, weights + 4 * i);
    }
    for (uint32_t i = 0; i < 4 * sets->count; i++)
        total += weights[i];
    if (total == 0)
        total = weights[0] = 1;
    *mix = (struct frame){0};
    for (uint32_t i = 0; i < 4 * sets->count; i++) {
        if (weights[i] == 0)
            continue;
        if (!(joints[i] >= 0 && joints[i] < pose->joint_count))
            return false;
        add_frame(mix, &pose->joints[(uint32_t)joints[i]], weights[i] / total);
    }
    return true;
}

static void apply_skin(const struct pose *pose, struct primitive *primitive, float *positions,
                       float *normals)
{
    struct influences sets;
    find_influences(primitive, &sets);
    for (size_t i = 0; sets.count && i < primitive->used_count; i++) {
        struct frame mix;
        if (!mix_joints(pose, &sets, primitive->used[i], &mix)) {
            model_damaged(primitive->gltf->model, "a vertex names a joint that its skin lacks");
            return;
        }
        vec_store(positions + 3 * i, frame_place(&mix, vec_of_floats(positions + 3 * i)));
        if (normals)
            vec_store(normals + 3 * i, frame_turn_normal(&mix, vec_of_floats(normals + 3 * i)));
    }
}

void pose_apply(const struct pose *pose, struct primitive *primitive, float *positions,
                float *normals)
{
    struct json targets = json_member(primitive->json, "targets");
    for (uint32_t i = 0; i < json_count(targets) && model_work(primitive->gltf->model, 4); i++) {
        double weight = json_number(json_item(pose->weights, i), 0);
        if (weight != 0)
            add_shape(primitive, json_item(targets, i), "POSITION", weight, positions);
        if (weight != 0 && normals)
            add_shape(primitive, json_item(targets, i), "NORMAL", weight, normals);
    }
    if (pose->joints)
        apply_skin(pose, primitive, positions, normals);
}
