"""Making a file: an empty one, or one from plain data."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from . import _library
from . import _structs as c
from ._calls import Callback, call, make_options
from ._convert import c_layout, plain
from ._errors import FileWarning
from ._fields import Chars, as_real, detached
from ._file import File
from ._records import Layout

GIVES_NUMBER, GIVES_TEXT, GIVES_BYTES, GIVES_LIST, GIVES_RECORD = (1 << bit for bit in range(5))
_Asked = set[tuple[int, str]]  # a dict, by its id, and a key


def new(layout: Layout | str, *, max_memory: int | None = None) -> File:
    """The smallest valid file of a layout or a kind: zeros, and empty lists.

    A car or a track is of version 4 and the retail release, unless the layout says otherwise.
    """
    return File(call("file_new", c_layout(layout), make_options(max_memory=max_memory)))


def build(
    layout: Layout | str, fields: Mapping[str, Any], *, max_memory: int | None = None
) -> File:
    """A file from dicts and lists, as `File.to_dict` gives them. The layout is as for `new`.

    Counts, sizes and offsets are worked out unless you give them. Any other field that is missing
    raises `PathError`, and one that the layout does not have gives a `FileWarning`.
    """
    data = detached(fields)
    asked: _Asked = set()
    held: list[c.Value] = []  # owns the bytes that the library reads after `give` returns

    def give(field: Any, value: Any) -> None:
        path = plain(field.contents.path)
        held[:] = [_c_value(_look_up(data, path, asked), path)]
        value[0] = held[0]

    callback, options = Callback(_library.ValueFn, give), make_options(max_memory=max_memory)
    file = File(call("build", c_layout(layout), callback, None, options))
    for path in _not_asked(data, "", asked):
        if path not in file:
            message = f"{path} is no field of this {file.kind}, and is left out"
            warnings.warn(FileWarning(message, path), stacklevel=2)
    return file


def _not_asked(data: Any, path: str, asked: _Asked) -> Iterator[str]:
    if isinstance(data, list):
        for index, item in enumerate(data):
            if isinstance(item, dict | list):
                yield from _not_asked(item, f"{path}[{index}]", asked)
    elif isinstance(data, dict):
        for name, member in data.items():
            inner = f"{path}.{name}" if path else str(name)
            if (id(data), name) in asked:
                yield from _not_asked(member, inner, asked)
            else:
                yield inner


def _look_up(data: Any, path: str, asked: _Asked) -> Any:
    for name, index in re.findall(r"([^.\[\]]+)|\[(\d+)\]", path):
        if name and isinstance(data, dict):
            asked.add((id(data), name))
            data = data.get(name)
        elif index and isinstance(data, list) and int(index) < len(data):
            data = data[int(index)]
        else:
            return None
    return data


def _c_value(value: Any, path: str) -> c.Value:
    if value is None:
        return c.Value()
    if isinstance(value, dict):
        return c.Value(gives=GIVES_RECORD)
    if isinstance(value, list):
        return c.Value(gives=GIVES_LIST, size=len(value))
    if isinstance(value, bytes):
        return c.Value(gives=GIVES_BYTES, bytes=value, size=len(value))
    if not isinstance(value, str):
        return c.Value(gives=GIVES_NUMBER, number=as_real(value, path))
    text = value.encode(errors="surrogatepass")
    raw = c.Value(gives=GIVES_TEXT, text=text, text_size=len(text))
    if isinstance(value, Chars):
        raw.gives, raw.bytes, raw.size = GIVES_TEXT | GIVES_BYTES, value.stored, len(value.stored)
    return raw
