/* The parts of a track's scene, and how its nodes lead back to the file.
 *
 * A node's origin holds, by its role:
 *     GROUND, HIDDEN         item: the sector, or the SMX's object
 *     PROP, ANIMATED, LIGHT  list: the sector or GLOBAL_LIST; item; part: which mesh of a clip
 *     SPEAKER, REPAIR        item
 *     the starts             list: the direction; item: the slot
 *     the checkpoints        list: the direction; item: the beacon
 *     TRAIL                  list: the direction times LEVELS, plus the level; item: the stretch;
 *                            part: the trail in it */
#ifndef SCENE_TRACK_SCENE_H
#define SCENE_TRACK_SCENE_H

#include "lfs/smx.h"
#include "pod/track.h"
#include "scene/pod_mesh.h"

#define GLOBAL_LIST UINT32_MAX

struct pod_textures track_textures(const struct track *track);

void build_track_scenery(struct builder *b, const struct track *track);
void build_track_actors(struct builder *b, const struct track *track);
void build_track_markers(struct builder *b, const struct track *track);

/* While a file's outline is a scene's, the origins and faces of its nodes are in range. */
uint64_t track_outline(const struct track *track);
uint64_t smx_outline(const struct smx *smx);

static inline uint64_t outline_with(uint64_t outline, uint32_t count)
{
    return ((outline << 23 | outline >> 41) ^ (count + 1ULL)) * 0x9E3779B97F4A7C15U;
}

/* The frames of the file's records, in the scene's axes. */

static inline struct frame pod_frame(const podfmt_fx rotation[9], podfmt_vec3 position)
{
    struct vec columns[3];
    for (size_t i = 0; i < 3; i++)
        columns[i] = pod_point((podfmt_vec3){rotation[i], rotation[3 + i], rotation[6 + i]});
    return (struct frame){columns[1], columns[2], columns[0], pod_point(position)};
}

static inline struct frame slot_frame(const struct start_slot *slot)
{
    struct vec forward = pod_point(slot->x_axis), left = pod_point(slot->y_axis);
    return (struct frame){left, vec_cross(forward, left), forward, pod_point(slot->position)};
}

static inline bool trail_is_sound(const struct lines *lines, const struct trail *trail)
{
    return trail->first_point >= 0 &&
           (int64_t)trail->first_point + trail->point_count <= lines->points.count;
}

#endif
