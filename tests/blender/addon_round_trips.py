"""The zip, and each kind of model through Blender and back. `make check-addon` runs it."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import tomllib
from harness import EXAMPLE_DATA, each, samples
from in_addon import HOME, MODULE, ZIP, addon, bpy, load, podfmt, save, start_anew

ALL_MARKERS = {"grid", "checkpoints", "lines", "hidden", "lights", "speakers", "repair"}
MODELS = samples("car", "track", "vob", "smx", "pth")
# Blender's glTF code takes many minutes for a layout of ten thousand objects.
MODELS += [sample for sample in samples("lyt") if sample.path.stat().st_size < 10_000]


@pytest.fixture(autouse=True)
def new_scene():
    start_anew()


def test_zip_passes_blenders_validation():
    tool = Path(sys.modules["bl_pkg"].__file__).parent / "cli/blender_ext.py"
    done = subprocess.run([sys.executable, tool, "validate", ZIP], capture_output=True, text=True)
    assert done.returncode == 0 and "Success" in done.stdout, done.stdout + done.stderr


def test_zip_installs_with_its_own_wheel():
    with zipfile.ZipFile(ZIP) as archive:
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
        assert {name.removeprefix("./") for name in manifest["wheels"]} < set(archive.namelist())
    assert MODULE in bpy.context.preferences.addons
    assert Path(podfmt.__file__).is_relative_to(HOME.name)
    assert podfmt.__version__ == manifest["version"]


@each(MODELS)
def test_unchanged_model_gives_the_same_bytes(tmp_path, sample):
    collection = load(sample.path, show=ALL_MARKERS, variant="all")
    nodes = podfmt.load(sample.path).scene().nodes
    drawn = {node.name for node in nodes if len(node.indices) and not node.is_marker}
    assert drawn <= set(collection.objects.keys())
    warnings = save(tmp_path / sample.path.name)
    assert (tmp_path / sample.path.name).read_bytes() == sample.path.read_bytes()
    assert warnings == [] or sample.kind in ("pth", "lyt")  # these say that they take no edits


@pytest.mark.parametrize(
    "name, settings",
    [
        ("COMET.BV3", {"body_set": "2"}),
        ("ISLAND.BL4", {}),
        ("ISLAND.BL4", {"show": set()}),
        ("SWIFT.vob", {"lod": "2"}),
    ],
)
def test_second_import_in_a_scene_gives_the_same_bytes(tmp_path, name, settings):
    first, second = (load(EXAMPLE_DATA / name, **settings) for _ in range(2))
    assert all(item.name.endswith(".001") for item in second.objects)
    for item in first.objects:
        item.location.x += 5
    assert save(tmp_path / name) == []
    assert (tmp_path / name).read_bytes() == (EXAMPLE_DATA / name).read_bytes()


def test_dropped_files_are_imported():
    handler = addon.importing.PODFMT_FH_import
    assert {".BV3", ".BL9", ".vob", ".smx"} < set(handler.bl_file_extensions.split(";"))
    # This is how Blender calls a handler's operator.
    group, name = handler.bl_import_operator.split(".")
    files = [{"name": "COMET.BV4"}, {"name": "MENU.IMG"}, {"name": "SWIFT.vob"}]
    getattr(getattr(bpy.ops, group), name)(directory=str(EXAMPLE_DATA), files=files)
    assert handler.is_registered and {"COMET.BV4", "SWIFT.vob"} < set(bpy.data.collections.keys())


def test_saved_blend_exports_after_a_restart_without_the_original(tmp_path):
    data = shutil.copytree(EXAMPLE_DATA, tmp_path / "Jeux vidéo 游戏")
    load(data / "ISLAND.BL4")
    load(data / "COMET.BV3")
    page = bpy.data.collections["COMET.BV3"].podfmt.pictures["page-0.png"].image
    page.pixels[:1024] = [1, 1, 1, 1] * 256
    page.pack()
    save(tmp_path / "before.BV3")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "work.blend"))
    shutil.rmtree(data)
    code = f"""
from in_addon import bpy, leave, save
bpy.ops.wm.open_mainfile(filepath={str(tmp_path / "work.blend")!r})
save("//after", collection="COMET.BV3")
save("//after", collection="ISLAND.BL4")
leave(0)
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, check=True)
    assert (tmp_path / "after.BL4").read_bytes() == (EXAMPLE_DATA / "ISLAND.BL4").read_bytes()
    car = (tmp_path / "after.BV3").read_bytes()
    assert (
        car == (tmp_path / "before.BV3").read_bytes() != (EXAMPLE_DATA / "COMET.BV3").read_bytes()
    )


@pytest.mark.parametrize(
    "name, cause",
    [("MENU.IMG", "has no model"), ("NONE.BV4", "no such file"), (__file__, "not a file of")],
)
def test_what_is_no_model_is_refused(name, cause):
    with pytest.raises(RuntimeError, match=f"{Path(name).name}.*{cause}"):
        load(EXAMPLE_DATA / name)
    assert bpy.data.collections.keys() == ["Collection"]
