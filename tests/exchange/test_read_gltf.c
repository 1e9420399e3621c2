/* JSON is written with ' for ". Expected values follow the glTF 2.0 specification. */
#include "reading.h"

#include <math.h>

static struct {
    struct bytes data;
    const char *views, *accessors;
    int count;
} made;

/* Adds a view and an accessor of the same index. */
static void add_data(const void *data, size_t size, const char *view, const char *accessor)
{
    const char *comma = made.count ? "," : "";
    made.views = spelled("%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", made.views, comma,
                         made.data.size, size, view);
    made.accessors =
        spelled("%s%s{'bufferView':%d,%s}", made.accessors, comma, made.count, accessor);
    made.count++;
    add_bytes(&made.data, data, size);
}

static void add_floats(const char *type, size_t width, const float *numbers, size_t count)
{
    struct bytes bytes = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, &numbers[i], sizeof word);
        ADD_32(&bytes, word);
    }
    add_data(bytes.data, bytes.size, "",
             spelled("'componentType':5126,'type':'%s','count':%zu", type, count / width));
}
#define ADD_VECTORS(width, ...) add_floats("VEC" #width, width, ARRAY(float, __VA_ARGS__))

static void add_indices(const char *bytes, size_t count)
{
    add_data(bytes, count, "", spelled("'componentType':5121,'type':'SCALAR','count':%zu", count));
}

