/* Texture sets in another depth, size or palette. */
#include "make/convert/conversion.h"

#include "core/bytes.h"
#include "make/convert/game_palette.h"
#include "make/pages/pages.h"
#include "make/pages/palette.h"

#include <podfmt/views.h>

enum {
    FIXED_SETS = 3, /* that every track has */
    LARGE_SIDE = 256
};

static bool has_cutouts(const struct mesh *mesh)
{
    const podfmt_face *faces = mesh->faces.items;
    for (uint32_t i = 0; i < mesh->faces.count; i++)
        if (face_is_textured(&faces[i]) && faces[i].flags & PODFMT_FACE_BLACK_IS_CLEAR)
            return true;
    return false;
}

static void add_set(struct pool *pool, struct list *sets, struct set_site site)
{
    pool_push(pool, sets, &site, sizeof site);
}

static void add_track_sets(struct pool *pool, struct list *sets, struct track *track)
{
    add_set(pool, sets, (struct set_site){&track->textures, LARGE_PAGES, false});
    add_set(pool, sets, (struct set_site){&track->background.textures, LARGE_PAGES, false});
    add_set(pool, sets, (struct set_site){&track->sky.textures, SMALL_PAGES, false});
    struct prop *props = track->scenery.props.items;
    for (uint32_t i = 0;
         section_is_present(track->scenery.source) && i < track->scenery.props.count; i++)
        add_set(
            pool, sets,
            (struct set_site){&props[i].textures, SMALL_PAGES, has_cutouts(&props[i].solid.mesh)});
    struct clip *clips = track->animation.clips.items;
    for (uint32_t i = 0;
         section_is_present(track->animation.source) && i < track->animation.clips.count; i++) {
        struct sprite_part *parts = clips[i].sprite_parts.items;
        for (uint32_t j = 0; j < clips[i].sprite_parts.count; j++)
            add_set(pool, sets, (struct set_site){&parts[j].textures, LARGE_PAGES, false});
    }
}

struct list sets_of(struct pool *pool, const podfmt_file *file)
{
    struct list sets = {0};
    if (file->layout.kind == PODFMT_KIND_TRACK) {
        add_track_sets(pool, &sets, file->root);
        return sets;
    }
    struct car *car = file->root;
    struct set_site site = {&car->textures, SMALL_PAGES, false};
    for (int i = 0; i < PIECES; i++)
        site.has_cutouts |= has_cutouts(&car->body_sets[0].pieces[i].mesh);
    for (int i = 0; i < WHEELS; i++)
        site.has_cutouts |= has_cutouts(&car->wheels[i].mesh);
    add_set(pool, &sets, site);
    return sets;
}

struct texture_set *counterpart(const struct list *sets, uint32_t index, const struct list *others)
{
    if (index >= others->count || (index >= FIXED_SETS && sets->count != others->count))
        return NULL;
    return ((const struct set_site *)others->items)[index].set;
}

/* One set on its way. */
struct recoloring {
    struct conversion *c;
    struct set_site site;
    const uint8_t *old_palette; /* to read it by, in place of its own; or NULL */
    const uint8_t *new_palette; /* or NULL */
    struct texel *texels;       /* of one page */
    struct census *census;
    struct matcher totals;
    bool halved;
    uint32_t built, gray; /* how many sets got a new palette, and were read without one */
};

/* Where black is clear, a texel is either clear or the mean of what is not. */
static void halve(struct texel *texels, bool has_cutouts)
{
    for (size_t i = 0; i < (size_t)LARGE_SIDE * LARGE_SIDE / 4; i++) {
        const struct texel *first = texels + i / 128 * 2 * LARGE_SIDE + i % 128 * 2;
        unsigned sums[3] = {0}, solid = 0;
        for (int k = 0; k < 4; k++) {
            const struct texel *texel = &first[k / 2 * LARGE_SIDE + k % 2];
            solid += texel->kind == TEXEL_SOLID;
            for (int c = 0; c < 3; c++)
                sums[c] += texel->rgb[c];
        }
        unsigned count = has_cutouts ? solid : 4;
        texels[i] = (struct texel){.kind = TEXEL_OPAQUE};
        for (int c = 0; c < 3 && count >= 2; c++)
            texels[i].rgb[c] = (uint8_t)((sums[c] + count / 2) / count);
        if (has_cutouts && solid >= 2)
            texels[i].kind = TEXEL_SOLID;
    }
}

