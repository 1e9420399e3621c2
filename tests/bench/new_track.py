"""new_track.py VIEWER: times `new track` on 100,000 triangles, and fails past the goals."""

import math
import random
import sys
import tempfile
from pathlib import Path

from new_car import measure, write_paint

MOST_SECONDS, MOST_MEGABYTES = 10, 500
STEPS, LANES = 1000, 50


def place(step, lane):
    """A winding lap of 4 km in hills. Its road is the two middle lanes."""
    angle, aside = 2 * math.pi * (step % STEPS) / STEPS, 6 * (lane - LANES / 2)
    radius = 550 + 80 * math.sin(5 * angle) + aside
    hill = max(abs(aside) - 20, 0) * (0.2 + 0.1 * math.sin(40 * angle + lane))
    return radius * math.sin(angle), 15 * math.sin(3 * angle) + hill, radius * math.cos(angle)


def write_model(folder, points, tiles, colored):
    write_paint(folder)
    paint = "map_Kd paint.tga" if tiles else "Kd 1 1 1"
    (folder / "track.mtl").write_text(f"newmtl land\n{paint}\nnewmtl asphalt\nKd .2 .2 .2\n")
    chance = random.Random(1)
    with (folder / "track.obj").open("w") as obj:
        obj.write("mtllib track.mtl\n")
        for step in range(STEPS + 1):
            for lane in range(LANES + 1):
                color = [0.5 + chance.random() / 2 for _ in range(3 * colored)]
                obj.write(f"v {' '.join(f'{n:.3f}' for n in (*place(step, lane), *color))}\n")
                obj.write(f"vt {step * tiles:.3f} {lane * tiles:.3f}\n")
        for lane in range(LANES):
            obj.write(f"usemtl {'asphalt' if lane - LANES // 2 in (-1, 0) else 'land'}\n")
            for first in range(1 + lane, STEPS * (LANES + 1), LANES + 1):
                corners = (first, first + 1, first + LANES + 2, first + LANES + 1)
                obj.write(f"f {' '.join(f'{n}/{n}' for n in corners)}\n")
    line = (place(i * STEPS / points, LANES / 2) for i in range(points))
    (folder / "lap.csv").write_text("".join(f"{x},{y + 2},{z}\n" for x, y, z in line))


def main():
    cases = {
        "a line of 2000 points": (2000, 0, False),
        "a line of 8 points": (8, 0, False),
        "a tiling texture": (50, 1.7, False),
        "vertex colors": (50, 0, True),
    }
    met = True
    print(f"new track, 100,000 triangles; the goal is {MOST_SECONDS} s and {MOST_MEGABYTES} MB")
    for name, case in cases.items():
        with tempfile.TemporaryDirectory() as folder:
            write_model(Path(folder), *case)
            files = [f"{folder}/track.obj", f"{folder}/TRACK.BL4", "--line", f"{folder}/lap.csv"]
            command = [sys.argv[1], "new", "track", *files]
            met &= measure(name, command, MOST_SECONDS, MOST_MEGABYTES)
    return not met


if __name__ == "__main__":
    sys.exit(main())
