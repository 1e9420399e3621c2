"""A file's fields as mappings and sequences."""

import ctypes
import math
import operator
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, overload

from . import _library
from . import _structs as c
from ._about import FieldInfo
from ._access import Access
from ._arrays import ArrayLike, shaped
from ._calls import c_text, call, collect, fit
from ._convert import field_of, record
from ._errors import Code, Error, PathError
from ._library import lib
from ._records import Field

ITSELF, MEMBERS, LEAVES, ALL = range(4)


class Chars(str):
    """The text of a "chars" field that has junk after its NUL, with all its bytes."""

    stored: bytes


def c_path(path: str) -> bytes:
    return c_text(path, "a path")


def visit(access: Access, path: str, depth: int) -> list[Field]:
    return collect(
        _library.FieldFn,
        lambda raw: field_of(raw.contents),
        lambda callback: access.call("visit", c_path(path), depth, callback, None),
    )


def _live(access: Access, field: Field) -> Any:
    group = {"record": Record, "list": List}.get(field.type)
    return group(access, field.path) if group else field.value


def _get(access: Access, path: str) -> Any:
    # Most fields are numbers, and these two calls are much cheaper than one with a callback.
    def number(handle: _library.File) -> int | float | None:
        integer, real = ctypes.c_int64(), ctypes.c_double()
        if lib.podfmt_get_int(handle, encoded, integer, None) == 0:
            return integer.value
        return real.value if lib.podfmt_get_real(handle, encoded, real, None) == 0 else None

    encoded = c_path(path)
    value = access.run(number)
    return _live(access, visit(access, path, ITSELF)[0]) if value is None else value


def _name(field: Field) -> str:
    return field.path.rpartition(".")[2]


def _copy(access: Access, field: Field) -> Any:
    if field.type == "record":
        return Record(access, field.path).to_dict()
    if field.type == "list":
        return List(access, field.path).to_list()
    if field.derived:
        return None
    if isinstance(field.value, float) and math.isnan(field.value):
        return struct.pack("<I", field.stored)
    if isinstance(field.stored, bytes) and b"\0" in field.stored.rstrip(b"\0"):
        text = Chars(field.value)
        text.stored = field.stored
        return text
    return field.value


def detached(value: Any) -> Any:
    """`value` as plain data, which an edit of the file that it came from cannot change."""
    if isinstance(value, Record | List):
        value._refuse_if_displaced()
        return value.to_dict() if isinstance(value, Record) else value.to_list()
    if isinstance(value, Mapping):
        return {name: detached(member) for name, member in value.items()}
    if isinstance(value, str | bytes):
        return value
    if isinstance(value, bytearray):
        return bytes(value)
    if hasattr(value, "tolist"):
        is_bytes = isinstance(value, memoryview) and value.format == "B" and value.ndim == 1
        return value.tobytes() if is_bytes else value.tolist()
    return [detached(item) for item in value] if isinstance(value, Iterable) else value


def _set(access: Access, path: str, value: Any) -> None:
    """`value` is detached. None in a dict or a list leaves that field to the library."""
    if isinstance(value, dict):
        for name, member in value.items():
            if member is not None:
                _set(access, _join(path, name), member)
    elif isinstance(value, list):
        items = List(access, path)
        items.resize(len(value))
        for index, item in enumerate(value):
            if item is not None:
                _set(access, f"{path}[{index}]", item)
    elif isinstance(value, str):
        access.call("set_text", c_path(path), c_text(value, path))
    elif isinstance(value, bytes):
        access.call("set_bytes", c_path(path), value, len(value))
    else:
        access.call("set_real", c_path(path), as_real(value, path))


def _count(access: Access, name: str, path: str, *arguments: Any) -> int:
    count = ctypes.c_size_t()
    access.call(name, c_path(path), *arguments, count)
    return count.value


def _set_numbers(access: Access, path: str, numbers: list[Any]) -> None:
    reals = (ctypes.c_double * len(numbers))(*(as_real(number, path) for number in numbers))
    access.call("set_numbers", c_path(path), reals, len(reals))


def _fills_a_row(access: Access, path: str, value: Any) -> bool:
    """Whether it has a number for each item of a list of numbers, so that one call sets them."""
    return (
        isinstance(value, list)
        and all(isinstance(item, int | float) for item in value)
        and len(value) == _count(access, "get_count", path) > 0
        and len(value) == _count(access, "get_numbers", path, None, 0)
    )


