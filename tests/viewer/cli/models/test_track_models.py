"""Tracks out with their markers, and back. blender_tracks.py does the same through Blender."""

import re

import numpy as np
import pytest
from glb import Glb
from harness import changed_fields, each, raw_fields, read_with_ubipod, samples, viewer
from models import ISLAND, Exported
from PIL import Image
from test_export_models import khronos_errors


def records(track, depth=1):
    """What changed, as paths of this depth."""
    return {".".join(path.split(".")[:depth]) for path in changed_fields(track.source, track.out)}


def meters(fields, path):
    """A POD position, in the scene's axes."""
    x, y, z = (int(fields[f"{path}[{axis}]"]) / 65536 for axis in range(3))
    return [y, z, x]


def save_again(track):
    with Glb(track.model) as glb:
        glb.json["asset"]["generator"] = "another"


def raise_node(track, name):
    with Glb(track.model) as glb:
        glb.change(glb.nodes[name], "POSITION", lambda at: at + np.array([0, 2, 0]))


def srgb(linear):
    return np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def test_markers_are_empties_planes_and_lines_only_when_asked(tmp_path):
    plain = Glb(Exported(ISLAND, tmp_path / "plain").model).nodes
    assert {re.match("[a-z]+", name)[0] for name in plain} == {"sector", "prop"}
    grid = Glb(Exported(ISLAND, tmp_path / "grid", "--show", "grid").model).nodes
    assert grid.keys() - plain.keys() == {
        f"{way}start{i}" for way in ("", "reverse_") for i in range(8)
    }

    glb, fields = Glb(Exported(ISLAND, tmp_path, "--show", "all").model), raw_fields(ISLAND)
    slot = glb.nodes["reverse_start2"]
    assert "mesh" not in slot
    assert np.allclose(
        slot["matrix"][12:15], meters(fields, "directions[1].grid.slots[2].position")
    )
    assert np.allclose(
        slot["matrix"][8:11], meters(fields, "directions[1].grid.slots[2].x_axis"), atol=1e-4
    )
    gate = glb.triangles("reverse_checkpoint1")
    assert gate.shape == (2, 3, 3)
    assert np.allclose(gate[0, 2], meters(fields, "directions[1].timing.beacons[1].corners[2]"))
    (line,) = glb.primitives(glb.nodes["trail_hard0"])
    assert line["mode"] == 3
    points = glb.array(line["attributes"]["POSITION"])
    assert np.allclose(points[5], meters(fields, "directions[0].levels[2].lines.points[5]"))


def test_models_with_all_markers_pass_the_khronos_validator(tmp_path):
    hiding = tmp_path / "HIDING.BL4"
    viewer("set", ISLAND, hiding, "sectors[0].mesh.faces[0].flags=32")
    sources = [hiding] + [sample.path for sample in samples("track", "pth")]
    viewer("export", *sources, tmp_path / "out", "--show", "all")
    paths = sorted(tmp_path.rglob("*.glb"))
    assert khronos_errors(paths) == {}
    kinds = {re.sub(r"\d.*", "", name) for path in paths for name in Glb(path).nodes}
    assert kinds >= {"hidden", "light", "speaker", "repair", "pit", "reverse_trail_easy"}


@each(samples("track", "smx", "pth"))
@pytest.mark.parametrize("kind", ["glb", "obj"])
def test_model_with_all_markers_gives_the_original(sample, kind, tmp_path):
    track = Exported(sample.path, tmp_path, "--format", kind, "--show", "all")
    if kind == "glb":
        save_again(track)
    else:
        with track.model.with_suffix(".obj").open("a") as obj:
            obj.write("# saved again\n")
    said = track.back().err
    assert track.is_unchanged()
    assert sample.kind == "pth" or "model." not in said


def test_brightness_above_neutral_is_exported_and_comes_back(tmp_path):
    track, fields = Exported(ISLAND, tmp_path), raw_fields(ISLAND)
    stored = {path: int(value) for path, value in fields.items() if ".brightness[" in path}
    brightest = max(stored.values())
    assert brightest > 65
    with Glb(track.model) as glb:
        shown = srgb(np.concatenate(glb.corners(glb.nodes["sector0"], "COLOR_0"))) * brightest
        assert set(shown.round().ravel()) == {v for p, v in stored.items() if "sectors[0]" in p}
        glb.change(glb.nodes["sector0"], "COLOR_0", np.ones_like)
    track.back()
    changed = changed_fields(ISLAND, track.out)
    assert all(path.startswith("sectors[0].brightness") for path in changed)
    assert {int(value) for path, value in raw_fields(track.out).items() if path in changed} == {
        brightest
    }


