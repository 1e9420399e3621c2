"""What a modder does in Blender arrives in the file. `make check-addon` runs it."""

import shutil

import numpy as np
import pytest
from harness import EXAMPLE_DATA
from in_addon import bpy, load, podfmt, save, select, start_anew

COMET, ISLAND, SWIFT = (EXAMPLE_DATA / name for name in ("COMET.BV4", "ISLAND.BL4", "SWIFT.vob"))
MAGENTA = (255, 0, 255)


@pytest.fixture(autouse=True)
def new_scene():
    start_anew()


def records(before, after):
    """The records at the top of the file in which something differs."""
    changes = podfmt.load(before).diff(podfmt.load(after))
    return {(change.new_path or change.old_path).split(".")[0] for change in changes}


def top(path, node, **choices):
    return np.asarray(podfmt.load(path).scene(**choices).node(node).positions)[:, 1].max()


def triangles(path):
    return sum(len(node.indices) for node in podfmt.load(path).scene().nodes)


def magenta_texels(path):
    pages = (np.asarray(image)[..., :3] for image in podfmt.load(path).scene().images)
    return sum((page == MAGENTA).all(axis=2).sum() for page in pages)


def paint_top_rows(image, rows=2):
    count = rows * image.size[0]
    image.pixels[-4 * count :] = [1, 0, 1, 1] * count
    return count


def material_of(item, name):
    item.data.materials.append(bpy.data.materials.new(name))
    return item.data.materials[-1]


def test_piece_that_is_still_in_edit_mode_arrives(tmp_path):
    select(load(COMET, body_set="1").objects["front_left"])
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.transform.translate(value=(0, 0, 0.5))
    out = tmp_path / "A.BV4"
    save(out)
    assert bpy.context.mode == "EDIT_MESH" and "podfmt export" not in bpy.data.collections
    rise = [
        top(out, "front_left", body_set=n) - top(COMET, "front_left", body_set=n) for n in (0, 1)
    ]
    assert rise == pytest.approx([0, 0.5], abs=1e-3)


def test_options_are_named_as_blender_shows_them(tmp_path):
    load(COMET).objects["front_left"].location.z += 0.5
    out = tmp_path / "A.BV4"
    warnings = save(out)
    assert any("front_left" in line and '"All Body Sets"' in line for line in warnings)
    assert not any("--" in line or "glb" in line for line in warnings)
    assert f"with {len(warnings) - 1} warnings" in warnings[-1]
    save(out, all_sets=True, rebuild=True)
    assert top(out, "front_left", body_set=2) == top(out, "front_left")
    assert "proxies" in {name.split("[")[0] for name in records(COMET, out)}


@pytest.mark.parametrize("how", ["hidden", "disabled", "excluded"])
def test_modifier_counts_also_on_what_is_not_shown(tmp_path, how):
    collection = load(COMET)
    piece = collection.objects["side_left"]
    piece.modifiers.new("Two", "ARRAY")
    piece.hide_set(how == "hidden")
    piece.hide_viewport = how == "disabled"
    layer = bpy.context.view_layer.layer_collection.children[collection.name]
    layer.exclude = how == "excluded"
    save(tmp_path / "A.BV4")
    assert triangles(tmp_path / "A.BV4") == triangles(COMET) + len(piece.data.polygons)
    assert piece.hide_viewport == (how == "disabled") and len(piece.modifiers) == 1


@pytest.mark.parametrize("base", ["mesh", "curve"])
def test_instances_of_geometry_nodes_and_text_arrive_once(tmp_path, base):
    load(ISLAND)
    bpy.ops.object.text_add(location=(0, 0, 50))
    letters = len(bpy.context.object.to_mesh().loop_triangles)
    add = {
        "mesh": bpy.ops.mesh.primitive_plane_add,
        "curve": bpy.ops.curve.primitive_bezier_circle_add,
    }
    add[base](location=(0, 0, 60))
    bpy.ops.node.new_geometry_nodes_modifier()
    tree = bpy.context.object.modifiers[0].node_group
    copies, cube = map(tree.nodes.new, ("GeometryNodeInstanceOnPoints", "GeometryNodeMeshCube"))
    tree.links.new(tree.nodes["Group Input"].outputs[0], copies.inputs["Points"])
    tree.links.new(cube.outputs[0], copies.inputs["Instance"])
    tree.links.new(copies.outputs[0], tree.nodes["Group Output"].inputs[0])
    save(tmp_path / "A.BL4")
    assert triangles(tmp_path / "A.BL4") == triangles(ISLAND) + letters + 4 * 12
    assert len(bpy.context.object.modifiers) == len(bpy.data.node_groups) == 1


