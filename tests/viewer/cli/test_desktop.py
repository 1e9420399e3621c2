"""The browser and the shell."""

import os
import shlex
import subprocess

import pytest
from harness import BUILD, DATA, ROOT
from serving import serving


def test_serve_open_gives_the_browser_its_address(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "asked")
    (tmp_path / "xdg-open").write_text('#!/bin/sh\necho "$@" > "$(dirname "$0")/asked"\n')
    (tmp_path / "xdg-open").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with serving(DATA, "--open") as server:
        asked = subprocess.run(["cat", tmp_path / "asked"], capture_output=True, timeout=60)
        assert asked.stdout.decode() == f"{server.url}/\n"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ex", ["export"]),
        ("--data games ser", ["serve"]),
        ("serve --al", ["--allow-origin"]),
        ("render --al", []),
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
