/* A stored triangle has flags, a weight and a group that no editor carries. Each new one takes them
 * from the nearest old one of its color. */
#include "make/sweep.h"
#include "make/vob_rewrite.h"

enum {
    SEARCH_STEPS = 256 /* each way; a triangle that is further from all others has a poor guess */
};

/* Sorts the colors apart, since it is more than any two keys of fixed-point places differ by. */
#define COLOR_SPACING 1e6

struct old_copy {
    struct vec middle;
    podfmt_vob_triangle triangle;
};

struct ancestors {
    struct old_copy *copies;
    struct sweep_entry *sweep;
    uint32_t count;
    struct bounds bounds;
};

static double key_of(uint32_t color, struct vec middle)
{
    return color * COLOR_SPACING + sweep_key(middle);
}

static void add_copy(struct ancestors *all, const podfmt_vob_triangle *triangle, struct vec middle)
{
    all->copies[all->count] = (struct old_copy){middle, *triangle};
    all->sweep[all->count] = (struct sweep_entry){key_of(triangle->color, middle), all->count};
    all->count++;
    bounds_add(&all->bounds, middle);
}

/* The triangles as they are now: a batch's own are replaced only afterwards. */
static struct ancestors gather(struct vob_batch *batch)
{
    const struct vob_object *object = vob_object_at(batch->vob, batch->object);
    const podfmt_vob_triangle *triangles = object->triangles.items;
    uint64_t most = 2 * (uint64_t)object->triangles.count;
    struct ancestors all = {pool_take(&batch->r->pool, most, sizeof *all.copies),
                            pool_take(&batch->r->pool, most, sizeof *all.sweep), 0, NO_BOUNDS};
    for (uint32_t t = 0; t < object->triangles.count && rewrite_ok(batch->r); t++) {
        struct vec corners[3];
        if (!batch_replaces(batch, &triangles[t]) ||
            !vob_read_corners(object, &triangles[t], corners))
            continue;
        add_copy(&all, &triangles[t], middle_of(corners));
        if (triangles[t].flags & PODFMT_VOB_MIRRORED)
            add_copy(&all, &triangles[t], vec_mirror(middle_of(corners)));
    }
    sweep_sort(all.sweep, all.count);
    return all;
}

/* Adopts an old triangle that is nearer to `middle` than `*best`. */
static void search(const struct ancestors *all, uint32_t color, struct vec middle,
                   struct vob_facet *facet, double *best)
{
    double key = key_of(color, middle);
    int64_t start = (int64_t)sweep_find(all->sweep, all->count, key);
    for (int way = -1; way <= 1; way += 2) {
        int64_t at = way < 0 ? start - 1 : start;
        for (int step = 0; step < SEARCH_STEPS && at >= 0 && at < all->count; step++, at += way) {
            const struct old_copy *copy = &all->copies[all->sweep[at].item];
            if (copy->triangle.color != color || fabs(all->sweep[at].key - key) >= *best)
                break;
            double distance = vec_length(vec_sub(copy->middle, middle));
            if (distance < *best) {
                *best = distance;
                facet->ancestor = copy->triangle;
                facet->has_ancestor = true;
            }
        }
    }
}

void vob_find_ancestors(struct vob_batch *batch)
{
    struct ancestors all = gather(batch);
    struct bounds now = NO_BOUNDS;
    for (uint32_t f = 0; f < batch->count; f++)
        bounds_add(&now, middle_of(batch->facets[f].at));
    for (uint32_t f = 0; f < batch->count && all.count; f++) {
        struct vob_facet *facet = &batch->facets[f];
        const struct vob_material *material = &batch->materials[facet->source->material];
        if (!material->known || material->paint.object != batch->object)
            continue;
        /* Either it has stayed about where it was, or the whole node was moved or stretched. */
        struct vec middle = middle_of(facet->at);
        double best = INFINITY;
        search(&all, material->paint.color, middle, facet, &best);
        search(&all, material->paint.color, bounds_carry(&now, &all.bounds, middle), facet, &best);
    }
}