def _assign(access: Access, path: str, value: Any) -> None:
    plain = detached(value)
    if _fills_a_row(access, path, plain):
        _set_numbers(access, path, plain)
    elif isinstance(plain, dict | list):
        with access.all_or_nothing():
            _set(access, path, plain)
    else:
        _set(access, path, plain)
    if isinstance(value, _Group):
        access.displace(path)


def _flattened(values: Any) -> Iterator[Any]:
    for value in values:
        yield from _flattened(value) if isinstance(value, list) else [value]


def as_real(value: Any, path: str) -> float:
    """No field has more than 32 bits, so a float holds every value of each."""
    if not hasattr(value, "__float__"):
        raise TypeError(f"{path} cannot be set to a {type(value).__name__}")
    try:
        return float(value)
    except OverflowError as cause:
        raise Error(f"{path} cannot hold so large a number", Code.VALUE, path) from cause


def _join(path: str, name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a field is named by a str, not {type(name).__name__}")
    return f"{path}.{name}" if path and name else path or name


class _Group:
    def __init__(self, access: Access, path: str) -> None:
        self._access = access
        self._path = path
        self._age = access.displacements

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"{name} cannot be set; a field is set as an item: x[{name!r}] =")
        super().__setattr__(name, value)

    def _refuse_if_displaced(self) -> None:
        """In `a[0], a[1] = a[1], a[0]`, the second value no longer has what was meant."""
        if self._access.was_displaced(self._path, self._age):
            raise Error(
                f"{self._path} may hold something else than when you took it; to swap or move "
                "items, copy them first with to_dict(), to_list() or pop()"
            )

    @property
    def path(self) -> str:
        """Where it is in the file. It shows what is there now, also after an edit."""
        return self._path

    def fields(self) -> list[Field]:
        """Each number, text and run of bytes under it, in the file's order."""
        return visit(self._access, self._path, LEAVES)

    def numbers(self) -> "memoryview[float]":
        """All the numbers under it, in the order of `fields`, as doubles."""

        def get(handle: _library.File) -> bytes:
            count = ctypes.c_size_t()
            call("get_numbers", handle, c_path(self._path), None, 0, count)
            reals = (ctypes.c_double * count.value)()
            call("get_numbers", handle, c_path(self._path), reals, len(reals), count)
            return bytes(reals)

        data = self._access.run(get)
        return shaped(data, "d", len(data) // 8)

    def set_numbers(self, numbers: ArrayLike) -> None:
        """Sets all that `numbers` gives, from an array of any shape: all of them, or none."""
        _set_numbers(self._access, self._path, list(_flattened(detached(numbers))))

    def about(self, path: str = "") -> FieldInfo:
        """What to call it, or what lies at `path` under it, for a person."""
        raw = c.FieldInfo()
        whole = self._path + path if path[:1] == "[" else _join(self._path, path)
        self._access.call("about_field", c_path(whole), raw)
        return record(FieldInfo, raw)

    def __reduce__(self) -> NoReturn:
        """A shallow copy would go on editing the original."""
        raise TypeError("copy fields with to_dict() or to_list(), and a file with copy()")

    def _members(self) -> list[Field]:
        return visit(self._access, self._path, MEMBERS)


class Record(_Group, Mapping[str, Any]):
    """A record of a file, as a mapping from its members' names. Any path under it is a key too.

    A value is an int, a float, a str, bytes, a `Record` or a `List`. Assigning edits the file. A
    dict sets the members that it has, and a list also the length. If one of them is refused,
    nothing changes.
    """

    def __getitem__(self, path: str) -> Any:
        return _get(self._access, _join(self._path, path))

    def __setitem__(self, path: str, value: Any) -> None:
        _assign(self._access, _join(self._path, path), value)

    def __delitem__(self, path: str) -> None:
        """Removes an item of a list, as in `del file["entries[2]"]`."""
        items, _, index = visit(self._access, _join(self._path, path), ITSELF)[0].path.rpartition(
            "["
        )
        if not index.endswith("]"):
            raise Error(f"{path} is not an item of a list, so it cannot be removed", Code.VALUE)
        del List(self._access, items)[int(index[:-1])]

    def __contains__(self, path: object) -> bool:
        try:
            return isinstance(path, str) and self[path] is not None
        except PathError:
            return False

    def has(self, path: str) -> bool:
        """As `in`, but a path that no file of this kind has is a typo, and raises `PathError`."""
        exists = ctypes.c_int()
        self._access.call("has", c_path(_join(self._path, path)), exists)
        return bool(exists.value)

    def __iter__(self) -> Iterator[str]:
        return map(_name, self._members())

    def __len__(self) -> int:
        return len(self._members())

    def __repr__(self) -> str:
        if self._access.handle is None:
            return f"<podfmt.Record {self._path} of a closed file>"
        return f"<podfmt.Record {self._path}: {', '.join(self)}>"

    def to_dict(self) -> dict[str, Any]:
        """A copy in dicts and lists, from which `build` makes the same bytes.

        A count, a size or an offset that the library works out is left out, or None in a list. A
        NaN is its four bytes.
        """
        members = ((_name(field), _copy(self._access, field)) for field in self._members())
        return {name: value for name, value in members if value is not None}


class List(_Group, Sequence[Any]):
    """A list of a file, with values as in a `Record`.

    Lists that share a count, such as vertices and normals, grow and shrink together. Indexes that
    are stored elsewhere are renumbered only by `splice`.
    """

    def __len__(self) -> int:
        return _count(self._access, "get_count", self._path)

    def _place(self, index: int) -> int:
        index, count = operator.index(index), len(self)
        if not -count <= index < count:
            raise IndexError(f"{self._path} has {count} items, and none at {index}")
        return index % count

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return _get(self._access, f"{self._path}[{self._place(index)}]")

    def __setitem__(self, index: int, value: Any) -> None:
        _assign(self._access, f"{self._path}[{self._place(index)}]", value)

    def __delitem__(self, index: int | slice) -> None:
        if not isinstance(index, slice):
            self._splice("remove", self._place(index), 1)
            return
        places = range(len(self))[index]
        if places and places.step == 1:
            self._splice("remove", places.start, len(places))
            return
        for place in sorted(places, reverse=True):
            self._splice("remove", place, 1)

    def __iter__(self) -> Iterator[Any]:
        return (_live(self._access, field) for field in self._members())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, List | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        if self._access.handle is None:
            return f"<podfmt.List {self._path} of a closed file>"
        count = len(self)
        is_short = count <= 16 and not any(isinstance(item, _Group) for item in self)
        return f"<podfmt.List {self._path}: {list(self) if is_short else f'{count} items'}>"

    def _splice(self, how: str, index: int, count: int) -> None:
        moves_items = how == "remove" or index < len(self)
        self._access.call(how, c_path(self._path), index, fit(count, ctypes.c_size_t, "a count"))
        if moves_items:
            self._access.displace(f"{self._path}[")

    def splice(self, index: int, removed: int = 0, inserted: int = 0) -> None:
        """Removes items at `index` and inserts blank ones, so that all indexes still hold.

        What goes with the sectors moves with them. Removing what is still used raises `Error`.
        """
        counts = (fit(count, ctypes.c_size_t, "a count") for count in (index, removed, inserted))
        self._access.call("splice", c_path(self._path), *counts)
        self._access.displace("")

    def insert(self, index: int, value: Any = None) -> Any:
        """Inserts an item before `index` and returns it. It is blank, but for what `value` sets.

        If it cannot hold `value`, it is removed again.
        """
        value, place = detached(value), slice(index, None).indices(len(self))[0]
        self._splice("insert", place, 1)
        try:
            if value is not None:
                _set(self._access, f"{self._path}[{place}]", value)
        except BaseException:
            self._splice("remove", place, 1)
            raise
        return self[place]

    def append(self, value: Any = None) -> Any:
        """As `insert`, at the end."""
        return self.insert(len(self), value)

    def pop(self, index: int = -1) -> Any:
        """Removes an item, and returns a copy of it."""
        value = detached(self[index])
        del self[index]
        return value

    def resize(self, count: int) -> None:
        """Cuts the list to `count` items, or adds blank ones."""
        count, old = fit(count, ctypes.c_size_t, "a count"), len(self)
        if count != old:
            self._splice("insert" if count > old else "remove", min(count, old), abs(count - old))

    def to_list(self) -> list[Any]:
        """A copy, as by `Record.to_dict`."""
        return [_copy(self._access, field) for field in self._members()]
