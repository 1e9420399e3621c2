"""What the library knows of kinds, names, fields and layers."""

import ctypes
import enum
import os
from dataclasses import dataclass
from typing import Any

from . import _structs as c
from ._convert import KINDS, field_of, number_of, record
from ._library import lib
from ._records import Field
from ._sources import c_filename


class Traits(enum.IntFlag):
    """What a kind of file is and can do."""

    POD = 1 << 0
    """Of POD; otherwise of Live for Speed."""
    CAR = 1 << 1
    COURSE = 1 << 2
    """A track, or what lies on one."""
    SHEET = 1 << 3
    """It is drawn as a sheet of its pictures."""
    VERSIONS = 1 << 4
    BODY_SETS = 1 << 5
    LAYERS = 1 << 6
    TAKES_MODELS = 1 << 7
    """A changed model can go back into it."""


@dataclass(frozen=True, slots=True)
class KindInfo:
    """`title` and `group` are for people. `extension` is ".BV" where the version follows."""

    title: str
    group: str
    extension: str
    traits: Traits


@dataclass(frozen=True, slots=True)
class NameInfo:
    """What a file's name claims. All versions of one POD car or track have the same `family`."""

    kind: str | None
    version: int | None
    bits: int | None
    family: str


@dataclass(frozen=True, slots=True)
class FieldInfo:
    """What to show a person of a field, or "": an item's name, a label, a unit and a hint."""

    item_name: str
    label: str
    unit: str
    hint: str


CHANGES = ("value", "added", "removed", "summary", "layout")


@dataclass(frozen=True, slots=True)
class Difference:
    """`change` is "value", "added", "removed", "summary" or "layout", and `text` is for people.

    The two fields are there for a single number or text. `count` is of items, bytes or pixels.
    """

    change: str
    old_path: str
    new_path: str
    text: str
    count: int
    old_field: Field | None
    new_field: Field | None


def about_kind(kind: str) -> KindInfo:
    """What one of `KINDS` is."""
    raw = lib.podfmt_about_kind(number_of(kind, KINDS, "kind")).contents
    return record(KindInfo, raw, traits=Traits(raw.traits))


def about_name(name: str | os.PathLike[str]) -> NameInfo:
    """What a name such as "arc.bv4" says of its file."""
    raw = c.NameInfo()
    lib.podfmt_about_name(c_filename(name), ctypes.byref(raw))
    return NameInfo(
        KINDS.get(raw.kind), raw.version or None, raw.bits or None, os.fsdecode(raw.family)
    )


def difference_of(pointer: Any) -> Difference:
    raw = pointer.contents
    old, new = (
        field_of(each.contents) if each else None for each in (raw.old_field, raw.new_field)
    )
    change = CHANGES[raw.change] if raw.change < len(CHANGES) else "other"
    return record(Difference, raw, change=change, old_field=old, new_field=new)
