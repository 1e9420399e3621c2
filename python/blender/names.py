"""Which files the add-on takes, as the library names them."""

import string
from pathlib import Path

import bpy
import podfmt
from podfmt import Traits

MODELS = [
    kind for kind in podfmt.KINDS if podfmt.about_kind(kind).traits & (Traits.CAR | Traits.COURSE)
]
EXTENSIONS = [
    extension
    for kind in MODELS
    for version in ("", *string.digits)
    if podfmt.about_name("a" + (extension := podfmt.about_kind(kind).extension + version)).kind
    == kind
]
GLOB = ";".join(f"*{extension}" for extension in EXTENSIONS)


def traits_of(name: str | Path) -> Traits:
    """Those of the kind that a file's name claims."""
    kind = podfmt.about_name(name).kind
    return podfmt.about_kind(kind).traits if kind else Traits(0)


def path_of(text: str) -> Path:
    """Blender starts a path with // for the .blend's folder, and Windows pastes one in quotes."""
    return Path(bpy.path.abspath(text.strip('"'))).absolute()


def skin_beside(car: Path) -> Path:
    """Where a new car's skin goes, as with `pod-viewer new`."""
    return car.with_name(f"{car.stem}_skin.png")


def with_extension(text: str, extension: str) -> str:
    """The name as it is, if it claims a kind of file."""
    return text if podfmt.about_name(text).kind or not Path(text).name else text + extension
