/* What a new mesh inherits from the one that it replaces. Vertices and faces are known by where
 * they lie, so they may come in any order. */
#include "core/edit.h"
#include "core/pool.h"
#include "pod/mesh_edit.h"

enum {
    MOST_DISTANCES = 1 << 25 /* that the search for nearest vertices may take */
};

struct outline {
    uint32_t corner_count;
    podfmt_vec3 corners[4];
};

/* Finds the first of several items by its key. */
struct finder {
    struct key_set keys;
    struct list firsts; /* uint32_t, one for each key */
};

static void finder_add(struct pool *pool, struct finder *finder, const void *key, uint32_t item)
{
    if (key_set_add(pool, &finder->keys, key) == finder->firsts.count)
        pool_push(pool, &finder->firsts, &item, sizeof item);
}

static uint32_t finder_find(struct pool *pool, const struct finder *finder, const void *key)
{
    uint32_t found = key_set_find(pool, &finder->keys, key);
    return found < finder->firsts.count ? ((uint32_t *)finder->firsts.items)[found] : NO_ANCESTOR;
}

/* All zeros for a face that lacks its corners. */
static struct outline outline_of(const podfmt_face *face, const podfmt_vec3 *vertices, size_t count)
{
    struct outline outline = {face_has_corners(face, count) ? face->corner_count : 0, {{0}}};
    for (uint32_t i = 0; i < outline.corner_count; i++)
        outline.corners[i] = vertices[face->vertices[i]];
    return outline;
}

static struct outline old_outline(const struct mesh *old, uint32_t face)
{
    return outline_of((podfmt_face *)old->faces.items + face, old->vertices.items,
                      old->vertices.count);
}

static void trace_faces(struct pool *pool, const struct mesh *old, const podfmt_mesh_parts *parts,
                        uint32_t *ancestors)
{
    struct finder finder = {.keys.key_size = sizeof(struct outline)};
    for (uint32_t i = 0; i < old->faces.count; i++) {
        struct outline outline = old_outline(old, i);
        finder_add(pool, &finder, &outline, i);
    }
    for (uint32_t i = 0; i < parts->face_count; i++) {
        struct outline now = outline_of(&parts->faces[i], parts->vertices, parts->vertex_count);
        struct outline was = i < old->faces.count ? old_outline(old, i) : (struct outline){0};
        ancestors[i] = memcmp(&now, &was, sizeof now) == 0 ? i : finder_find(pool, &finder, &now);
    }
}

/* Several vertices may lie in one place. A face that stayed tells which of them is meant. */
static void trace_vertices(struct pool *pool, const struct mesh *old,
                           const podfmt_mesh_parts *parts, struct ancestry *ancestry)
{
    const podfmt_vec3 *was = old->vertices.items, *now = parts->vertices;
    struct finder finder = {.keys.key_size = sizeof *was};
    for (uint32_t i = 0; i < old->vertices.count; i++)
        finder_add(pool, &finder, &was[i], i);
    for (uint32_t i = 0; i < parts->vertex_count; i++) {
        bool stayed = i < old->vertices.count && memcmp(&was[i], &now[i], sizeof *now) == 0;
        ancestry->vertices[i] = stayed ? i : finder_find(pool, &finder, &now[i]);
        ancestry->reshaped[i] = ancestry->vertices[i] == NO_ANCESTOR;
    }
    for (uint32_t i = 0; i < parts->face_count; i++)
        for (uint32_t corner = 0; corner < parts->faces[i].corner_count; corner++) {
            uint32_t vertex = parts->faces[i].vertices[corner], ancestor = ancestry->faces[i];
            if (ancestor == NO_ANCESTOR)
                ancestry->reshaped[vertex] = true;
            else if (ancestor != i || ancestry->vertices[vertex] != vertex)
                ancestry->vertices[vertex] =
                    ((podfmt_face *)old->faces.items)[ancestor].vertices[corner];
        }
}

static struct pool scratch_pool(struct edit *edit)
{
    return (struct pool){&edit->scratch, NULL, edit->scratch.limit, 0, &edit->error};
}

bool ancestry_trace(struct edit *edit, const struct mesh *old, const podfmt_mesh_parts *parts,
                    struct ancestry *ancestry)
{
    struct pool pool = scratch_pool(edit);
    ancestry->faces = pool_take(&pool, parts->face_count, sizeof(uint32_t));
    ancestry->vertices = pool_take(&pool, parts->vertex_count, sizeof(uint32_t));
    ancestry->reshaped = pool_take(&pool, parts->vertex_count, sizeof(bool));
    if (pool_ok(&pool))
        trace_faces(&pool, old, parts, ancestry->faces);
    if (pool_ok(&pool))
        trace_vertices(&pool, old, parts, ancestry);
    return pool_ok(&pool);
}

static uint32_t nearest_vertex(const struct mesh *mesh, podfmt_vec3 to, uint32_t stride)
{
    const podfmt_vec3 *vertices = mesh->vertices.items;
    uint32_t nearest = NO_ANCESTOR;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < mesh->vertices.count; i += stride) {
        struct vec gap = vec_sub(vec_of_fx(vertices[i]), vec_of_fx(to));
        if (vec_dot(gap, gap) < least) {
            least = vec_dot(gap, gap);
            nearest = i;
        }
    }
    return nearest;
}

const uint8_t *ancestry_brightness(struct edit *edit, const struct sector *old,
                                   const podfmt_mesh_parts *parts, const struct ancestry *ancestry)
{
    struct pool pool = scratch_pool(edit);
    uint8_t *brightness = pool_take(&pool, parts->vertex_count, 1);
    uint64_t strangers = 0;
    bool in_order = parts->vertex_count == old->mesh.vertices.count;
    for (uint32_t i = 0; i < parts->vertex_count; i++) {
        strangers += ancestry->vertices[i] == NO_ANCESTOR;
        in_order &= ancestry->vertices[i] == NO_ANCESTOR || ancestry->vertices[i] == i;
    }
    uint64_t stride = 1 + strangers * old->mesh.vertices.count / MOST_DISTANCES;
    for (uint32_t i = 0; brightness && i < parts->vertex_count; i++) {
        uint32_t from = in_order ? i : ancestry->vertices[i];
        if (from == NO_ANCESTOR)
            from = nearest_vertex(&old->mesh, parts->vertices[i],
                                  (uint32_t)least_of(stride, INT32_MAX));
        brightness[i] = from < old->brightness.count ? ((uint8_t *)old->brightness.items)[from]
                                                     : NEUTRAL_BRIGHTNESS;
    }
    return brightness;
}
