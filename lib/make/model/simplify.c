/* Brings a model down to a number of triangles.
 *
 * What is hidden goes first. Then the scene's simplifier runs with a growing error, and parts that
 * are smaller than the error go. It cannot move a seam between colors or pieces of a texture, nor
 * an edge of more than two triangles, and where there are many it is stuck. So a body has three
 * ways, each taken if the one before would move it too far: with its seams; as a bare shape; and as
 * a skin wrapped around it. The last two get the model's look baked onto them. */
#include "make/model/simplify.h"

#include "core/number.h"
#include "scene/builder.h"

#include <inttypes.h>
#include <string.h>

/* Errors are parts of the model's size. */
#define FIRST_ERROR 0.0002
#define UNSEEN_ERROR 0.0005
#define SEAMED_ERROR 0.008
#define BARE_ERROR 0.004
#define ROUND_ERROR 0.012
#define PAINTED 0.005 /* the mean change of color across a triangle */
#define GROWTH 1.3
#define SMALL_PART 4     /* times the error */
#define GROUP_SHARE 0.06 /* of all triangles */
#define GLASS_SHARE 0.15 /* of those of a body that is baked */
#define LEAST_WHEEL 28   /* triangles, where they can be spared */
#define FEWEST_CELLS 64  /* along a body that is wrapped */
#define MOST_CELLS 160
#define TEXELS_ALONG 400 /* the whole model, when it is baked */
#define CREASE 0.7       /* the cosine of the sharpest angle that is shaded smoothly */
#define FLAT_CREASE 0.97 /* the same where the model was shaded flat */

struct reduction {
    struct making *m;
    const struct model *model;
    uint32_t *indices, count; /* of triangles */
    uint32_t vertex_count;
    uint32_t *corners; /* for each vertex, one of the model's corners, 3 to a triangle */
    uint32_t *points;  /* for each vertex; several share one on a seam */
    float *positions;
    double error, size;
};

struct vertex_key {
    uint32_t point, material;
    int32_t uv[2], color[3];
};

static const struct model_corner *corner_at(const struct model *model, size_t corner)
{
    return &model->triangles[corner / 3].corners[corner % 3];
}

static int32_t in_steps(double value, double steps)
{
    return (int32_t)round(clamp(value * steps, -1e9, 1e9));
}

static struct vertex_key key_of(const struct model *model, size_t corner, uint32_t point)
{
    const struct model_corner *c = corner_at(model, corner);
    struct vertex_key key = {point, .material = model->triangles[corner / 3].material};
    for (size_t n = 0; n < 2 && model_material(model, key.material)->image >= 0; n++)
        key.uv[n] = in_steps(c->uv[n], 4096);
    for (size_t n = 0; n < 3; n++)
        key.color[n] = in_steps(c->color[n], 64);
    return key;
}

/* The simplifier knows a seam by equal positions, so all vertices of a point get the same. */
static void place_vertices(struct reduction *r, const uint32_t *first_corners)
{
    for (size_t v = 0; v < r->vertex_count; v++) {
        uint32_t corner = first_corners[r->points[v]];
        vec_store(r->positions + 3 * v, corner_at(r->model, corner)->at);
    }
}

static bool start(struct reduction *r, bool with_seams)
{
    struct pool *pool = &r->m->pool;
    size_t corners = 3 * (size_t)r->model->count;
    uint32_t point_count;
    r->count = r->model->count;
    r->indices = model_weld(pool, r->model, &point_count);
    r->corners = pool_take(pool, corners, sizeof *r->corners);
    r->points = pool_take(pool, corners, sizeof *r->points);
    r->positions = pool_take(pool, corners, 3 * sizeof *r->positions);
    struct arena_mark mark = pool->arena->top;
    uint32_t *first_corners = pool_take(pool, point_count, sizeof *first_corners);
    struct key_set vertices = {.key_size = sizeof(struct vertex_key)};
    for (size_t i = corners; i-- > 0 && pool_ok(pool);) {
        uint32_t point = r->indices[i];
        struct vertex_key key =
            with_seams ? key_of(r->model, i, point) : (struct vertex_key){.point = point};
        uint32_t vertex = r->indices[i] = key_set_add(pool, &vertices, &key);
        r->corners[vertex] = first_corners[point] = (uint32_t)i;
        r->points[vertex] = point;
    }
    r->vertex_count = vertices.keys.count;
    if (pool_ok(pool))
        place_vertices(r, first_corners);
    arena_rewind(pool->arena, mark);
    return pool_ok(pool);
}

