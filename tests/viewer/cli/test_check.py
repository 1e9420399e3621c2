"""`check`, and what every command says of bad input."""

import shutil
import struct

import pytest
from harness import DATA, EXAMPLE_DATA, SAMPLES, find_samples, viewer

CAR = DATA / "car-v4-retail.BV4"
VOB = EXAMPLE_DATA / "SWIFT.vob"
TRACK = DATA / "track-v6-retail.BL6"
BANK = DATA / "sounds.MEG"


@pytest.mark.parametrize("folder", [DATA, EXAMPLE_DATA, *filter(None, [SAMPLES])], ids=str)
def test_every_sample_comes_back_byte_for_byte(folder):
    report = viewer("check", "--json", "--data", folder).json
    passed = {folder / file["path"] for file in report["files"] if file["result"] == "ok"}
    assert passed >= {sample.path for sample in find_samples(folder)}
    assert (report["ok"], report["failed"]) == (len(passed), 0)


def test_folder_gets_a_line_a_file_and_a_summary(tmp_path):
    shutil.copy(CAR, tmp_path / "A.BV4")
    (tmp_path / "B.BV4").write_bytes(CAR.read_bytes()[:20000])
    (tmp_path / "C.BV4").touch()
    (tmp_path / "D.txt").write_text("notes about the cars")
    (tmp_path / "E.VOB").write_bytes(b"\0\0\1\xba" + bytes(range(201)))
    lines = viewer("check", cwd=tmp_path, status=1).out.splitlines()
    assert [line.split()[:2] for line in lines[:5]] == [
        ["ok", "A.BV4:"],
        ["FAILED", "B.BV4:"],
        ["FAILED", "C.BV4:"],
        ["skipped", "D.txt:"],
        ["skipped", "E.VOB:"],
    ]
    assert "extension .VOB" in lines[5]
    assert lines[6].startswith("1 ok, 2 failed, 2 skipped; 1 with warnings")


def test_named_files_are_all_checked_and_never_skipped(tmp_path):
    (tmp_path / "notes.txt").write_text("notes about the cars")
    report = viewer("check", "notes.txt", "gone", CAR, "--json", cwd=tmp_path, status=1).json
    assert [file["result"] for file in report["files"]] == ["failed", "failed", "ok"]
    assert "no such file" in report["files"][1]["error"]


def test_kind_of_live_for_speed_that_is_not_read_is_said_to_be_that(tmp_path):
    (tmp_path / "lap.spr").write_bytes(b"LFSSPR" + bytes(range(200)))
    line = viewer("check", cwd=tmp_path).out.splitlines()[0]
    assert line.startswith("skipped  lap.spr: ")
    assert "Live for Speed; libpodfmt does not read that kind" in line
    assert ".spr" in viewer("check", "--json", cwd=tmp_path).json["files"][0]["reason"]
    assert "does not read that kind" in viewer("check", "lap.spr", cwd=tmp_path, status=1).out


def test_own_designs_give_no_warning():
    report = viewer("check", "--json", "--data", EXAMPLE_DATA).json
    assert [warning for file in report["files"] for warning in file["warnings"]] == []


def test_warnings_of_one_kind_take_one_line():
    odd = viewer("set", EXAMPLE_DATA / "COMET.BV4", "-", "wheels[*].mesh.quad_count=999").bytes
    (warning,) = viewer("check", "-", "--json", stdin=odd).json["files"][0]["warnings"]
    assert warning.startswith("wheels[0].mesh.quad_count is 999")
    assert warning.endswith("(and 3 more like it)")


def test_cut_list_is_known_by_its_name(tmp_path):
    (tmp_path / "circuits.bin").write_bytes((DATA / "CIRCUITS.BIN").read_bytes()[:-77])
    (file,) = viewer("check", "--json", cwd=tmp_path, status=1).json["files"]
    assert file["kind"] == "track-list"
    assert "77 bytes" in file["error"]


def test_folder_without_game_files_is_pointed_out(tmp_path):
    assert "--data" in viewer("check", cwd=tmp_path).err


@pytest.mark.parametrize(
    ("source", "assignment"),
    [
        (EXAMPLE_DATA / "COMET.BV4", "wheels[0].mesh.triangle_count=999"),
        (EXAMPLE_DATA / "COMET.BV4", "wheels[0].mesh.faces[0].vertices[1]=999"),
        (EXAMPLE_DATA / "ISLAND.BL4", "sectors[0].mesh.faces[0].page=999"),
        (VOB, "objects[0].triangles[0].color=99"),
        (DATA / "CIRCUITS.BIN", "entries[0].laps=9"),
        (DATA / "CIRCUITS.BIN", "entries[0].file=X"),
    ],
)
def test_odd_value_is_a_warning_and_no_failure(source, assignment):
    path = assignment.split("=")[0]
    assert path not in viewer("check", source).out
    lines = viewer("check", "-", stdin=viewer("set", source, "-", assignment).bytes).out.split("\n")
    assert lines[0].startswith("ok")
    assert any("warning" in line and path in line for line in lines)


