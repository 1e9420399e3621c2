/* Puts a model in the place of a donor's body. The game draws the wheels where its own data has
 * them, so it is the model that has to move. */
#include "make/new_vob/new_vob.h"

#include "core/number.h"

#define USUAL_LENGTH 4.3  /* meters, for a donor without a body */
#define MOST_STRETCH 1.25 /* across */
#define LEAST_HALF_TRACK 0.5
#define HIGHEST_HUB 0.5
#define LEAST_WHEELBASE 1.0
#define SMALLEST 0.01
#define FURTHEST 1000.0
#define UNSEEN_MISFIT 0.1 /* meters */

/* A caliper's origin is its wheel's center. Failing those, other pairs low at the sides will do:
 * mudguards, or wheels that are part of the file. */
static bool hubs_among(const struct vob *vob, bool calipers, struct vec hubs[2])
{
    hubs[0] = (struct vec){0, 0, -HUGE_VAL};
    hubs[1] = (struct vec){0, 0, HUGE_VAL};
    for (uint32_t i = 1; i < vob->objects.count; i++) {
        const struct vob_object *object = vob_object_at(vob, i);
        struct vec at = scene_from_lfs(vec_of_fx(object->position));
        at.x = fabs(at.x);
        if (calipers ? object->type != TYPE_CALIPER || at.x == 0
                     : !vob_is_doubled(vob, i) || at.x < LEAST_HALF_TRACK || at.y > HIGHEST_HUB)
            continue;
        hubs[0] = at.z > hubs[0].z ? at : hubs[0];
        hubs[1] = at.z < hubs[1].z ? at : hubs[1];
    }
    return hubs[0].z - hubs[1].z > LEAST_WHEELBASE;
}

bool find_hubs(const struct vob *vob, struct vec hubs[2])
{
    return hubs_among(vob, true, hubs) || hubs_among(vob, false, hubs);
}

static void place_car(struct car_model *car, struct vec factors, struct vec shift)
{
    struct frame frame = {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, shift};
    model_place(&car->model, &frame);
    for (size_t i = 0; i < MODEL_WHEELS; i++) {
        car->wheels[i].center = frame_place(&frame, car->wheels[i].center);
        car->wheels[i].radius *= factors.z;
    }
    car->factor *= factors.z;
}

/* Half way between the left wheels, if the right ones mirror them. */
static struct vec middle_hub(const struct car_model *car)
{
    struct vec sum = {0, 0, 0};
    for (size_t i = 0; i < MODEL_WHEELS; i++)
        sum = vec_add(sum, i < 2 ? vec_mirror(car->wheels[i].center) : car->wheels[i].center);
    return vec_scale(sum, 1.0 / MODEL_WHEELS);
}

static double wheelbase_of(const struct car_model *car)
{
    const struct model_wheel *w = car->wheels;
    return (w[0].center.z + w[2].center.z - w[1].center.z - w[3].center.z) / 2;
}

static void tell_of_misfit(struct making *m, const struct car_model *car, const struct vec hubs[2])
{
    double along = fabs(wheelbase_of(car) - (hubs[0].z - hubs[1].z)) / 2;
    double across = middle_hub(car).x - vec_between(hubs[0], hubs[1], 0.5).x;
    if (along > UNSEEN_MISFIT)
        voice_warn(&m->voice,
                   "at this size the arches lie %s m from the game's wheels; without --length and "
                   "--scale they fit",
                   real_text(along, 2).text);
    else if (fabs(across) > UNSEEN_MISFIT)
        voice_note(&m->voice, "the game's wheels stand %s m further %s than the model's did",
                   real_text(fabs(across), 2).text, across > 0 ? "in" : "out");
}

/* Its side view keeps its proportions, so that the arches stay round. It is widened no further than
 * the donor. */
static void fit_arches(struct making *m, struct car_model *car, const struct vec hubs[2],
                       const struct bounds *old)
{
    struct vec wanted = vec_between(hubs[0], hubs[1], 0.5);
    struct bounds own = model_bounds(&car->model, BODY_GROUP);
    double factor = 1, stretch = 1;
    if (!choice_numbers(m->options, "length") && !choice_numbers(m->options, "scale")) {
        factor = (hubs[0].z - hubs[1].z) / wheelbase_of(car);
        double widest = clamp(bounds_size(old).x / (factor * bounds_size(&own).x), 1, MOST_STRETCH);
        stretch = clamp(wanted.x / (factor * middle_hub(car).x), 1 / MOST_STRETCH, widest);
    }
    struct vec shift = vec_along(wanted, middle_hub(car), -factor);
    /* A body over larger wheels than the game's would sink into the road. */
    shift.y = larger(shift.y, old->low.y - factor * own.low.y);
    shift.x = 0;
    place_car(car, (struct vec){factor * stretch, factor, factor}, shift);
    car_model_tell(m, car);
    voice_note(&m->voice,
               "fit: around the donor's wheels, at %s%% of its width; its own are left out",
               real_text(100 * stretch, 0).text);
    tell_of_misfit(m, car, hubs);
}

static void fit_bounds(struct making *m, struct car_model *car, const struct bounds *old)
{
    struct bounds own = model_bounds(&car->model, BODY_GROUP);
    place_car(car, (struct vec){1, 1, 1},
              (struct vec){0, old->low.y - own.low.y, bounds_middle(old).z});
    car_model_tell(m, car);
    if (car->has_wheels)
        voice_note(&m->voice, "fit: in the place of the donor's body, since no brake calipers tell "
                              "where its wheels are; the model's own are left out");
    else
        voice_warn(&m->voice, "found no wheels, so all is body and the arches may not fit the "
                              "game's; name their nodes with --wheels, or see --forward and --up");
}

static bool measure_donor(struct making *m, const struct variant *variant, struct bounds *bounds)
{
    struct arena_mark mark = m->pool.arena->top;
    struct model old;
    if (!variant_model(m, variant->layers, &old))
        return false;
    *bounds = model_bounds(&old, ANY_GROUP);
    if (!(bounds_size(bounds).z > LEAST_WHEELBASE))
        *bounds = (struct bounds){{0, 0, -USUAL_LENGTH / 2}, {0, 0, USUAL_LENGTH / 2}};
    arena_rewind(m->pool.arena, mark);
    return true;
}

bool take_fitted_body(struct making *m, const struct variant *variant, struct model *body)
{
    struct bounds old;
    struct car_model car;
    if (!measure_donor(m, variant, &old) || !car_model_take(m, bounds_size(&old).z, 0, &car))
        return false;
    struct bounds own = model_bounds(&car.model, BODY_GROUP);
    if (own.low.x > own.high.x)
        return making_refuse(m, "the model has wheels but no body; see --wheels and --without");
    struct vec hubs[2];
    if (car.has_wheels && find_hubs(m->edit.file->root, hubs))
        fit_arches(m, &car, hubs, &old);
    else
        fit_bounds(m, &car, &old);

    *body = car.model;
    bool *stays = pool_take(&m->pool, body->count, sizeof *stays);
    if (!stays)
        return false;
    for (uint32_t t = 0; t < body->count; t++)
        stays[t] = body->triangles[t].group == BODY_GROUP;
    model_keep(body, stays);
    own = model_bounds(body, ANY_GROUP);
    return (vec_length(bounds_size(&own)) > SMALLEST &&
            larger(vec_length(own.low), vec_length(own.high)) < FURTHEST) ||
           making_refuse(m, "fitted to this donor, the body would be over 1000 m or under 1 cm in "
                            "size; see --wheels, --without and --length");
}