def test_folder_of_release_1_0_has_its_colors_cut_off(tmp_path):
    track = Exported(ISLAND, tmp_path)
    brightest = max(int(v) for p, v in raw_fields(ISLAND).items() if ".brightness[" in p)
    with Glb(track.model) as glb:
        for node in glb.nodes.values():
            glb.change(
                node,
                "COLOR_0",
                lambda colors: (
                    ((np.minimum(srgb(colors) * brightest / 65, 1) + 0.055) / 1.055) ** 2.4
                ),
            )
    manifest = track.folder / "file.json"
    manifest.write_text(re.sub('"model.glb#nodes"', '"other"', manifest.read_text()))
    assert track.back().err == "" and track.is_unchanged()
    with track.fields() as fields:
        fields["fog"]["intensity"] = 7
    assert "overrides any change in file.json" in track.back().err


def test_raised_sector_changes_only_its_heights_and_bounds(tmp_path):
    track = Exported(ISLAND, tmp_path)
    raise_node(track, "sector3")
    assert re.search(r"model.glb: sector3 changed: \d+ faces moved", track.back().out)
    assert records(track) == {"sectors[3]"}
    changed = changed_fields(ISLAND, track.out)
    assert all(path.endswith("[2]") for path in changed if "mesh.vertices" in path)
    assert not any(
        "brightness" in path or "uvs" in path or "corner_count" in path for path in changed
    )
    assert read_with_ubipod(track.out).route_file


def test_marker_in_an_obj_moves_with_its_triangles(tmp_path):
    track = Exported(ISLAND, tmp_path, "--format", "obj", "--show", "grid")
    model = track.model.with_suffix(".obj")
    before, start, after = re.split(r"(?s)(o start0\n.*?)(?=\no )", model.read_text())
    start = re.sub(r"(?m)^v (\S+)", lambda found: f"v {float(found[1]) + 3:.6f}", start)
    model.write_text(before + start + after)
    track.back()
    assert changed_fields(ISLAND, track.out) == {"directions[0].grid.slots[0].position[1]"}


def test_geometry_changed_in_file_json_too_is_refused(tmp_path):
    track = Exported(ISLAND, tmp_path)
    raise_node(track, "sector3")
    with track.fields() as fields:
        fields["fog"]["intensity"] = 7
        fields["directions"][0]["grid"]["slots"][0]["position"][0] += 1
    track.back()
    assert records(track) == {"sectors[3]", "fog", "directions[0]"}
    track.out.unlink()
    with track.fields() as fields:
        fields["sectors"][0]["brightness"][0] = 1
    assert "changed in two places" in track.back(status=1).err


def test_new_picture_and_repainted_page_both_arrive(tmp_path):
    track = Exported(ISLAND, tmp_path)
    page = Image.open(track.folder / "page-0.png").convert("RGB")
    page.putpixel((3, 3), (255, 0, 255))
    page.save(track.folder / "page-0.png")
    Image.new("RGB", (16, 16), (255, 0, 0)).save(tmp_path / "red.png")
    with Glb(track.model) as glb:
        at = glb.triangles("sector2")[0].astype("f") + np.array([0, 5, 0])
        glb.add_mesh("Sign", at, np.array([[0, 1, 2]]))
        view = glb.add_view((tmp_path / "red.png").read_bytes())
        glb.json["images"].append({"bufferView": view, "mimeType": "image/png"})
        glb.json["textures"].append({"source": len(glb.json["images"]) - 1})
        texture = {"index": len(glb.json["textures"]) - 1}
        glb.json["materials"].append(
            {"name": "red", "pbrMetallicRoughness": {"baseColorTexture": texture}}
        )
        (primitive,) = glb.primitives(glb.nodes["Sign"])
        primitive["material"] = len(glb.json["materials"]) - 1
        primitive["attributes"]["TEXCOORD_0"] = glb.add_array(np.array([[0.0, 0], [1, 0], [0, 1]]))
    result = track.back()
    assert "Sign is new, and has joined sector" in result.out and result.err == ""
    again = Exported(track.out, tmp_path / "again").folder
    pages = [np.array(Image.open(path).convert("RGB")) for path in sorted(again.glob("page-?.png"))]
    assert pages[0][3, 3].tolist() == [255, 0, 255]
    assert sum((page == [255, 0, 0]).all(axis=2).sum() for page in pages) >= 16
    assert viewer("check", track.out).err == ""


def test_failure_names_the_model_and_the_node(tmp_path):
    track = Exported(ISLAND, tmp_path)
    with Glb(track.model) as glb:
        glb.nodes["sector3"]["translation"] = [40000, 0, 0]
    assert "model.glb: sector3 has a coordinate that is too large" in track.back(status=1).err
