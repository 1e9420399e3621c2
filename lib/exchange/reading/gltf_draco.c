/* Primitives that Draco has compressed. */
#include "exchange/reading/gltf.h"

static const char extension[] = "KHR_draco_mesh_compression";

#ifdef PODFMT_WITH_DRACO

#include "core/bytes.h"
#include "exchange/reading/draco.h"

#include <string.h>

/* A block that lasts until the primitive is closed. */
static void *take_words(struct primitive *primitive, uint64_t count)
{
    struct job *job = primitive->gltf->model->job;
    void *block = job_take(job, count, 4);
    pool_push(&job->pool, &primitive->draco_blocks, &block, sizeof block);
    return job_ok(job) ? block : NULL;
}

/* An accessor's bytes are little-endian on any machine. */
static struct accessor accessor_of(void *words, uint32_t count, uint32_t width,
                                   enum component component)
{
    for (size_t i = 0; words && i < (size_t)count * width; i++) {
        uint32_t word;
        memcpy(&word, (uint8_t *)words + 4 * i, sizeof word);
        store32((uint8_t *)words + 4 * i, word);
    }
    return (struct accessor){words, 4 * (size_t)width, count, width, component, false};
}

void primitive_open_draco(struct primitive *primitive, struct accessor *indices)
{
    struct model *model = primitive->gltf->model;
    struct json json = gltf_extension(primitive->json, extension);
    if (!is_given(json))
        return;
    struct view view = gltf_view(primitive->gltf, json_member(json, "bufferView"));
    if (!view.data || !model_work(model, view.size))
        return;
    uint32_t triangles;
    podfmt_status status =
        draco_decode(view.data, view.size, &primitive->draco, &primitive->count, &triangles);
    if (status == PODFMT_ERROR_MEMORY)
        model_fail(model, status, "out of memory");
    else if (status != PODFMT_OK || triangles > UINT32_MAX / 3)
        model_damaged(model, "the Draco compression of a mesh is broken");
    uint32_t *words = model_ok(model) ? take_words(primitive, 3 * (uint64_t)triangles) : NULL;
    if (!words)
        return;
    draco_get_indices(primitive->draco, words);
    *indices = accessor_of(words, 3 * triangles, 1, COMPONENT_U32);
    primitive->mode = MODE_TRIANGLES;
}

void primitive_draco_attribute(struct primitive *primitive, const char *name,
                               struct accessor *accessor)
{
    struct json ids = json_member(gltf_extension(primitive->json, extension), "attributes");
    if (!is_given(json_member(ids, name)))
        return;
    uint32_t id = gltf_size(primitive->gltf, ids, name), width = accessor->width;
    float *numbers = take_words(primitive, (uint64_t)primitive->count * width);
    if (numbers && !draco_get_attribute(primitive->draco, id, width, accessor->normalized, numbers))
        model_damaged(primitive->gltf->model, "the Draco compression of a mesh lacks its %s", name);
    *accessor = accessor_of(numbers, primitive->count, width, COMPONENT_F32);
}

void primitive_close_draco(struct primitive *primitive)
{
    for (uint32_t i = 0; i < primitive->draco_blocks.count; i++)
        job_free(primitive->gltf->model->job, ((void **)primitive->draco_blocks.items)[i]);
    draco_free(primitive->draco);
}

#else

/* A model may hold the same mesh uncompressed as well. Then its accessors have views. */
void primitive_open_draco(struct primitive *primitive, struct accessor *indices)
{
    (void)indices;
    if (is_given(gltf_extension(primitive->json, extension)) &&
        !primitive_attribute(primitive, "POSITION", 3, 3).stride)
        model_fail(primitive->gltf->model, PODFMT_ERROR_UNSUPPORTED,
                   "it needs the extension %s, which this build does not read", extension);
}

void primitive_draco_attribute(struct primitive *primitive, const char *name,
                               struct accessor *accessor)
{
    (void)primitive, (void)name, (void)accessor;
}

void primitive_close_draco(struct primitive *primitive)
{
    (void)primitive;
}

#endif
