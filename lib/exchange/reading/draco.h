/* Draco's decoder, for C. */
#ifndef EXCHANGE_READING_DRACO_H
#define EXCHANGE_READING_DRACO_H

#include <podfmt/base.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct draco_mesh;

/* Fails with PODFMT_ERROR_DAMAGED or _MEMORY. */
podfmt_status draco_decode(const uint8_t *data, size_t size, struct draco_mesh **mesh,
                           uint32_t *vertex_count, uint32_t *triangle_count);
void draco_free(struct draco_mesh *mesh);

void draco_get_indices(const struct draco_mesh *mesh, uint32_t *indices);

/* Gives `width` numbers for each vertex; false if the mesh lacks the attribute. Whole numbers run
 * from 0 to 1 if `normalized`. */
bool draco_get_attribute(const struct draco_mesh *mesh, uint32_t id, uint32_t width,
                         bool normalized, float *numbers);

#ifdef __cplusplus
}
#endif

#endif
