/* A POD car from a model. The donor gives all but the shape and the pages. */
#include "make/car/new_car.h"

#include "make/convert/game_palette.h"
#include "make/model/car_model.h"
#include "make/pages/pages.h"
#include "scene/car_scene.h"

#include <inttypes.h>
#include <string.h>

enum {
    USUAL_TRIANGLES = 2000,
    GAME_TRIANGLES = 280,
    USUAL_PAGES = 6
};

#define ROOM_FOR_CUTS 0.08 /* of the triangles, when a model is simplified */
#define BEHIND_GLASS 0.1f  /* the gray of a car's inside */

struct new_car {
    struct making *m;
    struct car *car;
    const struct car *donor;
    double length, ground; /* the donor's */
    struct car_model taken;
    struct bounds body;
    uint32_t most_triangles;
    /* For each of the model's triangles, once it is painted. */
    podfmt_face *faces;
    const double *softness;
};

/* The donor */

static void copy_list(struct edit *edit, struct list *to, const struct list *from, size_t size)
{
    *to = (struct list){0};
    edit_replace(edit, to, size, from->items, from->count);
}

static void take_values(struct new_car *n)
{
    struct edit *edit = &n->m->edit;
    struct car *car = n->car;
    const struct car *donor = n->donor;
    car->params = donor->params;
    copy_list(edit, &car->params.engine_curve, &donor->params.engine_curve, sizeof(podfmt_fx));
    car->textures.reserved = donor->textures.reserved;
    car->named_faces = donor->named_faces;
    car->sounds = donor->sounds;
    memcpy(car->ratings, donor->ratings, sizeof car->ratings);
    car->headlight = donor->headlight;
    for (uint32_t i = 0; i < COUNT_OF(car->proxies); i++) {
        const struct proxy *from = &donor->proxies[i];
        struct proxy *proxy = &car->proxies[i];
        proxy->solid = from->solid;
        proxy->solid.mesh = (struct mesh){0};
        copy_list(edit, &proxy->solid.contacts, &from->solid.contacts, sizeof(struct contact));
        edit_make_str(edit, str_text(from->source), str_size(from->source), "source",
                      &proxy->source);
    }
}

static void take_name(struct new_car *n)
{
    const char *name = *n->m->name ? n->m->name : "CAR";
    /* A set of this name would have no pages. */
    const char *set_name = strcmp(name, "GOURAUD") == 0 ? "CAR" : name;
    edit_make_str(&n->m->edit, name, strlen(name), "name", &n->car->name);
    edit_make_str(&n->m->edit, set_name, strlen(set_name), "name", &n->car->textures.name);
}

static void take_donor(struct new_car *n, struct car *usual)
{
    fill_usual_car(usual);
    n->donor = n->m->donor ? n->m->donor->root : usual;
    struct bounds bounds = body_bounds(&n->donor->body_sets[0]);
    bool has_body = bounds_size(&bounds).z > 0.1;
    n->length = has_body ? bounds_size(&bounds).z : USUAL_LENGTH;
    n->ground = has_body ? car_ground(n->donor) : 0;
    take_values(n);
    take_name(n);
}

/* The shape */

/* POD has no glass, so a window gets the color that it has before a dark inside. */
static void darken_glass(struct model *model)
{
    for (uint32_t i = 0; i < model->materials.count; i++) {
        podfmt_material *material = model_material(model, i);
        float *color = material->color, alpha = (float)clamp(color[3], 0, 1);
        if (!(material->flags & PODFMT_MATERIAL_BLEND) || alpha == 1)
            continue;
        for (size_t c = 0; c < 3; c++)
            color[c] = color[c] * alpha + BEHIND_GLASS * (1 - alpha);
        color[3] = 1;
        material->flags &= ~(uint32_t)PODFMT_MATERIAL_BLEND;
    }
}

static bool has_tiles(const struct model *model)
{
    for (size_t i = 0; i < 3 * (size_t)model->count; i++) {
        const struct model_triangle *triangle = &model->triangles[i / 3];
        const float *uv = triangle->corners[i % 3].uv;
        if (model_material(model, triangle->material)->image >= 0 &&
            larger(fabs(uv[0] - 0.5), fabs(uv[1] - 0.5)) > 0.51)
            return true;
    }
    return false;
}

/* What may still be cut, between the pieces and at the edges of tiles. */
static uint32_t spare_triangles(const struct new_car *n)
{
    uint32_t count = n->taken.model.count;
    return count < n->most_triangles ? n->most_triangles - count : 0;
}

