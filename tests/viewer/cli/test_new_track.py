"""`pod-viewer new track`, on ISLAND's own model and on other people's."""

import re
import shutil

import pytest
from harness import (
    DATA,
    EXAMPLE_DATA,
    SAMPLES,
    each,
    raw_fields,
    read_with_ubipod,
    samples,
    viewer,
)

ISLAND = EXAMPLE_DATA / "ISLAND.BL4"
MODELS = SAMPLES and SAMPLES.parent / "models" / "tracks"
THEIRS = [
    ("kidscancode_2/track_2.glb", "kidscancode_2/ai_line.csv", 4),
    ("godot_rl/kenny_track2.glb", "godot_rl/waypoints.csv", 2),
    ("paul/track.glb", "Line_1", 1),
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """ISLAND without the names of its objects and materials."""
    folder = tmp_path_factory.mktemp("island") / "export"
    viewer("export", ISLAND, folder, "--format", "obj")
    names = {}
    for path in (folder / "model.obj", folder / "model.mtl"):
        text = re.sub(r"(?m)^[og] .*\n", "", path.read_text())
        text = re.sub(r"(?m)(?<=mtl ).*", lambda m: names.setdefault(m[0], f"m{len(names)}"), text)
        path.write_text(text)
    return folder / "model.obj"


@pytest.fixture(scope="module")
def points():
    """Every eighth of its easy line's, 2 m up, in the model's axes."""
    line = "directions[0].levels[0].lines.points"
    words = [int(value) / 65536 for path, value in raw_fields(ISLAND).items() if line + "[" in path]
    return [(words[i + 1], words[i + 2] + 2, words[i]) for i in range(0, len(words) - 3, 24)]


def table(folder, points):
    path = folder / "lap.csv"
    path.write_text("".join(f"{x:.2f},{y:.2f},{z:.2f}\n" for x, y, z in points))
    return path


def assert_sound(path, release="retail"):
    assert "0 with warnings" in viewer("check", path).out
    assert read_with_ubipod(path, release).route_file.sectors


@pytest.mark.parametrize(
    ("name", "release"), [("BAY.BL3", "oem"), ("bay.bl4", "retail"), ("BAY.BL9", "arcade")]
)
def test_island_comes_back_as_a_track(model, points, name, release, tmp_path):
    out, line = tmp_path / name, table(tmp_path, points)
    made = viewer(
        "new", "track", model, out, "--line", line, "--like", ISLAND, "--release", release
    )
    assert "never been raced in the game" in made.err
    assert "lap.csv" not in "".join(re.findall("warning.*", made.err))
    assert 640 < int(re.search(r"lap: (\d+) m along lap.csv", made.err)[1]) < 690
    assert_sound(out, release)


@each([sample for sample in samples("track") if sample.path.name.startswith("track-v")][::8])
def test_any_track_can_be_the_donor(sample, model, points, tmp_path):
    out = tmp_path / "BAY.BL4"
    line = table(tmp_path, points)
    options = ("--line", line, "--like", sample.path, "--release", "retail")
    viewer("new", "track", model, out, *options)
    assert not re.search("lines|grid|checkpoint|sectors", viewer("check", out).err)
    assert read_with_ubipod(out).route_file.sectors


def test_table_from_a_spreadsheet_gives_the_same_track(model, points, tmp_path):
    line, out = table(tmp_path, points), tmp_path / "BAY.BL4"
    viewer("new", "track", model, out, "--line", line)
    clean = out.read_bytes()
    text = "X;Y;Z\n" + line.read_text().replace(",", ";").replace(".", ",")
    line.write_text(text, encoding="utf-8-sig", newline="\r\n")
    viewer("new", "track", model, out, "--line", line, "--force")
    assert out.read_bytes() == clean


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda points: points[:2], (), "lap.csv has only two points"),
        (lambda points: points[: len(points) // 2], (), "lap.csv does not close"),
        (lambda points: [*points[:3], (900, 2, 0), *points[3:]], (), "its point 4 (900, 2, 0)"),
        (lambda points: points, ("--scale", "1000"), "the file holds up to 32767"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(model, points, change, options, words, tmp_path):
    line, out = table(tmp_path, change(points)), tmp_path / "BAY.BL4"
    assert words in viewer("new", "track", model, out, "--line", line, *options, status=1).err
    assert not out.exists()


def test_add_lists_it_with_its_length(model, points, tmp_path):
    scripts, out = tmp_path / "game/DATA/BINARY/SCRIPTS", tmp_path / "BAY.BL4"
    scripts.mkdir(parents=True)
    shutil.copy(DATA / "CIRCUITS-surplus.BIN", scripts / "CIRCUITS.BIN")
    made = viewer("new", "track", model, out, "--line", table(tmp_path, points))
    viewer("add", out, tmp_path / "mod", "--data", tmp_path / "game")
    entry = read_with_ubipod(tmp_path / "mod/DATA/BINARY/SCRIPTS/CIRCUITS.BIN").infos[-1]
    assert entry.name == "BAY" and f"lap: {entry.length} m" in made.err


if MODELS and MODELS.is_dir():

    @pytest.mark.parametrize(("path", "line", "scale"), THEIRS)
    def test_other_peoples_tracks_pass_check(path, line, scale, tmp_path):
        out, line = tmp_path / "THEIRS.BL4", MODELS / line if "/" in line else line
        viewer("new", "track", MODELS / path, out, "--line", line, "--scale", str(scale))
        assert_sound(out)
