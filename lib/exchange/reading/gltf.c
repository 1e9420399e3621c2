/* A glTF as a whole: its container, its version and its extensions. */
#include "exchange/reading/gltf.h"

#include "core/bytes.h"
#include "core/number.h"

#include <inttypes.h>
#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static const char *const list_names[GLTF_LIST_COUNT] = {
    "accessors", "buffers", "bufferViews", "images", "materials",
    "meshes",    "nodes",   "scenes",      "skins",  "textures"};

struct json gltf_extension(struct json owner, const char *name)
{
    return json_member(json_member(owner, "extensions"), name);
}

static bool is_whole_below(double number, double end)
{
    return number >= 0 && number < end && number == floor(number);
}

uint32_t gltf_index(struct gltf *gltf, enum gltf_list list, struct json value)
{
    double index = json_number(value, -1);
    uint32_t count = json_count(gltf->lists[list]);
    if (!is_given(value) || !model_work(gltf->model, 4))
        return NO_INDEX;
    if (is_whole_below(index, count))
        return (uint32_t)index;
    if (json_type(value) == JSON_NUMBER)
        model_damaged(gltf->model, "it names %s[%s], but has %" PRIu32 " of them", list_names[list],
                      f32_text((float)index).text, count);
    else
        model_damaged(gltf->model, "an index into its %s is not a number", list_names[list]);
    return NO_INDEX;
}

uint32_t gltf_size(struct gltf *gltf, struct json owner, const char *key)
{
    struct json value = json_member(owner, key);
    double size = is_given(value) ? json_number(value, -1) : 0;
    if (is_whole_below(size, UINT32_MAX))
        return (uint32_t)size;
    model_damaged(gltf->model, "a \"%s\" is not a whole number from 0 to %" PRIu32, key,
                  UINT32_MAX - 1);
    return 0;
}

bool gltf_numbers(struct gltf *gltf, struct json owner, const char *key, double *numbers,
                  uint32_t count)
{
    struct json list = json_member(owner, key);
    if (!is_given(list))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        double number = json_number(json_item(list, i), NAN);
        if (!isfinite((float)number) || json_count(list) != count)
            return model_damaged(gltf->model, "a \"%s\" is not %" PRIu32 " finite numbers", key,
                                 count);
        numbers[i] = number;
    }
    return true;
}

/* Gives the JSON of a GLB. The length in its header is not needed, and some exporters miscount. */
static struct view open_chunks(struct gltf *gltf, const uint8_t *data, size_t size)
{
    struct view text = {0};
    if (size >= HEADER_SIZE && load32(data + 4) != 2)
        model_fail(gltf->model, PODFMT_ERROR_UNSUPPORTED,
                   "this is version %" PRIu32 " of binary glTF, and only 2 is read",
                   load32(data + 4));
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size && !gltf->binary.data;) {
        struct view chunk = {.data = data + at + CHUNK_HEADER_SIZE, .size = load32(data + at)};
        bool is_text = !text.data && memcmp(data + at + 4, "JSON", 4) == 0;
        bool is_binary = memcmp(data + at + 4, "BIN", 4) == 0;
        size_t left = size - at - CHUNK_HEADER_SIZE;
        if (chunk.size > left && (is_text || is_binary))
            model_damaged(gltf->model, "it is cut short by %zu byte%s", chunk.size - left,
                          plural(chunk.size - left));
        if (chunk.size > left)
            break;
        if (is_text || is_binary)
            *(is_text ? &text : &gltf->binary) = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!text.data)
        model_damaged(gltf->model, "it has no chunk of JSON");
    while (text.data && text.size && !text.data[text.size - 1])
        text.size--;
    return text;
}

