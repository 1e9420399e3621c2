/* From materials to a VOB's colors, with the mappings, cutouts and pages that they lead to. */
#include "make/vob_rewrite.h"

#include <string.h>

enum {
    DEFAULT_GRAY = 0xCCCCCC,
    MAX_PAGES = 256,
    MAX_MAPPINGS = 65536
};

static uint32_t rgb_of(const struct vob_color *color)
{
    return (uint32_t)(color->rgb[0] << 16 | color->rgb[1] << 8 | color->rgb[2]);
}

static bool read_material(struct vob_batch *batch, const podfmt_material *given,
                          struct vob_material *material)
{
    struct vob_paint paint;
    bool shows_skin = false;
    *material = (struct vob_material){.read = true, .rgb = DEFAULT_GRAY};
    if (read_vob_material(given->name, &paint) && paint.object < batch->vob->objects.count &&
        paint.color < VOB_MAX_COLORS) {
        struct vob_look look =
            vob_find_look(vob_object_at(batch->vob, paint.object), paint.color, paint.mirrored);
        paint.mirrored = look.mirrored;
        if (look.color)
            *material = (struct vob_material){true, true, paint, rgb_of(look.color)};
        shows_skin = given->image >= 0 && look.textured && look.page->skin == 1;
    }
    /* A model that shows a skin is white under it. */
    if (!shows_skin)
        material_rgb(given, &material->rgb);
    if (material->known)
        return true;
    if (given->image >= 0)
        return rewrite_refuse(batch->r, PODFMT_ERROR_VALUE,
                              "has the unknown material \"%.100s\", with a texture; a VOB holds no "
                              "pictures, so use one of its materials or a plain color",
                              given->name);
    rewrite_warn(batch->r, NULL, "has the unknown material \"%.100s\", which becomes a plain color",
                 given->name);
    return true;
}

bool vob_read_materials(struct vob_batch *batch)
{
    struct rewrite *r = batch->r;
    batch->materials = pool_take(&r->pool, r->material_count, sizeof *batch->materials);
    for (uint32_t f = 0; f < r->given.count && rewrite_ok(r); f++) {
        uint32_t index = r->given.facets[f].material;
        if (!batch->materials[index].read)
            read_material(batch, &r->given.materials[index], &batch->materials[index]);
    }
    return rewrite_ok(r);
}

void vob_set_name(uint8_t *field, size_t size, const char *name)
{
    memset(field, 0, size);
    for (size_t at = 0; *name && at + 1 < size; name++) {
        uint8_t byte = (uint8_t)*name;
        if ((byte & 0xC0) != 0x80)
            field[at++] = byte >= ' ' && byte <= '~' ? byte : '_';
    }
}

/* The index of an equal record among the first `most`, which is added if there is none. */
static uint32_t take_record(struct vob_batch *batch, struct list *list, const void *record,
                            size_t size, uint32_t most)
{
    uint32_t count = list->count;
    for (uint32_t i = 0; i < count && i < most && pool_work(batch->pool, 1); i++)
        if (memcmp((const uint8_t *)list->items + i * size, record, size) == 0)
            return i;
    if (count >= most || !edit_resize(batch->edit, list, size, count + 1))
        return NO_KEY;
    memcpy((uint8_t *)list->items + count * size, record, size);
    return count;
}

static struct vob_chain chain_of(const struct vob_batch *batch, uint32_t index)
{
    const struct vob_material *material = &batch->materials[index];
    struct vob_chain chain = {.cutouts = {{.width = 1, .height = 1}, {.width = 1, .height = 1}}};
    vob_set_name(chain.color.name, sizeof chain.color.name, batch->r->given.materials[index].name);
    for (int mirrored = 0; material->known && mirrored < 2; mirrored++) {
        struct vob_look look = vob_find_look(vob_object_at(batch->vob, material->paint.object),
                                             material->paint.color, mirrored);
        if (look.color)
            chain.color = *look.color;
        if (look.mapping)
            chain.mapping = *look.mapping;
        if (look.cutout)
            chain.cutouts[mirrored] = *look.cutout;
        if (look.page)
            chain.pages[mirrored] = *look.page;
    }
    for (unsigned i = 0; i < 3; i++)
        chain.color.rgb[i] = (uint8_t)(material->rgb >> (16 - 8 * i));
    return chain;
}

/* To project a mirrored point is to project from the opposite direction. */
static void paint_as_copy(struct vob_chain *chain)
{
    uint8_t direction = chain->mapping.direction;
    if (!vob_spans(&chain->mapping, &chain->pages[1]) && vob_projects_x(direction))
        chain->mapping.direction = (uint8_t)(direction % 2 ? direction + 1 : direction - 1);
    chain->cutouts[0] = chain->cutouts[1];
    chain->pages[0] = chain->pages[1];
}

static uint32_t take_chain(struct vob_batch *batch, struct vob_object *object,
                           struct vob_chain *chain)
{
    uint32_t cutouts[2];
    for (size_t i = 0; i < 2; i++) {
        uint32_t page =
            take_record(batch, &object->pages, &chain->pages[i], sizeof *chain->pages, MAX_PAGES);
        if (page == NO_KEY)
            return NO_KEY;
        chain->cutouts[i].page = (uint8_t)page;
        cutouts[i] = take_record(batch, &object->cutouts, &chain->cutouts[i],
                                 sizeof *chain->cutouts, NO_KEY);
    }
    chain->mapping.cutout = cutouts[0];
    chain->mapping.mirror_cutout = cutouts[1];
    uint32_t mapping =
        take_record(batch, &object->mappings, &chain->mapping, sizeof chain->mapping, MAX_MAPPINGS);
    if (mapping == NO_KEY)
        return NO_KEY;
    chain->color.mapping = (uint16_t)mapping;
    return take_record(batch, &object->colors, &chain->color, sizeof chain->color, VOB_MAX_COLORS);
}

uint32_t vob_take_color(struct vob_batch *batch, uint32_t object, uint32_t material)
{
    struct vob_object *into = vob_object_at(batch->vob, object);
    if (batch->chains) {
        struct vob_chain chain = batch->chains[material];
        return take_chain(batch, into, &chain);
    }
    const struct vob_material *wanted = &batch->materials[material];
    const struct vob_color *colors = into->colors.items;
    if (wanted->known && wanted->paint.object == object && !wanted->paint.mirrored &&
        wanted->rgb == rgb_of(&colors[wanted->paint.color]))
        return wanted->paint.color;
    struct vob_chain chain = chain_of(batch, material);
    if (wanted->paint.mirrored)
        paint_as_copy(&chain);
    return take_chain(batch, into, &chain);
}