/* Accessor 0 is a triangle. */
static int start_gltf(void **state)
{
    made.data = (struct bytes){0};
    made.views = made.accessors = "";
    made.count = 0;
    ADD_VECTORS(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return start_reading(state);
}

static struct bytes json_of(const char *text)
{
    struct bytes json = bytes_of(text, strlen(text));
    for (size_t i = 0; i < json.size; i++)
        json.data[i] = json.data[i] == '\'' ? '"' : json.data[i];
    return json;
}

static struct bytes whole_json(const char *buffer, const char *rest)
{
    return json_of(spelled("{'asset':{'version':'2.0'},'buffers':[{%s}],'bufferViews':[%s],"
                           "'accessors':[%s],%s}",
                           buffer, made.views, made.accessors, rest));
}

static podfmt_status read_json(struct bytes json)
{
    put_bytes("in/a.gltf", json.data, json.size);
    return read_named("in/a.gltf");
}

static podfmt_status read_gltf(const char *rest)
{
    put_bytes("in/the dat\xC3\xA4.bin", made.data.data, made.data.size);
    return read_json(whole_json("'uri':'./the%20dat%C3%a4.bin'", rest));
}

#define PLAIN "{'attributes':{'POSITION':0}}"
#define MESH "'meshes':[{'primitives':[" PLAIN "]}]"
#define SHOWN "'nodes':[{'mesh':0}]," MESH

static podfmt_status read_primitives(const char *primitives, const char *rest)
{
    return read_gltf(
        spelled("'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]%s", primitives, rest));
}

static void nodes_come_in_tree_order_with_world_transforms(void **state)
{
    (void)state;
    assert_ok(read_gltf(
        MESH ",'scene':1,'scenes':[{'nodes':[4]},{'nodes':[2,3]}],'nodes':["
             "{'name':'leaf','mesh':0,'translation':[1,0,0],'scale':[-2,1,1]},{'children':[0]},"
             "{'name':'a/b','children':[1],'rotation':[0,0,0.70710678,0.70710678]},"
             "{'mesh':0,'matrix':[1,2,3,0,4,5,6,0,7,8,0,0,10,11,12,1]},{'name':'other'}]"));
    assert_string_equal(outline(), "a/b:0/0 a_b/:0/0 a_b//leaf:1/3 :1/3 ");
    assert_floats(model.nodes[2].transform, 0, -1, 0, 0, -2, 0, 0, 1, 0, 0, 1, 0);
    assert_floats(model.nodes[3].transform, 1, 4, 7, 10, 2, 5, 8, 11, 3, 6, 0, 12);
    assert_ptr_equal(model.nodes[2].positions, model.nodes[3].positions);
    assert_floats(model.materials->color, 1, 1, 1, 0);
    assert_said("");
}

static void copies_are_children(void **state)
{
    (void)state;
    assert_ok(read_gltf(MESH ",'nodes':[{'name':'trees','mesh':0,'scale':[2,2,2],'extensions':"
                             "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}},"
                             "{'mesh':0,'scale':[0,0,0]}]"));
    assert_string_equal(outline(), "trees:0/0 trees/:1/3 trees/:1/3 trees/:1/3 :0/0 ");
    assert_floats(model.nodes[2].transform, 2, 0, 0, 2, 0, 2, 0, 0);
}

static void each_mode_joins_its_vertices(void **state)
{
    (void)state;
    ADD_VECTORS(3, 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    add_indices("\1\2\3\4\4", 5);
    add_indices("\1\2\3\4", 4);
    const char *const outlines[] = {"", ":0/2 :0/2 ", ":0/5 ", ":0/4 ", ":1/4 ", ":2/4 ", ":2/4 "};
    for (int mode = 1; mode <= 6; mode++) {
        assert_ok(read_primitives(spelled("{'attributes':{'POSITION':1},'indices':%d,'mode':%d}",
                                          mode == 5 ? 2 : 3, mode),
                                  ""));
        assert_string_equal(outline(), outlines[mode]);
        assert_floats(model.nodes->positions, 0, 0, 0, 1, 0, 0);
        if (mode == 5)
            assert_indices(model.nodes, 0, 1, 2, 1, 3, 2);
    }
    assert_indices(model.nodes, 0, 1, 2, 0, 2, 3);
    assert_ok(read_primitives(PLAIN ",{'attributes':{'POSITION':0},'mode':0}," PLAIN, ""));
    assert_indices(model.nodes, 0, 1, 2, 3, 4, 5);
    assert_said("in/a.gltf: a node without a name has loose points, which are left out\n");
}

static void quantized_interleaved_and_sparse_items(void **state)
{
    (void)state;
    add_data("\x7F\x80\0-\0\x7F\0-\0\0\x81", 11, ",'byteStride':4",
             "'componentType':5120,'type':'VEC3','count':3,'normalized':true");
    add_indices("\2", 1);
    add_data("\1\0\2\0\3\0\4\0\5\0\6\0\7\0\x08\0\x09\0\xFF\xFF\0\1\0\0", 24, "",
             "'componentType':5122,'type':'VEC3','count':3,'sparse':{'count':1,'indices':"
             "{'bufferView':2,'componentType':5121},'values':{'bufferView':3,'byteOffset':18}}");
    assert_ok(read_primitives("{'attributes':{'POSITION':1}},{'attributes':{'POSITION':3}}", ""));
    assert_floats(model.nodes->positions, 1, -1, 0, 0, 1, 0, 0, 0, -1, 1, 2, 3, 4, 5, 6, -1, 256,
                  0);
}

static podfmt_status read_painted(void)
{
    ADD_VECTORS(2, 1, 0, 0, 1, 0, 0);
    ADD_VECTORS(4, 0.21404f, 0, 4, 0.5, 1, 1, 1, 1, 1, 1, 1, 1);
    put_picture("in/maps/a b.png", 77);
    return read_primitives(
        "{'attributes':{'POSITION':0,'TEXCOORD_1':1,'COLOR_0':2},'material':0},"
        "{'attributes':{'POSITION':0},'material':1},{'attributes':{'POSITION':0},'material':2}",
        ",'materials':[{'name':'paint','doubleSided':true,'alphaMode':'MASK',"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.21404,0,1,1],'baseColorTexture':{'index':0,"
        "'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[10,20],'scale':[2,3],"
        "'rotation':1.57079633}}}}},"
        "{'normalTexture':{'index':2},'extensions':{'KHR_materials_unlit':{},"
        "'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},'diffuseFactor':[0,1,"
        "0,0]}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}},"
        "'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}}],"
        "'textures':[{'source':0},{'source':1},{'source':2}],"
        "'images':[{'uri':'maps/a%20b.png'},{'uri':'lost.png'},{'uri':'normals.png'}]");
}

static void materials_have_their_base_colors_in_srgb(void **state)
{
    (void)state;
    assert_ok(read_painted());
    const podfmt_material *m = model.materials;
    assert_string_equal(m[0].name, "paint");
    assert_floats(m[0].color, 0.5, 0, 1, 1);
    assert_floats(m[1].color, 0, 1, 0, 1);
    assert_floats(m[2].color, 1, 1, 1, 0.5);
    assert_int_equal(m[0].flags, PODFMT_MATERIAL_TWO_SIDED | PODFMT_MATERIAL_CUTOUT);
    assert_true(m[1].flags == PODFMT_MATERIAL_UNLIT && m[2].flags == PODFMT_MATERIAL_BLEND);
    assert_true(m[0].image == 0 && m[1].image == 0 && m[2].image == -1 && model.image_count == 1);
    assert_string_equal(m[0].texture, "maps/a b.png");
    assert_string_equal(m[2].texture, "lost.png");
    assert_string_equal(model.images->path, "in/maps/a b.png");
    assert_floats(model.nodes->uvs, 10, 18, 13, 20, 10, 20, NAN, NAN);
    assert_floats(model.nodes->colors, 0.5, 0, 1.8248, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    assert_said("in/a.gltf: a texture is left out: in/lost.png: there is no such file\n");
}

static podfmt_status read_posed(void)
{
    ADD_VECTORS(4, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0);
    ADD_VECTORS(4, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0);
    return read_gltf(
        "'nodes':[{'name':'a','mesh':0},{'mesh':0,'weights':[2]},"
        "{'name':'b','mesh':0,'skin':0,'weights':[0],'scale':[5,5,5]},"
        "{'translation':[0,0,2],'children':[4]},{'translation':[0,0,4]}],"
        "'skins':[{'joints':[3,4]}],'meshes':[{'weights':[0.5],'primitives':[{'attributes':"
        "{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'targets':[{'POSITION':0}]}]}]");
}

static void shape_keys_and_skins_give_the_first_pose(void **state)
{
    (void)state;
    assert_ok(read_posed());
    assert_floats(model.nodes[0].positions, 0, 0, 0, 1.5, 0, 0);
    assert_floats(model.nodes[1].positions, 0, 0, 0, 3, 0, 0);
    assert_floats(model.nodes[2].positions, 0, 0, 2, 1, 0, 4, 0, 1, 6);
    assert_floats(model.nodes[2].transform, 1, 0, 0, 0, 0, 1);
    assert_said(
        "in/a.gltf: a has shape keys; only the shape that their default weights give is "
        "read (and 2 more like it)\nin/a.gltf: b has bones; it is read in their first pose\n");
}

static void binary_file_is_read_whole_or_refused(void **state)
{
    (void)state;
    struct bytes json = whole_json("", SHOWN), glb = bytes_of("glTF", 4);
    ADD_32(&glb, 2, (int64_t)(28 + json.size + made.data.size), (int64_t)json.size, 0x4E4F534A);
    add_bytes(&glb, json.data, json.size);
    ADD_32(&glb, (int64_t)made.data.size, 0x004E4942);
    add_bytes(&glb, made.data.data, made.data.size);
    for (size_t size = 0; size <= glb.size; size++) {
        put_bytes("a.GLB", glb.data, size);
        assert_int_equal(read_named("a.GLB"), size < 4          ? PODFMT_ERROR_UNKNOWN
                                              : size < glb.size ? PODFMT_ERROR_DAMAGED
                                                                : PODFMT_OK);
    }
    assert_floats(model.nodes->positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    glb.data[4] = 1;
    assert_fails(read_json(glb), UNSUPPORTED, "version 1");
}

/* meshoptimizer 0.18 and Draco 1.5.5 encoded these two. */
static void meshopt_is_decoded(void **state)
{
    (void)state;
    assert_ok(read_json(bytes_from_path("fuzz/seeds/model/meshopt.gltf")));
    assert_floats(model.nodes->positions, 0, 0, 0, 2, 0, 0, 0, 3, 0);
    assert_floats(model.nodes->normals, 0, 0, 1);
    assert_indices(model.nodes, 0, 1, 2, 3, 4, 5);
    sweep_failures("in/a.gltf");
}

static podfmt_status read_draco(int size)
{
    return read_json(json_of(spelled(
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'buffers':[{'uri':'data:;base64,"
        "RFJBQ08CAgEAAAABAwEAAQIBAgAJAwAAAgIDAAEAAQAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBAAAAA"
        "AAABAQACAwFAAQABAAAAAAD/AAAA'}],'bufferViews':[{'buffer':0,'byteLength':%d}],"
        "'accessors':[{'type':'VEC3','componentType':5126,'count':3},"
        "{'type':'VEC3','componentType':5121,'count':3,'normalized':true}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1},'extensions':"
        "{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0,'COLOR_0':1}}}}]}"
        "]}",
        size)));
}

static void draco_is_decoded_or_refused_by_name(void **state)
{
    (void)state;
#ifdef PODFMT_WITH_DRACO
    assert_fails(read_draco(40), DAMAGED, "Draco");
    assert_ok(read_draco(87));
    assert_floats(model.nodes->positions, 0, 0, 0, 2, 0, 0, 0, 3, 0);
    assert_floats(model.nodes->colors, 1, 0, 0);
    sweep_failures("in/a.gltf");
#else
    assert_fails(read_draco(87), UNSUPPORTED, "KHR_draco_mesh_compression");
#endif
}

static void faults_are_named(void **state)
{
    (void)state;
    assert_fails(read_gltf(SHOWN ",'extensionsRequired':['KHR_materials_ior','EXT_a','EXT_b']"),
                 UNSUPPORTED, "in/a.gltf: it needs the extensions EXT_a, EXT_b, which");
    assert_fails(read_gltf("'nodes':[{'mesh':1}]," MESH), DAMAGED, "meshes[1], but has 1");
    assert_fails(read_gltf("'nodes':[{'children':[1,1]},{}]"), DAMAGED, "two places");
    assert_fails(read_gltf(SHOWN ",'scenes':[{'nodes':[0,0]}]"), DAMAGED, "two places");
    assert_fails(read_gltf("'nodes':[{'children':[0]}]"), LIMIT, "more than 256 deep");
    assert_fails(read_gltf("'nodes':[{'scale':[1,1]}]"), DAMAGED, "\"scale\" is not 3 finite");
    assert_fails(read_gltf("'nodes':[{}]"), UNSUPPORTED, "no mesh");
    assert_fails(read_gltf("'nodes':["), DAMAGED, "in/a.gltf: cannot read the model");
    assert_fails(read_json(json_of("{}")), UNKNOWN, "not glTF");
    assert_fails(read_json(json_of("{'asset':{'version':'1.0'}}")), UNSUPPORTED, "glTF 1.0");
    assert_fails(read_json(whole_json("'uri':'lost.bin'", SHOWN)), PATH, "in/lost.bin");
    assert_fails(read_json(whole_json("'uri':'data:;base64,AAAA'", SHOWN)), DAMAGED, "has only 3");
    assert_fails(read_json(whole_json("'uri':'data:;base64,*'", SHOWN)), DAMAGED, "not base64");
    add_indices("\0\1\3", 3);
    add_data("abcd", 4, "", "'componentType':5121,'type':'VEC3','count':2");
    add_data("abcd", 4, "", "'componentType':5121,'type':'VEC3','count':1,'byteOffset':-12");
    ADD_VECTORS(3, NAN, 0, 0);
    static const char *const faults[][2] = {
        {"{'POSITION':0},'indices':1", "names vertex 3, but has 3"},
        {"{'POSITION':1}", "accessors[1] has the wrong type for POSITION"},
        {"{'POSITION':2}", "accessors[2] ends after its view"},
        {"{'POSITION':3}", "\"byteOffset\" is not a whole number"},
        {"{'POSITION':0,'NORMAL':4}", "its NORMAL has only 1"},
        {"{'POSITION':0},'mode':7", "unknown mode 7"}};
    for (size_t i = 0; i < LENGTH(faults); i++)
        assert_fails(read_primitives(spelled("{'attributes':%s}", faults[i][0]), ""), DAMAGED,
                     faults[i][1]);
}

static void small_file_cannot_ask_for_endless_work(void **state)
{
    (void)state;
    made.accessors = "{'componentType':5126,'type':'VEC3','count':4000000000}";
    assert_fails(read_gltf(SHOWN), LIMIT, "in/a.gltf: ");
    assert_ok(podfmt_options_set(model.options, PODFMT_OPTION_MAX_INPUT, 100, &failure));
    assert_fails(read_gltf(SHOWN), LIMIT, "larger than the limit of 100 bytes");
}

static void any_allocation_may_fail(void **state)
{
    assert_ok(read_painted());
    sweep_failures("in/a.gltf");
    start_gltf(state);
    assert_ok(read_posed());
    sweep_failures("in/a.gltf");
    assert_ok(read_primitives("{'attributes':{'POSITION':0},'mode':2}", ""));
    sweep_failures("in/a.gltf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(nodes_come_in_tree_order_with_world_transforms, start_gltf),
        cmocka_unit_test_setup(copies_are_children, start_gltf),
        cmocka_unit_test_setup(each_mode_joins_its_vertices, start_gltf),
        cmocka_unit_test_setup(quantized_interleaved_and_sparse_items, start_gltf),
        cmocka_unit_test_setup(materials_have_their_base_colors_in_srgb, start_gltf),
        cmocka_unit_test_setup(shape_keys_and_skins_give_the_first_pose, start_gltf),
        cmocka_unit_test_setup(binary_file_is_read_whole_or_refused, start_gltf),
        cmocka_unit_test_setup(meshopt_is_decoded, start_gltf),
        cmocka_unit_test_setup(draco_is_decoded_or_refused_by_name, start_gltf),
        cmocka_unit_test_setup(faults_are_named, start_gltf),
        cmocka_unit_test_setup(small_file_cannot_ask_for_endless_work, start_gltf),
        cmocka_unit_test_setup(any_allocation_may_fail, start_gltf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
