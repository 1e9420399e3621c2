/* Which key and block size a container has, and so its kind. */
#include "pod/cipher.h"

#include "core/bytes.h"
#include "core/error.h"
#include "pod/track.h"
#include <inttypes.h>

/* The block size under 0x5CA8 is not recorded; a new file gets that of the other tracks. */
static const struct key keys[] = {
    {0x0F2E, 0x4000, PODFMT_KIND_CAR, 3, 7, 0},
    {0xEFA9, 0x1800, PODFMT_KIND_CAR, 8, 9, 0},
    {0x0F7E, 0x4000, PODFMT_KIND_TRACK, 3, 7, TRACK_USUAL},
    {0x5CA8, 0x4000, PODFMT_KIND_TRACK, 3, 7, TRACK_CHAINED},
    {0xD13F, 0x2400, PODFMT_KIND_TRACK, 8, 9, TRACK_USUAL},
    {0x0F3A, 0x2000, PODFMT_KIND_STILL, 0, 0, 0},
    {0xEA1E, 0x0200, PODFMT_KIND_DICTIONARY, 0, 0, 0},
};

const struct key *key_by_value(uint32_t key)
{
    for (const struct key *row = keys; row < keys + COUNT_OF(keys); row++)
        if (row->key == key)
            return row;
    return NULL;
}

const struct key *key_at(uint32_t index)
{
    return index < COUNT_OF(keys) ? &keys[index] : NULL;
}

const struct key *key_by_layout(const podfmt_layout *layout)
{
    for (const struct key *row = keys; row < keys + COUNT_OF(keys); row++)
        if (row->kind == layout->kind && layout->version >= row->first_version &&
            layout->version <= row->last_version &&
            (row->kind != PODFMT_KIND_TRACK || row->variant == layout->variant))
            return row;
    return NULL;
}

enum {
    PIECE = 4096,
    SMALL_BLOCK = 256
};

static uint32_t declared_size(const struct probe *probe, uint32_t key)
{
    return load32(probe->head) ^ key;
}

static uint32_t declared_offsets(const struct probe *probe, uint32_t key)
{
    return load32(probe->head + 4) ^ key;
}

static bool first_checksum_holds(struct probe *probe, uint32_t key, uint32_t block_size)
{
    uint8_t buffer[PIECE];
    uint32_t sum = 0, end = block_size - 4;
    for (uint32_t at = 0; at < end; at += PIECE) {
        size_t size = (size_t)least_of(end - at, PIECE);
        const uint8_t *words = probe_view(probe, at, size, buffer);
        if (!words)
            return false;
        sum += cipher_sum(words, size, key);
    }
    const uint8_t *checksum = probe_view(probe, end, 4, buffer);
    return checksum && load32(checksum) == sum;
}

/* A header's few, small numbers can add up to the next by chance, so a small block is tried twice.
 */
static bool second_checksum_fails(struct probe *probe, uint32_t key, uint32_t block_size)
{
    uint8_t buffer[SMALL_BLOCK], plain[SMALL_BLOCK];
    if (block_size > SMALL_BLOCK || block_size == declared_size(probe, key))
        return false;
    struct codec codec = cipher_codec(key, block_size);
    const uint8_t *stored = probe_view(probe, block_size, block_size, buffer);
    return stored && !codec.open(&codec, 1, stored, plain, codec_plain_size(&codec));
}

