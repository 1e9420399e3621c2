/* Replacing a mesh, with all that follows from its shape. */
#include "pod/mesh_edit.h"

#include "core/edit.h"
#include "core/visit.h"
#include "view_ids.h"

static podfmt_fx rounded(double value)
{
    return (podfmt_fx)round(smaller(value, INT32_MAX));
}

static podfmt_vec3 unit(struct vec v)
{
    double length = vec_length(v);
    double scale = length > 0 ? PODFMT_FX_ONE / length : 0;
    return (podfmt_vec3){rounded(v.x * scale), rounded(v.y * scale), rounded(v.z * scale)};
}

static struct vec between(podfmt_vec3 from, podfmt_vec3 to)
{
    return (struct vec){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

bool face_has_corners(const podfmt_face *face, size_t vertex_count)
{
    bool has = face->corner_count == 3 || face->corner_count == 4;
    for (uint32_t i = 0; has && i < face->corner_count; i++)
        has = face->vertices[i] < vertex_count;
    return has;
}

/* For three or four corners it is the cross product of the diagonals. */
struct vec face_area_normal(const podfmt_face *face, const podfmt_vec3 *vertices)
{
    const uint32_t *at = face->vertices;
    struct vec a = between(vertices[at[0]], vertices[at[2]]);
    struct vec b = between(vertices[at[1]], vertices[at[face->corner_count == 4 ? 3 : 0]]);
    return vec_cross(a, b);
}

static bool work_out_normals(struct edit *edit, struct mesh *mesh)
{
    uint32_t count = mesh->vertices.count;
    struct vec *sums =
        arena_take_zeroed(&edit->scratch, (uint64_t)count * sizeof *sums, &edit->error);
    if (!sums ||
        !edit_replace(edit, &mesh->normals, sizeof(podfmt_vec3), mesh->vertices.items, count))
        return false;
    for (uint32_t i = 0; i < mesh->faces.count; i++) {
        podfmt_face *face = (podfmt_face *)mesh->faces.items + i;
        struct vec normal = face_area_normal(face, mesh->vertices.items);
        face->normal = unit(normal);
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            struct vec *sum = &sums[face->vertices[corner]];
            *sum = vec_add(*sum, normal);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        ((podfmt_vec3 *)mesh->normals.items)[i] = unit(sums[i]);
    return true;
}

static void widen(podfmt_fx value, podfmt_fx *low, podfmt_fx *high)
{
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

void mesh_bounds(const struct mesh *mesh, podfmt_vec3 *low, podfmt_vec3 *high)
{
    const podfmt_vec3 *vertices = mesh->vertices.items;
    *low = *high = mesh->vertices.count ? vertices[0] : (podfmt_vec3){0};
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        widen(vertices[i].x, &low->x, &high->x);
        widen(vertices[i].y, &low->y, &high->y);
        widen(vertices[i].z, &low->z, &high->z);
    }
}

void mesh_measure(const struct mesh *mesh, struct box *box, podfmt_fx *radius)
{
    podfmt_vec3 low, high;
    mesh_bounds(mesh, &low, &high);
    struct vec size = between(low, high), half = {size.x / 2, size.y / 2, size.z / 2};
    double flat = half.x * half.x + half.y * half.y;
    *radius = rounded(sqrt(flat + half.z * half.z));
    *box = (struct box){
        {rounded(half.x), rounded(half.y), rounded(half.z)},
        rounded(sqrt(flat)),
        {rounded(low.x + half.x), rounded(low.y + half.y), rounded(low.z + half.z)},
    };
}

static bool work_out_bounds(struct edit *edit, const struct mesh_site *site)
{
    podfmt_vec3 low, high;
    struct box box;
    podfmt_fx radius;
    mesh_bounds(site->mesh, &low, &high);
    mesh_measure(site->mesh, &box, &radius);
    if (site->owner.box)
        edit_store(edit, site->owner.box, &box, sizeof box);
    if (site->owner.sector) {
        edit_store(edit, &site->owner.sector->min, &low, sizeof low);
        edit_store(edit, &site->owner.sector->max, &high, sizeof high);
    }
    return edit_store(edit, &site->mesh->radius, &radius, sizeof radius);
}

static bool keep_brightness_in_step(struct edit *edit, struct sector *sector)
{
    if (!sector || sector->brightness.count == sector->mesh.vertices.count)
        return true;
    uint32_t count = sector->mesh.vertices.count;
    if (edit_splice(edit, &sector->brightness, 1, 0, sector->brightness.count, count) && count)
        memset(sector->brightness.items, NEUTRAL_BRIGHTNESS, count);
    return edit_ok(edit);
}

static bool faces_are_sound(struct edit *edit, const char *path, const podfmt_face *faces,
                            size_t face_count, size_t vertex_count)
{
    for (size_t i = 0; i < face_count && edit_ok(edit); i++)
        if (!face_has_corners(&faces[i], vertex_count) || faces[i].shading > PODFMT_SHADING_TEXGOU)
            error_at(&edit->error, PODFMT_ERROR_VALUE, path,
                     "cannot take face %zu: it needs 3 or 4 corners, a known shading, and indexes "
                     "below %zu",
                     i, vertex_count);
    return edit_ok(edit);
}

/* The faces come with the caller's text, and leave with the file's own. */
static bool adopt_materials(struct edit *edit, const struct mesh_site *site, const char *path)
{
    podfmt_face *faces = site->mesh->faces.items;
    str made = NULL;
    for (uint32_t i = 0; i < site->mesh->faces.count; i++) {
        const char *given = site->owner.named ? str_text(faces[i].material) : "";
        if (strcmp(given, str_text(made)) != 0 &&
            !edit_make_str(edit, given, strlen(given), path, &made))
            return false;
        faces[i].material = made;
    }
    return true;
}

bool mesh_replace(struct edit *edit, const struct mesh_site *site, const char *path,
                  const podfmt_vec3 *vertices, size_t vertex_count, const podfmt_face *faces,
                  size_t face_count)
{
    struct mesh *mesh = site->mesh;
    /* Totals that the old mesh had wrong are not to be kept. */
    struct derived fresh = {0};
    return faces_are_sound(edit, path, faces, face_count, vertex_count) &&
           edit_replace(edit, &mesh->vertices, sizeof *vertices, vertices, vertex_count) &&
           edit_replace(edit, &mesh->faces, sizeof *faces, faces, face_count) &&
           edit_store(edit, &mesh->triangle_count, &fresh, sizeof fresh) &&
           edit_store(edit, &mesh->quad_count, &fresh, sizeof fresh) &&
           adopt_materials(edit, site, path) && work_out_normals(edit, mesh) &&
           work_out_bounds(edit, site) && keep_brightness_in_step(edit, site->owner.sector);
}

/* A normal that is not to be worked out. */
struct chosen {
    bool made;
    podfmt_vec3 normal;
};

/* The one that is given, or else `old`, which may be NULL. */
static struct chosen choose(const podfmt_vec3 *given, size_t i, const podfmt_vec3 *old)
{
    if (given && (given[i].x || given[i].y || given[i].z))
        return (struct chosen){true, given[i]};
    return old ? (struct chosen){true, *old} : (struct chosen){0};
}

/* One for each new vertex, and then one for each new face. */
static const struct chosen *choose_normals(struct edit *edit, const struct mesh *old,
                                           const podfmt_mesh_parts *parts,
                                           const struct ancestry *ancestry)
{
    uint64_t count = (uint64_t)parts->vertex_count + parts->face_count;
    struct chosen *choices = arena_take(&edit->scratch, count * sizeof *choices, &edit->error);
    const podfmt_vec3 *normals = old->normals.items;
    const podfmt_face *faces = old->faces.items;
    for (size_t i = 0; choices && i < parts->vertex_count; i++)
        choices[i] = choose(parts->normals, i,
                            ancestry->reshaped[i] ? NULL : &normals[ancestry->vertices[i]]);
    for (size_t i = 0; choices && i < parts->face_count; i++) {
        uint32_t ancestor = ancestry->faces[i];
        choices[parts->vertex_count + i] = choose(
            parts->face_normals, i, ancestor == NO_ANCESTOR ? NULL : &faces[ancestor].normal);
    }
    return choices;
}

static void store_normals(struct mesh *mesh, const struct chosen *choice)
{
    for (uint32_t i = 0; i < mesh->normals.count; i++, choice++)
        if (choice->made)
            ((podfmt_vec3 *)mesh->normals.items)[i] = choice->normal;
    for (uint32_t i = 0; i < mesh->faces.count; i++, choice++)
        if (choice->made)
            ((podfmt_face *)mesh->faces.items)[i].normal = choice->normal;
}

/* All that is kept or given is set aside first, since it may lie in the lists that are replaced. */
bool mesh_replace_keeping(struct edit *edit, const struct mesh_site *site, const char *path,
                          const podfmt_mesh_parts *parts)
{
    struct sector *sector = site->owner.sector;
    struct ancestry ancestry;
    if (parts->brightness && !sector && edit_ok(edit))
        error_at(&edit->error, PODFMT_ERROR_VALUE, path, "has no brightness: only a sector does");
    if (!faces_are_sound(edit, path, parts->faces, parts->face_count, parts->vertex_count) ||
        !ancestry_trace(edit, site->mesh, parts, &ancestry))
        return false;
    const struct chosen *choices = choose_normals(edit, site->mesh, parts, &ancestry);
    if (sector) {
        const uint8_t *brightness = parts->brightness;
        if (!brightness)
            brightness = ancestry_brightness(edit, sector, parts, &ancestry);
        edit_replace(edit, &sector->brightness, 1, brightness, parts->vertex_count);
    }
    if (mesh_replace(edit, site, path, parts->vertices, parts->vertex_count, parts->faces,
                     parts->face_count))
        store_normals(site->mesh, choices);
    return edit_ok(edit);
}

static podfmt_status replace(podfmt_file *file, const char *path, const podfmt_mesh_parts *parts,
                             bool keeping, podfmt_error *error)
{
    if (!parts || (!parts->vertices && parts->vertex_count) || (!parts->faces && parts->face_count))
        return error_null(error);
    struct mesh_site site;
    podfmt_status status =
        visit_record_view(file, path, VIEW_MESH_SITE, "a POD mesh", &site, sizeof site, error);
    if (status)
        return status;
    struct edit edit;
    edit_begin(&edit, file);
    if (keeping)
        mesh_replace_keeping(&edit, &site, path, parts);
    else
        mesh_replace(&edit, &site, path, parts->vertices, parts->vertex_count, parts->faces,
                     parts->face_count);
    return edit_end(&edit, error);
}

podfmt_status podfmt_set_mesh(podfmt_file *file, const char *path, const podfmt_vec3 *vertices,
                              size_t vertex_count, const podfmt_face *faces, size_t face_count,
                              podfmt_error *error)
{
    podfmt_mesh_parts parts = {vertices, vertex_count, faces, face_count, NULL, NULL, NULL};
    return replace(file, path, &parts, false, error);
}

podfmt_status podfmt_replace_mesh(podfmt_file *file, const char *path,
                                  const podfmt_mesh_parts *parts, podfmt_error *error)
{
    return replace(file, path, parts, true, error);
}
