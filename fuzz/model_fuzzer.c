/* The input is a glTF, a GLB or an OBJ. What follows a line of ==== is every file that it names. */
#include "harness.h"

#include "support/stand_ins.h"
#include <math.h>
#include <podfmt/exchange.h>
#include <string.h>

const size_t script_size = 0;

struct other_file {
    const uint8_t *data;
    size_t size;
};

static podfmt_status fetch(void *user, const char *name, const void **data, size_t *size,
                           podfmt_error *error)
{
    const struct other_file *file = user;
    (void)error;
    *data = file->data;
    *size = file->size;
    return file->data && !strstr(name, "missing") ? PODFMT_OK : PODFMT_ERROR_PATH;
}

/* Gives the size of the model. */
static size_t split(const uint8_t *data, size_t size, struct other_file *other)
{
    static const char mark[] = "\n====\n";
    for (size_t at = 0; at + strlen(mark) <= size; at++) {
        if (data[at] == '\n' && memcmp(data + at, mark, strlen(mark)) == 0) {
            *other = (struct other_file){data + at + strlen(mark), size - at - strlen(mark)};
            return at;
        }
    }
    return size;
}

/* podfmt_scene_compose has checked the rest. */
static const char *broken_promise(const podfmt_scene *scene)
{
    size_t count;
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        const podfmt_node *node = &nodes[i];
        if (*node->path && node->path[strlen(node->path) - 1] != '/')
            return "a path does not end in a slash";
        if (!node->triangle_count && node->vertex_count == 1)
            return "a line has one point";
        for (size_t j = 0; node->normals && j < node->vertex_count && j < 64; j++) {
            const float *n = node->normals + 3 * j;
            float square = n[0] * n[0] + n[1] * n[1] + n[2] * n[2];
            if (square != 0 && fabsf(square - 1) > 1e-3f)
                return "a normal's length is neither 0 nor 1";
        }
    }
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct other_file other = {0};
    size_t model_size = split(data, size, &other);
    const char *name = size && *data == '{'                    ? "a/model.gltf"
                       : size >= 4 && !memcmp(data, "glTF", 4) ? "a/model.glb"
                                                               : "a/model.obj";
    struct heap heap = {0};
    podfmt_error error = {0};
    podfmt_options *options = podfmt_options_copy(NULL);
    heap_serve(&heap, options);
    podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, 8 << 20, NULL);
    if (other.size && *other.data == 'x')
        podfmt_options_choose(options, "line", "line.csv", NULL);
    podfmt_folder *folder = podfmt_folder_new(fetch, &other, options, NULL);
    podfmt_folder_put(folder, name, size ? data : (const uint8_t *)"", model_size, NULL);
    podfmt_scene *scene = podfmt_read_model(folder, name, options, &error);
    if (scene)
        keep_promise(broken_promise(scene));
    else if (error.code == PODFMT_OK || error.code == PODFMT_ERROR_ARGUMENT)
        keep_promise("the reader failed without a cause in the file");
    else if (strncmp(error.message, name, strlen(name)) != 0 &&
             strncmp(error.message, "line.csv", 8) != 0)
        keep_promise("an error does not name its file");
    podfmt_scene_free(scene);
    podfmt_folder_free(folder);
    podfmt_options_free(options);
    keep_promise(heap.blocks ? "memory was not given back" : NULL);
    return 0;
}
