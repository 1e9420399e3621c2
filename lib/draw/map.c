/* Courses from above, as SVG whose unit is the meter. */
#include "core/number.h"
#include "draw/cast.h"
#include "draw/contour.h"
#include "draw/view.h"
#include "scene/builder.h"

#include <podfmt/kinds.h>

/* The part of the picture that the course may take. */
#define FILL 0.92

/* Widths of strokes, in pixels. */
#define EDGE_WIDTH 0.25
#define LINE_WIDTH 1.0
#define MARKER_WIDTH 2.0

static const float road_color[4] = {0.31F, 0.33F, 0.35F, 1};

struct map {
    struct cast cast;
    struct view view;
    struct vec right, down; /* the picture's axes, in the scene */
    double pixel;           /* in meters */
    struct contour contour;
    bool is_drawing; /* a path has its first point */
    podfmt_write_fn write;
    void *user;
    char text[4096];
    size_t size;
};

static void flush(struct map *map)
{
    if (!map->cast.error.code && map->write(map->user, map->text, map->size) != 0)
        error_set(&map->cast.error, PODFMT_ERROR_IO, "cannot write the map");
    map->size = 0;
}

static void put(struct map *map, const char *text)
{
    for (; *text; text++) {
        if (map->size == sizeof map->text)
            flush(map);
        map->text[map->size++] = *text;
    }
}

static void put_number(struct map *map, const char *before, double value)
{
    put(map, before);
    put(map, real_text(value, 3).text);
}

static void put_color(struct map *map, const char *before, const float color[3])
{
    put(map, before);
    for (size_t c = 0; c < 3; c++)
        put_number(map, c ? "," : "rgb(", round(255 * (double)color[c]));
    put(map, ")");
}

static void put_point(void *user, struct map_point point, bool starts)
{
    struct map *map = user;
    put_number(map, !starts ? " " : map->is_drawing ? "Z\nM" : "M", point.x);
    put_number(map, ",", point.y);
    map->is_drawing = true;
}

/* The map holds millimeters, so points that are written alike are one. */
static struct map_point flat(const struct map *map, struct vec at)
{
    return (struct map_point){(float)(round(vec_dot(at, map->right) * 1000) / 1000) + 0.0F,
                              (float)(round(vec_dot(at, map->down) * 1000) / 1000) + 0.0F};
}

static struct map_point point_of(const struct map *map, const podfmt_node *node, size_t vertex)
{
    struct frame frame = frame_of_transform(node->transform);
    return flat(map, frame_place(&frame, vec_of_floats(node->positions + 3 * vertex)));
}

static void corners_of(const struct map *map, const podfmt_node *node, size_t triangle,
                       struct map_point corners[3])
{
    for (size_t c = 0; c < 3; c++)
        corners[c] = point_of(map, node, node->indices[3 * triangle + c]);
}

static bool is_pod(const podfmt_scene *scene)
{
    return podfmt_about_kind(scene->kind)->traits & PODFMT_TRAIT_POD;
}

static const podfmt_material *material_of(const podfmt_scene *scene, const podfmt_node *node,
                                          size_t triangle)
{
    return (const podfmt_material *)scene->materials.items + node->materials[triangle];
}

/* Of all that POD draws, a map has only the road. */
static bool is_scenery(const podfmt_scene *scene, const podfmt_node *node, size_t triangle)
{
    return is_pod(scene) && node->role < PODFMT_ROLE_START &&
           (node->role != PODFMT_ROLE_GROUND ||
            !(material_of(scene, node, triangle)->face_flags & PODFMT_FACE_ROAD));
}

static void measure(struct map *map, const podfmt_scene *scene, struct bounds *bounds)
{
    const podfmt_node *nodes = scene->nodes.items;
    for (const podfmt_node *node = nodes; node && node < nodes + scene->nodes.count; node++) {
        if (!is_pod(scene) && node->role == PODFMT_ROLE_GROUND && !is_path_ground(scene, node))
            error_set(&map->cast.error, PODFMT_ERROR_VALUE,
                      "a file of the kind '%s' does not say where its road is; map the track's "
                      "path instead, or draw a PNG",
                      podfmt_kind_name(scene->kind));
        for (size_t t = 0; t < node->triangle_count; t++) {
            struct map_point corners[3];
            corners_of(map, node, t, corners);
            for (size_t c = 0; c < 3 && !is_scenery(scene, node, t); c++)
                bounds_add(bounds, (struct vec){corners[c].x, corners[c].y, 0});
        }
    }
}

