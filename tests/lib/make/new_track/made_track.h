/* Makes tracks of toys, and looks at them. */
#ifndef TESTS_MADE_TRACK_H
#define TESTS_MADE_TRACK_H

#include "../made_car.h"

#define RADIUS 50.0
#define RING_LENGTH (2 * 3.14159265 * RADIUS)
#define ROAD_WIDTH 10

enum {
    PIECES = 48
};

static const podfmt_layout bl4 = {.kind = PODFMT_KIND_TRACK, .version = 4};

/* The ring starts on +z, and runs toward +x. */
static inline struct spot on_ring(double share, double radius, double height)
{
    double angle = share * RING_LENGTH / RADIUS;
    return SPOT(radius * sin(angle), height, radius * cos(angle));
}

static inline double radius_of(struct spot at)
{
    return hypot(at.x, at.z);
}

/* From 0 to 1, where a hair before the start counts as the start. */
static inline double share_of(struct spot at)
{
    double share = atan2(at.x, at.z) * RADIUS / RING_LENGTH;
    return share < -0.002 ? share + 1 : share;
}

static inline void add_ring(struct toy *toy, size_t pieces)
{
    struct spot middle[PIECES];
    for (size_t i = 0; i < PIECES; i++)
        middle[i] = on_ring((double)i / PIECES, RADIUS, 0);
    toy_node(toy, "ring");
    toy_road(toy, middle, PIECES, pieces, ROAD_WIDTH);
}

/* A red ring in the void. */
static inline struct toy ring_toy(void)
{
    struct toy toy = toy_start();
    add_ring(&toy, PIECES);
    return toy;
}

/* `count` points, of which `in_a_lap` go once around. */
static inline void add_line(struct toy *toy, size_t count, size_t in_a_lap, double radius,
                            double height)
{
    struct spot points[256];
    for (size_t i = 0; i < count; i++)
        points[i] = on_ring((double)i / (double)in_a_lap, radius, height);
    toy_line(toy, "lap", points, count);
}

static inline struct toy lapped_ring(void)
{
    struct toy toy = ring_toy();
    add_line(&toy, 24, 24, RADIUS, 1);
    return toy;
}

static inline void add_sheet(struct toy *toy, const char *name, uint32_t material, double half,
                             double y)
{
    toy_node(toy, name);
    toy->material = material;
    toy_triangle(toy, SPOT(-half, y, -half), SPOT(-half, y, half), SPOT(half, y, half));
    toy_triangle(toy, SPOT(-half, y, -half), SPOT(half, y, half), SPOT(half, y, -half));
}

/* It passes podfmt_check. */
static inline podfmt_file *track_like(struct toy *toy, podfmt_layout layout,
                                      const podfmt_file *donor, const char *const *choices)
{
    podfmt_file *track = try_making(toy, layout, donor, choose(choices));
    assert_ok(track ? PODFMT_OK : failure.code);
    track = reloaded(track);
    assert_no_warnings(track);
    return track;
}

static inline podfmt_file *track_of(struct toy *toy, const char *const *choices)
{
    return track_like(toy, bl4, NULL, choices);
}

#define assert_no_track(toy, choices, code, words)                                                 \
    assert_no_handle(try_making(toy, bl4, NULL, choose(choices)), code, words)

/* A vec3 of the file, in the scene's axes. */
static inline struct spot spot_at(const podfmt_file *track, const char *path)
{
    return SPOT(number_at(track, spelled("%s[1]", path)), number_at(track, spelled("%s[2]", path)),
                number_at(track, spelled("%s[0]", path)));
}

static inline struct spot beacon_at(const podfmt_file *track, int direction, size_t index)
{
    const char *corners = spelled("directions[%d].timing.beacons[%zu].corners", direction, index);
    struct spot a = spot_at(track, spelled("%s[0]", corners));
    struct spot b = spot_at(track, spelled("%s[2]", corners));
    return SPOT((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
}

struct range {
    double low, high;
};

/* Of what `measure` says of every fifth point of a level's line. */
static inline struct range line_range(const podfmt_file *track, int level,
                                      double (*measure)(struct spot))
{
    const char *points = spelled("directions[0].levels[%d].lines.points", level);
    struct range range = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0, count = count_at(track, points); i < count; i += 5) {
        double value = measure(spot_at(track, spelled("%s[%zu]", points, i)));
        range = (struct range){fmin(range.low, value), fmax(range.high, value)};
    }
    return range;
}

static inline double lap_length(const podfmt_file *track)
{
    return number_at(track, "directions[0].levels[0].graph.length");
}

/* The opponents keep a car's half width from the ring's edges. */
static inline void assert_lap_on_ring(const podfmt_file *track)
{
    for (int level = 0; level < 3; level += 2) {
        struct range radii = line_range(track, level, radius_of);
        assert_about(radii.low, RADIUS, 4);
        assert_about(radii.high, RADIUS, 4);
    }
    assert_about(lap_length(track), RING_LENGTH, 15);
}

#endif
