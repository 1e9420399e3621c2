#include "pod/car.h"

#include "formats.h"
#include "pod/layouts.h"
#include "view_ids.h"

const char *const car_wheel_names[WHEELS] = {"front right", "rear right", "front left",
                                             "rear left"};
const char *const car_piece_names[PIECES] = {"rear right", "rear left",   "side right",
                                             "side left",  "front right", "front left"};
const char *const car_body_set_names[BODY_SETS] = {"intact", "damaged", "wrecked"};

static void walk_part(struct walker *w, void *record, const void *context)
{
    struct part *part = record;
    (void)context;
    walk_bytes(w, "reserved_00", part->reserved_00, sizeof part->reserved_00);
    walk_fx(w, "suspension", &part->suspension);
    walk_fx(w, "mass", &part->mass);
    walk_bytes(w, "reserved_44", part->reserved_44, sizeof part->reserved_44);
    walk_vec3(w, "position", &part->position);
    walk_fx(w, "radius", &part->radius);
    walk_bytes(w, "reserved_58", part->reserved_58, sizeof part->reserved_58);
    walk_fx(w, "friction", &part->friction);
    walk_words(w, "grip", &fx_item, part->grip, 3);
    walk_bytes(w, "reserved_a0", part->reserved_a0, sizeof part->reserved_a0);
    walk_fx(w, "stiffness", &part->stiffness);
    walk_fx(w, "viscosity", &part->viscosity);
    walk_fx(w, "z_empty", &part->z_empty);
    walk_fx(w, "z_max", &part->z_max);
    walk_fx(w, "z_min", &part->z_min);
    walk_bytes(w, "reserved_c0", part->reserved_c0, sizeof part->reserved_c0);
}

static void walk_wheel(struct walker *w, void *record, const void *context)
{
    const struct part *p = record;
    walk_part(w, record, context);
    if (walk_wants(w, VIEW_WHEEL))
        walk_give(w, NULL, VIEW_WHEEL,
                  &(podfmt_wheel){walk_index(w),
                                  p->position,
                                  p->radius,
                                  p->mass,
                                  p->suspension,
                                  p->friction,
                                  {p->grip[0], p->grip[1], p->grip[2]},
                                  p->stiffness,
                                  p->viscosity,
                                  p->z_empty,
                                  p->z_max,
                                  p->z_min});
}

static void walk_params(struct walker *w, void *record, const void *context)
{
    static const struct item wheel_item = {walk_wheel, .size = sizeof(struct part)};
    struct params *p = record;
    bool is_longer = is_oem(&w->layout) && w->layout.variant != OEM_RETAIL_PARAMS;
    (void)context;
    walk_named_array(w, "wheels", &wheel_item, p->wheels, WHEELS, car_wheel_names, NULL);
    walk_record(w, "chassis", walk_part, &p->chassis, NULL);
    walk_bytes(w, "reserved_438", p->reserved_438, sizeof p->reserved_438);
    walk_i8(w, "gear_count", &p->gear_count);
    walk_limits(w, "gear_count", p->gear_count, 1, COUNT_OF(p->gear_speeds));
    walk_words(w, "gear_speeds", &fx_item, p->gear_speeds, COUNT_OF(p->gear_speeds));
    walk_bytes(w, "reserved_470", p->reserved_470, sizeof p->reserved_470);
    walk_fx(w, "steer_max", &p->steer_max);
    walk_fx(w, "steer_speed", &p->steer_speed);
    walk_fx(w, "steer_return", &p->steer_return);
    walk_bytes(w, "reserved_490", p->reserved_490, is_longer ? 124 : 120);
    walk_vec3(w, "inertia", &p->inertia);
    walk_bytes(w, "reserved_514", p->reserved_514, sizeof p->reserved_514);
    walk_fx(w, "rpm_rise", &p->rpm_rise);
    walk_fx(w, "rpm_fall", &p->rpm_fall);
    walk_fx(w, "mass", &p->mass);
    if (p->mass <= 0)
        walk_warn(w, "mass", "is not above 0");
    walk_bytes(w, "reserved_524", p->reserved_524, sizeof p->reserved_524);
    walk_fx(w, "gravity", &p->gravity);
    walk_bytes(w, "reserved_52c", p->reserved_52c, sizeof p->reserved_52c);
    walk_words(w, "downforce", &fx_item, p->downforce, 2);
    walk_fx(w, "brake_balance", &p->brake_balance);
    walk_fx(w, "zoom", &p->zoom);
    walk_fx(w, "drag", &p->drag);
    walk_fx(w, "brake_slope", &p->brake_slope);
    walk_fx(w, "brake_max", &p->brake_max);
    walk_u32(w, "drive", &p->drive);
    walk_limits(w, "drive", p->drive, 1, 3);
    walk_bytes(w, "reserved_550", p->reserved_550, sizeof p->reserved_550);
    walk_list(w, "engine_curve", &fx_item, &p->engine_curve, NULL);
}

/* Models. Their context is a struct mesh_owner. */

static void walk_piece(struct walker *w, void *record, const void *context)
{
    struct piece *piece = record;
    struct mesh_owner owner = *(const struct mesh_owner *)context;
    owner.box = &piece->box;
    walk_record(w, "mesh", walk_mesh, &piece->mesh, &owner);
    walk_record(w, "box", walk_box, &piece->box, NULL);
}

static const struct item piece_item = {walk_piece, .size = sizeof(struct piece)};

static void walk_body_set(struct walker *w, void *record, const void *owner)
{
    struct body_set *set = record;
    walk_named_array(w, "pieces", &piece_item, set->pieces, PIECES, car_piece_names, owner);
}

