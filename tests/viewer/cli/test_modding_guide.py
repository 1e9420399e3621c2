"""The commands of docs/modding.md, in order, on a game folder made of the project's own files."""

import json
import re
import shlex
import shutil
import struct

from harness import EXAMPLE_DATA, ROOT, read_with_ubipod, viewer
from test_add import car_list, make_game


def field_with_a_lap():
    """A .glb of a flat field, and over it a closed line named lap."""
    corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
    points = [(x * size, up, z * size) for size, up in ((150, 0), (100, 1)) for x, z in corners]
    data = b"".join(struct.pack("<3f", *point) for point in points)
    accessor = {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}
    fan, loop = ({"attributes": {"POSITION": i}, "mode": mode} for i, mode in enumerate((6, 2)))
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "field", "mesh": 0}, {"name": "lap", "mesh": 1}],
        "meshes": [{"primitives": [fan]}, {"primitives": [loop]}],
        "accessors": [accessor, {**accessor, "byteOffset": 48}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(model).ljust(1000).encode()
    body = struct.pack("<I4s", 1000, b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def test_steps_of_the_guide_give_what_it_says(tmp_path):
    game, work = make_game(tmp_path / "game"), tmp_path / "work"
    binary = game / "DATA/BINARY"
    for version in ("BV3", "BV4"):
        (binary / f"VOITURES/COMET.{version}").rename(binary / f"VOITURES/SCORP.{version}")
    (binary / "SCRIPTS/VOITURES.BIN").write_bytes(car_list("SCORP"))
    viewer("add", EXAMPLE_DATA / "ISLAND.BL4", game, "--name=BELTANE", "--data", game, "--force")
    shutil.copy(EXAMPLE_DATA / "ISLAND.BL4", binary / "CIRCUITS/BELTANE.BL4")
    work.mkdir()
    shutil.copy(EXAMPLE_DATA / "MENU.IMG", work)
    shutil.copy(ROOT / "examples/taxi.glb", work)
    (work / "valley.glb").write_bytes(field_with_a_lap())

    guide = (ROOT / "docs" / "modding.md").read_text("utf-8")
    for step in re.findall(r"^ {4,}pod-viewer (.*)$", guide, re.M):
        status = int(step.startswith("diff"))
        viewer(*shlex.split(step), cwd=work, env={"POD_DATA": str(game)}, status=status)

    lists = work / "my-mod/DATA/BINARY/SCRIPTS"
    assert read_with_ubipod(lists / "VOITURES.BIN").infos[-1].car_name == "TAXI"
    assert read_with_ubipod(lists / "CIRCUITS.BIN").infos[-1].name == "VALLEY"
    assert read_with_ubipod(work / "FLAME.BV4").speed == 90
    assert read_with_ubipod(work / "FLAME.BV3").speed == read_with_ubipod(work / "TAXI.BV3").speed
    assert read_with_ubipod(work / "FLAME.IMG").data != read_with_ubipod(work / "MENU.IMG").data
