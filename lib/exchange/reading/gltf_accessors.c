/* Typed items in a glTF's views. */
#include "exchange/reading/gltf.h"

#include "core/bytes.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_ITEM = 16 * 4
};

static size_t size_of(uint32_t component)
{
    switch (component) {
    case COMPONENT_I8:
    case COMPONENT_U8:
        return 1;
    case COMPONENT_I16:
    case COMPONENT_U16:
        return 2;
    case COMPONENT_U32:
    case COMPONENT_F32:
        return 4;
    default:
        return 0;
    }
}

static double number_at(const uint8_t *at, enum component component, bool normalized)
{
    switch (component) {
    case COMPONENT_I8:
        return normalized ? larger((int8_t)*at / 127.0, -1) : (int8_t)*at;
    case COMPONENT_U8:
        return normalized ? *at / 255.0 : *at;
    case COMPONENT_I16:
        return normalized ? larger((int16_t)load_number(at, 2) / 32767.0, -1)
                          : (int16_t)load_number(at, 2);
    case COMPONENT_U16:
        return normalized ? load_number(at, 2) / 65535.0 : load_number(at, 2);
    case COMPONENT_U32:
        return load32(at);
    default: {
        float number;
        memcpy(&number, &(uint32_t){load32(at)}, sizeof number);
        return number;
    }
    }
}

void accessor_get(const struct accessor *accessor, uint32_t item, double *numbers)
{
    const uint8_t *at = accessor->data + item * accessor->stride;
    size_t size = size_of(accessor->component);
    for (uint32_t i = 0; i < accessor->width; i++)
        numbers[i] = number_at(at + i * size, accessor->component, accessor->normalized);
}

bool accessor_has_indexes(const struct accessor *accessor)
{
    return accessor->component != COMPONENT_F32;
}

uint32_t accessor_index(const struct accessor *accessor, uint32_t item)
{
    const uint8_t *at = accessor->data + item * accessor->stride;
    size_t size = size_of(accessor->component);
    return size == 4 ? load32(at) : size == 2 ? load_number(at, 2) : *at;
}

static uint32_t width_of(struct json type)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < COUNT_OF(types); i++)
        if (json_is(type, types[i]))
            return i + 1;
    return json_is(type, "MAT4") ? 16 : 0;
}

/* Finds the items of `accessor`, whose count and width are set, where `json` says. */
static bool locate(struct gltf *gltf, uint32_t index, struct json json, uint32_t component,
                   struct accessor *accessor)
{
    static const uint8_t zeros[LARGEST_ITEM];
    size_t item_size = accessor->width * size_of(component);
    if (!item_size) {
        model_damaged(gltf->model, "accessors[%" PRIu32 "] has no type that we know", index);
        return false;
    }
    accessor->component = (enum component)component;
    accessor->data = zeros;
    accessor->stride = 0;
    if (!is_given(json_member(json, "bufferView")))
        return model_ok(gltf->model);
    struct view view = gltf_view(gltf, json_member(json, "bufferView"));
    uint64_t offset = gltf_size(gltf, json, "byteOffset");
    accessor->stride = view.stride ? view.stride : item_size;
    uint64_t span =
        accessor->count ? (uint64_t)(accessor->count - 1) * accessor->stride + item_size : 0;
    if (!view.data || !model_ok(gltf->model) || offset > view.size || span > view.size - offset) {
        model_damaged(gltf->model, "accessors[%" PRIu32 "] ends after its view", index);
        return false;
    }
    accessor->data = view.data + offset;
    return true;
}

/* Gives the accessor a copy of its items, with some replaced. */
static void apply_sparse(struct gltf *gltf, uint32_t index, struct json sparse,
                         struct accessor *accessor)
{
    struct json json = json_member(sparse, "indices");
    struct accessor places = {.count = gltf_size(gltf, sparse, "count"), .width = 1};
    struct accessor values = {.count = places.count, .width = accessor->width};
    if (!locate(gltf, index, json, gltf_size(gltf, json, "componentType"), &places) ||
        !locate(gltf, index, json_member(sparse, "values"), accessor->component, &values) ||
        !model_work(gltf->model, (uint64_t)places.count + accessor->count))
        return;
    size_t size = accessor->width * size_of(accessor->component);
    uint8_t *items = job_resize(gltf->model->job, NULL, accessor->count, size);
    for (uint32_t i = 0; items && i < accessor->count; i++)
        memcpy(items + i * size, accessor->data + i * accessor->stride, size);
    for (uint32_t i = 0; items && i < places.count; i++) {
        uint32_t place = accessor_index(&places, i);
        if (place >= accessor->count) {
            model_damaged(gltf->model, "accessors[%" PRIu32 "] replaces an item that it lacks",
                          index);
            return;
        }
        memcpy(items + place * size, values.data + i * values.stride, size);
    }
    accessor->data = items;
    accessor->stride = size;
}

struct accessor gltf_accessor(struct gltf *gltf, struct json index, const char *use, uint32_t least,
                              uint32_t most)
{
    uint32_t number = gltf_index(gltf, GLTF_ACCESSORS, index);
    if (number == NO_INDEX)
        return (struct accessor){0};
    struct accessor *accessor = &gltf->accessors[number];
    if (!accessor->data) {
        struct json json = json_item(gltf->lists[GLTF_ACCESSORS], number);
        accessor->count = gltf_size(gltf, json, "count");
        accessor->width = width_of(json_member(json, "type"));
        accessor->normalized = json_type(json_member(json, "normalized")) == JSON_TRUE;
        if (locate(gltf, number, json, gltf_size(gltf, json, "componentType"), accessor) &&
            is_given(json_member(json, "sparse")))
            apply_sparse(gltf, number, json_member(json, "sparse"), accessor);
    }
    if (accessor->width < least || accessor->width > most)
        model_damaged(gltf->model, "accessors[%" PRIu32 "] has the wrong type for %s", number, use);
    return model_ok(gltf->model) ? *accessor : (struct accessor){0};
}
