/* Exports a POD car, gives its first page the colors of a picture, and imports it: all in memory.
 *
 *     cc repaint.c $(pkg-config --cflags --libs podfmt-exchange) -o repaint
 *     ./repaint data/COMET.BV4 paint.png PAINTED.BV4 */
#include <podfmt/exchange.h>
#include <stdio.h>

static int print_message(void *user, podfmt_level level, const podfmt_error *message)
{
    if (level != PODFMT_LEVEL_PROGRESS)
        fprintf(user, "%s\n", message->message);
    return 0;
}

int main(int argc, char **argv)
{
    static uint8_t png[1 << 20];
    FILE *picture = argc == 4 ? fopen(argv[2], "rb") : NULL;
    if (!picture) {
        fprintf(stderr, "usage: %s CAR PAGE.png OUT\n", argv[0]);
        return 2;
    }
    size_t size = fread(png, 1, sizeof png, picture);
    fclose(picture);

    podfmt_error error;
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_listener(options, print_message, stderr);
    podfmt_file *car = podfmt_load_path(argv[1], options, &error), *painted = NULL;
    podfmt_folder *folder = car ? podfmt_export(car, options, &error) : NULL;
    if (folder && !podfmt_folder_put(folder, "page-0.png", png, size, &error))
        painted = podfmt_import(folder, options, &error);
    int failed = !painted || podfmt_save_path(painted, argv[3], &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    podfmt_file_free(painted);
    podfmt_folder_free(folder);
    podfmt_file_free(car);
    podfmt_options_free(options);
    return failed;
}
