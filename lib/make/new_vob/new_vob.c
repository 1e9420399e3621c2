/* A Live for Speed car from a model: a copy of the donor, with one variant's body replaced. */
#include "make/new_vob/new_vob.h"

#include <inttypes.h>
#include <string.h>

enum {
    USUAL_TRIANGLES = 12000
};

#define ROOM_FOR_BACKS 0.2 /* of the triangles, when a two-sided model is simplified */

/* Gives a list that was copied from the donor items of its own. */
static void own_list(struct edit *edit, struct list *list, size_t size)
{
    struct list old = *list;
    *list = (struct list){0};
    edit_replace(edit, list, size, old.items, old.count);
}

/* The tail, which is one mod tool's litter, is left out. */
static bool copy_donor(struct making *m)
{
    struct edit *edit = &m->edit;
    struct vob *vob = edit->file->root;
    *vob = *(const struct vob *)m->donor->root;
    vob->tail = (struct list){0};
    own_list(edit, &vob->objects, sizeof(struct vob_object));
    for (uint32_t i = 0; i < vob->objects.count; i++) {
        struct vob_object *object = vob_object_at(vob, i);
        object->child_count = (struct derived){0};
        own_list(edit, &object->lod_distances, sizeof(podfmt_fx));
        own_list(edit, &object->colors, sizeof(struct vob_color));
        own_list(edit, &object->points, sizeof(podfmt_vob_point));
        own_list(edit, &object->triangles, sizeof(podfmt_vob_triangle));
        own_list(edit, &object->group_table, 1);
        own_list(edit, &object->pages, sizeof(struct vob_page));
        own_list(edit, &object->cutouts, sizeof(struct vob_cutout));
        own_list(edit, &object->mappings, sizeof(struct vob_mapping));
    }
    /* The game's own cars have no name, so OUT's does not serve. */
    const char *name = podfmt_options_chosen(m->options, "name");
    if (name && making_ok(m))
        vob_set_name(vob_object_at(vob, 0)->name, sizeof vob_object_at(vob, 0)->name, name);
    return making_ok(m);
}

static bool has_two_sides(const struct model *model)
{
    for (uint32_t t = 0; t < model->count; t++)
        if (model_material(model, model->triangles[t].material)->flags & PODFMT_MATERIAL_TWO_SIDED)
            return true;
    return false;
}

static bool shape_body(struct making *m, struct model *body)
{
    uint32_t most = (uint32_t)choice_number(m->options, "triangles", USUAL_TRIANGLES);
    if (!sort_out_glass(&m->pool, body))
        return false;
    struct bounds left = model_bounds(body, ANY_GROUP);
    if (!(bounds_size(&left).z > 0.001))
        return making_refuse(
            m, "the model's body is all clear or flat; see the alpha of its materials");
    uint32_t spared = has_two_sides(body) ? (uint32_t)(most * ROOM_FOR_BACKS) : 0;
    return (body->count <= most || model_simplify(m, body, most - spared)) &&
           model_make_one_sided(&m->pool, body, most);
}

static void warn_of_idle_choices(struct making *m)
{
    static const char *const names[] = {"pages", "release"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (podfmt_options_chosen(m->options, names[i]))
            voice_warn(&m->voice, "--%s is for POD's cars, and does nothing for a VOB", names[i]);
}

static void tell(struct making *m, const struct variant *old)
{
    const struct vob *vob = m->edit.file->root;
    struct variant made = variant_of(vob, &old->all, old->layers);
    voice_note(&m->voice,
               "shadow mesh: %" PRIu32 " triangles, and the collision hull %" PRIu32
               "; the donor's had %" PRIu32 " and %" PRIu32,
               made.drawn[LOD_SHADOW], made.drawn[LOD_HULL], old->drawn[LOD_SHADOW],
               old->drawn[LOD_HULL]);
    variant_tell(m, old);
}

void make_vob(struct making *m)
{
    if (!m->donor) {
        making_refuse(m, "a VOB needs a donor, whose wheels and handling the game gives it; name "
                         "one with --like, such as XR.vob");
        return;
    }
    podfmt_layers all;
    if (podfmt_get_layers(m->donor, m->options, &all, &m->edit.error) != PODFMT_OK)
        return;
    warn_of_idle_choices(m);
    struct variant variant = variant_of(m->donor->root, &all, all.chosen);
    struct model body;
    struct list chains = {0};
    if (copy_donor(m) && take_fitted_body(m, &variant, &body) && shape_body(m, &body) &&
        voice_note(&m->voice, "triangles: %" PRIu32 "; the donor's body had %" PRIu32, body.count,
                   variant.drawn[LOD_VISIBLE]) &&
        variant_clear(m, &variant, LOD_VISIBLE) && build_stand_ins(m, &variant, &body) &&
        paint_skin(m, &body, &chains) && voice_progress(&m->voice, "storing", 0.9) &&
        store_mesh(m, &variant,
                   &(struct vob_mesh){body.triangles, body.count, chains.items, chains.count,
                                      LOD_VISIBLE}))
        tell(m, &variant);
}
