"""Lets every test, in any folder, import `harness` from this one."""

import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent))
pytest.register_assert_rewrite("harness")


def pytest_configure(config):
    config.addinivalue_line("markers", "posix(what): needs what Windows lacks; not run under Wine")


@pytest.fixture(autouse=True)
def no_data_folder_of_the_user(monkeypatch):
    monkeypatch.delenv("POD_DATA", raising=False)
