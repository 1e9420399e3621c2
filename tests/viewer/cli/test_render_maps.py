"""`pod-viewer render` with several files, and to SVG."""

import re
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
from harness import each, samples, viewer
from test_render import CAR, TRACK, fixed, picture_of, refusal


def path_file(folder, name, x, z=0):
    """100 m of road toward +y, 10 m wide about this x, with verges of 5 m."""
    nodes = [
        fixed(x, y, z) + struct.pack("<7f", 0, 1, 0, -10, 10, -5, 5) for y in range(0, 101, 10)
    ]
    (folder / name).write_bytes(b"LFSPTH\0\0" + struct.pack("<2i", len(nodes), 3) + b"".join(nodes))
    return folder / name


def map_of(tmp_path, source, *options):
    viewer("render", source, tmp_path / "map.SVG", "--view", "top", *options)
    return ElementTree.parse(tmp_path / "map.SVG").getroot()


def loops_of(svg, name):
    """Of the paths whose class matches."""
    return [
        np.array([point.split(",") for point in loop.strip("Z \n").split()], float)
        for path in svg.iterfind(".//{*}path")
        if re.fullmatch(name, path.get("class"))
        for loop in path.get("d").split("M")[1:]
    ]


def area_of(loop):
    x, y = loop.T
    return (x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2


def test_a_map_is_in_the_file_s_meters_with_y_up(tmp_path):
    svg = map_of(tmp_path, path_file(tmp_path, "a.pth", 200), "--size", "300x200")
    (road,) = loops_of(svg, "road")
    assert (road.min(axis=0).tolist(), road.max(axis=0).tolist()) == ([195, -100], [205, 0])
    assert area_of(road) == 1000
    assert [area_of(verge) for verge in loops_of(svg, "verges")] == [500, 500]
    assert {y for gate in loops_of(svg, "checkpoint0") for _, y in gate} == {-30}
    left, top, width, height = map(float, svg.get("viewBox").split())
    assert (svg.get("width"), width / height) == ("300", pytest.approx(1.5, abs=1e-4))
    assert (left + width / 2, top + height / 2) == pytest.approx((200, -50), abs=0.01)


def test_a_ring_road_is_two_loops_with_the_lines_of_the_file_on_it(tmp_path):
    svg = map_of(tmp_path, TRACK)
    inner, outer = sorted(map(area_of, loops_of(svg, "road")))
    assert -outer < inner < 0
    listed = viewer("fields", TRACK, "directions[0].levels[0].lines.points[0]").out
    x, y, _ = (float(line.split("=")[1]) for line in listed.splitlines())
    points = np.concatenate(loops_of(svg, "trail.*"))
    assert abs(points - (x, -y)).sum(axis=1).min() < 0.002
    assert not loops_of(svg, "reverse.*")
    assert not loops_of(map_of(tmp_path, TRACK, "--show", "grid"), "trail.*")


@each(samples("track", "pth", "lyt"))
def test_every_course_has_a_map(sample, tmp_path):
    assert map_of(tmp_path, sample.path).find("{*}g") is not None


def test_a_map_holds_each_file(tmp_path):
    a, b, c = (path_file(tmp_path, f"{x}.pth", x) for x in (0, 50, 90))
    for options in ["--with", b, c], ["--with", b, "--with", c]:
        roads = loops_of(map_of(tmp_path, a, *options), "road")
        assert [road[:, 0].min() for road in roads] == [-5, 45, 85]


@pytest.mark.parametrize("view", [["--view", "top"], ["--pitch", "1.2"]])
def test_a_path_shows_on_another_that_lies_a_little_higher_and_does_not_hide_it(tmp_path, view):
    under, over = path_file(tmp_path, "a.pth", 0, z=0.3), path_file(tmp_path, "b.pth", 0)
    alone, both = (picture_of(under, *view, *more)[60, 80] for more in ([], ["--with", over]))
    assert both[2] > alone[2] + 60
    assert 0 < both[0] < alone[0]


@pytest.mark.parametrize(
    ("source", "options", "status", "cause"),
    [(CAR, [], 1, "tracks, paths and layouts"), (TRACK, ["--view", "start"], 2, "must be top")],
)
def test_a_refused_map_writes_nothing(tmp_path, source, options, status, cause):
    assert cause in viewer("render", source, tmp_path / "a.svg", *options, status=status).err
    assert not list(tmp_path.iterdir())


def test_further_files_need_with_and_a_model():
    assert "--with" in refusal(TRACK, CAR, status=2)
    assert "'pictures' has none" in refusal(TRACK, "--with", CAR.with_name("MENU.IMG"), status=1)
