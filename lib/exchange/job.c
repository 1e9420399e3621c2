#include "exchange/job.h"

#include "core/words.h"
#include "exchange/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    CHUNK_SIZE = 32 * 1024,
    MEMORY_PER_BYTE = 16
};

struct block {
    struct block *newer, *older;
    _Alignas(16) size_t size; /* with this header */
};

static void set_limit(struct job *job, uint64_t limit)
{
    job->arena.limit = job->pool.limit = limit < PTRDIFF_MAX ? limit : PTRDIFF_MAX;
}

void job_start(struct job *job, const podfmt_options *options)
{
    *job = (struct job){.options = options};
    const podfmt_context *context = &job->context;
    podfmt_options_get_context(options, &job->context);
    const struct allocator allocator = {context->allocate, context->deallocate,
                                        context->allocator_user};
    arena_start(&job->arena, &allocator, 0, CHUNK_SIZE);
    job->pool = (struct pool){.arena = &job->arena, .error = &job->error};
    job->voice = (struct voice){context->listen, context->listener_user, &job->error};
    /* A small picture or a compressed mesh can hold as much as the largest file. */
    set_limit(job, (uint64_t)(context->max_memory ? context->max_memory : 4 * context->max_input));
}

void job_allow(struct job *job, uint64_t size)
{
    if (!job->context.max_memory)
        set_limit(job, job->arena.limit + MEMORY_PER_BYTE * size);
}

podfmt_status job_end(struct job *job, podfmt_error *error)
{
    while (job->blocks)
        job_free(job, job->blocks + 1);
    arena_free(&job->arena);
    return error_pass(error, job_ok(job) ? &job->refusal : &job->error);
}

bool job_switch(const struct job *job, const char *name)
{
    const char *text = podfmt_options_chosen(job->options, name);
    return text && word_index(next_word(&text), "0,no") < 0;
}

bool job_fail(struct job *job, podfmt_status code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (job_ok(job))
        error_at_v(&job->error, code, "", format, arguments);
    va_end(arguments);
    return false;
}

static bool take_refusal(struct job *job, const podfmt_error *refusal)
{
    if (job->refusal.code)
        voice_pass(&job->voice, PODFMT_LEVEL_ERROR, refusal);
    else
        job->refusal = *refusal;
    return false;
}

bool job_refuse(struct job *job, podfmt_status code, const char *format, ...)
{
    podfmt_error refusal;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&refusal, code, "", format, arguments);
    va_end(arguments);
    return take_refusal(job, &refusal);
}

bool job_blame(struct job *job, const char *name, const podfmt_error *error)
{
    podfmt_error named = *error;
    named.message[0] = '\0';
    error_append(&named, "%s%s%s", name ? name : "", name ? ": " : "", error->message);
    if (error->code != PODFMT_ERROR_MEMORY && error->code != PODFMT_ERROR_LIMIT &&
        error->code != PODFMT_ERROR_STOPPED)
        return take_refusal(job, &named);
    if (job_ok(job))
        job->error = named;
    return false;
}

void job_name_shortage(struct job *job, const char *name)
{
    const podfmt_error cause = job->error;
    if ((cause.code == PODFMT_ERROR_LIMIT || cause.code == PODFMT_ERROR_MEMORY) && name &&
        !strstr(cause.message, name))
        error_set(&job->error, cause.code, "%s: %s", name, cause.message);
}

void *job_resize(struct job *job, void *block, uint64_t count, size_t size)
{
    struct arena *arena = &job->arena;
    uint64_t held = arena->held + sizeof(struct block);
    if (held > arena->limit || (size && count > (arena->limit - held) / size))
        job_fail(job, PODFMT_ERROR_LIMIT,
                 "this needs more memory than the limit of %" PRIu64
                 " bytes; PODFMT_OPTION_MAX_MEMORY raises it",
                 arena->limit);
    size_t whole = sizeof(struct block) + (size_t)count * size;
    struct block *made =
        job_ok(job) ? arena->allocator.allocate(arena->allocator.user, whole) : NULL;
    if (!made) {
        job_fail(job, PODFMT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *made = (struct block){.older = job->blocks, .size = whole};
    if (job->blocks)
        job->blocks->newer = made;
    job->blocks = made;
    arena->held += whole;
    if (block) {
        size_t old = ((struct block *)block)[-1].size;
        memcpy(made + 1, block, (old < whole ? old : whole) - sizeof *made);
        job_free(job, block);
    }
    return made + 1;
}

void *job_take(struct job *job, uint64_t count, size_t size)
{
    void *block = job_resize(job, NULL, count, size);
    return block ? memset(block, 0, (size_t)count * size) : NULL;
}

/* The block stays counted against the limit. */
static struct block *let_go(struct job *job, void *block)
{
    struct block *header = (struct block *)block - 1;
    *(header->newer ? &header->newer->older : &job->blocks) = header->older;
    if (header->older)
        header->older->newer = header->newer;
    return header;
}

void job_free(struct job *job, void *block)
{
    if (!block)
        return;
    struct block *header = let_go(job, block);
    job->arena.held -= header->size;
    job->arena.allocator.release(job->arena.allocator.user, header, header->size);
}

const char *job_text(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text =
        length > 0 && job_ok(job) ? arena_take(&job->arena, (size_t)length + 1, &job->error) : NULL;
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

bool buffer_reserve(struct buffer *buffer, uint64_t room)
{
    uint8_t *data = job_resize(buffer->job, buffer->data, room, 1);
    if (data) {
        buffer->data = data;
        buffer->room = (size_t)room;
    }
    return data != NULL;
}

/* Each step copies, so a small buffer takes large ones. A large one must mind the limit. */
bool buffer_enlarge(struct buffer *buffer, size_t more)
{
    uint64_t size = buffer->size, step = size < 1 << 20 ? 3 * size : size / 2;
    return buffer_reserve(buffer, size + step + more + 64);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

int buffer_write(void *buffer, const void *data, size_t size)
{
    buffer_add(buffer, data, size);
    return !job_ok(((struct buffer *)buffer)->job);
}

void buffer_free(struct buffer *buffer)
{
    job_free(buffer->job, buffer->data);
    *buffer = (struct buffer){.job = buffer->job};
}

bool buffer_into_folder(struct buffer *buffer, podfmt_folder *folder, const char *name)
{
    struct job *job = buffer->job;
    struct folder_item *item =
        buffer_grow(buffer, 0) && job_ok(job) ? folder_place(folder, name, &job->error) : NULL;
    if (item) {
        struct block *header = let_go(job, buffer->data);
        folder_fill(folder, item,
                    (struct folder_bytes){buffer->data, buffer->size, header, header->size});
        buffer->data = NULL;
    }
    buffer_free(buffer);
    return item != NULL;
}

const uint8_t *job_read(struct job *job, podfmt_folder *folder, const char *name, size_t *size)
{
    const uint8_t *data;
    podfmt_error error;
    *size = 0;
    if (podfmt_folder_get(folder, name, &data, size, &error) != PODFMT_OK) {
        job_blame(job, NULL, &error);
        return NULL;
    }
    job_allow(job, *size);
    return data;
}
