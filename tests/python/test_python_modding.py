"""What the command does, from Python: each result has the command's bytes."""

import io
import json
import logging
import os
import shutil
import subprocess
import sys

import numpy as np
import podfmt
import pytest
from harness import BUILD, DATA, EXAMPLE_DATA, ROOT, each, samples, viewer
from PIL import Image

pytestmark = pytest.mark.filterwarnings("ignore::podfmt.FileWarning")
COMET, ISLAND, SWIFT = (EXAMPLE_DATA / name for name in ("COMET.BV4", "ISLAND.BL4", "SWIFT.vob"))


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@each(samples())
def test_export_import_and_info_are_the_commands(tmp_path, sample):
    viewer("export", sample.path, "out", cwd=tmp_path)
    file = podfmt.load(sample.path)
    exported = file.export()
    assert exported == files_in(tmp_path / "out")
    assert bytes(podfmt.import_folder(exported)) == sample.path.read_bytes()
    assert {"path": str(sample.path), **file.info()} == viewer("info", "--json", sample.path).json


def test_repainted_page_gives_the_same_bytes_from_c_python_and_the_command(tmp_path, caplog):
    folder, paint = tmp_path / "comet", tmp_path / "paint.png"
    podfmt.load(COMET).export(folder)
    Image.open(folder / "page-0.png").rotate(90).save(paint)
    shutil.copy(paint, folder / "page-0.png")
    with caplog.at_level(logging.INFO, "podfmt"):
        ours = bytes(podfmt.import_folder(folder))
    assert "applied page-0.png" in caplog.text
    subprocess.run([BUILD / "examples/repaint", COMET, paint, tmp_path / "C.BV4"], check=True)
    assert ours == viewer("import", folder, "-").bytes == (tmp_path / "C.BV4").read_bytes()
    assert ours != COMET.read_bytes()
    with pytest.raises(OSError, match="force=True"):
        podfmt.load(COMET).export(folder)


def test_import_names_every_fault(comet):
    files = {**comet.export(), "page-0.png": b"junk", "page-1.png": b"junk"}
    with pytest.raises(podfmt.Error, match=r"(?s)page-0.*page-1"):
        podfmt.import_folder(files)


@pytest.mark.parametrize(
    "path, choices, words",
    [
        (EXAMPLE_DATA / "COMET.BV3", {"yaw": 2, "body_set": 2}, ["--yaw=2", "--set=2"]),
        (ISLAND, {"show": ["grid", "lines"], "view": "top"}, ["--show=grid,lines", "--view=top"]),
        (SWIFT, {"skin": ROOT / "docs/viewer.png"}, ["--skin", ROOT / "docs/viewer.png"]),
    ],
)
def test_drawing_is_the_commands_and_goes_to_pillow_numpy_and_jupyter(path, choices, words):
    picture = podfmt.load(path).draw(size=(90, 60), **choices)
    png = viewer("render", path, "-", "--size=90x60", *words).bytes
    assert picture._repr_png_() == png
    pixels = np.array(Image.open(io.BytesIO(png)).convert("RGBA"))
    assert (np.asarray(picture) == pixels).all() and Image.fromarray(
        picture
    ).tobytes() == pixels.tobytes()
    assert podfmt.read_picture(png) == picture


def test_wrong_choices_are_named(comet):
    with pytest.raises(TypeError, match="jaw"):
        comet.draw(jaw=1)
    with pytest.raises(podfmt.Error, match="yaw takes"):
        comet.draw(yaw="left")


