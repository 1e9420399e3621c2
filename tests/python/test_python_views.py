"""The typed accessors, the reader and scenes, held against the fields that they come from."""

import collections
import dataclasses
import warnings

import numpy
import podfmt
import pytest
from harness import DATA, EXAMPLE_DATA, each, samples_named

VIEWS = [name[3:] for name in podfmt.stream.__kwdefaults__ if name.startswith("on_")]
FINDABLE = [name for name in VIEWS if name not in ("layout", "field", "string", "pose")]
TETRAHEDRON = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0.5)]
TRIANGLES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]


def smx():
    file = podfmt.new("smx")
    points = [{"position": point, "bgra": (1, 2, 3, 4)} for point in TETRAHEDRON]
    file["objects"].append({"points": points, "triangles": [{"points": t} for t in TRIANGLES]})
    return file


def pth():
    file = podfmt.new("pth")
    file["nodes"] = [{"center": (i, 2, 3), "direction": (1, 0, 0), "road_left": -4} for i in (0, 9)]
    return file


def files():
    names = ("car-v4-retail.BV4", "track-v4-arcade.BL4", "CIRCUITS.BIN", "sounds.MEG", "still.BBM")
    paths = [*(DATA / name for name in names), EXAMPLE_DATA / "SWIFT.vob"]
    return [*map(podfmt.load, paths), smx(), pth()]


def as_list(items):
    return items.tolist() if isinstance(items, memoryview) else items


def streamed(data):
    def hear(name):
        def batch(path, first, items):
            assert first == len(heard[name, path])
            heard[name, path] += as_list(items)

        def single(path, record):
            heard[name, path] = record

        return batch if name.endswith("s") else single

    heard = collections.defaultdict(list)
    podfmt.stream(data, **{f"on_{name}": hear(name) for name in FINDABLE})
    return heard


def test_the_stream_and_the_accessors_agree():
    seen = set()
    for file in files():
        heard = streamed(bytes(file))
        found = [(name, path) for name in FINDABLE for path in file.find(name)]
        assert heard == {(name, path): as_list(getattr(file, name)(path)) for name, path in found}
        seen |= {name for name, _ in found}
    assert seen == set(FINDABLE)


def test_a_record_has_the_values_of_its_fields():
    compared = set()
    for file in files():
        for name in set(FINDABLE) - {"vertices", "normals", "picture", "sound"}:
            for path in file.find(name)[:3]:
                record, fields = getattr(file, name)(path), file[path]
                if isinstance(record, list):
                    record, fields = record[-1], fields[-1]
                for key in set(fields) & {field.name for field in dataclasses.fields(record)}:
                    ours, theirs = getattr(record, key), fields[key]
                    if isinstance(theirs, podfmt.List):
                        ours = numpy.ravel(list(ours)).tolist()
                        theirs = numpy.ravel(theirs.to_list()).tolist()[: len(ours)]
                    assert (ours.name if key == "shading" else ours) == theirs, (path, key)
                    compared.add((name, key))
    assert len(compared) > 50


def test_vertices_are_exact_reals(car):
    for name in ("vertices", "normals"):
        path = f"wheels[0].mesh.{name}"
        assert getattr(car, name)(path).tolist() == car[path].to_list()
    edges = [[0, 2**-16, -(2**-16)], [1, -1, 2**-15], [-32768, 32768 - 2**-16, 2]]
    car["wheels[0].mesh.vertices"] = edges
    assert car.vertices("wheels[0].mesh.vertices").tolist() == edges
    car["wheels[0].mesh.vertices"] = []
    assert numpy.asarray(car.vertices("wheels[0].mesh.vertices")).shape == (0, 3)
    with pytest.raises(podfmt.Error, match="not a POD mesh's vertices"):
        car.vertices("params")


