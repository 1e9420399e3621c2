#include "pod/replay.h"

#include "core/probe.h"
#include "formats.h"

enum {
    TIMES_SIZE = 72
};
#define AS_MANY_AS_FIT UINT32_MAX

struct channel_table {
    struct list types, indexes;
};

struct times {
    podfmt_fx total, laps[4], splits[3][4];
};

struct player {
    int32_t index;
    uint8_t car[32], name[43], second, minute, hour, day, month;
    uint16_t year;
    struct derived coded_sum, plain_sum;
    uint8_t coded_ratings[5], reserved;
    struct channel_table channels;
};

struct info {
    int32_t track, reserved;
    podfmt_fx duration;
    struct derived delta_channel, time_channel, channel_count, player_count;
    uint32_t times_size;
    struct times times;
    struct channel_table channels;
    struct list players;
};

struct replay {
    struct derived frames_offset, info_offset, frame_count, info_size;
    struct list channels, frames, tail;
    struct info info;
};

static void walk_magic_word(struct walker *w, void *word, const void *context)
{
    (void)context;
    walk_constant(w, NULL, *(const uint32_t *)word);
}

static void walk_magic_words(struct walker *w, const uint32_t *words)
{
    static const struct item word_item = {walk_magic_word, sizeof(uint32_t), .plain = true};
    walk_array(w, "magic", &word_item, (void *)words, 2, NULL);
}

static void walk_channel(struct walker *w, void *record, const void *context)
{
    struct channel *channel = record;
    (void)context;
    walk_u32(w, "type", &channel->type);
    walk_expect(w, channel->type < CHANNEL_TYPES, "type", channel->type,
                "a channel's type is from 0 to 7");
    walk_u32(w, "param_size", &channel->param_size);
    walk_expect(w, channel->param_size == 0 || channel->param_size == 4, "param_size",
                channel->param_size, "it is 0 or 4");
    if (walk_when(w, channel->param_size == 4))
        walk_i32(w, "player", &channel->player);
}

static void walk_channel_type(struct walker *w, void *type, const void *context)
{
    (void)context;
    walk_u32(w, NULL, type);
    walk_limits(w, NULL, *(const uint32_t *)type, 0, CHANNEL_TYPES - 1);
}

static void walk_channel_table(struct walker *w, struct channel_table *table,
                               const struct list *channels)
{
    static const struct item type_item = {walk_channel_type, PACKED(uint32_t), .plain = true,
                                          .is_checked = true};
    walk_list(w, "channel_types", &type_item, &table->types, NULL);
    walk_follower(w, "channel_indexes", &i32_index_item, &table->indexes, &table->types,
                  INTO(channels, "channels", .may_be_none = true));
}

/* Players */

static uint32_t rule_coded_sum(const struct rule_input *input)
{
    const struct player *player = input->record;
    uint32_t sum = 0x10000000;
    for (int i = 0; i < 5; i++)
        sum += player->coded_ratings[i];
    return input->stored && *input->stored == 0 ? 0 : sum ^ 0x4ADC6BA8;
}

static uint32_t rule_plain_sum(const struct rule_input *input)
{
    static const uint8_t masks[] = {0x7C, 0xBD, 0x3A, 0xE0, 0x1E};
    const struct player *player = input->record;
    uint32_t sum = 0;
    for (int i = 0; i < 5; i++)
        sum += player->coded_ratings[i] ^ masks[i];
    return input->stored && player->coded_sum.stored == 0 ? *input->stored : sum ^ 0x1DF4E5BB;
}

static void walk_player(struct walker *w, void *record, const void *channels)
{
    static const char *const ratings[] = {"grip", "speed", "handling", "brakes", "acceleration"};
    struct player *p = record;
    walk_i32(w, "index", &p->index);
    walk_constant(w, "car_size", sizeof p->car);
    walk_chars(w, "car", p->car, sizeof p->car);
    walk_constant(w, "name_size", 64);
    walk_chars(w, "name", p->name, sizeof p->name);
    walk_u8(w, "second", &p->second);
    walk_u8(w, "minute", &p->minute);
    walk_u8(w, "hour", &p->hour);
    walk_u8(w, "day", &p->day);
    walk_u8(w, "month", &p->month);
    walk_u16(w, "year", &p->year);
    walk_derived(w, "coded_sum", PODFMT_TYPE_U32, &p->coded_sum, rule_coded_sum, p, NULL);
    walk_derived(w, "plain_sum", PODFMT_TYPE_U32, &p->plain_sum, rule_plain_sum, p, NULL);
    walk_named_array(w, "coded_ratings", &u8_item, p->coded_ratings, 5, ratings, NULL);
    walk_u8(w, "reserved", &p->reserved);
    walk_channel_table(w, &p->channels, channels);
}

