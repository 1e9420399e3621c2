/* A replay's frames: one key for each channel, of that channel's type. */
#include "pod/replay.h"

#include "view_ids.h"

static void walk_delta(struct walker *w, void *key)
{
    walk_fx(w, "delta", key);
}

static void walk_time(struct walker *w, void *key)
{
    walk_fx(w, "time", key);
}

struct transform {
    podfmt_vec3 position, x_axis, y_axis;
};

static void walk_transform(struct walker *w, void *key)
{
    struct transform *transform = key;
    walk_vec3(w, "position", &transform->position);
    walk_vec3(w, "x_axis", &transform->x_axis);
    walk_vec3(w, "y_axis", &transform->y_axis);
}

struct wheel_motion {
    podfmt_fx spin, steer, heights[4];
};

static void walk_wheel_motion(struct walker *w, void *key)
{
    struct wheel_motion *wheels = key;
    walk_fx(w, "spin", &wheels->spin);
    walk_fx(w, "steer", &wheels->steer);
    walk_words(w, "heights", &fx_item, wheels->heights, 4);
}

struct dashboard {
    int32_t speed[3];
    uint32_t rpm, gear;
};

static void walk_dashboard(struct walker *w, void *key)
{
    struct dashboard *dashboard = key;
    walk_words(w, "speed", &i32_item, dashboard->speed, 3);
    walk_u32(w, "rpm", &dashboard->rpm);
    walk_u32(w, "gear", &dashboard->gear);
}

static void walk_attack(struct walker *w, void *key)
{
    static const char *const names[] = {"callback", "move", "target", "trail", "stretch", NULL};
    walk_named_i32s(w, key, (const void *)names);
}

static void walk_velocity(struct walker *w, void *key)
{
    walk_vec3(w, "velocity", key);
}

struct effects {
    struct played_sound {
        int16_t id;
        uint8_t reserved_02[2];
        podfmt_fx pitch;
        uint8_t volume, pan, pan_y, reserved_0b;
    } sounds[8];
    struct skid {
        uint32_t flags;
        podfmt_vec3 normal, position, unknown;
    } skids[4];
    podfmt_fx rotation[9];
};

static void walk_played_sound(struct walker *w, void *record, const void *context)
{
    struct played_sound *sound = record;
    (void)context;
    walk_i16(w, "id", &sound->id);
    walk_bytes(w, "reserved_02", sound->reserved_02, sizeof sound->reserved_02);
    walk_fx(w, "pitch", &sound->pitch);
    walk_u8(w, "volume", &sound->volume);
    walk_u8(w, "pan", &sound->pan);
    walk_u8(w, "pan_y", &sound->pan_y);
    walk_u8(w, "reserved_0b", &sound->reserved_0b);
}

static void walk_skid(struct walker *w, void *record, const void *context)
{
    struct skid *skid = record;
    (void)context;
    walk_u32(w, "flags", &skid->flags);
    walk_vec3(w, "normal", &skid->normal);
    walk_vec3(w, "position", &skid->position);
    walk_vec3(w, "unknown", &skid->unknown);
}

static void walk_effects(struct walker *w, void *key)
{
    static const struct item sound_item = {walk_played_sound, PACKED(struct played_sound)};
    static const struct item skid_item = {walk_skid, PACKED(struct skid)};
    struct effects *effects = key;
    walk_array(w, "sounds", &sound_item, effects->sounds, COUNT_OF(effects->sounds), NULL);
    walk_array(w, "skids", &skid_item, effects->skids, COUNT_OF(effects->skids), NULL);
    walk_mat3(w, "rotation", effects->rotation);
}

/* Each key has the same size in memory and in the file. */
static const struct {
    void (*walk)(struct walker *w, void *key);
    uint32_t size;
} key_types[CHANNEL_TYPES] = {
    [DELTA] = {walk_delta, sizeof(podfmt_fx)},
    [TIME] = {walk_time, sizeof(podfmt_fx)},
    [TRANSFORM] = {walk_transform, sizeof(struct transform)},
    [WHEEL_MOTION] = {walk_wheel_motion, sizeof(struct wheel_motion)},
    [DASHBOARD] = {walk_dashboard, sizeof(struct dashboard)},
    [ATTACK] = {walk_attack, sizeof(int32_t[5])},
    [VELOCITY] = {walk_velocity, sizeof(podfmt_vec3)},
    [EFFECTS] = {walk_effects, sizeof(struct effects)},
};

uint64_t frame_size(const struct list *channels)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < channels->count; i++)
        size += key_types[((const struct channel *)channels->items)[i].type].size;
    return size;
}

struct playback {
    struct list *channels;
    uint32_t frame;
    uint32_t time;
};

static void walk_key(struct walker *w, void *nothing, const void *context)
{
    const struct playback *playback = context;
    if (w->explores) {
        struct effects largest;
        for (int type = 0; type < CHANNEL_TYPES; type++)
            key_types[type].walk(w, &largest);
        return;
    }
    const struct channel *channel =
        (const struct channel *)playback->channels->items + walk_index(w);
    (void)nothing;
    key_types[channel->type].walk(w, column_item(&channel->keys, playback->frame));
}

/* The frame's key in the first channel of this type without a player, or NULL. */
static const uint32_t *clock_key(const struct playback *playback, enum channel_type type)
{
    const struct channel *channels = playback->channels->items;
    for (uint32_t i = 0; i < playback->channels->count; i++)
        if (channels[i].type == type && channels[i].param_size == 0)
            return column_item(&channels[i].keys, playback->frame);
    return NULL;
}

static void give_poses(struct walker *w, struct playback *playback)
{
    const uint32_t *time = clock_key(playback, TIME), *delta = clock_key(playback, DELTA);
    playback->time = time ? *time : playback->time + (delta ? *delta : 0);
    for (uint32_t i = 0; i < playback->channels->count; i++) {
        const struct channel *channel = (const struct channel *)playback->channels->items + i;
        if (channel->type != TRANSFORM)
            continue;
        const struct transform *at = column_item(&channel->keys, playback->frame);
        walk_give(w, NULL, VIEW_POSE,
                  &(podfmt_pose){playback->frame, channel->param_size ? channel->player : -1,
                                 (podfmt_fx)playback->time, at->position, at->x_axis, at->y_axis});
    }
}

static void walk_frame(struct walker *w, void *nothing, const void *context)
{
    static const struct item key_item = {.walk = walk_key};
    struct playback *playback = (struct playback *)context;
    (void)nothing;
    playback->frame = walk_index(w);
    walk_follower(w, "keys", &key_item, NULL, playback->channels, playback);
    if (walk_wants(w, VIEW_POSE))
        give_poses(w, playback);
}

void walk_frames(struct walker *w, struct list *frames, struct list *channels)
{
    static const struct item frame_item = {walk_frame, .least = 4};
    for (uint32_t i = 0; i < channels->count && walk_ok(w); i++) {
        struct channel *channel = (struct channel *)channels->items + i;
        walk_column(w, &channel->keys, key_types[channel->type].size, frames);
    }
    walk_items(w, "frames", &frame_item, frames, &(struct playback){.channels = channels});
    if (channels->count == 0 && frames->count > 0)
        walk_fail(w, PODFMT_ERROR_VALUE, "frames", "is empty in a replay without channels");
}