def test_listener_hears_progress_and_can_stop(comet):
    heard = []
    comet.export(listen=heard.append)
    done = [message.done for message in heard if message.level == "progress"]
    assert done == sorted(done) and 0 <= done[0] < done[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        comet.export(listen=lambda message: 1 / 0)


def test_stage_draws_frames_and_finds_the_ground():
    island = podfmt.load(ISLAND)
    stage = podfmt.Stage(island.scene())
    assert stage.draw(size="40x30", view="start") == island.draw(size="40x30", view="start")
    ground = stage.ground(*stage.camera.eye)
    assert ground.under and ground.point[:2] == pytest.approx(stage.camera.eye[:2])
    assert 1 < stage.camera.eye[2] - ground.point[2] < 4


def test_map_is_the_commands(tmp_path):
    viewer("render", ISLAND, tmp_path / "map.svg", "--view=top")
    assert podfmt.load(ISLAND).draw_map() == (tmp_path / "map.svg").read_text()


def test_new_car_its_other_version_and_its_mod_are_the_commands(tmp_path, comet):
    podfmt.load(SWIFT).export(tmp_path)
    model, out = tmp_path / "model.glb", tmp_path / "TAXI.BV4"
    viewer("new", "car", model, out, "--like", COMET, "--triangles=500")
    taxi, skin = podfmt.make("TAXI.BV4", model, like=comet, triangles=500)
    assert bytes(taxi) == out.read_bytes() and skin is None

    read = podfmt.read_model("a.glb", {"a.glb": model.read_bytes()})
    composed = podfmt.compose(read.nodes, read.materials, read.images)
    assert bytes(podfmt.make("TAXI.BV4", composed, like=comet, triangles=500).file) == bytes(taxi)

    viewer("convert", out, tmp_path / "TAXI.BV7")
    assert bytes(podfmt.load(out).convert(7)) == (tmp_path / "TAXI.BV7").read_bytes()

    game = tmp_path / "game"
    for folder, file in (("VOITURES", COMET), ("SCRIPTS", DATA / "VOITURES.BIN")):
        (game / "DATA/BINARY" / folder).mkdir(parents=True)
        shutil.copy(file, game / "DATA/BINARY" / folder)
    viewer("add", out, tmp_path / "mod", "--data", game, "--title=Taxi")
    assert taxi.add_to_game(game, "TAXI", title="Taxi") == files_in(tmp_path / "mod")


def test_new_vob_and_its_skin_are_the_commands(tmp_path, comet):
    comet.export(tmp_path)
    model, out = tmp_path / "model.glb", tmp_path / "MINE.vob"
    viewer("new", "car", model, out, "--like", SWIFT)
    car, skin = podfmt.make(out, model, like=SWIFT)
    assert bytes(car) == out.read_bytes()
    assert skin.png() == (tmp_path / "MINE_skin.png").read_bytes()


def test_new_track_is_the_commands(tmp_path):
    model, line, out = (tmp_path / name for name in ("field.obj", "lap.csv", "RING.BL4"))
    model.write_text("v -99 0 -99\nv -99 0 99\nv 99 0 99\nv 99 0 -99\nf 1 2 3 4\n")
    turns = np.linspace(0, 2 * np.pi, 25)
    line.write_text("".join(f"{70 * np.sin(a):f},1,{70 * np.cos(a):f}\n" for a in turns))
    viewer("new", "track", model, out, "--like", ISLAND, "--line", line)
    assert bytes(podfmt.make(out, model, like=ISLAND, line=line).file) == out.read_bytes()


def test_donor_by_its_path_gives_the_palette_as_in_the_command(tmp_path):
    podfmt.load(SWIFT).export(tmp_path)
    model, out = tmp_path / "model.glb", tmp_path / "TAXI.BV3"
    viewer("new", "car", model, out, "--like", COMET, "--triangles=500")
    assert bytes(podfmt.make(out.name, model, like=COMET, triangles=500).file) == out.read_bytes()
    other = DATA / "car-v4-retail.BV4"
    viewer("convert", other, tmp_path / "A.BV3", "--like", COMET)
    assert bytes(podfmt.load(other).convert(3, like=COMET)) == (tmp_path / "A.BV3").read_bytes()


@pytest.mark.parametrize(
    "name, flags",
    [
        ("ground_texgou_page0_flags409.001", 0x409),
        ("flat_ff8000", 0x1),
        ("IceRoad surface12", 0xC0009),
        ("hidden wall", 0x20),
        ("Broadway_flags8", 0x1),
    ],
)
def test_model_material_has_the_flags_of_its_name(name, flags):
    assert podfmt.compose([], [podfmt.Material(name)]).materials[0].face_flags == flags


@pytest.mark.parametrize(
    "color, stored", [((0, 1, 0, 1), 0x00FF00), ((0.9, 0.9, 0.9, 1), 0xFF8000)]
)
def test_material_with_other_flags_may_have_another_color_too(comet, color, stored):
    triangle = podfmt.Node("side_left", [(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)])
    comet.set_node(comet.scene(), triangle, [podfmt.Material("flat_ff8000", (1, 0.502, 0, 1))])
    comet.set_node(comet.scene(), triangle, [podfmt.Material("flat_ff8000_flags401", color)])
    (face,) = comet.faces(comet.scene().node("side_left").path + ".faces")
    assert (face.paint, face.flags) == (stored, 0x401)


def test_edits_go_to_another_version_and_show_in_a_diff(comet):
    edited = comet.copy()
    edited["params.wheels[front_left].radius"] = 0.5
    assert edited["params.wheels[2]"].about().item_name == "front left"
    (change,) = comet.diff(edited)
    assert (change.new_path, change.new_field.value) == ("params.wheels[2].radius", 0.5)
    other = podfmt.load(EXAMPLE_DATA / "COMET.BV3").with_edits(comet, edited)
    assert (other.version, other["params.wheels[2].radius"]) == (3, 0.5)


def test_moved_sector_goes_back_through_a_scene():
    island = podfmt.load(ISLAND)
    before, scene = island.copy(), island.scene()
    nodes = [
        node.replace(positions=np.add(node.positions, (0, 1, 0)))
        if node.name == "sector3"
        else node
        for node in scene.nodes
    ]
    island.set_scene(scene, podfmt.compose(nodes, scene.materials, scene.images))
    heights = [
        np.asarray(file.vertices("sectors[3].mesh.vertices"))[:, 2] for file in (before, island)
    ]
    assert heights[1].max() == pytest.approx(heights[0].max() + 1, abs=1e-3)


@pytest.mark.parametrize(
    "path, value",
    [
        ("params.wheels[0].position", (1, 2, 1e9)),
        ("ratings", {"speed": 1, "grip": -1.5}),
        ("wheels[0].mesh.vertices", [(0, 0, 0), (1, 1, "x")]),
    ],
)
def test_refused_assignment_changes_nothing(comet, path, value):
    with pytest.raises(podfmt.Error):
        comet[path] = value
    assert bytes(comet) == COMET.read_bytes()


def test_numbers_has_and_splice():
    island = podfmt.load(ISLAND)
    grid = island["directions[0].grid.slots"]
    numbers = np.array(grid.numbers())
    assert numbers.tolist() == [field.value for field in grid.fields()]
    grid.set_numbers(numbers.reshape(len(grid), -1)[::-1])
    assert list(grid[0].numbers()) == numbers.reshape(len(grid), -1)[-1].tolist()

    assert island.has("sectors[0]") and not island.has("sectors[999].mesh")
    with pytest.raises(podfmt.PathError):
        island.has("sectors[0].mash")
    with pytest.raises(podfmt.Error, match="prop"):
        island["scenery.props"].splice(0, removed=1)
    placed = {f"{path}.prop": island[f"{path}.prop"] for path in island.find("placement")}
    island["scenery.props"].splice(0, inserted=1)
    assert placed and all(island[path] == index + 1 for path, index in placed.items())


def test_replaced_mesh_keeps_its_light():
    island, path = podfmt.load(ISLAND), "sectors[0].mesh"
    light = list(island["sectors[0].brightness"])
    vertices, faces = island.vertices(f"{path}.vertices").tolist(), island.faces(f"{path}.faces")
    island.replace_mesh(path, [*vertices, vertices[0]], faces)
    assert list(island["sectors[0].brightness"]) == [*light, light[0]] and len(set(light)) > 1
    with pytest.raises(podfmt.Error, match="each vertex"):
        island.replace_mesh(path, vertices, faces, brightness=[1])


def test_partial_file_tells_its_fault():
    payload, cipher = podfmt.unwrap(ISLAND.read_bytes())
    end = len(payload.rstrip(b"\0"))
    broken = podfmt.wrap(payload[: end - 600] + b"\xff" * 600, cipher)
    with pytest.raises(podfmt.Error):
        podfmt.load(broken)
    track = podfmt.load(broken, partial=True)
    assert "reading stopped" in track.fault.message and bytes(track) == broken
    assert podfmt.load(ISLAND).fault is None


def test_misspelt_key_of_a_build_is_named(comet):
    fields = comet.to_dict()
    fields["ratings"]["sped"] = 1
    with pytest.warns(podfmt.FileWarning) as told:
        podfmt.build(comet.layout, fields)
    assert [warning.message.path for warning in told] == ["ratings.sped"]


def in_a_new_python(code, libraries, **env):
    env = {
        **os.environ,
        "PYTHONPATH": str(ROOT / "python"),
        "LD_LIBRARY_PATH": str(libraries),
        **env,
    }
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)


