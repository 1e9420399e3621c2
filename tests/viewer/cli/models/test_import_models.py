import io
import json
import re

import pytest
from glb import Glb
from harness import DATA, changed_fields, each, raw_fields, samples, viewer
from models import COMET, SWIFT, Exported


@pytest.fixture
def car(tmp_path):
    return Exported(COMET, tmp_path)


def stretch(model, name, factor=1.25):
    with Glb(model) as glb:
        glb.nodes[name]["scale"] = [1, 1, factor]


def changed_records(car):
    pattern = r"body_sets\[\d\]\.pieces\[\d\]|(params\.)?wheels\[\d\]|\w+"
    return {re.match(pattern, path)[0] for path in changed_fields(car.source, car.out)} - {
        "container"
    }


def some_of(kind):
    return samples(kind)[::4]


@each([sample for kind in ("car", "track", "vob", "smx", "pth") for sample in some_of(kind)])
@pytest.mark.parametrize("kind", ["glb", "obj"])
def test_model_in_other_bytes_gives_the_original(sample, kind, tmp_path):
    exported = Exported(sample.path, tmp_path, "--format", kind)
    model = exported.model.with_suffix("." + kind)
    if kind == "glb":
        with Glb(model) as glb:
            glb.json["asset"]["generator"] = "another"
    else:
        lines = model.read_bytes().splitlines()[1:]
        model.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines))
    said = [line for line in exported.back().err.splitlines() if model.name in line]
    assert ["is not applied" in line for line in said] == [True] * (sample.kind == "pth")
    assert exported.is_unchanged()


def test_all_sets_gives_the_damaged_bodies_the_piece(car):
    stretch(car.model, "rear_left")
    assert "--all-sets" in car.back().err
    assert changed_records(car) == {"body_sets[0].pieces[1]"}
    assert "damaged" not in car.back("--all-sets").err
    assert changed_records(car) == {f"body_sets[{i}].pieces[1]" for i in range(3)}


def test_damaged_body_has_a_model_of_its_own(car):
    stretch(car.folder / "model-set2.glb", "side_right")
    assert "model-set2.glb: side_right changed" in car.back().out
    assert changed_records(car) == {"body_sets[2].pieces[2]"}


def test_what_two_sets_share_cannot_change_in_two_ways(car):
    stretch(car.model, "wheel_rear_left")
    stretch(car.folder / "model-set1.glb", "wheel_rear_left", 1.5)
    assert "wheel_rear_left is changed in two places" in car.back(status=1).err


def test_moved_wheel_changes_its_record_and_its_height_gives_a_warning(car):
    with Glb(car.model) as glb:
        pivot = glb.nodes["wheel_front_left"]["translation"]
        pivot[1] += 0.2
        pivot[2] += 0.5
    assert "wheel_front_left was moved up or down" in car.back().err
    path = "params.wheels[2].position[0]"
    assert changed_fields(COMET, car.out) == {path}
    assert int(raw_fields(car.out)[path]) - int(raw_fields(COMET)[path]) == 32768


def test_tuning_in_file_json_goes_with_a_reshaped_body(car):
    with car.fields() as fields:
        fields["params"]["wheels"][0]["radius"] = 0.75
        fields["params"]["wheels"][0]["position"][0] = 2.5
    stretch(car.model, "rear_left")
    assert "wheel_" not in car.back().err
    assert changed_records(car) == {"body_sets[0].pieces[1]", "params.wheels[0]"}
    assert raw_fields(car.out)["params.wheels[0].position[0]"] == str(5 * 32768)


def test_piece_changed_in_file_json_and_in_the_model_is_an_error(car):
    with car.fields() as fields:
        fields["body_sets"][0]["pieces"][1]["mesh"]["vertices"][0][2] = 3
    stretch(car.model, "rear_left")
    assert "rear_left is changed in two places" in car.back(status=1).err


def test_deleted_node_is_removed_and_a_copy_joins_its_original(car):
    with Glb(car.model) as glb:
        del glb.nodes["side_left"]["mesh"]
        glb.add_node({**glb.nodes["rear_left"], "name": "rear_left.001", "translation": [0, 1, 0]})
    doubled = len(Glb(car.model).triangles("rear_left"))
    assert "side_left is gone" in car.back().out
    after = car.again()
    assert (len(after.triangles("side_left")), len(after.triangles("rear_left"))) == (0, doubled)


def test_each_edit_that_cannot_be_held_is_named(car):
    with Glb(car.model) as glb:
        glb.json["materials"].append({"name": "Chrome"})
        glb.primitives(glb.nodes["rear_left"])[0]["material"] = len(glb.json["materials"]) - 1
        glb.change(glb.nodes["side_left"], "TEXCOORD_0", lambda uvs: uvs + 1)
        glb.nodes["front_left"]["translation"] = [0, 0, 40000]
        glb.add_node({**glb.nodes["front_right"], "name": "Cube\x1b[2J"})
    message = car.back(status=1).err
    assert 'rear_left has the unknown material "Chrome"' in message
    assert "side_left has a texture coordinate outside the page" in message
    assert "front_left has a coordinate that is too large" in message
    assert "is no part of a POD car" in message and "\x1b" not in message


