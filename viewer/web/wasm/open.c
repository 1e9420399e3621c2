/* Telling a file's kind, and loading it and its twin. */
#include "core/error.h"
#include "entry.h"
#include "host.h"

#include <stdlib.h>

struct opened opened;

/* Detection reads through these, and so takes little even of a dropped video. */
struct cursor {
    const char *source;
    int64_t position;
};

static int64_t read_host(void *user, void *buffer, size_t size)
{
    struct cursor *cursor = user;
    int count = host_read(cursor->source, (double)cursor->position, buffer, size);
    cursor->position += count > 0 ? count : 0;
    return count;
}

static int64_t seek_host(void *user, int64_t offset, int whence)
{
    struct cursor *cursor = user;
    int64_t end = (int64_t)host_size(cursor->source);
    cursor->position = offset + (whence == 0 ? 0 : whence == 1 ? cursor->position : end);
    return cursor->position;
}

uint8_t *read_source(const char *source, size_t *size, podfmt_error *error)
{
    podfmt_context limits;
    podfmt_options_get_context(NULL, &limits);
    double length = host_size(source);
    if (length > (double)limits.max_input) {
        error_set(error, PODFMT_ERROR_LIMIT, "it is larger than the page's limit, 256 MiB");
        return NULL;
    }
    *size = length < 0 ? 0 : (size_t)length;
    uint8_t *bytes = malloc(*size + 1);
    if (bytes && host_read(source, 0, bytes, *size) == (int)length && length >= 0)
        return bytes;
    if (bytes)
        error_set(error, PODFMT_ERROR_IO, "it cannot be read; if it has changed, drop it again");
    else
        error_set(error, PODFMT_ERROR_MEMORY, "out of memory");
    free(bytes);
    return NULL;
}

static podfmt_options *options_with_name(const char *name)
{
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_name(options, name);
    return options;
}

podfmt_file *load_source(const char *name, const char *source, bool partly, podfmt_error *error)
{
    size_t size;
    uint8_t *bytes = read_source(source, &size, error);
    podfmt_options *options = options_with_name(name);
    podfmt_options_set(options, PODFMT_OPTION_PARTIAL, partly, NULL);
    podfmt_file *file = bytes ? podfmt_load_memory(bytes, size, options, error) : NULL;
    podfmt_options_free(options);
    free(bytes);
    return file;
}

void web_detect(const char *name, const char *source)
{
    struct cursor cursor = {source, 0};
    podfmt_kind kind;
    podfmt_options *options = options_with_name(name);
    if (podfmt_detect_stream(read_host, seek_host, &cursor, options, &kind, NULL) != PODFMT_OK)
        kind = PODFMT_KIND_UNKNOWN;
    podfmt_options_free(options);
    put_record();
    put_text("kind", podfmt_kind_name(kind));
    if (kind != PODFMT_KIND_UNKNOWN)
        return;
    /* Only loading puts into words what is wrong. */
    podfmt_error error = {0};
    podfmt_file_free(load_source(name, source, false, &error));
    put_text("cause", error.message);
}

static bool wants_twin(const podfmt_file *file)
{
    podfmt_picture page;
    return podfmt_about_kind(podfmt_file_layout(file)->kind)->traits & PODFMT_TRAIT_CAR &&
           podfmt_get_picture(file, "textures.pages[0]", &page, NULL) == PODFMT_OK &&
           (page.flags & PODFMT_PICTURE_ZERO_PALETTE);
}

void web_close(void)
{
    forget_model();
    podfmt_file_free(opened.file);
    podfmt_file_free(opened.twin);
    opened = (struct opened){0};
}

void web_open(const char *name, const char *source, bool partly)
{
    web_close();
    podfmt_error error;
    opened.file = load_source(name, source, partly, &error);
    if (!opened.file) {
        put_failure(error.message);
        return;
    }
    const podfmt_layout *layout = podfmt_file_layout(opened.file);
    put_record();
    put_text("kind", podfmt_kind_name(layout->kind));
    put_number("version", layout->version);
    put_text("release", podfmt_release_name(layout->release));
    put_number("wantsTwin", wants_twin(opened.file));
}

static bool gives_palette(const podfmt_file *twin)
{
    uint8_t palette[sizeof opened.palette];
    return podfmt_recover_palette(opened.file, twin, palette, NULL) == PODFMT_OK &&
           memcmp(palette, opened.palette, sizeof palette) == 0;
}

/* The colors are those that the twin gives for the open file's `original`. Once the file has been
 * repainted it would give others, so the original stores them and takes its place. */
void web_try_twin(const char *name, const char *source, const char *original)
{
    podfmt_file *twin = load_source(name, source, false, NULL);
    podfmt_file *car = load_source("", original, true, NULL);
    if (!opened.twin && podfmt_recover_palette(car, twin, opened.palette, NULL) == PODFMT_OK) {
        podfmt_set_bytes(car, "textures.palette", opened.palette, sizeof opened.palette, NULL);
        opened.twin = gives_palette(twin) ? twin : car;
    }
    put_record();
    put_number("taken", twin && opened.twin);
    podfmt_file_free(opened.twin == twin ? NULL : twin);
    podfmt_file_free(opened.twin == car ? NULL : car);
}