static void enlarge(struct texel *texels)
{
    for (size_t i = (size_t)LARGE_SIDE * LARGE_SIDE; i-- > 0;)
        texels[i] = texels[i / LARGE_SIDE / 2 * 128 + i % LARGE_SIDE / 2];
}

/* Fills the texels, at the size that the page will have. What is not black must not become so,
 * since a face may take that for clear. */
static void read_page(struct recoloring *r, uint32_t index)
{
    podfmt_picture page;
    texture_page_view(r->site.set, &r->c->file->layout, r->site.size, index, &page);
    if (r->old_palette)
        memcpy(page.palette, r->old_palette, PALETTE_SIZE);
    size_t count = (size_t)page.width * page.height;
    podfmt_picture_to_rgba(&page, (uint8_t *)r->texels, count * sizeof *r->texels, NULL);
    for (struct texel *texel = r->texels; texel < r->texels + count; texel++)
        texel->kind = texel->rgb[0] | texel->rgb[1] | texel->rgb[2] ? TEXEL_SOLID : TEXEL_OPAQUE;
    if (page.width > page_side(&r->c->to, r->site.size))
        halve(r->texels, r->site.has_cutouts);
    else if (page.width < page_side(&r->c->to, r->site.size))
        enlarge(r->texels);
}

/* A region that is not within its page is in a unit that we do not know, and stays. */
static void scale_regions(struct page *page, int32_t from, int32_t to)
{
    struct region *regions = page->regions.items;
    for (uint32_t i = 0; i < page->regions.count; i++) {
        struct region *r = &regions[i];
        if ((uint32_t)(r->left | r->top | r->right | r->bottom) >= (uint32_t)from)
            continue;
        int32_t extra = to > from;
        r->left = r->left * to / from;
        r->top = r->top * to / from;
        r->right = r->right * to / from + extra;
        r->bottom = r->bottom * to / from + extra;
    }
}

static void build_palette(struct recoloring *r, size_t texels, uint8_t palette[PALETTE_SIZE])
{
    for (uint32_t i = 0; i < r->site.set->pages.count; i++) {
        read_page(r, i);
        for (size_t k = 0; k < texels; k++)
            census_add(r->census, r->texels[k], 1);
    }
    palette_build(r->census, palette);
    r->built++;
}

static void recolor(struct recoloring *r)
{
    struct conversion *c = r->c;
    struct texture_set *set = r->site.set;
    bool indexed = !has_16_bit_pixels(&c->to);
    uint32_t side = page_side(&c->to, r->site.size), texels = side * side;
    uint8_t palette[PALETTE_SIZE];
    if (indexed && r->new_palette)
        memcpy(palette, r->new_palette, PALETTE_SIZE);
    else if (indexed)
        build_palette(r, texels, palette);
    struct matcher matcher = {0};
    if (indexed)
        matcher_start(&matcher, palette);
    for (uint32_t i = 0; i < set->pages.count; i++) {
        struct page *page = (struct page *)set->pages.items + i;
        read_page(r, i);
        if (!edit_resize(&c->edit, &page->pixels, 1, (size_t)texels * (indexed ? 1 : 2)))
            return;
        store_texels(r->texels, texels, indexed ? &matcher : NULL, page->pixels.items);
        scale_regions(page, (int32_t)page_side(&c->file->layout, r->site.size), (int32_t)side);
    }
    if (indexed)
        edit_replace(&c->edit, &set->palette, 1, palette, PALETTE_SIZE);
    r->totals.count += r->new_palette ? matcher.count : 0;
    r->totals.far_count += r->new_palette ? matcher.far_count : 0;
}

static const uint8_t *stored_palette(const struct texture_set *set, const podfmt_file *file)
{
    bool has_one = set && !has_16_bit_pixels(&file->layout) &&
                   texture_page_count(set, &file->layout) &&
                   !all_zero(set->palette.items, PALETTE_SIZE);
    return has_one ? set->palette.items : NULL;
}

