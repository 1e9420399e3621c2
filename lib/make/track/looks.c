/* What a model's material means for the faces of a POD mesh. docs/tracks.md has the rules. */
#include "make/track/painter.h"

#include "scene/builder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WHITE 0xFFFFFF

/* One material that is being read. */
struct reading {
    struct painter *painter;
    const podfmt_material *material;
    const podfmt_image *image; /* or NULL */
    const char *node;
    char name[2 * NAME_SIZE];
    struct look *look;
};

static bool differs_in_color(const podfmt_material *a, const podfmt_material *b)
{
    uint32_t of_a, of_b;
    return material_rgb(a, &of_a) && material_rgb(b, &of_b) && of_a != of_b;
}

/* It may stand for several, as hidden faces are exported in a marker's color. The one that still
 * has its color comes first. */
static const podfmt_material *find_exported(const struct reading *r)
{
    size_t count;
    const podfmt_material *materials = podfmt_scene_materials(r->painter->exported, &count);
    const podfmt_material *found = NULL;
    for (size_t i = 0; i < count && pool_work(r->painter->pool, 1); i++)
        if (stands_for(r->material, r->name, &materials[i]) &&
            (!found || differs_in_color(found, r->material)))
            found = &materials[i];
    return found;
}

static bool same_size(const podfmt_image *a, const podfmt_image *b)
{
    return a->width == b->width && a->height == b->height;
}

/* Alpha does not count: a page has none of its own. */
static bool same_picture(const podfmt_image *a, const podfmt_image *b)
{
    if (!same_size(a, b))
        return false;
    size_t size = (size_t)a->width * a->height * 4;
    if (memcmp(a->rgba, b->rgba, size) == 0)
        return true;
    for (size_t i = 0; i < size; i += 4)
        if (memcmp(a->rgba + i, b->rgba + i, 3) != 0)
            return false;
    return true;
}

/* The page of the set that an exported image shows, or NO_KEY. */
static uint32_t page_of(const struct reading *r, const podfmt_image *image)
{
    size_t length = strlen(r->painter->prefix);
    if (strncmp(image->name, r->painter->prefix, length) != 0 ||
        strncmp(image->name + length, "page", 4) != 0)
        return NO_KEY;
    return (uint32_t)strtoul(image->name + length + 4, NULL, 10);
}

/* Gives the look the page that has the material's picture: `named` before any other. */
static bool find_page(const struct reading *r, uint32_t named)
{
    size_t count;
    const podfmt_image *images = podfmt_scene_images(r->painter->exported, &count);
    uint32_t found = NO_KEY;
    bool painted_over = false;
    for (size_t i = 0; i < count && pool_work(r->painter->pool, 16); i++) {
        uint32_t page = page_of(r, &images[i]);
        if (page != NO_KEY && (found == NO_KEY || page == named) &&
            same_picture(r->image, &images[i]))
            found = page;
        if (page != NO_KEY && page == named && same_size(r->image, &images[i]))
            painted_over = strstr(r->image->name, "page") != NULL;
    }
    if (found == NO_KEY && painted_over) {
        voice_warn(r->painter->voice,
                   "%.100s has page %" PRIu32 " painted over in %s, which is not stored; paint the "
                   "page's own picture, or give the new one another name",
                   r->node, named, r->name);
        found = named;
    }
    r->look->paint = found;
    return found != NO_KEY;
}

static void take_picture(const struct reading *r, uint32_t named_page)
{
    uint32_t rgb = WHITE;
    material_rgb(r->material, &rgb);
    r->look->packed = (rgb != WHITE && named_page == NO_KEY) || !find_page(r, named_page);
    r->look->takes_tints = r->look->packed;
    if (rgb != WHITE && !r->look->packed)
        voice_warn(r->painter->voice,
                   "%.100s has a color on the texture of %s, which is not stored", r->node,
                   r->name);
}

/* Whether the name ends as a POD material's does; and if so, whether it is of this set. */
static bool read_name(const struct reading *r, podfmt_face *face, bool *own)
{
    const char *prefix = r->painter->for_sectors ? "ground_" : r->painter->prefix;
    const char *start = find_pod_material(r->name, face);
    size_t at = start ? (size_t)(start - r->name) : 0;
    *own = at == 0 || (at == strlen(prefix) && strncmp(r->name, prefix, at) == 0);
    return start != NULL;
}

static void check_page(const struct reading *r, bool own)
{
    const struct paint_order *order = &r->painter->order;
    uint32_t pages = order->set ? texture_page_count(order->set, &order->layout) : 0;
    if (!pool_ok(r->painter->pool) || (own && (r->look->paint < pages || find_exported(r))))
        return;
    error_set(r->painter->pool->error, PODFMT_ERROR_VALUE,
              "%.100s has the material %s without a picture, but no such page of its own", r->node,
              r->name);
}

static void read_pod_look(const struct reading *r, const podfmt_face *face, bool own)
{
    struct look *look = r->look;
    if (strstr(r->name, "_flags"))
        look->surface = (struct surface){
            face->flags, !own && !(face->flags & (PODFMT_FACE_ROAD | PODFMT_FACE_WALL))};
    look->shading = face->shading;
    look->paint = face->paint;
    const podfmt_material *exported = find_exported(r);
    if (r->image) {
        look->shading |= PODFMT_SHADING_TEXTURE;
        take_picture(r, own && face_is_textured(face) ? face->paint : NO_KEY);
    } else if (face_is_textured(face)) {
        check_page(r, own);
    } else if (exported && differs_in_color(exported, r->material)) {
        /* It keeps its name in an editor when it is given another color. */
        material_rgb(r->material, &look->paint);
    }
}

static void read_other_look(const struct reading *r)
{
    struct look *look = r->look;
    if (r->material->flags & PODFMT_MATERIAL_TWO_SIDED)
        look->surface.flags |= PODFMT_FACE_TWO_SIDED;
    look->shading = r->image ? PODFMT_SHADING_TEXGOU : PODFMT_SHADING_GOURAUD;
    look->paint = WHITE;
    look->takes_tints = true;
    if (r->image)
        take_picture(r, NO_KEY);
    else
        material_rgb(r->material, &look->paint);
    if (r->image && !look->packed && r->material->flags & PODFMT_MATERIAL_CUTOUT)
        look->surface.flags |= PODFMT_FACE_BLACK_IS_CLEAR;
    if (r->material->color[3] < 0.99F && look->surface.flags & PODFMT_FACE_DRAWN &&
        r->material->flags & PODFMT_MATERIAL_BLEND)
        voice_warn(r->painter->voice, "%.100s has the glassy material %s, which POD draws solid",
                   r->node, r->name);
}

const struct look *painter_look(struct painter *painter, uint32_t material, const char *node)
{
    struct look *look = &painter->looks[material];
    if (look->known)
        return look;
    struct reading r = {painter, &painter->order.materials[material], NULL, node, "", look};
    if (r.material->image >= 0)
        r.image = &painter->order.images[r.material->image];
    snprintf(r.name, sizeof r.name, "%s", r.material->name);
    r.name[length_without_ending(r.name)] = '\0';

    look->known = true;
    look->surface =
        painter->for_sectors ? surface_of_name(r.name) : (struct surface){PODFMT_FACE_DRAWN, false};
    podfmt_face face;
    bool own;
    if (read_name(&r, &face, &own))
        read_pod_look(&r, &face, own);
    else
        read_other_look(&r);
    look->surface.by_slope &= painter->for_sectors;
    return look;
}
