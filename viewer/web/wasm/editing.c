/* Changing the open file's values, and saving it. */
#include "entry.h"
#include "host.h"

#include <stdlib.h>

void web_set_number(const char *path, double value)
{
    podfmt_error error;
    went_well(podfmt_set_real(opened.file, path, value, &error), &error);
}

void web_set_text(const char *path, const char *text)
{
    podfmt_error error;
    went_well(podfmt_set_text(opened.file, path, text, &error), &error);
}

void web_set_bytes(const char *path, const char *source)
{
    podfmt_error error;
    size_t size;
    uint8_t *bytes = read_source(source, &size, &error);
    went_well(bytes ? podfmt_set_bytes(opened.file, path, bytes, size, &error) : error.code,
              &error);
    free(bytes);
}

/* A shortened string has forgotten its room, which the file as it was opened still shows. */
static void regain_room(uint32_t offset, const podfmt_file *original)
{
    const uint8_t *old, *now;
    size_t old_size, size;
    if (podfmt_get_bytes(original, "pool", &old, &old_size, NULL) != PODFMT_OK ||
        podfmt_get_bytes(opened.file, "pool", &now, &size, NULL) != PODFMT_OK || size != old_size)
        return;
    uint8_t *pool = malloc(size);
    if (!pool)
        return;
    memcpy(pool, now, size);
    size_t end = offset;
    while (end < size && now[end])
        end++;
    for (; end < size && old[end] && !now[end]; end++)
        pool[end] = old[end];
    if (end < size && !now[end])
        podfmt_set_bytes(opened.file, "pool", pool, size, NULL);
    free(pool);
}

void web_set_string(uint32_t offset, const char *text, const char *original)
{
    podfmt_error error;
    podfmt_file *before = load_source("", original, false, NULL);
    regain_room(offset, before);
    podfmt_file_free(before);
    went_well(podfmt_set_string(opened.file, offset, text, &error), &error);
}

void web_save(void)
{
    podfmt_error error;
    went_well(podfmt_save_stream(opened.file, put_part, NULL, &error), &error);
}