def test_a_mesh_is_replaced(car):
    faces = [podfmt.Face(corners, paint=0x102030) for corners in TRIANGLES]
    faces[1] = podfmt.Face(TRIANGLES[1], podfmt.Shading.TEXTURE, 0, ((1, 2), (3, 4), (5, 6)))
    car.set_mesh("wheels[0].mesh", numpy.array(TETRAHEDRON), faces)
    mesh = podfmt.load(bytes(car))["wheels[0].mesh"]
    assert mesh["vertices"] == TETRAHEDRON and mesh["triangle_count"] == 4
    assert (mesh["faces[0].color"], mesh["faces[0].normal"]) == (0x102030, (0, 0, -1))
    assert (mesh["faces[1].shading"], mesh["faces[1].uvs[2]"]) == ("TEXTURE", (5, 6))
    for vertices, corners in [
        ([(0, 0)] * 3, (0, 1, 0)),
        ([(0, 0, 1e9)], (0, 0, 0)),
        (TETRAHEDRON, (0, 1)),
        (TETRAHEDRON, (0, 1, 4)),
        (TETRAHEDRON, (0, 1, 2**32 + 2)),
    ]:
        with pytest.raises(podfmt.Error):
            car.set_mesh("wheels[0].mesh", vertices, [podfmt.Face(corners)])


@each(samples_named("still.BBM", "still-24bit.BBM"))
def test_a_still_has_the_colors_that_it_was_painted_with(sample):
    still = podfmt.load(sample.path)
    before = numpy.asarray(still.picture("bitmap").rgba())
    assert before.shape == (still.picture("bitmap").height, still.picture("bitmap").width, 4)
    still.set_picture("bitmap", before[::-1])
    assert (numpy.asarray(still.picture("bitmap").rgba()) == before[::-1]).all()


def test_a_page_is_repainted(comet):
    pixels = numpy.zeros((128, 128, 4), numpy.uint8)
    pixels[0, 1] = (255, 0, 0, 255)
    comet.set_picture("textures.pages[0]", pixels.tobytes())
    assert comet.picture("textures.pages[0]").pixels[:6] == b"\0\0\0\xf8\0\0"
    assert comet.scene().images[0].rgba.tolist()[0][1] == [255, 0, 0, 255]
    for wrong in (pixels[1:], pixels[..., :3], pixels.reshape(64, 256, 4), b""):
        with pytest.raises(podfmt.Error, match="rows of"):
            comet.set_picture("textures.pages[0]", wrong)


def test_a_zero_palette_is_recovered_from_the_twin(comet):
    dark = podfmt.load(EXAMPLE_DATA / "COMET.BV3")
    true = numpy.asarray(comet.picture("textures.pages[0]").rgba(), int)
    page = dark.picture("textures.pages[0]")
    assert page.zero_palette and dark.scene().warnings
    recovered = page.rgba(dark.recover_palette(comet))
    errors = [abs(true - numpy.asarray(it)[::2, ::2]).mean() for it in (recovered, page.rgba())]
    assert errors[0] < errors[1] / 5
    assert dark.scene(twin=comet).images[0].rgba == recovered


def test_a_sound_is_replaced():
    bank = podfmt.load(DATA / "sounds.MEG")
    path = next(path for path in bank.find("sound") if bank.sound(path).bits == 16)
    bank.set_sound(path, [0, -2, 32767])
    sound = podfmt.load(bytes(bank)).sound(path)
    assert (sound.samples, sound.pcm().tolist()) == (b"\0\0\xfe\xff\xff\x7f", [0, -2, 32767])
    for wrong in ([32768], numpy.zeros((5, 2), numpy.int16)):
        with pytest.raises(podfmt.Error):
            bank.set_sound(path, wrong)


def test_strings_are_whole_however_long():
    file = podfmt.new("dictionary")
    file["pool"] = b"Caf\xe9\0" + b"\x80" * 3000 + b"\0End\0"
    assert file.strings() == {0: "Café", 5: "€" * 3000, 3006: "End"}
    assert file.string(5) == "€" * 3000
    file.set_string(0, "Thé")
    assert file["pool"][:5] == b"Th\xe9\0\0"


def test_poses_are_those_of_the_stream():
    poses = []
    podfmt.stream(DATA / "replay.SEQ", on_pose=lambda _, pose: poses.append(pose))
    own = [pose for pose in poses if pose.player == poses[0].player]
    assert podfmt.load(DATA / "replay.SEQ").poses(poses[0].player) == own