def test_parent_outside_the_collection_moves_its_children(tmp_path):
    collection = load(ISLAND)
    holder = bpy.data.objects["Cube"]
    collection.objects["sector3"].parent = holder
    holder.location.z = 2
    save(tmp_path / "A.BL4")
    assert top(tmp_path / "A.BL4", "sector3") == pytest.approx(top(ISLAND, "sector3") + 2, abs=1e-3)
    assert triangles(tmp_path / "A.BL4") == triangles(ISLAND)


def test_error_names_the_object_and_writes_nothing(tmp_path):
    load(COMET)
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = "Spoiler"
    with pytest.raises(RuntimeError, match=r"COMET\.BV4: Spoiler"):
        save(tmp_path / "A.BV4")
    assert list(tmp_path.iterdir()) == []


def test_cutter_and_default_cube_stay_out(tmp_path):
    piece = load(COMET).objects["side_left"]
    bpy.ops.mesh.primitive_cube_add(location=(50, 0, 0))
    modifier = piece.modifiers.new("Hole", "BOOLEAN")
    modifier.object, modifier.show_viewport = bpy.context.object, False
    select(bpy.data.objects["Cube"])
    warnings = save(tmp_path / "A.BV4")
    assert warnings[0].endswith("outside its collection: Cube")
    assert (tmp_path / "A.BV4").read_bytes() == COMET.read_bytes()


def test_export_asks_which_of_two_and_refuses_another_kinds_name(tmp_path):
    load(COMET)
    load(SWIFT)
    with pytest.raises(RuntimeError, match=r"A\.BV4 is no name for"):
        save(tmp_path / "A.BV4")
    select()
    bpy.context.view_layer.active_layer_collection = bpy.context.view_layer.layer_collection
    with pytest.raises(RuntimeError, match=r"one of: COMET\.BV4, SWIFT\.vob"):
        save(tmp_path / "A.BV4")


@pytest.mark.parametrize("path", [COMET, ISLAND], ids=lambda path: path.name)
def test_page_painted_in_blender_arrives(tmp_path, path):
    load(path)
    load(path)
    count = paint_top_rows(bpy.data.images["page-0.001"])
    out = tmp_path / path.name
    assert not any("page" in line for line in save(out))
    assert records(path, out) == {"textures"}
    assert (np.asarray(podfmt.load(out).scene().images[0])[:2, :, :3] == MAGENTA).all()
    assert magenta_texels(out) == count


def test_8_bit_car_has_its_twins_colors_and_gives_it_the_edits(tmp_path):
    collection = load(EXAMPLE_DATA / "COMET.BV3")
    red, _, blue, _ = np.reshape(bpy.data.images["page-0"].pixels[:], (-1, 4)).T
    assert abs(red - blue).max() > 0.3
    collection.objects["front_left"].location.z += 0.5
    assert any("COMET.BV4 is another version" in line for line in save(tmp_path / "A.BV3"))
    assert not any("another version" in line for line in save(tmp_path / "B", all_versions=True))
    save(tmp_path / "C.BV7")
    assert {path.name for path in tmp_path.iterdir()} == {"A.BV3", "B.BV3", "B.BV4", "C.BV7"}
    for path in tmp_path.iterdir():
        assert podfmt.load(path).version == int(path.name[-1])
        assert top(path, "front_left") == pytest.approx(top(COMET, "front_left") + 0.5, abs=1e-3)
    page = np.asarray(podfmt.load(tmp_path / "C.BV7").scene().images[0]).astype(int)
    assert abs(page[..., 0] - page[..., 2]).max() > 80


