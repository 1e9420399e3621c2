"""What `pod-viewer` does with a file, as methods of `File`."""

import contextlib
import ctypes
import json
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from . import _library
from . import _structs as c
from ._about import Difference, about_name, difference_of
from ._access import Access, run_with_all
from ._arrays import Bytes
from ._calls import call, collect, fit, written
from ._convert import plain
from ._errors import Error
from ._fields import Record
from ._folders import Folder, contents, open_folder, write_folder
from ._image import Image, owned_image
from ._library import lib
from ._scene import Scene, handle_of
from ._sources import c_filename, frozen
from ._task import Task

T = TypeVar("T")
Self = TypeVar("Self", bound="Modding")
Place = str | os.PathLike[str]
ADD_IN_PLACE = 1


def access_of(file: object, what: str) -> Access:
    if not isinstance(file, Modding):
        raise TypeError(f"{what} must be a loaded File, not {type(file).__name__}")
    return file._access


def give_textures(task: Task, textures: Folder | None, skin: Place | Bytes | None) -> None:
    if textures is None and skin is None:
        return
    folder = open_folder(task, {} if textures is None else textures, depth=2)
    if skin is not None:
        data = Path(skin).read_bytes() if isinstance(skin, str | os.PathLike) else frozen(skin)
        call("folder_put", folder, b"the skin", data, len(data))
        task.choose("skin", "the skin")
    lib.podfmt_options_set_textures(task.options, _library.exchange().podfmt_find_texture, folder)


def run_task(
    task: Task, files: Iterable["Modding | None"], twin: "Modding | None", action: Callable[..., T]
) -> T:
    """Calls `action` with a handle or None for each of `files`, while the options have the twin."""

    def act(twin_handle: _library.File | None, *handles: _library.File | None) -> T:
        lib.podfmt_options_set_twin(task.options, twin_handle)
        return action(*handles)

    whose = [
        None if file is None else access_of(file, "a file or its twin") for file in (twin, *files)
    ]
    return run_with_all(whose, act)


def donor_of(like: "Modding | Place | None", version: int | None) -> "Modding | None":
    """For a path, that of its versions which has most to give to `version`: for an 8-bit car, that
    is the game's palette."""
    if like is None or not isinstance(like, str | os.PathLike):
        return like
    bits = about_name(f"A.BV{version}").bits

    def merit(path: Path) -> tuple[bool, bool]:
        return about_name(path).bits == bits, about_name(path).version == version

    path = Path(like).absolute()
    path = max([path, *versions_beside(path)], key=merit) if path.exists() else path
    donor = Modding(call("load_path", c_filename(path), None, filename=str(path)))
    donor._location = path
    return donor


def versions_beside(here: Path | None) -> list[Path]:
    family = about_name(here).family if here else ""
    if not here or not family or not here.parent.is_dir():
        return []
    others = (path for path in here.parent.iterdir() if path.name.lower() != here.name.lower())
    return sorted(path for path in others if about_name(path).family == family)


