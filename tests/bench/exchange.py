"""exchange.py VIEWER RELEASED [SAMPLES]: times export and import beside release 1.0.0."""

import json
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from os import wait4
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VIEWER, RELEASED = sys.argv[1:3]


def find(name, own):
    """The sample of that name, or else one of our own."""
    theirs = sorted(Path(sys.argv[3]).rglob(name)) if len(sys.argv) > 3 else []
    return theirs[0] if theirs else ROOT / "examples/data" / own


def measure(program, words, out):
    """The seconds and the megabytes of a command that writes `out`."""
    shutil.rmtree(out, ignore_errors=True)
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = subprocess.Popen([program, *words, "--force"], cwd=out.parent, **quiet)
    _, status, usage = wait4(child.pid, 0)
    assert status == 0, f"{program} {words} failed"
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def row(work, old, new, more=""):
    print(
        f"{work:26}{old[0] * 1e3:9.0f} ms{new[0] * 1e3:8.1f} ms{old[0] / new[0]:7.1f} x"
        f"{old[1]:7.0f} MB{new[1]:6.0f} MB  {more}"
    )


def both_ways(file, scratch, rounds):
    """The releases take turns, and each one's best round counts."""
    exports, imports, pngs = [], [], []
    folder, out = scratch / "folder", scratch / f"out{file.suffix}"
    # A VOB of a million triangles passes 1.0.0's default limit.
    for program, more in rounds * [(RELEASED, ["--max-memory=4G"]), (VIEWER, [])]:
        exports.append(measure(program, ["export", file, folder, *more], folder))
        imports.append(measure(program, ["import", folder, out, *more], out))
        assert out.read_bytes() == file.read_bytes()
        pngs.append(sum(path.stat().st_size for path in folder.glob("*.png")))
    sizes = f"PNGs {pngs[1] / pngs[0]:.2f} times the size"
    row(f"export {file.name}", min(exports[::2]), min(exports[1::2]), sizes)
    row(f"import {file.name}", min(imports[::2]), min(imports[1::2]))


def write_hills(path, side):
    """A glTF of one mesh, of side x side x 2 triangles. It is written in rows, to stay small here:
    a child's peak memory starts from its parent's."""
    with path.with_suffix(".bin").open("wb") as data:
        for y in range(side + 1):
            rows = ((x / 200, (x * 7 + y * 3) % 5 / 500, y / 200) for x in range(side + 1))
            data.write(b"".join(struct.pack("<3f", *point) for point in rows))
        points = data.tell()
        for y in range(side):
            corners = ((a, a + side + 1) for a in range(y * (side + 1), y * (side + 1) + side))
            data.write(
                b"".join(struct.pack("<6I", a, b, a + 1, a + 1, b, b + 1) for a, b in corners)
            )
        size = data.tell()
    position = {"componentType": 5126, "type": "VEC3", "count": points // 12}
    index = {"componentType": 5125, "type": "SCALAR", "count": 6 * side * side}
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "hills", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, **position}, {"bufferView": 1, **index}],
        "bufferViews": [
            {"buffer": 0, "byteLength": points},
            {"buffer": 0, "byteOffset": points, "byteLength": size - points},
        ],
        "buffers": [{"uri": path.with_suffix(".bin").name, "byteLength": size}],
    }
    path.write_text(json.dumps(model))


def main():
    print(f"{'':26}{'1.0.0':>12}{'now':>11}{'faster':>9}{'1.0.0':>10}{'now':>9}")
    car = find("XR.vob", "SWIFT.vob")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        both_ways(find("ALDERON.BL4", "ISLAND.BL4"), scratch, 15)
        both_ways(car, scratch, 15)
        write_hills(scratch / "hills.gltf", 750)
        large = scratch / "large.vob"
        words = ["import", scratch / "folder", large, "--model", scratch / "hills.gltf"]
        seconds, megabytes = measure(VIEWER, words, large)
        both_ways(large, scratch, 2)
        facts = json.loads(subprocess.check_output([VIEWER, "info", "--json", large]))
        print(
            f"{large.name} has {len(facts['objects'])} objects, {facts['triangles']:,} triangles "
            f"and {facts['size'] / 1e6:.0f} MB. Importing that mesh into {car.name} took "
            f"{seconds:.1f} s and {megabytes:.0f} MB, with the default limits."
        )


main()
