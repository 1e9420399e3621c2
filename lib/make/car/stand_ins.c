/* The simple shapes that stand in for a car's body: its proxies and its shadows. */
#include "make/car/new_car.h"
#include "make/model/outline.h"
#include "make/model/rays.h"
#include "make/model/ribs.h"
#include "make/shape.h"
#include "scene/car_scene.h"
#include "scene/pod_mesh.h"

enum {
    STATIONS = 6,
    SHADOW_CORNERS = 12
};

#define SHADOW_GAP (1.0 / 1024) /* a shadow that is not below the body does not tell the ground */
#define UNSEEN_COLOR 0x303030

static podfmt_face plain_face(const struct car *car, uint32_t rgb)
{
    return (podfmt_face){.material = car->name,
                         .shading = PODFMT_SHADING_FLAT,
                         .paint = rgb,
                         .flags = PODFMT_FACE_DRAWN};
}

/* Proxies. They are skinned over ribs. */

struct hull {
    const struct model *body;
    struct bounds bounds;
    struct rays rays;
    struct ribs ribs;
};

/* The mean of what is seen of the body through a polygon. */
static uint32_t color_behind(const struct hull *hull, const struct vec *corners, size_t count)
{
    struct vec middle = {0, 0, 0}, normal = {0, 0, 0}, sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        middle = vec_along(middle, corners[i], 1 / (double)count);
        normal = vec_add(normal, vec_normal(corners[0], corners[i], corners[(i + 1) % count]));
    }
    double size = vec_length(bounds_size(&hull->bounds)), hits = 0;
    normal = vec_unit(normal);
    for (size_t i = 0; i < 3 * count; i++) {
        struct vec spot = vec_between(middle, corners[i / 3], 0.2 + 0.3 * (double)(i % 3));
        struct ray ray = {vec_along(spot, normal, size), vec_scale(normal, -1), 2 * size, ANY_GROUP,
                          false};
        struct hit hit;
        float rgba[4];
        if (!rays_cast(&hull->rays, &ray, &hit))
            continue;
        model_color(hull->body, &hull->body->triangles[hit.triangle], hit.shares, rgba);
        sum = vec_add(sum, vec_of_floats(rgba));
        hits++;
    }
    if (hits == 0)
        return UNSEEN_COLOR;
    sum = vec_scale(sum, 255 / hits);
    return (uint32_t)round(sum.x) << 16 | (uint32_t)round(sum.y) << 8 | (uint32_t)round(sum.z);
}

static void add_polygon(struct car_mesh *mesh, const struct vec *at, size_t count, uint32_t rgb)
{
    for (size_t i = 2; i < count; i++)
        car_mesh_add(mesh, (struct model_corner[]){{.at = at[0]}, {.at = at[i - 1]}, {.at = at[i]}},
                     plain_face(mesh->m->edit.file->root, rgb));
}

static void skin_hull(const struct hull *hull, struct car_mesh *mesh)
{
    struct vec tail[RIB_SIDES];
    for (size_t i = 0; i < RIB_SIDES; i++) {
        size_t next = (i + 1) % RIB_SIDES;
        tail[i] = hull->ribs.corners[0][RIB_SIDES - 1 - i];
        for (size_t rib = 1; rib < hull->ribs.count; rib++) {
            const struct vec *rear = hull->ribs.corners[rib - 1], *front = hull->ribs.corners[rib];
            const struct vec quad[4] = {rear[i], rear[next], front[next], front[i]};
            add_polygon(mesh, quad, 4, color_behind(hull, quad, 4));
        }
    }
    const struct vec *nose = hull->ribs.corners[hull->ribs.count - 1];
    add_polygon(mesh, tail, RIB_SIDES, color_behind(hull, tail, RIB_SIDES));
    add_polygon(mesh, nose, RIB_SIDES, color_behind(hull, nose, RIB_SIDES));
}

/* The spheres that the proxy is hit by go from its old box to the new bounds. */
static void carry_contacts(struct making *m, struct solid *solid, const struct bounds *to)
{
    struct vec center = pod_point(solid->box.center), half = pod_point(solid->box.extent);
    const struct bounds from = {vec_sub(center, half), vec_add(center, half)};
    double growth = bounds_size(to).x / (2 * half.x);
    struct contact *contacts = solid->contacts.items;
    for (uint32_t i = 0; half.x > SAME_PLACE && i < solid->contacts.count; i++) {
        struct contact made = contacts[i];
        struct vec place = bounds_carry(&from, to, pod_point(made.center));
        if (fx_of_vec(pod_from_scene(place), &made.center) &&
            fx_of_real(growth * made.radius / PODFMT_FX_ONE, &made.radius))
            edit_store(&m->edit, &contacts[i], &made, sizeof made);
    }
}

