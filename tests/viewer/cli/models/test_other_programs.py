"""Models as other programs save them again. packed/ has our two cars from gltfpack and Draco."""

import re
from pathlib import Path

import numpy as np
import pytest
from glb import Glb
from harness import viewer
from models import COMET, ISLAND, SWIFT, Exported
from PIL import Image

PACKED = Path(__file__).with_name("packed")


def facts(file):
    return viewer("info", "--json", file).json


@pytest.mark.parametrize(
    "source, name",
    [
        pytest.param(COMET, "comet-draco.glb", marks=pytest.mark.system_build("Draco")),
        (COMET, "comet-meshopt.glb"),
        (SWIFT, "swift-gltfpack.glb"),
    ],
)
def test_compressed_model_gives_the_car(tmp_path, source, name):
    car = Exported(source, tmp_path)
    car.back("--model", PACKED / name)
    before, after = facts(source), facts(car.out)
    assert after["triangles"] == before["triangles"]
    for side in ("length_meters", "width_meters", "height_meters"):
        assert after[side] == pytest.approx(before[side], abs=0.01)


def split_into_children(glb, name_of):
    for node in list(glb.json["nodes"]):
        primitives, node["children"] = glb.primitives(node), []
        del node["mesh"]
        for number, primitive in enumerate(primitives):
            node["children"].append(len(glb.json["nodes"]))
            glb.json["nodes"].append(
                {**name_of(node["name"], number), "mesh": len(glb.json["meshes"])}
            )
            glb.json["meshes"].append({"primitives": [primitive]})


@pytest.mark.parametrize(
    "source, name_of",
    [
        (COMET, lambda parent, number: {"name": f"part {number}"}),
        (SWIFT, lambda parent, number: {"name": f"{parent}_{number}"}),
        (SWIFT, lambda parent, number: {}),
    ],
)
def test_children_belong_to_their_nearest_known_ancestor(tmp_path, source, name_of):
    car = Exported(source, tmp_path)
    with Glb(car.model) as glb:
        split_into_children(glb, name_of)
    car.back()
    assert car.is_unchanged()


def test_child_with_its_own_name_is_a_new_object_of_a_vob(tmp_path):
    car = Exported(SWIFT, tmp_path)
    with Glb(car.model) as glb:
        glb.json["nodes"][0]["children"] = [len(glb.json["nodes"])]
        glb.json["nodes"].append({"name": "fin", "mesh": 1, "translation": [0, 1, 0]})
    assert "fin is new" in car.back().out


def test_colors_rounded_to_8_linear_bits_are_no_change(tmp_path):
    car = Exported(COMET, tmp_path)
    with Glb(car.model) as glb:
        for material in glb.json["materials"]:
            surface = material["pbrMetallicRoughness"]
            surface["baseColorFactor"] = [round(255 * c) / 255 for c in surface["baseColorFactor"]]
    car.back()
    assert car.is_unchanged()


def test_group_after_each_object_is_no_change(tmp_path):
    car = Exported(COMET, tmp_path, "--format", "obj")
    obj = car.folder / "model.obj"
    obj.write_text(re.sub(r"^o (\w+)$", r"o \1\ng \1_Mesh", obj.read_text(), flags=re.M))
    car.back()
    assert car.is_unchanged()


def test_pictures_beside_the_model_are_told_by_their_pixels(tmp_path):
    car = Exported(COMET, tmp_path)
    other = tmp_path / "my car é.glb"
    other.write_bytes(car.model.read_bytes())
    with Glb(other) as glb:
        for number in range(len(glb.json["images"])):
            glb.image(number).save(tmp_path / f"base color {number}.tga")
            glb.json["images"][number] = {"uri": f"base%20color%20{number}.tga"}
    assert car.back("--model", other).err == ""
    assert car.is_unchanged()


def test_error_of_many_nodes_is_said_once_with_a_count(tmp_path):
    car = Exported(COMET, tmp_path)
    with Glb(car.model) as glb:
        for number in range(38):
            glb.json["scenes"][0]["nodes"].append(len(glb.json["nodes"]))
            glb.json["nodes"].append({"name": f"extra{number}", "mesh": 0})
    (line,) = car.back(status=1).err.splitlines()
    assert "extra0, extra1" in line and "and 28 more" in line


def test_model_in_place_of_a_folder_points_to_the_right_commands(tmp_path):
    said = viewer("import", PACKED / "comet-draco.glb", tmp_path / "OUT.BV4", status=1).err
    assert "--model" in said and "pod-viewer new" in said


def test_obj_cuts_out_what_the_glb_does(tmp_path):
    glb = Glb(Exported(ISLAND, tmp_path / "glb").model)
    track = Exported(ISLAND, tmp_path / "obj", "--format", "obj")
    blocks = (track.folder / "model.mtl").read_text().split("newmtl ")[1:]
    masks = {b.split()[0]: name for b in blocks for name in re.findall(r"map_d (\S+)", b)}
    cut = [material for material in glb.json["materials"] if material.get("alphaMode") == "MASK"]
    assert cut and masks.keys() == {material["name"] for material in cut}
    for material in cut:
        alpha = np.array(glb.image(material["pbrMetallicRoughness"]["baseColorTexture"]["index"]))
        mask = np.array(Image.open(track.folder / masks[material["name"]]))
        assert (mask == alpha[..., 3:]).all() and not mask.all()
    assert "nothing changed" in track.back().out


def test_vob_names_its_textures_and_what_takes_the_skin(tmp_path):
    expected = {(each["name"], each["skin"]) for each in facts(SWIFT)["textures"]}
    materials = Glb(Exported(SWIFT, tmp_path / "glb").model).json["materials"]
    assert {tuple(each["extras"].values()) for each in materials if "extras" in each} == expected
    mtl = (Exported(SWIFT, tmp_path / "obj", "--format=obj").folder / "model.mtl").read_text()
    named = re.findall(r"# texture: (.*)\n(# takes the skin)?", mtl)
    assert {(name, bool(skin)) for name, skin in named} == expected != set()


def test_changed_layer_of_another_variant_is_named(tmp_path):
    source = tmp_path / "FX.vob"
    names = ["main", "TURBO", "GTR", "cage"]
    viewer("set", SWIFT, source, *(f"layers[{i}]={name}" for i, name in enumerate(names)))
    car = Exported(source, tmp_path / "work", "--variant", "FXO")
    with Glb(car.model) as glb:
        glb.nodes["object0_layer0_main"]["scale"] = [1, 1.1, 1]
    assert "shared with FXR" in car.back().err


def test_outlines_lie_on_the_page_and_are_only_a_guide(tmp_path):
    car = Exported(COMET, tmp_path)
    glb, outlines = Glb(car.model), Image.open(car.folder / "page-0-outlines.png")
    assert outlines.size == Image.open(car.folder / "page-0.png").size
    alpha = np.array(outlines.convert("RGBA"))[..., 3]
    primitive = glb.primitives(glb.nodes["rear_right"])[0]
    assert "page0" in glb.json["materials"][primitive["material"]]["name"]
    x, y = np.minimum(glb.array(primitive["attributes"]["TEXCOORD_0"]) * 128, 127).astype(int).T
    assert alpha[y, x].all() and not alpha.all()
    outlines.rotate(90).save(car.folder / "page-0-outlines.png")
    assert "only a guide" in car.back().err and car.is_unchanged()
