/* Finds a car's wheels. Names, or else shapes, give a cylinder for each. Then every loose piece
 * that lies in a cylinder belongs to that wheel: tire, rim and nuts alike. */
#include "make/model/car_model.h"
#include "make/model/outline.h"

#define LEAST_ROUNDNESS 0.72 /* of its circle, a pentagon fills 0.76 and a square 0.64 */
#define MOST_STEERING 0.75   /* the cosine of the angle */

struct cylinder {
    struct vec center, axle; /* the axle is level, and of length 1 */
    double radius, width, roundness;
};

/* The triangles of one bunch are chained. A link is a triangle plus 1, or 0 at the end. */
struct search {
    struct pool *pool;
    struct model *model;
    struct bounds bounds;
    uint32_t *next;
    struct cylinder found[MODEL_WHEELS]; /* of radius 0 until then */
};

static size_t wheel_at(struct vec place)
{
    return (place.x > 0 ? 2u : 0u) + (place.z < 0 ? 1u : 0u);
}

static double off_axle(const struct cylinder *c, struct vec point)
{
    return vec_length(vec_cross(vec_sub(point, c->center), c->axle));
}

/* Measuring */

static void outline_of(const struct search *s, uint32_t link, struct vec x, struct vec y,
                       struct outline *outline)
{
    outline_start(outline);
    for (; link; link = s->next[link - 1]) {
        for (size_t i = 0; i < 3; i++) {
            struct vec at = s->model->triangles[link - 1].corners[i].at;
            outline_add(outline, vec_dot(at, x), vec_dot(at, y));
        }
    }
    outline_close(outline, OUTLINE_DIRECTIONS);
}

static double width_along(const struct outline *outline, struct vec direction)
{
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (uint32_t i = 0; i < outline->count; i++) {
        low = smaller(low, vec_dot(outline->corners[i], direction));
        high = larger(high, vec_dot(outline->corners[i], direction));
    }
    return high - low;
}

/* Models are often shown with their front wheels steered. Such a one is thinnest along its axle. */
static struct vec axle_of(const struct search *s, uint32_t link)
{
    struct outline top;
    struct vec best = {1, 0, 0};
    outline_of(s, link, best, (struct vec){0, 0, 1}, &top);
    double thinnest = 0.85 * width_along(&top, best);
    for (uint32_t i = 0; i < top.count; i++) {
        struct vec edge = vec_unit(vec_sub(top.corners[(i + 1) % top.count], top.corners[i]));
        struct vec across = vec_scale((struct vec){edge.y, -edge.x, 0}, edge.y < 0 ? -1 : 1);
        if (across.x > MOST_STEERING && width_along(&top, across) < thinnest) {
            thinnest = width_along(&top, across);
            best = across;
        }
    }
    return (struct vec){best.x, 0, best.y};
}

static struct cylinder measure(const struct search *s, uint32_t link)
{
    struct cylinder c = {.axle = axle_of(s, link)};
    struct vec up = {0, 1, 0}, ahead = vec_cross(c.axle, up), middle;
    struct outline side;
    outline_of(s, link, ahead, up, &side);
    double area = outline_area(&side, &middle), low = HUGE_VAL, high = -HUGE_VAL;
    if (side.count == 0)
        return c;
    for (uint32_t i = 0; i < side.count; i++)
        c.radius = larger(c.radius, vec_distance(side.corners[i], middle));
    c.center = vec_along(vec_scale(ahead, middle.x), up, middle.y);
    c.roundness = area / (PI * c.radius * c.radius);
    /* The width is the tire's, without a shaft that sticks out. */
    for (; link; link = s->next[link - 1]) {
        for (size_t i = 0; i < 3; i++) {
            struct vec at = s->model->triangles[link - 1].corners[i].at;
            if (off_axle(&c, at) > 0.6 * c.radius) {
                low = smaller(low, vec_dot(at, c.axle));
                high = larger(high, vec_dot(at, c.axle));
            }
        }
    }
    c.center = vec_along(c.center, c.axle, (low + high) / 2);
    c.width = high - low;
    return c;
}

/* Bunches */

/* 0 on the right of `middle`, 1 on the left, and -1 across it. */
static int side_of(const struct model_triangle *triangle, double middle)
{
    int left = 0;
    for (size_t i = 0; i < 3; i++)
        left += triangle->corners[i].at.x > middle;
    return left == 3 ? 1 : left == 0 ? 0 : -1;
}

