#include "draw/stage.h"

#include "draw/cast.h"
#include "draw/pixel.h"
#include "draw/shot.h"
#include "scene/settle.h"

#include <inttypes.h>
#include <podfmt/kinds.h>

/* Placements multiply: a small file can ask for billions. The games' largest have under a million.
 */
enum {
    MAX_TRIANGLES = 4000000,
    MAX_VERTICES = 6000000,
    MAX_TEXTURE_SIDE = 4096
};

struct troupe {
    const podfmt_scene *first, *const *others;
    size_t count;
};

static const podfmt_scene *scene_at(const struct troupe *troupe, size_t index)
{
    return index ? troupe->others[index - 1] : troupe->first;
}

static void *take(podfmt_stage *stage, uint64_t count, size_t size, podfmt_error *error)
{
    return error->code ? NULL : arena_take(&stage->arena, count * size, error);
}

static uint32_t power_of_two_for(uint32_t size)
{
    uint32_t side = 1;
    while (side < MAX_TEXTURE_SIDE && side < size)
        side *= 2;
    return side;
}

static void add_texture(podfmt_stage *stage, const podfmt_image *image, podfmt_error *error)
{
    struct texture *texture = &stage->textures[stage->texture_count++];
    *texture =
        (struct texture){NULL, power_of_two_for(image->width), power_of_two_for(image->height)};
    if (image->width == 0 || image->height == 0)
        return;
    size_t across = texture->width, down = texture->height;
    uint32_t *texel = texture->texels = take(stage, across * down, sizeof *texel, error);
    for (uint64_t y = 0; texel && y < down; y++) {
        const uint8_t *row =
            image->rgba + (2 * y + 1) * image->height / (2 * down) * image->width * 4;
        for (uint32_t x = 0; x < across; x++)
            *texel++ = pixel_of(row + (size_t)((x + 0.5) * image->width / (double)across) * 4);
    }
}

static void add_paint(podfmt_stage *stage, const podfmt_material *material,
                      const struct texture *texture)
{
    struct paint *paint = &stage->paints[stage->paint_count++];
    paint->texture = texture && texture->texels ? texture : NULL;
    paint->flags = material->flags;
    if (!paint->texture)
        paint->flags &= ~(uint32_t)PODFMT_MATERIAL_CUTOUT;
    for (int c = 0; c < 4; c++)
        paint->color[c] = (float)clamp(material->color[c], 0, 1);
}

/* A path would hide the track that it is laid over, and look like it. So its road becomes glass of
 * a color that tells it from other paths, and the rest of its ground fainter glass. */
static uint32_t add_tints(podfmt_stage *stage)
{
    static const uint32_t colors[] = {0xFF00A0, 0x00C0FF, 0xFF8000, 0x8040FF, 0x00E060};
    podfmt_material glass =
        plain_material(colors[stage->scene_count % COUNT_OF(colors)],
                       PODFMT_MATERIAL_UNLIT | PODFMT_MATERIAL_TWO_SIDED | PODFMT_MATERIAL_BLEND);
    glass.color[3] = 0.5F;
    add_paint(stage, &glass, NULL);
    glass.color[3] = 0.12F;
    add_paint(stage, &glass, NULL);
    return stage->paint_count - 2;
}

static void add_nodes(podfmt_stage *stage, const struct troupe *troupe, const podfmt_scene *scene,
                      struct palette palette, podfmt_error *error)
{
    uint32_t tints = add_tints(stage);
    bool lies_on_ground = stage->roles >> PODFMT_ROLE_GROUND & 1;
    struct arena_mark before = stage->arena.top;
    struct pool pool = {&stage->arena, NULL, stage->arena.limit, 0, error};
    const podfmt_node *nodes =
        settled_nodes(&pool, scene, troupe->first, troupe->others, troupe->count - 1);
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        bool is_tinted = lies_on_ground && is_path_ground(scene, &nodes[i]);
        palette.tint = is_tinted ? tints + !is_path_road(&nodes[i]) : 0;
        stage_add_node(stage, scene, &nodes[i], palette);
    }
    arena_rewind(&stage->arena, before);
}