def test_ramp_palm_and_grid_arrive(tmp_path):
    objects = load(ISLAND).objects
    pole = objects["start0"].location.copy()
    bpy.ops.mesh.primitive_plane_add(size=8, location=(pole.x, pole.y, pole.z + 6))
    image = bpy.data.images.new("Ramp", 32, 32)
    paint_top_rows(image, 32)
    material = material_of(bpy.context.object, "Ramp")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = image
    material.node_tree.links.new(texture.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
    select(objects["prop0_0"])
    bpy.ops.object.duplicate()
    bpy.context.object.location.x += 3
    objects["start0"].location.x += 0.5
    out = tmp_path / "A.BL4"
    assert save(out) == []

    before, after = podfmt.load(ISLAND), podfmt.load(out)
    assert len(after.find("placement")) == len(before.find("placement")) + 1
    assert triangles(out) == triangles(ISLAND) + 2 + len(objects["prop0_0"].data.polygons)
    assert magenta_texels(out) > 0 == magenta_texels(ISLAND)
    old, new = (file.scene().node("start0").transform[0][3] for file in (before, after))
    assert new == pytest.approx(old + 0.5, abs=1e-3)


def flags_in(path):
    return {material.name: material.face_flags for material in podfmt.load(path).scene().materials}


def test_check_boxes_show_and_change_a_tracks_flags(tmp_path):
    load(ISLAND)
    for name, flags in flags_in(ISLAND).items():
        if name.startswith("ground_"):
            boxes = bpy.data.materials[name].podfmt
            ticked = (boxes.road, boxes.wall, boxes.two_sided)
            assert ticked == tuple(bool(flags & bit) for bit in (0x8, 0x20, 0x400))
    road = next(material for material in bpy.data.materials if material.podfmt.road)
    old = road.name
    road.podfmt.wall = road.podfmt.two_sided = True
    road.podfmt.road = False
    save(tmp_path / "A.BL4")
    after = flags_in(tmp_path / "A.BL4")
    assert old not in after and after[road.name] == flags_in(ISLAND)[old] & ~0x8 | 0x420
    assert not road.use_backface_culling


@pytest.mark.parametrize(
    "name, clicks, flags",
    [
        ("Stone", {"wall": True}, 0x421),
        ("Road surface7", {"road": False, "two_sided": False}, 0x70001),
        ("é" * 31, {"wall": True, "road": True}, 0x409),
        ("flat_123456", {"wall": True}, 0x21),
    ],
)
def test_check_boxes_work_on_a_material_of_ones_own(tmp_path, name, clicks, flags):
    load(ISLAND)
    bpy.ops.mesh.primitive_plane_add(location=(0, 0, 60))
    material = material_of(bpy.context.object, name)
    for box, on in clicks.items():
        setattr(material.podfmt, box, on)
        assert getattr(material.podfmt, box) == on
    save(tmp_path / "A.BL4")
    after = flags_in(tmp_path / "A.BL4")
    assert [after[name] for name in after.keys() - flags_in(ISLAND).keys()] == [flags]


def write_png(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    podfmt.Image("", "", 4, 4, memoryview(bytes([*color, 255] * 16))).save(path)


def test_vob_wears_a_skin_from_the_games_folder(tmp_path):
    (tmp_path / "data/veh").mkdir(parents=True)
    car = shutil.copy(SWIFT, tmp_path / "data/veh")
    write_png(tmp_path / "data/skins/mine.png", MAGENTA)
    collection = load(car, skin="mine.png")
    (skin,) = (picture.image for picture in collection.podfmt.pictures)
    assert skin.pixels[:4] == (1, 0, 1, 1)
    assert save(tmp_path / "A.vob") == []
    assert (tmp_path / "A.vob").read_bytes() == SWIFT.read_bytes()

    skin.pixels[:4] = (0, 1, 0, 1)
    body = max(collection.objects, key=lambda item: len(item.data.polygons))
    body.scale.z = 1.5
    assert any(
        "texture-skin" in line and "not applied" in line for line in save(tmp_path / "A.vob")
    )
    assert top(tmp_path / "A.vob", body.name) == pytest.approx(1.5 * top(SWIFT, body.name), 1e-3)
