"""Scenes that are drawn many times."""

import ctypes
import threading
from dataclasses import dataclass
from typing import Any

from . import _structs as c
from ._calls import call
from ._convert import record
from ._errors import Error
from ._image import Image, image_of
from ._scene import Scene, handle_of
from ._task import Task

Vector = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Camera:
    """Where a frame was drawn from, in the file's axes. `pixel` is in meters, at the middle."""

    eye: Vector
    yaw: float
    pitch: float
    zoom: float
    right: Vector
    up: Vector
    forward: Vector
    pixel: float
    radius: float


@dataclass(frozen=True, slots=True)
class Ground:
    """A point of the ground. `under` tells whether it lies straight under the one asked about."""

    point: Vector
    normal: Vector
    under: bool


class Stage:
    """One or more scenes, made ready for many frames. `camera` is that of the latest."""

    def __init__(self, scene: Scene, *along: Scene) -> None:
        others = (ctypes.c_void_p * len(along))(*(handle_of(other).value for other in along))
        self._handle = call("stage_new", handle_of(scene), others, len(others), None)
        self._lock = threading.Lock()
        self.camera: Camera | None = None

    def _usable(self) -> Any:
        if self._handle.freed:
            raise Error("the stage has been collected")
        return self._handle

    def draw(self, **choices: Any) -> Image:
        """One frame, with the choices of `File.draw`. `listen` must not use the stage."""
        task, camera = Task(choices), c.Camera()
        with self._lock:
            frame = task.call("stage_draw", self._usable(), task.options, camera)
            self.camera = record(Camera, camera)
            return image_of(frame.contents)

    def ground(self, x: float, y: float, z: float) -> Ground:
        """The first ground under a point, in the file's axes, where z is up; else the nearest."""
        raw = c.Ground()
        with self._lock:
            call("stage_ground", self._usable(), (ctypes.c_double * 3)(x, y, z), raw)
        return record(Ground, raw, under=bool(raw.under))
