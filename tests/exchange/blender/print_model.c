/* Usage: print_model MODEL [LINE.csv]
 * Prints what podfmt_read_model gives, in the world: a row for each node, each corner of a triangle
 * (position and uv) and each point of a line. */
#include <math.h>
#include <podfmt/exchange.h>
#include <stdio.h>
#include <stdlib.h>

static podfmt_status fetch(void *user, const char *name, const void **data, size_t *size,
                           podfmt_error *error)
{
    static void *kept[1024];
    static size_t count;
    (void)user, (void)error;
    FILE *file = count < sizeof kept / sizeof *kept ? fopen(name, "rb") : NULL;
    if (!file)
        return PODFMT_ERROR_PATH;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length >= 0 && length < INT32_MAX ? malloc((size_t)length + 1) : NULL;
    rewind(file);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    *data = kept[count++] = bytes;
    fclose(file);
    return bytes ? PODFMT_OK : PODFMT_ERROR_IO;
}

static int listen(void *user, podfmt_level level, const podfmt_error *message)
{
    (void)user;
    if (level != PODFMT_LEVEL_PROGRESS)
        fprintf(stderr, "%s\n", message->message);
    return 0;
}

static void print_vertex(const char *kind, const podfmt_node *node, size_t vertex)
{
    const float *p = node->positions + 3 * vertex;
    printf("%s", kind);
    for (const float *row = node->transform; row < node->transform + 12; row += 4)
        printf(" %.9g", row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3]);
    for (size_t i = 0; i < 2 && node->triangle_count; i++)
        printf(" %.9g", node->uvs ? node->uvs[2 * vertex + i] : NAN);
    printf("\n");
}

static void print_node(const podfmt_node *node)
{
    const float *m = node->transform;
    int mirrored = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                       m[2] * (m[4] * m[9] - m[5] * m[8]) <
                   0;
    printf("node %s%s\n", node->path, node->name);
    for (size_t i = 0; i < 3 * (size_t)node->triangle_count; i++)
        print_vertex("corner", node, node->indices[mirrored ? i / 3 * 3 + 2 - i % 3 : i]);
    for (size_t i = 0; !node->triangle_count && i < node->vertex_count; i++)
        print_vertex("point", node, i);
}

int main(int count, char **arguments)
{
    podfmt_error error = {0};
    podfmt_options *options = podfmt_options_copy(NULL);
    podfmt_options_set_listener(options, listen, NULL);
    podfmt_options_choose(options, "line", count > 2 ? arguments[2] : NULL, &error);
    podfmt_folder *folder = podfmt_folder_new(fetch, NULL, options, &error);
    podfmt_scene *scene = podfmt_read_model(folder, arguments[1], options, &error);
    size_t node_count = 0;
    const podfmt_node *nodes = scene ? podfmt_scene_nodes(scene, &node_count) : NULL;
    for (size_t i = 0; i < node_count; i++)
        print_node(&nodes[i]);
    if (!scene)
        fprintf(stderr, "%s\n", error.message);
    podfmt_scene_free(scene);
    podfmt_folder_free(folder);
    podfmt_options_free(options);
    return node_count == 0;
}