def test_texture_painted_in_the_model_gives_a_warning_unless_its_png_agrees(car):
    with Glb(car.model) as glb:
        page, png = glb.image(0).convert("RGB"), io.BytesIO()
        page.putpixel((5, 5), (255, 0, 255))
        page.save(png, "PNG")
        glb.json["images"][0]["bufferView"] = glb.add_view(png.getvalue())
    assert "paint page-0.png instead" in car.back().err
    assert car.is_unchanged()
    page.save(car.folder / "page-0.png")
    assert "instead" not in car.back().err


def test_model_option_takes_an_obj_from_elsewhere(car, tmp_path):
    other = Exported(COMET, tmp_path / "élan vital", "--format", "obj").folder
    model = (other / "model.obj").rename(other / "Longer.OBJ")
    (other / "model.mtl").unlink()
    model.write_text(re.sub(r"^v \S+", "v 0.125", model.read_text(), count=1, flags=re.M))
    assert "Longer.OBJ: rear_right changed" in car.back("--model", model).out
    assert changed_records(car) == {"body_sets[0].pieces[0]"}

    car.out.unlink()
    stretch(car.model, "rear_left")
    assert "two places" in car.back("--model", model, status=1).err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("none.glb", None, "no such file"),
        ("car.blend", b"BLENDER", "a model is a .glb, .gltf or .obj file"),
        ("empty.glb", b"", "not a binary glTF file"),
        ("cut.glb", b'glTF\2\0\0\0\xff\0\0\0\xe0\0\0\0JSON{"asset', "cannot read the model"),
        ("wide.obj", "v 0 0 0\n".encode("utf-16"), "not UTF-8 text"),
        ("index.obj", b"o rear_left\nv 0 0 0\nv 1 0 0\nf 1 2 9\n", "cannot read the model"),
    ],
)
def test_file_that_is_no_model_is_refused(car, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert cause in car.back("--model", tmp_path / name, status=1).err


@pytest.mark.parametrize(
    ("depth", "times", "roots", "cause"),
    [(50000, 1, 1, "more than 256 deep"), (40, 2, 1, "two places"), (1, 1, 2, "two places")],
)
def test_nodes_that_are_no_sane_tree_are_refused(car, depth, times, roots, cause):
    with Glb(car.model) as glb:
        nodes = glb.json["nodes"]
        for parent in range(len(nodes) - 1, len(nodes) - 1 + depth):
            nodes[parent]["children"] = [parent + 1] * times
            nodes.append({})
        glb.json["scenes"][0]["nodes"] *= roots
    assert cause in car.back(status=1).err


def test_gltf_with_its_pieces_under_a_parent_is_compared_in_world_space(car, tmp_path):
    glb = Glb(car.model)
    for node in glb.json["nodes"]:
        node["translation"] = [t - 1 for t in node.get("translation", [0, 0, 0])]
    children, glb.json["scenes"][0]["nodes"] = glb.json["scenes"][0]["nodes"], []
    glb.add_node({"name": "Empty", "translation": [1, 1, 1], "children": children})
    glb.nodes["rear_left"]["scale"] = [1, 1, 1.25]
    glb.json["buffers"][0]["uri"] = "car.bin"
    (tmp_path / "car.bin").write_bytes(glb.binary)
    (tmp_path / "car.gltf").write_text(json.dumps(glb.json), "utf-8-sig")
    car.back("--model", tmp_path / "car.gltf")
    assert changed_records(car) == {"body_sets[0].pieces[1]"}


def test_options_that_do_not_fit_the_file_are_refused(car, tmp_path):
    sounds = Exported(DATA / "sounds.MEG", tmp_path / "sounds")
    assert "has no model" in sounds.back("--model", car.model, status=1).err
    assert "only a POD car" in sounds.back("--all-sets", status=1).err


def test_layers_that_were_not_exported_are_kept(tmp_path):
    before = Glb(Exported(SWIFT, tmp_path / "whole").model)
    vob = Exported(SWIFT, tmp_path, "--layers", "0")
    body = next(iter(before.nodes))
    stretch(vob.model, body)
    assert "texture coordinates that are not stored" in vob.back().err
    after = vob.again()
    assert list(after.nodes) == list(before.nodes)
    for name in before.nodes:
        assert (after.triangles(name).tolist() == before.triangles(name).tolist()) == (name != body)
    assert viewer("check", vob.out).err == ""
