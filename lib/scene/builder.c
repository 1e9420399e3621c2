#include "scene/builder.h"

#include <podfmt/views.h>
#include <stdio.h>
#include <string.h>

#define STACK_TILT 1e-4 /* radians */
#define STACK_TILTS 64

struct vertex {
    float position[3], normal[3], uv[2], color[3];
};

struct triangle {
    uint32_t vertices[3], material, face;
};

void builder_start(struct builder *b)
{
    b->material_names.key_size = b->image_names.key_size = NAME_SIZE;
    b->vertices.key_size = sizeof(struct vertex);
    b->places.key_size = sizeof(uint64_t);
}

static const char *keep_text(struct builder *b, const char *text)
{
    size_t size = strlen(text) + 1;
    char *kept = pool_take(&b->kept, size, 1);
    return kept ? memcpy(kept, text, size) : NULL;
}

static struct vertex vertex_of(const struct corner *corner, struct vec facing)
{
    struct vertex vertex = {.uv = {(float)corner->u + 0.0f, (float)corner->v + 0.0f}};
    struct vec normal = vec_unit(corner->normal);
    /* A normal that does not leave by the triangle's front would light it from behind. */
    if (vec_dot(normal, facing) < 0.05)
        normal = vec_length(facing) > 0 ? facing : (struct vec){0, 1, 0};
    vec_store(vertex.position, corner->position);
    vec_store(vertex.normal, normal);
    vec_store(vertex.color, corner->color);
    return vertex;
}

/* How many earlier triangles of the mesh have the same three corners. */
static uint32_t count_below(struct builder *b, const struct vertex vertices[3])
{
    uint64_t place = 0;
    for (size_t i = 0; i < 3; i++) {
        uint64_t hash = hash_words(vertices[i].position, sizeof vertices[i].position);
        place += hash ^ hash >> 29;
    }
    uint32_t index = key_set_add(&b->scratch, &b->places, &place);
    if (index == b->stacked.count)
        pool_push(&b->scratch, &b->stacked, &(uint32_t){0}, sizeof(uint32_t));
    return builder_ok(b) ? ((uint32_t *)b->stacked.items)[index]++ : 0;
}

static void tilt_normal(struct vertex *vertex, double angle)
{
    struct vec normal = vec_of_floats(vertex->normal);
    struct vec axis = fabs(normal.x) < 0.5 ? (struct vec){1, 0, 0} : (struct vec){0, 1, 0};
    struct vec aside = vec_scale(vec_unit(vec_cross(normal, axis)), angle);
    vec_store(vertex->normal, vec_unit(vec_add(normal, aside)));
}

void builder_add_triangle(struct builder *b, const struct corner corners[3], uint32_t material,
                          uint32_t face)
{
    struct vec facing =
        vec_unit(vec_normal(corners[0].position, corners[1].position, corners[2].position));
    struct vertex vertices[3];
    for (size_t i = 0; i < 3; i++)
        vertices[i] = vertex_of(&corners[i], facing);
    /* A decal lies on another triangle. Editors merge vertices of one position and normal, and then
     * drop the second triangle on them; a tilt that nobody can see keeps one vertex apart. */
    uint32_t below = count_below(b, vertices) % STACK_TILTS;
    if (below)
        tilt_normal(&vertices[0], below * STACK_TILT);

    struct triangle triangle = {.material = material, .face = face};
    for (size_t i = 0; i < 3; i++)
        triangle.vertices[i] = key_set_add(&b->scratch, &b->vertices, &vertices[i]);
    pool_push(&b->scratch, &b->triangles, &triangle, sizeof triangle);
}

void builder_add_quad(struct builder *b, const struct vec corners[4], uint32_t material,
                      uint32_t face)
{
    for (size_t i = 1; i < 3; i++) {
        const struct corner half[3] = {
            {.position = corners[0]}, {.position = corners[i]}, {.position = corners[i + 1]}};
        builder_add_triangle(b, half, material, face);
    }
}

/* One member of each of a list's records, as an array of the scene. */
static const void *keep_column(struct builder *b, const struct list *list, size_t stride,
                               size_t offset, size_t size)
{
    uint8_t *column = pool_take(&b->kept, list->count, size);
    for (size_t i = 0; column && i < list->count; i++)
        memcpy(column + i * size, (const uint8_t *)list->items + i * stride + offset, size);
    return column;
}

#define KEEP_COLUMN(list, type, member)                                                            \
    keep_column(b, list, sizeof(type), offsetof(type, member), sizeof((type){0}.member))

podfmt_node builder_take_mesh(struct builder *b, uint32_t role, bool colored)
{
    const struct list *vertices = &b->vertices.keys, *triangles = &b->triangles;
    podfmt_node mesh = {.vertex_count = vertices->count,
                        .triangle_count = triangles->count,
                        .role = role,
                        .layer = -1};
    mesh.positions = KEEP_COLUMN(vertices, struct vertex, position);
    mesh.normals = KEEP_COLUMN(vertices, struct vertex, normal);
    mesh.uvs = KEEP_COLUMN(vertices, struct vertex, uv);
    mesh.colors = colored ? KEEP_COLUMN(vertices, struct vertex, color) : NULL;
    mesh.indices = KEEP_COLUMN(triangles, struct triangle, vertices);
    mesh.materials = KEEP_COLUMN(triangles, struct triangle, material);
    mesh.faces = KEEP_COLUMN(triangles, struct triangle, face);
    key_set_clear(&b->vertices);
    key_set_clear(&b->places);
    b->triangles.count = b->stacked.count = 0;
    return mesh;
}

