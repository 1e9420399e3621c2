#include "make/shape.h"

#include "make/sweep.h"
#include "scene/names.h"

#include <string.h>

#define WELD_CELL 32u /* steps of fixed point */
#define SAME_UV 5e-4
#define FLOAT_NOISE 1e-6  /* of a number's size */
#define SAME_NORMAL 0.985 /* the cosine of 10 degrees */

static struct frame frame_of_node(const podfmt_node *node)
{
    for (size_t i = 0; i < 12; i++)
        if (node->transform[i] != 0)
            return frame_of_transform(node->transform);
    return frame_at((struct vec){0, 0, 0});
}

struct shape shape_of_node(struct pool *pool, const podfmt_node *node,
                           const podfmt_material *materials)
{
    struct shape shape = {pool_take(pool, node->triangle_count, sizeof(struct facet)), 0,
                          materials};
    struct frame frame = frame_of_node(node);
    /* The cofactors, which keep a normal upright under any scaling. */
    struct frame for_normals = {.x = vec_cross(frame.y, frame.z),
                                .y = vec_cross(frame.z, frame.x),
                                .z = vec_cross(frame.x, frame.y)};
    bool mirrors = vec_dot(frame.x, for_normals.x) < 0;

    for (; shape.facets && shape.count < node->triangle_count; shape.count++) {
        struct facet *facet = &shape.facets[shape.count];
        facet->material = node->materials[shape.count];
        for (size_t i = 0; i < 3; i++) {
            size_t vertex = node->indices[3 * (size_t)shape.count + (mirrors ? 2 - i : i)];
            facet->at[i] = frame_place(&frame, vec_of_floats(node->positions + 3 * vertex));
            facet->uvs[i][0] = node->uvs ? node->uvs[2 * vertex] : NAN;
            facet->uvs[i][1] = node->uvs ? node->uvs[2 * vertex + 1] : NAN;
            if (!node->normals)
                continue;
            struct vec normal = frame_turn(&for_normals, vec_of_floats(node->normals + 3 * vertex));
            if (isfinite(vec_length(normal)))
                facet->normals[i] = vec_scale(vec_unit(normal), mirrors ? -1 : 1);
        }
    }
    return shape;
}

void shape_move(struct shape *shape, struct vec by)
{
    for (uint32_t f = 0; f < shape->count; f++)
        for (size_t i = 0; i < 3; i++)
            shape->facets[f].at[i] = vec_add(shape->facets[f].at[i], by);
}

static double carry(double low, double high, double to_low, double to_high, double value)
{
    double stretch = high - low > SAME_PLACE ? (to_high - to_low) / (high - low) : 1;
    return (to_low + to_high) / 2 + (value - (low + high) / 2) * stretch;
}

struct vec bounds_carry(const struct bounds *from, const struct bounds *to, struct vec point)
{
    return (struct vec){carry(from->low.x, from->high.x, to->low.x, to->high.x, point.x),
                        carry(from->low.y, from->high.y, to->low.y, to->high.y, point.y),
                        carry(from->low.z, from->high.z, to->low.z, to->high.z, point.z)};
}

bool material_rgb(const podfmt_material *material, uint32_t *rgb)
{
    if (!(material->color[3] > 0))
        return false;
    *rgb = 0;
    for (size_t i = 0; i < 3; i++)
        *rgb = *rgb << 8 | (uint32_t)round(fmin(fmax(material->color[i], 0), 1) * 255);
    return true;
}

bool same_uv(const float given[2], double u, double v)
{
    /* NaN, which stands for none, differs from nothing. */
    return !(fabs(given[0] - u) > SAME_UV + FLOAT_NOISE * fabs(u) ||
             fabs(given[1] - v) > SAME_UV + FLOAT_NOISE * fabs(v));
}

static podfmt_vec3 cell_of(podfmt_vec3 point, uint32_t corner)
{
    return (podfmt_vec3){(podfmt_fx)(((uint32_t)point.x + (corner & 1) * 2 - 1) / WELD_CELL),
                         (podfmt_fx)(((uint32_t)point.y + (corner & 2) - 1) / WELD_CELL),
                         (podfmt_fx)(((uint32_t)point.z + (corner & 4) / 2 - 1) / WELD_CELL)};
}

/* Notes the cells that the point's neighbors lie in. Returns whether any was noted before. */
static bool note_cells(struct pool *pool, struct key_set *cells, podfmt_vec3 point)
{
    uint32_t before = cells->keys.count;
    bool known = false;
    for (uint32_t corner = 0; corner < 8; corner++) {
        podfmt_vec3 cell = cell_of(point, corner);
        known |= key_set_add(pool, cells, &cell) < before;
    }
    return known;
}

uint32_t weld_point(struct pool *pool, struct key_set *points, struct key_set *cells,
                    podfmt_vec3 point)
{
    uint32_t found = key_set_find(pool, points, &point);
    bool crowded = found == NO_KEY && note_cells(pool, cells, point);
    for (uint32_t step = 0; step < 27 && crowded && found == NO_KEY; step++) {
        const uint32_t near[3] = {(uint32_t)point.x + step % 3 - 1,
                                  (uint32_t)point.y + step / 3 % 3 - 1,
                                  (uint32_t)point.z + step / 9 - 1};
        found = key_set_find(pool, points, near);
    }
    return found != NO_KEY ? found : key_set_add(pool, points, &point);
}