static void chain(struct search *s, uint32_t *first, uint32_t triangle)
{
    s->next[triangle] = *first;
    *first = triangle + 1;
}

/* The first link for each label below `count`, on the right and then on the left. */
static uint32_t *chain_by_label(struct search *s, const uint32_t *labels, uint32_t count)
{
    uint32_t *firsts = pool_take(s->pool, 2 * (uint64_t)count, sizeof *firsts);
    for (uint32_t t = 0; firsts && t < s->model->count; t++) {
        int side = side_of(&s->model->triangles[t], 0);
        if (side >= 0)
            chain(s, &firsts[2 * (size_t)labels[t] + (size_t)side], t);
    }
    return firsts;
}

/* Labels the triangles that hang together within one node, and maybe within one material. */
static uint32_t *label_pieces(struct search *s, bool by_material, uint32_t *count)
{
    struct model *model = s->model;
    for (uint32_t t = 0; t < model->count; t++) {
        struct model_triangle *triangle = &model->triangles[t];
        triangle->group = triangle->node + by_material * model->node_count * triangle->material;
    }
    const uint32_t *points = model_weld(s->pool, model, count);
    for (uint32_t t = 0; t < model->count; t++)
        model->triangles[t].group = BODY_GROUP;
    return find_parts(s->pool, points, model->count, *count);
}

/* By name */

static bool is_car_like(const struct cylinder found[MODEL_WHEELS])
{
    for (size_t end = 0; end < 2; end++) {
        const struct cylinder *right = &found[end], *left = &found[2 + end];
        double radius = smaller(right->radius, left->radius);
        if (!(fabs(right->radius - left->radius) < 0.2 * radius &&
              fabs(right->center.z - left->center.z) < radius))
            return false;
    }
    return true;
}

static bool find_by_name(struct search *s, const char *listed)
{
    const struct model *model = s->model;
    bool *named = pool_take(s->pool, model->node_count, sizeof *named);
    if (!named)
        return false;
    for (uint32_t i = 0; i < model->node_count; i++)
        named[i] =
            listed ? node_is_listed(&model->nodes[i], listed) : is_named_wheel(&model->nodes[i]);
    struct bounds all = NO_BOUNDS;
    for (uint32_t t = 0; t < model->count; t++)
        if (named[model->triangles[t].node])
            bounds_add(&all, triangle_middle(&model->triangles[t]));

    uint32_t firsts[MODEL_WHEELS] = {0};
    struct vec middle = bounds_middle(&all);
    for (uint32_t t = 0; t < model->count; t++) {
        const struct model_triangle *triangle = &model->triangles[t];
        if (named[triangle->node] && side_of(triangle, middle.x) >= 0)
            chain(s, &firsts[wheel_at(vec_sub(triangle_middle(triangle), middle))], t);
    }
    bool fit = true;
    for (size_t i = 0; i < MODEL_WHEELS; i++) {
        s->found[i] = measure(s, firsts[i]);
        fit &= s->found[i].roundness > (listed ? 0 : 0.6);
    }
    double wheelbase = s->found[0].center.z - s->found[1].center.z;
    return fit && wheelbase > 0.9 * (s->found[0].radius + s->found[1].radius) &&
           (listed || is_car_like(s->found));
}

/* By shape */

/* A quick test by the bounds: about as high as long, on the ground, and out at the side. */
static bool may_be_wheel(const struct search *s, uint32_t link)
{
    struct bounds bounds = NO_BOUNDS;
    for (; link; link = s->next[link - 1])
        for (size_t i = 0; i < 3; i++)
            bounds_add(&bounds, s->model->triangles[link - 1].corners[i].at);
    struct vec size = bounds_size(&bounds), car = bounds_size(&s->bounds);
    return size.y > 0.03 * car.z && size.y < 0.55 * car.z && fabs(size.z - size.y) < 0.3 * size.y &&
           bounds.low.y - s->bounds.low.y < 0.25 * size.y &&
           larger(bounds.high.x, -bounds.low.x) > 0.2 * car.x;
}

/* A tire goes before its rim, and of three axles the outer two win. */
static double merit_of(const struct cylinder *c)
{
    return c->radius + 0.1 * fabs(c->center.z) + 0.01 * c->width;
}