class Modding(Record):
    """An 8-bit car that was loaded by its path gets its colors from a 16-bit version beside it, as
    in the command, unless a method is given a `twin`."""

    _location: Path | None = None

    def __init__(self, handle: _library.File) -> None:
        super().__init__(Access(handle), "")

    def _twin(self, given: "Modding | None") -> "Modding | None":
        if given is not None or not self._location or about_name(self._location).bits != 8:
            return given
        for path in (
            path for path in versions_beside(self._location) if about_name(path).bits == 16
        ):
            with contextlib.suppress(Error):
                twin = Modding(call("load_path", c_filename(path), None))
                self._access.call(
                    "recover_palette", twin._access.handle, ctypes.create_string_buffer(768)
                )
                return twin
        return None

    def _over(
        self, name: str, task: Task, along: Iterable["Modding"], twin: "Modding | None", *rest: Any
    ) -> Any:
        def draw(own: _library.File, *others: _library.File) -> Any:
            array = (ctypes.c_void_p * len(others))(*(other.value for other in others))
            return task.call(name, own, array, len(others), *rest, task.options)

        return run_task(task, (self, *along), twin, draw)

    def draw(
        self,
        *along: "Modding",
        twin: "Modding | None" = None,
        textures: Folder | None = None,
        skin: Place | Bytes | None = None,
        **choices: Any,
    ) -> Image:
        """The picture that `pod-viewer render` gives. Files `along`, such as paths, lie over it.

        A VOB takes its `textures` from a folder, and its `skin` from a picture's path or bytes.
        """
        task = Task(choices)
        give_textures(task, textures, skin)
        return owned_image(self._over("draw", task, along, self._twin(twin)))

    def draw_map(self, *along: "Modding", **choices: Any) -> str:
        """Paths, layouts and a POD track's road from the top, as SVG."""
        task = Task(choices)
        return written(
            lambda write: self._over("draw_map", task, along, None, write, None)
        ).decode()

    def info(self, **choices: Any) -> dict[str, Any]:
        """What `pod-viewer info --json` tells."""
        task = Task(choices)
        text = written(
            lambda write: self._access.run(
                lambda own: task.call("info", own, write, None, task.options)
            )
        )
        facts: dict[str, Any] = json.loads(text)
        return facts

    def export(
        self,
        folder: Place | None = None,
        *,
        force: bool = False,
        twin: "Modding | None" = None,
        textures: Folder | None = None,
        skin: Place | Bytes | None = None,
        **choices: Any,
    ) -> dict[str, bytes]:
        """The files that `pod-viewer export` writes, by their names. With `folder`, it writes them.

        It replaces no file unless you `force` it. `import_folder` is the way back.
        """
        names = "/".join(path.name for path in versions_beside(self._location))
        task = Task({"other_versions": names, **choices})
        give_textures(task, textures, skin)
        files = contents(
            run_task(
                task, [self], self._twin(twin), lambda own: task.call("export", own, task.options)
            )
        )
        if folder is not None:
            write_folder(files, folder, force)
        return files

    def variants(self) -> dict[str, tuple[int, ...]]:
        """The whole cars of a VOB, such as "XRT", each with its layers."""
        raw = c.Layers()
        self._access.call("get_layers", None, raw)
        return {
            plain(variant.name): tuple(bit for bit in range(32) if variant.layers >> bit & 1)
            for variant in raw.variants[: raw.variant_count]
        }

    def diff(self, new: "Modding", **choices: Any) -> list[Difference]:
        """What differs in `new`. `derived=True` and `reserved=True` add such fields."""
        task = Task(choices)
        return collect(
            _library.DifferenceFn,
            difference_of,
            lambda report: run_task(
                task,
                (self, new),
                None,
                lambda *both: task.call("diff", *both, task.options, report, None),
            ),
        )

    def set_scene(self, exported: Scene, model: Scene, **choices: Any) -> None:
        """Gives a track or an SMX all that `model` shows, which began as its scene `exported`."""
        task, scenes = Task(choices), (handle_of(exported, self._access), handle_of(model))
        self._access.run(lambda own: task.call("set_scene", own, *scenes, 0, task.options))
        self._access.displace("")

    def rebuild(self, **choices: Any) -> None:
        """Makes a car's proxies, shadows or hull fit its shape again."""
        task = Task(choices)
        self._access.run(lambda own: task.call("rebuild", own, task.options))

    def convert(
        self: Self,
        version: int,
        *,
        like: "Modding | Place | None" = None,
        twin: "Modding | None" = None,
        **choices: Any,
    ) -> Self:
        """A POD car or track in another version, and with `release=` in another release.

        `like` gives what it lacks; an 8-bit car also the palette. Given a path, it takes the best
        of the versions there. `twin` is that of an 8-bit `like`, or else of this file.
        """
        task, number = Task(choices), fit(version, ctypes.c_int32, "the version")
        donor = donor_of(like, number)
        twin = self._twin(twin if donor is None else donor._twin(twin))
        return type(self)(
            run_task(
                task,
                (self, donor),
                twin,
                lambda own, other: task.call("convert", own, number, other, task.options),
            )
        )

    def with_edits(self: Self, original: "Modding", edited: "Modding", **choices: Any) -> Self:
        """A copy with the changes that made `edited` of `original`, another version of it."""
        task = Task(choices)
        return type(self)(
            run_task(
                task,
                (original, edited, self),
                None,
                lambda *files: task.call("carry_edits", *files, task.options),
            )
        )

    def add_to_game(
        self,
        game: Folder,
        name: str,
        folder: Place | None = None,
        *,
        force: bool = False,
        twin: "Modding | None" = None,
        **choices: Any,
    ) -> dict[str, bytes]:
        """The files that put this car or track into the `game` under `name`, as `pod-viewer add`.

        With `folder`, it writes them as `export` does. If that is the game's own, what they replace
        is kept as backups.
        """
        in_place = (
            folder is not None
            and not isinstance(game, Mapping)
            and Path(game).resolve() == Path(folder).resolve()
        )
        task = Task(choices)
        listed, flags = open_folder(task, game, depth=2), ADD_IN_PLACE if in_place else 0
        files = contents(
            run_task(
                task,
                [self],
                self._twin(twin),
                lambda own: task.call(
                    "add_to_game", listed, own, c_filename(name), flags, task.options
                ),
            )
        )
        if folder is not None:
            write_folder(files, folder, force)
        return files