static bool shape_car(struct new_car *n)
{
    struct making *m = n->m;
    struct model *model = &n->taken.model;
    if (!making_ok(m) || !car_model_take(m, n->length, n->ground, &n->taken) ||
        !car_model_tell(m, &n->taken))
        return false;
    darken_glass(model);
    uint32_t most = n->most_triangles;
    if (model->count > most && !model_simplify(m, model, most - (uint32_t)(most * ROOM_FOR_CUTS)))
        return false;
    n->body = model_bounds(model, BODY_GROUP);
    if (n->body.low.x > n->body.high.x)
        return making_refuse(m, "the model has wheels but no body; see --wheels and --without");
    return cut_body(&m->pool, model, &n->body, spare_triangles(n) / (has_tiles(model) ? 2 : 1));
}

/* The paint */

static bool pack_pages(struct new_car *n, struct packing *packing)
{
    struct making *m = n->m;
    const struct model *model = &n->taken.model;
    struct paint_triangle *triangles = pool_take(&m->pool, model->count, sizeof *triangles);
    for (uint32_t t = 0; triangles && t < model->count; t++) {
        const struct model_triangle *from = &model->triangles[t];
        triangles[t].material = from->material;
        triangles[t].area = (float)vec_length(triangle_normal(from)) / 2;
        for (size_t i = 0; i < 3; i++) {
            memcpy(triangles[t].uvs[i], from->corners[i].uv, sizeof from->corners[i].uv);
            memcpy(triangles[t].colors[i], from->corners[i].color, sizeof from->corners[i].color);
        }
    }
    uint8_t palette[PALETTE_SIZE];
    bool has_palette = !has_16_bit_pixels(&m->edit.file->layout) &&
                       find_game_palette(&m->voice, m->donor, m->options->twin, palette);
    const struct paint_order order = {
        .triangles = triangles,
        .triangle_count = model->count,
        .materials = model->materials.items,
        .images = model->images.items,
        .layout = m->edit.file->layout,
        .size = SMALL_PAGES,
        .palette = has_palette ? palette : NULL,
        .most_pages = (uint32_t)choice_number(m->options, "pages", USUAL_PAGES),
        .most_cuts = (uint32_t)smaller(spare_triangles(n), model->count / 4.0 + GAME_TRIANGLES),
        .colors_on_pages = true};
    if (!voice_progress(&m->voice, "packing the pages", 0.6) ||
        !pages_pack(&m->pool, &m->voice, &order, packing) ||
        !pages_store(&m->edit, packing, &n->car->textures))
        return false;
    /* With the game's palette stored too, the car can be drawn without a twin. */
    if (has_palette)
        return edit_replace(&m->edit, &n->car->textures.palette, 1, palette, PALETTE_SIZE);
    return !packing->new_palette || warn_of_built_palette(&m->voice);
}

/* The packer may have cut triangles, so its facets take their place. */
static bool paint_car(struct new_car *n, struct packing *packing)
{
    if (!pack_pages(n, packing))
        return false;
    struct model *model = &n->taken.model;
    struct model_triangle *made = pool_take(&n->m->pool, packing->facet_count, sizeof *made);
    n->faces = pool_take(&n->m->pool, packing->facet_count, sizeof *n->faces);
    if (!n->faces)
        return false;
    for (uint32_t f = 0; f < packing->facet_count; f++) {
        const struct painted_facet *facet = &packing->facets[f];
        const struct model_triangle *from = &model->triangles[facet->triangle];
        made[f] = *from;
        for (size_t i = 0; i < 3 && !facet->whole; i++) {
            const float *share = facet->weights[i];
            double sum = (double)share[0] + share[1] + share[2];
            made[f].corners[i] = triangle_blend(
                from, (const double[]){share[0] / sum, share[1] / sum, share[2] / sum});
        }
        bool two_sided = model_material(model, from->material)->flags & PODFMT_MATERIAL_TWO_SIDED;
        n->faces[f].material = n->car->name;
        n->faces[f].flags = PODFMT_FACE_DRAWN | (two_sided ? PODFMT_FACE_TWO_SIDED : 0u);
        facet_paint(facet, triangle_is_smooth(from), &n->faces[f]);
    }
    model->triangles = made;
    model->count = packing->facet_count;
    return true;
}

/* Storing */