static void walk_proxy(struct walker *w, void *record, const void *context)
{
    struct proxy *proxy = record;
    const struct mesh_owner *owner = context;
    walk_str(w, "source", &proxy->source);
    walk_solid(w, &proxy->solid, owner->pages);
}

static void walk_models(struct walker *w, struct car *car)
{
    static const struct item body_set_item = {walk_body_set, .size = sizeof(struct body_set)};
    static const struct item proxy_item = {walk_proxy, .size = sizeof(struct proxy)};
    static const char *const shadow_names[] = {"intact rear", "intact front", "wrecked rear",
                                               "wrecked front"};
    static const struct list no_pages = {0};
    bool has_one_shadow = is_oem(&w->layout) && w->layout.variant != OEM_FOUR_SHADOWS;

    walk_textures(w, &car->textures, SMALL_PAGES);
    walk_u32(w, "named_faces", &car->named_faces);
    bool has_pages = texture_page_count(&car->textures, &w->layout) > 0;
    struct mesh_owner owner = {car->named_faces != 0,
                               .pages = has_pages ? &car->textures.pages : &no_pages};
    walk_named_array(w, "body_sets", &body_set_item, car->body_sets, BODY_SETS, car_body_set_names,
                     &owner);
    walk_named_array(w, "wheels", &piece_item, car->wheels, WHEELS, car_wheel_names, &owner);
    if (walk_goes_on(w, "shadows", PODFMT_TYPE_LIST))
        walk_named_array(w, "shadows", &mesh_item, car->shadows, has_one_shadow ? 1 : 4,
                         has_one_shadow ? NULL : shadow_names, &owner);
    if (walk_goes_on(w, "proxies", PODFMT_TYPE_LIST))
        walk_array(w, "proxies", &proxy_item, car->proxies, COUNT_OF(car->proxies), &owner);
}

static void walk_sounds(struct walker *w, void *record, const void *context)
{
    static const char *const names[] = {
        "engine",     "gear_up",         "gear_down", "brake",      "brake_stop",
        "crash_soft", "unknown",         "shock",     "accelerate", "accelerate_stop",
        "decelerate", "decelerate_stop", "crash",     "roof_skid",  "roof_skid_stop",
    };
    struct car_sounds *sounds = record;
    (void)context;
    walk_bytes(w, "reserved_00", sounds->reserved_00, sizeof sounds->reserved_00);
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        walk_i16(w, names[i], &sounds->events[i]);
    walk_bytes(w, "reserved_22", sounds->reserved_22, sizeof sounds->reserved_22);
}

/* Ratings. Their context is the order in which they are stored. */

enum rating {
    ACCELERATION,
    BRAKES,
    GRIP,
    HANDLING,
    SPEED
};
static const char *const rating_names[] = {"acceleration", "brakes", "grip", "handling", "speed"};

static void walk_ratings(struct walker *w, void *record, const void *context)
{
    struct car *car = record;
    const enum rating *order = context;
    for (int i = 0; i < RATINGS; i++)
        walk_i32(w, rating_names[order[i]], &car->ratings[order[i]]);
}

static uint32_t rule_copy(const struct rule_input *input)
{
    return (uint32_t) * (const int32_t *)input->record;
}

static void walk_ratings_copy(struct walker *w, void *record, const void *context)
{
    struct car *car = record;
    const enum rating *order = context;
    for (int i = 0; i < RATINGS; i++) {
        struct derived *copy = &car->ratings_copy[order[i]];
        int32_t *original = &car->ratings[order[i]];
        walk_derived(w, rating_names[order[i]], PODFMT_TYPE_I32, copy, rule_copy, original, NULL);
        walk_copies_back(w, copy, original);
    }
}

static void walk_car_body(struct walker *w, void *root, const void *context)
{
    static const enum rating early_order[] = {ACCELERATION, BRAKES, GRIP, HANDLING, SPEED};
    static const enum rating copy_order[] = {SPEED, HANDLING, GRIP, BRAKES, ACCELERATION};
    static const enum rating late_order[] = {BRAKES, HANDLING, SPEED, GRIP, ACCELERATION};
    struct car *car = root;
    int32_t version = w->layout.version;
    (void)context;

    if (version < 6)
        walk_str(w, "name", &car->name);
    if (version < 8)
        walk_record(w, "params", walk_params, &car->params, NULL);
    walk_models(w, car);
    if (version >= 8)
        walk_late_record(w, "params", walk_params, &car->params, NULL);
    walk_late_record(w, "sounds", walk_sounds, &car->sounds, NULL);
    if (!walk_goes_on(w, "ratings", PODFMT_TYPE_RECORD))
        return;
    if (version >= 8)
        walk_record(w, "ratings_copy", walk_ratings_copy, car, copy_order);
    walk_record(w, "ratings", walk_ratings, car, version < 8 ? early_order : late_order);
    walk_late_record(w, "headlight", walk_light, &car->headlight, NULL);
    if (version >= 6 && walk_goes_on(w, "name", PODFMT_TYPE_STR))
        walk_str(w, "name", &car->name);
}

static void walk_car(struct walker *w, void *root, const void *context)
{
    (void)context;
    walk_container(w, root, walk_car_body);
}

const struct format car_format = {
    "car",
    "car",
    sizeof(struct car),
    walk_car,
    .has_layout = pod_has_layout,
    .read = pod_read_best_layout,
    .start = container_start,
    .codec = container_codec,
    .labels = car_labels,
};
