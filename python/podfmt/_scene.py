"""Any model of either game as nodes, triangles, materials and RGBA pictures."""

import contextlib
import ctypes
import dataclasses
import enum
import functools
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _library
from . import _structs as c
from ._access import Access
from ._arrays import ArrayLike, address_of, copied, flat, packed, rows
from ._calls import c_text, call, collect, fit
from ._convert import KINDS, number_of, plain, record
from ._errors import Code, Error, FileWarning, PathError, warning_of
from ._image import Image, c_image, image_of
from ._library import lib
from ._records import FaceFlags, Shading

ROLES = {
    0: "body",
    1: "wheel",
    2: "ground",
    3: "prop",
    4: "animated",
    16: "start",
    17: "reverse-start",
    18: "checkpoint",
    19: "line",
    20: "reverse-checkpoint",
    21: "reverse-line",
    22: "trail",
    23: "hidden",
    24: "light",
    25: "speaker",
    26: "repair",
    27: "proxy",
    28: "shadow",
}
FIRST_MARKER = 16
MARKERS = ("marker", *(name for number, name in ROLES.items() if number >= FIRST_MARKER))
SET_ALL_SETS = 1
IDENTITY = ((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0))

# A node's arrays: the struct code, the width of a row, and what it has a row for.
_ARRAYS = {
    "positions": ("f", 3, "vertex_count"),
    "normals": ("f", 3, "vertex_count"),
    "uvs": ("f", 2, "vertex_count"),
    "colors": ("f", 3, "vertex_count"),
    "indices": ("I", 3, "triangle_count"),
    "materials": ("I", 1, "triangle_count"),
    "faces": ("I", 1, "triangle_count"),
}


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Node:
    """A named mesh. Its arrays are read-only memoryviews, which numpy takes without a copy.

    For each vertex there is a row of 32-bit floats in `positions`, `normals`, `uvs` (v runs down)
    and `colors` (to multiply by). For each triangle there is a row of `indices`, one of `materials`
    to index the scene's, and one of `faces`: the stored face that it came from. In a scene's node,
    only `colors` can be None; in that of a model, the normals, uvs and faces can be empty.

    `transform` is three rows of x, y, z and a translation, from the node to the scene. `path` is
    the record that it came from, and `layer` is None outside a VOB.

    For `File.set_node`, make one from any arrays, or change one with `replace`.
    """

    name: str
    positions: "memoryview[float]"
    indices: memoryview
    materials: memoryview
    normals: "memoryview[float]"
    uvs: "memoryview[float]"
    colors: "memoryview[float] | None"
    faces: memoryview
    transform: tuple[tuple[float, ...], ...]
    layer: int | None
    role: str
    path: str

    def __init__(
        self,
        name: str,
        positions: ArrayLike,
        indices: ArrayLike,
        materials: ArrayLike | None = None,
        *,
        normals: ArrayLike = (),
        uvs: ArrayLike = (),
        colors: ArrayLike | None = None,
        faces: ArrayLike = (),
        transform: ArrayLike = IDENTITY,
        layer: int | None = None,
        role: str = "body",
        path: str = "",
    ) -> None:
        """Without `materials`, every triangle has the first. Normals and uvs may be empty."""
        members: dict[str, Any] = {"name": name, "layer": layer, "role": role, "path": path}
        members |= {"positions": positions, "normals": normals, "uvs": uvs, "colors": colors}
        members |= {"indices": indices, "materials": materials, "faces": faces}
        for key, (code, width, _) in _ARRAYS.items():
            if key == "materials" and materials is None:
                members[key] = [0] * len(members["indices"])
            if members[key] is not None or key != "colors":
                members[key] = rows(members[key], code, width, key)
        numbers = [float(number) for number in flat(transform, 4, "the transform")]
        if len(numbers) not in (12, 16):
            raise Error("a transform has 3 or 4 rows of 4 numbers", Code.VALUE)
        members["transform"] = tuple(tuple(numbers[row : row + 4]) for row in (0, 4, 8))
        self.__dict__.update(members)

    @property
    def is_marker(self) -> bool:
        """Whether the game draws nothing of it: a start slot, a checkpoint, an opponents' line."""
        return self.role in MARKERS

    def replace(self, **changes: Any) -> "Node":
        """A copy with other members, such as `node.replace(positions=array)`."""
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        return f"<podfmt.Node {self.name}: {self.role}, {len(self.indices)} triangles>"


