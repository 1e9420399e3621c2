#include "pod/mesh.h"

#include "pod/track.h"
#include "view_ids.h"

/* Which fields the faces of a mesh have, and what their indexes point into. */
struct face_layout {
    bool material, scrambled, reflection, flags;
    const struct list *vertices, *pages;
};

static void walk_corner_count(struct walker *w, podfmt_face *face)
{
    walk_u32(w, "corner_count", &face->corner_count);
    walk_expect(w, face->corner_count == 3 || face->corner_count == 4, "corner_count",
                face->corner_count, "a face has 3 or 4 corners");
}

static void walk_corner(struct walker *w, podfmt_face *face, uint32_t corner)
{
    if (!walk_in_bulk(w, &face->vertices[corner], sizeof face->vertices[0]))
        walk_array_part(w, "vertices", &u32_item, face->vertices, 4, corner, corner + 1, NULL);
}

void check_uvs(struct walker *w, int32_t uvs[4][2], uint32_t corner_count)
{
    static const char *const names[4][2] = {{"uvs[0][0]", "uvs[0][1]"},
                                            {"uvs[1][0]", "uvs[1][1]"},
                                            {"uvs[2][0]", "uvs[2][1]"},
                                            {"uvs[3][0]", "uvs[3][1]"}};
    for (uint32_t i = 0; i < 2 * corner_count; i++)
        walk_limits(w, names[i / 2][i % 2], uvs[i / 2][i % 2], 0, 255);
}

static void follow_face(struct walker *w, podfmt_face *face, const struct face_layout *has)
{
    static const char *const corners[] = {"vertices[0]", "vertices[1]", "vertices[2]",
                                          "vertices[3]"};
    for (uint32_t i = 0; i < face->corner_count && walk_ok(w); i++)
        walk_refers(w, corners[i], PODFMT_TYPE_U32, &face->vertices[i],
                    INTO(has->vertices, "vertices"));
    if (!face_is_textured(face)) {
        walk_limits(w, "color", face->paint, 0, 0xFFFFFF);
        return;
    }
    if (has->pages)
        walk_refers(w, "page", PODFMT_TYPE_U32, &face->paint, INTO(has->pages, "pages"));
    check_uvs(w, face->uvs, face->corner_count == 4 ? 4 : 3);
}

/* What a blank face lacks. A walk_when for each would slow every load. */
static void explore_face(struct walker *w, podfmt_face *face, const struct face_layout *has)
{
    (void)has;
    walk_str(w, "material", &face->material);
    walk_u32(w, "page", &face->paint);
    walk_bytes(w, "quad_reserved", face->quad_reserved, sizeof face->quad_reserved);
    if (w->layout.kind == PODFMT_KIND_TRACK)
        walk_u32(w, "reflection", &face->reflection);
}

static void walk_face(struct walker *w, void *record, const void *context)
{
    static const struct choices shadings = {
        "a shading is FLAT, GOURAUD, TEXTURE or TEXGOU",
        4,
        {{4, "FLAT"}, {7, "GOURAUD"}, {7, "TEXTURE"}, {6, "TEXGOU"}},
    };
    podfmt_face *face = record;
    const struct face_layout *has = context;

    if (has->material)
        walk_str(w, "material", &face->material);
    if (has->scrambled) {
        walk_corner(w, face, 3);
        walk_corner(w, face, 0);
        walk_corner_count(w, face);
        walk_corner(w, face, 2);
        walk_corner(w, face, 1);
    } else {
        walk_corner_count(w, face);
        walk_words(w, "vertices", &u32_item, face->vertices, 4);
    }
    walk_vec3(w, "normal", &face->normal);
    walk_choice(w, "shading", &face->shading, &shadings);
    walk_u32(w, face_is_textured(face) ? "page" : "color", &face->paint);
    walk_uvs(w, face->uvs);
    walk_u32(w, "reserved", &face->reserved);
    if (face->corner_count == 4)
        walk_bytes(w, "quad_reserved", face->quad_reserved, sizeof face->quad_reserved);
    if (has->reflection && (face->normal.x || face->normal.y || face->normal.z))
        walk_u32(w, "reflection", &face->reflection);
    if (has->flags)
        walk_u32(w, "flags", &face->flags);
    if (w->on_index)
        (w->explores ? explore_face : follow_face)(w, face, has);
}

uint32_t count_faces_of_shape(const struct list *faces, size_t end, uint32_t corner_count)
{
    uint32_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += ((const podfmt_face *)faces->items)[i].corner_count == corner_count;
    return count;
}

static uint32_t rule_triangle_count(const struct rule_input *input)
{
    return count_faces_of_shape(input->record, rule_length(input), 3);
}

