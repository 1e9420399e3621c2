#include "exchange/export/exported.h"

#include "exchange/folder.h"

#include <inttypes.h>
#include <zlib.h>

void exported_start(struct exported *e, podfmt_folder *folder, const podfmt_options *options)
{
    *e = (struct exported){.folder = folder};
    job_start(&e->job, options);
    e->manifest.other_versions.job = e->manifest.files.job = e->manifest.sources.job = &e->job;
}

void exported_limit(struct exported *e, uint64_t size)
{
    int64_t given = e->job.context.max_memory;
    e->limit = given ? (uint64_t)given : 16 * size + (16 << 20);
}

bool exported_spend(struct exported *e, uint64_t amount)
{
    if (amount > e->limit - e->spent)
        return job_fail(&e->job, PODFMT_ERROR_LIMIT,
                        "the file has more pictures, sounds or copies than fit in the limit of "
                        "%" PRIu64 " bytes; PODFMT_OPTION_MAX_MEMORY raises it",
                        e->limit);
    e->spent += amount;
    return job_ok(&e->job);
}

uint32_t checksum(uint32_t sum, const void *data, size_t size)
{
    return size ? (uint32_t)crc32_z(sum, data, size) : sum;
}

struct summing {
    uint32_t sum;
    uint64_t size;
};

static int add_to_sum(void *user, const void *data, size_t size)
{
    struct summing *summing = user;
    summing->sum = checksum(summing->sum, data, size);
    summing->size += size;
    return 0;
}

uint32_t file_checksum(struct job *job, const podfmt_file *file, uint64_t *size)
{
    struct summing summing = {0};
    podfmt_error error;
    if (podfmt_save_stream(file, add_to_sum, &summing, &error))
        job_blame(job, NULL, &error);
    *size = summing.size;
    return summing.sum;
}

bool run_reader(struct exported *e, podfmt_reader *reader, const podfmt_file *file, void *user)
{
    podfmt_error error;
    if (!reader)
        return job_fail(&e->job, PODFMT_ERROR_MEMORY, "out of memory");
    bool done =
        !podfmt_reader_run_file(reader, file, user, &error) || job_blame(&e->job, NULL, &error);
    podfmt_reader_free(reader);
    return done;
}

static void record(struct text_set *sums, const char *key, uint32_t sum)
{
    struct text_entry *entry = text_set_add(sums, key, strlen(key));
    if (entry)
        entry->value = sum;
}

static const struct text_entry *recorded(const struct text_set *sums, const char *key)
{
    return text_set_find(sums, key, strlen(key));
}

bool exported_add(struct exported *e, const char *name, struct buffer *bytes)
{
    record(&e->manifest.files, name, checksum(0, bytes->data, bytes->size));
    return buffer_into_folder(bytes, e->folder, name);
}

void record_source(struct exported *e, const char *key, uint32_t sum)
{
    record(&e->manifest.sources, key, sum);
}

const char *as_spelled(const struct exported *e, const char *name)
{
    const char *spelled = podfmt_folder_name(e->folder, folder_find(e->folder, name));
    return spelled ? spelled : name;
}

/* One that cannot be read is refused only the first time. */
const uint8_t *file_bytes(struct exported *e, const char *name, size_t *size)
{
    size_t index = folder_find(e->folder, name);
    const uint8_t *bytes = NULL;
    *size = 0;
    if (index >= e->listed)
        return NULL;
    if (e->asked[index])
        podfmt_folder_get(e->folder, name, &bytes, size, NULL);
    else
        bytes = job_read(&e->job, e->folder, name, size);
    e->asked[index] = true;
    return bytes;
}

const char *file_text(struct exported *e, const char *name, size_t *size)
{
    const char *text = (const char *)file_bytes(e, name, size);
    if (text && memchr(text, '\0', *size)) {
        job_refuse(&e->job, PODFMT_ERROR_VALUE,
                   "%s: this is not UTF-8 text; save the file as UTF-8", as_spelled(e, name));
        return NULL;
    }
    size_t mark = text && *size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *size -= mark;
    return text ? text + mark : NULL;
}

enum file_state file_state(struct exported *e, const char *name)
{
    size_t size;
    const uint8_t *bytes = file_bytes(e, name, &size);
    const struct text_entry *sum = recorded(&e->manifest.files, name);
    if (!bytes)
        return FILE_ABSENT;
    if (!sum)
        return FILE_NEW;
    return sum->value == checksum(0, bytes, size) ? FILE_SAME : FILE_CHANGED;
}

bool source_is(const struct exported *e, const char *key, uint32_t sum)
{
    const struct text_entry *source = recorded(&e->manifest.sources, key);
    return source && source->value == sum;
}

bool source_changed(const struct exported *e, const char *key, uint32_t sum)
{
    const struct text_entry *source = recorded(&e->manifest.sources, key);
    return source && source->value != sum;
}

bool changed_twice(struct exported *e, const char *name, const char *what)
{
    return job_refuse(&e->job, PODFMT_ERROR_VALUE,
                      "%s: %s is changed in two places, here and in " MANIFEST_NAME
                      "; import one change, export the result, and make the other there",
                      as_spelled(e, name), what);
}

void note_applied(struct exported *e, const char *text)
{
    pool_push(&e->job.pool, &e->applied, (const void *)&text, sizeof text);
}
