/* The two words that a sector's faces have only in some versions: `reflection` and `flags`. */
#include "make/convert/conversion.h"

#include "core/vector.h"

#include <inttypes.h>

#define ROAD_SLOPE 0.7 /* the least upward part of a road's normal */

static bool has_reflections(const podfmt_layout *layout)
{
    return layout->version == 4 || layout->version == 7;
}

struct face_key {
    podfmt_vec3 corners[3];
};

static struct face_key key_of(const struct mesh *mesh, const podfmt_face *face)
{
    struct face_key key = {0};
    for (int i = 0; i < 3; i++)
        if (face->vertices[i] < mesh->vertices.count)
            key.corners[i] = ((const podfmt_vec3 *)mesh->vertices.items)[face->vertices[i]];
    return key;
}

/* The donor's faces by their places. If it is the same track, they hold the words that are sought.
 */
struct known_faces {
    const struct list *sectors;
    struct key_set places;
    struct list faces; /* podfmt_face *, one for each place */
};

static void learn_faces(struct conversion *c, struct known_faces *known)
{
    known->sectors = &((const struct track *)c->donor->root)->sectors;
    for (uint32_t s = 0; s < known->sectors->count; s++) {
        const struct mesh *mesh = &((const struct sector *)known->sectors->items)[s].mesh;
        for (uint32_t i = 0; i < mesh->faces.count; i++) {
            const podfmt_face *face = (const podfmt_face *)mesh->faces.items + i;
            struct face_key key = key_of(mesh, face);
            if (key_set_add(&c->pool, &known->places, &key) == known->faces.count)
                pool_push(&c->pool, &known->faces, (const void *)&face, sizeof(podfmt_face *));
        }
    }
}

/* The donor's face in the same place. When edits are carried, first the one with the same index
 * and vertices, which finds a face that has moved. */
static const podfmt_face *known_face(struct conversion *c, const struct known_faces *known,
                                     uint32_t sector, const struct mesh *mesh, uint32_t index)
{
    const podfmt_face *face = (const podfmt_face *)mesh->faces.items + index;
    if (c->original && known->sectors && sector < known->sectors->count) {
        const struct list *faces =
            &((const struct sector *)known->sectors->items)[sector].mesh.faces;
        const podfmt_face *same = index < faces->count ? (podfmt_face *)faces->items + index : NULL;
        if (same && memcmp(same->vertices, face->vertices, 3 * sizeof face->vertices[0]) == 0)
            return same;
    }
    struct face_key key = key_of(mesh, face);
    uint32_t found = key_set_find(&c->pool, &known->places, &key);
    return found < known->faces.count ? ((const podfmt_face **)known->faces.items)[found] : NULL;
}

static uint32_t flags_by_slope(const struct mesh *mesh, const podfmt_face *face)
{
    const struct face_key key = key_of(mesh, face);
    struct vec normal = vec_unit(vec_normal(vec_of_fx(key.corners[0]), vec_of_fx(key.corners[1]),
                                            vec_of_fx(key.corners[2])));
    return PODFMT_FACE_DRAWN | (normal.z >= ROAD_SLOPE ? PODFMT_FACE_ROAD : PODFMT_FACE_WALL);
}

static void fill_faces(struct conversion *c, const struct track *track, bool flags,
                       bool reflections)
{
    bool gives_flags = flags && c->donor && sector_faces_have_flags(&c->donor->layout);
    bool gives_reflections = reflections && c->donor && has_reflections(&c->donor->layout);
    struct known_faces known = {.places.key_size = sizeof(struct face_key)};
    if (gives_flags || gives_reflections)
        learn_faces(c, &known);
    uint32_t without_flags = 0, without_reflections = 0;
    for (uint32_t s = 0; s < track->sectors.count; s++) {
        const struct mesh *mesh = &((const struct sector *)track->sectors.items)[s].mesh;
        for (uint32_t i = 0; i < mesh->faces.count; i++) {
            podfmt_face *face = (podfmt_face *)mesh->faces.items + i;
            const podfmt_face *given = known_face(c, &known, s, mesh, i);
            if (flags)
                face->flags = given && gives_flags ? given->flags : flags_by_slope(mesh, face);
            if (given && gives_reflections)
                face->reflection = given->reflection;
            without_flags += flags && !(given && gives_flags);
            without_reflections += reflections && !(given && gives_reflections);
        }
    }
    if (without_flags)
        voice_warn(&c->voice,
                   "the flags of %" PRIu32 " face%s are made up, since version 7 has none: each is "
                   "drawn, and is road if it is flat and wall if it is steep",
                   without_flags, plural(without_flags));
    if (without_reflections)
        voice_note(&c->voice, "the reflection of %" PRIu32 " face%s is made up as zero",
                   without_reflections, plural(without_reflections));
}

static void tell_of_lost_flags(struct conversion *c, const struct track *track)
{
    uint32_t hidden = 0;
    for (uint32_t s = 0; s < track->sectors.count; s++) {
        const struct list *faces = &((const struct sector *)track->sectors.items)[s].mesh.faces;
        for (uint32_t i = 0; i < faces->count; i++)
            hidden += !(((const podfmt_face *)faces->items)[i].flags & PODFMT_FACE_DRAWN);
    }
    voice_warn(&c->voice, "in version 7 a sector's faces have no flags, so road, wall, surface and "
                          "transparency are lost");
    if (hidden)
        voice_warn(&c->voice, "%" PRIu32 " face%s no longer hidden", hidden, plural_is(hidden));
}

void convert_faces(struct conversion *c)
{
    const struct track *track = c->edit.file->root;
    const podfmt_layout *from = &c->file->layout;
    bool flags = !sector_faces_have_flags(from) && sector_faces_have_flags(&c->to);
    bool reflections = !has_reflections(from) && has_reflections(&c->to);
    if (flags || reflections)
        fill_faces(c, track, flags, reflections);
    if (sector_faces_have_flags(from) && !sector_faces_have_flags(&c->to))
        tell_of_lost_flags(c, track);
    if (has_reflections(from) && !has_reflections(&c->to))
        voice_note(&c->voice, "only versions 4 and 7 have the faces' reflection");
}
