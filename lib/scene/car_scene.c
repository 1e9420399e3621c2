/* A POD car's scene: its six pieces and then its four wheels, even where one is empty. The
 * markers that are asked for follow. */
#include "scene/car_scene.h"

#include "core/choices.h"
#include "pod/rgba.h"
#include "scene/markers.h"
#include "scene/pod_mesh.h"

#include <inttypes.h>
#include <podfmt/views.h>
#include <stdio.h>

struct bounds body_bounds(const struct body_set *body)
{
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < PIECES; i++) {
        const struct list *list = &body->pieces[i].mesh.vertices;
        const podfmt_vec3 *vertices = list->items;
        for (uint32_t v = 0; v < list->count; v++)
            bounds_add(&bounds, pod_point(vertices[v]));
    }
    return bounds;
}

double car_ground(const struct car *car)
{
    double lowest = body_bounds(&car->body_sets[0]).low.y, radius = 0;
    lowest = isfinite(lowest) ? lowest : 0;
    for (size_t i = 0; i < WHEELS; i++)
        radius = larger(radius, (double)car->params.wheels[i].radius / PODFMT_FX_ONE);
    if (car->shadows[0].vertices.count) {
        const podfmt_vec3 *outline = car->shadows[0].vertices.items;
        double shadow = vec_of_fx(outline[0]).z;
        if (shadow < lowest && lowest - shadow <= 2 * radius)
            return shadow;
    }
    return lowest - 0.45 * radius;
}

uint64_t car_origin(const struct car *car)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < str_size(car->name); i++)
        hash = hash * 257 + (uint8_t)car->name[i];
    return hash;
}

static bool recover_palette(struct builder *b, const struct car *car, uint8_t *palette)
{
    if (!b->options->twin || texture_page_count(&car->textures, &b->file->layout) == 0)
        return false;
    podfmt_picture page;
    texture_page_view(&car->textures, &b->file->layout, SMALL_PAGES, 0, &page);
    if (!(page.flags & PODFMT_PICTURE_ZERO_PALETTE) ||
        podfmt_recover_palette(b->file, b->options->twin, palette, NULL) != PODFMT_OK)
        return false;
    if (!twin_matches(b->file, b->options->twin, palette))
        builder_warn(b, "textures", TWIN_DIFFERS);
    return true;
}

/* The mesh's faces, all in the color of their role. */
static void add_marker(struct builder *b, const struct mesh *mesh, uint32_t role, const char *name,
                       const char *path)
{
    const podfmt_vec3 *vertices = mesh->vertices.items;
    const podfmt_face *faces = mesh->faces.items;
    uint32_t material = marker_material(b, role);
    for (uint32_t f = 0; f < mesh->faces.count; f++) {
        for (uint32_t last = 2; last < faces[f].corner_count && last < 4; last++) {
            const uint32_t *at = faces[f].vertices, numbers[3] = {at[0], at[last - 1], at[last]};
            struct corner corners[3];
            size_t count = 0;
            for (; count < 3 && numbers[count] < mesh->vertices.count; count++)
                corners[count] = (struct corner){.position = pod_point(vertices[numbers[count]])};
            if (count == 3)
                builder_add_triangle(b, corners, material, f);
        }
    }
    podfmt_node node = builder_take_mesh(b, role, false);
    builder_add_node(b, &node, NULL, name, path);
}

static void add_markers(struct builder *b, const struct car *car)
{
    uint32_t show = (uint32_t)choice_number(b->options, "show", 0);
    char name[NAME_SIZE], path[PATH_SIZE];
    for (uint32_t i = 0; i < COUNT_OF(car->proxies) && show & SHOW_PROXIES; i++) {
        snprintf(name, sizeof name, "proxy%" PRIu32, i);
        snprintf(path, sizeof path, "proxies[%" PRIu32 "].mesh", i);
        add_marker(b, &car->proxies[i].solid.mesh, PODFMT_ROLE_PROXY, name, path);
    }
    /* The two outlines that go with the body set. */
    uint32_t count = car_shadow_count(&b->file->layout);
    uint32_t first = count > 2 && b->options->body_set == BODY_SETS - 1 ? 2 : 0;
    for (uint32_t i = first; i < first + 2 && i < count && show & SHOW_SHADOWS; i++) {
        snprintf(name, sizeof name, "shadow%" PRIu32, i);
        snprintf(path, sizeof path, "shadows[%" PRIu32 "]", i);
        add_marker(b, &car->shadows[i], PODFMT_ROLE_SHADOW, name, path);
    }
}

void build_car_scene(struct builder *b)
{
    const struct car *car = b->file->root;
    uint8_t palette[PALETTE_SIZE];
    struct pod_textures textures = {&car->textures, SMALL_PAGES, "textures", "",
                                    recover_palette(b, car, palette) ? palette : NULL};
    build_pod_pages(b, &textures);

    char path[PATH_SIZE];
    uint32_t set = b->options->body_set;
    for (uint32_t i = 0; i < PIECES; i++) {
        snprintf(path, sizeof path, "body_sets[%" PRIu32 "].pieces[%" PRIu32 "].mesh", set, i);
        podfmt_node mesh = build_pod_mesh(b, &car->body_sets[set].pieces[i].mesh, &textures,
                                          PODFMT_ROLE_BODY, path);
        builder_add_node(b, &mesh, NULL, car_node_names[i], path);
    }

    double ground = car_ground(car);
    for (uint32_t i = 0; i < WHEELS; i++) {
        const struct part *wheel = &car->params.wheels[i];
        struct frame center = frame_at(pod_point(wheel->position));
        center.origin.y = ground + (double)wheel->radius / PODFMT_FX_ONE;
        snprintf(path, sizeof path, "wheels[%" PRIu32 "].mesh", i);
        podfmt_node mesh =
            build_pod_mesh(b, &car->wheels[i].mesh, &textures, PODFMT_ROLE_WHEEL, path);
        builder_add_node(b, &mesh, &center, car_node_names[PIECES + i], path);
        b->scene->wheel_radii[i] = wheel->radius;
    }
    add_markers(b, car);
    b->scene->origin = car_origin(car);
}