/* Comparing */

static double tolerance_of(const struct facet *facet)
{
    double size =
        fmax(fmax(vec_length(facet->at[0]), vec_length(facet->at[1])), vec_length(facet->at[2]));
    return SAME_PLACE + FLOAT_NOISE * size;
}

static bool is_near(struct vec a, struct vec b, double tolerance)
{
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance &&
           fabs(a.z - b.z) <= tolerance;
}

static bool has_no_area(const struct facet *facet)
{
    return is_near(facet->at[0], facet->at[1], SAME_PLACE) ||
           is_near(facet->at[1], facet->at[2], SAME_PLACE) ||
           is_near(facet->at[2], facet->at[0], SAME_PLACE);
}

static bool same_material(const podfmt_material *own, const podfmt_material *given)
{
    uint32_t own_rgb, given_rgb;
    bool shows_skin = own->flags & PODFMT_MATERIAL_SKIN && given->image >= 0;
    return strcmp(own->name, given->name) == 0 &&
           (own->image >= 0 || shows_skin || !material_rgb(given, &given_rgb) ||
            (material_rgb(own, &own_rgb) && own_rgb == given_rgb));
}

/* Version 1.0 exported other uvs on a VOB's mirrored copies, except on the skin. */
static bool has_telling_uvs(const podfmt_material *material)
{
    struct vob_paint paint;
    if (material->flags & PODFMT_MATERIAL_SKIN)
        return true;
    return (material->image >= 0 || material->texture[0]) &&
           !(read_vob_material(material->name, &paint) && paint.mirrored);
}

struct comparison {
    struct pool *pool;
    const struct shape *own, *given;
};

/* With corner 0 of the one on corner `turn` of the other. */
static unsigned compare_facets(const struct comparison *c, const struct facet *own,
                               const struct facet *given, size_t turn, double tolerance)
{
    for (size_t i = 0; i < 3; i++)
        if (!is_near(own->at[i], given->at[(i + turn) % 3], tolerance))
            return OTHER_TRIANGLES;
    const podfmt_material *material = &c->own->materials[own->material];
    if (!same_material(material, &c->given->materials[given->material]))
        return OTHER_TRIANGLES;

    bool mapped = has_telling_uvs(material);
    unsigned differences = 0;
    for (size_t i = 0; i < 3; i++) {
        struct vec normal = given->normals[(i + turn) % 3];
        if (mapped && !same_uv(given->uvs[(i + turn) % 3], own->uvs[i][0], own->uvs[i][1]))
            differences |= OTHER_UVS;
        if (vec_length(normal) > 0 && vec_dot(normal, own->normals[i]) < SAME_NORMAL)
            differences |= OTHER_NORMALS;
    }
    return differences;
}

/* How a facet of one shape differs from the most alike in `other`. */
static unsigned find_facet(const struct comparison *c, const struct facet *facet,
                           const struct shape *other, const struct sweep_entry *sweep)
{
    unsigned best = OTHER_TRIANGLES | OTHER_UVS | OTHER_NORMALS;
    double key = sweep_key(middle_of(facet->at)), tolerance = tolerance_of(facet);
    for (size_t i = sweep_find(sweep, other->count, key - tolerance);
         best && i < other->count && sweep[i].key <= key + tolerance && pool_work(c->pool, 4);
         i++) {
        const struct facet *candidate = &other->facets[sweep[i].item];
        for (size_t turn = 0; turn < 3; turn++) {
            unsigned found = other == c->own ? compare_facets(c, candidate, facet, turn, tolerance)
                                             : compare_facets(c, facet, candidate, turn, tolerance);
            if (found != OTHER_TRIANGLES)
                best &= found;
        }
    }
    return best;
}

static unsigned find_facets(const struct comparison *c, const struct shape *shape,
                            const struct shape *other)
{
    struct sweep_entry *sweep = pool_take(c->pool, other->count, sizeof *sweep);
    if (!sweep)
        return 0;
    for (uint32_t i = 0; i < other->count; i++)
        sweep[i] = (struct sweep_entry){sweep_key(middle_of(other->facets[i].at)), i};
    sweep_sort(sweep, other->count);

    unsigned differences = 0;
    for (uint32_t i = 0; i < shape->count && !(differences & OTHER_TRIANGLES); i++)
        if (!has_no_area(&shape->facets[i]))
            differences |= find_facet(c, &shape->facets[i], other, sweep);
    return differences;
}

unsigned shape_compare(struct pool *pool, const struct shape *own, const struct shape *given)
{
    const struct comparison c = {pool, own, given};
    unsigned differences = find_facets(&c, given, own);
    if (differences & OTHER_TRIANGLES || find_facets(&c, own, given) & OTHER_TRIANGLES)
        return OTHER_TRIANGLES;
    return differences;
}
