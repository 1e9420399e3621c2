/* The tree of a glTF's nodes. */
#include "exchange/reading/gltf.h"

enum {
    MAX_DEPTH = 256,
    NODES_PER_REPORT = 16
};

struct frame frame_of_matrix(const double columns[16])
{
    const double *m = columns;
    return (struct frame){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

struct placement {
    double translation[3], rotation[4], scale[3];
};

static const struct placement unmoved = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

static struct frame frame_of_placement(const struct placement *p)
{
    double x = p->rotation[0], y = p->rotation[1], z = p->rotation[2], w = p->rotation[3];
    double square = x * x + y * y + z * z + w * w, k = square > 0 ? 2 / square : 0;
    const struct vec axes[] = {{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
                               {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
                               {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}};
    return (struct frame){vec_scale(axes[0], p->scale[0]),
                          vec_scale(axes[1], p->scale[1]),
                          vec_scale(axes[2], p->scale[2]),
                          {p->translation[0], p->translation[1], p->translation[2]}};
}

static struct frame own_frame(struct gltf *gltf, struct json node)
{
    double matrix[16];
    if (gltf_numbers(gltf, node, "matrix", matrix, 16))
        return frame_of_matrix(matrix);
    struct placement placement = unmoved;
    gltf_numbers(gltf, node, "translation", placement.translation, 3);
    gltf_numbers(gltf, node, "rotation", placement.rotation, 4);
    gltf_numbers(gltf, node, "scale", placement.scale, 3);
    return frame_of_placement(&placement);
}

struct frame gltf_world_frame(struct gltf *gltf, uint32_t node)
{
    struct gltf_node *known = &gltf->nodes[node];
    if (!known->has_frame) {
        known->frame = own_frame(gltf, json_item(gltf->lists[GLTF_NODES], node));
        if (known->parent) {
            const struct frame outer = gltf_world_frame(gltf, known->parent - 1);
            known->frame = frame_within(&outer, &known->frame);
        }
        known->has_frame = true;
    }
    return known->frame;
}

static bool refuse_twice(struct gltf *gltf)
{
    return model_fail(gltf->model, PODFMT_ERROR_DAMAGED,
                      "a node stands in two places, which glTF does not allow");
}

/* After this, recursion along the tree is safe. A ring of nodes counts as too deep. */
static bool find_parents(struct gltf *gltf)
{
    struct json nodes = gltf->lists[GLTF_NODES];
    for (uint32_t node = 0; node < json_count(nodes); node++) {
        struct json children = json_member(json_item(nodes, node), "children");
        for (uint32_t i = 0; i < json_count(children); i++) {
            uint32_t child = gltf_index(gltf, GLTF_NODES, json_item(children, i));
            if (child != NO_INDEX && gltf->nodes[child].parent)
                return refuse_twice(gltf);
            if (child != NO_INDEX)
                gltf->nodes[child].parent = node + 1;
        }
    }
    for (uint32_t node = 0; node < json_count(nodes); node++)
        for (uint32_t at = node + 1, depth = 1; at; at = gltf->nodes[at - 1].parent, depth++)
            if (depth > MAX_DEPTH)
                return model_fail(gltf->model, PODFMT_ERROR_LIMIT,
                                  "its nodes lie more than %d deep", MAX_DEPTH);
    return model_ok(gltf->model);
}

/* Each copy is a child without a name. */
static void place_copies(struct gltf *gltf, struct json attributes, const struct mesh *mesh,
                         const char *path, const struct frame *frame)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    struct accessor accessors[3];
    uint32_t count = UINT32_MAX;
    for (size_t i = 0; i < 3; i++) {
        uint32_t width = i == 1 ? 4 : 3;
        accessors[i] =
            gltf_accessor(gltf, json_member(attributes, names[i]), names[i], width, width);
        if (accessors[i].data && accessors[i].count < count)
            count = accessors[i].count;
    }
    for (uint32_t copy = 0; copy < (count == UINT32_MAX ? 1 : count) && model_ok(gltf->model);
         copy++) {
        struct placement placement = unmoved;
        double *parts[] = {placement.translation, placement.rotation, placement.scale};
        for (size_t i = 0; i < 3; i++)
            if (accessors[i].data)
                accessor_get(&accessors[i], copy, parts[i]);
        const struct frame own = frame_of_placement(&placement), world = frame_within(frame, &own);
        place_mesh(gltf->model, mesh, "", path, &world);
    }
}

/* A node with a pose of its own gets its mesh in `posed`; the others share theirs. */
static const struct mesh *mesh_of(struct gltf *gltf, struct json node, const char *name,
                                  struct mesh *posed, struct frame *frame)
{
    uint32_t index = gltf_index(gltf, GLTF_MESHES, json_member(node, "mesh"));
    if (index == NO_INDEX)
        return NULL;
    struct json json = json_item(gltf->lists[GLTF_MESHES], index);
    struct pose pose = {.weights = json_member(node, "weights")};
    pose_set_skin(gltf, &pose, json_member(node, "skin"));
    struct mesh *mesh = pose.joints || is_given(pose.weights) ? posed : &gltf->meshes[index];
    if (!is_given(pose.weights))
        pose.weights = json_member(json, "weights");
    if (!mesh->model)
        gltf_read_mesh(gltf, json, &pose, name, mesh);
    if (pose.joints) {
        *frame = frame_of_placement(&unmoved);
        model_notice(gltf->model, ODD_BONES, "%.60s has bones; it is read in their first pose",
                     shown_name(name));
    }
    job_free(gltf->model->job, pose.joints);
    return mesh;
}

static void place_tree(struct gltf *gltf, uint32_t index, const char *path)
{
    struct model *model = gltf->model;
    struct json node = json_item(gltf->lists[GLTF_NODES], index);
    struct json children = json_member(node, "children");
    struct json copies = json_member(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const char *name = json_text(json_member(node, "name"), "");
    struct frame frame = gltf_world_frame(gltf, index);
    struct mesh posed = {0};
    const struct mesh *mesh = mesh_of(gltf, node, name, &posed, &frame);
    bool copied = mesh && is_given(copies);
    gltf->nodes[index].placed = true;
    place_mesh(model, copied ? NULL : mesh, name, path, &frame);
    if (gltf->placed_count++ % NODES_PER_REPORT == 0)
        model_progress(model, (gltf->placed_count - 1.0) / json_count(gltf->lists[GLTF_NODES]));
    if (copied || json_count(children))
        path = path_below(model, path, name);
    if (copied)
        place_copies(gltf, copies, mesh, path, &frame);
    for (uint32_t i = 0; i < json_count(children) && model_ok(model); i++) {
        uint32_t child = gltf_index(gltf, GLTF_NODES, json_item(children, i));
        if (child != NO_INDEX)
            place_tree(gltf, child, path);
    }
}

void gltf_place_scene(struct gltf *gltf, struct json scene_index)
{
    if (!find_parents(gltf))
        return;
    if (!json_count(gltf->lists[GLTF_SCENES])) {
        for (uint32_t i = 0; i < json_count(gltf->lists[GLTF_NODES]) && model_ok(gltf->model); i++)
            if (!gltf->nodes[i].parent)
                place_tree(gltf, i, "");
        return;
    }
    uint32_t scene = is_given(scene_index) ? gltf_index(gltf, GLTF_SCENES, scene_index) : 0;
    struct json roots = json_member(json_item(gltf->lists[GLTF_SCENES], scene), "nodes");
    for (uint32_t i = 0; i < json_count(roots) && model_ok(gltf->model); i++) {
        uint32_t root = gltf_index(gltf, GLTF_NODES, json_item(roots, i));
        if (root != NO_INDEX && (gltf->nodes[root].parent || gltf->nodes[root].placed))
            refuse_twice(gltf);
        else if (root != NO_INDEX)
            place_tree(gltf, root, "");
    }
}
