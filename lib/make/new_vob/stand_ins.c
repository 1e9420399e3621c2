/* The simple shapes that stand in for a body: its shadow mesh, which is skinned over ribs, and its
 * collision hull, which is drawn around their corners. Both are their own mirror images. */
#include "make/model/ribs.h"
#include "make/new_vob/new_vob.h"

enum {
    /* Between two ribs, and at both ends together. */
    DRAWN_BAY = 12,
    STORED_BAY = 8,
    ENDS = 8,
    MOST_SHADOW_TRIANGLES = ENDS + DRAWN_BAY * (MOST_RIBS - 1),
    FEWEST_RIBS = 3,
    LEAST_HULL = 20
};

/* Of the triangles in the game's own cars. A file's variants together have more. */
struct counts {
    uint32_t least[LODS], most[LODS];
};

static const struct counts as_stored = {{0, 85, 17}, {0, 132, 26}};
static const struct counts as_drawn = {{0, 132, 26}, {0, 264, 36}};

#define AERIAL 0.001 /* of the body's area */
#define CORE 0.02    /* of the body's size */

/* As many as the donor had, if it had any. */
static double allowed(const uint32_t old[LODS], const struct counts *game, size_t lod)
{
    return old[lod] ? smaller(old[lod], game->most[lod]) : game->least[lod];
}

/* An aerial must not lift the roof, so the highest little of the body is left out. */
static struct model without_aerials(struct pool *pool, const struct model *body)
{
    struct model solid = *body;
    struct ranked *order = pool_take(pool, body->count, sizeof *order);
    solid.triangles = pool_take(pool, body->count, sizeof *solid.triangles);
    solid.count = 0;
    if (!solid.triangles)
        return solid;
    double spare = 0;
    for (uint32_t t = 0; t < body->count; t++) {
        const struct model_corner *c = body->triangles[t].corners;
        order[t] = (struct ranked){larger(larger(c[0].at.y, c[1].at.y), c[2].at.y), t};
        spare += AERIAL * vec_length(triangle_normal(&body->triangles[t]));
    }
    sort_ranked(order, body->count);
    for (uint32_t i = 0; i < body->count; i++) {
        spare -= vec_length(triangle_normal(&body->triangles[order[i].index]));
        if (spare <= 0)
            solid.triangles[solid.count++] = body->triangles[order[i].index];
    }
    return solid;
}

/* From afar, the game may draw the shadow mesh in the body's place. */
static struct vob_chain mean_color(const struct model *body)
{
    struct vec sum = {0, 0, 0};
    double all = 0;
    for (uint32_t t = 0; t < body->count; t++) {
        double area = vec_length(triangle_normal(&body->triangles[t]));
        float rgba[4];
        model_color(body, &body->triangles[t], (const double[]){0.4, 0.3, 0.3}, rgba);
        sum = vec_along(sum, vec_of_floats(rgba), area);
        all += area;
    }
    sum = vec_scale(sum, 255 / larger(all, 1e-12));
    return (struct vob_chain){{{(uint8_t)sum.x, (uint8_t)sum.y, (uint8_t)sum.z}, .name = "shadow"},
                              .cutouts = {{.width = 1, .height = 1}, {.width = 1, .height = 1}}};
}

static void add_quad(struct model *mesh, struct vec a, struct vec b, struct vec c, struct vec d)
{
    mesh->triangles[mesh->count++] =
        (struct model_triangle){.corners = {{.at = a}, {.at = b}, {.at = c}}};
    mesh->triangles[mesh->count++] =
        (struct model_triangle){.corners = {{.at = a}, {.at = c}, {.at = d}}};
}

static void skin_ribs(const struct ribs *ribs, struct model *mesh)
{
    for (uint32_t rib = 1; rib < ribs->count; rib++) {
        const struct vec *rear = ribs->corners[rib - 1], *front = ribs->corners[rib];
        for (size_t i = 0; i < RIB_SIDES; i++) {
            size_t next = (i + 1) % RIB_SIDES;
            /* The right side is split the other way, so that it mirrors the left. */
            if (i == 2 || i == 3)
                add_quad(mesh, rear[next], front[next], front[i], rear[i]);
            else
                add_quad(mesh, rear[i], rear[next], front[next], front[i]);
        }
    }
    const struct vec *tail = ribs->corners[0], *nose = ribs->corners[ribs->count - 1];
    add_quad(mesh, tail[3], tail[2], tail[1], tail[0]);
    add_quad(mesh, tail[0], tail[5], tail[4], tail[3]);
    add_quad(mesh, nose[0], nose[1], nose[2], nose[3]);
    add_quad(mesh, nose[3], nose[4], nose[5], nose[0]);
}

static void shape_shadow(const struct variant *variant, const struct model *body,
                         struct model *mesh)
{
    double bays = smaller((allowed(variant->drawn, &as_drawn, LOD_SHADOW) - ENDS) / DRAWN_BAY,
                          (allowed(variant->stored, &as_stored, LOD_SHADOW) - ENDS) / STORED_BAY);
    struct ribs ribs;
    ribs_around(&ribs, body, (uint32_t)larger(bays + 1, FEWEST_RIBS), true);
    skin_ribs(&ribs, mesh);
}

