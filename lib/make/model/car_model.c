/* Turns, sizes and stands a car. */
#include "make/model/car_model.h"

#include "core/number.h"

#define LONGEST 1000.0 /* meters, on any axis */
#define SHORTEST 0.01

static bool says(const podfmt_node *node, const char *words)
{
    return name_has_word(node->name, words) || name_has_word(node->path, words);
}

bool is_named_wheel(const podfmt_node *node)
{
    return says(node, "wheel,wheels,tire,tires,tyre,tyres,rim,rims") &&
           !says(node, "steering,steer,spare,arch,arches,well,wells,house");
}

/* 1 for a front wheel, -1 for a rear one, and 0 if the name does not say. */
static int end_by_name(const char *name)
{
    return name_has_word(name, "front,fl,fr,lf,rf") -
           name_has_word(name, "rear,back,rl,rr,lr,bl,br,lb,rb");
}

/* Of all wheels that are named as such, and of those named as front and rear ones. */
struct named_bounds {
    struct bounds all, front, rear;
};

static struct named_bounds bounds_by_name(const struct model *model, const char *listed)
{
    struct named_bounds named = {NO_BOUNDS, NO_BOUNDS, NO_BOUNDS};
    bool is_wheel = false;
    int end = 0;
    for (uint32_t t = 0; t < model->count; t++) {
        const struct model_triangle *triangle = &model->triangles[t];
        const podfmt_node *node = &model->nodes[triangle->node];
        if (t == 0 || triangle->node != triangle[-1].node) {
            is_wheel = listed ? node_is_listed(node, listed) : is_named_wheel(node);
            end = end_by_name(node->name) ? end_by_name(node->name) : end_by_name(node->path);
        }
        for (size_t i = 0; i < 3 && is_wheel; i++) {
            bounds_add(&named.all, triangle->corners[i].at);
            if (end)
                bounds_add(end > 0 ? &named.front : &named.rear, triangle->corners[i].at);
        }
    }
    return named;
}

static bool holds_any(const struct bounds *bounds)
{
    return bounds->low.x <= bounds->high.x;
}

static struct vec without_axis(struct vec a, int axis)
{
    if (axis == NO_AXIS)
        return a;
    return vec_along(a, axis_vector(axis), -vec_dot(a, axis_vector(axis)));
}

/* The wheels spread furthest along the car, and least upward, where the rest of it lies. */
static bool guess_axes(const struct model *model, const char *listed, struct axes *axes)
{
    struct named_bounds named = bounds_by_name(model, listed);
    struct bounds whole = model_bounds(model, ANY_GROUP);
    if (!holds_any(&named.front) && !holds_any(&named.rear))
        return false;
    struct vec ahead = vec_sub(bounds_middle(holds_any(&named.front) ? &named.front : &whole),
                               bounds_middle(holds_any(&named.rear) ? &named.rear : &whole));
    bool both = holds_any(&named.front) && holds_any(&named.rear);
    int along = axis_of(without_axis(both ? ahead : bounds_size(&whole), axes->up)) % 3;
    struct axes before = *axes;
    if (axes->forward == NO_AXIS)
        axes->forward = along + (vec_dot(ahead, axis_vector(along)) < 0 ? 3 : 0);

    struct vec spread = without_axis(bounds_size(&named.all), axes->forward);
    int across = axis_of(spread), up = 3 - across - axes->forward % 3;
    if (axes->up == NO_AXIS && across != axes->forward % 3 &&
        vec_dot(spread, axis_vector(across)) > 1.3 * vec_dot(spread, axis_vector(up))) {
        struct vec above = vec_sub(bounds_middle(&whole), bounds_middle(&named.all));
        double noise = 0.01 * vec_dot(spread, axis_vector(up));
        axes->up = up + (vec_dot(above, axis_vector(up)) < -noise ? 3 : 0);
    }
    return before.forward != axes->forward;
}

static bool turn(struct making *m, struct model *model)
{
    struct axes axes = chosen_axes(m->options);
    const char *why = axes.forward != NO_AXIS ? "as chosen" : "as is usual; see --forward and --up";
    if (guess_axes(model, podfmt_options_chosen(m->options, "wheels"), &axes))
        why = "by the names of its wheels";
    return model_turn(m, model, &axes) &&
           voice_note(&m->voice, "axes: the model faces %s with %s up, %s", axis_name(axes.forward),
                      axis_name(axes.up), why);
}

