"""RGBA pictures, and their files."""

import ctypes
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _structs as c
from ._arrays import Bytes, address_of, copied, packed
from ._calls import c_text, call, fit, written
from ._convert import record
from ._errors import Code, Error
from ._sources import frozen


@dataclass(frozen=True, slots=True)
class Image:
    """`rgba` is bytes in the shape (height, width, 4). `path` is as `File.picture` takes it.

    Jupyter shows it, and `numpy.asarray` and Pillow's `Image.fromarray` take it.
    """

    name: str
    path: str
    width: int
    height: int
    rgba: memoryview = field(repr=False)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        shape, strides = (self.height, self.width, 4), (4 * self.width, 4, 1)
        return {
            "version": 3,
            "typestr": "|u1",
            "shape": shape,
            "strides": strides,
            "data": self.rgba,
        }

    def tobytes(self) -> bytes:
        """The pixels, in rows from the top."""
        return packed(self.rgba, "B", 4, "the pixels")

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        kept: list[object] = []
        raw = c_image(self, kept)
        return written(lambda write: call("write_picture", raw, write, None, None))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG."""
        Path(path).write_bytes(self.png())

    def _repr_png_(self) -> bytes:
        return self.png()


def image_of(raw: c.Image) -> Image:
    return record(Image, raw, rgba=copied(raw.rgba, "B", raw.height, raw.width, 4))


def owned_image(handle: Any) -> Image:
    """A copy of what a handle points to."""
    return image_of(c.Image.from_address(handle.value))


def c_image(image: Image, kept: list[object]) -> c.Image:
    """It points into what this adds to `kept`."""
    pixels = image.tobytes()
    width, height = (fit(side, ctypes.c_uint32, "a side") for side in (image.width, image.height))
    if len(pixels) != width * height * 4:
        raise Error(f"an image of {width} x {height} cannot have {len(pixels)} bytes", Code.VALUE)
    kept.append(pixels)
    names = (c_text(text, "an image's name") for text in (image.name, image.path))
    return c.Image(*names, address_of(pixels) if pixels else None, width, height)


def read_picture(source: str | os.PathLike[str] | Bytes) -> Image:
    """Decodes a PNG, JPEG, TGA, BMP or DDS, from a path or from bytes."""
    if isinstance(source, str | os.PathLike):
        data, name = Path(source).read_bytes(), os.fsdecode(source)
    else:
        data, name = frozen(source), None
    return owned_image(call("read_picture", data, len(data), None, filename=name))
