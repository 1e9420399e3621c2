/* Lays the views out on a skin, paints them, and gives each a color that projects it.
 *
 * A cutout can only lie on 64ths of the skin, but a mapping's rectangle is free. So all views share
 * one cutout, the whole skin, and each has the rectangle that puts its triangles on their texels.
 * The swatches are cutouts along the top. */
#include "make/new_vob/skin.h"

#include "core/number.h"
#include "make/pages/room.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAIN_SIDE = 1024,
    TEXTURED_SIDE = 2048,
    LEAST_SIDE = 128,
    PAGE_UNITS = 64,
    MARGIN = 4, /* texels around a view, of a skin of PLAIN_SIDE */
    HALVINGS = 12,
    GLASS = 2,
    TINTED_GLASS = 4,
    TINTED_ALPHA = 176
};

#define UNSEEN_SCALE 0.5 /* of a view that is seen only from under the car or through it */
#define GLASS_PAGE "s_glass_ALP"

/* Laying out */

static bool fit_views(struct skinning *s, const struct ranked *order, double scale, uint32_t side)
{
    struct room room = {0};
    memset(room.tops, PAGE_CELLS / PAGE_UNITS, sizeof room.tops);
    double cell = (double)side / PAGE_CELLS, margin = larger(MARGIN * cell / 8, 1);
    for (uint32_t i = 0; i < s->view_count; i++) {
        struct view *view = &s->views[order[i].index];
        view->scale = view->is_exposed ? scale : scale * UNSEEN_SCALE;
        struct vec size = vec_scale(bounds_size(&view->box), view->scale);
        int at[2];
        if (!take_place(&room, (int)ceil((size.x + 2 * margin) / cell),
                        (int)ceil((size.y + 2 * margin) / cell), at))
            return false;
        view->corner = (struct vec){at[0] * cell + margin, at[1] * cell + margin, 0};
    }
    return true;
}

/* Returns the largest scale at which all fit. They do where the car is an eighth of the skin. */
static double lay_out(struct skinning *s, uint32_t side)
{
    struct ranked order[MOST_VIEWS];
    for (uint32_t i = 0; i < s->view_count; i++) {
        struct vec size = bounds_size(&s->views[i].box);
        order[i] = (struct ranked){size.x * size.y * (s->views[i].is_exposed ? 4 : 1), i};
    }
    sort_ranked(order, s->view_count);
    double high = side / vec_length(bounds_size(&s->bounds)), low = high / 12;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(fit_views(s, order, middle, side) ? &low : &high) = middle;
    }
    fit_views(s, order, low, side);
    return low;
}

/* Painting */

/* It stays unpainted, as its alpha is 0, and shows where nothing is spread. */
static void prime(uint8_t *texels, uint32_t side, struct vec from, struct vec to,
                  const uint8_t rgb[3])
{
    for (size_t y = (size_t)larger(from.y, 0); (double)y < smaller(to.y, side); y++)
        for (size_t x = (size_t)larger(from.x, 0); (double)x < smaller(to.x, side); x++)
            memcpy(texels + 4 * (y * side + x), rgb, 3);
}

static void paint_triangle(const struct skinning *s, uint32_t index, uint8_t *texels, uint32_t side)
{
    const struct coating *coating = &s->coatings[index];
    struct raster r = raster_start(&s->views[coating->index], &s->model->triangles[index]);
    while (raster_next(&r)) {
        uint8_t *texel = texels + 4 * ((size_t)r.y * side + (size_t)r.x);
        if (texel[3])
            continue;
        if (coating->is_plain)
            memcpy(texel, coating->rgba, sizeof coating->rgba);
        else
            skin_color(s, index, r.shares, texel);
    }
}

static void paint(const struct skinning *s, uint8_t *texels, uint32_t side)
{
    double unit = (double)side / PAGE_UNITS;
    prime(texels, side, (struct vec){0, 0, 0}, (struct vec){side, side, 0},
          (const uint8_t[]){64, 64, 64});
    for (const struct view *view = s->views; view < s->views + s->view_count; view++)
        prime(texels, side, view->corner,
              vec_along(view->corner, bounds_size(&view->box), view->scale), view->rgba);
    for (uint32_t i = 0; i < s->model->count; i++)
        if (s->coatings[s->order[i].index].source == FROM_VIEW)
            paint_triangle(s, s->order[i].index, texels, side);
    spread_paint(texels, side, side);
    for (uint32_t i = 0; i < s->swatch_count; i++)
        prime(texels, side, (struct vec){i * unit, 0, 0}, (struct vec){(i + 1) * unit, unit, 0},
              s->swatches[i].rgba);
}

/* The file's records */

