#include <meshoptimizer.h>
#include <podfmt/exchange.h>
#include <stdlib.h>

/* More than meshoptimizer takes for each. */
enum {
    BYTES_PER_INDEX = 32,
    BYTES_PER_VERTEX = 128
};

size_t podfmt_simplify(uint32_t *indices, size_t index_count, const float *positions,
                       size_t vertex_count, size_t target, float error)
{
    if (!indices || !positions || index_count % 3 || target >= index_count)
        return index_count;
    for (size_t i = 0; i < index_count; i++)
        if (indices[i] >= vertex_count)
            return index_count;
    /* meshoptimizer ends the program if it gets no memory, so see first that there is enough. */
    uint64_t needed =
        (uint64_t)index_count * BYTES_PER_INDEX + (uint64_t)vertex_count * BYTES_PER_VERTEX;
    void *volatile room = needed < SIZE_MAX / 2 ? malloc((size_t)needed) : NULL;
    if (!room)
        return SIZE_MAX;
    free(room);
    return meshopt_simplify(indices, indices, index_count, positions, vertex_count,
                            3 * sizeof *positions, target, error, 0, NULL);
}
