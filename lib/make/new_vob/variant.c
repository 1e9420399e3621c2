/* Makes room for one car of a file. The game picks a car's layers by itself, so one that is shared,
 * such as "main", cannot be left to the other cars. Its triangles move into layers of their own. */
#include "make/new_vob/new_vob.h"

#include "core/text.h"
#include "scene/names.h"

static uint8_t lowest_layer(uint32_t layers)
{
    uint8_t layer = 0;
    while (layers && !(layers >> layer & 1))
        layer++;
    return layer;
}

static bool holds(const struct variant *variant, const podfmt_vob_triangle *triangle)
{
    return triangle->layer < VOB_LAYERS && variant->layers >> triangle->layer & 1;
}

static void find_heirs(struct variant *v, uint32_t layers)
{
    uint32_t own = layers & ~v->layers;
    for (uint32_t i = 0; i < v->all.variant_count; i++)
        if (own & ~v->all.variants[i].layers)
            own &= ~v->all.variants[i].layers;
    for (uint32_t layer = 0; layer < VOB_LAYERS; layer++)
        v->heirs[layer] |= (layers >> layer & 1) << lowest_layer(own);
}

static void count_triangles(struct variant *v, const struct vob *vob)
{
    const struct list *list = &vob_object_at(vob, 0)->triangles;
    for (uint32_t t = 0; t < list->count; t++) {
        const podfmt_vob_triangle *triangle = (const podfmt_vob_triangle *)list->items + t;
        if (holds(v, triangle) && triangle->lod < LODS) {
            v->stored[triangle->lod]++;
            v->drawn[triangle->lod] += triangle->flags & PODFMT_VOB_MIRRORED ? 2 : 1;
        }
    }
}

struct variant variant_of(const struct vob *vob, const podfmt_layers *all, uint32_t layers)
{
    struct variant v = {.all = *all, .layers = layers ? layers : UINT32_MAX};
    uint32_t common = v.layers, foreign = 0;
    for (uint32_t i = 0; i < all->variant_count; i++) {
        uint32_t its = all->variants[i].layers;
        if (its & ~v.layers) {
            v.others |= 1U << i;
            foreign |= its;
        } else {
            common &= its;
        }
    }
    v.spoils_others = !(common & ~foreign);
    common &= v.spoils_others ? common : ~foreign;
    v.home = lowest_layer(common & all->used ? common & all->used : common);
    for (uint32_t i = 0; i < all->variant_count && !v.spoils_others; i++)
        if (v.others >> i & 1)
            find_heirs(&v, all->variants[i].layers);
    count_triangles(&v, vob);
    return v;
}

/* Clearing */

/* What is to go is gathered in one layer and LOD, which an empty batch then replaces. */
static void clear_object(struct making *m, const struct variant *variant, uint32_t index,
                         uint8_t first_lod)
{
    struct vob *vob = m->edit.file->root;
    struct list *old = &vob_object_at(vob, index)->triangles, made = {0};
    for (uint32_t t = 0; t < old->count; t++) {
        podfmt_vob_triangle triangle = ((const podfmt_vob_triangle *)old->items)[t];
        if (holds(variant, &triangle) && triangle.lod >= first_lod) {
            uint32_t heirs = variant->heirs[triangle.layer];
            for (; heirs; heirs &= heirs - 1) {
                triangle.layer = lowest_layer(heirs);
                pool_push(&m->pool, &made, &triangle, sizeof triangle);
            }
            triangle.layer = variant->home;
            triangle.lod = first_lod;
        }
        pool_push(&m->pool, &made, &triangle, sizeof triangle);
    }
    if (edit_replace(&m->edit, old, sizeof(podfmt_vob_triangle), made.items, made.count))
        vob_store(&(struct vob_batch){&m->edit, &m->pool, vob, .object = index,
                                      .layer = variant->home, .lod = first_lod, .replaces = true});
}