class MaterialFlags(enum.IntFlag):
    """How a material is drawn."""

    SMOOTH = 1 << 0
    """The normals differ across a face."""
    TWO_SIDED = 1 << 1
    CUTOUT = 1 << 2
    """Texels whose alpha is 0 are not drawn."""
    BLEND = 1 << 3
    """Glass: mixed with what is behind it by the color's alpha."""
    UNLIT = 1 << 4
    """The light is already in the colors."""
    SKIN = 1 << 5
    """The uvs are on a VOB's paint skin, which you supply."""


@dataclass(frozen=True, slots=True)
class Material:
    """`color` is sRGB and alpha, from 0 to 1. `image` indexes the scene's images.

    `texture` is the file that a VOB names. `shading` and `face_flags` are those of POD's faces.
    """

    name: str
    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    image: int | None = None
    flags: MaterialFlags = field(default=MaterialFlags(0))
    texture: str = ""
    shading: Shading = Shading.FLAT
    face_flags: FaceFlags = field(default=FaceFlags(0))


class Scene:
    """A model in one frame: +z forward, +x left, +y up, in meters, faces anticlockwise.

    Every index is in range and every number is finite. It does not change with its file, and
    outlives it. `warnings` say what could not be shown as it is stored.
    """

    nodes: tuple[Node, ...]
    materials: tuple[Material, ...]
    images: tuple[Image, ...]
    warnings: tuple[FileWarning, ...]

    def __init__(self, access: Access | None, handle: _library.Scene) -> None:
        """Use `File.scene`, `read_model` or `compose`."""
        self._made_from = access and access.identity
        self._handle = handle
        array = functools.cache(copied)  # nodes that place the same model share their arrays
        self.nodes = tuple(_node_of(raw, array) for raw in self._all("nodes"))
        self.materials = tuple(map(_material_of, self._all("materials")))
        self.images = tuple(map(image_of, self._all("images")))
        self.warnings = tuple(map(warning_of, self._all("warnings")))

    def _all(self, what: str) -> list[Any]:
        count = ctypes.c_size_t()
        items = getattr(lib, f"podfmt_scene_{what}")(self._handle, count)
        return [items[index] for index in range(count.value)]

    def node(self, name: str) -> Node:
        """The node of that name. Raises `PathError` if there is none."""
        for node in self.nodes:
            if node.name == name:
                return node
        names = ", ".join(node.name for node in self.nodes[:40])
        more = ", ..." if len(self.nodes) > 40 else ""
        raise PathError(f"there is no node {name!r}; the scene has: {names}{more}", Code.PATH)

    def __repr__(self) -> str:
        triangles = sum(len(node.indices) for node in self.nodes)
        return f"<podfmt.Scene: {len(self.nodes)} nodes, {triangles} triangles>"


def _node_of(raw: c.Node, array: Any) -> Node:
    node = object.__new__(Node)  # the arrays need no checking, and stay shared
    for name, (code, width, count) in _ARRAYS.items():
        length = getattr(raw, count) if getattr(raw, name) else 0
        shape = (length, width) if width > 1 else (length,)
        absent = name == "colors" and not raw.colors
        # A view of its own, which nobody else can release.
        node.__dict__[name] = None if absent else array(getattr(raw, name), code, *shape)[:]
    node.__dict__.update(
        {name: plain(getattr(raw, name)) for name in ("name", "path", "transform")}
    )
    role = ROLES.get(
        raw.role, "marker" if raw.role >= FIRST_MARKER else "other"
    )  # of a newer library
    node.__dict__.update(role=role, layer=raw.layer if raw.layer >= 0 else None)
    return node


def _material_of(raw: c.Material) -> Material:
    return record(
        Material,
        raw,
        image=raw.image if raw.image >= 0 else None,
        flags=MaterialFlags(raw.flags),
        shading=Shading(raw.shading),
        face_flags=FaceFlags(raw.face_flags),
    )


