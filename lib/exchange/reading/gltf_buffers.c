/* The bytes of a glTF: URIs, buffers, and views of them, which may be compressed. */
#include "exchange/reading/gltf.h"

#include "core/words.h"

#include <inttypes.h>
#include <meshoptimizer.h>
#include <string.h>

static int hex_value(char digit)
{
    digit = small_letter(digit);
    return digit >= '0' && digit <= '9'   ? digit - '0'
           : digit >= 'a' && digit <= 'f' ? digit - 'a' + 10
                                          : -1;
}

/* Gives the size, which is no larger. A % that starts no escape stays. */
static size_t unescape(const char *text, size_t size, uint8_t *to)
{
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        bool escape = text[i] == '%' && size - i > 2 && hex_value(text[i + 1]) >= 0 &&
                      hex_value(text[i + 2]) >= 0;
        to[length++] =
            (uint8_t)(escape ? 16 * hex_value(text[i + 1]) + hex_value(text[i + 2]) : text[i]);
        i += escape ? 2 : 0;
    }
    return length;
}

const char *gltf_file_name(struct gltf *gltf, struct json uri)
{
    size_t size;
    const char *text = json_string(uri, &size);
    if (!text || (size >= 5 && same_in_any_case(text, "data:", 5)))
        return NULL;
    uint8_t *name = pool_take(&gltf->model->job->pool, size, 1);
    return name ? model_text(gltf->model, (const char *)name, unescape(text, size, name)) : "";
}

/* In place. */
static bool decode_base64(uint8_t *bytes, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; /* plus 1 */
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    size_t length = 0;
    uint32_t bits = 0, count = 0;
    for (size_t i = 0; i < *size && bytes[i] != '='; i++) {
        if (bytes[i] <= ' ')
            continue;
        if (!values[bytes[i]])
            return false;
        bits = (bits & 0xFF) << 6 | (values[bytes[i]] - 1U);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes[length++] = (uint8_t)(bits >> count);
        }
    }
    *size = length;
    return true;
}

bool gltf_embedded(struct gltf *gltf, struct json uri, struct view *bytes)
{
    size_t size;
    const char *text = json_string(uri, &size), *comma = text ? memchr(text, ',', size) : NULL;
    uint8_t *data = comma ? job_resize(gltf->model->job, NULL, size, 1) : NULL;
    if (!data)
        return false;
    size_t start = (size_t)(comma - text) + 1;
    *bytes = (struct view){.data = data, .size = unescape(comma + 1, size - start, data)};
    return start < 8 || !same_in_any_case(comma - 7, ";base64", 7) ||
           decode_base64(data, &bytes->size);
}

static struct view load_buffer(struct gltf *gltf, uint32_t index)
{
    struct model *model = gltf->model;
    struct json uri = json_member(json_item(gltf->lists[GLTF_BUFFERS], index), "uri");
    const char *name = gltf_file_name(gltf, uri);
    struct view bytes = gltf->binary;
    struct found_file file;
    if (name && find_file(model, model->name, name, &file))
        bytes = (struct view){.data = file.data, .size = file.size};
    else if (name)
        model_fail(model, file.cause.code, "cannot read the model: %s", file.cause.message);
    else if (is_given(uri) && !gltf_embedded(gltf, uri, &bytes))
        model_damaged(model, "the data of buffers[%" PRIu32 "] is not base64", index);
    else if (!bytes.data)
        model_damaged(model, "buffers[%" PRIu32 "] has no data", index);
    return bytes;
}

/* The part of a buffer that a view, or its compressed form, names. */
static struct view slice(struct gltf *gltf, struct json json, uint32_t view)
{
    uint32_t index = gltf_index(gltf, GLTF_BUFFERS, json_member(json, "buffer"));
    if (index == NO_INDEX) {
        model_damaged(gltf->model, "bufferViews[%" PRIu32 "] has no buffer", view);
        return (struct view){0};
    }
    struct view *buffer = &gltf->buffers[index];
    if (!buffer->data)
        *buffer = load_buffer(gltf, index);
    uint64_t offset = gltf_size(gltf, json, "byteOffset");
    uint32_t size = gltf_size(gltf, json, "byteLength");
    if (offset + size > buffer->size)
        model_damaged(gltf->model,
                      "bufferViews[%" PRIu32 "] ends at byte %" PRIu64 ", but buffers[%" PRIu32
                      "] has only %zu",
                      view, offset + size, index, buffer->size);
    if (!model_ok(gltf->model))
        return (struct view){0};
    return (struct view){.data = buffer->data + offset, .size = size};
}

/* Here and below, meshoptimizer takes the sizes on trust. */
static bool undo_filter(struct json filter, uint8_t *data, size_t count, size_t stride)
{
    if (json_is(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (json_is(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (json_is(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(data, count, stride);
    else
        return !is_given(filter) || json_is(filter, "NONE");
    return true;
}

static bool decode(struct json json, struct view from, uint8_t *to, size_t count, size_t stride)
{
    struct json mode = json_member(json, "mode");
    if (json_is(mode, "ATTRIBUTES"))
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               !meshopt_decodeVertexBuffer(to, count, stride, from.data, from.size) &&
               undo_filter(json_member(json, "filter"), to, count, stride);
    if (stride != 2 && stride != 4)
        return false;
    if (json_is(mode, "TRIANGLES"))
        return count % 3 == 0 &&
               !meshopt_decodeIndexBuffer(to, count, stride, from.data, from.size);
    return json_is(mode, "INDICES") &&
           !meshopt_decodeIndexSequence(to, count, stride, from.data, from.size);
}

static struct view decompress(struct gltf *gltf, struct json json, uint32_t view)
{
    struct view packed = slice(gltf, json, view);
    uint32_t count = gltf_size(gltf, json, "count"), stride = gltf_size(gltf, json, "byteStride");
    uint8_t *data = job_resize(gltf->model->job, NULL, count, stride);
    if (data && !decode(json, packed, data, count, stride))
        model_damaged(gltf->model, "the meshopt compression of bufferViews[%" PRIu32 "] is broken",
                      view);
    return (struct view){.data = data, .size = (size_t)count * stride};
}

struct view gltf_view(struct gltf *gltf, struct json index)
{
    uint32_t number = gltf_index(gltf, GLTF_VIEWS, index);
    if (number == NO_INDEX) {
        model_damaged(gltf->model, "a \"bufferView\" is missing");
        return (struct view){0};
    }
    struct view *view = &gltf->views[number];
    if (!view->data) {
        struct json json = json_item(gltf->lists[GLTF_VIEWS], number);
        struct json packed = gltf_extension(json, "EXT_meshopt_compression");
        *view = is_given(packed) ? decompress(gltf, packed, number) : slice(gltf, json, number);
        view->stride = gltf_size(gltf, json, "byteStride");
    }
    return model_ok(gltf->model) ? *view : (struct view){0};
}