@pytest.mark.parametrize(
    ("source", "assignment", "cause"),
    [
        (TRACK, "macros.events[1].next=0", "chain that loops"),
        (DATA / "pictures.IMG", "pictures[0].offset=99999", "pictures[0] ends at"),
        (BANK, "resources.items[0].variants[0].offset=999999", "variants[0] ends at"),
        (DATA / "CIRCUITS.BIN", "entries[*].id=3", "id 3 twice"),
    ],
)
def test_reference_that_leads_nowhere_is_a_warning(source, assignment, cause):
    assert cause not in viewer("check", source).out
    odd = viewer("set", source, "-", assignment).bytes
    assert cause in viewer("check", "-", stdin=odd).out
    assert viewer("info", "-", stdin=odd).err == ""


@pytest.mark.parametrize(
    ("name", "count", "warned"),
    [("VOITURES.BIN", 8, False), ("VOITURES.BIN", 9, True), ("VOITURE2.BIN", 9, False)],
)
def test_list_longer_than_the_game_allows_is_a_warning(tmp_path, name, count, warned):
    entry = (DATA / "VOITURES.BIN").read_bytes()[4:132]
    (tmp_path / name).write_bytes(struct.pack("<I", count) + entry * count)
    assert ("more than 8" in viewer("check", cwd=tmp_path).out) == warned


def with_words(data, offset, *words):
    return data[:offset] + struct.pack(f"<{len(words)}I", *words) + data[offset + 4 * len(words) :]


def track_with_words_after(text, *words, track):
    """Overwrites what follows the last `str` that holds `text`."""
    payload = viewer("unwrap", track, "-").bytes
    stored = bytes(letter ^ (255 - i) for i, letter in enumerate(text))
    payload = with_words(payload, payload.rindex(stored) + len(stored), *words)
    return viewer("wrap", "-", "-", "--like", track, stdin=payload).bytes


def with_overflowing_params():
    return track_with_words_after(b"BXQYBIPC", 2**16, 2**16, track=TRACK)


def with_a_huge_count():
    return track_with_words_after(b"ISLAND.CON", 2**31, track=EXAMPLE_DATA / "ISLAND.BL4")


def with_a_huge_count_before_the_meshes():
    car = EXAMPLE_DATA / "COMET.BV4"
    engine_curve = 12 + len("\5COMET") + 0x558
    payload = with_words(viewer("unwrap", car, "-").bytes, engine_curve, 2**31)
    return viewer("wrap", "-", "-", "--like", car, stdin=payload).bytes


def flipped(path, offset, bits):
    data = bytearray(path.read_bytes())
    data[offset] ^= bits
    return bytes(data)


BAD_FILES = {
    "empty": (lambda: b"", "empty"),
    "cut download": (lambda: CAR.read_bytes()[:-1234], "1234 bytes"),
    "bad checksum": (lambda: flipped(CAR, 2 * 0x4000 + 100, 1), "block 2"),
    "huge count": (with_a_huge_count_before_the_meshes, "2147483648"),
    "newer revision": (lambda: flipped(VOB, 7, 251 ^ 252), "252"),
    "other program": (lambda: b"%PDF-1.7\n" + bytes(range(200)), "not a file of"),
    "archive": (lambda: b"PK\3\4" + bytes(range(200)), "ZIP archive"),
    "overflow": (with_overflowing_params, "event_types[0].params"),
    "overlap": (lambda: with_words(BANK.read_bytes(), 8, 50), "overlap"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_bad_input_is_refused_with_its_cause_and_no_output(tmp_path, name):
    make, cause = BAD_FILES[name]
    bad = tmp_path / "bad"
    bad.write_bytes(make())
    for call in (
        ["info", bad],
        ["fields", "-"],
        ["set", bad, "OUT.BV4", "name=X"],
        ["render", bad, "out.png"],
        ["export", bad, "out"],
    ):
        result = viewer(*call, stdin=bad.read_bytes(), cwd=tmp_path, status=1)
        assert cause in result.err
        assert result.out == ""
    assert cause in viewer("check", bad, status=1).out
    assert list(tmp_path.iterdir()) == [bad]


def test_folder_is_refused_as_one(tmp_path):
    assert "is a folder" in viewer("info", tmp_path, cwd=tmp_path, status=1).err


def test_track_that_loads_only_in_part_has_failed():
    track = with_a_huge_count()
    assert "reading stopped" in viewer("info", "-", stdin=track).err
    (file,) = viewer("check", "-", "--json", stdin=track, status=1).json["files"]
    assert (file["result"], file["kind"]) == ("failed", "track")
    assert "2147483648" in file["error"]


def test_failure_names_the_layouts_tried_and_where_one_stopped():
    line = viewer("check", "-", stdin=with_a_huge_count(), status=1).out.splitlines()[0]
    assert all(part in line for part in ("4 retail", "7 arcade", "opponents[2].drivers", "byte"))


def test_wrong_layout_that_goes_further_does_not_hide_the_named_ones_fault(tmp_path):
    (tmp_path / "A.BV4").write_bytes(with_a_huge_count_before_the_meshes())
    report = viewer("check", tmp_path / "A.BV4", status=1).out
    assert "params.engine_curve has a count of 2147483648" in report
