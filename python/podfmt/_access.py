"""The one way to a loaded file's handle."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from . import _library
from ._calls import call
from ._errors import Error

T = TypeVar("T")


class Access:
    """Lets one call at a time use the handle.

    No code of the caller's runs during such a call, but for a signal handler or a finalizer. Those
    are refused, since the library may be halfway through the file. Closing only lets go of the
    handle, which a running call then frees as it ends.
    """

    def __init__(self, handle: _library.File) -> None:
        self.handle: _library.File | None = handle
        self.identity = object()  # for a scene to know its file by, without keeping it alive
        self._lock = threading.RLock()
        self._busy = False
        self.displacements = 0
        self._displaced: dict[str, int] = {}

    def displace(self, start: str) -> None:
        """Notes that other items now stand at the paths that start so."""
        self.displacements += 1
        self._displaced[start] = self.displacements

    def was_displaced(self, path: str, since: int) -> bool:
        """Whether that has happened to `path` since `displacements` was `since`."""
        ends = (end for end in range(len(path) + 1) if path[end : end + 1] in ("", ".", "["))
        starts = (start for end in ends for start in (path[:end], path[: end + 1]))
        return any(self._displaced.get(start, 0) > since for start in ("", *starts))

    def run(self, action: Callable[[_library.File], T]) -> T:
        with self._lock:
            handle = self.handle
            if handle is None or handle.freed:
                raise Error("the file is closed")
            if self._busy:
                raise Error("the file is in use by the call that this one interrupted")
            try:
                self._busy = True
                return action(handle)
            finally:
                self._busy = False

    def call(self, name: str, *arguments: Any, filename: str | None = None) -> Any:
        """Calls podfmt_NAME with the handle first."""
        return self.run(lambda handle: call(name, handle, *arguments, filename=filename))

    def run_with(self, other: "Access", action: Callable[[_library.File, _library.File], T]) -> T:
        """As `run`, with two handles."""
        return run_with_all([self, other], action)

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undoes the edits of the block if it raises. Other threads wait for its end."""
        with self._lock:
            backup = self.call("file_copy", None)
            try:
                yield
            except BaseException:
                self.handle = None if self.handle is None else backup
                raise


def run_with_all(accesses: Sequence[Access | None], action: Callable[..., T]) -> T:
    """As `Access.run`, with a handle or None for each. All threads lock in one order."""
    waiting = sorted({id(access): access for access in accesses if access}.items())
    handles: dict[int, _library.File] = {}

    def take_next() -> T:
        if not waiting:
            return action(*(handles.get(id(access)) for access in accesses))
        key, access = waiting.pop(0)

        def go_on(handle: _library.File) -> T:
            handles[key] = handle
            return take_next()

        return access.run(go_on)

    try:
        return take_next()
    finally:
        handles.clear()  # the two functions refer to each other, and so wait for the collector
