"""A whole file in memory."""

import ctypes
import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from . import _convert as views
from . import _library, _reader, _scene
from . import _records as r
from . import _structs as c
from ._arrays import ArrayLike, Bytes, fixed, packed, palette_bytes
from ._calls import c_text, call, collect, fit, set_options, written
from ._convert import KINDS, ListView, RecordView, c_face, layout_of
from ._errors import Code, Error, FileWarning, warning_of
from ._fields import c_path
from ._folders import Folder
from ._library import lib
from ._modding import Modding, Place, access_of, give_textures, run_task
from ._scene import Material, Node, Scene
from ._sources import Source, Writable, c_filename, open_source
from ._task import Task

T = TypeVar("T")


class File(Modding):
    """A file of any kind, from `load`, `new` or `build`. Unedited, it is saved as it was loaded.

    It is the `Record` of all its fields: `car["params.wheels[0].radius"]`. The other methods give
    copies of what each format is about, which later edits leave alone. They raise `PathError` if
    nothing is at the path, and `Error` if something else is. An edit that fails changes nothing.

    `draw`, `export` and the other methods that take choices do so as keyword arguments, named after
    the command's options: `yaw=0.9`, `size=(800, 600)`. Their warnings go through Python's
    `warnings` and their notes to the logger "podfmt", unless `listen=` takes each `Message`.

    Any thread may use it; calls take turns. Closing it is optional, and frees its memory at once.
    """

    def __init__(self, handle: _library.File) -> None:
        """Use `load`, `new` or `build`."""
        if not isinstance(handle, _library.File):
            raise TypeError("a File comes from podfmt.load, podfmt.new or podfmt.build")
        super().__init__(handle)
        self._layout = layout_of(lib.podfmt_file_layout(handle).contents)

    # A file is equal only to itself, and so can be a key. Compare bytes(file) for the contents.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        words = (self.kind, self.version, self.release, "(closed)" if self.closed else None)
        return f"<podfmt.File {' '.join(str(word) for word in words if word)}>"

    @property
    def layout(self) -> r.Layout:
        """The kind, version and release together, as `new` and `build` take them."""
        return self._layout

    @property
    def kind(self) -> str:
        """Such as "car", "track", "sound-bank" or "vob"; see `KINDS`."""
        return self._layout.kind

    @property
    def version(self) -> int | None:
        """3 to 9 for a POD car or track."""
        return self._layout.version

    @property
    def release(self) -> str | None:
        """For a POD car or track: "retail", "oem" or "arcade"."""
        return self._layout.release

    @property
    def closed(self) -> bool:
        """Whether `close` was called."""
        return self._access.handle is None

    def close(self) -> None:
        """Frees the file without saving it. Using it, its records or its lists then raises."""
        self._access.handle = None

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __bytes__(self) -> bytes:
        return written(lambda write: self._access.call("save_stream", write, None))

    def save(self, target: str | os.PathLike[str] | Writable) -> None:
        """Writes to a binary file, or replaces the file at a path: whole, or not at all."""
        if isinstance(target, str | os.PathLike):
            self._access.call("save_path", c_filename(target), filename=os.fsdecode(target))
        elif isinstance(target, io.RawIOBase):  # one write may take only a part
            buffered = io.BufferedWriter(target)
            buffered.write(bytes(self))
            buffered.detach()
        else:
            target.write(bytes(self))

    def copy(self) -> "File":
        """A file that is saved as the same bytes and shares nothing with this one, as for undo."""
        other = File(self._access.call("file_copy", None))
        other._location = self._location
        return other

    @property
    def fault(self) -> Error | None:
        """Why reading stopped, in a file that `load(partial=True)` let through."""
        try:
            self._access.call("check_whole")
        except Error as error:
            if error.code != Code.DAMAGED:
                raise
            return error
        return None

    def check(self) -> list[FileWarning]:
        """What is odd but readable in the file as it is now, such as an index out of range."""
        return collect(
            _library.WarningFn,
            lambda warning: warning_of(warning.contents),
            lambda warn: self._access.call("check", warn, None),
        )

    def find(self, what: _library.ListName | _library.RecordName) -> list[str]:
        """Every path that the method of that name takes, but for empty lists.

        For instance: `[car.picture(path) for path in car.find("picture")]`.
        """
        known = (*_library.LISTS, *_library.RECORDS)
        if what not in known:
            raise Error(f"{what!r} cannot be found; these can: {', '.join(known)}")
        return _reader.find(self._access, what)

    def _list(self, view: ListView[T], path: str) -> T:
        def get(handle: _library.File) -> T:
            items, count = ctypes.c_void_p(), ctypes.c_size_t()
            call(f"get_{view.name}", handle, encoded, items, count)
            return view.convert(items.value, count.value)

        encoded = c_path(path)
        return self._access.run(get)

    def _record(self, view: RecordView[T], where: bytes | int) -> T:
        def get(handle: _library.File) -> T:
            raw = view.structure()
            call(f"get_{view.name}", handle, where, ctypes.byref(raw))
            return view.convert(raw)

        return self._access.run(get)

    # POD's cars and tracks

    def vertices(self, path: str) -> "memoryview[float]":
        """A mesh's vertices, such as "wheels[0].mesh.vertices", as doubles in rows of three."""
        return self._list(views.VERTICES, path)

    def normals(self, path: str) -> "memoryview[float]":
        """A mesh's "normals", one for each vertex, as doubles in rows of three."""
        return self._list(views.NORMALS, path)

    def faces(self, path: str) -> list[r.Face]:
        """A mesh's "faces"."""
        return self._list(views.FACES, path)

    def set_mesh(self, path: str, vertices: ArrayLike, faces: Iterable[r.Face]) -> None:
        """Replaces a mesh, such as "wheels[0].mesh". Works out its normals, counts and bounds."""
        points, own = fixed(vertices, "the vertices"), [c_face(face) for face in faces]
        arrays = (points, len(points) // 12, (c.Face * len(own))(*own), len(own))
        self._access.call("set_mesh", c_path(path), *arrays)

    def replace_mesh(
        self,
        path: str,
        vertices: ArrayLike,
        faces: Iterable[r.Face],
        *,
        normals: ArrayLike | None = None,
        face_normals: ArrayLike | None = None,
        brightness: ArrayLike | None = None,
    ) -> None:
        """As `set_mesh`, but what has not moved keeps its normals and light, unless given."""
        points, own = fixed(vertices, "the vertices"), [c_face(face) for face in faces]
        parts = c.MeshParts(points, len(points) // 12, (c.Face * len(own))(*own), len(own))
        for name, given, size in (
            ("normals", normals, len(points)),
            ("face_normals", face_normals, 12 * len(own)),
            ("brightness", brightness, len(points) // 12),
        ):
            if given is None:
                continue
            data = packed(given, "B", 1, name) if name == "brightness" else fixed(given, name)
            if len(data) != size:
                each = "face" if name == "face_normals" else "vertex"
                raise Error(f"{name} must have one item for each {each}", Code.VALUE, path)
            setattr(parts, name, data)
        self._access.call("replace_mesh", c_path(path), parts)

    def wheel(self, path: str) -> r.Wheel:
        """A car's "params.wheels[i]"."""
        return self._record(views.WHEEL, c_path(path))

    def placement(self, path: str) -> r.Placement:
        """A track's "scenery.global.items[i]", "animation.by_sector[s].items[i]" and the like."""
        return self._record(views.PLACEMENT, c_path(path))

    # POD's pictures, sounds, text and replays

    def picture(self, path: str) -> r.Picture:
        """A texture set's "pages[i]", "sky.lens_flare", "pictures[i]", or a still's "bitmap"."""
        return self._record(views.PICTURE, c_path(path))

    def set_picture(self, path: str, rgba: ArrayLike, palette: ArrayLike | None = None) -> None:
        """Repaints a picture from bytes, flat or in its shape (height, width, 4).

        Alpha is ignored. A pixel that kept its color keeps its bytes, and any other gets the
        nearest color that the picture has. `palette` stands in for the stored one, which stays.
        """
        old = self.picture(path)
        pixels, shape = packed(rgba, "B", 4, "the pixels"), tuple(getattr(rgba, "shape", ()))
        if len(pixels) != old.width * old.height * 4 or (len(shape) == 3 and shape[1] != old.width):
            wanted = f"{old.height} rows of {old.width} pixels of 4 bytes"
            raise Error(f"{path} takes {wanted}", Code.VALUE, path)
        colors = None if palette is None else palette_bytes(palette)
        self._access.call("set_picture", c_path(path), pixels, old.width, old.height, colors)

    def recover_palette(self, twin: "File") -> bytes:
        """256 x red, green, blue for an 8-bit car whose own are all 0, from its 16-bit version."""
        palette = ctypes.create_string_buffer(768)
        self._access.run_with(
            access_of(twin, "the twin"), lambda *cars: call("recover_palette", *cars, palette)
        )
        return palette.raw

    def sound(self, path: str) -> r.Sound:
        """A bank's "resources.items[i].variants[j]"."""
        return self._record(views.SOUND, c_path(path))

    def set_sound(self, path: str, pcm: ArrayLike) -> None:
        """Replaces a sound's samples with signed 16-bit integers. Its loop is cut to fit."""
        if isinstance(pcm, bytes | bytearray):
            raise TypeError("give the samples as integers, such as memoryview(data).cast('h')")
        samples = packed(pcm, "h", 1, "the samples")
        self._access.call("set_sound", c_path(path), samples, len(samples) // 2)

    def string(self, offset: int) -> str:
        """The string at an offset of a dictionary's pool."""
        parts = [self._record(views.STRING, fit(offset, ctypes.c_size_t, "an offset"))]
        while parts[-1].more:
            parts.append(self._record(views.STRING, parts[-1].offset + len(parts[-1].text)))
        return "".join(part.text for part in parts)

    def strings(self) -> dict[int, str]:
        """Every string of a dictionary, by its offset."""
        parts: list[r.String] = []
        callbacks = _reader.callbacks_for({"string": lambda _, part: parts.append(part)})
        _reader.run_file(self._access, callbacks)
        texts: dict[int, list[str]] = {}
        for before, part in zip([None, *parts], parts, strict=False):
            if before is None or not before.more:
                text = texts[part.offset] = []
            text.append(part.text)
        return {offset: "".join(text) for offset, text in texts.items()}

    def set_string(self, offset: int, text: str) -> None:
        """Replaces a dictionary's string with one that is no longer."""
        offset = fit(offset, ctypes.c_size_t, "an offset")
        self._access.call("set_string", offset, c_text(text, "a string"))

    def entry(self, path: str) -> r.Entry:
        """The "entries[i]" or "surplus[i]" of a track list or a car list."""
        return self._record(views.ENTRY, c_path(path))

    def poses(self, player: int, path: str = "frames") -> list[r.Pose]:
        """One player's way through a replay, or through a ghost's "runs[i].replay.frames"."""

        def get(handle: _library.File) -> list[r.Pose]:
            count = ctypes.c_size_t()
            call("get_poses", handle, *which, None, 0, count)
            poses = (c.Pose * count.value)()
            call("get_poses", handle, *which, poses, len(poses), count)
            return list(map(views.POSE.convert, poses))

        which = (c_path(path), fit(player, ctypes.c_int32, "the player"))
        return self._access.run(get)

    # Live for Speed

    def vob_object(self, path: str) -> r.VobObject:
        """A VOB's "objects[i]"."""
        return self._record(views.VOB_OBJECT, c_path(path))

    def vob_points(self, path: str) -> list[r.VobPoint]:
        """A VOB's "objects[i].points"."""
        return self._list(views.VOB_POINTS, path)

    def vob_triangles(self, path: str) -> list[r.VobTriangle]:
        """A VOB's "objects[i].triangles"."""
        return self._list(views.VOB_TRIANGLES, path)

    def smx_points(self, path: str) -> list[r.SmxPoint]:
        """An SMX's "objects[i].points"."""
        return self._list(views.SMX_POINTS, path)

    def smx_triangles(self, path: str) -> list[r.SmxTriangle]:
        """An SMX's "objects[i].triangles"."""
        return self._list(views.SMX_TRIANGLES, path)

    def pth_nodes(self, path: str = "nodes") -> list[r.PthNode]:
        """A path's "nodes", "pit_nodes" or "second_pit_nodes"."""
        return self._list(views.PTH_NODES, path)

    # Scenes

    def scene(
        self,
        *,
        body_set: int = 0,
        twin: "File | None" = None,
        layers: Iterable[int] | str | None = None,
        lod: int = 0,
        max_memory: int | None = None,
        textures: Folder | None = None,
        skin: Place | Bytes | None = None,
        **choices: Any,
    ) -> Scene:
        """A car, a track, a VOB, an SMX, a path or a layout as nodes, materials and images.

        For a POD car, `body_set` is 0 intact, 1 damaged or 2 wrecked, and `twin` is its 16-bit
        version, which colors an 8-bit one whose palette is all zeros. For a VOB, `variant=` and
        `layers`, as numbers or as "main,GTR", are those to take, else all; `lod` is 0 visible,
        1 shadow or 2 collision; and `textures` and `skin` are as for `draw`. `show=` adds markers.
        """
        task, mask = Task({**choices, "max_memory": max_memory}), 0
        if isinstance(layers, str):
            task.choose("layers", layers)
        elif layers is not None:
            chosen = set(layers)
            if not chosen or not chosen <= set(range(32)):
                raise Error("layers are one or more numbers from 0 to 31")
            mask = sum(1 << int(layer) for layer in chosen)
        set_options(task.options, body_set=body_set, layers=mask, lod=lod)
        give_textures(task, textures, skin)
        handle = run_task(task, [self], twin, lambda own: task.call("scene_new", own, task.options))
        return Scene(self._access, handle)

    def set_node(
        self,
        scene: Scene,
        node: Node,
        materials: Iterable[Material] | None = None,
        *,
        all_sets: bool = False,
    ) -> bool:
        """Gives a car the shape of `node`, in place of the node of that name in its `scene`.

        The node's materials index `materials`, or else the scene's. In a VOB, a new name makes a
        new object. With `all_sets`, a POD car's piece goes into all three body sets.

        Returns whether the file changed. What it cannot store is told as a `FileWarning`, through
        Python's `warnings`.
        """
        return _scene.set_node(self._access, scene, node, materials, all_sets)


def load(
    source: Source,
    *,
    name: str | None = None,
    max_input: int | None = None,
    max_memory: int | None = None,
    partial: bool = False,
) -> File:
    """Loads a file of any kind from a path, bytes, or a binary file from where it stands.

    `name`, such as "ARC.BV5", breaks ties between layouts in place of the source's own. The limits
    are in bytes: by default 256 MiB of input, and memory of 16 times the input plus 16 MiB.

    With `partial`, a POD car or track that stops making sense after its meshes loads as far as it
    goes, and its `fault` says where that is.
    """
    way, arguments, options, filename = open_source(
        source, name, max_input=max_input, max_memory=max_memory, partial=partial
    )
    file = File(call(f"load_{way}", *arguments, options, filename=filename))
    file._location = (
        Path(os.fsdecode(source)).absolute() if isinstance(source, str | os.PathLike) else None
    )
    return file


def detect(source: Source, *, name: str | None = None, max_input: int | None = None) -> str | None:
    """A file's kind, from as few bytes as it takes, or None if it is of neither game.

    A damaged file has its kind too. The arguments are as for `load`.
    """
    way, arguments, options, filename = open_source(source, name, max_input=max_input)
    kind = ctypes.c_int32()
    call(f"detect_{way}", *arguments, options, kind, filename=filename)
    return KINDS.get(kind.value)
