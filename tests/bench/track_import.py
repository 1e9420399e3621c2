"""track_import.py VIEWER TRACK...: times `import`, untouched and with one sector raised."""

import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_RATIO, RUNS = 2, 15
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def raise_sector(path):
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    model = json.loads(data[20 : 20 + size])
    model["nodes"][3]["translation"] = [0, 2, 0]
    text = json.dumps(model).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + data[20 + size :]
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def milliseconds(command):
    _, status, usage = os.wait4(subprocess.Popen(command, **QUIET).pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return 1000 * (usage.ru_utime + usage.ru_stime)


def main():
    viewer, *tracks = sys.argv[1:]
    met = True
    print(f"import of a track, in CPU time; the goal is under {MOST_RATIO} times as long")
    for track in map(Path, tracks):
        with tempfile.TemporaryDirectory() as temporary:
            folders, out = [Path(temporary, name) for name in "ab"], Path(temporary, track.name)
            for folder in folders:
                subprocess.run([viewer, "export", track, folder], check=True, capture_output=True)
            raise_sector(folders[1] / "model.glb")
            # In turns, so that a busy machine slows both alike.
            runs = [
                [milliseconds([viewer, "import", folder, out, "--force"]) for folder in folders]
                for _ in range(RUNS)
            ]
            untouched, changed = map(min, zip(*runs, strict=True))
            met &= changed < MOST_RATIO * untouched and out.read_bytes() != track.read_bytes()
        print(
            f"  {track.name}: {untouched:.0f} ms untouched, {changed:.0f} ms with one sector"
            f" raised, {changed / untouched:.2f} times"
        )
    return 0 if met else 1


sys.exit(main())
