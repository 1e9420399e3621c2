/* Replays and ghosts. */
#include "exchange/info/describe.h"

#include <stdio.h>

/* docs/formats/replay.md gives the two meanings of `track`. */
static void describe_course(struct json_writer *w, struct place number)
{
    int64_t value = int_at(number);
    uint32_t bits = (uint32_t)value;
    json_open_record(w, "track");
    json_put(w, "list_index", value >= 0 ? int_text(value).text : "null");
    json_put(w, "id", value < 0 ? int_text(bits & 0xFF).text : "null");
    json_put(w, "version", value < 0 ? int_text(bits >> 8 & 0xFF).text : "null");
    json_put(w, "reverse", value >= 0 ? "null" : bits >> 30 & 1 ? "true" : "false");
    json_close(w);
}

/* The laps that were not driven are stored as zeros, after the others. */
static void describe_times(struct json_writer *w, struct place replay)
{
    struct place laps = member(replay, "info.times.laps");
    size_t driven = count_at(laps);
    for (double time = 0; driven > 0; driven--)
        if (podfmt_get_real(laps.file, item(laps, driven - 1).path, &time, NULL) || time != 0)
            break;
    put_value(w, "total_seconds", member(replay, "info.times.total"));
    json_open_list(w, "laps_seconds");
    for (size_t i = 0; i < driven; i++)
        put_value(w, NULL, item(laps, i));
    json_close(w);
    if (is_annotated(w))
        put_value(w, "splits_seconds", member(replay, "info.times.splits"));
}

static void describe_date(struct json_writer *w, struct place player)
{
    char date[48];
    int year = (int)int_at(member(player, "year"));
    snprintf(date, sizeof date, "\"%04d-%02d-%02d\"", year, (int)int_at(member(player, "month")),
             (int)int_at(member(player, "day")));
    json_put(w, "date", year ? date : "null");
}

static void describe_race(struct json_writer *w, struct place replay)
{
    struct place players = member(replay, "info.players");
    put_value(w, "duration_seconds", member(replay, "info.duration"));
    put_count(w, "frames", count_at(member(replay, "frames")));
    describe_times(w, replay);
    describe_course(w, member(replay, "info.track"));
    json_open_list(w, "players");
    for (size_t i = 0, count = count_at(players); i < count; i++) {
        json_open_record(w, NULL);
        put_fields(w, item(players, i), "index name car");
        describe_date(w, item(players, i));
        json_close(w);
    }
    json_close(w);
}

int64_t describe_replay(struct json_writer *w, const podfmt_file *file)
{
    describe_race(w, top(file));
    return NO_TRIANGLES;
}

static void put_column(struct json_writer *w, const char *key, struct place list, const char *name)
{
    json_open_list(w, key);
    for (size_t i = 0, count = count_at(list); i < count; i++)
        put_value(w, NULL, member(item(list, i), name));
    json_close(w);
}

static void sum_up_race(struct json_writer *w, struct place replay)
{
    put_column(w, "players", member(replay, "info.players"), "name");
    put_column(w, "cars", member(replay, "info.players"), "car");
    describe_times(w, replay);
    put_count(w, "frames", count_at(member(replay, "frames")));
}

int64_t describe_ghosts(struct json_writer *w, const podfmt_file *file)
{
    struct place runs = member(top(file), "runs");
    describe_course(w, member(top(file), "track"));
    json_open_list(w, "runs");
    for (size_t i = 0, count = count_at(runs); i < count; i++) {
        struct place replay = member(item(runs, i), "replay");
        json_open_record(w, NULL);
        put_count(w, "index", i);
        (is_annotated(w) ? describe_race : sum_up_race)(w, replay);
        json_close(w);
    }
    json_close(w);
    return NO_TRIANGLES;
}