static void store_piece(struct new_car *n, struct car_mesh *mesh, uint32_t set, uint32_t index)
{
    const struct model *model = &n->taken.model;
    for (size_t t = 0; t < model->count; t++) {
        struct model_triangle triangle = model->triangles[t];
        if (triangle.group != BODY_GROUP || piece_at(&n->body, triangle_middle(&triangle)) != index)
            continue;
        for (size_t i = 0; i < 3; i++)
            if (set > 0 && n->softness[3 * t + i] > 0)
                dent_corner(&n->body, set * n->softness[3 * t + i], &triangle.corners[i]);
        car_mesh_add(mesh, triangle.corners, n->faces[t]);
    }
    struct piece *piece = &n->car->body_sets[set].pieces[index];
    car_mesh_store(mesh, &piece->mesh, &piece->box, n->car->named_faces != 0);
}

/* The record's height stays the donor's: the game takes it from the suspension. */
static void store_wheel(struct new_car *n, struct car_mesh *mesh, uint32_t index)
{
    const struct model *model = &n->taken.model;
    const struct model_wheel *wheel = &n->taken.wheels[index];
    for (size_t t = 0; t < model->count; t++) {
        struct model_triangle triangle = model->triangles[t];
        for (size_t i = 0; i < 3; i++)
            triangle.corners[i].at = vec_sub(triangle.corners[i].at, wheel->center);
        if (triangle.group == FIRST_WHEEL_GROUP + index)
            car_mesh_add(mesh, triangle.corners, n->faces[t]);
    }
    struct piece *piece = &n->car->wheels[index];
    car_mesh_store(mesh, &piece->mesh, &piece->box, n->car->named_faces != 0);
    struct part *record = &n->car->params.wheels[index];
    fx_of_real(pod_from_scene(wheel->center).x, &record->position.x);
    fx_of_real(pod_from_scene(wheel->center).y, &record->position.y);
    fx_of_real(wheel->radius, &record->radius);
}

/* The game needs wheels to drive on, even if it has none to draw. */
static void make_up_wheels(struct new_car *n)
{
    struct vec size = bounds_size(&n->body);
    for (size_t i = 0; i < WHEELS; i++)
        n->taken.wheels[i] = (struct model_wheel){
            {size.x * (i < 2 ? -0.42 : 0.42), 0, size.z * (i % 2 ? -0.3 : 0.3)}, size.z * 0.075};
    voice_warn(&n->m->voice, "found no wheels, so all is body and the car rolls on unseen ones; "
                             "name their nodes with --wheels, or see --forward and --up");
}

static bool store_car(struct new_car *n)
{
    struct making *m = n->m;
    struct car_mesh mesh = car_mesh_start(m);
    n->softness = find_softness(&m->pool, &n->taken.model, &n->body);
    for (uint32_t set = 0; set < BODY_SETS; set++)
        for (uint32_t i = 0; i < PIECES && voice_progress(&m->voice, "denting", 0.8); i++)
            store_piece(n, &mesh, set, i);
    if (!n->taken.has_wheels)
        make_up_wheels(n);
    for (uint32_t i = 0; i < WHEELS && making_ok(m); i++)
        store_wheel(n, &mesh, i);
    return build_proxies(m) && build_shadows(m, n->ground);
}

static void tell(const struct new_car *n, const struct packing *packing)
{
    const struct voice *voice = &n->m->voice;
    uint32_t body = 0, wheels = 0;
    for (size_t i = 0; i < PIECES; i++)
        body += n->car->body_sets[0].pieces[i].mesh.faces.count;
    for (size_t i = 0; i < WHEELS; i++)
        wheels += n->car->wheels[i].mesh.faces.count;
    voice_note(voice, "triangles: %" PRIu32 " in the body and %" PRIu32 " in the wheels%s", body,
               wheels,
               body + wheels > GAME_TRIANGLES
                   ? "; the game's own cars have 180 to 280, and its limit is not known"
                   : "");
    tell_of_pages(voice, packing);
    if (n->m->donor)
        voice_note(voice, "handling, sounds and headlight: those of %s", str_text(n->donor->name));
    else
        voice_note(voice, "handling and headlight: made up, as for our own COMET, and no sounds; "
                          "--like takes those of one of the game's cars");
}

void make_car(struct making *m)
{
    struct new_car n = {.m = m,
                        .car = m->edit.file->root,
                        .most_triangles =
                            (uint32_t)choice_number(m->options, "triangles", USUAL_TRIANGLES)};
    struct car *usual = pool_take(&m->pool, 1, sizeof *usual);
    if (!usual)
        return;
    take_donor(&n, usual);
    struct packing packing;
    if (shape_car(&n) && paint_car(&n, &packing) && store_car(&n))
        tell(&n, &packing);
}
