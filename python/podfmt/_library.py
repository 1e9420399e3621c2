"""Finds the shared libraries, and declares their functions."""

import ctypes
import gc
import sys
from ctypes import (
    CFUNCTYPE,
    POINTER,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_void_p,
)
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, NoReturn, get_args

from . import _structs as c

OLDEST = (1, 1)
SONAME = {"win32": "{}-1.dll", "darwin": "{}.1.dylib"}.get(sys.platform, "{}.so.1")


def _load(name: str, advice: str) -> ctypes.CDLL:
    bundled = Path(__file__).absolute().with_name(name)
    try:
        return ctypes.CDLL(str(bundled) if bundled.exists() else name)
    except OSError as cause:
        raise ImportError(f"{name} cannot be loaded ({cause}); {advice}") from cause


def _open() -> tuple[ctypes.CDLL, str]:
    name = SONAME.format("libpodfmt")
    library = _load(name, "'pip install .' in libpodfmt's folder builds it")
    library.podfmt_version.restype = c_char_p
    version: str = library.podfmt_version().decode()
    major, minor = map(int, version.split(".")[:2])
    if major != OLDEST[0] or minor < OLDEST[1]:
        raise ImportError(f"{name} is version {version}; podfmt needs {OLDEST[0]}.{OLDEST[1]}")
    return library, version


lib, version = _open()


class Handle(c_void_p):
    """Frees what it points to once nothing refers to it, and so never during a call."""

    @property
    def freed(self) -> bool:
        """Only another finalizer, of an object that is collected along with it, can see this."""
        return gc.is_finalized(self)

    def __reduce__(self) -> NoReturn:
        """A copy would be freed a second time."""
        raise TypeError("a file or a scene cannot be copied or pickled")


def _finalizer(free: Any) -> Any:
    """A method that is `free(self)`. One written in Python would swallow a Ctrl-C."""
    return property(partial(partial, free))


class Options(Handle):
    __del__ = _finalizer(lib.podfmt_options_free)


class File(Handle):
    __del__ = _finalizer(lib.podfmt_file_free)


class Reader(Handle):
    __del__ = _finalizer(lib.podfmt_reader_free)


class Scene(Handle):
    __del__ = _finalizer(lib.podfmt_scene_free)


class Image(Handle):
    __del__ = _finalizer(lib.podfmt_image_free)


class Stage(Handle):
    __del__ = _finalizer(lib.podfmt_stage_free)


class Folder(Handle):
    """It gets its finalizer when the second library is loaded."""


ListenFn = CFUNCTYPE(c_int, c_void_p, c_int32, POINTER(c.Error))
DifferenceFn = CFUNCTYPE(c_int, c_void_p, POINTER(c.Difference))
FetchFn = CFUNCTYPE(
    c_int32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_size_t), POINTER(c.Error)
)
ReadFn = CFUNCTYPE(c_int64, c_void_p, c_void_p, c_size_t)
SeekFn = CFUNCTYPE(c_int64, c_void_p, c_int64, c_int)
WriteFn = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)
WarningFn = CFUNCTYPE(c_int, c_void_p, POINTER(c.Error))
LayoutFn = CFUNCTYPE(c_int, c_void_p, POINTER(c.Layout))
FieldFn = CFUNCTYPE(c_int, c_void_p, POINTER(c.Field))
ValueFn = CFUNCTYPE(c_int, c_void_p, POINTER(c.Field), POINTER(c.Value))
BatchFn = CFUNCTYPE(c_int, c_void_p, c_char_p, c_size_t, c_void_p, c_size_t)
RecordFn = CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)

# Each of these names has a podfmt_get_NAME and a podfmt_reader_on_NAME.
ListName = Literal[
    "vertices",
    "normals",
    "faces",
    "vob_points",
    "vob_triangles",
    "smx_points",
    "smx_triangles",
    "pth_nodes",
]
RecordName = Literal["wheel", "placement", "picture", "sound", "entry", "vob_object"]
LISTS, RECORDS = get_args(ListName), get_args(RecordName)


