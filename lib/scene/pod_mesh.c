#include "scene/pod_mesh.h"

#include "scene/markers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MISSING_PAGE_GRAY 0x808080

struct source {
    const struct mesh *mesh;
    const struct pod_textures *textures;
    const uint8_t *brightness; /* of a sector's vertices; otherwise NULL */
    const char *path;
};

static int32_t page_image(struct builder *b, const struct pod_textures *textures, uint32_t page)
{
    char name[NAME_SIZE], path[PATH_SIZE];
    snprintf(name, sizeof name, "%spage%" PRIu32, textures->prefix, page);
    snprintf(path, sizeof path, "%s.pages[%" PRIu32 "]", textures->path, page);
    podfmt_picture picture;
    texture_page_view(textures->set, &b->file->layout, textures->size, page, &picture);
    if (textures->palette)
        memcpy(picture.palette, textures->palette, PALETTE_SIZE);
    else if (picture.flags & PODFMT_PICTURE_ZERO_PALETTE)
        builder_warn(b, textures->path, "has a palette of zeros, so its pages are gray%s",
                     b->file->layout.kind == PODFMT_KIND_CAR
                         ? "; the same car in a 16-bit version, such as .BV4, gives the colors"
                         : "");
    return builder_add_image(b, &picture, name, path);
}

void build_pod_pages(struct builder *b, const struct pod_textures *textures)
{
    uint32_t count = texture_page_count(textures->set, &b->file->layout);
    for (uint32_t page = 0; page < count && builder_ok(b); page++)
        page_image(b, textures, page);
}

static bool is_smooth(const podfmt_face *face)
{
    return face->shading == PODFMT_SHADING_GOURAUD || face->shading == PODFMT_SHADING_TEXGOU;
}

static podfmt_material new_material(struct builder *b, const struct source *from,
                                    const podfmt_face *face)
{
    uint32_t flags = (is_smooth(face) ? PODFMT_MATERIAL_SMOOTH : 0u) |
                     (face->flags & PODFMT_FACE_TWO_SIDED ? PODFMT_MATERIAL_TWO_SIDED : 0u) |
                     (from->brightness ? PODFMT_MATERIAL_UNLIT : 0u);
    if (from->brightness && sector_face_is_hidden(&b->file->layout, face))
        return marker_look(PODFMT_ROLE_HIDDEN);
    if (!face_is_textured(face))
        return plain_material(face->paint, flags);
    if (face->paint >= texture_page_count(from->textures->set, &b->file->layout)) {
        builder_warn(b, from->path,
                     "has a face on page %" PRIu32 ", which is not there; such faces are gray",
                     face->paint);
        return plain_material(MISSING_PAGE_GRAY, flags);
    }
    podfmt_material material = plain_material(0xFFFFFF, flags);
    material.image = page_image(b, from->textures, face->paint);
    if (face->flags & PODFMT_FACE_BLACK_IS_CLEAR) {
        material.flags |= PODFMT_MATERIAL_CUTOUT;
        builder_clear_black(b, material.image);
    }
    return material;
}

static uint32_t material_of(struct builder *b, const struct source *from, const podfmt_face *face)
{
    char name[NAME_SIZE];
    spell_pod_material(name, from->brightness ? "ground_" : from->textures->prefix, face);
    uint32_t index = builder_find_material(b, name);
    if (index != NO_KEY)
        return index;
    podfmt_material material = new_material(b, from, face);
    material.name = name;
    material.shading = face->shading;
    material.face_flags = face->flags;
    return builder_add_material(b, &material);
}

static bool read_corners(const struct source *from, const podfmt_face *face,
                         struct corner corners[4])
{
    const podfmt_vec3 *vertices = from->mesh->vertices.items, *normals = from->mesh->normals.items;
    size_t last = face->corner_count == 4 ? 3 : 2;
    for (size_t i = 0; i <= last; i++) {
        uint32_t vertex = face->vertices[i];
        if (vertex >= from->mesh->vertices.count)
            return false;
        double light = from->brightness ? from->brightness[vertex] / (double)NEUTRAL_BRIGHTNESS : 1;
        corners[i] = (struct corner){.position = pod_point(vertices[vertex]),
                                     .normal = pod_point(normals[vertex]),
                                     .color = {light, light, light}};
        if (face_is_textured(face)) {
            corners[i].u = page_coordinate(face->uvs[i][0]);
            corners[i].v = page_coordinate(face->uvs[i][1]);
        }
    }
    /* Across the diagonals, which gives what Newell's method does. */
    struct vec flat = vec_cross(vec_sub(corners[2].position, corners[0].position),
                                vec_sub(corners[last].position, corners[1].position));
    for (size_t i = 0; i <= last && !is_smooth(face); i++)
        corners[i].normal = flat;
    return true;
}

static podfmt_node build(struct builder *b, const struct source *from, uint32_t role)
{
    bool hidden = role == PODFMT_ROLE_HIDDEN, of_sector = hidden || role == PODFMT_ROLE_GROUND;
    const podfmt_face *faces = from->mesh->faces.items;
    for (uint32_t i = 0; i < from->mesh->faces.count && builder_ok(b); i++) {
        const podfmt_face *face = &faces[i];
        struct corner corners[4];
        if (of_sector && sector_face_is_hidden(&b->file->layout, face) != hidden)
            continue;
        if (!read_corners(from, face, corners)) {
            builder_warn(b, from->path,
                         "has no vertex for a corner of face %" PRIu32 "; such faces are left out",
                         i);
            continue;
        }
        uint32_t material = material_of(b, from, face);
        builder_add_triangle(b, corners, material, i);
        if (face->corner_count == 4) {
            corners[1] = corners[2];
            corners[2] = corners[3];
            builder_add_triangle(b, corners, material, i);
        }
    }
    return builder_take_mesh(b, role, role == PODFMT_ROLE_GROUND);
}

podfmt_node build_pod_mesh(struct builder *b, const struct mesh *mesh,
                           const struct pod_textures *textures, uint32_t role, const char *path)
{
    return build(b, &(struct source){mesh, textures, NULL, path}, role);
}

podfmt_node build_pod_sector(struct builder *b, const struct sector *sector,
                             const struct pod_textures *textures, uint32_t role, const char *path)
{
    return build(b, &(struct source){&sector->mesh, textures, sector->brightness.items, path},
                 role);
}