static void put_head(struct map *map, const struct bounds *bounds)
{
    const struct view *view = &map->view;
    struct vec size = bounds_size(bounds), middle = bounds_middle(bounds);
    if (view->has_eye) {
        struct vec eye = {view->eye[0], view->eye[1], 0};
        struct map_point at =
            flat(map, is_pod(map->cast.scenes[0]) ? scene_from_pod(eye) : scene_from_lfs(eye));
        middle = (struct vec){at.x, at.y, 0};
    }
    map->pixel = larger(larger(size.x, 1) / view->width, size.y / view->height) / FILL / view->zoom;
    double width = map->pixel * view->width, height = map->pixel * view->height;
    put_number(map, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"", view->width);
    put_number(map, "\" height=\"", view->height);
    put_number(map, "\" viewBox=\"", middle.x - width / 2);
    put_number(map, " ", middle.y - height / 2);
    put_number(map, " ", width);
    put_number(map, " ", height);
    put(map, "\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n");
    const uint8_t *rgba = view->background;
    if (rgba[3] == 0)
        return;
    put_number(map, "<rect x=\"", middle.x - width / 2);
    put_number(map, "\" y=\"", middle.y - height / 2);
    put_color(map, "\" width=\"100%\" height=\"100%\" fill=\"",
              (float[]){(float)rgba[0] / 255, (float)rgba[1] / 255, (float)rgba[2] / 255});
    put_number(map, "\" fill-opacity=\"", rgba[3] / 255.0);
    put(map, "\"/>\n");
}

/* A scene's names need no escaping. */
static void begin_path(struct map *map, const char *name, const float color[4], double width,
                       bool filled)
{
    put(map, "<path class=\"");
    put(map, name);
    put_color(map, "\" stroke=\"", color);
    put_number(map, "\" stroke-width=\"", width * map->pixel);
    if (filled)
        put_color(map, "\" fill=\"", color);
    else
        put(map, "\" fill=\"none");
    if (filled && color[3] < 1)
        put_number(map, "\" fill-opacity=\"", color[3]);
    put(map, "\" d=\"");
    map->is_drawing = false;
}

static void end_contour(struct map *map)
{
    contour_trace(&map->contour, put_point, map);
    put(map, map->is_drawing ? "Z\"/>\n" : "\"/>\n");
}

static void put_road(struct map *map, const podfmt_scene *scene)
{
    const podfmt_node *nodes = scene->nodes.items;
    bool has_road = false;
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        for (size_t t = 0; nodes[i].role < PODFMT_ROLE_START && t < nodes[i].triangle_count; t++) {
            struct map_point corners[3];
            corners_of(map, &nodes[i], t, corners);
            has_road |= !is_scenery(scene, &nodes[i], t) && contour_add(&map->contour, corners);
        }
    }
    if (!has_road)
        voice_warn(&map->cast.voice, "no face of this track is flagged as road");
    begin_path(map, "road", road_color, EDGE_WIDTH, true);
    end_contour(map);
}

/* A path for each run of one material. An upright run, such as a gate, is its stroke alone. */
static void put_shapes(struct map *map, const podfmt_scene *scene, const podfmt_node *node)
{
    double width = node->role == PODFMT_ROLE_GROUND ? EDGE_WIDTH
                   : node->role < PODFMT_ROLE_START ? LINE_WIDTH
                                                    : MARKER_WIDTH;
    for (size_t first = 0, end = 0; first < node->triangle_count; first = end) {
        struct map_point corners[3];
        bool has_area = false;
        for (; end < node->triangle_count && node->materials[end] == node->materials[first];
             end++) {
            corners_of(map, node, end, corners);
            has_area |= contour_add(&map->contour, corners);
        }
        begin_path(map, node->name, material_of(scene, node, first)->color, width, true);
        for (size_t t = first; !has_area && t < end; t++) {
            corners_of(map, node, t, corners);
            for (size_t c = 0; c < 3; c++)
                put_point(map, corners[c], c == 0);
        }
        end_contour(map);
    }
}

static void put_trail(struct map *map, const podfmt_node *trail, const float color[4])
{
    begin_path(map, trail->name, color, LINE_WIDTH, false);
    for (size_t i = 0; i < trail->vertex_count; i++)
        put_point(map, point_of(map, trail, i), i == 0);
    put(map, "\"/>\n");
}

static bool is_ribbon(const podfmt_node *node)
{
    return node->role == PODFMT_ROLE_LINE || node->role == PODFMT_ROLE_REVERSE_LINE;
}

