/* The model as sectors. Each is an equal part of the lap, with all that is nearest to that part. */
#include "make/new_track/new_track.h"

#include "core/number.h"
#include "make/track/painter.h"
#include "make/track/sectors.h"

#include <inttypes.h>
#include <string.h>

#define SECTOR_LENGTH 100.0 /* meters */
#define SUN ((struct vec){0.36, 0.8, 0.48})
#define SUNLIGHT 0.45 /* the rest of the light comes from all sides */

enum {
    FEWEST_SECTORS = 4,
    MOST_SECTORS = 128,
    USUAL_FACES = 1500, /* of a sector; for more, there are more sectors */
    POSTS = 6,          /* the places of a sector's part of the lap that distances are taken to */
    MOST_HALVINGS = 24,
    USUAL_PAGES = 10,
    GAME_TRIANGLES = 7500
};

/* Cutting */

struct cutter {
    struct pool *pool;
    struct bounds lap;
    double longest;
    struct list triangles;
};

/* Far from the lap an edge may be longer. Since only the edge itself decides, the triangles on its
 * two sides are cut alike, and no crack opens. */
static bool is_too_long(const struct cutter *c, struct vec a, struct vec b)
{
    return vec_distance(a, b) >
           c->longest + bounds_distance(&c->lap, vec_scale(vec_add(a, b), 0.5));
}

static void cut_triangle(struct cutter *c, const struct model_triangle *triangle, int depth)
{
    double longest = 0;
    size_t edge = 0;
    for (size_t i = 0; i < 3; i++) {
        struct vec a = triangle->corners[i].at, b = triangle->corners[(i + 1) % 3].at;
        if (vec_distance(a, b) > longest && is_too_long(c, a, b)) {
            longest = vec_distance(a, b);
            edge = i;
        }
    }
    if (longest == 0 || depth == MOST_HALVINGS) {
        pool_push(c->pool, &c->triangles, triangle, sizeof *triangle);
        return;
    }
    double shares[3] = {0.5, 0.5, 0.5};
    shares[(edge + 2) % 3] = 0;
    for (size_t end = 0; end < 2 && pool_ok(c->pool); end++) {
        struct model_triangle half = *triangle;
        half.corners[(edge + end) % 3] = triangle_blend(triangle, shares);
        cut_triangle(c, &half, depth + 1);
    }
}

static uint32_t sectors_by_length(const struct lap *lap)
{
    return (uint32_t)clamp(round(lap->length / SECTOR_LENGTH), FEWEST_SECTORS, MOST_SECTORS);
}

/* No edge near the lap stays longer than a sector, so that a sector's bounds mean something. */
static bool cut_model(struct new_track *n)
{
    struct model *model = &n->model;
    struct cutter c = {&n->m->pool, NO_BOUNDS, n->lap.length / sectors_by_length(&n->lap), {0}};
    for (uint32_t i = 0; i < n->lap.count; i++)
        bounds_add(&c.lap, n->lap.stations[i].footing.at);
    c.triangles.capacity = model->count + model->count / 8;
    c.triangles.items = pool_take(c.pool, c.triangles.capacity, sizeof *model->triangles);
    for (uint32_t t = 0; t < model->count && pool_ok(c.pool); t++)
        cut_triangle(&c, &model->triangles[t], 0);
    model->triangles = c.triangles.items;
    model->count = c.triangles.count;
    return pool_ok(c.pool);
}

/* Paint and light */

/* On a texture, how dark a vertex's color is goes into its brightness, and so takes no texels. */
static struct shade shade_at(const struct model *model, const struct model_triangle *triangle,
                             size_t corner)
{
    struct vec color = vec_of_floats(triangle->corners[corner].color);
    bool textured = model_material(model, triangle->material)->image >= 0;
    return textured ? shade_of_color(color) : (struct shade){1, color};
}

/* Level ground is neutral. */
static double light_at(const struct model *model, const struct model_triangle *triangle,
                       size_t corner)
{
    bool unlit = model_material(model, triangle->material)->flags & PODFMT_MATERIAL_UNLIT;
    double sun = larger(vec_dot(triangle->corners[corner].normal, SUN), -0.1) - SUN.y;
    return shade_at(model, triangle, corner).light * (unlit ? 1 : 1 + SUNLIGHT * sun);
}

static bool pack_pages(struct new_track *n, struct packing *packing)
{
    struct making *m = n->m;
    const struct model *model = &n->model;
    struct paint_triangle *triangles = pool_take(&m->pool, model->count, sizeof *triangles);
    for (uint32_t t = 0; triangles && t < model->count; t++) {
        const struct model_triangle *from = &model->triangles[t];
        triangles[t].material = from->material;
        triangles[t].area = (float)vec_length(triangle_normal(from)) / 2;
        for (size_t i = 0; i < 3; i++) {
            memcpy(triangles[t].uvs[i], from->corners[i].uv, sizeof from->corners[i].uv);
            vec_store(triangles[t].colors[i], shade_at(model, from, i).tint);
        }
    }
    const struct paint_order order = {.triangles = triangles,
                                      .triangle_count = model->count,
                                      .materials = model->materials.items,
                                      .images = model->images.items,
                                      .layout = m->edit.file->layout,
                                      .size = LARGE_PAGES,
                                      .most_pages =
                                          (uint32_t)choice_number(m->options, "pages", USUAL_PAGES),
                                      .most_cuts = model->count / 2 + GAME_TRIANGLES,
                                      .colors_on_pages = true};
    return voice_progress(&m->voice, "packing the pages", 0.5) &&
           pages_pack(&m->pool, &m->voice, &order, packing) &&
           pages_store(&m->edit, packing, &n->track->textures);
}