/* Also drops the triangles that two corners in one point have left without an area. */
static void drop_small_parts(struct reduction *r, uint32_t most)
{
    struct pool *pool = &r->m->pool;
    struct arena_mark mark = pool->arena->top;
    uint32_t *points = pool_take(pool, r->count, 3 * sizeof *points), kept = 0;
    for (size_t i = 0; points && i < 3 * (size_t)r->count; i++)
        points[i] = r->points[r->indices[i]];
    const uint32_t *parts = find_parts(pool, points, r->count, r->vertex_count);
    struct bounds *bounds = points ? pool_take(pool, r->vertex_count, sizeof *bounds) : NULL;
    for (size_t t = 0; bounds && t < r->count; t++)
        bounds[parts[t]] = NO_BOUNDS;
    for (size_t i = 0; bounds && i < 3 * (size_t)r->count; i++)
        bounds_add(&bounds[parts[i / 3]], vec_of_floats(r->positions + 3 * (size_t)r->indices[i]));
    for (size_t t = 0; bounds && t < r->count; t++) {
        const uint32_t *at = points + 3 * t;
        bool is_small =
            vec_length(bounds_size(&bounds[parts[t]])) < SMALL_PART * r->error * r->size;
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0] && !(is_small && r->count > most))
            memmove(r->indices + 3 * (size_t)kept++, r->indices + 3 * t, 3 * sizeof *r->indices);
    }
    r->count = kept;
    arena_rewind(pool->arena, mark);
}

/* Whether it gets to `most` triangles before the error passes `limit`. */
static bool reduce(struct reduction *r, uint32_t most, double limit)
{
    for (r->error = FIRST_ERROR; r->error < limit; r->error *= GROWTH) {
        drop_small_parts(r, most);
        if (!voice_progress(&r->m->voice, "simplifying", 0.4))
            return false;
        size_t left = r->m->scene->simplify(r->indices, 3 * (size_t)r->count, r->positions,
                                            r->vertex_count, 3 * (size_t)most, (float)r->error);
        if (left > 3 * (size_t)r->count) {
            error_set(&r->m->edit.error, PODFMT_ERROR_MEMORY, "out of memory");
            return false;
        }
        r->count = (uint32_t)(left / 3);
        if (r->count <= most)
            return true;
    }
    return false;
}

/* Each corner gets the mean of the triangles around it that do not lie beyond a crease. */
static void work_out_normals(const struct reduction *r, struct model *made, const bool *smooth)
{
    struct pool *pool = &r->m->pool;
    uint32_t *firsts = pool_take(pool, r->vertex_count, sizeof *firsts); /* a corner plus 1 */
    uint32_t *next = pool_take(pool, made->count, 3 * sizeof *next);
    for (uint32_t i = 0; next && i < 3 * made->count; i++) {
        next[i] = firsts[r->points[r->indices[i]]];
        firsts[r->points[r->indices[i]]] = i + 1;
    }
    for (uint32_t i = 0; next && i < 3 * made->count; i++) {
        struct vec own = vec_unit(triangle_normal(&made->triangles[i / 3])), sum = {0, 0, 0};
        for (uint32_t link = firsts[r->points[r->indices[i]]]; link && pool_work(pool, 4);
             link = next[link - 1]) {
            struct vec other = triangle_normal(&made->triangles[(link - 1) / 3]);
            if (vec_dot(own, vec_unit(other)) > (smooth[i / 3] ? CREASE : FLAT_CREASE))
                sum = vec_add(sum, other);
        }
        made->triangles[i / 3].corners[i % 3].normal = vec_unit(sum);
    }
}

static struct model model_of(const struct reduction *r)
{
    struct model made = *r->model;
    made.triangles = pool_take(&r->m->pool, r->count, sizeof *made.triangles);
    bool *flags = pool_take(&r->m->pool, r->count, sizeof *flags);
    made.count = flags ? r->count : 0;
    if (!flags)
        return made;
    for (size_t t = 0; t < made.count; t++) {
        made.triangles[t] = r->model->triangles[r->corners[r->indices[3 * t]] / 3];
        for (size_t i = 0; i < 3; i++) {
            uint32_t corner = r->corners[r->indices[3 * t + i]];
            made.triangles[t].corners[i] = *corner_at(r->model, corner);
            made.triangles[t].corners[i].at =
                vec_of_floats(r->positions + 3 * (size_t)r->indices[3 * t + i]);
            flags[t] |= triangle_is_smooth(&r->model->triangles[corner / 3]);
        }
    }
    work_out_normals(r, &made, flags);
    for (size_t t = 0; t < made.count; t++)
        flags[t] = vec_length(triangle_normal(&made.triangles[t])) > 0;
    model_keep(&made, flags);
    return made;
}

