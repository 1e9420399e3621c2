"""Tracks through Blender and back. `make check-blender-tracks` runs it; `make check` does not."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import changed_fields, raw_fields, read_with_ubipod, samples, samples_named, viewer
from models import ISLAND, Exported
from PIL import Image

UNCHANGED = [sample.path for sample in samples("track", "smx")]
ROADS = [ISLAND] + [sample.path for sample in samples_named("BELTANE.BL4")]
CASES = {
    **{f"same {path.name}": (path, [], {}) for path in UNCHANGED},
    **{f"raised {path.name}": (path, ["raise_road"], {}) for path in ROADS},
    "merged": (ISLAND, [], {"merge": True}),
    "default": (ISLAND, [], {"edges": False}),
    "obj": (ISLAND, [], {"format": "obj"}),
    "ramp": (ISLAND, ["add_ramp", "copy_palm", "move_grid"], {}),
    "joined": (ISLAND, ["add_ramp", "join_ramp", "repaint_faces", "darken", "make_quads"], {}),
    "markers": (ISLAND, ["move_markers"], {}),
    **{f"new {lap}": (ISLAND, ["model_a_track"], {"lap": lap}) for lap in ("edges", "curve")},
}


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """Each case's export after Blender has saved it, with what Blender reported."""
    tracks, jobs = {}, []
    for name, (path, edits, settings) in CASES.items():
        kind = settings.get("format", "glb")
        folder = tmp_path_factory.mktemp(re.sub(r"\W", "_", name))
        tracks[name] = Exported(path, folder, "--show", "all", "--format", kind)
        model = str(tracks[name].model.with_suffix("." + kind))
        jobs.append({"path": model, "edits": edits, "merge": False, "edges": True, **settings})
    script = Path(__file__).with_name("in_blender_tracks.py")
    done = subprocess.run(
        [os.environ["BPY_PYTHON"], script, json.dumps(jobs)], capture_output=True, text=True
    )
    report = re.search("^REPORT (.*)", done.stdout, re.M)
    assert report, done.stderr
    return {
        name: (tracks[name], job) for name, job in zip(CASES, json.loads(report[1]), strict=True)
    }


def records(track):
    return {path.split(".")[0] for path in changed_fields(track.source, track.out)}


def assert_sound(track):
    def warnings(path):
        return {line.split(": ", 2)[-1] for line in viewer("check", path).err.splitlines()}

    assert warnings(track.out) <= warnings(track.source)
    assert read_with_ubipod(track.out).route_file


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case[1]])
def test_model_saved_again_gives_the_original(edited, name):
    track, _ = edited[name]
    said = [line for line in track.back().err.splitlines() if "model." in line]
    assert track.is_unchanged()
    assert ["Loose Edges" in line for line in said] == [True] * (name == "default")


def test_markers_arrive_as_empties_and_meshes(edited):
    types = edited["same ISLAND.BL4"][1]["types"]
    assert types["start0"] == types["reverse_start7"] == "EMPTY"
    assert types["checkpoint0"] == types["reverse_trail_hard3"] == "MESH"


@pytest.mark.parametrize("path", ROADS, ids=lambda path: path.name)
def test_raised_road_changes_only_its_sectors(edited, path):
    track, job = edited[f"raised {path.name}"]
    track.back()
    assert records(track) == {f"sectors[{name[6:]}]" for name in job["raised"]} != set()
    before, after = raw_fields(path), raw_fields(track.out)
    assert before.keys() == after.keys()
    for field in before:
        if (
            re.search(r"mesh.vertices|brightness|uvs|flags", field)
            and before[field] != after[field]
        ):
            assert re.search(r"mesh.vertices.*\[2\]$", field)
            assert abs(int(after[field]) - int(before[field]) - 2 * 65536) < 4
    assert_sound(track)


def test_ramp_palm_and_grid_arrive(edited, tmp_path):
    track, _ = edited["ramp"]
    result = track.back()
    assert result.err == ""
    assert "Ramp is new" in result.out and "is a new placement of prop0" in result.out
    assert len(re.findall(r" start\d was moved", result.out)) == 8
    assert_sound(track)
    magenta = []
    for path in (ISLAND, track.out):
        viewer("render", path, tmp_path / "view.png")
        red, green, blue = np.array(Image.open(tmp_path / "view.png").convert("RGB")).T.astype(int)
        magenta.append(((red > green + 100) & (blue > green + 100)).sum())
    assert magenta[1] > magenta[0] + 10


def test_edits_within_sectors_leave_the_other_faces_alone(edited):
    track, _ = edited["joined"]
    said = track.back().out
    assert re.search(r"sector0 changed: \d+ faces added\n", said)
    assert re.search(r"sector4 changed: \d+ faces repainted", said)
    assert re.search(r"sector5 changed: \d+ faces lit anew\n", said)
    assert records(track) == {"container", "textures", "sectors[0]", "sectors[4]", "sectors[5]"}
    assert_sound(track)


def test_line_point_and_checkpoint_arrive(edited):
    track, _ = edited["markers"]
    track.back()
    changed = changed_fields(ISLAND, track.out)
    assert len([path for path in changed if "lines.points" in path]) == 1
    assert "directions[0].levels[0].graph.length" in changed
    assert len([path for path in changed if "beacons[2].corners" in path]) == 4
    assert_sound(track)


@pytest.mark.parametrize("lap", ["edges", "curve"])
def test_model_with_a_lap_becomes_a_track(edited, lap):
    track, job = edited[f"new {lap}"]
    made = viewer("new", "track", track.model, track.out, "--line", "lap", "--like", ISLAND)
    assert "warning" not in made.err
    assert_sound(track)
    fields = {path: value for path, value in raw_fields(track.out).items() if "graph" in path}
    graph = "directions[0].levels[0].graph"
    assert int(fields[f"{graph}.length"]) / 65536 == pytest.approx(2 * np.pi * 80, rel=0.03)
    start = [int(fields[f"{graph}.nodes[0].position[{axis}]"]) / 65536 for axis in (1, 0)]
    assert start == pytest.approx(job["first"], abs=3)
