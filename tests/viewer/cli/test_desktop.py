"""The browser, the shell and the terminal."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from harness import BUILD, DATA, EXAMPLE_DATA, ROOT, VIEWER, on_a_terminal, viewer
from serving import serving


def test_serve_open_gives_the_browser_its_address(opened_address):
    with serving(DATA, "--open") as server:
        assert opened_address() == f"{server.url}/"


@pytest.mark.posix("bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ex", ["export"]),
        ("--data games ser", ["serve"]),
        ("serve --al", ["--allow-origin"]),
        ("render --al", []),
        ("new t", ["track"]),
        ("--vers", ["--version"]),
        ("--data ex", []),
        ("--max-input ex", []),
        ("info ex", []),
    ],
)
def test_bash_completes_commands_and_their_options(line, offered):
    script = f"""
        . {shlex.quote(str(ROOT / "viewer/pod-viewer.bash"))}
        COMP_WORDS=(pod-viewer {line})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _pod_viewer pod-viewer "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
        echo "${{COMPREPLY[@]}}"
    """
    env = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, check=True)
    assert done.stdout.decode().split() == offered


def left_on_screen(shown):
    """The lines that stay, when each carriage return has had its line written over."""
    lines = []
    for written in shown.split("\r\n"):
        line = ""
        for part in written.split("\r"):
            line = part + line[len(part) :]
        lines.append(line.rstrip())
    return sorted(filter(None, lines))


@pytest.mark.posix("a terminal that gets the bytes as they are written")
@pytest.mark.parametrize(
    ("words", "progress"),
    [
        ("check", r"\[2/2\] x游{19}\r"),
        ("export --all out --force", r"\[1/2\] A.BV4\r"),
        ("new car ../model/model.glb ../NEW.BV4 --force", r"\[ 60%\] packing the pages\r"),
    ],
)
def test_a_terminal_gets_a_progress_line_that_leaves_no_trace(tmp_path, words, progress):
    viewer("export", EXAMPLE_DATA / "COMET.BV4", tmp_path / "model")
    (game := tmp_path / "game").mkdir()
    for name in ("A.BV4", f"x{'游' * 40}.BV4"):
        shutil.copy(EXAMPLE_DATA / "COMET.BV4", game / name)
    shown = on_a_terminal(VIEWER, *words.split(), cwd=game)
    assert re.search(progress, shown)
    piped = viewer(*words.split(), cwd=game)
    assert "\r" not in piped.err
    assert left_on_screen(shown) == sorted(filter(None, (piped.out + piped.err).splitlines()))
