"""The panel of a material's flags. They travel in its name, which the library reads."""

import functools
import re
from typing import Any

import bpy
import podfmt
from podfmt import FaceFlags, Traits

from . import sources

WORDS = {FaceFlags.ROAD: "road", FaceFlags.WALL: "wall", FaceFlags(0): "scenery"}
ROAD_OR_WALL = FaceFlags.ROAD | FaceFlags.WALL
LONGEST_NAME = 59  # in bytes; Blender keeps 63, and may add .001


@functools.lru_cache(maxsize=256)
def flags_of(name: str) -> FaceFlags:
    return podfmt.compose([], [podfmt.Material(name)]).materials[0].face_flags


def spelled(name: str, flags: int) -> str:
    return re.sub(r"(_flags[0-9a-fA-F]+)?(\.\d{3,})?$", f"_flags{flags:x}", name, count=1)


def takes_number(name: str) -> bool:
    """Whether the library reads flags as a number in such a name. In any other it goes by words."""
    return flags_of(spelled(name, FaceFlags.METALLIC)) == FaceFlags.METALLIC


def has_flag(material: bpy.types.Material, flag: FaceFlags) -> bool:
    if flag == FaceFlags.TWO_SIDED and not takes_number(material.name):
        return not material.use_backface_culling
    return flag in flags_of(material.name)


def set_flag(material: bpy.types.Material, flag: FaceFlags, on: bool) -> None:
    name = material.name
    if flag == FaceFlags.TWO_SIDED:
        material.use_backface_culling = not on
    if takes_number(name):
        flags = int(flags_of(name))
        material.name = spelled(name, flags | flag if on else flags & ~int(flag))
    elif flag in WORDS and on != has_flag(material, flag):
        stem = re.sub(rf"( ({'|'.join(WORDS.values())}))?(\.\d{{3,}})?$", "", name, count=1)
        word = " " + WORDS[flag if on else FaceFlags(0)]
        material.name = stem.encode()[: LONGEST_NAME - len(word)].decode(errors="ignore") + word


def check_box(flag: FaceFlags, name: str, description: str) -> Any:
    return bpy.props.BoolProperty(
        name=name,
        description=description,
        options=set(),
        get=lambda self: has_flag(self.id_data, flag),
        set=lambda self, on: set_flag(self.id_data, flag, on),
    )


class Flags(bpy.types.PropertyGroup):
    road: check_box(FaceFlags.ROAD, "Road", "Cars drive on a track's faces of this material")
    wall: check_box(FaceFlags.WALL, "Wall", "Cars bounce off a track's faces of this material")
    two_sided: check_box(FaceFlags.TWO_SIDED, "Two-Sided", "The faces are also seen from behind")


class PODFMT_PT_material(bpy.types.Panel):
    bl_label = "POD"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "material"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        """Also outside any import, for the materials of a new track."""
        collection = sources.holding(context.scene, context.object)
        of_pod = not collection or Traits.POD in podfmt.about_kind(collection.podfmt.kind).traits
        return of_pod and context.material is not None

    def draw(self, context: bpy.types.Context) -> None:
        material, row = context.material, self.layout.row()
        for name in ("road", "wall", "two_sided"):
            row.prop(material.podfmt, name)
        # A word before the name counts only if the name has none of its own.
        if not takes_number(material.name) and all(
            flags_of(f"{word} {material.name}") & ROAD_OR_WALL == flag
            for flag, word in WORDS.items()
        ):
            self.layout.label(text="Each face is road or wall by its slope", icon="INFO")