/* Info */

static void walk_lap_splits(struct walker *w, void *splits, const void *context)
{
    (void)context;
    walk_words(w, NULL, &fx_item, splits, 4);
}

static void walk_times(struct walker *w, void *record, const void *context)
{
    static const struct item splits_item = {walk_lap_splits, PACKED(podfmt_fx[4]), .plain = true};
    struct times *times = record;
    (void)context;
    walk_version(w, "version", PODFMT_TYPE_U32, 3);
    walk_fx(w, "total", &times->total);
    walk_words(w, "laps", &fx_item, times->laps, 4);
    walk_array(w, "splits", &splits_item, times->splits, 3, NULL);
}

static bool is_clock(const struct list *channels, uint32_t index, uint32_t type)
{
    const struct channel *all = channels->items;
    return index < channels->count && all[index].type == type && all[index].param_size == 0;
}

/* The context is the channel's type. */
static uint32_t rule_clock_channel(const struct rule_input *input)
{
    const struct list *channels = input->record;
    uint32_t type = *(const uint32_t *)input->context;
    if (input->stored && is_clock(channels, *input->stored, type))
        return *input->stored;
    for (uint32_t i = 0; i < channels->count; i++)
        if (is_clock(channels, i, type))
            return i;
    return UINT32_MAX;
}

static void walk_info(struct walker *w, void *record, const void *channels)
{
    static const uint32_t delta = DELTA, time = TIME;
    static const struct item player_item = {walk_player, sizeof(struct player), .least = 112};
    struct info *info = record;
    walk_version(w, "version", PODFMT_TYPE_U32, 3);
    walk_i32(w, "track", &info->track);
    walk_fx(w, "duration", &info->duration);
    walk_i32(w, "reserved", &info->reserved);
    walk_derived(w, "delta_channel", PODFMT_TYPE_I32, &info->delta_channel, rule_clock_channel,
                 channels, &delta);
    walk_derived(w, "time_channel", PODFMT_TYPE_I32, &info->time_channel, rule_clock_channel,
                 channels, &time);
    walk_derived(w, "channel_count", PODFMT_TYPE_U32, &info->channel_count, rule_length,
                 &info->channels.types, NULL);
    walk_derived(w, "player_count", PODFMT_TYPE_U32, &info->player_count, rule_length,
                 &info->players, NULL);
    walk_u32(w, "times_size", &info->times_size);
    walk_expect(w, info->times_size == 0 || info->times_size == TIMES_SIZE, "times_size",
                info->times_size, "it is 0 or 72");
    if (walk_when(w, info->times_size == TIMES_SIZE))
        walk_record(w, "times", walk_times, &info->times, NULL);
    walk_channel_table(w, &info->channels, channels);
    walk_list(w, "players", &player_item, &info->players, channels);
}

/* The replay */

static const uint32_t replay_magic[] = {0x12345678, 0x78451236};

static walk_fn walk_opening;

static uint32_t rule_info_offset(const struct rule_input *input)
{
    return walk_measure(input->w, walk_opening, input->record, NULL, NULL);
}

static uint32_t rule_info_size(const struct rule_input *input)
{
    const struct replay *replay = input->record;
    return walk_measure(input->w, walk_info, &replay->info, &replay->channels, NULL);
}

static uint32_t rule_frames_offset(const struct rule_input *input)
{
    return rule_info_offset(input) + 4 + rule_info_size(input);
}

static uint32_t rule_frame_count(const struct rule_input *input)
{
    const struct replay *replay = input->record;
    const uint32_t *stored = input->stored;
    return stored && (*stored == AS_MANY_AS_FIT || replay->channels.count == 0)
               ? *stored
               : replay->frames.count;
}

