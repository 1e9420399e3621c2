/* docs/formats/car.md */
#ifndef POD_CAR_H
#define POD_CAR_H

#include "pod/container.h"
#include "pod/mesh.h"
#include "pod/texture.h"

enum {
    BODY_SETS = 3,
    PIECES = 6,
    WHEELS = 4,
    RATINGS = 5
};

/* podfmt_layout.variant of an OEM car */
enum {
    OEM_USUAL,
    OEM_RETAIL_PARAMS,
    OEM_FOUR_SHADOWS,
    OEM_VARIANTS
};

/* The order of a car's lists: "front left". */
extern const char *const car_wheel_names[WHEELS], *const car_piece_names[PIECES];
extern const char *const car_body_set_names[BODY_SETS];

extern const struct label car_labels[];

struct part {
    uint8_t reserved_00[60];
    podfmt_fx suspension, mass;
    uint8_t reserved_44[4];
    podfmt_vec3 position;
    podfmt_fx radius;
    uint8_t reserved_58[56];
    podfmt_fx friction, grip[3];
    uint8_t reserved_a0[12];
    podfmt_fx stiffness, viscosity, z_empty, z_max, z_min;
    uint8_t reserved_c0[24];
};

struct params {
    struct part wheels[WHEELS], chassis;
    uint8_t reserved_438[19];
    int8_t gear_count;
    podfmt_fx gear_speeds[9];
    uint8_t reserved_470[20];
    podfmt_fx steer_max, steer_speed, steer_return;
    uint8_t reserved_490[124];
    podfmt_vec3 inertia;
    uint8_t reserved_514[4];
    podfmt_fx rpm_rise, rpm_fall, mass;
    uint8_t reserved_524[4];
    podfmt_fx gravity;
    uint8_t reserved_52c[4];
    podfmt_fx downforce[2], brake_balance, zoom, drag, brake_slope, brake_max;
    uint32_t drive;
    uint8_t reserved_550[8];
    struct list engine_curve;
};

struct piece {
    struct mesh mesh;
    struct box box;
};

struct body_set {
    struct piece pieces[PIECES];
};

struct proxy {
    str source;
    struct solid solid;
};

struct car_sounds {
    uint8_t reserved_00[4];
    int16_t events[15];
    uint8_t reserved_22[2];
};

struct car {
    struct container container;
    str name;
    struct params params;
    struct texture_set textures; /* SMALL_PAGES */
    uint32_t named_faces;
    struct body_set body_sets[BODY_SETS];
    struct piece wheels[WHEELS];
    struct mesh shadows[4]; /* the first is always there */
    struct proxy proxies[2];
    struct car_sounds sounds;
    int32_t ratings[RATINGS];
    struct derived ratings_copy[RATINGS];
    struct light headlight;
};

#endif
