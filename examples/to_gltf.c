/* Writes the model of any car or track, of either game, as binary glTF.
 *
 *     cc to_gltf.c $(pkg-config --cflags --libs podfmt-exchange) -o to_gltf
 *     ./to_gltf data/COMET.BV4 comet.glb */
#include <podfmt/exchange.h>
#include <stdio.h>

static int save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *out = fopen(path, "wb");
    int failed = !out || fwrite(bytes, 1, size, out) != size;
    if ((out && fclose(out) != 0) || failed) {
        perror(path);
        return 1;
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s FILE OUT.glb\n", argv[0]);
        return 2;
    }
    podfmt_error error;
    const uint8_t *glb;
    size_t size;
    podfmt_file *file = podfmt_load_path(argv[1], NULL, &error);
    podfmt_folder *folder = file ? podfmt_export(file, NULL, &error) : NULL;
    int failed = !folder || podfmt_folder_get(folder, "model.glb", &glb, &size, &error);
    if (failed)
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
    else
        failed = save(argv[2], glb, size);
    podfmt_folder_free(folder);
    podfmt_file_free(file);
    return failed;
}
