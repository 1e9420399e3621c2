"""Makes `import podfmt` find the package of this tree, and that the library of this build."""

import ctypes
import sys

import pytest
from harness import BUILD, DATA, EXAMPLE_DATA, ROOT

ctypes.CDLL(str(BUILD / "libpodfmt.so.1"))
ctypes.CDLL(str(BUILD / "libpodfmt-exchange.so.1"))
sys.path.insert(0, str(ROOT / "python"))

import podfmt  # noqa: E402


@pytest.fixture
def car():
    return podfmt.load(DATA / "car-v4-retail.BV4")


@pytest.fixture
def comet():
    return podfmt.load(EXAMPLE_DATA / "COMET.BV4")


@pytest.fixture
def tracks():
    return podfmt.load(DATA / "CIRCUITS.BIN")


@pytest.fixture(autouse=True)
def no_exception_is_dropped(monkeypatch):
    dropped = []
    monkeypatch.setattr(sys, "unraisablehook", lambda event: dropped.append(event.exc_value))
    yield
    assert dropped == []