def test_a_stream_gives_the_layout_and_every_field(car):
    heard = []
    podfmt.stream(DATA / "car-v4-retail.BV4", on_layout=heard.append, on_field=heard.append)
    values = {}
    for field in heard[1:]:
        values[field.path] = values[field.path] + field.value if field.start else field.value
    assert heard[0] == car.layout
    assert values == {field.path: field.value for field in car.fields()}


@each(samples_named("COMET.BV4", "ARC.BV4", "SCORP.BV3"))
def test_a_scene_has_the_triangles_of_the_meshes_and_of_the_manifest(sample):
    car = podfmt.load(sample.path)
    meshes = [part["mesh"] for path in ("body_sets[0].pieces", "wheels") for part in car[path]]
    stored = sum(mesh["triangle_count"] + 2 * mesh["quad_count"] for mesh in meshes)
    triangles = sum(len(node.indices) for node in car.scene().nodes)
    assert triangles == stored == int(sample.manifest.get("triangles") or stored)


def test_a_scene_is_in_one_frame():
    (node,) = smx().scene().nodes
    assert (node.role, node.is_marker, node.layer, node.path) == (
        "ground",
        False,
        None,
        "objects[0]",
    )
    corners = numpy.asarray(node.positions)[numpy.asarray(node.indices)].reshape(-1, 3)
    assert numpy.ptp(corners, axis=0).tolist() == [1, 0.5, 1]
    assert len(node.colors) == len(node.normals) == len(node.uvs) == len(node.positions)


def test_numpy_takes_a_scene_without_a_copy(comet):
    node = comet.scene().node("front_left")
    first, second = numpy.asarray(node.positions), numpy.asarray(node.positions)
    assert numpy.shares_memory(first, second) and not first.flags.writeable
    assert (first.dtype, numpy.asarray(node.indices).dtype) == (numpy.float32, numpy.uint32)


def test_options_choose_what_a_scene_shows(car):
    assert car.scene(body_set=2).nodes[0].path.startswith("body_sets[2]")
    vob = podfmt.load(EXAMPLE_DATA / "SWIFT.vob")
    layer = vob.scene().nodes[-1].layer
    assert {node.layer for node in vob.scene(layers=[layer]).nodes} == {layer}
    for wrong in ({"layers": []}, {"layers": [32]}, {"lod": 3}, {"body_set": -1}):
        with pytest.raises(podfmt.Error):
            vob.scene(**wrong)
    markers = podfmt.load(EXAMPLE_DATA / "ISLAND.BL4").scene().nodes
    assert {"start", "checkpoint"} <= {node.role for node in markers if node.is_marker}


def test_a_changed_node_is_written_back(comet):
    scene = comet.scene()
    node = scene.node("front_left")
    assert not comet.set_node(scene, node)
    taller = numpy.asarray(node.positions) * (1, 2, 1)
    with pytest.warns(podfmt.FileWarning, match="proxies and shadows"):
        assert comet.set_node(scene, node.replace(positions=taller), all_sets=True)
    for body_set in (0, 2):
        now = numpy.asarray(comet.scene(body_set=body_set).node("front_left").positions)
        assert now.max(axis=0) == pytest.approx(taller.max(axis=0), abs=1e-4)


def test_a_new_node_becomes_an_object_of_a_vob():
    vob = podfmt.load(EXAMPLE_DATA / "SWIFT.vob")
    count, red = len(vob["objects"]), podfmt.Material("red", (1, 0, 0, 1))
    with pytest.warns(podfmt.FileWarning):
        assert vob.set_node(vob.scene(), podfmt.Node("fin", TETRAHEDRON, TRIANGLES), [red])
    assert vob.vob_object(f"objects[{count}]").triangle_count == 4


def test_what_cannot_be_stored_is_a_python_warning(comet):
    scene = comet.scene()
    node = scene.node("front_left")
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        comet.set_node(scene, node.replace(colors=numpy.zeros((len(node.positions), 3))))
    assert [(each.category, each.filename) for each in told] == [(podfmt.FileWarning, __file__)]
    assert "vertex colors" in str(told[0].message)
