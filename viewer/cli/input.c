#include "cli/input.h"

#include "cli/data.h"
#include "cli/extension.h"
#include "cli/print.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool unreadable(podfmt_error *error, int cause)
{
    *error = (podfmt_error){.offset = PODFMT_NO_OFFSET, .code = PODFMT_ERROR_IO};
    snprintf(error->message, sizeof error->message, "cannot read it: %s", strerror(cause));
    return false;
}

static bool too_large(podfmt_error *error, int64_t limit)
{
    *error = (podfmt_error){.offset = PODFMT_NO_OFFSET, .code = PODFMT_ERROR_LIMIT};
    snprintf(error->message, sizeof error->message,
             "the file is larger than the limit of %" PRId64 " bytes; --max-input raises it",
             limit);
    return false;
}

#define MAGIC(text) text, sizeof(text) - 1

/* What a modder most often has in place of a game file. */
static void tell_what_it_is(const struct input *input, podfmt_error *error)
{
    static const struct {
        const char *magic;
        size_t size;
        const char *what;
    } others[] = {{MAGIC("PK\3\4"), "a ZIP archive; unpack it first"},
                  {MAGIC("Rar!"), "a RAR archive; unpack it first"},
                  {MAGIC("7z\xBC\xAF"), "a 7-Zip archive; unpack it first"},
                  {MAGIC("<!DOCTYPE"), "a web page; download the file itself"},
                  {MAGIC("<!doctype"), "a web page; download the file itself"},
                  {MAGIC("\0\0\1\xBA"), "a DVD's video"}};
    size_t used = strlen(error->message);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (input->size >= others[i].size && !memcmp(input->bytes, others[i].magic, others[i].size))
            snprintf(error->message + used, sizeof error->message - used, ", but %s",
                     others[i].what);
}

static bool read_stream(FILE *stream, int64_t limit, struct input *input, podfmt_error *error)
{
    struct stat about;
    bool sized = fstat(fileno(stream), &about) == 0 && S_ISREG(about.st_mode);
    if (sized && about.st_size > limit)
        return too_large(error, limit);
    /* One byte more than is expected shows the end, and has room for the NUL. */
    size_t room = (sized ? (size_t)about.st_size : 0) + 1;
    for (;;) {
        input->bytes = resize(input->bytes, room, 1);
        input->size += fread(input->bytes + input->size, 1, room - input->size, stream);
        if (input->size < room)
            break;
        if (input->size > (size_t)limit)
            return too_large(error, limit);
        room = room > (size_t)limit / 2 ? (size_t)limit + 1 : 2 * room;
    }
    input->bytes[input->size] = 0;
    return !ferror(stream) || unreadable(error, errno);
}

bool try_read_input(const struct call *call, const char *path, struct input *input,
                    podfmt_error *error)
{
    bool standard = strcmp(path, "-") == 0;
    *input = (struct input){.path = copy_text(path)};
    input->label = standard ? "standard input" : input->path;
    FILE *stream = standard ? stdin : fopen(path, "rb");
    if (!stream)
        return unreadable(error, errno);
    bool done = read_stream(stream, call->max_input, input, error);
    if (!standard)
        fclose(stream);
    return done;
}

bool read_input(const struct call *call, const char *path, struct input *input)
{
    podfmt_error error;
    if (try_read_input(call, path, input, &error))
        return true;
    fail_with(input->label, &error);
    return false;
}

bool find_and_read_input(struct call *call, const char *name, struct input *input)
{
    *input = (struct input){0};
    char *path = find_name(call, name);
    bool done = path && read_input(call, path, input);
    free(path);
    return done;
}

bool try_load_input(const struct call *call, const char *path, struct input *input,
                    podfmt_error *error)
{
    if (!try_read_input(call, path, input, error))
        return false;
    podfmt_options *options = library_options(call);
    podfmt_options_set_name(options, path);
    input->file = podfmt_load_memory(input->bytes, input->size, options, error);
    podfmt_options_free(options);
    if (!input->file && error->code == PODFMT_ERROR_UNKNOWN)
        tell_what_it_is(input, error);
    return input->file != NULL;
}

bool load_input(struct call *call, const char *name, struct input *input)
{
    *input = (struct input){0};
    char *path = find_name(call, name);
    podfmt_error error;
    if (path && !try_load_input(call, path, input, &error))
        fail_with(input->label, &error);
    free(path);
    if (input->file && podfmt_check_whole(input->file, &error))
        warning("%s: %s", input->label, error.message);
    return input->file != NULL;
}

void close_input(struct input *input)
{
    podfmt_file_free(input->file);
    free(input->bytes);
    free(input->path);
    *input = (struct input){0};
}

static bool has_zero_palette(const podfmt_file *car)
{
    podfmt_picture page;
    return podfmt_file_layout(car)->kind == PODFMT_KIND_CAR &&
           podfmt_get_picture(car, "textures.pages[0]", &page, NULL) == PODFMT_OK &&
           (page.flags & PODFMT_PICTURE_ZERO_PALETTE);
}

podfmt_file *load_twin(const struct call *call, const struct input *car)
{
    if (!has_zero_palette(car->file))
        return NULL;
    struct texts versions = other_versions(car->path, PODFMT_KIND_CAR);
    podfmt_options *options = library_options(call);
    podfmt_file *twin = NULL;
    for (size_t i = 0; i < versions.count && !twin; i++) {
        if (about_name(versions.items[i]).bits != 16)
            continue;
        uint8_t palette[256 * 3];
        twin = podfmt_load_path(versions.items[i], options, NULL);
        if (twin && podfmt_recover_palette(car->file, twin, palette, NULL) != PODFMT_OK) {
            podfmt_file_free(twin);
            twin = NULL;
        }
    }
    podfmt_options_free(options);
    free_texts(&versions);
    return twin;
}
