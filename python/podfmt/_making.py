"""Files from other programs' models and from exported folders."""

import ctypes
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from . import _library
from . import _structs as c
from ._about import about_name
from ._arrays import Bytes
from ._convert import KINDS, c_layout, number_of
from ._file import File
from ._folders import Folder, open_folder
from ._image import Image, owned_image
from ._modding import Place, donor_of, run_task
from ._records import Layout
from ._scene import Scene, handle_of
from ._sources import c_filename
from ._task import Task


class Made(NamedTuple):
    """A new `file`, and for a VOB the `skin` that belongs beside it."""

    file: File
    skin: Image | None


def import_folder(folder: Folder, **choices: Any) -> File:
    """The file of an exported folder, with all that was changed there, as by `pod-viewer import`.

    `model=` is a path, or one of the names of a mapping. Choices are as for `File.export`.
    """
    if not isinstance(folder, Mapping) and choices.get("model") is not None:
        choices["model"] = Path(choices["model"]).absolute().as_posix()
    task = Task(choices)
    name = None if isinstance(folder, Mapping) else os.fsdecode(folder)
    return File(
        task.call("import", open_folder(task, folder, depth=1), task.options, filename=name)
    )


def read_model(
    name: str | os.PathLike[str], files: Mapping[str, Bytes] | None = None, **choices: Any
) -> Scene:
    """A glTF or an OBJ by its path, or by its name among `files`. `line=` adds a CSV's line."""
    task = Task(choices)
    folder = open_folder(task, "." if files is None else files)
    return Scene(
        None, task.call("read_model", folder, c_filename(Path(name).as_posix()), task.options)
    )


def make(
    what: Layout | Place,
    model: Scene | str | os.PathLike[str],
    *,
    like: File | Place | None = None,
    twin: File | None = None,
    **choices: Any,
) -> Made:
    """A new car or track from a model or its path, as by `pod-viewer new`.

    `what` is the name that the file is to have, such as "TAXI.BV4", or a layout or a kind.
    `like` is the donor. Given a path, it takes the best of the versions there, as the command does.
    """
    what = what if isinstance(what, Layout) else os.fsdecode(what)
    claimed = about_name(what) if isinstance(what, str) else None
    if claimed and claimed.kind:
        layout = c.Layout(number_of(claimed.kind, KINDS, "kind"), claimed.version or 0)
    else:
        layout = c_layout(what)
    if not isinstance(model, Scene):
        model = read_model(model, **choices)
    task = Task(choices, str(what) if claimed and claimed.kind else None)
    scene, skin = handle_of(model), _library.Image()
    donor = donor_of(like, layout.version)
    handle = run_task(
        task,
        [donor],
        twin if donor is None else donor._twin(twin),
        lambda given: task.call("make", layout, scene, given, ctypes.byref(skin), task.options),
    )
    return Made(File(handle), owned_image(skin) if skin else None)