/* An object can name only 256, and the new body needs many. */
static void drop_unused_colors(struct making *m, struct vob_object *object)
{
    podfmt_vob_triangle *triangles = object->triangles.items;
    struct vob_color *colors = object->colors.items;
    if (!edit_touch(&m->edit, triangles, object->triangles.count * sizeof *triangles) ||
        !edit_touch(&m->edit, colors, object->colors.count * sizeof *colors))
        return;
    bool used[VOB_MAX_COLORS] = {0};
    uint8_t numbers[VOB_MAX_COLORS];
    uint32_t count = 0;
    for (uint32_t t = 0; t < object->triangles.count; t++)
        used[triangles[t].color] = true;
    for (uint32_t i = 0; i < VOB_MAX_COLORS; i++) {
        numbers[i] = (uint8_t)(i < object->colors.count ? count : i);
        if (used[i] && i < object->colors.count)
            colors[count++] = colors[i];
    }
    for (uint32_t t = 0; t < object->triangles.count; t++)
        triangles[t].color = numbers[triangles[t].color];
    edit_resize(&m->edit, &object->colors, sizeof *colors, count);
}

bool variant_clear(struct making *m, const struct variant *variant, uint8_t first_lod)
{
    struct vob *vob = m->edit.file->root;
    for (uint32_t i = 0; i < vob->objects.count && making_ok(m); i++) {
        struct arena_mark mark = m->pool.arena->top;
        if (i == 0 || vob_object_at(vob, i)->type != TYPE_CALIPER)
            clear_object(m, variant, i, first_lod);
        arena_rewind(m->pool.arena, mark);
    }
    if (first_lod == LOD_VISIBLE)
        drop_unused_colors(m, vob_object_at(vob, 0));
    return making_ok(m);
}

/* The old shape */

static void drop_calipers(struct pool *pool, const struct vob *vob, struct model *model)
{
    bool *stays = pool_take(pool, model->count, sizeof *stays);
    if (!stays)
        return;
    for (uint32_t t = 0, object = 0, layer; t < model->count; t++) {
        read_vob_node(model->nodes[model->triangles[t].node].name, &object, &layer);
        stays[t] = object == 0 || vob_object_at(vob, object)->type != TYPE_CALIPER;
    }
    model_keep(model, stays);
}

bool variant_model(struct making *m, uint32_t layers, struct model *model)
{
    const struct vob *vob = m->edit.file->root;
    podfmt_options options = options_to_keep(m->options);
    options.layers = layers;
    options.lod = LOD_VISIBLE;
    podfmt_scene *scene =
        making_ok(m) ? podfmt_scene_new(m->edit.file, &options, &m->edit.error) : NULL;
    if (scene && model_of_scene(&m->pool, scene, NULL, model)) {
        drop_calipers(&m->pool, vob, model);
        model_scale(model, 1, vec_scale(scene_from_lfs(vob_object_frame(vob, 0).origin), -1));
        model->nodes = NULL;
        model->node_count = 0;
    }
    podfmt_scene_free(scene);
    return making_ok(m);
}

/* Telling */

static podfmt_error names_of(const struct variant *variant, uint32_t which)
{
    podfmt_error names = {0};
    for (uint32_t i = 0; i < variant->all.variant_count; i++)
        if (which >> i & 1)
            error_append(&names, "%s%s", *names.message ? ", " : "", variant->all.variants[i].name);
    return names;
}

static void tell_of_extras(struct making *m, const struct variant *variant)
{
    const struct vob *vob = m->edit.file->root;
    uint32_t extras = variant->all.used & ~variant->layers;
    for (uint32_t i = 0; i < variant->all.variant_count; i++)
        extras &= ~variant->all.variants[i].layers;
    podfmt_error names = {0};
    for (; extras; extras &= extras - 1) {
        char name[sizeof vob->layers[0] * UTF8_PER_CHARACTER + 1];
        text_decode_chars(vob->layers[lowest_layer(extras)], sizeof vob->layers[0], name);
        error_append(&names, "%s%u%s%s", *names.message ? ", " : "", lowest_layer(extras),
                     *name ? " " : "", name);
    }
    if (*names.message)
        voice_note(&m->voice, "layers of no known variant stay, unless --layers names them: %s",
                   names.message);
}

void variant_tell(struct making *m, const struct variant *variant)
{
    podfmt_error changed = names_of(variant, ~variant->others);
    podfmt_error others = names_of(variant, variant->others);
    if (variant->spoils_others)
        voice_warn(&m->voice,
                   "these layers are shared, so other variants (%s) lose them and may show the new "
                   "body; --variant keeps them whole",
                   others.message);
    else if (*changed.message && *others.message)
        voice_note(&m->voice, "variants: the new body is %s; still whole: %s", changed.message,
                   others.message);
    else if (*changed.message)
        voice_note(&m->voice, "variants: the new body is all of %s; --variant replaces only one",
                   changed.message);
    tell_of_extras(m, variant);
}
