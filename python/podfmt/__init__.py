"""Reads and writes the files of POD: Planet of Death and of Live for Speed.

    car = podfmt.load("SCORP.BV4")
    car["params.wheels[0].radius"] = 0.55
    car.save("FAST.BV4")

`load` gives a `File` to edit, `File.scene` gives its triangles and pictures whatever its format,
and `stream` reads a file through callbacks without loading it. All that `pod-viewer` does is
here too: `File.draw`, `File.export`, `import_folder`, `make` and the rest.
"""

from . import _convert, _library
from ._about import Difference, FieldInfo, KindInfo, NameInfo, Traits, about_kind, about_name
from ._arrays import ArrayLike
from ._build import build, new
from ._container import Cipher, unwrap, wrap
from ._errors import Code, Error, FileAccessError, FileWarning, PathError, Stop
from ._fields import List, Record
from ._file import File, detect, load
from ._folders import Folder
from ._image import Image, read_picture
from ._making import Made, import_folder, make, read_model
from ._records import (
    Entry,
    Face,
    FaceFlags,
    Field,
    Layout,
    Picture,
    Placement,
    Pose,
    PthNode,
    Shading,
    SmxPoint,
    SmxTriangle,
    Sound,
    String,
    VobObject,
    VobPoint,
    VobTriangle,
    Wheel,
)
from ._scene import Material, MaterialFlags, Node, Scene, compose
from ._sources import Source
from ._stage import Camera, Ground, Stage
from ._stream import stream
from ._task import Message

__version__: str = _library.version
"""The version of the library that is running."""

KINDS: tuple[str, ...] = tuple(_convert.KINDS.values())
"""Every kind of file, as `File.kind` and `detect` name them."""

__all__ = [
    "KINDS",
    "ArrayLike",
    "Camera",
    "Cipher",
    "Code",
    "Difference",
    "Entry",
    "Error",
    "Face",
    "FaceFlags",
    "Field",
    "FieldInfo",
    "File",
    "FileAccessError",
    "FileWarning",
    "Folder",
    "Ground",
    "Image",
    "KindInfo",
    "Layout",
    "List",
    "Made",
    "Material",
    "MaterialFlags",
    "Message",
    "NameInfo",
    "Node",
    "PathError",
    "Picture",
    "Placement",
    "Pose",
    "PthNode",
    "Record",
    "Scene",
    "Shading",
    "SmxPoint",
    "SmxTriangle",
    "Sound",
    "Source",
    "Stage",
    "Stop",
    "String",
    "Traits",
    "VobObject",
    "VobPoint",
    "VobTriangle",
    "Wheel",
    "about_kind",
    "about_name",
    "build",
    "compose",
    "detect",
    "import_folder",
    "load",
    "make",
    "new",
    "read_model",
    "read_picture",
    "stream",
    "unwrap",
    "wrap",
]
