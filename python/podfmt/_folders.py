"""A folder on the disk, or a mapping of names to bytes, as the library's named buffers."""

import ctypes
import itertools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _library
from . import _structs as c
from ._arrays import Bytes, address_of
from ._calls import Callback, call
from ._errors import Code, FileAccessError
from ._sources import c_filename, frozen
from ._task import Task

Folder: TypeAlias = str | os.PathLike[str] | Mapping[str, Bytes]
"""The path of a folder, or its files by their names, with / between the parts."""

SEAL = "file.json"


def _in_any_case(path: Path) -> Path:
    if path.exists() or path.parent == path:
        return path
    parent = _in_any_case(path.parent)
    names = sorted(os.listdir(parent)) if parent.is_dir() else []
    return parent / next((name for name in names if name.lower() == path.name.lower()), path.name)


def _names_in(root: Path, deep: bool) -> list[str]:
    try:
        paths = sorted(root.iterdir())
        paths = sorted(root.rglob("*")) if deep else paths
    except OSError as cause:
        raise FileAccessError(str(cause.strerror), Code.IO, filename=str(root)) from cause
    return [path.relative_to(root).as_posix() for path in paths if not path.is_dir()]


def _read(path: Path, limit: int) -> bytes | tuple[Code, str]:
    """The bytes, or why there are none."""
    try:
        path = _in_any_case(path)
        if not path.is_file():
            return (Code.IO, "it is not an ordinary file") if path.exists() else (Code.PATH, "")
        if path.stat().st_size > limit:
            return (
                Code.LIMIT,
                f"it is larger than {limit} bytes; PODFMT_OPTION_MAX_INPUT raises that",
            )
        return path.read_bytes()
    except OSError as cause:
        return Code.IO, f"it cannot be read: {cause.strerror}"


def open_folder(task: Task, source: Folder, *, depth: int = 0) -> _library.Folder:
    """For the task's call. Of a folder on the disk it lists nothing, or with `depth` 1 its own
    files, or with 2 all under it. It reads a file when the library asks."""
    _library.exchange()
    context = c.Context()
    _library.lib.podfmt_options_get_context(task.options, context)

    def fetch(name: bytes, data: Any, size: Any, error: Any) -> int:
        if isinstance(source, Mapping):
            given = source.get(os.fsdecode(name))
            found = (Code.PATH, "") if given is None else frozen(given)
        else:
            found = _read(Path(source, os.fsdecode(name)), context.max_input)
        if isinstance(found, tuple):
            error.contents.message = found[1].encode(errors="replace")
            return int(found[0])
        task.kept.append(found)
        data[0], size[0] = address_of(found) if found else None, len(found)
        return 0

    callback = Callback(_library.FetchFn, fetch)
    task.callbacks.append(callback)
    folder: _library.Folder = call("folder_new", callback._as_parameter_, None, task.options)
    task.kept.append(folder)
    names: Iterable[str] = ()
    if isinstance(source, Mapping):
        names = source
    elif depth:
        names = _names_in(Path(source), depth > 1)
    for name in names:
        call("folder_put", folder, c_filename(name), None, 0)
    return folder


def contents(folder: _library.Folder) -> dict[str, bytes]:
    files, data, size = {}, ctypes.c_void_p(), ctypes.c_size_t()
    names = (_library.exchange().podfmt_folder_name(folder, i) for i in itertools.count())
    for name in itertools.takewhile(bool, names):
        call("folder_get", folder, name, data, size)
        files[os.fsdecode(name)] = ctypes.string_at(data, size.value)
    return files


def write_folder(files: Mapping[str, bytes], folder: str | os.PathLike[str], force: bool) -> None:
    """file.json goes first and comes last, so that a folder that was cut short has none."""
    paths = {Path(folder, name): data for name, data in files.items()}
    for path in paths:
        if path.exists() and not force:
            message = "it exists already; force=True replaces it"
            raise FileAccessError(message, Code.IO, filename=str(path))
    if SEAL in files:
        Path(folder, SEAL).unlink(missing_ok=True)
    for path in sorted(paths, key=lambda path: path.name == SEAL):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(paths[path])
