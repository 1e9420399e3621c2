"""Installs the add-on's zip in a Blender that has no settings yet, and uses it as a modder does."""

import contextlib
import io
import os
import re
import sys
import tempfile
from pathlib import Path

ZIP = Path(os.environ["ADDON_ZIP"])
MODULE = "bl_ext.user_default.podfmt"
HOME = tempfile.TemporaryDirectory(prefix="blender-")
os.environ["BLENDER_USER_RESOURCES"] = HOME.name

import bpy  # noqa: E402

bpy.ops.extensions.package_install_files(
    filepath=str(ZIP), repo="user_default", enable_on_install=True
)
addon = sys.modules[MODULE]
import podfmt  # noqa: E402, F401


def leave(status):
    """bpy 4.2 crashes as Python ends, once its glTF exporter has run, also without any add-on."""
    HOME.cleanup()
    sys.stdout.flush()
    os._exit(status)


def start_anew():
    """With the default cube."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)


def run(operator, path, **settings):
    """Returns the warnings that Blender reports. An error is raised as a RuntimeError."""
    with contextlib.redirect_stdout(io.StringIO()) as said:
        assert operator(filepath=str(path), **settings) == {"FINISHED"}
    print(said.getvalue())
    return re.findall(r"^Warning: (.*)", said.getvalue(), re.M)


def load(path, **settings):
    """Returns the new collection."""
    run(bpy.ops.import_scene.podfmt, path, **settings)
    return bpy.context.view_layer.active_layer_collection.collection


def save(path, **settings):
    return run(bpy.ops.export_scene.podfmt, path, **settings)


def save_new(path, **settings):
    return run(bpy.ops.export_scene.podfmt_new, path, **settings)


def select(*items):
    for item in bpy.context.view_layer.objects:
        item.select_set(item in items)
    bpy.context.view_layer.objects.active = items[0] if items else None
