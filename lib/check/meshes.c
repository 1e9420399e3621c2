/* What a mesh stores beside its vertices, and what goes stale when they move. */
#include "check/check.h"
#include "core/number.h"
#include "core/visit.h"
#include "lfs/smx.h"
#include "pod/mesh_edit.h"
#include "view_ids.h"

#include <inttypes.h>

#define LEAST_COSINE 0.985 /* of 10 degrees */
#define THINNEST 0.002     /* meters: in a thinner face, rounding decides the normal */
#define HEADROOM 10.0      /* that a sector's bounds may have on purpose */

enum {
    MANY_NORMALS = 16 /* stale ones for each that is right */
};

static double meters(podfmt_fx value)
{
    return (double)value / PODFMT_FX_ONE;
}

/* Tools round in their own ways. */
static double tolerance(double size)
{
    return 0.01 + 0.05 * size;
}

/* Other tools leave zeros or junk for the game to work out, and those never were right. */
static bool was_worked_out(podfmt_vec3 normal)
{
    return fabs(vec_length(vec_of_fx(normal)) - 1) < 0.001;
}

/* The face's own normal; or zero, if it has none to speak of. */
static struct vec true_normal(const struct mesh *mesh, const podfmt_face *face)
{
    if (!face_has_corners(face, mesh->vertices.count))
        return (struct vec){0};
    const podfmt_vec3 *vertices = mesh->vertices.items;
    struct vec area =
        vec_scale(face_area_normal(face, vertices), 1.0 / PODFMT_FX_ONE / PODFMT_FX_ONE);
    struct vec first = vec_of_fx(vertices[face->vertices[0]]);
    double span = larger(vec_distance(first, vec_of_fx(vertices[face->vertices[1]])),
                         vec_distance(first, vec_of_fx(vertices[face->vertices[2]])));
    return vec_length(area) > THINNEST * span ? vec_unit(area) : (struct vec){0};
}

/* The meshes are gone through once to check their sizes and count their normals, and again only if
 * some of those are to be named. */
struct survey {
    struct check *c;
    bool naming;
    uint64_t right, stale;
};

static void check_face_normals(struct survey *s, const struct mesh *mesh, const char *path)
{
    const podfmt_face *faces = mesh->faces.items;
    for (uint32_t i = 0; i < mesh->faces.count && pool_ok(&s->c->pool); i++) {
        struct vec own = true_normal(mesh, &faces[i]), stored = vec_of_fx(faces[i].normal);
        if (vec_dot(own, own) == 0 || !was_worked_out(faces[i].normal))
            continue;
        double cosine = vec_dot(own, stored);
        ++*(cosine < LEAST_COSINE ? &s->stale : &s->right);
        if (cosine < LEAST_COSINE && s->naming) {
            double angle = angle_of(vec_length(vec_cross(own, stored)), cosine);
            check_warn(s->c, path_of("%s.faces[%" PRIu32 "].normal", path, i).text,
                       "is stale: it is %s degrees off the face's own",
                       real_text(angle * 180 / PI, 0).text);
        }
    }
}

static double widest_gap(podfmt_vec3 a, podfmt_vec3 b)
{
    struct vec gap = vec_sub(vec_of_fx(a), vec_of_fx(b));
    return larger(fabs(gap.x), larger(fabs(gap.y), fabs(gap.z)));
}

/* The walk has warned of vertices that lie outside. */
static void check_sector_bounds(struct check *c, const struct sector *sector, double slack,
                                const char *owner)
{
    podfmt_vec3 low, high;
    mesh_bounds(&sector->mesh, &low, &high);
    struct vec under = vec_sub(vec_of_fx(low), vec_of_fx(sector->min));
    struct vec over = vec_sub(vec_of_fx(sector->max), vec_of_fx(high));
    double beside = larger(larger(under.x, under.y), larger(over.x, over.y));
    double upright = larger(under.z, over.z);
    if (beside > slack || upright > slack + HEADROOM)
        check_warn(c, owner, "has a stale min and max: they reach %s m past its vertices",
                   real_text(beside > slack ? beside : upright, 2).text);
}

static void check_sizes(struct check *c, const struct mesh_site *site, const char *path)
{
    struct box box;
    podfmt_fx radius;
    mesh_measure(site->mesh, &box, &radius);
    double slack = tolerance(meters(radius));
    if (fabs(meters(site->mesh->radius) - meters(radius)) > slack)
        check_warn(c, path_of("%s.radius", path).text, "is %s, but the vertices make it %s",
                   fx_text(site->mesh->radius).text, fx_text(radius).text);

    /* A mesh with a box or bounds is its owner's "mesh". */
    struct path_text owner = path_of("%.*s", (int)(strlen(path) - strlen(".mesh")), path);
    if (site->owner.sector)
        check_sector_bounds(c, site->owner.sector, slack, owner.text);
    const struct box *stored = site->owner.box;
    if (!stored)
        return;
    double off = larger(
        larger(widest_gap(stored->extent, box.extent), widest_gap(stored->center, box.center)),
        fabs(meters(stored->flat_radius) - meters(box.flat_radius)));
    if (off > slack)
        check_warn(c, path_of("%s.box", owner.text).text, "is stale: it is %s m off its mesh",
                   real_text(off, 2).text);
}

static int check_mesh(void *user, unsigned view, const char *path, const void *record, size_t first,
                      size_t count)
{
    struct survey *s = user;
    const struct mesh_site *site = record;
    (void)view;
    (void)first;
    (void)count;
    check_face_normals(s, site->mesh, path);
    if (site->mesh->vertices.count > 0 && !s->naming)
        check_sizes(s->c, site, path);
    return !pool_ok(&s->c->pool);
}

static void survey_meshes(struct survey *s)
{
    struct listener listener = {.view = check_mesh, .views = 1u << VIEW_MESH_SITE, .user = s};
    podfmt_error failure;
    if (visit_listen(s->c->file, "", &listener, &failure) && pool_ok(&s->c->pool))
        *s->c->pool.error = failure;
}

/* Where hardly any of many normals is right, they are random ones, and no edit has made them so. */
void check_pod_meshes(struct check *c)
{
    struct survey s = {.c = c};
    survey_meshes(&s);
    s.naming = s.stale > 0 && s.stale < MANY_NORMALS * (s.right + 1);
    if (s.naming)
        survey_meshes(&s);
}

void check_smx(struct check *c)
{
    const struct smx *smx = c->file->root;
    for (uint32_t i = 0; i < smx->objects.count; i++) {
        const struct smx_object *object = (const struct smx_object *)smx->objects.items + i;
        const podfmt_smx_point *points = object->points.items;
        double reach = 0;
        for (uint32_t p = 0; p < object->points.count; p++)
            reach = larger(reach,
                           vec_distance(vec_of_fx(points[p].position), vec_of_fx(object->center)));
        if (reach > meters(object->radius) + tolerance(reach))
            check_warn(c, path_of("objects[%" PRIu32 "].radius", i).text,
                       "is %s, but a point lies %s m from the center", fx_text(object->radius).text,
                       real_text(reach, 2).text);
    }
}
