/* Writes a scene as Wavefront OBJ and MTL. */
#include "core/number.h"
#include "exchange/writing/writers.h"

static void add_line(struct buffer *out, const char *keyword, const char *text)
{
    buffer_add_text(out, keyword);
    for (; *text; text++)
        buffer_add(out, (uint8_t)*text < ' ' ? "?" : text, 1);
    buffer_add_text(out, "\n");
}

static void add_number(struct buffer *out, const char *before, struct number_text number)
{
    buffer_add_text(out, before);
    buffer_add(out, number.text, number.length);
}

static void add_vector(struct buffer *out, const char *keyword, const float vector[3], int decimals)
{
    buffer_add_text(out, keyword);
    for (size_t i = 0; i < 3; i++)
        add_number(out, " ", real_text(vector[i], decimals));
}

/* Readers take a vertex without a color for black, if others of the file have one. */
static bool any_has_colors(const podfmt_node *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (nodes[i].colors)
            return true;
    return false;
}

/* `white` is 0 for a file without colors. */
static void write_vertices(const struct placed *placed, float white, struct buffer *out)
{
    const podfmt_node *node = placed->node;
    float vector[3];
    for (uint32_t v = 0; v < node->vertex_count; v++) {
        placed_position(placed, v, vector);
        add_vector(out, "v", vector, 6);
        for (size_t i = 0; white > 0 && i < 3; i++)
            add_number(out, " ",
                       real_text(node->colors ? node->colors[3 * (size_t)v + i] / white : 1, 4));
        buffer_add_text(out, "\n");
    }
    for (size_t v = 0; v < node->vertex_count; v++) {
        add_number(out, "vt ", real_text(node->uvs[2 * v], 8));
        add_number(out, " ", real_text(1.0 - node->uvs[2 * v + 1], 8));
        buffer_add_text(out, "\n");
    }
    for (uint32_t v = 0; v < node->vertex_count; v++) {
        placed_normal(placed, v, vector);
        add_vector(out, "vn", vector, 5);
        buffer_add_text(out, "\n");
    }
}

/* `first` is the number that the file gives to the node's first vertex. */
static void write_faces(const struct placed *placed, const podfmt_material *materials,
                        int64_t first, struct buffer *out)
{
    const podfmt_node *node = placed->node;
    for (size_t t = 0; t < node->triangle_count; t++) {
        if (t == 0 || node->materials[t] != node->materials[t - 1])
            add_line(out, "usemtl ", materials[node->materials[t]].name);
        buffer_add_text(out, "f");
        for (size_t i = 0; i < 9; i++)
            add_number(out, i % 3 ? "/" : " ", int_text(first + placed_corner(placed, t, i / 3)));
        buffer_add_text(out, "\n");
    }
    for (int64_t v = first; node->triangle_count == 0 && v + 1 < first + node->vertex_count; v++) {
        add_number(out, "l ", int_text(v));
        add_number(out, " ", int_text(v + 1));
        buffer_add_text(out, "\n");
    }
}

void write_obj(const podfmt_scene *scene, const char *show, const char *mtl_name,
               struct buffer *out)
{
    size_t count;
    const podfmt_material *materials = podfmt_scene_materials(scene, &count);
    const podfmt_node *nodes = podfmt_scene_nodes(scene, &count);
    float white = any_has_colors(nodes, count) ? white_of(scene) : 0;
    int64_t first = 1;
    add_line(out, "# In meters: +z forward, +x left, +y up\nmtllib ", mtl_name);
    for (size_t i = 0; i < count && job_ok(out->job); i++) {
        if (!is_shown(&nodes[i], show) || nodes[i].vertex_count == 0)
            continue;
        const struct placed placed = placed_node(&nodes[i]);
        add_line(out, "o ", nodes[i].name);
        write_vertices(&placed, white, out);
        write_faces(&placed, materials, first, out);
        first += nodes[i].vertex_count;
    }
}

void write_mtl(const podfmt_scene *scene, struct buffer *out)
{
    size_t count;
    const podfmt_image *images = podfmt_scene_images(scene, &count);
    const podfmt_material *material = podfmt_scene_materials(scene, &count);
    buffer_add_text(out, "# A material's name says what the game's file holds for its faces\n");
    for (; count-- > 0; material++) {
        add_line(out, "\nnewmtl ", material->name);
        if (material->texture[0])
            add_line(out, "# texture: ", material->texture);
        if (material->flags & PODFMT_MATERIAL_SKIN)
            add_line(out, "# takes the skin", "");
        add_vector(out, "Kd", material->color, 6);
        add_number(out, "\nKs 0 0 0\nd ", real_text(material->color[3], 2));
        buffer_add_text(out, "\nillum 1\n");
        if (material->image < 0)
            continue;
        add_line(out, "map_Kd ", image_file_name(out->job, &images[material->image], ""));
        if (material->flags & PODFMT_MATERIAL_CUTOUT)
            add_line(out, "map_d ",
                     image_file_name(out->job, &images[material->image], ALPHA_ENDING));
    }
}
