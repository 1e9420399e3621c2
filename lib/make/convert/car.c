/* What differs between the releases of a car. Its versions differ only in order and pictures. */
#include "make/convert/conversion.h"

#include "core/vector.h"

enum {
    RETAIL_RESERVED = 120 /* of reserved_490 */
};

static bool has_one_shadow(const podfmt_layout *layout)
{
    return is_oem(layout) && layout->variant != OEM_FOUR_SHADOWS;
}

static bool has_longer_params(const podfmt_layout *layout)
{
    return is_oem(layout) && layout->variant != OEM_RETAIL_PARAMS;
}

struct outline {
    struct key_set vertices;
    struct list faces;
};

/* Adds a convex polygon as quads and a triangle that look like `face`. */
static void add_polygon(struct conversion *c, struct outline *outline, podfmt_face face,
                        const podfmt_vec3 *corners, uint32_t count)
{
    for (uint32_t first = 1; first + 1 < count; first += 2) {
        face.corner_count = first + 2 < count ? 4 : 3;
        for (uint32_t i = 0; i < face.corner_count; i++)
            face.vertices[i] =
                key_set_add(&c->pool, &outline->vertices, &corners[i ? first + i - 1 : 0]);
        pool_push(&c->pool, &outline->faces, &face, sizeof face);
    }
}

/* Adds what lies before the car's middle for a `side` of 1, behind it for -1, and all for 0. */
static void add_shadow(struct conversion *c, struct outline *outline, const struct mesh *shadow,
                       int64_t side)
{
    const podfmt_vec3 *vertices = shadow->vertices.items;
    for (uint32_t i = 0; i < shadow->faces.count; i++) {
        const podfmt_face *face = (const podfmt_face *)shadow->faces.items + i;
        podfmt_vec3 corners[8];
        uint32_t count = 0;
        bool reaches = side == 0;
        for (uint32_t k = 0; k < face->corner_count; k++) {
            uint32_t here = face->vertices[k], next = face->vertices[(k + 1) % face->corner_count];
            if (here >= shadow->vertices.count || next >= shadow->vertices.count)
                continue;
            podfmt_vec3 a = vertices[here], b = vertices[next];
            reaches |= side * a.x > 0;
            if (side * a.x >= 0)
                corners[count++] = a;
            if (side != 0 && (int64_t)a.x * b.x < 0)
                fx_of_vec(vec_between(vec_of_fx(a), vec_of_fx(b), a.x / ((double)a.x - b.x)),
                          &corners[count++]);
        }
        add_polygon(c, outline, *face, corners, reaches ? count : 0);
    }
}

static void store_shadow(struct conversion *c, struct car *car, int index,
                         const struct outline *outline)
{
    struct mesh_site site = {&car->shadows[index], {.named = car->named_faces != 0}};
    if (edit_ok(&c->edit))
        mesh_replace(&c->edit, &site, "shadows", outline->vertices.keys.items,
                     outline->vertices.keys.count, outline->faces.items, outline->faces.count);
}

static void convert_shadows(struct conversion *c, struct car *car)
{
    const struct mesh *old = ((const struct car *)c->file->root)->shadows;
    struct outline halves[2] = {{.vertices.key_size = sizeof(podfmt_vec3)},
                                {.vertices.key_size = sizeof(podfmt_vec3)}};
    if (has_one_shadow(&c->to)) {
        add_shadow(c, halves, &old[0], 0);
        add_shadow(c, halves, &old[1], 0);
        store_shadow(c, car, 0, halves);
        voice_warn(&c->voice, "the OEM release has one shadow: the intact car's two halves are "
                              "joined, and the wreck's are left out");
        return;
    }
    add_shadow(c, &halves[0], old, -1);
    add_shadow(c, &halves[1], old, 1);
    for (int i = 0; i < 4; i++)
        store_shadow(c, car, i, &halves[i % 2]);
    voice_note(&c->voice, "the four shadows are made up from the halves of the one that it had");
}

void convert_car(struct conversion *c)
{
    struct car *car = c->edit.file->root;
    const podfmt_layout *from = &c->file->layout;
    if (has_one_shadow(from) != has_one_shadow(&c->to))
        convert_shadows(c, car);
    uint8_t *longer = car->params.reserved_490 + RETAIL_RESERVED;
    size_t size = sizeof car->params.reserved_490 - RETAIL_RESERVED;
    if (has_longer_params(from) && !has_longer_params(&c->to))
        voice_note(&c->voice, "the retail release lacks the last 4 bytes of params.reserved_490");
    if (!has_longer_params(from) && has_longer_params(&c->to)) {
        bool given = c->donor && has_longer_params(&c->donor->layout);
        if (given)
            memcpy(longer,
                   ((const struct car *)c->donor->root)->params.reserved_490 + RETAIL_RESERVED,
                   size);
        voice_note(&c->voice, "the last 4 bytes of params.reserved_490 are %s", source_of(given));
    }
}
