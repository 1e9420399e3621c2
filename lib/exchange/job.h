/* One call of libpodfmt-exchange: its memory, its limit, and what it says.
 *
 * Errors stick. After the first, no more memory is given and no buffer grows, so a writer need
 * check only at its end. job_end frees all that the job still holds. */
#ifndef EXCHANGE_JOB_H
#define EXCHANGE_JOB_H

#include "core/pool.h"
#include "core/voice.h"

#include <podfmt/exchange.h>
#include <string.h>

struct job {
    const podfmt_options *options; /* the caller's; may be NULL */
    podfmt_context context;
    struct arena arena; /* its limit and count cover the blocks too */
    struct pool pool;   /* for lists and sets that last as long as the job */
    struct voice voice;
    struct block *blocks;
    podfmt_error error;
    podfmt_error refusal; /* the first of job_refuse */
};

/* The job must not move afterwards. */
void job_start(struct job *job, const podfmt_options *options);

/* Gives the caller the job's error, or else its first refusal. */
podfmt_status job_end(struct job *job, podfmt_error *error);

/* Raises the default limit for input of `size` bytes. One that the caller has set stays. */
void job_allow(struct job *job, uint64_t size);

static inline bool job_ok(const struct job *job)
{
    return job->error.code == PODFMT_OK;
}

/* Whether nothing was refused either. */
static inline bool job_goes_well(const struct job *job)
{
    return job_ok(job) && job->refusal.code == PODFMT_OK;
}

/* Whether a choice that has no value of its own was made. */
bool job_switch(const struct job *job, const char *name);

/* Failures. Each returns false. */

/* Ends the job. */
bool job_fail(struct job *job, podfmt_status code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Makes the job fail in the end, but lets it go on, so that one run names all that is wrong. */
bool job_refuse(struct job *job, podfmt_status code, const char *format, ...) PRINTF_LIKE(3, 4);

/* The error of another call, after `name` and a colon unless that is NULL. One of memory, of a
 * limit or of stopping ends the job, and any other is a refusal. */
bool job_blame(struct job *job, const char *name, const podfmt_error *error);

/* What gives out memory does not know which file it is for. This names it, after the work on it. */
void job_name_shortage(struct job *job, const char *name);

/* Blocks that can be resized and freed one by one. Each function gives NULL after an error. */

/* Zeroed. */
void *job_take(struct job *job, uint64_t count, size_t size);

/* As realloc. What it adds is not zeroed, and after a failure the old block stays. */
void *job_resize(struct job *job, void *block, uint64_t count, size_t size);
void job_free(struct job *job, void *block);

/* A text that lasts as long as the job; "" after an error. */
const char *job_text(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);

/* Bytes that grow in a block. Start with zeros and the job. */
struct buffer {
    struct job *job;
    uint8_t *data;
    size_t size, room;
};

/* Gives it this much room in all, which is no less than its size. */
bool buffer_reserve(struct buffer *buffer, uint64_t room);
bool buffer_enlarge(struct buffer *buffer, size_t more);

/* Adds `size` bytes for you to fill; NULL if there is no room for them. */
static inline uint8_t *buffer_grow(struct buffer *buffer, size_t size)
{
    if ((size > buffer->room - buffer->size || !buffer->data) && !buffer_enlarge(buffer, size))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
    uint8_t *room = size ? buffer_grow(buffer, size) : NULL;
    if (room)
        memcpy(room, data, size);
}

void buffer_add_text(struct buffer *buffer, const char *text);

/* buffer_add as a podfmt_write_fn. */
int buffer_write(void *buffer, const void *data, size_t size);

/* Leaves it empty. */
void buffer_free(struct buffer *buffer);

/* Moves the bytes into the folder without a copy, and leaves the buffer empty. The folder must have
 * the job's allocator. */
bool buffer_into_folder(struct buffer *buffer, podfmt_folder *folder, const char *name);

/* podfmt_folder_get, which also raises the job's limit for what it gives. NULL after a refusal. */
const uint8_t *job_read(struct job *job, podfmt_folder *folder, const char *name, size_t *size);

#endif
