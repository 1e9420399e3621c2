"""The data folder: `list`, and which file a NAME means."""

import os
import shutil
import threading

import pytest
from harness import DATA, each, samples, viewer

CAR = DATA / "car-v4-retail.BV4"
FILES = {
    "DATA/VOITURES/ARC.BV3": "car-v3-oem.BV3",
    "DATA/VOITURES/ARC.BV4": CAR.name,
    "DATA/VOITURES/OLD.BV3": "car-v3-oem.BV3",
    "DATA/VOITURES/TWO.BV4": CAR.name,
    "DATA/VOITURES/TWO.BV9": "car-v9-retail.BV9",
    "DATA/VOITURES/MENU.BV4": CAR.name,
    "DATA/MENU.IMG": "pictures.IMG",
    "DATA/SAME.SEQ": "replay.SEQ",
    "backup/DATA/SAME.SEQ": "replay.SEQ",
    "mes modèles/COMÈTE v1.2.bv4": CAR.name,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    for name, source in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(DATA / source, folder / name)
    (folder / "arc.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    return folder


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("ARC.BV3", "DATA/VOITURES/ARC.BV3"),
        ("voitures/arc.bv3", "DATA/VOITURES/ARC.BV3"),
        ("Data\\Voitures\\Arc.bv3", "DATA/VOITURES/ARC.BV3"),
        ("./data/voitures/arc.bv3", "DATA/VOITURES/ARC.BV3"),
        ("arc", "DATA/VOITURES/ARC.BV4"),
        ("voitures/arc", "DATA/VOITURES/ARC.BV4"),
        ("old", "DATA/VOITURES/OLD.BV3"),
        ("data/same.seq", "DATA/SAME.SEQ"),
        ("comète v1.2", "mes modèles/COMÈTE v1.2.bv4"),
    ],
)
def test_name_is_found_in_any_case_and_with_parts_left_out(game, name, found):
    assert viewer("info", name, "--json", "--data", game).json["path"] == str(game / found)


@pytest.mark.parametrize(
    ("name", "candidates"),
    [
        ("two", ["TWO.BV4", "TWO.BV9"]),
        ("menu", ["MENU.BV4", "MENU.IMG"]),
        ("same.seq", ["0/DATA/SAME.SEQ", "backup/DATA/SAME.SEQ"]),
    ],
)
def test_tie_lists_the_candidates(game, name, candidates):
    message = viewer("info", name, "--data", game, status=1).err
    assert all(candidate in message for candidate in candidates)


def test_part_of_a_word_is_no_match(game):
    assert "no such file" in viewer("info", "rc.bv4", "--data", game, status=1).err


def test_data_folder_is_the_option_then_the_variable_then_the_current_one(game, tmp_path):
    viewer("info", "arc", cwd=game)
    viewer("info", "arc", cwd=tmp_path, env={"POD_DATA": str(game)})
    viewer("info", "arc", cwd=game, env={"POD_DATA": str(tmp_path)}, status=1)
    viewer("info", "arc", "--data", game, env={"POD_DATA": str(tmp_path)})


def test_exported_folder_does_not_hide_the_car_of_its_name(game, tmp_path):
    (tmp_path / "arc").mkdir()
    assert "AV1" in viewer("info", "arc", "--data", game, cwd=tmp_path).out


def test_path_in_another_case_comes_before_the_data_folder(game, tmp_path):
    (tmp_path / "mine").mkdir()
    viewer("set", "arc", tmp_path / "mine/ARC.BV4", "name=MINE", "--data", game)
    assert "MINE" in viewer("info", "arc.bv4", "--data", game, cwd=tmp_path / "mine").out
    assert "MINE" in viewer("info", "mine/arc.bv4", "--data", game, cwd=tmp_path).out


def test_missing_data_folder_is_named(tmp_path):
    assert "nowhere: No such file" in viewer("list", "--data", tmp_path / "nowhere", status=1).err


@pytest.mark.posix("named pipes")
def test_named_pipe_is_read(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=pipe.write_bytes, args=[CAR.read_bytes()], daemon=True)
    writer.start()
    assert viewer("info", pipe, "--json").json["name"] == "AV1"


def test_list_gives_path_kind_and_size(game):
    files = viewer("list", "--json", "--data", game).json
    assert [file["path"] for file in files] == sorted([*FILES, "arc.png"])
    assert {"path": "arc.png", "kind": "unknown", "size": 48} in files
    assert {"path": "DATA/MENU.IMG", "kind": "pictures", "size": 10347} in files
    rows = [line.rsplit(None, 2) for line in viewer("list", cwd=game).out.splitlines()]
    assert rows == [[file["path"], file["kind"], str(file["size"])] for file in files]


def test_list_does_not_read_a_video_whole(tmp_path):
    with (tmp_path / "INTRO.AVI").open("wb") as video:
        video.write(b"RIFF\0\0\0\0AVI LIST")
        video.truncate(1 << 40)
    result = viewer("list", "--data", tmp_path)
    assert result.out.split() == ["INTRO.AVI", "unknown", str(1 << 40)]
    assert result.err == ""


def test_list_follows_links_but_not_loops_or_pipes(tmp_path):
    for name in ("game", "disc"):
        (tmp_path / name).mkdir()
    shutil.copy(CAR, tmp_path / "disc" / "A.BV4")
    for link, target in [("game/cars", "disc"), ("game/up", "."), ("disc/again", "disc")]:
        (tmp_path / link).symlink_to(tmp_path / target)
    (tmp_path / "game" / "broken").symlink_to("nowhere")
    os.mkfifo(tmp_path / "game" / "pipe")
    files = viewer("list", "--json", "--data", tmp_path / "game").json
    assert [file["path"] for file in files] == ["cars/A.BV4"]


@pytest.mark.posix("control characters in a file's name")
@pytest.mark.parametrize("command", ["list", "check"])
def test_file_names_do_not_reach_the_terminal_as_controls(tmp_path, command):
    shutil.copy(CAR, tmp_path / os.fsdecode(b"\x1b[2J\n\xe9.BV4"))
    assert r"\x1b[2J\x0a\xe9.BV4" in viewer(command, cwd=tmp_path).out
    assert r"\u001B[2J\n\uFFFD.BV4" in viewer(command, "--json", cwd=tmp_path).out


@each(samples())
def test_file_is_recognized_without_its_name(sample, tmp_path):
    shutil.copy(sample.path, tmp_path / "x")
    assert viewer("list", "--json", cwd=tmp_path).json[0]["kind"] == sample.kind
    (file,) = viewer("check", "--json", cwd=tmp_path).json["files"]
    assert (file["result"], file["kind"]) == ("ok", sample.kind)
    if sample.kind in ("car", "track"):
        assert file["version"] == int(sample.path.suffix[-1].replace("5", "3"))
        assert file["release"] == sample.manifest.get("release", file["release"])
