"""The page's WebAssembly module, under Node, gives the bytes that the command gives."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, DATA, EXAMPLE_DATA, SAMPLES, viewer
from PIL import Image, ImageChops

OUR_OWN = [EXAMPLE_DATA, DATA]
FILES = [
    pytest.param(folder / file["path"], id=file["path"])
    for folder in OUR_OWN + ([SAMPLES] if SAMPLES else [])
    for file in viewer("list", "--json", "--data", folder).json
    if file["kind"] != "unknown"
]


@pytest.fixture(scope="module")
def module():
    command = ["node", Path(__file__).with_name("under_node.js"), BUILD / "web"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

        def run(*calls, write):
            node.stdin.write(json.dumps([*calls, {"write": write}], default=str).encode() + b"\n")
            node.stdin.flush()
            assert json.loads(node.stdout.readline()) is None

        yield run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def repaint_one(folder):
    """Whether the export has a page or a picture."""
    pictures = [
        *folder.glob("page-0.png"),
        *folder.glob("picture-0.png"),
        *folder.glob("bitmap.png"),
    ]
    for path in pictures:
        ImageChops.invert(Image.open(path).convert("RGB")).save(path, compress_level=1)
    return bool(pictures)


@pytest.mark.parametrize("source", FILES)
def test_export_and_import_give_the_commands_bytes(module, source, tmp_path):
    file, ours, theirs = Path(shutil.copy(source, tmp_path)), tmp_path / "a", tmp_path / "b"
    viewer("export", file, theirs)
    module(["open", file.name, {"file": file}, 1], ["reset_choices"], ["export"], write=ours)
    assert contents(ours) == contents(theirs)

    is_changed = repaint_one(ours)
    module(["reset_choices"], ["import", {"folder": ours}], ["save"], write=tmp_path / "imported")
    imported = (tmp_path / "imported").read_bytes()
    assert imported == viewer("import", ours, "-").bytes
    assert (imported != file.read_bytes()) == is_changed