def _declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(lib, f"podfmt_{name}")
    function.restype, function.argtypes = result, arguments


def _fallible(name: str, *arguments: Any, result: Any = c_int32) -> None:
    _declare(name, result, *arguments, POINTER(c.Error))


_user = _data = c_void_p
_path, _size, _count = c_char_p, c_size_t, POINTER(c_size_t)

for _name in ("options", "file", "reader", "scene", "image", "stage"):
    _declare(f"{_name}_free", None, c_void_p)
for _name in ("kind", "release", "type"):
    _declare(f"{_name}_name", c_char_p, c_int32)

_declare("options_new", Options)
_fallible("options_set", Options, c_int32, c_int64)
_declare("options_set_name", None, Options, c_char_p)
_declare("options_set_twin", None, Options, File)

_sources: dict[str, list[Any]] = {
    "path": [_path],
    "memory": [_data, _size],
    "stream": [ReadFn, SeekFn, _user],
}
for _name, _source in _sources.items():
    _fallible(f"detect_{_name}", *_source, Options, POINTER(c_int32))
    _fallible(f"load_{_name}", *_source, Options, result=File)
    _fallible(f"reader_run_{_name}", Reader, *_source, _user)

_fallible("file_new", POINTER(c.Layout), Options, result=File)
_fallible("build", POINTER(c.Layout), ValueFn, _user, Options, result=File)
_declare("file_layout", POINTER(c.Layout), File)
_fallible("check", File, WarningFn, _user)
_fallible("save_path", File, _path)
_fallible("save_stream", File, WriteFn, _user)

_fallible("get_int", File, _path, POINTER(c_int64))
_fallible("get_real", File, _path, POINTER(c_double))
_fallible("get_count", File, _path, _count)
_fallible("visit", File, _path, c_int32, FieldFn, _user)
_fallible("set_real", File, _path, c_double)
_fallible("set_text", File, _path, c_char_p)
_fallible("set_bytes", File, _path, _data, _size)
_fallible("insert", File, _path, _size, _size)
_fallible("remove", File, _path, _size, _size)

for _name in LISTS:
    _fallible(f"get_{_name}", File, _path, POINTER(c_void_p), _count)
    _declare(f"reader_on_{_name}", None, Reader, BatchFn)
for _name in RECORDS:
    _fallible(f"get_{_name}", File, _path, _data)
for _name in (*RECORDS, "string", "pose"):
    _declare(f"reader_on_{_name}", None, Reader, RecordFn)
_fallible("get_string", File, _size, POINTER(c.String))
_fallible("get_poses", File, _path, c_int32, POINTER(c.Pose), _size, _count)
_fallible("picture_to_rgba", POINTER(c.Picture), _data, _size)
_fallible("sound_to_pcm", POINTER(c.Sound), _data, _size)
_fallible("recover_palette", File, File, _data)
_fallible("set_mesh", File, _path, _data, _size, POINTER(c.Face), _size)
_fallible("set_picture", File, _path, _data, c_uint32, c_uint32, _data)
_fallible("set_sound", File, _path, _data, _size)
_fallible("set_string", File, _size, c_char_p)

_declare("reader_new", Reader, Options)
_declare("reader_on_layout", None, Reader, LayoutFn)
_declare("reader_on_field", None, Reader, FieldFn)
_fallible("reader_run_file", Reader, File, _user)

_fallible("scene_new", File, Options, result=Scene)
_declare("scene_nodes", POINTER(c.Node), Scene, _count)
_declare("scene_materials", POINTER(c.Material), Scene, _count)
_declare("scene_images", POINTER(c.Image), Scene, _count)
_declare("scene_warnings", POINTER(c.Error), Scene, _count)
_fallible(
    "set_node",
    *(File, Scene, POINTER(c.Node), POINTER(c.Material), _size, c_uint32),
    *(WarningFn, _user, POINTER(c_int32)),
)

