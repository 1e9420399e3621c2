"""One call that takes choices and tells what it does."""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _library
from ._calls import Callback, c_text, call, make_options
from ._errors import Error, FileWarning, PathError, warning_of
from ._library import lib

Level: TypeAlias = Literal["progress", "note", "warning", "error"]
LEVELS: tuple[Level, ...] = ("progress", "note", "warning", "error")


@dataclass(frozen=True, slots=True)
class Message:
    """What a `listen=` function hears, while the call runs. An exception from it stops the call.

    `level` is "progress", with `done` from 0 to 1; "note"; "warning"; or "error", for a further
    cause beside the one that is raised. `path` is the field that it is about, or "".
    """

    level: Level
    text: str
    path: str = ""
    done: float | None = None


def _spelled(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable):
        return ("x" if name == "size" else ",").join(_spelled(name, item) for item in value)
    return str(value)


def _outside_the_package() -> int:
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


class Task:
    """`choices` are keyword arguments: the command's options, with _ for -; and `listen`,
    `max_input` and `max_memory`."""

    def __init__(self, choices: Mapping[str, Any], name: str | None = None) -> None:
        rest = dict(choices)
        self._listen: Callable[[Message], object] | None = rest.pop("listen", None)
        limits = {key: rest.pop(key, None) for key in ("max_input", "max_memory")}
        self.options = make_options(name, **limits)
        self.callbacks: list[Callback] = []
        self.kept: list[object] = []  # what the options point to
        self._warnings: list[FileWarning] = []
        self._errors: list[str] = []
        for key, value in rest.items():
            self.choose("set" if key == "body_set" else key.replace("_", "-"), value)

    def choose(self, name: str, value: Any) -> None:
        text = None if value is None else c_text(_spelled(name, value), name)
        try:
            call("options_choose", self.options, c_text(name, "a choice"), text)
        except PathError as cause:
            raise TypeError(cause.message) from None

    def _hear(self, level: int, raw: Any) -> None:
        told, name = warning_of(raw.contents), LEVELS[min(level, len(LEVELS) - 1)]
        if self._listen:
            done = (told.offset or 0) / 1000 if name == "progress" else None
            self._listen(Message(name, told.message, told.path, done))
        elif name == "note":
            logging.getLogger("podfmt").info("%s", told.message)
        elif name == "warning":
            self._warnings.append(told)
        elif name == "error":
            self._errors.append(told.message)

    def call(self, name: str, *arguments: Any, filename: str | None = None) -> Any:
        """Calls podfmt_NAME, once. `options` must be among the arguments."""
        listener = Callback(_library.ListenFn, self._hear)
        lib.podfmt_options_set_listener(self.options, listener, None)
        try:
            callbacks = (listener, *self.callbacks)
            result = call(name, *arguments, callbacks=callbacks, filename=filename)
        except Error as error:
            error.message = "\n".join([error.message, *self._errors])
            raise
        for warning in self._warnings:
            warnings.warn(warning, stacklevel=_outside_the_package())
        return result