static void add_scene(podfmt_stage *stage, const struct troupe *troupe, const podfmt_scene *scene,
                      podfmt_error *error)
{
    const struct texture *textures = stage->textures + stage->texture_count;
    for (uint32_t i = 0; i < scene->images.count; i++)
        add_texture(stage, (const podfmt_image *)scene->images.items + i, error);

    const podfmt_material line = plain_material(0x303840, PODFMT_MATERIAL_UNLIT);
    struct palette palette = {.line = stage->paint_count, .first = stage->paint_count + 1};
    add_paint(stage, &line, NULL);
    for (uint32_t i = 0; i < scene->materials.count; i++) {
        const podfmt_material *material = (const podfmt_material *)scene->materials.items + i;
        add_paint(stage, material, material->image < 0 ? NULL : &textures[material->image]);
        add_paint(stage, material, NULL);
    }
    add_nodes(stage, troupe, scene, palette, error);
    stage->scene_count++;
}

/* The counts start with what the shadow needs. */
static void make_room(podfmt_stage *stage, const struct troupe *troupe, podfmt_error *error)
{
    uint64_t vertices = 4, triangles = 2, parts = 1, paints = 1, textures = 1;
    for (size_t s = 0; s < troupe->count; s++) {
        const podfmt_scene *scene = scene_at(troupe, s);
        const podfmt_node *nodes = scene->nodes.items;
        for (uint32_t i = 0; i < scene->nodes.count; i++) {
            vertices += vertices_for(&nodes[i]);
            triangles += triangles_for(&nodes[i]);
        }
        parts += scene->nodes.count;
        paints += 3 + 2 * (uint64_t)scene->materials.count;
        textures += scene->images.count;
    }
    if (triangles - 2 > MAX_TRIANGLES || vertices - 4 > MAX_VERTICES)
        error_set(error, PODFMT_ERROR_LIMIT,
                  "the scene places %" PRIu64 " triangles and %" PRIu64
                  " vertices; the renderer draws at most %d and %d",
                  triangles - 2, vertices - 4, MAX_TRIANGLES, MAX_VERTICES);
    stage->parts = take(stage, parts, sizeof *stage->parts, error);
    stage->vertices = take(stage, vertices, sizeof *stage->vertices, error);
    stage->triangles = take(stage, triangles, sizeof *stage->triangles, error);
    stage->paints = take(stage, paints, sizeof *stage->paints, error);
    stage->textures = take(stage, textures, sizeof *stage->textures, error);
    struct projected *projected = take(stage, vertices, sizeof *projected, error);
    stage->workspace = take(stage, 1, sizeof *stage->workspace, error);
    if (stage->workspace) {
        memset(stage->workspace, 0, sizeof *stage->workspace);
        stage->workspace->projected = projected;
    }
}

static podfmt_status build(podfmt_stage *stage, const struct troupe *troupe, podfmt_error *error)
{
    const podfmt_kind_info *kind = podfmt_about_kind(troupe->first->kind);
    stage->is_car = kind && kind->traits & PODFMT_TRAIT_CAR;
    stage->is_pod = kind && kind->traits & PODFMT_TRAIT_POD;
    make_room(stage, troupe, error);
    for (size_t s = 0; s < troupe->count && !error->code; s++)
        add_scene(stage, troupe, scene_at(troupe, s), error);
    if (stage->box.low.x > stage->box.high.x)
        stage->box = (struct bounds){{-1, -1, -1}, {1, 1, 1}};
    return stage->is_car && !error->code ? stage_add_shadow(stage, error) : error->code;
}

podfmt_stage *podfmt_stage_new(const podfmt_scene *scene, const podfmt_scene *const *with,
                               size_t with_count, const podfmt_options *options,
                               podfmt_error *error)
{
    bool given = scene;
    for (size_t i = 0; i < with_count; i++)
        given = given && with && with[i];
    if (!given) {
        error_null(error);
        return NULL;
    }
    options = options_or_defaults(options);
    struct arena arena;
    arena_start(&arena, &options->allocator, options_budget(options, options->max_input), 0);
    podfmt_stage *stage = arena_take(&arena, sizeof *stage, error);
    if (!stage)
        return NULL;
    *stage = (podfmt_stage){.arena = arena, .box = NO_BOUNDS};
    podfmt_error failure = {0};
    if (build(stage, &(struct troupe){scene, with, with_count + 1}, &failure) == PODFMT_OK)
        return stage;
    podfmt_stage_free(stage);
    error_pass(error, &failure);
    return NULL;
}

void podfmt_stage_free(podfmt_stage *stage)
{
    if (!stage)
        return;
    if (stage->workspace)
        free_buffers(stage);
    arena_free(&stage->arena);
}