for _name in ("wrap", "unwrap"):
    _fallible(_name, _data, _size, POINTER(c.Cipher), WriteFn, _user, Options)

_fallible("options_choose", Options, c_char_p, c_char_p)
_declare("options_set_listener", None, Options, ListenFn, _user)
_declare("options_set_textures", None, Options, c_void_p, _user)
_declare("options_get_context", None, Options, POINTER(c.Context))
_declare("about_kind", POINTER(c.KindInfo), c_int32)
_declare("about_name", None, c_char_p, POINTER(c.NameInfo))
_fallible("about_field", File, _path, POINTER(c.FieldInfo))
_fallible("has", File, _path, POINTER(c_int))
_fallible("get_numbers", File, _path, _data, _size, _count)
_fallible("set_numbers", File, _path, _data, _size)
_fallible("splice", File, _path, _size, _size, _size)
_fallible("replace_mesh", File, _path, POINTER(c.MeshParts))
_fallible("file_copy", File, Options, result=File)
_fallible("check_whole", File)
_fallible("diff", File, File, Options, DifferenceFn, _user)

_fallible("get_layers", File, Options, POINTER(c.Layers))
_fallible("draw", File, _data, _size, Options, result=Image)
_fallible("draw_map", File, _data, _size, WriteFn, _user, Options)
_fallible("stage_new", Scene, _data, _size, Options, result=Stage)
_fallible("stage_draw", Stage, Options, POINTER(c.Camera), result=POINTER(c.Image))
_fallible("stage_ground", Stage, c_double * 3, POINTER(c.Ground))
_fallible("scene_compose", POINTER(c.SceneParts), Options, result=Scene)
_fallible("set_scene", File, Scene, Scene, c_uint32, Options)
_fallible("make", POINTER(c.Layout), Scene, File, POINTER(Image), Options, result=File)
_fallible("rebuild", File, Options)
_fallible("convert", File, c_int32, File, Options, result=File)
_fallible("carry_edits", File, File, File, Options, result=File)

# Those of libpodfmt-exchange that can fail: the result, and the arguments before the error.
EXCHANGE: dict[str, tuple[Any, ...]] = {
    "folder_new": (Folder, FetchFn, _user, Options),
    "folder_put": (c_int32, Folder, c_char_p, _data, _size),
    "folder_get": (c_int32, Folder, c_char_p, POINTER(c_void_p), _count),
    "export": (Folder, File, Options),
    "import": (File, Folder, Options),
    "info": (c_int32, File, WriteFn, _user, Options),
    "add_to_game": (Folder, Folder, File, c_char_p, c_uint32, Options),
    "read_model": (Scene, Folder, c_char_p, Options),
    "read_picture": (Image, _data, _size, Options),
    "write_picture": (c_int32, POINTER(c.Image), WriteFn, _user, Options),
}


@cache
def exchange() -> ctypes.CDLL:
    """The second library, which only other programs' formats need."""
    library = _load(
        SONAME.format("libpodfmt-exchange"),
        "glTF, OBJ, PNG and JSON need it. Install a wheel of podfmt, which has it; or in "
        "libpodfmt's folder run 'make deps exchange', and then 'pip install .' again",
    )
    for name, (result, *arguments) in EXCHANGE.items():
        entry = getattr(library, f"podfmt_{name}")
        entry.restype, entry.argtypes = result, (*arguments, POINTER(c.Error))
    library.podfmt_folder_name.restype = c_char_p
    library.podfmt_folder_name.argtypes = (Folder, _size)
    library.podfmt_folder_free.restype, library.podfmt_folder_free.argtypes = None, (c_void_p,)
    Folder.__del__ = _finalizer(library.podfmt_folder_free)  # type: ignore[attr-defined]
    return library


def function(name: str) -> Any:
    return getattr(exchange() if name in EXCHANGE else lib, f"podfmt_{name}")