static struct reduction reduction_of(struct making *m, const struct model *model)
{
    struct bounds bounds = model_bounds(model, ANY_GROUP);
    struct vec size = bounds_size(&bounds);
    return (struct reduction){m, model, .size = larger(larger(size.x, size.y), size.z)};
}

/* Whether much of the model's look lies in the colors of its corners, which a simplifier ignores.
 */
static bool has_painted_corners(const struct model *model)
{
    double painted = 0, all = 0;
    for (uint32_t t = 0; t < model->count; t++) {
        const struct model_corner *c = model->triangles[t].corners;
        double area = vec_length(triangle_normal(&model->triangles[t])), change = 0;
        for (size_t i = 1; i < 3; i++)
            change += vec_distance(vec_of_floats(c[0].color), vec_of_floats(c[i].color));
        painted += area * smaller(change, 1);
        all += area;
    }
    return painted > PAINTED * all;
}

/* One way to simplify. It leaves no memory taken if it does not get there. */
static bool attempt(struct reduction *r, bool with_seams, uint32_t most, double limit)
{
    struct arena_mark mark = r->m->pool.arena->top;
    if (!(with_seams && has_painted_corners(r->model)) && start(r, with_seams) &&
        reduce(r, most, limit))
        return true;
    arena_rewind(r->m->pool.arena, mark);
    return false;
}

struct outcome {
    double error; /* the largest, in meters */
    bool baked, turned;
};

/* `whole` is the size of the model that the wheel, or the body, is part of. */
static void reduce_wheel(struct making *m, struct model *wheel, uint32_t most, double whole,
                         struct outcome *outcome)
{
    struct reduction seamed = reduction_of(m, wheel);
    if (attempt(&seamed, true, most, ROUND_ERROR)) {
        *wheel = model_of(&seamed);
        outcome->error = larger(outcome->error, seamed.error * seamed.size);
    } else {
        model_turn_wheel(&m->pool, wheel, most, whole / TEXELS_ALONG);
        outcome->turned = true;
    }
}

static void bake_body(struct making *m, struct model *body, uint32_t most, double whole,
                      struct outcome *outcome)
{
    struct reduction r = reduction_of(m, body);
    struct model skin;
    double cell = 0;
    outcome->baked = true;
    if (!attempt(&r, false, most, BARE_ERROR) && making_ok(m)) {
        cell = r.size / clamp(4 * sqrt(most), FEWEST_CELLS, MOST_CELLS);
        skin = model_wrap(&m->pool, body, cell);
        r.model = &skin;
        attempt(&r, false, most, HUGE_VAL);
    }
    if (!making_ok(m))
        return;
    struct model made = model_of(&r);
    double error = larger(r.error * r.size, cell);
    if (voice_progress(&m->voice, "baking", 0.4))
        model_bake(&m->pool, &made, body, error, whole / TEXELS_ALONG);
    outcome->error = larger(outcome->error, error);
    *body = made;
}

/* Moves the glass to the end of the triangles, and out of the body, unless that is all of it. */
static struct model set_glass_aside(struct model *body)
{
    struct model glass = *body;
    uint32_t others = 0;
    for (uint32_t t = 0; t < body->count; t++) {
        struct model_triangle triangle = body->triangles[t];
        if (!material_is_glass(model_material(body, triangle.material))) {
            body->triangles[t] = body->triangles[others];
            body->triangles[others++] = triangle;
        }
    }
    body->count = others ? others : body->count;
    glass.triangles += body->count;
    glass.count -= body->count;
    return glass;
}