/* Of the whole skin, as yet without a rectangle. */
static struct vob_chain chain_named(const struct vob *vob, const char *name, uint32_t number,
                                    const uint8_t rgb[3])
{
    struct vob_chain chain = {.mapping = {.direction = FROM_RIGHT, .flags = VOB_MAPPING_SPANS},
                              .cutouts[0] = {.width = PAGE_UNITS, .height = PAGE_UNITS},
                              .pages[0] = {1, "DEFAULT"}};
    const struct list *pages = &vob_object_at(vob, 0)->pages;
    for (uint32_t i = pages->count; i-- > 0;)
        if (((const struct vob_page *)pages->items)[i].skin == 1)
            chain.pages[0] = ((const struct vob_page *)pages->items)[i];
    char text[32];
    snprintf(text, sizeof text, "%s%" PRIu32, name, number);
    vob_set_name(chain.color.name, sizeof chain.color.name, text);
    vob_set_name(chain.mapping.name, sizeof chain.mapping.name, text);
    vob_set_name(chain.cutouts[0].name, sizeof chain.cutouts[0].name, "body");
    memcpy(chain.color.rgb, rgb, sizeof chain.color.rgb);
    return chain;
}

/* The cutout covers a square from `corner`, in the mapping's view. */
static void add_chain(struct pool *pool, struct list *chains, struct vob_chain *chain,
                      struct vec corner, double side)
{
    fx_of_real(corner.x, &chain->mapping.u1);
    fx_of_real(corner.x + side, &chain->mapping.u2);
    fx_of_real(-corner.y - side, &chain->mapping.v1);
    fx_of_real(-corner.y, &chain->mapping.v2);
    chain->cutouts[1] = chain->cutouts[0];
    chain->pages[1] = chain->pages[0];
    pool_push(pool, chains, chain, sizeof *chain);
}

/* Those of the views, the swatches and the panes. */
static void list_chains(const struct skinning *s, const struct vob *vob, uint32_t side,
                        struct list *chains)
{
    static const char *const names[] = {"", "front", "back", "right", "left", "top", "under"};
    for (uint32_t i = 0; i < s->view_count; i++) {
        const struct view *view = &s->views[i];
        struct vob_chain chain = chain_named(vob, names[view->direction], i, view->rgba);
        chain.mapping.direction = view->direction;
        add_chain(s->pool, chains, &chain, vec_along(view->box.low, view->corner, -1 / view->scale),
                  side / view->scale);
    }
    /* All of the car falls into the middle of these. */
    double reach = 4 * larger(vec_length(s->bounds.low), vec_length(s->bounds.high));
    for (uint32_t i = 0; i < s->swatch_count; i++) {
        struct vob_chain chain = chain_named(vob, "plain", i, s->swatches[i].rgba);
        chain.cutouts[0] = (struct vob_cutout){"plain", .width = 1, .height = 1, .x = (uint8_t)i,
                                               .y = PAGE_UNITS - 1};
        add_chain(s->pool, chains, &chain, (struct vec){-reach, -reach, 0}, 2 * reach);
    }
    for (uint32_t i = 0; i < s->pane_count; i++) {
        struct vob_chain chain = chain_named(vob, "glass", i, s->panes[i].rgba);
        chain.pages[0] = (struct vob_page){0, GLASS_PAGE};
        chain.cutouts[0] = (struct vob_cutout){
            "glass", .transparency = s->panes[i].rgba[3] > TINTED_ALPHA ? TINTED_GLASS : GLASS,
            .width = PAGE_UNITS, .height = PAGE_UNITS};
        add_chain(s->pool, chains, &chain, (struct vec){-reach, -reach, 0}, 2 * reach);
    }
}

static uint32_t usual_side(const struct skinning *s)
{
    for (uint32_t t = 0; t < s->model->count; t++)
        if (!s->coatings[t].is_plain)
            return TEXTURED_SIDE;
    return PLAIN_SIDE;
}

bool paint_skin(struct making *m, struct model *model, struct list *chains)
{
    const double *size = choice_numbers(m->options, "size");
    if (size && (size[0] != size[1] || size[0] < LEAST_SIDE)) {
        error_of_choice(&m->edit.error, "size",
                        "takes a square from 128x128 on for a skin, such as 1024x1024");
        return false;
    }
    struct skinning s = {&m->pool, model, .side = size ? (uint32_t)size[0] : 0};
    if (!voice_progress(&m->voice, "sorting the faces into projections", 0.6) ||
        !sort_into_views(&s) || !voice_progress(&m->voice, "painting the skin", 0.7))
        return false;
    uint32_t side = size ? s.side : usual_side(&s), glass = 0;
    uint8_t *texels;
    m->skin = podfmt_image_new(side, side, &texels, m->options, &m->edit.error);
    if (!m->skin)
        return false;
    double scale = lay_out(&s, side);
    paint(&s, texels, side);
    list_chains(&s, m->edit.file->root, side, chains);

    const uint32_t firsts[] = {
        [FROM_VIEW] = 0, [FROM_SWATCH] = s.view_count, [FROM_PANE] = s.view_count + s.swatch_count};
    for (uint32_t t = 0; t < model->count; t++) {
        model->triangles[t].material = firsts[s.coatings[t].source] + s.coatings[t].index;
        glass += s.coatings[t].source == FROM_PANE;
    }
    voice_note(&m->voice,
               "skin: %" PRIu32 " pixels square, at %s mm each, with %" PRIu32
               " projection%s and %" PRIu32 " plain color%s",
               side, real_text(1000 / scale, 1).text, s.view_count, plural(s.view_count),
               s.swatch_count, plural(s.swatch_count));
    return glass ? voice_note(&m->voice, "glass: %" PRIu32 " triangles", glass)
                 : voice_note(&m->voice, "glass: none, since no material is half clear");
}