/* 0 if no block size gives a first checksum that holds. */
static uint32_t search_block_size(struct probe *probe, uint32_t key)
{
    uint8_t buffer[PIECE];
    uint32_t file_size = declared_size(probe, key), sum = 0, doubtful = 0;
    uint32_t end =
        (uint32_t)least_of(least_of(file_size, probe->source->size), LARGEST_BLOCK) / 4 * 4;
    for (uint32_t start = 0; start < end; start += PIECE) {
        uint32_t size = (uint32_t)least_of(end - start, PIECE);
        const uint8_t *words = probe_view(probe, start, size, buffer);
        for (uint32_t at = 0; words && at < size; at += 4) {
            uint32_t word = load32(words + at), block_size = start + at + 4;
            if (word == sum && block_size >= SMALLEST_BLOCK && file_size % block_size == 0) {
                if (!second_checksum_fails(probe, key, block_size))
                    return block_size;
                doubtful = doubtful ? doubtful : block_size;
            }
            sum += word ^ key;
        }
    }
    return doubtful;
}

static uint32_t find_block_size(struct probe *probe, uint32_t key, uint32_t usual)
{
    uint32_t file_size = declared_size(probe, key);
    if (file_size < SMALLEST_BLOCK || file_size % 4 != 0 ||
        declared_offsets(probe, key) > file_size / 4 - 2)
        return 0;
    if (usual && file_size % usual == 0 && first_checksum_holds(probe, key, usual))
        return usual;
    return search_block_size(probe, key);
}

static bool accept(struct probe *probe, uint32_t key, uint32_t block_size)
{
    const struct key *row = key_by_value(key);
    probe->kind = row ? row->kind : PODFMT_KIND_CONTAINER;
    probe->codec = cipher_codec(key, block_size);
    probe->coded_size = declared_size(probe, key);
    if (probe->coded_size > probe->source->size && !probe->error->code) {
        uint64_t missing = probe->coded_size - probe->source->size;
        error_set(probe->error, PODFMT_ERROR_DAMAGED,
                  "the file is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes, so %" PRIu64
                  " byte%s missing",
                  probe->source->size, probe->coded_size, missing, plural_is(missing));
        probe->error->offset = (int64_t)probe->source->size;
    }
    return true;
}

/* Without a first checksum, the header's two words have to tell. */
static bool accept_damaged(struct probe *probe, const struct key *row)
{
    uint64_t size = probe->source->size;
    uint32_t file_size = declared_size(probe, row->key),
             offsets = declared_offsets(probe, row->key);
    bool size_fits = file_size >= size && file_size % 512 == 0;
    bool offsets_fit = offsets <= MARK_COUNT;
    bool whole_blocks = size % row->block_size == 0;
    if (!(size_fits && offsets_fit) &&
        !(whole_blocks && (file_size == size || offsets == 1 || offsets == 4 || offsets == 10)))
        return false;
    if (whole_blocks || file_size == size) {
        probe->kind = row->kind;
        if (!probe->error->code) {
            error_set(probe->error, PODFMT_ERROR_DAMAGED,
                      "block 0 has a bad checksum: the file is damaged near its start");
            probe->error->offset = 0;
        }
        return true;
    }
    return accept(probe, row->key, row->block_size);
}

/* The right one, unless the file has been cut or added to. */
static uint32_t key_by_size(const struct probe *probe)
{
    return load32(probe->head) ^ (uint32_t)probe->source->size;
}

bool container_probe(struct probe *probe)
{
    uint64_t size = probe->source->size;
    if (size < 8)
        return false;

    uint32_t key = key_by_size(probe), block_size;
    const struct key *known = key_by_value(key);
    if (size <= UINT32_MAX &&
        (block_size = find_block_size(probe, key, known ? known->block_size : 0)))
        return accept(probe, key, block_size);
    for (const struct key *row = keys; row < keys + COUNT_OF(keys); row++)
        if (row != known && (block_size = find_block_size(probe, row->key, row->block_size)))
            return accept(probe, row->key, block_size);
    return false;
}

bool container_suspect(struct probe *probe)
{
    if (probe->source->size < 8)
        return false;
    const struct key *known = key_by_value(key_by_size(probe));
    if (known && accept_damaged(probe, known))
        return true;
    for (const struct key *row = keys; row < keys + COUNT_OF(keys); row++)
        if (accept_damaged(probe, row))
            return true;
    return false;
}
