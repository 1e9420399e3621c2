"""`make check-windows`: the zips for Windows, under Wine."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from urllib.parse import unquote

import pytest
from harness import BUILD, ROOT, on_a_terminal, viewer
from released import CAR, DIST, VERSION, assert_works_as_ours, run
from serving import Server

MINGW = os.environ["MINGW"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="module")
def exe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exe") / "Téléchargé 下载"
    with zipfile.ZipFile(DIST / f"pod-viewer-{VERSION}-windows.zip") as archive:
        assert archive.namelist() == ["pod-viewer.exe", "LICENSES.txt"]
        archive.extractall(folder)
    return folder / "pod-viewer.exe"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "Jeux vidéo 游戏").mkdir()
    for name in ["Ёж & 车.BV4", "B.BV4"]:
        shutil.copy(CAR, tmp_path / "Jeux vidéo 游戏" / name)
    return tmp_path / "Jeux vidéo 游戏"


def test_the_exe_is_small_and_needs_only_windows(exe):
    assert exe.stat().st_size < 5_000_000
    needed = re.findall(r"DLL Name: (\S+)\.dll", run(f"{MINGW}-objdump", "-p", exe).decode())
    assert "KERNEL32" in needed
    assert {name.lower() for name in needed} <= {"kernel32", "msvcrt", "shell32", "ws2_32"}


def test_it_gives_the_same_bytes_as_on_linux(exe, tmp_path):
    assert_works_as_ours(["wine", exe], tmp_path)


def test_wildcards_find_names_in_any_script(exe, game):
    said = run("wine", exe, "check", windows_path(game / "*.bv4")).decode()
    assert "Ёж & 车.BV4" in said and "B.BV4" in said


def test_wildcards_stand_in_any_part_of_a_path(exe, game):
    files = json.loads(run("wine", exe, "check", "--json", "J*\\?.bv4", cwd=game.parent))["files"]
    assert [file["path"] for file in files] == ["Jeux vidéo 游戏\\B.BV4"]


def test_a_star_in_an_option_is_not_taken_for_files(exe, game):
    viewer("export", CAR, game / "model")
    (game / "wheels.txt").touch()
    words = ("new", "car", "model/model.glb", "--without", "wheel*")
    run("wine", exe, *words, "THEIRS.BV4", "--name", "A", cwd=game)
    viewer(*words, "OURS.BV4", "--name", "A", cwd=game)
    assert (game / "THEIRS.BV4").read_bytes() == (game / "OURS.BV4").read_bytes()


def test_the_console_shows_any_script_and_the_progress(exe, game):
    shown = on_a_terminal("wine", exe, "check", cwd=game)
    assert re.search("Ёж.+&.+车.*BV4", shown) and "[2/2]" in shown


def test_nul_is_not_taken_for_a_terminal(exe):
    subprocess.run(["wine", exe, "unwrap", CAR, "-"], stdout=subprocess.DEVNULL, check=True)


def test_the_data_folder_may_come_from_the_environment(exe, game):
    env = os.environ | {"POD_DATA": windows_path(game)}
    assert "Ёж & 车.BV4" in run("wine", exe, "list", env=env).decode()


def test_standard_input_and_output_are_binary(exe):
    expected = viewer("unwrap", CAR, "-").bytes
    assert b"\n" in expected and b"\x1a" in CAR.read_bytes()
    assert run("wine", exe, "unwrap", "-", "-", input=CAR.read_bytes()) == expected


@pytest.mark.parametrize("dropped", [None, "", "Ёж & 车.BV4"], ids=["click", "folder", "file"])
def test_a_double_click_or_a_drop_serves_and_opens(exe, game, opened_address, dropped):
    words = [shutil.copy(exe, game)] if dropped is None else [exe, windows_path(game / dropped)]
    # Wine makes a terminal the program's own console, as Explorer gives it one.
    ours, window = os.openpty()
    with subprocess.Popen(["wine", *words], stdin=window, stdout=window, stderr=window) as process:
        try:
            address, _, file = opened_address().partition("?file=")
            assert unquote(file) == (dropped or "")
            server = Server(address)
            listing = json.loads(server.ask("/files.json").body)
            assert [file["path"] for file in listing] == ["B.BV4", "Ёж & 车.BV4"]
            assert server.ask("/files/" + listing[1]["escaped"]).body == CAR.read_bytes()
            assert server.ask("/podfmt.wasm").body == (BUILD / "web/podfmt.wasm").read_bytes()
            assert server.ask("/").body == (BUILD / "web/index.html").read_bytes()
        finally:
            process.terminate()
            os.close(window)
            os.close(ours)


def test_a_program_builds_and_runs_with_the_zip_for_programmers(tmp_path):
    name = f"libpodfmt-{VERSION}-windows-dev"
    zipfile.ZipFile(DIST / f"{name}.zip").extractall(tmp_path)
    kit = tmp_path / name
    env = os.environ | {"PKG_CONFIG_LIBDIR": str(kit / "lib/pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "podfmt-exchange", env=env).decode().split()
    program = kit / "bin/thumbnail.exe"
    run(f"{MINGW}-gcc", ROOT / "examples/thumbnail.c", *flags, "-o", program)
    assert b"libpodfmt-exchange-1.dll" in run(f"{MINGW}-objdump", "-p", program)
    run("wine", program, CAR, tmp_path / "car.png")
    assert (tmp_path / "car.png").read_bytes().startswith(b"\x89PNG")
