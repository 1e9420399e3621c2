"""New cars and tracks from the selection. `make check-addon` runs it."""

import numpy as np
import pytest
from harness import EXAMPLE_DATA
from in_addon import bpy, load, podfmt, save, save_new, select, start_anew

COMET, ISLAND, SWIFT = (EXAMPLE_DATA / name for name in ("COMET.BV4", "ISLAND.BL4", "SWIFT.vob"))


@pytest.fixture(autouse=True)
def new_scene():
    start_anew()


def added(name, color=(0.02, 0.02, 0.02, 1)):
    item = bpy.context.object
    item.name = name
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = color
    item.data.materials.append(material)
    return item


def build_van():
    """Red, 4 long, with its nose and a mast toward +X. Only the empty that holds it is selected."""
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, 1), scale=(2, 0.8, 0.5))
    parts = [added("Body", (1, 0, 0, 1))]
    bpy.ops.mesh.primitive_cube_add(location=(1.5, 0, 2), scale=(0.2, 0.2, 0.5))
    parts.append(added("Mast"))
    for x, y in ((1.3, 0.9), (1.3, -0.9), (-1.3, 0.9), (-1.3, -0.9)):
        bpy.ops.mesh.primitive_cylinder_add(
            vertices=12, radius=0.4, depth=0.2, location=(x, y, 0.4), rotation=(np.pi / 2, 0, 0)
        )
        parts.append(added("Wheel"))
    bpy.ops.object.empty_add()
    for part in parts:
        part.parent = bpy.context.object
    select(bpy.context.object)


def body_of(path):
    nodes = podfmt.load(path).scene().nodes
    return np.concatenate(
        [node.positions for node in nodes if node.role == "body" and len(node.indices)]
    )


def test_car_from_the_selection_and_an_imported_donor(tmp_path, capsys):
    load(COMET).name = "My donor"
    build_van()
    out = tmp_path / "VAN.BV3"
    assert save_new(out, like="My donor", forward="+X", length=6) == []
    assert "faces +X with +Z up" in capsys.readouterr().out
    van, body = podfmt.load(out), body_of(out)
    assert (van.version, van["ratings"]) == (3, podfmt.load(COMET)["ratings"])
    assert np.ptp(body[:, 2]) == pytest.approx(6, abs=0.01)
    assert body[body[:, 1].argmax(), 2] > 1.5
    assert van["params.wheels[0].radius"] == pytest.approx(0.6, abs=0.02)


def test_vob_comes_with_its_skin_and_is_imported_in_it(tmp_path):
    build_van()
    with pytest.raises(RuntimeError, match=r'VAN\.vob: .*"Donor"'):
        save_new(tmp_path / "VAN.vob")
    assert list(tmp_path.iterdir()) == []
    save_new(tmp_path / "VAN", extension=".vob", like=f'"{SWIFT}"', forward="+X")
    skin = np.asarray(podfmt.read_picture(tmp_path / "VAN_skin.png"))
    assert (skin == (255, 0, 0, 255)).all(axis=2).any()
    (picture,) = load(tmp_path / "VAN.vob").podfmt.pictures
    assert tuple(picture.image.size) == skin.shape[1::-1]
    save(tmp_path / "SAME.vob")
    assert (tmp_path / "SAME.vob").read_bytes() == (tmp_path / "VAN.vob").read_bytes()


@pytest.mark.parametrize("named", [False, True])
def test_track_from_a_plane_and_a_curve(tmp_path, named):
    bpy.ops.mesh.primitive_grid_add(size=300)
    ground = added("Ground", (0.2, 0.2, 0.2, 1))
    bpy.ops.mesh.primitive_cube_add(size=20, location=(0, 0, 10))
    tower = added("Tower")
    tower.active_material.podfmt.wall = True
    bpy.ops.curve.primitive_bezier_circle_add(radius=100, location=(0, 0, 1))
    lap, out = bpy.context.object, tmp_path / "RING.BL4"
    select(ground, tower)
    with pytest.raises(RuntimeError, match='"Lap"'):
        save_new(out)
    lap.select_set(not named)
    save_new(out, like=str(ISLAND), line=lap.name if named else "")

    track = podfmt.load(out)
    scene = track.scene()
    assert track.check() == []
    assert np.hypot(*np.array(scene.node("start0").transform)[::2, 3]) == pytest.approx(100, abs=8)
    flags = {
        material.face_flags & 0x28 for material in scene.materials if "ground" in material.name
    }
    assert flags == {0x8, 0x20}
