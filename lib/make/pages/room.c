/* Where a page is free. Charts are stacked from the top, so only what lies below all that a column
 * holds counts as free. */
#include "make/pages/packer.h"

#include "core/bytes.h"
#include "pod/container.h"

#include <string.h>

/* Takes the columns from `a` to `b`, in either order, down to `bottom`. All are inclusive, and in
 * units of which `per_cell` make a cell. */
static void occupy(struct room *room, double a, double b, double bottom, int per_cell)
{
    int last = (int)clamp(larger(a, b) / per_cell, 0, PAGE_CELLS - 1);
    uint8_t top = (uint8_t)(clamp(bottom / per_cell, 0, PAGE_CELLS - 1) + 1);
    for (int x = (int)clamp(smaller(a, b) / per_cell, 0, PAGE_CELLS - 1); x <= last; x++)
        room->tops[x] = top > room->tops[x] ? top : room->tops[x];
}

static void occupy_page(const struct packer *p, const struct page *page, struct room *room)
{
    const struct region *regions = page->regions.items;
    for (uint32_t i = 0; i < page->regions.count; i++)
        occupy(room, regions[i].left, regions[i].right, larger(regions[i].top, regions[i].bottom),
               p->cell);
    size_t depth = has_16_bit_pixels(&p->order->layout) ? 2 : 1;
    const uint8_t *texel = page->pixels.items;
    for (uint32_t y = 0; y < p->side; y++)
        for (uint32_t x = 0; x < p->side; x++, texel += depth)
            if (texel[0] || texel[depth - 1])
                occupy(room, x, x, y, p->cell);
}

static void occupy_faces(struct packer *p, const struct mesh *mesh)
{
    const podfmt_face *faces = mesh->faces.items;
    for (uint32_t i = 0; i < mesh->faces.count; i++) {
        const podfmt_face *face = &faces[i];
        if (!face_is_textured(face) || face->paint >= p->old_pages)
            continue;
        struct bounds box = NO_BOUNDS;
        for (int c = 0; c < (face->corner_count == 4 ? 4 : 3); c++)
            bounds_add(&box, (struct vec){face->uvs[c][0], face->uvs[c][1], 0});
        occupy(&p->rooms[face->paint], box.low.x, box.high.x, box.high.y, 2);
    }
}

bool find_room(struct packer *p)
{
    const struct paint_order *order = p->order;
    p->rooms = pool_take(p->pool, p->most_pages, sizeof *p->rooms);
    if (!p->rooms)
        return false;
    for (uint32_t i = 0; i < p->old_pages; i++)
        occupy_page(p, (const struct page *)order->set->pages.items + i, &p->rooms[i]);
    for (uint32_t i = 0; i < order->user_count; i++)
        occupy_faces(p, order->users[i]);
    for (struct room *room = p->rooms; room < p->rooms + p->most_pages; room++) {
        room->refused[0] = room->refused[1] = PAGE_CELLS + 1;
        for (int x = 0; x < PAGE_CELLS; x++)
            p->free_cells += PAGE_CELLS - room->tops[x];
    }
    return true;
}

/* A place is only tried where the tops change. */
bool take_place(struct room *room, int width, int height, int at[2])
{
    int best = PAGE_CELLS - height + 1;
    for (int x = 0; x + width <= PAGE_CELLS; x++) {
        if (x > 0 && room->tops[x] == room->tops[x - 1])
            continue;
        int top = 0;
        for (int i = x; i < x + width && top < best; i++)
            top = room->tops[i] > top ? room->tops[i] : top;
        if (top < best) {
            at[0] = x;
            at[1] = best = top;
        }
    }
    if (best + height > PAGE_CELLS)
        return false;
    memset(room->tops + at[0], best + height, (size_t)width);
    return true;
}

bool take_room(struct room *rooms, uint32_t count, struct chart *chart)
{
    int width = outer_cells(chart, 0), height = outer_cells(chart, 1);
    for (chart->page = 0; chart->page < count; chart->page++) {
        struct room *room = &rooms[chart->page];
        if (width >= room->refused[0] && height >= room->refused[1])
            continue;
        if (take_place(room, width, height, chart->at))
            return true;
        room->refused[0] = width;
        room->refused[1] = height;
    }
    return false;
}
