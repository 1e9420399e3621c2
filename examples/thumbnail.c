/* Draws any car, track or picture set as a small PNG.
 *
 *     cc thumbnail.c $(pkg-config --cflags --libs podfmt-exchange) -o thumbnail
 *     ./thumbnail COMET.BV4 comet.png */
#include <podfmt/exchange.h>
#include <stdio.h>

static int write_to(void *stream, const void *data, size_t size)
{
    return fwrite(data, 1, size, stream) != size;
}

static int save(const podfmt_image *image, const char *path)
{
    FILE *out = fopen(path, "wb");
    int failed = !out || podfmt_write_picture(image, write_to, out, NULL, NULL) != PODFMT_OK;
    if ((out && fclose(out) != 0) || failed) {
        perror(path);
        return 1;
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: thumbnail FILE OUT.png\n", stderr);
        return 2;
    }
    podfmt_error error;
    podfmt_image *image = NULL;
    podfmt_options *options = podfmt_options_new();
    podfmt_file *file = podfmt_load_path(argv[1], NULL, &error);
    if (file && podfmt_options_choose(options, "size", "256x192", &error) == PODFMT_OK &&
        podfmt_options_choose(options, "background", "transparent", &error) == PODFMT_OK)
        image = podfmt_draw(file, NULL, 0, options, &error);
    if (!image)
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
    int status = image ? save(image, argv[2]) : 1;
    podfmt_image_free(image);
    podfmt_file_free(file);
    podfmt_options_free(options);
    return status;
}
