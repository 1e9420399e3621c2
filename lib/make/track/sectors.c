#include "make/track/sectors.h"

#include "pod/mesh_edit.h"
#include "scene/pod_mesh.h"

static struct track *track_of(const struct edit *edit)
{
    return edit->file->root;
}

bool sectors_add(struct edit *edit, uint32_t count)
{
    struct track *track = track_of(edit);
    if (count && edit_splice_path(edit, "sectors", track->sectors.count, 0, count) &&
        track->zones.count < track->sectors.count)
        edit_resize(edit, &track->zones, sizeof(struct zone), track->sectors.count);
    return edit_ok(edit);
}

struct mesh_site sector_site(struct track *track, uint32_t index)
{
    struct sector *sector = (struct sector *)track->sectors.items + index;
    return (struct mesh_site){&sector->mesh, {.named = track->named_faces != 0, .sector = sector}};
}

struct bounds sector_extent(const struct track *track, uint32_t index)
{
    const struct mesh *mesh = &((const struct sector *)track->sectors.items)[index].mesh;
    podfmt_vec3 low, high;
    mesh_bounds(mesh, &low, &high);
    return mesh->vertices.count ? (struct bounds){pod_point(low), pod_point(high)} : NO_BOUNDS;
}

bool sector_let_see(struct edit *edit, uint32_t from, uint32_t seen)
{
    const struct track *track = track_of(edit);
    if (from == seen || from >= track->zones.count)
        return edit_ok(edit);
    struct zone *zone = (struct zone *)track->zones.items + from;
    uint32_t count = zone->visible.count;
    if (count == 0 && zone->visible_count.stored > INT32_MAX)
        return edit_ok(edit);
    for (uint32_t i = 0; i < count; i++)
        if (((const uint32_t *)zone->visible.items)[i] == seen)
            return edit_ok(edit);
    if (edit_splice(edit, &zone->visible, sizeof seen, count, 0, 1))
        ((uint32_t *)zone->visible.items)[count] = seen;
    return edit_ok(edit);
}

bool sector_show_to_all(struct edit *edit, uint32_t seen)
{
    for (uint32_t i = 0; i < track_of(edit)->sectors.count && edit_ok(edit); i++)
        sector_let_see(edit, i, seen);
    return edit_ok(edit);
}

bool sector_let_see_all(struct edit *edit, uint32_t from)
{
    for (uint32_t i = 0; i < track_of(edit)->sectors.count && edit_ok(edit); i++)
        sector_let_see(edit, from, i);
    return edit_ok(edit);
}

double bounds_distance(const struct bounds *bounds, struct vec point)
{
    struct vec below = vec_sub(bounds->low, point), above = vec_sub(point, bounds->high);
    return vec_length((struct vec){larger(larger(below.x, above.x), 0),
                                   larger(larger(below.y, above.y), 0),
                                   larger(larger(below.z, above.z), 0)});
}

static double triangle_distance(const struct vec corners[3], struct vec point)
{
    struct vec normal = vec_unit(vec_normal(corners[0], corners[1], corners[2]));
    double least = HUGE_VAL;
    bool inside = true;
    for (size_t i = 0; i < 3; i++) {
        struct vec a = corners[i], b = corners[(i + 1) % 3];
        inside &= vec_dot(vec_normal(a, b, point), normal) > 0;
        least = smaller(vec_distance(point, vec_between(a, b, nearest_part(a, b, point))), least);
    }
    return inside ? fabs(vec_dot(vec_sub(point, corners[0]), normal)) : least;
}

static double mesh_distance(const struct mesh *mesh, struct vec point)
{
    const podfmt_vec3 *vertices = mesh->vertices.items;
    const podfmt_face *faces = mesh->faces.items;
    double least = HUGE_VAL;
    for (uint32_t f = 0; f < mesh->faces.count; f++) {
        const uint32_t *at = faces[f].vertices;
        bool sound = face_has_corners(&faces[f], mesh->vertices.count);
        for (uint32_t i = 2; sound && i < faces[f].corner_count; i++) {
            const struct vec corners[3] = {pod_point(vertices[at[0]]),
                                           pod_point(vertices[at[i - 1]]),
                                           pod_point(vertices[at[i]])};
            least = smaller(triangle_distance(corners, point), least);
        }
    }
    return least;
}

uint32_t sector_nearest(struct pool *pool, const struct track *track, struct vec point,
                        double reach)
{
    const struct sector *sectors = track->sectors.items;
    uint32_t nearest = NO_KEY;
    for (uint32_t i = 0; i < track->sectors.count; i++) {
        const struct mesh *mesh = &sectors[i].mesh;
        struct bounds extent = sector_extent(track, i);
        if (!pool_work(pool, 1 + mesh->vertices.count / 8) ||
            bounds_distance(&extent, point) >= reach || !pool_work(pool, mesh->faces.count))
            continue;
        double distance = mesh_distance(mesh, point);
        if (distance < reach) {
            reach = distance;
            nearest = i;
        }
    }
    return nearest;
}
