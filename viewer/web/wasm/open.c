/* Telling a file's kind, and loading it and its twin. */
#include "entry.h"
#include "host.h"

struct opened opened;

/* Both take the position as `user`. Detection thus reads little even of a dropped video. */
static int64_t read_host(void *user, void *buffer, size_t size)
{
    int64_t *position = user;
    int count = host_read((double)*position, buffer, size);
    *position += count > 0 ? count : 0;
    return count;
}

static int64_t seek_host(void *user, int64_t offset, int whence)
{
    int64_t *position = user;
    *position = offset + (whence == 0 ? 0 : whence == 1 ? *position : (int64_t)host_size());
    return *position;
}

static podfmt_options *options_with_name(const char *name)
{
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_name(options, name);
    return options;
}

static podfmt_file *load(const char *name, podfmt_error *error)
{
    int64_t position = 0;
    podfmt_options *options = options_with_name(name);
    podfmt_file *file = podfmt_load_stream(read_host, seek_host, &position, options, error);
    podfmt_options_free(options);
    return file;
}

void web_detect(const char *name)
{
    int64_t position = 0;
    podfmt_kind kind;
    podfmt_options *options = options_with_name(name);
    if (podfmt_detect_stream(read_host, seek_host, &position, options, &kind, NULL) != PODFMT_OK)
        kind = PODFMT_KIND_UNKNOWN;
    podfmt_options_free(options);
    put_record();
    put_text("kind", podfmt_kind_name(kind));
}

static bool wants_twin(const podfmt_file *file)
{
    podfmt_picture page;
    return podfmt_about_kind(podfmt_file_layout(file)->kind)->traits & PODFMT_TRAIT_CAR &&
           podfmt_get_picture(file, "textures.pages[0]", &page, NULL) == PODFMT_OK &&
           (page.flags & PODFMT_PICTURE_ZERO_PALETTE);
}

void web_open(const char *name)
{
    forget_model();
    podfmt_file_free(opened.file);
    podfmt_file_free(opened.twin);
    podfmt_error error;
    opened = (struct opened){.file = load(name, &error)};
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

void web_try_twin(const char *name)
{
    podfmt_file *twin = load(name, NULL);
    bool taken = twin && !opened.twin &&
                 podfmt_recover_palette(opened.file, twin, opened.palette, NULL) == PODFMT_OK;
    if (taken)
        opened.twin = twin;
    else
        podfmt_file_free(twin);
    put_record();
    put_number("taken", taken);
}
