#include "exchange/media/codecs.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_SIDE = 16384,
    MAX_PIXELS = 8192 * 8192
};

bool decoding_fail(struct decoding *d, podfmt_status code, const char *format, ...)
{
    podfmt_error error;
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&error, code, "", format, arguments);
    va_end(arguments);
    return job_blame(d->job, d->name, &error);
}

bool decoding_start(struct decoding *d, uint32_t width, uint32_t height, size_t pixel_size)
{
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS)
        return decoding_fail(d, PODFMT_ERROR_LIMIT,
                             "the picture is %" PRIu32 " x %" PRIu32
                             "; the most is %d pixels, and %d on a side",
                             width, height, MAX_PIXELS, MAX_SIDE);
    if (width == 0 || height == 0)
        return decoding_fail(d, PODFMT_ERROR_DAMAGED, "the picture has no pixels");
    d->width = width;
    d->height = height;
    d->rgba = job_take(d->job, (uint64_t)width * height, pixel_size);
    job_name_shortage(d->job, d->name);
    return d->rgba != NULL;
}

uint8_t *decode_picture(struct job *job, const char *name, const uint8_t *data, size_t size,
                        uint32_t *width, uint32_t *height)
{
    struct decoding d = {.job = job, .name = name, .data = data, .size = size};
    bool is_png = size >= 8 && memcmp(data, "\x89PNG\r\n\x1A\n", 8) == 0;
    bool is_dds = size >= 4 && memcmp(data, "DDS ", 4) == 0;
    if (!job_ok(job) || !(is_png ? decode_png : is_dds ? decode_dds : decode_other_picture)(&d)) {
        job_free(job, d.rgba);
        return NULL;
    }
    *width = d.width;
    *height = d.height;
    return d.rgba;
}

podfmt_image *podfmt_read_picture(const void *data, size_t size, const podfmt_options *options,
                                  podfmt_error *error)
{
    struct job job;
    job_start(&job, options);
    job_allow(&job, size);
    uint32_t width = 0, height = 0;
    uint8_t *decoded = NULL, *rgba = NULL;
    if (data || size == 0)
        decoded = decode_picture(&job, NULL, data, size, &width, &height);
    else
        job_fail(&job, PODFMT_ERROR_ARGUMENT, "the data is NULL");
    podfmt_image *image =
        decoded ? podfmt_image_new(width, height, &rgba, options, &job.error) : NULL;
    if (image)
        memcpy(rgba, decoded, (size_t)width * height * 4);
    job_end(&job, error);
    return image;
}

podfmt_status podfmt_write_picture(const podfmt_image *image, podfmt_write_fn write, void *user,
                                   const podfmt_options *options, podfmt_error *error)
{
    struct job job;
    job_start(&job, options);
    struct buffer png = {.job = &job};
    if (!image || !write)
        job_fail(&job, PODFMT_ERROR_ARGUMENT, "the image or the write function is NULL");
    else if (!image->rgba || image->width == 0 || image->height == 0)
        job_fail(&job, PODFMT_ERROR_VALUE, "cannot make a PNG of a picture without pixels");
    else if (add_smooth_png(&png, image->rgba, image->width, image->height) &&
             write(user, png.data, png.size) != 0)
        job_fail(&job, PODFMT_ERROR_IO, "cannot write the PNG");
    return job_end(&job, error);
}
