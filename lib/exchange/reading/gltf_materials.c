/* A glTF's materials, as far as a base color goes. */
#include "exchange/reading/gltf.h"

#include <inttypes.h>

/* Glass that lets all light through is still seen, by what it mirrors. */
#define CLEAREST_GLASS 0.25

static int32_t decode_image(struct gltf *gltf, uint32_t index, struct json json)
{
    struct model *model = gltf->model;
    struct json uri = json_member(json, "uri"), view = json_member(json, "bufferView");
    const char *file_name = gltf_file_name(gltf, uri);
    if (file_name)
        return image_of_file(model, model->name, file_name);
    struct view bytes = {0};
    if (is_given(view))
        bytes = gltf_view(gltf, view);
    else if (!gltf_embedded(gltf, uri, &bytes))
        bytes.data = NULL;
    if (!bytes.data) {
        model_notice(model, ODD_BROKEN_TEXTURE, "images[%" PRIu32 "] has no data that can be read",
                     index);
        return -1;
    }
    const struct found_file file = {.name = "", .data = bytes.data, .size = bytes.size};
    model_work(model, bytes.size / 8);
    return image_of_bytes(model, json_text(json_member(json, "name"), ""), &file);
}

/* Without a source of its own, a texture has one of another format in an extension. */
static struct json source_of(struct gltf *gltf, struct json texture)
{
    struct json source = json_member(texture, "source");
    struct json extensions = json_member(texture, "extensions");
    for (uint32_t i = 0; !is_given(source) && i < json_count(extensions); i++)
        if (model_work(gltf->model, 4))
            source = json_member(json_item(extensions, i), "source");
    return source;
}

static void read_texture(struct gltf *gltf, struct json use, podfmt_material *material)
{
    uint32_t texture = gltf_index(gltf, GLTF_TEXTURES, json_member(use, "index"));
    uint32_t index = gltf_index(gltf, GLTF_IMAGES,
                                source_of(gltf, json_item(gltf->lists[GLTF_TEXTURES], texture)));
    if (index == NO_INDEX)
        return;
    struct json image = json_item(gltf->lists[GLTF_IMAGES], index);
    struct gltf_image *known = &gltf->images[index];
    if (!known->name) {
        const char *file_name = gltf_file_name(gltf, json_member(image, "uri"));
        known->name = file_name ? file_name : json_text(json_member(image, "name"), "");
        known->index = decode_image(gltf, index, image);
    }
    material->texture = known->name;
    material->image = known->index;
}

static void read_mapping(struct gltf *gltf, struct json use, struct gltf_material *material)
{
    struct json move = gltf_extension(use, "KHR_texture_transform");
    material->uv_set =
        gltf_size(gltf, is_given(json_member(move, "texCoord")) ? move : use, "texCoord");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    double angle = clamp(json_number(json_member(move, "rotation"), 0), -1e6, 1e6);
    gltf_numbers(gltf, move, "offset", offset, 2);
    gltf_numbers(gltf, move, "scale", scale, 2);
    double along = angle != 0 ? cosine(angle) : 1, across = angle != 0 ? sine(angle) : 0;
    material->moves_uvs = is_given(move);
    material->uv_frame = (struct frame){.x = {along * scale[0], -across * scale[0], 0},
                                        .y = {across * scale[1], along * scale[1], 0},
                                        .origin = {offset[0], offset[1], 0}};
}

static void read_look(struct json json, const double color[4], podfmt_material *material)
{
    struct json mode = json_member(json, "alphaMode");
    struct json glass = gltf_extension(json, "KHR_materials_transmission");
    double passed = json_number(json_member(glass, "transmissionFactor"), 0);
    double alpha = json_is(mode, "BLEND") || json_is(mode, "MASK") ? color[3] : 1;
    for (size_t i = 0; i < 3; i++)
        material->color[i] = (float)srgb_from_linear(larger(color[i], 0));
    material->color[3] = given_alpha(smaller(alpha, larger(1 - passed, CLEAREST_GLASS)));
    if (json_is(mode, "BLEND") || passed > 0)
        material->flags |= PODFMT_MATERIAL_BLEND;
    if (json_is(mode, "MASK"))
        material->flags |= PODFMT_MATERIAL_CUTOUT;
    if (json_type(json_member(json, "doubleSided")) == JSON_TRUE)
        material->flags |= PODFMT_MATERIAL_TWO_SIDED;
    if (is_given(gltf_extension(json, "KHR_materials_unlit")))
        material->flags |= PODFMT_MATERIAL_UNLIT;
}

struct gltf_material gltf_material(struct gltf *gltf, struct json index)
{
    uint32_t number = gltf_index(gltf, GLTF_MATERIALS, index);
    if (number == NO_INDEX)
        return (struct gltf_material){.index = model_blank_material(gltf->model) + 1};
    struct gltf_material *known = &gltf->materials[number];
    if (known->index)
        return *known;
    struct json json = json_item(gltf->lists[GLTF_MATERIALS], number);
    struct json glossy = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    bool older = is_given(glossy);
    struct json base = older ? glossy : json_member(json, "pbrMetallicRoughness");
    struct json use = json_member(base, older ? "diffuseTexture" : "baseColorTexture");
    podfmt_material material = material_named(json_text(json_member(json, "name"), ""));
    double color[4] = {1, 1, 1, 1};
    gltf_numbers(gltf, base, older ? "diffuseFactor" : "baseColorFactor", color, 4);
    read_look(json, color, &material);
    read_texture(gltf, use, &material);
    read_mapping(gltf, use, known);
    known->index = model_keep_material(gltf->model, &material) + 1;
    return *known;
}
