/* A model's triangles as a batch for the file's first object. */
#include "make/new_vob/new_vob.h"

static bool mirror_each_other(const struct model_triangle *a, const struct model_triangle *b)
{
    for (size_t first = 0; first < 3; first++) {
        double off = 0;
        for (size_t i = 0; i < 3; i++)
            off += vec_distance(vec_mirror(a->corners[i].at), b->corners[(first + 3 - i) % 3].at);
        if (off < 1e-9)
            return true;
    }
    return false;
}

/* The other triangle that mirrors one, or NO_KEY. */
static uint32_t twin_of(const struct model_triangle *triangles, uint32_t count, uint32_t index)
{
    for (uint32_t t = 0; t < count; t++)
        if (t != index && mirror_each_other(&triangles[index], &triangles[t]))
            return t;
    return NO_KEY;
}

uint32_t count_as_stored(const struct model_triangle *triangles, uint32_t count)
{
    uint32_t stored = 0;
    for (uint32_t t = 0; t < count; t++)
        stored += twin_of(triangles, count, t) > t;
    return stored;
}

static void add_facet(struct making *m, struct vob_batch *batch, struct key_set *cells,
                      const struct vob_mesh *mesh, uint32_t index)
{
    const struct model_triangle *triangle = &mesh->triangles[index];
    struct vob_facet *facet = &batch->facets[batch->count];
    *facet = (struct vob_facet){.material = triangle->material, .twin = NO_KEY};
    for (size_t i = 0; i < 3; i++) {
        facet->at[i] = lfs_from_scene(triangle->corners[i].at);
        facet->normals[i] = lfs_from_scene(triangle->corners[i].normal);
    }
    if (batch->folds)
        facet->twin = twin_of(mesh->triangles, mesh->count, index);
    if (facet->twin < index)
        return;
    if (!vob_number_points(batch, cells, facet, batch->folds))
        making_refuse(m, "the car is too large; the file holds up to 32767 meters");
    /* One that is too small for fixed point is passed over. */
    const uint32_t *points = facet->points;
    batch->count += points[0] != points[1] && points[1] != points[2] && points[2] != points[0];
}

bool store_mesh(struct making *m, const struct variant *variant, const struct vob_mesh *mesh)
{
    struct key_set cells = {.key_size = sizeof(podfmt_vec3)};
    struct vob_batch batch = {&m->edit,
                              &m->pool,
                              m->edit.file->root,
                              "body",
                              .chains = mesh->chains,
                              .material_count = mesh->chain_count,
                              .layer = variant->home,
                              .lod = mesh->lod,
                              .replaces = true,
                              .folds = mesh->lod != LOD_VISIBLE,
                              .facets = pool_take(&m->pool, mesh->count, sizeof *batch.facets),
                              .points = cells};
    for (uint32_t t = 0; t < mesh->count && making_ok(m); t++)
        add_facet(m, &batch, &cells, mesh, t);
    /* A stand-in is all of one group. */
    if (mesh->lod == LOD_VISIBLE)
        vob_find_groups(&batch);
    vob_store(&batch);
    return making_ok(m);
}