/* `game` is the game's palette for a car, or NULL. `wanted` is one that the set should have. */
static void convert_set(struct recoloring *r, const uint8_t *game, const uint8_t *wanted)
{
    struct conversion *c = r->c;
    const uint8_t *own = stored_palette(r->site.set, c->file);
    bool was_indexed = !has_16_bit_pixels(&c->file->layout), indexed = !has_16_bit_pixels(&c->to);
    bool stays = was_indexed == indexed &&
                 (!indexed || !own || !wanted || memcmp(own, wanted, PALETTE_SIZE) == 0);
    if (stays || !texture_page_count(r->site.set, &c->file->layout))
        return;
    r->old_palette = own ? NULL : game;
    r->new_palette = wanted;
    r->halved |= !indexed && r->site.size == SMALL_PAGES;
    r->gray += was_indexed && !own && !game;
    if (!r->texels) {
        r->texels = pool_take(&c->pool, (size_t)LARGE_SIDE * LARGE_SIDE, sizeof *r->texels);
        r->census = indexed ? census_new(&c->pool) : NULL;
    }
    if (pool_ok(&c->pool))
        recolor(r);
}

/* The game's palette is looked for only if it is needed, since a twin may give a warning. */
static bool car_palette(struct conversion *c, uint8_t palette[PALETTE_SIZE])
{
    const podfmt_file *twin = c->original ? c->original : c->options->twin;
    const podfmt_layout *from = &c->file->layout;
    bool has_own = stored_palette(&((const struct car *)c->file->root)->textures, c->file);
    bool needed = has_16_bit_pixels(&c->to) ? !has_16_bit_pixels(from) && !has_own
                                            : has_16_bit_pixels(from) || has_own;
    if (!needed || (c->original && !has_16_bit_pixels(from) && !has_16_bit_pixels(&c->to)))
        return false;
    return find_game_palette(&c->voice, c->donor, twin, palette) ||
           (has_16_bit_pixels(&c->to) && find_game_palette(&c->voice, c->file, twin, palette));
}

static void report(struct conversion *c, const struct recoloring *r)
{
    bool is_car = c->to.kind == PODFMT_KIND_CAR;
    if (r->gray)
        voice_warn(&c->voice, "its palette is all zeros, so the pages become gray%s",
                   is_car ? "; --like with a car that you have in an 8-bit and a 16-bit version "
                            "gives the game's colors"
                          : "");
    if (r->built && is_car)
        warn_of_built_palette(&c->voice);
    else if (r->built)
        voice_note(&c->voice, "each texture set got a palette of 256 colors, built from its pages");
    else if (r->totals.count && !c->original)
        voice_note(&c->voice, "the pages have the nearest colors of the donor's palette");
    if (r->halved && !c->original)
        voice_note(&c->voice, "%s pages are halved, to 128 by 128 texels",
                   is_car ? "the" : "the props' and the sky's");
    warn_of_palette(&c->voice, &r->totals, c->original ? "the edited pages" : "the pages");
}

void convert_pictures(struct conversion *c)
{
    uint8_t palette[PALETTE_SIZE];
    const uint8_t *game = c->to.kind == PODFMT_KIND_CAR && car_palette(c, palette) ? palette : NULL;
    struct list sets = sets_of(&c->pool, c->edit.file), theirs = {0}, former = {0};
    if (c->original) {
        theirs = sets_of(&c->pool, c->donor);
        former = sets_of(&c->pool, c->original);
    }
    struct recoloring r = {.c = c};
    for (uint32_t i = 0; i < sets.count && pool_ok(&c->pool); i++) {
        const uint8_t *wanted = stored_palette(counterpart(&sets, i, &theirs), c->donor);
        const uint8_t *before = stored_palette(counterpart(&sets, i, &former), c->original);
        /* Two versions with one palette also share a change to it. */
        if (wanted && before && memcmp(wanted, before, PALETTE_SIZE) == 0)
            wanted = NULL;
        r.site = ((const struct set_site *)sets.items)[i];
        convert_set(&r, game, game ? game : wanted);
    }
    report(c, &r);
}
