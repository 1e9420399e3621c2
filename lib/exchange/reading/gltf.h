/* A glTF 2.0 while it is read. Each thing in it is checked and decoded when the shown scene first
 * needs it, so a fault in what nobody sees does no harm. */
#ifndef EXCHANGE_READING_GLTF_H
#define EXCHANGE_READING_GLTF_H

#include "exchange/json/json.h"
#include "exchange/reading/files.h"
#include "exchange/reading/mesh.h"

#define NO_INDEX UINT32_MAX

enum gltf_list {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT
};

enum component {
    COMPONENT_I8 = 5120,
    COMPONENT_U8 = 5121,
    COMPONENT_I16 = 5122,
    COMPONENT_U16 = 5123,
    COMPONENT_U32 = 5125,
    COMPONENT_F32 = 5126
};

enum mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN
};

struct view {
    const uint8_t *data; /* NULL after an error */
    size_t size, stride;
};

/* All its items are known to lie within their buffer. */
struct accessor {
    const uint8_t *data; /* NULL if there is no such accessor */
    size_t stride;
    uint32_t count, width;
    enum component component;
    bool normalized;
};

struct gltf_material {
    uint32_t index;  /* among the model's, plus 1 */
    uint32_t uv_set; /* that its texture uses */
    bool moves_uvs;
    struct frame uv_frame;
};

struct gltf_image {
    const char *name; /* NULL until it is read */
    int32_t index;    /* among the model's, or -1 */
};

struct gltf_node {
    uint32_t parent; /* plus 1 */
    bool placed, has_frame;
    struct frame frame; /* in the world */
};

struct gltf {
    struct model *model;
    struct json lists[GLTF_LIST_COUNT];
    struct view binary; /* of a GLB */
    /* What has been made of each list's items. */
    struct view *buffers, *views;
    struct accessor *accessors;
    struct gltf_image *images;
    struct gltf_material *materials;
    struct mesh *meshes;
    struct gltf_node *nodes;
    uint32_t placed_count;
};

/* gltf.c */

static inline bool is_given(struct json value)
{
    return json_type(value) > JSON_NULL;
}

struct json gltf_extension(struct json owner, const char *name);

/* NO_INDEX for an absent value. One that is not in the list also ends the job. */
uint32_t gltf_index(struct gltf *gltf, enum gltf_list list, struct json value);

/* A member that is a count, a size or an offset; 0 if it is absent. */
uint32_t gltf_size(struct gltf *gltf, struct json owner, const char *key);

/* Leaves `numbers` as they are, and gives false, if the member is absent. */
bool gltf_numbers(struct gltf *gltf, struct json owner, const char *key, double *numbers,
                  uint32_t count);

/* gltf_buffers.c */

/* The name of the file that a URI stands for, or NULL if it holds its data itself. */
const char *gltf_file_name(struct gltf *gltf, struct json uri);

/* False if the URI is broken. */
bool gltf_embedded(struct gltf *gltf, struct json uri, struct view *bytes);

struct view gltf_view(struct gltf *gltf, struct json index);

/* gltf_accessors.c */

/* Its items must have from `least` to `most` numbers. `use` is for messages. */
struct accessor gltf_accessor(struct gltf *gltf, struct json index, const char *use, uint32_t least,
                              uint32_t most);
void accessor_get(const struct accessor *accessor, uint32_t item, double *numbers);

/* For an accessor of which accessor_has_indexes holds. */
uint32_t accessor_index(const struct accessor *accessor, uint32_t item);
bool accessor_has_indexes(const struct accessor *accessor);

/* gltf_materials.c */

/* The blank one for an absent index. */
struct gltf_material gltf_material(struct gltf *gltf, struct json index);

/* gltf_nodes.c */

void gltf_place_scene(struct gltf *gltf, struct json scene_index);
struct frame gltf_world_frame(struct gltf *gltf, uint32_t node);
struct frame frame_of_matrix(const double columns[16]);

/* gltf_meshes.c, with gltf_draco.c and gltf_poses.c */

/* How a node shows its mesh. */
struct pose {
    struct json weights;
    struct frame *joints; /* from the mesh to the world; NULL without a skin */
    uint32_t joint_count;
};

struct primitive {
    struct gltf *gltf;
    struct json json;
    uint32_t mode;
    struct draco_mesh *draco; /* or NULL */
    struct list draco_blocks;
    uint32_t count; /* of its vertices */
    uint32_t *used; /* those that it uses, in their order */
    uint32_t used_count;
};

void gltf_read_mesh(struct gltf *gltf, struct json json, const struct pose *pose, const char *name,
                    struct mesh *mesh);

/* An attribute, which has an item for each vertex. */
struct accessor primitive_attribute(struct primitive *primitive, const char *name, uint32_t least,
                                    uint32_t most);
bool primitive_fits(struct primitive *primitive, const struct accessor *accessor, const char *name);

/* Decodes the primitive if it is compressed, and then gives its indices. */
void primitive_open_draco(struct primitive *primitive, struct accessor *indices);
void primitive_draco_attribute(struct primitive *primitive, const char *name,
                               struct accessor *accessor);
void primitive_close_draco(struct primitive *primitive);

/* The joints are a block of the job. */
void pose_set_skin(struct gltf *gltf, struct pose *pose, struct json skin_index);

/* Moves the used vertices. `normals` may be NULL. */
void pose_apply(const struct pose *pose, struct primitive *primitive, float *positions,
                float *normals);

#endif