def _c_node(node: Node, arrays: dict[str, bytes]) -> c.Node:
    """It points into `arrays`, which this fills."""
    raw = c.Node(name=c_text(node.name, "a node's name"))
    raw.layer = -1 if node.layer is None else fit(node.layer, ctypes.c_int32, "the layer")
    raw.transform = tuple(map(tuple, node.transform))
    for name, (code, width, count) in _ARRAYS.items():
        if name == "faces" or getattr(node, name) is None:
            continue
        arrays[name] = data = packed(getattr(node, name), code, width, name)
        length = len(data) // 4 // width
        if name in ("positions", "indices"):
            setattr(raw, count, fit(length, ctypes.c_uint32, "a count"))
        elif length != getattr(raw, count) and (length or name == "materials"):
            wanted = f"{getattr(raw, count)}, one for each {count.removesuffix('_count')}"
            raise Error(f"{node.name} has {length} {name}, and needs {wanted}", Code.VALUE)
        setattr(raw, name, address_of(data) if data else None)
    return raw


def _c_material(material: Material) -> c.Material:
    image = -1 if material.image is None else fit(material.image, ctypes.c_int32, "an image")
    names = (c_text(text, "a material's name") for text in (material.name, material.texture))
    flags = (material.flags, material.shading, material.face_flags)
    return c.Material(*names, tuple(material.color), image, *flags)


def handle_of(scene: Scene, made_from: Access | None = None) -> _library.Scene:
    if not isinstance(scene, Scene):
        raise TypeError(f"expected a Scene, not {type(scene).__name__}")
    if scene._handle.freed:
        raise Error("the scene has been collected")
    if made_from and scene._made_from is not made_from.identity:
        raise Error("the scene was made from another file")
    return scene._handle


def compose(
    nodes: Iterable[Node],
    materials: Iterable[Material] = (Material(""),),
    images: Iterable[Image] = (),
    *,
    kind: str | None = None,
) -> Scene:
    """A scene of your own parts, for `make`, `File.set_scene` or a `Stage` to draw as `kind`.

    A node with positions and no indices is a line through them; with neither, it is a place.
    """
    kept: list[object] = []
    roles = {name: number for number, name in ROLES.items()}

    def c_node(node: Node) -> c.Node:
        arrays: dict[str, bytes] = {}
        kept.append(arrays)
        raw = _c_node(node, arrays)
        raw.path, raw.role = c_text(node.path, "a node's path"), roles.get(node.role, 0)
        return raw

    lists: tuple[tuple[Any, list[Any]], ...] = (
        (c.Node, [c_node(node) for node in nodes]),
        (c.Material, [_c_material(material) for material in materials]),
        (c.Image, [c_image(image, kept) for image in images]),
    )
    arrays = [(structure * len(items))(*items) for structure, items in lists]
    parts = c.SceneParts(*arrays, *map(len, arrays), number_of(kind, KINDS, "kind") if kind else 0)
    with contextlib.suppress(ImportError):  # `make` says so if it must simplify, and cannot
        parts.simplify = ctypes.cast(_library.exchange().podfmt_simplify, ctypes.c_void_p)
    return Scene(None, call("scene_compose", parts, None))


def set_node(
    access: Access, scene: Scene, node: Node, materials: Iterable[Material] | None, all_sets: bool
) -> bool:
    if not isinstance(scene, Scene) or not isinstance(node, Node):
        raise TypeError("set_node takes a Scene, and then a Node")
    handle = handle_of(scene, access)
    arrays: dict[str, bytes] = {}
    raw, changed = _c_node(node, arrays), ctypes.c_int32()
    own = [_c_material(material) for material in (materials or scene.materials)]
    arguments = (handle, raw, (c.Material * len(own))(*own), len(own))
    told: Sequence[FileWarning] = collect(
        _library.WarningFn,
        lambda warning: warning_of(warning.contents),
        lambda warn: access.call(
            "set_node", *arguments, SET_ALL_SETS if all_sets else 0, warn, None, changed
        ),
    )
    for warning in told:
        warnings.warn(warning, stacklevel=3)
    return bool(changed.value)