/* All that comes before info_size. */
static void walk_opening(struct walker *w, void *record, const void *context)
{
    static const struct item channel_item = {walk_channel, sizeof(struct channel), 8, .kept = true};
    struct replay *replay = record;
    (void)context;
    walk_magic_words(w, replay_magic);
    walk_version(w, "version", PODFMT_TYPE_U32, 2);
    walk_derived(w, "frames_offset", PODFMT_TYPE_U32, &replay->frames_offset, rule_frames_offset,
                 replay, NULL);
    walk_derived(w, "info_offset", PODFMT_TYPE_U32, &replay->info_offset, rule_info_offset, replay,
                 NULL);
    walk_count(w, "channels", &replay->channels, 4);
    walk_binding(w, "frame_count", PODFMT_TYPE_I32, &replay->frame_count, rule_frame_count, replay,
                 NULL);
    int32_t frame_count = (int32_t)replay->frame_count.stored;
    walk_expect(w, frame_count >= -1, "frame_count", frame_count, "it is -1 or more");
    walk_items(w, "channels", &channel_item, &replay->channels, NULL);
}

static void walk_replay(struct walker *w, void *record, const void *context)
{
    struct replay *replay = record;
    walk_opening(w, replay, context);
    walk_derived(w, "info_size", PODFMT_TYPE_U32, &replay->info_size, rule_info_size, replay, NULL);
    walk_record(w, "info", walk_info, &replay->info, &replay->channels);

    uint64_t size = walk_ok(w) ? frame_size(&replay->channels) : 0,
             count = replay->frame_count.stored;
    if (size == 0 || count == AS_MANY_AS_FIT)
        count = size ? walk_left(w) / size : 0;
    walk_need(w, "frames", count * least_of(size, UINT32_MAX));
    walk_count_is(w, "frames", &replay->frames, count);
    walk_frames(w, &replay->frames, &replay->channels);
    walk_blob(w, "tail", &replay->tail, walk_left(w), 0);
    if (replay->tail.count)
        walk_warn(w, "tail", "holds %u byte%s after the last whole frame",
                  (unsigned)replay->tail.count, plural(replay->tail.count));
}

static bool has_words(const struct probe *probe, size_t offset, const uint32_t *magic)
{
    return load32(probe->head + offset) == magic[0] && load32(probe->head + offset + 4) == magic[1];
}

static bool probe_replay(struct probe *probe)
{
    return has_words(probe, 0, replay_magic);
}

const struct format replay_format = {
    "replay", "replay", sizeof(struct replay), walk_replay, .probe = probe_replay,
};

/* Ghosts */

static const uint32_t ghosts_magic[] = {0x456F1E9C, 0xFA48EFB4};

struct run {
    struct derived total_time, size;
    struct replay replay;
};

struct ghosts {
    int32_t track;
    struct list runs;
};

static uint32_t rule_total_time(const struct rule_input *input)
{
    const struct info *info = input->record;
    return info->times_size == 0 || (input->stored && *input->stored == 0)
               ? 0
               : (uint32_t)info->times.total;
}

static uint32_t rule_run_size(const struct rule_input *input)
{
    return walk_measure(input->w, walk_replay, input->record, NULL, NULL);
}

static void walk_ghost_run(struct walker *w, void *record, const void *context)
{
    struct run *run = record;
    (void)context;
    walk_derived(w, "total_time", PODFMT_TYPE_FX, &run->total_time, rule_total_time,
                 &run->replay.info, NULL);
    walk_binding(w, "size", PODFMT_TYPE_U32, &run->size, rule_run_size, &run->replay, NULL);
    walk_within(w, "replay", walk_replay, &run->replay, run->size.stored);
}

static void walk_ghosts(struct walker *w, void *root, const void *context)
{
    static const struct item run_item = {walk_ghost_run, sizeof(struct run), .least = 84};
    struct ghosts *ghosts = root;
    (void)context;
    walk_version(w, "version", PODFMT_TYPE_U32, 1);
    walk_magic_words(w, ghosts_magic);
    walk_count(w, "runs", &ghosts->runs, 4);
    walk_i32(w, "track", &ghosts->track);
    walk_items(w, "runs", &run_item, &ghosts->runs, NULL);
}

static bool probe_ghosts(struct probe *probe)
{
    return has_words(probe, 4, ghosts_magic);
}

const struct format ghosts_format = {
    "ghosts", "ghost file", sizeof(struct ghosts), walk_ghosts, .probe = probe_ghosts,
};
