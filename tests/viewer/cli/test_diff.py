"""`diff`."""

import struct

import pytest
from harness import EXAMPLE_DATA, viewer

CAR = EXAMPLE_DATA / "COMET.BV4"
TRACK = EXAMPLE_DATA / "ISLAND.BL4"


def changed(source, *assignments):
    return viewer("set", source, "-", *assignments).bytes


def test_same_files_give_silence_and_status_0():
    result = viewer("diff", TRACK, TRACK)
    assert (result.out, result.err) == ("", "")
    assert viewer("diff", CAR, CAR, "--json").json == {"identical": True, "differences": []}


def test_each_field_gets_a_line_with_both_values(tmp_path):
    (tmp_path / "A.BV4").write_bytes(changed(CAR, "params.mass=900.5", "ratings.grip=10"))
    other = changed(CAR, "name=Étoile", "params.mass=1000", "ratings.grip=20")
    assert viewer("diff", tmp_path / "A.BV4", "-", stdin=other, status=1).out.splitlines() == [
        'name: "COMET" -> "Étoile"',
        "params.mass: 900.5 -> 1000",
        "ratings.grip: 10 -> 20",
    ]
    report = viewer("diff", tmp_path / "A.BV4", "-", "--json", stdin=other, status=1).json
    assert report["identical"] is False
    assert [(d["change"], d["old_path"], d["old"], d["new"]) for d in report["differences"]] == [
        ("value", "name", "COMET", "Étoile"),
        ("value", "params.mass", 900.5, 1000),
        ("value", "ratings.grip", 10, 20),
    ]


@pytest.mark.parametrize(
    ("path", "flag"),
    [
        ("wheels[0].mesh.quad_count", "--derived"),
        ("wheels[0].mesh.faces[0].reserved", "--reserved"),
    ],
)
def test_fields_that_are_left_out_are_pointed_to(path, flag):
    other = changed(CAR, f"{path}=999")
    result = viewer("diff", CAR, "-", stdin=other)
    assert result.out == ""
    assert flag in result.err
    assert viewer("diff", CAR, "-", flag, stdin=other, status=1).out.startswith(f"{path}: ")


def layout(*headings):
    objects = b"".join(struct.pack("<hhBBBB", x, 0, 0, 0, 20, turn) for x, turn in headings)
    return b"LFSLYT\0\xfc" + struct.pack("<HBB", len(headings), 1, 9) + objects


def test_item_after_a_removed_one_has_both_paths(tmp_path):
    (tmp_path / "a.lyt").write_bytes(layout((1, 0), (2, 0), (3, 0), (4, 0)))
    lines = viewer("diff", tmp_path / "a.lyt", "-", stdin=layout((2, 0), (3, 0), (4, 7)), status=1)
    assert lines.out.splitlines() == [
        "objects[0]: removed",
        "objects[3].heading (now objects[2].heading): 0 -> 7",
    ]


def test_two_kinds_have_one_difference():
    (line,) = viewer("diff", CAR, TRACK, status=1).out.splitlines()
    assert line == "the file: car, version 4, retail -> track, version 4, retail"


def test_trouble_has_status_2(tmp_path):
    assert "no such file" in viewer("diff", CAR, "gone", cwd=tmp_path, status=2).err
    assert "not a file of" in viewer("diff", "-", CAR, stdin=b"notes on cars", status=2).err
    assert "only one" in viewer("diff", "-", "-", stdin=CAR.read_bytes(), status=2).err