static void try_bunches(struct search *s, const uint32_t *labels, uint32_t count)
{
    const uint32_t *firsts = chain_by_label(s, labels, count);
    for (size_t i = 0; firsts && i < 2 * (size_t)count; i++) {
        if (!may_be_wheel(s, firsts[i]) || !pool_work(s->pool, 10000))
            continue;
        struct cylinder c = measure(s, firsts[i]), *best = &s->found[wheel_at(c.center)];
        if (c.roundness > LEAST_ROUNDNESS && merit_of(&c) > merit_of(best))
            *best = c;
    }
}

static bool find_by_shape(struct search *s, const uint32_t *pieces, uint32_t piece_count)
{
    for (size_t i = 0; i < MODEL_WHEELS; i++)
        s->found[i] = (struct cylinder){0};
    uint32_t part_count, *parts = label_pieces(s, false, &part_count);
    try_bunches(s, parts, part_count);
    try_bunches(s, pieces, piece_count);
    for (uint32_t t = 0; parts && t < s->model->count; t++)
        parts[t] = s->model->triangles[t].node;
    try_bunches(s, parts, s->model->node_count);
    return is_car_like(s->found);
}

/* Gathering */

static bool lies_in(const struct cylinder *c, const struct model_triangle *triangle, bool any_depth)
{
    for (size_t i = 0; i < 3; i++) {
        struct vec at = triangle->corners[i].at;
        double depth = fabs(vec_dot(vec_sub(at, c->center), c->axle));
        if (off_axle(c, at) > 1.03 * c->radius ||
            (!any_depth && depth > c->width / 2 + 0.5 * c->radius))
            return false;
    }
    return true;
}

static void set_straight(const struct cylinder *c, struct model_triangle *triangle)
{
    struct vec up = {0, 1, 0};
    const struct frame steered = {.x = c->axle, .y = up, .z = vec_cross(c->axle, up)};
    for (size_t i = 0; i < 3; i++) {
        struct model_corner *corner = &triangle->corners[i];
        corner->at = vec_add(c->center, frame_turn_back(&steered, vec_sub(corner->at, c->center)));
        corner->normal = frame_turn_back(&steered, corner->normal);
    }
}

static void gather(struct search *s, uint32_t first, uint32_t wheel)
{
    const struct cylinder *c = &s->found[wheel];
    struct model_triangle *triangles = s->model->triangles;
    for (uint32_t link = first; link; link = s->next[link - 1])
        if (!lies_in(c, &triangles[link - 1], true))
            return;
    /* A brake's caliper lies in the wheel, but does not turn with it. */
    if (!first ||
        name_has_word(s->model->nodes[triangles[first - 1].node].name, "caliper,calipers"))
        return;
    for (uint32_t link = first; link; link = s->next[link - 1]) {
        struct model_triangle *triangle = &triangles[link - 1];
        if (triangle->group == BODY_GROUP && lies_in(c, triangle, false)) {
            triangle->group = FIRST_WHEEL_GROUP + wheel;
            set_straight(c, triangle);
        }
    }
}

const char *find_wheels(struct making *m, struct car_model *car)
{
    struct arena_mark mark = m->pool.arena->top;
    struct search s = {&m->pool, &car->model, model_bounds(&car->model, ANY_GROUP),
                       .next = pool_take(&m->pool, car->model.count, sizeof *s.next)};
    const char *listed = podfmt_options_chosen(m->options, "wheels"), *how = NULL;
    uint32_t count, *pieces = label_pieces(&s, true, &count);
    if (find_by_name(&s, listed))
        how = listed ? "in the nodes of --wheels" : "by their names";
    else if (listed && making_ok(m))
        error_of_choice(&m->edit.error, "wheels",
                        "names nodes that are not four wheels, one at each corner; name all four, "
                        "and see --forward and --up");
    else if (find_by_shape(&s, pieces, count))
        how = "by their shape";

    const uint32_t *firsts = how ? chain_by_label(&s, pieces, count) : NULL;
    for (uint32_t wheel = 0; firsts && wheel < MODEL_WHEELS; wheel++) {
        for (size_t i = 0; i < 2 * (size_t)count; i++)
            gather(&s, firsts[i], wheel);
        car->wheels[wheel] = (struct model_wheel){s.found[wheel].center, s.found[wheel].radius};
    }
    arena_rewind(m->pool.arena, mark);
    return firsts ? how : NULL;
}