def test_without_the_second_library_the_error_says_what_to_install(tmp_path):
    shutil.copy(BUILD / "libpodfmt.so.1", tmp_path)
    code = (
        f"import podfmt; car = podfmt.load({str(COMET)!r}); print(car.draw().width); car.export()"
    )
    done = in_a_new_python(code, tmp_path)
    assert done.stdout == "800\n" and "ImportError" in done.stderr and "pip install" in done.stderr


def test_results_are_the_same_under_a_locale_with_decimal_commas(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de"], check=True)
    code = f"""
import json, locale, podfmt, warnings, zlib
warnings.simplefilter("ignore")
locale.setlocale(locale.LC_ALL, "")
results = []
for path in {[str(path) for path in (COMET, ISLAND, SWIFT)]!r}:
    file = podfmt.load(path)
    for files in (file.export(), file.export(format="obj")):
        results.append([zlib.crc32(data) for data in files.values()])
        if "model.obj" in files:
            files["model.obj"] += b"# saved again"
        assert bytes(podfmt.import_folder(files)) == bytes(file)
    results += [file.info(), zlib.crc32(file.draw(size="40x30", yaw=0.5).tobytes())]
print(json.dumps([locale.localeconv()["decimal_point"], results]))
"""
    runs = [
        in_a_new_python(code, BUILD, LOCPATH=str(tmp_path), LC_ALL=name) for name in ("C", "de")
    ]
    assert [done.stderr for done in runs] == ["", ""]
    (point, plain), (comma, german) = (json.loads(done.stdout) for done in runs)
    assert (point, comma) == (".", ",") and german == plain
