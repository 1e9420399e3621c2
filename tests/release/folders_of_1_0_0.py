"""What release 1.0.0 exports and says, beside what this one makes of it. `make check-released`."""

import json
import os
import shutil
import subprocess

import pytest
from harness import each, samples, viewer

KNOWN = [sample for sample in samples() if sample.kind != "lyt"]


def released(*words):
    return subprocess.run([os.environ["RELEASED"], *words], capture_output=True, check=True).stdout


def ours(*words):
    return viewer(*words).bytes


def imported(folder):
    result = viewer("import", folder, "-")
    assert "nothing changed" in result.err
    return result.bytes


@each(KNOWN)
def test_its_folder_imports_to_the_same_bytes(tmp_path, sample):
    released("export", sample.path, tmp_path)
    assert imported(tmp_path) == sample.path.read_bytes()

    # Other bytes make import read each file, and compare it with what 1.0.0 recorded.
    for path in tmp_path.glob("*.glb"):
        path.write_bytes(path.read_bytes().replace(b"pod-viewer", b"any editor", 1))
    for path in (path for path in tmp_path.iterdir() if path.suffix in (".png", ".wav", ".txt")):
        path.write_bytes(path.read_bytes() + b"\n\n")
    assert imported(tmp_path) == sample.path.read_bytes()


@each(KNOWN)
def test_its_json_is_still_given(tmp_path, sample):
    old, new = (json.loads(run("info", "--json", sample.path)) for run in (released, ours))
    corrected = {"length_meters"} if sample.kind == "pth" else set()
    for key in old.keys() - corrected:
        assert new[key] == (pytest.approx(old[key], abs=2e-3) if "_meters" in key else old[key])

    def fields(run):
        shutil.rmtree(tmp_path)
        run("export", sample.path, tmp_path)
        return json.loads((tmp_path / "file.json").read_bytes())["fields"]

    assert fields(ours) == fields(released)