podfmt_node builder_make_line(struct builder *b, uint32_t role, const struct vec *points,
                              uint32_t count)
{
    float *positions = pool_take(&b->kept, count, sizeof(float[3]));
    float *normals = pool_take(&b->kept, count, sizeof(float[3]));
    const float *uvs = pool_take(&b->kept, count, sizeof(float[2]));
    for (size_t i = 0; uvs && i < count; i++) {
        vec_store(positions + 3 * i, points[i]);
        normals[3 * i + 1] = 1;
    }
    return (podfmt_node){.positions = positions,
                         .normals = normals,
                         .uvs = uvs,
                         .vertex_count = count,
                         .role = role,
                         .layer = -1};
}

void builder_add_node(struct builder *b, const podfmt_node *mesh, const struct frame *frame,
                      const char *name, const char *path)
{
    struct frame own = frame_at((struct vec){0, 0, 0});
    podfmt_node node = *mesh;
    frame_to_transform(frame ? frame : &own, node.transform);
    node.name = keep_text(b, name);
    node.path = keep_text(b, path);
    pool_work(&b->kept, (uint64_t)node.triangle_count * PLACED_TRIANGLE_WORK);
    pool_push(&b->kept, &b->scene->nodes, &node, sizeof node);
    pool_push(&b->kept, &b->scene->origins, &b->origin, sizeof b->origin);
}

/* A set compares all of a key's bytes. */
static const char *padded(char key[NAME_SIZE], const char *name)
{
    memset(key, 0, NAME_SIZE);
    snprintf(key, NAME_SIZE, "%s", name);
    return key;
}

uint32_t builder_find_material(struct builder *b, const char *name)
{
    char key[NAME_SIZE];
    return key_set_find(&b->scratch, &b->material_names, padded(key, name));
}

uint32_t builder_add_material(struct builder *b, const podfmt_material *material)
{
    char key[NAME_SIZE];
    uint32_t index = key_set_add(&b->scratch, &b->material_names, padded(key, material->name));
    if (index == b->scene->materials.count) {
        podfmt_material kept = *material;
        kept.name = keep_text(b, key);
        kept.texture = keep_text(b, material->texture);
        pool_push(&b->kept, &b->scene->materials, &kept, sizeof kept);
    }
    return index;
}

podfmt_material plain_material(uint32_t rgb, uint32_t flags)
{
    podfmt_material material = {.texture = "", .color = {0, 0, 0, 1}, .image = -1, .flags = flags};
    for (unsigned i = 0; i < 3; i++)
        material.color[i] = (float)((rgb >> (16 - 8 * i) & 0xFF) / 255.0);
    return material;
}

/* Sets `*rgba` to where the texels go, or to NULL if an image of that name is there already. */
static int32_t add_image(struct builder *b, podfmt_image image, uint8_t **rgba)
{
    char key[NAME_SIZE];
    uint32_t index = key_set_add(&b->scratch, &b->image_names, padded(key, image.name));
    *rgba = NULL;
    if (index == b->scene->images.count) {
        image.rgba = *rgba = pool_take(&b->kept, (uint64_t)image.width * image.height, 4);
        image.name = keep_text(b, key);
        image.path = keep_text(b, image.path);
        pool_push(&b->kept, &b->scene->images, &image, sizeof image);
        pool_push(&b->scratch, &b->clearable, (const void *)rgba, sizeof *rgba);
    }
    return (int32_t)index;
}

int32_t builder_add_image(struct builder *b, const podfmt_picture *picture, const char *name,
                          const char *path)
{
    uint8_t *rgba;
    int32_t index =
        add_image(b, (podfmt_image){name, path, NULL, picture->width, picture->height}, &rgba);
    if (rgba && builder_ok(b))
        podfmt_picture_to_rgba(picture, rgba, (size_t)picture->width * picture->height * 4,
                               b->kept.error);
    return index;
}

int32_t builder_add_rgba(struct builder *b, const podfmt_image *image)
{
    uint8_t *rgba;
    int32_t index = add_image(b, *image, &rgba);
    if (rgba)
        memcpy(rgba, image->rgba, (size_t)image->width * image->height * 4);
    return index;
}

void builder_clear_black(struct builder *b, int32_t image)
{
    if (!builder_ok(b))
        return;
    const podfmt_image *images = b->scene->images.items;
    uint8_t **clearable = b->clearable.items, *rgba = clearable[image];
    size_t size = (size_t)images[image].width * images[image].height * 4;
    for (size_t i = 0; rgba && i < size; i += 4)
        rgba[i + 3] = rgba[i] | rgba[i + 1] | rgba[i + 2] ? 0xFF : 0;
    clearable[image] = NULL;
}

void builder_warn(struct builder *b, const char *path, const char *format, ...)
{
    uint32_t count = b->scene->warnings.count;
    for (uint32_t i = 0; i < count; i++)
        if (b->causes[i] == format)
            return;
    if (count == MAX_WARNINGS)
        return;
    b->causes[count] = format;

    podfmt_error warning = {0};
    va_list arguments;
    va_start(arguments, format);
    error_at_v(&warning, PODFMT_OK, path, format, arguments);
    va_end(arguments);
    pool_push(&b->kept, &b->scene->warnings, &warning, sizeof warning);
}
