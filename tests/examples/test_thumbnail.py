"""examples/thumbnail.c"""

import subprocess

import pytest
from harness import BUILD, DATA, EXAMPLE_DATA, viewer
from PIL import Image


def thumbnail(*arguments):
    program = BUILD / "examples" / "thumbnail"
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", ["COMET.BV4", "ISLAND.BL4", "MENU.IMG"])
def test_it_draws_what_the_command_draws(tmp_path, name):
    ours, theirs = tmp_path / "ours.png", tmp_path / "theirs.png"
    assert thumbnail(EXAMPLE_DATA / name, ours).returncode == 0
    viewer("render", EXAMPLE_DATA / name, theirs, "--size=256x192", "--background=transparent")
    assert ours.read_bytes() == theirs.read_bytes()
    with Image.open(ours) as picture:
        assert (picture.size, picture.getchannel("A").getextrema()) == ((256, 192), (0, 255))


def test_it_says_why_a_file_has_no_picture(tmp_path):
    done = thumbnail(DATA / "sounds.MEG", tmp_path / "a.png")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "no model or picture" in done.stderr