static void reduce_body(struct making *m, struct model *body, uint32_t most, double whole,
                        struct outcome *outcome)
{
    struct reduction r = reduction_of(m, body);
    if (attempt(&r, true, most, SEAMED_ERROR)) {
        *body = model_of(&r);
        outcome->error = larger(outcome->error, r.error * r.size);
        return;
    }
    struct model glass = set_glass_aside(body);
    uint32_t share = (uint32_t)(most * GLASS_SHARE);
    r = reduction_of(m, &glass);
    if (glass.count > share && attempt(&r, false, share, HUGE_VAL))
        glass = model_of(&r);
    struct model_triangle *all = pool_take(&m->pool, most, sizeof *all);
    if (!all)
        return;
    if (body->count > most - glass.count)
        bake_body(m, body, most - glass.count, whole, outcome);
    if (!making_ok(m))
        return;
    memcpy(all, body->triangles, body->count * sizeof *all);
    memcpy(all + body->count, glass.triangles, glass.count * sizeof *all);
    body->triangles = all;
    body->count += glass.count;
}

/* Moves the triangles of the highest group to the end, and returns how many others there are. */
static uint32_t set_group_aside(struct model_triangle *triangles, uint32_t count, uint32_t *group)
{
    uint32_t others = 0;
    *group = 0;
    for (uint32_t t = 0; t < count; t++)
        *group = triangles[t].group > *group ? triangles[t].group : *group;
    for (uint32_t t = 0; t < count; t++) {
        struct model_triangle triangle = triangles[t];
        if (triangle.group != *group) {
            triangles[t] = triangles[others];
            triangles[others++] = triangle;
        }
    }
    return others;
}

/* Each wheel has a share of its own, lest its tread take what the body needs. Group 0 comes last,
 * and gets the rest. */
static void reduce_groups(struct making *m, struct model *model, uint32_t most, double whole,
                          struct outcome *outcome)
{
    struct model_triangle *made = pool_take(&m->pool, most, sizeof *made);
    uint32_t body = 0, count = 0;
    for (uint32_t t = 0; t < model->count; t++)
        body += model->triangles[t].group == 0;
    double share = larger(most * GROUP_SHARE, smaller(most / 6.0, LEAST_WHEEL));
    share = larger(share, ((double)most - body) / 4);
    for (uint32_t left = model->count, number; left > 0 && making_ok(m);) {
        struct model group = *model;
        uint32_t others = set_group_aside(model->triangles, left, &number);
        uint32_t room = number ? (uint32_t)smaller(share, most - count) : most - count;
        group.triangles += others;
        group.count = left - others;
        if (group.count > room)
            (number ? reduce_wheel : reduce_body)(m, &group, room, whole, outcome);
        if (!making_ok(m))
            return;
        memcpy(made + count, group.triangles, group.count * sizeof *made);
        count += group.count;
        model->materials = group.materials;
        model->images = group.images;
        left = others;
    }
    model->triangles = made;
    model->count = count;
}

static struct outcome reduce_model(struct making *m, struct model *model, uint32_t most)
{
    struct outcome outcome = {0};
    struct reduction slight = reduction_of(m, model);
    if (attempt(&slight, true, most, UNSEEN_ERROR)) {
        *model = model_of(&slight);
        outcome.error = slight.error * slight.size;
    } else {
        reduce_groups(m, model, most, slight.size, &outcome);
    }
    return outcome;
}

bool model_simplify(struct making *m, struct model *model, uint32_t most)
{
    uint32_t before = model->count;
    if (before <= most || !voice_progress(&m->voice, "finding what is hidden", 0.15))
        return making_ok(m);
    if (!m->scene->simplify)
        return voice_warn(&m->voice,
                          "the model keeps its %" PRIu32 " triangles, since its scene has no "
                          "simplifier; compose it with podfmt_simplify",
                          before);
    model_drop_hidden(&m->pool, model);
    uint32_t hidden = before - model->count;
    struct outcome outcome =
        model->count > most ? reduce_model(m, model, most) : (struct outcome){0};
    if (model->count == 0)
        return making_refuse(m, "simplifying leaves nothing of the model; raise --triangles");
    podfmt_error note;
    error_set(&note, PODFMT_OK,
              "simplified: from %" PRIu32 " triangles, of which %" PRIu32 " were hidden", before,
              hidden);
    if (outcome.error >= 0.001)
        error_append(&note, "; the rest moved by about %s cm",
                     real_text(100 * outcome.error, 1).text);
    if (outcome.baked)
        error_append(&note, "; the body's look is baked into new textures");
    if (outcome.turned)
        error_append(&note, "; the wheels are plain ones with their look");
    return voice_pass(&m->voice, PODFMT_LEVEL_NOTE, &note);
}