/* A hull of few corners lies within the body, so it is stretched to reach as far. */
static void stretch_to(struct model *hull, const struct bounds *to)
{
    struct bounds from = model_bounds(hull, ANY_GROUP);
    for (size_t i = 0; i < 3 * (size_t)hull->count; i++) {
        struct vec *at = &hull->triangles[i / 3].corners[i % 3].at;
        *at = bounds_carry(&from, to, *at);
    }
}

/* Like the game's own, it takes in wheels that stand free of the body. */
static void shape_hull(const struct vob *vob, const struct variant *variant,
                       const struct model *body, struct model *mesh)
{
    struct ribs ribs;
    ribs_around(&ribs, body, MOST_RIBS, true);
    struct vec points[MOST_RIBS * RIB_SIDES + 2];
    uint32_t count = find_hubs(vob, points) ? 2 : 0;
    for (uint32_t i = 0; i < ribs.count * RIB_SIDES; i++)
        points[count++] = ribs.corners[i / RIB_SIDES][i % RIB_SIDES];
    struct bounds all = NO_BOUNDS;
    struct vec middle = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        bounds_add(&all, points[i]);
        bounds_add(&all, vec_mirror(points[i]));
        middle = vec_along(middle, (struct vec){0, points[i].y, points[i].z}, 1.0 / count);
    }
    double half = CORE * vec_length(bounds_size(&all));
    const struct bounds core = {vec_sub(middle, (struct vec){half, half, half}),
                                vec_add(middle, (struct vec){half, half, half})};
    bounds_add(&all, core.low);
    bounds_add(&all, core.high);
    double drawn = allowed(variant->drawn, &as_drawn, LOD_HULL);
    mesh->count = build_hull(
        points, count, &core, (uint32_t)larger(drawn, LEAST_HULL),
        (uint32_t)larger(allowed(variant->stored, &as_stored, LOD_HULL), as_stored.least[LOD_HULL]),
        mesh->triangles);
    stretch_to(mesh, &all);
}

/* An object has a distance for each of its LODs. */
static void complete_distances(struct making *m, struct list *distances)
{
    static const podfmt_fx usual[LODS] = {60 * PODFMT_FX_ONE, 180 * PODFMT_FX_ONE,
                                          360 * PODFMT_FX_ONE};
    if (distances->count < LODS)
        edit_replace(&m->edit, distances, sizeof *usual, usual, LODS);
}

bool build_stand_ins(struct making *m, const struct variant *variant, const struct model *body)
{
    struct vob *vob = m->edit.file->root;
    struct model solid = without_aerials(&m->pool, body), mesh = {0};
    mesh.triangles = pool_take(&m->pool, MOST_SHADOW_TRIANGLES, sizeof *mesh.triangles);
    if (!voice_progress(&m->voice, "building the shadow and the hull", 0.5))
        return false;
    complete_distances(m, &vob_object_at(vob, 0)->lod_distances);
    struct vob_chain color = mean_color(body);
    shape_shadow(variant, &solid, &mesh);
    store_mesh(m, variant, &(struct vob_mesh){mesh.triangles, mesh.count, &color, 1, LOD_SHADOW});
    shape_hull(vob, variant, &solid, &mesh);
    return store_mesh(m, variant,
                      &(struct vob_mesh){mesh.triangles, mesh.count, &color, 1, LOD_HULL});
}

/* Whether it has a body. */
static bool rebuild_variant(struct making *m, const podfmt_layers *all, uint32_t layers)
{
    struct arena_mark mark = m->pool.arena->top;
    struct variant variant = variant_of(m->edit.file->root, all, layers);
    if (variant.spoils_others)
        return making_refuse(m, "these layers are only a part of a car; rebuild a whole --variant");
    struct model body;
    bool built = variant_model(m, variant.layers, &body) && body.count > 0 &&
                 variant_clear(m, &variant, LOD_SHADOW) && build_stand_ins(m, &variant, &body);
    arena_rewind(m->pool.arena, mark);
    return built;
}

void rebuild_vob(struct making *m)
{
    podfmt_layers all;
    if (podfmt_get_layers(m->edit.file, m->options, &all, &m->edit.error) != PODFMT_OK)
        return;
    bool each = !all.chosen && all.variant_count > 0, built = false;
    for (uint32_t i = 0; i < (each ? all.variant_count : 1); i++)
        built |= rebuild_variant(m, &all, each ? all.variants[i].layers : all.chosen);
    if (!built)
        making_refuse(m, "the car has no body to build its shadow mesh and hull from");
    edit_conform(&m->edit);
    voice_note(&m->voice, "rebuilt the shadow mesh and the collision hull%s",
               each ? " of each variant" : "");
}
