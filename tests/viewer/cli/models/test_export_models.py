import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
from glb import Glb, size_of
from harness import BUILD, raw_fields, samples, viewer
from models import COMET, ISLAND, SWIFT, Exported
from PIL import Image

MODELS = samples("car", "track", "vob", "smx", "pth")


def khronos_errors(paths):
    done = subprocess.run(
        ["node", Path(__file__).with_name("validate.js"), *paths],
        env={"NODE_TOOLS": str(BUILD / "node"), **os.environ},
        capture_output=True,
        check=True,
    )
    errors = json.loads(done.stdout)
    assert len(errors) == len(paths) > 0
    return {path: found for path, found in errors.items() if found}


def test_every_model_passes_the_khronos_validator_and_agrees_with_its_manifest(tmp_path):
    """One test, since exporting every model is most of the time that either takes."""
    said = viewer("export", *(sample.path for sample in MODELS), tmp_path).out
    paths = sorted(tmp_path.rglob("*.glb"))
    assert len(paths) == sum(3 if sample.kind == "car" else 1 for sample in MODELS)
    assert khronos_errors(paths) == {}

    for sample, folder in zip(MODELS, re.findall(r" files in (.*)", said), strict=True):
        if sample.kind not in ("car", "vob") or not sample.manifest.get("triangles"):
            continue
        triangles = Glb(Path(folder) / "model.glb").triangles()
        assert len(triangles) == int(sample.manifest["triangles"]), folder
        if sample.kind == "vob":
            expected = [float(sample.manifest[side]) for side in ("width", "height", "length")]
            assert np.allclose(size_of(triangles), expected, atol=0.001), folder


def test_the_validator_finds_a_broken_model(tmp_path):
    car = Exported(COMET, tmp_path)
    with Glb(car.model) as glb:
        glb.change(glb.nodes["front_left"], "NORMAL", lambda normals: normals * 2)
    assert khronos_errors([car.model])


def test_pod_car_faces_forward_with_its_wheels_on_their_centers(tmp_path):
    glb = Glb(Exported(COMET, tmp_path).model)
    left, _, forward = glb.triangles("front_left").mean(axis=(0, 1))
    assert left > 0 and forward > 0
    fields = raw_fields(COMET)
    along, across = (int(fields[f"params.wheels[1].position[{i}]"]) / 65536 for i in (0, 1))
    pivot = glb.nodes["wheel_rear_right"]["translation"]
    assert np.allclose([pivot[0], pivot[2]], [across, along])
    wheel = glb.triangles("wheel_rear_right").reshape(-1, 3)
    assert np.allclose((wheel.min(axis=0) + wheel.max(axis=0)) / 2, pivot, atol=0.05)


def test_textures_are_the_pages_embedded_and_unfiltered(tmp_path):
    car = Exported(COMET, tmp_path)
    glb = Glb(car.model)
    assert glb.json["samplers"] == [{"magFilter": 9728, "minFilter": 9728}]
    page = Image.open(car.folder / "page-1.png")
    assert glb.image(1).convert("RGB").tobytes() == page.convert("RGB").tobytes()


def test_layers_and_lod_choose_a_vobs_nodes(tmp_path):
    every = Glb(Exported(SWIFT, tmp_path / "every").model)
    first = Glb(Exported(SWIFT, tmp_path / "first", "--layers", "0").model)
    hull = Glb(Exported(SWIFT, tmp_path / "hull", "--lod", "collision").model)
    assert all(re.fullmatch(r"object\d+_layer\d+\w{0,40}", name) for name in every.nodes)
    assert set(first.nodes) == {name for name in every.nodes if "_layer0" in name} != {*every.nodes}
    assert 0 < len(hull.triangles()) < len(first.triangles())


def test_obj_holds_the_same_triangles_and_names_the_folders_pages(tmp_path):
    for source in COMET, ISLAND:
        folder = Exported(source, tmp_path / "obj" / source.stem, "--format", "obj").folder
        text = (folder / "model.obj").read_text()
        points = np.array(re.findall(r"^v (\S+) (\S+) (\S+)", text, re.M), dtype=float)
        faces = np.array(re.findall(r"^f (\d+)\S+ (\d+)\S+ (\d+)", text, re.M), dtype=int)
        expected = Glb(Exported(source, tmp_path / source.stem).model).triangles()
        assert np.allclose(
            np.sort(points[faces - 1].reshape(-1, 3), axis=0),
            np.sort(expected.reshape(-1, 3), axis=0),
            atol=1e-3,
        )
        pictures = re.findall(r"^map_Kd (.*)", (folder / "model.mtl").read_text(), re.M)
        assert pictures and all((folder / name).exists() for name in pictures)


def test_skin_template_has_a_line_at_each_corner_on_the_skin(tmp_path):
    car = Exported(SWIFT, tmp_path)
    lines = np.asarray(Image.open(car.folder / "skin-template.png").convert("RGBA"))[..., 3] > 0
    assert 0.001 < lines.mean() < 0.3
    glb = Glb(car.model)
    painted = [
        glb.array(primitive["attributes"]["TEXCOORD_0"])
        for primitive in glb.primitives(next(iter(glb.nodes.values())))
        if "_M1" in glb.json["materials"][primitive["material"]]["name"]
    ]
    u, v = (np.concatenate(painted).astype(float) % 1 * len(lines)).astype(int).T
    assert lines[v, u].mean() > 0.98
