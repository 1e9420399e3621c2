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

void web_set_string(uint32_t offset, const char *text)
{
    podfmt_error error;
    went_well(podfmt_set_string(opened.file, offset, text, &error), &error);
}

void web_save(void)
{
    podfmt_error error;
    went_well(podfmt_save_stream(opened.file, put_part, NULL, &error), &error);
}
