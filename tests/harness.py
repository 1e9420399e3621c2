"""What the pytest files share: the built command, the sample files, and ubipod as a judge."""

import csv
import fcntl
import gzip
import json
import os
import struct
import subprocess
import termios
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("BUILD") or ROOT / "build").resolve()
VIEWER = Path(os.environ.get("POD_VIEWER") or BUILD / "pod-viewer")
DATA = ROOT / "tests" / "data"
EXAMPLE_DATA = ROOT / "examples" / "data"
SAMPLES = Path(os.environ["SAMPLES"]).resolve() if os.environ.get("SAMPLES") else None

# A sanitizer's own status is 1, which would pass for a refused file.
SANITIZERS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}


@dataclass
class Result:
    status: int
    bytes: bytes
    err: str

    @property
    def out(self):
        return self.bytes.decode()

    @property
    def json(self):
        return json.loads(self.bytes)


def viewer(*arguments, status=0, stdin=b"", env=None, **options):
    """Runs pod-viewer and asserts its exit status, unless `status` is None.

    `stdin` comes through a pipe, `env` adds to the environment, and `options` go to subprocess.run.
    """
    done = subprocess.run(
        [VIEWER, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env={**os.environ, **SANITIZERS, **(env or {})},
        timeout=300,
        **options,
    )
    result = Result(done.returncode, done.stdout, done.stderr.decode())
    assert result.status in ((0, 1, 2) if status is None else (status,)), result.err
    return result


def on_a_terminal(*command, **options):
    """All that a command writes to the terminal that it runs in. It must succeed."""
    ours, theirs = os.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env={**os.environ, **SANITIZERS}, **streams, **options) as child:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # which is how a terminal ends
            while more := os.read(ours, 4096):
                shown += more
        os.close(ours)
    assert child.returncode == 0, shown
    return shown.decode()


def raw_fields(path):
    """Every field of a file, as {path: value} in the spelling of a listing."""
    rows = viewer("fields", "--raw", path).out.split("\n")[1:-1]
    return {name: value for name, _, value in (row.split("\t") for row in rows)}


def changed_fields(before, after):
    """The paths whose values differ between two files, or that only one of them has."""
    old, new = raw_fields(before), raw_fields(after)
    return {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}


KINDS = {
    **{f".bv{version}": "car" for version in range(3, 10)},
    **{f".bl{version}": "track" for version in range(3, 10)},
    ".img": "pictures",
    ".bbm": "still",
    ".bmd": "dictionary",
    ".meg": "sound-bank",
    ".seq": "replay",
    ".gho": "ghosts",
    ".vob": "vob",
    ".smx": "smx",
    ".pth": "pth",
    ".lyt": "lyt",
}


def kind_by_name(path):
    if path.suffix.lower() == ".bin":
        return {"CIR": "track-list", "VOI": "car-list"}.get(path.name[:3].upper())
    return KINDS.get(path.suffix.lower())


@dataclass
class Sample:
    path: Path
    kind: str  # as its name says
    listing_path: Path | None
    manifest: dict  # its row of a manifest.tsv, or {}

    @property
    def listing(self):
        return gzip.decompress(self.listing_path.read_bytes())


def find_samples(folder):
    listings = {path.name.removesuffix(".tsv.gz"): path for path in folder.rglob("*.tsv.gz")}
    rows = {}
    for manifest in folder.rglob("manifest.tsv"):
        for row in csv.DictReader(manifest.read_text("utf-8").splitlines(), delimiter="\t"):
            rows[manifest.parent / row["file"]] = row

    def listing_of(path):
        # The lists of a game folder have the names of listed files, and other content.
        return None if path.parent.name == "SCRIPTS" else listings.get(path.name)

    return [
        Sample(path, kind_by_name(path), listing_of(path), rows.get(path, {}))
        for path in sorted(folder.rglob("*"))
        if path.is_file() and kind_by_name(path)
    ]


def all_samples():
    theirs = find_samples(SAMPLES) if SAMPLES else []
    ours = [
        sample
        for sample in find_samples(DATA) + find_samples(EXAMPLE_DATA)
        if not any(
            sample.path.name == other.path.name
            and sample.path.read_bytes() == other.path.read_bytes()
            for other in theirs
        )
    ]
    return ours + theirs


ALL_SAMPLES = all_samples()


def samples(*kinds):
    """The game files of tests/data, examples/data and SAMPLES, each once; or those of `kinds`."""
    return [sample for sample in ALL_SAMPLES if not kinds or sample.kind in kinds]


def samples_named(*names):
    """Those of these names, which may be none without SAMPLES."""
    return [sample for sample in ALL_SAMPLES if sample.path.name in names]


def each(chosen):
    """Runs a test for each of `chosen`, as its argument `sample`."""
    assert chosen, "there is no file to run this test on"
    return pytest.mark.parametrize("sample", chosen, ids=lambda sample: sample.path.name)


def read_with_ubipod(path, release="retail"):
    """ubipod's object for a file, which must have the name that the game would give it."""
    from ubipod import binary, car, ghost, images, pbdf, scripts, sounds, track

    kind = kind_by_name(path)
    model = {
        "car": car.Car,
        "track": track.Track,
        "pictures": images.ImageFile,
        "track-list": scripts.TrackScript,
        "car-list": scripts.CarScript,
        "sound-bank": sounds.MegaFile,
        "replay": ghost.Sequence,
        "ghosts": ghost.Ghost,
    }[kind]()
    with path.open("rb") as file:
        if kind not in ("car", "track"):
            model.read(binary.BinaryReader(file))
            return model
        with pbdf.PbdfReader(file) as reader:
            reader.format = pbdf.PbdfFormat(path.name, pbdf.PbdfRelease[release.upper()])
            model.read(reader)
    return model


def ubipod_wheels(car):
    """The wheels of ubipod's car, in the file's order."""
    return [getattr(car.params, f"wheel_{place}") for place in ("fr", "rr", "fl", "rl")]
