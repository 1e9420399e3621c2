/* What the module asks of the page's worker (page/worker.js). */
#ifndef WEB_HOST_H
#define WEB_HOST_H

#include <podfmt/podfmt.h>
#include <stdbool.h>
#include <string.h>

#ifdef __wasm__
#define HOST(name) __attribute__((import_module("host"), import_name(#name))) name
#else
#define HOST(name) name
#endif

/* A Blob among a call's values arrives as a text, its `source`. A Map of them arrives as their
 * names, each with a line break after it, and each name is a source. Both give -1 on failure. */
double HOST(host_size)(const char *source);
int HOST(host_read)(const char *source, double offset, void *buffer, size_t size);

/* Tells the page at once. `done` is from 0 to 1000. */
void HOST(host_hear)(podfmt_level level, const char *message, int done);

/* A call's result is a list of flat records. put_record starts one; the others copy into it. */
void HOST(put_record)(void);
void HOST(put_number)(const char *key, double value);
void HOST(put_chars)(const char *key, const char *text, size_t size);
void HOST(put_bytes)(const char *key, const void *bytes, size_t size);

/* Makes the call fail once it has returned. */
void HOST(put_failure)(const char *message);

static inline void put_text(const char *key, const char *text)
{
    put_chars(key, text, strlen(text));
}

/* Whether `status` is PODFMT_OK. If not, the call fails. */
static inline bool went_well(podfmt_status status, const podfmt_error *error)
{
    if (status != PODFMT_OK)
        put_failure(error->message);
    return status == PODFMT_OK;
}

/* A podfmt_write_fn that gives a record for each part. */
static inline int put_part(void *user, const void *bytes, size_t size)
{
    (void)user;
    put_record();
    put_bytes("part", bytes, size);
    return 0;
}

static inline int put_warning(void *user, const podfmt_error *warning)
{
    (void)user;
    put_record();
    put_text("path", warning->path);
    put_text("message", warning->message);
    return 0;
}

#endif
