"""Lets every test, in any folder, import `harness` from this one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
pytest.register_assert_rewrite("harness")


def pytest_configure(config):
    """`make check-windows-all` leaves out the tests that have these marks."""
    config.addinivalue_line("markers", "posix(what): needs what Windows lacks")
    config.addinivalue_line("markers", "system_build(what): needs what no released program has")


@pytest.fixture(scope="session")
def empty_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("empty")


@pytest.fixture(autouse=True)
def no_data_folder_of_the_user(monkeypatch, empty_folder):
    """Without POD_DATA, the command looks for files and textures under the current folder."""
    monkeypatch.delenv("POD_DATA", raising=False)
    monkeypatch.chdir(empty_folder)


@pytest.fixture
def opened_address(tmp_path, monkeypatch):
    """Stands in for the desktop's browser, which Wine uses too. A call waits for its address."""
    os.mkfifo(tmp_path / "asked")
    (tmp_path / "xdg-open").write_text('#!/bin/sh\nprintf %s "$*" > "$(dirname "$0")/asked"\n')
    (tmp_path / "xdg-open").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return lambda: subprocess.check_output(["cat", tmp_path / "asked"], text=True, timeout=60)