/* A flat node at the bottom that alone makes the model as wide as it is. */
static bool is_floor(const struct model *model, uint32_t node, const struct bounds *whole)
{
    struct bounds own = NO_BOUNDS, rest = NO_BOUNDS;
    for (size_t i = 0; i < 3 * (size_t)model->count; i++) {
        const struct model_triangle *triangle = &model->triangles[i / 3];
        bounds_add(triangle->node == node ? &own : &rest, triangle->corners[i % 3].at);
    }
    return holds_any(&rest) && own.high.y - whole->low.y < 0.2 * bounds_size(whole).y &&
           bounds_size(&rest).x < 0.85 * bounds_size(whole).x;
}

static bool warn_of_floor(struct making *m, const struct model *model, const struct bounds *whole)
{
    size_t leftmost = 0;
    while (model->triangles[leftmost / 3].corners[leftmost % 3].at.x < whole->high.x)
        leftmost++;
    uint32_t node = model->triangles[leftmost / 3].node;
    return is_floor(model, node, whole) &&
           voice_warn(&m->voice, "the node \"%.100s\" looks like a floor; --without leaves it out",
                      model->nodes[node].name);
}

static bool resize(struct making *m, struct model *model, double length, double *factor)
{
    struct bounds bounds = model_bounds(model, ANY_GROUP);
    struct vec size = bounds_size(&bounds);
    if (choice_numbers(m->options, "length") && choice_numbers(m->options, "scale")) {
        error_of_choice(&m->edit.error, "scale", "and --length both set the size; give only one");
        return false;
    }
    if (size.z < 1e-3 * vec_length(size))
        return making_refuse(m, "the model is flat from front to rear; see --forward and --up");
    *factor =
        choice_number(m->options, "scale", choice_number(m->options, "length", length) / size.z);
    if (vec_length(size) * *factor > LONGEST || size.z * *factor < SHORTEST)
        return making_refuse(m, "the car would be over 1000 m or under 1 cm in size; see --length, "
                                "--scale and --without");
    if (!warn_of_floor(m, model, &bounds) && (size.x > size.z || size.y > size.z))
        voice_warn(&m->voice,
                   "the car is %s than it is long; turn it with --forward and --up, or "
                   "leave out a floor with --without",
                   size.x > size.y ? "wider" : "higher");
    model_scale(model, *factor, vec_scale(bounds_middle(&bounds), -*factor));
    return making_ok(m);
}

/* On its wheels' circles, which the corners of a coarse one may not reach at the bottom. */
static void stand(struct car_model *car, double ground)
{
    struct vec foot = {0, model_bounds(&car->model, ANY_GROUP).low.y, 0};
    for (size_t i = 0; i < MODEL_WHEELS && car->has_wheels; i++) {
        foot.x += car->wheels[i].center.x / MODEL_WHEELS;
        foot.y = smaller(foot.y, car->wheels[i].center.y - car->wheels[i].radius);
    }
    struct vec shift = {-foot.x, ground - foot.y, 0};
    model_scale(&car->model, 1, shift);
    for (size_t i = 0; i < MODEL_WHEELS; i++)
        car->wheels[i].center = vec_add(car->wheels[i].center, shift);
}

bool car_model_take(struct making *m, double length, double ground, struct car_model *car)
{
    *car = (struct car_model){0};
    if (!model_take(m, &car->model) || !check_listed_nodes(m, "wheels") || !turn(m, &car->model) ||
        !resize(m, &car->model, length, &car->factor) ||
        !voice_progress(&m->voice, "finding the wheels", 0.05))
        return false;
    car->has_wheels = find_wheels(m, car);
    stand(car, ground);
    return making_ok(m);
}

bool car_model_tell(struct making *m, const struct car_model *car)
{
    struct bounds bounds = model_bounds(&car->model, ANY_GROUP);
    struct vec size = bounds_size(&bounds);
    voice_note(&m->voice, "size: %s m long, %s m wide and %s m high, at %s times the model's",
               real_text(size.z, 2).text, real_text(size.x, 2).text, real_text(size.y, 2).text,
               real_text(car->factor, car->factor < 0.1 ? 6 : 3).text);
    if (!car->has_wheels)
        return making_ok(m);
    const struct model_wheel *front = &car->wheels[0], *rear = &car->wheels[1];
    voice_note(&m->voice, "wheels: found %s; radius %s m in front and %s m behind, wheelbase %s m",
               car->has_wheels, real_text(front->radius, 2).text, real_text(rear->radius, 2).text,
               real_text(front->center.z - rear->center.z, 2).text);
    double gap =
        smaller(front->center.y - front->radius, rear->center.y - rear->radius) - bounds.low.y;
    if (gap > 0.1 * front->radius)
        voice_warn(&m->voice,
                   "the body reaches %s m below the wheels; leave out a floor or a collider with "
                   "--without",
                   real_text(gap, 2).text);
    return making_ok(m);
}
