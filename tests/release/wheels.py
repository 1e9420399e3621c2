"""`make check-wheels`: the wheels, and the list of checksums."""

import re
import sys
import zipfile

import pytest
from harness import BUILD, EXAMPLE_DATA
from released import CAR, DIST, VERSION, assert_works_as_ours, run
from serving import serving

FILES = {
    "win_amd64": ("-1.dll", ".exe"),
    "manylinux_2_17_x86_64": (".so.1", ""),
    "manylinux_2_17_aarch64": (".so.1", ""),
    "macosx_11_0_x86_64": (".1.dylib", ""),
    "macosx_11_0_arm64": (".1.dylib", ""),
}


def wheel(tag):
    return DIST / f"podfmt-{VERSION}-py3-none-{tag}.whl"


def unpacked(tag, folder):
    run("unzip", "-q", wheel(tag), "-d", folder)
    return folder / "podfmt"


@pytest.mark.parametrize("tag", FILES)
def test_a_wheel_has_both_libraries_the_command_and_the_licenses(tag):
    library, program = FILES[tag]
    names = [f"libpodfmt{library}", f"libpodfmt-exchange{library}", f"pod-viewer{program}"]
    with zipfile.ZipFile(wheel(tag)) as contents:
        assert {f"podfmt/{name}" for name in [*names, "LICENSES.txt"]} < set(contents.namelist())
        licenses = contents.read("podfmt/LICENSES.txt")
        assert b"======== civetweb" in licenses and not re.search(rb"GPL|General Public", licenses)
        assert b"pod-viewer" in contents.read(f"podfmt-{VERSION}.dist-info/entry_points.txt")


def test_the_linux_wheel_is_a_whole_installation(tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "new")
    python, program = tmp_path / "new/bin/python", tmp_path / "new/bin/pod-viewer"
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-index", wheel("manylinux_2_17_x86_64"))
    assert_works_as_ours([program], tmp_path)
    with serving(EXAMPLE_DATA, program=program) as server:
        assert server.ask("/podfmt.wasm").body == (BUILD / "web/podfmt.wasm").read_bytes()
    script = "import podfmt, sys; print(podfmt.load(sys.argv[1]).info()['kind'])"
    assert run(python, "-I", "-c", script, CAR) == b"car\n"


def test_the_arm64_wheel_gives_the_same_bytes(tmp_path):
    program = unpacked("manylinux_2_17_aarch64", tmp_path) / "pod-viewer"
    assert_works_as_ours(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program], tmp_path)


@pytest.mark.parametrize("tag", ["macosx_11_0_x86_64", "macosx_11_0_arm64"])
def test_the_macos_command_looks_for_its_libraries_beside_itself(tag, tmp_path):
    image = (unpacked(tag, tmp_path) / "pod-viewer").read_bytes()
    assert set(re.findall(rb"[@/][\w/.-]+\.dylib", image)) == {
        b"@loader_path/libpodfmt.1.dylib",
        b"@loader_path/libpodfmt-exchange.1.dylib",
        b"/usr/lib/libSystem.B.dylib",
    }


def test_each_file_of_the_release_has_its_checksum():
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=DIST).decode()
    names = {line.removesuffix(": OK") for line in checked.splitlines()}
    assert names >= {"LICENSES.txt", *(path.name for path in DIST.glob(f"*-{VERSION}*"))}
