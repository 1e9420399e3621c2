"""new_car.py VIEWER: times `new car` on models of 100,000 triangles, and fails past the goals."""

import math
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_SECONDS, MOST_MEGABYTES = 3, 200


def lump(center, half, rings, slices):
    """The quads of a bumpy ellipsoid around the x axis, each corner as (x, y, z, u, v)."""

    def corner(ring, part):
        a, b = math.pi * ring / rings, 2 * math.pi * (part % slices) / slices
        girth = math.sin(a) * (1 + 0.02 * math.sin(9 * a) * math.sin(12 * b))
        unit = (math.cos(a), girth * math.cos(b), girth * math.sin(b))
        return (*(c + h * u for c, h, u in zip(center, half, unit, strict=True)), a / 4, b / 7)

    for r in range(rings):
        for s in range(slices):
            yield corner(r, s), corner(r + 1, s), corner(r + 1, s + 1), corner(r, s + 1)


def quads(outside, inside):
    yield from lump((0, 0.8, 0), (0.8, 0.5, 2), outside, 200)
    yield from lump((0, 0.8, 0), (0.7, 0.4, 1.8), inside, 200)
    for x in (-0.9, 0.9):
        for z in (-1.2, 1.2):
            yield from lump((x, 0.4, z), (0.1, 0.4, 0.4), 50, 50)


def write_paint(folder):
    pixels = bytes(
        value for y in range(1024) for x in range(1024) for value in (x // 4, y // 4, (x ^ y) & 192)
    )
    header = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1024, 1024, 24, 0)
    (folder / "paint.tga").write_bytes(header + pixels)


def write_model(folder, outside, inside, seams):
    write_paint(folder)
    (folder / "car.mtl").write_text("newmtl paint\nmap_Kd paint.tga\n")
    with (folder / "car.obj").open("w") as obj:
        obj.write("mtllib car.mtl\nusemtl paint\n")
        for number, quad in enumerate(quads(outside, inside)):
            for x, y, z, u, v in quad:
                obj.write(
                    f"v {x:.5f} {y:.5f} {z:.5f}\nvt {u + seams * (number % 7) / 99:.5f} {v:.5f}\n"
                )
            obj.write("f -4/-4 -3/-3 -2/-2 -1/-1\n")


def measure(name, command, most_seconds, most_megabytes):
    """Prints a row, and returns whether the goals were met."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
    print(f"  {name:24}{seconds:6.2f} s of CPU{megabytes:6.0f} MB{'  FAILED' * bool(status)}")
    return status == 0 and seconds < most_seconds and megabytes < most_megabytes


def main():
    cases = {
        "smooth": (200, 0, False),
        "half of it hidden": (75, 125, False),
        "a seam at every edge": (200, 0, True),
    }
    met = True
    print(f"new car, 100,000 triangles; the goal is {MOST_SECONDS} s and {MOST_MEGABYTES} MB")
    for name, case in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            write_model(Path(folder), *case)
            command = [sys.argv[1], "new", "car", f"{folder}/car.obj", f"{folder}/CAR.BV4"]
            met &= measure(name, command, MOST_SECONDS, MOST_MEGABYTES)
    return not met


if __name__ == "__main__":
    sys.exit(main())