static uint32_t rule_quad_count(const struct rule_input *input)
{
    return count_faces_of_shape(input->record, rule_length(input), 4);
}

static void walk_vector(struct walker *w, void *vector, const void *context)
{
    (void)context;
    walk_vec3(w, NULL, vector);
}

void walk_mesh(struct walker *w, void *record, const void *context)
{
    static const podfmt_face blank_face = {.corner_count = 3, .flags = PODFMT_FACE_DRAWN};
    static const struct item vertex_item = {walk_vector, PACKED(podfmt_vec3), .plain = true,
                                            .view = VIEW_VERTICES};
    static const struct item normal_item = {walk_vector, PACKED(podfmt_vec3), .plain = true,
                                            .view = VIEW_NORMALS};
    static const struct item face_item = {walk_face, sizeof(podfmt_face), 77, .view = VIEW_FACES,
                                          .blank = &blank_face};
    struct mesh *mesh = record;
    const struct mesh_owner *owner = context;
    const podfmt_layout *layout = &w->layout;

    walk_list(w, "vertices", &vertex_item, &mesh->vertices, NULL);
    struct face_layout has = {
        .material = owner->named,
        .scrambled = layout->kind == PODFMT_KIND_TRACK &&
                     (layout->version >= 8 || layout->variant == TRACK_CHAINED),
        .reflection = owner->sector && (layout->version == 4 || layout->version == 7),
        .flags = !owner->sector || sector_faces_have_flags(layout),
        .vertices = &mesh->vertices,
        .pages = owner->pages,
    };
    walk_count(w, "faces", &mesh->faces, 4);
    walk_derived(w, "triangle_count", PODFMT_TYPE_U32, &mesh->triangle_count, rule_triangle_count,
                 &mesh->faces, NULL);
    walk_derived(w, "quad_count", PODFMT_TYPE_U32, &mesh->quad_count, rule_quad_count, &mesh->faces,
                 NULL);
    walk_items(w, "faces", &face_item, &mesh->faces, &has);
    /* A face has a word in it, which no wrong layout finds. */
    if (w->plan && mesh->faces.count > 0 && walk_ok(w))
        w->plan->found.convincing = true;
    walk_follower(w, "normals", &normal_item, &mesh->normals, &mesh->vertices, NULL);
    walk_fx(w, "radius", &mesh->radius);
    if (walk_wants(w, VIEW_MESH_SITE))
        walk_give(w, NULL, VIEW_MESH_SITE, &(struct mesh_site){mesh, *owner});
}

const struct item mesh_item = {walk_mesh, sizeof(struct mesh), .least = 20};

void walk_box(struct walker *w, void *record, const void *context)
{
    struct box *box = record;
    (void)context;
    walk_vec3(w, "extent", &box->extent);
    walk_fx(w, "flat_radius", &box->flat_radius);
    walk_vec3(w, "center", &box->center);
}

static void walk_contact(struct walker *w, void *record, const void *context)
{
    struct contact *contact = record;
    (void)context;
    walk_fx(w, "radius", &contact->radius);
    walk_vec3(w, "center", &contact->center);
    walk_bytes(w, "reserved_10", contact->reserved_10, sizeof contact->reserved_10);
    walk_i32(w, "mass", &contact->mass);
    walk_bytes(w, "reserved_20", contact->reserved_20, sizeof contact->reserved_20);
}

void walk_solid(struct walker *w, struct solid *solid, const struct list *pages)
{
    static const struct item contact_item = {walk_contact, PACKED(struct contact)};
    walk_u32(w, "named_faces", &solid->named_faces);
    struct mesh_owner owner = {solid->named_faces != 0, pages, .box = &solid->box};
    walk_record(w, "mesh", walk_mesh, &solid->mesh, &owner);
    walk_record(w, "box", walk_box, &solid->box, NULL);
    walk_i32(w, "mass", &solid->mass);
    walk_vec3(w, "inertia", &solid->inertia);
    walk_i32(w, "resistance", &solid->resistance);
    walk_i32(w, "friction", &solid->friction);
    walk_list(w, "contacts", &contact_item, &solid->contacts, NULL);
}

void walk_light(struct walker *w, void *record, const void *context)
{
    struct light *light = record;
    (void)context;
    walk_u32(w, "shape", &light->shape);
    walk_limits(w, "shape", light->shape, 0, 2);
    walk_vec3(w, "position", &light->position);
    walk_mat3(w, "rotation", light->rotation);
    walk_fx(w, "radius", &light->radius);
    walk_fx(w, "intensity", &light->intensity);
    walk_u32(w, "falloff", &light->falloff);
    walk_limits(w, "falloff", light->falloff, 0, 2);
    walk_fx(w, "angle", &light->angle);
}

const struct item light_item = {walk_light, PACKED(struct light)};
