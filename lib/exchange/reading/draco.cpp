#include "exchange/reading/draco.h"

#include <draco/compression/decode.h>

struct draco_mesh : draco::Mesh {
};

podfmt_status draco_decode(const uint8_t *data, size_t size, draco_mesh **mesh,
                           uint32_t *vertex_count, uint32_t *triangle_count)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    auto made = std::make_unique<draco_mesh>();
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, made.get()).ok())
        return PODFMT_ERROR_DAMAGED;
    *vertex_count = made->num_points();
    *triangle_count = made->num_faces();
    *mesh = made.release();
    return PODFMT_OK;
} catch (const std::bad_alloc &) {
    return PODFMT_ERROR_MEMORY;
} catch (...) {
    return PODFMT_ERROR_DAMAGED;
}

void draco_free(draco_mesh *mesh)
{
    delete mesh;
}

void draco_get_indices(const draco_mesh *mesh, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (const draco::PointIndex &point : mesh->face(face))
            *indices++ = point.value();
}

bool draco_get_attribute(const draco_mesh *mesh, uint32_t id, uint32_t width, bool normalized,
                         float *numbers)
{
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points()))
        return false;
    draco::DataType type = attribute->data_type();
    float one = !normalized || attribute->normalized() ? 1.0f
                : type == draco::DT_INT8               ? 127.0f
                : type == draco::DT_UINT8              ? 255.0f
                : type == draco::DT_INT16              ? 32767.0f
                : type == draco::DT_UINT16             ? 65535.0f
                                                       : 1.0f;
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
        draco::AttributeValueIndex item = attribute->mapped_index(point);
        if (item.value() >= attribute->size() ||
            !attribute->ConvertValue(item, static_cast<int8_t>(width), numbers))
            return false;
        for (uint32_t i = 0; i < width; i++)
            *numbers++ /= one;
    }
    return true;
}