/* Sectors */

/* Two faces that meet at an angle have their own vertices, so that the edge shows. */
struct lit_vertex {
    podfmt_vec3 at;
    uint32_t brightness;
};

struct filler {
    struct new_track *n;
    const struct packing *packing;
    uint32_t *firsts, *nexts; /* each sector's facets as a chain, counted from 1 */
    struct key_set vertices;  /* struct lit_vertex */
    struct list faces;
};

static bool chain_facets(struct filler *f, uint32_t sector_count)
{
    const struct lap *lap = &f->n->lap;
    struct pool *pool = &f->n->m->pool;
    uint32_t post_count = POSTS * sector_count;
    struct vec *posts = pool_take(pool, post_count, sizeof *posts);
    f->firsts = pool_take(pool, sector_count, sizeof *f->firsts);
    f->nexts = pool_take(pool, f->packing->facet_count, sizeof *f->nexts);
    if (!f->nexts)
        return false;
    for (uint32_t i = 0; i < post_count; i++)
        posts[i] =
            lap->stations[lap_station_at(lap, (i + 0.5) * lap->length / post_count)].footing.at;
    for (uint32_t facet = f->packing->facet_count; facet-- > 0;) {
        struct vec middle =
            triangle_middle(&f->n->model.triangles[f->packing->facets[facet].triangle]);
        double least = HUGE_VAL;
        uint32_t nearest = 0;
        for (uint32_t i = 0; i < post_count; i++) {
            struct vec way = vec_sub(posts[i], middle);
            if (vec_dot(way, way) < least) {
                least = vec_dot(way, way);
                nearest = i / POSTS;
            }
        }
        f->nexts[facet] = f->firsts[nearest];
        f->firsts[nearest] = facet + 1;
    }
    return true;
}

static void add_face(struct filler *f, const struct painted_facet *facet)
{
    struct making *m = f->n->m;
    const struct model *model = &f->n->model;
    const struct model_triangle *triangle = &model->triangles[facet->triangle];
    podfmt_face face = {.corner_count = 3, .flags = ground_flags(&f->n->ground, triangle)};
    struct vec places[3], lights[3];
    for (size_t i = 0; i < 3; i++) {
        places[i] = pod_from_scene(triangle->corners[i].at);
        lights[i] = (struct vec){NEUTRAL_BRIGHTNESS * light_at(model, triangle, i), 0, 0};
    }
    for (int i = 0; i < 3; i++) {
        struct lit_vertex vertex = {
            .brightness = (uint32_t)clamp(round(facet_point(facet, i, lights).x), 0, INT8_MAX)};
        fx_of_vec(facet_point(facet, i, places), &vertex.at);
        face.vertices[i] = key_set_add(&m->pool, &f->vertices, &vertex);
    }
    facet_paint(facet, true, &face);
    if (!sector_faces_have_flags(&m->edit.file->layout)) {
        if (!(face.flags & PODFMT_FACE_DRAWN))
            making_refuse(m, "%.100s has hidden faces, which a track of version 7 cannot hold",
                          model->nodes[triangle->node].name);
        face.flags = 0;
    }
    pool_push(&m->pool, &f->faces, &face, sizeof face);
}

static void fill_sector(struct filler *f, uint32_t index)
{
    struct making *m = f->n->m;
    key_set_clear(&f->vertices);
    f->faces.count = 0;
    for (uint32_t facet = f->firsts[index]; facet; facet = f->nexts[facet - 1])
        add_face(f, &f->packing->facets[facet - 1]);
    const struct lit_vertex *lit = f->vertices.keys.items;
    uint32_t count = f->vertices.keys.count;
    podfmt_vec3 *vertices = pool_take(&m->pool, count, sizeof *vertices);
    for (uint32_t i = 0; vertices && i < count; i++)
        vertices[i] = lit[i].at;
    struct mesh_site site = sector_site(f->n->track, index);
    if (!mesh_replace(&m->edit, &site, "sectors", vertices, count, f->faces.items, f->faces.count))
        return;
    for (uint32_t i = 0; i < count; i++)
        ((uint8_t *)site.owner.sector->brightness.items)[i] = (uint8_t)lit[i].brightness;
    sector_let_see_all(&m->edit, index);
}

static bool tell(const struct new_track *n, const struct packing *packing)
{
    const struct voice *voice = &n->m->voice;
    voice_note(voice, "sectors: %" PRIu32 ", with %" PRIu32 " triangles%s", n->track->sectors.count,
               packing->facet_count,
               packing->facet_count > GAME_TRIANGLES
                   ? "; the game's ALDERON has 7257, and its limit is not known"
                   : "");
    return tell_of_pages(voice, packing);
}

bool store_geometry(struct new_track *n)
{
    struct making *m = n->m;
    struct packing packing;
    if (!cut_model(n) || !pack_pages(n, &packing))
        return false;
    struct filler f = {n, &packing, .vertices.key_size = sizeof(struct lit_vertex)};
    uint32_t count = (uint32_t)clamp(ceil((double)packing.facet_count / USUAL_FACES),
                                     sectors_by_length(&n->lap), MOST_SECTORS);
    if (!chain_facets(&f, count) || !sectors_add(&m->edit, count))
        return false;
    for (uint32_t i = 0; i < count && voice_progress(&m->voice, "filling the sectors", 0.8); i++)
        fill_sector(&f, i);
    return tell(n, &packing);
}