static struct json parse(struct gltf *gltf, const uint8_t *data, size_t size)
{
    struct model *model = gltf->model;
    struct view text = {.data = data, .size = size};
    if (size >= 4 && memcmp(data, "glTF", 4) == 0)
        text = open_chunks(gltf, data, size);
    else if (has_ending(model->name, ".glb") && (!size || *data != '{'))
        model_fail(model, PODFMT_ERROR_UNKNOWN, "this is not a binary glTF file");
    else if (memchr(data, '\0', size))
        model_fail(model, PODFMT_ERROR_UNKNOWN, "this is not UTF-8 text, as a glTF file is");
    const char *subject = job_text(model->job, "%s: cannot read the model", model->name);
    if (!model_ok(model))
        return (struct json){0};
    struct json root = json_parse(model->job, subject, (const char *)text.data, text.size);
    if (model->job->refusal.code)
        job_fail(model->job, PODFMT_ERROR_DAMAGED, "%s", model->job->refusal.message);
    return root;
}

static void check_version(struct model *model, struct json root)
{
    struct json version = json_member(json_member(root, "asset"), "version");
    const char *text = json_text(version, json_number(version, 0) == 2 ? "2" : NULL);
    if (!text)
        model_fail(model, PODFMT_ERROR_UNKNOWN, "this is not glTF: it has no asset.version");
    else if (text[0] != '2' || (text[1] != '.' && text[1] != '\0'))
        model_fail(model, PODFMT_ERROR_UNSUPPORTED, "this is glTF %.20s, and only 2 is read", text);
}

/* The others change only light and gloss, or pictures, of which each gets its own warning. */
static bool is_known_extension(const char *name)
{
    static const char *const known[] = {
#ifdef PODFMT_WITH_DRACO
        "KHR_draco_mesh_compression",
#endif
        "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "KHR_mesh_quantization",
        "KHR_texture_transform",      "KHR_lights_punctual",     "KHR_texture_basisu",
        "EXT_texture_webp",           "EXT_texture_avif",        "MSFT_texture_dds"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(name, known[i]) == 0)
            return true;
    return strncmp(name, "KHR_materials_", strlen("KHR_materials_")) == 0;
}

static void check_extensions(struct model *model, struct json required)
{
    podfmt_error lacking = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < json_count(required) && model_ok(model); i++) {
        const char *name = json_text(json_item(required, i), "?");
        if (!is_known_extension(name))
            error_append(&lacking, "%s%.60s", count++ ? ", " : "", name);
    }
    if (count)
        model_fail(model, PODFMT_ERROR_UNSUPPORTED,
                   "it needs the extension%s %s, which this build does not read", plural(count),
                   lacking.message);
}

static void *take_for(struct gltf *gltf, enum gltf_list list, size_t size)
{
    return job_take(gltf->model->job, json_count(gltf->lists[list]), size);
}

void read_gltf(struct model *model, const uint8_t *data, size_t size)
{
    struct gltf gltf = {.model = model};
    struct json root = parse(&gltf, data, size);
    check_version(model, root);
    check_extensions(model, json_member(root, "extensionsRequired"));
    for (size_t i = 0; i < GLTF_LIST_COUNT; i++)
        gltf.lists[i] = json_member(root, list_names[i]);
    gltf.buffers = take_for(&gltf, GLTF_BUFFERS, sizeof *gltf.buffers);
    gltf.views = take_for(&gltf, GLTF_VIEWS, sizeof *gltf.views);
    gltf.accessors = take_for(&gltf, GLTF_ACCESSORS, sizeof *gltf.accessors);
    gltf.images = take_for(&gltf, GLTF_IMAGES, sizeof *gltf.images);
    gltf.materials = take_for(&gltf, GLTF_MATERIALS, sizeof *gltf.materials);
    gltf.meshes = take_for(&gltf, GLTF_MESHES, sizeof *gltf.meshes);
    gltf.nodes = take_for(&gltf, GLTF_NODES, sizeof *gltf.nodes);
    if (model_ok(model))
        gltf_place_scene(&gltf, json_member(root, "scene"));
    json_free(root);
}