/* Trails follow the ribbons that show them, and take their place. */
static void put_markers(struct map *map, const podfmt_scene *scene)
{
    const podfmt_node *nodes = scene->nodes.items, *ribbon = NULL;
    uint32_t roles = 0;
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        roles |= 1U << nodes[i].role;
    uint32_t shown = shown_roles(roles, &map->view);
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        const podfmt_node *node = &nodes[i];
        bool is_shown = node->role >= PODFMT_ROLE_START && shown >> node->role & 1;
        if (is_ribbon(node) && roles >> PODFMT_ROLE_TRAIL & 1)
            ribbon = is_shown ? node : NULL;
        else if (node->role == PODFMT_ROLE_TRAIL && ribbon)
            put_trail(map, node, material_of(scene, ribbon, 0)->color);
        else if (is_shown)
            put_shapes(map, scene, node);
    }
}

enum layer {
    VERGES,
    ROADS,
    OBJECTS,
    MARKERS
};

static enum layer layer_of(const podfmt_node *node)
{
    if (node->role == PODFMT_ROLE_GROUND)
        return is_path_road(node) ? ROADS : VERGES;
    return node->role < PODFMT_ROLE_START ? OBJECTS : MARKERS;
}

static void put_layer(struct map *map, const podfmt_scene *scene, enum layer layer)
{
    const podfmt_node *nodes = scene->nodes.items;
    if (layer == MARKERS)
        put_markers(map, scene);
    else if (is_pod(scene) && layer == ROADS)
        put_road(map, scene);
    else if (!is_pod(scene))
        for (uint32_t i = 0; i < scene->nodes.count; i++)
            if (layer_of(&nodes[i]) == layer)
                put_shapes(map, scene, &nodes[i]);
}

static void put_map(struct map *map)
{
    struct cast *cast = &map->cast;
    double north = is_pod(cast->scenes[0]) ? -PI / 2 : PI;
    double yaw = map->view.has_yaw ? map->view.yaw : north;
    map->down = (struct vec){sine(yaw), 0, cosine(yaw)};
    map->right = (struct vec){map->down.z, 0, -map->down.x};
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < cast->count; i++)
        measure(map, cast->scenes[i], &bounds);
    if (bounds.low.x > bounds.high.x)
        bounds_add(&bounds, (struct vec){0, 0, 0});

    struct pool pool = {.arena = &cast->arena, .limit = cast->arena.limit, .error = &cast->error};
    contour_start(&map->contour, &pool);
    put_head(map, &bounds);
    static const char *const groups[] = {"verges", "roads", "objects", "markers"};
    for (enum layer layer = VERGES; layer <= MARKERS; layer++) {
        put(map, "<g id=\"");
        put(map, groups[layer]);
        put(map, "\">\n");
        for (size_t i = 0; i < cast->count; i++)
            put_layer(map, cast->scenes[i], layer);
        put(map, "</g>\n");
    }
    put(map, "</svg>\n");
    flush(map);
}

static bool can_be_mapped(struct cast *cast)
{
    if (choice_number(cast->options, "view", FROM_THE_TOP) != FROM_THE_TOP)
        error_of_choice(&cast->error, "view", "must be top for a map in SVG");
    for (size_t i = 0; i < cast->count && !cast->error.code; i++)
        if (!(podfmt_about_kind(cast->files[i]->layout.kind)->traits & PODFMT_TRAIT_COURSE))
            error_set(&cast->error, PODFMT_ERROR_VALUE,
                      "a map in SVG shows tracks, paths and layouts, but no file of the kind '%s'",
                      podfmt_kind_name(cast->files[i]->layout.kind));
    return !cast->error.code;
}

podfmt_status podfmt_draw_map(const podfmt_file *file, const podfmt_file *const *with,
                              size_t with_count, podfmt_write_fn write, void *user,
                              const podfmt_options *options, podfmt_error *error)
{
    if (!write)
        return error_null(error);
    podfmt_options *own = podfmt_options_copy(options);
    if (!own || (!podfmt_options_chosen(own, "show") &&
                 podfmt_options_choose(own, "show", "grid,checkpoints,lines", NULL))) {
        podfmt_options_free(own);
        return error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
    }
    struct map map = {.view = view_of(own), .write = write, .user = user};
    if (cast_start(&map.cast, file, with, with_count, own) && can_be_mapped(&map.cast) &&
        cast_make_scenes(&map.cast))
        put_map(&map);
    podfmt_options_free(own);
    return cast_end(&map.cast, error);
}
