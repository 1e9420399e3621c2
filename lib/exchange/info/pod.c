/* POD cars and tracks. */
#include "exchange/info/describe.h"

static void describe_pages(struct json_writer *w, struct place pages)
{
    json_open_list(w, "pages");
    for (size_t i = 0, count = count_at(pages); i < count; i++) {
        podfmt_picture page;
        if (podfmt_get_picture(pages.file, item(pages, i).path, &page, NULL) != PODFMT_OK)
            continue;
        json_open_record(w, NULL);
        put_count(w, "index", i);
        put_count(w, "width", page.width);
        put_count(w, "height", page.height);
        put_count(w, "bits", page.bits);
        put_count(w, "regions", count_at(member(item(pages, i), "regions")));
        const char *palette =
            page.flags & PODFMT_PICTURE_ZERO_PALETTE ? "\"all zeros\"" : "\"stored\"";
        json_put(w, "palette", page.bits == 8 ? palette : "null");
        json_close(w);
    }
    json_close(w);
}

/* Cars */

/* Both return the triangles of the intact car. */
static int64_t describe_wheels(struct json_writer *w, struct place car)
{
    struct place wheels = member(car, "wheels");
    int64_t total = 0;
    json_open_list(w, "wheels");
    for (size_t i = 0, count = count_at(wheels); i < count; i++) {
        int64_t triangles = triangles_at(member(item(wheels, i), "mesh"));
        json_open_record(w, NULL);
        put_item_name(w, "name", item(wheels, i));
        put_fields(w, item(member(car, "params.wheels"), i),
                   "position radius mass stiffness viscosity");
        json_put_int(w, "triangles", triangles);
        json_close(w);
        total += triangles;
    }
    json_close(w);
    return total;
}

static int64_t describe_pieces(struct json_writer *w, struct place car)
{
    static const char *const keys[] = {"triangles", "damaged_triangles", "wrecked_triangles"};
    struct place intact = member(car, "body_sets[0].pieces");
    int64_t total = 0;
    json_open_list(w, "pieces");
    for (size_t i = 0, count = count_at(intact); i < count; i++) {
        json_open_record(w, NULL);
        put_item_name(w, "name", item(intact, i));
        for (size_t set = 0; set < COUNT_OF(keys); set++) {
            struct place pieces = member(item(member(car, "body_sets"), set), "pieces");
            int64_t triangles = triangles_at(member(item(pieces, i), "mesh"));
            json_put_int(w, keys[set], triangles);
            total += set == 0 ? triangles : 0;
        }
        json_close(w);
    }
    json_close(w);
    return total;
}

int64_t describe_car(struct json_writer *w, const podfmt_file *file)
{
    static const char *const drives[] = {NULL, "all", "front", "rear"};
    struct place car = top(file);
    put_fields(w, car, "name");
    json_open_record(w, "ratings");
    put_fields(w, member(car, "ratings"), "acceleration brakes grip handling speed");
    json_close(w);
    json_open_record(w, "handling");
    put_name(w, "drive", member(car, "params.drive"), drives, COUNT_OF(drives));
    put_fields(w, member(car, "params"),
               "mass gravity drag downforce gear_count gear_speeds rpm_rise rpm_fall steer_max "
               "steer_speed steer_return brake_max brake_slope brake_balance");
    json_close(w);
    int64_t triangles = describe_wheels(w, car);
    triangles += describe_pieces(w, car);
    describe_pages(w, member(car, "textures.pages"));
    return triangles;
}

/* Tracks */

static size_t count_placed(struct place section)
{
    struct place by_sector = member(section, "by_sector");
    size_t placed = count_at(member(section, "global.items"));
    for (size_t i = 0, count = count_at(by_sector); i < count; i++)
        placed += count_at(member(item(by_sector, i), "items"));
    return placed;
}

/* A track's length is stored with each level's graph, which the level may lack. */
static struct place length_of(struct place direction)
{
    struct place levels = member(direction, "levels");
    size_t level = 0;
    while (level < count_at(levels) && !is_there(member(item(levels, level), "graph.length")))
        level++;
    return member(item(levels, level), "graph.length");
}

/* Each of `fields` is a difficulty, with its drivers. */
static void describe_opponents(struct json_writer *w, struct place fields)
{
    static const char *const tempers[] = {NULL, "passive", "defensive", "aggressive"};
    json_open_list(w, "opponents");
    for (size_t level = 0; level < count_at(fields); level++) {
        struct place drivers = member(item(fields, level), "drivers.items");
        for (size_t i = 0, count = count_at(drivers); i < count; i++) {
            json_open_record(w, NULL);
            put_item_name(w, "difficulty", item(fields, level));
            put_fields(w, item(drivers, i), "name car skill");
            put_name(w, "temper", member(item(drivers, i), "temper"), tempers, COUNT_OF(tempers));
            json_close(w);
        }
    }
    json_close(w);
}

int64_t describe_track(struct json_writer *w, const podfmt_file *file)
{
    struct place track = top(file), sectors = member(track, "sectors");
    bool oem = podfmt_file_layout(file)->release == PODFMT_RELEASE_OEM;
    struct place forward = oem ? track : member(track, "directions[0]");
    size_t count = count_at(sectors);
    int64_t triangles = 0;
    for (size_t i = 0; i < count; i++)
        triangles += triangles_at(member(item(sectors, i), "mesh"));
    put_fields(w, track, "name");
    put_value(w, "length_meters", length_of(forward));
    put_count(w, "sectors", count);
    put_count(w, "start_slots", count_at(member(forward, "grid.slots")));
    put_count(w, "reverse_start_slots", count_at(member(track, "directions[1].grid.slots")));
    put_count(w, "checkpoints", count_at(member(forward, "timing.checkpoints")));
    put_count(w, "repair_areas", count_at(member(track, "repair.areas")));
    if (int_at(member(forward, "par_times.has_lap")))
        put_value(w, "par_lap_seconds", member(forward, "par_times.lap_best"));
    else
        json_put(w, "par_lap_seconds", "null");

    json_open_record(w, "scenery");
    put_count(w, "props", count_at(member(track, "scenery.props")));
    put_count(w, "props_placed", count_placed(member(track, "scenery")));
    put_count(w, "animations", count_at(member(track, "animation.clips")));
    put_count(w, "animations_placed", count_placed(member(track, "animation")));
    json_close(w);
    describe_pages(w, member(track, "textures.pages"));
    describe_opponents(w, member(track, oem ? "levels" : "opponents"));
    return triangles;
}
