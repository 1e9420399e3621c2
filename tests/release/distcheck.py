"""`make distcheck`: installs from the source archive elsewhere, and uses what it installs."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from harness import ROOT, read_with_ubipod
from PIL import Image, ImageOps
from serving import serving

PREFIX, LIBDIR = "/opt/pod & co", "/opt/pod & co/lib64"
# What is checked here does not depend on optimization, which would take most of the time.
QUICK = {"CFLAGS": "-O0", "WASM_CFLAGS": "-O0 -msimd128 -mbulk-memory"}
KEPT = ("PATH", "HOME", "TMPDIR", "SOURCES")
INHERITED = {name: os.environ[name] for name in KEPT if name in os.environ}
# Each with its header and its version script.
LIBRARIES = {
    "libpodfmt": ("podfmt.h", "lib/podfmt.map"),
    "libpodfmt-exchange": ("exchange.h", "lib/exchange/podfmt-exchange.map"),
}


def run(*command, cwd=None, **env):
    """The output of a command that must succeed. It sees none of the outer make's variables."""
    done = subprocess.run(
        command, cwd=cwd, env=INHERITED | QUICK | env, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def make(tree, stage, goal):
    places = (f"PREFIX={PREFIX}", f"LIBDIR={LIBDIR}", f"DESTDIR={stage}")
    run("make", f"-j{os.cpu_count()}", goal, *places, cwd=tree)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked here")
    run("tar", "-xf", os.environ["ARCHIVE"], cwd=folder)
    (tree,) = folder.iterdir()
    return tree


@pytest.fixture(scope="module")
def version(tree):
    return tree.name.removeprefix("libpodfmt-")


@pytest.fixture(scope="module")
def stage(tree, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    make(tree, stage, "install")
    return stage


@pytest.fixture(scope="module")
def prefix(stage):
    return Path(f"{stage}{PREFIX}")


def pkg_config(stage, *options, package="podfmt"):
    places = {"PKG_CONFIG_LIBDIR": f"{stage}{LIBDIR}/pkgconfig", "PKG_CONFIG_SYSROOT_DIR": stage}
    return shlex.split(run("pkg-config", *options, package, **places))


def examples(tree, exchange):
    paths = tree.glob("examples/*.c")
    return [path for path in paths if ("exchange.h" in path.read_text()) == exchange]


def assert_exchange_examples_run(tree, folder, **env):
    names = {path.stem for path in examples(tree, exchange=True)}
    assert names == {"thumbnail", "to_gltf", "repaint"}
    car, command = tree / "examples/data/COMET.BV4", tree / "build/pod-viewer"
    run(folder / "thumbnail", car, folder / "car.png", **env)
    assert len(Image.open(folder / "car.png").getcolors(1 << 24)) > 100
    run(folder / "to_gltf", car, folder / "car.glb", **env)
    assert (folder / "car.glb").read_bytes().startswith(b"glTF")

    run(command, "export", car, folder / "car")
    page = folder / "car/page-0.png"
    ImageOps.invert(Image.open(page).convert("RGB")).save(page)
    run(command, "import", folder / "car", folder / "SAME.BV4")
    run(folder / "repaint", car, page, folder / "NEW.BV4", **env)
    old, new = (read_with_ubipod(path).models for path in (car, folder / "NEW.BV4"))
    assert old.texture_chapter.pages[0] != new.texture_chapter.pages[0]
    assert (folder / "NEW.BV4").read_bytes() == (folder / "SAME.BV4").read_bytes()


def assert_examples_run(tree, folder, **env):
    data = tree / "examples/data"
    assert {path.stem for path in examples(tree, exchange=False)} == {"wheels", "tune", "to_obj"}
    run(folder / "tune", data / "COMET.BV4", folder / "TUNED.BV4", **env)
    before, after = (
        run(folder / "wheels", car, **env).splitlines()
        for car in (data / "COMET.BV4", folder / "TUNED.BV4")
    )
    assert len(before) == 4 and before[0] != after[0] and before[1:] == after[1:]
    assert "\nf " in run(folder / "to_obj", data / "SWIFT.vob", **env)


def test_each_file_is_in_its_place(tree, stage, prefix, version):
    libraries = ("a", "so", "so.1", f"so.{version}")
    cmake = ("config", "config-version", "exchange")
    expected = {
        *("bin/pod-viewer", "share/man/man1/pod-viewer.1", "lib64/pkgconfig/podfmt.pc"),
        *("lib64/pkgconfig/podfmt-exchange.pc", "share/bash-completion/completions/pod-viewer"),
        *(f"lib64/{library}.{ending}" for library in LIBRARIES for ending in libraries),
        *(f"lib64/cmake/podfmt/podfmt-{name}.cmake" for name in cmake),
        *(f"include/{name}" for name in files_under(tree / "include")),
        *(f"share/podfmt/web/{name}" for name in files_under(tree / "viewer/web/page")),
        "share/podfmt/web/podfmt.wasm",
    }
    assert files_under(stage) == {f"{PREFIX[1:]}/{name}" for name in expected}
    for name in expected:
        assert os.fsencode(stage) not in (prefix / name).read_bytes(), name
    assert pkg_config(stage, "--modversion") == [version]


def declared(prefix, header):
    text = run("cc", "-E", "-P", prefix / "include/podfmt" / header)
    return set(re.findall(r"\b(podfmt_\w+)\(", text))


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_exports_what_its_header_declares_and_its_script_lists(tree, prefix, library):
    def exported(*arguments):
        names = run("nm", "--defined-only", "--just-symbols", *arguments, cwd=prefix / "lib64")
        return {name for name in names.split() if not re.match(r"PODFMT_|DW\.ref\.|__", name)}

    header, script = LIBRARIES[library]
    names = declared(prefix, header)
    if library != "libpodfmt":
        names -= declared(prefix, "podfmt.h")
    nodes = re.findall(r"(\S+) {\s+global:(.*?)(?:local:|})", (tree / script).read_text(), re.S)
    listed = [(name, node) for node, text in nodes for name in text.replace(";", " ").split()]
    assert sorted(name for name, _ in listed) == sorted(names)
    assert exported("--dynamic", f"{library}.so") == {f"{name}@@{node}" for name, node in listed}
    assert exported("--extern-only", f"{library}.a") == names


def test_libpodfmt_needs_only_libc(prefix):
    dynamic = run("readelf", "--dynamic", prefix / "lib64/libpodfmt.so")
    assert set(re.findall(r"\[(.*)\]", dynamic)) <= {"libpodfmt.so.1", "libc.so.6", "libm.so.6"}


@pytest.mark.parametrize("language", ["cc -xc -std=c99", "c++ -xc++ -std=c++11"])
def test_each_header_compiles_alone(prefix, language):
    warnings = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wundef", "-Werror")
    run(*language.split(), *warnings, "-fsyntax-only", *prefix.glob("include/podfmt/*.h"))


@pytest.mark.parametrize("static", [False, True])
def test_the_examples_build_with_pkg_config(tree, stage, prefix, tmp_path, static):
    flags = pkg_config(stage, "--cflags", "--libs", *["--static"] * static) + ["-static"] * static
    for source in examples(tree, exchange=False):
        run("cc", source, *flags, "-o", tmp_path / source.stem)
    assert ("libpodfmt.so.1" in run("readelf", "--dynamic", tmp_path / "wheels")) != static
    assert_examples_run(tree, tmp_path, LD_LIBRARY_PATH="" if static else prefix / "lib64")


@pytest.mark.parametrize("static", [False, True])
def test_the_examples_of_exchange_build_with_pkg_config(tree, stage, prefix, tmp_path, static):
    flags = pkg_config(
        stage, "--cflags", "--libs", *["--static"] * static, package="podfmt-exchange"
    )
    if static:
        flags = [re.sub(r"^-l(podfmt.*)", r"-l:lib\1.a", flag) for flag in flags]
    for source in examples(tree, exchange=True):
        run("cc", source, *flags, "-o", tmp_path / source.stem)
    loaded = run("readelf", "--dynamic", tmp_path / "repaint")
    assert ("libpodfmt-exchange.so.1" in loaded) != static
    assert_exchange_examples_run(tree, tmp_path, LD_LIBRARY_PATH="" if static else prefix / "lib64")


@pytest.mark.parametrize("targets", [("podfmt", "exchange"), ("static", "exchange-static")])
def test_the_examples_build_with_cmake(tree, prefix, tmp_path, targets):
    settings = (f"-DLIBRARY=podfmt::{targets[0]}", f"-DEXCHANGE=podfmt::{targets[1]}")
    place = f"-Dpodfmt_DIR={prefix}/lib64/cmake/podfmt"
    run("cmake", "-S", tree / "tests/release", "-B", tmp_path, place, *settings)
    run("cmake", "--build", tmp_path)
    assert_examples_run(tree, tmp_path)
    assert_exchange_examples_run(tree, tmp_path)


def test_programs_of_1_0_0_run_unchanged(prefix, version, tmp_path):
    run("git", "archive", "--output", tmp_path / "old.tar", os.environ["COMMIT_OF_1_0"], cwd=ROOT)
    run("tar", "-xf", "old.tar", cwd=tmp_path)
    run("make", f"-j{os.cpu_count()}", "shared-lib", cwd=tmp_path)
    for source in tmp_path.glob("examples/*.c"):
        run("cc", source, "-Iinclude", "-Lbuild", "-lpodfmt", "-o", source.stem, cwd=tmp_path)

    def results(libraries):
        env = {"LD_LIBRARY_PATH": libraries, "PYTHONPATH": tmp_path / "python"}
        data = tmp_path / "examples/data"
        assert_examples_run(tmp_path, tmp_path, **env)
        return [
            *use_package(tmp_path, sys.executable, **env),
            (tmp_path / "TUNED.BV4").read_bytes(),
            run(tmp_path / "wheels", data / "COMET.BV4", **env),
            *(
                run(tmp_path / "to_obj", data / name, **env)
                for name in ("COMET.BV4", "ISLAND.BL4", "SWIFT.vob")
            ),
        ]

    old, new = results(tmp_path / "build"), results(prefix / "lib64")
    assert (old[0], new[0]) == ("1.0.0", version)
    assert new[1:] == old[1:]


def test_a_cxx_program_links_every_function(stage, prefix, tmp_path):
    uses = "".join(f"auto use_{name} = &{name};\n" for name in declared(prefix, "exchange.h"))
    (tmp_path / "all.cpp").write_text(f"#include <podfmt/exchange.h>\n{uses}int main() {{}}\n")
    flags = pkg_config(stage, "--cflags", "--libs", package="podfmt-exchange")
    run("c++", "all.cpp", *flags, cwd=tmp_path)


def test_the_command_draws_and_finds_its_page(tree, prefix, tmp_path):
    program, data = prefix / "bin/pod-viewer", tree / "examples/data"
    run(program, "render", data / "COMET.BV4", tmp_path / "car.png")
    assert (tmp_path / "car.png").read_bytes().startswith(b"\x89PNG")
    with serving(data, program=program) as server:
        assert server.ask("/podfmt.wasm").body.startswith(b"\0asm")


def test_uninstall_removes_all_of_ours_and_nothing_else(tree, stage, tmp_path):
    shutil.copytree(stage, tmp_path / "stage", symlinks=True)
    Path(f"{tmp_path}/stage{LIBDIR}/libother.so").touch()
    make(tree, tmp_path / "stage", "uninstall")
    assert files_under(tmp_path / "stage") == {f"{LIBDIR[1:]}/libother.so"}
    assert list(tmp_path.rglob("*podfmt*")) == []


def test_the_unpacked_archive_makes_the_same_archive(tree, stage):
    run("make", "dist", cwd=tree)
    ours = Path(os.environ["ARCHIVE"])
    with tarfile.open(ours) as first, tarfile.open(tree / "build/dist" / ours.name) as second:
        assert second.getnames() == first.getnames()


def use_package(tree, python, **env):
    script = (
        "import podfmt, sys; car = podfmt.load(sys.argv[1]); "
        "print(podfmt.__version__, car.kind, len(car.scene().nodes))"
    )
    return run(python, "-c", script, tree / "examples/data/COMET.BV4", **env).split()


def test_the_python_package_finds_the_installed_library(tree, prefix, version):
    places = {"PYTHONPATH": tree / "python", "LD_LIBRARY_PATH": prefix / "lib64"}
    assert use_package(tree, sys.executable, **places) == [version, "car", "10"]


@pytest.mark.parametrize("with_exchange", [False, True])
def test_a_wheel_is_built_from_the_sdist_and_brings_the_libraries(
    tree, version, tmp_path, with_exchange
):
    # What a machine with only a C compiler makes of it.
    env = {} if with_exchange else {"PKG_CONFIG": "false"}
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, tree, **env)
    system = "linux" if with_exchange else "manylinux_2"
    (wheel,) = tmp_path.glob(f"podfmt-{version}-py3-none-{system}_*.whl")
    with zipfile.ZipFile(wheel) as contents:
        names = set(contents.namelist())
    assert {"podfmt/py.typed", "podfmt/libpodfmt.so.1"} < names
    assert ("podfmt/libpodfmt-exchange.so.1" in names) == with_exchange
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "clean")
    python = tmp_path / "clean/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel)
    assert use_package(tree, python) == [version, "car", "10"]
    assert not (tmp_path / "clean/bin/pod-viewer").exists()
