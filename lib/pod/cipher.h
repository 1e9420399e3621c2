/* docs/formats/container.md, "Keys" and "Ciphers" */
#ifndef POD_CIPHER_H
#define POD_CIPHER_H

#include "core/codec.h"
#include "core/probe.h"

enum {
    SMALLEST_BLOCK = 12,
    LARGEST_BLOCK = 256 * 1024
};

struct key {
    uint32_t key, block_size;
    podfmt_kind kind;
    int32_t first_version, last_version, variant;
};

/* The row of a key, or of a layout; NULL for the kind `container`. */
const struct key *key_by_value(uint32_t key);
const struct key *key_by_layout(const podfmt_layout *layout);

/* Every row; NULL after the last. */
const struct key *key_at(uint32_t index);

struct codec cipher_codec(uint32_t key, uint32_t block_size);

static inline bool is_block_size(uint32_t size)
{
    return size >= SMALLEST_BLOCK && size <= LARGEST_BLOCK && size % 4 == 0;
}

/* The sum of `size` bytes of words, each XORed with `key`. */
uint32_t cipher_sum(const uint8_t *words, size_t size, uint32_t key);

/* In keys.c: finds the key, the block size and the kind of any container. */
bool container_probe(struct probe *probe);
bool container_suspect(struct probe *probe);

#endif
