/* From a scene's node to a part of the stage. */
#include "draw/stage.h"

#include "scene/builder.h"

#include <podfmt/kinds.h>

/* Far beyond what the formats' fixed point reaches, and small enough that no product overflows. */
#define MAX_COORDINATE 1e7

#define THIN_STROKE 0.75F
#define BOLD_STROKE 1.5F

struct placer {
    podfmt_stage *stage;
    const podfmt_node *node;
    struct stage_part *part;
    struct frame frame;
    bool may_shear;
};

/* The ribbons of LINE show the same as a trail. */
static bool is_line(const podfmt_node *node)
{
    return node->triangle_count == 0 && node->vertex_count > 1 && node->role != PODFMT_ROLE_TRAIL;
}

static bool lacks_normal(const podfmt_node *node, size_t vertex)
{
    const float *normal = node->normals ? node->normals + 3 * vertex : NULL;
    return !normal || (normal[0] == 0 && normal[1] == 0 && normal[2] == 0);
}

static bool lacks_uv(const podfmt_node *node, size_t vertex)
{
    return !node->uvs || isnan(node->uvs[2 * vertex]) || isnan(node->uvs[2 * vertex + 1]);
}

/* A triangle that lends its own normal to a corner cannot share that corner. */
static bool shares_vertices(const podfmt_node *node)
{
    for (size_t i = 0; node->triangle_count && i < node->vertex_count; i++)
        if (lacks_normal(node, i))
            return false;
    return true;
}

uint64_t vertices_for(const podfmt_node *node)
{
    return shares_vertices(node) ? node->vertex_count : 3 * (uint64_t)node->triangle_count;
}

uint64_t triangles_for(const podfmt_node *node)
{
    return is_line(node) ? node->vertex_count - 1 : node->triangle_count;
}

static struct vec placed(const struct frame *frame, struct vec position)
{
    struct vec v = frame_place(frame, position);
    return (struct vec){(float)clamp(v.x, -MAX_COORDINATE, MAX_COORDINATE),
                        (float)clamp(v.y, -MAX_COORDINATE, MAX_COORDINATE),
                        (float)clamp(v.z, -MAX_COORDINATE, MAX_COORDINATE)};
}

static struct vec position_of(const podfmt_node *node, size_t vertex)
{
    return vec_of_floats(node->positions + 3 * vertex);
}

static uint32_t add_vertex(struct placer *p, size_t index, struct vec facing)
{
    const podfmt_node *node = p->node;
    struct vec at = placed(&p->frame, position_of(node, index));
    struct vec own = lacks_normal(node, index) ? facing : vec_of_floats(node->normals + 3 * index);
    struct vec normal =
        unit_or_up(p->may_shear ? frame_turn_normal(&p->frame, own) : frame_turn(&p->frame, own));
    struct vertex *vertex = &p->stage->vertices[p->stage->vertex_count];
    *vertex = (struct vertex){.position = {(float)at.x, (float)at.y, (float)at.z},
                              .normal = {(float)normal.x, (float)normal.y, (float)normal.z}};
    for (size_t c = 0; c < 2 && !lacks_uv(node, index); c++)
        vertex->uv[c] = node->uvs[2 * index + c];
    for (size_t c = 0; c < 3; c++)
        vertex->color[c] = node->colors ? (float)clamp(node->colors[3 * index + c], 0, 255) : 1;
    bounds_add(&p->part->box, at);
    return p->stage->vertex_count++;
}

static void add_triangles(struct placer *p, bool shared, struct palette palette)
{
    const podfmt_node *node = p->node;
    /* A mirroring transform would turn the faces inside out. */
    bool mirrors = frame_mirrors(&p->frame);
    for (size_t i = 0; i < node->triangle_count; i++) {
        const uint32_t *indices = node->indices + 3 * i;
        struct triangle *triangle = &p->stage->triangles[p->stage->triangle_count++];
        struct vec facing = {0, 0, 0};
        if (!shared)
            facing = vec_normal(position_of(node, indices[0]), position_of(node, indices[1]),
                                position_of(node, indices[2]));
        bool bare = false;
        for (size_t c = 0; c < 3; c++) {
            triangle->corners[mirrors ? 2 - c : c] =
                shared ? p->part->first_vertex + indices[c] : add_vertex(p, indices[c], facing);
            bare |= lacks_uv(node, indices[c]);
        }
        triangle->paint =
            palette.tint ? palette.tint : palette.first + 2 * node->materials[i] + bare;
    }
}

/* Each step is a triangle of no width, which only its stroke shows. */
static void add_line(struct placer *p, uint32_t paint)
{
    for (uint32_t at = p->part->first_vertex + 1; at < p->stage->vertex_count; at++)
        p->stage->triangles[p->stage->triangle_count++] =
            (struct triangle){{at - 1, at, at}, paint};
}

/* From afar a marker is thinner than a pixel, and so is a layout's cone. */
static float stroke_for(const podfmt_scene *scene, const podfmt_node *node)
{
    const podfmt_kind_info *kind = podfmt_about_kind(scene->kind);
    switch (node->role) {
    case PODFMT_ROLE_LINE:
    case PODFMT_ROLE_REVERSE_LINE:
        return THIN_STROKE;
    case PODFMT_ROLE_HIDDEN:
    case PODFMT_ROLE_PROXY:
    case PODFMT_ROLE_SHADOW:
        return is_line(node) ? THIN_STROKE : 0;
    case PODFMT_ROLE_PROP:
        if (kind &&
            (kind->traits & (PODFMT_TRAIT_COURSE | PODFMT_TRAIT_POD)) == PODFMT_TRAIT_COURSE)
            return THIN_STROKE;
        break;
    default:
        break;
    }
    return node->role >= PODFMT_ROLE_START ? BOLD_STROKE : is_line(node) ? THIN_STROKE : 0;
}

static void note_start(struct start *start, const struct frame *frame)
{
    if (!start->exists)
        *start = (struct start){placed(frame, (struct vec){0, 0, 0}), unit_or_up(frame->z), true};
}

void stage_add_node(podfmt_stage *stage, const podfmt_scene *scene, const podfmt_node *node,
                    struct palette palette)
{
    struct placer p = {stage, node, &stage->parts[stage->part_count],
                       frame_of_transform(node->transform), scene->composed};
    if (node->role == PODFMT_ROLE_START || node->role == PODFMT_ROLE_REVERSE_START)
        note_start(&stage->starts[node->role == PODFMT_ROLE_REVERSE_START], &p.frame);
    if (triangles_for(node) == 0)
        return;
    *p.part = (struct stage_part){.box = NO_BOUNDS,
                                  .first_vertex = stage->vertex_count,
                                  .first_triangle = stage->triangle_count,
                                  .triangle_count = (uint32_t)triangles_for(node),
                                  .role = node->role,
                                  .stroke = stroke_for(scene, node),
                                  .above = stage->scene_count};
    bool shared = shares_vertices(node);
    for (size_t i = 0; shared && i < node->vertex_count; i++)
        add_vertex(&p, i, (struct vec){0, 1, 0});
    if (is_line(node))
        add_line(&p, palette.line);
    else
        add_triangles(&p, shared, palette);
    p.part->vertex_count = stage->vertex_count - p.part->first_vertex;
    stage->part_count++;
    stage->roles |= 1U << node->role;
    if (is_solid(p.part)) {
        bounds_add(&stage->box, p.part->box.low);
        bounds_add(&stage->box, p.part->box.high);
    }
}