static void store_proxies(struct making *m, const struct model *body)
{
    struct car *car = m->edit.file->root;
    struct hull hull = {body, .bounds = model_bounds(body, ANY_GROUP)};
    ribs_around(&hull.ribs, body, STATIONS, false);
    rays_start(&hull.rays, &m->pool, body, 0);
    struct car_mesh mesh = car_mesh_start(m);
    for (uint32_t i = 0; i < COUNT_OF(car->proxies); i++) {
        struct solid *solid = &car->proxies[i].solid;
        skin_hull(&hull, &mesh);
        carry_contacts(m, solid, &hull.bounds);
        car_mesh_store(&mesh, &solid->mesh, &solid->box, solid->named_faces != 0);
    }
}

bool build_proxies(struct making *m)
{
    if (!voice_progress(&m->voice, "building the proxies and shadows", 0.9))
        return false;
    podfmt_options options = options_to_keep(m->options);
    options.body_set = 0;
    options.twin = m->scene ? NULL : m->options->twin; /* a donor's twin is not this car's */
    podfmt_scene *scene = podfmt_scene_new(m->edit.file, &options, &m->edit.error);
    struct model body;
    if (scene && model_of_scene(&m->pool, scene, "wheel_*", &body)) {
        if (body.count > 0)
            store_proxies(m, &body);
        else
            making_refuse(m, "the car has no body to build its proxies and shadows from");
    }
    podfmt_scene_free(scene);
    return making_ok(m);
}

/* Shadows */

/* Seen from above, in POD's axes: x is forward and y is left. */
static void outline_from_above(const struct body_set *body, struct outline *outline)
{
    outline_start(outline);
    for (size_t i = 0; i < PIECES; i++) {
        const struct list *vertices = &body->pieces[i].mesh.vertices;
        for (uint32_t v = 0; v < vertices->count; v++) {
            struct vec at = vec_of_fx(((const podfmt_vec3 *)vertices->items)[v]);
            outline_add(outline, at.x, at.y);
        }
    }
    outline_close(outline, SHADOW_CORNERS);
}

/* The corners of what lies before `middle`, if `end` is 1; behind it, if -1; or all, if 0. */
static size_t clip_outline(const struct outline *outline, double middle, double end,
                           struct vec corners[SHADOW_CORNERS + 2])
{
    size_t count = 0;
    for (uint32_t i = 0; i < outline->count && count <= SHADOW_CORNERS; i++) {
        struct vec a = outline->corners[i], b = outline->corners[(i + 1) % outline->count];
        double here = (a.x - middle) * end, there = (b.x - middle) * end;
        if (here >= 0)
            corners[count++] = a;
        if (here * there < 0)
            corners[count++] = vec_between(a, b, here / (here - there));
    }
    return count;
}

bool build_shadows(struct making *m, double ground)
{
    struct car *car = m->edit.file->root;
    struct bounds bounds = body_bounds(&car->body_sets[0]);
    uint32_t shadows = car_shadow_count(&m->edit.file->layout);
    struct car_mesh mesh = car_mesh_start(m);
    for (uint32_t i = 0; i < shadows && making_ok(m); i++) {
        struct outline outline;
        outline_from_above(&car->body_sets[i < 2 ? 0 : BODY_SETS - 1], &outline);
        struct vec corners[SHADOW_CORNERS + 2];
        double end = shadows == 1 ? 0 : i % 2 ? 1 : -1;
        size_t count = clip_outline(&outline, bounds_middle(&bounds).z, end, corners);
        for (size_t n = 0; n < count; n++) {
            corners[n].z = smaller(ground, bounds.low.y - SHADOW_GAP);
            corners[n] = scene_from_pod(corners[n]);
        }
        add_polygon(&mesh, corners, count, 0);
        car_mesh_store(&mesh, &car->shadows[i], NULL, car->named_faces != 0);
    }
    return making_ok(m);
}

void rebuild_car(struct making *m)
{
    double ground = car_ground(m->edit.file->root);
    if (build_proxies(m) && build_shadows(m, ground))
        voice_note(&m->voice, "rebuilt the proxies and the shadows");
}
