#include "core/arena.h"

#include "core/bytes.h"
#include "core/error.h"
#include <inttypes.h>

/* Under AddressSanitizer each piece is a block of its own, so that an overrun of one is seen. So it
 * is for `make coverage`, where the tests' allocator can then refuse any of them. */
#if defined(__SANITIZE_ADDRESS__) || defined(PODFMT_PIECES_APART)
#define PIECES_APART 1
#elif defined(__has_feature)
#define PIECES_APART __has_feature(address_sanitizer)
#else
#define PIECES_APART 0
#endif

enum {
    ALIGNMENT = 8
};

struct chunk {
    struct chunk *older;
    _Alignas(ALIGNMENT) size_t size;
};

void arena_start(struct arena *arena, const struct allocator *allocator, uint64_t limit,
                 size_t chunk_size)
{
    *arena = (struct arena){.allocator = *allocator, .limit = limit, .chunk_size = chunk_size};
}

static void *take_from_new_chunk(struct arena *arena, uint64_t size, podfmt_error *error)
{
    uint64_t limit = least_of(arena->limit, PTRDIFF_MAX);
    uint64_t overhead = arena->held + sizeof(struct chunk);
    if (overhead > limit || size > limit - overhead) {
        error_set(error, PODFMT_ERROR_LIMIT,
                  "this needs more memory than the limit of %" PRIu64
                  " bytes; PODFMT_OPTION_MAX_MEMORY raises it",
                  limit);
        return NULL;
    }
    /* A large piece gets a chunk of its own, and the rest of the current one stays in use. */
    bool alone = PIECES_APART || size > arena->chunk_size / 2;
    size_t room = (size_t)(alone ? size : least_of(arena->chunk_size, limit - overhead));
    struct chunk *chunk = arena->allocator.allocate(arena->allocator.user, sizeof *chunk + room);
    if (!chunk) {
        error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *chunk = (struct chunk){arena->top.chunks, sizeof *chunk + room};
    arena->held += chunk->size;
    arena->top.chunks = chunk;
    uint8_t *piece = (uint8_t *)(chunk + 1);
    if (!alone) {
        arena->top.at = piece + size;
        arena->top.room = room - (size_t)size;
    }
    return piece;
}

void *arena_take(struct arena *arena, uint64_t size, podfmt_error *error)
{
    if (!PIECES_APART && size < PTRDIFF_MAX)
        size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->top.room || !arena->top.at)
        return take_from_new_chunk(arena, size, error);
    void *piece = arena->top.at;
    arena->top.at += size;
    arena->top.room -= (size_t)size;
    return piece;
}

void *arena_take_zeroed(struct arena *arena, uint64_t size, podfmt_error *error)
{
    void *piece = arena_take(arena, size, error);
    return piece ? memset(piece, 0, (size_t)size) : NULL;
}

void arena_rewind(struct arena *arena, struct arena_mark mark)
{
    for (struct chunk *chunk = arena->top.chunks; chunk != mark.chunks;) {
        struct chunk *older = chunk->older;
        arena->held -= chunk->size;
        arena->allocator.release(arena->allocator.user, chunk, chunk->size);
        chunk = older;
    }
    arena->top = mark;
}

void arena_free(struct arena *arena)
{
    struct arena outside = *arena;
    arena->top = (struct arena_mark){0};
    arena->held = 0;
    arena_rewind(&outside, (struct arena_mark){0});
}
